"""`podfit plan`: installs, rollouts, quotas and capacity. The recorded plans pin the outcomes."""

import pytest

import podfit
from conformance.fixes import apply_changes
from podfit.kube.store.missing_inputs import GET_CLUSTER
from tests.support import (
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
TERM = {"labelSelector": {"matchLabels": {"app": "web"}}, "topologyKey": "kubernetes.io/hostname"}
HOST_ANTI_AFFINITY = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [TERM]}}
NODES = [make_node(f"n{i}", labels={ZONE: zone}) for i, zone in enumerate("aab", 1)]


def make_web(replicas, *, name="web", strategy=None, **spec):
    strategy = {"strategy": strategy} if strategy else {}
    return make_workload(
        name=name, template=make_pod(labels={"app": name}, **spec), replicas=replicas, **strategy
    )


def plan_workload(*manifests, cluster=NODES):
    return podfit.plan(*manifests, cluster=load_objects(*cluster)).workloads[0]


def make_old_pod(name, node_name, **spec):
    old_pod = make_pod(
        name, labels={"app": "web", "pod-template-hash": "old"}, nodeName=node_name, **spec
    )
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-old", "controller": True}
    old_pod["metadata"]["ownerReferences"] = [owner]
    return old_pod


def make_quota(**hard):
    return make_manifest(
        "ResourceQuota", "team", spec={"hard": {k.replace("_", "."): v for k, v in hard.items()}}
    )


def test_the_placement_is_shown_by_node_and_zone(tmp_path):
    paths = (
        write_objects(tmp_path / "web.yaml", make_web(3, cpu="1")),
        write_objects(tmp_path / "nodes.yaml", *NODES),
    )
    arguments = "plan", "-f", paths[0], "--from", paths[1], "--complete"
    (entry,) = run_json(*arguments)["workloads"]
    assert (entry["name"], entry["wanted"], entry["placed"]) == ("Deployment/default/web", 3, 3)
    assert (entry["nodes"], entry["zones"]) == ({"n1": 1, "n2": 1, "n3": 1}, {"a": 2, "b": 1})
    assert entry["headroom"]["more"] == 9
    result = run_cli(*arguments)
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "The plan holds.")
    assert "default/web 3 of 3 completes 9 more 2 3" in normalize_whitespace(result.stdout)


def test_verdict_is_undecided_without_running_pods(tmp_path):
    paths = (
        write_objects(tmp_path / "web.yaml", make_web(3)),
        write_objects(tmp_path / "nodes.yaml", *NODES),
    )
    result = run_cli("plan", "-f", paths[0], "--from", paths[1])
    assert result.exit_code == 3
    assert GET_CLUSTER.render(None) in result.stdout


def test_request_reduction_is_minimal_for_all_replicas():
    result = plan_workload(make_web(7, cpu="2"))
    assert (result.placed, result.rollout, result.stuck.verdict) == (6, None, "pending")
    assert result.fixes[0].summary == 'Lower the cpu request of container "app" to 1333m'


@pytest.mark.parametrize(
    "deployment",
    [
        make_web(5, affinity=HOST_ANTI_AFFINITY),
        make_web(7, cpu="2"),
        make_web(3, affinity=HOST_ANTI_AFFINITY),
        make_web(3, cpu="3"),
    ],
    ids=["too few nodes", "too little capacity", "no node to surge to", "no capacity to surge"],
)
def test_plan_succeeds_after_applying_each_fix(deployment):
    before = plan_workload(deployment)
    assert len(before.fixes) >= 3
    for fix in before.fixes:
        objects = apply_changes(fix.changes, [deployment, *NODES])
        after = plan_workload(objects[0], cluster=objects[1:])
        assert after.placed == after.wanted, fix.summary
        assert after.rollout == "completes" or not before.rollout, fix.summary


def test_deadlock_reports_steps_and_offers_strategy_fix():
    stuck = plan_workload(make_web(3, cpu="3"))
    assert stuck.steps == [
        "1 new pod needed, 0 scheduled",
        "no old pod may be deleted, as 3 must stay available",
    ]
    first_harmful = next(fix for fix in stuck.fixes if fix.harms)
    assert first_harmful.summary == "Set maxSurge: 0 and maxUnavailable: 1"
    assert not stuck.fixes[0].harms


@pytest.mark.parametrize(
    ("strategy", "rollout"), [(None, "deadlocks"), ({"type": "Recreate"}, "completes")]
)
def test_running_workload_is_updated_not_duplicated(strategy, rollout):
    old = [make_old_pod(f"web-old-{i}", f"n{i}", affinity=HOST_ANTI_AFFINITY) for i in (1, 2, 3)]
    update = plan_workload(
        make_web(3, affinity=HOST_ANTI_AFFINITY, strategy=strategy), cluster=[*NODES, *old]
    )
    assert (update.update, update.placed, update.rollout) == (True, 3, rollout)


def test_nodes_needed_accounts_for_daemon_set_requests():
    daemon = make_workload(
        "DaemonSet", "agent", template=make_pod(cpu="1", labels={"app": "agent"})
    )
    plan = podfit.plan(daemon, make_web(9, cpu="1"), cluster=load_objects(make_node("a")))
    assert plan.workloads[1].placed == 3
    assert plan.workloads[1].nodes_needed.like == {"a": 2}


def test_nodes_needed_is_empty_when_pod_fits_no_node():
    assert plan_workload(make_web(2, cpu="5")).nodes_needed.like == {}


def test_dependence_on_install_order_is_reported():
    plan = podfit.plan(
        make_web(2, cpu="1"), make_web(1, name="big", cpu="4"), cluster=load_objects(*NODES[:2])
    )
    assert plan.workloads[1].placed == 0
    assert "Installed in reverse, Deployment/default/big gets 1 of 1 scheduled" in plan.notes[-1]


def test_dependence_on_tie_break_is_reported():
    pinned = make_web(1, name="pinned", cpu="3", nodeSelector={"kubernetes.io/hostname": "n2"})
    plan = podfit.plan(make_web(1, cpu="3"), pinned, cluster=load_objects(*NODES[:2]))
    assert plan.workloads[1].placed == 1
    assert plan.hangs_on_ties


def test_plan_is_independent_of_node_order():
    plans = [
        podfit.plan(
            make_web(5, cpu="2"), make_web(3, name="b", cpu="2"), cluster=load_objects(*nodes)
        )
        for nodes in (NODES, NODES[::-1])
    ]
    assert plans[0] == plans[1]


def test_quota_violation_is_reported_with_minimal_increase():
    result = plan_workload(make_web(4, cpu="1"), cluster=[*NODES, make_quota(requests_cpu="2500m")])
    assert (result.placed, result.stuck.findings[0].rule) == (2, "quota")
    assert result.fixes[0].summary == 'Raise requests.cpu of ResourceQuota "team" to 4'


def test_explain_reports_quota_that_rejects_next_pod(tmp_path):
    full = {**make_quota(pods="10"), "status": {"used": {"pods": "10"}}}
    paths = (
        write_objects(tmp_path / "web.yaml", make_web(1)),
        write_objects(tmp_path / "cluster.yaml", *NODES, full),
    )
    result = run_cli("explain", "-f", paths[0], "--from", paths[1], "--complete")
    assert result.exit_code == 1
    assert "would never be created: a ResourceQuota stops it" in normalize_whitespace(result.stdout)
    assert "allows 10 of pods: 10 is in use" in normalize_whitespace(result.stdout)


def test_replica_count_above_limit_is_rejected():
    with pytest.raises(podfit.InputError, match="more replicas than the limit of 10,000"):
        plan_workload(make_web(2_000_000_000))


def test_fix_reports_target_nodes_or_dropped_replicas():
    text = normalize_whitespace(
        podfit.plan(make_web(6, cpu="1"), cluster=load_objects(make_node("a"))).to_text()
    )

    assert "places 2 of 2 waiting pods, and the workload then runs on a and new-node." in text
    assert "Run 4 replicas The pod gives something up; does without 2 replicas." in text
