"""Selection of the nodes to add for a pod, and the edit that adds them."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any

from msgspec import Struct

from podfit import autoscalers
from podfit.autoscalers import node_sources
from podfit.autoscalers.node_sources import CopyOfNode
from podfit.diagnosis.rejections import Diagnosis
from podfit.fixes.edit import Draft, Edit, Subject
from podfit.fixes.edits.taints import targets_control_plane
from podfit.formatting import format_list, pluralize
from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import ZONE_LABEL, KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import CSINode
from podfit.kube.node_health import has_taint, is_control_plane
from podfit.kube.well_known import find_lifecycle_taint
from podfit.manifest.document import Manifest
from podfit.messages import edits as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint

SUBJECT = Subject("new-nodes")
_MAX_NODE_SHAPES = 50


class NodeOption(Struct, frozen=True):
    pool: CopyOfNode
    remaining_reasons: list[Reason]
    """The reasons for which a copy of the node would certainly reject the pod too."""


def iter_manual_node_options(diagnosis: Diagnosis) -> Iterator[NodeOption]:
    """Yield the node options that can be added manually."""
    cluster = diagnosis.cluster
    unmanaged = (
        option
        for option in _iter_node_options(diagnosis)
        if not _is_managed(option.pool.template, cluster)
    )
    return (
        option
        for option in unmanaged
        if not _is_blocked_by_startup_taint(option.pool.template, diagnosis)
    )


def _is_blocked_by_startup_taint(node: Node, diagnosis: Diagnosis) -> bool:
    """Return True if a startup taint blocks the pod on every node in the group of `node`."""
    nodes = diagnosis.cluster.nodes
    tainted_sets = [
        nodes.filter_nodes(has_taint, reason.taint.key)
        for _, reason, _ in diagnosis.rejections
        if isinstance(reason, UntoleratedTaint) and reason.taint in node.spec.taints
        if (taint_info := find_lifecycle_taint(reason.taint.key)) and taint_info.is_startup_taint
    ]
    if not tainted_sets:
        return False
    group_nodes = nodes.filter_nodes(_has_group_key, _get_group_key(node))
    return any(not group_nodes & ~tainted for tainted in tainted_sets)


def _get_group_key(node: Node) -> Hashable:
    """Return the node's pool and role. Nodes without a pool differ only by role."""
    return platforms.find_display_pool_name(node.labels), is_control_plane(node)


def _has_group_key(node: Node, group_key: Hashable) -> bool:
    return _get_group_key(node) == group_key


def has_managed_nodes(diagnosis: Diagnosis) -> bool:
    """Return True if a suitable node option is omitted because a controller manages its nodes."""
    suitable_nodes = (
        option.pool.template
        for option in _iter_node_options(diagnosis)
        if not option.remaining_reasons
    )
    return any(
        _is_managed(node, diagnosis.cluster) for node in islice(suitable_nodes, _MAX_NODE_SHAPES)
    )


def _is_managed(node: Node, cluster: Cluster) -> bool:
    is_platform_managed = platforms.is_karpenter_node(node) or platforms.is_serverless(node)
    return is_platform_managed or bool(autoscalers.find_pool_name(node, cluster))


def _iter_node_options(diagnosis: Diagnosis) -> Iterator[NodeOption]:
    """Yield an option for each diagnosis group's closest node, then for other suitable shapes."""
    nodes, seen_shapes = diagnosis.cluster.nodes, set[Hashable]()
    shapes, suitable_groups = nodes.group_by(_get_shape), []
    for group in diagnosis.groups:
        reasons = dict.fromkeys(rejection.reason for rejection in group.rejections)
        option = NodeOption(
            CopyOfNode(nodes.objects[group.closest_index]),
            list(filter(node_sources.applies_to_node_copy, reasons)),
        )
        suitable_groups += [] if option.remaining_reasons else [group]
        if (shape := option.pool.equivalence_key) not in seen_shapes:
            seen_shapes.add(shape)
            yield option
    covered_nodes = nodeset.union(shapes[shape] for shape in seen_shapes)
    for group in suitable_groups:
        for node in map(nodes.position.__getitem__, group.nodes):
            if not group.members & ~covered_nodes:
                break
            if not nodeset.contains(covered_nodes, node):
                pool = CopyOfNode(nodes.objects[node])
                covered_nodes |= shapes[pool.equivalence_key]
                yield NodeOption(pool, [])


def _get_shape(node: Node) -> list[Hashable]:
    return [CopyOfNode(node).equivalence_key]


def describe_new_node(pool: CopyOfNode) -> str:
    node = pool.template
    zone = node.labels.get(ZONE_LABEL)
    details = [
        node.labels.get("node.kubernetes.io/instance-type"),
        zone and messages.IN_ZONE.format(zone=zone),
    ]
    if not any(details):
        return messages.LIKE_NODE.format(node=node.name)
    return messages.LIKE_NODE_WITH_DETAILS.format(
        node=node.name, details=", ".join(filter(None, details))
    )


def _describe_new_nodes(pools: Sequence[CopyOfNode]) -> str:
    """Describe `pools` by zone if they share a pool and a size, and otherwise by template node."""
    nodes = [pool.template for pool in pools]
    zones = Counter(node.labels.get(ZONE_LABEL, "") for node in nodes)
    pool_sizes = {
        (platforms.get_node_pool_label(node), node.allocatable.get("cpu")) for node in nodes
    }
    if len(pool_sizes) == 1 and len(zones) > 1 and all(zones):
        zones_text = format_list(
            (
                messages.COUNT_IN_ZONE.format(node_count=n, zone=zone)
                for zone, n in sorted(zones.items())
            ),
            limit=6,
        )
        return messages.NODES_BY_ZONE.format(
            nodes=pluralize(len(nodes), "node"), template=nodes[0].name, zones=zones_text
        )
    by_name = {pool.template.name: pool for pool in pools}
    counts_by_template = Counter(node.name for node in nodes)
    descriptions = (
        f"{pluralize(n, 'node')} {describe_new_node(by_name[name])}"
        for name, n in counts_by_template.items()
    )
    return format_list(descriptions, limit=6)


def build_add_nodes_edit(pools: Sequence[CopyOfNode], pod: Pod, cluster: Cluster) -> Edit:
    """Return an edit that adds one node for each item of `pools`."""

    @cache
    def build_objects() -> list[KubeObject]:
        named = zip(pools, node_sources.iter_unused_names(cluster), strict=False)
        return [obj for pool, name in named for obj in pool.build_objects(name, cluster)]

    def create_objects(draft: Draft) -> None:
        for obj in build_objects():
            draft.create(obj.ref, to_api_manifest(obj))

    counts_by_template = Counter(pool.template.name for pool in pools)
    is_single = len(pools) == 1
    has_control_plane = any(is_control_plane(pool.template) for pool in pools)
    return Edit(
        messages.ADD_NODE.format(description=describe_new_node(pools[0]))
        if is_single
        else messages.ADD_NODES.format(nodes=_describe_new_nodes(pools)),
        SUBJECT,
        "cluster",
        create_objects,
        messages.COSTS_ONE_MACHINE
        if is_single
        else messages.COSTS_MACHINES.format(machines=pluralize(len(pools), "machine")),
        weight=3,
        drastic=has_control_plane and not targets_control_plane(pod) and len(cluster.nodes) > 1,
        identity=tuple(counts_by_template.items()),
    )


def to_api_manifest(obj: KubeObject) -> dict[str, Any]:
    """Return the generated `obj` as a manifest that the API server accepts."""
    data = {"apiVersion": obj.group_version, **Manifest.from_object(obj).data}
    if isinstance(obj, CSINode):
        drivers = data.get("spec", {}).get("drivers", [])
        data["spec"] = {"drivers": [{**driver, "nodeID": obj.name} for driver in drivers]}
    return data
