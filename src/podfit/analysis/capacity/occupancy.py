"""The requests on each node, compared with an earlier state of the cluster."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from podfit.analysis.capacity.grouping import group_nodes
from podfit.analysis.capacity.resource_table import (
    BASIC_RESOURCES,
    DeviceCounts,
    ResourceTable,
    is_out_of_service,
    list_blocking_taints,
)
from podfit.kube import requests
from podfit.kube.model.pod import Pod
from podfit.kube.workloads import controllers
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster


class GroupKey(NamedTuple):
    name: str | None
    pool: str | None
    zone: str | None


class NodeOccupancy(Struct, frozen=True):
    node: str
    change: Literal["added", "removed"] | None
    allocatable: Mapping[str, int | None] = {}
    requested: Mapping[str, int | None] = {}
    daemon_sets: Mapping[str, int] = {}
    arrived: Mapping[str, int] = {}
    """The requests of the pods that are new on the node, excluding DaemonSet pods."""
    departed: int = 0
    out_of_service: bool = False
    cordoned: bool = False
    taints: list[str] = []


def compute_occupancy(
    cluster: Cluster, before: Cluster, *, by: str | None = None, daemon_sets: bool = True
) -> dict[GroupKey, list[NodeOccupancy]]:
    """Return the occupancy of each node by group, including nodes removed since `before`.

    If `daemon_sets` is True, DaemonSet requests are summed too, which reads every pod.
    """
    table = ResourceTable(cluster, DeviceCounts(cluster))
    by_group: dict[GroupKey, list[NodeOccupancy]] = defaultdict(list)
    for name, nodes, pool, zone in group_nodes(before, by):
        removed_nodes = (
            node
            for node in before.nodes.list_names(nodes)
            if not cluster.nodes.select_by_name(node)
        )
        by_group[GroupKey(name, pool, zone)] += (
            NodeOccupancy(node, "removed", departed=len(_get_movable_pods(before, node)))
            for node in removed_nodes
        )
    for name, nodes, pool, zone in group_nodes(cluster, by):
        by_group[GroupKey(name, pool, zone)][:0] = (
            _compute_node_occupancy(node, table, before, daemon_sets=daemon_sets)
            for node in nodeset.list_positions(nodes)
        )
    return by_group


def _get_movable_pods(cluster: Cluster, node: str) -> dict[tuple[str, str], Pod]:
    """Return the pods on `node` by namespace and name, excluding per-node pods.

    Terminating pods are excluded too: on a lost node, their deletion is never confirmed.
    """
    node_index = cluster.nodes.position.get(node)
    pods = () if node_index is None else cluster.get_pods_on_node(node_index)
    movable_pods = (
        pod for pod in pods if not (pod.is_terminating or controllers.is_daemon_or_static_pod(pod))
    )
    return {(pod.namespace, pod.name): pod for pod in movable_pods}


def _sum_requests(pods: Iterable[Pod]) -> Counter[str]:
    total = Counter[str]()
    for pod in pods:
        total.update({**requests.compute_pod_requests(pod), "pods": 1})
    return total


def _compute_node_occupancy(
    node_index: int, table: ResourceTable, before: Cluster, *, daemon_sets: bool
) -> NodeOccupancy:
    node, pods = table.cluster.nodes.objects[node_index], table.cluster.get_pods_on_node(node_index)
    previous_index = before.nodes.position.get(node.name)
    current_pods: dict[tuple[str, str], Pod] = {}
    previous_pods = current_pods
    if previous_index is None or before.get_pods_on_node(previous_index) is not pods:
        current_pods, previous_pods = (
            _get_movable_pods(table.cluster, node.name),
            _get_movable_pods(before, node.name),
        )
    columns = {
        r: c for r, c in table.columns.items() if r in BASIC_RESOURCES or c.allocatable[node_index]
    }
    is_counted = not nodeset.contains(table.nodes_missing_pods, node_index)
    return NodeOccupancy(
        node.name,
        "added" if previous_index is None else None,
        {
            resource: None
            if nodeset.contains(column.unknown_nodes, node_index)
            else column.allocatable[node_index]
            for resource, column in columns.items()
        },
        {r: column.requested[node_index] if is_counted else None for r, column in columns.items()},
        _sum_requests(filter(controllers.is_daemon_or_static_pod, pods)) if daemon_sets else {},
        _sum_requests(pod for key, pod in current_pods.items() if key not in previous_pods),
        len(previous_pods.keys() - current_pods.keys()),
        is_out_of_service(node),
        node.spec.unschedulable,
        list_blocking_taints(node),
    )
