"""The most likely node for a NodeClaim."""

from bisect import bisect_left
from functools import cached_property

from podfit.autoscalers import node_sources
from podfit.autoscalers.karpenter import labels
from podfit.autoscalers.karpenter.instance_types import DEFAULT_MAX_PODS, OfferingKey, TypeSet
from podfit.autoscalers.karpenter.node_claim import NodeClaimAttempt, NodeClaimBuilder
from podfit.autoscalers.karpenter.requirements import ValueSet
from podfit.kube.model.karpenter import NODE_POOL_LABEL
from podfit.kube.model.meta import HOSTNAME_LABEL, REGION_LABEL, KubeObject, Labels, Metadata
from podfit.kube.model.node import Node, NodeSpec, NodeStatus
from podfit.kube.model.pools import InstanceType
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.pod_info import list_host_ports
from podfit.scheduler.cluster import Cluster


class PredictedNode:
    """A node of the cheapest type that fits the pending replicas, or as many as any type fits."""

    def __init__(self, builder: NodeClaimBuilder, attempt: NodeClaimAttempt, replicas: int) -> None:
        self._builder, self._attempt, self._replicas = builder, attempt, replicas
        self._template, self._catalog = builder.template, builder.template.catalog

    def _select_fitting_types(self, replicas: int) -> TypeSet:
        types, overhead = self._attempt.type_filter.types, self._builder.overhead
        for resource, amount in self._builder.context.requests.items():
            types &= self._catalog.select_fitting(resource, replicas * amount + overhead[resource])
        return types

    @cached_property
    def replica_count(self) -> int:
        """The number of pending replicas that fit on the node."""
        context, replicas = self._builder.context, self._replicas
        groups = context.topology.get_groups(self._attempt.pod_requirements)
        max_count = min(
            [replicas, *(group.compute_max_pods_per_node(replicas) for group in groups)]
        )
        counts = range(2, 2 if list_host_ports(context.pod) else max_count + 1)
        return 1 + bisect_left(
            counts, True, key=lambda count: not self._select_fitting_types(count)
        )

    @cached_property
    def _cheapest_offering(self) -> tuple[int, OfferingKey]:
        type_filter = self._attempt.type_filter
        types = self._select_fitting_types(self.replica_count) or type_filter.types
        return self._catalog.find_cheapest(types, type_filter.requirements)

    @property
    def instance_type(self) -> InstanceType:
        return self._catalog.types[self._cheapest_offering[0]]

    @cached_property
    def labels(self) -> Labels:
        template, catalog = self._template, self._catalog
        node_labels = {
            labels.OS: "linux",
            **({REGION_LABEL: catalog.region} if catalog.region else {}),
        }
        for key, values in self._attempt.type_filter.requirements.items():
            if (key in template.requirements or template.is_well_known(key)) and (
                value := _pick_value(values)
            ):
                node_labels[key] = value
        for key, value in self.instance_type.labels.items():
            node_labels |= dict.fromkeys(template.provider.list_label_keys(key), value)
        offering_labels = catalog.get_offering_labels(self._cheapest_offering[1])
        return add_label_aliases(
            node_labels
            | {key: v for key, v in offering_labels.items() if template.is_well_known(key)}
        )

    def build_objects(self, name: str, cluster: Cluster) -> list[KubeObject]:
        """Return the objects of the node after its startup taints are removed."""
        spec, pods = self.instance_type.spec, {"pods": DEFAULT_MAX_PODS}
        node = Node(
            metadata=Metadata(name, labels={**self.labels, HOSTNAME_LABEL: name}),
            spec=NodeSpec(self._template.taints),
            status=NodeStatus({**pods, **spec.allocatable}, {**pods, **spec.capacity}),
        )
        return build_pool_node_objects(node, cluster)


def add_label_aliases(node_labels: Labels) -> Labels:
    """Return `node_labels` with the aliases that the kubelet and the CSI drivers add."""
    return {
        **{alias: node_labels[key] for alias, key in labels.ALIASES.items() if key in node_labels},
        **node_labels,
    }


def build_pool_node_objects(node: Node, cluster: Cluster) -> list[KubeObject]:
    """Return `node` and its objects. A peer provides the CSI drivers and any missing DaemonSets."""
    nodes = cluster.nodes
    peers = nodes.group_by_label(NODE_POOL_LABEL).get(
        node.labels.get(NODE_POOL_LABEL, "")
    ) or nodes.select_by_label_key(NODE_POOL_LABEL)
    similar_node = (
        nodes.objects[nodeset.get_first_position(peers or nodes.all)] if nodes.all else None
    )
    return node_sources.build_node_objects(node, cluster, similar_node)


def _pick_value(values: ValueSet) -> str | None:
    if not values.complement:
        return min(values.listed, default=None)
    bound = values.upper_bound if values.lower_bound is None else values.lower_bound
    return None if values.allows_absence else str(bound or 0)
