"""Tests that a workload's next pod matches the pod that the real controller created."""

import json

import pytest

import podfit
from tests.support import ROOT, load_objects, make_manifest, make_node, make_pod, make_workload

RECORDINGS = {
    path.stem: json.loads(path.read_text())
    for path in sorted((ROOT / "conformance" / "workloads").glob("*.json"))
}
# Hashes, uids and counters, for which podfit generates placeholder values.
GENERATED_LABEL_SUFFIXES = ("-hash", "controller-uid", "-generation")
CONDITIONS = (
    "not-ready unreachable disk-pressure memory-pressure pid-pressure unschedulable "
    "network-unavailable"
)


def explain_pod(subject, *objects):
    return podfit.explain(subject, load_objects(*objects), fixes=False)


def make_target_node(recording, **changes):
    """Return the node that the recorded pod is pinned to, or a default node."""
    affinity = recording["pod"]["spec"].get("affinity", {}).get("nodeAffinity")
    if not affinity:
        return make_node("a", **changes)
    [term] = affinity["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"]
    [name] = term["matchFields"][0]["values"]
    recorded_node = next(obj for obj in recording["cluster"] if obj["metadata"]["name"] == name)
    return make_node(name, labels=recorded_node["metadata"].get("labels"), **changes)


def list_supporting_objects(recording):
    standard = make_manifest(
        "StorageClass",
        "standard",
        provisioner="disk.csi.example.com",
        volumeBindingMode="WaitForFirstConsumer",
    )
    standard["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": "true"}
    return [standard, *(obj for obj in recording["cluster"] if obj["kind"] != "Node")]


@pytest.mark.parametrize("name", RECORDINGS)
def test_next_pod_has_recorded_labels(name):
    """Check each label indirectly: a running pod's anti-affinity to it must block the workload."""
    recording = RECORDINGS[name]
    metadata, target = recording["pod"]["metadata"], make_target_node(recording)

    def is_blocked_by(expression):
        term = {
            "topologyKey": "kubernetes.io/hostname",
            "labelSelector": {"matchExpressions": [expression]},
        }
        rule = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
        guard = make_pod(
            "guard", metadata["namespace"], nodeName=target["metadata"]["name"], affinity=rule
        )
        result = explain_pod(
            recording["workload"], target, guard, *list_supporting_objects(recording)
        )
        return "InterPodAffinity" in [entry.plugin for entry in result.blocked]

    for key, value in metadata["labels"].items():
        is_generated = key.endswith(GENERATED_LABEL_SUFFIXES) or (
            name == "cronjob" and key.endswith("job-name")
        )
        requirement = (
            {"operator": "Exists"} if is_generated else {"operator": "In", "values": [value]}
        )
        assert is_blocked_by({"key": key, **requirement}), key
    all_label_keys = {
        key for other in RECORDINGS.values() for key in other["pod"]["metadata"]["labels"]
    }
    for key in all_label_keys - metadata["labels"].keys():
        assert not is_blocked_by({"key": key, "operator": "Exists"}), key


@pytest.mark.parametrize("name", RECORDINGS)
def test_next_pod_has_recorded_tolerations_and_requests(name):
    recording = RECORDINGS[name]
    other_objects = [*list_supporting_objects(recording), *recording["claims"]]
    taints = [
        f"node.kubernetes.io/{condition}:{effect}"
        for condition in CONDITIONS.split()
        for effect in ("NoSchedule", "NoExecute")
    ]

    def list_reasons(subject, target):
        return [
            (entry.plugin, entry.message)
            for entry in explain_pod(subject, target, *other_objects).blocked
        ]

    for changes in [{"cpu": "1m", "memory": "1"}, *({"taints": [taint]} for taint in taints)]:
        target = make_target_node(recording, **changes)
        assert list_reasons(recording["workload"], target) == list_reasons(
            recording["pod"], target
        ), changes


@pytest.mark.parametrize("name", [name for name in RECORDINGS if name.startswith("daemonset")])
def test_daemon_pod_is_pinned_to_recorded_node(name):
    recording = RECORDINGS[name]
    target = make_target_node(recording)
    others = [
        make_node(obj["metadata"]["name"], labels=obj["metadata"].get("labels"))
        for obj in recording["cluster"]
    ]

    result = explain_pod(recording["workload"], *others, target)

    assert [fit.node for fit in result.fits] == [target["metadata"]["name"]]


@pytest.mark.parametrize(
    ("name", "claim"),
    [(name, claim) for name in RECORDINGS for claim in RECORDINGS[name]["claims"]],
)
def test_stateful_pod_uses_recorded_claims(name, claim):
    recording = RECORDINGS[name]
    terminating_claim = {
        **claim,
        "metadata": {**claim["metadata"], "deletionTimestamp": "2026-01-01T00:00:00Z"},
    }
    objects = [make_node("a"), *list_supporting_objects(recording)]

    assert explain_pod(recording["workload"], *objects).verdict == "fits"
    event = explain_pod(recording["workload"], *objects, terminating_claim).event
    assert f'persistentvolumeclaim "{claim["metadata"]["name"]}" is being deleted' in event


def test_daemon_set_is_evaluated_on_infeasible_node():
    daemon_set = make_workload("DaemonSet", template=make_pod(cpu="2"))

    result = explain_pod(daemon_set, make_node("a"), make_node("b", cpu="1"))

    assert result.verdict == "pending"
    assert [reason.nodes for reason in result.blocked if reason.plugin == "NodeResourcesFit"] == [
        ["b"]
    ]


def test_stateful_set_is_evaluated_by_first_unscheduled_ordinal():
    first = make_pod("db-0", nodeName="a")
    first["metadata"]["ownerReferences"] = [
        {"kind": "StatefulSet", "name": "db", "controller": True}
    ]

    result = explain_pod(make_workload("StatefulSet", "db", replicas=3), make_node("a"), first)

    (note,) = result.notes
    assert "db-1" in note
