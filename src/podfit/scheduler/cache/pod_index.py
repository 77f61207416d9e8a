"""An index of bound pods by label, host port, volume and affinity term."""

import copy
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import msgspec

from podfit.kube import requests
from podfit.kube.model.pod import FINISHED_PHASES, Pod
from podfit.kube.selectors import Selector
from podfit.kube.versions.version import Version
from podfit.scheduler.cache import nodeset, pod_info
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.pod_info import AffinityTerm, HostPort, TermWeight
from podfit.scheduler.cache.term_index import TermIndex

K = TypeVar("K", bound=Hashable)
PodGroups = dict[K, tuple[Pod, ...]]
_LabelSet = tuple[str, tuple[tuple[str, str], ...]]


_encode = msgspec.msgpack.Encoder().encode


class PodBatch(NamedTuple):
    pods: list[Pod]
    nodes: list[int]
    """The node position of each pod in `pods`."""


class PodBatches:
    def __init__(self, pods: Iterable[Pod], position: Mapping[str, int]) -> None:
        """Group `pods` into batches, omitting those whose node is not in `position`."""
        self.by_node: dict[str, list[Pod]] = defaultdict(list)
        self.by_nominated_node: dict[str, list[Pod]] = defaultdict(list)
        self.with_storage: list[PodBatch] = []
        """One single-pod batch for each pod that has PVCs or inline disks."""
        batches_by_key: dict[bytes, PodBatch] = defaultdict(lambda: PodBatch([], []))
        last_key: tuple[object, ...] = ()
        for pod in pods:
            spec, status = pod.spec, pod.status
            if not spec.node_name or status.phase in FINISHED_PHASES:
                if _is_nominated(pod):
                    self.by_nominated_node[status.nominated_node_name].append(pod)
                continue
            self.by_node[spec.node_name].append(pod)
            if (node := position.get(spec.node_name)) is not None:
                if (
                    key := _build_equivalence_key(pod)
                ) != last_key:  # Replicas are usually adjacent.
                    last_key, batch = key, batches_by_key[_encode(key)]
                batch.pods.append(pod)
                batch.nodes.append(node)
                if spec.volumes and pod_info.count_storage_volumes(pod):
                    self.with_storage.append(PodBatch([pod], [node]))
        self.equivalent = list(batches_by_key.values())
        """Batches of pods whose indexed fields are equal, except for node and volumes."""


def _is_nominated(pod: Pod) -> bool:
    queued = pod.needs_node and not pod.spec.scheduling_gates
    return queued and bool(pod.status.nominated_node_name)


def _build_equivalence_key(pod: Pod) -> tuple[object, ...]:
    meta, spec, status = pod.metadata, pod.spec, pod.status
    resize_status = (status.container_statuses or status.init_container_statuses) and (
        status.container_statuses,
        status.init_container_statuses,
        spec.resources and (status.resources, status.allocated_resources or None),
        status.get_condition("PodResizePending").reason,
    )
    resources = (
        spec.containers,
        spec.init_containers,
        spec.resources,
        spec.overhead or None,
        resize_status,
    )
    return meta.namespace, meta.labels or None, spec.affinity, spec.priority, resources


_BatchList = Sequence[PodBatch]

NON_ZERO_CPU, NON_ZERO_MEMORY, MOUNTS = "nominal cpu", "nominal memory", "mounted volumes"


class _HistoryEntry(NamedTuple):
    nodes: NodeSet
    previous: "_HistoryEntry | None"


def update_groups(
    groups: PodGroups[K], added: Mapping[K, list[Pod]], removed: Mapping[K, list[Pod]]
) -> PodGroups[K]:
    """Return `groups` with the `added` pods and without the `removed` ones. No input is mutated."""
    if not added and not removed:
        return groups
    groups = groups.copy()
    for key, pods in removed.items():
        removed_ids = set(map(id, pods))
        if remaining := [pod for pod in groups[key] if id(pod) not in removed_ids]:
            groups[key] = tuple(remaining)
        else:
            del groups[key]
    for key, pods in added.items():
        groups[key] = (*groups.get(key, ()), *pods)
    return groups


def _group_by_keys(
    batches: _BatchList, get_keys: Callable[[Pod], Iterable[K]]
) -> dict[K, list[Pod]]:
    pods_by_key: dict[K, list[Pod]] = {}
    for pods, _ in batches:
        for key in get_keys(pods[0]):
            pods_by_key.setdefault(key, []).extend(pods)
    return pods_by_key


class PodIndex:
    """An immutable pod index. Copies share all unchanged data."""

    def __init__(self, version: Version) -> None:
        self._version = version
        self.by_port: PodGroups[HostPort] = {}
        self.by_storage: PodGroups[tuple[str, str]] = {}
        self.by_anti_affinity_term: PodGroups[AffinityTerm] = {}
        self.by_weighted_term: PodGroups[tuple[AffinityTerm, TermWeight]] = {}
        self.count_by_priority: dict[int, int] = {}
        self.count_by_namespace: dict[str, int] = {}
        self._by_labels: PodGroups[_LabelSet] = {}
        self._totals: dict[str, list[int]] = {}
        self._position_count = 0
        self._history: _HistoryEntry | None = None
        # Append-only and shared by all copies, so these may hold keys that this copy lacks.
        self._label_sets: dict[str, dict[tuple[str, str] | None, set[_LabelSet]]] = {}
        self._anti_affinity_terms = TermIndex[AffinityTerm]()
        self._weighted_terms = TermIndex[tuple[AffinityTerm, TermWeight]]()

    def get_requested(self, resource: str) -> Sequence[int]:
        """Return the total requests for `resource` per node. For "pods", return pod counts."""
        return self._totals.get(resource) or [0] * self._position_count

    def find_changed_nodes(self, ancestor: "PodIndex") -> NodeSet:
        """Return the nodes whose pods changed since `ancestor`, or all if it is not an ancestor."""
        nodes, change = 0, self._history
        while change is not ancestor._history:
            if not change:
                return -1
            nodes, change = nodes | change.nodes, change.previous
        return nodes

    def has_lower_priority(self, priority: int) -> bool:
        return any(count and other < priority for other, count in self.count_by_priority.items())

    def get_namespaces(self) -> Iterable[str]:
        return self._label_sets.keys()

    def iter_matching(self, selector: Selector, namespace: str) -> Iterator[Pod]:
        label_sets = self._label_sets.get(namespace, {})
        candidates = label_sets.get(None, set())
        for requirement in selector.requirements:
            if requirement.operator == "In":
                options = [label_sets.get((requirement.key, v), set()) for v in requirement.values]
                if sum(map(len, options)) < len(candidates):
                    candidates = set().union(*options)
        groups = filter(None, map(self._by_labels.get, candidates))
        return chain.from_iterable([pods for pods in groups if selector.matches(pods[0].labels)])

    def list_anti_affinity_candidates(self, pod: Pod) -> list[AffinityTerm]:
        """Return a superset of the `by_anti_affinity_term` keys whose selectors match `pod`."""
        return [
            t
            for t in self._anti_affinity_terms.list_candidates(pod.labels)
            if t in self.by_anti_affinity_term
        ]

    def list_weighted_candidates(self, pod: Pod) -> list[tuple[AffinityTerm, TermWeight]]:
        """Return a superset of the `by_weighted_term` keys whose selectors match `pod`."""
        return [
            t
            for t in self._weighted_terms.list_candidates(pod.labels)
            if t in self.by_weighted_term
        ]

    def copy_with_changes(
        self, added: list[PodBatches], removed: list[PodBatches], position_count: int
    ) -> "PodIndex":
        """Return a copy with `added` and without `removed`, for `position_count` node positions."""
        equivalent = [
            [batch for group in side for batch in group.equivalent] for side in (added, removed)
        ]
        if not any(equivalent) and position_count == self._position_count:
            return self
        with_storage = [
            [batch for group in side for batch in group.with_storage] for side in (added, removed)
        ]

        def apply_changes(
            groups: PodGroups[K],
            get_keys: Callable[[Pod], Iterable[K]],
            sides: Sequence[_BatchList] = equivalent,
        ) -> PodGroups[K]:
            return update_groups(
                groups, _group_by_keys(sides[0], get_keys), _group_by_keys(sides[1], get_keys)
            )

        index = copy.copy(self)
        changed_nodes = {node for side in equivalent for batch in side for node in batch.nodes}
        index._history = _HistoryEntry(nodeset.from_positions(changed_nodes), self._history)
        index.by_port = apply_changes(self.by_port, pod_info.list_host_ports)
        index.by_storage = apply_changes(self.by_storage, pod_info.iter_storage_keys, with_storage)
        index.by_anti_affinity_term = apply_changes(
            self.by_anti_affinity_term, self._index_anti_affinity_terms
        )
        index.by_weighted_term = apply_changes(self.by_weighted_term, self._index_weighted_terms)
        index._by_labels = apply_changes(self._by_labels, self._index_labels)
        index._position_count = position_count
        index.count_by_priority = priorities = self.count_by_priority.copy()
        index.count_by_namespace = counts = self.count_by_namespace.copy()
        index._totals = {
            name: column + [0] * (position_count - self._position_count)
            for name, column in self._totals.items()
        }
        for sign, batches, storage_batches in zip((1, -1), equivalent, with_storage, strict=True):
            for pods, nodes in batches:
                priority, namespace, delta = pods[0].priority, pods[0].namespace, sign * len(pods)
                priorities[priority] = priorities.get(priority, 0) + delta
                counts[namespace] = counts.get(namespace, 0) + delta
                index._add_to_totals(nodes, _compute_usage(pods[0], self._version), sign)
            for pods, nodes in storage_batches:
                index._add_to_totals(nodes, {MOUNTS: pod_info.count_storage_volumes(pods[0])}, sign)
        return index

    def _add_to_totals(self, nodes: list[int], amounts: requests.Amounts, sign: int) -> None:
        for resource, amount in amounts.items():
            if resource not in self._totals:
                self._totals[resource] = [0] * self._position_count
            column, delta = self._totals[resource], sign * amount
            for node in nodes:
                column[node] += delta

    def _index_anti_affinity_terms(self, pod: Pod) -> Iterable[AffinityTerm]:
        for term in (terms := pod_info.get_affinity_rules(pod).anti_affinity_terms):
            self._anti_affinity_terms.add(term, term.selector)
        return terms

    def _index_weighted_terms(self, pod: Pod) -> Iterable[tuple[AffinityTerm, TermWeight]]:
        for term, weight in (terms := pod_info.get_affinity_rules(pod).weighted_terms):
            self._weighted_terms.add((term, weight), term.selector)
        return terms

    def _index_labels(self, pod: Pod) -> tuple[_LabelSet]:
        label_set = namespace, labels = pod.namespace, tuple(pod.metadata.labels.items())
        label_sets = self._label_sets.setdefault(namespace, {})
        if label_set not in label_sets.get(None, ()):
            for label in (None, *labels):
                label_sets.setdefault(label, set()).add(label_set)
        return (label_set,)


def _compute_usage(pod: Pod, version: Version) -> requests.Amounts:
    requested = requests.compute_pod_requests(pod)
    non_zero = pod_info.compute_non_zero_requests(pod, requested, version)
    scored = {NON_ZERO_CPU: non_zero.get("cpu", 0), NON_ZERO_MEMORY: non_zero.get("memory", 0)}
    return {**requested, **scored, "pods": 1}
