"""The backtracking search for devices that satisfy all requests on one node."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from podfit.kube.versions.features import Feature
from podfit.scheduler import messages
from podfit.scheduler.messages import MessageTemplate
from podfit.scheduler.plugins.dynamic_resources.pools import NodeDevices, Pool, PooledDevice
from podfit.scheduler.plugins.dynamic_resources.requests import (
    Request,
    RequestOption,
    SelectorMismatch,
)
from podfit.scheduler.plugins.dynamic_resources.usage import DeviceUsage, compute_consumed_capacity

MAX_DEVICES_PER_CLAIM = 32


class DeviceAssignment(NamedTuple):
    option: RequestOption
    device: PooledDevice
    share: Mapping[str, int]


class SelectorFailure(Struct, frozen=True):
    """A selector that raised an error on a device, or that was not evaluated."""

    claim: int
    device: str
    mismatch: SelectorMismatch


class ClaimFailure(Struct, frozen=True):
    """Any other error that aborts the scheduling cycle."""

    claim: int
    message_template: MessageTemplate
    args: tuple[str, ...]
    """The arguments of the message template, except the claim's name."""


class SearchLimitExceeded(Struct, frozen=True):
    pass


AllocationFailure = SelectorFailure | ClaimFailure | SearchLimitExceeded
_Candidate = PooledDevice | AllocationFailure


class _SearchAbortedError(Exception):
    def __init__(self, failure: AllocationFailure | None) -> None:
        self.failure = failure


class SearchBudget(Struct):
    """The number of devices that the searches for one pod may still try."""

    steps: int


def allocate_devices(
    requests: Sequence[Request], devices: NodeDevices, usage: DeviceUsage, budget: SearchBudget
) -> list[DeviceAssignment] | AllocationFailure | None:
    """Return the assignments or a failure, or None if `requests` cannot all be satisfied."""
    try:
        assignments = _Search(requests, devices, usage, budget).run()
        if assignments and any(device.counters for device in devices.devices):
            return _CounterLeakingSearch(requests, devices, usage, budget).run()
        return assignments
    except _SearchAbortedError as error:
        return error.failure
    except RecursionError:
        return SearchLimitExceeded()


class _Search:
    """A depth-first search that finds the same devices and the same errors as the scheduler.

    Unlike the scheduler, it skips a device that is equivalent to one that already failed.
    """

    def __init__(
        self,
        requests: Sequence[Request],
        devices: NodeDevices,
        usage: DeviceUsage,
        budget: SearchBudget,
    ) -> None:
        self._requests, self._usage, self._budget = requests, usage, budget
        self._pools = {pool.id: pool for pool in devices.pools}
        self._candidates = {
            option: list(self._iter_candidates(option))
            for request in requests
            for option in request
        }
        self._assignments: list[DeviceAssignment] = []
        self._has_feature = devices.version.has_feature
        self._unreleased: set[PooledDevice] = set()
        self._equivalence_keys: dict[PooledDevice, Hashable] = {}

    def run(self) -> list[DeviceAssignment] | None:
        min_counts = Counter[int]()
        for request in self._requests:
            for option in (option for option in request if option.spec.requests_all_devices):
                self._raise_on_failure(self._candidates[option])
            min_counts[request[0].claim] += min(map(self._count_needed, request))
        for claim, count in min_counts.items():
            if count > MAX_DEVICES_PER_CLAIM:
                args = str(count), str(MAX_DEVICES_PER_CLAIM)
                raise _SearchAbortedError(ClaimFailure(claim, messages.TOO_MANY_DEVICES, args))
        return self._assignments if self._allocate_from(0) else None

    def _iter_candidates(self, option: RequestOption) -> Iterator[_Candidate]:
        requests_all = option.spec.requests_all_devices
        for pool in self._pools.values():
            if failure := _check_pool(pool, option):
                yield failure
            for device in () if pool.is_skipped else pool.devices:
                if not (
                    requests_all or option.spec.admin_access
                ) and self._usage.is_exclusively_allocated(device):
                    continue
                if mismatch := option.find_mismatch(device):
                    if not mismatch.is_false:
                        yield SelectorFailure(option.claim, device.name, mismatch)
                elif self._has_capacity(option, device, ()):
                    yield device

    def _count_needed(self, option: RequestOption) -> int:
        return len(self._candidates[option]) if option.spec.requests_all_devices else option.count

    def _raise_on_failure(self, candidates: Sequence[_Candidate]) -> None:
        for candidate in candidates:
            if not isinstance(candidate, PooledDevice):
                raise _SearchAbortedError(candidate)

    def _allocate_from(self, index: int) -> bool:
        """Allocate the request at `index` and all later ones. Return True on success."""
        if index == len(self._requests):
            return True
        return any(self._allocate_option(index, option) for option in self._requests[index])

    def _allocate_option(self, index: int, option: RequestOption, assigned: int = 0) -> bool:
        needed, candidates = self._count_needed(option), self._candidates[option]
        claim_total = sum(
            assignment.option.claim == option.claim for assignment in self._assignments
        )
        if (
            not needed
            and option.spec.requests_all_devices
            and not self._has_feature(Feature.ALLOCATE_ALL_REQUIRES_DEVICE)
        ):
            return self._allocate_from(index + 1)
        if not needed or needed - assigned > MAX_DEVICES_PER_CLAIM - claim_total:
            return False
        if option.spec.requests_all_devices:
            return self._allocate_all(index, option, candidates[assigned:])
        return self._allocate_exact(index, option, candidates, needed - assigned)

    def _allocate_all(
        self, index: int, option: RequestOption, candidates: Sequence[_Candidate]
    ) -> bool:
        start, next_option = len(self._assignments), option.continuation
        for device in candidates[:1] if next_option else candidates:
            assert isinstance(device, PooledDevice)
            if not self._is_available(option, device):
                break
            if option.find_untolerated_taint(device):
                self._reject_device(device)
                break
            if not self._satisfies_constraints(option, device):
                args = option.name.rpartition("/")[2], "/".join((*device.pool, device.name))
                raise _SearchAbortedError(
                    ClaimFailure(option.claim, messages.CONSTRAINT_BROKEN, args)
                )
            self._assign_device(option, device)
        else:
            if (
                self._allocate_option(index, next_option, assigned=1)
                if next_option
                else self._allocate_from(index + 1)
            ):
                return True
        if not self._has_feature(Feature.ALLOCATE_ALL_BACKTRACKS):
            raise _SearchAbortedError(None)
        if not (self._has_feature(Feature.ALLOCATE_ALL_ROLLS_BACK) or option.spec.admin_access):
            self._unreleased.update(assignment.device for assignment in self._assignments[start:])
        del self._assignments[start:]
        return False

    def _allocate_exact(
        self, index: int, option: RequestOption, candidates: Sequence[_Candidate], needed: int
    ) -> bool:
        if not needed:
            return self._allocate_from(index + 1)
        tried: set[Hashable] = set()
        can_reuse = not self._consumes_device(option)
        for i, device in enumerate(candidates):
            if len(candidates) - i < needed and not can_reuse:
                self._raise_on_failure(candidates[i:])
                break
            if not isinstance(device, PooledDevice):
                raise _SearchAbortedError(device)
            if tried and self._get_equivalence_key(device) in tried:
                continue
            if self._check_device(option, device):
                self._assign_device(option, device)
                if self._allocate_exact(
                    index, option, candidates[i if can_reuse else i + 1 :], needed - 1
                ):
                    return True
                self._assignments.pop()
                tried.add(self._get_equivalence_key(device))
        return False

    def _consumes_device(self, option: RequestOption) -> bool:
        return not option.spec.admin_access or self._has_feature(Feature.ADMIN_ACCESS_DEVICE_UNIQUE)

    def _check_device(self, option: RequestOption, device: PooledDevice) -> bool:
        if not self._is_available(option, device):
            return False
        if option.find_untolerated_taint(device) or not self._satisfies_constraints(option, device):
            self._reject_device(device)
            return False
        return True

    def _reject_device(self, device: PooledDevice) -> None:
        """Handle an available `device` that fails a taint or a constraint.

        Subclasses override it.
        """

    def _list_counter_consumers(self) -> Iterable[PooledDevice]:
        """Return the devices that consume shared counters in this search."""
        return {assignment.device for assignment in self._assignments}

    def _assign_device(self, option: RequestOption, device: PooledDevice) -> None:
        self._assignments.append(
            DeviceAssignment(option, device, compute_consumed_capacity(option.spec, device) or {})
        )

    def _get_equivalence_key(self, device: PooledDevice) -> Hashable:
        """Return a key that is equal for devices that are interchangeable in every request."""
        if device not in self._equivalence_keys:
            is_unique = device.counters or device.device.allow_multiple_allocations
            self._equivalence_keys[device] = (
                is_unique and device,
                *(
                    (
                        device in candidates,
                        option.find_untolerated_taint(device),
                        *(device.get_attribute(c.attribute) for _, c in option.constraints),
                    )
                    for option, candidates in self._candidates.items()
                ),
            )
        in_claims = tuple(
            assignment.option.claim
            for assignment in self._assignments
            if assignment.device is device
        )
        return (
            self._equivalence_keys[device],
            self._usage.is_exclusively_allocated(device),
            in_claims,
        )

    def _is_available(self, option: RequestOption, device: PooledDevice) -> bool:
        self._budget.steps -= 1
        if self._budget.steps < 0:
            raise _SearchAbortedError(SearchLimitExceeded())
        if not self._consumes_device(option):
            return True
        existing = [
            p for p in self._assignments if p.device is device and self._consumes_device(p.option)
        ]
        is_shared = device.device.allow_multiple_allocations
        if option.spec.admin_access:
            in_use = not is_shared and any(
                assignment.option.claim == option.claim for assignment in existing
            )
        else:
            in_use = self._usage.is_exclusively_allocated(device) or (
                bool(existing) and not is_shared
            )
            in_use |= device in self._unreleased
        if in_use or not self._has_capacity(option, device, existing):
            return False
        is_counted = is_shared and bool(existing or self._usage.get_allocations(device))
        return is_counted or not device.counters or self._has_counters(device)

    def _has_capacity(
        self, option: RequestOption, device: PooledDevice, existing: Sequence[DeviceAssignment]
    ) -> bool:
        assigned = Counter[str]()
        for assignment in existing:
            assigned.update(assignment.share)
        return self._usage.has_capacity(
            device, compute_consumed_capacity(option.spec, device), assigned
        )

    def _has_counters(self, device: PooledDevice) -> bool:
        assigned = [other for other in self._list_counter_consumers() if other.pool == device.pool]
        return not self._usage.find_exhausted_counter(device, self._pools[device.pool], assigned)

    def _satisfies_constraints(self, option: RequestOption, device: PooledDevice) -> bool:
        for index, constraint in option.constraints:
            if not (value := device.get_attribute(constraint.attribute)):
                return False
            other_values = {
                assignment.device.get_attribute(constraint.attribute)
                for assignment in self._assignments
                if assignment.option.claim == option.claim
                and (index, constraint) in assignment.option.constraints
            }
            if other_values - {value} if constraint.match_attribute else value in other_values:
                return False
        return True


class _CounterLeakingSearch(_Search):
    """A search that reproduces the scheduler's exact steps, for partitionable devices.

    The scheduler does not release the counters of a partition that it rejects for a taint or a
    constraint. It can therefore miss a solution, and no step may be skipped.
    """

    def __init__(
        self,
        requests: Sequence[Request],
        devices: NodeDevices,
        usage: DeviceUsage,
        budget: SearchBudget,
    ) -> None:
        super().__init__(requests, devices, usage, budget)
        self._in_order = devices.version.has_feature(Feature.DEVICES_TRIED_IN_ORDER)
        self._leaked: list[PooledDevice] = []

    def _reject_device(self, device: PooledDevice) -> None:
        if device.counters:
            self._leaked.append(device)

    def _list_counter_consumers(self) -> Iterable[PooledDevice]:
        return [*super()._list_counter_consumers(), *self._leaked]

    def _allocate_exact(
        self, index: int, option: RequestOption, candidates: Sequence[_Candidate], needed: int
    ) -> bool:
        if not needed:
            return self._allocate_from(index + 1)
        for i, device in enumerate(candidates):
            if not isinstance(device, PooledDevice):
                raise _SearchAbortedError(device)
            if self._check_device(option, device):
                self._assign_device(option, device)
                rest = candidates[i + 1 :] if self._in_order else candidates
                if self._allocate_exact(index, option, rest, needed - 1):
                    return True
                self._assignments.pop()
        return False


def _check_pool(pool: Pool, option: RequestOption) -> ClaimFailure | None:
    if option.spec.requests_all_devices and (pool.is_incomplete or pool.validation_error):
        message_template = (
            messages.POOL_BEING_UPDATED if pool.is_incomplete else messages.POOL_NOT_USABLE
        )
        args = option.name.rpartition("/")[2], "/".join(pool.id)
        return ClaimFailure(option.claim, message_template, args)
    if pool.validation_error and not pool.is_skipped:
        return ClaimFailure(
            option.claim, messages.POOL_INVALID, (pool.id[1], pool.validation_error)
        )
    return None


class UnsatisfiableRequests(NamedTuple):
    indexes: tuple[int, ...]
    """The indexes of requests that cannot be satisfied together."""
    due_to_constraints: bool
    """Whether they could be satisfied without their claim's constraints."""
    due_to_usage: bool
    """Whether they could be satisfied if no device were allocated to another claim."""


def find_unsatisfiable_requests(
    requests: Sequence[Request], devices: NodeDevices, usage: DeviceUsage, budget: SearchBudget
) -> list[UnsatisfiableRequests]:
    """Return each request that fails alone, or else each claim that does, or else all requests."""
    relaxed = [tuple(replace(o, constraints=(), continuation=None) for o in r) for r in requests]

    def is_unsatisfiable(
        candidates: Sequence[Request], indexes: tuple[int, ...], usage: DeviceUsage
    ) -> bool:
        return allocate_devices([candidates[i] for i in indexes], devices, usage, budget) is None

    def classify(indexes: tuple[int, ...]) -> UnsatisfiableRequests:
        constrained = not is_unsatisfiable(relaxed, indexes, usage)
        return UnsatisfiableRequests(
            indexes, constrained, not is_unsatisfiable(requests, indexes, DeviceUsage())
        )

    for groups in _iter_request_groupings(requests):
        if failures := [
            classify(group) for group in groups if is_unsatisfiable(requests, group, usage)
        ]:
            return failures
    return [classify(tuple(range(len(requests))))]


def _iter_request_groupings(requests: Sequence[Request]) -> Iterator[list[tuple[int, ...]]]:
    indexes = range(len(requests))
    yield [(i,) for i in indexes]
    yield [tuple(group) for _, group in groupby(indexes, lambda i: requests[i][0].claim)]
