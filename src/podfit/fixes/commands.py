"""The commands that make a change to a pod take effect, for each kind of owner."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from podfit.diagnosis.pod_query import build_pod_query
from podfit.fixes import recreation
from podfit.fixes.recreation import describe_recreation, list_recreation_harms
from podfit.formatting import format_list
from podfit.kube.admission.injection import unmerge_spec_label_keys
from podfit.kube.admission.recreation import admit_replacement
from podfit.kube.commands import Command, build_kubectl
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.revision import (
    ModelRevision,
)
from podfit.kube.model.workload import WORKLOAD_KINDS, CronJob, Deployment, Job, Workload
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import controllers, owners
from podfit.manifest import patches
from podfit.manifest.document import Manifest
from podfit.manifest.patches import Operation
from podfit.messages import fixes as messages
from podfit.results.harms import Harm
from podfit.scheduler.cluster import Cluster
from podfit.simulation.changes import Patch, is_allowed_in_place, modifies_template
from podfit.simulation.evaluator import keeps_pending_pods, preview_changes

_BUILT_IN_KINDS = {kind.__name__ for kind in WORKLOAD_KINDS}
_PAUSED_POINTER = "/spec/paused"
_MANAGED_BY_HELM = ("app.kubernetes.io/managed-by", "Helm")


class ApplySteps(NamedTuple):
    """The commands that apply a patch, with a note for the user."""

    note: str = ""
    commands: Sequence[Command] = ()
    manifest_command: Command | None = None
    harms: Sequence[Harm] = ()
    """The running pods and completions that `commands` discard."""


def exclude_resume(manifest: Manifest, patch: list[Operation]) -> list[Operation]:
    """Return `patch` without `paused`, if `kubectl rollout resume` sets it and no file does."""
    obj = manifest.obj
    if manifest.location.source_file and isinstance(obj, Deployment) and obj.spec.paused:
        return patch
    return [operation for operation in patch if operation["path"] != _PAUSED_POINTER]


def build_apply_steps(manifest: Manifest, patch: list[Operation], cluster: Cluster) -> ApplySteps:
    obj, ref, store = manifest.obj, manifest.obj.ref, cluster.store
    exists = obj.is_stored or bool(store.find(ref))
    if isinstance(obj, Pod) and is_allowed_in_place(obj, patch):
        is_own_file = manifest.location.source_file and not obj.metadata.controller
        return ApplySteps("", [] if is_own_file else [build_patch_command(ref, patch)])
    if isinstance(obj, Pod) and (owner := owners.get_owner(obj, store)):
        return _build_missing_owner_steps(manifest, patch, owner, cluster)
    if isinstance(obj, Pod | Job):
        return (
            _build_manifest_recreation_steps(manifest, patch, cluster) if exists else ApplySteps()
        )
    assert isinstance(obj, Workload)
    if not (patch := exclude_resume(manifest, patch)):
        return ApplySteps(messages.DEPLOYMENT_PAUSED, [_build_resume_command(ref)])
    scale_command = _build_scale_command(ref, patch)
    commands = (
        [] if manifest.location.source_file else [scale_command or build_patch_command(ref, patch)]
    )
    pending = [pod for pod in owners.list_owned_pods(ref, store) if pod.needs_node]
    steps = ApplySteps("", commands)
    if pending and modifies_template(obj, patch):
        if isinstance(obj, CronJob):
            new_pod = _build_new_pod(manifest, patch, cluster)
            steps = _build_job_rerun_steps(ref, pending, commands, new_pod, cluster)
        elif keeps_pending_pods(obj):
            steps = ApplySteps(
                messages.DELETE_PENDING_POD.format(kind=ref.kind),
                [*commands, _build_pod_deletion(pending)],
            )
    if not (scale_command or any(operation["path"] == _PAUSED_POINTER for operation in patch)):
        steps = _add_resume(steps, ref, obj, store)
    if commands and _MANAGED_BY_HELM in obj.labels.items():
        return steps._replace(note=f"{steps.note} {messages.CHANGE_HELM_VALUES}".lstrip())
    return steps


def _build_resume_command(ref: Ref) -> Command:
    return build_kubectl("rollout resume", f"deployment/{ref.name}", namespace=ref.namespace)


def _add_resume(
    steps: ApplySteps, ref: Ref, manifest_obj: KubeObject | None, store: ObjectStore
) -> ApplySteps:
    """Append `kubectl rollout resume` if the Deployment `ref` is paused, or may be."""
    existing = store.find(ref)
    if ref.kind != "Deployment" or (manifest_obj and not (existing or manifest_obj.is_stored)):
        return steps
    if not any(isinstance(obj, Deployment) and obj.spec.paused for obj in (existing, manifest_obj)):
        is_known = (
            existing or manifest_obj
        ) and store.coverage.model_revision >= ModelRevision.MOUNTS_AND_PAUSED
        return (
            steps
            if is_known
            else steps._replace(note=f"{steps.note} {messages.DEPLOYMENT_MAY_BE_PAUSED}".lstrip())
        )
    resume = _build_resume_command(ref)
    if not steps.commands:
        return ApplySteps(
            messages.PAUSED_APPLY_FIRST.format(paused=messages.DEPLOYMENT_PAUSED), [resume]
        )
    (patch,) = steps.commands
    return ApplySteps(
        f"{steps.note} {messages.DEPLOYMENT_PAUSED}".lstrip(), [patch.run_before(resume)]
    )


def build_patch_command(ref: Ref, patch: object, *flags: str) -> Command:
    """Return `kubectl patch`: a JSON patch for a list, a strategic merge patch for a mapping."""
    type_flags = ["--type=json"] if isinstance(patch, list) else []
    all_flags = [*flags, *type_flags, "-p", msgspec.json.encode(patch).decode()]
    target = f"{ref.kind.lower()}/{ref.name}"
    return build_kubectl("patch", target, namespace=ref.namespace, flags=all_flags)


def _build_scale_command(ref: Ref, patch: list[Operation]) -> Command | None:
    if [operation["path"] for operation in patch] != ["/spec/replicas"]:
        return None
    verb = f"scale --replicas={patch[0]['value']:d}"
    return build_kubectl(verb, f"{ref.kind.lower()}/{ref.name}", namespace=ref.namespace)


def _build_pod_deletion(pods: Sequence[Pod]) -> Command:
    return build_kubectl("delete pod", *(pod.name for pod in pods), namespace=pods[0].namespace)


def _build_new_pod(manifest: Manifest, patch: list[Operation], cluster: Cluster) -> Pod:
    """Return the pod that `manifest` produces with `patch` applied."""
    if isinstance(manifest.obj, Pod) and manifest.obj.is_stored:
        pod = Manifest.parse(patches.apply_patch(manifest.data, patch), Pod).obj
        assert isinstance(pod, Pod)
        return admit_replacement(pod, manifest.obj, cluster.store)[0]
    return build_pod_query(
        *preview_changes(cluster, [Patch(manifest.obj.ref, patch)], manifest)
    ).pod


def _build_job_rerun_steps(
    cron_job: Ref, pending: list[Pod], commands: list[Command], new_pod: Pod, cluster: Cluster
) -> ApplySteps:
    store = cluster.store
    jobs = sorted(set(filter(None, map(owners.get_direct_owner, pending))))
    note = messages.RERUN_JOB.format(
        jobs=format_list(map(str, jobs)), details=describe_recreation(jobs, store)
    )
    if not commands:
        note += messages.APPLY_FIRST
    script = recreation.build_job_rerun(cron_job, commands, jobs, store, new_pod)
    return ApplySteps(note, [script], harms=list_recreation_harms(jobs, store))


def _build_manifest_recreation_steps(
    manifest: Manifest, patch: list[Operation], cluster: Cluster
) -> ApplySteps:
    ref, new_pod = manifest.obj.ref, _build_new_pod(manifest, patch, cluster)
    if not manifest.location.source_file:
        return _build_recreation_steps(ref, patch, new_pod, cluster)
    source_file = f"{ref.kind.lower()}.fixed.yaml"
    steps = _build_recreation_steps(ref, [], new_pod, cluster, source_file)
    note = messages.SAVE_MANIFEST_FIRST.format(note=steps.note, kind=ref.kind, file=source_file)
    return steps._replace(note=note, manifest_command=None)


def _build_recreation_steps(
    ref: Ref, patch: recreation.Patch, new_pod: Pod, cluster: Cluster, source_file: str = ""
) -> ApplySteps:
    """Return the recreation steps. kubectl reads the object, since podfit has only its scheduling
    fields.
    """
    store = cluster.store
    manifest_command = build_patch_command(ref, patch, "--dry-run=client", "-o", "yaml")
    if ref.kind == "Job" and recreation.has_generated_selector(ref, new_pod, store):
        cleanup = recreation.build_local_patch([recreation.WITHOUT_JOB_SELECTOR])
        manifest_command = manifest_command.pipe_to(cleanup)
    noun = "pod" if ref.kind == "Pod" else ref.kind
    return ApplySteps(
        messages.RECREATE.format(kind=noun, details=describe_recreation([ref], store)),
        [recreation.build_recreation(ref, [patch], store, new_pod, source_file)],
        manifest_command,
        list_recreation_harms([ref], store),
    )


def _build_missing_owner_steps(
    manifest: Manifest, patch: list[Operation], owner: Ref, cluster: Cluster
) -> ApplySteps:
    """Return the steps for an `owner` that the input lacks, with a patch valid for any template."""
    pod = manifest.obj
    assert isinstance(pod, Pod)
    change = _build_template_patch(pod, patch) if owner.kind in _BUILT_IN_KINDS else None
    if not change:
        return ApplySteps(messages.CHANGE_OWNER.format(owner=owner))
    template = {"spec": {"template": {"spec": change}}}
    pending = [p for p in owners.list_owned_pods(owner, cluster.store) if p.needs_node] or [pod]
    if owner.kind == "Job":
        return _build_recreation_steps(
            owner, template, _build_new_pod(manifest, patch, cluster), cluster
        )
    if owner.kind == "CronJob":
        command = build_patch_command(owner, {"spec": {"jobTemplate": template}})
        new_pod = _build_new_pod(manifest, patch, cluster)
        return _build_job_rerun_steps(owner, pending, [command], new_pod, cluster)
    note, commands = (
        messages.CHANGE_TEMPLATE.format(owner=owner),
        [build_patch_command(owner, template)],
    )
    if owner.kind in ("Deployment", "DaemonSet"):
        return _add_resume(ApplySteps(note, commands), owner, None, cluster.store)
    return ApplySteps(
        f"{note} {messages.DELETE_PENDING_POD.format(kind=owner.kind)}",
        [*commands, _build_pod_deletion(pending)],
    )


def _build_template_patch(pod: Pod, patch: list[Operation]) -> dict[str, Any] | None:
    """Return `patch` as a strategic merge patch, or None if that requires the template."""
    before = Manifest.from_object(pod)
    after = Manifest.parse(patches.apply_patch(before.data, patch), Pod).obj
    assert isinstance(after, Pod)
    try:
        return patches.create_strategic_merge_patch(
            _to_template_spec(pod), _to_template_spec(after)
        )
    except patches.NotMergeableError:
        return None


def _to_template_spec(pod: Pod) -> dict[str, Any]:
    spec = unmerge_spec_label_keys(pod.spec)
    own_tolerations = tuple(
        t for t in spec.tolerations if not controllers.is_default_toleration(t, pod)
    )
    spec = replace(spec, tolerations=own_tolerations, priority=None, preemption_policy=None)
    raw_spec: dict[str, Any] = Manifest.from_object(replace(pod, spec=spec)).data["spec"]
    return raw_spec
