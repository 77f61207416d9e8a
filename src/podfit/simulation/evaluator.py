"""The evaluator: apply changes, run a scenario, and describe the end state.

Fixes, options, plans, outages and shrinks are all evaluated by `evaluate_changes`.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, Protocol, TypeVar, overload

from msgspec import Struct

from podfit.caching import cached_property
from podfit.errors import InputError
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import (
    DaemonSet,
    ReplicaSet,
    ReplicationController,
    ScalableWorkload,
    StatefulSet,
    Workload,
)
from podfit.kube.store.missing_inputs import MissingInputs
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.manifest.document import Manifest
from podfit.manifest.limits import MAX_REPLICAS
from podfit.messages import changes as messages
from podfit.scheduler.cluster import Cluster
from podfit.simulation.changes import (
    Change,
    Create,
    Delete,
    apply_to_manifest,
    apply_to_objects,
    is_patch_of,
)
from podfit.simulation.controllers.job import get_desired_replicas
from podfit.simulation.failure_reasons import ReplacementFailure, VolumeAttachedElsewhere
from podfit.simulation.log import DeletionReason, LogEntry, PodCreated
from podfit.simulation.replacements import list_deleted_pods
from podfit.simulation.replica_history import ReplicaHistory
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.simulation import Simulation
from podfit.simulation.tie_breaking import TieBreaker, pick_first

ResultT = TypeVar("ResultT")


class Submitter(Protocol):
    """Submits the manifests that the user asked about, which the cluster may not contain yet."""

    @property
    def manifest(self) -> Manifest | None:
        """The manifest that receives the patches for its `Ref`, instead of the cluster's object."""

    def submit(self, simulation: Simulation, manifest: Manifest | None) -> None:
        """Create the pods or deploy the workloads. `manifest` is the patched `self.manifest`."""


class WorkloadOutcome(Struct, frozen=True):
    """`before`, `minimum` and `after` count ready replicas."""

    ref: Ref
    desired: int
    before: int
    minimum: int
    after: int
    running_pods: list[Pod]
    pending_pods: list[Pod]
    """Those of the current revision come first."""
    refusal: SchedulingAttempt | None
    """The pod that admission does not let the controller create."""
    blocker: ReplacementFailure | None
    """Why the controller makes no progress, if it does not."""

    @property
    def missing_count(self) -> int:
        """The number of replicas without a node, including the surge pods of a rollout."""
        shortfall = self.desired - len(self.running_pods)
        is_blocked = self.refusal or isinstance(self.blocker, VolumeAttachedElsewhere)
        return max(shortfall, len(self.pending_pods), int(bool(is_blocked)))


class Evaluation(Generic[ResultT]):
    """The outcome of `evaluate_changes`. Its properties are computed on first use."""

    def __init__(self, initial: Cluster, phases: Sequence[Simulation], result: ResultT) -> None:
        self.initial_cluster, self._phases = initial, phases
        self.simulation = phases[-1]
        """The end state. If a scenario ran, its log starts with that scenario."""
        self.result = result
        """The return value of the scenario."""

    @property
    def attempt_count(self) -> int:
        return sum(phase.attempt_count for phase in self._phases)

    @property
    def missing_inputs(self) -> MissingInputs:
        return self.simulation.missing

    @property
    def pending_pods(self) -> list[Pod]:
        """The pods that were created or enqueued in the simulation, and have no node."""
        return self.simulation.list_admitted_pods()

    @cached_property
    def log(self) -> list[LogEntry]:
        return [entry for phase in self._phases for entry in phase.log]

    @cached_property
    def stranded_pods(self) -> list[Pod]:
        """The pods of the initial cluster whose replacements are Pending."""
        replaced_pods = (
            self.initial_cluster.store.find(entry.replaces)
            for entry in self.log
            if isinstance(entry, PodCreated) and entry.replaces
            if (replacement := self.simulation.get_pod(entry.pod.ref)) and replacement.needs_node
        )
        return [pod for pod in replaced_pods if isinstance(pod, Pod)]

    @property
    def preempted_pods(self) -> list[Pod]:
        return self.list_removed_pods(DeletionReason.PREEMPTED)

    def list_removed_pods(self, *causes: DeletionReason) -> list[Pod]:
        """Return the pods deleted for one of `causes`, other than replacements of deleted pods."""
        return [pod for phase in self._phases for pod in list_deleted_pods(phase, *causes)]

    @cached_property
    def history(self) -> ReplicaHistory:
        return ReplicaHistory(self.initial_cluster, self.simulation, self.log)

    def list_workloads(self) -> list[WorkloadOutcome]:
        """Return the outcome of each controller that has gained or lost a pod."""
        pods = self.history.sample_pods
        return [self.get_workload(ref) for ref, pod in pods.items() if pod.metadata.controller]

    def get_workload(self, ref: Ref) -> WorkloadOutcome:
        """Return the outcome of the workload whose controller is `ref`."""
        controller, counts = self.simulation.get_controller(ref), self.history.count_replicas(ref)
        return WorkloadOutcome(
            ref,
            controller.desired_replicas,
            counts.before,
            counts.minimum,
            counts.after,
            controller.list_running_pods(),
            sorted(controller.list_pending_pods(), key=lambda pod: not controller.is_current(pod)),
            controller.rejected_attempt,
            controller.find_blocker(self.simulation.cluster),
        )


@overload
def evaluate_changes(
    start: Simulation,
    changes: Sequence[Change],
    *,
    submitter: Submitter | None = None,
    tie_breaker: TieBreaker = pick_first,
) -> Evaluation[None]: ...
@overload
def evaluate_changes(
    start: Simulation,
    changes: Sequence[Change],
    scenario: Callable[[Simulation], ResultT],
    *,
    submitter: Submitter | None = None,
    tie_breaker: TieBreaker = pick_first,
) -> Evaluation[ResultT]: ...
def evaluate_changes(
    start: Simulation,
    changes: Sequence[Change],
    scenario: Callable[[Simulation], Any] | None = None,
    *,
    submitter: Submitter | None = None,
    tie_breaker: TieBreaker = pick_first,
) -> Evaluation[Any]:
    """Apply `changes` to a fork of `start`, run it until it is stable, and then run `scenario`.

    Raises InputError if a change cannot be applied.
    """
    phases = [start.fork(tie_breaker)]
    if changes or submitter:
        _apply_changes(changes, submitter, phases[0])
        if scenario:
            phases.append(phases[0].fork(tie_breaker))
    return Evaluation(start.cluster, phases, scenario(phases[-1]) if scenario else None)


def preview_changes(
    cluster: Cluster, changes: Sequence[Change], manifest: Manifest
) -> tuple[Manifest, Cluster]:
    """Return `manifest` and `cluster` after `changes`, before any controller has reacted.

    Scheduling one pod in the result can guide a search, but does not show that `changes` work.
    """
    simulation = Simulation(cluster)
    apply_to_objects(_exclude_patches(manifest, changes), simulation)
    return apply_to_manifest(changes, manifest, simulation), simulation.cluster


def roll_out(simulation: Simulation, workload: Workload, *, has_new_template: bool) -> Ref:
    """Hand a patched `workload` to its controller, and return the controller's `Ref`.

    The Pending pods that the controller would keep with the old template are deleted.
    """
    check_replica_limit(workload)
    controller = simulation.get_controller(ref := simulation.patch(workload))
    if has_new_template and keeps_pending_pods(workload):
        simulation.delete([pod.ref for pod in controller.list_pending_pods()])
    return ref


def keeps_pending_pods(workload: Workload) -> bool:
    """Return True if the controller of `workload` does not update a Pending pod by itself."""
    always_keeps = isinstance(workload, StatefulSet | ReplicaSet | ReplicationController)
    return always_keeps or workload.workload_spec.update_strategy.type == "OnDelete"


def _apply_changes(
    changes: Sequence[Change], submitter: Submitter | None, simulation: Simulation
) -> None:
    manifest, initial = submitter.manifest if submitter else None, simulation.cluster.store
    deferred = _list_deferred_deletions(manifest, changes, initial)
    if immediate := [c for c in _exclude_patches(manifest, changes) if c not in deferred]:
        for obj in apply_to_objects(immediate, simulation):
            _notify_controller(obj, initial.find(obj.ref), simulation)
        simulation.retry_scale_ups()
    if submitter:
        submitter.submit(simulation, manifest and apply_to_manifest(changes, manifest, simulation))
    simulation.run_until_stable()
    if deferred:
        simulation.delete(deletion.ref for deletion in deferred)
        simulation.run_until_stable()


def _exclude_patches(manifest: Manifest | None, changes: Iterable[Change]) -> list[Change]:
    return [c for c in changes if not (manifest and is_patch_of(manifest.obj.ref, c))]


def _list_deferred_deletions(
    manifest: Manifest | None, changes: Sequence[Change], store: ObjectStore
) -> list[Delete]:
    """Return the pod deletions that wait until the controller of `manifest` has created its pods.

    Those pods then precede the deleted pods' replacements in the scheduling queue.
    """
    if not (manifest and isinstance(manifest.obj, Workload)):
        return []
    created = [c.data.get("metadata", {}).get("name") for c in changes if isinstance(c, Create)]
    return [
        change
        for change in changes
        if isinstance(change, Delete) and isinstance(store.find(change.ref), Pod)
        if change.ref.name not in created
    ]


def _notify_controller(
    obj: KubeObject, original: KubeObject | None, simulation: Simulation
) -> None:
    """Start the scaling or the rollout of a created or patched workload."""
    if not isinstance(obj, ScalableWorkload | DaemonSet):
        return
    if (owner := owners.get_direct_owner(obj)) and owner.kind == "Deployment":
        return  # The Deployment controller reverts a change to one of its ReplicaSets.
    if (
        isinstance(original, Workload)
        and original.workload_spec.template != obj.workload_spec.template
    ):
        roll_out(simulation, obj, has_new_template=True)
    else:
        check_replica_limit(obj)
        simulation.deploy(obj)


def check_replica_limit(
    workload: Workload, file: str | None = None, line: int | None = None
) -> None:
    if get_desired_replicas(workload) > MAX_REPLICAS and not isinstance(workload, DaemonSet):
        cause = messages.TOO_MANY_REPLICAS.format(ref=workload.ref, limit=MAX_REPLICAS)
        raise InputError(cause, file=file, line=line)
