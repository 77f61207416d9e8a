"""Separates the nodes that a pod targets from the rest of the cluster."""

from collections.abc import Iterable

from msgspec import Struct

from podfit.diagnosis.node_groups import expand_to_pools, summarize_node_set
from podfit.diagnosis.rejections import Diagnosis
from podfit.kube import requests, well_known
from podfit.kube.ecosystem import platforms
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.workloads import controllers
from podfit.results.nodes import OtherNodes
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.filtering import Rejection
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.node_affinity import AffinityUnmet, SelectorUnmet
from podfit.scheduler.plugins.node_resources import InsufficientResource
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint
from podfit.scheduler.plugins.volume_binding import ClaimPinned, VolumeAffinityUnmet
from podfit.scheduler.plugins.volume_zone import VolumeZoneMismatch

SELECTION_REASONS = (SelectorUnmet, AffinityUnmet)
VOLUME_LOCATION_REASONS = (VolumeAffinityUnmet, VolumeZoneMismatch, ClaimPinned)


class TargetNodes(Struct, frozen=True):
    nodes: NodeSet
    """The nodes that the pod selects, and from which it can reach its volumes."""
    reachable: Diagnosis
    """The rejections on `nodes`."""
    volume_conflicts: Diagnosis
    """The selected nodes that cannot reach the pod's volumes, with only that reason."""
    non_targets: Diagnosis
    non_target_summary: OtherNodes | None
    """A summary of the nodes in `non_targets`."""


def find_target_nodes(diagnosis: Diagnosis, candidate_nodes: NodeSet = 0) -> TargetNodes:
    """Partition the nodes of `diagnosis`.

    A rule that would exclude every node is not applied, because it is why the pod is Pending.
    """
    pod, cluster, rejections = diagnosis.pod, diagnosis.cluster, diagnosis.rejections
    assert pod
    all_nodes = (
        cluster.nodes.select_by_name(controllers.get_required_node(pod) or "")
        or candidate_nodes
        or cluster.nodes.all
    )
    selectors = [r for r in rejections if isinstance(r.reason, SELECTION_REASONS)]
    volumes = [r for r in rejections if isinstance(r.reason, VOLUME_LOCATION_REASONS)]
    selected = _narrow_nodes(
        all_nodes, sorted(selectors, key=lambda r: not _is_pool_selector(r.reason))
    )
    reachable = _narrow_nodes(selected, volumes)

    lacking = [
        r._replace(nodes=r.nodes & ~cluster.nodes.filter_nodes(_has_resource, r.reason.resource))
        for r in rejections
        if isinstance(r.reason, InsufficientResource)
        and requests.is_extended_resource(r.reason.resource)
    ]
    taints = [r for r in rejections if _is_dedicated_node_taint(r.reason, pod)]
    tainted = [r._replace(nodes=nodeset.union(t.nodes for t in taints)) for r in taints[:1]]
    # Keep an outlier node with its pool: its taint or missing GPU may be the actual cause.
    targets = selected & expand_to_pools(_narrow_nodes(reachable, [*lacking, *tainted]), cluster)
    targets |= selected & ~nodeset.union(r.nodes for r in (*lacking, *taints))

    excluded = selected & ~targets
    missing_resources = [r for r in lacking if r.nodes & excluded and targets & ~r.nodes]
    excluded &= ~nodeset.union(r.nodes for r in missing_resources)
    summary = OtherNodes(
        summarize_node_set(all_nodes & ~targets, cluster),
        selected != all_nodes,
        [
            r.reason.resource
            for r in missing_resources
            if isinstance(r.reason, InsufficientResource)
        ],
        [
            str(r.reason.taint)
            for r in taints
            if r.nodes & excluded and isinstance(r.reason, UntoleratedTaint)
        ],
    )
    return TargetNodes(
        targets & reachable,
        diagnosis.restrict_to(targets & reachable),
        diagnosis.restrict_to(targets & ~reachable, volumes),
        diagnosis.restrict_to(all_nodes & ~targets),
        summary if summary.nodes.size else None,
    )


def _narrow_nodes(nodes: NodeSet, rejections: Iterable[Rejection]) -> NodeSet:
    for rejection in rejections:
        nodes = nodes & ~rejection.nodes or nodes
    return nodes


def _is_pool_selector(reason: Reason) -> bool:
    return isinstance(reason, SelectorUnmet) and bool(
        platforms.find_display_pool_name({reason.key: reason.value})
    )


def _has_resource(node: Node, resource: str) -> bool:
    """Return True if `node` lists `resource`. A failed device plugin leaves it listed as 0."""
    return resource in node.allocatable


def _is_dedicated_node_taint(reason: Reason, pod: Pod) -> bool:
    """Return True if `reason` is a taint that reserves nodes for other workloads.

    A toleration with the taint's key shows that `pod` targets them, even if it does not match.
    """
    return (
        isinstance(reason, UntoleratedTaint)
        and not well_known.is_lifecycle_taint(reason.taint.key)
        and all(toleration.key != reason.taint.key for toleration in pod.spec.tolerations)
    )
