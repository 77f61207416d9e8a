"""The breakdown of free capacity by usability, and the largest pod that fits."""

from collections.abc import Iterable, Iterator, Sequence

from podfit.analysis.capacity.requesters import ReplicaGroup
from podfit.analysis.capacity.resource_table import (
    ResourceTable,
    is_out_of_service,
    list_blocking_taints,
    requires_toleration,
)
from podfit.kube import requests
from podfit.kube.model.pod import Pod
from podfit.kube.requests import Amounts
from podfit.results.capacity import FreeCapacity, LargestFit, ReferencePod
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.pod_info import NON_ZERO_REQUESTS
from podfit.scheduler.plugins.node_resources import InsufficientResource, TooManyPods
from podfit.scheduler.plugins.node_unschedulable import Cordoned
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.simulation import list_pending_pods

# The requests that scheduler scoring assumes for a pod without any.
_DEFAULT_REQUESTS = {"cpu": NON_ZERO_REQUESTS["cpu"], "memory": NON_ZERO_REQUESTS["memory"] // 1000}


class NodePartition:
    """The nodes, partitioned by the reason that a reference pod does not fit them."""

    def __init__(
        self, table: ResourceTable, pod_requests: Amounts, attempt: SchedulingAttempt | None
    ) -> None:
        self._table = table
        self._insufficient_by_resource = {
            r: table.find_insufficient_nodes(r, n)
            for r, n in {**pod_requests, "pods": 1}.items()
            if n
        }
        self._insufficient_nodes = nodeset.union(self._insufficient_by_resource.values())
        self._tainted_nodes = (
            0 if attempt else table.cluster.nodes.filter_nodes(requires_toleration)
        )
        self._excluded_nodes = 0
        for rejection in attempt.cycle.rejections if attempt else ():
            if isinstance(rejection.reason, Cordoned | UntoleratedTaint):
                self._tainted_nodes |= rejection.nodes
            elif not isinstance(rejection.reason, InsufficientResource | TooManyPods):
                self._excluded_nodes |= rejection.nodes

    def compute_free_capacity(self, nodes: NodeSet, resource: str) -> FreeCapacity:
        free, subtotals = self._table.columns[resource].free, []
        for subset in (
            self._tainted_nodes,
            self._excluded_nodes,
            self._insufficient_by_resource.get(resource, 0),
            self._insufficient_nodes,
            nodes,
        ):
            subtotals.append(sum(nodeset.select_values(nodes & subset, free)))
            nodes &= ~subset
        return FreeCapacity(sum(subtotals), *subtotals)


def choose_reference_pod(table: ResourceTable, running: Sequence[ReplicaGroup]) -> ReferencePod:
    """Return the smallest pod that is Pending due to fragmentation, or else a median pod."""
    if pending_pods := list(
        _iter_pods_blocked_by_fragmentation(table, list_pending_pods(table.cluster.store))
    ):
        return min(pending_pods, key=lambda pod: [pod.requests.get(r, 0) for r in table.columns])

    def compute_median(resource: str) -> int:
        groups = (
            group for group in running if not group.is_per_node and group.requests.get(resource)
        )
        sizes = [
            pod_requests
            for group in groups
            for pod_requests in [group.requests[resource]] * len(group.nodes)
        ]
        return sorted(sizes)[(len(sizes) - 1) // 2] if sizes else _DEFAULT_REQUESTS[resource]

    return ReferencePod(
        "median", None, {resource: compute_median(resource) for resource in _DEFAULT_REQUESTS}
    )


def _iter_pods_blocked_by_fragmentation(
    table: ResourceTable, pending_pods: Iterable[Pod]
) -> Iterator[ReferencePod]:
    cluster = table.cluster
    untainted_nodes = cluster.nodes.all & ~cluster.nodes.filter_nodes(requires_toleration)
    for pod in (pod for pod in pending_pods if pod.needs_node and not pod.spec.scheduling_gates):
        pod_requests = {
            resource: n for resource, n in requests.compute_pod_requests(pod).items() if n
        }
        if pod_requests and pod_requests.keys() <= table.columns.keys():
            insufficient_nodes = nodeset.union(
                table.find_insufficient_nodes(*request) for request in pod_requests.items()
            )
            undersized_nodes = nodeset.union(
                cluster.get_free_index(r, if_empty=True).select_below(n)
                for r, n in pod_requests.items()
            )
            if untainted_nodes & ~undersized_nodes and not untainted_nodes & ~insufficient_nodes:
                yield ReferencePod("pending", pod.full_name, pod_requests)


def find_largest_pods(table: ResourceTable, nodes: NodeSet) -> dict[str, LargestFit]:
    """Return the largest pod that fits `nodes`, for each resource.

    A tainted node counts only if no untainted node has the resource.
    """
    node_index, columns = table.cluster.nodes, table.columns
    resources = [resource for resource in table.list_resources(nodes) if resource != "pods"]
    nodes &= ~node_index.filter_nodes(is_out_of_service)
    largest_by_resource = {}
    for resource in resources:
        nodes_with_resource = nodes & ~table.cluster.get_free_index(
            resource, if_empty=True
        ).select_below(1)
        candidates = (
            nodes_with_resource & ~node_index.filter_nodes(requires_toleration)
        ) or nodes_with_resource
        if candidates := candidates & ~table.find_insufficient_nodes("pods", 1):
            free_amounts = (
                nodeset.select_values(candidates, columns[name].free)
                for name in (resource, "cpu", "memory")
            )
            *_, best_node = max(zip(*free_amounts, nodeset.list_positions(candidates), strict=True))
            free = {name: columns[name].free[best_node] for name in resources}
            largest_by_resource[resource] = LargestFit(
                node_index.names[best_node],
                free,
                list_blocking_taints(node_index.objects[best_node]),
            )
    return largest_by_resource
