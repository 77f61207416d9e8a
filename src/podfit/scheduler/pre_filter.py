"""The nodes that plugins exclude before any filter runs, as upstream's PreFilterResult."""

from collections.abc import Iterator, Mapping

from podfit.caching import cached_property
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.versions.features import Feature
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, Plugin, Reason
from podfit.scheduler.messages import Status


class NoSuchNode(Reason, frozen=True):
    name: str

    code = "no-such-node"
    path = ("spec",)
    aborts = True
    fails_pre_filter = True

    @property
    def message(self) -> str:
        return f'the pod is tied to node "{self.name}", and this version gives up as there is none'

    @property
    def status(self) -> Status:
        return Status(messages.NO_SUCH_NODE, (self.name,))


def find_excluded_nodes(names: set[str] | None, pod: Pod, cluster: Cluster) -> NodeSet:
    """Return the nodes not in `names`, except the nominated node of `pod`, which is always
    tried.
    """
    if names is None:
        return 0
    tried = map(cluster.nodes.select_by_name, [*names, pod.status.nominated_node_name])
    return cluster.nodes.all & ~nodeset.union(tried)


class PreFilterResult:
    def __init__(self, pod: Pod, cluster: Cluster, filters: Mapping[Plugin, Filter]) -> None:
        self._pod, self._cluster = pod, cluster
        self._names = {
            plugin: names
            for plugin, filter_ in filters.items()
            if (names := filter_.get_node_names()) is not None
        }

    @cached_property
    def excluded_by_plugin(self) -> dict[Plugin, NodeSet]:
        return {
            p: find_excluded_nodes(names, self._pod, self._cluster)
            for p, names in self._names.items()
        }

    @property
    def excluded_nodes(self) -> NodeSet:
        return nodeset.union(self.excluded_by_plugin.values())

    @property
    def status(self) -> Status | None:
        """The status of the excluded nodes. None in versions that do not report them."""
        version = self._cluster.version
        if version.has_feature(Feature.PREFILTERED_NODES_COUNTED):
            return Status(messages.NOT_CONSIDERED, (self._plugin_names,))
        return (
            Status(messages.FILTERED_OUT)
            if version.has_feature(Feature.FILTERED_OUT_MESSAGE)
            else None
        )

    @property
    def conflict(self) -> Status | None:
        """The status that rejects the pod if the plugins' node names are disjoint."""
        if not self._names or set.intersection(*self._names.values()):
            return None
        has_multiple = len(self._names) > 1
        return Status(messages.NO_NODE_FOR_PLUGINS if has_multiple else messages.NO_NODE_FOR_PLUGIN)

    def iter_errors(self) -> Iterator[tuple[Plugin, Reason]]:
        cluster = self._cluster
        if cluster.version.has_feature(
            Feature.UNKNOWN_NODE_NAME_FAILS
        ) and cluster.coverage.has_all(Node):
            for plugin, names in self._names.items():
                if missing_names := names.intersection(*self._names.values()).difference(
                    cluster.nodes.position
                ):
                    yield plugin, NoSuchNode(min(missing_names))

    @property
    def _plugin_names(self) -> str:
        return " ".join(sorted(plugin.name for plugin in self._names))
