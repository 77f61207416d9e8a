"""The devices that each node can use, grouped from ResourceSlices into pools."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from podfit.kube.cel.matching import SelectorInput
from podfit.kube.model.devices import Device, DeviceAttribute, NodeAccess, ResourceSlice
from podfit.kube.quantity import parse_milli_units
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.node_index import NodeIndex
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.node_affinity import match_any_term

PoolId = tuple[str, str]
"""The driver name and the pool name."""
CounterId = tuple[str, str]
"""The counter set name and the counter name."""
# The API server drops these device fields unless their feature gate is enabled.
_FEATURE_GATED_FIELDS: dict[Feature, dict[str, Any]] = {
    Feature.DEVICE_TAINTS: {"taints": ()},
    Feature.PARTITIONABLE_DEVICES: {"consumes_counters": ()},
    Feature.CONSUMABLE_CAPACITY: {"allow_multiple_allocations": False},
}


class PooledDevice(Struct, frozen=True, eq=False):
    pool: PoolId
    device: Device
    access: NodeAccess
    subject: SelectorInput
    counters: Mapping[CounterId, int]
    """The amounts that it consumes from its pool's shared counters."""

    @property
    def name(self) -> str:
        return self.device.name

    def get_attribute(self, qualified_name: str) -> DeviceAttribute | None:
        """Look up `qualified_name`. The domain of an unqualified attribute is the driver name."""
        attributes = self.device.attributes
        return attributes.get(qualified_name) or attributes.get(
            qualified_name.removeprefix(f"{self.pool[0]}/")
        )


class Pool(Struct, frozen=True, eq=False):
    """A resource pool, as visible from one node."""

    id: PoolId
    devices: Sequence[PooledDevice]
    all_devices: Sequence[PooledDevice]
    """`devices` plus those that only other nodes can use."""
    counters: Mapping[CounterId, int]
    is_incomplete: bool
    validation_error: str
    """The scheduler's error text, or empty if the pool is valid."""
    is_skipped: bool
    """Whether the scheduler ignores the pool's devices."""


class NodeDevices(Struct, frozen=True, eq=False):
    """The pools shared by a group of nodes that can all use the same devices."""

    pools: Sequence[Pool]
    version: Version
    allocation_cache: dict[Hashable, Any] = field(default_factory=dict)
    """Earlier allocator results for these pools."""

    @property
    def devices(self) -> list[PooledDevice]:
        return [device for pool in self.pools for device in pool.devices]


class _SlicePart(NamedTuple):
    """A ResourceSlice, or one device of a slice with `perDeviceNodeSelection`."""

    slice: ResourceSlice
    access: NodeAccess
    devices: Sequence[PooledDevice]


def _get_pool_id(resource_slice: ResourceSlice) -> PoolId:
    return resource_slice.spec.driver, resource_slice.spec.pool.name


def _split_slice(resource_slice: ResourceSlice, version: Version) -> list[_SlicePart]:
    spec, pool = resource_slice.spec, _get_pool_id(resource_slice)
    disabled = (
        ()
        if resource_slice.is_stored
        else (fields for f, fields in _FEATURE_GATED_FIELDS.items() if not version.has_feature(f))
    )
    dropped = {name: value for fields in disabled for name, value in fields.items()}
    devices = [
        PooledDevice(
            pool,
            device,
            device if spec.per_device_node_selection else spec,
            SelectorInput.from_device(spec.driver, device),
            {
                (used.counter_set, name): parse_milli_units(amount.value)
                for used in device.consumes_counters
                for name, amount in used.counters.items()
            },
        )
        for device in (replace(raw_device, **dropped) for raw_device in spec.devices)
    ]
    if spec.per_device_node_selection and devices:
        return [_SlicePart(resource_slice, device.access, [device]) for device in devices]
    return [_SlicePart(resource_slice, spec, devices)]


def find_accessible_nodes(access: NodeAccess, nodes: NodeIndex) -> NodeSet:
    if access.node_name:
        return nodes.select_by_name(access.node_name)
    if access.node_selector:
        return match_any_term(access.node_selector.node_selector_terms, nodes)
    return nodes.all if access.all_nodes else 0


def _validate_pool(devices: Sequence[PooledDevice], counters: Mapping[CounterId, int]) -> str:
    for name, count in Counter(device.name for device in devices).items():
        if count > 1:
            return f"duplicate device name {name}"
    for counter_set, name in (counter for device in devices for counter in device.counters):
        if (counter_set, name) not in counters:
            return f"counter {name} not found in counter set {counter_set}"
    return ""


class _NodeDeviceMap(NamedTuple):
    nodes: NodeIndex
    nodes_by_devices: Mapping[NodeDevices, NodeSet]
    devices_by_node: Mapping[int, NodeDevices]


class _SliceIndex:
    """The devices of all ResourceSlices, cached until the slices change."""

    def __init__(self, slices: Iterable[ResourceSlice], version: Version) -> None:
        self._version = version
        self._checks_whole_pools = version.has_feature(Feature.COMPLETE_DEVICE_POOLS)
        ordered = sorted(slices, key=attrgetter("spec.driver", "spec.pool.name", "name"))
        self._parts = [
            part for resource_slice in ordered for part in _split_slice(resource_slice, version)
        ]
        self._by_pool: dict[PoolId, list[_SlicePart]] = defaultdict(list)
        for part in self._parts:
            self._by_pool[_get_pool_id(part.slice)].append(part)
        self._devices_cache: dict[tuple[int, ...], NodeDevices] = {}
        self._last_map: _NodeDeviceMap | None = None

    def get_device_map(self, nodes: NodeIndex) -> _NodeDeviceMap:
        if not self._last_map or self._last_map.nodes is not nodes:
            visible: dict[int, list[int]] = {node: [] for node in nodes.position.values()}
            for i, part in enumerate(self._parts):
                for node in nodeset.list_positions(find_accessible_nodes(part.access, nodes)):
                    visible[node].append(i)
            by_node = {node: self._gather_pools(tuple(parts)) for node, parts in visible.items()}
            groups = defaultdict(list)
            for node, devices in by_node.items():
                groups[devices].append(node)
            self._last_map = _NodeDeviceMap(
                nodes, {d: nodeset.from_positions(group) for d, group in groups.items()}, by_node
            )
        return self._last_map

    def _gather_pools(self, part_indexes: tuple[int, ...]) -> NodeDevices:
        if part_indexes not in self._devices_cache:
            by_pool = defaultdict(list)
            for part in map(self._parts.__getitem__, part_indexes):
                by_pool[_get_pool_id(part.slice)].append(part)
            pools = (self._build_pool(pool, parts) for pool, parts in by_pool.items())
            self._devices_cache[part_indexes] = NodeDevices(
                list(filter(None, pools)), self._version
            )
        return self._devices_cache[part_indexes]

    def _build_pool(self, pool: PoolId, visible: list[_SlicePart]) -> Pool | None:
        """Build the newest generation of `pool`. Return None if that excludes this node."""
        generation = max(part.slice.spec.pool.generation for part in visible)
        visible = [part for part in visible if part.slice.spec.pool.generation == generation]
        all_parts = [p for p in self._by_pool[pool] if p.slice.spec.pool.generation == generation]
        expected = visible[0].slice.spec.pool.resource_slice_count or 1
        is_incomplete = len({part.slice.name for part in visible}) != expected
        if is_incomplete and self._checks_whole_pools:
            if any(part.slice.spec.pool.generation > generation for part in self._by_pool[pool]):
                return None
            is_incomplete = len({part.slice.name for part in all_parts}) != expected
        counters = {
            (shared.name, name): parse_milli_units(amount.value)
            for part in all_parts
            for shared in part.slice.spec.shared_counters
            for name, amount in shared.counters.items()
        }
        devices = [device for part in visible for device in part.devices]
        skip_validation = is_incomplete and self._checks_whole_pools
        error = "" if skip_validation else _validate_pool(devices, counters)
        is_skipped = self._checks_whole_pools and bool(is_incomplete or error)
        all_devices = [device for part in all_parts for device in part.devices]
        return Pool(pool, devices, all_devices, counters, is_incomplete, error, is_skipped)


def _create_index_cache(_: ObjectStore) -> dict[Version, _SliceIndex]:
    return {}


def _get_device_map(cluster: Cluster) -> _NodeDeviceMap:
    indexes = cluster.store.get_index(_create_index_cache, ResourceSlice)
    if (version := cluster.scheduler.version) not in indexes:
        indexes[version] = _SliceIndex(cluster.store.iter_objects(ResourceSlice), version)
    return indexes[version].get_device_map(cluster.nodes)


def group_nodes_by_devices(cluster: Cluster) -> Mapping[NodeDevices, NodeSet]:
    """Partition the nodes by the devices that they can use."""
    return _get_device_map(cluster).nodes_by_devices


def get_node_devices(cluster: Cluster, node: int) -> NodeDevices:
    return _get_device_map(cluster).devices_by_node[node]
