"""Validation of updates to immutable fields."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from podfit.kube import requests
from podfit.kube.model.meta import FieldPath, KubeObject
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.model.policy import PriorityClass
from podfit.kube.model.storage import ClaimSpec, PersistentVolumeClaim, StorageClass
from podfit.kube.model.workload import DaemonSet, Deployment, Job, ReplicaSet, StatefulSet, Workload
from podfit.kube.quantity import parse_milli_units
from podfit.kube.selectors import Selector
from podfit.kube.validation.field_error import FieldError

_ImmutableField = tuple[FieldPath, Callable[[Any], object]]


def _normalize_selector(workload: Workload) -> Hashable:
    return frozenset(Selector.from_label_selector(workload.workload_spec.selector).requirements)


def _normalize_claim_spec(spec: ClaimSpec) -> Hashable:
    size = parse_milli_units(spec.resources.requests.get("storage", 0))
    return spec.access_modes, spec.storage_class_name, spec.volume_mode, size


def _normalize_claim_templates(workload: Workload) -> object:
    return [
        (t.metadata.name, _normalize_claim_spec(t.spec))
        for t in workload.workload_spec.volume_claim_templates
    ]


def _normalize_containers(spec: PodSpec) -> object:
    return [
        (c.name, c.image, *map(requests.to_milli_units, (c.resources.requests, c.resources.limits)))
        for _, c in spec.iter_containers()
    ]


def _normalize_job_template(job: Job) -> object:
    """Return the immutable template fields. A suspended Job's placement rules are mutable."""
    spec = job.spec.template.spec
    rules = dict(spec.node_selector), spec.affinity, spec.tolerations
    return (
        _normalize_containers(spec),
        spec.priority_class_name,
        None if job.spec.suspend else rules,
    )


_SELECTOR_FIELD: _ImmutableField = ("spec", "selector"), _normalize_selector
_IMMUTABLE_FIELDS: Mapping[type[KubeObject], tuple[_ImmutableField, ...]] = {
    Deployment: (_SELECTOR_FIELD,),
    ReplicaSet: (_SELECTOR_FIELD,),
    DaemonSet: (_SELECTOR_FIELD,),
    StatefulSet: (
        _SELECTOR_FIELD,
        (("spec", "serviceName"), lambda obj: obj.spec.service_name or None),
        (("spec", "podManagementPolicy"), lambda obj: obj.spec.pod_management_policy),
        (("spec", "volumeClaimTemplates"), _normalize_claim_templates),
    ),
    Job: (
        (("spec", "completionMode"), lambda job: job.spec.completion_mode or "NonIndexed"),
        (
            ("spec", "completions"),
            lambda job: None if job.spec.completion_mode == "Indexed" else job.spec.completions,
        ),
    ),
    PersistentVolumeClaim: (
        (("spec", "accessModes"), lambda claim: claim.spec.access_modes),
        (("spec", "storageClassName"), lambda claim: claim.spec.storage_class_name),
        (("spec", "volumeMode"), lambda claim: claim.spec.volume_mode),
    ),
    PriorityClass: (
        (("value",), lambda obj: obj.value),
        (("preemptionPolicy",), lambda obj: obj.preemption_policy),
    ),
    StorageClass: (
        (("provisioner",), lambda obj: obj.provisioner),
        (("volumeBindingMode",), lambda obj: obj.volume_binding_mode),
    ),
}


def validate_update(
    new: KubeObject, live: KubeObject, is_specified: Callable[[FieldPath], bool]
) -> Iterator[FieldError]:
    """Yield an error for each immutable field that `new` changes from `live`.

    A field for which `is_specified` is False keeps its live value. An unknown live value (None) is
    not compared.
    """
    hint = f"Keep the live value, or delete the {live.ref.kind} and create it again."
    for path in _iter_changed_paths(new, live):
        if is_specified(path):
            yield FieldError(path, "cannot be changed once the object exists", hint)


def _iter_changed_paths(new: KubeObject, live: KubeObject) -> Iterator[FieldPath]:
    for path, get_value in _IMMUTABLE_FIELDS.get(type(new), ()):
        if (live_value := get_value(live)) is not None and get_value(new) != live_value:
            yield path
    match new, live:
        case Job(), Job() if _normalize_job_template(
            _copy_suspend_flag(new, live)
        ) != _normalize_job_template(live):
            yield "spec", "template"
        case PersistentVolumeClaim(), PersistentVolumeClaim() if (
            new.size_millibytes < live.size_millibytes
        ):
            yield "spec", "resources", "requests", "storage"
        case Pod(), Pod():
            yield from _iter_changed_pod_paths(new.spec, live.spec)


def _copy_suspend_flag(new: Job, live: Job) -> Job:
    """Return `new` with the `suspend` of `live`, which determines the fields that are mutable."""
    return replace(new, spec=replace(new.spec, suspend=live.spec.suspend))


def _iter_changed_pod_paths(new: PodSpec, live: PodSpec) -> Iterator[FieldPath]:
    """Compare only the fields that `new` sets, because admission has added others to `live`."""
    if not new.node_selector.items() <= live.node_selector.items() and not live.scheduling_gates:
        yield "spec", "nodeSelector"
    live_resources = {
        container.name: container.resources for _, container in live.iter_containers()
    }
    for path, container in new.iter_containers():
        if container.name not in live_resources:
            yield path
            continue
        for section in ("requests", "limits"):
            updated, current = (
                getattr(r, section) for r in (container.resources, live_resources[container.name])
            )
            if (
                not requests.to_milli_units(updated).items()
                <= requests.to_milli_units(current).items()
            ):
                yield *path, "resources", section
