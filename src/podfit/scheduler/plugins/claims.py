"""PVC lookup and rejection reasons shared by the four volume plugins."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from podfit.kube.model.meta import FieldPath, KubeObject
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import PersistentVolume, PersistentVolumeClaim, StorageClass
from podfit.kube.store.missing_inputs import GET_STORAGE, build_missing_object
from podfit.kube.workloads.controllers import PLACEHOLDER_UID
from podfit.kube.workloads.pod_names import format_claim_name
from podfit.scheduler import messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import FilterResult, Reason
from podfit.scheduler.messages import Status
from podfit.scheduler.profile import Profile


class ClaimVolume(NamedTuple):
    """A pod volume that references a PersistentVolumeClaim."""

    volume: int
    """The index in `spec.volumes`."""
    name: str
    """The name of the claim."""
    ephemeral: bool
    claim: PersistentVolumeClaim | None


def iter_claim_volumes(pod: Pod, cluster: Cluster) -> Iterator[ClaimVolume]:
    for i, volume in enumerate(pod.spec.volumes):
        if source := volume.persistent_volume_claim:
            name = source.claim_name
        elif volume.ephemeral:
            name = f"{pod.name}-{volume.name}"
        else:
            continue
        yield ClaimVolume(
            i, name, not source, cluster.store.get(PersistentVolumeClaim, name, pod.namespace)
        )


def get_storage_class(claim: PersistentVolumeClaim, cluster: Cluster) -> StorageClass | None:
    return cluster.store.get(StorageClass, claim.class_name or "")


def get_bound_volume(claim: PersistentVolumeClaim, cluster: Cluster) -> PersistentVolume | None:
    return cluster.store.get(PersistentVolume, claim.spec.volume_name)


class ClaimReason(Reason, frozen=True):
    volume: int
    claim: str

    @property
    def claim_label(self) -> str:
        return format_claim_name(self.claim)

    @property
    def cause_key(self) -> Hashable:
        return type(self), self.claim

    @property
    def path(self) -> FieldPath:
        return ("spec", "volumes", self.volume)


class ClaimMissing(ClaimReason, frozen=True):
    ephemeral: bool
    status_override: Status | None = None
    """The reporting plugin's status, if it differs from VolumeBinding's."""

    code = "claim-missing"
    fails_pre_filter = True

    @property
    def status(self) -> Status:
        message_template = (
            messages.EPHEMERAL_CLAIM_AWAITED if self.ephemeral else messages.CLAIM_NOT_FOUND
        )
        return self.status_override or Status(message_template, (self.claim,))

    @property
    def message(self) -> str:
        return f'claim "{self.claim_label}" does not exist{" yet" if self.ephemeral else ""}'


class ClaimUnusable(ClaimReason, frozen=True):
    """The PVC is lost, is being deleted, or is owned by another pod."""

    problem: Status

    code = "claim-unusable"
    fails_pre_filter = True

    @property
    def status(self) -> Status:
        return self.problem

    @property
    def message(self) -> str:
        problems = {
            messages.CLAIM_LOST: f'has lost its volume "{self.problem.args[-1]}"',
            messages.CLAIM_DELETED: "is being deleted",
            messages.CLAIM_NOT_OWNED: "was not made for this pod",
        }
        return f'claim "{self.claim_label}" {problems[self.problem.message_template]}'


class ClaimUnbound(ClaimReason, frozen=True):
    """The PVC must be bound before the pod is scheduled, and is unbound."""

    volume_name: str
    class_name: str
    class_exists: bool
    status_override: Status | None = None

    code = "claim-unbound"
    fails_pre_filter = True

    @property
    def status(self) -> Status:
        return self.status_override or Status(messages.CLAIM_UNBOUND)

    @property
    def message(self) -> str:
        if self.volume_name:
            cause = f'its binding to volume "{self.volume_name}" is not complete'
        elif self.class_exists:
            cause = f'class "{self.class_name}" binds immediately, and has provisioned no volume'
        elif self.class_name:
            cause = f'its class "{self.class_name}" does not exist'
        else:
            cause = "it names no storage class"
        return f'claim "{self.claim_label}" is not bound: {cause}'


class VolumeMissing(ClaimReason, frozen=True):
    name: str
    in_pre_filter: bool

    code = "volume-missing"
    stage = "bound"

    @property
    def fails_pre_filter(self) -> bool:
        return self.in_pre_filter

    @property
    def status(self) -> Status:
        if self.fails_pre_filter:
            return Status(messages.VOLUME_NOT_FOUND, (self.name,))
        return Status(messages.BOUND_TO_NO_VOLUME)

    @property
    def message(self) -> str:
        return f'claim "{self.claim_label}" is bound to volume "{self.name}", which does not exist'


def _build_missing_input(
    description: str, kind: type[KubeObject], cluster: Cluster
) -> FilterResult:
    return build_missing_object(description, kind, cluster.coverage, GET_STORAGE), cluster.nodes.all


def report_missing_claim(claim_volume: ClaimVolume, pod: Pod, cluster: Cluster) -> FilterResult:
    if cluster.coverage.has_all(PersistentVolumeClaim, pod.namespace):
        return ClaimMissing(
            claim_volume.volume, claim_volume.name, claim_volume.ephemeral
        ), cluster.nodes.all
    return _build_missing_input(f'claim "{claim_volume.name}"', PersistentVolumeClaim, cluster)


def report_missing_volume(
    claim_volume: ClaimVolume, name: str, cluster: Cluster, *, in_pre_filter: bool
) -> FilterResult:
    if cluster.coverage.has_all(PersistentVolume):
        return VolumeMissing(
            claim_volume.volume, claim_volume.name, name, in_pre_filter
        ), cluster.nodes.all
    return _build_missing_input(f'volume "{name}"', PersistentVolume, cluster)


def override_status(result: FilterResult, status: Status, profile: Profile) -> FilterResult:
    """Return `result` with `status` if `profile` configures preFilter.

    In the default order VolumeBinding reports the same cause first, so its status is kept.
    """
    reason, nodes = result
    if "preFilter" in profile.points and isinstance(reason, ClaimMissing | ClaimUnbound):
        return replace(reason, status_override=status), nodes
    return result


def check_claim_owner(claim_volume: ClaimVolume, pod: Pod) -> ClaimUnusable | None:
    """Return a reason if the PVC of an ephemeral volume is not owned by `pod`."""
    owner = claim_volume.claim and claim_volume.claim.metadata.controller
    if not claim_volume.ephemeral or (owner and owner.uid == (pod.metadata.uid or PLACEHOLDER_UID)):
        return None
    names = f"{pod.namespace}/{claim_volume.name}", pod.full_name
    return ClaimUnusable(
        claim_volume.volume, claim_volume.name, Status(messages.CLAIM_NOT_OWNED, names)
    )


def is_binding_delayed(claim: PersistentVolumeClaim, cluster: Cluster) -> bool:
    storage_class = get_storage_class(claim, cluster)
    return (
        not claim.spec.volume_name
        and storage_class is not None
        and storage_class.is_wait_for_first_consumer
    )


def report_unbound_claim(
    claim_volume: ClaimVolume, claim: PersistentVolumeClaim, cluster: Cluster
) -> FilterResult:
    name, storage_class = claim.class_name, get_storage_class(claim, cluster)
    if not claim.spec.volume_name and not storage_class:
        if (
            name is None
            and not claim.is_stored
            and not cluster.store.is_kind_complete(StorageClass)
        ):
            return _build_missing_input("the default StorageClass", StorageClass, cluster)
        if name and not cluster.coverage.has_all(StorageClass):
            return _build_missing_input(f'StorageClass "{name}"', StorageClass, cluster)
    reason = ClaimUnbound(
        claim_volume.volume,
        claim_volume.name,
        claim.spec.volume_name,
        name or "",
        bool(storage_class),
    )
    return reason, cluster.nodes.all
