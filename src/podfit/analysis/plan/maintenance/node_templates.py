"""Resolution of `--like` and `--as` to templates of new nodes."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from podfit.analysis import node_selection
from podfit.analysis.plan.maintenance.pool_headroom import NodeTemplate
from podfit.autoscalers import machine_types
from podfit.autoscalers.cluster_autoscaler.groups import list_node_groups
from podfit.autoscalers.cluster_autoscaler.templates import list_templates
from podfit.autoscalers.karpenter.labels import INSTANCE_TYPE, OS
from podfit.autoscalers.node_sources import CopyOfNode
from podfit.diagnosis import typos
from podfit.diagnosis.node_groups import get_pools
from podfit.errors import InputError
from podfit.kube.ecosystem import platforms
from podfit.kube.model.karpenter import NodePool
from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL, Metadata
from podfit.kube.model.node import Node, NodeStatus
from podfit.kube.model.pools import InstanceType
from podfit.messages import maintenance as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster

_DEFAULT_NODE = Node(
    metadata=Metadata("new", labels={HOSTNAME_LABEL: "new", OS: "linux"}),
    status=NodeStatus({"pods": "110"}),
)


class ZonalTemplates(Struct, frozen=True):
    """The template of new nodes for each zone, with the zone's current node count."""

    sources: dict[str, tuple[NodeTemplate, int]]
    notes: list[str]

    def distribute_nodes(self, node_count: int) -> Iterator[NodeTemplate]:
        """Yield `node_count` sources, each in the zone that then has the fewest nodes."""
        sizes = Counter({zone: size for zone, (_, size) in sorted(self.sources.items())})
        for _ in range(node_count):
            sizes[zone := min(sizes, key=sizes.__getitem__)] += 1
            yield self.sources[zone][0]


def resolve_instance_type(name: str, cluster: Cluster) -> InstanceType:
    known_types = machine_types.collect_instance_types(cluster)
    if name not in known_types:
        suggestion = typos.format_suggestions(typos.find_close_matches(name, known_types)) or "."
        raise InputError(messages.UNKNOWN_INSTANCE_TYPE.format(name=name, suggestion=suggestion))
    return known_types[name]


def copy_with_type(node: Node, new_type: InstanceType | None, cluster: Cluster) -> CopyOfNode:
    if new_type and not machine_types.is_offered(new_type, zone := node.labels.get(ZONE_LABEL)):
        raise InputError(
            messages.INSTANCE_TYPE_NOT_OFFERED.format(
                instance_type=new_type.name, zone=zone, node=node.name
            )
        )
    if not new_type:
        return CopyOfNode(node)
    same_type_nodes = cluster.nodes.list_names(
        cluster.nodes.group_by_label(INSTANCE_TYPE).get(new_type.name, 0)
    )
    return CopyOfNode(
        machine_types.change_instance_type(node, new_type, cluster),
        device_source=next(iter(same_type_nodes), ""),
    )


def build_estimate_notes(new_type: InstanceType | None) -> list[str]:
    if not (new_type and new_type.spec.estimated):
        return []
    return [messages.INSTANCE_TYPE_ESTIMATED.format(instance_type=new_type.name)]


def resolve_templates(text: str, cluster: Cluster) -> ZonalTemplates:
    """Resolve `text` as a node, pool, selector or instance type, or raise InputError."""
    nodes = cluster.nodes
    if node_selection.is_selector(text):
        return _build_from_nodes(node_selection.resolve_nodes(text, cluster), cluster)
    if matched_nodes := node_selection.find_nodes_by_name(text, cluster):
        return _build_from_nodes(matched_nodes, cluster)
    if matched_nodes := nodes.group_by_label(INSTANCE_TYPE).get(text, 0):
        return _build_from_nodes(_find_largest_pool(matched_nodes, cluster), cluster)
    if group_templates := _build_from_empty_group(text, cluster):
        return group_templates
    if new_type := (types := machine_types.collect_instance_types(cluster)).get(text):
        return _build_from_new_type(new_type, cluster)
    if cluster.store.get(NodePool, text):
        raise InputError(messages.EMPTY_NODE_POOL.format(pool=text))
    suggestion = typos.format_suggestions(
        typos.find_close_matches(text, (*nodes.position, *get_pools(cluster), *types))
    )
    raise InputError(messages.UNKNOWN_TEMPLATE.format(name=text, suggestion=suggestion))


def _build_from_nodes(
    candidates: NodeSet, cluster: Cluster, new_type: InstanceType | None = None
) -> ZonalTemplates:
    """Return as templates the node of the most common size in each zone of `candidates`."""
    nodes = nodeset.select_values(candidates, cluster.nodes.objects)
    if all(map(platforms.is_serverless, nodes)):
        raise InputError(messages.SERVERLESS_TEMPLATE.format(node=nodes[0].name))
    sizes, zones = Counter(map(_get_size_key, nodes)), Counter(map(_get_zone, nodes))
    typical_nodes = {
        _get_zone(n): n for n in sorted(nodes, key=lambda n: -sizes[_get_size_key(n)])[::-1]
    }
    offered = {
        z: n
        for z, n in typical_nodes.items()
        if not new_type or machine_types.is_offered(new_type, z)
    }
    sources: dict[str, tuple[NodeTemplate, int]] = {
        zone: (copy_with_type(node, new_type, cluster), zones[zone])
        for zone, node in (offered or typical_nodes).items()
    }
    return ZonalTemplates(sources, build_estimate_notes(new_type))


def _get_size_key(node: Node) -> object:
    return node.labels.get(INSTANCE_TYPE), node.allocatable.get("cpu")


def _get_zone(node: Node) -> str:
    return node.labels.get(ZONE_LABEL, "")


def _find_largest_pool(candidates: NodeSet, cluster: Cluster) -> NodeSet:
    return (
        max(
            (pool & candidates for pool in get_pools(cluster).values()),
            key=nodeset.count_nodes,
            default=0,
        )
        or candidates
    )


def _build_from_new_type(new_type: InstanceType, cluster: Cluster) -> ZonalTemplates:
    """Copy labels from the largest untainted pool, since no node of `new_type` exists."""
    nodes = cluster.nodes
    if not (untainted := nodes.all & ~nodeset.union(nodes.group_by_taint().values())):
        return ZonalTemplates(
            {"": (copy_with_type(_DEFAULT_NODE, new_type, cluster), 0)},
            build_estimate_notes(new_type),
        )
    copies = _build_from_nodes(pool := _find_largest_pool(untainted, cluster), cluster, new_type)
    example = nodes.objects[nodeset.get_first_position(pool)]
    label_source = (
        f"pool {name}"
        if (name := platforms.find_display_pool_name(example.labels))
        else example.name
    )
    return ZonalTemplates(
        copies.sources, [messages.LABELS_COPIED.format(source=label_source), *copies.notes]
    )


def _build_from_empty_group(name: str, cluster: Cluster) -> ZonalTemplates | None:
    groups = [group for group in list_node_groups(cluster.store) if group.name == name]
    group_templates = [template for group in groups for template in list_templates(group, cluster)]
    if any(template.missing_data in ("size", "all") for template in group_templates):
        raise InputError(messages.GROUP_SIZE_UNKNOWN.format(group=name))
    notes = [messages.GROUP_SIZE_ESTIMATED.format(group=name)] * any(
        t.estimated for t in group_templates
    )
    return (
        ZonalTemplates({_get_zone(t.node): (t, 0) for t in group_templates}, notes)
        if group_templates
        else None
    )
