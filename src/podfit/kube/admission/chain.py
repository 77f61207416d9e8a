"""The admission chain that an object passes between `kubectl apply` and the scheduler."""

from operator import attrgetter
from typing import TypeVar, cast

from msgspec import Struct, field
from msgspec.structs import replace

from podfit.formatting import format_list
from podfit.kube import requests
from podfit.kube.admission import (
    defaults,
    extended_resources,
    limit_range,
    namespaces,
    pod_security,
)
from podfit.kube.admission.dropped_fields import (
    DroppedField,
    iter_dropped_fields,
    remove_dropped_fields,
)
from podfit.kube.model import KINDS
from podfit.kube.model.devices import DeviceClass, ResourceSlice
from podfit.kube.model.meta import EMPTY, KubeObject, Metadata
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod, PodStatus
from podfit.kube.model.policy import (
    LimitRange,
    Namespace,
    Overhead,
    PriorityClass,
    ResourceQuota,
    RuntimeClass,
)
from podfit.kube.model.storage import (
    CSINode,
    PersistentVolume,
    PersistentVolumeClaim,
    PhaseStatus,
    StorageClass,
)
from podfit.kube.model.workload import DaemonSet, ReplicaSet, StatefulSet
from podfit.kube.store.missing_inputs import (
    MissingInput,
    build_get_command,
    build_hypothetical_entry,
    build_missing_object,
)
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.field_error import FieldError
from podfit.kube.validation.pod import validate_pod
from podfit.kube.versions.features import Feature

T = TypeVar("T", bound=KubeObject)
_SYSTEM_PRIORITY_CLASSES = {
    name: PriorityClass(metadata=Metadata(name), value=value)
    for name, value in (
        ("system-cluster-critical", 2000000000),
        ("system-node-critical", 2000001000),
    )
}
_TEMPLATE_OWNER_KINDS = {kind.__name__: kind for kind in (DaemonSet, ReplicaSet, StatefulSet)}
# Admission may read any kind except those that a simulation changes frequently.
_CACHE_DEPENDENCY_KINDS = set(KINDS.values()) - {
    Pod,
    PersistentVolume,
    PersistentVolumeClaim,
    Node,
    CSINode,
}
_MISSING_TEMPLATES = "the current templates are unknown, so each replacement is a copy of its pod"


class AdmissionResult(Struct):
    """A pod as the API server would store it, and the errors for which it would be rejected."""

    pod: Pod
    origins: defaults.Origins = field(default_factory=dict)
    errors: list[FieldError] = field(default_factory=list)
    missing_inputs: list[MissingInput] = field(default_factory=list)
    dropped_fields: list[DroppedField] = field(default_factory=list)


def admit_pod(pod: Pod, store: ObjectStore, reference_pod: Pod | None = None) -> AdmissionResult:
    """Run admission and validation on `pod`. A pod read from a cluster is returned unchanged.

    `reference_pod` is an admitted pod of the same workload. It supplies the values of missing
    classes, and shows which fields a newer API server accepts.
    """
    if pod.is_stored:
        return AdmissionResult(pod)
    new_pod = replace(pod, status=PodStatus()).with_metadata(deletion_timestamp=None)
    admission = _run_mutating_plugins(new_pod, store, _list_limit_ranges(pod, store), reference_pod)
    if errors := list(validate_pod(admission.pod, store.version)):
        reference_errors = validate_pod(reference_pod, store.version) if reference_pod else ()
        accepted_causes = {error.cause for error in reference_errors}
        admission.errors += (error for error in errors if error.cause not in accepted_causes)
    return _check_namespace_policies(admission, store, reference_pod)


def admit_replica(pod: Pod, store: ObjectStore, reference_pod: Pod) -> AdmissionResult:
    """Like `admit_pod`, but reuse the owner's previous result if only the pod's name differs."""
    results_by_owner, owners = (
        store.get_index(_create_admission_cache, *_CACHE_DEPENDENCY_KINDS),
        pod.metadata.owner_references,
    )
    has_ephemeral_claims = any(volume.ephemeral for volume in pod.spec.volumes)
    has_nodes = bool(store.count_objects(Node, ""))
    cache_key = (
        reference_pod,
        has_nodes,
        pod if has_ephemeral_claims else pod.with_metadata(name=""),
    )
    if owners not in results_by_owner or results_by_owner[owners][0] != cache_key:
        results_by_owner[owners] = cache_key, admit_pod(pod, store, reference_pod)
    cached = results_by_owner[owners][1]
    copied_lists = cached.errors.copy(), cached.missing_inputs.copy(), cached.dropped_fields.copy()
    return AdmissionResult(
        cached.pod.with_metadata(name=pod.metadata.name), cached.origins.copy(), *copied_lists
    )


def _create_admission_cache(_: ObjectStore) -> dict[object, tuple[object, AdmissionResult]]:
    return {}


def readmit_pod(pod: Pod, store: ObjectStore) -> AdmissionResult:
    """Admit a copy of the admitted `pod` under the current LimitRanges and PriorityClasses."""
    admission = AdmissionResult(pod)
    for namespace_range in _list_limit_ranges(pod, store):
        admission.pod = limit_range.apply_defaults(
            admission.pod, namespace_range, admission.origins
        )
    class_name = pod.spec.priority_class_name
    if (
        class_name
        and store.coverage.has_all(PriorityClass)
        and not find_priority_class(class_name, store)
    ):
        _report_missing_class(admission, store, PriorityClass, class_name)
    owner = pod.metadata.controller
    kind = _TEMPLATE_OWNER_KINDS.get(owner.kind) if owner else None
    if kind and not store.is_kind_complete(kind, pod.namespace):
        admission.missing_inputs.append(
            build_hypothetical_entry(_MISSING_TEMPLATES, store.coverage, [kind], [pod.namespace])
        )
    return _check_namespace_policies(admission, store)


def mutate_pod(pod: Pod, store: ObjectStore, reference_pod: Pod | None = None) -> Pod:
    """Return `pod` with API server defaults and class values, but no LimitRange defaults."""
    return _run_mutating_plugins(pod, store, [], reference_pod).pod


def _list_limit_ranges(pod: Pod, store: ObjectStore) -> list[LimitRange]:
    return sorted(store.iter_objects(LimitRange, pod.namespace), key=attrgetter("name"))


def _check_namespace_policies(
    admission: AdmissionResult, store: ObjectStore, reference_pod: Pod | None = None
) -> AdmissionResult:
    pod = admission.pod
    admission.errors += namespaces.validate_active(pod.namespace, store)
    for result in pod_security.check_pod(pod, store, reference_pod):
        if isinstance(result, FieldError):
            admission.errors.append(result)
        else:
            admission.missing_inputs.append(result)
    for namespace_range in _list_limit_ranges(pod, store):
        admission.errors += limit_range.validate_pod(pod, namespace_range)
    unknown_policies: dict[type[KubeObject], str] = {
        kind: f"a {kind.__name__}"
        for kind in (LimitRange, ResourceQuota)
        if not store.is_kind_complete(kind, pod.namespace)
    }
    # A full list of PriorityClasses includes the system classes; a lone class proves nothing.
    system_class = store.get(PriorityClass, "system-node-critical")
    names_class = pod.spec.priority_class_name and not pod.is_stored  # Copies share one warning.
    if not (system_class or names_class or store.coverage.has_all(PriorityClass)):
        unknown_policies[PriorityClass] = "a default PriorityClass"
    if store.coverage.is_withheld(Namespace) and not store.get(Namespace, pod.namespace):
        unknown_policies[Namespace] = "a Pod Security level"
    if unknown_policies:  # No namespace is named, because a plan's pods come from many.
        admission.missing_inputs.append(
            build_hypothetical_entry(
                f"{format_list(unknown_policies.values(), conjunction='or')} could apply",
                store.coverage,
                unknown_policies,
                [pod.namespace],
            )
        )
    return admission


def apply_server_defaults(obj: T, store: ObjectStore) -> T:
    """Return the hand-written cluster object `obj` as the API server would store it."""
    return cast(T, _apply_server_defaults(obj, store))


def _apply_server_defaults(obj: KubeObject, store: ObjectStore) -> KubeObject:
    if not isinstance(obj, Pod):
        obj = remove_dropped_fields(iter_dropped_fields(obj, store.version), obj)
    match obj:
        case Pod() if obj.spec.node_name or obj.status.nominated_node_name:
            # A scheduled pod was already admitted, possibly before any LimitRange existed.
            return mutate_pod(obj, store)
        case PersistentVolumeClaim(class_name=None) if default := find_default_storage_class(store):
            return replace(obj, spec=replace(obj.spec, storage_class_name=default.name))
        case PersistentVolume() if not obj.status.phase and not store.coverage.complete:
            return replace(obj, status=PhaseStatus("Available"))
    return obj


def find_default_storage_class(store: ObjectStore) -> StorageClass | None:
    """Return the newest StorageClass that is marked as the default."""
    default_classes = sorted(
        (c for c in store.iter_objects(StorageClass) if c.is_default), key=attrgetter("name")
    )
    return max(
        default_classes,
        key=lambda storage_class: storage_class.metadata.creation_timestamp or "",
        default=None,
    )


def find_priority_class(name: str, store: ObjectStore) -> PriorityClass | None:
    """Return the PriorityClass `name`, or the cluster's default class if `name` is empty."""
    if name:
        return store.get(PriorityClass, name) or _SYSTEM_PRIORITY_CLASSES.get(name)
    default_classes = (
        candidate for candidate in store.iter_objects(PriorityClass) if candidate.global_default
    )
    return min(default_classes, key=attrgetter("value", "name"), default=None)


def _run_mutating_plugins(
    pod: Pod, store: ObjectStore, limit_ranges: list[LimitRange], reference_pod: Pod | None
) -> AdmissionResult:
    origins: defaults.Origins = {}
    dropped = list(iter_dropped_fields(pod, store.version, reference_pod))
    if dropped and _may_have_dra_enabled(store):
        dropped = [
            entry for entry in dropped if entry.gated_field.feature is not Feature.DYNAMIC_RESOURCES
        ]
    pod = remove_dropped_fields(dropped, pod)
    pod = defaults.apply_pod_level_defaults(
        defaults.apply_container_defaults(pod, origins), origins
    )
    for namespace_range in limit_ranges:
        pod = limit_range.apply_defaults(pod, namespace_range, origins)
    pod = extended_resources.add_tolerations(pod, store)
    pod = defaults.merge_label_keys(defaults.add_default_tolerations(pod), store.version)
    admission = AdmissionResult(pod, origins, dropped_fields=dropped)
    _resolve_priority(admission, store, reference_pod)
    _resolve_runtime_class(admission, store, reference_pod)
    return admission


def _may_have_dra_enabled(store: ObjectStore) -> bool:
    """Return True if dynamic resource allocation may be enabled although off by default."""
    if any(any(store.iter_objects(kind)) for kind in (DeviceClass, ResourceSlice)):
        return True
    return any(store.iter_objects(Node)) and not store.coverage.has_all(DeviceClass)


def _report_missing_class(
    admission: AdmissionResult, store: ObjectStore, kind: type[KubeObject], name: str
) -> None:
    kind_name = kind.__name__
    if store.coverage.has_all(kind):
        path = ("spec", f"{kind_name[0].lower()}{kind_name[1:]}Name")
        admission.errors.append(FieldError(path, f'there is no {kind_name} "{name}"'))
    else:
        command = build_get_command(f"{kind_name.lower()}es")
        admission.missing_inputs.append(
            build_missing_object(f'{kind_name} "{name}"', kind, store.coverage, command)
        )


def _infer_priority_class(name: str, reference_pod: Pod | None) -> PriorityClass | None:
    if (
        not reference_pod
        or reference_pod.spec.priority_class_name != name
        or reference_pod.spec.priority is None
    ):
        return None
    policy = reference_pod.spec.preemption_policy or PriorityClass().preemption_policy
    return PriorityClass(value=reference_pod.spec.priority, preemption_policy=policy)


def _infer_runtime_class(name: str, reference_pod: Pod | None) -> RuntimeClass | None:
    """Infer only the overhead: a selector or a toleration could come from a webhook."""
    if not reference_pod or reference_pod.spec.runtime_class_name != name:
        return None
    return RuntimeClass(overhead=Overhead(reference_pod.spec.overhead))


def _resolve_priority(
    admission: AdmissionResult, store: ObjectStore, reference_pod: Pod | None
) -> None:
    spec = admission.pod.spec
    resolved_class = find_priority_class(spec.priority_class_name, store)
    if not resolved_class and not store.coverage.has_all(PriorityClass):
        resolved_class = _infer_priority_class(spec.priority_class_name, reference_pod)
    if not resolved_class and spec.priority_class_name:
        _report_missing_class(admission, store, PriorityClass, spec.priority_class_name)
        return
    if (
        not resolved_class
        and spec.priority is not None
        and not store.is_kind_complete(PriorityClass)
    ):
        return  # The priority may come from a default class that is missing from the input.
    resolved_class = resolved_class or PriorityClass()
    for field_name, actual, expected in (
        ("priority", spec.priority, resolved_class.value),
        ("preemptionPolicy", spec.preemption_policy, resolved_class.preemption_policy),
    ):
        if actual not in (None, expected):
            cause = f"is {actual}, but the pod's priority class makes it {expected}"
            hint = f"Leave {field_name} out, and name a PriorityClass that has it."
            admission.errors.append(FieldError(("spec", field_name), cause, hint))
    admission.pod = admission.pod.with_spec(
        priority=resolved_class.value if spec.priority is None else spec.priority,
        preemption_policy=spec.preemption_policy or resolved_class.preemption_policy,
    )


def _resolve_runtime_class(
    admission: AdmissionResult, store: ObjectStore, reference_pod: Pod | None
) -> None:
    spec = admission.pod.spec
    runtime_class = RuntimeClass()
    if name := spec.runtime_class_name:
        named_class = store.get(RuntimeClass, name)
        if not named_class and not store.coverage.has_all(RuntimeClass):
            named_class = _infer_runtime_class(name, reference_pod)
        if not named_class:
            _report_missing_class(admission, store, RuntimeClass, name)
            return
        runtime_class = named_class
    origin, overhead = defaults.Origin("RuntimeClass", name or ""), runtime_class.overhead.pod_fixed
    overhead_differs = spec.overhead and requests.to_milli_units(
        spec.overhead
    ) != requests.to_milli_units(overhead)
    if overhead_differs or (spec.overhead is not EMPTY and not overhead):
        cause = "must be the overhead of the pod's RuntimeClass"
        admission.errors.append(FieldError(("spec", "overhead"), cause, "Leave it out."))
    admission.origins |= {("spec", "overhead", resource): origin for resource in overhead}
    for key, value in runtime_class.scheduling.node_selector.items():
        if key not in spec.node_selector:
            admission.origins["spec", "nodeSelector", key] = origin
        elif spec.node_selector[key] != value:
            cause = f'conflicts with RuntimeClass "{name}", which selects {key}={value}'
            admission.errors.append(FieldError(("spec", "nodeSelector", key), cause))
    if name:
        admission.pod = admission.pod.with_spec(
            overhead=spec.overhead or overhead,
            node_selector={**spec.node_selector, **runtime_class.scheduling.node_selector},
            tolerations=spec.tolerations + runtime_class.scheduling.tolerations,
        )
