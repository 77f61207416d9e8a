"""The evaluation of changes for all the replicas of one workload, for `explain` and `try`."""

from collections.abc import Sequence

from msgspec import Struct

from podfit.diagnosis.pod_query import build_pod_query
from podfit.fixes.replica_group import ReplicaGroup
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import ScalableWorkload, Workload, with_replicas
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.manifest import patches
from podfit.manifest.document import Manifest
from podfit.manifest.patches import Operation
from podfit.scheduler.cluster import Cluster
from podfit.simulation.changes import (
    Change,
    Patch,
    apply_to_manifest,
    is_patch_of,
    modifies_template,
)
from podfit.simulation.evaluator import Evaluation, WorkloadOutcome, evaluate_changes, roll_out
from podfit.simulation.log import PodDeleted
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.simulation import Simulation, list_pending_pods


class ReplicaOutcome(Struct, frozen=True):
    evaluation: Evaluation[None]
    workload: WorkloadOutcome | None
    """None if the pods were created without their controller."""
    has_new_template: bool
    scheduled_pods: list[Pod]
    """The replicas that got a node in the evaluation."""
    missing_count: int
    blocked_attempt: SchedulingAttempt | None
    """The attempt of the first replica that is Pending or refused."""

    def list_attempts(self) -> list[SchedulingAttempt]:
        """Return the last successful attempt for each direct owner in `scheduled_pods`."""
        keys = dict.fromkeys(owners.get_direct_owner(pod) or pod.ref for pod in self.scheduled_pods)
        return list(filter(None, map(self.evaluation.simulation.last_attempts.get, keys)))


class ReplicaEvaluator:
    """Other workloads' Pending pods compete only if they have a higher priority."""

    def __init__(self, group: ReplicaGroup) -> None:
        self.group = group
        self._clusters_with_owner: dict[Ref, Cluster] = {}
        """The cluster with an inferred owner added, kept so that its cache is reused."""

    def evaluate(
        self, changes: Sequence[Change], workload: Manifest | None, min_new_pods: int = 0
    ) -> ReplicaOutcome:
        """Evaluate `changes` through the controller of `workload`. Raises InputError.

        If `workload` is None, `changes` patch `group.manifest`, and each Pending pod is recreated.
        """
        group = self.group
        manifest = workload or group.manifest
        cluster = group.cluster
        if isinstance(manifest.obj, Pod):
            cluster = group.query.cluster
        elif not group.template:
            if manifest.obj.ref not in self._clusters_with_owner:
                self._clusters_with_owner[manifest.obj.ref] = cluster.fork([manifest.obj])
            cluster = self._clusters_with_owner[manifest.obj.ref]
        if changes and all(is_patch_of(manifest.obj.ref, change) for change in changes):
            start = Simulation(cluster)
        else:
            start = cluster.get_cached(_schedule_higher_priorities, group.query.pod.priority)
        submitter = _ReplicaSubmitter(group, manifest, bool(workload), min_new_pods)
        return submitter.build_outcome(evaluate_changes(start, changes, submitter=submitter))


def _schedule_higher_priorities(cluster: Cluster, priority: int) -> Simulation:
    """Return the stable state after each Pending pod above `priority` has had its attempt.

    The pods that stay Pending remain queued, and so compete for capacity that a change frees.
    """
    simulation = Simulation(cluster)
    simulation.enqueue(
        pod
        for pod in cluster.store.get_index(list_pending_pods, Pod)
        if pod.priority > priority and cluster.scheduler.has_profile_for(pod)
    )
    simulation.run_until_stable()
    return simulation


class _ReplicaSubmitter:
    def __init__(
        self,
        group: ReplicaGroup,
        manifest: Manifest,
        uses_controller: bool,
        min_new_pods: int,
    ) -> None:
        self.manifest, self._group, self._uses_controller = manifest, group, uses_controller
        self._min_new_pods = min_new_pods
        self._controller: Ref | None = None
        self._pod_refs: list[Ref] = []
        self._refusal: SchedulingAttempt | None = None
        self._has_new_template = False

    def submit(self, simulation: Simulation, manifest: Manifest | None) -> None:
        assert manifest
        patch = list(patches.iter_patch_operations(self.manifest.data, manifest.data))
        self._has_new_template = modifies_template(manifest.obj, patch)
        queued_refs = (pod.ref for pod in self._group.pending)
        simulation.enqueue(list(filter(None, map(simulation.get_pod, queued_refs))))
        if self._uses_controller:
            self._roll_out(simulation, manifest)
            return
        if self._group.live_pod:
            self._recreate_pending_pods(simulation, patch)
        self._create_pods(simulation, manifest)

    def _roll_out(self, simulation: Simulation, manifest: Manifest) -> None:
        workload = manifest.get_valid_object()
        assert isinstance(workload, Workload)
        if self._min_new_pods and isinstance(workload, ScalableWorkload):
            replicas = len(self._group.running) + self._min_new_pods
            workload = with_replicas(workload, max(workload.workload_spec.replicas, replicas))
        self._controller = roll_out(simulation, workload, has_new_template=self._has_new_template)

    def _recreate_pending_pods(self, simulation: Simulation, patch: list[Operation]) -> None:
        patched_pods: dict[bytes, Pod] = {}
        copies = []
        for pod in self._group.pending:
            if (key := compute_replica_key(pod)) not in patched_pods:
                obj = apply_to_manifest(
                    [Patch(pod.ref, patch)], Manifest.from_object(pod), simulation
                ).get_valid_object()
                assert isinstance(obj, Pod)
                patched_pods[key] = obj
            copies.append(patched_pods[key].with_metadata(name=pod.name))
        simulation.add_pending_pods(copies)
        self._pod_refs += (pod.ref for pod in copies)

    def _create_pods(self, simulation: Simulation, manifest: Manifest) -> None:
        for index in range(len(self._pod_refs), self._pod_count):
            attempt = build_pod_query(manifest, simulation.cluster, copy_index=index)
            if attempt.is_rejected:
                self._refusal = attempt
                return
            if attempt.pod.metadata.controller:  # Or its owner would delete it as surplus.
                simulation.add_expected_pods([attempt.pod])
            simulation.create_pod(attempt)
            self._pod_refs.append(attempt.pod.ref)
            if isinstance(manifest.obj, Workload):  # Its next pod would have the same name.
                manifest = Manifest.from_object(attempt.pod)

    @property
    def _pod_count(self) -> int:
        group = self._group
        return max(
            len(group.pending) if group.live_pod else group.waiting_count, self._min_new_pods, 1
        )

    def build_outcome(self, evaluation: Evaluation[None]) -> ReplicaOutcome:
        simulation = evaluation.simulation
        if workload := evaluation.get_workload(self._controller) if self._controller else None:
            old_refs = {pod.ref for pod in self._group.running}
            old_refs -= {e.pod.ref for e in evaluation.log if isinstance(e, PodDeleted)}
            scheduled = [pod for pod in workload.running_pods if pod.ref not in old_refs]
            pending, refusal = workload.pending_pods, workload.refusal
            missing_count = workload.missing_count
        else:
            pods = list(filter(None, map(simulation.get_pod, self._pod_refs)))
            scheduled = [pod for pod in pods if pod.spec.node_name]
            pending, refusal = [pod for pod in pods if not pod.spec.node_name], self._refusal
            missing_count = self._pod_count - len(scheduled)
        blocked_attempt = simulation.build_attempt(pending[0]) if pending else refusal
        return ReplicaOutcome(
            evaluation,
            workload,
            self._has_new_template,
            scheduled,
            missing_count,
            blocked_attempt,
        )
