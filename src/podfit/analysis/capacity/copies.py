"""Counts the copies of a pod that can be scheduled on each node."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

from podfit.analysis import headroom
from podfit.analysis.capacity.resource_table import ResourceTable
from podfit.diagnosis.pod_query import build_pod_query
from podfit.errors import InputError
from podfit.formatting import format_list
from podfit.kube import revisions
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import DaemonSet, Workload
from podfit.kube.store.missing_inputs import MissingInput
from podfit.kube.workloads import controllers
from podfit.kube.workloads.pod_names import format_placeholder_name
from podfit.manifest.document import Manifest, has_pods
from podfit.messages import capacity as messages
from podfit.results.plan import Headroom
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.simulation.scheduling_attempt import (
    SchedulingAttempt,
    build_attempt,
    build_replica_attempt,
)
from podfit.simulation.simulation import Simulation

MAX_SIMULATED_COPIES = 2000


class PlacementCounts(NamedTuple):
    per_node: Counter[int]
    headroom: Headroom
    unknown_nodes: NodeSet
    """The nodes whose count cannot be determined from the input."""
    missing: list[MissingInput]


def get_single_pod_manifest(manifests: Sequence[Manifest]) -> Manifest | None:
    """Return the one pod or workload in `manifests`, or None.

    Raise InputError if there are several, or if it is a DaemonSet.
    """
    pod_manifests = list(filter(has_pods, manifests))
    if len(pod_manifests) > 1:
        names = format_list(str(manifest.obj.ref) for manifest in pod_manifests)
        raise InputError(messages.SEVERAL_WORKLOADS.format(names=names))
    if pod_manifests and isinstance(pod_manifests[0].obj, DaemonSet):
        raise InputError(messages.DAEMON_SET_NOT_COUNTED)
    return pod_manifests[0] if pod_manifests else None


class CopyCounter:
    """Counts the additional copies of a pod that fit without preemption."""

    def __init__(self, manifest: Manifest, cluster: Cluster) -> None:
        self._original = obj = manifest.obj
        self._revision = (
            revisions.build_applied_revision(obj, cluster.store)
            if isinstance(obj, Workload)
            else None
        )
        owner = self._revision.owner if self._revision else None
        self._simulation = Simulation(cluster.fork([owner] if owner else []))
        self._attempts = self._iter_attempts()
        query = build_pod_query(manifest, cluster)
        self.first_attempt = query if query.field_errors else next(self._attempts)

    def count_placements(self, table: ResourceTable) -> PlacementCounts:
        first_attempt, per_node = self.first_attempt, Counter[int]()
        if first_attempt.is_rejected:
            return PlacementCounts(
                per_node, headroom.build_blocked_headroom(0, first_attempt), 0, []
            )
        cycle, missing = first_attempt.cycle, list(first_attempt.missing_for_filters)
        uncertain_nodes = cycle.feasible & (
            ~first_attempt.confirmed_nodes
            | table.unknown_nodes
            | table.columns["pods"].unknown_nodes
        )
        if first_attempt.verdict != "gated" and headroom.are_nodes_independent(first_attempt):
            return PlacementCounts(
                *headroom.compute_headroom_per_node(first_attempt), uncertain_nodes, missing
            )
        if uncertain_nodes:  # Pods on these nodes would change the counts of the other nodes.
            return PlacementCounts(per_node, Headroom(0, None), cycle.feasible, missing)
        for attempt in islice(chain([first_attempt], self._attempts), MAX_SIMULATED_COPIES):
            if not (pod := self._simulation.schedule(attempt)):
                result = headroom.build_blocked_headroom(per_node.total(), attempt)
                break
            per_node[self._simulation.cluster.get_node_position(pod)] += 1
        else:
            result = Headroom(MAX_SIMULATED_COPIES, None)
        return PlacementCounts(per_node, result, 0, [*missing, *self._simulation.missing])

    def _iter_attempts(self) -> Iterator[SchedulingAttempt]:
        """Yield an attempt for each further copy, on the current cluster and without preemption."""
        for pod in map(self._make_copy, count()):
            cluster = self._simulation.cluster
            if not cluster.store.find(pod.ref):
                revision = self._revision
                attempt = (
                    build_replica_attempt(revision, pod, cluster)
                    if revision
                    else build_attempt(pod, cluster)
                )
                attempt.admission.pod = attempt.pod.with_spec(preemption_policy="Never")
                yield attempt

    def _make_copy(self, index: int) -> Pod:
        if self._revision:
            return self._revision.build_pod(index)
        pod = self._original
        assert isinstance(pod, Pod)
        name = format_placeholder_name(pod.name, index)
        return (
            controllers.recreate_pod(pod, name) if pod.is_stored else pod.with_metadata(name=name)
        )


def count_on_nodes(placements: PlacementCounts, nodes: NodeSet) -> int | None:
    if placements.unknown_nodes & nodes:
        return None
    return sum(map(placements.per_node.__getitem__, nodeset.list_positions(nodes)))
