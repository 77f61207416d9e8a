"""Karpenter's topology spread and pod affinity counts, including domains with no node."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct

from podfit.autoscalers.karpenter.pod_requirements import PodRequirements
from podfit.autoscalers.karpenter.requirements import ANY, ValueSet, build_value_set
from podfit.autoscalers.karpenter.templates import NodeClaimTemplate
from podfit.kube.model.affinity import REQUIRED, PodAffinity, PodAffinityTerm, SpreadConstraint
from podfit.kube.model.meta import HOSTNAME_LABEL, FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import MATCH_NOTHING, Selector, is_taint_tolerated
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.pod_info import AffinityTerm
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import inter_pod_terms, taint_toleration, topology_spread

TopologyType = Literal["spread", "affinity", "anti-affinity", "repelled"]


class TopologyGroup(Struct, frozen=True):
    """A topology rule and its count of matching pods in each candidate domain."""

    kind: TopologyType
    key: str
    selector: Selector
    counts: Mapping[str, int]
    pod_domains: ValueSet
    """The domains that the pod's required node affinity allows."""
    selects_itself: bool
    path: FieldPath
    max_skew: int = 0
    min_domains: int = 0

    def list_domain_choices(self, allowed: ValueSet) -> list[ValueSet]:
        """Return the subsets of `allowed` that satisfy the rule. Karpenter picks one at random."""
        counts = {domain: n for domain, n in self.counts.items() if domain in self.pod_domains}
        can_bootstrap = self.selects_itself and not any(counts.values())
        if self.key == HOSTNAME_LABEL:
            return [allowed] if self.kind != "affinity" or can_bootstrap else []
        allowed_counts = {domain: n for domain, n in sorted(counts.items()) if domain in allowed}
        if self.kind == "spread":
            global_min = min(counts.values(), default=0) if len(counts) >= self.min_domains else 0
            min_count = min(allowed_counts.values(), default=0)
            if min_count + self.selects_itself - global_min > self.max_skew:
                return []
            return [
                build_value_set(domain) for domain, n in allowed_counts.items() if n == min_count
            ]
        if self.kind == "affinity" and can_bootstrap:
            return [build_value_set(domain) for domain in allowed_counts]
        eligible = [
            domain for domain, n in allowed_counts.items() if bool(n) == (self.kind == "affinity")
        ]
        return [build_value_set(*eligible)] if eligible else []

    def compute_max_pods_per_node(self, replicas: int) -> int:
        if not self.selects_itself or self.kind == "affinity":
            return replicas
        if self.kind != "spread":
            return 1
        return (
            self.max_skew if self.key == HOSTNAME_LABEL else -(-replicas // (len(self.counts) or 1))
        )


class Topology:
    def __init__(self, pod: Pod, cluster: Cluster, templates: list[NodeClaimTemplate]) -> None:
        self._pod, self._cluster = pod, cluster
        self._templates = [template for template in templates if not template.inactive_reason]
        self._groups: dict[PodRequirements, list[TopologyGroup]] = {}

    def get_groups(self, relaxation: PodRequirements) -> list[TopologyGroup]:
        if relaxation not in self._groups:
            self._groups[relaxation] = [
                *self._iter_pod_groups(relaxation),
                *self._iter_inverse_groups(relaxation),
            ]
        return self._groups[relaxation]

    def _iter_pod_groups(self, relaxation: PodRequirements) -> Iterator[TopologyGroup]:
        spec, affinity = relaxation.pod.spec, relaxation.pod.spec.affinity
        for constraint in spec.topology_spread_constraints:
            yield self._build_spread_group(constraint, relaxation)
        kinds: list[tuple[TopologyType, str, PodAffinity]] = [
            ("affinity", "podAffinity", affinity.pod_affinity),
            ("anti-affinity", "podAntiAffinity", affinity.pod_anti_affinity),
        ]
        for kind, field, rules in kinds:
            terms = (
                *rules.required,
                *(preference.pod_affinity_term for preference in rules.preferred),
            )
            for i, term in enumerate(terms):
                yield self._build_affinity_group(
                    kind, term, ("spec", "affinity", field, REQUIRED, i), relaxation
                )

    def _build_spread_group(
        self, constraint: SpreadConstraint, relaxation: PodRequirements
    ) -> TopologyGroup:
        pod, cluster, key = relaxation.pod, self._cluster, constraint.topology_key
        selector = topology_spread.build_selector(constraint, pod)
        nodes = topology_spread.find_eligible_nodes(constraint, pod, cluster)
        if honors_taints := constraint.node_taints_policy == "Honor":
            soft_tainted = taint_toleration.find_untolerated_taints(
                pod, cluster, "PreferNoSchedule"
            )
            nodes &= ~nodeset.union(soft_tainted.values())
        pods = cluster.pods.iter_matching(_to_karpenter_selector(selector), pod.namespace)
        constraints = self._pod.spec.topology_spread_constraints
        return TopologyGroup(
            "spread",
            key,
            selector,
            {}
            if key == HOSTNAME_LABEL
            else self._count_pods_by_domain(key, pods, nodes, pod if honors_taints else None),
            relaxation.strict.get(key, ANY),
            selector.matches(pod.labels),
            ("spec", "topologySpreadConstraints", constraints.index(constraint)),
            constraint.max_skew,
            constraint.min_domains or 0,
        )

    def _build_affinity_group(
        self,
        kind: TopologyType,
        rule: PodAffinityTerm,
        path: FieldPath,
        relaxation: PodRequirements,
    ) -> TopologyGroup:
        pod, cluster, key = relaxation.pod, self._cluster, rule.topology_key
        term = AffinityTerm.from_spec(rule, pod.namespace)
        namespaces = cluster.pods.get_namespaces() if term.namespace_selector else term.namespaces
        pods = (
            other
            for name in namespaces
            if term.matches_namespace(name, cluster.store.get_namespace_labels(name))
            for other in cluster.pods.iter_matching(_to_karpenter_selector(term.selector), name)
        )
        is_always_met = key == HOSTNAME_LABEL and kind == "anti-affinity"
        counts = (
            {} if is_always_met else self._count_pods_by_domain(key, pods, cluster.nodes.all, pod)
        )
        selects_itself = bool(inter_pod_terms.filter_matching_terms(pod, [term], cluster))
        return TopologyGroup(
            kind, key, term.selector, counts, relaxation.strict.get(key, ANY), selects_itself, path
        )

    @cached_property
    def _inverse_terms(self) -> list[AffinityTerm]:
        terms = (
            term
            for term in self._cluster.pods.by_anti_affinity_term
            if term.topology_key != HOSTNAME_LABEL
        )
        return inter_pod_terms.filter_matching_terms(self._pod, terms, self._cluster)

    def _iter_inverse_groups(self, relaxation: PodRequirements) -> Iterator[TopologyGroup]:
        """Yield running pods' anti-affinity groups, with the domains of the pools they tolerate."""
        for term in self._inverse_terms:
            key, pods = term.topology_key, self._cluster.pods.by_anti_affinity_term[term]
            counts = {
                **self._build_zero_counts(key, pods[0]),
                **self._cluster.count_pods_by_domain(pods, key),
            }
            pod_domains = relaxation.strict.get(key, ANY)
            yield TopologyGroup(
                "repelled", key, term.selector, counts, pod_domains, False, ("metadata", "labels")
            )

    def _count_pods_by_domain(
        self, key: str, pods: Iterable[Pod], nodes: NodeSet, tolerating_pod: Pod | None
    ) -> dict[str, int]:
        cluster = self._cluster
        active_pods = (
            pod for pod in cluster.filter_pods_on_nodes(nodes, pods) if not pod.is_terminating
        )
        return {
            **self._build_zero_counts(key, tolerating_pod),
            **dict.fromkeys(cluster.nodes.collect_label_values(nodes, key), 0),
            **cluster.count_pods_by_domain(active_pods, key),
        }

    def _build_zero_counts(self, key: str, tolerating_pod: Pod | None) -> dict[str, int]:
        """Return a zero count for each `key` domain of the pools, ignoring other requirements."""
        domains: set[str] = set()
        for template in self._templates:
            if tolerating_pod and not all(
                is_taint_tolerated(taint, tolerating_pod.spec.tolerations)
                for taint in template.taints
            ):
                continue
            allowed, offered = (
                template.declared_requirements.get(key, ANY),
                template.catalog.group_by_label(key),
            )
            domains.update(value for value in offered if value in allowed)
            domains.update(() if allowed.complement and offered else allowed.listed)
        return dict.fromkeys(domains, 0)


def _to_karpenter_selector(selector: Selector) -> Selector:
    """Convert a nil `selector`, which matches all pods in Karpenter and none in the scheduler."""
    return Selector() if selector == MATCH_NOTHING else selector
