"""From the changes in an options file to typed changes."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from podfit.diagnosis.pod_query import get_template_path
from podfit.errors import InputError
from podfit.fixes.replica_group import ReplicaGroup
from podfit.inputs.parsers.options import ChangeSpec
from podfit.kube.model.workload import Workload
from podfit.manifest import patches
from podfit.manifest.document import Manifest
from podfit.simulation.changes import Change, Patch, apply_to_manifest, is_patch_of, parse_change
from podfit.simulation.simulation import Simulation

_WORKLOAD_FIELDS = (
    "template",
    "jobTemplate",
    "replicas",
    "strategy",
    "updateStrategy",
    "volumeClaimTemplates",
)


def _move_into_template(patch: Any, manifest: Manifest) -> Any:
    """Return `patch`, with the paths that address a pod prefixed by the template path."""
    if not (prefix := get_template_path(manifest.obj)):
        return patch
    if isinstance(patch, Mapping):
        if isinstance(spec := patch.get("spec"), Mapping) and not spec.keys().isdisjoint(
            _WORKLOAD_FIELDS
        ):
            return patch
        for step in reversed(prefix):
            patch = {step: patch}
        return patch

    def prefix_path(path: Any) -> Any:
        if not patches.is_pointer(path):
            return path  # Applying the patch says what is wrong with it.
        match patches.parse_pointer(path):
            case ("spec", field, *_) if field in _WORKLOAD_FIELDS:
                return path
            case steps:
                return patches.format_pointer((*prefix, *steps))

    return [
        {k: prefix_path(v) if k in ("path", "from") else v for k, v in op.items()} for op in patch
    ]


def resolve_changes(
    raw_changes: Sequence[ChangeSpec], group: ReplicaGroup
) -> tuple[Manifest, list[Change]]:
    """Return the manifest to evaluate, and the typed changes. Raises InputError.

    For a pod of the cluster that is its workload, unless a patch fits only the pod.
    """
    pod, workload = group.manifest, group.simulated_workload
    changes = [_parse_raw_change(change, pod) for change in raw_changes]
    if not workload or workload is pod:
        return pod, changes
    template_changes = [
        Patch(workload.obj.ref, _move_into_template(change.patch, workload))
        if isinstance(change, Patch) and change.ref == pod.obj.ref
        else change
        for change in changes
    ]
    patches_pod = any(is_patch_of(pod.obj.ref, change) for change in changes)
    patches_owner = any(is_patch_of(workload.obj.ref, change) for change in changes)
    if patches_pod and not (patches_owner or _fits_template(template_changes, workload, group)):
        return pod, changes
    return workload, template_changes


def _parse_raw_change(change: ChangeSpec, manifest: Manifest) -> Change:
    if change.patch is not None and not change.target:
        return Patch(manifest.obj.ref, _move_into_template(change.patch, manifest))
    fields = {key: value for key, value in msgspec.to_builtins(change).items() if value is not None}
    return parse_change(fields, manifest.obj.namespace)


def _fits_template(changes: Sequence[Change], workload: Manifest, group: ReplicaGroup) -> bool:
    """Return False if the patches could address what admission has added to the pod."""
    assert isinstance(workload.obj, Workload)
    pod_names, template_names = (
        [container.name for container in (*spec.init_containers, *spec.containers)]
        for spec in (group.query.pod.spec, workload.obj.workload_spec.template.spec)
    )
    try:
        apply_to_manifest(changes, workload, Simulation(group.cluster))
    except InputError:
        return False
    return pod_names == template_names
