"""The reconciler protocol and the simulated clock."""

import copy

import pytest

from podfit.kube.model.meta import Ref
from podfit.kube.model.node import Taint
from podfit.kube.timestamps import format_timestamp, parse_timestamp
from podfit.simulation import node_operations
from podfit.simulation import simulation as simulation_module
from podfit.simulation.log import DeletionReason, NodeAdded, PodDeleted, PodRejected
from podfit.simulation.reconciler import Reconciler
from podfit.simulation.simulation import Simulation
from tests.simulation.test_steps import WEB, parse_object
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

START = "2026-03-01T12:00:00Z"
MAINTENANCE = Taint("maintenance", "", "NoExecute")


class NodeExpiry(Reconciler):
    """Evicts the pods of each new node after an hour."""

    def __init__(self):
        self.deadlines = {}

    @property
    def wake_time(self):
        return min(self.deadlines.values(), default=None)

    def observe(self, event, api):
        if isinstance(event, NodeAdded):
            self.deadlines[event.node.name] = api.clock.now + 3600

    def reconcile(self, api):
        for name, deadline in list(self.deadlines.items()):
            if deadline <= api.clock.now:
                del self.deadlines[name]
                api.delete_pods(
                    api.cluster.get_pods_on_node(api.cluster.nodes.position[name]),
                    DeletionReason.EVICTED,
                )

    def fork(self):
        return copy.deepcopy(self)


class IdleProbe(Reconciler):
    """Records the number of running replicas each time that it is called."""

    waits_for_idle = True

    def __init__(self):
        self.running_counts = []

    def observe(self, event, api):
        pass

    def reconcile(self, api):
        self.running_counts.append(len(api.cluster.get_pods_on_node(0)))

    def fork(self):
        return self


def register_reconciler(monkeypatch, reconciler):
    create = simulation_module.create_reconcilers
    monkeypatch.setattr(
        simulation_module, "create_reconcilers", lambda *a, **k: [*create(*a, **k), reconciler]
    )


def set_creation_time(obj, timestamp):
    obj["metadata"]["creationTimestamp"] = timestamp
    return obj


def create_simulation(*objects):
    return Simulation.create_stable(
        load_objects(set_creation_time(make_node("a"), START), *objects)
    )


def get_elapsed_seconds(simulation):
    return simulation.now - parse_timestamp(START)


def make_tolerant_pod(name, seconds):
    toleration = {"key": "maintenance", "operator": "Exists", "effect": "NoExecute"}
    return make_pod(name, nodeName="a", tolerations=[toleration | {"tolerationSeconds": seconds}])


def list_deleted_pods(simulation):
    return [entry.pod.name for entry in simulation.log if isinstance(entry, PodDeleted)]


def test_custom_reconciler_is_woken_and_other_reconcilers_react(monkeypatch):
    register_reconciler(monkeypatch, NodeExpiry())
    simulation = create_simulation()
    simulation.put([parse_object(make_node("b", labels={"pool": "new"}))])
    simulation.deploy(
        parse_object(make_workload(template=make_pod(nodeSelector={"pool": "new"}), replicas=1))
    )

    assert simulation.run_until_stable()

    (replacement,) = simulation.get_controller(WEB).list_running_pods()
    (evicted_name,) = list_deleted_pods(simulation)
    assert replacement.name != evicted_name
    assert get_elapsed_seconds(simulation) == 3600


def test_fork_has_its_own_reconciler_state_and_clock(monkeypatch):
    register_reconciler(monkeypatch, NodeExpiry())
    original = create_simulation()
    original.put([parse_object(make_node("b"))])

    fork = original.fork()
    fork.run_until_stable()
    assert (get_elapsed_seconds(fork), get_elapsed_seconds(original)) == (3600, 0)

    original.run_until_stable()
    assert get_elapsed_seconds(original) == 3600


def test_reconciler_that_waits_for_idle_sees_no_intermediate_state(monkeypatch):
    register_reconciler(monkeypatch, probe := IdleProbe())
    simulation = Simulation(load_objects(make_node("a")))
    simulation.deploy(parse_object(make_workload("StatefulSet", template=make_pod(), replicas=3)))

    simulation.run_until_stable()

    assert probe.running_counts == [3]


@pytest.mark.parametrize(
    ("timestamp", "expected"),
    [
        ("2026-03-01T11:00:00Z", START),
        ("2026-03-02T00:00:00Z", "2026-03-02T00:00:00Z"),
        ("2026-03-01T13:00:00+02:00", START),
        ("yesterday", START),
    ],
)
def test_clock_starts_at_newest_timestamp_in_input(timestamp, expected):
    simulation = create_simulation(set_creation_time(make_node("b"), timestamp))
    assert format_timestamp(simulation.now) == expected


def test_pods_are_evicted_when_their_toleration_seconds_expire():
    durations = {"late": 600, "early": 60, "immediate": 0, "never": None}
    simulation = create_simulation(*(make_tolerant_pod(*item) for item in durations.items()))

    simulation.taint(["a"], [MAINTENANCE])
    assert list_deleted_pods(simulation) == ["immediate"]

    simulation.run_until_stable()
    assert list_deleted_pods(simulation) == ["immediate", "early", "late"]
    assert get_elapsed_seconds(simulation) == 600


def test_removing_the_taint_cancels_the_eviction():
    simulation = create_simulation(make_tolerant_pod("web", 60))
    untainted_node = simulation.cluster.nodes.objects[0]

    simulation.taint(["a"], [MAINTENANCE])
    simulation.put([untainted_node])
    simulation.run_until_stable()

    assert simulation.get_pod(Ref("Pod", "default", "web"))


def test_pod_on_unreachable_node_releases_quota_after_its_grace_period():
    simulation = create_simulation(
        make_manifest("ResourceQuota", "one", spec={"hard": {"pods": "1"}})
    )
    simulation.deploy(parse_object(make_workload(template=make_pod(), replicas=1)))
    simulation.run_until_stable()
    simulation.put([parse_object(make_node("b"))])
    (original,) = simulation.get_controller(WEB).list_running_pods()

    node_operations.fail_nodes(simulation, ["a"])

    # The default toleration of 300 seconds, and then the default grace period of 30.
    assert simulation.get_pod(original.ref).metadata.deletion_timestamp == "2026-03-01T12:05:30Z"
    assert any(isinstance(entry, PodRejected) for entry in simulation.log)
    assert [pod.spec.node_name for pod in simulation.get_controller(WEB).list_running_pods()] == [
        "b"
    ]
