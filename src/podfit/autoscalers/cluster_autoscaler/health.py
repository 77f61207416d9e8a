"""cluster-autoscaler's health check on unready nodes, with its default flags."""

from collections.abc import Sequence

from podfit.kube import node_health
from podfit.kube.model.node import Node
from podfit.kube.timestamps import parse_timestamp
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster

_OK_TOTAL_UNREADY_COUNT, _MAX_TOTAL_UNREADY_PERCENTAGE = 3, 45
_MAX_NODE_STARTUP_SECONDS = 15 * 60


def is_cluster_healthy(cluster: Cluster) -> bool:
    return _is_within_limits(_list_unready_nodes(cluster), len(cluster.nodes))


def is_group_healthy(nodes: Sequence[Node], cluster: Cluster) -> bool:
    if len(unready_nodes := _list_unready_nodes(cluster)) <= _OK_TOTAL_UNREADY_COUNT:
        return True
    names = {node.name for node in nodes}
    return _is_within_limits([node for node in unready_nodes if node.name in names], len(nodes))


def _is_within_limits(unready_nodes: Sequence[Node], node_count: int) -> bool:
    return (
        len(unready_nodes) <= _OK_TOTAL_UNREADY_COUNT
        or 100 * len(unready_nodes) <= _MAX_TOTAL_UNREADY_PERCENTAGE * node_count
    )


def _list_unready_nodes(cluster: Cluster) -> list[Node]:
    nodes, now = cluster.nodes, cluster.store.simulated_time
    unready_nodes = nodeset.select_values(nodes.filter_nodes(node_health.is_unready), nodes.objects)
    return [node for node in unready_nodes if not _may_be_starting(node, now)]


def _may_be_starting(node: Node, now: float | None) -> bool:
    """A starting node does not count. Until the clock advances, the status ConfigMap decides."""
    if node_health.is_unreachable(node):
        return False
    created = parse_timestamp(node.metadata.creation_timestamp)
    return now is None or now < created + _MAX_NODE_STARTUP_SECONDS
