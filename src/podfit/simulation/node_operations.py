"""Node drain, removal, failure and addition, as sequences of simulation steps."""

import math
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from podfit.kube.commands import build_kubectl
from podfit.kube.model.meta import ZONE_LABEL, KubeObject, Ref
from podfit.kube.model.node import UNREACHABLE_TAINT, Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import LimitRange, PodDisruptionBudget, ResourceQuota
from podfit.kube.selectors import Selector
from podfit.kube.store.missing_inputs import (
    MissingInput,
    UnknownRules,
    build_missing_budgets,
    build_partial_pods_entry,
)
from podfit.kube.workloads.controllers import is_daemon_or_static_pod
from podfit.messages import node_operations as messages
from podfit.results.plan import ControlPlaneLoss
from podfit.scheduler.cluster import Cluster
from podfit.simulation.control_plane import check_control_plane
from podfit.simulation.eviction_webhooks import iter_intercepting_webhooks
from podfit.simulation.failure_reasons import ControlPlaneDown, EvictionsStopped, NeverEvicted
from podfit.simulation.replacements import ReplacementResult
from podfit.simulation.simulation import Simulation
from podfit.simulation.termination import check_termination, list_retained_pods


class Disruption(Struct, frozen=True):
    """The pods that were on the disrupted nodes, excluding DaemonSet and static pods."""

    nodes: Sequence[str]
    removed_pods: list[Pod]
    blocked_pods: list[Pod]
    """The pods whose eviction a budget blocks."""
    stuck_pods: list[ReplacementResult]
    """The pods that never leave their nodes, each with the reason."""
    unevaluated_pods: list[Pod]
    """The pods whose controllers and constraints are missing from the input."""
    control_plane_loss: ControlPlaneLoss | None = None


def drain_nodes(simulation: Simulation, nodes: Sequence[str]) -> Disruption:
    """Simulate `kubectl drain --ignore-daemonsets --force`, retrying as budgets recover."""
    pods, unevaluated_pods = _partition_node_pods(simulation, nodes)
    stuck_pods = list(_iter_stuck_terminations(simulation, nodes))
    simulation.cordon(nodes)
    store = simulation.cluster.store
    namespaces = {pod.namespace for pod in pods}
    if unknown := [
        name for name in namespaces if not store.is_kind_complete(PodDisruptionBudget, name)
    ]:
        simulation.missing.add(build_missing_budgets(store.coverage, unknown))
    simulation.missing.update(iter_intercepting_webhooks(pods, store))
    blocked_pods = pods
    while simulation.evict(blocked_pods):
        simulation.run_until_stable()
        blocked_pods = _filter_unchanged_pods(blocked_pods, simulation)
    blocked_refs = {pod.ref for pod in blocked_pods}
    stuck_pods = [result for result in stuck_pods if result.pod.ref not in blocked_refs]
    removed_pods = _exclude_pods(pods, blocked_pods)
    return Disruption(nodes, removed_pods, blocked_pods, stuck_pods, unevaluated_pods)


def _iter_stuck_terminations(
    simulation: Simulation, nodes: Sequence[str]
) -> Iterator[ReplacementResult]:
    """Yield the pods that a drain waits for forever, and record those for which that is unknown."""
    cluster = simulation.cluster
    retained_pods = cluster.store.get_index(list_retained_pods, Pod)
    finished_pods = (pod for pod in retained_pods if pod.spec.node_name in nodes)
    pods = filterfalse(is_daemon_or_static_pod, (*_list_node_pods(cluster, nodes), *finished_pods))
    for pod in sorted(pods, key=attrgetter("ref")):
        outcome = check_termination(pod, cluster, simulation.clock)
        if isinstance(outcome, MissingInput):
            simulation.missing.add(outcome)
        elif outcome:
            yield ReplacementResult(pod, None, outcome)


def remove_nodes(
    simulation: Simulation, nodes: Sequence[str], max_attempts: float = math.inf
) -> bool:
    """Delete `nodes` and their pods, and return the result of `run_until_stable`."""
    simulation.delete(Ref(kind, "", name) for name in nodes for kind in ("Node", "CSINode"))
    return simulation.run_until_stable(max_attempts)


def fail_nodes(
    simulation: Simulation, nodes: Sequence[str], failure_domain: Selector | None = None
) -> Disruption:
    """Make `nodes` unreachable. Their objects remain, so spreads still count their domains.

    No new node is provisioned in `failure_domain`.
    """
    if failure_domain:
        failed_domains = (*simulation.autoscaling.failed_domains, failure_domain)
        simulation.autoscaling = replace(simulation.autoscaling, failed_domains=failed_domains)
    pods, unevaluated_pods = _partition_node_pods(simulation, nodes)
    control_plane = check_control_plane(nodes, simulation.cluster)
    simulation.taint(nodes, [replace(UNREACHABLE_TAINT, effect="NoSchedule")])
    if isinstance(control_plane, MissingInput):
        simulation.missing.add(control_plane)
    elif control_plane:
        stuck_pods = [ReplacementResult(pod, None, ControlPlaneDown()) for pod in pods]
        return Disruption(nodes, [], [], stuck_pods, unevaluated_pods, control_plane)
    simulation.run_until_stable()
    if failure_domain:
        simulation.missing.update(_iter_unknown_zones(simulation, failure_domain))
    remaining_pods = _filter_unchanged_pods(pods, simulation)
    stuck_pods = [_explain_remaining_pod(pod, simulation) for pod in remaining_pods]
    return Disruption(nodes, _exclude_pods(pods, remaining_pods), [], stuck_pods, unevaluated_pods)


def _explain_remaining_pod(pod: Pod, simulation: Simulation) -> ReplacementResult:
    (node,) = simulation.get_nodes([pod.spec.node_name])
    is_tainted = UNREACHABLE_TAINT in node.spec.taints
    return ReplacementResult(pod, None, NeverEvicted() if is_tainted else EvictionsStopped())


def _iter_unknown_zones(simulation: Simulation, failure_domain: Selector) -> Iterator[MissingInput]:
    """Yield an entry for each autoscaled node that may be in the zone `failure_domain` selects."""
    if any(requirement.key == ZONE_LABEL for requirement in failure_domain.requirements):
        names = sorted(simulation.new_nodes & simulation.cluster.nodes.position.keys())
        for node in simulation.get_nodes(names):
            if ZONE_LABEL not in node.labels:
                description = messages.NEW_NODE_ZONE_UNKNOWN.format(node=node.name)
                yield UnknownRules(description, build_kubectl(f"get nodes -L {ZONE_LABEL}"))


def _list_node_pods(cluster: Cluster, nodes: Sequence[str]) -> list[Pod]:
    return [pod for name in nodes for pod in cluster.get_pods_on_node(cluster.nodes.position[name])]


def _partition_node_pods(
    simulation: Simulation, nodes: Sequence[str]
) -> tuple[list[Pod], list[Pod]]:
    """Return the pods on `nodes` that need rescheduling, and those for which that is unknown."""
    cluster = simulation.cluster
    pods = _list_node_pods(cluster, nodes)
    if unevaluated_pods := list(filter(cluster.coverage.is_partial_pod, pods)):
        simulation.missing.add(build_partial_pods_entry("whether they find a new home is unknown"))
    movable = (
        p
        for p in _exclude_pods(pods, unevaluated_pods)
        if not (p.is_terminating or is_daemon_or_static_pod(p))
    )
    return sorted(movable, key=attrgetter("ref")), unevaluated_pods


def _filter_unchanged_pods(pods: list[Pod], simulation: Simulation) -> list[Pod]:
    return [pod for pod in pods if simulation.get_pod(pod.ref) is pod]


def _exclude_pods(pods: list[Pod], excluded_pods: list[Pod]) -> list[Pod]:
    refs = {pod.ref for pod in excluded_pods}
    return [pod for pod in pods if pod.ref not in refs]


def join_node(simulation: Simulation, objects: Sequence[KubeObject]) -> list[Pod]:
    """Add the `objects` of a `NodeSource`, which assumes that all DaemonSet pods run.

    Pods that admission may reject, or that may not fit, are deleted so that their controllers
    recreate them. Return those pods, whose replacements show whether they run.
    """
    node, *dependents = objects
    assert isinstance(node, Node)
    simulation.put(objects)
    cluster = simulation.cluster
    node_index = cluster.nodes.position[node.name]
    is_overcommitted = any(
        cluster.get_free_amounts(resource)[node_index] < 0 for resource in node.allocatable
    )

    def is_restricted(pod: Pod) -> bool:
        kinds = ResourceQuota, LimitRange
        return any(cluster.store.count_objects(kind, pod.namespace) for kind in kinds)

    pods = (obj for obj in dependents if isinstance(obj, Pod))
    if uncertain_pods := [pod for pod in pods if is_overcommitted or is_restricted(pod)]:
        simulation.cordon([node.name])  # DaemonSet pods tolerate the cordon.
        simulation.delete(pod.ref for pod in uncertain_pods)
        simulation.run_until_stable()
        simulation.put([node])
    return uncertain_pods
