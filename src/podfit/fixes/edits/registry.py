"""The edit generator for each type of rejection reason."""

from collections.abc import Callable, Iterator
from typing import Any

from podfit.fixes.edit import Candidate, Edit
from podfit.fixes.edits import eviction, labels, resources, storage, taints, topology
from podfit.scheduler.filtering import WithNominatedPods
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins import (
    claims,
    inter_pod_affinity,
    node_affinity,
    node_ports,
    node_resources,
    node_unschedulable,
    node_volume_limits,
    taint_toleration,
    topology_spread,
    volume_binding,
    volume_restrictions,
    volume_zone,
)

_GENERATORS: dict[type[Reason], Callable[[Any, Candidate], Iterator[Edit]]] = {
    node_unschedulable.Cordoned: taints.propose_for_cordon,
    taint_toleration.UntoleratedTaint: taints.propose_for_taint,
    node_affinity.SelectorUnmet: labels.propose_for_selector,
    node_affinity.AffinityUnmet: labels.propose_for_affinity,
    node_affinity.AddedAffinityUnmet: labels.propose_for_added_affinity,
    node_affinity.InvalidPreferredTerm: labels.propose_for_invalid_preference,
    node_ports.PortInUse: resources.propose_for_port_conflict,
    node_resources.InsufficientResource: resources.propose_for_insufficient_resource,
    node_resources.TooManyPods: eviction.propose_for_capacity,
    claims.ClaimMissing: storage.propose_for_missing_claim,
    claims.ClaimUnbound: storage.propose_for_unbound_claim,
    claims.ClaimUnusable: storage.propose_for_unusable_volume,
    claims.VolumeMissing: storage.propose_for_unusable_volume,
    volume_restrictions.DiskInUse: storage.propose_for_unusable_volume,
    volume_restrictions.ClaimInUse: storage.propose_for_unusable_volume,
    node_volume_limits.AttachLimitReached: eviction.propose_for_capacity,
    node_volume_limits.UnmanagedDisk: storage.propose_for_unusable_volume,
    volume_binding.ClaimPinned: storage.propose_for_unusable_volume,
    volume_binding.NoVolume: storage.propose_for_unbound_claim,
    volume_binding.InsufficientStorageCapacity: storage.propose_for_unbound_claim,
    volume_binding.VolumeAffinityUnmet: storage.propose_for_unreachable_volume,
    volume_zone.VolumeZoneMismatch: storage.propose_for_unreachable_volume,
    topology_spread.SpreadKeyMissing: topology.propose_for_missing_spread_key,
    topology_spread.MaxSkewExceeded: topology.propose_for_skew,
    inter_pod_affinity.AffinityKeyMissing: topology.propose_for_missing_affinity_key,
    inter_pod_affinity.PodAffinityUnmet: topology.propose_for_pod_affinity,
    inter_pod_affinity.IncomingAntiAffinity: topology.propose_for_anti_affinity,
    inter_pod_affinity.ExistingAntiAffinity: eviction.propose_for_blocking_pods,
}


def propose_edits(reason: Reason, candidate: Candidate) -> list[Edit]:
    """Return the edits that could resolve `reason` on the candidate node, cheapest first."""
    if isinstance(reason, WithNominatedPods):
        reason = reason.reason
    propose = _GENERATORS.get(type(reason))
    if not propose and candidate.query.pod.spec.resource_claims:
        from podfit.fixes.edits import device_claims

        propose = device_claims.GENERATORS.get(type(reason))
    return sorted(propose(reason, candidate), key=lambda edit: edit.cost) if propose else []
