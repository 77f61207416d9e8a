"""The controller manager: one reconciler that runs the controllers of all workloads."""

import copy
from collections.abc import Collection, Iterable, Iterator
from typing import Self

from podfit.kube import revisions
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import ResourceQuota
from podfit.kube.model.workload import DaemonSet, Deployment, Job, ReplicaSet, StatefulSet, Workload
from podfit.kube.revisions import Revision
from podfit.kube.store.missing_inputs import MissingInputs
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.store.pod_coverage import count_reported_pods
from podfit.kube.timestamps import parse_timestamp
from podfit.kube.workloads import controllers, owners
from podfit.scheduler.cluster import Cluster
from podfit.simulation.api_server import ApiServer
from podfit.simulation.controllers.base import Controller
from podfit.simulation.controllers.factory import create_controller, get_controller_ref
from podfit.simulation.controllers.job import compute_parallelism
from podfit.simulation.log import (
    DeletionReason,
    LogEntry,
    ObjectsUpdated,
    PodCreated,
    PodDeleted,
    PodRejected,
    PodScheduled,
    WatchEvent,
)
from podfit.simulation.reconciler import Reconciler
from podfit.simulation.tie_breaking import TieResolver


class ControllerManager(Reconciler):
    """Builds each controller on first use, and shares it between forks until one changes it."""

    def __init__(self, cluster: Cluster) -> None:
        self.input_cluster = cluster
        self._initial: dict[Ref, Controller] = {}
        """The controllers as built from `input_cluster`. All forks share this cache."""
        self._controllers: dict[Ref, Controller] = {}
        self._unshared: set[Ref] = set()
        self._work_queue: dict[Ref, None] = {}
        self._rejected: dict[Ref, None] = {}
        """The controllers whose last pod was rejected by admission."""
        self._grace_deadlines: frozenset[tuple[float, str]] = frozenset()
        """The times at which terminating pods release quota, each with the namespace."""

    @property
    def wake_time(self) -> float | None:
        return min((deadline for deadline, _ in self._grace_deadlines), default=None)

    def fork(self) -> Self:
        self._unshared = set()
        fork = copy.copy(self)
        fork._controllers, fork._unshared = dict(self._controllers), set()
        fork._work_queue, fork._rejected = dict(self._work_queue), dict(self._rejected)
        return fork

    def observe(self, event: WatchEvent, api: ApiServer) -> None:
        if isinstance(event, ObjectsUpdated):
            self._work_queue |= self._rejected
        if not isinstance(event, PodCreated | PodScheduled | PodDeleted):
            return
        if ref := get_controller_ref(event.pod, api.cluster.store):
            self.get_controller(ref, api).observe(event, api)
            self._work_queue[ref] = None
        if isinstance(event, PodDeleted):
            self._retry_rejected(event.pod.namespace)
            if event.is_terminating and (pod := api.get_pod(event.pod.ref)):
                deadline = parse_timestamp(pod.metadata.deletion_timestamp)
                if (deadline, pod.namespace) not in self._grace_deadlines:
                    self._grace_deadlines |= {(deadline, pod.namespace)}

    def reconcile(self, api: ApiServer) -> None:
        """Sync each queued controller once."""
        expired = {entry for entry in self._grace_deadlines if entry[0] <= api.clock.now}
        self._grace_deadlines -= expired
        for _, namespace in sorted(expired):
            self._retry_rejected(namespace)
        refs, self._work_queue = self._work_queue, {}
        ordered_refs = sorted(refs, key=self._rejected.__contains__)
        for ref in self._break_backoff_tie(ordered_refs, api.ties):
            controller = self.get_controller(ref, api)
            controller.sync(api)
            if controller.rejected_attempt:
                self._rejected[ref] = None
            else:
                self._rejected.pop(ref, None)
            api.dispatch_log()
        # Use the order before the tie-break, so that two reversals do not cancel out.
        for ref in filter(self._rejected.__contains__, ordered_refs):
            self._rejected[ref] = self._rejected.pop(ref)

    def get_controller(self, ref: Ref, api: ApiServer) -> Controller:
        """Return this fork's own copy of controller `ref`.

        On first use, the controller's terminating pods finish terminating.
        """
        if ref in self._unshared:
            return self._controllers[ref]
        self._unshared.add(ref)
        if shared := self._controllers.get(ref):
            self._controllers[ref] = shared.fork()
            return self._controllers[ref]
        if ref not in self._initial:
            self._initial[ref] = create_controller(ref, self.input_cluster.store)
        controller = self._controllers[ref] = self._initial[ref].fork()
        pods = (api.cluster.store.get(Pod, name, ref.namespace) for name in controller.pods)
        api.delete_pods(
            [pod for pod in pods if pod and pod.is_terminating], DeletionReason.REQUESTED
        )
        return controller

    def apply_workload(
        self, ref: Ref, workload: Workload, revision: Revision, api: ApiServer
    ) -> None:
        assert revision.owner, "an applied revision has an owner"
        controller = self.get_controller(ref, api)
        api.put([workload, revision.owner])
        controller.apply(workload, revision, api)
        self._work_queue[ref] = None

    def is_applied(self, ref: Ref) -> bool:
        """Return True if a manifest was applied to controller `ref` in this simulation."""
        controller = self._controllers.get(ref)
        return bool(controller and controller.workload and not controller.is_resumed)

    def list_rejected(self, namespace: str) -> list[Ref]:
        return [ref for ref in self._rejected if ref.namespace == namespace]

    def add_input_pods(self, pods: Collection[Pod]) -> None:
        if pods:
            self.input_cluster, self._initial = self.input_cluster.fork(pods), {}

    def resume_stalled(self, unready_pods: Iterable[Pod], api: ApiServer) -> None:
        """Queue the input's controllers that are blocked by one of `unready_pods` or by a quota.

        One that could act immediately is skipped unless it is in backoff: the input may lack pods.
        """
        store = api.cluster.store
        for workload in _list_incomplete_workloads(store, unready_pods):
            controller = create_controller(workload.ref, store)
            trial = ApiServer(api.cluster, MissingInputs(), TieResolver(), api.clock)
            controller.resume(workload, revisions.build_applied_revision(workload, store), trial)
            controller.sync(trial)
            is_stalled = all(isinstance(entry, PodRejected) for entry in trial.log)
            has_unready_pods = not all(pod.is_ready for pod in controller.pods.values())
            is_blocked = is_stalled and (controller.rejected_attempt or has_unready_pods)
            if is_blocked:
                self._controllers[workload.ref], self._work_queue[workload.ref] = controller, None
            elif not is_stalled and _is_in_backoff(workload, trial.log, store):
                revision = revisions.build_applied_revision(workload, store)
                self.get_controller(workload.ref, api).resume(workload, revision, api)
                self._work_queue[workload.ref] = None

    def _retry_rejected(self, namespace: str) -> None:
        self._work_queue |= dict.fromkeys(self.list_rejected(namespace))

    def _break_backoff_tie(self, ordered_refs: list[Ref], ties: TieResolver) -> list[Ref]:
        """`ordered_refs` has rejected controllers last. Their backoff can end at any time."""
        is_race = len(ordered_refs) > 1 and ordered_refs[-1] in self._rejected
        return ties.choose([ordered_refs, ordered_refs[::-1]], 1)[0] if is_race else ordered_refs


def _list_incomplete_workloads(
    store: ObjectStore, unready_pods: Iterable[Pod]
) -> Iterator[Workload]:
    """Yield the workloads with unfinished work that an unready pod or a quota may be blocking."""
    refs = set(filter(None, (get_controller_ref(pod, store) for pod in unready_pods)))
    for namespace in {quota.namespace for quota in store.iter_objects(ResourceQuota)}:
        for kind in (Deployment, ReplicaSet, StatefulSet, DaemonSet, Job):
            refs.update(workload.ref for workload in store.iter_objects(kind, namespace))
    for workload in map(store.find, sorted(refs)):
        if isinstance(workload, Workload) and workload.is_stored and _needs_sync(workload, store):
            yield workload


def _is_in_backoff(workload: Workload, log: Iterable[LogEntry], store: ObjectStore) -> bool:
    """Return True if a quota can explain why the pods that `log` creates do not exist yet."""
    return (
        bool(store.count_objects(ResourceQuota, workload.namespace))
        and store.is_kind_complete(Pod, workload.namespace)
        and count_reported_pods(workload) <= len(owners.list_owned_pods(workload.ref, store))
        and all(isinstance(entry, PodCreated | PodRejected) for entry in log)
    )


def _needs_sync(workload: Workload, store: ObjectStore) -> bool:
    if isinstance(workload, ReplicaSet) and workload.metadata.controller:
        return False
    pods = [pod for pod in owners.list_owned_pods(workload.ref, store) if not pod.is_terminating]
    if isinstance(workload, Job):  # Without a pod, it has most likely finished.
        return 0 < len(pods) < compute_parallelism(workload)
    if isinstance(workload, DaemonSet) or len(pods) != workload.workload_spec.replicas:
        return True
    current = controllers.compute_revision_hash(workload, store)
    return any(owners.get_revision_hash(pod) not in ("", current) for pod in pods)
