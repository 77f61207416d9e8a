"""Filtering of a NodePool's instance types to those that a NodeClaim for a pod would list."""

from collections.abc import Iterator, Mapping, Sequence

from podfit.autoscalers.karpenter import labels, reasons
from podfit.autoscalers.karpenter.instance_types import EPHEMERAL_STORAGE, TypeSet, get_catalog
from podfit.autoscalers.karpenter.reasons import LabelRequirement, LimitUsage
from podfit.autoscalers.karpenter.requirements import ANY, NONE, ValueSet
from podfit.autoscalers.karpenter.templates import NodeClaimTemplate
from podfit.autoscalers.pool_results import PoolReason
from podfit.kube.model.karpenter import NodePool
from podfit.kube.requests import Amounts
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster


class InstanceTypeFilter:
    """A pool's remaining instance types.

    A step that would remove all types records a reason and is skipped, so later steps still run.
    """

    def __init__(self, template: NodeClaimTemplate) -> None:
        self._template, self._catalog = template, template.catalog
        self.requirements = dict(template.requirements)
        self.reasons: list[PoolReason] = []
        self.types: TypeSet = self._catalog.all
        self.unknown_key = ""
        """A label or resource that the input does not provide for some candidate types."""
        self._label_requirements: dict[str, LabelRequirement] = {}
        self._requested = dict(template.requirements)
        for key, values in template.declared_requirements.items():
            if self.types and template.is_well_known(key):
                self.types = self._filter_by_label(key, values)
                if not self.types:
                    type_count, path = len(self._catalog.types), template.get_requirement_path(key)
                    self.reasons.append(
                        reasons.NoInstanceTypes(values.format_selector(key), type_count, path)
                    )
        self._allowed_types = self.types

    def _filter_by_label(self, key: str, values: ValueSet) -> TypeSet:
        catalog = self._catalog
        if key in labels.OFFERING_LABELS:
            matching = nodeset.union(
                catalog.filter_offerings({**self.requirements, key: values}).values()
            )
            unknown = (
                0
                if matching & self.types or _is_never_offered(key, values)
                else catalog.types_without_zones
            )
        else:
            matching, unknown = catalog.match_requirement(key, values)
        if self.types & unknown:
            self.unknown_key = key
        return self.types & matching

    def add_requirement(self, requirement: LabelRequirement) -> None:
        key, self._label_requirements[requirement.key] = requirement.key, requirement
        values = self._requested[key] = self._requested.get(key, ANY) & requirement.values
        if self.types and self._template.is_well_known(key):
            if not (remaining := self._filter_by_label(key, values)):
                type_count = nodeset.count_nodes(self.types)
                self.reasons.append(
                    reasons.NoMatchingType(requirement, type_count, self._list_label_values(key))
                )
                return
            self.types = remaining
        self.requirements[key] = values

    def _list_label_values(self, key: str) -> tuple[str, ...]:
        catalog = self._catalog
        if key in labels.OFFERING_LABELS:
            offerings = (
                m
                for m, types in catalog.filter_offerings(self.requirements).items()
                if types & self.types
            )
            return tuple(
                sorted({catalog.get_offering_labels(m).get(key, "") for m in offerings} - {""})
            )
        return tuple(
            sorted(v for v, types in catalog.group_by_label(key).items() if types & self.types)
        )

    def filter_by_resources(self, requests: Amounts, daemon_overhead: Mapping[str, int]) -> None:
        catalog, initial_types = self._catalog, self.types
        for resource in {**requests, **daemon_overhead} if initial_types else ():
            requested, overhead = requests.get(resource, 0), daemon_overhead.get(resource, 0)
            fitting = catalog.select_fitting(resource, requested + overhead)
            if self.types & fitting:
                self.types &= fitting
                continue
            candidates = self.types if initial_types & fitting else initial_types
            allocatable, largest = catalog.find_largest(resource, candidates)
            if resource == EPHEMERAL_STORAGE and largest in catalog.estimated_names:
                self.unknown_key = EPHEMERAL_STORAGE
            scope: reasons.TypeScope = "that the input shows"
            if self.has_all_candidates:
                scope = (
                    "that it allows"
                    if candidates == self._allowed_types
                    else "that otherwise suits the pod"
                )
            self.reasons.append(
                reasons.TypesTooSmall(resource, requested, overhead, largest, allocatable, scope)
            )

    def filter_by_limits(self, limits: Sequence[LimitUsage]) -> None:
        for usage in limits if self.types else ():
            if usage.resource == reasons.NODES:
                continue
            if remaining := self.types & self._catalog.select_within_limit(
                usage.resource, usage.remaining
            ):
                self.types = remaining
            else:
                increment, smallest = self._catalog.find_smallest(usage.resource, self.types)
                self.reasons.append(reasons.LimitReached(usage, increment, smallest))

    def check_min_values(self) -> None:
        for key, min_count in self._template.min_values.items() if self.types else ():
            domains = self._catalog.group_by_label(key)
            values = tuple(sorted(value for value, types in domains.items() if types & self.types))
            if len(values) < min_count:
                path = self._template.get_requirement_path(key)
                self.reasons.append(reasons.MinValuesUnmet(key, min_count, values, path))

    @property
    def unknown_types(self) -> list[str]:
        """The instance types that the pool or the pod names and the input does not have."""
        type_names = self._requested.get(labels.INSTANCE_TYPE, ANY)
        if type_names.complement or self._catalog.complete:
            return []
        missing_names = (
            type_names.listed - self._catalog.group_by_label(labels.INSTANCE_TYPE).keys()
        )
        return sorted(filter(self._can_match_name, missing_names))

    def _can_match_name(self, name: str) -> bool:
        inferred_labels = labels.infer_type_labels(name)
        pairs = (
            (inferred_labels.get(labels.normalize_type_key(key)), values)
            for key, values in self._requested.items()
        )
        return all(value is None or value in values for value, values in pairs)

    @property
    def has_all_candidates(self) -> bool:
        """True if the input has every type that the NodeClaim could list."""
        has_explicit_types = not self._requested.get(labels.INSTANCE_TYPE, ANY).complement
        return (self._catalog.has_type_list or has_explicit_types) and not (
            self.unknown_key or self.unknown_types
        )

    def list_certain_reasons(
        self, requests: Amounts, daemon_overhead: Mapping[str, int], limits: Sequence[LimitUsage]
    ) -> list[PoolReason]:
        """Return the reasons that no unknown instance type could remove."""
        if self.has_all_candidates and self._catalog.has_type_list:
            return self.reasons
        label_reasons = list(self._iter_unsatisfiable_labels())
        if self.has_all_candidates and not label_reasons:
            return self.reasons
        return [
            *label_reasons,
            *self._iter_type_independent_reasons(requests, daemon_overhead, limits),
        ]

    def _iter_unsatisfiable_labels(self) -> Iterator[PoolReason]:
        for key, values in self._requested.items():
            names = values.listed if key == labels.INSTANCE_TYPE and not values.complement else ()
            if _is_never_offered(key, values) or (
                names and not any(map(self._can_match_name, names))
            ):
                if requirement := self._label_requirements.get(key):
                    yield reasons.NoMatchingType(requirement, 0, labels.VALID_VALUES.get(key, ()))
                elif values != NONE:
                    yield reasons.NoInstanceTypes(
                        values.format_selector(key), 0, self._template.get_requirement_path(key)
                    )

    def _iter_type_independent_reasons(
        self, requests: Amounts, daemon_overhead: Mapping[str, int], limits: Sequence[LimitUsage]
    ) -> Iterator[PoolReason]:
        for key, values in self._requested.items():
            resource, unit = labels.SIZE_LABELS.get(labels.normalize_type_key(key), ("", 0))
            requested, overhead = requests.get(resource, 0), daemon_overhead.get(resource, 0)
            if (
                requested
                and (max_value := values.max_value) is not None
                and max_value * unit < requested + overhead
            ):
                yield reasons.TypesTooSmall(
                    resource, requested, overhead, None, max_value * unit, "that it allows"
                )
        reasons_by_usage = {r.usage: r for r in self.reasons if isinstance(r, reasons.LimitReached)}
        for usage in limits:
            resource = usage.resource
            min_amount = requests.get(resource, 0) + daemon_overhead.get(resource, 0)
            if resource != reasons.NODES and usage.remaining < max(
                min_amount, resource in ("cpu", "memory")
            ):
                yield reasons_by_usage.get(usage) or reasons.LimitReached(usage, min_amount)


def _is_never_offered(key: str, values: ValueSet) -> bool:
    return key in labels.VALID_VALUES and not any(
        value in values for value in labels.VALID_VALUES[key]
    )


def list_launch_blockers(pool: NodePool, cluster: Cluster) -> list[PoolReason]:
    """Return the reasons why `pool` could launch no node, even with zero usage of its limits."""
    template = NodeClaimTemplate(pool, get_catalog(cluster))
    if contradictions := list(template.iter_contradictions()):
        return [*contradictions]
    limits = [usage._replace(used=0) for usage in template.iter_limit_usage(cluster)]
    type_filter = InstanceTypeFilter(template)
    type_filter.filter_by_limits(limits)
    type_filter.check_min_values()
    node_limits = [
        reasons.LimitReached(u, 1)
        for u in limits
        if u.resource == reasons.NODES and not u.remaining
    ]
    return [*node_limits, *type_filter.list_certain_reasons({}, {}, limits)]
