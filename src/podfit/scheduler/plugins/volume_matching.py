"""VolumeBinding: matching of PVCs to existing volumes, and the nodes that allow provisioning."""

from collections import defaultdict
from collections.abc import Iterator

from podfit.kube.model.meta import HOSTNAME_LABEL, Requirement
from podfit.kube.model.node import NodeSelectorTerm
from podfit.kube.model.storage import (
    CSIDriver,
    CSIStorageCapacity,
    PersistentVolume,
    PersistentVolumeClaim,
    StorageClass,
)
from podfit.kube.quantity import parse_milli_units
from podfit.kube.selectors import Selector
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.features import Feature
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import node_affinity


def get_affinity_terms(volume: PersistentVolume) -> list[NodeSelectorTerm] | None:
    """Return the node affinity terms of `volume`.

    Upstream matches labels only, so matchFields pass.
    """
    if not (required := volume.spec.node_affinity.required):
        return None
    return [
        NodeSelectorTerm(
            term.match_expressions or ((Requirement("any", "NotIn"),) if term.match_fields else ())
        )
        for term in required.node_selector_terms
    ]


def find_accessible_nodes(volume: PersistentVolume, cluster: Cluster) -> NodeSet:
    terms = get_affinity_terms(volume)
    return (
        cluster.nodes.all if terms is None else node_affinity.match_any_term(terms, cluster.nodes)
    )


def collect_hostnames(volume: PersistentVolume) -> set[str]:
    """Return the hostnames in the node affinity of `volume`, ignoring terms that list none."""
    sets_by_term = (
        [
            {*e.values}
            for e in term.match_expressions
            if (e.key, e.operator) == (HOSTNAME_LABEL, "In")
        ]
        for term in get_affinity_terms(volume) or ()
    )
    return {name for sets in sets_by_term if sets for name in set.intersection(*sets)}


def _index_volumes(store: ObjectStore) -> dict[tuple[str, ...], list[PersistentVolume]]:
    """Group the volumes by storage class and `claimRef`, in ascending order of size."""
    groups = defaultdict(list)
    for volume in sorted(
        store.iter_objects(PersistentVolume), key=lambda v: (v.size_millibytes, v.name)
    ):
        ref = volume.spec.claim_ref
        groups[volume.class_name, *((ref.namespace, ref.name) if ref else ())].append(volume)
    return dict(groups)


def iter_candidate_volumes(
    claim: PersistentVolumeClaim, cluster: Cluster
) -> Iterator[PersistentVolume]:
    """Yield the volumes that `claim` could bind to, best first, ignoring node affinity."""
    spec, class_name = claim.spec, claim.class_name or ""
    groups = cluster.store.get_index(_index_volumes, PersistentVolume)
    attributes = spec.volume_attributes_class_name
    any_attributes = not cluster.version.has_feature(Feature.ATTRIBUTES_CLASS_MATCHED)

    def is_compatible(volume: PersistentVolume) -> bool:
        return (
            volume.size_millibytes >= claim.size_millibytes
            and volume.spec.volume_mode == spec.volume_mode
            and (any_attributes or volume.spec.volume_attributes_class_name == attributes)
            and volume.metadata.deletion_timestamp is None
        )

    for volume in filter(is_compatible, groups.get((class_name, claim.namespace, claim.name), ())):
        if volume.spec.claim_ref and volume.spec.claim_ref.uid in ("", claim.metadata.uid):
            yield volume
            return
    for volume in filter(is_compatible, groups.get((class_name,), ())):
        if (
            volume.status.phase == "Available"
            and {*spec.access_modes} <= {*volume.spec.access_modes}
            and (
                not spec.selector
                or Selector.from_label_selector(spec.selector).matches(volume.labels)
            )
        ):
            yield volume


def build_topology_terms(storage_class: StorageClass) -> list[NodeSelectorTerm]:
    return [
        NodeSelectorTerm(
            tuple(Requirement(expr.key, "In", expr.values) for expr in term.match_label_expressions)
        )
        for term in storage_class.allowed_topologies
    ]


def find_provisionable_nodes(storage_class: StorageClass, cluster: Cluster) -> NodeSet:
    if not storage_class.can_provision:
        return 0
    terms = build_topology_terms(storage_class)
    return node_affinity.match_any_term(terms, cluster.nodes) if terms else cluster.nodes.all


def tracks_capacity(storage_class: StorageClass, cluster: Cluster) -> bool:
    driver = cluster.store.get(CSIDriver, storage_class.provisioner)
    return driver is not None and driver.spec.storage_capacity


def iter_capacities(storage_class: StorageClass, cluster: Cluster) -> Iterator[tuple[int, NodeSet]]:
    """Yield each maximum volume size of `storage_class` in milli-bytes, with its nodes."""
    for entry in cluster.store.iter_objects(CSIStorageCapacity):
        max_size = (
            entry.capacity if entry.maximum_volume_size is None else entry.maximum_volume_size
        )
        if entry.storage_class_name == storage_class.name and max_size is not None:
            yield (
                parse_milli_units(max_size),
                cluster.nodes.select_by_selector(Selector.from_label_selector(entry.node_topology)),
            )


def find_nodes_with_capacity(
    claim: PersistentVolumeClaim, storage_class: StorageClass, cluster: Cluster
) -> NodeSet:
    return nodeset.union(
        nodes
        for size, nodes in iter_capacities(storage_class, cluster)
        if size >= claim.size_millibytes
    )
