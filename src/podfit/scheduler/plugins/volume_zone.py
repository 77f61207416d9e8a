"""VolumeZone: a volume labelled with a zone or region can be used only there."""

from collections.abc import Hashable, Iterator

from podfit.formatting import format_list
from podfit.kube.model.meta import REGION_LABEL, ZONE_LABEL, Requirement
from podfit.kube.model.storage import PersistentVolume, PersistentVolumeClaim
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, FilterResult
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins import claims

# Each topology label, with its fallback for a node that lacks it.
_FALLBACK_LABELS = {
    "failure-domain.beta.kubernetes.io/zone": ZONE_LABEL,
    "failure-domain.beta.kubernetes.io/region": REGION_LABEL,
    ZONE_LABEL: ZONE_LABEL,
    REGION_LABEL: REGION_LABEL,
}


class VolumeZoneMismatch(claims.ClaimReason, frozen=True):
    key: str
    zones: tuple[str, ...]

    code = "volume-zone"
    status = Status(messages.VOLUME_ZONE)

    @property
    def equality_key(self) -> Hashable:
        return self.volume, self.claim, self.zones

    @property
    def cause_key(self) -> Hashable:
        return VolumeZoneMismatch, self.claim, self.zones

    @property
    def message(self) -> str:
        return f'the volume of claim "{self.claim_label}" is in {format_list(self.zones)}'

    def format_detail(self, cluster: Cluster, node: int) -> str:
        labels = cluster.nodes.objects[node].labels
        zone = labels.get(self.key) or labels.get(_FALLBACK_LABELS[self.key])
        return f"the node is in {zone}" if zone else f"the node has no {self.key}"


class VolumeZone(Filter):
    def check(self) -> Iterator[FilterResult]:
        for use in claims.iter_claim_volumes(self.pod, self.cluster):
            if use.ephemeral:
                continue
            if not (claim := use.claim):
                yield claims.report_missing_claim(use, self.pod, self.cluster)
            elif not claim.spec.volume_name:
                if not claims.is_binding_delayed(claim, self.cluster):
                    unbound = claims.report_unbound_claim(use, claim, self.cluster)
                    yield claims.override_status(
                        unbound, self._get_unbound_status(claim), self.profile
                    )
            elif volume := claims.get_bound_volume(claim, self.cluster):
                yield from self._check_zone_labels(use, volume)
            else:
                yield claims.report_missing_volume(
                    use, claim.spec.volume_name, self.cluster, in_pre_filter=True
                )

    def _get_unbound_status(self, claim: PersistentVolumeClaim) -> Status:
        if not claim.class_name:
            return Status(messages.CLAIM_WITHOUT_CLASS)
        if not claims.get_storage_class(claim, self.cluster):
            return Status(messages.CLASS_NOT_FOUND, (claim.class_name,))
        return Status(messages.VOLUME_UNNAMED)

    def _check_zone_labels(
        self, use: claims.ClaimVolume, volume: PersistentVolume
    ) -> Iterator[FilterResult]:
        nodes = self.nodes
        for key, fallback in _FALLBACK_LABELS.items():
            zones = tuple(zone.strip() for zone in volume.labels.get(key, "").split("__"))
            if all(zones):
                matched = nodes.select_by_requirement(Requirement(key, "In", zones))
                matched |= nodes.select_by_requirement(
                    Requirement(fallback, "In", zones)
                ) & ~nodes.select_by_label_key(key)
                zoned = nodeset.union(map(nodes.select_by_label_key, _FALLBACK_LABELS))
                yield VolumeZoneMismatch(use.volume, use.name, key, zones), zoned & ~matched
