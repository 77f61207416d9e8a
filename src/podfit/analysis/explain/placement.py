"""Explains a bound pod's placement: its constraints, the feasible nodes and its node's rank."""

from collections.abc import Iterator
from dataclasses import replace

import msgspec

from podfit.analysis.explain import preferences
from podfit.diagnosis.node_rejections import LazyRejections
from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.diagnosis.target_nodes import SELECTION_REASONS, VOLUME_LOCATION_REASONS
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.kube.store.missing_inputs import list_unchecked
from podfit.kube.workloads import controllers, owners
from podfit.messages import explain as messages
from podfit.results.explain import Explanation, Pin, Placement, SpreadCounts
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.cycle import SchedulingCycle
from podfit.scheduler.plugins import topology_spread
from podfit.scheduler.plugins.inter_pod_affinity import PodAffinityUnmet


def add_placement(result: Explanation, query: PodQuery) -> Explanation:
    """Return `result` with the placement from scheduling the pod again in the current cluster."""
    pod, cluster = query.pod, query.cluster
    node = pod.spec.node_name
    if pod.is_finished or not (current_node := cluster.nodes.select_by_name(node)):
        return result
    if pin := _detect_fixed_node(pod, cluster):
        return replace(result, placement=Placement([pin]))
    status = msgspec.structs.replace(pod.status, nominated_node_name="")
    unbound_pod = msgspec.structs.replace(pod.with_spec(node_name=""), status=status)
    cycle = SchedulingCycle(unbound_pod, cluster)
    ranking = cycle.rank_nodes(cycle.feasible)[:]
    current_fit = next((fit for fit in ranking if fit.node == node), None)
    owner = owners.get_owner(pod, cluster.store)
    siblings = owners.list_owned_pods(owner, cluster.store) if owner else []
    placement = Placement(
        pins=list(_iter_pins(cycle)),
        ranking=list(ranking),
        rank=1 + sum(fit.score > current_fit.score for fit in ranking) if current_fit else None,
        behind=preferences.describe_main_advantage(ranking[0], current_fit, cycle.filtering.profile)
        if current_fit
        else None,
        sure=not cycle.undecided_nodes & cycle.feasible,
        spreads=list(_iter_spread_counts(pod, cluster)),
        replicas_beside=[sibling.name for sibling in siblings if sibling.spec.node_name == node],
    )
    diagnosis = Diagnosis(cycle.rejections, cluster, pod=unbound_pod)
    return replace(
        result,
        placement=placement,
        preferences=list(
            preferences.iter_preferences(
                nodeset.get_first_position(current_node), unbound_pod, cluster
            )
        ),
        unchecked=list_unchecked(
            (missing for missing in cycle.missing_inputs if missing.decisive),
            query.cluster.coverage,
        ),
        rejections=LazyRejections(diagnosis.restrict_to(cluster.nodes.all & ~current_node)),
    )


def _detect_fixed_node(pod: Pod, cluster: Cluster) -> Pin | None:
    if controllers.is_static_pod(pod):
        return Pin("static-pod", messages.PIN_STATIC_POD, 1)
    if controllers.is_daemon_pod(pod):
        return Pin("daemon-set", messages.PIN_DAEMON_SET, 1)
    direct_owner_ref = owners.get_direct_owner(pod)
    for owner_ref in (direct_owner_ref, owners.get_owner(pod, cluster.store)):
        owner = cluster.store.find(owner_ref) if owner_ref else None
        if (
            isinstance(owner, Workload)
            and owner.workload_spec.template.spec.node_name == pod.spec.node_name
        ):
            return Pin("node-name", messages.PIN_NODE_NAME, 1)
    return None


def _iter_pins(cycle: SchedulingCycle) -> Iterator[Pin]:
    """Yield the pod's rules that restrict it to some nodes, the most restrictive first."""
    pins = {
        rejection.reason.cause_key: Pin(
            rejection.reason.code,
            rejection.reason.message,
            nodeset.count_nodes(cycle.cluster.nodes.all & ~rejection.nodes),
        )
        for rejection in cycle.rejections
        if isinstance(
            rejection.reason, (*SELECTION_REASONS, *VOLUME_LOCATION_REASONS, PodAffinityUnmet)
        )
    }
    yield from sorted(pins.values(), key=lambda pin: pin.nodes)


def _iter_spread_counts(pod: Pod, cluster_without_pod: Cluster) -> Iterator[SpreadCounts]:
    cluster = cluster_without_pod.fork([pod])
    for constraint in pod.spec.topology_spread_constraints:
        same_mode_constraints = [
            other
            for other in pod.spec.topology_spread_constraints
            if other.when_unsatisfiable == constraint.when_unsatisfiable
        ]
        labeled_nodes = topology_spread.find_nodes_with_all_keys(same_mode_constraints, cluster)
        spread = topology_spread.SpreadState(constraint, pod, cluster, labeled_nodes)
        yield SpreadCounts(
            spread.key,
            constraint.max_skew,
            constraint.when_unsatisfiable != "ScheduleAnyway",
            {domain: spread.counts.get(domain, 0) for domain in sorted(spread.domains)},
        )
