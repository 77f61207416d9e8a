"""Grouping of nodes by pool and zone, or by a label."""

from collections.abc import Iterator
from typing import NamedTuple

from podfit.analysis.node_selection import validate_label_key
from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import ZONE_LABEL
from podfit.kube.model.node import Node
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster


class NodeGrouping(NamedTuple):
    name: str | None
    nodes: NodeSet
    pool: str | None = None
    zone: str | None = None


def group_nodes(cluster: Cluster, by: str | None) -> list[NodeGrouping]:
    """Return the node groups sorted by name, the unnamed group last.

    Raise InputError if no node has the label `by`.
    """
    groups = _group_by_pool_and_zone(cluster) if by is None else _group_by_label(cluster, by)
    return sorted(groups, key=lambda group: (group.name is None, group.pool is None, group.name))


def _get_pool_and_zone(node: Node) -> list[tuple[str | None, str | None]]:
    return [(platforms.find_display_pool_name(node.labels), node.labels.get(ZONE_LABEL))]


def _group_by_pool_and_zone(cluster: Cluster) -> Iterator[NodeGrouping]:
    for (pool, zone), nodes in cluster.nodes.group_by(_get_pool_and_zone).items():
        yield NodeGrouping("/".join(filter(None, (pool, zone))) or None, nodes, pool, zone)


def _group_by_label(cluster: Cluster, key: str) -> Iterator[NodeGrouping]:
    domains = cluster.nodes.group_by_label(key)
    if cluster.nodes:
        validate_label_key(key, cluster)
    yield from (NodeGrouping(value, nodes) for value, nodes in domains.items())
    if unlabelled_nodes := cluster.nodes.all & ~nodeset.union(domains.values()):
        yield NodeGrouping(None, unlabelled_nodes)
