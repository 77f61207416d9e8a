"""VolumeBinding's Reserve step: PVC binding and simulated dynamic provisioning."""

from collections.abc import Sequence

from msgspec.structs import replace

from podfit.kube.ecosystem.provisioners import get_topology_keys
from podfit.kube.model.meta import Metadata, Requirement
from podfit.kube.model.node import Node, NodeSelector, NodeSelectorTerm
from podfit.kube.model.storage import (
    ClaimRef,
    CSINode,
    CSISource,
    PersistentVolume,
    PersistentVolumeClaim,
    PersistentVolumeSpec,
    PhaseStatus,
    StorageClass,
    VolumeNodeAffinity,
)
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import volume_matching

PLACEHOLDER_PREFIX = "to-be-provisioned-"
"""The name prefix of a volume whose topology the provisioner has not yet chosen."""


def bind_claim(
    claim: PersistentVolumeClaim, volume: PersistentVolume
) -> tuple[PersistentVolumeClaim, PersistentVolume]:
    annotations = replace(claim.metadata.annotations, bind_completed="yes")
    claim = replace(
        claim, spec=replace(claim.spec, volume_name=volume.name), status=PhaseStatus("Bound")
    )
    bound_spec = replace(volume.spec, claim_ref=ClaimRef(claim.namespace, claim.name))
    return claim.with_metadata(annotations=annotations), replace(
        volume, spec=bound_spec, status=PhaseStatus("Bound")
    )


def build_placeholder_volume(
    claim: PersistentVolumeClaim, storage_class: StorageClass
) -> PersistentVolume:
    """Return a placeholder volume for `claim` on every node that `storage_class` allows."""
    name = f"{PLACEHOLDER_PREFIX}{claim.namespace}-{claim.name}"
    return _build_volume(
        name, claim, storage_class, volume_matching.build_topology_terms(storage_class)
    )


def provision_volume(
    node: Node, claim: PersistentVolumeClaim, storage_class: StorageClass, cluster: Cluster
) -> PersistentVolume:
    """Return the volume that `storage_class` provisions once a pod of `claim` is on `node`."""
    keys = get_topology_keys(claim, storage_class, node, cluster.store.get(CSINode, node.name))
    topology = tuple(
        Requirement(key, "In", (node.labels[key],)) for key in keys if key in node.labels
    )
    terms = (
        [NodeSelectorTerm(topology)]
        if topology
        else volume_matching.build_topology_terms(storage_class)
    )
    return _build_volume(f"pvc-{claim.namespace}-{claim.name}", claim, storage_class, terms)


def _build_volume(
    name: str,
    claim: PersistentVolumeClaim,
    storage_class: StorageClass,
    terms: Sequence[NodeSelectorTerm],
) -> PersistentVolume:
    spec = PersistentVolumeSpec(
        access_modes=claim.spec.access_modes,
        capacity=claim.spec.resources.requests,
        csi=CSISource(storage_class.provisioner, name),
        node_affinity=VolumeNodeAffinity(NodeSelector(tuple(terms)) if terms else None),
        storage_class_name=storage_class.name,
        volume_mode=claim.spec.volume_mode,
    )
    return PersistentVolume(metadata=Metadata(name), spec=spec)
