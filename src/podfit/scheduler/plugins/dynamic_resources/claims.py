"""The PreFilter, Filter, PostFilter, Score and Reserve logic for one pod's ResourceClaims."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from podfit.caching import cached_property
from podfit.kube.admission.quota import QuotaViolation
from podfit.kube.cel.outcomes import NotEvaluated
from podfit.kube.model.devices import (
    DEVICE_CLASS_QUOTA_SUFFIX,
    AllocatedDevice,
    AllocatedDevices,
    Allocation,
    ClaimConsumer,
    DeviceClass,
    ResourceClaim,
    ResourceClaimStatus,
    ResourceClaimTemplate,
    ResourceSlice,
)
from podfit.kube.model.meta import KubeObject, Requirement
from podfit.kube.model.node import NodeSelector, NodeSelectorTerm
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import Namespace, ResourceQuota
from podfit.kube.quantity import parse_milli_units
from podfit.kube.store.missing_inputs import MissingInput
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.features import Feature
from podfit.kube.workloads import resource_claims
from podfit.kube.workloads.controllers import PLACEHOLDER_UID
from podfit.kube.workloads.resource_claims import PodClaim
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import Scores
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import FilterResult, Reason
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins.dynamic_resources import pools, reasons, unchecked
from podfit.scheduler.plugins.dynamic_resources.allocator import (
    MAX_DEVICES_PER_CLAIM,
    AllocationFailure,
    DeviceAssignment,
    SearchBudget,
    SearchLimitExceeded,
    SelectorFailure,
    UnsatisfiableRequests,
    allocate_devices,
    find_unsatisfiable_requests,
)
from podfit.scheduler.plugins.dynamic_resources.requests import Request, iter_requests
from podfit.scheduler.plugins.dynamic_resources.usage import DeviceUsage
from podfit.scheduler.plugins.node_affinity import match_any_term

_MAX_ALTERNATIVES = 8
_BASE_SEARCH_STEPS, _SEARCH_STEPS_PER_NODE = 10_000, 200
_MAX_CACHE_ENTRIES = 64


class _Unsatisfiable(msgspec.Struct, frozen=True):
    request_groups: tuple[UnsatisfiableRequests, ...]
    has_invalid_pool: bool


_AllocationResult = list[DeviceAssignment] | _Unsatisfiable | AllocationFailure


class PodClaims:
    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        self._pod, self._cluster, self._store = pod, cluster, cluster.store
        self.uses = list(resource_claims.iter_pod_claims(pod, cluster.store))
        self._claims = [(use, use.claim) for use in self.uses if use.claim]
        self._unallocated = [(use, c) for use, c in self._claims if not c.status.allocation]

    def check(self) -> Iterator[FilterResult]:
        all_nodes = self._cluster.nodes.all
        if self._pod.spec.node_name and self._unallocated and not self._pod.is_stored:
            yield unchecked.report_bypassed_scheduler(self._pod), all_nodes
        if self._pod.spec.node_name:
            return
        for failure in self._pre_filter_failures:
            yield failure, all_nodes
        if not self._pre_filter_failures and self._unallocated:
            yield from self._check_allocation()
        for use, nodes in self._unavailable_nodes:
            yield reasons.AllocatedElsewhere(use, self._has_no_other_consumers(use)), nodes
        for use, claim in self._claims:
            if len(
                claim.status.reserved_for
            ) >= reasons.MAX_CONSUMERS and not self._is_reserved_for_pod(claim):
                yield reasons.DeviceClaimFull(use), all_nodes

    @cached_property
    def _pre_filter_failures(self) -> list[Reason | MissingInput]:
        is_supported = self._cluster.version.has_feature(Feature.BETA_DEVICE_API)
        if self.uses and not (is_supported or any(self._store.iter_objects(DeviceClass))):
            return [unchecked.report_alpha_claims(self._pod)]
        failures: list[Reason | MissingInput] = list(
            filter(None, map(self._check_claim, self.uses))
        )
        for use, claim in self._claims:
            if not claim.status.allocation:
                failures += self._check_device_classes(use, claim)
        if new_claims := [(use, claim) for use, claim in self._claims if not use.name]:
            violations = iter_quota_violations(
                self._pod, [claim for _, claim in new_claims], self._store
            )
            failures += (
                reasons.DeviceClaimOverQuota(new_claims[0][0], self._pod, violation)
                for violation in violations
            )
        if self._unallocated and not self._store.is_kind_complete(ResourceSlice):
            failures.append(unchecked.report_missing_slices(self._store.coverage))
        return failures

    def _check_claim(self, use: PodClaim) -> Reason | MissingInput | None:
        pod, claim, coverage = self._pod, use.claim, self._store.coverage
        template = use.entry.resource_claim_template_name
        if not (use.name or template):
            return unchecked.report_missing_claim_source(use.entry.name)
        if not claim:
            kind: type[KubeObject] = ResourceClaim if use.name else ResourceClaimTemplate
            if coverage.has_all(kind, pod.namespace):
                return reasons.DeviceClaimMissing(use, pod)
            return unchecked.report_missing_object(kind, use.name or template, coverage)
        if claim.metadata.deletion_timestamp:
            status = Status(messages.RESOURCE_CLAIM_DELETED, (claim.name,))
            return reasons.DeviceClaimUnusable(use, status)
        owner = claim.metadata.controller
        if template and not (owner and owner.uid == (pod.metadata.uid or PLACEHOLDER_UID)):
            status = Status(messages.RESOURCE_CLAIM_NOT_OWNED, (claim.full_name, pod.full_name))
            return reasons.DeviceClaimUnusable(use, status)
        return (
            None
            if claim.is_stored or claim.status.allocation
            else self._check_admin_access(use, claim)
        )

    def _check_admin_access(
        self, use: PodClaim, claim: ResourceClaim
    ) -> Reason | MissingInput | None:
        """Validate the admin access of a `claim` that the API server has not yet admitted."""
        if not (
            label := resource_claims.get_required_namespace_label(claim, self._cluster.version)
        ):
            return None
        namespace = self._store.get(Namespace, self._pod.namespace)
        if not (namespace or self._store.coverage.has_all(Namespace)):
            return unchecked.report_missing_namespace(self._pod, label)
        if namespace and namespace.metadata.labels.get(label) == "true":
            return None
        return reasons.AdminAccessForbidden(use, self._pod, label)

    def _check_device_classes(
        self, use: PodClaim, claim: ResourceClaim
    ) -> Iterator[Reason | MissingInput]:
        coverage = self._store.coverage
        for request in claim.spec.devices.requests:
            for name, option in request.iter_alternatives():
                if self._store.get(DeviceClass, option.device_class_name):
                    continue
                if coverage.has_all(DeviceClass):
                    yield reasons.DeviceClassMissing(use, name, option.device_class_name)
                else:
                    yield unchecked.report_missing_object(
                        DeviceClass, option.device_class_name, coverage
                    )

    @cached_property
    def _unavailable_nodes(self) -> list[tuple[PodClaim, NodeSet]]:
        """The allocated claims, each with the nodes that cannot use its devices."""
        nodes = self._cluster.nodes
        return [
            (use, nodes.all & ~match_any_term(selector.node_selector_terms, nodes))
            for use, claim in self._claims
            if claim.status.allocation and (selector := claim.status.allocation.node_selector)
        ]

    def _is_reserved_for_pod(self, claim: ResourceClaim) -> bool:
        return any(consumer.name == self._pod.name for consumer in claim.status.reserved_for)

    def _has_no_other_consumers(self, use: PodClaim) -> bool:
        consumers = use.claim.status.reserved_for if use.claim else ()
        return all(consumer.name == self._pod.name for consumer in consumers)

    @cached_property
    def requests(self) -> list[Request]:
        """The device requests of the unallocated claims."""
        device_claims = [claim.spec.devices for _, claim in self._unallocated]
        return (
            [] if self._pre_filter_failures else list(iter_requests(device_claims, self._cluster))
        )

    @cached_property
    def _results(self) -> list[tuple[_AllocationResult, NodeSet]]:
        if self._pre_filter_failures or not self._unallocated:
            return []
        requests, usage = self.requests, DeviceUsage.from_store(self._store)
        request_key = msgspec.msgpack.encode(requests)
        by_node = pools.group_nodes_by_devices(self._cluster)
        budget = SearchBudget(_BASE_SEARCH_STEPS + _SEARCH_STEPS_PER_NODE * len(by_node))
        results = []
        for devices, nodes in by_node.items():
            key: Hashable = request_key, usage.get_state_key(devices)
            result: _AllocationResult | None = devices.allocation_cache.get(key)
            if result is None:
                if len(devices.allocation_cache) == _MAX_CACHE_ENTRIES:
                    devices.allocation_cache.clear()
                result = allocate_devices(requests, devices, usage, budget)
                if result is None:
                    invalid = any(
                        pool.validation_error and pool.is_skipped for pool in devices.pools
                    )
                    result = _Unsatisfiable(
                        tuple(find_unsatisfiable_requests(requests, devices, usage, budget)),
                        invalid,
                    )
                devices.allocation_cache[key] = result
            results.append((result, nodes))
        return results

    @cached_property
    def _allocatable_nodes(self) -> NodeSet:
        if not self._unallocated:
            return self._cluster.nodes.all
        return nodeset.union(nodes for result, nodes in self._results if isinstance(result, list))

    def _check_allocation(self) -> Iterator[FilterResult]:
        unsatisfiable: dict[tuple[UnsatisfiableRequests, bool], NodeSet] = defaultdict(int)
        failures: dict[AllocationFailure, NodeSet] = defaultdict(int)
        for result, nodes in self._results:
            if isinstance(result, _Unsatisfiable):
                for group in result.request_groups:
                    unsatisfiable[group, result.has_invalid_pool] |= nodes
            elif not isinstance(result, list):
                failures[result] |= nodes
        for (group, invalid), nodes in sorted(unsatisfiable.items()):
            requests = tuple(self.requests[i] for i in group.indexes)
            uses = [self._unallocated[request[0].claim][0] for request in requests]
            titles = tuple(dict.fromkeys(use.display_name for use in uses))
            yield reasons.NoDevices(uses[0], titles, requests, group, invalid), nodes
        for failure, nodes in failures.items():
            yield self._convert_failure(failure), nodes
        yield from unchecked.check_claims_known(self._cluster, self._allocatable_nodes)

    def _convert_failure(self, failure: AllocationFailure) -> Reason | MissingInput:
        if isinstance(failure, SearchLimitExceeded):
            return unchecked.report_search_limit(self._pod)
        if isinstance(failure, SelectorFailure):
            mismatch = failure.mismatch
            if isinstance(mismatch.outcome, NotEvaluated):
                return unchecked.report_unevaluated_selector(
                    mismatch.expression, mismatch.outcome, self._pod
                )
        return reasons.AllocationError(self._unallocated[failure.claim][0], failure)

    def run_post_filter(self, reached: NodeSet) -> str:
        if (
            any(isinstance(failure, Reason) for failure in self._pre_filter_failures)
            or not self.uses
        ):
            return ""
        tried = reached & self._allocatable_nodes
        if any(
            nodes & tried and self._has_no_other_consumers(use)
            for use, nodes in self._unavailable_nodes
        ):
            return messages.DEALLOCATED
        return messages.STILL_NOT_SCHEDULABLE

    def score(self, feasible: NodeSet) -> Scores:
        """Score nodes higher if they satisfy earlier `firstAvailable` alternatives."""
        nodes_by_points: dict[int, NodeSet] = defaultdict(int)
        for assignments, nodes in self._results:
            if isinstance(assignments, list) and nodes & feasible:
                ranks = (
                    option.rank for option in {assignment.option for assignment in assignments}
                )
                nodes_by_points[sum(_MAX_ALTERNATIVES - r for r in ranks if r is not None)] |= nodes
        max_points = max(nodes_by_points, default=0) or 1
        return Scores.from_groups(nodes_by_points, lambda points: 100 * points // max_points)

    def reserve(self, node: int) -> Iterator[ResourceClaim]:
        assignments = next(
            (result for result, nodes in self._results if nodeset.contains(nodes, node)), None
        )
        allocations: Mapping[int, Allocation] = {
            use.entry_index: _build_allocation(
                [assignment for assignment in assignments if assignment.option.claim == i]
            )
            for i, (use, _) in enumerate(self._unallocated)
            if isinstance(assignments, list)
        }
        consumer = ClaimConsumer("pods", self._pod.name, self._pod.metadata.uid or PLACEHOLDER_UID)
        for use, claim in self._claims:
            consumers = claim.status.reserved_for + (
                () if self._is_reserved_for_pod(claim) else (consumer,)
            )
            allocation = allocations.get(use.entry_index, claim.status.allocation)
            yield replace(claim, status=ResourceClaimStatus(allocation, consumers))


def _build_allocation(assignments: list[DeviceAssignment]) -> Allocation:
    results = tuple(
        AllocatedDevice(
            option.name,
            *device.pool,
            device.name,
            option.spec.admin_access,
            PLACEHOLDER_UID if device.device.allow_multiple_allocations else "",
            {name: f"{amount}m" for name, amount in share.items()},
        )
        for option, device, share in assignments
    )
    return Allocation(AllocatedDevices(results), _build_node_selector(assignments))


def _build_node_selector(assignments: list[DeviceAssignment]) -> NodeSelector | None:
    expressions: list[Requirement] = []
    fields: list[Requirement] = []
    for access in (assignment.device.access for assignment in assignments):
        if access.node_name:
            fields.append(Requirement("metadata.name", "In", (access.node_name,)))
        for term in access.node_selector.node_selector_terms if access.node_selector else ():
            expressions += term.match_expressions
            fields += term.match_fields
    term = NodeSelectorTerm(tuple(dict.fromkeys(expressions)), tuple(dict.fromkeys(fields)))
    return NodeSelector((term,)) if expressions or fields else None


def _compute_quota_cost(claim: ResourceClaim) -> Counter[str]:
    """Return the quota usage of `claim`. Alternatives count in each of their classes."""
    cost = Counter({"count/resourceclaims.resource.k8s.io": 1})
    for request in claim.spec.devices.requests:
        max_cost = Counter[str]()
        for _, option in request.iter_alternatives():
            item = f"{option.device_class_name}{DEVICE_CLASS_QUOTA_SUFFIX}"
            max_cost |= Counter(
                {item: MAX_DEVICES_PER_CLAIM if option.requests_all_devices else option.count}
            )
        cost += max_cost
    return cost


def _sum_quota_usage(
    store: ObjectStore, namespace: str, excluded: Pod | None = None
) -> Counter[str]:
    """Sum the claims in `namespace`, omitting unallocated ones of a deleted or `excluded` pod."""
    used = Counter[str]()
    for claim in store.iter_objects(ResourceClaim, namespace):
        owner = claim.metadata.controller
        if owner and owner.kind == "Pod" and not claim.status.allocation:
            pod = store.get(Pod, owner.name, namespace)
            if not pod or (excluded and pod.name == excluded.name):
                continue
        used += _compute_quota_cost(claim)
    return used


def iter_quota_violations(
    pod: Pod, new_claims: Sequence[ResourceClaim], store: ObjectStore
) -> Iterator[QuotaViolation]:
    added = sum(map(_compute_quota_cost, new_claims), Counter[str]())
    for quota in store.iter_objects(ResourceQuota, pod.namespace):
        for item in sorted(added.keys() & quota.spec.hard.keys()):
            hard, reported = (
                parse_milli_units(amounts.get(item, 0)) // 1000
                for amounts in (quota.spec.hard, quota.status.used)
            )
            untracked = (
                reported - _sum_quota_usage(store.quota_baseline or store, pod.namespace)[item]
            )
            used = max(untracked, 0) + _sum_quota_usage(store, pod.namespace, excluded=pod)[item]
            if used + added[item] > hard:
                detail = f"{used} is in use, and the pod needs {added[item]} more"
                yield QuotaViolation(quota.ref, item, f"allows {hard} of {item}: {detail}")
