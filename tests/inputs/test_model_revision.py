"""A snapshot states which fields it records, and a field that it lacks is not a difference."""

import json

import pytest

import podfit
from podfit.kube.model import KINDS
from podfit.kube.model.revision import CURRENT_REVISION
from podfit.kube.workloads.controllers import compute_revision_hash
from podfit.manifest.document import Manifest
from tests.support import (
    make_container,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

WORKLOAD_KINDS = ["Deployment", "StatefulSet", "DaemonSet"]
# Only a pod of the same revision excludes a node.
SAME_REVISION_TERM = {
    "topologyKey": "kubernetes.io/hostname",
    "labelSelector": {"matchLabels": {"app": "web"}},
    "matchLabelKeys": ["pod-template-hash", "controller-revision-hash"],
}
AFFINITY = {
    "podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [SAME_REVISION_TERM]}
}


def make_pod_with_mount(name="web-0", mount_path="/data", **spec):
    mounts = [{"name": "data", "mountPath": mount_path}]
    return make_pod(
        name,
        labels={"app": "web"},
        containers=[make_container(cpu="1500m", volumeMounts=mounts)],
        volumes=[{"name": "data", "hostPath": {"path": "/srv/web", "type": "Directory"}}],
        affinity=AFFINITY,
        **spec,
    )


def make_workload_with_mount(kind, mount_path="/data"):
    return make_workload(kind, template=make_pod_with_mount(mount_path=mount_path))


def set_owner(obj, owner):
    reference = {"apiVersion": "apps/v1", "kind": owner["kind"], "controller": True}
    reference |= {key: owner["metadata"][key] for key in ("name", "uid")}
    obj["metadata"] |= {"uid": f"uid-{obj['kind']}", "ownerReferences": [reference]}


def make_cluster_objects(kind):
    owner = make_workload_with_mount(kind)
    owner["metadata"]["uid"] = "uid-workload"
    objects, hash_label = [make_node("n1"), owner], "controller-revision-hash"
    if kind == "Deployment":
        hash_label = "pod-template-hash"
        replica_set = make_workload("ReplicaSet", "web-abc", template=make_pod_with_mount())
        set_owner(replica_set, owner)
        for metadata in replica_set["metadata"], replica_set["spec"]["template"]["metadata"]:
            metadata["labels"] = {"app": "web", hash_label: "abc"}
        objects.append(owner := replica_set)
    running_pod = make_pod_with_mount(nodeName="n1")
    set_owner(running_pod, owner)
    running_pod["metadata"]["labels"][hash_label] = "abc"
    running_pod["status"] = {
        "phase": "Running",
        "conditions": [{"type": "Ready", "status": "True"}],
    }
    return [*objects, running_pod]


def drop_revision_2_fields(mapping):
    dropped_keys = ("modelRevision", "volumeMounts", "paused")
    return {k: {} if k == "hostPath" else v for k, v in mapping.items() if k not in dropped_keys}


def write_snapshot(tmp_path, kind, revision):
    dump_path = write_objects(tmp_path / "dump.yaml", *make_cluster_objects(kind))
    content = run_cli("snapshot", "--from", dump_path, "--complete").stdout
    if revision == 1:
        content = json.dumps(json.loads(content, object_hook=drop_revision_2_fields))
    path = tmp_path / f"snapshot-{revision}.json"
    path.write_text(content)
    return path


@pytest.mark.parametrize("command", ["plan", "explain"])
def test_unchanged_manifest_has_the_same_result_for_either_revision(command, tmp_path):
    kind = "Deployment"
    manifest_path = write_objects(tmp_path / "web.yaml", make_workload_with_mount(kind))
    # The fixes differ, because only revision 2 shows that the Deployment is not paused.
    old_result, new_result = (
        json.loads(
            run_cli(command, "-f", manifest_path, "--from", path, "-o", "json").stdout,
            object_hook=lambda mapping: {**mapping, "fixes": None},
        )
        for path in [write_snapshot(tmp_path, kind, revision) for revision in (1, 2)]
    )

    assert old_result == new_result


@pytest.mark.parametrize("kind", WORKLOAD_KINDS)
@pytest.mark.parametrize(
    ("revision", "mount_path", "is_current"),
    [(1, "/data", True), (1, "/new", True), (2, "/data", True), (2, "/new", False)],
)
def test_mounts_change_the_template_hash_only_if_recorded(
    kind, revision, mount_path, is_current, tmp_path
):
    cluster = podfit.load(write_snapshot(tmp_path, kind, revision))
    applied = Manifest.parse(make_workload_with_mount(kind, mount_path), KINDS[kind]).obj

    template_hash = compute_revision_hash(applied.with_metadata(uid="uid-workload"), cluster.store)

    assert (template_hash == "abc") == is_current


@pytest.mark.parametrize(
    ("revisions", "expected"), [([1], 1), ([2], CURRENT_REVISION), ([1, 2], 1), ([2, 1], 1)]
)
def test_snapshot_of_snapshots_has_the_oldest_revision(revisions, expected, tmp_path):
    paths = [write_snapshot(tmp_path, "Deployment", revision) for revision in revisions]

    content = run_cli("snapshot", *(f"--from={path}" for path in paths)).stdout

    assert json.loads(content)["podfit"].get("modelRevision", 1) == expected


def test_snapshot_of_a_later_revision_is_read_as_the_current_one(tmp_path):
    snapshot = json.loads(write_snapshot(tmp_path, "Deployment", 2).read_text())
    snapshot["podfit"]["modelRevision"] = 99

    content = run_cli("snapshot", "--from", "-", input=json.dumps(snapshot)).stdout

    assert json.loads(content)["podfit"]["modelRevision"] == 3


def test_replicas_that_differ_only_in_mounts_are_explained_together(tmp_path):
    owner = make_workload("ReplicaSet", template=make_pod_with_mount())
    owner["metadata"]["uid"] = "uid-workload"
    replicas = [
        make_pod_with_mount(f"web-{index}", mount_path=f"/injected-{index}") for index in range(2)
    ]
    for replica in replicas:
        set_owner(replica, owner)
    path = write_objects(tmp_path / "dump.yaml", make_node("n1", cpu="1"), *replicas)

    pods = run_json("explain", "--from", path, "--complete")["pods"]

    assert [result["same_as"] for result in pods] == [None, "default/web-0"]
