"""The simulation, and the steps from which every plan, fix and trial is composed."""

import copy
import math
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from podfit.autoscalers import node_sources
from podfit.autoscalers.node_sources import NodeSource
from podfit.kube import revisions
from podfit.kube.admission.chain import admit_pod
from podfit.kube.model.devices import ResourceClaim
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.node import Node, Taint
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import PersistentVolume, PersistentVolumeClaim
from podfit.kube.model.workload import CronJob, ScalableWorkload, Workload, with_replicas
from podfit.kube.revisions import Revision
from podfit.kube.store.missing_inputs import MissingInput, MissingInputs, build_missing_nodes
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads.controllers import get_required_node
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import check_pods_known
from podfit.simulation.api_server import ApiServer, replace_taints
from podfit.simulation.attach_detach import AttachDetachController
from podfit.simulation.attachments import can_attach_volumes
from podfit.simulation.autoscaling import AutoscalingSettings, NodeAutoscaler
from podfit.simulation.budgets import DisruptionBudgets
from podfit.simulation.clock import Clock
from podfit.simulation.controllers import Controller
from podfit.simulation.controllers.manager import ControllerManager
from podfit.simulation.log import (
    DeletionReason,
    LogEntry,
    ObjectsDeleted,
)
from podfit.simulation.node_lifecycle import NodeLifecycleController
from podfit.simulation.reconciler import Reconciler
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.scheduling_queue import SchedulingQueue
from podfit.simulation.taint_eviction import TaintEvictionController
from podfit.simulation.tie_breaking import TieBreaker, TieResolver, pick_first
from podfit.simulation.transitions import find_transitions, list_unready_pods


def create_reconcilers(cluster: Cluster, *, scale_up: bool) -> list[Reconciler]:
    """Return the components that run in `cluster`, in the order in which each round calls them."""
    return [
        NodeLifecycleController(),
        TaintEvictionController(),
        AttachDetachController(),
        ControllerManager(cluster),
        SchedulingQueue(),
        NodeAutoscaler(AutoscalingSettings(scale_up)),
    ]


class Simulation:
    """Steps change the cluster immediately. Reconcilers react in `run_until_stable`."""

    def __init__(self, cluster: Cluster, *, scale_up: bool = True) -> None:
        self._reconcilers = create_reconcilers(cluster, scale_up=scale_up)
        clock = Clock(cluster.store, cluster.store.simulated_time)
        self._api = ApiServer(
            cluster, _collect_missing_inputs(cluster), TieResolver(), clock, self._reconcilers
        )

    @staticmethod
    def create_stable(
        cluster: Cluster, *, scale_up: bool = True, finish_transitions: bool = True
    ) -> "Simulation":
        """Return a stable simulation with an empty log, and with the Pending pods still queued.

        With `finish_transitions`, pods finish starting or terminating, and their rollouts continue.
        """
        simulation = Simulation(cluster, scale_up=scale_up)
        pending_pods = cluster.store.get_index(list_pending_pods, Pod)
        simulation.requeue(pending_pods)
        simulation._api.expire_grace_periods()
        unready_pods = cluster.store.get_index(list_unready_pods, Pod)
        simulation._controllers.resume_stalled([*pending_pods, *unready_pods], simulation._api)
        if finish_transitions:
            simulation.finish_transitions()
        simulation.run_until_stable()
        stable = simulation.fork()
        stable._autoscaler.mark_in_flight(simulation.log)
        return stable

    def finish_transitions(self) -> None:
        """Let the pods that are starting or terminating in the input finish doing so."""
        transitions = find_transitions(self.cluster, self.clock)
        for pod in transitions.starting_pods:
            if can_attach_volumes(pod, self.cluster, self.missing):
                self._api.start_pod(pod)
        self._api.delete_pods(transitions.terminating_pods, DeletionReason.REQUESTED)

    @property
    def _controllers(self) -> ControllerManager:
        return self._api.get_watcher(ControllerManager)

    @property
    def _queue(self) -> SchedulingQueue:
        return self._api.get_watcher(SchedulingQueue)

    @property
    def _autoscaler(self) -> NodeAutoscaler:
        return self._api.get_watcher(NodeAutoscaler)

    @property
    def now(self) -> float:
        """The simulated time, in seconds since the epoch."""
        return self._api.clock.now

    @property
    def clock(self) -> Clock:
        return self._api.clock

    @property
    def autoscaling(self) -> AutoscalingSettings:
        return self._autoscaler.settings

    @autoscaling.setter
    def autoscaling(self, settings: AutoscalingSettings) -> None:
        self._autoscaler.settings = settings

    @property
    def new_nodes(self) -> frozenset[str]:
        """The names of the nodes that autoscalers have added."""
        return self._autoscaler.added_nodes

    @property
    def cluster(self) -> Cluster:
        return self._api.cluster

    @property
    def log(self) -> list[LogEntry]:
        return self._api.log

    @property
    def missing(self) -> MissingInputs:
        return self._api.missing

    @property
    def ties(self) -> TieResolver:
        return self._api.ties

    @property
    def attempt_count(self) -> int:
        """The number of scheduling attempts since this simulation was created or forked."""
        return self._queue.attempt_count

    @property
    def has_queued_pods(self) -> bool:
        return bool(self._queue)

    @property
    def last_attempts(self) -> Mapping[Ref, SchedulingAttempt]:
        """The last successful scheduling attempt of each direct owner and each ownerless pod."""
        return self._api.last_scheduled

    @property
    def retains_all_attempts(self) -> bool:
        """Whether `last_attempts` is below its size limit, and therefore complete."""
        return self._api.retains_all_attempts

    def limit_retained_attempts(self, limit: float) -> None:
        """Lower the size limit of `last_attempts`. Each entry keeps a cluster fork in memory."""
        self._api.max_retained_attempts = min(self._api.max_retained_attempts, limit)

    def get_pod(self, ref: Ref) -> Pod | None:
        return self._api.get_pod(ref)

    def list_admitted_pods(self) -> list[Pod]:
        """Return the Pending pods that were created or enqueued in this simulation."""
        return list(filter(None, map(self.get_pod, self._api.admitted)))

    def list_unschedulable_pods(self) -> list[Pod]:
        """Return the first pod of each replica group that failed to schedule."""
        refs = (ref for _, ref, _ in self._queue.list_unschedulable_groups())
        return list(filter(None, map(self.get_pod, refs)))

    def has_pods_waiting_for(self, nodes: NodeSet) -> bool:
        """Return True if deleting a pod from `nodes` would requeue an unschedulable pod."""
        return self._queue.has_pods_waiting_for(nodes)

    def is_unreachable(self, node_name: str) -> bool:
        return self._api.is_unreachable(node_name)

    def build_attempt(self, pod: Pod) -> SchedulingAttempt:
        """Return a scheduling attempt for the Pending `pod` in the current cluster."""
        return self._api.build_attempt(pod)

    def create_pod(self, attempt: SchedulingAttempt) -> None:
        """Create the pod of `attempt` as Pending, unless admission rejects it."""
        self._api.create_pod(attempt)

    def add_pending_pods(self, pods: Sequence[Pod]) -> None:
        """Store `pods` without a creation log entry, and enqueue them."""
        self._api.put(pods)
        self.enqueue(pods)

    def requeue(self, pods: Iterable[Pod]) -> None:
        """Move the Pending `pods` to the back of the scheduling queue."""
        self._queue.add(filter(self.cluster.scheduler.has_profile_for, pods))

    def fork(self, breaker: TieBreaker = pick_first) -> "Simulation":
        """Return an independent copy with an empty log, which resolves ties with `breaker`."""
        self._api.dispatch_log()
        fork = copy.copy(self)
        fork._reconcilers = [reconciler.fork() for reconciler in self._reconcilers]
        fork._api = self._api.fork(TieResolver(breaker), fork._reconcilers)
        return fork

    def get_controller(self, ref: Ref) -> Controller:
        self._api.dispatch_log()
        return self._controllers.get_controller(ref, self._api)

    def would_replace(self, ref: Ref, pod: Pod) -> bool:
        """Return True if controller `ref` would replace `pod` immediately after its deletion."""
        return self.get_controller(ref).would_replace(pod, self._api)

    def list_rejected_controllers(self, namespace: str) -> list[Ref]:
        """Return the controllers in `namespace` whose last pod was rejected by admission."""
        return self._controllers.list_rejected(namespace)

    def was_pending(self, pod: Pod) -> bool:
        """Return True if `pod` was Pending in the input."""
        input_pod = self._controllers.input_cluster.store.get(Pod, pod.name, pod.namespace)
        return bool(input_pod and input_pod.needs_node)

    def build_budgets(self) -> DisruptionBudgets:
        return DisruptionBudgets(
            self.cluster, self._controllers.input_cluster, self._controllers.is_applied
        )

    # The steps.

    def put(self, objects: Iterable[KubeObject]) -> None:
        """Create or replace `objects`. See `ApiServer.upsert`."""
        self._api.upsert(objects)

    def apply(self, objects: Iterable[KubeObject]) -> None:
        """Simulate `kubectl apply` of non-workloads. An existing volume or claim stays bound."""
        find = self.cluster.store.find
        storage = PersistentVolume | PersistentVolumeClaim | ResourceClaim
        self.put(
            obj
            for obj in objects
            if not (isinstance(obj, storage) and _should_keep_existing(obj, find(obj.ref)))
        )

    def deploy(self, workload: Workload) -> Ref:
        """Install or update `workload`, and return the reference of its controller."""
        revision = revisions.build_applied_revision(workload, self._controllers.input_cluster.store)
        assert revision.owner, "an applied revision has its template"
        ref = revision.owner.ref if isinstance(workload, CronJob) else workload.ref
        self._roll_out(ref, workload, revision)
        return ref

    def patch(self, workload: Workload) -> Ref:
        """Like `deploy`, but do not delete the running pods of an OnDelete strategy."""
        ref = self.deploy(workload)
        self.get_controller(ref).is_resumed = True
        return ref

    def enqueue(self, pods: Iterable[Pod]) -> None:
        """Queue the input's Pending `pods`, which may then be bound despite missing inputs."""
        for pod in pods:
            self._api.admitted[pod.ref] = admit_pod(pod, self.cluster.store)
            self._queue.add([pod])

    def add_expected_pods(self, pods: Iterable[Pod]) -> None:
        """Count `pods`, which the input lacks, among the desired replicas of their controllers."""
        self._controllers.add_input_pods(list(pods))

    def restart(self, ref: Ref) -> None:
        """Simulate `kubectl rollout restart` of the deployed workload `ref`."""
        controller = self.get_controller(ref)
        assert controller.workload
        revision = revisions.build_restarted_revision(controller.workload, controller.revision)
        self._roll_out(ref, controller.workload, revision)

    def scale(self, ref: Ref, replicas: int) -> None:
        """Simulate `kubectl scale` of the deployed workload `ref`."""
        controller = self.get_controller(ref)
        assert isinstance(controller.workload, ScalableWorkload)
        self._roll_out(ref, with_replicas(controller.workload, replicas), controller.revision)

    def add_node(self, pool: NodeSource, name: str = "") -> str:
        name = name or node_sources.get_unused_name(self.cluster)
        self.put(pool.build_objects(name, self.cluster))
        return name

    def scale_up_for(self, attempt: SchedulingAttempt, replicas: int = 1) -> bool:
        """Let an autoscaler add a node for the pod of `attempt`. Return True if one does."""
        return self._autoscaler.add_node_for(attempt, replicas, self._api)

    def retry_scale_ups(self) -> None:
        """Let the autoscalers reconsider the Pending pods, as a change to a pool does."""
        self._autoscaler.retry_rejected_groups()

    def cordon(self, names: Iterable[str], *, undo: bool = False) -> None:
        nodes = self.get_nodes(names)
        self.put(replace(n, spec=replace(n.spec, unschedulable=not undo)) for n in nodes)

    def taint(self, names: Iterable[str], taints: Sequence[Taint]) -> None:
        self.put(replace_taints(n, (*n.spec.taints, *taints)) for n in self.get_nodes(names))

    def evict(self, pods: Iterable[Pod]) -> list[Pod]:
        """Request the eviction of `pods`, and return those that their budgets allow."""
        evicted = list(filter(self.build_budgets().try_evict, pods))
        self._api.delete_pods(evicted, DeletionReason.EVICTED)
        return evicted

    def delete(self, refs: Iterable[Ref]) -> None:
        """Delete the objects `refs`. Deleting a node also deletes its pods."""
        objects = list(filter(None, map(self.cluster.store.find, refs)))
        self._api.delete_pods(
            (obj for obj in objects if isinstance(obj, Pod)), DeletionReason.REQUESTED, force=True
        )
        node_indexes = [
            self.cluster.nodes.position[obj.name] for obj in objects if isinstance(obj, Node)
        ]
        orphans = [pod for index in node_indexes for pod in self.cluster.get_pods_on_node(index)]
        orphans += self._list_pending_daemon_pods(
            {obj.name for obj in objects if isinstance(obj, Node)}
        )
        self._api.delete_pods(orphans, DeletionReason.NODE_DELETED, force=True)
        if non_pod_refs := [obj.ref for obj in objects if not isinstance(obj, Pod)]:
            self._api.put(remove=non_pod_refs)
            self._api.notify(ObjectsDeleted())

    def schedule(self, attempt: SchedulingAttempt) -> Pod | None:
        """Bind and return the pod of `attempt`, bypassing the queue. None if unschedulable."""
        return self._queue.schedule(attempt, self._api)

    def run_until_stable(self, max_attempts: float = math.inf) -> bool:
        """Run the reconcilers, and advance the clock, until none of them has work left.

        Return False if pods are still untried when `attempt_count` reaches `max_attempts`.
        """
        api, queue = self._api, self._queue
        queue.max_attempts = max_attempts
        api.dispatch_log()
        while True:
            log_length = len(api.log)
            for reconciler in self._reconcilers:
                if not (reconciler.waits_for_idle and len(api.log) > log_length):
                    reconciler.reconcile(api)
                    api.dispatch_log()
                if reconciler is queue and queue.has_untried_pods:
                    return False
            if len(api.log) == log_length and not self._advance_clock():
                return True

    def _advance_clock(self) -> bool:
        """Advance to the earliest wake time of a reconciler. Return False if there is none."""
        wake_times = (reconciler.wake_time for reconciler in self._reconcilers)
        earliest = min((time for time in wake_times if time is not None), default=None)
        if earliest is not None:
            self._api.advance_clock(earliest)
        return earliest is not None

    def _roll_out(self, ref: Ref, workload: Workload, revision: Revision) -> None:
        self._api.dispatch_log()
        self._controllers.apply_workload(ref, workload, revision, self._api)

    def _list_pending_daemon_pods(self, nodes: Collection[str]) -> list[Pod]:
        """Return the Pending DaemonSet pods of `nodes`, which are deleted with their node."""
        queued_pods = map(self._api.get_pod, self._queue.iter_group_heads()) if nodes else ()
        return [pod for pod in queued_pods if pod and get_required_node(pod) in nodes]

    def get_nodes(self, names: Iterable[str]) -> list[Node]:
        nodes = self.cluster.nodes
        return [nodes.objects[nodes.position[name]] for name in names]


def _collect_missing_inputs(cluster: Cluster) -> MissingInputs:
    """Return the missing inputs that every whole-cluster result depends on."""
    missing = MissingInputs(
        entry for entry, _ in check_pods_known(cluster) if isinstance(entry, MissingInput)
    )
    if not cluster.nodes and not cluster.coverage.complete:
        missing.add(build_missing_nodes(cluster.coverage))
    return missing


def list_pending_pods(store: ObjectStore) -> list[Pod]:
    pending_pods = [
        pod for pod in store.iter_objects(Pod) if not pod.spec.node_name and not pod.is_finished
    ]
    return sorted(pending_pods, key=lambda pod: (pod.metadata.creation_timestamp or "", pod.ref))


def _should_keep_existing(applied: KubeObject, existing: KubeObject | None) -> bool:
    is_claim = isinstance(applied, PersistentVolumeClaim | ResourceClaim)
    return bool(existing) and not (is_claim and applied.is_stored)
