"""Faults, which make a scenario's cluster unhealthy before its step runs."""

from dataclasses import dataclass

from conformance.objects import Object, get_name, make_object
from conformance.oracle import kubelet, outages
from conformance.oracle.running_cluster import RunningCluster


@dataclass(frozen=True)
class Patch:
    """A JSON merge patch, which leaves the last-applied annotation as it is."""

    target: Object
    body: Object

    def inject(self, cluster: RunningCluster) -> None:
        cluster.api.patch(self.target, self.body)


@dataclass(frozen=True)
class CordonedNode:
    name: str

    def inject(self, cluster: RunningCluster) -> None:
        outages.cordon_node(cluster.api, make_object("v1", "Node", self.name))


@dataclass(frozen=True)
class UnreachableNode:
    name: str

    def inject(self, cluster: RunningCluster) -> None:
        node = make_object("v1", "Node", self.name)
        outages.mark_nodes_unreachable(cluster, cluster.run_until_stable(), [node])


@dataclass(frozen=True)
class TerminatingPod:
    """The deletion of the first running pod of `workload`, if it has one."""

    workload: Object
    grace_seconds: int = 1
    finalizers: tuple[str, ...] = ()

    def inject(self, cluster: RunningCluster) -> None:
        pods = filter(kubelet.is_running, cluster.run_until_stable().list_owned_pods(self.workload))
        if pod := min(pods, key=get_name, default=None):
            if self.finalizers:
                cluster.api.patch(pod, {"metadata": {"finalizers": self.finalizers}})
            cluster.api.delete(pod, grace_seconds=self.grace_seconds)


@dataclass(frozen=True)
class SuspendedKubelets:
    """No pod of `namespace` starts or stops until the step, so later faults are in progress."""

    namespace: str

    def inject(self, cluster: RunningCluster) -> None:
        cluster.run_until_stable()
        cluster.suspended_namespaces.add(self.namespace)


Fault = Patch | CordonedNode | UnreachableNode | TerminatingPod | SuspendedKubelets
