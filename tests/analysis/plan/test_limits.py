"""A plan's optimizations and limits either preserve its result or are reported."""

import podfit
from podfit.analysis.plan import sensitivity, workload_fixes
from tests.support import (
    load_objects,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    write_objects,
)

ZONE = "topology.kubernetes.io/zone"


def make_replica(app, node_name, index=0, **spec):
    replica_pod = make_pod(
        f"{app}-{index}", labels={"app": app}, uid=f"{app}-{index}", nodeName=node_name, **spec
    )
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "controller": True}
    replica_pod["metadata"]["ownerReferences"] = [owner]
    return replica_pod


def run_drain(*objects):
    plan = podfit.plan(cluster=load_objects(*objects), drain=["old"])
    assert plan.outages[0].survives
    return plan.verdict, plan.outages[0].notes


def test_drain_verdict_is_undecided_when_result_depends_on_pod_order():
    pods = make_replica("a", "old", cpu="3"), make_replica("b", "old", cpu="2")
    old = make_node("old", cpu="5")

    assert (
        run_drain(old, make_node("n1", cpu="3"), make_node("n2", cpu="2"), *pods)[0] == "undecided"
    )
    assert run_drain(old, make_node("n1", cpu="5"), make_node("n2", cpu="2"), *pods) == (
        "holds",
        [],
    )


def test_drain_verdict_is_undecided_when_anti_affinity_depends_on_pod_order():
    term = {"topologyKey": ZONE, "labelSelector": {"matchLabels": {"app": "a"}}}
    anti_affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    nodes = [
        make_node(f"{zone}{i}", cpu=cpu, labels={ZONE: zone})
        for zone, cpu in (("large", "16"), ("small", "4"))
        for i in range(3)
    ]
    pods = (
        make_replica("a", "old", cpu="1", nodeSelector={ZONE: "large"}),
        make_replica("b", "old", cpu="1", affinity=anti_affinity),
    )

    assert run_drain(make_node("old"), *nodes, *pods)[0] == "undecided"


def make_large_drain(*target_cpus):
    """Return a cluster whose node `old` has pods of 3 and 2 CPUs, and 301 small pods."""
    pods = [make_replica("tiny", "old", number, cpu="1m") for number in range(301)]
    pods += make_replica("a", "old", cpu="3"), make_replica("b", "old", cpu="2")
    cpus = {"old": "6"} | {f"n{i}": cpu for i, cpu in enumerate(target_cpus)}
    nodes = [make_node(name, cpu=cpu, resources={"pods": "900"}) for name, cpu in cpus.items()]
    return load_objects(*nodes, *pods)


def test_large_drain_is_checked_for_pod_order():
    plan = podfit.plan(cluster=make_large_drain("3400m", "2400m"), drain=["old"])

    assert (plan.verdict, plan.hangs_on_ties) == ("undecided", True)


def test_drain_too_large_to_repeat_holds_only_with_ample_capacity(monkeypatch):
    monkeypatch.setattr(sensitivity, "_MAX_REPEATABLE_ATTEMPTS", 300)

    contested = podfit.plan(cluster=make_large_drain("3400m", "2400m"), drain=["old"])
    ample = podfit.plan(cluster=make_large_drain("16", "16"), drain=["old"])

    assert (contested.verdict, ample.verdict) == ("undecided", "holds")
    assert [(entry.code, entry.decisive) for entry in contested.unchecked] == [
        ("unknown-rules", True)
    ]


def test_uncontested_install_and_roll_hold_without_a_repeat(monkeypatch):
    monkeypatch.setattr(sensitivity, "_MAX_ATTEMPTS_FOR_NOTES", 0)
    monkeypatch.setattr(sensitivity, "_MAX_REPEATABLE_ATTEMPTS", 0)
    nodes = [make_node(f"n{i}", labels={"pool": "main"}) for i in range(3)]
    pods = [make_replica(app, f"n{i}", i, cpu="1") for app in "ab" for i in range(3)]
    cluster = load_objects(*nodes, *pods)

    assert podfit.plan(make_workload(replicas=6), cluster=cluster).verdict == "holds"
    assert podfit.plan(cluster=cluster, roll="pool=main").verdict == "holds"


def test_large_shrink_keeps_and_reports_margin(tmp_path):
    nodes = [make_node(f"n{i:03}", labels={"pool": "main"}, cpu="40") for i in range(124)]
    pods = [make_replica("a", f"n{i // 5:03}", i, cpu="1") for i in range(620)]
    dump = write_objects(tmp_path / "cluster.yaml", *nodes, *pods)

    shrink = podfit.plan(cluster=load_objects(*nodes, *pods), shrink="pool=main").shrink
    text = normalize_whitespace(
        run_cli("plan", "--shrink", "pool=main", "--from", dump, "--complete").stdout
    )

    assert (len(shrink.removable), shrink.bound) == (107, 108)
    assert [kept.cause for kept in shrink.kept] == ["margin"] * 17
    assert text.count("podfit stays 1 node short of the 108") == 1


def make_single_replica(name, cpu):
    return make_workload(name=name, template=make_pod(cpu=cpu), replicas=1)


def test_lowered_request_leaves_capacity_for_later_workloads():
    plan = podfit.plan(
        make_single_replica("large", "5"),
        make_single_replica("small", "1"),
        cluster=load_objects(make_node("n1")),
    )

    # The small workload needs a surge pod during its rollout.
    assert plan.workloads[0].fixes[0].summary.endswith("to 2")


def test_the_fixes_of_all_workloads_share_one_budget(monkeypatch):
    monkeypatch.setattr(workload_fixes, "_MAX_PLAN_ATTEMPTS", 60)

    plan = podfit.plan(
        *(make_single_replica(f"web-{i}", "5") for i in range(6)),
        cluster=load_objects(make_node("n1")),
    )

    first, *_, last = plan.workloads
    assert (first.fixes[0].summary[-4:], first.search_cut_short) == ("to 4", False)
    assert (last.fixes, last.search_cut_short) == ([], True)


def test_rescheduling_after_lost_node_deletion_reports_exhausted_budget():
    rule = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}
    spread = [{**rule, "labelSelector": {"matchLabels": {"app": "a"}}}]
    nodes = [
        make_node(zone, cpu="99", labels={ZONE: zone}, resources={"pods": "999"}) for zone in "ab"
    ]
    pods = [make_replica("a", "ab"[i % 2], i, topologySpreadConstraints=spread) for i in range(620)]

    (outage,) = podfit.plan(cluster=load_objects(*nodes, *pods), lose=[f"{ZONE}=a"]).outages

    assert len(outage.stuck) == 310
    assert outage.notes[0] == (
        "Once the lost Node objects are deleted, at least 300 more pods are rescheduled. "
        "There are too many to try them all."
    )
