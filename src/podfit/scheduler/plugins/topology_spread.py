"""PodTopologySpread: the filter for DoNotSchedule and the score for ScheduleAnyway."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from heapq import nsmallest

from podfit.caching import cached_property
from podfit.formatting import pluralize
from podfit.kube.admission.defaults import build_label_key_requirements
from podfit.kube.model.affinity import SpreadConstraint
from podfit.kube.model.meta import HOSTNAME_LABEL, FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import UnknownField
from podfit.kube.selectors import MATCH_NOTHING, Selector
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import NodesByValue, Scores, sum_by_node
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import (
    Delta,
    FilterResult,
    OccupancyFilter,
    ProfileReason,
    Reason,
    check_pods_known,
)
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins import default_spread, node_affinity, taint_toleration
from podfit.scheduler.plugins.taint_toleration import find_unknown_taint_nodes

_MAX_INT32 = 2**31 - 1


def build_selector(constraint: SpreadConstraint, pod: Pod) -> Selector:
    selector = Selector.from_label_selector(constraint.label_selector)
    if selector == MATCH_NOTHING:
        return selector
    key_requirements = build_label_key_requirements(constraint.match_label_keys, "In", pod.labels)
    return Selector(selector.requirements + key_requirements)


def list_counted_pods(selector: Selector, pod: Pod, cluster: Cluster) -> list[Pod]:
    """Return the non-terminating pods that match `selector`. An empty selector counts none."""
    matching = cluster.pods.iter_matching(selector, pod.namespace) if selector.requirements else ()
    return [other for other in matching if other.metadata.deletion_timestamp is None]


def find_eligible_nodes(constraint: SpreadConstraint, pod: Pod, cluster: Cluster) -> NodeSet:
    """Return the nodes that pass `nodeAffinityPolicy` and `nodeTaintsPolicy` of `constraint`."""
    nodes = cluster.nodes.all
    if constraint.node_affinity_policy != "Ignore":
        nodes &= node_affinity.match_required_affinity(pod, cluster.nodes)
    if constraint.node_taints_policy == "Honor":
        nodes &= ~nodeset.union(taint_toleration.find_blocking_taints(pod, cluster).values())
    return nodes


def find_nodes_with_all_keys(constraints: Iterable[SpreadConstraint], cluster: Cluster) -> NodeSet:
    nodes = cluster.nodes.all
    for constraint in constraints:
        nodes &= cluster.nodes.select_by_label_key(constraint.topology_key)
    return nodes


class SpreadState:
    """The distribution of matching pods over the domains of one constraint."""

    def __init__(
        self, constraint: SpreadConstraint, pod: Pod, cluster: Cluster, with_keys: NodeSet
    ) -> None:
        self.constraint, self.key = constraint, constraint.topology_key
        self.is_default = not pod.spec.topology_spread_constraints
        """Whether the constraint is a default from the scheduler profile."""
        self.selector = build_selector(constraint, pod)
        self.eligible_nodes = with_keys & find_eligible_nodes(constraint, pod, cluster)
        self.self_match_count = int(self.selector.matches(pod.labels))
        self.pods = list_counted_pods(self.selector, pod, cluster)
        self.counts: Mapping[str, int] = cluster.count_pods_by_domain(
            cluster.filter_pods_on_nodes(self.eligible_nodes, self.pods), self.key
        )
        self.domains = cluster.nodes.collect_label_values(self.eligible_nodes, self.key)
        self.too_few_domains = len(self.domains) < (constraint.min_domains or 1)
        empty = [(0, name) for name in nsmallest(2, self.domains - self.counts.keys())]
        # Keep two, so that the minimum is still known when the smallest domain's count changes.
        self.smallest_domains = nsmallest(2, empty + [(n, name) for name, n in self.counts.items()])

    def compute_skew(self, domain: str, delta: int = 0) -> int:
        """Return the skew with the pod in `domain`, after `delta` is added to its count."""
        domain_count = self.counts.get(domain, 0) + delta
        min_count = next((n for n, name in self.smallest_domains if name != domain), _MAX_INT32)
        if domain in self.domains:
            min_count = min(min_count, domain_count)
        return domain_count + self.self_match_count - (0 if self.too_few_domains else min_count)

    def exceeds_max_skew(self, domain: str, delta: int = 0) -> bool:
        return self.compute_skew(domain, delta) > self.constraint.max_skew


class _ConstraintReason(Reason, frozen=True):
    index: int
    spread: SpreadState

    @property
    def equality_key(self) -> Hashable:
        return self.index, self.spread.key, self.spread.selector, self.spread.constraint.max_skew

    @property
    def path(self) -> FieldPath:
        pod_path = ("spec", "topologySpreadConstraints", self.index)
        return ProfileReason.path if self.spread.is_default else pod_path


class SpreadKeyMissing(_ConstraintReason, frozen=True):
    code = "spread-key-missing"
    status = Status(messages.SPREAD_LABEL)

    @property
    def message(self) -> str:
        subject = (
            "the scheduler's profile spreads pods"
            if self.spread.is_default
            else "the pod must spread"
        )
        return f"has no {self.spread.key} label, which {subject} over"


class MaxSkewExceeded(_ConstraintReason, frozen=True):
    code = "spread-skew"
    status = Status(messages.SPREAD)
    is_resolvable = True

    @property
    def message(self) -> str:
        spread = self.spread
        prefix = "the scheduler profile's default " if spread.is_default else ""
        return (
            f"{prefix}spread of {spread.selector} over {spread.key} allows a "
            f"skew of {spread.constraint.max_skew}"
        )

    def format_detail(self, cluster: Cluster, node: int) -> str:
        spread = self.spread
        domain = cluster.nodes.get_label_column(spread.key)[node] or ""
        summary = f"{domain} has {pluralize(spread.counts.get(domain, 0), 'pod')}"
        if spread.too_few_domains:
            min_domains = spread.constraint.min_domains or 1
            return f"{summary} and only {len(spread.domains)} of minDomains {min_domains} exist"
        min_count, min_domain = spread.smallest_domains[0]
        return f"{summary} and {min_domain} has {min_count}"


class PodTopologySpread(OccupancyFilter):
    is_monotonic = True

    @cached_property
    def _spreads(self) -> dict[int, SpreadState]:
        hard = default_spread.get_constraints(self.pod, self.cluster, "DoNotSchedule")
        with_keys = find_nodes_with_all_keys(hard.values(), self.cluster)
        return {i: SpreadState(rule, self.pod, self.cluster, with_keys) for i, rule in hard.items()}

    @property
    def is_skipped(self) -> bool:
        return not self._spreads

    @property
    def _are_counts_known(self) -> bool:
        # The eligible nodes depend on the pod's affinity, and may depend on node taints.
        coverage = self.cluster.coverage
        rules = self.pod.spec.topology_spread_constraints or self.profile.args.default_constraints
        if UnknownField.AFFINITY in self.pod.unknown_fields and not coverage.complete:
            return False
        if any(r.node_taints_policy == "Honor" for r in rules) and find_unknown_taint_nodes(
            self.cluster
        ):
            return False
        return coverage.has_all(Pod, self.pod.namespace)

    def check(self) -> Iterator[FilterResult]:
        if unknown := default_spread.check_selector_known(self.pod, self.cluster):
            yield unknown, self.nodes.all
        for i, spread in self._spreads.items():
            yield (
                SpreadKeyMissing(i, spread),
                self.nodes.all & ~self.nodes.select_by_label_key(spread.key),
            )
            if self._are_counts_known:
                # An empty domain never exceeds maxSkew, which is at least 1.
                domains, skewed = (
                    self.nodes.group_by_label(spread.key),
                    filter(spread.exceeds_max_skew, spread.counts),
                )
                yield MaxSkewExceeded(i, spread), nodeset.union(domains[name] for name in skewed)
            else:
                yield from check_pods_known(self.cluster)

    def compute_contribution(self, other: Pod, node: int) -> Iterable[tuple[Hashable, int]]:
        # As upstream, and unlike the initial count, include terminating pods and empty selectors.
        return [
            (i, 1)
            for i, spread in self._spreads.items()
            if other.namespace == self.pod.namespace
            and spread.selector.matches(other.labels)
            and nodeset.contains(spread.eligible_nodes, node)
        ]

    def recheck(self, node: int, delta: Delta) -> Iterator[Reason]:
        for i, spread in self._spreads.items():
            if (domain := self.nodes.get_label_column(spread.key)[node]) is None:
                yield SpreadKeyMissing(i, spread)
            elif self._are_counts_known and spread.exceeds_max_skew(domain, delta.get(i, 0)):
                yield MaxSkewExceeded(i, spread)


def _score_constraint(
    constraint: SpreadConstraint, pod: Pod, cluster: Cluster, with_keys: NodeSet, ranked: NodeSet
) -> NodesByValue[float]:
    key, nodes = constraint.topology_key, cluster.nodes
    pods = list_counted_pods(build_selector(constraint, pod), pod, cluster)
    labelled = nodes.select_by_label_key(key)
    if key == HOSTNAME_LABEL:  # Counted per node, even where nodes share the label's value.
        groups, size = (
            nodes.group_by_count(cluster.count_pods_by_domain(pods, None), None),
            nodeset.count_nodes(ranked),
        )
    else:
        # Nodes without the label form the domain "", but get no penalty.
        eligible = with_keys & find_eligible_nodes(constraint, pod, cluster)
        counts = cluster.count_pods_by_domain(
            cluster.filter_pods_on_nodes(eligible, pods), key, default=""
        )
        groups = nodes.group_by_count(counts, key)
        size = len(
            nodes.collect_label_values(ranked, key) | ({""} if ranked & ~labelled else set())
        )
    groups[0] = nodes.all & ~nodeset.union(groups.values())
    weight, offset = math.log(size + 2), constraint.max_skew - 1
    return {
        pod_count * weight + offset: members & labelled for pod_count, members in groups.items()
    }


def score_nodes(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Scores | None:
    if not (constraints := default_spread.get_constraints(pod, cluster, "ScheduleAnyway").values()):
        return None
    is_lenient = default_spread.has_system_defaults(pod, cluster)
    with_keys = find_nodes_with_all_keys(() if is_lenient else constraints, cluster)
    ranked = feasible & with_keys
    totals = sum_by_node(
        ranked, (_score_constraint(c, pod, cluster, with_keys, ranked) for c in constraints)
    )
    lowest, highest = (int(extreme(totals, default=0) + 0.5) for extreme in (min, max))
    return Scores.from_groups(
        totals,
        lambda total: 100 * (highest + lowest - int(total + 0.5)) // highest if highest else 100,
    )
