"""The `goal` of an options file."""

from collections.abc import Iterator

from podfit.analysis.selection import parse_selector
from podfit.diagnosis.pod_query import PodQuery
from podfit.errors import InputError
from podfit.fixes.replica_evaluation import ReplicaOutcome
from podfit.formatting import format_list
from podfit.inputs.parsers.options import Goal
from podfit.kube import requests
from podfit.kube.model.meta import HOSTNAME_LABEL, Ref
from podfit.kube.selectors import Selector, build_equality_requirements
from podfit.messages import options as messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import format_pod_names
from podfit.scheduler.plugins import claims
from podfit.simulation.log import DeletionReason


class GoalChecker:
    """Checks outcomes against `goal`. Raises InputError if its node selector is invalid."""

    def __init__(self, goal: Goal | None) -> None:
        goal = goal or Goal()
        nodes = goal.nodes or ""
        self.selector = (
            parse_selector(nodes)
            if isinstance(nodes, str)
            else Selector(build_equality_requirements(nodes))
        )
        self.resources, self.claims, self.keeps = (
            [names] if isinstance(names, str) else names or []
            for names in (goal.resources, goal.claims, goal.keeps)
        )

    def __str__(self) -> str:
        template = messages.GOAL_NODES if self.selector.requirements else messages.GOAL_ANY_NODE
        clauses = [
            messages.GOAL_RESOURCES.format(names=format_list(self.resources))
            if self.resources
            else "",
            messages.GOAL_CLAIMS.format(names=format_list(self.claims)) if self.claims else "",
            messages.GOAL_KEEPS.format(names=format_list(self.keeps)) if self.keeps else "",
        ]
        return messages.AND.join([template.format(selector=self.selector), *filter(None, clauses)])

    def check_names(self, cluster: Cluster, namespace: str) -> None:
        """Raise InputError for an unknown pod in `keeps`, which every option would pass."""
        for name in self.keeps:
            if not cluster.store.find(_parse_pod_name(name, namespace)):
                raise InputError(messages.UNKNOWN_KEPT_POD.format(name=name))

    def list_violations(self, query: PodQuery, outcome: ReplicaOutcome) -> Iterator[str]:
        """`query` is the first pod of the changed workload."""
        if excluded_nodes := self._list_excluded_nodes(query, outcome):
            # "without zone!=a" is a double negative, and every node has a hostname label.
            is_positive = all(
                requirement.operator in ("In", "Exists") and requirement.key != HOSTNAME_LABEL
                for requirement in self.selector.requirements
            )
            template = messages.NODES_LACK_LABELS if is_positive else messages.NODES_EXCLUDED
            yield template.format(nodes=format_list(excluded_nodes), selector=self.selector)
        requested = requests.compute_pod_requests(query.pod)
        if resources := [resource for resource in self.resources if not requested.get(resource)]:
            yield messages.RESOURCES_NOT_REQUESTED.format(resources=format_list(resources))
        mounted = {use.name for use in claims.iter_claim_volumes(query.pod, query.cluster)}
        if unmounted := [claim for claim in self.claims if claim not in mounted]:
            yield messages.CLAIMS_NOT_MOUNTED.format(claims=format_list(unmounted))
        kept_refs = {_parse_pod_name(name, query.pod.namespace) for name in self.keeps}
        if lost := [
            pod
            for pod in outcome.evaluation.list_removed_pods(*DeletionReason)
            if pod.ref in kept_refs
        ]:
            evicted = outcome.evaluation.list_removed_pods(
                DeletionReason.PREEMPTED, DeletionReason.TAINTED
            )
            is_evicted = any(pod in evicted for pod in lost)
            yield (messages.KEPT_POD_EVICTED if is_evicted else messages.KEPT_POD_DELETED).format(
                pods=format_pod_names(lost)
            )

    def _list_excluded_nodes(self, query: PodQuery, outcome: ReplicaOutcome) -> list[str]:
        """Return the nodes outside `selector` that a replica is or could be scheduled on."""
        names = {pod.spec.node_name for pod in outcome.scheduled_pods}
        for attempt in (query, *outcome.list_attempts()):
            names.update(attempt.cluster.nodes.list_names(attempt.cycle.target_nodes))
        nodes = outcome.evaluation.simulation.cluster.nodes
        return sorted(names.difference(nodes.list_names(nodes.select_by_selector(self.selector))))


def _parse_pod_name(name: str, default_namespace: str) -> Ref:
    namespace, _, pod_name = name.rpartition("/")
    return Ref("Pod", namespace or default_namespace, pod_name)
