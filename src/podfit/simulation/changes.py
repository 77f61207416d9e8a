"""Typed changes, their JSON form, and how they modify the objects of a simulation."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from msgspec import Struct

from podfit.errors import InputError
from podfit.inputs.parsers.objects import iter_modelled_objects
from podfit.kube.admission.chain import find_priority_class
from podfit.kube.admission.recreation import admit_replacement
from podfit.kube.model import find_model_class
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import CronJob, Job, Workload
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.manifest.document import UNKNOWN_LOCATION, Manifest
from podfit.manifest.patches import (
    Operation,
    apply_patch,
    apply_strategic_merge_patch,
    iter_patch_operations,
    parse_pointer,
)
from podfit.manifest.source_map import CustomResourceMap
from podfit.messages import changes as messages
from podfit.simulation.simulation import Simulation

_BUILT_IN_GROUPS = (
    *("", "apps", "autoscaling", "batch", "policy"),
    *("node.k8s.io", "resource.k8s.io", "scheduling.k8s.io", "storage.k8s.io"),
)


class Create(Struct, frozen=True):
    data: Mapping[str, Any]
    namespace: str = ""
    """The default for an object in `data` that has no namespace."""


class Patch(Struct, frozen=True):
    ref: Ref
    patch: list[Operation] | Mapping[str, Any]
    """A JSON patch (RFC 6902), or a mapping that is merged as `kubectl patch` merges it."""


class Delete(Struct, frozen=True):
    ref: Ref


Change = Create | Patch | Delete


def parse_target(target: Mapping[str, Any], default_namespace: str) -> Ref:
    """Return the `Ref` for a JSON `{kind, namespace, name}`. Raise InputError for unknown kinds."""
    if not (model := find_model_class(target["kind"])):
        raise InputError(messages.UNKNOWN_KIND.format(kind=target["kind"]))
    namespace = (target.get("namespace") or default_namespace) if model.namespaced else ""
    return Ref(model.__name__, namespace, target["name"])


def parse_change(data: Mapping[str, Any], default_namespace: str) -> Change:
    if "create" in data:
        return Create(data["create"], default_namespace)
    if "delete" in data:
        return Delete(parse_target(data["delete"], default_namespace))
    return Patch(parse_target(data["target"], default_namespace), data["patch"])


def serialize_change(change: Change) -> dict[str, Any]:
    """Return the form that JSON reports and options files use."""
    if isinstance(change, Create):
        return {"create": change.data}
    ref = change.ref
    target = {"kind": ref.kind, "namespace": ref.namespace or None, "name": ref.name}
    if isinstance(change, Delete):
        return {"delete": target}
    return {"target": target, "patch": change.patch}


def is_patch_of(ref: Ref, change: Change) -> bool:
    return isinstance(change, Patch) and change.ref == ref


def list_operations(ref: Ref, changes: Iterable[Change]) -> list[Operation]:
    """Return the JSON patch operations that `changes` apply to `ref`."""
    patches = (c.patch for c in changes if isinstance(c, Patch) and c.ref == ref)
    return [operation for patch in patches if isinstance(patch, list) for operation in patch]


def modifies_template(obj: KubeObject, patch: Iterable[Operation]) -> bool:
    """Return True if `patch` modifies the pod template of `obj`, or `obj` itself if it is a pod."""
    path = obj.template_path if isinstance(obj, Workload) else ()
    return any(parse_pointer(operation["path"])[: len(path)] == path for operation in patch)


def is_allowed_in_place(pod: Pod, patch: Iterable[Operation]) -> bool:
    """Return True if `patch` takes effect on the existing `pod`, so that no new pod is needed."""
    is_bare = not pod.metadata.controller
    return all(
        parse_pointer(op["path"])[:2] == ("spec", "schedulingGates")
        or ((op["op"], op["path"]) == ("add", "/spec/tolerations/-") and is_bare)
        for op in patch
    )


def apply_to_objects(changes: Iterable[Change], simulation: Simulation) -> list[KubeObject]:
    """Apply `changes` to the objects in `simulation`, and return the created and patched ones."""
    store = simulation.cluster.store
    objects: dict[Ref, KubeObject | None] = {}

    def get_object(ref: Ref) -> KubeObject:
        if not (obj := objects[ref] if ref in objects else store.find(ref)):
            raise InputError(messages.OBJECT_NOT_FOUND.format(ref=ref))
        return obj

    for change in changes:
        match change:
            case Create(data, namespace):
                for entry in iter_modelled_objects(data, UNKNOWN_LOCATION):
                    obj = Manifest.parse(*entry).get_valid_object()
                    obj = obj.with_metadata(namespace=obj.metadata.namespace or namespace)
                    objects[obj.ref] = obj
            case Delete(ref):
                objects[get_object(ref).ref] = None
            case Patch(ref):
                objects[ref] = patch_manifest(
                    Manifest.from_object(get_object(ref)), change
                ).get_valid_object()
    simulation.delete(ref for ref, obj in objects.items() if not obj)
    simulation.put(updated_objects := list(filter(None, objects.values())))
    return updated_objects


def apply_to_manifest(
    changes: Iterable[Change], manifest: Manifest, simulation: Simulation
) -> Manifest:
    """Return `manifest` with its patches among `changes` applied.

    A pod or a Job is immutable, so a patch recreates it in `simulation`.
    """
    original, changed = manifest.obj, manifest
    for change in changes:
        if isinstance(change, Patch) and change.ref == original.ref:
            changed = patch_manifest(changed, change)
    if changed is manifest:
        return manifest
    store = simulation.cluster.store
    if isinstance(original, Job | CronJob):
        # The Pending pods of the old Job no longer count against a quota.
        pods = owners.list_owned_pods(original.ref, store)
        simulation.delete(pod.ref for pod in pods if pod.needs_node)
    elif isinstance(original, Pod) and (original.is_stored or store.find(original.ref)):
        patch = iter_patch_operations(manifest.data, changed.data)
        if not is_allowed_in_place(original, patch):
            return _readmit_pod(original, changed, store)
    return changed


def _patch_data(manifest: Manifest, change: Patch) -> Any:
    """Return the patched data. Only a built-in kind supports a strategic merge patch."""
    group = manifest.obj.group_version.rpartition("/")[0]
    if isinstance(change.patch, Mapping) and group in _BUILT_IN_GROUPS:
        return apply_strategic_merge_patch(manifest.data, change.patch)
    return apply_patch(manifest.data, change.patch)


def patch_manifest(manifest: Manifest, change: Patch) -> Manifest:
    if not isinstance(data := _patch_data(manifest, change), Mapping):
        raise InputError(messages.PATCH_REMOVES_OBJECT)
    if isinstance(manifest.location.source_map, CustomResourceMap):
        # This raises InputError if the custom resource has no field for the change.
        manifest.location.source_map.build_source(data)
    new = Manifest.parse(data, type(manifest.obj))
    if new.obj.metadata.generate_name:  # The generated name is not in `data`.
        new = replace(new, obj=new.obj.with_metadata(name=manifest.obj.name))
    namespace = new.obj.metadata.namespace or manifest.obj.namespace
    obj = new.obj.with_metadata(namespace=namespace, provenance=manifest.obj.provenance)
    return replace(new, obj=obj, location=manifest.location)


def _readmit_pod(old_pod: Pod, manifest: Manifest, store: ObjectStore) -> Manifest:
    """An existing pod skips admission, but its changed copy is a new object."""
    pod = manifest.obj
    assert isinstance(pod, Pod)
    name = pod.spec.priority_class_name
    is_new_class = name and name != old_pod.spec.priority_class_name
    if pod.is_stored and is_new_class and not find_priority_class(name, store):
        raise InputError(messages.PRIORITY_CLASS_NOT_FOUND.format(name=name))
    admitted_pod, errors = admit_replacement(pod, old_pod, store)
    obj = admitted_pod if pod.is_stored else pod  # A hand-written pod is admitted later.
    return replace(manifest, obj=obj, errors=(*manifest.errors, *errors))
