"""Rejects a change that has an unknown field, or that changes nothing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import inspect

from podfit.errors import InputError
from podfit.inputs.parsers.indentation import FULLY_MODELLED_TYPES, UNMODELLED_FIELDS
from podfit.inputs.parsers.objects import iter_modelled_objects
from podfit.kube.model import node, pod, workload
from podfit.kube.model.meta import (
    FieldPath,
    KubeObject,
    Ref,
    format_field_path,
    get_type_info,
)
from podfit.kube.model.pools import PodfitObject
from podfit.kube.store.object_store import ObjectStore
from podfit.manifest.document import UNKNOWN_LOCATION, Manifest
from podfit.messages import options as messages
from podfit.simulation.changes import Change, Create, Patch, patch_manifest

# The fields that each type has in Kubernetes besides the modelled ones. Others are not checked.
_OTHER_FIELDS: dict[type, str] = {
    **UNMODELLED_FIELDS,
    **dict.fromkeys((*FULLY_MODELLED_TYPES, pod.Pod), ""),
    **dict.fromkeys(workload.WORKLOAD_KINDS, "status"),
    node.Taint: "timeAdded",
    node.NodeSpec: "configSource externalID podCIDR podCIDRs providerID",
    pod.Container: (
        "args command env envFrom imagePullPolicy lifecycle livenessProbe readinessProbe "
        "resizePolicy securityContext startupProbe stdin stdinOnce terminationMessagePath "
        "terminationMessagePolicy tty volumeDevices workingDir"
    ),
    workload.UpdateStrategy: "",
    workload.RollingUpdate: "",
    workload.WorkloadSpec: (
        "activeDeadlineSeconds managedBy maxFailedIndexes minReadySeconds "
        "persistentVolumeClaimRetentionPolicy progressDeadlineSeconds revisionHistoryLimit "
        "successPolicy ttlSecondsAfterFinished"
    ),
}


def validate_changes(changes: Sequence[Change], target: Manifest, store: ObjectStore) -> None:
    """Raise InputError for the first of `changes` that has an unknown field or changes nothing."""
    current: dict[Ref, Manifest] = {target.obj.ref: target}
    for number, change in enumerate(changes, 1):
        if isinstance(change, Create):
            entries = list(iter_modelled_objects(change.data, UNKNOWN_LOCATION))
            if not entries:
                raise InputError(messages.CREATES_NOTHING.format(number=number))
            for created in (Manifest.parse(*entry) for entry in entries):
                _check_fields(created, None)
                namespace = created.obj.metadata.namespace or change.namespace
                current[created.obj.with_metadata(namespace=namespace).ref] = created
        elif isinstance(change, Patch):
            stored = store.find(change.ref)
            if before := current.get(change.ref) or (stored and Manifest.from_object(stored)):
                current[change.ref] = after = patch_manifest(before, change)
                _check_fields(after, before)
                if _is_unchanged(before, after):
                    raise InputError(messages.CHANGES_NOTHING.format(number=number, ref=change.ref))


def _check_fields(manifest: Manifest, original: Manifest | None) -> None:
    """Raise InputError for an unknown field of `manifest` that `original` does not have."""
    existing = _collect_unmodelled_fields(original) if original else {}
    for path, model in _collect_unmodelled_fields(manifest).items():
        is_checked = model in _OTHER_FIELDS and path not in existing
        if is_checked and path[-1] not in _OTHER_FIELDS[model].split():
            raise InputError(messages.UNKNOWN_FIELD.format(path=format_field_path(path)))


def _is_unchanged(before: Manifest, after: Manifest) -> bool:
    """Setting a modelled field to its default alters the data, but not the object."""
    if before.data == after.data:
        return True
    has_other_data = after.errors or before.errors or _collect_unmodelled_fields(after)
    return before.obj == after.obj and not has_other_data


def _collect_unmodelled_fields(manifest: Manifest) -> dict[FieldPath, type]:
    """Return the path of each key that the model lacks, with the type of its parent."""
    if isinstance(manifest.obj, PodfitObject):  # Decoding has validated it.
        return {}
    return dict(_iter_unmodelled_fields(manifest.data, get_type_info(type(manifest.obj)), ()))


def _iter_unmodelled_fields(
    data: Any, expected: inspect.Type, path: FieldPath
) -> Iterator[tuple[FieldPath, type]]:
    match expected:
        case inspect.UnionType(types=(inner_type, *_)):
            yield from _iter_unmodelled_fields(data, inner_type, path)
        case inspect.VarTupleType(item_type=inner_type) if isinstance(data, list):
            for index, item in enumerate(data):
                yield from _iter_unmodelled_fields(item, inner_type, (*path, index))
        case inspect.StructType(cls=model) if isinstance(data, Mapping):
            fields = {field.encode_name: field.type for field in expected.fields}
            for key, value in data.items():
                if key in fields:
                    yield from _iter_unmodelled_fields(value, fields[key], (*path, key))
                elif not (key in ("apiVersion", "kind") and issubclass(model, KubeObject)):
                    yield (*path, str(key)), model
