"""Fixes are simulated for the whole workload, and ranked by their impact."""

import json
from functools import cache

import pytest

import podfit
from tests.fixes.builders import list_created_kinds
from tests.support import (
    DATA_DIRECTORY,
    load_objects,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
)

GPU = {"limits": {"nvidia.com/gpu": 1}}


@cache
def explain_story(story):
    return run_json("explain", "-A", "--from", DATA_DIRECTORY / "on-call" / f"{story}.json.gz")[
        "pods"
    ]


def find_result(story, name=""):
    return next(result for result in explain_story(story) if name in result["name"])


def list_summaries(result):
    return [fix["summary"] for fix in result["fixes"]]


@pytest.mark.parametrize(
    ("story", "name", "first", "places"),
    [
        ("seven-replicas", "reindex", "Add 7 nodes like n1", 7),
        ("cordoned-broker", "kafka", "Uncordon data-a1", 1),
        ("own-old-replica", "cart", "Add a node like n-2", 1),
        ("incident", "kafka", "Uncordon ip-10-0-37-151", 1),
        ("incident", "ingressgateway", "Add 5 nodes like", 5),
        ("incident", "reindex", "Add 7 nodes like", 7),
        ("incident", "wishlist", "Select eks.amazonaws.com/capacityType=ON_DEMAND", 6),
        ("incident", "reports", "Tolerate spot=true:NoSchedule", 7),
    ],
)
def test_first_fix_schedules_every_replica_on_intended_nodes(story, name, first, places):
    fix = find_result(story, name)["fixes"][0]
    assert fix["summary"].startswith(first)
    assert (fix["places"], fix["of"], fix["still_waiting"]) == (places, places, 0)


def test_preferred_anti_affinity_is_a_fix_after_rollout():
    result = find_result("preferred-is-a-fix")
    (fix,) = (fix for fix in result["fixes"] if "preferred" in fix["summary"])
    assert (fix["places"], fix["restarts"]) == (1, 8)
    assert result["non_fixes"] == []


def test_rollout_that_violates_budget_reports_harm():
    fixes = find_result("incident", "kafka")["fixes"]
    (fix,) = (fix for fix in fixes if "preferred" in fix["summary"])
    assert "disruption-budget" in [harm["code"] for harm in fix["harms"]]
    assert "kafka" in fix["gives_up"]


def test_scaling_down_places_nothing_and_leaves_nothing_waiting():
    (fix,) = find_result("incident", "embedder")["fixes"]
    assert (fix["places"], fix["of"], fix["still_waiting"]) == (0, 4, 0)
    assert fix["commands"] == ["kubectl scale --replicas=3 deployment/embedder -n ml"]


@pytest.mark.parametrize(
    ("story", "never"),
    [
        ("cordoned-broker", ("Delete", "Give it priority")),
        ("preferred-is-a-fix", ("Delete",)),
        ("incident", ("Label",)),
        ("fargate", ("Add", "Remove the taint", "Tolerate")),
        ("generated-daemon-set", ("Move", "Delete")),
        ("plugin-runs-but-offers-nothing", ("Ask for no",)),
    ],
)
def test_unacceptable_fixes_are_not_offered(story, never):
    for result in explain_story(story):
        assert [text for text in list_summaries(result) if text.startswith(never)] == []
        assert result["fixes"] or result["hints"]


def test_a_generated_workload_is_changed_in_its_source():
    hints = find_result("generated-daemon-set")["hints"]
    assert hints[0]["command"] == "kubectl edit service/web -n shop"
    assert "move host port 80/TCP to 81" in hints[0]["text"]


def test_a_workload_that_an_operator_owns_is_not_edited():
    owner = {"kind": "Prometheus", "name": "main", "uid": "p", "controller": True}
    obj = make_workload("StatefulSet", "prom", template=make_pod(cpu="5", labels={"app": "prom"}))
    obj["metadata"] |= {"uid": "s", "ownerReferences": [owner]}
    pending = make_pod("prom-0", cpu="5", labels={"app": "prom"}, uid="x")
    pending["metadata"]["ownerReferences"] = [{**owner, "kind": "StatefulSet", "name": "prom"}]

    (result,) = run_json(
        "explain", "--from", "-", input=to_json_list(make_node("a"), obj, pending)
    )["pods"]

    assert result["fixes"] == []
    assert result["hints"][0]["command"] == "kubectl edit prometheus/main -n default"


def to_json_list(*objects):
    return json.dumps({"apiVersion": "v1", "kind": "List", "items": objects})


def test_request_reduction_fits_all_replicas():
    nodes = [make_node(name, cpu="4") for name in "ab"]
    target = make_workload(template=make_pod(cpu="5"), replicas=4)
    (fix,) = podfit.explain(target, load_objects(*nodes)).fixes
    assert fix.summary.endswith('"app" to 2')
    assert (fix.places, fix.of) == (4, 4)


def test_as_many_nodes_are_uncordoned_as_the_replicas_need():
    nodes = [make_node(name, unschedulable=True) for name in "abcd"]
    fix = podfit.explain(
        make_workload(template=make_pod(cpu="3"), replicas=3), load_objects(*nodes)
    ).fixes[0]
    assert (fix.commands, fix.places) == (["kubectl uncordon a b c"], 3)


def test_typo_correction_adds_nodes_for_remaining_replicas():
    nodes = [make_node("a", labels={"disk": "hdd"}), make_node("b", labels={"disk": "nvme"})]
    target = make_workload(template=make_pod(cpu="3", nodeSelector={"disk": "NVMe"}), replicas=2)
    fix = podfit.explain(target, load_objects(*nodes)).fixes[0]
    assert fix.summary == "Select disk=nvme: no node has disk=NVMe, and add a node like b"
    assert fix.places == 2


def test_new_node_in_same_pool_ranks_before_other_pool():
    nodes = make_node("own"), make_node("theirs", taints=["team=ml:NoSchedule"])
    fixes = podfit.explain(
        make_pod(cpu="3"), load_objects(*nodes, make_pod("big", cpu="4", nodeName="own"))
    ).fixes
    assert list_created_kinds(fixes[0]) == ["Node"]
    assert fixes[1].nodes == ["theirs"]


def test_a_toleration_for_the_only_nodes_with_its_device_is_an_omission():
    gpu = make_node(
        "gpu", taints=["nvidia.com/gpu=true:NoSchedule"], resources={"nvidia.com/gpu": "1"}
    )
    fix = podfit.explain(
        make_pod(containers=[make_container(resources=GPU)]), load_objects(make_node("a"), gpu)
    ).fixes[0]
    assert "the toleration was left out" in fix.gives_up


def test_a_label_that_a_provider_owns_is_never_set_by_hand():
    target = make_pod(nodeSelector={"cloud.google.com/gke-nodepool": "batch"})
    fixes = podfit.explain(target, load_objects(make_node("a"))).fixes
    assert [fix.risk for fix in fixes] == ["weakens"]


def test_a_pod_that_would_be_preempted_again_is_no_fix():
    high = make_manifest("PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=1000)
    victim = make_pod(
        "db-0", cpu="4", nodeName="a", priorityClassName="high", priority=1000, uid="v"
    )
    owner = {"kind": "StatefulSet", "name": "db", "uid": "s", "controller": True}
    victim["metadata"]["ownerReferences"] = [owner]
    fixes = podfit.explain(make_pod(cpu="4"), load_objects(make_node("a"), high, victim)).fixes
    assert [list_created_kinds(fix) for fix in fixes] == [["Node"]]


def test_a_pod_of_an_adopted_replica_set_is_of_the_current_revision():
    obj = make_pod(cpu="3", labels={"app": "web"})
    deployment = make_workload(template=obj, replicas=2)
    adopted = make_workload("ReplicaSet", "old", template=obj, replicas=2)
    pods = [
        make_pod(name, cpu="3", labels={"app": "web"}, uid=name, **spec)
        for name, spec in (("runs", {"nodeName": "a"}), ("waits", {}))
    ]
    for owner, owned in ((deployment, [adopted]), (adopted, pods)):
        kind, name = owner["kind"], owner["metadata"]["name"]
        owner["metadata"]["uid"] = name
        for child in owned:
            reference = {"kind": kind, "name": name, "uid": name, "controller": True}
            child["metadata"]["ownerReferences"] = [reference]
    input_text = to_json_list(
        make_node("a"), make_node("b", unschedulable=True), deployment, adopted, *pods
    )

    fix = run_json("explain", "--from", "-", input=input_text)["pods"][0]["fixes"][0]

    assert (fix["summary"], fix["places"], fix["restarts"]) == ("Uncordon b", 1, 0)


def test_search_stops_at_first_fix_after_25_workloads():
    pods = [make_pod(f"web-{n:02}", cpu=f"{3000 + n}m") for n in range(27)]
    nodes = make_node("a", unschedulable=True), make_node("b", taints=["team=ml:NoSchedule"])
    input_text = to_json_list(*nodes, *pods)

    *_, searched, _, last = run_json("explain", "--from", "-", input=input_text)["pods"]

    assert (len(searched["fixes"]) > 1, searched["search_cut_short"]) == (True, False)
    assert (list_summaries(last), last["search_cut_short"]) == (list_summaries(searched)[:1], True)
    assert (
        "stopped at its budget for 2 workloads"
        in run_cli("explain", "--from", "-", input=input_text).output
    )
