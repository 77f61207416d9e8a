"""NodeVolumeLimits: the limit on the volumes that a CSI driver can attach to a node."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from podfit.caching import cached_property
from podfit.kube.ecosystem.provisioners import CSI_DRIVERS_BY_PLUGIN, CSI_MIGRATIONS
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import (
    CSINode,
    DiskSources,
    PersistentVolume,
    PersistentVolumeClaim,
    VolumeAttachment,
)
from podfit.kube.store.missing_inputs import build_hypothetical_entry
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.features import Feature
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.pod_index import MOUNTS
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Delta, FilterResult, OccupancyFilter, Reason
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins import allocatable_volume_limits, claims

_PORTWORX = "kubernetes.io/portworx-volume"


class _AttachableVolume(NamedTuple):
    driver: str
    handle: str
    plugin: str = ""
    """The in-tree plugin that `driver` replaces, if the volume uses an in-tree source."""


class AttachLimitReached(Reason, frozen=True):
    driver: str
    plugin: "NodeVolumeLimits"

    code = "volume-limit"
    status = Status(messages.MAX_VOLUME_COUNT)
    path = ("spec", "volumes")
    is_resolvable = True

    @property
    def equality_key(self) -> Hashable:
        return self.driver

    @property
    def message(self) -> str:
        return f"{self.driver} can attach no more volumes"

    def format_detail(self, cluster: Cluster, node: int) -> str:
        attached, new, limit = self.plugin.count_volumes(node, self.driver, {})
        return f"has {attached} of {limit} and the pod brings {new}"

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        return [
            pod
            for pod in cluster.get_pods_on_node(node)
            if any(
                self.driver in (v.driver, v.plugin)
                for v in _collect_attachable_volumes(pod, cluster)
            )
        ]


class UnmanagedDisk(Reason, frozen=True):
    volume: int
    name: str
    kind: str

    code = "unmanaged-disk"
    aborts = True

    @property
    def path(self) -> FieldPath:
        return ("spec", "volumes", self.volume)

    @property
    def message(self) -> str:
        return (
            f'Azure disk "{self.name}" is {self.kind}, '
            "and the scheduler gives up on all but Managed"
        )

    @property
    def status(self) -> Status:
        error = messages.fill_template(messages.UNMIGRATABLE_DISK, self.name, self.kind)
        return Status(messages.PLUGIN_FAILED, ("NodeVolumeLimits", "filter", error))


def _translate_in_tree_volume(source: DiskSources) -> _AttachableVolume | None:
    if not (disk := source.get_disk()) or disk[0] not in CSI_MIGRATIONS:
        return None
    (plugin, driver), handle = CSI_MIGRATIONS[disk[0]], disk[1].handle
    if handle.startswith("aws://"):
        handle = handle.rpartition("/")[2]
    return _AttachableVolume(driver, handle, plugin)


def _resolve_claim(claim: PersistentVolumeClaim, cluster: Cluster) -> _AttachableVolume | None:
    if volume := claims.get_bound_volume(claim, cluster):
        csi = volume.spec.csi
        return (
            _AttachableVolume(csi.driver, csi.volume_handle)
            if csi
            else _translate_in_tree_volume(volume.spec)
        )
    if sc := claims.get_storage_class(claim, cluster):
        driver = CSI_DRIVERS_BY_PLUGIN.get(sc.provisioner, sc.provisioner)
        plugin = sc.provisioner if driver != sc.provisioner else ""
        return _AttachableVolume(driver, f"for {claim.full_name}", plugin)
    return None


def _collect_attachable_volumes(pod: Pod, cluster: Cluster) -> set[_AttachableVolume]:
    claimed = (
        _resolve_claim(use.claim, cluster)
        for use in claims.iter_claim_volumes(pod, cluster)
        if use.claim
    )
    inline = map(_translate_in_tree_volume, pod.spec.volumes)
    return {volume for volume in (*claimed, *inline) if volume}


def _index_limits(store: ObjectStore) -> dict[str, dict[str, int]]:
    """Return the attach limits by driver and node name, in ascending order of limit."""
    limits: dict[str, dict[str, int]] = defaultdict(dict)
    for node in store.iter_objects(CSINode):
        for driver in node.spec.drivers:
            if driver.allocatable.count is not None:
                limits[driver.name][node.name] = driver.allocatable.count
    return {name: _sort_by_limit(by_node) for name, by_node in limits.items()}


def _sort_by_limit(limits: dict[str, int]) -> dict[str, int]:
    return dict(sorted(limits.items(), key=itemgetter(1)))


def _index_attachments(store: ObjectStore) -> dict[str, set[_AttachableVolume]]:
    """Return the attached volumes by node name. An attachment counts even after its pod is gone."""
    attached = defaultdict(set)
    for attachment in store.iter_objects(VolumeAttachment):
        spec = attachment.spec
        volume = store.get(PersistentVolume, spec.source.persistent_volume_name)
        if volume and volume.spec.csi:
            attached[spec.node_name].add(
                _AttachableVolume(spec.attacher, volume.spec.csi.volume_handle)
            )
    return dict(attached)


def _compute_max_mounts(cluster: Cluster) -> int:
    return max(cluster.pods.get_requested(MOUNTS), default=0)


class NodeVolumeLimits(OccupancyFilter):
    @cached_property
    def _pod_volumes(self) -> set[_AttachableVolume]:
        return _collect_attachable_volumes(self.pod, self.cluster)

    @cached_property
    def _limits(self) -> dict[str, dict[str, int]]:
        csi_limits, by_driver = self.cluster.store.get_index(_index_limits, CSINode), {}
        for name in sorted(
            {name for v in self._pod_volumes for name in (v.driver, v.plugin) if name}
        ):
            limits = csi_limits.get(name, {})
            if legacy := allocatable_volume_limits.get_attach_limits(name, self.cluster):
                limits = _sort_by_limit(legacy | limits)
            if limits:
                by_driver[name] = limits
        return by_driver

    @property
    def _attachments(self) -> dict[str, set[_AttachableVolume]]:
        if not self.cluster.version.has_feature(Feature.ATTACHMENTS_COUNT):
            return {}
        return self.cluster.store.get_index(_index_attachments, VolumeAttachment, PersistentVolume)

    def _get_attached_volumes(self, node: int) -> set[_AttachableVolume]:
        return self._attachments.get(self.nodes.names[node], set())

    def _compute_upper_bound(self, node: int) -> int:
        """Return a cheap upper bound on the volume count of `node` with the pod on it."""
        mounts = self.cluster.pods.get_requested(MOUNTS)[node]
        return mounts + len(self._get_attached_volumes(node)) + len(self._pod_volumes)

    @cached_property
    def _nodes_near_limit(self) -> dict[str, list[int]]:
        return {driver: list(self._iter_nodes_near_limit(driver)) for driver in self._limits}

    def _iter_nodes_near_limit(self, driver: str) -> Iterator[int]:
        max_attached = self.cluster.get_cached(_compute_max_mounts) + max(
            map(len, self._attachments.values()), default=0
        )
        for name, limit in self._limits[driver].items():
            if limit >= max_attached + len(self._pod_volumes):
                return
            node = self.nodes.position.get(name)
            if node is not None and self._compute_upper_bound(node) > limit:
                yield node

    def count_volumes(self, node: int, driver: str, delta: Delta) -> tuple[int, int, int]:
        """Return (attached volumes, volumes that the pod adds, limit) for `driver` on `node`."""
        pods = (pod for pod in self.cluster.get_pods_on_node(node) if pod.spec.volumes)
        ref_counts = Counter(
            v for pod in pods for v in _collect_attachable_volumes(pod, self.cluster)
        )
        ref_counts.update(delta)
        name = self.nodes.names[node]
        csi_node = self.cluster.store.get(CSINode, name)

        def get_handles(volumes: Iterable[_AttachableVolume]) -> set[str]:
            return {v.handle for v in volumes if self._get_attacher(v, csi_node) == driver}

        in_use = get_handles(+ref_counts)
        attached, new = (
            in_use | get_handles(self._get_attached_volumes(node)),
            get_handles(self._pod_volumes) - in_use,
        )
        return len(attached), len(new), self._limits[driver][name]

    def _get_attacher(self, volume: _AttachableVolume, csi_node: CSINode | None) -> str:
        """Return the driver or plugin of `volume`. In-tree disks use CSI only on migrated nodes."""
        migrated = csi_node is not None
        if csi_node and volume.plugin == _PORTWORX:
            migrated = _PORTWORX in csi_node.metadata.annotations.migrated_plugins.split(",")
            migrated &= self.cluster.version.has_feature(Feature.PORTWORX_MIGRATION)
        return volume.driver if migrated else volume.plugin or volume.driver

    def _exceeds_limit(self, node: int, driver: str, delta: Delta) -> bool:
        attached, new, limit = self.count_volumes(node, driver, delta)
        # An in-tree plugin rejects a node that is over its limit even if the pod adds no volume.
        return (
            new > 0 or driver in allocatable_volume_limits.IN_TREE_DEFAULT_LIMITS
        ) and attached + new > limit

    @property
    def is_skipped(self) -> bool:
        return not self._pod_volumes or not self._limits

    @property
    def is_monotonic(self) -> bool:
        """False near a limit: a node over it passes only while the pod's volumes are attached."""
        return not any(self._nodes_near_limit.values())

    def check(self) -> Iterator[FilterResult]:
        for claim_volume in claims.iter_claim_volumes(self.pod, self.cluster):
            if not claim_volume.claim:
                status = Status(
                    messages.CLAIM_LOOKUP_FAILED,
                    (self.pod.namespace, claim_volume.name, claim_volume.name),
                )
                missing = claims.report_missing_claim(claim_volume, self.pod, self.cluster)
                yield claims.override_status(missing, status, self.profile)
            elif reason := claims.check_claim_owner(claim_volume, self.pod):
                yield reason, self.nodes.all
        for i, volume in enumerate(self.pod.spec.volumes):
            if volume.azure_disk and (kind := volume.azure_disk.kind or "Shared") != "Managed":
                with_csi = (
                    self.nodes.select_by_name(csi_node.name)
                    for csi_node in self.cluster.store.iter_objects(CSINode)
                )
                yield UnmanagedDisk(i, volume.name, kind), nodeset.union(with_csi)
        if not self._pod_volumes:
            return
        coverage = self.cluster.coverage
        lacks_attachments = coverage.has_all(CSINode) and not coverage.has_all(VolumeAttachment)
        if lacks_attachments or not self.cluster.store.is_kind_complete(CSINode):
            description = "a node could be at its limit of attached volumes"
            yield (
                build_hypothetical_entry(description, coverage, (CSINode, VolumeAttachment)),
                self.nodes.all,
            )
        for driver, nodes in self._nodes_near_limit.items():
            full = [node for node in nodes if self._exceeds_limit(node, driver, {})]
            yield AttachLimitReached(driver, self), nodeset.from_positions(full)

    def compute_contribution(self, other: Pod, node: int) -> Iterable[tuple[Hashable, int]]:
        return [(volume, 1) for volume in _collect_attachable_volumes(other, self.cluster)]

    def recheck(self, node: int, delta: Delta) -> Iterator[Reason]:
        added = sum(count > 0 for count in delta.values())
        for driver, limits in self._limits.items():
            limit = limits.get(self.nodes.names[node], math.inf)
            if self._compute_upper_bound(node) + added > limit and self._exceeds_limit(
                node, driver, delta
            ):
                yield AttachLimitReached(driver, self)
