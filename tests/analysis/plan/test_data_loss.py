"""What `--shrink` and `--roll` would destroy or strand by deleting nodes."""

import json

import pytest

import podfit
from tests.support import (
    load_objects,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

ZONE, HOSTNAME = "topology.kubernetes.io/zone", "kubernetes.io/hostname"
TOPOLVM_NODE = "topology.topolvm.io/node"
NODES = [
    *(
        make_node(name, labels={"pool": "web", ZONE: zone, TOPOLVM_NODE: name}, cpu=cpu)
        for name, zone, cpu in (("n1", "a", "16"), ("n2", "a", "4"), ("n3", "b", "4"))
    ),
    make_node("other", labels={"pool": "other", ZONE: "b"}),
]
LOCAL = {"local": {"path": "/mnt/disk"}}
NETWORK = {"csi": {"driver": "ebs.csi.aws.com", "volumeHandle": "vol-1"}}


def make_volume(key, value, source, phase="Bound"):
    term = {"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]}
    spec = {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}, **source}
    if phase != "Available":
        spec["claimRef"] = {"namespace": "default", "name": "archive"}
    return make_manifest("PersistentVolume", "pv", spec=spec, status={"phase": phase})


def make_owned_pod(name, owner_kind, node_name, **spec):
    result = make_pod(name, nodeName=node_name, **spec)
    owner_name = node_name if owner_kind == "Node" else "owner"
    result["metadata"]["ownerReferences"] = [
        {"kind": owner_kind, "name": owner_name, "controller": True}
    ]
    return result


def make_host_path_pod(path, owner_kind="ReplicaSet", read_only=False):
    mount = {"name": "data", "mountPath": "/data", "readOnly": read_only}
    return make_owned_pod(
        "db",
        owner_kind,
        "n1",
        containers=[make_container(volumeMounts=[mount])],
        volumes=[{"name": "data", "hostPath": {"path": path}}],
    )


def make_static_pods(*node_names):
    return [make_owned_pod(f"haproxy-{name}", "Node", name) for name in node_names]


def make_cron_job(**pod_spec):
    template = {"spec": {"template": {"spec": make_pod(**pod_spec)["spec"]}}}
    return make_manifest(
        "CronJob", "nightly", api_version="batch/v1", spec={"jobTemplate": template}
    )


def make_job(*, suspend, **pod_spec):
    spec = {"suspend": suspend, "template": {"spec": make_pod(**pod_spec)["spec"]}}
    return make_manifest("Job", "batch", api_version="batch/v1", spec=spec)


def list_kept(cluster):
    shrink = podfit.plan(cluster=cluster, shrink="pool=web").shrink
    return [(kept.node, kept.cause, [loss.name for loss in kept.losses]) for kept in shrink.kept]


DESTROYED = [
    (make_volume(HOSTNAME, "n1", LOCAL), "local-volume", "pv"),
    (make_volume(HOSTNAME, "n1", LOCAL, "Released"), "local-volume", "pv"),
    (make_volume(HOSTNAME, "n1", {}), "local-volume", "pv"),
    (make_volume(TOPOLVM_NODE, "n1", {"csi": {"driver": "topolvm.io"}}), "local-volume", "pv"),
    (make_volume(TOPOLVM_NODE, "n1", {"csi": {"driver": "example.com"}}), "local-volume", "pv"),
    (make_host_path_pod("/var/lib/db"), "host-path", "default/db"),
    (make_host_path_pod("/var/logbook"), "host-path", "default/db"),
]


@pytest.mark.parametrize(("obj", "cause", "name"), DESTROYED)
def test_shrink_keeps_node_with_data(obj, cause, name):
    assert list_kept(load_objects(*NODES, obj)) == [("n1", cause, [name])]


@pytest.mark.parametrize(("obj", "cause", "name"), DESTROYED)
def test_roll_that_destroys_data_falls_short(obj, cause, name):
    plan = podfit.plan(cluster=load_objects(*NODES, obj), roll="pool=web")

    assert plan.verdict == "falls-short"
    assert [(loss.node, loss.cause, loss.name) for loss in plan.data_loss] == [("n1", cause, name)]
    assert [bool(step.command) for step in plan.roll.steps] == [False, True, True]


@pytest.mark.parametrize(
    "objects",
    [
        [make_volume(HOSTNAME, "n1", LOCAL, "Available")],
        [make_volume(HOSTNAME, "other", LOCAL)],
        [make_volume(ZONE, "b", NETWORK)],
        [make_volume(ZONE, "a", NETWORK, "Released")],
        [make_host_path_pod("/var/lib/db", read_only=True)],
        [make_host_path_pod("/var/lib/db", "DaemonSet")],
        *([make_host_path_pod(path)] for path in ("/var/log/", "/etc/localtime", "/srv/a.sock")),
        make_static_pods("n1", "other"),
        make_static_pods("n1", "n2", "n3", "other"),
        [make_cron_job()],
        [make_cron_job(nodeSelector={"pool": "absent"})],
        [make_job(suspend=False, nodeSelector={HOSTNAME: "n1"})],
    ],
)
def test_no_loss_is_reported_for_replaceable_objects(objects):
    cluster = load_objects(*NODES, *objects)
    plan = podfit.plan(cluster=cluster, roll="pool=web")

    assert list_kept(cluster) == []
    assert (plan.verdict, plan.roll.losses) == ("holds", [])


@pytest.mark.parametrize(
    ("objects", "expected"),
    [
        ([make_volume(ZONE, "a", NETWORK)], ("n2", "volume-topology", ["pv"])),
        (make_static_pods("n1", "n2"), ("n2", "static-pod", ["default/haproxy-n2"])),
        ([make_cron_job(nodeSelector={ZONE: "a"})], ("n2", "idle-workload", ["default/nightly"])),
        ([make_cron_job(cpu="8")], ("n1", "idle-workload", ["default/nightly"])),
        ([make_job(suspend=True, cpu="8")], ("n1", "idle-workload", ["default/batch"])),
        (
            [make_workload(template=make_pod(cpu="8"), replicas=0)],
            ("n1", "idle-workload", ["default/web"]),
        ),
    ],
)
def test_shrink_keeps_last_eligible_node(objects, expected):
    assert list_kept(load_objects(*NODES, *objects)) == [expected]


def test_roll_strands_only_what_no_replacement_node_accepts():
    zonal = load_objects(
        *NODES, make_volume(ZONE, "a", NETWORK), make_cron_job(nodeSelector={ZONE: "a"})
    )
    pinned = load_objects(*NODES, make_cron_job(nodeSelector={HOSTNAME: "n2"}))
    plan = podfit.plan(cluster=pinned, roll="pool=web")

    assert podfit.plan(cluster=zonal, roll="pool=web").verdict == "holds"
    assert (plan.verdict, plan.data_loss) == ("falls-short", [])
    assert [(loss.node, loss.kind) for loss in plan.roll.stranded] == [("n2", "CronJob")]


def test_roll_of_sole_static_pod_is_undecided():
    plan = podfit.plan(cluster=load_objects(*NODES, *make_static_pods("n2")), roll="pool=web")

    assert plan.verdict == "undecided"
    assert [loss.name for loss in plan.data_loss] == ["default/haproxy-n2"]


def test_reports_name_the_destroyed_volume(tmp_path):
    path = write_objects(tmp_path / "cluster.json", *NODES, make_volume(HOSTNAME, "n1", LOCAL))
    arguments = "plan", "--roll", "pool=web", "--from", path, "--complete"
    (loss,) = run_json(*arguments)["data_loss"]

    assert (loss["node"], loss["kind"], loss["name"]) == ("n1", "PersistentVolume", "pv")
    for output_format in ("text", "markdown"):
        result = run_cli(*arguments, "-o", output_format)
        assert result.exit_code == 1
        assert "default/archive" in normalize_whitespace(result.stdout)


@pytest.mark.parametrize("read_only", [False, True])
def test_snapshot_preserves_host_paths_and_mounts(tmp_path, read_only):
    path = write_objects(
        tmp_path / "in.json", *NODES, make_host_path_pod("/db", read_only=read_only)
    )
    snapshot = tmp_path / "snapshot.json"
    snapshot.write_text(run_cli("snapshot", "--from", path, "--complete").stdout)

    expected = [] if read_only else [("n1", "host-path", ["default/db"])]
    assert list_kept(podfit.load(snapshot)) == expected


@pytest.mark.parametrize("operation", ["roll", "shrink"])
@pytest.mark.parametrize(
    ("objects", "forbidden", "expected"),
    [
        ([], [], "holds"),
        ([], ["PersistentVolume"], "undecided"),
        ([], ["CronJob"], "undecided"),
        (
            [make_manifest("PersistentVolumeClaim", "data", spec={"volumeName": "pv"})],
            [],
            "undecided",
        ),
        ([make_host_path_pod("")], [], "undecided"),
    ],
)
def test_verdict_when_input_is_incomplete(tmp_path, operation, objects, forbidden, expected):
    whole = ["Node", "Pod", "PodDisruptionBudget"]
    header = {"snapshot": 1, "whole": whole, "forbidden": forbidden}
    path = tmp_path / "snapshot.json"
    path.write_text(json.dumps({"kind": "List", "podfit": header, "items": [*NODES, *objects]}))

    assert podfit.plan(cluster=podfit.load(path), **{operation: "pool=web"}).verdict == expected
