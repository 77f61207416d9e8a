"""Admission of an object that is deleted and created again, because its spec is immutable."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from podfit.kube import requests
from podfit.kube.admission import quota
from podfit.kube.admission.chain import admit_pod
from podfit.kube.admission.injection import unmerge_spec_label_keys
from podfit.kube.model.meta import EMPTY, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import ResourceQuota
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.field_error import FieldError
from podfit.kube.workloads import owners

_COUNT_ITEMS = {
    "Job": ("count/jobs.batch",),
    "PersistentVolumeClaim": ("persistentvolumeclaims", "count/persistentvolumeclaims"),
    "ResourceClaim": ("count/resourceclaims.resource.k8s.io",),
    "ResourceClaimTemplate": ("count/resourceclaimtemplates.resource.k8s.io",),
}


def admit_replacement(pod: Pod, old_pod: Pod, store: ObjectStore) -> tuple[Pod, list[FieldError]]:
    """Return `pod` as admitted after `old_pod` is deleted, and the reasons for refusing it.

    The result keeps the metadata and the status of `pod`.
    """
    spec = replace(
        unmerge_spec_label_keys(pod.spec), priority=None, preemption_policy=None, overhead=EMPTY
    )
    new_pod = replace(pod, spec=spec).without_provenance().with_metadata(uid="")
    admission = admit_pod(new_pod, store, reference_pod=old_pod)
    messages = list(map(str, find_pod_violations(admission.pod, [old_pod], store)))
    if owner := owners.get_direct_owner(old_pod):
        messages += (
            f'ResourceQuota "{name}" allows no new {owner.kind}'
            for name in find_count_violations(owner, store, deleted_count=1)
        )
    errors = [*admission.errors, *(FieldError((), message) for message in messages)]
    return replace(pod, spec=admission.pod.spec), errors


def find_pod_violations(
    pod: Pod, deleted_pods: Sequence[Pod], store: ObjectStore
) -> list[quota.QuotaViolation]:
    """Return why quotas refuse `pod` once `deleted_pods` no longer count against them."""
    if not store.count_objects(ResourceQuota, pod.namespace):
        return []
    deleted = ObjectStore.from_objects(old for old in deleted_pods if store.find(old.ref))
    return list(
        quota.iter_pod_violations(
            pod, [], store.copy_with_changes(ObjectStore.from_objects([]), deleted)
        )
    )


def find_count_violations(ref: Ref, store: ObjectStore, deleted_count: int) -> Iterator[str]:
    """Yield each quota that allows no object of `ref`'s kind after `deleted_count` are deleted."""
    for resource_quota in store.iter_objects(ResourceQuota, ref.namespace):
        hard = requests.to_milli_units(resource_quota.spec.hard)
        for item in hard.keys() & _COUNT_ITEMS.get(ref.kind, ()):
            used = quota.QuotaUsage.from_store(store).compute_used(resource_quota, store)[item]
            if used + (1 - deleted_count) * 1000 > hard[item]:
                yield resource_quota.name
