"""Check each running pod against its own placement rules, and simulate its deletion."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter

from podfit.analysis import profiles
from podfit.analysis.drift import node_rules
from podfit.analysis.drift.deletion import DeletionSimulator
from podfit.analysis.drift.sibling_pods import SiblingChecker
from podfit.analysis.drift.unchecked import iter_unchecked_pods
from podfit.analysis.nodes_added import count_added_nodes
from podfit.diagnosis import summaries
from podfit.diagnosis.node_rejections import build_blocked
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import build_partial_pods_entry, list_unchecked
from podfit.kube.workloads import controllers, owners
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.messages import drift as messages
from podfit.results.drift import Drift, DriftedPod
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.framework import Reason, format_pod_names
from podfit.simulation.failure_reasons import Unschedulable
from podfit.simulation.log import LogEntry
from podfit.simulation.simulation import Simulation


def detect_drift(
    cluster: Cluster, pods: Iterable[Pod] | None = None, *, scale_up: bool = True
) -> Drift:
    """Return the drift of `pods`, by default of all running pods.

    Static pods bypass the scheduler and terminating pods are being deleted, so both are skipped.
    """
    bound_pods = [
        pod
        for pod in (cluster.store.iter_objects(Pod) if pods is None else pods)
        if pod.spec.node_name and not (pod.is_finished or controllers.is_static_pod(pod))
    ]
    running = [
        pod
        for pod in bound_pods
        if pod.spec.node_name in cluster.nodes.position and not pod.is_terminating
    ]
    complete_pods = [pod for pod in running if not cluster.coverage.is_partial_pod(pod)]
    simulation = Simulation.create_stable(cluster, scale_up=scale_up, finish_transitions=False)
    simulation.missing.update(iter_unchecked_pods(bound_pods, cluster))
    if skipped_count := len(running) - len(complete_pods):
        simulation.missing.add(
            build_partial_pods_entry(messages.PODS_NOT_JUDGED.format(pod_count=skipped_count))
        )
    replica_groups = defaultdict(list)
    for pod in sorted(complete_pods, key=attrgetter("ref")):
        replica_groups[compute_replica_key(node_rules.remove_node_pin(pod))].append(pod)
    drifted_pods: list[DriftedPod] = []
    scaled_up: list[LogEntry] = []
    quota_competitors: set[Ref] = set()
    sibling_checkers: dict[Ref | None, SiblingChecker] = {}
    running_pod_keys = node_rules.collect_running_pod_selector_keys(cluster)
    for sample, *other_replicas in replica_groups.values():
        owner = owners.get_direct_owner(sample)
        if (
            not other_replicas
            and owner in sibling_checkers
            and sibling_checkers[owner].can_skip(sample)
        ):
            continue
        simulator = DeletionSimulator(sample, cluster, simulation)
        simulation.missing.update(simulator.replacement.missing_for_filters)
        replacement_filtering = simulator.replacement.cycle.filtering
        label_keys = node_rules.collect_selector_keys(
            [sample, replacement_filtering.pod], running_pod_keys
        )
        own_filtering = node_rules.build_own_filtering(sample, replacement_filtering, label_keys)
        # Siblings are usually adjacent in name order, so only the latest checker is kept.
        sibling_checkers = (
            {owner: SiblingChecker(sample, simulator, own_filtering, label_keys)} if owner else {}
        )
        drifted_pods += _check_replicas([sample, *other_replicas], own_filtering, simulator)
        scaled_up += simulator.scaled_up
        quota_competitors |= simulator.quota_competitors
    return Drift(
        sorted(drifted_pods, key=attrgetter("workload", "name")),
        len(complete_pods),
        list_unchecked(simulation.missing, cluster.coverage),
        count_added_nodes(scaled_up),
        [ref.qualified_name for ref in sorted(quota_competitors)],
        profiles.describe_pod_profiles(cluster.store.iter_objects(Pod), cluster.scheduler),
    )


def _check_replicas(
    replicas: list[Pod], own_filtering: FilterRun, simulator: DeletionSimulator
) -> Iterator[DriftedPod]:
    cluster, replacement_filtering = own_filtering.cluster, simulator.replacement.cycle.filtering
    for pod in replicas:
        rejections = node_rules.list_node_rejections(pod, own_filtering)
        node_rejects = bool(
            rejections
            if replacement_filtering is own_filtering
            else node_rules.list_node_rejections(pod, replacement_filtering)
        )
        failure = simulator.find_replacement_failure(pod, node_rejects=node_rejects)
        if not (violations := list(filter(node_rules.is_own_rule, rejections))) and not failure:
            continue
        reasons = [build_blocked(rejection, cluster) for rejection in violations]
        if isinstance(failure, Unschedulable):
            cycle = failure.attempt.cycle
            reasons = [build_blocked(rejection, cycle.cluster) for rejection in cycle.rejections]
        yield DriftedPod(
            pod.ref,
            pod.spec.node_name,
            reasons,
            owners.get_owner(pod, cluster.store) or pod.ref,
            [_describe_violation(rejection.reason, pod, cluster) for rejection in violations],
            summaries.format_replacement_failure(failure) if failure else None,
            failure.code if failure else "",
        )


def _describe_violation(reason: Reason, pod: Pod, cluster: Cluster) -> str:
    conflicting_pods = [
        other
        for other in reason.list_blocking_pods(cluster, cluster.get_node_position(pod))
        if other is not pod
    ]
    if conflicting_pods:
        return messages.RULE_CONFLICT.format(
            rule=reason.message, pods=format_pod_names(conflicting_pods)
        )
    return summaries.format_reason(reason, pod.spec.node_name, cluster)
