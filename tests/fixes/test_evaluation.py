"""`explain`, `try` and `plan` share one evaluator and one search."""

from random import Random

import pytest

import podfit
from podfit.fixes.budget import Budget
from podfit.fixes.edit import Edit, Subject
from podfit.fixes.search import Goal, SearchNode, search_fixes
from podfit.fixes.trial import Trial, sum_costs
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

HOSTNAME = "kubernetes.io/hostname"
CPU_PATH = "/spec/template/spec/containers/0/resources/requests/cpu"


def make_app_workload(kind, replicas, cpu, **spec):
    return make_workload(
        kind, template=make_pod(cpu=cpu, labels={"app": "web"}, **spec), replicas=replicas
    )


def try_changes(target, cluster, changes):
    options = {"options": [{"name": "option", "changes": changes}]}
    return podfit.try_options(target, cluster, options).options[0]


@pytest.mark.parametrize("seed", range(20))
def test_try_plan_and_a_fix_agree_on_the_same_change(seed):
    random = Random(seed)
    kind, replicas = random.choice(["Deployment", "StatefulSet"]), random.randint(1, 7)
    term = {"labelSelector": {"matchLabels": {"app": "web"}}, "topologyKey": HOSTNAME}
    affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    spec = random.choice([{}, {}, {"affinity": affinity}])
    node_count = random.randint(1, 4)
    cluster = load_objects(
        *(make_node(f"n{i}", cpu=str(random.randint(2, 4))) for i in range(node_count))
    )
    target = make_app_workload(kind, replicas, "5", **spec)
    fixes_by_cpu = {
        change["patch"][0]["value"]: fix
        for fix in podfit.explain(target, cluster).fixes
        for change in fix.changes
        if len(fix.changes) == 1 and [op["path"] for op in change.get("patch", ())] == [CPU_PATH]
    }
    assert fixes_by_cpu

    for cpu in (*fixes_by_cpu, f"{random.randint(2, 30)}00m"):
        patch = [{"op": "replace", "path": CPU_PATH, "value": cpu}]
        option = try_changes(target, cluster, [{"patch": patch}])
        (planned,) = podfit.plan(
            make_app_workload(kind, replicas, cpu, **spec), cluster=cluster
        ).workloads

        assert (option.outcome == "works") == (planned.placed == replicas)
        if fix := fixes_by_cpu.get(cpu):
            assert (fix.places, fix.of) == (planned.placed, replicas)


class RequiredEditsGoal(Goal):
    """Passes whenever `required_edits` are among the edits, and proposes `proposed_edits`."""

    def __init__(self, proposed_edits, required_edits):
        super().__init__(Budget(), evaluation_cost=1)
        self.proposed_edits, self.required_edits = proposed_edits, required_edits

    def list_roots(self):
        return [SearchNode(self.proposed_edits)]

    def run_trial(self, edits):
        passes = self.required_edits <= set(edits)
        return Trial(
            edits=edits,
            changes=[],
            edit_cost=sum_costs(edits),
            failures_before=1,
            failures_after=int(not passes),
            resolved_count=int(passes),
        )


def make_edit(name):
    return Edit(name, Subject(name), "weakens", lambda _: None)


def test_search_removes_each_unnecessary_edit():
    first, second, third = map(make_edit, "abc")

    (fix,) = search_fixes(RequiredEditsGoal((first, second, third), {first, third}))

    assert fix.edits == (first, third)


def test_search_replaces_an_edit_with_a_sufficient_part():
    part = make_edit("part")
    whole = Edit(
        "whole", Subject("whole"), "weakens", lambda _: None, list_reductions=lambda: [part]
    )

    (fix,) = search_fixes(RequiredEditsGoal((whole,), set()))

    assert fix.edits == (part,)


def test_fix_that_preempts_a_sibling_replica_is_not_offered():
    """With the typo corrected, the new high-priority replica fits only by preempting the old."""
    high = make_manifest("PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=1000)
    running = make_pod(
        "web-0", cpu="3", labels={"app": "web"}, uid="web-0", nodeName="a", priority=0
    )
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web", "controller": True}
    running["metadata"]["ownerReferences"] = [owner]
    cluster = load_objects(make_node("a", labels={"disk": "ssd"}), high, running)
    spec = {"priorityClassName": "high", "nodeSelector": {"disk": "SSD"}}

    fixes = podfit.explain(make_app_workload("ReplicaSet", 2, "2", **spec), cluster).fixes

    assert fixes
    assert not [harm for fix in fixes for harm in fix.harms if harm.code == "preemption"]


def make_urgent_pod(cpu, **spec):
    return make_pod("urgent", cpu=cpu, uid="urgent", priority=1000, **spec)


def test_node_that_a_higher_priority_pending_pod_would_take_is_no_fix():
    cluster = load_objects(make_node("a", unschedulable=True), make_urgent_pod("4"))

    fixes = podfit.explain(make_pod(cpu="4"), cluster).fixes

    assert "Uncordon a" not in [fix.summary for fix in fixes]


def test_preemption_by_another_workload_is_not_a_harm_of_the_fix():
    pool = {"pool": "urgent"}
    victim = make_pod("victim", cpu="4", uid="victim", nodeName="b")
    nodes = make_node("a", unschedulable=True), make_node("b", labels=pool)
    cluster = load_objects(*nodes, victim, make_urgent_pod("4", nodeSelector=pool))

    fix = podfit.explain(make_pod(cpu="4"), cluster).fixes[0]

    assert (fix.summary, fix.harms) == ("Uncordon a", [])
