"""How `kubectl apply` and an HPA combine a manifest with the live object."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from podfit.analysis.lint.runner import lint_manifests
from podfit.analysis.selection import apply_supporting_objects
from podfit.fixes.edit import lookup_path
from podfit.formatting import format_list
from podfit.kube import revisions
from podfit.kube.admission import quota
from podfit.kube.model import KINDS
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.policy import ResourceQuota
from podfit.kube.model.scaling import HorizontalPodAutoscaler, Scaler
from podfit.kube.model.workload import ScalableWorkload, Workload, with_replicas
from podfit.kube.store.missing_inputs import (
    MissingInput,
    MissingManifest,
    build_get_command,
    build_hypothetical_entry,
)
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.field_error import FieldError
from podfit.kube.validation.template import validate_template
from podfit.kube.validation.updates import validate_update
from podfit.kube.workloads import owners
from podfit.kube.workloads.owners import find_scaler
from podfit.manifest.document import Manifest, has_pods
from podfit.manifest.three_way_merge import REPLICAS, merge_with_live
from podfit.messages import plan_results as messages
from podfit.results.lint import Finding
from podfit.scheduler.cluster import Cluster

# Helm and Argo CD delete a hook's object before they create it again.
_HOOK_ANNOTATIONS = ("helm.sh/hook", "argocd.argoproj.io/hook")


def add_template_errors(manifest: Manifest, store: ObjectStore) -> Manifest:
    workload = manifest.obj
    if not isinstance(workload, Workload) or workload.is_stored or workload.provenance.stands_for:
        return manifest
    errors = validate_template(
        workload, store.find(workload.ref), lambda path: lookup_path(manifest.data, *path)
    )
    return replace(manifest, errors=(*manifest.errors, *errors))


def add_update_errors(manifest: Manifest, store: ObjectStore) -> Manifest:
    live = store.find(manifest.obj.ref)
    annotations = lookup_path(manifest.data, "metadata", "annotations") or ()
    if (
        not live
        or not live.is_stored
        or live.unknown_fields
        or any(hook in annotations for hook in _HOOK_ANNOTATIONS)
    ):
        return manifest

    def is_field_set(path: FieldPath) -> bool:
        return lookup_path(manifest.data, *path) is not None

    return replace(
        manifest, errors=(*manifest.errors, *validate_update(manifest.obj, live, is_field_set))
    )


def add_object_quota_errors(manifest: Manifest, store: ObjectStore) -> Manifest:
    """Add the object count quota errors of the workload and of its new ReplicaSet."""
    workload = manifest.obj
    if not isinstance(workload, Workload) or workload.provenance.stands_for:
        return manifest
    if not any(store.iter_objects(ResourceQuota, workload.namespace)):
        return manifest
    pod_owner = revisions.build_applied_revision(workload, store).owner or workload
    new_objects = {obj.ref: obj for obj in (workload, pod_owner) if not store.find(obj.ref)}
    violations = (
        violation
        for obj in new_objects.values()
        for violation in quota.iter_workload_count_violations(obj, store)
    )
    errors = (
        FieldError(("kind",), str(violation), messages.RAISE_QUOTA) for violation in violations
    )
    return replace(manifest, errors=(*manifest.errors, *errors))


def apply_non_workloads(
    manifests: Sequence[Manifest], cluster: Cluster
) -> tuple[Cluster, list[Finding]]:
    """Return `cluster` with the manifests that create no pods, and findings for rejected
    updates.
    """
    accepted, refused = [], []
    for manifest in (merge_manifest(m, cluster.store) for m in manifests if not has_pods(m)):
        manifest.get_valid_object()
        if errors := add_update_errors(manifest, cluster.store).errors:
            refused += lint_manifests([replace(manifest, errors=errors)], None).findings
        else:
            accepted.append(manifest)
    return apply_supporting_objects(cluster, accepted), refused


def merge_manifest(manifest: Manifest, store: ObjectStore) -> Manifest:
    """Return `manifest` with the live fields that `kubectl apply` keeps added to its `obj`."""
    return replace(manifest, obj=merge_with_live(manifest, store.find(manifest.obj.ref)).obj)


def resets_replicas(manifest: Manifest, store: ObjectStore) -> bool:
    """Return True if applying `manifest` removes `replicas`, which then defaults to 1."""
    return REPLICAS in merge_with_live(manifest, store.find(manifest.obj.ref)).removed


def get_retained_replicas(manifest: Manifest, store: ObjectStore) -> int | None:
    """Return the live replica count if the apply keeps it. Without the workload, count its pods."""
    workload = manifest.obj
    if not isinstance(workload, ScalableWorkload) or workload.provenance.stands_for:
        return None
    if live := store.find(workload.ref):
        return merge_with_live(manifest, live).kept.get(REPLICAS)
    if lookup_path(manifest.data, *REPLICAS) is not None:
        return None
    pods = owners.list_owned_pods(workload.ref, store)
    return sum(not pod.is_terminating for pod in pods) or None


def build_applied_workload(manifest: Manifest, store: ObjectStore) -> Workload:
    """Return the workload of `manifest` after the apply and after autoscaling."""
    workload = merge_manifest(manifest, store).obj
    assert isinstance(workload, Workload)
    if not isinstance(workload, ScalableWorkload):
        return workload
    retained_replicas = get_retained_replicas(manifest, store)
    replicas = workload.spec.replicas if retained_replicas is None else retained_replicas
    if scaler := find_scaler(workload.display_ref, store):
        replicas = scaler.clamp_replicas(replicas)
    return with_replicas(workload, replicas)


def iter_missing_scalers(
    manifests: Sequence[Manifest], store: ObjectStore
) -> Iterator[MissingInput]:
    """Yield a warning about missing HPAs.

    Only a running workload is likely to have one outside `manifests`.
    """
    namespaces = {
        workload.namespace
        for workload in (manifest.obj for manifest in manifests)
        if isinstance(workload, ScalableWorkload)
        and not store.is_kind_complete(HorizontalPodAutoscaler, workload.namespace)
        and owners.list_owned_pods(workload.ref, store)
        and not find_scaler(workload.display_ref, store)
    }
    if namespaces:
        yield build_hypothetical_entry(
            messages.AUTOSCALERS_MISSING.format(namespaces=format_list(sorted(namespaces))),
            store.coverage,
            [HorizontalPodAutoscaler],
            namespaces,
        )


def iter_missing_scale_targets(
    manifests: Sequence[Manifest], store: ObjectStore
) -> Iterator[MissingInput]:
    """Yield each workload that an autoscaler would resize and that the input lacks."""
    manifest_refs = {manifest.obj.ref for manifest in manifests}
    for scaler in (manifest.obj for manifest in manifests if isinstance(manifest.obj, Scaler)):
        target, kind = scaler.target, KINDS.get(scaler.target.kind)
        if target in manifest_refs or store.find(target):
            continue
        pod_count = len(owners.list_owned_pods(target, store))
        is_absent = not pod_count and kind and store.is_kind_complete(kind, target.namespace)
        if not is_absent and (not pod_count or scaler.clamp_replicas(pod_count) > pod_count):
            yield MissingManifest(
                messages.SCALE_TARGET_MISSING.format(scaler=scaler.ref, target=target),
                build_get_command(f"{target.kind.lower()}/{target.name}", target.namespace),
            )


def list_rescaled_workloads(manifests: Sequence[Manifest], store: ObjectStore) -> list[Manifest]:
    """Return the live workloads that are absent from `manifests` while their autoscalers are
    not.
    """
    targets = dict.fromkeys(m.obj.target for m in manifests if isinstance(m.obj, Scaler))
    manifest_refs = {manifest.obj.ref for manifest in manifests}
    live = (store.find(ref) for ref in targets if ref not in manifest_refs)
    return [
        Manifest.from_object(workload)
        for workload in live
        if isinstance(workload, ScalableWorkload)
    ]
