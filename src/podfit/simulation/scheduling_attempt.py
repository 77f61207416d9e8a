"""A scheduling attempt: one pod's admission and scheduling cycle."""

from collections.abc import Collection
from dataclasses import dataclass, field

from podfit.caching import cached_property
from podfit.kube.admission import limit_range, quota
from podfit.kube.admission.chain import (
    AdmissionResult,
    admit_pod,
    admit_replica,
    apply_server_defaults,
    readmit_pod,
)
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.kube.model.workload import Workload
from podfit.kube.revisions import Revision
from podfit.kube.store.missing_inputs import (
    GET_CLUSTER,
    GET_STORAGE,
    MissingInput,
    MissingInputs,
    build_hypothetical_entry,
    is_certain,
)
from podfit.kube.validation.field_error import FieldError
from podfit.kube.workloads import controllers, resource_claims
from podfit.results.scheduling import Verdict
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.cycle import SchedulingCycle
from podfit.scheduler.filtering import Rejection
from podfit.scheduler.plugins import claims
from podfit.simulation import volumes

_MISSING_BUDGETS = "a disruption budget could change the choice of node and victims"


@dataclass(frozen=True)
class SchedulingAttempt:
    """A pod, and the cluster state when the pod reaches the scheduler."""

    admission: AdmissionResult
    cluster: Cluster
    exists: bool = False
    """True if the pod is already stored, so that no quota can reject it."""
    is_bound: bool = False
    """True if the pod is already bound to a node."""
    new_claims: list[PersistentVolumeClaim] = field(default_factory=list)
    """The claims that are created for the pod."""

    @property
    def pod(self) -> Pod:
        return self.admission.pod

    @property
    def required_node(self) -> str | None:
        return controllers.get_required_node(self.pod)

    @cached_property
    def field_errors(self) -> list[FieldError]:
        return self.admission.errors

    @cached_property
    def quota_violations(self) -> list[quota.QuotaViolation]:
        if self.field_errors or self.exists:
            return []
        return list(quota.iter_pod_violations(self.pod, self.new_claims, self.cluster.store))

    @property
    def is_rejected(self) -> bool:
        """True if the API server would reject the pod's creation."""
        return bool(self.field_errors or self.quota_violations)

    @cached_property
    def cycle(self) -> SchedulingCycle:
        return SchedulingCycle(self.pod, self.cluster)

    @property
    def relevant_rejections(self) -> list[Rejection]:
        """The rejections, limited to `required_node` if the pod has one."""
        rejections = self.cycle.rejections
        if not (required := self.cluster.nodes.select_by_name(self.required_node or "")):
            return rejections
        return [
            rejection._replace(nodes=required)
            for rejection in rejections
            if rejection.nodes & required
        ]

    @cached_property
    def _missing_pod_inputs(self) -> list[MissingInput]:
        """The missing inputs about the pod itself, which affect every node."""
        missing_volumes = map(
            volumes.describe_missing_topology, claims.iter_claim_volumes(self.pod, self.cluster)
        )
        return [*self.admission.missing_inputs, *filter(None, missing_volumes)]

    @property
    def is_pod_known(self) -> bool:
        return is_certain(self._missing_pod_inputs)

    @property
    def missing_for_filters(self) -> MissingInputs:
        return MissingInputs([*self.cycle.missing_inputs, *self._missing_pod_inputs])

    @property
    def missing(self) -> MissingInputs:
        """All missing inputs that the result depends on."""
        missing = self.missing_for_filters
        if self.cycle.preemption.candidate and not self.cluster.store.is_kind_complete(
            PodDisruptionBudget
        ):
            missing.add(
                build_hypothetical_entry(
                    _MISSING_BUDGETS, self.cluster.coverage, [PodDisruptionBudget]
                )
            )
        return missing

    @property
    def confirmed_nodes(self) -> NodeSet:
        """The nodes on which the pod is schedulable regardless of missing inputs."""
        return self.cycle.target_nodes & ~self.cycle.undecided_nodes if self.is_pod_known else 0

    @cached_property
    def verdict(self) -> Verdict:
        if self.is_rejected:
            return "invalid"
        if self.is_bound:
            return "fits"
        if self.pod.spec.scheduling_gates:
            return "gated"
        if self.pod.is_terminating:
            return "pending"
        if self.confirmed_nodes:
            return "fits" if self.cycle.feasible else "preempts"
        return "may-fit" if self.cycle.target_nodes or self.cycle.nodes_unknown else "pending"

    @property
    def needs_node(self) -> bool:
        """True if an autoscaler would consider the pod."""
        return self.verdict == "pending" and not (self.required_node or self.pod.is_terminating)

    @property
    def is_schedulable(self) -> bool:
        return self.verdict in ("fits", "preempts", "may-fit") and bool(self.cycle.target_nodes)


def build_attempt(
    pod: Pod, cluster: Cluster, *, owner: Workload | None = None, example_pod: Pod | None = None
) -> SchedulingAttempt:
    """Return an attempt for the newly created `pod`, with its new claims added to `cluster`.

    `example_pod` is an admitted pod of the same workload.
    """
    exists = bool(cluster.store.find(pod.ref))
    new_claims = [c for c in controllers.build_claims(pod, owner) if not cluster.store.find(c.ref)]
    cluster = volumes.create_claims(exclude_pod(pod, cluster), new_claims)
    stored_claims = [apply_server_defaults(claim, cluster.store) for claim in new_claims]
    admission = run_admission(pod, cluster, example_pod)
    admission.errors += (
        FieldError(("spec", "volumes"), f"{cause} (claim {claim.name})")
        for claim in new_claims
        for cause in limit_range.iter_claim_violations(claim, cluster.store)
    )
    return SchedulingAttempt(admission, cluster, exists, new_claims=stored_claims)


def build_replica_attempt(
    revision: Revision, pod: Pod, cluster: Cluster, *, is_recreated: bool = False
) -> SchedulingAttempt:
    """Return an attempt for `pod` of `revision`. `is_recreated` means that its claims exist."""
    attempt = build_attempt(pod, cluster, owner=revision.owner, example_pod=revision.sample_pod)
    has_claims = revision.owner and revision.owner.workload_spec.volume_claim_templates
    if has_claims and not cluster.store.is_kind_complete(PersistentVolumeClaim, pod.namespace):
        description = "a StatefulSet's pod could have claims already, bound to volumes in some zone"
        command = GET_STORAGE if is_recreated else GET_CLUSTER
        attempt.admission.missing_inputs.append(MissingInput(description, command, is_recreated))
    return attempt


def run_admission(pod: Pod, cluster: Cluster, example_pod: Pod | None = None) -> AdmissionResult:
    """Admit the new `pod`. If it has server-set fields, it is a copy of an admitted pod."""
    store = cluster.store
    if pod.is_stored:
        return readmit_pod(pod, store)
    return admit_replica(pod, store, example_pod) if example_pod else admit_pod(pod, store)


def exclude_pod(pod: Pod, cluster: Cluster) -> Cluster:
    """Return `cluster` without the bound copy of `pod`, so that it does not block itself."""
    existing = cluster.store.get(Pod, pod.name, pod.namespace)
    return exclude_pods([existing], cluster) if existing and existing.spec.node_name else cluster


def exclude_pods(pods: Collection[Pod], cluster: Cluster) -> Cluster:
    """Return `cluster` without `pods`, releasing the devices that only they use."""
    freed = resource_claims.release_claims(pods, cluster.store)
    return cluster.fork(freed, remove=[pod.ref for pod in pods])
