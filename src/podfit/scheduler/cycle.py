"""One scheduling cycle: filter, then score or preempt."""

from collections.abc import Sequence

from podfit.caching import cached_property
from podfit.kube.commands import parse_command
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import UnknownField
from podfit.kube.store.missing_inputs import (
    GET_CLUSTER,
    MissingInput,
    MissingManifest,
    OtherScheduler,
    build_get_command,
    build_missing_nodes,
)
from podfit.results.scheduling import Fit
from podfit.scheduler import preemption, registry, scoring
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.event import FailedScheduling, build_failed_scheduling
from podfit.scheduler.filtering import FilterRun, Rejection
from podfit.scheduler.framework import Reason
from podfit.scheduler.profile import DEFAULT_PROFILE

_HIGHEST_USER_PRIORITY = 1_000_000_000
_MISSING_POD_FIELDS = MissingManifest(
    "the rest of the pod: the fragment is judged as a pod that has nothing else",
    parse_command("podfit explain -f WHOLE-MANIFEST ..."),
    decisive=False,
)


class SchedulingCycle:
    """The scheduling result for an admitted pod. Expensive parts are computed lazily."""

    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        if pod.spec.priority is None and pod.spec.priority_class_name:
            # The PriorityClass is unknown, so only a failure at the highest priority is certain.
            pod = pod.with_spec(priority=_HIGHEST_USER_PRIORITY)
        self.pod, self.cluster = pod, cluster
        self.filtering = FilterRun(pod, cluster)
        self.rejections: list[Rejection] = self.filtering.rejections
        self.feasible: NodeSet = self.filtering.feasible
        if pod.spec.node_name:
            self.rejections = list(filter(_is_enforced_by_kubelet, self.rejections))
            self.feasible = cluster.nodes.all & ~nodeset.union(r.nodes for r in self.rejections)
        if (
            nominated := cluster.nodes.select_by_name(pod.status.nominated_node_name)
            & self.feasible
        ):
            self.feasible = nominated
        self._error = None if pod.spec.node_name else self._find_error()
        if self._error and (aborted_nodes := self._find_aborted_nodes(self._error)):
            self.rejections = [*self.rejections, self._error._replace(nodes=aborted_nodes)]
            self.feasible = 0

    def _find_aborted_nodes(self, error: Rejection) -> NodeSet:
        """Return the nodes that fail only because `error` aborts the cycle."""
        if error not in self.rejections:
            return self.feasible
        rejected = (
            rejection.nodes for rejection in self.rejections if rejection.plugin is error.plugin
        )
        return self.cluster.nodes.all & ~nodeset.union(rejected)

    def _find_error(self) -> Rejection | None:
        for rejection in self.rejections:
            if (
                rejection.reason.aborts
                and self.filtering.find_unreported_nodes(rejection) != rejection.nodes
            ):
                return rejection
        # A single feasible node is not scored, so no scorer can fail.
        return self._find_scoring_error() if nodeset.count_nodes(self.feasible) > 1 else None

    def _find_scoring_error(self) -> Rejection | None:
        profile = self.filtering.profile
        scorers = registry.list_scorers(profile)
        for plugin in registry.list_plugins("preScore", profile) if scorers else ():
            find_error = plugin.scorer and plugin.scorer.find_error
            if error := find_error and find_error(self.pod, profile):
                return Rejection(plugin, error, self.feasible)
        for plugin, scorer, _ in scorers if profile.points else ():
            if profile.is_enabled(plugin.name, "preScore"):
                continue
            if error := scorer.find_error and scorer.find_error(self.pod, profile):
                return Rejection(plugin, error, self.feasible)
            if scorer.missing_pre_score_error:
                from podfit.scheduler.partial_plugins import PreStageDisabled

                error = PreStageDisabled(plugin.name, "score", scorer.missing_pre_score_error)
                return Rejection(plugin, error, self.feasible)
        return None

    @cached_property
    def preemption(self) -> preemption.PreemptionResult:
        if self.feasible or self._error or self.pod.spec.node_name:
            return preemption.PreemptionResult()
        return preemption.preempt(self.filtering)

    @property
    def target_nodes(self) -> NodeSet:
        """The nodes on which the pod can be scheduled, including by preemption."""
        eviction = self.preemption.candidate
        return nodeset.from_position(eviction.node) if eviction else self.feasible

    @cached_property
    def missing_inputs(self) -> dict[MissingInput, NodeSet]:
        """Each missing input, with the nodes whose result it could change."""
        missing = dict.fromkeys(self._list_global_missing_inputs(), self.cluster.nodes.all)
        if (
            UnknownField.CONTAINERS in self.pod.unknown_fields
            and not self.cluster.coverage.complete
        ):
            missing[_MISSING_POD_FIELDS] = self.cluster.nodes.all
        for _, missing_input, nodes in self.filtering.unchecked:
            missing[missing_input] = missing.get(missing_input, 0) | nodes
        return missing

    @property
    def nodes_unknown(self) -> bool:
        return not self.cluster.coverage.has_all(Node)

    @property
    def undecided_nodes(self) -> NodeSet:
        return nodeset.union(
            nodes for missing, nodes in self.missing_inputs.items() if missing.decisive
        )

    def find_unreported_nodes(self, rejection: Rejection) -> NodeSet:
        """Return the nodes of `rejection` for which the event does not report its reason."""
        if self._error:
            return 0 if rejection.reason is self._error.reason else rejection.nodes
        return self.filtering.find_unreported_nodes(rejection)

    def reserve(self, node: int) -> list[KubeObject]:
        """Run Reserve on `node`, and return the changed objects to put into the next fork."""
        return [obj for filter_ in self.filtering.filters.values() for obj in filter_.reserve(node)]

    def rank_nodes(self, nodes: NodeSet) -> Sequence[Fit]:
        return scoring.rank_nodes(self.pod, self.cluster, nodes)

    @property
    def event(self) -> str | None:
        return self.failure.text if self.failure else None

    @cached_property
    def failure(self) -> FailedScheduling | None:
        """The FailedScheduling event, or None if there is none or the input does not determine
        it.
        """
        if self.feasible or self.pod.spec.node_name:
            return None
        if self._list_global_missing_inputs() or not self.filtering.is_event_known():
            return None
        if any(rejection.reason.fails_pre_enqueue for rejection in self.rejections):
            return None
        if self._error:
            return FailedScheduling(None, refusal=self._error.reason.status)
        return build_failed_scheduling(self.filtering, self.preemption)

    def _list_global_missing_inputs(self) -> list[MissingInput]:
        spec, missing = self.pod.spec, []
        if self.nodes_unknown:
            missing.append(build_missing_nodes(self.cluster.coverage))
        if UnknownField.AFFINITY in self.pod.unknown_fields and not self.cluster.coverage.complete:
            description = (
                "describe pod does not give the pod's affinity, sidecars, overhead, gates, "
                "resource claims or the finer points of its spreads and host ports"
            )
            missing.append(MissingInput(description, GET_CLUSTER))
        if not self.cluster.scheduler.has_profile_for(self.pod):
            description = (
                f'the pod is for scheduler "{spec.scheduler_name}", '
                "and podfit knows only the default one's rules"
            )
            missing.append(
                OtherScheduler(description, build_get_command("events", self.pod.namespace))
            )
        if (profile := self.filtering.profile) is not DEFAULT_PROFILE:
            from podfit.scheduler.configuration import iter_unknown_rules

            missing += iter_unknown_rules(profile, self.pod, self.cluster.version)
        return missing


def list_kubelet_rejections(pod: Pod, node: str, cluster: Cluster) -> list[Reason]:
    """Return the reasons why the kubelet of `node` rejects a `pod` that its profile allowed."""
    bound, position = pod.with_spec(node_name=node), cluster.nodes.position[node]
    rejections = FilterRun(bound, cluster, lambda plugin: plugin.checked_by_kubelet).rejections
    return [
        r.reason
        for r in rejections
        if _is_enforced_by_kubelet(r) and nodeset.contains(r.nodes, position)
    ]


def _is_enforced_by_kubelet(rejection: Rejection) -> bool:
    """Return True if `rejection` also applies to a pod with `nodeName`, which skips scheduling."""
    return rejection.plugin.checked_by_kubelet and rejection.reason.is_enforced_by_kubelet
