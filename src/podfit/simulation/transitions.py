"""The input's pods that are starting or terminating, and that need no action to finish."""

from msgspec import Struct

from podfit.kube import node_health
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.timestamps import parse_timestamp
from podfit.scheduler.cluster import Cluster
from podfit.simulation.clock import Clock
from podfit.simulation.termination import check_termination

_STARTUP_REASONS = ("", "ContainerCreating", "PodInitializing")
_STARTUP_SECONDS = 120
"""The age above which a bound pod in phase Pending counts as stuck."""


class Transitions(Struct, frozen=True):
    starting_pods: list[Pod]
    terminating_pods: list[Pod]


def list_unready_pods(store: ObjectStore) -> list[Pod]:
    """Return the bound pods that are neither ready nor finished."""
    bound_pods = (pod for pod in store.iter_objects(Pod) if pod.spec.node_name)
    unready_pods = (pod for pod in bound_pods if not (pod.is_ready or pod.is_finished))
    return sorted(unready_pods, key=lambda pod: pod.ref)


def find_transitions(cluster: Cluster, clock: Clock) -> Transitions:
    pods = [
        pod
        for pod in cluster.store.get_index(list_unready_pods, Pod)
        if (node := cluster.store.get(Node, pod.spec.node_name))
        and not (node_health.is_unready(node) or cluster.coverage.is_partial_pod(pod))
    ]
    return Transitions(
        [pod for pod in pods if _is_starting(pod, clock)],
        [pod for pod in pods if pod.is_terminating and not check_termination(pod, cluster, clock)],
    )


def _is_starting(pod: Pod, clock: Clock) -> bool:
    status, created = pod.status, pod.metadata.creation_timestamp
    if pod.is_terminating or status.phase != "Pending" or not created:
        return False
    containers = (*status.init_container_statuses, *status.container_statuses)
    reasons = (entry.state.waiting.reason for entry in containers if entry.state.waiting)
    return (
        all(reason in _STARTUP_REASONS for reason in reasons)
        and clock.now - parse_timestamp(created) <= _STARTUP_SECONDS
    )
