"""The order in which the scheduling queue tries pods."""

import pytest

from podfit.kube.model.meta import Ref
from podfit.simulation.log import PodScheduled
from podfit.simulation.simulation import Simulation
from tests.support import load_objects, make_node, make_pod


def queue_pods(priorities, *, cpu="100m", running_pods=()):
    """Return a simulation of one 4-CPU node, with pods queued in the order of `priorities`."""
    pods = [
        make_pod(name, cpu=cpu, uid=name, labels={"app": name}, priority=priority)
        for name, priority in priorities.items()
    ]
    simulation = Simulation(load_objects(make_node("a"), *pods, *running_pods))
    simulation.enqueue(simulation.get_pod(Ref("Pod", "default", name)) for name in priorities)
    return simulation


def list_scheduled_pods(simulation):
    return [entry.pod.name for entry in simulation.log if isinstance(entry, PodScheduled)]


@pytest.mark.parametrize(
    ("priorities", "expected"),
    [
        ({"low": 1, "high": 100, "medium": 10}, ["high", "medium", "low"]),
        ({"negative": -5, "default": 0}, ["default", "negative"]),
        ({"older": 7, "newer": 7}, ["older", "newer"]),
    ],
)
def test_pods_are_scheduled_by_descending_priority_then_arrival(priorities, expected):
    simulation = queue_pods(priorities)
    simulation.run_until_stable()
    assert list_scheduled_pods(simulation) == expected


def test_unschedulable_pod_is_retried_only_after_a_relevant_change():
    simulation = queue_pods(
        {"web": 0}, cpu="3", running_pods=[make_pod("db", cpu="3", nodeName="a")]
    )
    simulation.run_until_stable()
    simulation.run_until_stable()
    assert (simulation.attempt_count, list_scheduled_pods(simulation)) == (1, [])

    simulation.delete([Ref("Pod", "default", "db")])
    simulation.run_until_stable()
    assert (simulation.attempt_count, list_scheduled_pods(simulation)) == (2, ["web"])


def test_run_stops_at_the_attempt_limit():
    simulation = queue_pods({"first": 3, "second": 2, "third": 1})
    assert not simulation.run_until_stable(2)
    assert list_scheduled_pods(simulation) == ["first", "second"]
