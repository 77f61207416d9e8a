"""Node autoscaling in a simulation. The choice of the added node is an estimate."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from podfit import autoscalers
from podfit.autoscalers import ScaleUpEvaluation, node_sources
from podfit.autoscalers.detection import find_missing_node_pools
from podfit.autoscalers.pool_results import PoolEvaluation
from podfit.kube.model.karpenter import NODE_POOL_LABEL
from podfit.kube.model.meta import HOSTNAME_LABEL, KubeObject, Requirement
from podfit.kube.model.node import NodeSelector, NodeSelectorTerm
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import Selector
from podfit.kube.store.missing_inputs import MissingInput
from podfit.scheduler.cycle import SchedulingCycle
from podfit.scheduler.plugins.node_affinity import match_required_affinity
from podfit.simulation.api_server import ApiServer
from podfit.simulation.log import LogEntry, ObjectsDeleted, PodScheduled, ScaledUp, WatchEvent
from podfit.simulation.reconciler import Reconciler
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.scheduling_queue import SchedulingQueue

_NEGATED_OPERATORS = {
    "In": "NotIn",
    "NotIn": "In",
    "Exists": "DoesNotExist",
    "DoesNotExist": "Exists",
}


class AutoscalingSettings(Struct, frozen=True):
    enabled: bool = True
    failed_domains: tuple[Selector, ...] = ()
    """Selectors of the failure domains in which no node can be provisioned."""

    def evaluate_scale_up(
        self, attempt: SchedulingAttempt, replicas: int = 1
    ) -> ScaleUpEvaluation | None:
        if not (self.enabled and attempt.needs_node):
            return None
        pod = attempt.pod
        for selector in self.failed_domains:
            pod = _exclude_failure_domain(pod, selector)
        return autoscalers.evaluate_scale_up(pod, attempt.cluster, replicas)

    def find_missing_node_pools(self, attempt: SchedulingAttempt) -> MissingInput | None:
        """Return the entry for Karpenter's NodePools, if they could provide a node for the pod."""
        if not (self.enabled and attempt.needs_node) or _selects_only_other_pools(attempt):
            return None
        return find_missing_node_pools(attempt.cluster)

    def is_scale_up_unknown(self, attempt: SchedulingAttempt) -> bool:
        """Return True if the input does not decide whether a node is added for the pod."""
        scale_up = self.evaluate_scale_up(attempt)
        return bool(
            (scale_up and scale_up.verdict == "unknown") or self.find_missing_node_pools(attempt)
        )

    def find_new_node(
        self, attempt: SchedulingAttempt, replicas: int
    ) -> tuple[ScaledUp, list[KubeObject]] | None:
        """Return the log entry and the objects of a new node that the pod is schedulable on."""
        scale_up = self.evaluate_scale_up(attempt, replicas)
        for pool, objects, cycle in iter_node_launches(scale_up, attempt) if scale_up else ():
            labels = objects[0].labels
            if cycle.feasible and not any(domain.matches(labels) for domain in self.failed_domains):
                return ScaledUp(objects[0].name, pool.name, pool.instance_type), objects
        return None


class NodeAutoscaler(Reconciler):
    """Karpenter and cluster-autoscaler, which add one node per round for unschedulable pods."""

    waits_for_idle = True

    def __init__(self, settings: AutoscalingSettings) -> None:
        self.settings = settings
        self.added_nodes: frozenset[str] = frozenset()
        self._in_flight: Mapping[str, ScaledUp] = {}
        self._rejected_groups: frozenset[bytes] = frozenset()
        """The keys of the replica groups for which no pool adds a node."""

    def fork(self) -> Self:
        return copy.copy(self)

    def mark_in_flight(self, log: Iterable[LogEntry]) -> None:
        """Log each scale-up of the earlier `log` again when its node receives another pod."""
        self._in_flight = {entry.node: entry for entry in log if isinstance(entry, ScaledUp)}

    def retry_rejected_groups(self) -> None:
        self._rejected_groups = frozenset()

    def observe(self, event: WatchEvent, api: ApiServer) -> None:
        if isinstance(event, ObjectsDeleted):
            self.retry_rejected_groups()
        elif isinstance(event, PodScheduled) and event.pod.spec.node_name in self._in_flight:
            self._in_flight = dict(self._in_flight)
            api.log.append(self._in_flight.pop(event.pod.spec.node_name))

    def reconcile(self, api: ApiServer) -> None:
        queue = api.get_watcher(SchedulingQueue)
        if not (self.settings.enabled and queue and autoscalers.has_autoscaler(api.cluster)):
            return
        for key, ref, replicas in queue.list_unschedulable_groups():
            if key not in self._rejected_groups and (pod := api.get_pod(ref)):
                if self.add_node_for(api.build_attempt(pod), replicas, api):
                    return
                self._rejected_groups |= {key}

    def add_node_for(self, attempt: SchedulingAttempt, replicas: int, api: ApiServer) -> bool:
        """Add a node that the pod of `attempt` fits. Return False if no pool provides one."""
        if not (launch := self.settings.find_new_node(attempt, replicas)):
            return False
        entry, objects = launch
        api.upsert(objects)
        api.log.append(entry)
        self.added_nodes |= {entry.node}
        return True


class NodeLaunch(NamedTuple):
    pool: PoolEvaluation
    objects: list[KubeObject]
    """The node, followed by its pods and other dependent objects."""
    cycle: SchedulingCycle
    """The scheduling cycle with the node added. It may reject the autoscaler's choice."""


def iter_node_launches(
    scale_up: ScaleUpEvaluation, attempt: SchedulingAttempt
) -> Iterator[NodeLaunch]:
    """Yield a launch for each pool that can provision a node whose specification is known."""
    cluster = attempt.cluster
    for pool in scale_up.pools:
        if pool.can_provision and pool.source:
            objects = pool.source.build_objects(node_sources.get_unused_name(cluster), cluster)
            yield NodeLaunch(pool, objects, SchedulingCycle(attempt.pod, cluster.fork(objects)))


def _exclude_failure_domain(pod: Pod, failure_domain: Selector) -> Pod:
    """Return `pod` with a node affinity that excludes `failure_domain`.

    A node is outside the domain if it fails any requirement. A new node never matches a hostname.
    """
    expressions = failure_domain.requirements
    if any(
        expr.key == HOSTNAME_LABEL or expr.operator not in _NEGATED_OPERATORS
        for expr in expressions
    ):
        return pod
    negations = [
        Requirement(expr.key, _NEGATED_OPERATORS[expr.operator], expr.values)
        for expr in expressions
    ]
    rules = pod.spec.affinity.node_affinity
    terms = tuple(
        replace(term, match_expressions=(*term.match_expressions, negation))
        for term in (rules.required.node_selector_terms if rules.required else [NodeSelectorTerm()])
        for negation in negations
    )
    rules = replace(rules, required=NodeSelector(terms))
    return pod.with_spec(affinity=replace(pod.spec.affinity, node_affinity=rules))


def _selects_only_other_pools(attempt: SchedulingAttempt) -> bool:
    """Return True if the pod's node selection matches some nodes, but none of Karpenter's."""
    nodes = attempt.cluster.nodes
    selected = match_required_affinity(attempt.pod, nodes)
    karpenter_nodes = nodes.select_by_label_key(NODE_POOL_LABEL)
    return bool(selected and karpenter_nodes and not selected & karpenter_nodes)
