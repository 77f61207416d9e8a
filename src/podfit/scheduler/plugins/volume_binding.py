"""VolumeBinding: bound volumes must match the node, and unbound PVCs must be bindable on it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from podfit.caching import cached_property
from podfit.formatting import format_list
from podfit.kube import quantity
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import NodeSelectorTerm
from podfit.kube.model.storage import (
    CSIDriver,
    CSIStorageCapacity,
    PersistentVolume,
    PersistentVolumeClaim,
    StorageClass,
)
from podfit.kube.store.missing_inputs import GET_CLUSTER, GET_STORAGE, MissingInput
from podfit.kube.versions.features import Feature
from podfit.kube.workloads.pod_names import format_claim_name
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, FilterResult, Reason
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins import claims, node_affinity
from podfit.scheduler.plugins import volume_matching as matching
from podfit.scheduler.plugins.volume_provisioning import bind_claim, provision_volume

_VolumeAndClaim = tuple[claims.ClaimVolume, PersistentVolumeClaim]


def _format_size(milli_bytes: int) -> str:
    return quantity.format_rounded_down(
        "storage", quantity.to_scheduler_units("storage", milli_bytes)
    )


class VolumeAffinityUnmet(claims.ClaimReason, frozen=True):
    terms: tuple[NodeSelectorTerm, ...]

    code = "volume-node-affinity"
    status = Status(messages.VOLUME_NODE_AFFINITY)
    stage = "bound"

    @property
    def message(self) -> str:
        terms = node_affinity.format_terms(self.terms)
        return f'the volume of claim "{self.claim_label}" needs {terms}'

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return node_affinity.format_mismatched_labels(self.terms, cluster.nodes.objects[node])


class VolumeHostnameMismatch(claims.ClaimReason, frozen=True):
    hostnames: tuple[str, ...]

    code = "volume-node-name"
    status = Status(messages.VOLUME_NODE_AFFINITY)
    reportable_nodes = 0

    @property
    def message(self) -> str:
        hostnames = format_list(self.hostnames, conjunction="or")
        return (
            f'the volume of claim "{self.claim_label}" is for hostname {hostnames}, '
            "which this version compares with the node's name as well as its label"
        )


class ClaimPinned(claims.ClaimReason, frozen=True):
    node: str

    code = "claim-pinned"
    status = Status(messages.NO_VOLUME_TO_BIND)
    stage = "unbound"

    @property
    def message(self) -> str:
        return f'claim "{self.claim_label}" is being provisioned for {self.node}'


class _ProvisioningReason(claims.ClaimReason, frozen=True):
    size: int
    storage_class: StorageClass

    stage = "unbound"

    @property
    def equality_key(self) -> Hashable:
        return self.volume, self.claim, self.size, self.storage_class.name


class NoVolume(_ProvisioningReason, frozen=True):
    code = "no-volume"
    status = Status(messages.NO_VOLUME_TO_BIND)

    @property
    def message(self) -> str:
        summary = (
            f'claim "{self.claim_label}" finds no free {_format_size(self.size)} volume '
            f'of class "{self.storage_class.name}"'
        )
        if not self.storage_class.can_provision:
            return f"{summary}, which has no provisioner"
        return (
            f"{summary}, which makes them only for "
            f"{node_affinity.format_terms(matching.build_topology_terms(self.storage_class))}"
        )


class InsufficientStorageCapacity(_ProvisioningReason, frozen=True):
    code = "storage-capacity"
    status = Status(messages.NOT_ENOUGH_STORAGE)

    @property
    def message(self) -> str:
        return (
            f'claim "{self.claim_label}" needs {_format_size(self.size)} of class '
            f'"{self.storage_class.name}"'
        )

    def format_detail(self, cluster: Cluster, node: int) -> str:
        sizes = [
            size
            for size, nodes in matching.iter_capacities(self.storage_class, cluster)
            if nodeset.contains(nodes, node)
        ]
        return (
            f"room for {_format_size(max(sizes))}"
            if sizes
            else "no capacity is published for the node"
        )


class VolumeBinding(Filter):
    def check(self) -> Iterator[FilterResult]:
        usable: list[_VolumeAndClaim] = []
        for use in claims.iter_claim_volumes(self.pod, self.cluster):
            if not use.claim:
                yield claims.report_missing_claim(use, self.pod, self.cluster)
            elif reason := self._check_claim(use, use.claim):
                yield reason, self.nodes.all
            else:
                usable.append((use, use.claim))
        delayed = []
        for use, claim in usable:
            if claims.is_binding_delayed(claim, self.cluster):
                delayed.append((use, claim))
            elif not claim.is_bound:
                yield claims.report_unbound_claim(use, claim, self.cluster)
        yield from self._check_bound_claims([entry for entry in usable if entry[1].is_bound])
        yield from self._check_delayed_claims(delayed)

    def get_node_names(self) -> set[str] | None:
        return set.intersection(*self._hostnames.values()) if self._hostnames else None

    @cached_property
    def _hostnames(self) -> dict[int, set[str]]:
        """The hostnames by pod volume index, in versions that treat hostnames as node names."""
        if not self.cluster.version.has_feature(Feature.VOLUME_HOSTNAME_AS_NODE_NAME):
            return {}
        hostnames = {}
        for use in claims.iter_claim_volumes(self.pod, self.cluster):
            if use.claim and use.claim.is_bound:
                if not (volume := claims.get_bound_volume(use.claim, self.cluster)):
                    return {}
                hostnames[use.volume] = matching.collect_hostnames(volume)
        return {volume: names for volume, names in hostnames.items() if names}

    def reserve(self, node: int) -> Iterator[KubeObject]:
        """Bind each delayed PVC to the smallest volume that matches `node`, or to a new one."""
        cluster = self.cluster
        pvcs = {
            use.name: use.claim for use in claims.iter_claim_volumes(self.pod, cluster) if use.claim
        }
        assigned: set[str] = set()
        for claim in sorted(pvcs.values(), key=lambda claim: claim.size_millibytes):
            storage_class = claims.get_storage_class(claim, cluster)
            if not storage_class or not claims.is_binding_delayed(claim, cluster):
                continue
            accessible = (
                volume
                for volume in matching.iter_candidate_volumes(claim, cluster)
                if volume.name not in assigned
                and nodeset.contains(matching.find_accessible_nodes(volume, cluster), node)
            )
            volume = next(accessible, None) or provision_volume(
                self.nodes.objects[node], claim, storage_class, cluster
            )
            assigned.add(volume.name)
            yield from bind_claim(claim, volume)

    def _check_claim(self, use: claims.ClaimVolume, claim: PersistentVolumeClaim) -> Reason | None:
        if claim.status.phase == "Lost":
            lost = Status(messages.CLAIM_LOST, (use.name, claim.spec.volume_name))
            return claims.ClaimUnusable(use.volume, use.name, lost)
        if claim.metadata.deletion_timestamp is not None:
            deleted = Status(messages.CLAIM_DELETED, (use.name,))
            return claims.ClaimUnusable(use.volume, use.name, deleted)
        return claims.check_claim_owner(use, self.pod)

    def _check_bound_claims(self, bound: list[_VolumeAndClaim]) -> Iterator[FilterResult]:
        for use, claim in bound:
            if not (volume := claims.get_bound_volume(claim, self.cluster)):
                yield claims.report_missing_volume(
                    use, claim.spec.volume_name, self.cluster, in_pre_filter=False
                )
            elif (terms := matching.get_affinity_terms(volume)) is not None:
                unmatched = self.nodes.all & ~matching.find_accessible_nodes(volume, self.cluster)
                yield VolumeAffinityUnmet(use.volume, use.name, tuple(terms)), unmatched
                if names := self._hostnames.get(use.volume):
                    others = self.nodes.all & ~nodeset.union(map(self.nodes.select_by_name, names))
                    reason = VolumeHostnameMismatch(use.volume, use.name, tuple(sorted(names)))
                    yield reason, others & ~unmatched

    def _check_delayed_claims(self, delayed: list[_VolumeAndClaim]) -> Iterator[FilterResult]:
        to_provision: list[tuple[claims.ClaimVolume, PersistentVolumeClaim, NodeSet]] = []
        unpinned = []
        for use, claim in delayed:
            if (node := claim.metadata.annotations.selected_node) is None:
                unpinned.append((use, claim))
            else:
                yield (
                    ClaimPinned(use.volume, use.name, node),
                    self.nodes.all & ~self.nodes.select_by_name(node),
                )
                to_provision.append((use, claim, self.nodes.select_by_name(node)))
        assigned: dict[str, NodeSet] = defaultdict(int)
        for use, claim in sorted(unpinned, key=lambda entry: entry[1].size_millibytes):
            unmatched = self.nodes.all
            for volume in matching.iter_candidate_volumes(claim, self.cluster):
                matched = (
                    unmatched
                    & matching.find_accessible_nodes(volume, self.cluster)
                    & ~assigned[volume.name]
                )
                assigned[volume.name] |= matched
                if not (unmatched := unmatched & ~matched):
                    break
            to_provision.append((use, claim, unmatched))
        for entry in to_provision:
            yield from self._check_provisioning(*entry)

    def _check_provisioning(
        self, use: claims.ClaimVolume, claim: PersistentVolumeClaim, nodes: NodeSet
    ) -> Iterator[FilterResult]:
        storage_class, store = claims.get_storage_class(claim, self.cluster), self.cluster.store
        assert storage_class, "delayed binding requires a StorageClass"
        reason_args = use.volume, use.name, claim.size_millibytes, storage_class
        provisionable = nodes & matching.find_provisionable_nodes(storage_class, self.cluster)
        if store.is_kind_complete(PersistentVolume):
            yield NoVolume(*reason_args), nodes & ~provisionable
        else:
            description = (
                f'claim "{format_claim_name(use.name)}" needs an existing volume, '
                "and the input has no volumes"
            )
            yield MissingInput(description, GET_STORAGE), nodes & ~provisionable
        tracked = matching.tracks_capacity(storage_class, self.cluster)
        if tracked and (
            store.is_kind_complete(CSIStorageCapacity)
            or any(store.iter_objects(CSIStorageCapacity))
        ):
            yield (
                InsufficientStorageCapacity(*reason_args),
                provisionable
                & ~matching.find_nodes_with_capacity(claim, storage_class, self.cluster),
            )
        elif tracked or not store.is_kind_complete(CSIDriver):
            description = f'class "{storage_class.name}" could be out of space'
            command = GET_STORAGE if tracked else GET_CLUSTER
            is_decisive = tracked or store.coverage.is_withheld(CSIDriver)
            yield MissingInput(description, command, decisive=is_decisive), provisionable
