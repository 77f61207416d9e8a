"""The number of ready replicas of each workload before, during and after a simulation."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec import Struct

from podfit.kube.model.meta import Ref
from podfit.kube.model.node import UNREACHABLE_TAINT
from podfit.kube.model.pod import Pod
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import is_daemon_or_static_pod
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.simulation.controllers.factory import get_controller_ref
from podfit.simulation.log import LogEntry, PodDeleted, PodScheduled
from podfit.simulation.simulation import Simulation


class ReplicaCounts(Struct, frozen=True):
    before: int
    minimum: int
    after: int
    lost_pods: list[Pod]
    """The pods that were ready before, and are not ready afterwards."""


class ReplicaHistory:
    """A workload is identified by its controller's `Ref`, and a bare pod by its own."""

    def __init__(
        self,
        initial: Cluster,
        end: Simulation,
        log: Iterable[LogEntry],
        disrupted_nodes: Collection[str] = (),
    ) -> None:
        """`log` leads from `initial` to `end`.

        The DaemonSet and static pods of `disrupted_nodes` belong to them, and are not counted.
        """
        self._initial, self._end, self._disrupted_nodes = initial, end, set(disrupted_nodes)
        self._unreachable_before = _find_unreachable_nodes(initial)
        self._unreachable_after = _find_unreachable_nodes(end.cluster)
        self._entries = defaultdict[Ref, list[PodScheduled | PodDeleted]](list)
        self.sample_pods: dict[Ref, Pod] = {}
        """One pod of each workload that has gained or lost a pod, or has one on a lost node."""
        for entry in log:
            if isinstance(entry, PodScheduled | PodDeleted) and self._is_counted(entry.pod):
                self._entries[self._register_pod(entry.pod)].append(entry)
        for name in sorted(self._unreachable_after - self._unreachable_before):
            if name in initial.nodes.position:
                pods = initial.get_pods_on_node(initial.nodes.position[name])
                for pod in filter(self._is_counted, pods):
                    self._register_pod(pod)

    def count_replicas(self, ref: Ref) -> ReplicaCounts:
        before = self._filter_ready(self._list_initial_pods(ref), self._unreachable_before)
        # The pods of a lost node stop serving immediately, long before they are evicted.
        ready = set(self._filter_ready(before.values(), self._unreachable_after))
        minimum, scheduled = len(ready), set()
        for entry in self._entries.get(ref, ()):
            if isinstance(entry, PodDeleted):
                ready.discard(entry.pod.ref)
                minimum = min(minimum, len(ready))
            else:
                ready.update(self._filter_ready([entry.pod], self._unreachable_after))
                scheduled.add(entry.pod.ref)
        after = {
            pod.ref
            for pod in self._filter_ready(
                self._list_final_pods(ref), self._unreachable_after
            ).values()
            # A replacement that returns to a drained node has not recovered.
            if not (pod.ref in scheduled and pod.spec.node_name in self._disrupted_nodes)
        }
        lost_pods = [pod for pod in before.values() if pod.ref not in after]
        return ReplicaCounts(len(before), min(minimum, len(after)), len(after), lost_pods)

    def list_remaining_pods(self) -> list[Pod]:
        """Return the pods that were on the disrupted nodes, and never leave them."""
        cluster, initial = self._end.cluster, self._initial.store
        return [
            pod
            for name in sorted(self._disrupted_nodes & cluster.nodes.position.keys())
            for pod in cluster.get_pods_on_node(cluster.nodes.position[name])
            if self._is_counted(pod) and initial.find(pod.ref)
            # A reachable kubelet completes the termination.
            if not pod.is_terminating or name in self._unreachable_after
        ]

    def is_ready_afterwards(self, pod: Pod) -> bool:
        """Return True if `pod`, an object of the end state, is ready on a reachable node."""
        return pod.is_ready and pod.spec.node_name not in self._unreachable_after

    def _register_pod(self, pod: Pod) -> Ref:
        ref = get_controller_ref(pod, self._end.cluster.store) or pod.ref
        self.sample_pods.setdefault(ref, pod)
        return ref

    def _is_counted(self, pod: Pod) -> bool:
        return not (pod.spec.node_name in self._disrupted_nodes and is_daemon_or_static_pod(pod))

    def _filter_ready(self, pods: Iterable[Pod], unreachable: Collection[str]) -> dict[Ref, Pod]:
        return {
            pod.ref: pod
            for pod in pods
            if pod.is_ready and pod.spec.node_name not in unreachable and self._is_counted(pod)
        }

    def _list_initial_pods(self, ref: Ref) -> list[Pod]:
        store = self._initial.store
        return (
            [pod] if isinstance(pod := store.find(ref), Pod) else owners.list_owned_pods(ref, store)
        )

    def _list_final_pods(self, ref: Ref) -> list[Pod]:
        if ref.kind == "Pod":
            return list(filter(None, [self._end.get_pod(ref)]))
        return self._end.get_controller(ref).list_running_pods()


def _find_unreachable_nodes(cluster: Cluster) -> set[str]:
    groups = cluster.nodes.group_by_taint().items()
    tainted = (nodes for taint, nodes in groups if taint.key == UNREACHABLE_TAINT.key)
    return set(cluster.nodes.list_names(nodeset.union(tainted)))
