"""Binding and provisioning of new claims, before the scheduler sees their pods."""

from collections.abc import Iterable

from msgspec.structs import replace

from podfit.kube.admission.chain import apply_server_defaults
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.storage import (
    PersistentVolume,
    PersistentVolumeClaim,
    PhaseStatus,
)
from podfit.kube.store.missing_inputs import GET_STORAGE, MissingInput
from podfit.kube.workloads.pod_names import format_claim_name
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import claims, volume_matching
from podfit.scheduler.plugins.volume_provisioning import (
    PLACEHOLDER_PREFIX,
    bind_claim,
    build_placeholder_volume,
)


def set_default_phase(volume: PersistentVolume) -> PersistentVolume:
    return volume if volume.status.phase else replace(volume, status=PhaseStatus("Available"))


def find_immediate_volume(
    claim: PersistentVolumeClaim, cluster: Cluster
) -> PersistentVolume | None:
    """Return the volume that the unbound `claim` binds to without waiting for a pod."""
    if claim.is_bound or claims.is_binding_delayed(claim, cluster):
        return None
    if claim.spec.volume_name:
        volume = claims.get_bound_volume(claim, cluster)
        ref = volume and volume.spec.claim_ref
        return (
            volume
            if not ref or (ref.namespace, ref.name) == (claim.namespace, claim.name)
            else None
        )
    storage_class = claims.get_storage_class(claim, cluster)
    new_volume = (
        build_placeholder_volume(claim, storage_class)
        if storage_class and storage_class.can_provision
        else None
    )
    return next(volume_matching.iter_candidate_volumes(claim, cluster), new_volume)


def create_claims(cluster: Cluster, requested_claims: Iterable[PersistentVolumeClaim]) -> Cluster:
    """Return `cluster` with those of `requested_claims` added that do not exist yet."""
    for claim in requested_claims:
        if not cluster.store.find(claim.ref):
            created = apply_server_defaults(claim, cluster.store)
            volume = find_immediate_volume(created, cluster)
            cluster = cluster.fork(bind_claim(created, volume) if volume else [created])
    return cluster


def bind_pending_claims(cluster: Cluster, changed: Iterable[KubeObject]) -> Cluster:
    """Return `cluster` with each pending claim bound whose claim or volume is in `changed`."""
    refs = {obj.ref for obj in changed if isinstance(obj, PersistentVolume | PersistentVolumeClaim)}
    for claim in list(cluster.store.iter_objects(PersistentVolumeClaim)) if refs else ():
        volume = find_immediate_volume(claim, cluster)
        if volume and not refs.isdisjoint((claim.ref, volume.ref)):
            cluster = cluster.fork(bind_claim(claim, volume))
    return cluster


def describe_missing_topology(use: claims.ClaimVolume) -> MissingInput | None:
    if not use.claim or not use.claim.spec.volume_name.startswith(PLACEHOLDER_PREFIX):
        return None
    description = (
        f'claim "{format_claim_name(use.name)}" gets its volume before the pod is scheduled, '
        "and the storage picks where"
    )
    return MissingInput(description, GET_STORAGE)
