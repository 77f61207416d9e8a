"""Builders of `Move`: where each removed pod is rescheduled, or the root cause of its failure."""

from collections.abc import Iterable, Iterator

from podfit.autoscalers.node_sources import applies_to_node_copy
from podfit.diagnosis import summaries
from podfit.diagnosis.rejections import list_reason_codes
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInput
from podfit.kube.workloads.controllers import is_daemon_or_static_pod
from podfit.kube.workloads.owners import get_display_owner
from podfit.messages import diagnosis as diagnosis_messages
from podfit.messages import plan_results as messages
from podfit.results.plan import Move
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.topology_spread import MaxSkewExceeded
from podfit.scheduler.plugins.volume_binding import VolumeAffinityUnmet
from podfit.scheduler.plugins.volume_zone import VolumeZoneMismatch
from podfit.simulation.failure_reasons import (
    NotCreated,
    ReplacementFailure,
    SpreadCountsOutage,
    Unschedulable,
    VolumeUnreachable,
)
from podfit.simulation.replacements import ReplacementResult
from podfit.simulation.simulation import Simulation

_MoveCause = tuple[str, str, list[str], bool]
"""The message, its code, the reason codes, and whether an unknown autoscaler could help."""


def list_movable_pods(node: int, cluster: Cluster) -> list[Pod]:
    return [
        pod
        for pod in cluster.get_pods_on_node(node)
        if not (pod.is_terminating or is_daemon_or_static_pod(pod))
    ]


def build_moves(
    replacements: Iterable[ReplacementResult],
    simulation: Simulation,
    unavailable_nodes: Iterable[str] = (),
    node_state: str = "lost",
) -> list[Move]:
    """Return a `Move` for each of `replacements`.

    Rejections by `unavailable_nodes`, which are in `node_state`, are not reported.
    """
    cluster = simulation.cluster
    other_nodes = cluster.nodes.all & ~nodeset.union(
        map(cluster.nodes.select_by_name, unavailable_nodes)
    )
    cause_cache: dict[int, tuple[ReplacementFailure, _MoveCause]] = {}

    def get_cause(failure: ReplacementFailure) -> _MoveCause:
        """Replicas share `failure`. One with its own fork is not cached, to save memory."""
        if id(failure) in cause_cache:
            return cause_cache[id(failure)][1]
        cause = _describe_failure(failure, other_nodes, node_state, simulation)
        if isinstance(failure, Unschedulable) and failure.attempt.cluster is cluster:
            cause_cache[id(failure)] = failure, cause
        return cause

    pod_moves = []
    for replacement in replacements:
        owner = get_display_owner(replacement.pod, cluster.store)
        cause = get_cause(replacement.failure) if replacement.failure else ("", "", [], False)
        pod_moves.append(Move(replacement.pod.ref, owner, replacement.node, *cause))
    return pod_moves


def iter_missing_pool_inputs(
    pod_moves: Iterable[Move], simulation: Simulation
) -> Iterator[MissingInput]:
    """Yield the missing input that would decide the scale-up for `pod_moves`."""
    undecided_owners = {move.owner_ref for move in pod_moves if move.may_scale_up}
    for pod in simulation.list_unschedulable_pods() if undecided_owners else ():
        if get_display_owner(pod, simulation.cluster.store) in undecided_owners:
            attempt = simulation.build_attempt(pod)
            outlook = simulation.autoscaling.evaluate_scale_up(attempt)
            yield from outlook.missing if outlook else ()
            yield from filter(None, [simulation.autoscaling.find_missing_node_pools(attempt)])


def _describe_failure(
    failure: ReplacementFailure, other_nodes: NodeSet, node_state: str, simulation: Simulation
) -> _MoveCause:
    if isinstance(failure, NotCreated):
        return (
            summaries.format_replacement_failure(failure),
            failure.code,
            list_reason_codes(failure.attempt),
            False,
        )
    if not isinstance(failure, Unschedulable):
        return summaries.format_replacement_failure(failure), failure.code, [], False
    rejections = failure.attempt.cycle.rejections
    # Nodes that the pod can never use are irrelevant to the outage.
    permanently_rejected = (r.nodes for r in rejections if applies_to_node_copy(r.reason))
    intended_nodes = other_nodes & ~nodeset.union(permanently_rejected)
    failure = _find_root_cause(failure, other_nodes, intended_nodes) or failure
    eligible_nodes = intended_nodes & ~nodeset.union(
        r.nodes for r in rejections if not r.reason.is_caused_by_pods
    )
    reported_nodes = eligible_nodes or intended_nodes or other_nodes
    why = (
        summaries.format_replacement_failure(failure, reported_nodes, node_state)
        if other_nodes
        else messages.NO_OTHER_NODE
    )
    may_scale_up = simulation.autoscaling.is_scale_up_unknown(failure.attempt)
    if node_state == "lost" and isinstance(failure, VolumeUnreachable | SpreadCountsOutage):
        may_scale_up = False  # Only a node in the lost failure domain would help.
    elif may_scale_up:
        why = f"{why}. {diagnosis_messages.SCALE_UP_UNKNOWN}"
    elif outlook := simulation.autoscaling.evaluate_scale_up(failure.attempt):
        why = f"{why}. {summaries.format_no_scale_up(outlook)}"
    return why, failure.code, list_reason_codes(failure.attempt, reported_nodes), may_scale_up


def _find_root_cause(
    failure: Unschedulable, other_nodes: NodeSet, intended_nodes: NodeSet
) -> Unschedulable | None:
    attempt = failure.attempt
    nodes = attempt.cluster.nodes
    for _, reason, rejected_nodes in attempt.cycle.rejections if other_nodes != nodes.all else ():
        match reason:
            case VolumeAffinityUnmet() | VolumeZoneMismatch() if (
                not other_nodes & ~rejected_nodes and rejected_nodes != nodes.all
            ):
                return VolumeUnreachable(attempt, _is_zonal(reason))
            case MaxSkewExceeded(spread=spread) if (
                intended_nodes and not intended_nodes & ~rejected_nodes and spread.smallest_domains
            ):
                if (
                    not nodes.group_by_label(spread.key)[spread.smallest_domains[0][1]]
                    & other_nodes
                    & spread.eligible_nodes
                ):
                    return SpreadCountsOutage(attempt, _is_zone(spread.key))
    return None


def _is_zonal(reason: VolumeAffinityUnmet | VolumeZoneMismatch) -> bool:
    if isinstance(reason, VolumeZoneMismatch):
        return True
    return any(_is_zone(part.key) for term in reason.terms for part in term.match_expressions)


def _is_zone(key: str) -> bool:
    """CSI drivers have zone labels of their own, such as topology.ebs.csi.aws.com/zone."""
    return key.rpartition("/")[2] == "zone"
