"""Regroups a pod's rejections by node. The scheduler groups them by reason."""

from collections.abc import Callable, Hashable, Iterable

from msgspec import Struct

from podfit.caching import cached_property
from podfit.kube.model.pod import Pod
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import Rejection
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.inter_pod_affinity import ExistingAntiAffinity, IncomingAntiAffinity
from podfit.simulation.scheduling_attempt import SchedulingAttempt


class RejectionGroup(Struct, frozen=True):
    """Nodes that reject the pod for the same reasons."""

    rejections: list[Rejection]
    nodes: list[str]
    """The node names, the closest to fitting first."""
    closest_index: int
    """The cluster index of `nodes[0]`."""
    members: NodeSet
    distinct: list[Rejection]
    """`rejections` without those that duplicate a cause, such as a cordon's taint."""


class Diagnosis:
    def __init__(
        self,
        rejections: Iterable[Rejection],
        cluster: Cluster,
        hidden: Callable[[Rejection], NodeSet] | None = None,
        *,
        pod: Pod | None = None,
    ) -> None:
        self.cluster, self._hidden, self.pod = cluster, hidden, pod
        # Several volume plugins report one missing claim.
        distinct: dict[tuple[Reason, NodeSet], Rejection] = {}
        for rejection in rejections:
            distinct.setdefault((rejection.reason, rejection.nodes), rejection)
        self.rejections = list(distinct.values())

    @staticmethod
    def from_attempt(attempt: SchedulingAttempt, candidate_nodes: NodeSet = 0) -> "Diagnosis":
        """Diagnose `attempt` on the pod's pinned node, else `candidate_nodes`, else all nodes."""
        nodes = attempt.cluster.nodes
        candidate_nodes = (
            nodes.select_by_name(attempt.required_node or "") or candidate_nodes or nodes.all
        )
        restricted = (r._replace(nodes=r.nodes & candidate_nodes) for r in attempt.cycle.rejections)
        return Diagnosis((r for r in restricted if r.nodes), attempt.cluster, pod=attempt.pod)

    def restrict_to(self, nodes: NodeSet, rejections: list[Rejection] | None = None) -> "Diagnosis":
        """Return the diagnosis for `nodes` only, and for `rejections` only if it is not None."""
        selected = self.rejections if rejections is None else rejections
        restricted = [r._replace(nodes=r.nodes & nodes) for r in selected if r.nodes & nodes]
        if restricted == self.rejections:  # Reuse the cached groups.
            return self
        return Diagnosis(restricted, self.cluster, self._hidden, pod=self.pod)

    @property
    def rejecting_nodes(self) -> NodeSet:
        return nodeset.union(rejection.nodes for rejection in self.rejections)

    @cached_property
    def _partitions(self) -> list[tuple[NodeSet, tuple[Rejection, ...]]]:
        """The rejecting nodes, partitioned into sets with identical rejections."""
        partitions: list[tuple[NodeSet, tuple[Rejection, ...]]] = [(self.rejecting_nodes, ())]
        for rejection in self.rejections:
            remaining = rejection.nodes
            for i, (nodes, rejections) in enumerate(partitions):
                if not remaining:
                    break
                if inside := nodes & remaining:
                    remaining &= ~inside
                    partitions[i] = inside, (*rejections, rejection)
                    if outside := nodes & ~inside:
                        partitions.append(partitions[i])
                        partitions[i] = outside, rejections
        return partitions

    @cached_property
    def groups(self) -> list[RejectionGroup]:
        """The groups, sorted by number of causes and then by distance from fitting."""
        symmetric, names = (
            nodeset.union(self._symmetric_anti_affinity.values()),
            self.cluster.nodes.names,
        )
        partitions = (
            (members, list(part_rejections))
            for part, part_rejections in self._partitions
            for members in (part & symmetric, part & ~symmetric)
            if members
        )
        ranked = []
        for members, rejections in partitions:
            nodes = nodeset.list_positions(members)
            distances_by_reason = [
                r.reason.compute_distances(self.cluster, nodes) for r in rejections
            ]
            distances = map(sum, zip(*distances_by_reason, strict=True))
            by_distance = sorted(zip(distances, map(names.__getitem__, nodes), nodes, strict=True))
            closest_index = by_distance[0][2]
            group = RejectionGroup(
                rejections,
                [name for _, name, _ in by_distance],
                closest_index,
                members,
                _deduplicate_by_cause(
                    self._drop_symmetric_anti_affinity(rejections, closest_index)
                ),
            )
            ranked.append(((len(group.distinct), by_distance[0]), group))
        return [group for _, group in sorted(ranked, key=lambda entry: entry[0])]

    def list_rejections(self, name: str) -> list[Rejection]:
        node = nodeset.from_position(self.cluster.nodes.position[name])
        return next(
            (list(rejections) for nodes, rejections in self._partitions if nodes & node), []
        )

    def list_deduplicated_rejections(self, name: str) -> list[Rejection]:
        """Return the node's rejections, with a workload's anti-affinity to itself listed once."""
        return self._drop_symmetric_anti_affinity(
            self.list_rejections(name), self.cluster.nodes.position[name]
        )

    def _drop_symmetric_anti_affinity(
        self, rejections: list[Rejection], node: int
    ) -> list[Rejection]:
        return [
            r
            for r in rejections
            if not nodeset.contains(self._symmetric_anti_affinity.get(r.reason, 0), node)
        ]

    @cached_property
    def _symmetric_anti_affinity(self) -> dict[Reason, NodeSet]:
        """The nodes on which existing pods' anti-affinity duplicates the pod's own, by reason."""
        reasons = [rejection.reason for rejection in self.rejections]
        return {
            existing_rule: _find_symmetric_nodes(own_rule, existing_rule, self.cluster)
            for own_rule in reasons
            if isinstance(own_rule, IncomingAntiAffinity)
            for existing_rule in reasons
            if isinstance(existing_rule, ExistingAntiAffinity)
            and (own_rule.term.selector, own_rule.pods.key)
            == (existing_rule.term.selector, existing_rule.pods.key)
        }

    def is_hidden(self, rejection: Rejection, name: str) -> bool:
        """Return True if the scheduler's event omits `rejection` for the node `name`."""
        return bool(
            self._hidden and self._hidden(rejection) & self.cluster.nodes.select_by_name(name)
        )


def _deduplicate_by_cause(rejections: list[Rejection]) -> list[Rejection]:
    by_cause: dict[Hashable, Rejection] = {}
    for rejection in rejections:
        by_cause.setdefault(rejection.reason.cause_key, rejection)
    return list(by_cause.values())


def _find_symmetric_nodes(
    own_rule: IncomingAntiAffinity, existing_rule: ExistingAntiAffinity, cluster: Cluster
) -> NodeSet:
    avoided = {pod.ref for pods in own_rule.pods.by_domain.values() for pod in pods}
    return nodeset.union(
        cluster.nodes.group_by_label(existing_rule.pods.key)[domain]
        for domain, pods in existing_rule.pods.by_domain.items()
        if all(pod.ref in avoided for pod in pods)
    )


def list_reason_codes(attempt: SchedulingAttempt, candidate_nodes: NodeSet = 0) -> list[str]:
    """Return the codes for why the pod is not created, or why its closest node rejects it."""
    if attempt.is_rejected:
        return ["quota" if attempt.quota_violations else "invalid"]
    groups = Diagnosis.from_attempt(attempt, candidate_nodes).groups[:1]
    return list(dict.fromkeys(r.reason.code for group in groups for r in group.rejections))
