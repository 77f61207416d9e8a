"""Plugin behavior when a profile enables only one of a pair, such as preFilter and filter."""

from collections.abc import Iterator

from podfit.kube.model.pod import Pod
from podfit.scheduler import messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, FilterResult, Plugin, ProfileReason, Reason
from podfit.scheduler.messages import Status
from podfit.scheduler.pre_filter import find_excluded_nodes
from podfit.scheduler.profile import Profile


class PreStageDisabled(ProfileReason, frozen=True):
    """The plugin fails because its PreFilter or PreScore did not write the cycle state."""

    plugin: str
    point: str
    error: str

    code = "broken-profile"
    aborts = True

    @property
    def status(self) -> Status:
        if self.point == "filter":
            return Status(messages.PLUGIN_FAILED, (self.plugin, "filter", self.error))
        return Status(messages.SCORE_FAILED, (self.plugin, self.error))

    @property
    def message(self) -> str:
        return (
            f"the scheduler gives up, because its profile runs {self.plugin} at {self.point} "
            f"and not at pre{self.point.title()}"
        )


class _PreFilterOnly(Filter):
    def __init__(self, plugin: Plugin, filter_: Filter) -> None:
        super().__init__(filter_.pod, filter_.cluster)
        self._plugin, self._filter = plugin, filter_

    def check(self) -> Iterator[FilterResult]:
        excluded = find_excluded_nodes(self.get_node_names(), self.pod, self.cluster)
        for failure, nodes in self._filter.check() if self._plugin.can_fail_pre_filter else ():
            is_per_node = isinstance(failure, Reason) and not failure.fails_pre_filter
            yield failure, nodes & excluded if is_per_node else nodes

    def get_node_names(self) -> set[str] | None:
        return self._filter.get_node_names()


class _FailingFilter(Filter):
    def __init__(self, plugin: Plugin, pod: Pod, cluster: Cluster) -> None:
        super().__init__(pod, cluster)
        self._reason = PreStageDisabled(plugin.name, "filter", plugin.missing_pre_filter_error)

    def check(self) -> Iterator[FilterResult]:
        yield self._reason, self.nodes.all


def create_filter(plugin: Plugin, profile: Profile, pod: Pod, cluster: Cluster) -> Filter | None:
    """Create the filter for a `plugin` that `profile` enables at preFilter, filter or both."""
    if plugin.missing_pre_filter_error and not profile.is_enabled(plugin.name, "preFilter"):
        return _FailingFilter(plugin, pod, cluster)
    if not plugin.filter:
        return None
    filter_ = plugin.filter(pod, cluster)
    return filter_ if profile.is_enabled(plugin.name, "filter") else _PreFilterOnly(plugin, filter_)
