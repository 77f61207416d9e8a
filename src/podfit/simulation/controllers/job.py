"""The Job controller, which counts each externally deleted pod as a failure."""

from collections.abc import Iterable

from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import CronJob, Job, Workload, WorkloadSpec
from podfit.kube.revisions import Revision
from podfit.kube.store.missing_inputs import GET_CLUSTER, MissingInput
from podfit.scheduler.cluster import Cluster
from podfit.simulation.api_server import ApiServer
from podfit.simulation.controllers.replica_set import ReplicaSetController
from podfit.simulation.failure_reasons import JobFailed, ReplacementFailure
from podfit.simulation.log import DeletionReason, PodDeleted, PodLogEntry

_DEFAULT_BACKOFF_LIMIT = 6
_MISSING_JOBS = MissingInput(
    "the input does not give the Jobs' backoffLimit, and a Job that is at it replaces no pod",
    GET_CLUSTER,
)


def is_suspended(workload: Workload) -> bool:
    return workload.workload_spec.suspend or (
        isinstance(workload, CronJob) and workload.spec.suspend
    )


def compute_parallelism(workload: Workload) -> int:
    """Return the number of concurrent pods of a Job, or of each Job of a CronJob."""
    body = workload.workload_spec
    if is_suspended(workload):
        return 0
    succeeded = workload.status.succeeded if isinstance(workload, Job) else 0
    remaining = body.parallelism if body.completions is None else body.completions - succeeded
    return max(min(body.parallelism, remaining), 0)


def get_desired_replicas(workload: Workload) -> int:
    """Return the number of concurrent pods of `workload`, which must not be a DaemonSet."""
    if isinstance(workload, Job | CronJob):
        return compute_parallelism(workload)
    return max(workload.workload_spec.replicas, 0)


class JobController(ReplicaSetController):
    def __init__(self, ref: Ref, pods: Iterable[Pod], revision: Revision) -> None:
        super().__init__(pods, revision)
        self._ref = ref
        self._failure_count = revision.owner.status.failed if isinstance(revision.owner, Job) else 0
        self._job_failure: JobFailed | None = None

    @property
    def _body(self) -> WorkloadSpec:
        return self.revision.owner.workload_spec if self.revision.owner else WorkloadSpec()

    def apply(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        super().apply(workload, revision, api)
        self.replicas = compute_parallelism(workload)

    def observe(self, entry: PodLogEntry, api: ApiServer) -> None:
        super().observe(entry, api)
        if isinstance(entry, PodDeleted) and self._needs_replacement(entry):
            self._job_failure = self._job_failure or self._predict_failure(entry.reason, api)
            self._failure_count += self._get_policy_action(entry.reason) != "Ignore"

    def is_policy_known(self, cluster: Cluster) -> bool:
        """A stored Job always has a `backoffLimit`, except in the first release's snapshots."""
        if job := self.revision.owner:
            return not job.is_stored or job.workload_spec.backoff_limit is not None
        return cluster.store.is_kind_complete(Job, self._ref.namespace)

    def would_replace(self, pod: Pod, api: ApiServer) -> bool:
        return not self._predict_failure(DeletionReason.REQUESTED, api)

    def _predict_failure(self, reason: DeletionReason, api: ApiServer) -> JobFailed | None:
        """Return the Job failure that deleting one more pod for `reason` would cause, if any."""
        body, action = self._body, self._get_policy_action(reason)
        if not self.is_policy_known(api.cluster):
            api.missing.add(_MISSING_JOBS)
        if action in ("FailJob", "FailIndex"):
            return JobFailed(self._ref, None)
        limits = (body.backoff_limit_per_index, body.backoff_limit, _DEFAULT_BACKOFF_LIMIT)
        limit = next(limit for limit in limits if limit is not None)
        # The status does not identify the failed index, so only a limit of 0 is certainly reached.
        failures = self._failure_count if body.backoff_limit_per_index is None else 0
        return JobFailed(self._ref, limit) if action != "Ignore" and failures >= limit else None

    def _get_policy_action(self, reason: DeletionReason) -> str:
        policy = self._body.pod_failure_policy
        for rule in policy.rules if policy and reason.is_disruption else ():
            if any(
                (c.type, c.status) == ("DisruptionTarget", "True") for c in rule.on_pod_conditions
            ):
                return rule.action
        return "Count"

    def list_active_pods(self) -> list[Pod]:
        """Include terminating pods if the replacement policy is Failed."""
        body = self._body
        policy = body.pod_replacement_policy or ("Failed" if body.pod_failure_policy else "")
        return list(self.pods.values()) if policy == "Failed" else super().list_active_pods()

    def sync(self, api: ApiServer) -> None:
        if not self._job_failure:
            super().sync(api)
        elif self._body.backoff_limit_per_index is None:
            api.delete_pods(
                (pod for pod in self.pods.values() if not pod.is_terminating),
                DeletionReason.JOB_FAILED,
            )

    def find_blocker(self, cluster: Cluster) -> ReplacementFailure | None:
        return self._job_failure or super().find_blocker(cluster)
