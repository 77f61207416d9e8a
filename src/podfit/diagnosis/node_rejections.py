"""Converts the scheduler's rejections to result data, which is computed on first use."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from podfit.caching import cached_property
from podfit.diagnosis import summaries
from podfit.diagnosis.deciding_causes import find_deciding_causes
from podfit.diagnosis.node_groups import summarize_named_nodes, summarize_node_set
from podfit.diagnosis.rejections import Diagnosis, RejectionGroup
from podfit.diagnosis.target_nodes import TargetNodes, find_target_nodes
from podfit.kube.model.meta import FieldPath, format_field_path
from podfit.results.explain import Blocked
from podfit.results.nodes import Cause, NodeGroup, OtherNodes, ReasonLine
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import Rejection
from podfit.scheduler.framework import Reason


def build_blocked(
    rejection: Rejection, cluster: Cluster, prefix: FieldPath = (), hidden: NodeSet = 0
) -> Blocked:
    """Convert `rejection`.

    `prefix` is the pod's path in its manifest, and `hidden` is the nodes for which the event omits
    the reason.
    """
    plugin, reason, nodes = rejection
    # A taint or a selector rejects the same thousands of nodes for many pods.
    names, hidden_names = (cluster.get_cached(_list_names, s).copy() for s in (nodes, hidden))
    path, details = format_field_path(prefix + reason.path), _LazyDetails(names, reason, cluster)
    return Blocked(plugin.name, reason.code, reason.message, names, path, hidden_names, details)


def _list_names(cluster: Cluster, nodes: NodeSet) -> list[str]:
    return cluster.nodes.list_names(nodes)


class _LazyDetails(Mapping[str, str]):
    """The detail of one reason by node name, formatted on lookup."""

    def __init__(self, names: list[str], reason: Reason, cluster: Cluster) -> None:
        self._names, self._reason, self._cluster = names, reason, cluster

    def __getitem__(self, name: str) -> str:
        return self._reason.format_detail(self._cluster, self._cluster.nodes.position[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __deepcopy__(self, _: object) -> dict[str, str]:
        """Return a plain dict, so that `dataclasses.asdict` does not copy the cluster."""
        return dict(self)


class _LazyGroup:
    """Implements `results.nodes.RejectedGroup`."""

    def __init__(self, group: RejectionGroup, diagnosis: Diagnosis) -> None:
        self._group, self._diagnosis = group, diagnosis
        self.nodes = group.nodes
        self.plugins = [rejection.plugin.name for rejection in group.rejections]
        self.codes = [rejection.reason.code for rejection in group.distinct]

    def summarize_nodes(self) -> NodeGroup:
        return summarize_node_set(self._group.members, self._diagnosis.cluster)

    def list_reasons(self) -> list[ReasonLine]:
        return _format_reasons(self._group.distinct, self.nodes[0], self._diagnosis)


class LazyRejections:
    """Implements `results.nodes.NodeRejections`."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        self._diagnosis = diagnosis

    def __deepcopy__(self, _: object) -> Self:
        return self  # It is immutable, and references a whole cluster.

    @cached_property
    def _targets(self) -> TargetNodes:
        return find_target_nodes(self._diagnosis)

    @property
    def node_count(self) -> int:
        return nodeset.count_nodes(self._diagnosis.rejecting_nodes)

    @property
    def pod_priority(self) -> int:
        return self._diagnosis.pod.priority if self._diagnosis.pod else 0

    @property
    def target_mask(self) -> NodeSet:
        return self._targets.nodes

    @property
    def target_groups(self) -> list[_LazyGroup]:
        return _list_groups(self._targets.reachable)

    @property
    def volume_conflict_groups(self) -> list[_LazyGroup]:
        return _list_groups(self._targets.volume_conflicts)

    @property
    def other_groups(self) -> list[_LazyGroup]:
        return _list_groups(self._targets.non_targets)

    @property
    def other_nodes(self) -> OtherNodes | None:
        return self._targets.non_target_summary

    def find_deciding_causes(self) -> list[Cause]:
        return find_deciding_causes(self._targets.reachable, self._diagnosis)

    def summarize_targets(self) -> NodeGroup:
        return summarize_node_set(self._targets.nodes, self._diagnosis.cluster)

    def summarize_nodes(self, names: Iterable[str]) -> NodeGroup:
        return summarize_named_nodes(names, self._diagnosis.cluster)

    def list_reasons(self, node_name: str) -> list[ReasonLine]:
        return _format_reasons(
            self._diagnosis.list_deduplicated_rejections(node_name), node_name, self._diagnosis
        )


def _list_groups(diagnosis: Diagnosis) -> list[_LazyGroup]:
    return [_LazyGroup(group, diagnosis) for group in diagnosis.groups]


def _format_reasons(
    rejections: list[Rejection], node_name: str, diagnosis: Diagnosis
) -> list[ReasonLine]:
    cluster = diagnosis.cluster
    return [
        ReasonLine(
            rejection.plugin.name,
            summaries.format_reason(rejection.reason, node_name, cluster),
            rejection.reason.format_extra_detail(cluster, cluster.nodes.position[node_name]),
            diagnosis.is_hidden(rejection, node_name),
        )
        for rejection in rejections
    ]
