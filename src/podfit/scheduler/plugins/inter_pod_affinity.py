"""InterPodAffinity: the filter for required terms and the score for preferred terms."""

from collections.abc import Hashable, Iterable, Iterator

from podfit.caching import cached_property
from podfit.formatting import format_list
from podfit.kube.model.affinity import REQUIRED
from podfit.kube.model.meta import HOSTNAME_LABEL, FieldPath
from podfit.kube.model.pod import Pod
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.pod_info import AffinityTerm, get_affinity_rules
from podfit.scheduler.cache.scores import Scores, sum_by_node
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import (
    Delta,
    FilterResult,
    OccupancyFilter,
    Reason,
    check_pods_known,
    format_pod_names,
)
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins import inter_pod_terms as terms
from podfit.scheduler.plugins.inter_pod_terms import PodsByDomain

_AFFINITY_PATH = ("spec", "affinity", "podAffinity", REQUIRED)


def _format_topology_key(key: str) -> str:
    return "node" if key == HOSTNAME_LABEL else key


class AffinityKeyMissing(Reason, frozen=True):
    key: str

    code = "pod-affinity-key-missing"
    status = Status(messages.POD_AFFINITY)
    path = _AFFINITY_PATH

    @property
    def message(self) -> str:
        return f"has no {self.key} label, which the pod's affinity uses as its topologyKey"


class PodAffinityUnmet(Reason, frozen=True):
    """No pod that matches all required terms is in the node's topology domain for `key`."""

    key: str
    required_terms: tuple[AffinityTerm, ...]
    pods: PodsByDomain

    code = "pod-affinity"
    status = Status(messages.POD_AFFINITY)
    path = _AFFINITY_PATH

    @property
    def equality_key(self) -> Hashable:
        return self.key, self.required_terms

    @property
    def message(self) -> str:
        def describe_term(term: AffinityTerm) -> str:
            scopes = sorted(term.namespaces)
            if term.namespace_selector:
                scopes.append(f"namespaces with {term.namespace_selector}")
            return f"{term.selector} in {format_list(scopes, conjunction='or')}"

        required = " and ".join(dict.fromkeys(map(describe_term, self.required_terms)))
        return (
            "affinity: "
            f"must share a {_format_topology_key(self.key)} with a pod that has {required}"
        )

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return "none is there" if self.pods.counts else "there is none"


class _AntiAffinityReason(Reason, frozen=True):
    term: AffinityTerm
    pods: PodsByDomain

    is_resolvable = True

    @property
    def equality_key(self) -> Hashable:
        return self.term, self.path

    @property
    def cause_key(self) -> Hashable:
        return type(self), self.term.selector, self.term.topology_key

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        return self.pods.list_in_domain(node)


class IncomingAntiAffinity(_AntiAffinityReason, frozen=True):
    index: int

    code = "pod-anti-affinity"
    status = Status(messages.POD_ANTI_AFFINITY)

    @property
    def path(self) -> FieldPath:
        return ("spec", "affinity", "podAntiAffinity", REQUIRED, self.index)

    @property
    def message(self) -> str:
        return (
            f"anti-affinity: must not share a {_format_topology_key(self.term.topology_key)} "
            f"with {self.term.selector}"
        )

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return f"has {format_pod_names(self.list_blocking_pods(cluster, node))}"


class ExistingAntiAffinity(_AntiAffinityReason, frozen=True):
    code = "existing-anti-affinity"
    status = Status(messages.EXISTING_ANTI_AFFINITY)
    path = ("metadata", "labels")

    @property
    def message(self) -> str:
        return (
            f"a running pod's own anti-affinity keeps {self.term.selector} "
            f"off its {_format_topology_key(self.term.topology_key)}"
        )

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return f"the rule of {format_pod_names(self.list_blocking_pods(cluster, node))}"


class InterPodAffinity(OccupancyFilter):
    @cached_property
    def _affinity_terms(self) -> tuple[AffinityTerm, ...]:
        raw_terms = self.pod.spec.affinity.pod_affinity.required
        return tuple(AffinityTerm.from_spec(term, self.pod.namespace) for term in raw_terms)

    def _matches_affinity(self, other: Pod) -> bool:
        return all(terms.matches_pod(term, other, self.cluster) for term in self._affinity_terms)

    @cached_property
    def _affinity_reasons(self) -> list[PodAffinityUnmet]:
        if not self._affinity_terms:
            return []
        pods = list(
            filter(
                self._matches_affinity,
                terms.iter_matching_pods(self._affinity_terms[0], self.cluster),
            )
        )
        keys = dict.fromkeys(term.topology_key for term in self._affinity_terms)
        return [
            PodAffinityUnmet(key, self._affinity_terms, PodsByDomain(pods, key, self.cluster))
            for key in keys
        ]

    @cached_property
    def _missing_inputs(self) -> list[FilterResult]:
        """The missing inputs that could hide a matching pod. With any, no match is inconclusive."""
        missing: list[FilterResult] = []
        for term in self._affinity_terms:
            if terms.needs_namespace_labels(term, self.cluster):
                missing.append((terms.MISSING_NAMESPACE_LABELS, self.nodes.all))
            namespaces = [None] if term.namespace_selector else term.namespaces
            if not all(self.cluster.coverage.has_all(Pod, name) for name in namespaces):
                missing += check_pods_known(self.cluster)
        return missing

    def _is_first_in_group(self, delta: int = 0) -> bool:
        """Return True if only the pod itself matches its terms, which allows any domain."""
        # As upstream, a pod counts once for each key that its node has. This node has them all.
        counts = (reason.pods.counts.total() + delta for reason in self._affinity_reasons)
        return not any(counts) and self._matches_affinity(self.pod)

    @cached_property
    def _incoming_reasons(self) -> list[IncomingAntiAffinity]:
        reasons = []
        for i, raw_term in enumerate(self.pod.spec.affinity.pod_anti_affinity.required):
            term = AffinityTerm.from_spec(raw_term, self.pod.namespace)
            pods = PodsByDomain(
                terms.iter_matching_pods(term, self.cluster), term.topology_key, self.cluster
            )
            reasons.append(IncomingAntiAffinity(term, pods, i))
        return reasons

    def _build_existing_reason(self, term: AffinityTerm) -> ExistingAntiAffinity:
        pods = self.cluster.pods.by_anti_affinity_term.get(term, ())
        return ExistingAntiAffinity(term, PodsByDomain(pods, term.topology_key, self.cluster))

    def _filter_matching_terms(self, candidates: Iterable[AffinityTerm]) -> list[AffinityTerm]:
        matching = terms.filter_matching_terms(self.pod, candidates, self.cluster)
        return [term for term in matching if not self._is_match_unknown(term)]

    def _is_match_unknown(self, term: AffinityTerm) -> bool:
        return (
            terms.needs_namespace_labels(term, self.cluster)
            and self.pod.namespace not in term.namespaces
        )

    @cached_property
    def _existing_reasons(self) -> dict[AffinityTerm, ExistingAntiAffinity]:
        matching = self._filter_matching_terms(
            self.cluster.pods.list_anti_affinity_candidates(self.pod)
        )
        return {
            term: self._build_existing_reason(term)
            for term in sorted(matching, key=lambda t: (str(t.selector), t.topology_key))
        }

    @property
    def is_skipped(self) -> bool:
        has_existing = any(reason.pods.counts for reason in self._existing_reasons.values())
        return not (self._affinity_terms or self._incoming_reasons or has_existing)

    @property
    def is_monotonic(self) -> bool:
        return not self._affinity_terms

    def check(self) -> Iterator[FilterResult]:
        for reason in self._affinity_reasons:
            labeled = self.nodes.select_by_label_key(reason.key)
            yield AffinityKeyMissing(reason.key), self.nodes.all & ~labeled
            if not self._missing_inputs and not self._is_first_in_group():
                yield reason, labeled & ~reason.pods.nodes
        yield from self._missing_inputs
        for conflict in (*self._incoming_reasons, *self._existing_reasons.values()):
            yield conflict, conflict.pods.nodes
        if any(
            terms.needs_namespace_labels(incoming.term, self.cluster)
            for incoming in self._incoming_reasons
        ):
            yield terms.MISSING_NAMESPACE_LABELS, self.nodes.all
        for term in self.cluster.pods.list_anti_affinity_candidates(self.pod):
            if (
                term.namespace_selector
                and self._is_match_unknown(term)
                and term.selector.matches(self.pod.labels)
            ):
                yield terms.MISSING_NAMESPACE_LABELS, self._build_existing_reason(term).pods.nodes

    def compute_contribution(self, other: Pod, node: int) -> Iterable[tuple[Hashable, int]]:
        keys: list[Hashable] = [
            incoming.index
            for incoming in self._incoming_reasons
            if terms.matches_pod(incoming.term, other, self.cluster)
        ]
        if self._affinity_terms and self._matches_affinity(other):
            keys.append(PodAffinityUnmet)
        if anti_affinity_terms := get_affinity_rules(other).anti_affinity_terms:
            keys += self._filter_matching_terms(anti_affinity_terms)
        return [(key, 1) for key in keys]

    def recheck(self, node: int, delta: Delta) -> Iterator[Reason]:
        match_delta = delta.get(PodAffinityUnmet, 0)
        for reason in self._affinity_reasons:
            if not nodeset.contains(self.nodes.select_by_label_key(reason.key), node):
                yield AffinityKeyMissing(reason.key)
            elif not (
                reason.pods.has_pods_in_domain(node, match_delta)
                or self._missing_inputs
                or self._is_first_in_group(match_delta)
            ):
                yield reason
        yield from (
            incoming
            for incoming in self._incoming_reasons
            if incoming.pods.has_pods_in_domain(node, delta.get(incoming.index, 0))
        )
        added = (
            self._build_existing_reason(key)
            for key in delta
            if isinstance(key, AffinityTerm) and key not in self._existing_reasons
        )
        for existing in (*self._existing_reasons.values(), *added):
            if existing.pods.has_pods_in_domain(node, delta.get(existing.term, 0)):
                yield existing


def iter_preferred_terms(pod: Pod) -> Iterator[tuple[AffinityTerm, int]]:
    """Yield each preferred term of `pod` with its weight, negated for anti-affinity."""
    affinity = pod.spec.affinity
    for rules, sign in ((affinity.pod_affinity, 1), (affinity.pod_anti_affinity, -1)):
        for preferred in rules.preferred:
            yield (
                AffinityTerm.from_spec(preferred.pod_affinity_term, pod.namespace),
                sign * preferred.weight,
            )


def _iter_weighted_terms(
    pod: Pod, cluster: Cluster
) -> Iterator[tuple[AffinityTerm, int, Iterable[Pod]]]:
    args, preferred = cluster.scheduler.get_profile(pod).args, list(iter_preferred_terms(pod))
    # Despite its name, this drops required terms too, and only for a pod without preferences.
    if args.ignore_preferred_terms_of_existing_pods and not preferred:
        return
    for term, weight in preferred:
        yield term, weight, terms.iter_matching_pods(term, cluster)
    for term, term_weight in cluster.pods.list_weighted_candidates(pod):
        if terms.filter_matching_terms(pod, [term], cluster):
            weight = term_weight.preferred + term_weight.required * args.hard_pod_affinity_weight
            yield term, weight, cluster.pods.by_weighted_term[term, term_weight]


def score_nodes(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Scores | None:
    addends = []
    for term, weight, pods in _iter_weighted_terms(pod, cluster):
        if counts := cluster.count_pods_by_domain(pods, term.topology_key):
            groups = cluster.nodes.group_by_count(counts, term.topology_key)
            addends.append(
                {weight * count: nodes for count, nodes in groups.items()} if weight else {}
            )
    if not addends:
        return None
    raw = sum_by_node(feasible, addends)
    lowest, span = min(raw), max(raw) - min(raw)
    return Scores.from_groups(
        raw, lambda total: int(100 * ((total - lowest) / span)) if span else 0
    )
