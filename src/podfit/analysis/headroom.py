"""Computes how many more replicas of a workload fit."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from podfit import autoscalers
from podfit.diagnosis import summaries
from podfit.diagnosis.rejections import list_reason_codes
from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import HOSTNAME_LABEL, Ref
from podfit.kube.model.node import Node
from podfit.kube.model.policy import ResourceQuota
from podfit.kube.model.provenance import UnknownField
from podfit.results.plan import Headroom
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.pod_info import count_storage_volumes
from podfit.scheduler.framework import Reason
from podfit.scheduler.node_info import NodeInfo, list_nominated_pods
from podfit.scheduler.plugins.default_spread import list_hard_constraints
from podfit.simulation.scheduling_attempt import SchedulingAttempt, build_replica_attempt
from podfit.simulation.simulation import Simulation

_DEFAULT_COUNT_LIMIT, _MAX_COUNT_LIMIT = 200, 2000
_MAX_PODS_PER_NODE = 10_000


def are_nodes_independent(attempt: SchedulingAttempt) -> bool:
    """Return True if scheduling a replica on one node cannot affect any other node."""
    pod = attempt.pod
    affinity = pod.spec.affinity
    return not (
        count_storage_volumes(pod)
        or any(
            attempt.cycle.reserve(node)
            for node in nodeset.list_positions(attempt.cycle.feasible)[:1]
        )
        or affinity.pod_affinity.required
        or any(term.topology_key != HOSTNAME_LABEL for term in affinity.pod_anti_affinity.required)
        or list_hard_constraints(pod, attempt.cluster)
        or any(attempt.cluster.store.iter_objects(ResourceQuota, pod.namespace))
    )


def build_blocked_headroom(replica_count: int, attempt: SchedulingAttempt) -> Headroom:
    node_counts = Counter[Reason]()
    for _, reason, nodes in () if attempt.is_rejected else attempt.cycle.rejections:
        node_counts[reason] += nodeset.count_nodes(nodes)
    limits = _format_limits(node_counts) or summaries.format_failure(attempt)
    return Headroom(replica_count, limits, list_reason_codes(attempt))


def compute_headroom_per_node(attempt: SchedulingAttempt) -> tuple[Counter[int], Headroom]:
    """Return the number of replicas that fit, by node index, and the total headroom."""
    pod, filtering, cluster = attempt.pod, attempt.cycle.filtering, attempt.cluster
    per_node, reason_counts = Counter[int](), Counter[Reason]()
    for node in nodeset.list_positions(filtering.feasible):
        info = NodeInfo(filtering.occupancy_filters, node, list_nominated_pods(pod, cluster, node))

        def list_reject_reasons(copies: int, info: NodeInfo = info) -> list[Reason]:
            info.add(pod, copies)
            reasons = [reason for _, reason in islice(info.iter_reasons(), 1)]
            info.add(pod, -copies)
            return reasons

        slots = min(cluster.get_free_amounts("pods")[node], _MAX_PODS_PER_NODE)
        fit_count = bisect_left(
            range(slots), True, key=lambda copies: bool(list_reject_reasons(copies))
        )
        per_node[node] = fit_count
        reason_counts.update(list_reject_reasons(fit_count))
    if not reason_counts:
        return per_node, build_blocked_headroom(per_node.total(), attempt)
    codes = dict.fromkeys(reason.code for reason, _ in reason_counts.most_common())
    return per_node, Headroom(per_node.total(), _format_limits(reason_counts), list(codes))


def _format_limits(node_counts: Counter[Reason]) -> str:
    """Describe the reasons without their details, which may name replicas that never exist."""
    descriptions = (
        f"{reason.message} (on {pluralize(n, 'node')})" for reason, n in node_counts.most_common()
    )
    return format_list(descriptions, limit=2)


def _iter_feasible_nodes(attempt: SchedulingAttempt) -> Iterable[Node]:
    nodes = attempt.cluster.nodes.objects
    return () if attempt.is_rejected else nodeset.select_values(attempt.cycle.feasible, nodes)


def _has_unknown_allocatable(node: Node) -> bool:
    return UnknownField.RESOURCES in node.unknown_fields and not node.allocatable


def compute_headroom(
    ref: Ref, simulation: Simulation, desired_replicas: int = 0
) -> Headroom | None:
    """Return the headroom of `ref`, or None if a node's allocatable resources are unknown.

    `desired_replicas` raises the counting limit, up to `_MAX_COUNT_LIMIT`.
    """
    limit = max(_DEFAULT_COUNT_LIMIT, min(desired_replicas, _MAX_COUNT_LIMIT))
    controller = simulation.get_controller(ref)
    for replica_count, pod in enumerate(islice(controller.iter_additional_pods(), limit)):
        attempt = build_replica_attempt(controller.revision, pod, simulation.cluster)
        attempt.admission.pod = attempt.pod.with_spec(preemption_policy="Never")
        if not replica_count and any(map(_has_unknown_allocatable, _iter_feasible_nodes(attempt))):
            return None
        if not replica_count and not attempt.is_rejected and are_nodes_independent(attempt):
            return compute_headroom_per_node(attempt)[1]
        if not simulation.schedule(attempt):
            return build_blocked_headroom(replica_count, attempt)
    return Headroom(limit, None)


def count_replicas_after_scale_up(
    ref: Ref | None, replicas: int, base_simulation: Simulation
) -> int:
    """Return how many of `replicas` run after scale-up, or 0 if there is no autoscaler."""
    if not (
        ref
        and base_simulation.autoscaling.enabled
        and autoscalers.has_autoscaler(base_simulation.cluster)
    ):
        return 0
    simulation = base_simulation.fork()
    simulation.scale(ref, min(replicas, _MAX_COUNT_LIMIT))
    simulation.run_until_stable()
    return len(simulation.get_controller(ref).list_running_pods())
