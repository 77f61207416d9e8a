"""The simulated API server, which holds the cluster state and applies every change to it."""

import math
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar, cast

from msgspec.structs import replace

from podfit.autoscalers import node_sources
from podfit.kube import node_health
from podfit.kube.admission.chain import AdmissionResult, admit_pod
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.node import CORDON_TAINT, Node, Taint
from podfit.kube.model.pod import Pod, PodStatus
from podfit.kube.model.storage import PersistentVolume
from podfit.kube.store.missing_inputs import (
    MissingInputs,
    UnknownRules,
    build_get_command,
    build_partial_pods_entry,
)
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.timestamps import format_timestamp, parse_timestamp
from podfit.kube.workloads import controllers, owners, resource_claims
from podfit.kube.workloads.controllers import PLACEHOLDER_UID
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.cycle import list_kubelet_rejections
from podfit.simulation import volumes
from podfit.simulation.attachments import ATTACH_FAILED, can_attach_volumes
from podfit.simulation.clock import Clock
from podfit.simulation.log import (
    DeletionReason,
    LogEntry,
    NodeAdded,
    NodeUpdated,
    ObjectsUpdated,
    PodCreated,
    PodDeleted,
    PodRejected,
    PodScheduled,
    WatchEvent,
)
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.termination import blocks_termination, list_custom_finalizers
from podfit.simulation.tie_breaking import TieResolver

WatcherT = TypeVar("WatcherT", bound="Watcher")
# The default of terminationGracePeriodSeconds, which podfit does not read.
_GRACE_PERIOD_SECONDS = 30


class Watcher(Protocol):
    def observe(self, event: WatchEvent, api: "ApiServer") -> None:
        """Handle one change to the cluster."""


class ApiServer:
    """The cluster state. Pods become ready when bound, and terminate immediately when deleted."""

    def __init__(
        self,
        cluster: Cluster,
        missing: MissingInputs,
        ties: TieResolver,
        clock: Clock,
        watchers: Sequence[Watcher] = (),
    ) -> None:
        self.cluster, self.missing, self.ties, self.clock = cluster, missing, ties, clock
        self._watchers = {type(watcher): watcher for watcher in watchers}
        self._dispatched_count = 0
        self.log: list[LogEntry] = []
        self.admitted: dict[Ref, AdmissionResult] = {}
        """The admission results of the Pending pods that were created in the simulation."""
        self.last_scheduled: dict[Ref, SchedulingAttempt] = {}
        """The last successful attempt of each direct owner, and of each pod that has none."""
        self.max_retained_attempts = math.inf

    @property
    def retains_all_attempts(self) -> bool:
        return len(self.last_scheduled) < self.max_retained_attempts

    def fork(self, ties: TieResolver, watchers: Sequence[Watcher]) -> "ApiServer":
        """Return a server with the same objects and time, and an empty log."""
        fork = ApiServer(self.cluster, MissingInputs(self.missing), ties, self.clock, watchers)
        fork.admitted = dict(self.admitted)
        return fork

    def get_watcher(self, watcher_type: type[WatcherT]) -> WatcherT:
        return cast("WatcherT", self._watchers[watcher_type])

    def notify(self, event: WatchEvent) -> None:
        for watcher in self._watchers.values():
            watcher.observe(event, self)

    def dispatch_log(self) -> None:
        """Notify the watchers of each log entry that they have not observed yet."""
        while self._dispatched_count < len(self.log):
            self._dispatched_count += 1
            self.notify(self.log[self._dispatched_count - 1])

    def get_pod(self, ref: Ref) -> Pod | None:
        return self.cluster.store.get(Pod, ref.name, ref.namespace)

    def put(self, objects: Iterable[KubeObject] = (), remove: Iterable[Ref] = ()) -> None:
        self.cluster = self.cluster.fork(objects, remove)

    def upsert(self, objects: Iterable[KubeObject]) -> None:
        """Like `put`, but bind volumes, start DaemonSet pods on new nodes, and notify watchers."""
        before = self.cluster
        objects = [_derive_fields(obj, before.store) for obj in objects]
        self.cluster = volumes.bind_pending_claims(before.fork(objects), objects)
        pods = [obj for obj in objects if isinstance(obj, Pod) and obj.spec.node_name]
        self.log.extend(PodScheduled(self.get_pod(pod.ref) or pod) for pod in pods)
        occupied_nodes = {pod.spec.node_name for pod in pods}
        for node in (obj for obj in objects if isinstance(obj, Node)):
            if previous := before.store.get(Node, node.name):
                self.notify(NodeUpdated(node, previous))
                continue
            self.log.append(NodeAdded(node))
            if not node.is_stored and node.name not in occupied_nodes:
                similar_node = node_sources.find_most_similar_node(node, before)
                self.upsert(node_sources.build_daemon_pods(node, before, similar_node))
        self.notify(ObjectsUpdated())

    def create_pod(self, attempt: SchedulingAttempt, replaces: Pod | None = None) -> bool:
        """Create the pod of `attempt` as Pending. Return False if admission rejects it."""
        if attempt.is_rejected:
            self.log.append(PodRejected(attempt.pod))
            return False
        pod = attempt.pod.with_metadata(uid=attempt.pod.metadata.uid or PLACEHOLDER_UID)
        # A pod with `nodeName` is Pending too, until its kubelet admits it.
        pod = pod.with_spec(node_name="") if pod.spec.node_name else pod
        self.cluster = attempt.cluster.fork([pod])
        self.admitted[pod.ref] = attempt.admission
        self.log.append(PodCreated(pod, replaces.ref if replaces else None))
        return True

    def build_attempt(self, pod: Pod) -> SchedulingAttempt:
        """Return a scheduling attempt for the Pending `pod`."""
        admission = self.admitted.get(pod.ref) or admit_pod(pod, self.cluster.store)
        return SchedulingAttempt(admission, self.cluster, exists=True)

    def bind_pod(self, attempt: SchedulingAttempt, node_name: str, victims: Sequence[Pod]) -> Pod:
        self.missing.update(attempt.missing)
        if any(map(self.cluster.coverage.is_partial_pod, victims)):
            self.missing.add(
                build_partial_pods_entry("what becomes of those that are preempted is unknown")
            )
        claims = attempt.pod.status.resource_claim_statuses
        status = PodStatus("Running", resource_claim_statuses=claims)
        # A pod keeps the priority assumed for an unknown PriorityClass. With a lower one as a
        # victim than as a preemptor, it would be part of an endless preemption cycle.
        priority = attempt.cycle.pod.spec.priority
        pod = replace(attempt.pod, status=status).with_spec(node_name=node_name, priority=priority)
        pod = pod.with_metadata(uid=pod.metadata.uid or PLACEHOLDER_UID)
        reserved = attempt.cycle.reserve(attempt.cluster.nodes.position[node_name])
        self.cluster = attempt.cluster
        self.delete_pods(victims, DeletionReason.PREEMPTED)
        if attempt.cycle.filtering.profile.skips_checks:
            self._record_kubelet_rejections(attempt.pod, node_name)
        self.put([pod, *reserved])
        if not can_attach_volumes(pod, self.cluster, self.missing):
            pod = replace(pod, status=replace(status, phase="Pending", conditions=(ATTACH_FAILED,)))
            self.put([pod])
        self.admitted.pop(pod.ref, None)
        if self.retains_all_attempts:
            self.last_scheduled[owners.get_direct_owner(pod) or pod.ref] = attempt
        self.log.append(PodScheduled(pod))
        return pod

    def start_pod(self, pod: Pod) -> None:
        """Make the bound `pod` ready, once its disks are attached."""
        pod = replace(pod, status=replace(pod.status, phase="Running", conditions=()))
        self.put([pod])
        self.log.append(PodScheduled(pod))

    def _record_kubelet_rejections(self, pod: Pod, node_name: str) -> None:
        for reason in list_kubelet_rejections(pod, node_name, self.cluster):
            owner = owners.get_display_owner(pod, self.cluster.store)
            description = (
                f"the profile lets {f'a pod of {owner}' if owner else pod.ref} onto {node_name}, "
                f"whose kubelet may then refuse to run it: {reason.message}"
            )
            self.missing.add(UnknownRules(description, build_get_command("events", pod.namespace)))

    def delete_pods(
        self, pods: Iterable[Pod], reason: DeletionReason, *, force: bool = False
    ) -> None:
        """Delete `pods`. Without `force`, those that `_stays_terminating` are kept."""
        deleted_refs, terminating_pods, deleted_pods = [], [], []
        for pod in pods:
            is_terminating = not force and self._stays_terminating(pod)
            if is_terminating and pod.is_terminating:
                continue
            if is_terminating:
                deadline = format_timestamp(self.clock.now + _GRACE_PERIOD_SECONDS)
                terminating_pods.append(pod.with_metadata(deletion_timestamp=deadline))
            else:
                deleted_pods.append(pod)
                deleted_refs += [
                    pod.ref,
                    *(claim.ref for claim in controllers.build_claims(pod, None)),
                ]
            self.admitted.pop(pod.ref, None)
            self.log.append(PodDeleted(pod, reason, is_terminating))
        if terminating_pods or deleted_refs:
            self.put(
                [
                    *terminating_pods,
                    *resource_claims.release_claims(deleted_pods, self.cluster.store),
                ],
                deleted_refs,
            )

    def _stays_terminating(self, pod: Pod) -> bool:
        """Return True on an unreachable node, or if a finalizer already retains `pod`."""
        nodes = self.cluster.nodes
        if nodes.select_by_name(pod.spec.node_name) & nodes.filter_nodes(blocks_termination):
            return True
        return pod.is_terminating and bool(list_custom_finalizers(pod))

    def advance_clock(self, seconds: float) -> None:
        self.clock = self.clock.advance_to(seconds)
        self.cluster = self.cluster.with_simulated_time(self.clock.now)

    def expire_grace_periods(self) -> None:
        """Advance the clock until no terminating pod on an unreachable node counts for a quota."""
        nodes = nodeset.list_positions(self.cluster.nodes.filter_nodes(node_health.is_unreachable))
        pods = [
            pod
            for node in nodes
            for pod in self.cluster.get_pods_on_node(node)
            if pod.is_terminating
        ]
        if pods:
            self.advance_clock(
                max(parse_timestamp(pod.metadata.deletion_timestamp) for pod in pods)
            )

    def is_unreachable(self, node_name: str) -> bool:
        nodes = self.cluster.nodes
        return bool(
            nodes.select_by_name(node_name) & nodes.filter_nodes(node_health.is_unreachable)
        )


def _derive_fields(obj: KubeObject, store: ObjectStore) -> KubeObject:
    """Return `obj` with a volume's phase set, or a node's taints matching `unschedulable`."""
    if isinstance(obj, PersistentVolume):
        return volumes.set_default_phase(obj)
    old = store.get(Node, obj.name) if isinstance(obj, Node) else None
    if isinstance(obj, Node) and old and obj.spec.unschedulable != old.spec.unschedulable:
        others = [taint for taint in obj.spec.taints if taint != CORDON_TAINT]
        return replace_taints(obj, [*others, CORDON_TAINT] if obj.spec.unschedulable else others)
    return obj


def replace_taints(node: Node, taints: Iterable[Taint]) -> Node:
    return replace(node, spec=replace(node.spec, taints=tuple(dict.fromkeys(taints))))
