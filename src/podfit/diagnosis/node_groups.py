"""Summarizes sets of nodes by pool and zone."""

from collections.abc import Iterable, Mapping

from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import ZONE_LABEL
from podfit.kube.model.node import Node
from podfit.results.nodes import NodeGroup
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster


def _iter_pool_names(node: Node) -> Iterable[str]:
    return filter(None, [platforms.find_display_pool_name(node.labels)])


def get_pools(cluster: Cluster) -> Mapping[str, NodeSet]:
    return cluster.nodes.group_by(_iter_pool_names)


def expand_to_pools(nodes: NodeSet, cluster: Cluster) -> NodeSet:
    """Return `nodes` plus all other nodes of their pools."""
    return nodes | nodeset.union(pool for pool in get_pools(cluster).values() if pool & nodes)


def summarize_node_set(nodes: NodeSet, cluster: Cluster) -> NodeGroup:
    sizes = {name: nodeset.count_nodes(pool & nodes) for name, pool in get_pools(cluster).items()}
    largest_first = sorted(filter(sizes.get, sizes), key=lambda name: (-sizes[name], name))
    pool_nodes = expand_to_pools(nodes, cluster) if largest_first else cluster.nodes.all
    zones = cluster.nodes.collect_label_values(nodes, ZONE_LABEL)
    return NodeGroup(
        nodeset.count_nodes(nodes),
        {name: sizes[name] for name in largest_first},
        sorted(zones)
        if zones != cluster.nodes.collect_label_values(pool_nodes, ZONE_LABEL)
        else [],
        cluster.nodes.names[nodeset.get_first_position(nodes)]
        if nodeset.count_nodes(nodes) == 1
        else None,
    )


def summarize_named_nodes(names: Iterable[str], cluster: Cluster) -> NodeGroup:
    return summarize_node_set(
        nodeset.from_positions([cluster.nodes.position[name] for name in names]), cluster
    )
