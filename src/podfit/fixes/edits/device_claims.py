"""Edits for ResourceClaims: free devices, relax a request, or correct a name."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from podfit.diagnosis import typos
from podfit.fixes.edit import (
    Candidate,
    Data,
    Draft,
    Edit,
    Impact,
    InapplicableError,
    Subject,
    ensure_mapping,
)
from podfit.fixes.edits import eviction
from podfit.fixes.recreation import SAFEGUARDS, build_recreation
from podfit.formatting import format_list, pluralize
from podfit.kube.admission.recreation import admit_replacement, find_count_violations
from podfit.kube.cel.description import describe_requirements
from podfit.kube.cel.outcomes import EvaluationFailure
from podfit.kube.commands import Command, build_kubectl
from podfit.kube.model.devices import DeviceClass, ResourceClaim, ResourceClaimTemplate
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import resource_claims
from podfit.kube.workloads.resource_claims import PodClaim
from podfit.manifest import patches
from podfit.manifest.document import Manifest
from podfit.messages import edits as messages
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.dynamic_resources import pools, reasons
from podfit.scheduler.plugins.dynamic_resources.allocator import SelectorFailure
from podfit.scheduler.plugins.dynamic_resources.pools import PooledDevice
from podfit.scheduler.plugins.dynamic_resources.requests import RequestOption, find_class_mismatch
from podfit.scheduler.plugins.dynamic_resources.usage import DeviceUsage

_Mutator = Callable[[Data], object]
"""A function that mutates a claim's `spec.devices`."""


class _SpecEdit(NamedTuple):
    """An edit of a claim's `spec.devices`, before it is applied to a claim or its template."""

    summary: str
    subject: Subject
    change: _Mutator
    tradeoff: str = ""
    """The drawback of the edit. Empty for a correction."""


def _get_devices_spec(data: Data) -> Data:
    spec = data["spec"]
    devices: Data = spec.get("spec", spec)["devices"]
    return devices


def _iter_request_options(devices: Data) -> Iterator[tuple[str, Data]]:
    for request in devices["requests"]:
        if not request.get("firstAvailable"):
            yield request.get("name", ""), request.get("exactly", request)
        for option in request.get("firstAvailable", ()):
            yield f"{request.get('name', '')}/{option.get('name', '')}", option


def _mutate_option(name: str, change: Callable[[Data], object], devices: Data) -> None:
    if (option := dict(_iter_request_options(devices)).get(name)) is None:
        raise InapplicableError
    change(option)


def _find_pending_claims(use: PodClaim, candidate: Candidate) -> dict[str, ResourceClaim]:
    """Return the unallocated claims of Pending pods from the template of `use`, by pod name."""
    store, namespace = candidate.cluster.store, candidate.query.pod.namespace
    pods = (pod for pod in store.iter_objects(Pod, namespace) if pod.spec.resource_claims)
    return {
        pod.name: pod_use.claim
        for pod in [*pods, candidate.query.pod]
        if pod.needs_node
        for pod_use in resource_claims.iter_pod_claims(pod, store)
        if pod_use.entry == use.entry
        and pod_use.name
        and pod_use.claim
        and not pod_use.claim.devices
    }


def _build_recreation(source: KubeObject, change: _Mutator, store: ObjectStore) -> Command:
    """Return a command that recreates `source` with `change` applied.

    The spec is immutable, and only the stored object has the driver's parameters.
    """
    before = Manifest.from_object(source).data
    change(_get_devices_spec(after := patches.copy_unaliased(before)))
    if any(find_count_violations(source.ref, store, deleted_count=1)):
        raise InapplicableError
    return build_recreation(source.ref, [list(patches.iter_patch_operations(before, after))], store)


def _build_pod_replacements(pods: list[Pod], store: ObjectStore) -> Iterator[Command]:
    """Yield the commands that replace `pods`. No controller replaces a pod without an owner."""
    for pod in pods:
        new_pod, errors = admit_replacement(pod, pod, store)
        if errors:
            raise InapplicableError
        if not pod.metadata.controller:
            yield build_recreation(pod.ref, [], store, new_pod)
    if names := [pod.name for pod in pods if pod.metadata.controller]:
        yield build_kubectl("delete pod", *names, namespace=pods[0].namespace)


def _propose_recreation(use: PodClaim, candidate: Candidate, edit: _SpecEdit) -> Iterator[Edit]:
    """Yield an edit that recreates the claim or template of `use`, if admission allows that."""
    namespace, name = candidate.query.pod.namespace, use.entry.resource_claim_template_name
    store = candidate.cluster.store
    template = store.get(ResourceClaimTemplate, name, namespace)
    if not (source := template if name else use.claim):
        return
    pending_claims = _find_pending_claims(use, candidate) if template else {}
    pods = list(filter(None, (store.get(Pod, pod, namespace) for pod in sorted(pending_claims))))
    try:
        commands = [
            _build_recreation(source, edit.change, store),
            *_build_pod_replacements(pods, store),
        ]
    except InapplicableError:  # The template has changed, or admission refuses a replacement.
        return

    def apply_edit(draft: Draft) -> None:
        for obj in (source, *pending_claims.values()):
            edit.change(_get_devices_spec(draft.get_mutable(obj.ref)))

    notes = [edit.tradeoff, messages.SPEC_IS_IMMUTABLE.format(kind=source.ref.kind)]
    if pending_claims:
        notes.append(messages.PENDING_PODS_RECREATED)
    if any(pod.metadata.controller and pod.metadata.controller.kind == "Job" for pod in pods):
        notes.append(messages.COUNTS_AGAINST_BACKOFF_LIMIT)
    yield Edit(
        edit.summary,
        Subject(edit.subject.code, (use.entry.name, edit.subject.key)),
        "weakens" if edit.tradeoff else "safe",
        apply_edit,
        " ".join(filter(None, [*notes, SAFEGUARDS])),
        commands,
        # Adding matching devices ranks above accepting less suitable ones.
        impact=Impact.OTHER_POOL if edit.tradeoff else None,
    )


def _remove_selector(expression: str, option: Data) -> None:
    selectors = option.get("selectors", ())
    option["selectors"] = [
        selector for selector in selectors if selector["cel"]["expression"] != expression
    ]


def _set_device_count(device_count: int, option: Data) -> None:
    option["count"] = device_count
    if "allocationMode" in option:
        option["allocationMode"] = "ExactCount"


def _build_selector_removal(use: PodClaim, expression: str, change: _Mutator) -> _SpecEdit:
    summary = messages.DROP_DEVICE_SELECTOR.format(
        claim=use.display_name, conditions=format_list(describe_requirements(expression))
    )
    return _SpecEdit(
        summary, Subject("device-selector", expression), change, messages.DEVICE_MAY_NOT_SUIT
    )


def _relax_request(
    use: PodClaim, option: RequestOption, devices: list[PooledDevice]
) -> Iterator[_SpecEdit]:
    """Yield the edits after which `option` accepts `devices`, the free devices of its class."""
    mismatches = [option.find_mismatch(device) for device in devices]
    for expression in dict.fromkeys(mismatch.expression for mismatch in mismatches if mismatch):
        change = partial(_mutate_option, option.name, partial(_remove_selector, expression))
        yield _build_selector_removal(use, expression, change)
    if (free_count := mismatches.count(None)) and (
        option.spec.requests_all_devices or free_count < option.count
    ):
        original_count = "all" if option.spec.requests_all_devices else option.count
        yield _SpecEdit(
            messages.LOWER_DEVICE_COUNT.format(
                claim=use.display_name,
                devices=pluralize(free_count, "device"),
                original=original_count,
            ),
            Subject("device-count", (option.name, free_count)),
            partial(_mutate_option, option.name, partial(_set_device_count, free_count)),
            messages.FEWER_DEVICES,
        )


def _propose_for_no_devices(reason: reasons.NoDevices, candidate: Candidate) -> Iterator[Edit]:
    cluster, node, use = candidate.cluster, candidate.position, reason.use
    blocking_pods = reason.list_blocking_pods(cluster, node) if reason.is_caused_by_pods else ()
    if victims := [pod for pod in blocking_pods if eviction.can_evict(pod, candidate)]:
        yield eviction.build_deletion_edit(victims, candidate)
    usage = DeviceUsage.from_store(cluster.store)
    free_devices = [
        device
        for device in pools.get_node_devices(cluster, node).devices
        if not usage.is_exclusively_allocated(device)
    ]
    claim_requests = (
        request for request in reason.requests if request[0].claim == reason.requests[0][0].claim
    )
    for option in (request[-1] for request in claim_requests):
        class_devices = [
            device
            for device in free_devices
            if not find_class_mismatch(option.device_class, device)
        ]
        for edit in _relax_request(use, option, class_devices):
            yield from _propose_recreation(use, candidate, edit)
    if reason.unsatisfiable.due_to_constraints:
        edit = _SpecEdit(
            messages.DROP_DEVICE_CONSTRAINTS.format(claim=use.display_name),
            Subject("device-constraints"),
            _remove_constraints,
            messages.DEVICES_UNCONSTRAINED,
        )
        yield from _propose_recreation(use, candidate, edit)


def _remove_constraints(devices: Data) -> None:
    devices.pop("constraints", None)


def _propose_for_missing_class(
    reason: reasons.DeviceClassMissing, candidate: Candidate
) -> Iterator[Edit]:
    def set_class_name(name: str, option: Data) -> None:
        option["deviceClassName"] = name

    for name in sorted(
        device_class.name for device_class in candidate.cluster.store.iter_objects(DeviceClass)
    ):
        if typos.is_name_typo(reason.name, name):
            change = partial(_mutate_option, reason.request, partial(set_class_name, name))
            summary = messages.CORRECT_DEVICE_CLASS.format(
                claim=reason.use.display_name, corrected=name, original=reason.name
            )
            edit = _SpecEdit(summary, Subject("device-class", name), change)
            yield from _propose_recreation(reason.use, candidate, edit)


def _propose_for_allocation_error(
    reason: reasons.AllocationError, candidate: Candidate
) -> Iterator[Edit]:
    if not isinstance(reason.problem, SelectorFailure) or reason.problem.mismatch.class_name:
        return
    expression, outcome = reason.problem.mismatch.expression, reason.problem.mismatch.outcome

    def drop_selector(devices: Data) -> None:
        for _, option in _iter_request_options(devices):
            _remove_selector(expression, option)

    yield from _propose_recreation(
        reason.use, candidate, _build_selector_removal(reason.use, expression, drop_selector)
    )
    key = outcome.missing_key if isinstance(outcome, EvaluationFailure) else ""
    if not (field := key and re.search(rf"device\.\w+\[[^]]+\]\.{re.escape(key)}\b", expression)):
        return
    guarded = f"has({field[0]}) && ({expression.strip()})"

    def add_has_guard(devices: Data) -> None:
        for _, option in _iter_request_options(devices):
            for selector in option.get("selectors", ()):
                if selector["cel"]["expression"] == expression:
                    selector["cel"]["expression"] = guarded

    summary = messages.GUARD_DEVICE_SELECTOR.format(claim=reason.use.display_name, key=key)
    edit = _SpecEdit(summary, Subject("device-selector-guard", key), add_has_guard)
    yield from _propose_recreation(reason.use, candidate, edit)


def _propose_for_missing_claim(
    reason: reasons.DeviceClaimMissing, candidate: Candidate
) -> Iterator[Edit]:
    entry, store = reason.use.entry, candidate.cluster.store
    declared_name = entry.resource_claim_name or entry.resource_claim_template_name

    def set_claim_source(field: str, name: str, draft: Draft) -> None:
        entries = draft.spec.get("resourceClaims") or ()
        draft.spec["resourceClaims"] = [
            {"name": entry.name, field: name} if raw_entry.get("name") == entry.name else raw_entry
            for raw_entry in entries
        ]

    fields: dict[type[KubeObject], str] = {
        ResourceClaimTemplate: "resourceClaimTemplateName",
        ResourceClaim: "resourceClaimName",
    }
    for kind, field in fields.items():
        for source in store.iter_objects(kind, reason.pod.namespace):
            is_match = (
                typos.is_name_typo(declared_name, source.name) or declared_name == source.name
            )
            if is_match and not source.metadata.controller:
                summary = messages.CORRECT_DEVICE_CLAIM.format(
                    kind=kind.__name__, name=source.name, entry=entry.name
                )
                yield Edit(
                    summary,
                    Subject("resource-claim", entry.name),
                    "safe",
                    partial(set_claim_source, field, source.name),
                )


def _propose_for_admin_access(reason: reasons.AdminAccessForbidden, _: Candidate) -> Iterator[Edit]:
    name, label = reason.pod.namespace, reason.label

    def apply_edit(draft: Draft) -> None:
        ensure_mapping(draft.get_mutable(Ref("Namespace", "", name)), "metadata", "labels")[
            label
        ] = "true"

    yield Edit(
        messages.ALLOW_ADMIN_ACCESS.format(namespace=name, label=label),
        Subject("namespace-label", name),
        "cluster",
        apply_edit,
        messages.ADMIN_ACCESS_RISK,
        [build_kubectl("label namespace", name, f"{label}=true", flags=["--overwrite"])],
    )


GENERATORS: dict[type[Reason], Callable[[Any, Candidate], Iterator[Edit]]] = {
    reasons.NoDevices: _propose_for_no_devices,
    reasons.DeviceClassMissing: _propose_for_missing_class,
    reasons.DeviceClaimMissing: _propose_for_missing_claim,
    reasons.AdminAccessForbidden: _propose_for_admin_access,
    reasons.AllocationError: _propose_for_allocation_error,
}
