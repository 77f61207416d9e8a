"""`plan --add`, `--roll` and `--shrink`. Recordings of real clusters pin the outcomes."""

import pytest

import podfit
from tests.support import (
    DATA_DIRECTORY,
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

ZONE, TYPE = "topology.kubernetes.io/zone", "node.kubernetes.io/instance-type"
REALISTIC_CLUSTER = DATA_DIRECTORY / "plans" / "gate-on-the-change.json.gz"
HOST_ANTI_AFFINITY = {
    "podAntiAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": [
            {
                "labelSelector": {"matchLabels": {"app": "web"}},
                "topologyKey": "kubernetes.io/hostname",
            }
        ]
    }
}


def make_pool(zones, name="main", **more):
    return [
        make_node(f"{name}-{i}", labels={"pool": name, ZONE: zone, TYPE: "four"}, **more)
        for i, zone in enumerate(zones, 1)
    ]


def make_replicas(app, *nodes, annotations=None, **spec):
    """Return a ReplicaSet's pods, one on each of `nodes`. An empty name gives a Pending pod."""
    pods = [
        make_pod(f"{app}-{i}", labels={"app": app}, nodeName=n, **spec) for i, n in enumerate(nodes)
    ]
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "controller": True}
    for replica in pods:
        replica["metadata"] |= {"ownerReferences": [owner], "annotations": annotations or {}}
    return pods


def make_budget(app, min_available):
    spec = {"selector": {"matchLabels": {"app": app}}, "minAvailable": min_available}
    return make_manifest("PodDisruptionBudget", app, api_version="policy/v1", spec=spec)


def make_instance_type(name, cpu, **offering):
    size = {"cpu": cpu, "memory": "8Gi"}
    spec = {"capacity": size, "allocatable": size, "offerings": [offering] if offering else []}
    return make_manifest("InstanceType", name, api_version="podfit/v1", spec=spec)


def test_roll_replaces_each_node_in_its_zone_before_outages():
    cluster = load_objects(*make_pool("ab"), *make_replicas("web", "main-1", "main-2", cpu="3"))
    plan = podfit.plan(cluster=cluster, roll="pool=main", survive=[ZONE])

    assert (plan.roll.outcome, plan.roll.down) == ("completes", [])
    assert [[move.node for move in step.moved] for step in plan.roll.steps] == [
        ["new-main-1"],
        ["new-main-2"],
    ]
    steps = plan.to_dict()["roll"]["steps"]
    assert [step["new_node"] for step in steps] == ["new-main-1", "new-main-2"]
    assert [outage.nodes for outage in plan.outages] == [["new-main-1"], ["new-main-2"]]


def test_roll_reports_first_blocked_node_and_all_later_blockers():
    apps = (
        *make_replicas("one", "main-2"),
        *make_replicas("two", "main-3"),
        make_budget("one", 1),
        make_budget("two", 1),
    )
    plan = podfit.plan(cluster=load_objects(*make_pool("aaa"), *apps), roll="main")

    assert (plan.verdict, plan.roll.outcome) == ("falls-short", "sticks")
    assert plan.roll.sticks_at == "main-2"
    blockers = [[blocker.budget for blocker in step.blocked] for step in plan.roll.steps]
    assert blockers == [[], ["default/one"], ["default/two"]]
    assert [len(fix.commands) for fix in plan.roll.fixes] == [2]


def test_with_no_surge_the_pods_wait_for_the_new_node():
    cluster = load_objects(*make_pool("a"), *make_replicas("web", "main-1"))
    no_surge, surge = (podfit.plan(cluster=cluster, roll="main", surge=n).roll for n in (0, 1))

    assert (no_surge.outcome, surge.outcome) == ("completes", "completes")
    assert [downtime.cause for downtime in (*no_surge.down, *surge.down)] == [
        "waits-for-node",
        "one-replica",
    ]


def test_surge_fix_is_offered_when_budget_waits_for_unschedulable_pod():
    pods = make_replicas("web", "main-1", "main-1", cpu="2")
    roll = podfit.plan(
        cluster=load_objects(*make_pool("a"), *pods, make_budget("web", 1)), roll="main", surge=0
    ).roll

    assert (roll.outcome, [move.cause for move in roll.stuck]) == ("sticks", ["unschedulable"])
    assert roll.fixes[0].summary == "Roll with 1 surge node"


@pytest.mark.parametrize(("cpu", "outcome"), [("2", "sticks"), ("8", "completes")])
def test_a_roll_can_change_the_instance_type(cpu, outcome):
    cluster = load_objects(
        *make_pool("a"), *make_replicas("web", "main-1", cpu="3"), make_instance_type("other", cpu)
    )
    roll = podfit.plan(cluster=cluster, roll="main", as_type="other").roll

    assert (roll.outcome, roll.instance_type) == (outcome, "other")
    assert [downtime.cause for downtime in roll.down] == [
        "one-replica" if cpu == "8" else "stays-down"
    ]


def test_template_with_node_name_blocks_roll():
    named = make_workload(template=make_pod(labels={"app": "web"}, nodeName="main-1"))
    plan = podfit.plan(named, cluster=load_objects(*make_pool("aa")), roll="main")

    assert (plan.verdict, plan.roll.sticks_at) == ("falls-short", "main-1")


def test_a_roll_lists_annotated_pods_and_a_shrink_keeps_their_nodes():
    marked = make_replicas("web", "main-1", annotations={"karpenter.sh/do-not-disrupt": "true"})
    cluster = load_objects(*make_pool("aa"), *marked)
    roll = podfit.plan(cluster=cluster, roll="main").roll
    shrink = podfit.plan(cluster=cluster, shrink="main").shrink

    assert (roll.outcome, [entry.name for entry in roll.protected]) == (
        "completes",
        ["default/web-0"],
    )
    assert shrink.removable == ["main-2"]
    assert [(entry.cause, entry.pod) for entry in shrink.kept] == [("annotation", "default/web-0")]


def test_shrink_reports_bound_saving_and_kept_nodes():
    pods = make_replicas("web", "main-1", "main-2", "main-3", affinity=HOST_ANTI_AFFINITY)
    cluster = load_objects(*make_pool("aaaaa"), *pods, make_instance_type("four", "4", price=0.25))
    shrink = podfit.plan(cluster=cluster, shrink="pool=main").shrink

    assert (shrink.removable, shrink.bound) == (["main-4", "main-5"], 4)
    assert (shrink.saving.per_hour, shrink.saving.priced) == (0.5, 2)
    assert [("anti-affinity" in kept.why, kept.cause) for kept in shrink.kept] == [
        (True, "pod")
    ] * 3


def test_budget_that_keeps_several_nodes_is_reported_once():
    cluster = load_objects(
        *make_pool("aaa"),
        *make_replicas("web", "main-1", "main-2", "main-3"),
        make_budget("web", 3),
    )
    plan = podfit.plan(cluster=cluster, shrink="main")

    assert [kept.budget for kept in plan.shrink.kept] == ["default/web"] * 3
    assert normalize_whitespace(plan.to_text()).count("PodDisruptionBudget default/web") == 1


def test_a_shrink_keeps_a_bare_pod_s_node_and_the_control_plane():
    master = make_node(
        "master", labels={"pool": "main", "node-role.kubernetes.io/control-plane": ""}
    )
    cluster = load_objects(*make_pool("aa"), master, make_pod("bare", nodeName="main-1"))
    shrink = podfit.plan(cluster=cluster, shrink="main").shrink

    assert [(kept.node, kept.cause) for kept in shrink.kept] == [
        ("main-1", "unmanaged"),
        ("master", "control-plane"),
    ]


def test_no_node_is_removable_when_pods_are_missing():
    plan = podfit.plan(cluster=load_objects(*make_pool("aa"), complete=False), shrink="main")

    assert (plan.verdict, plan.shrink.removable, plan.shrink.bound) == ("undecided", [], None)
    assert (
        podfit.plan(cluster=load_objects(*make_pool("aa"), complete=False), roll="main").verdict
        == "undecided"
    )


def test_outages_are_simulated_after_shrink():
    cluster = load_objects(*make_pool("abab"), *make_replicas("web", "main-1", "main-2", cpu="3"))

    assert podfit.plan(cluster=cluster, survive=[ZONE]).verdict == "holds"
    assert podfit.plan(cluster=cluster, shrink="main", survive=[ZONE]).verdict == "falls-short"


@pytest.mark.parametrize("like", ["main", "pool=main", "four"])
def test_added_nodes_balance_zones_and_schedule_pending_pods(like):
    pods = make_replicas("web", "main-1", "main-2", "main-3", "", "", cpu="3")
    added = podfit.plan(cluster=load_objects(*make_pool("aab"), *pods), add=1, like=like).added

    assert added.zones == {"b": 1}
    assert ([move.node for move in added.landed], len(added.still_pending)) == (["new-node"], 1)


def test_nodes_are_added_before_install_and_kept_by_shrink():
    large = make_workload(template=make_pod(cpu="6"))
    cluster = load_objects(*make_pool("a"), make_instance_type("eight", "8"))
    plan = podfit.plan(large, cluster=cluster, add=2, like="eight", shrink="main")

    assert (plan.verdict, plan.shrink.removable) == ("holds", ["main-1"])


def test_a_drain_takes_a_selector():
    plan = podfit.plan(cluster=load_objects(*make_pool("aba")), drain=[f"{ZONE}=a"])

    assert plan.outages[0].nodes == ["main-1", "main-3"]


@pytest.mark.parametrize(
    ("flags", "expected_error"),
    [
        (["--roll", "pool=mian"], "did you mean pool=main?"),
        (["--shrink", "pol=main"], "did you mean pool=main?"),
        (["--drain", "main-3"], "did you mean main-2, main-1 or main?"),
        (["--lose", "zone=a"], f"did you mean {ZONE}=a?"),
        (["--lose", f"{ZONE}=x"], f"the nodes have {ZONE}=a and {ZONE}=b"),
        (["--roll", "main", "--as", "fuor"], "did you mean four?"),
        (["--add", "1", "--like", "nothing"], "no node, pool or instance type"),
        (["--add", "5001", "--like", "main"], "from 1 to 5,000"),
        (["--add", "1"], "go together"),
        (["--drain", "main-1", "--surge", "0"], "are for a roll"),
        (["--roll", "main", "--shrink", "main"], "not both"),
    ],
)
def test_invalid_flags_are_reported(tmp_path, flags, expected_error):
    result = run_cli(
        "plan", "--from", write_objects(tmp_path / "nodes.yaml", *make_pool("ab")), *flags
    )

    assert (result.exit_code, expected_error in normalize_whitespace(result.stderr)) == (2, True), (
        result.stderr
    )


def test_on_a_realistic_cluster_the_roll_names_the_budget_that_stops_it():
    result = run_cli("plan", "--from", REALISTIC_CLUSTER, "--roll", "pool=general")

    assert result.exit_code == 1
    assert "PodDisruptionBudget shop/legacy-admin refuses" in normalize_whitespace(result.stdout)
    assert "kubectl scale --replicas=2 deployment/legacy-admin -n shop" in result.stdout


def test_realistic_cluster_rolls_data_pool_and_has_five_removable_nodes():
    roll = run_json("plan", "--from", REALISTIC_CLUSTER, "--roll", "pool=data", "--surge", "1")[
        "roll"
    ]
    shrink = run_json("plan", "--from", REALISTIC_CLUSTER, "--shrink", "pool=general")["shrink"]

    assert (roll["outcome"], len(roll["steps"])) == ("completes", 6)
    assert (len(shrink["removable"]), len(shrink["kept"]), shrink["bound"]) == (5, 13, 6)
