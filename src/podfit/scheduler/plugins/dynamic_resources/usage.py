"""The allocated devices, and the consumed capacity of shared devices."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from podfit.kube.model.devices import AllocatedDevice, DeviceCapacity, ExactRequest, ResourceClaim
from podfit.kube.quantity import Quantity, parse_milli_units
from podfit.kube.store.object_store import ObjectStore
from podfit.scheduler.plugins.dynamic_resources.pools import (
    CounterId,
    NodeDevices,
    Pool,
    PooledDevice,
    PoolId,
)


class DeviceAllocation(NamedTuple):
    claim: ResourceClaim
    result: AllocatedDevice


class DeviceUsage:
    """Immutable allocation state. In a new instance every device is free."""

    def __init__(self) -> None:
        self._claims: dict[int, ResourceClaim] = {}
        self._allocations: dict[PoolId, dict[str, list[DeviceAllocation]]] = {}
        self._states: dict[PoolId, Hashable] = {}

    @staticmethod
    def from_store(store: ObjectStore) -> "DeviceUsage":
        return store.get_index(_compute_usage, ResourceClaim)

    def with_claims(self, claims: Iterable[ResourceClaim]) -> "DeviceUsage":
        """Return the usage for `claims`, recomputing only the pools whose claims changed."""
        usage = DeviceUsage()
        usage._claims = {id(claim): claim for claim in claims}
        removed = [self._claims[key] for key in self._claims.keys() - usage._claims.keys()]
        added = [claim for key, claim in usage._claims.items() if key not in self._claims]
        changed_pools = {(r.driver, r.pool) for claim in (*removed, *added) for r in claim.devices}
        allocations = [
            allocation
            for pool in changed_pools
            for device_allocations in self._allocations.get(pool, {}).values()
            for allocation in device_allocations
            if id(allocation.claim) in usage._claims
        ]
        allocations += (
            DeviceAllocation(c, r) for c in added for r in c.devices if not r.admin_access
        )
        usage._allocations = self._allocations | {pool: {} for pool in changed_pools}
        for allocation in allocations:
            result = allocation.result
            usage._allocations[result.driver, result.pool].setdefault(result.device, []).append(
                allocation
            )
        usage._states = self._states | {
            pool: _build_pool_state_key(usage._allocations[pool]) for pool in changed_pools
        }
        return usage

    def get_allocations(self, device: PooledDevice) -> list[DeviceAllocation]:
        return self._allocations.get(device.pool, {}).get(device.name, [])

    def is_exclusively_allocated(self, device: PooledDevice) -> bool:
        return any(not allocation.result.share_id for allocation in self.get_allocations(device))

    def get_remaining_capacity(self, device: PooledDevice, capacity: str) -> int:
        shares = (
            allocation.result.consumed_capacity for allocation in self.get_allocations(device)
        )
        consumed = sum(parse_milli_units(share.get(capacity, 0)) for share in shares)
        return parse_milli_units(device.device.capacity[capacity].value) - consumed

    def has_capacity(
        self, device: PooledDevice, share: Mapping[str, int] | None, assigned: Mapping[str, int]
    ) -> bool:
        return share is not None and all(
            amount + assigned.get(name, 0) <= self.get_remaining_capacity(device, name)
            for name, amount in share.items()
        )

    def find_exhausted_counter(
        self, device: PooledDevice, pool: Pool, assigned: Iterable[PooledDevice] = ()
    ) -> CounterId | None:
        """Return a shared counter of `pool` that has too little left for `device`, if any."""
        in_use = [*assigned, *filter(self.get_allocations, pool.all_devices)]
        for counter, amount in device.counters.items():
            used = sum(other.counters.get(counter, 0) for other in in_use)
            if used + amount > pool.counters.get(counter, 0):
                return counter
        return None

    def get_state_key(self, devices: NodeDevices) -> Hashable:
        """Return a cache key that changes whenever the allocations in the pools of `devices` do."""
        return tuple([self._states.get(pool.id) for pool in devices.pools])


def _build_pool_state_key(by_device: Mapping[str, list[DeviceAllocation]]) -> Hashable:
    return frozenset(
        (name, i, result.share_id and tuple(result.consumed_capacity.items()))
        for name, allocations in by_device.items()
        for i, (_, result) in enumerate(allocations)
    )


def _create_usage_cache(_: ObjectStore) -> list[DeviceUsage]:
    """Create a one-entry cache shared by all forks, which usually differ by a single claim."""
    return [DeviceUsage()]


def _compute_usage(store: ObjectStore) -> DeviceUsage:
    latest = store.get_index(_create_usage_cache)
    latest[0] = latest[0].with_claims(store.iter_objects(ResourceClaim))
    return latest[0]


def compute_consumed_capacity(
    request: ExactRequest, device: PooledDevice
) -> Mapping[str, int] | None:
    """Return the capacity that `request` would consume, or None if `device` cannot provide it."""
    requested, capacity = request.capacity.requests, device.device.capacity
    if not requested.keys() <= capacity.keys():
        return None
    if not (requested or device.device.allow_multiple_allocations):
        return {}
    share = {
        name: _round_up_request(requested.get(name), amount) for name, amount in capacity.items()
    }
    return share if all(share[name] <= _get_max_request(capacity[name]) for name in share) else None


def _round_up_request(requested: Quantity | None, capacity: DeviceCapacity) -> int:
    """Round `requested` up to the next amount that the request policy of `capacity` allows."""
    policy = capacity.request_policy
    if requested is None:
        return parse_milli_units(capacity.value if policy.default is None else policy.default)
    if policy.valid_range.min is None:
        sufficient = (
            parse_milli_units(value)
            for value in policy.valid_values
            if parse_milli_units(value) >= parse_milli_units(requested)
        )
        return min(sufficient, default=parse_milli_units(requested))
    minimum, step = (
        parse_milli_units(policy.valid_range.min),
        parse_milli_units(policy.valid_range.step or 0) or 1,
    )
    return minimum + -(-max(parse_milli_units(requested) - minimum, 0) // step) * step


def _get_max_request(capacity: DeviceCapacity) -> int:
    policy = capacity.request_policy
    bounds = [capacity.value, policy.valid_range.max, *policy.valid_values[-1:]]
    return min(parse_milli_units(bound) for bound in bounds if bound is not None)
