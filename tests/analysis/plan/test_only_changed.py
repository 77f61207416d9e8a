"""`only_changed` excuses a shortfall only if the workload loses no running replica."""

import pytest

import podfit
from tests.analysis.plan.live_objects import ZONE, add_uid, make_live_objects
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

NODES = [add_uid(make_node(f"n{i}", labels={ZONE: zone})) for i, zone in enumerate("abc", 1)]


def make_app_workload(kind="Deployment", name="web", *, pod_spec=None, **spec):
    template = make_pod(**{"cpu": "3", "labels": {"app": name}, **(pod_spec or {})})
    return make_workload(kind, name, template=template, **spec)


def make_rolling_update(max_unavailable):
    return {"type": "RollingUpdate", "rollingUpdate": {"maxUnavailable": max_unavailable}}


def run_plan(objects, *manifests, nodes=NODES, **options):
    return podfit.plan(
        *manifests, cluster=load_objects(*nodes, *objects), only_changed=True, **options
    )


STRATEGIES = [
    ("Deployment", {"strategy": {"type": "Recreate"}}),
    ("Deployment", {"strategy": make_rolling_update("100%")}),
    ("Deployment", {"strategy": make_rolling_update(2)}),
    ("Deployment", {"strategy": make_rolling_update(0)}),
    ("Deployment", {}),
    ("StatefulSet", {}),
    ("StatefulSet", {"podManagementPolicy": "Parallel"}),
    ("StatefulSet", {"updateStrategy": {"type": "OnDelete"}}),
]
NEW_IMAGE = {
    "containers": [{**make_pod(cpu="3")["spec"]["containers"][0], "image": "example/app:2"}]
}


@pytest.mark.parametrize(("kind", "spec"), STRATEGIES)
@pytest.mark.parametrize(
    ("pod_spec", "expected"),
    [
        ({"nodeSelector": {"pool": "missing"}}, "falls-short"),
        ({"cpu": "30"}, "falls-short"),
        ({"nodeSelector": {ZONE: "a"}}, "falls-short"),
        (NEW_IMAGE, "holds"),
        ({}, "holds"),
    ],
)
def test_update_with_one_pending_replica(kind, spec, pod_spec, expected):
    live = make_live_objects(make_app_workload(kind, replicas=4, **spec), ["n1", "n2", "n3", ""])
    update = make_app_workload(kind, replicas=4, pod_spec=pod_spec, **spec)

    assert run_plan(live, update).verdict == expected


def test_placed_count_excludes_replicas_that_the_update_deletes():
    spec = {"replicas": 4, "strategy": {"type": "Recreate"}}
    live = make_live_objects(make_app_workload(**spec), ["n1", "n2", "n3", ""])

    [result] = run_plan(live, make_app_workload(pod_spec={"cpu": "30"}, **spec)).workloads

    assert (result.placed, result.as_before) == (0, False)


@pytest.mark.parametrize("max_unavailable", [1, "100%"])
@pytest.mark.parametrize(("pod_spec", "expected"), [({"cpu": "30"}, "falls-short"), ({}, "holds")])
def test_daemon_set_update_with_one_full_node(max_unavailable, pod_spec, expected):
    strategy = make_rolling_update(max_unavailable)
    live = make_live_objects(make_app_workload("DaemonSet", updateStrategy=strategy), ["n1", "n2"])
    other_pod = add_uid(make_pod("other", cpu="3", nodeName="n3"))
    update = make_app_workload("DaemonSet", pod_spec=pod_spec, updateStrategy=strategy)

    assert run_plan([*live, other_pod], update).verdict == expected


def test_outage_counts_when_equal_failures_leave_fewer_replicas():
    spec = {"pod_spec": {"nodeSelector": {ZONE: "a"}}, "strategy": {"type": "Recreate"}}
    live = make_live_objects(make_app_workload(replicas=3), ["n1", "n2", "n3"])

    [outage] = run_plan(live, make_app_workload(replicas=1, **spec), lose=[f"{ZONE}=a"]).outages

    assert ([move.owner for move in outage.stuck], outage.as_before) == (
        ["Deployment/default/web"],
        0,
    )


def test_outage_counts_when_one_other_workload_loses_what_another_gains():
    def make_live(name, cpu):
        return make_live_objects(
            make_app_workload(name=name, replicas=1, pod_spec={"cpu": cpu}), ["n1"]
        )

    live = [*make_live("api", "2500m"), *make_live("cache", "1500m")]
    addition = make_app_workload(replicas=1, pod_spec={"cpu": "1", "nodeSelector": {ZONE: "b"}})
    nodes = [NODES[0], add_uid(make_node("n2", cpu="3", labels={ZONE: "b"}))]

    [outage] = run_plan(live, addition, nodes=nodes, drain=["n1"]).outages

    assert [move.owner for move in outage.stuck] == ["Deployment/default/api"]


def test_change_that_starves_a_schedulable_pending_pod_falls_short():
    live = make_live_objects(make_app_workload(name="api", replicas=3), ["n1", "n2", ""])
    priority = make_manifest("PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=100)
    addition = make_app_workload(
        replicas=1, pod_spec={"priorityClassName": "high", "nodeSelector": {ZONE: "c"}}
    )

    plan = run_plan([*live, priority], addition)

    assert plan.verdict == "falls-short"
    assert [(move.owner, move.node) for move in plan.displaced] == [
        ("Deployment/default/api", None)
    ]


def test_taint_that_evicts_another_workload_falls_short():
    live = make_live_objects(make_app_workload(name="api", replicas=3), ["n1", "n2", "n3"])
    tainted_node = make_node("n3", labels={ZONE: "c"}, taints=["team=a:NoExecute"])

    plan = run_plan(live, tainted_node, make_app_workload(replicas=1, pod_spec={"cpu": "100m"}))

    assert [(move.pod, move.cause) for move in plan.displaced] == [("default/api-2", "starved")]
    assert "preempt" not in plan.to_text().lower()
    assert "Running only without this change" in plan.to_text()
