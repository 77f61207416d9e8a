"""The catalog of instance types in the input. Bit N of a `TypeSet` is the type at index N."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from podfit.autoscalers.karpenter import labels
from podfit.autoscalers.karpenter.labels import ARCH, CAPACITY_TYPE, INSTANCE_TYPE, OS, ZONE_ID
from podfit.autoscalers.karpenter.requirements import Requirements, ValueSet
from podfit.kube.model.karpenter import NODE_POOL_LABEL, NodeClaim, NodePool
from podfit.kube.model.meta import REGION_LABEL, ZONE_LABEL, Metadata
from podfit.kube.model.node import Node
from podfit.kube.model.pools import InstanceType, InstanceTypeSpec, Offering
from podfit.kube.quantity import parse_milli_units, to_scheduler_units
from podfit.kube.requests import is_extended_resource
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.bit_sliced_index import BitSlicedIndex
from podfit.scheduler.cluster import Cluster

Machine = Node | NodeClaim
EPHEMERAL_STORAGE = "ephemeral-storage"


def iter_sample_machines(cluster: Cluster) -> Iterator[Machine]:
    """Yield a NodeClaim and then a node for each type, preferring nodes that Karpenter manages."""
    claims = (claim for claim in cluster.store.iter_objects(NodeClaim) if claim.status.allocatable)
    yield from {c.labels[INSTANCE_TYPE]: c for c in claims if INSTANCE_TYPE in c.labels}.values()
    nodes = cluster.nodes
    for type_nodes in nodes.group_by_label(INSTANCE_TYPE).values():
        node = nodes.objects[
            nodeset.get_first_position(
                type_nodes & nodes.select_by_label_key(NODE_POOL_LABEL) or type_nodes
            )
        ]
        if node.allocatable:
            yield node


def merge_instance_types(
    listed_types: Iterable[InstanceType], samples: Iterable[Machine]
) -> list[InstanceType]:
    """Merge `listed_types` with the types of `samples`, whose reported sizes replace estimates."""
    types = {instance_type.name: instance_type for instance_type in listed_types}
    for name, machine in {sample.labels[INSTANCE_TYPE]: sample for sample in samples}.items():
        inferred = _infer_instance_type(machine)
        if not (listed_type := types.get(name)):
            types[name] = inferred
        elif listed_type.spec.estimated and machine.is_stored:
            # A node has no GPUs until its device plugin runs.
            spec = InstanceTypeSpec(
                {**listed_type.spec.capacity, **inferred.spec.capacity},
                {**listed_type.spec.allocatable, **inferred.spec.allocatable},
                listed_type.spec.offerings,
            )
            types[name] = replace(listed_type, spec=spec)
    return [_apply_defaults(types[name]) for name in sorted(types)]


def _infer_instance_type(machine: Machine) -> InstanceType:
    status = machine.status
    type_labels = {
        labels.normalize_type_key(key): value
        for key, value in machine.labels.items()
        if key in (ARCH, OS) or key.startswith(labels.TYPE_PREFIXES)
    }
    if cpu := status.capacity.get("cpu"):
        for key in (labels.AWS_PREFIX + "cpu", labels.AZURE_PREFIX + "cpu"):
            type_labels.setdefault(key, str(parse_milli_units(cpu) // 1000))
    capacity, allocatable = (
        {resource: amount for resource, amount in amounts.items() if parse_milli_units(amount)}
        for amounts in (status.capacity, status.allocatable)
    )
    return InstanceType(
        metadata=Metadata(machine.labels[INSTANCE_TYPE], labels=type_labels),
        spec=InstanceTypeSpec({**allocatable, **capacity}, allocatable or capacity),
    )


def _apply_defaults(instance_type: InstanceType) -> InstanceType:
    """Return `instance_type` with the sizes and labels that a hand-written one may omit."""
    spec, type_labels = instance_type.spec, instance_type.labels
    if not (spec.capacity and spec.allocatable):
        size = spec.capacity or spec.allocatable
        spec = replace(spec, capacity=size, allocatable=size, estimated=not spec.allocatable)
    if labels.AWS_PREFIX + "family" not in type_labels:
        type_labels = labels.infer_type_labels(instance_type.name) | {
            labels.normalize_type_key(k): v for k, v in type_labels.items()
        }
    metadata = Metadata(
        instance_type.name, labels={INSTANCE_TYPE: instance_type.name, **type_labels}
    )
    return InstanceType(metadata=metadata, spec=spec)


TypeSet = int

DEFAULT_MAX_PODS = 110
"""The kubelet's default `maxPods`, for a type that does not specify one."""
_MAX_TYPES_PER_CLAIM = 600
_DEFAULT_OFFERINGS = (Offering(),)
_NON_DEVICE_RESOURCES = {"vpc.amazonaws.com/pod-eni", "vpc.amazonaws.com/PrivateIPv4Address"}


class OfferingKey(NamedTuple):
    """The zone and capacity type of an offering."""

    zone: str
    capacity_type: str


class _CatalogSources(NamedTuple):
    listed_types: tuple[InstanceType, ...]
    samples: tuple[Machine, ...]
    zones: tuple[tuple[str, str], ...]
    """Pairs of zone name and zone ID. The ID is empty if no node has it."""
    regions: tuple[str, ...]
    complete: bool

    def __hash__(self) -> int:
        """Hash the lengths, as objects are unhashable. Equality is fast, as forks share objects."""
        return hash((len(self.listed_types), len(self.samples), self.zones))


class InstanceTypeCatalog:
    def __init__(self, sources: _CatalogSources) -> None:
        self.types = merge_instance_types(sources.listed_types, sources.samples)
        self.names = [instance_type.name for instance_type in self.types]
        self.all: TypeSet = (1 << len(self.types)) - 1
        self.has_type_list = bool(sources.listed_types)
        """True if files list the cloud's types. Nodes show only the types in use."""
        self.complete = sources.complete and self.has_type_list
        self.zone_ids = dict(sources.zones)
        self.region = sources.regions[0] if len(sources.regions) == 1 else None
        listed_names = {instance_type.name for instance_type in sources.listed_types}
        self._listed_types = nodeset.from_flags([name in listed_names for name in self.names])
        self.label_keys = frozenset[str]().union(
            *(instance_type.labels for instance_type in self.types)
        )
        self.types_without_zones = nodeset.from_flags(
            [not any(o.zone for o in t.spec.offerings) for t in self.types]
        )
        self.estimated_names = frozenset(
            instance_type.name for instance_type in self.types if instance_type.spec.estimated
        )
        self._expanded_offerings: dict[tuple[str, str], list[OfferingKey]] = {}
        self._types_by_offering = self._index_offerings()
        self.lacks_zones = not any(offering_key.zone for offering_key in self._types_by_offering)
        self._label_indexes: dict[str, dict[str, TypeSet]] = {}
        self._match_cache: dict[tuple[str, ValueSet], tuple[TypeSet, TypeSet]] = {}
        self._resource_indexes: dict[tuple[str, bool], BitSlicedIndex] = {}

    def _index_offerings(self) -> dict[OfferingKey, TypeSet]:
        """Index types by offering.

        An omitted field means all known zones, or spot and on-demand.
        """
        declared: dict[tuple[str, str], TypeSet] = defaultdict(int)
        for index, instance_type in enumerate(self.types):
            for offering in instance_type.spec.offerings or _DEFAULT_OFFERINGS:
                declared[offering.zone, offering.capacity_type] |= 1 << index
        zones = sorted({*self.zone_ids, *(zone for zone, _ in declared if zone)}) or [""]
        offerings: dict[OfferingKey, TypeSet] = defaultdict(int)
        for (zone, capacity_type), types in declared.items():
            expanded = product(
                [zone] if zone else zones,
                [capacity_type] if capacity_type else ["spot", "on-demand"],
            )
            self._expanded_offerings[zone, capacity_type] = [
                OfferingKey(*offering_key) for offering_key in expanded
            ]
            for offering_key in self._expanded_offerings[zone, capacity_type]:
                offerings[offering_key] |= types
        return {offering_key: types for offering_key, types in sorted(offerings.items()) if types}

    def group_by_label(self, key: str) -> Mapping[str, TypeSet]:
        """Return the types for each value of label `key`."""
        if key not in self._label_indexes:
            types_by_value: dict[str, TypeSet] = defaultdict(int)
            if key in labels.OFFERING_LABELS:
                for offering_key, types in self._types_by_offering.items():
                    types_by_value[self.get_offering_labels(offering_key).get(key, "")] |= types
            elif key == REGION_LABEL and self.region:
                types_by_value[self.region] = self.all
            elif (type_label := labels.normalize_type_key(key)) in self.label_keys:
                for index, instance_type in enumerate(self.types):
                    types_by_value[instance_type.labels.get(type_label, "")] |= 1 << index
            self._label_indexes[key] = {
                value: types for value, types in types_by_value.items() if value
            }
        return self._label_indexes[key]

    def match_requirement(self, key: str, values: ValueSet) -> tuple[TypeSet, TypeSet]:
        """Return the types whose label `key` is in `values`, and those for which it is unknown."""
        if (key, values) not in self._match_cache:
            domains = self.group_by_label(key)
            matching = nodeset.union(types for value, types in domains.items() if value in values)
            unlabeled = self.all & ~nodeset.union(domains.values())
            absent = unknown = 0
            if key.startswith(labels.TYPE_PREFIXES):
                # The label is absent from a type if the files define it for other types only.
                is_label_known = self.complete or self._listed_types & ~unlabeled
                absent = unlabeled & self._listed_types if is_label_known else 0
                unknown = unlabeled & ~absent
            elif key == labels.OS:
                unknown = 0 if "linux" in values else unlabeled
            matching |= unlabeled & ~unknown & ~(0 if values.allows_absence else absent)
            self._match_cache[key, values] = matching, unknown
        return self._match_cache[key, values]

    def get_offering_labels(self, offering_key: OfferingKey) -> dict[str, str]:
        values = offering_key.zone, offering_key.capacity_type, self.zone_ids.get(offering_key.zone)
        offering_labels = dict(zip((ZONE_LABEL, CAPACITY_TYPE, ZONE_ID), values, strict=True))
        offering_labels |= dict.fromkeys(
            labels.AKS_PRIORITY_LABELS, labels.AKS_PRIORITY_VALUES.get(offering_key.capacity_type)
        )
        return {key: value for key, value in offering_labels.items() if value}

    def filter_offerings(self, requirements: Requirements) -> dict[OfferingKey, TypeSet]:
        offerings = self._types_by_offering
        for key in requirements.keys() & labels.OFFERING_LABELS:
            if self.group_by_label(key):
                values = requirements[key]
                offerings = {
                    offering: t
                    for offering, t in offerings.items()
                    if self.get_offering_labels(offering).get(key, "") in values
                }
        return offerings

    def _iter_by_price(
        self, types: TypeSet, requirements: Requirements
    ) -> Iterator[tuple[int, OfferingKey]]:
        """Yield the index of each of `types` once, with its cheapest offering, in price order."""
        offerings, remaining = (
            self.filter_offerings(requirements),
            set(nodeset.list_positions(types)),
        )
        for index, offering in self._sorted_offerings:
            if index in remaining:
                for offering_key in self._expanded_offerings[offering.zone, offering.capacity_type]:
                    if offering_key in offerings:
                        remaining.remove(index)
                        yield index, offering_key
                        break

    @cached_property
    def _sorted_offerings(self) -> list[tuple[int, Offering]]:
        """Offerings by price. Unpriced types sort by size, with those that have devices last."""
        cpu, memory = (
            self.get_resource_index("cpu").amounts,
            self.get_resource_index("memory").amounts,
        )
        sizes = [
            (
                any(
                    map(
                        is_extended_resource,
                        instance_type.spec.capacity.keys() - _NON_DEVICE_RESOURCES,
                    )
                ),
                *size,
            )
            for instance_type, *size in zip(self.types, cpu, memory, strict=True)
        ]
        offerings = [
            (index, offering)
            for index in sorted(range(len(sizes)), key=sizes.__getitem__)
            for offering in self.types[index].spec.offerings or _DEFAULT_OFFERINGS
        ]
        return sorted(offerings, key=lambda pair: pair[1].price or math.inf)

    def find_cheapest(self, types: TypeSet, requirements: Requirements) -> tuple[int, OfferingKey]:
        return next(self._iter_by_price(types, requirements))

    def list_claim_types(self, types: TypeSet, requirements: Requirements) -> list[str]:
        if nodeset.count_nodes(types) > _MAX_TYPES_PER_CLAIM:
            cheapest = islice(self._iter_by_price(types, requirements), _MAX_TYPES_PER_CLAIM)
            types = nodeset.from_positions([index for index, _ in cheapest])
        return nodeset.select_values(types, self.names)

    def get_resource_index(self, resource: str, *, capacity: bool = False) -> BitSlicedIndex:
        """Return the index of each type's allocatable `resource`, or of its capacity if
        `capacity`.
        """
        if (resource, capacity) not in self._resource_indexes:
            sizes = (t.spec.capacity if capacity else t.spec.allocatable for t in self.types)
            default = DEFAULT_MAX_PODS if resource == "pods" else 0
            amounts = [
                to_scheduler_units(resource, parse_milli_units(size.get(resource, default)))
                for size in sizes
            ]
            self._resource_indexes[resource, capacity] = BitSlicedIndex(amounts)
        return self._resource_indexes[resource, capacity]

    def select_fitting(self, resource: str, amount: int) -> TypeSet:
        return (
            self.all & ~self.get_resource_index(resource).select_below(amount)
            if amount > 0
            else self.all
        )

    def find_largest(self, resource: str, types: TypeSet) -> tuple[int, str]:
        """Return the largest allocatable `resource` among `types`, and that type's name."""
        amounts = nodeset.select_values(types, self.get_resource_index(resource).amounts)
        return max(amounts), nodeset.select_values(types, self.names)[amounts.index(max(amounts))]

    def find_smallest(self, resource: str, types: TypeSet) -> tuple[int, str]:
        """Return the smallest capacity of `resource` among `types`, and that type's name."""
        amounts = nodeset.select_values(
            types, self.get_resource_index(resource, capacity=True).amounts
        )
        return min(amounts), nodeset.select_values(types, self.names)[amounts.index(min(amounts))]

    def select_within_limit(self, resource: str, limit: int) -> TypeSet:
        return (
            self.get_resource_index(resource, capacity=True).select_below(limit + 1)
            if limit >= 0
            else 0
        )


def get_catalog(cluster: Cluster) -> InstanceTypeCatalog:
    nodes, store = cluster.nodes, cluster.store
    zones = dict.fromkeys(_iter_pool_zones(store.iter_objects(NodePool)), "")
    for zone, zone_nodes in nodes.group_by_label(ZONE_LABEL).items():
        node_index = nodeset.get_first_position(
            zone_nodes & nodes.select_by_label_key(ZONE_ID) or zone_nodes
        )
        zones[zone] = nodes.objects[node_index].labels.get(ZONE_ID, "")
    return _get_cached_catalog(
        _CatalogSources(
            tuple(store.iter_objects(InstanceType)),
            tuple(iter_sample_machines(cluster)),
            tuple(sorted(zones.items())),
            tuple(nodes.group_by_label(REGION_LABEL)),
            cluster.coverage.complete,
        )
    )


_get_cached_catalog = lru_cache(maxsize=2)(InstanceTypeCatalog)


def _iter_pool_zones(pools: Iterable[NodePool]) -> Iterator[str]:
    for pool in pools:
        for requirement in pool.spec.template.spec.requirements:
            if labels.normalize_key(requirement.key) == ZONE_LABEL and requirement.operator == "In":
                yield from requirement.values
