"""Simulation steps compose: each starts from the state that the previous one produced."""

from podfit.autoscalers.node_sources import CopyOfNode
from podfit.kube.model import find_model_class
from podfit.kube.model.meta import Ref
from podfit.manifest.document import Manifest
from podfit.simulation import node_operations
from podfit.simulation.failure_reasons import NotCreated, Unschedulable
from podfit.simulation.log import DeletionReason, NodeAdded, PodCreated, PodDeleted, PodScheduled
from podfit.simulation.replacements import find_replacements
from podfit.simulation.simulation import Simulation
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

WEB = Ref("Deployment", "default", "web")


def parse_object(data):
    return Manifest.parse(data, find_model_class(data["kind"])).obj


def create_running_simulation(replicas, node_count, *other_workloads):
    """Return a simulation that runs `replicas` 2-CPU web pods on `node_count` 4-CPU nodes."""
    simulation = Simulation.create_stable(
        load_objects(*(make_node(f"n{i}") for i in range(node_count)))
    )
    for data in (*other_workloads, make_workload(template=make_pod(cpu="2"), replicas=replicas)):
        simulation.deploy(parse_object(data))
    simulation.run_until_stable()
    return simulation.fork()


def list_replica_nodes(simulation):
    return sorted(pod.spec.node_name for pod in simulation.get_controller(WEB).list_running_pods())


def test_consecutive_outages_accumulate():
    simulation = create_running_simulation(3, node_count=3)
    node_operations.drain_nodes(simulation, ["n0"])
    assert list_replica_nodes(simulation) == ["n1", "n1", "n2"]

    disruption = node_operations.fail_nodes(simulation, ["n1"])

    results = list(find_replacements(disruption.removed_pods, simulation))
    assert [(result.node, type(result.failure)) for result in results] == [
        ("n2", type(None)),
        (None, Unschedulable),
    ]


def test_new_node_runs_daemon_pods_before_pending_pods():
    agent = make_workload("DaemonSet", "agent", template=make_pod(cpu="1", labels={"app": "agent"}))
    simulation = create_running_simulation(3, 1, agent)

    name = simulation.add_node(CopyOfNode(simulation.cluster.nodes.objects[0]))
    simulation.run_until_stable()

    assert list_replica_nodes(simulation) == ["n0", name]
    assert [type(entry) for entry in simulation.log] == [PodScheduled, NodeAdded, PodScheduled]


def test_log_links_replacement_to_deleted_pod():
    simulation = create_running_simulation(1, node_count=2)
    (old_pod,) = simulation.get_controller(WEB).list_running_pods()

    node_operations.drain_nodes(simulation, [old_pod.spec.node_name])

    deleted, created, scheduled = simulation.log
    assert deleted == PodDeleted(old_pod, DeletionReason.EVICTED)
    assert (type(created), created.replaces) == (PodCreated, old_pod.ref)
    assert (scheduled.pod.ref, scheduled.pod.spec.node_name) == (created.pod.ref, "n1")


def test_replacement_goes_through_admission():
    simulation = create_running_simulation(1, node_count=2)
    limits = [{"type": "Container", "max": {"cpu": "1"}}]
    simulation.apply([parse_object(make_manifest("LimitRange", "small", spec={"limits": limits}))])

    (result,) = find_replacements(
        node_operations.drain_nodes(simulation, ["n0"]).removed_pods, simulation
    )

    assert isinstance(result.failure, NotCreated)


def test_fork_is_independent_of_original():
    original = create_running_simulation(2, node_count=3)
    fork = original.fork()

    node_operations.drain_nodes(fork, ["n0"])
    node_operations.drain_nodes(original, ["n1"])

    assert (list_replica_nodes(fork), list_replica_nodes(original)) == (["n1", "n2"], ["n0", "n2"])
