"""Descriptions of node groups, such as `pool=general in zone us-east-1a, 6 nodes`."""

from podfit.formatting import format_list, pluralize
from podfit.results.nodes import NodeGroup, OtherNodes


def format_topology(group: NodeGroup) -> str:
    """Return the pools and zones of `group`, omitting those that its nodes lack."""
    pools = ""
    if sum(group.pools.values()) == group.size:
        pools = f"{'pools ' if len(group.pools) > 1 else 'pool='}{format_list(group.pools)}"
    zones = f"zone{'s' * (len(group.zones) > 1)} {format_list(group.zones)}" if group.zones else ""
    return " in ".join(filter(None, (pools, zones)))


def format_group(group: NodeGroup) -> str:
    return ", ".join(
        filter(None, (format_topology(group), group.only or pluralize(group.size, "node")))
    )


def format_other_nodes(other_nodes: OtherNodes) -> str:
    """Return one sentence for all nodes that the pod does not target."""
    group = other_nodes.nodes
    pools = f" ({format_list(group.pools, limit=5)})" if group.pools else ""
    does, has = ("does", "has") if group.size == 1 else ("do", "have")
    reasons = [f"{has} no {resource}" for resource in other_nodes.lacking]
    if other_nodes.unselected:
        reasons.insert(0, f"{does} not match its selector")
    if other_nodes.taints:
        reasons.append(
            f"{has} the untolerated taint {format_list(other_nodes.taints, conjunction='or')}"
        )
    return f"{pluralize(group.size, 'other node')}{pools} {', or '.join(reasons)}."
