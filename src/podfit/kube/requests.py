"""A pod's effective resource requests, aggregated over its containers."""

from collections.abc import Callable, Mapping
from typing import Literal

from podfit.kube.model.meta import EMPTY
from podfit.kube.model.pod import Container, Pod, PodSpec
from podfit.kube.quantity import Quantities, parse_milli_units, to_scheduler_units

Amounts = dict[str, int]


def is_pod_level_resource(resource: str) -> bool:
    """Return True if `resource` is allowed in a pod's `spec.resources`."""
    return resource in ("cpu", "memory") or resource.startswith("hugepages-")


def is_extended_resource(resource: str) -> bool:
    return "/" in resource and "kubernetes.io/" not in resource


def can_overcommit(resource: str) -> bool:
    """Return True if a request for `resource` may be below its limit."""
    return not is_extended_resource(resource) and not resource.startswith("hugepages-")


def to_milli_units(quantities: Quantities) -> Amounts:
    return {resource: parse_milli_units(quantity) for resource, quantity in quantities.items()}


def _add_into(total: Amounts, amounts: Amounts) -> Amounts:
    for resource, amount in amounts.items():
        total[resource] = total.get(resource, 0) + amount
    return total


def _merge_maximums(total: Amounts, amounts: Amounts) -> Amounts:
    for resource, amount in amounts.items():
        total[resource] = max(total.get(resource, 0), amount)
    return total


def _compute_peak(spec: PodSpec, get_amounts: Callable[[Container], Amounts]) -> Amounts:
    """Return the peak amounts that the containers need at once, including during start-up."""
    running: Amounts = {}
    peak: Amounts = {}
    for container in spec.init_containers:
        if container.is_sidecar:
            _add_into(running, get_amounts(container))
        else:
            _merge_maximums(peak, _add_into(get_amounts(container), running))
    for container in spec.containers:
        _add_into(running, get_amounts(container))
    return _merge_maximums(running, peak) if peak else running


def aggregate_containers(spec: PodSpec, section: Literal["requests", "limits"]) -> Amounts:
    """Return the containers' peak requests or limits, in milli-units."""
    return _compute_peak(
        spec, lambda container: to_milli_units(getattr(container.resources, section))
    )


def _compute_container_requests(pod: Pod, container: Container) -> Amounts:
    """Return `container`'s requests: during an in-place resize, the larger of old and new."""
    requested, status = to_milli_units(container.resources.requests), pod.status
    statuses = status.container_statuses
    if status.init_container_statuses and container.is_sidecar:
        statuses += status.init_container_statuses
    for container_status in statuses:
        if container_status.name == container.name and container_status.resources:
            return _compute_resize_requests(
                pod,
                requested,
                container_status.resources.requests,
                container_status.allocated_resources,
            )
    return requested


def _compute_resize_requests(
    pod: Pod, requested: Amounts, actual: Quantities, allocated: Quantities
) -> Amounts:
    current = _merge_maximums(to_milli_units(actual), to_milli_units(allocated))
    infeasible = pod.status.get_condition("PodResizePending").reason == "Infeasible"
    return current if infeasible else _merge_maximums(current, requested)


def compute_pod_requests(pod: Pod, *, default_requests: Mapping[str, int] = EMPTY) -> Amounts:
    """Return the requests of `pod` in scheduler units.

    `default_requests`, in milli-units, apply to each container that omits a request.
    """
    total = _compute_peak(
        pod.spec,
        lambda container: {**default_requests, **_compute_container_requests(pod, container)},
    )
    if pod.spec.resources:
        pod_level = to_milli_units(pod.spec.resources.requests)
        effective, status = pod_level, pod.status
        if status.resources:  # Only a cluster with pod-level resize reports this.
            effective = _compute_resize_requests(
                pod, pod_level, status.resources.requests, status.allocated_resources
            )
        total |= {
            resource: effective.get(resource, 0)
            for resource in pod_level
            if is_pod_level_resource(resource)
        }
    if pod.spec.overhead:
        _add_into(total, to_milli_units(pod.spec.overhead))
    return {resource: to_scheduler_units(resource, amount) for resource, amount in total.items()}


def compute_max_phase_requests(spec: PodSpec, default_requests: Mapping[str, int]) -> Amounts:
    """Return the larger of the init and main containers' requests. Sidecars count as init."""
    total: Amounts = {}
    for container in spec.containers:
        _add_into(total, {**default_requests, **to_milli_units(container.resources.requests)})
    sidecars: Amounts = {}
    for container in spec.init_containers:
        init_requests = _add_into(to_milli_units(container.resources.requests), sidecars)
        sidecars = init_requests if container.is_sidecar else sidecars
        _merge_maximums(total, {**default_requests, **init_requests})
    _add_into(total, to_milli_units(spec.overhead))
    return {resource: to_scheduler_units(resource, amount) for resource, amount in total.items()}


def find_dominant_init_container(spec: PodSpec, resource: str) -> int | None:
    """Return the index of the init container that needs more `resource` than the running pod."""
    sidecar_total, peak, peak_index = 0, 0, None
    for i, container in enumerate(spec.init_containers):
        amount = parse_milli_units(container.resources.requests.get(resource, 0))
        if container.is_sidecar:
            sidecar_total += amount
        elif sidecar_total + amount > peak:
            peak, peak_index = sidecar_total + amount, i
    running_total = sidecar_total + sum(
        parse_milli_units(c.resources.requests.get(resource, 0)) for c in spec.containers
    )
    return peak_index if peak > running_total else None
