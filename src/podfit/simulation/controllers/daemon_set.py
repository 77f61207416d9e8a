"""The DaemonSet controller, which runs one pod on each eligible node."""

from collections.abc import Iterable
from typing import Self

from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.kube.revisions import Revision
from podfit.kube.workloads import controllers
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import find_daemonset_nodes
from podfit.simulation.api_server import ApiServer
from podfit.simulation.controllers.base import Controller, resolve_int_or_percent
from podfit.simulation.failure_reasons import NodeUnavailable, ReplacementFailure
from podfit.simulation.log import PodDeleted, PodLogEntry, PodScheduled


def compute_rolling_limits(workload: Workload, node_count: int) -> tuple[int, int]:
    """Return `maxSurge` and `maxUnavailable` as node counts."""
    rolling = workload.workload_spec.update_strategy.rolling_update
    surge = resolve_int_or_percent(rolling.max_surge, 0, node_count, round_up=True)
    return surge, max(
        resolve_int_or_percent(rolling.max_unavailable, 1, node_count, round_up=True), 1
    )


class DaemonSetController(Controller):
    """A controller that syncs only the nodes with pending work, as there can be thousands."""

    def __init__(self, pods: Iterable[Pod], revision: Revision) -> None:
        super().__init__(pods, revision)
        self._pods_by_node: dict[str, tuple[str, ...]] = {}
        """The names of the pods on each node that should run one."""
        for name, pod in self.pods.items():
            node = controllers.get_pinned_node(pod) or ""
            self._pods_by_node[node] = (*self._pods_by_node.get(node, ()), name)
        self._dirty_nodes: dict[str, Pod | None] = {}
        """The nodes that lack a ready pod or are being updated, each with its deleted pod."""
        self._update_queue: list[str] = []
        self._surplus_pods: list[Pod] = []
        """The pods that were deleted because their nodes are not eligible."""

    @property
    def desired_replicas(self) -> int:
        return len(self._pods_by_node)

    def apply(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        super().apply(workload, revision, api)
        eligible = api.cluster.nodes.list_names(
            find_daemonset_nodes(revision.build_pod(0), api.cluster)
        )
        ineligible = self._pods_by_node.keys() - set(eligible)
        surplus = [self.pods[n] for node in sorted(ineligible) for n in self._pods_by_node[node]]
        self._delete_pods(api, surplus)
        self._surplus_pods = [*self._surplus_pods, *surplus]
        self._pods_by_node = {node: self._pods_by_node.get(node, ()) for node in eligible}
        self._dirty_nodes = {
            n: None for n in eligible if [p.is_ready for p in self._list_node_pods(n)] != [True]
        }
        self._update_queue = [node for node in reversed(eligible) if node not in self._dirty_nodes]

    def observe(self, entry: PodLogEntry, api: ApiServer) -> None:
        super().observe(entry, api)
        pod, node = entry.pod, controllers.get_pinned_node(entry.pod) or ""
        if node not in self._pods_by_node and not isinstance(entry, PodScheduled):
            return
        names = dict.fromkeys((*self._pods_by_node.get(node, ()), pod.name))
        self._pods_by_node[node] = tuple(name for name in names if name in self.pods)
        if isinstance(entry, PodDeleted):
            self._dirty_nodes[node] = pod

    def fork(self) -> Self:
        fork = super().fork()
        fork._pods_by_node, fork._dirty_nodes = dict(self._pods_by_node), dict(self._dirty_nodes)
        fork._update_queue = list(self._update_queue)
        return fork

    def sync(self, api: ApiServer) -> None:
        self.rejected_attempt = None
        for node in list(self._dirty_nodes):
            self._sync_node(node, api)
        # A rejected pod ends the sync before the rolling update.
        if self.rejected_attempt or not self.workload or not self._replaces_old_pods:
            return
        surge, unavailable = compute_rolling_limits(self.workload, self.desired_replicas)
        # With a surge, only a node that has both pods counts against the limit.
        updating_count = sum(
            not surge or len(self._pods_by_node[node]) > 1 for node in self._dirty_nodes
        )
        # A pod that stays Terminating makes its node unavailable, even if that is not eligible.
        updating_count += 0 if surge else len(self._list_retained_nodes())
        while self._update_queue and updating_count < (surge or unavailable):
            node = self._update_queue.pop()
            if node in self._pods_by_node and not all(
                map(self.is_current, self._list_node_pods(node))
            ):
                self._dirty_nodes[node], updating_count = None, updating_count + 1
                self._sync_node(node, api)

    def _list_retained_nodes(self) -> list[str]:
        """Return the ineligible nodes whose deleted pods still exist."""
        self._surplus_pods = [pod for pod in self._surplus_pods if pod.name in self.pods]
        return sorted({pod.spec.node_name for pod in self._surplus_pods})

    def find_blocker(self, cluster: Cluster) -> ReplacementFailure | None:
        nodes = self._list_retained_nodes() if self.list_outdated_pods() else []
        return super().find_blocker(cluster) or (NodeUnavailable(nodes[0]) if nodes else None)

    def _sync_node(self, node: str, api: ApiServer) -> None:
        if node not in api.cluster.nodes.position:
            del self._pods_by_node[node], self._dirty_nodes[node]
            return
        pods = self._list_node_pods(node)
        old_pods = [pod for pod in pods if self._replaces_old_pods and not self.is_current(pod)]
        new_pods = [pod for pod in pods if pod not in old_pods]
        max_surge = (
            self.workload and compute_rolling_limits(self.workload, self.desired_replicas)[0]
        )
        if old_pods and (
            not max_surge or any(pod.is_ready for pod in new_pods) or not old_pods[0].is_ready
        ):
            self._delete_pods(api, old_pods)
        elif not new_pods and not self.rejected_attempt:
            deleted_pod = self._dirty_nodes[node]
            pod = controllers.pin_to_node(
                self.revision.build_pod(self._allocate_serial(), deleted_pod), node
            )
            self._create_pod(api, self.revision, pod, deleted_pod)
        elif not old_pods and any(pod.is_ready for pod in new_pods):
            del self._dirty_nodes[node]

    def build_replacement(self, pod: Pod, cluster: Cluster) -> tuple[Revision, Pod]:
        revision, replacement = super().build_replacement(pod, cluster)
        return revision, controllers.pin_to_node(replacement, pod.spec.node_name)

    def _list_node_pods(self, node: str) -> list[Pod]:
        return [self.pods[name] for name in self._pods_by_node[node]]
