"""The LimitRanger admission plugin: a namespace's default, minimum and maximum resources."""

from collections.abc import Iterator

from msgspec.structs import replace

from podfit.kube import requests
from podfit.kube.admission.defaults import Origin, Origins, map_containers
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Container, Pod, Resources
from podfit.kube.model.policy import LimitRange, LimitRangeItem
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.kube.quantity import Quantity, format_quantity, parse_milli_units, to_scheduler_units
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.field_error import FieldError


def _compute_defaults(limit_range: LimitRange) -> Resources:
    default_requests: dict[str, Quantity] = {}
    default_limits: dict[str, Quantity] = {}
    for limit in limit_range.spec.limits:
        if limit.type == "Container":
            default = {**limit.max, **limit.default}
            default_limits |= default
            default_requests |= {**limit.min, **default, **limit.default_request}
    return Resources(default_requests, default_limits)


def apply_defaults(pod: Pod, limit_range: LimitRange, origins: Origins) -> Pod:
    defaults, origin = _compute_defaults(limit_range), Origin("LimitRange", limit_range.name)

    def apply_to_container(path: FieldPath, container: Container) -> Container:
        declared = container.resources
        for section in ("requests", "limits"):
            for resource in getattr(defaults, section).keys() - getattr(declared, section).keys():
                origins[*path, "resources", section, resource] = origin
        resources = Resources(
            {**defaults.requests, **declared.requests},
            {**defaults.limits, **declared.limits},
            declared.claims,
        )
        return replace(container, resources=resources)

    return map_containers(pod, apply_to_container)


def _iter_unmet_constraints(
    limit: LimitRangeItem, requested: requests.Amounts, limits: requests.Amounts
) -> Iterator[str]:
    def format_amount(resource: str, quantity: Quantity) -> str:
        return format_quantity(resource, to_scheduler_units(resource, parse_milli_units(quantity)))

    for resource, minimum in limit.min.items():
        if resource not in requested or min(
            requested[resource], limits.get(resource, requested[resource])
        ) < parse_milli_units(minimum):
            yield f"a {resource} request of at least {format_amount(resource, minimum)}"
    for resource, maximum in limit.max.items():
        if resource not in limits or max(
            limits[resource], requested.get(resource, 0)
        ) > parse_milli_units(maximum):
            yield f"a {resource} limit and request of at most {format_amount(resource, maximum)}"
    for resource, ratio in limit.max_limit_request_ratio.items():
        request, resource_limit = requested.get(resource), limits.get(resource)
        if (
            not request
            or not resource_limit
            or resource_limit / request * 1000 > parse_milli_units(ratio)
        ):
            yield (
                f"a {resource} limit of at most {parse_milli_units(ratio) / 1000:g} times the "
                "request"
            )


def validate_pod(pod: Pod, limit_range: LimitRange) -> Iterator[FieldError]:
    pod_resources = pod.spec.resources or Resources()
    amounts_by_type: dict[str, list[tuple[FieldPath, requests.Amounts, requests.Amounts]]] = {
        "Container": [
            (
                path,
                requests.to_milli_units(c.resources.requests),
                requests.to_milli_units(c.resources.limits),
            )
            for path, c in pod.spec.iter_containers()
        ],
        "Pod": [
            (
                ("spec",),
                requests.aggregate_containers(pod.spec, "requests")
                | requests.to_milli_units(pod_resources.requests),
                requests.aggregate_containers(pod.spec, "limits")
                | requests.to_milli_units(pod_resources.limits),
            )
        ],
    }
    for limit in limit_range.spec.limits:
        for path, requested, limits in amounts_by_type.get(limit.type, []):
            for constraint in _iter_unmet_constraints(limit, requested, limits):
                cause = (
                    f'LimitRange "{limit_range.name}" wants {constraint} per {limit.type.lower()}'
                )
                yield FieldError((*path, "resources"), cause)


def iter_claim_violations(claim: PersistentVolumeClaim, store: ObjectStore) -> Iterator[str]:
    """Yield each constraint of a LimitRange in `store` that the size of `claim` violates."""
    requested = requests.to_milli_units(claim.spec.resources.requests)
    for limit_range in store.iter_objects(LimitRange, claim.namespace):
        for limit in limit_range.spec.limits:
            if limit.type != "PersistentVolumeClaim":
                continue
            prefix = f'LimitRange "{limit_range.name}" requires a claim to request'
            for resource, minimum in limit.min.items():
                if requested.get(resource, -1) < parse_milli_units(minimum):
                    yield f"{prefix} at least {minimum} of {resource}"
            for resource, maximum in limit.max.items():
                if resource not in requested or requested[resource] > parse_milli_units(maximum):
                    yield f"{prefix} at most {maximum} of {resource}"
