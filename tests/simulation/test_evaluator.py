"""The outcome that `evaluate_changes` reports."""

import pytest

from podfit.kube.model.meta import Ref
from podfit.simulation import node_operations
from podfit.simulation.changes import Create, Delete, Patch, parse_change, serialize_change
from podfit.simulation.evaluator import evaluate_changes
from podfit.simulation.simulation import Simulation
from tests.support import load_objects, make_node, make_pod, make_workload

WEB = Ref("Deployment", "default", "web")


def install_replicas(*nodes):
    deployment = make_workload(template=make_pod(cpu="3", labels={"app": "web"}), replicas=2)
    start = Simulation(load_objects(*nodes))
    return evaluate_changes(start, [Create(deployment, "default")]).simulation


@pytest.mark.parametrize(("node_names", "expected"), [("ab", (2, 1, 1, 1)), ("abc", (2, 1, 2, 0))])
def test_drain_reports_replicas_before_at_the_minimum_and_after(node_names, expected):
    start = install_replicas(*map(make_node, node_names))

    evaluation = evaluate_changes(
        start, (), lambda simulation: node_operations.drain_nodes(simulation, ["a"])
    )

    (web,) = evaluation.list_workloads()
    assert (web.before, web.minimum, web.after, web.missing_count) == expected
    assert len(evaluation.pending_pods) == len(evaluation.stranded_pods) == web.missing_count


def test_patch_of_a_workload_goes_through_its_controller():
    start = install_replicas(make_node("a"), make_node("b"), make_node("c"))

    web = evaluate_changes(start, [Patch(WEB, {"spec": {"replicas": 5}})]).get_workload(WEB)

    assert (web.desired, web.after, len(web.pending_pods)) == (5, 3, 2)
    assert len(start.get_controller(WEB).list_running_pods()) == 2


@pytest.mark.parametrize("change", [Create(make_node("a"), "shop"), Patch(WEB, []), Delete(WEB)])
def test_json_form_round_trips(change):
    assert parse_change(serialize_change(change), "shop") == change
