"""Validation of PodDisruptionBudgets and HorizontalPodAutoscalers."""

from collections.abc import Iterator, Mapping
from typing import Any

from podfit.kube.model.meta import FieldPath, get_at_path
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.model.scaling import HorizontalPodAutoscaler
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError
from podfit.kube.validation.workload import validate_int_or_percent

_EVICTION_POLICIES = ("", "IfHealthyBudget", "AlwaysAllow")
_METRIC_TYPES = ("Resource", "ContainerResource", "Pods", "Object", "External")


def validate_budget(budget: PodDisruptionBudget) -> Iterator[FieldError]:
    spec = budget.spec
    amounts = {"minAvailable": spec.min_available, "maxUnavailable": spec.max_unavailable}
    if None not in amounts.values():
        cause = "minAvailable and maxUnavailable cannot both be set"
        yield FieldError(("spec", "minAvailable"), cause, "Remove one of them.")
    for name, amount in amounts.items():
        yield from validate_int_or_percent(amount, ("spec", name), limit_to_100_percent=True)
    yield from syntax.validate_selector(spec.selector, ("spec", "selector"))
    path = ("spec", "unhealthyPodEvictionPolicy")
    yield from syntax.validate_choice(spec.unhealthy_pod_eviction_policy, _EVICTION_POLICIES, path)


def validate_autoscaler(
    autoscaler: HorizontalPodAutoscaler, data: Mapping[str, Any]
) -> Iterator[FieldError]:
    """Yield the errors of `autoscaler`. Its manifest, `data`, has the metrics."""
    spec, metrics = autoscaler.spec, get_at_path(data, ("spec", "metrics"))
    if not spec.scale_target_ref.name:
        yield FieldError(("spec", "scaleTargetRef", "name"), "is required")
    if spec.min_replicas < 1:
        yield FieldError(("spec", "minReplicas"), "must be at least 1")
    if spec.max_replicas < max(spec.min_replicas, 1):
        cause = f"must be at least minReplicas, which is {max(spec.min_replicas, 1)}"
        yield FieldError(("spec", "maxReplicas"), cause)
    if data.get("apiVersion") == autoscaler.group_version and isinstance(metrics, list):
        for index, metric in enumerate(metrics):
            yield from _validate_metric(metric, ("spec", "metrics", index))


def _validate_metric(metric: object, path: FieldPath) -> Iterator[FieldError]:
    metric_type = str(get_at_path(metric, ("type",)) or "")
    yield from syntax.validate_choice(metric_type, _METRIC_TYPES, (*path, "type"))
    target_type_path = (metric_type[:1].lower() + metric_type[1:], "target", "type")
    if metric_type in _METRIC_TYPES and not get_at_path(metric, target_type_path):
        hint = "Write Utilization, Value or AverageValue, and the value under the same target."
        yield FieldError((*path, *target_type_path), "is required", hint)
