"""Signs that a dump has the pods of only some namespaces or workloads."""

from collections.abc import Collection, Iterable, Iterator

from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.model.workload import DaemonSet, Deployment, ReplicaSet, StatefulSet

# In EKS Auto Mode the node's image runs the system components, and not pods.
_COMPUTE_TYPE_LABEL = "eks.amazonaws.com/compute-type"


def is_system_namespace(name: str) -> bool:
    """OpenShift leaves kube-system empty, and has system namespaces of its own."""
    return name == "kube-system" or name.startswith("openshift-")


def iter_incomplete_namespaces(
    objects: Iterable[KubeObject], pods: Collection[Pod]
) -> Iterator[str]:
    """Yield the namespaces in which `objects` show pods that are not among `pods`.

    A controller counts only if it lacks all its pods, as kubectl lists kinds at different times.
    """
    namespaces = {pod.namespace for pod in pods}
    owners = {(p.namespace, o.kind, o.name) for p in pods for o in p.metadata.owner_references}
    lacks_system_pods = not any(map(is_system_namespace, namespaces))
    for obj in objects:
        if type(obj) is Pod or not obj.metadata.uid:
            continue
        if isinstance(obj, Node):
            if lacks_system_pods and _runs_system_pods(obj):
                yield "kube-system"
        elif count_reported_pods(obj) and (
            obj.namespace not in namespaces
            if isinstance(obj, Deployment | PodDisruptionBudget)
            else (obj.namespace, type(obj).__name__, obj.name) not in owners
        ):
            yield obj.namespace


def _runs_system_pods(node: Node) -> bool:
    """Return True if the status of `node` comes from a real kubelet, which needs system pods."""
    is_real = bool(node.status.images or node.status.node_info.container_runtime_version)
    return is_real and node.labels.get(_COMPUTE_TYPE_LABEL) != "auto"


def count_reported_pods(obj: KubeObject) -> int:
    match obj:
        case Deployment() | ReplicaSet() | StatefulSet():
            return obj.status.replicas
        case DaemonSet():
            return obj.status.current_number_scheduled
        case PodDisruptionBudget() if obj.status:
            return obj.status.current_healthy
    return 0
