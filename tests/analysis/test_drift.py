"""Tests of `podfit drift`."""

import json

import pytest

import podfit
from conformance import corpus
from tests.analysis.plan.live_objects import add_uid, make_live_objects
from tests.support import (
    SHOP_CLUSTER_PATH,
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

ZONE = "topology.kubernetes.io/zone"
WEB = {"matchLabels": {"app": "web"}}
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def get_drifted_by_name(*objects):
    return {entry.name: entry for entry in podfit.drift(load_objects(*objects)).pods}


def test_healthy_cluster_has_no_drift(tmp_path):
    objects = json.loads(SHOP_CLUSTER_PATH.read_text())["items"]
    without_pending = [
        obj for obj in objects if obj["kind"] != "Pod" or obj["spec"].get("nodeName")
    ]
    arguments = "drift", "--from", write_objects(tmp_path / "cluster.json", *without_pending)
    document = run_json(*arguments)
    assert (run_cli(*arguments).exit_code, document["checked"], document["pods"]) == (0, 18, [])


def test_pod_is_stranded_when_pending_pod_would_use_its_capacity():
    drifted_pods = podfit.drift(podfit.load(SHOP_CLUSTER_PATH)).pods
    assert [pod.cause for pod in drifted_pods] == ["place-taken"] * 4
    assert drifted_pods[0].stranded.startswith("shop/checkout is Pending")


def test_result_is_undecided_when_workload_competes_for_quota(tmp_path):
    full_quota = add_uid(make_manifest("ResourceQuota", "team", spec={"hard": {"pods": "2"}}))
    web, batch = (make_workload(name=name, replicas=n) for name, n in (("web", 1), ("batch", 2)))
    objects = (
        make_node("a"),
        full_quota,
        *make_live_objects(web, ["a"]),
        *make_live_objects(batch, ["a"]),
    )
    arguments = "drift", "--complete", "--from", write_objects(tmp_path / "cluster.json", *objects)
    result = run_cli(*arguments)
    assert (result.exit_code, run_json(*arguments)["pods"]) == (3, [])
    assert run_json(*arguments)["quota_rivals"] == ["Deployment/default/batch"]


def test_node_selector_mismatch_of_running_pod_is_reported(tmp_path):
    objects = (
        make_node("a", labels={"disk": "hdd"}),
        make_pod(nodeName="a", nodeSelector={"disk": "ssd"}),
    )
    arguments = "drift", "--from", write_objects(tmp_path / "cluster.yaml", *objects)
    (entry,) = run_json(*arguments)["pods"]
    assert (entry["name"], entry["node"]) == ("default/web", "a")
    assert [(b["plugin"], b["nodes"]) for b in entry["blocked"]] == [("NodeAffinity", ["a"])]
    result = run_cli(*arguments)
    assert result.exit_code == 1
    assert "Breaks web on a wants disk=ssd, has hdd Stranded web on a" in normalize_whitespace(
        result.stdout
    )


def test_pod_does_not_conflict_with_itself():
    anti_affinity = {
        "podAntiAffinity": {
            REQUIRED: [{"labelSelector": WEB, "topologyKey": "kubernetes.io/hostname"}]
        }
    }
    assert not get_drifted_by_name(
        make_node("a"),
        make_pod(cpu="4", labels={"app": "web"}, nodeName="a", affinity=anti_affinity),
    )


def test_new_taint_is_reported_only_if_no_other_node_is_feasible():
    tainted, running_pod = make_node("a", taints=["team=ml:NoSchedule"]), make_pod(nodeName="a")
    assert not get_drifted_by_name(tainted, make_node("b"), running_pod)
    drifted_pod = get_drifted_by_name(tainted, running_pod)["default/web"]
    assert (drifted_pod.breaks, drifted_pod.cause) == ([], "unschedulable")
    assert [(entry.plugin, entry.nodes) for entry in drifted_pod.blocked] == [
        ("TaintToleration", ["a"])
    ]


def test_exceeded_max_skew_is_reported():
    constraint = {
        "maxSkew": 1,
        "topologyKey": ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": WEB,
    }
    pods = [
        make_pod(
            f"web-{i}", labels={"app": "web"}, nodeName="a", topologySpreadConstraints=[constraint]
        )
        for i in range(2)
    ]
    drifted_pods = get_drifted_by_name(
        make_node("a", labels={ZONE: "x"}), make_node("b", labels={ZONE: "y"}), *pods
    )
    assert len(drifted_pods) == 2
    assert drifted_pods["default/web-0"].breaks[0].endswith("x has 2 pods and y has 0")
    assert drifted_pods["default/web-0"].stranded is None


@pytest.mark.parametrize("family", ["interpod", "mixed", "volumes", "resources"])
def test_pod_is_stranded_iff_explain_reports_recreated_pod_pending(family):
    cases = corpus.read_recording(corpus.ROOT / "recordings" / f"{family}.jsonl.gz")
    stranded_count = 0
    for case in list(cases)[:6]:
        # Omit the ReplicaSet, whose template differs, so that each pod is replaced by a copy.
        cluster = load_objects(*(obj for obj in case.cluster if obj["kind"] != "ReplicaSet"))
        # A pod whose disk is attached elsewhere is scheduled, and only then cannot start.
        stranded = {
            entry.name
            for entry in podfit.drift(cluster).pods
            if entry.stranded and entry.cause != "multi-attach"
        }
        for obj in case.cluster:
            meta = obj["metadata"]
            if (
                obj["kind"] == "Pod"
                and obj["status"]["phase"] == "Running"
                and "deletionTimestamp" not in meta
            ):
                recreated = {**obj, "spec": {**obj["spec"], "nodeName": ""}, "status": {}}
                result = podfit.explain(recreated, cluster, fixes=False)
                assert (result.verdict == "pending") == (result.name in stranded), (
                    case.name,
                    result.name,
                )
        stranded_count += len(stranded)
    assert stranded_count
