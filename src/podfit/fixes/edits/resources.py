"""Edits for requests and host ports."""

import re
from bisect import bisect
from collections.abc import Iterator, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count

from podfit.diagnosis import typos
from podfit.diagnosis.field_origins import find_injected_requests
from podfit.fixes.edit import (
    Candidate,
    Data,
    Draft,
    Edit,
    InapplicableError,
    Subject,
    ensure_mapping,
    lookup_path,
    remove_key,
    rename_key,
)
from podfit.fixes.edits import eviction
from podfit.formatting import format_list
from podfit.kube import requests
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Container, PodSpec
from podfit.kube.quantity import (
    Quantities,
    format_quantity,
    parse_milli_units,
    round_down,
    to_scheduler_units,
)
from podfit.messages import edits as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.pod_info import list_host_ports
from podfit.scheduler.node_info import list_nominated_pods
from podfit.scheduler.plugins.node_ports import PortInUse
from podfit.scheduler.plugins.node_resources import InsufficientResource

_POD_LEVEL_PATH: FieldPath = ("spec",)
# The smallest fraction of a request with which a workload is likely to keep working.
_MIN_CPU_FRACTION, _MIN_REQUEST_FRACTION = 0.25, 0.5
_MAX_REDUCTIONS_TO_MINIMIZE = 8
_WRONG_UNIT_FACTOR = 16
"""A request of this multiple of the largest node suggests a wrong unit."""


def _list_resource_owners(spec: Data) -> list[Data]:
    """Return the raw pod `spec` and its containers, all of which can have `resources`."""
    return [spec, *(spec.get("initContainers") or ()), *(spec.get("containers") or ())]


def _iter_requests_and_limits(draft: Draft) -> Iterator[Data]:
    for owner in _list_resource_owners(draft.spec):
        yield from filter(
            None,
            (lookup_path(owner, "resources", field_name) for field_name in ("requests", "limits")),
        )


def _is_unitless_millicores(quantity: object) -> bool:
    return str(quantity).isdecimal() and int(str(quantity)) >= 50


def _match_large_gigabytes(quantity: object) -> re.Match[str] | None:
    return re.fullmatch(r"\d{3,}Gi?", str(quantity))


def _propose_memory_unit_correction(reason: InsufficientResource) -> Iterator[Edit]:
    def change_unit(draft: Draft) -> None:
        for quantities in _iter_requests_and_limits(draft):
            if _match_large_gigabytes(quantities.get("memory")):
                quantities["memory"] = quantities["memory"].replace("G", "M")

    declared = (c.resources.requests.get("memory") for _, c in reason.spec.iter_containers())
    if quantity := next(filter(_match_large_gigabytes, declared), None):
        summary = messages.CORRECT_MEMORY_UNIT.format(
            corrected=str(quantity).replace("G", "M"), original=quantity
        )
        tradeoff = messages.MAY_NEED_LARGER_NODE.format(amount=quantity)
        yield Edit(summary, Subject("request", "memory"), "weakens", change_unit, tradeoff)


def _propose_typo_corrections(reason: InsufficientResource, candidate: Candidate) -> Iterator[Edit]:
    resource, nodes = reason.resource, candidate.cluster.nodes
    if not reason.exceeds_allocatable or max(nodes.get_allocatable(resource)) >= reason.requested:
        return

    def add_unit(draft: Draft) -> None:
        for quantities in _iter_requests_and_limits(draft):
            if _is_unitless_millicores(quantities.get("cpu")):
                quantities["cpu"] = f"{quantities['cpu']}m"

    def rename_resource(corrected: str, draft: Draft) -> None:
        for quantities in _iter_requests_and_limits(draft):
            rename_key(quantities, resource, corrected)

    declared = [c.resources.requests.get("cpu") for _, c in reason.spec.iter_containers()]
    if resource == "cpu" and (unitless := next(filter(_is_unitless_millicores, declared), None)):
        summary = messages.CORRECT_CPU_UNIT.format(amount=unitless)
        yield Edit(summary, Subject("request", "cpu"), "safe", add_unit)
    if resource == "memory" and reason.requested >= _WRONG_UNIT_FACTOR * max(
        nodes.get_allocatable(resource)
    ):
        yield from _propose_memory_unit_correction(reason)
    if not any(nodes.get_allocatable(resource)):
        for corrected in sorted(candidate.node.allocatable):
            if typos.is_name_typo(resource, corrected):
                summary = messages.CORRECT_RESOURCE_NAME.format(
                    corrected=corrected, original=resource
                )
                yield Edit(
                    summary,
                    Subject("request", resource),
                    "safe",
                    partial(rename_resource, corrected),
                )


def _get_amount(quantities: Quantities, resource: str) -> int:
    return to_scheduler_units(resource, parse_milli_units(quantities.get(resource, 0)))


def _round_down_request(resource: str, amount: int) -> int:
    if resource.startswith("hugepages-"):
        # A pod with a uid is not validated, so its page size may be invalid.
        with suppress(ValueError, ZeroDivisionError):
            return amount - amount % (
                parse_milli_units(resource.removeprefix("hugepages-")) // 1000
            )
    return round_down(resource, amount)


def _compute_reductions(
    spec: PodSpec, resource: str, limit: int, fixed_paths: Set[FieldPath]
) -> dict[FieldPath, int]:
    """Return the reduced request, by container path, that brings the pod within `limit`.

    The result is empty if a container in `fixed_paths` would have to be reduced.
    """
    containers = dict(spec.iter_containers())
    requested = {
        path: _get_amount(c.resources.requests, resource) for path, c in containers.items()
    }
    running = [path for path, c in containers.items() if path[1] == "containers" or c.is_sidecar]
    adjustable = [path for path in running if path not in fixed_paths]
    available = limit - sum(requested[path] for path in running if path in fixed_paths)
    reduced, total = dict(requested), sum(requested[path] for path in adjustable)
    if available < 0:
        return {}
    if total > available:
        largest = max(adjustable, key=requested.__getitem__)
        if total - available > requested[largest] // 2:  # Too large a reduction for one container.
            reduced |= {
                path: _round_down_request(resource, requested[path] * available // total)
                for path in adjustable
            }
        reduced[largest] = _round_down_request(
            resource, limit - sum(reduced[path] for path in running if path != largest)
        )
    sidecar_total = 0
    for path in filter(lambda path: path[1] == "initContainers", containers):
        if path in running:
            sidecar_total += reduced[path]
        elif requested[path] + sidecar_total > limit:
            reduced[path] = _round_down_request(resource, limit - sidecar_total)
    reductions = {path: amount for path, amount in reduced.items() if amount < requested[path]}
    if spec.resources and _get_amount(spec.resources.requests, resource) > limit:
        reductions[_POD_LEVEL_PATH] = limit
    return reductions if fixed_paths.isdisjoint(reductions) else {}


def _find_raw_container(draft: Draft, path: FieldPath, container: Container | None) -> Data:
    """Return the raw `container`, or the pod spec if it is None.

    The lookup is by name, since a webhook may have inserted containers before it.
    """
    if not container:
        return draft.spec
    raw_containers = draft.spec.get(str(path[1])) or []
    matches = [c for c in raw_containers if c.get("name") == container.name] or [
        lookup_path(raw_containers, path[2])
    ]
    if not matches[0] or (matches[0].get("name") or "") != container.name:
        raise InapplicableError
    raw_container: Data = matches[0]
    return raw_container


def _apply_reductions(
    resource: str, reductions: dict[FieldPath, int], spec: PodSpec, draft: Draft
) -> None:
    containers = dict(spec.iter_containers())
    for path, amount in reductions.items():
        owner = _find_raw_container(draft, path, containers.get(path))
        if requests.can_overcommit(resource):
            ensure_mapping(owner, "resources", "requests")[resource] = format_quantity(
                resource, amount
            )
            continue
        for field_name in ("requests", "limits"):
            if not amount:
                remove_key(owner, "resources", field_name, resource)
            elif field_name == "limits" or resource in (
                lookup_path(owner, "resources", field_name) or ()
            ):
                ensure_mapping(owner, "resources", field_name)[resource] = format_quantity(
                    resource, amount
                )


def build_request_reduction(
    max_request: int,
    reason: InsufficientResource,
    fixed_paths: Set[FieldPath] = frozenset(),
    skipped_paths: tuple[FieldPath, ...] = (),
) -> Edit | None:
    """Return an edit that reduces the pod's request, with overhead, to `max_request`.

    Containers in `skipped_paths` keep their requests, so the total may then be higher.
    """
    resource, spec = reason.resource, reason.spec
    overhead = _get_amount(spec.overhead, resource)
    limit = _round_down_request(resource, max(max_request - overhead, 0))
    containers, reductions = (
        dict(spec.iter_containers()),
        _compute_reductions(spec, resource, limit, fixed_paths),
    )
    reductions = {path: amount for path, amount in reductions.items() if path not in skipped_paths}

    def iter_smaller_edits() -> Iterator[Edit]:
        """Yield the edit without each reduction in turn, as a later edit may free capacity."""
        paths = reductions if len(reductions) <= _MAX_REDUCTIONS_TO_MINIMIZE else ()
        return filter(
            None,
            (
                build_request_reduction(max_request, reason, fixed_paths, (*skipped_paths, path))
                for path in paths
            ),
        )

    def describe_reduction(path: FieldPath) -> str:
        amount = format_quantity(resource, reductions[path])
        if path not in containers:
            return messages.POD_REDUCTION.format(amount=amount)
        name = containers[path].name
        if "initContainers" in path:
            return messages.INIT_CONTAINER_REDUCTION.format(name=name, amount=amount)
        return messages.CONTAINER_REDUCTION.format(name=name, amount=amount)

    # The pod needs its device.
    if not reductions or (requests.is_extended_resource(resource) and not limit):
        return None
    kept_fraction = limit / (reason.requested - overhead)
    summary = messages.LOWER_REQUEST.format(
        resource=resource, reductions=format_list(map(describe_reduction, reductions))
    )
    tradeoff = messages.SHARE_RESERVED.format(share=kept_fraction, resource=resource)
    if skipped_paths:
        tradeoff = messages.LESS_RESERVED.format(resource=resource)
    elif not limit:
        summary, tradeoff = (
            messages.DROP_REQUEST.format(resource=resource),
            messages.NOTHING_RESERVED.format(resource=resource),
        )
    is_init_only = all(path[1:2] == ("initContainers",) for path in reductions) and not any(
        containers[path].is_sidecar for path in reductions
    )
    drastic = requests.is_extended_resource(resource) or kept_fraction < (
        _MIN_CPU_FRACTION if resource == "cpu" else _MIN_REQUEST_FRACTION
    )
    return Edit(
        summary,
        Subject("request", resource),
        "weakens",
        partial(_apply_reductions, resource, reductions, spec),
        tradeoff,
        weight=(5 * (1 - kept_fraction) + 0.5) / (4 if is_init_only else 1),
        drastic=drastic,
        workaround=not limit,
        identity=tuple(reductions.items()),
        list_reductions=iter_smaller_edits,
    )


def _propose_for_replica_count(
    reason: InsufficientResource, candidate: Candidate, replicas: int
) -> Iterator[Edit]:
    """Yield an edit to the largest request at which `replicas` pods fit.

    Only nodes with no other rejection than `reason` are counted.
    """
    cluster, rejections = candidate.cluster, candidate.query.cycle.rejections
    rejected_nodes = nodeset.union(
        r.nodes for r in rejections if r.reason.cause_key != reason.cause_key
    )
    free = cluster.get_free_amounts(reason.resource)
    free_amounts = [
        max(free[node], 0) for node in nodeset.list_positions(cluster.nodes.all & ~rejected_nodes)
    ]
    max_request = bisect(
        range(1, reason.requested),
        False,
        key=lambda size: sum(r // size for r in free_amounts) < replicas,
    )
    fixed_paths = find_injected_requests(candidate.query, reason.resource)
    if max_request and (edit := build_request_reduction(max_request, reason, fixed_paths)):
        yield edit


def propose_for_insufficient_resource(
    reason: InsufficientResource, candidate: Candidate
) -> Iterator[Edit]:
    yield from _propose_typo_corrections(reason, candidate)
    nominated_amount = sum(
        map(
            reason.get_pod_request,
            list_nominated_pods(candidate.query.pod, candidate.cluster, candidate.position),
        )
    )
    free_amount = (
        candidate.cluster.get_free_amounts(reason.resource)[candidate.position] - nominated_amount
    )
    if edit := build_request_reduction(
        free_amount, reason, find_injected_requests(candidate.query, reason.resource)
    ):
        yield replace(
            edit, list_stronger_variants=partial(_propose_for_replica_count, reason, candidate)
        )
    if reason.is_resolvable:
        yield from eviction.propose_for_capacity(reason, candidate)


def propose_for_port_conflict(reason: PortInUse, candidate: Candidate) -> Iterator[Edit]:
    pod, old_port = candidate.query.pod, reason.port
    used_ports = {port.number for port in (*candidate.cluster.pods.by_port, *list_host_ports(pod))}
    used_ports |= {port.container_port for _, c in pod.spec.iter_containers() for port in c.ports}
    new_port = next(n for n in count(old_port.number % 65000 + 1) if n not in used_ports)

    def change_port(draft: Draft) -> None:
        fields = ("hostPort", "containerPort") if pod.spec.host_network else ("hostPort",)
        for port in (
            port for owner in _list_resource_owners(draft.spec) for port in owner.get("ports") or ()
        ):
            if (port.get("protocol") or "TCP") == old_port.protocol:
                port.update(
                    {name: new_port for name in fields if port.get(name) == old_port.number}
                )

    tradeoff = messages.CLIENTS_NEED_NEW_PORT
    if pod.spec.host_network:
        tradeoff = messages.LISTENER_NEEDS_NEW_PORT
    yield Edit(
        messages.MOVE_HOST_PORT.format(old=old_port, new=new_port),
        Subject("host-port", old_port),
        "weakens",
        change_port,
        tradeoff,
    )
    yield from eviction.propose_for_blocking_pods(reason, candidate)
