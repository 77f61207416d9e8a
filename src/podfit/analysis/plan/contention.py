"""Sufficient conditions under which no tie-break or pod order can leave a pod unschedulable."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from podfit.kube.model.meta import HOSTNAME_LABEL, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import ResourceQuota
from podfit.kube.requests import compute_pod_requests
from podfit.kube.selectors import Selector
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import compute_replica_key, is_daemon_or_static_pod
from podfit.results.plan import Roll
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.node_info import NodeInfo
from podfit.scheduler.plugins.default_spread import list_hard_constraints
from podfit.simulation.log import (
    DeletionReason,
    LogEntry,
    PodCreated,
    PodDeleted,
    PodRejected,
    PodScheduled,
    ScaledUp,
)
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.simulation import Simulation

_OUTAGE_REMOVALS = DeletionReason.TAINTED, DeletionReason.EVICTED


def is_uncontested(simulation: Simulation) -> bool:
    """Return True only if every pod is schedulable in any order, wherever the others run."""
    if (
        simulation.has_queued_pods
        or not simulation.retains_all_attempts
        or not all(map(_is_plain_reschedule, simulation.log))
    ):
        return False
    pods = [entry.pod for entry in simulation.log if isinstance(entry, PodScheduled)]
    return all(
        _is_always_schedulable(attempt, pods) for attempt in simulation.last_attempts.values()
    )


def _is_plain_reschedule(entry: LogEntry) -> bool:
    """Return False for a preemption, a new node, a quota rejection or a rollout step."""
    if isinstance(entry, PodDeleted):
        return entry.reason in _OUTAGE_REMOVALS
    return isinstance(entry, PodCreated | PodScheduled)


def _is_always_schedulable(attempt: SchedulingAttempt, pods: Sequence[Pod]) -> bool:
    """Check the `attempt` of a controller's last pod, which had the fewest feasible nodes."""
    cycle, nodes = attempt.cycle, attempt.confirmed_nodes
    others = [pod for pod in pods if pod.ref != attempt.pod.ref]
    if not nodes or cycle.reserve(node := nodeset.get_first_position(nodes)):
        return False
    if any(
        s.matches(pod.labels)
        for s in _iter_cross_node_selectors(attempt.pod, attempt.cluster)
        for pod in others
    ):
        return False
    # Each other pod can now make only its own node infeasible.
    if nodeset.count_nodes(nodes) > len(others):
        return True
    return not any(NodeInfo(cycle.filtering.occupancy_filters, node, others).iter_reasons())


def _iter_cross_node_selectors(pod: Pod, cluster: Cluster) -> Iterator[Selector]:
    """Yield the selectors of `pod` through which a pod on one node affects other nodes."""
    affinity = pod.spec.affinity
    anti_affinity_terms = (
        t for t in affinity.pod_anti_affinity.required if t.topology_key != HOSTNAME_LABEL
    )
    for term in (*affinity.pod_affinity.required, *anti_affinity_terms):
        yield Selector.from_label_selector(term.label_selector)
    for spread in list_hard_constraints(pod, cluster):
        yield Selector.from_label_selector(spread.label_selector)


def has_ample_capacity(initial: Cluster, log: Sequence[LogEntry], end: Simulation) -> bool:
    """Return True only if the pods scheduled in `log` cannot fill all the nodes of any one of them.

    Only the free capacity of `initial` counts, and none that `log` releases.
    """
    if end.has_queued_pods or not all(map(_is_plain_step, log)):
        return False
    pods = [entry.pod for entry in log if isinstance(entry, PodScheduled)]
    workloads = {owners.get_owner(pod, end.cluster.store) or pod.ref for pod in pods}
    if len(workloads) == 1 and workloads.pop().kind == "DaemonSet":
        return True  # Each node has its own pod.
    groups = {compute_replica_key(pod): pod for pod in pods}
    if not all(_needs_only_resources(pod, end.cluster) for pod in groups.values()):
        return False
    loads = [{**compute_pod_requests(pod), "pods": 1} for pod in pods]
    free = {name: initial.get_free_amounts(name) for name in set[str]().union(*loads)}
    totals = {name: max(sum(max(n, 0) for n in amounts), 1) for name, amounts in free.items()}
    demand = sum(max(n / totals[name] for name, n in load.items()) for load in loads)
    largest_requests: dict[NodeSet, Counter[str]] = {}
    for pod in groups.values():
        # A node that takes one more replica in `end` passes the pod's other filters.
        nodes = end.build_attempt(pod.with_spec(node_name="")).confirmed_nodes
        request = Counter({**compute_pod_requests(pod), "pods": 1})
        largest_requests[nodes] = largest_requests.get(nodes, Counter()) | request
    return all(
        demand < _compute_blocking_demand(nodes, request, free, totals)
        for nodes, request in largest_requests.items()
    )


def _compute_blocking_demand(
    nodes: NodeSet,
    request: Mapping[str, int],
    free: Mapping[str, Sequence[int]],
    totals: Mapping[str, int],
) -> float:
    """Return a lower bound on the demand that leaves `request` no capacity on any of `nodes`.

    The demand of a pod is its largest share of the `totals` of a resource.
    """
    return sum(
        max(min((free[name][node] - n) / totals[name] for name, n in request.items()), 0)
        for node in nodeset.list_positions(nodes)
    )


def _is_plain_step(entry: LogEntry) -> bool:
    is_rollout_step = isinstance(entry, PodDeleted) and entry.reason is DeletionReason.SCALED_DOWN
    return is_rollout_step or _is_plain_reschedule(entry)


def _needs_only_resources(pod: Pod, cluster: Cluster) -> bool:
    """Return True if `pod` and other pods affect one another only through resource requests."""
    spec = pod.spec
    containers = (*spec.containers, *spec.init_containers)
    return not (
        spec.affinity.pod_anti_affinity.required
        or spec.resource_claims
        or any(volume.is_storage for volume in spec.volumes)
        or any(port.host_port for container in containers for port in container.ports)
        or any(True for _ in _iter_cross_node_selectors(pod, cluster))
    )


def shares_quota(namespaces: Iterable[str], cluster: Cluster) -> bool:
    """Return True if a namespace that occurs twice in `namespaces` has a ResourceQuota."""
    counts = Counter(namespaces)
    return any(
        n > 1 and cluster.store.count_objects(ResourceQuota, name) for name, n in counts.items()
    )


def fits_replacement_nodes(roll: Roll, simulation: Simulation) -> bool:
    """Return True only if each node of `roll` has an empty copy that takes any pods that it had."""
    if roll.surge != 1 or roll.instance_type or simulation.has_queued_pods:
        return False
    deleted_pods: dict[Ref | None, Pod] = {}
    for entry in simulation.log:
        match entry:
            case PodRejected() | ScaledUp() | PodDeleted(reason=DeletionReason.PREEMPTED):
                return False
            case PodDeleted(pod):
                deleted_pods[pod.ref] = pod
            case PodCreated(pod, replaces) if not is_daemon_or_static_pod(pod):
                original = deleted_pods.get(replaces)
                if not original or not _can_take_position(pod, original, simulation.cluster):
                    return False
    return True


def _can_take_position(pod: Pod, original: Pod, cluster: Cluster) -> bool:
    """Return True if `pod` passes the filters of a copy of any node that runs `original`."""
    spec, original_spec = pod.spec, original.spec
    node_affinity = spec.affinity.node_affinity
    return (
        compute_pod_requests(pod) == compute_pod_requests(original)
        and (spec.node_selector, spec.affinity, spec.tolerations)
        == (original_spec.node_selector, original_spec.affinity, original_spec.tolerations)
        and not any(True for _ in _iter_cross_node_selectors(pod, cluster))
        and HOSTNAME_LABEL not in spec.node_selector
        and not any(
            term.match_fields or any(part.key == HOSTNAME_LABEL for part in term.match_expressions)
            for term in (
                node_affinity.required.node_selector_terms if node_affinity.required else ()
            )
        )
    )
