"""Formats typed rejection data as the sentences that results carry.

No code parses these sentences: grouping, counting and comparison use the typed data.
"""

from podfit.autoscalers import ScaleUpEvaluation
from podfit.diagnosis.rejections import Diagnosis
from podfit.diagnosis.target_nodes import find_target_nodes
from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import format_field_path
from podfit.kube.workloads.pod_names import describe_pod
from podfit.messages import diagnosis as messages
from podfit.messages import node_operations as node_messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason
from podfit.simulation import failure_reasons
from podfit.simulation.failure_reasons import ReplacementFailure
from podfit.simulation.scheduling_attempt import SchedulingAttempt


def format_reason(reason: Reason, node: str, cluster: Cluster) -> str:
    detail = reason.format_detail(cluster, cluster.nodes.position[node])
    return f"{reason.message}{reason.separator}{detail}" if detail else reason.message


def format_node_reasons(diagnosis: Diagnosis, node: str, limit: int | None = None) -> str:
    rejections = diagnosis.list_deduplicated_rejections(node)[:limit]
    return "; ".join(
        format_reason(rejection.reason, node, diagnosis.cluster) for rejection in rejections
    )


def format_closest_nodes(diagnosis: Diagnosis, limit: int = 2) -> str:
    """Describe the target nodes closest to fitting, and any volume that excludes other nodes."""
    targets, sentences = find_target_nodes(diagnosis, diagnosis.rejecting_nodes), []
    remaining_count = nodeset.count_nodes(diagnosis.rejecting_nodes)
    for subset, group_limit in ((targets.reachable, limit), (targets.volume_conflicts, 1)):
        for closest, *similar in (group.nodes for group in subset.groups[:group_limit]):
            node_text = (
                f"{closest} (like {pluralize(len(similar), 'other')})" if similar else closest
            )
            sentences.append(f"on {node_text}: {format_node_reasons(subset, closest)}")
            remaining_count -= 1 + len(similar)
    if remaining_count:
        sentences.append(
            messages.OTHER_REJECTIONS.format(
                nodes_refuse=pluralize(remaining_count, "more node refuses", "more nodes refuse")
            )
        )
    return ". And ".join(sentences) or messages.NO_NODES


def format_failure(attempt: SchedulingAttempt, candidate_nodes: NodeSet = 0, limit: int = 2) -> str:
    """Return why the pod of `attempt` is not created or not scheduled."""
    if attempt.quota_violations:
        return str(attempt.quota_violations[0])
    if attempt.field_errors:
        error = attempt.field_errors[0]
        return messages.API_SERVER_REJECTS.format(
            path=format_field_path(error.path), cause=error.cause
        )
    if attempt.verdict == "gated":
        return messages.GATED
    text = format_closest_nodes(Diagnosis.from_attempt(attempt, candidate_nodes), limit)
    volume_conflicts = (
        find_target_nodes(Diagnosis.from_attempt(attempt)).volume_conflicts
        if candidate_nodes
        else None
    )
    if (
        volume_conflicts
        and volume_conflicts.rejections
        and not volume_conflicts.rejecting_nodes & candidate_nodes
    ):
        other_nodes = pluralize(nodeset.count_nodes(volume_conflicts.rejecting_nodes), "other node")
        text += messages.VOLUME_EXCLUDES_NODES.format(
            nodes=other_nodes, reason=volume_conflicts.rejections[0].reason.message
        )
    return text


def format_no_scale_up(scale_up: ScaleUpEvaluation) -> str:
    """Return why no autoscaler adds a node for a Pending pod."""
    if scale_up.verdict == "unknown":
        return messages.SCALE_UP_UNKNOWN
    selected_pools = (
        p
        for p in scale_up.pools
        if p.reasons and not any(r.is_selection_mismatch for r in p.reasons)
    )
    pool = next(selected_pools, None)
    return f"Pool {pool.name}: {pool.reasons[0].message}" if pool else messages.NO_POOL_SCALES_UP


def format_replacement_failure(
    failure: ReplacementFailure, candidate_nodes: NodeSet = 0, state: str = "lost"
) -> str:
    """Return why a pod has no running replacement.

    `candidate_nodes` are the nodes available to it. In an outage, `state` describes the others.
    """
    match failure:
        case failure_reasons.VolumeUnreachable(is_zonal=zonal):
            return (
                messages.VOLUME_IN_FAILED_ZONE.format(state=state)
                if zonal
                else messages.VOLUME_ON_FAILED_NODE.format(state=state)
            )
        case failure_reasons.SpreadCountsOutage(is_zonal=zonal):
            return (
                messages.SPREAD_COUNTS_FAILED_ZONE.format(state=state)
                if zonal
                else messages.SPREAD_COUNTS_FAILED_NODES.format(state=state)
            )
        case failure_reasons.Unschedulable(attempt) | failure_reasons.NotCreated(attempt):
            return format_failure(attempt, candidate_nodes, limit=1 if candidate_nodes else 2)
        case _:
            return _format_node_failure(failure) or _format_controller_failure(failure)


def _format_node_failure(failure: ReplacementFailure) -> str | None:
    match failure:
        case failure_reasons.EvictionsStopped():
            return node_messages.EVICTIONS_STOPPED
        case failure_reasons.NodeUnavailable(node):
            return messages.NODE_UNAVAILABLE.format(node=node)
        case failure_reasons.ControlPlaneDown():
            return node_messages.CONTROL_PLANE_DOWN
        case failure_reasons.StuckTerminating(node, ()):
            return node_messages.TERMINATING_ON_UNREACHABLE_NODE.format(node=node)
        case failure_reasons.StuckTerminating(_, finalizers):
            names = format_list(finalizers)
            return node_messages.TERMINATING_WITH_FINALIZER.format(finalizers=names)
    return None


def _format_controller_failure(failure: ReplacementFailure) -> str:
    match failure:
        case failure_reasons.CapacityTaken(competitor):
            return messages.PENDING_POD_COMPETES.format(pod=describe_pod(competitor))
        case failure_reasons.WaitsForPod(pod):
            return messages.WAITS_FOR_POD.format(pod=pod.name)
        case failure_reasons.MinAvailableReached(pods):
            return messages.MIN_AVAILABLE_BLOCKS.format(pods=pods)
        case failure_reasons.JobFailed(job, None):
            return messages.JOB_FAILS_BY_POLICY.format(job=job)
        case failure_reasons.JobFailed(job, limit):
            return messages.JOB_EXCEEDS_BACKOFF_LIMIT.format(job=job, limit=limit)
        case failure_reasons.VolumeAttachedElsewhere(claim, node):
            return messages.VOLUME_ATTACHED_ELSEWHERE.format(claim=claim, node=node)
        case failure_reasons.RolloutPaused():
            return messages.ROLLOUT_PAUSED
        case failure_reasons.NeedsForceDelete():
            return messages.NEEDS_FORCE_DELETE
        case failure_reasons.NeverEvicted():
            return messages.NEVER_EVICTED
        case failure_reasons.SameNode(node, is_named_in_template=True):
            return messages.TEMPLATE_NAMES_NODE.format(node=node)
        case failure_reasons.SameNode():
            return messages.TOLERATES_NODE_TAINT
    return messages.NO_CONTROLLER
