"""The filter state of one node with pods hypothetically added or removed."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping

from podfit.kube.model.pod import Pod
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import OccupancyFilter, Plugin, Reason


def list_nominated_pods(pod: Pod, cluster: Cluster, node: int) -> tuple[Pod, ...]:
    """Return the pods nominated to `node` whose priority is at least that of `pod`."""
    nominated = cluster.nominated.get(cluster.nodes.names[node], ())
    return tuple(
        other
        for other in nominated
        if other.priority >= pod.priority
        and other.ref != pod.ref
        and cluster.scheduler.has_profile_for(other)
    )


class NodeInfo:
    """A mutable view of one node. Unlike a fork, each update costs O(1) in the cluster size."""

    def __init__(
        self, filters: Mapping[Plugin, OccupancyFilter], node: int, added_pods: Iterable[Pod] = ()
    ) -> None:
        self._node = node
        self._deltas: list[tuple[Plugin, OccupancyFilter, dict[Hashable, int]]] = [
            (plugin, filter_, defaultdict(int)) for plugin, filter_ in filters.items()
        ]
        self._contributions: dict[int, list[tuple[dict[Hashable, int], Hashable, int]]] = {}
        for pod in added_pods:
            self.add(pod)

    def add(self, pod: Pod, multiplier: int = 1) -> None:
        if id(pod) not in self._contributions:
            self._contributions[id(pod)] = [
                (delta, key, amount)
                for _, filter_, delta in self._deltas
                for key, amount in filter_.compute_contribution(pod, self._node)
            ]
        for delta, key, amount in self._contributions[id(pod)]:
            delta[key] += multiplier * amount

    def remove(self, pod: Pod) -> None:
        self.add(pod, -1)

    def iter_reasons(self) -> Iterator[tuple[Plugin, Reason]]:
        for plugin, filter_, delta in self._deltas:
            for reason in filter_.recheck(self._node, delta):
                yield plugin, reason
