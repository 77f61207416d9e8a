"""Resource requests summed by workload, by namespace, and for per-node pods."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from typing import NamedTuple, TypeVar

from podfit.kube import requests
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.requests import Amounts
from podfit.kube.workloads import controllers, owners
from podfit.results.capacity import Requester
from podfit.scheduler.cache.pod_index import PodBatches
from podfit.scheduler.cluster import Cluster

_MAX_REQUESTERS = 5
RequesterKey = TypeVar("RequesterKey", Ref, str)


class ReplicaGroup(NamedTuple):
    """Running pods of one workload with equal requests."""

    owner: Ref
    is_per_node: bool
    requests: Amounts
    nodes: list[int]


def list_replica_groups(cluster: Cluster, devices: Mapping[Ref, Amounts]) -> list[ReplicaGroup]:
    groups: list[ReplicaGroup] = []
    for batch in PodBatches(cluster.store.iter_objects(Pod), cluster.nodes.position).equivalent:
        pod_requests = {**requests.compute_pod_requests(batch.pods[0]), "pods": 1}
        by_owner: dict[object, ReplicaGroup] = {}
        for pod, node in zip(*batch, strict=True):
            device_counts = devices.get(pod.ref, {}) if pod.spec.resource_claims else {}
            key = pod.metadata.controller or pod.name, *device_counts.items()
            if key not in by_owner:
                display_owner = owners.get_display_owner(pod, cluster.store)
                owner = (
                    display_owner
                    if display_owner and not controllers.is_static_pod(pod)
                    else pod.ref
                )
                by_owner[key] = ReplicaGroup(
                    owner,
                    controllers.is_daemon_or_static_pod(pod),
                    pod_requests | device_counts,
                    [],
                )
            by_owner[key].nodes.append(node)
        groups += by_owner.values()
    return groups


class RequestTotals:
    """The sums of the requests on one group of nodes."""

    def __init__(self) -> None:
        self.per_node_requests: Amounts = defaultdict(int)
        self._by_owner: dict[Ref, Amounts] = {}
        self._by_namespace: dict[str, Amounts] = {}

    def add_replicas(self, replicas: ReplicaGroup, pod_count: int) -> None:
        by_owner = self._by_owner.setdefault(replicas.owner, {})
        by_namespace = self._by_namespace.setdefault(replicas.owner.namespace, {})
        for resource, amount in replicas.requests.items():
            by_owner[resource] = by_owner.get(resource, 0) + pod_count * amount
            by_namespace[resource] = by_namespace.get(resource, 0) + pod_count * amount
            if replicas.is_per_node:
                self.per_node_requests[resource] += pod_count * amount

    def list_top_workloads(self, allocatable: Mapping[str, int | None]) -> list[Requester]:
        return [
            Requester(ref.qualified_name, amounts)
            for ref, amounts in _iter_top_requesters(self._by_owner, allocatable)
        ]

    def list_top_namespaces(self, allocatable: Mapping[str, int | None]) -> list[Requester]:
        return [
            Requester(*entry) for entry in _iter_top_requesters(self._by_namespace, allocatable)
        ]


def sum_requests_by_group(
    running: Iterable[ReplicaGroup], groups: Sequence[Iterable[int]]
) -> list[RequestTotals]:
    """Return the totals for each of `groups`, which partition the node indexes."""
    group_totals = [RequestTotals() for _ in groups]
    totals_by_node = {
        node: totals for totals, nodes in zip(group_totals, groups, strict=True) for node in nodes
    }
    for replicas in running:
        pod_counts: dict[RequestTotals, int] = {}
        for totals in map(totals_by_node.__getitem__, replicas.nodes):
            pod_counts[totals] = pod_counts.get(totals, 0) + 1
        for totals, pod_count in pod_counts.items():
            totals.add_replicas(replicas, pod_count)
    return group_totals


def _iter_top_requesters(
    sums: Mapping[RequesterKey, Amounts], allocatable: Mapping[str, int | None]
) -> Iterator[tuple[RequesterKey, Amounts]]:
    """Yield the top entries of `sums`, by dominant share of `allocatable` and then by name."""
    shares = [
        [-amounts.get(r, 0) / n for amounts in sums.values()] for r, n in allocatable.items() if n
    ]
    ranks = map(min, zip([0.0] * len(sums), *shares, strict=True))
    for _, name in nsmallest(_MAX_REQUESTERS, zip(ranks, sums, strict=True)):
        yield name, {resource: sums[name].get(resource, 0) for resource in allocatable}
