"""TaintToleration: hard taints exclude a node, and PreferNoSchedule taints lower its score."""

from collections.abc import Collection, Hashable, Iterator

from podfit.formatting import pluralize
from podfit.kube.model.node import CORDON_TAINT, Node, Taint
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import UnknownField
from podfit.kube.selectors import is_taint_tolerated
from podfit.kube.store.missing_inputs import GET_CLUSTER, MissingInput
from podfit.kube.versions.features import Feature
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import Scores, sum_by_node
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, FilterResult, Reason
from podfit.scheduler.messages import Status


class UntoleratedTaint(Reason, frozen=True):
    taint: Taint
    first_on_nodes: NodeSet | None = None
    """In versions whose event names a taint, the nodes on which this is the first untolerated
    one.
    """

    code = "taint"
    path = ("spec", "tolerations")

    @property
    def equality_key(self) -> Hashable:
        return self.taint

    @property
    def status(self) -> Status:
        if self.first_on_nodes is None:
            return Status(messages.TAINT)
        return Status(messages.NAMED_TAINT, (self.taint.key, self.taint.value))

    @property
    def reportable_nodes(self) -> NodeSet:
        return -1 if self.first_on_nodes is None else self.first_on_nodes

    @property
    def message(self) -> str:
        if self.taint == CORDON_TAINT:
            return f"has the cordon's own taint, {CORDON_TAINT.key}"
        return f"taint {self.taint} is not tolerated"

    @property
    def is_enforced_by_kubelet(self) -> bool:
        return self.taint.effect == "NoExecute"

    @property
    def cause_key(self) -> Hashable:
        return self.taint


def find_untolerated_taints(pod: Pod, cluster: Cluster, *effects: str) -> dict[Taint, NodeSet]:
    return {
        taint: nodes
        for taint, nodes in cluster.nodes.group_by_taint().items()
        if taint.effect in effects and not is_taint_tolerated(taint, pod.spec.tolerations)
    }


def find_blocking_taints(pod: Pod, cluster: Cluster) -> dict[Taint, NodeSet]:
    return find_untolerated_taints(pod, cluster, "NoSchedule", "NoExecute")


class TaintToleration(Filter):
    def check(self) -> Iterator[FilterResult]:
        taints = find_blocking_taints(self.pod, self.cluster)
        first_on_nodes = (
            self._group_by_first_taint(taints)
            if self.cluster.version.has_feature(Feature.TAINT_IN_MESSAGE)
            else {}
        )
        for taint, nodes in sorted(taints.items()):
            yield UntoleratedTaint(taint, first_on_nodes.get(taint)), nodes
        if nodes := find_unknown_taint_nodes(self.cluster):
            description = (
                "the input does not give the taints of "
                f"{pluralize(nodeset.count_nodes(nodes), 'node')}"
            )
            yield MissingInput(description, GET_CLUSTER), nodes

    def _group_by_first_taint(self, taints: Collection[Taint]) -> dict[Taint, NodeSet]:
        """Return for each of `taints` the nodes that list it before the others."""
        nodes = dict.fromkeys(taints, 0)
        for node_taints, group in self.nodes.group_by(_list_taint_keys).items() if taints else ():
            if first := next((taint for taint in node_taints if taint in taints), None):
                nodes[first] |= group
        return nodes


def _list_taint_keys(node: Node) -> list[tuple[Taint, ...]]:
    return [node.spec.taints]


def find_unknown_taint_nodes(cluster: Cluster) -> NodeSet:
    return 0 if cluster.coverage.complete else cluster.nodes.filter_nodes(_has_unknown_taints)


def _has_unknown_taints(node: Node) -> bool:
    return UnknownField.TAINTS in node.unknown_fields


def score_nodes(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Scores:
    tainted = find_untolerated_taints(pod, cluster, "PreferNoSchedule").values()
    counts = sum_by_node(feasible, ({1: nodes} for nodes in tainted))
    max_count = max(counts) or 1
    return Scores.from_groups(counts, lambda taints: 100 - 100 * taints // max_count)
