"""Builds the `Capacity` result: the totals of each node group, and the count of pod copies."""

from collections.abc import Sequence

from podfit import autoscalers
from podfit.analysis.capacity import copies, free_capacity, requesters
from podfit.analysis.capacity.copies import CopyCounter, PlacementCounts
from podfit.analysis.capacity.free_capacity import NodePartition
from podfit.analysis.capacity.grouping import NodeGrouping, group_nodes
from podfit.analysis.capacity.requesters import RequestTotals
from podfit.analysis.capacity.resource_table import DeviceCounts, ResourceTable, is_out_of_service
from podfit.kube import requests
from podfit.kube.model.meta import Ref
from podfit.kube.store.missing_inputs import (
    MissingInputs,
    list_unchecked,
)
from podfit.manifest.document import Manifest
from podfit.results.capacity import Capacity, Group, ReferencePod, ReplicaCapacity
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import check_pods_known


def compute_capacity(
    cluster: Cluster, *, by: str | None = None, manifests: Sequence[Manifest] = ()
) -> Capacity:
    """Return the capacity of `cluster`, grouped by the label `by` or by pool and zone.

    If `manifests` has a pod or workload, count the copies that fit. Raise InputError for an unknown
    label, several workloads or a DaemonSet.
    """
    groups, all_nodes = group_nodes(cluster, by), NodeGrouping(None, cluster.nodes.all)
    devices = DeviceCounts(cluster)
    running = requesters.list_replica_groups(cluster, devices.by_pod)
    placements = copies_result = None
    if manifest := copies.get_single_pod_manifest(manifests):
        counter, ref = CopyCounter(manifest, cluster), manifest.obj.display_ref
        pod_requests = {
            resource: n
            for resource, n in requests.compute_pod_requests(counter.first_attempt.pod).items()
            if n
        }
        table, reference_pod = (
            ResourceTable(cluster, devices, extra_resources=list(pod_requests)),
            ReferencePod("given", ref.qualified_name, pod_requests),
        )
        partition = NodePartition(
            table,
            pod_requests,
            None if counter.first_attempt.field_errors else counter.first_attempt,
        )
        placements = counter.count_placements(table)
        copies_result = _build_copies_result(ref, placements, cluster)
    else:
        table = ResourceTable(cluster, devices)
        reference_pod = free_capacity.choose_reference_pod(table, running)
        partition = NodePartition(table, reference_pod.requests, None)

    def summarize_groups(node_groups: list[NodeGrouping]) -> list[Group]:
        group_totals = requesters.sum_requests_by_group(
            running, [nodeset.list_positions(group.nodes) for group in node_groups]
        )
        pairs = zip(node_groups, group_totals, strict=True)
        return [
            _summarize_group(group, totals, table, partition, placements) for group, totals in pairs
        ]

    missing_for_copies = placements.missing if placements else []
    if table.nodes_missing_pods:  # `table` already reports the missing pods.
        reported = [entry for entry, _ in check_pods_known(cluster)]
        missing_for_copies = [entry for entry in missing_for_copies if entry not in reported]
    return Capacity(
        by,
        summarize_groups(groups),
        summarize_groups([all_nodes])[0],
        yardstick=reference_pod
        if copies_result or cluster.nodes.all & ~table.unknown_nodes
        else None,
        pod=copies_result,
        pools=autoscalers.list_pool_limits(cluster),
        unchecked=list_unchecked(
            MissingInputs([*table.iter_missing_inputs(), *missing_for_copies]), cluster.coverage
        ),
    )


def _build_copies_result(
    ref: Ref, placements: PlacementCounts, cluster: Cluster
) -> ReplicaCapacity:
    if placements.unknown_nodes or not (cluster.nodes or cluster.coverage.complete):
        return ReplicaCapacity(ref, None, at_least=False, stopped_by=None, reasons=[])
    headroom = placements.headroom
    return ReplicaCapacity(
        ref, headroom.more, headroom.stopped_by is None, headroom.stopped_by, headroom.reasons
    )


def _sum_if_known(column: Sequence[int], nodes: NodeSet, unknown: NodeSet) -> int | None:
    return None if nodes & unknown else sum(nodeset.select_values(nodes, column))


def _summarize_group(
    group: NodeGrouping,
    totals: RequestTotals,
    table: ResourceTable,
    partition: NodePartition,
    placements: PlacementCounts | None,
) -> Group:
    nodes = group.nodes
    columns = {resource: table.columns[resource] for resource in table.list_resources(nodes)}
    if not (nodes or table.cluster.coverage.complete):
        unknown: dict[str, int | None] = dict.fromkeys(columns)
        return Group(None, None, None, 0, unknown, unknown)
    allocatable = {
        r: _sum_if_known(c.allocatable, nodes, c.unknown_nodes) for r, c in columns.items()
    }
    is_free_known, are_requests_known = (
        not nodes & table.unknown_nodes,
        not nodes & table.nodes_missing_pods,
    )
    are_owners_known = are_requests_known and not nodes & table.described_nodes
    largest_by = free_capacity.find_largest_pods(table, nodes) if is_free_known else None
    known_resources = [resource for resource, amount in allocatable.items() if amount is not None]
    largest = {resource: 0 for resource in columns if resource != "pods"}
    if largest_by and "cpu" in largest_by:
        largest = largest_by["cpu"].requests
    return Group(
        name=group.name,
        pool=group.pool,
        zone=group.zone,
        nodes=nodeset.count_nodes(nodes),
        allocatable=allocatable,
        requested={
            r: _sum_if_known(c.requested, nodes, table.nodes_missing_pods)
            for r, c in columns.items()
        },
        out_of_service=nodeset.count_nodes(
            nodes & table.cluster.nodes.filter_nodes(is_out_of_service)
        ),
        daemon_sets={r: totals.per_node_requests[r] for r in columns} if are_owners_known else None,
        largest=largest if is_free_known else None,
        largest_by=largest_by,
        free={
            resource: partition.compute_free_capacity(nodes, resource)
            for resource in known_resources
        }
        if is_free_known
        else None,
        workloads=totals.list_top_workloads(allocatable) if are_owners_known else None,
        namespaces=totals.list_top_namespaces(allocatable) if are_owners_known else None,
        more=copies.count_on_nodes(placements, nodes) if placements else None,
    )
