"""One run of a plan: install every workload in order, and then update each in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from podfit.analysis.plan import apply
from podfit.diagnosis.pod_query import PodQuery, build_pod_query
from podfit.errors import InputError
from podfit.kube.model.meta import Ref, format_field_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Job, ScalableWorkload, Workload
from podfit.kube.revisions import Revision
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.validation.workload import validate_strategy, validate_workload
from podfit.kube.workloads import owners
from podfit.manifest.document import Manifest
from podfit.results.plan import Rollout
from podfit.scheduler.cluster import Cluster
from podfit.simulation.changes import Change
from podfit.simulation.controllers import Controller
from podfit.simulation.controllers.job import get_desired_replicas
from podfit.simulation.evaluator import Evaluation, check_replica_limit, evaluate_changes
from podfit.simulation.failure_reasons import ReplacementFailure
from podfit.simulation.log import DeletionReason, LogEntry, PodDeleted
from podfit.simulation.replacements import ReplacementResult, find_replacements
from podfit.simulation.simulation import Simulation
from podfit.simulation.tie_breaking import TieBreaker, pick_first


@dataclass
class WorkloadRun:
    """The result of one workload, or one bare pod, in a `PlanRun`."""

    manifest: Manifest
    desired_replicas: int
    controller: Ref | None = None
    """None for a bare pod, and for a workload that the API server refuses."""
    initial_running_count: int = 0
    initial_pods: Sequence[Ref] = ()
    """The pods that it had before its manifest was applied."""
    revision: Revision | None = None
    is_update: bool = False
    """Whether its manifest replaces running pods."""
    running: list[Pod] = field(default_factory=list)
    placed: int = 0
    rollout: Rollout | None = None
    log: Sequence[LogEntry] = ()
    """The log of its rollout."""
    blocked_query: PodQuery | None = None
    """The first pod that cannot be scheduled."""
    failure: ReplacementFailure | None = None
    """Why its controller makes no progress."""
    blocked_simulation: Simulation | None = None
    last_scheduled: PodQuery | None = None
    """The most recently scheduled pod."""
    removal: DeletionReason | None = None
    """Why a bare pod was deleted during the install."""
    initial_cluster: Cluster | None = None
    """The cluster just before this workload was installed."""

    @property
    def name(self) -> str:
        return "/".join(self.manifest.obj.display_ref)

    @property
    def is_complete(self) -> bool:
        return self.placed == self.desired_replicas and not (
            self.blocked_query and not self.controller
        )

    @property
    def shortfall_key(self) -> tuple[int, bool]:
        """The missing replica count and whether the rollout deadlocks. Lower is better."""
        return self.desired_replicas - self.placed, self.rollout == "deadlocks"


class PlanRun:
    """Installs `manifests` in order on a fork of `start`, and then restarts each in turn."""

    def __init__(
        self,
        manifests: Sequence[Manifest],
        start: Simulation,
        changes: Sequence[Change] = (),
        patched_index: int = 0,
        *,
        tie_breaker: TieBreaker = pick_first,
        updating: bool = True,
        at_once: bool = False,
    ) -> None:
        """`changes` are those of a fix for `manifests[patched_index]`.

        Without `updating`, the run ends after the install. With `at_once`, no workload waits for
        the pods of those before it, nor for pods that are starting or terminating in `start`.
        """
        self.manifests, self.start = manifests, start
        self.manifest = manifests[patched_index] if changes else None
        self._at_once = at_once
        self.workloads: list[WorkloadRun] = []
        self.evaluation = evaluate_changes(start, changes, submitter=self, tie_breaker=tie_breaker)
        self.installed = self.evaluation.simulation
        for run in self.workloads:
            _record_install(run, self.evaluation)
        restart = partial(_restart_workloads, self.workloads if updating else ())
        update = evaluate_changes(self.installed, (), restart, tie_breaker=tie_breaker)
        self.updated = update.simulation

    def submit(self, simulation: Simulation, manifest: Manifest | None) -> None:
        """Install `manifests`, with the patched `manifest` in place of its original."""
        live = simulation.cluster.store
        manifests = [manifest if manifest and m is self.manifest else m for m in self.manifests]
        simulation.add_expected_pods(_iter_needed_replicas(manifests, live))
        for current in manifests:
            # A fix recreates a pod or a Job, so their immutable fields do not reject it.
            is_recreated = manifest and isinstance(current.obj, Pod | Job)
            checked = current if is_recreated else apply.add_update_errors(current, live)
            checked = apply.add_template_errors(checked, live)
            cluster, log_start = simulation.cluster, len(simulation.log)
            self.workloads.append(run := _install(checked, simulation, live))
            if not self._at_once:
                simulation.run_until_stable()
            run.initial_cluster, run.log = cluster, simulation.log[log_start:]
        if self._at_once:
            simulation.finish_transitions()

    @property
    def attempt_count(self) -> int:
        return self.installed.attempt_count + self.updated.attempt_count

    @property
    def cost(self) -> int:
        """What the run counts against a budget. A workload without pods takes time too."""
        return max(self.attempt_count, len(self.manifests))

    @property
    def preempted(self) -> list[ReplacementResult]:
        """The replacements of the pods that the install preempts."""
        return list(find_replacements(self.evaluation.preempted_pods, self.installed))

    @property
    def had_ties(self) -> bool:
        return bool(self.installed.ties.tie_count or self.updated.ties.tie_count)


def _iter_needed_replicas(manifests: Sequence[Manifest], live: ObjectStore) -> Iterator[Pod]:
    """Yield the owned pods that are only in `manifests`, unless their owner has enough replicas."""
    manifest_refs = {manifest.obj.ref for manifest in manifests}
    for pod in (m.obj for m in manifests if isinstance(m.obj, Pod) and not live.find(m.obj.ref)):
        direct_owner, top_owner = owners.get_direct_owner(pod), owners.get_owner(pod, live)
        if not (direct_owner and top_owner) or manifest_refs & {direct_owner, top_owner}:
            continue
        owner = live.find(direct_owner)
        siblings = (
            p
            for p in owners.list_owned_pods(top_owner, live)
            if owners.get_direct_owner(p) == direct_owner
        )
        active_count = sum(
            not (sibling.is_terminating or sibling.is_finished) for sibling in siblings
        )
        if not isinstance(owner, ScalableWorkload) or active_count < owner.workload_spec.replicas:
            yield pod


def _install(manifest: Manifest, simulation: Simulation, live: ObjectStore) -> WorkloadRun:
    workload = manifest.obj
    if not isinstance(workload, Workload):
        return _create_pod(manifest, simulation)
    if not (is_refused := bool(manifest.errors) or any(validate_workload(workload))):
        manifest = apply.add_object_quota_errors(manifest, simulation.cluster.store)
        is_refused = bool(manifest.errors)
    workload = apply.build_applied_workload(manifest, live)
    if is_refused:
        refused = build_pod_query(manifest, simulation.cluster)
        return WorkloadRun(manifest, get_desired_replicas(workload), blocked_query=refused)
    _check_can_simulate(workload, manifest)
    controller = simulation.get_controller(ref := simulation.deploy(workload))
    run = WorkloadRun(
        manifest, controller.desired_replicas, ref, len(controller.list_running_pods())
    )
    run.is_update = any(pod.spec.node_name for pod in controller.list_outdated_pods())
    run.initial_pods = [pod.ref for pod in controller.pods.values()]
    run.revision = controller.revision
    return run


def _check_can_simulate(workload: Workload, manifest: Manifest) -> None:
    """Raise InputError if `workload` cannot be simulated. One with a uid skips validation."""
    location = manifest.location
    if error := next(validate_strategy(workload), None):
        cause = f"{workload.ref}: {format_field_path(error.path)}: {error.cause}"
        raise InputError(cause, file=location.file, line=location.get_line(error.path))
    check_replica_limit(workload, location.file, location.get_line(("spec",)))


def _create_pod(manifest: Manifest, simulation: Simulation) -> WorkloadRun:
    query = build_pod_query(manifest, simulation.cluster)
    if query.is_rejected:
        return WorkloadRun(manifest, 1, blocked_query=query)
    if query.is_bound:
        simulation.put([query.pod])
        return WorkloadRun(manifest, 1, last_scheduled=query)
    simulation.create_pod(query)
    return WorkloadRun(manifest, 1)


def _record_install(run: WorkloadRun, evaluation: Evaluation[None]) -> None:
    simulation = evaluation.simulation
    if not run.controller:
        _record_pod_install(run, simulation)
        return
    controller = simulation.get_controller(run.controller)
    run.running = evaluation.get_workload(run.controller).running_pods
    # If every replica ran before an update, the pods that it takes down are reported as a deadlock.
    was_complete = run.is_update and run.initial_running_count >= run.desired_replicas
    run.placed = (
        run.desired_replicas if was_complete else min(len(run.running), run.desired_replicas)
    )
    if run.is_complete and run.is_update:
        run.rollout = _get_rollout_outcome(controller)
    _record_pods(run, controller, simulation)


def _record_pod_install(run: WorkloadRun, simulation: Simulation) -> None:
    ref = run.manifest.obj.ref
    if run.blocked_query:
        return
    if not (pod := simulation.get_pod(ref)):
        deleted = (entry for entry in simulation.log if isinstance(entry, PodDeleted))
        run.removal = next((entry.reason for entry in deleted if entry.pod.ref == ref), None)
        return
    if pod.needs_node:
        run.blocked_query = PodQuery.from_attempt(run.manifest, simulation.build_attempt(pod))
        return
    run.running, run.placed = [pod], 1
    if attempt := simulation.last_attempts.get(owners.get_direct_owner(pod) or ref):
        run.last_scheduled = PodQuery.from_attempt(run.manifest, attempt)


def _restart_workloads(runs: Sequence[WorkloadRun], simulation: Simulation) -> None:
    """Roll out each complete workload that the install did not update."""
    for run in runs:
        ref = run.controller
        if not (
            ref
            and run.is_complete
            and not run.rollout
            and simulation.get_controller(ref).has_rollout
        ):
            continue
        if simulation.get_controller(ref).is_paused:
            continue
        start = len(simulation.log)
        simulation.restart(ref)
        simulation.run_until_stable()
        controller = simulation.get_controller(ref)
        run.rollout, run.log = _get_rollout_outcome(controller), simulation.log[start:]
        _record_pods(run, controller, simulation)


def _get_rollout_outcome(controller: Controller) -> Rollout:
    return "completes" if controller.is_rolled_out else "deadlocks"


def _record_pods(run: WorkloadRun, controller: Controller, simulation: Simulation) -> None:
    owner = controller.revision.owner
    if owner and (attempt := simulation.last_attempts.get(owner.ref)):
        run.last_scheduled = PodQuery.from_attempt(run.manifest, attempt)
    if run.is_complete and run.rollout != "deadlocks":
        return
    pending_pods = sorted(
        controller.list_pending_pods(), key=lambda pod: not controller.is_current(pod)
    )
    if (
        attempt := simulation.build_attempt(pending_pods[0])
        if pending_pods
        else controller.rejected_attempt
    ):
        run.blocked_query = PodQuery.from_attempt(run.manifest, attempt)
    run.failure, run.blocked_simulation = (
        controller.find_blocker(simulation.cluster),
        simulation.fork(),
    )
