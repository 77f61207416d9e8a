"""Node group discovery from cloud descriptions, Cluster API objects, status and nodes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from podfit.autoscalers.cluster_autoscaler.observed_status import get_observed_status
from podfit.autoscalers.cluster_autoscaler.status_configmap import GroupStatus
from podfit.autoscalers.detection import CLUSTER_AUTOSCALER_KINDS
from podfit.kube.ecosystem import platforms
from podfit.kube.model.cluster_autoscaler import (
    MachineDeployment,
    MachineGroup,
    MachineSet,
    ScalingAnnotations,
)
from podfit.kube.model.meta import ZONE_LABEL, Labels, Metadata, OwnerReference, Ref
from podfit.kube.model.node import Node, NodeSpec, NodeStatus, Taint
from podfit.kube.model.pools import CloudLocation, NodeGroup, NodeGroupSpec, NodeTemplate
from podfit.kube.quantity import Quantity
from podfit.kube.store.object_store import ObjectStore

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class _GroupIdFormat(NamedTuple):
    pattern: str
    """A regular expression that may capture `pool`, `nodes` (the name prefix) and the location."""
    platform: str = ""
    pool_label: str = ""


_GROUP_ID_FORMATS = (
    _GroupIdFormat(rf"eks-(?P<pool>.+)-{_UUID}", "EKS", platforms.EKS.pool_labels[0]),
    _GroupIdFormat(r"eksctl-(?P<cluster>.+)-nodegroup-(?P<pool>.+)-NodeGroup-\w+", "EC2"),
    _GroupIdFormat(
        r"(?P<nodes>aks-(?P<pool>[a-z0-9]+)-\d+-vmss)", "AKS", platforms.AKS.pool_labels[0]
    ),
    _GroupIdFormat(
        r"https://.*/projects/(?P<project>[^/]+)/zones/(?P<zone>[^/]+)/instanceGroup\w+/"
        r"(?P<nodes>gk[e3]-[^/]+-)grp",
        "GKE",
    ),
    _GroupIdFormat(r"Machine(?:Deployment|Set|Pool)/[^/]+/(?P<pool>[^/]+)"),
    _GroupIdFormat(r"(?P<pool>[^./]+)\.[^/]+"),  # kOps appends the cluster's domain.
)


class ParsedGroupId(NamedTuple):
    short_name: str
    """The ID without its URL or path prefix."""
    pool_name: str
    """The value of the nodes' pool label if the ID contains it, otherwise `short_name`."""
    pool_label: str = ""
    node_prefix: str = ""
    zone: str = ""
    cloud: CloudLocation = CloudLocation()


def parse_group_id(group_id: str) -> ParsedGroupId:
    short_name = group_id.rpartition("/")[2]
    for id_format in _GROUP_ID_FORMATS:
        if match := re.fullmatch(id_format.pattern, group_id):
            captures = match.groupdict()
            cloud = CloudLocation(
                id_format.platform,
                captures.get("cluster", ""),
                project=captures.get("project", ""),
                scaling_groups=(short_name,),
                sizes_per_zone="zone" in captures,
            )
            pool, node_prefix, zone = (
                captures.get("pool", short_name),
                captures.get("nodes", ""),
                captures.get("zone", ""),
            )
            return ParsedGroupId(short_name, pool, id_format.pool_label, node_prefix, zone, cloud)
    return ParsedGroupId(short_name, short_name, cloud=CloudLocation(scaling_groups=(short_name,)))


_TAINT_PATTERN = re.compile(r"([^=:]+)(?:=([^=:]*))?:(NoSchedule|PreferNoSchedule|NoExecute)")


def iter_cluster_api_groups(store: ObjectStore) -> Iterator[MachineGroup]:
    """Yield MachineDeployments and standalone MachineSets.

    An owned MachineSet inherits the annotations, but is not a node group.
    """
    yield from store.iter_objects(MachineDeployment)
    for machine_set in store.iter_objects(MachineSet):
        if all(
            owner.kind != "MachineDeployment" for owner in machine_set.metadata.owner_references
        ):
            yield machine_set


def is_node_owner(machines: MachineGroup, node: Node) -> bool:
    """Return True if `node` belongs to `machines`.

    A node is annotated with its MachineSet, whose name is the MachineDeployment's plus a suffix.
    """
    if machines.name in map(node.labels.get, platforms.CLUSTER_API.pool_labels):
        return True
    machine_set = node.metadata.annotations.machine_owner
    is_machine_set = isinstance(machines, MachineSet)
    return machines.name == (machine_set if is_machine_set else machine_set.rpartition("-")[0])


def build_group_spec(machines: MachineGroup) -> NodeGroupSpec:
    annotations = machines.metadata.annotations
    min_size, max_size = _parse_size(annotations.min_size), _parse_size(annotations.max_size)
    return NodeGroupSpec(
        min_size=min_size or 0,
        max_size=max_size,
        size=machines.spec.replicas,
        template=_build_node_template(annotations),
        autoscaled=min_size is not None and max_size is not None and max_size >= max(min_size, 1),
    )


def _parse_size(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def _build_node_template(annotations: ScalingAnnotations) -> NodeTemplate:
    raw_capacity = {
        "cpu": annotations.cpu,
        "memory": annotations.memory,
        "ephemeral-storage": annotations.ephemeral_disk,
        "pods": annotations.max_pods,
        annotations.gpu_type: annotations.gpu_type and annotations.gpu_count,
    }
    capacity = {}
    for resource, text in raw_capacity.items():
        with suppress(msgspec.ValidationError):
            capacity[resource] = msgspec.convert(text, Quantity)
    label_parts = (label.partition("=") for label in annotations.labels.split(","))
    taint_matches = filter(None, map(_TAINT_PATTERN.fullmatch, annotations.taints.split(",")))
    return NodeTemplate(
        Metadata(labels={key: value for key, equals, value in label_parts if equals}),
        NodeSpec(tuple(Taint(*match.groups("")) for match in taint_matches)),
        NodeStatus(capacity=capacity),
    )


class ScalingGroup(Struct, frozen=True):
    """A cluster-autoscaler node group. A GKE pool has one per zone, all with the same name."""

    name: str
    spec: NodeGroupSpec
    nodes: Sequence[Node] = ()
    ref: Ref | None = None
    """The object that defines the group."""
    status: GroupStatus | None = None
    zone: str = ""
    """The zone, if the group is one zone of a pool."""
    zone_count: int = 1
    """The number of groups that the size limits in `spec` are divided among."""
    other_zone_node_count: int = 0
    """The number of nodes in the pool's other zones, if the zones share one maximum size."""

    @property
    def cluster_api_ref(self) -> Ref | None:
        """`ref` if it is a Cluster API object, otherwise None."""
        return self.ref if self.ref and self.ref.kind != NodeGroup.__name__ else None

    @property
    def is_confirmed(self) -> bool:
        """False if the group is inferred from node labels only."""
        return bool(self.ref or self.status)

    @property
    def min_size(self) -> int:
        status_min_size = self.status.min_size if self.status and not self.ref else 0
        return self.spec.min_size // self.zone_count or status_min_size

    @property
    def max_size(self) -> int | None:
        if self.spec.max_size is not None:
            return self.spec.max_size // self.zone_count - self.other_zone_node_count
        return self.status.max_size if self.status else None

    @property
    def target_size(self) -> int:
        """The cloud provider's target size at the time the input was captured."""
        status_target = self.status.target_size if self.status else None
        return (self.spec.size or 0) if status_target is None else status_target

    @property
    def simulated_count(self) -> int:
        """The number of nodes that a simulation has added."""
        return sum(map(is_simulated_node, self.nodes))

    @property
    def upcoming_count(self) -> int:
        """The number of nodes being provisioned. The first simulated nodes represent them."""
        if not self.status:
            return 0
        unstarted_count = self.target_size - len(self.nodes) + self.status.starting_count
        return max(min(self.status.upcoming_count - self.simulated_count, unstarted_count), 0)

    @property
    def size(self) -> int:
        extra_count = max(
            self.simulated_count - (self.status.upcoming_count if self.status else 0), 0
        )
        return max(len(self.nodes) - self.simulated_count, self.target_size) + extra_count

    @property
    def owner_reference(self) -> OwnerReference:
        """The owner reference that marks this group's simulated nodes."""
        return OwnerReference(NodeGroup.group_version, NodeGroup.__name__, self.name)


def is_simulated_node(node: Node) -> bool:
    return any(
        owner.api_version == NodeGroup.group_version for owner in node.metadata.owner_references
    )


def list_node_groups(store: ObjectStore) -> list[ScalingGroup]:
    return store.get_index(_discover_groups, Node, *CLUSTER_AUTOSCALER_KINDS)


def _discover_groups(store: ObjectStore) -> list[ScalingGroup]:
    non_karpenter_nodes = (
        n for n in store.iter_objects(Node) if not platforms.is_karpenter_node(n)
    )
    nodes = sorted(
        (n for n in non_karpenter_nodes if not platforms.is_serverless(n)), key=lambda n: n.name
    )
    real_nodes = [node for node in nodes if not is_simulated_node(node)]
    defined_groups = sorted(_iter_defined_groups(store, real_nodes), key=lambda group: group.name)
    assigned_names = {node.name for group in defined_groups for node in group.nodes}
    pools = [
        *defined_groups,
        *_infer_groups_from_labels(
            [node for node in real_nodes if node.name not in assigned_names]
        ),
    ]
    groups_by_pool_index: dict[int, list[ScalingGroup]] = defaultdict(list)
    unmatched_groups = []
    for status in get_observed_status(store).groups.values():
        parsed_id = parse_group_id(status.id)
        pool_index = next(
            (i for i, pool in enumerate(pools) if _matches_group_id(pool, status.id, parsed_id)),
            None,
        )
        if pool_index is None:
            unmatched_groups.append(
                _attach_status(_build_group_from_id(parsed_id, real_nodes), status, parsed_id)
            )
        else:
            groups_by_pool_index[pool_index].append(
                _attach_status(pools[pool_index], status, parsed_id)
            )
    groups = [
        group
        for i, pool in enumerate(pools)
        for group in groups_by_pool_index[i] or _split_by_zone(pool)
    ]
    simulated_nodes = list(filter(is_simulated_node, nodes))
    return [
        _attach_simulated_nodes(group, simulated_nodes) for group in (*groups, *unmatched_groups)
    ]


def _iter_defined_groups(store: ObjectStore, nodes: Sequence[Node]) -> Iterator[ScalingGroup]:
    for group in store.iter_objects(NodeGroup):
        selector = group.spec.node_selector.items()
        group_nodes = (
            [node for node in nodes if selector <= node.labels.items()] if selector else []
        )
        yield ScalingGroup(group.name, group.spec, group_nodes, group.ref)
    for machines in iter_cluster_api_groups(store):
        group_nodes = [node for node in nodes if is_node_owner(machines, node)]
        yield ScalingGroup(machines.name, build_group_spec(machines), group_nodes, machines.ref)


def _infer_groups_from_labels(nodes: Sequence[Node]) -> Iterator[ScalingGroup]:
    nodes_by_label = defaultdict(list)
    for node in nodes:
        if label := platforms.get_node_pool_label(node):
            nodes_by_label[label].append(node)
    for (key, name), group_nodes in nodes_by_label.items():
        yield ScalingGroup(name, NodeGroupSpec(node_selector={key: name}), group_nodes)


def _matches_group_id(pool: ScalingGroup, group_id: str, parsed_id: ParsedGroupId) -> bool:
    if pool.cluster_api_ref:
        return group_id == "/".join(pool.cluster_api_ref)
    if (
        pool.name in (group_id, parsed_id.pool_name)
        or parsed_id.short_name in pool.spec.cloud.scaling_groups
    ):
        return True
    return bool(parsed_id.node_prefix) and any(
        n.name.startswith(parsed_id.node_prefix) for n in pool.nodes
    )


def _build_group_from_id(parsed_id: ParsedGroupId, nodes: Sequence[Node]) -> ScalingGroup:
    labels: Labels = {parsed_id.pool_label: parsed_id.pool_name} if parsed_id.pool_label else {}
    group_nodes = [
        node
        for node in nodes
        if parsed_id.node_prefix and node.name.startswith(parsed_id.node_prefix)
    ]
    spec = NodeGroupSpec(node_selector=labels, template=NodeTemplate(Metadata(labels=labels)))
    return ScalingGroup(parsed_id.pool_name, spec, group_nodes)


def _attach_status(
    pool: ScalingGroup, status: GroupStatus, parsed_id: ParsedGroupId
) -> ScalingGroup:
    spec = pool.spec if pool.spec.cloud.platform else replace(pool.spec, cloud=parsed_id.cloud)
    group = replace(pool, status=status, spec=replace(spec, autoscaled=True))
    return _restrict_to_zone(group, parsed_id.zone) if parsed_id.zone else group


def _split_by_zone(pool: ScalingGroup) -> list[ScalingGroup]:
    zones = pool.spec.zones if pool.spec.cloud.sizes_per_zone else ()
    return [_restrict_to_zone(pool, zone) for zone in zones] or [pool]


def _restrict_to_zone(pool: ScalingGroup, zone: str) -> ScalingGroup:
    nodes = [node for node in pool.nodes if node.labels.get(ZONE_LABEL, zone) == zone]
    group = replace(pool, spec=replace(pool.spec, size=None), nodes=nodes, zone=zone)
    if pool.spec.cloud.sizes_per_zone:
        return replace(group, zone_count=len(pool.spec.zones) or 1)
    return replace(group, other_zone_node_count=len(pool.nodes) - len(nodes))


def _attach_simulated_nodes(group: ScalingGroup, simulated_nodes: Sequence[Node]) -> ScalingGroup:
    group_nodes = [
        node for node in simulated_nodes if group.owner_reference in node.metadata.owner_references
    ]
    zone_nodes = [node for node in group_nodes if group.zone in ("", node.labels.get(ZONE_LABEL))]
    other_zone_count = 0 if group.spec.cloud.sizes_per_zone else len(group_nodes) - len(zone_nodes)
    return replace(
        group,
        nodes=[*group.nodes, *zone_nodes],
        other_zone_node_count=group.other_zone_node_count + other_zone_count,
    )
