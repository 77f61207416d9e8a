"""VolumeRestrictions: disks and claims that two pods cannot share."""

from collections.abc import Hashable, Iterable, Iterator

from podfit.caching import cached_property
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import Disk
from podfit.scheduler import messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import (
    Delta,
    FilterResult,
    OccupancyFilter,
    Reason,
    format_pod_names,
)
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins import claims

_EBS = "aws_elastic_block_store"
_EXCLUSIVE_DISKS = (_EBS, "gce_persistent_disk", "iscsi", "rbd")


class DiskInUse(Reason, frozen=True):
    volume: int
    kind: str
    disk: Disk

    code = "disk-conflict"
    status = Status(messages.DISK_CONFLICT)
    is_resolvable = True

    @property
    def cause_key(self) -> Hashable:
        return DiskInUse, self.disk.handle

    @property
    def path(self) -> FieldPath:
        return ("spec", "volumes", self.volume)

    @property
    def message(self) -> str:
        return f'disk "{self.disk.handle}" is in use'

    def is_used_by(self, pod: Pod) -> bool:
        disks = filter(None, (getattr(volume, self.kind) for volume in pod.spec.volumes))
        return any(map(self._has_conflict, disks))

    def _has_conflict(self, other: Disk) -> bool:
        disk = self.disk
        if disk.handle != other.handle or (
            disk.read_only and other.read_only and self.kind != _EBS
        ):
            return False
        if self.kind != "rbd":
            return True
        return (disk.pool or "rbd") == (other.pool or "rbd") and bool(
            {*disk.monitors} & {*other.monitors}
        )

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        return list(filter(self.is_used_by, cluster.get_pods_on_node(node)))

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return f"held by {format_pod_names(self.list_blocking_pods(cluster, node))}"


class ClaimInUse(claims.ClaimReason, frozen=True):
    users: tuple[Pod, ...]

    code = "claim-in-use"
    status = Status(messages.READ_WRITE_ONCE_POD)
    is_resolvable = True

    @property
    def equality_key(self) -> Hashable:
        return self.volume, self.claim, tuple(pod.ref for pod in self.users)

    @property
    def message(self) -> str:
        users = format_pod_names(self.users) or "another pod"
        return f'claim "{self.claim}" is ReadWriteOncePod, and {users} has it'

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        return list(self.users)


class VolumeRestrictions(OccupancyFilter):
    @cached_property
    def _disk_reasons(self) -> list[DiskInUse]:
        disks = enumerate(volume.get_disk() for volume in self.pod.spec.volumes)
        return [DiskInUse(i, *disk) for i, disk in disks if disk and disk[0] in _EXCLUSIVE_DISKS]

    @cached_property
    def _claim_volumes(self) -> list[claims.ClaimVolume]:
        return [
            use for use in claims.iter_claim_volumes(self.pod, self.cluster) if not use.ephemeral
        ]

    @cached_property
    def _exclusive_claims(self) -> dict[str, ClaimInUse]:
        users = self.cluster.pods.by_storage
        return {
            use.name: ClaimInUse(
                use.volume, use.name, users.get((self.pod.namespace, use.name), ())
            )
            for use in self._claim_volumes
            if use.claim and "ReadWriteOncePod" in use.claim.spec.access_modes
        }

    @cached_property
    def _claims_in_use(self) -> list[ClaimInUse]:
        return [reason for reason in self._exclusive_claims.values() if reason.users]

    @property
    def is_skipped(self) -> bool:
        return not self._disk_reasons and not self._claims_in_use

    def check(self) -> Iterator[FilterResult]:
        for use in self._claim_volumes:
            if not use.claim:
                yield claims.report_missing_claim(use, self.pod, self.cluster)
        for reason in self._disk_reasons:
            users = self.cluster.pods.by_storage.get((reason.kind, reason.disk.handle), ())
            yield reason, self.cluster.get_host_nodes(filter(reason.is_used_by, users))
        for in_use in self._claims_in_use:
            yield in_use, self.nodes.all

    def compute_contribution(self, other: Pod, node: int) -> Iterable[tuple[Hashable, int]]:
        # As upstream: one sum for all the claims, which are compared by name alone.
        sources = filter(None, (volume.persistent_volume_claim for volume in other.spec.volumes))
        shared = sum(source.claim_name in self._exclusive_claims for source in sources)
        return [
            (ClaimInUse, shared),
            *((disk, 1) for disk in self._disk_reasons if disk.is_used_by(other)),
        ]

    def recheck(self, node: int, delta: Delta) -> Iterator[Reason]:
        for disk in self._disk_reasons:
            if len(disk.list_blocking_pods(self.cluster, node)) + delta.get(disk, 0) > 0:
                yield disk
        if len(self._claims_in_use) + delta.get(ClaimInUse, 0) > 0:
            yield from self._claims_in_use or self._exclusive_claims.values()
