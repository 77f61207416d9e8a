"""The manifests that `kubectl apply` refuses, before any of their pods is created."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from podfit.kube.admission import limit_range, namespaces, pod_security
from podfit.kube.model.meta import UnmodelledObject
from podfit.kube.model.policy import LimitRange, Namespace, PodDisruptionBudget
from podfit.kube.model.scaling import HorizontalPodAutoscaler
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.api_version import validate_api_version
from podfit.kube.validation.field_error import FieldError
from podfit.kube.validation.scaling import validate_autoscaler, validate_budget
from podfit.manifest.document import Manifest


def admit_manifests(manifests: Sequence[Manifest], store: ObjectStore) -> list[Manifest]:
    """Return `manifests` with the errors for which the cluster in `store` refuses each."""
    policies = ObjectStore.from_objects(
        m.obj for m in manifests if isinstance(m.obj, Namespace | LimitRange)
    )
    applied = store.copy_with_changes(policies) if policies else store
    admitted = []
    for manifest in manifests:
        # An object with a uid was exported from a cluster, which has accepted it.
        errors = () if manifest.obj.is_stored else tuple(_iter_errors(manifest, store, applied))
        checked = replace(manifest, errors=manifest.errors + errors) if errors else manifest
        admitted.append(_keep_namespace_state(checked, store))
    return admitted


def _iter_errors(
    manifest: Manifest, live: ObjectStore, applied: ObjectStore
) -> Iterator[FieldError]:
    """`applied` is `live` with the Namespaces and LimitRanges of the other manifests."""
    obj, data = manifest.obj, manifest.data
    if not manifest.location.source_map:  # podfit generates the others, with a valid apiVersion.
        kind = obj.own_kind if isinstance(obj, UnmodelledObject) else data.get("kind")
        version = live.coverage.kubernetes.reported
        yield from validate_api_version(str(kind or obj.ref.kind), obj.api_version, version)
    existing = live.find(obj.ref)
    if obj.metadata.namespace and obj.namespaced and not existing:
        if not applied.get(Namespace, obj.namespace):
            yield from namespaces.validate_exists(obj.namespace, live)
        yield from namespaces.validate_active(obj.namespace, live)
    match obj:
        case _ if manifest.errors:  # `obj` has zero values in place of the invalid ones.
            return
        case PodDisruptionBudget():
            yield from validate_budget(obj)
        case HorizontalPodAutoscaler():
            yield from validate_autoscaler(obj, data)
        case PersistentVolumeClaim() if not (
            isinstance(existing, PersistentVolumeClaim)
            and existing.spec.resources == obj.spec.resources
        ):
            for cause in limit_range.iter_claim_violations(obj, applied):
                yield FieldError(("spec", "resources", "requests", "storage"), cause)


def _keep_namespace_state(manifest: Manifest, store: ObjectStore) -> Manifest:
    """Applying a Namespace neither cancels its deletion nor removes its Pod Security labels."""
    obj = manifest.obj
    if not (isinstance(obj, Namespace) and (live := store.get(Namespace, obj.name))):
        return manifest
    kept = {k: v for k, v in live.labels.items() if k.startswith(pod_security.ENFORCE_LABEL)}
    merged = obj.with_metadata(
        labels={**kept, **obj.labels}, deletion_timestamp=live.metadata.deletion_timestamp
    )
    return replace(manifest, obj=merged)
