"""The allocatable, requested and free amounts of each node, and which of them are unknown."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import sub
from typing import NamedTuple

from podfit.formatting import format_list, pluralize
from podfit.kube.cel.outcomes import NotEvaluated
from podfit.kube.model.devices import DeviceClass
from podfit.kube.model.meta import Ref
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import UnknownField
from podfit.kube.requests import is_extended_resource
from podfit.kube.store import missing_inputs
from podfit.kube.store.missing_inputs import GET_CLUSTER, GET_DEVICES, MissingInput
from podfit.kube.well_known import is_lifecycle_taint
from podfit.kube.workloads import resource_claims
from podfit.messages import capacity as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.dynamic_resources import pools, unchecked
from podfit.scheduler.plugins.dynamic_resources.requests import find_class_mismatch
from podfit.scheduler.plugins.dynamic_resources.usage import DeviceAllocation, DeviceUsage
from podfit.scheduler.plugins.node_resources import find_unknown_capacity_nodes

BASIC_RESOURCES = ("cpu", "memory", "pods")


class ResourceColumn(NamedTuple):
    """The amounts of one resource, indexed by node."""

    allocatable: Sequence[int]
    requested: Sequence[int]
    free: Sequence[int]
    """Clamped to zero, since pods that bypass the scheduler can overcommit a node."""
    unknown_nodes: NodeSet


class DeviceCounts:
    """Device counts by DeviceClass and node.

    A device counts in every class that matches it, and is free if no claim has a share of it.
    """

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._missing: dict[MissingInput, None] = {}
        self.by_pod: dict[Ref, Counter[str]] = defaultdict(Counter)
        classes = sorted(
            cluster.store.iter_objects(DeviceClass), key=lambda device_class: device_class.name
        )
        counts_by_class = {
            device_class.quota_name: self._count_devices(device_class) for device_class in classes
        }
        self.columns = {name: counts for name, counts in counts_by_class.items() if any(counts[0])}
        """The total and the free device count of each node, by class."""

    def _count_devices(self, device_class: DeviceClass) -> tuple[list[int], list[int]]:
        usage = DeviceUsage.from_store(self._cluster.store)
        total, free = ([0] * len(self._cluster.nodes.names) for _ in range(2))
        for node_devices, nodes in pools.group_nodes_by_devices(self._cluster).items():
            node = nodeset.get_first_position(nodes)
            for pool, device in ((p, d) for p in node_devices.pools for d in p.devices):
                if mismatch := find_class_mismatch(device_class, device):
                    if isinstance(outcome := mismatch.outcome, NotEvaluated):
                        self._record_missing_input(
                            messages.DEVICE_CLASS_NOT_COUNTED.format(
                                device_class=device_class.name, cause=outcome.reason
                            )
                        )
                elif not device.access.node_name:
                    self._record_missing_input(messages.SHARED_DEVICES_NOT_COUNTED)
                else:
                    total[node] += 1
                    free[node] += not (
                        usage.get_allocations(device) or usage.find_exhausted_counter(device, pool)
                    )
                    self._assign_to_pod(usage.get_allocations(device), device_class)
        return total, free

    def _assign_to_pod(self, holdings: list[DeviceAllocation], device_class: DeviceClass) -> None:
        """Add the device to the count of the first pod that uses it."""
        store = self._cluster.store
        for claim, _ in holdings[:1]:
            for pod in resource_claims.list_consumers(claim, store)[:1]:
                self.by_pod[pod.ref][device_class.quota_name] += 1

    def _record_missing_input(self, description: str) -> None:
        self._missing[MissingInput(description, GET_DEVICES, decisive=False)] = None

    def iter_missing_inputs(self) -> Iterator[MissingInput]:
        yield from self._missing
        device_nodes = nodeset.union(
            nodeset.from_flags(map(bool, counts[0])) for counts in self.columns.values()
        )
        for entry, nodes in unchecked.check_claims_known(self._cluster, device_nodes):
            if nodes and isinstance(entry, MissingInput):
                yield entry


class ResourceTable:
    """A `ResourceColumn` for each resource that the capacity report shows."""

    def __init__(
        self, cluster: Cluster, devices: DeviceCounts, extra_resources: Sequence[str] = ()
    ) -> None:
        self.cluster = cluster
        names = dict.fromkeys(
            ["cpu", "memory", *_list_extra_resources(cluster), *extra_resources, "pods"]
        )
        self.columns = {resource: _build_column(cluster, resource) for resource in names}
        self._devices = devices
        for name, (total, free) in self._devices.columns.items():
            self.columns[name] = ResourceColumn(total, list(map(sub, total, free)), free, 0)
        self.columns["pods"] = self.columns.pop("pods")
        self.described_nodes = (
            0 if cluster.coverage.has_all(Pod) else _find_described_nodes(cluster)
        )
        """The nodes from `kubectl describe node`, whose request totals are known but not pod
        details.
        """
        self.nodes_missing_pods = (
            0 if cluster.coverage.has_all(Pod) else cluster.nodes.all & ~self.described_nodes
        )
        """The nodes that may run pods which the input lacks."""
        self.unknown_nodes = (
            self.nodes_missing_pods
            | self.columns["cpu"].unknown_nodes
            | self.columns["memory"].unknown_nodes
        )
        """The nodes whose free capacity is unknown."""
        if not cluster.coverage.complete:
            self.unknown_nodes |= self.columns["pods"].unknown_nodes

    def list_resources(self, nodes: NodeSet) -> list[str]:
        return [
            resource
            for resource, column in self.columns.items()
            if resource in BASIC_RESOURCES or any(nodeset.select_values(nodes, column.allocatable))
        ]

    def find_insufficient_nodes(self, resource: str, amount: int) -> NodeSet:
        return (
            self.cluster.get_free_index(resource).select_below(amount)
            & ~self.columns[resource].unknown_nodes
        )

    def iter_missing_inputs(self) -> Iterator[MissingInput]:
        coverage = self.cluster.coverage
        if not self.cluster.nodes and not coverage.complete:
            yield missing_inputs.build_missing_nodes(coverage)
        if self.nodes_missing_pods:
            yield missing_inputs.build_missing_pods(coverage, messages.REQUESTS_UNKNOWN)
        yield from self._devices.iter_missing_inputs()
        if self.described_nodes:
            description = messages.POD_OWNERS_UNKNOWN
            yield MissingInput(description, GET_CLUSTER, decisive=False)
        if unknown_resources := [
            resource for resource in BASIC_RESOURCES if self.columns[resource].unknown_nodes
        ]:
            node_count = nodeset.count_nodes(
                nodeset.union(self.columns[name].unknown_nodes for name in unknown_resources)
            )
            subject = pluralize(node_count, "node has", "nodes have")
            description = messages.ALLOCATABLE_UNKNOWN.format(
                nodes_have=subject, resources=format_list(unknown_resources)
            )
            yield MissingInput(
                description, GET_CLUSTER, unknown_resources != ["pods"] or not coverage.complete
            )


def list_blocking_taints(node: Node) -> list[str]:
    return [str(taint) for taint in node.spec.taints if taint.effect != "PreferNoSchedule"]


def requires_toleration(node: Node) -> bool:
    """Return True if `node` rejects a pod without tolerations."""
    return node.spec.unschedulable or bool(list_blocking_taints(node))


def is_out_of_service(node: Node) -> bool:
    """Return True if `node` is cordoned or has a lifecycle taint, which workloads should avoid."""
    blocking_taints = (taint for taint in node.spec.taints if taint.effect != "PreferNoSchedule")
    return node.spec.unschedulable or any(
        is_lifecycle_taint(taint.key) for taint in blocking_taints
    )


def _list_extra_resources(cluster: Cluster) -> list[str]:
    """Return the extended resources of the nodes, and other non-basic ones that pods request."""
    names = {name for node in cluster.store.iter_objects(Node) for name in node.allocatable}
    return [
        name
        for name in sorted(names.difference(BASIC_RESOURCES))
        if any(cluster.nodes.get_allocatable(name))
        and (is_extended_resource(name) or any(cluster.pods.get_requested(name)))
    ]


def _build_column(cluster: Cluster, resource: str) -> ResourceColumn:
    total, free = cluster.nodes.get_allocatable(resource), cluster.get_free_amounts(resource)
    requested = list(map(sub, total, free))
    return ResourceColumn(
        total, requested, [max(n, 0) for n in free], find_unknown_capacity_nodes(cluster, resource)
    )


def _find_described_nodes(cluster: Cluster) -> NodeSet:
    """Return the nodes from `kubectl describe node`, the only source of pods without labels.

    That output lists all pods of its node.
    """
    pods = cluster.store.iter_objects(Pod) if cluster.coverage.has_partial_pods else ()
    return nodeset.union(
        map(
            cluster.nodes.select_by_name,
            {p.spec.node_name for p in pods if UnknownField.LABELS in p.unknown_fields},
        )
    )
