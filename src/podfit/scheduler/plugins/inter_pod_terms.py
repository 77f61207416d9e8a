"""InterPodAffinity: matching of terms against pods, and grouping of pods by topology domain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from podfit.caching import cached_property
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import Namespace
from podfit.kube.store.missing_inputs import MissingInput, build_get_command
from podfit.kube.store.object_store import NAMESPACE_NAME_LABEL
from podfit.kube.versions.features import Feature
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.pod_info import AffinityTerm
from podfit.scheduler.cluster import Cluster

MISSING_NAMESPACE_LABELS = MissingInput(
    "a namespaceSelector needs the namespaces' labels, which are not in the input",
    build_get_command("namespaces"),
)


def includes_namespace(term: AffinityTerm, namespace: str, cluster: Cluster) -> bool:
    """Return True if the incoming pod's `term` applies to `namespace`.

    Some versions also match its namespaceSelector against empty labels, so a selector of only NotIn
    and DoesNotExist includes every namespace. Running pods' terms are not affected.
    """
    if term.matches_namespace(namespace, {}) and cluster.version.has_feature(
        Feature.NAMESPACE_SELECTOR_ON_NO_LABELS
    ):
        return True
    return term.matches_namespace(namespace, cluster.store.get_namespace_labels(namespace))


def matches_pod(term: AffinityTerm, other: Pod, cluster: Cluster) -> bool:
    return term.selector.matches(other.labels) and includes_namespace(
        term, other.namespace, cluster
    )


def iter_matching_pods(term: AffinityTerm, cluster: Cluster) -> Iterator[Pod]:
    names = list(cluster.pods.get_namespaces()) if term.namespace_selector else term.namespaces
    covered = (name for name in names if includes_namespace(term, name, cluster))
    return chain.from_iterable(cluster.pods.iter_matching(term.selector, name) for name in covered)


def filter_matching_terms(
    pod: Pod, terms: Iterable[AffinityTerm], cluster: Cluster
) -> list[AffinityTerm]:
    """Return the running pods' `terms` that match the incoming `pod`."""
    namespace = pod.namespace
    labels = cluster.store.get_namespace_labels(namespace)
    in_scope = [t for t in terms if namespace in t.namespaces or t.namespace_selector is not None]
    return [
        t
        for t in in_scope
        if t.matches_namespace(namespace, labels) and t.selector.matches(pod.labels)
    ]


def needs_namespace_labels(term: AffinityTerm, cluster: Cluster) -> bool:
    """Return True if `term` depends on namespace labels that the input lacks."""
    if not term.namespace_selector or cluster.store.is_kind_complete(Namespace):
        return False
    return any(
        requirement.key != NAMESPACE_NAME_LABEL
        for requirement in term.namespace_selector.requirements
    )


class PodsByDomain:
    """Pods grouped by the domain of one topology key, omitting those on nodes without the key."""

    def __init__(self, pods: Iterable[Pod], key: str, cluster: Cluster) -> None:
        self.key, self._cluster, self._pods = key, cluster, list(pods)
        self._node_domains = cluster.nodes.get_label_column(key)
        self.counts = cluster.count_pods_by_domain(self._pods, key)

    @cached_property
    def by_domain(self) -> Mapping[str, list[Pod]]:
        by_domain = defaultdict(list)
        for pod in self._pods:
            if (domain := self._node_domains[self._cluster.get_node_position(pod)]) is not None:
                by_domain[domain].append(pod)
        return dict(by_domain)

    @property
    def nodes(self) -> NodeSet:
        """Every node that shares a domain with one of the pods."""
        return nodeset.union(
            map(self._cluster.nodes.group_by_label(self.key).__getitem__, self.counts)
        )

    def list_in_domain(self, node: int) -> list[Pod]:
        domain = self._node_domains[node]
        return [] if domain is None else self.by_domain.get(domain, [])

    def has_pods_in_domain(self, node: int, delta: int) -> bool:
        """Return True if the domain of `node` has pods after `delta` is added to its count."""
        domain = self._node_domains[node]
        return domain is not None and self.counts[domain] + delta > 0
