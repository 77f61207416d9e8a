"""The Filter extension point: runs every filter on every node and aggregates the statuses."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct, field

from podfit.caching import cached_property
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInput
from podfit.kube.versions.features import Feature
from podfit.scheduler import registry
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, OccupancyFilter, Plugin, Reason, format_pod_names
from podfit.scheduler.messages import Status
from podfit.scheduler.node_info import NodeInfo, list_nominated_pods
from podfit.scheduler.pre_filter import PreFilterResult


class Rejection(NamedTuple):
    plugin: Plugin
    reason: Reason
    nodes: NodeSet


class UncheckedNodes(NamedTuple):
    """Nodes that a plugin might reject, depending on a missing input."""

    plugin: Plugin
    missing: MissingInput
    nodes: NodeSet


class WithNominatedPods(Reason, frozen=True):
    """A reason that applies only when the node's nominated pods are counted."""

    reason: Reason
    node: int
    pods: tuple[Pod, ...]

    code = "nominated"

    @property
    def equality_key(self) -> Hashable:
        return self.reason, self.node

    @property
    def cause_key(self) -> Hashable:
        return WithNominatedPods, self.reason.cause_key, self.node

    @property
    def message(self) -> str:
        return (
            f"{self.reason.message}, "
            f"once {format_pod_names(self.pods)} (nominated to the node) is there"
        )

    @property
    def status(self) -> Status:
        return self.reason.status

    @property
    def path(self) -> FieldPath:
        return self.reason.path

    @property
    def is_resolvable(self) -> bool:
        return self.reason.is_resolvable

    @property
    def skips_preemption(self) -> bool:
        return self.reason.skips_preemption

    @property
    def stage(self) -> str:
        return self.reason.stage


class NodeStatuses(Struct):
    """Nodes grouped by status as in the scheduler's event: each under its first failing plugin."""

    remaining: NodeSet
    """The nodes that have no status yet."""
    by_status: dict[Status, NodeSet] = field(default_factory=lambda: defaultdict(int))
    by_plugin: dict[Plugin, NodeSet] = field(default_factory=lambda: defaultdict(int))
    unresolvable: NodeSet = 0

    def add(self, rejections: Iterable[Rejection]) -> None:
        for plugin, group in groupby(rejections, attrgetter("plugin")):
            stages: dict[str, NodeSet] = defaultdict(int)
            for _, reason, nodes in group:
                first = nodes & reason.reportable_nodes & self.remaining & ~stages[reason.stage]
                stages[reason.stage] |= first
                self.by_status[reason.status] |= first
                self.unresolvable |= first if reason.skips_preemption else 0
            self.by_plugin[plugin] |= nodeset.union(stages.values())
            self.remaining &= ~self.by_plugin[plugin]


class FilterRun:
    def __init__(
        self, pod: Pod, cluster: Cluster, plugin_predicate: Callable[[Plugin], bool] | None = None
    ) -> None:
        """Run the filters for `pod`.

        If `plugin_predicate` is set, run only the plugins it accepts.
        """
        self.pod, self.cluster = pod, cluster
        self.profile = cluster.scheduler.get_profile(pod)
        self.filters = self._create_filters(plugin_predicate)
        self._order = {plugin: index for index, plugin in enumerate(self.filters)}
        self.unchecked: list[UncheckedNodes] = []
        self._without_nominated: list[Rejection] = []
        for plugin, filter_ in self.filters.items():
            for failure, nodes in filter_.check():
                if nodes and isinstance(failure, MissingInput):
                    self.unchecked.append(UncheckedNodes(plugin, failure, nodes))
                elif nodes and isinstance(failure, Reason):
                    self._without_nominated.append(Rejection(plugin, failure, nodes))
        self.pre_filter_result = PreFilterResult(pod, cluster, self.filters)
        self._without_nominated += (
            Rejection(*error, cluster.nodes.all) for error in self.pre_filter_result.iter_errors()
        )
        self._with_nominated = self._filter_with_nominated_pods()
        nominated_only = [
            rejection
            for rejection in self._with_nominated
            if isinstance(rejection.reason, WithNominatedPods)
        ]
        self.rejections = self._sort_by_plugin(self._without_nominated + nominated_only)
        self.feasible = cluster.nodes.all & ~nodeset.union(r.nodes for r in self.rejections)

    def _create_filters(
        self, plugin_predicate: Callable[[Plugin], bool] | None
    ) -> dict[Plugin, Filter]:
        pod, cluster, profile = self.pod, self.cluster, self.profile
        plugins = filter(plugin_predicate, registry.list_plugins("filter", profile))
        if not profile.points:
            return {plugin: plugin.filter(pod, cluster) for plugin in plugins if plugin.filter}
        from podfit.scheduler.partial_plugins import create_filter

        pre_filters = (
            p
            for p in filter(plugin_predicate, registry.list_plugins("preFilter", profile))
            if p.can_fail_pre_filter
        )
        filters = {
            p: create_filter(p, profile, pod, cluster)
            for p in dict.fromkeys([*plugins, *pre_filters])
        }
        return {plugin: filter_ for plugin, filter_ in filters.items() if filter_}

    @cached_property
    def occupancy_filters(self) -> dict[Plugin, OccupancyFilter]:
        return {
            plugin: filter_
            for plugin, filter_ in self.filters.items()
            if isinstance(filter_, OccupancyFilter) and not filter_.is_skipped
        }

    @cached_property
    def static_rejections(self) -> list[Rejection]:
        """The rejections that adding or removing pods cannot change."""
        dynamic = self.occupancy_filters
        return [
            r
            for r in self._without_nominated
            if r.plugin not in dynamic or r.reason.fails_pre_filter
        ]

    @cached_property
    def _pre_filter_rejection(self) -> Rejection | None:
        rejections = [
            r for r in self.rejections if r.plugin.can_fail_pre_filter and r.reason.fails_pre_filter
        ]
        order = registry.list_plugins("preFilter", self.profile) if rejections else ()
        in_order = (r for plugin in order for r in rejections if r.plugin is plugin)
        return min(in_order, key=attrgetter("reason.aborts"), default=None)  # Errors come last.

    @property
    def pre_filter_status(self) -> Status | None:
        """The status with which PreFilter rejects the pod before any node is filtered."""
        return (
            self._pre_filter_rejection.reason.status
            if self._pre_filter_rejection
            else self.pre_filter_result.conflict
        )

    def is_pre_filter_reached(self, name: str) -> bool:
        """Return True if the PreFilter of plugin `name` runs. An earlier rejection prevents it."""
        order = [plugin.name for plugin in registry.list_plugins("preFilter", self.profile)]
        last = (
            order.index(self._pre_filter_rejection.plugin.name) + 1
            if self._pre_filter_rejection
            else len(order)
        )
        return name in order[:last]

    @cached_property
    def statuses(self) -> NodeStatuses:
        all_nodes, version = self.cluster.nodes.all, self.cluster.version
        if self.pre_filter_status:
            is_unresolvable = self._pre_filter_rejection or version.has_feature(
                Feature.EMPTY_PREFILTER_RESULT_IS_UNRESOLVABLE
            )
            return NodeStatuses(
                0, {self.pre_filter_status: all_nodes}, {}, all_nodes if is_unresolvable else 0
            )
        excluded = self.pre_filter_result.excluded_nodes
        statuses = NodeStatuses(all_nodes & ~excluded)
        if not version.has_feature(Feature.PREEMPTION_ON_PREFILTERED_NODES):
            statuses.unresolvable = excluded
        if excluded and (status := self.pre_filter_result.status):
            statuses.by_status[status] = excluded
        statuses.add(self._with_nominated)
        statuses.add(self._without_nominated)
        return statuses

    def find_unreported_nodes(self, rejection: Rejection) -> NodeSet:
        """Return the nodes of `rejection` for which the event does not report its reason."""
        reported = self.statuses.by_status.get(rejection.reason.status, 0)
        if not self._pre_filter_rejection:
            reported |= self.pre_filter_result.excluded_by_plugin.get(rejection.plugin, 0)
        return rejection.nodes & ~reported

    def is_event_known(self) -> bool:
        """Return True if every unchecked node fails before the plugin whose input is missing."""
        return not any(
            plugin.can_fail_pre_filter or nodes & self._find_nodes_reaching(plugin)
            for plugin, missing, nodes in self.unchecked
            if missing.decisive
        )

    def run_post_filter(self) -> str:
        """Return the text that the plugins append to the event when no node is feasible."""
        return "".join(
            filter_.run_post_filter(self._find_nodes_reaching(p))
            for p, filter_ in self.filters.items()
        )

    def _find_nodes_reaching(self, plugin: Plugin) -> NodeSet:
        """Return the nodes on which the scheduler runs the filter of `plugin`."""
        if self.pre_filter_status:
            return 0
        rejected_earlier = (
            nodes
            for other, nodes in self.statuses.by_plugin.items()
            if self._order[other] < self._order[plugin]
        )
        stopped = nodeset.union([self.pre_filter_result.excluded_nodes, *rejected_earlier])
        return self.cluster.nodes.all & ~stopped

    def get_node_statuses(
        self, node: int, rechecked: Iterable[tuple[Plugin, Reason]]
    ) -> set[Status]:
        """Return the statuses of `node`, given the occupancy filters' reasons in `rechecked`."""
        node_set = nodeset.from_position(node)
        rejections = [Rejection(plugin, reason, node_set) for plugin, reason in rechecked]
        statuses = NodeStatuses(node_set)
        statuses.add(self._sort_by_plugin(self.static_rejections + rejections))
        return {status for status, nodes in statuses.by_status.items() if nodes}

    def _filter_with_nominated_pods(self) -> list[Rejection]:
        """Return the rejections of nodes with their nominated pods added.

        As upstream, a node must pass both with and without them.
        """
        rejections: list[Rejection] = []
        affected = 0
        for name in sorted(self.cluster.nominated.keys() & self.cluster.nodes.position.keys()):
            node = self.cluster.nodes.position[name]
            if not (pods := list_nominated_pods(self.pod, self.cluster, node)):
                continue
            affected |= nodeset.from_position(node)
            base_reasons = {
                r.reason for r in self._without_nominated if nodeset.contains(r.nodes, node)
            }
            for plugin, reason in NodeInfo(self.occupancy_filters, node, pods).iter_reasons():
                reported_reason = (
                    reason if reason in base_reasons else WithNominatedPods(reason, node, pods)
                )
                rejections.append(Rejection(plugin, reported_reason, nodeset.from_position(node)))
        if affected:
            rejections += (r._replace(nodes=r.nodes & affected) for r in self.static_rejections)
        return self._sort_by_plugin(rejections)

    def _sort_by_plugin(self, rejections: list[Rejection]) -> list[Rejection]:
        return sorted(rejections, key=lambda rejection: self._order[rejection.plugin])


def find_daemonset_nodes(pod: Pod, cluster: Cluster) -> NodeSet:
    """Return the nodes for which the DaemonSet controller creates `pod`."""
    rejections = FilterRun(pod, cluster.with_default_profile()).rejections
    rejected = (r.nodes for r in rejections if r.plugin.checked_by_daemonset)
    return cluster.nodes.all & ~nodeset.union(rejected)
