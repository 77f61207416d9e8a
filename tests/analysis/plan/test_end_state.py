"""Verdicts and replica counts come from the cluster before, during and after each step."""

import pytest

import podfit
from podfit.simulation import node_operations
from tests.analysis.plan.live_objects import ZONE, add_uid, make_budget, make_live_objects
from tests.support import load_objects, make_node, make_pod, make_workload

NODES = [add_uid(make_node(zone, labels={ZONE: zone, "pool": "main"})) for zone in "abc"]


def make_app(name, kind="Deployment", replicas=1, **spec):
    template = make_pod(labels={"app": name}, **spec)
    return make_workload(kind, name, template=template, replicas=replicas)


def list_counts(outage):
    return [(w.name, w.before, w.minimum, w.after, w.required, w.outcome) for w in outage.workloads]


@pytest.mark.parametrize(
    ("nodes", "after", "outcome", "verdict"),
    [("abc", 2, "degraded", "holds"), ("aab", 1, "unavailable", "falls-short")],
)
def test_allow_degraded_compares_replicas_with_the_budget(nodes, after, outcome, verdict):
    database = make_live_objects(make_app("db", "StatefulSet", 3), nodes)
    cluster = load_objects(*NODES, *database, make_budget("db", minAvailable=2))

    strict = podfit.plan(cluster=cluster, lose=[f"{ZONE}=a"])
    lenient = podfit.plan(cluster=cluster, lose=[f"{ZONE}=a"], allow_degraded=True)

    assert (strict.verdict, lenient.verdict) == ("falls-short", verdict)
    assert list_counts(lenient.outages[0]) == [
        ("StatefulSet/default/db", 3, after, after, 2, outcome)
    ]


def test_drain_and_roll_list_every_workload_that_is_down():
    pods = make_live_objects(make_app("web"), "a"), make_live_objects(make_app("idle"), "b")
    cluster = load_objects(*NODES, *pods[0], *pods[1], make_pod("bare", nodeName="a"))
    expected = [
        ("Deployment/default/web", 1, 0, 1, 1, "recovered"),
        ("Pod/default/bare", 1, 0, 0, 1, "unavailable"),
    ]

    drain = podfit.plan(cluster=cluster, drain=["a"], allow_degraded=True)

    assert (drain.verdict, list_counts(drain.outages[0])) == ("falls-short", expected)
    assert list_counts(podfit.plan(cluster=cluster, roll="a").roll) == expected


def test_pod_that_a_drain_overlooks_fails_the_plan(monkeypatch):
    monkeypatch.setattr(node_operations, "_partition_node_pods", lambda *_: ([], []))
    cluster = load_objects(*NODES, *make_live_objects(make_app("web"), "a"))

    plan = podfit.plan(cluster=cluster, drain=["a"], allow_degraded=True)

    assert plan.verdict == "falls-short"
    assert [move.cause for move in plan.outages[0].stuck] == ["not-evicted"]


@pytest.mark.parametrize(("zone", "after", "verdict"), [("a", 1, "holds"), ("x", 0, "falls-short")])
def test_daemon_set_update_reports_its_deleted_pods(zone, after, verdict):
    def make_agent(**spec):
        return make_workload("DaemonSet", "agent", template=make_pod(**spec))

    cluster = load_objects(*NODES, *make_live_objects(make_agent(), "abc"))

    plan = podfit.plan(make_agent(nodeSelector={ZONE: zone}), cluster=cluster)

    (workload,) = plan.workloads
    assert (plan.verdict, workload.before, workload.after) == (verdict, 3, after)
    assert any("deletes" in note for note in workload.notes)
