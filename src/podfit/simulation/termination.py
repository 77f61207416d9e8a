"""Whether deleted pods finish terminating, which `kubectl drain` waits for."""

from podfit.formatting import format_list
from podfit.kube import node_health
from podfit.kube.commands import build_kubectl
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.revision import ModelRevision
from podfit.kube.store.missing_inputs import MissingInput, UnknownRules
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.timestamps import parse_timestamp
from podfit.messages import node_operations as messages
from podfit.scheduler.cluster import Cluster
from podfit.simulation.clock import Clock
from podfit.simulation.failure_reasons import StuckTerminating

# kube-controller-manager removes these by itself.
_BUILT_IN_FINALIZERS = ("batch.kubernetes.io/job-tracking", "foregroundDeletion", "orphan")
_OVERDUE_SECONDS = 300
"""How long after its `deletionTimestamp` a pod counts as stuck."""


def list_custom_finalizers(pod: Pod) -> list[str]:
    return [name for name in pod.metadata.finalizers if name not in _BUILT_IN_FINALIZERS]


def list_retained_pods(store: ObjectStore) -> list[Pod]:
    """Return the finished pods that a finalizer keeps. Other indexes omit finished pods."""
    pods = (pod for pod in store.iter_objects(Pod) if pod.metadata.finalizers)
    return [pod for pod in pods if pod.is_finished and list_custom_finalizers(pod)]


def blocks_termination(node: Node) -> bool:
    """Return True if no component removes the deleted pods of `node`."""
    return node_health.is_unreachable(node) and not node_health.is_out_of_service(node)


def check_termination(
    pod: Pod, cluster: Cluster, clock: Clock
) -> StuckTerminating | MissingInput | None:
    """Return why the bound `pod` does not, or may not, finish terminating once it is deleted."""
    node = cluster.nodes.objects[cluster.nodes.position[pod.spec.node_name]]
    if blocks_termination(node):
        return StuckTerminating(node.name)
    deadline = pod.metadata.deletion_timestamp
    is_overdue = bool(deadline) and clock.now - parse_timestamp(deadline) > _OVERDUE_SECONDS
    if finalizers := list_custom_finalizers(pod):
        if is_overdue:
            return StuckTerminating(node.name, tuple(finalizers))
        template = messages.FINALIZER_PENDING
    elif is_overdue:
        template = messages.TERMINATION_OVERDUE
    elif deadline and cluster.coverage.model_revision < ModelRevision.SECURITY_AND_STATUS:
        template = messages.FINALIZERS_UNKNOWN
    elif node_health.is_unready(node) and not node_health.is_out_of_service(node):
        description = messages.NODE_NOT_READY.format(node=node.name)
        return UnknownRules(description, build_kubectl("describe node", node.name))
    else:
        return None
    description = template.format(pod=pod.full_name, finalizers=format_list(finalizers))
    command = build_kubectl("describe pod", pod.name, namespace=pod.namespace)
    return UnknownRules(description, command)
