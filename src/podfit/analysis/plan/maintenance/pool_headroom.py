"""Accounting of added and removed nodes against the limits of their autoscaled pools."""

from typing import NamedTuple

from podfit import autoscalers
from podfit.autoscalers.cluster_autoscaler.templates import TemplateNode
from podfit.autoscalers.node_sources import CopyOfNode
from podfit.kube.commands import Command
from podfit.kube.model.node import Node
from podfit.kube.quantity import parse_milli_units, to_scheduler_units
from podfit.kube.store.missing_inputs import build_get_command
from podfit.results.autoscaling import PoolLimit
from podfit.scheduler.cluster import Cluster

_NODE_COUNT = "nodes"
NodeTemplate = CopyOfNode | TemplateNode


class ExceededLimit(NamedTuple):
    pool: str
    resource: str
    command: Command
    """The command that shows the limit."""


class PoolHeadroom:
    """The amounts that each pool may still add: Karpenter's limits, or a group's maximum size."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._limits = {p.name: p for p in autoscalers.list_pool_limits(cluster) if p.limited}
        self._remaining = {name: _get_headroom(limit) for name, limit in self._limits.items()}

    def reserve_node(self, source: NodeTemplate) -> ExceededLimit | None:
        """Count a node of `source` against its pool, unless it would exceed the returned limit."""
        node = source.template if isinstance(source, CopyOfNode) else source.node
        pool = self._find_pool(node) if isinstance(source, CopyOfNode) else source.group.name
        remaining = self._remaining.get(pool, {})
        for resource, amount in remaining.items():
            if _get_usage(node, resource) > amount:
                return ExceededLimit(pool, resource, _build_limit_command(self._limits[pool]))
        for resource in remaining:
            remaining[resource] -= _get_usage(node, resource)
        return None

    def release_node(self, node: Node) -> None:
        remaining = self._remaining.get(self._find_pool(node), {})
        for resource in remaining:
            remaining[resource] += _get_usage(node, resource)

    def _find_pool(self, node: Node) -> str:
        return (self._limits and autoscalers.find_pool_name(node, self._cluster)) or ""


def _get_headroom(limit: PoolLimit) -> dict[str, int]:
    # For cluster-autoscaler, `room` is derived from the node count and is not a limit.
    amounts = {**limit.room} if limit.autoscaler == "karpenter" else {}
    amounts[_NODE_COUNT] = limit.more_nodes
    return {resource: amount for resource, amount in amounts.items() if amount is not None}


def _get_usage(node: Node, resource: str) -> int:
    if resource == _NODE_COUNT:
        return 1
    amount = node.status.capacity.get(resource) or node.allocatable.get(resource, 0)
    return to_scheduler_units(resource, parse_milli_units(amount))


def _build_limit_command(limit: PoolLimit) -> Command:
    if limit.autoscaler == "karpenter":
        return build_get_command(f"nodepools.karpenter.sh/{limit.name}")
    return build_get_command("configmap/cluster-autoscaler-status", "kube-system")
