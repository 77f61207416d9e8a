"""A plan as a CI gate: failure causes, verified fixes and `--only-changed`."""

import pytest

import podfit
from conformance.fixes import apply_changes
from tests.analysis.plan.live_objects import ZONE, add_uid, make_budget, make_live_objects
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

NODES = [add_uid(make_node(f"n{i}", labels={ZONE: zone})) for i, zone in enumerate("ab", 1)]


def make_app(name="web", kind="Deployment", replicas=2, cpu="1", **spec):
    return make_workload(
        kind, name, template=make_pod(cpu=cpu, labels={"app": name}, **spec), replicas=replicas
    )


def make_database():
    """Return a StatefulSet with one pod, whose volume is in zone a."""
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["a"]}]}
    spec = {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}
    claim = make_manifest("PersistentVolumeClaim", "data", spec={"volumeName": "disk"})
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    return [
        add_uid(make_manifest("PersistentVolume", "disk", spec=spec)),
        add_uid(claim, annotations={"pv.kubernetes.io/bind-completed": "yes"}),
        *make_live_objects(make_app("db", "StatefulSet", 1, volumes=volumes), ["n1"]),
    ]


def run_outage(objects, *manifests, **options):
    return podfit.plan(*manifests, cluster=load_objects(*NODES, *objects), **options).outages[0]


def test_stuck_pod_reports_root_cause(tmp_path):
    cluster = write_objects(tmp_path / "cluster.json", *NODES, *make_database())
    arguments = "plan", "--from", cluster, "--complete", "--lose", f"{ZONE}=a"
    assert "default/db-0: its volume is in the lost zone." in run_cli(*arguments).stdout
    (stuck,) = run_json(*arguments)["outages"][0]["stuck"]
    assert (stuck["cause"], stuck["reasons"]) == ("volume-left-behind", ["volume-node-affinity"])


def test_stateful_and_tolerating_pods_on_lost_node_are_not_rescheduled():
    tolerant = make_app("edge", replicas=1, tolerations=[{"operator": "Exists"}])
    objects = [
        *make_live_objects(make_app("db", "StatefulSet", 1), ["n1"]),
        *make_live_objects(tolerant, ["n1"]),
    ]
    lost = run_outage(objects, lose=[f"{ZONE}=a"])
    assert lost.moved == []
    assert [move.cause for move in lost.stuck] == ["needs-force-delete", "never-evicted"]


@pytest.mark.parametrize(("name", "causes"), [("kafka-0", ["needs-force-delete"]), ("a-x7k2p", [])])
def test_an_operator_cannot_reuse_the_name_of_a_pod_on_a_lost_node(name, causes):
    owner = {"apiVersion": "example.com/v1", "kind": "PodSet", "name": "kafka", "controller": True}
    cluster = load_objects(
        make_node("a"),
        make_node("b"),
        add_uid(make_pod(name, nodeName="a"), ownerReferences=[owner]),
    )

    (lost,) = podfit.plan(cluster=cluster, lose=["kubernetes.io/hostname=a"]).outages

    assert [move.cause for move in lost.stuck] == causes
    assert podfit.plan(cluster=cluster, drain=["a"]).verdict == "holds"


def test_drain_lists_pods_with_empty_dir_data(tmp_path):
    scratch = make_app(volumes=[{"name": "tmp", "emptyDir": {}}])
    cluster = write_objects(
        tmp_path / "cluster.json", *NODES, *make_live_objects(scratch, ["n1", "n2"])
    )
    result = run_cli("plan", "--from", cluster, "--complete", "--drain", "n1")
    assert result.exit_code == 0
    (drain,) = run_json("plan", "--from", cluster, "--complete", "--drain", "n1")["outages"]
    assert drain["local_data"] == ["default/web-0"]
    assert "kubectl drain --ignore-daemonsets --delete-emptydir-data n1" in result.stdout


def test_a_preempted_pod_is_listed_once():
    high = make_live_objects(make_app("high", replicas=1, cpu="3"), ["n1"], priority=100)
    low = make_live_objects(make_app("low", replicas=1, cpu="3"), ["n2"], priority=0)
    classes = make_manifest("PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=100)
    drained = run_outage([high[-1], low[-1], classes], drain=["n1"])
    assert [
        [m.pod for m in moves] for moves in (drained.moved, drained.stuck, drained.displaced)
    ] == [
        ["default/high-0"],
        [],
        ["default/low-0"],
    ]


def test_job_with_unknown_backoff_limit_makes_drain_undecided():
    job = {**make_app("train", "Job"), "apiVersion": "batch/v1"}
    plan = podfit.plan(cluster=load_objects(*NODES, *make_live_objects(job, ["n1"])), drain=["n1"])
    assert (plan.verdict, plan.outages[0].unjudged) == ("undecided", ["default/train-0"])


WEB = make_live_objects(make_app(), ["n1", "n2"])
UNREADY_POD = {**WEB[2], "status": {"conditions": [{"type": "Ready", "status": "False"}]}}
SECOND_BUDGET = {**make_budget(minAvailable=0), "metadata": {"name": "zz"}}


@pytest.mark.parametrize(
    ("objects", "first"),
    [
        (make_live_objects(make_app(cpu="3"), ["n1", "n2"]), "Add a node like"),
        (make_database(), "Add a node like n1 (in a)"),
        ([*WEB, make_budget(minAvailable=2)], "Scale Deployment default/web to 3 replicas"),
        ([*WEB, make_budget(maxUnavailable=0)], "Lower disruption budget default/web"),
        (
            [*WEB[:2], UNREADY_POD, WEB[3], make_budget(minAvailable=2)],
            "Set unhealthyPodEvictionPolicy",
        ),
        ([*WEB, make_budget(minAvailable=0), SECOND_BUDGET], "Delete disruption budget default/zz"),
        (
            [*make_live_objects(make_app(cpu="3"), ["n1", "n2"]), make_budget(maxUnavailable=0)],
            "Lower disruption",
        ),
    ],
)
def test_applied_fix_makes_drain_succeed(objects, first):
    fixes = run_outage(objects, drain=["n1"]).fixes
    assert fixes[0].summary.startswith(first)
    assert fixes[0].verdict == "fits"
    changed = apply_changes(fixes[0].changes, [*NODES, *objects])
    scaled = [obj for obj in changed if obj["kind"] == "Deployment" and "Scale" in first]
    assert podfit.plan(*scaled, cluster=load_objects(*changed), drain=["n1"]).outages[0].survives


def test_no_node_is_offered_in_the_zone_that_is_lost():
    assert run_outage(make_database(), lose=[f"{ZONE}=a"]).fixes == []


def run_gate(objects, *manifests):
    cluster = load_objects(*NODES, *objects)
    full_plan, changed_plan = (
        podfit.plan(*manifests, cluster=cluster, survive=[ZONE], only_changed=only)
        for only in (False, True)
    )
    assert full_plan.verdict == "falls-short"
    return changed_plan


def test_only_changed_passes_a_harmless_service():
    plan = run_gate(make_database(), make_app(cpu="100m"))
    assert (plan.verdict, plan.outages[0].as_before) == ("holds", 1)


def test_only_changed_fails_a_change_whose_own_pods_are_stuck():
    plan = run_gate(make_database(), make_app(cpu="100m", nodeSelector={ZONE: "a"}))
    assert {move.owner for move in plan.outages[0].stuck} == {"Deployment/default/web"}


def test_only_changed_fails_change_that_consumes_headroom_of_other_workloads():
    filler = make_app("filler", "DaemonSet", cpu="1500m")
    plan = run_gate(make_live_objects(make_app(cpu="2"), ["n1", "n2"]), filler)
    assert [move.owner for move in plan.outages[0].stuck] == ["Deployment/default/web"]


def test_only_changed_counts_a_new_budget_and_not_an_old_one():
    def get_verdict(objects, *manifests):
        cluster = load_objects(*NODES, *WEB, *objects)
        return podfit.plan(*manifests, cluster=cluster, drain=["n1"], only_changed=True).verdict

    assert get_verdict([], make_budget(minAvailable=2)) == "falls-short"
    assert get_verdict([make_budget(minAvailable=2)], make_app("other", cpu="100m")) == "holds"


def test_only_changed_ignores_only_preexisting_shortfall():
    live = make_live_objects(make_app(replicas=3, cpu="3"), ["n1", "n2", ""])
    for replicas, verdict in ((3, "holds"), (4, "falls-short")):
        update = make_app(replicas=replicas, cpu="3")
        assert (
            podfit.plan(update, cluster=load_objects(*NODES, *live), only_changed=True).verdict
            == verdict
        )


def test_only_changed_needs_a_change(tmp_path):
    result = run_cli(
        "plan",
        "--from",
        write_objects(tmp_path / "c.json", *NODES),
        "--drain",
        "n1",
        "--only-changed",
    )
    assert (result.exit_code, "needs the change" in result.stderr) == (2, True)


def test_try_simulates_no_execute_taint():
    taints = [{"key": "team", "effect": "NoExecute"}]
    change = {"target": {"kind": "Node", "name": "n1"}, "patch": {"spec": {"taints": taints}}}
    target_pod = make_pod("big", cpu="4", tolerations=[{"key": "team", "operator": "Exists"}])
    options = {"options": [{"name": "taint", "changes": [change]}]}
    (result,) = podfit.try_options(target_pod, load_objects(*NODES, *WEB), options).options
    assert (result.outcome, result.risk) == ("works", "disruptive")
    assert "evicts default/web-0" in result.why


def test_json_has_the_names_of_a_move_and_not_its_references():
    plan = podfit.plan(
        cluster=load_objects(*NODES, *make_live_objects(make_app(), ["n1", "n2"])), drain=["n1"]
    )

    (move,) = plan.outages[0].moved
    (entry,) = plan.to_dict()["outages"][0]["moved"]

    assert (move.pod_ref.name, move.owner_ref.kind) == ("web-0", "Deployment")
    assert (entry["pod"], entry["owner"]) == ("default/web-0", "Deployment/default/web")
    assert list(entry) == ["pod", "owner", "node", "why", "cause", "reasons", "may_scale_up"]
