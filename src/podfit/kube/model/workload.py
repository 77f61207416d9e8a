"""Workloads: the objects whose controllers create pods."""

from collections.abc import Mapping
from typing import Any, ClassVar

from msgspec import field
from msgspec.structs import force_setattr, replace

from podfit.kube.model.applied_fields import encode_paths, iter_managed_paths
from podfit.kube.model.meta import (
    EMPTY,
    ApiStruct,
    FieldPath,
    Int32,
    KubeObject,
    Labels,
    LabelSelector,
    Metadata,
    Ref,
    get_at_path,
    get_type_info,
)
from podfit.kube.model.pod import PodSpec
from podfit.kube.model.storage import ClaimTemplate


class PodTemplate(ApiStruct, frozen=True):
    metadata: Metadata = Metadata()
    spec: PodSpec = PodSpec()


class Ordinals(ApiStruct, frozen=True):
    start: Int32 = 0


class RollingUpdate(ApiStruct, frozen=True):
    max_surge: Int32 | str | None = None
    max_unavailable: Int32 | str | None = None
    partition: Int32 = 0


class UpdateStrategy(ApiStruct, frozen=True):
    type: str = "RollingUpdate"
    rolling_update: RollingUpdate = RollingUpdate()


class ConditionPattern(ApiStruct, frozen=True):
    type: str = ""
    status: str = "True"


class FailureRule(ApiStruct, frozen=True):
    action: str = ""
    on_pod_conditions: tuple[ConditionPattern, ...] = ()


class FailurePolicy(ApiStruct, frozen=True):
    rules: tuple[FailureRule, ...] = ()


class WorkloadSpec(ApiStruct, frozen=True):
    """The combined spec of the apps and batch kinds, which share most fields."""

    template: PodTemplate = PodTemplate()
    selector: LabelSelector | None = None
    replicas: Int32 = 1
    strategy: UpdateStrategy = UpdateStrategy()
    update_strategy: UpdateStrategy = UpdateStrategy()
    service_name: str = ""
    pod_management_policy: str = "OrderedReady"
    parallelism: Int32 = 1
    completions: Int32 | None = None
    ordinals: Ordinals = Ordinals()
    volume_claim_templates: tuple[ClaimTemplate, ...] = ()
    completion_mode: str = ""
    manual_selector: bool = False
    suspend: bool = False
    paused: bool = False
    backoff_limit: Int32 | None = None
    backoff_limit_per_index: Int32 | None = None
    pod_failure_policy: FailurePolicy | None = None
    pod_replacement_policy: str = ""


class ManagedFieldsEntry(ApiStruct, frozen=True):
    manager: str = ""
    operation: str = ""
    subresource: str = ""
    fields: Mapping[str, Any] = field(default=EMPTY, name="fieldsV1")


class ManagedMetadata(Metadata, frozen=True):
    """Metadata with `managedFields`, which would be too slow to decode for every pod."""

    managed_fields: tuple[ManagedFieldsEntry, ...] = ()
    """Always empty after decoding. Only the annotations' `applied_fields` is kept."""

    def __post_init__(self) -> None:
        if self.managed_fields and self.annotations.applied_fields is None:
            record = _encode_managed_fields(self.managed_fields)
            force_setattr(self, "annotations", replace(self.annotations, applied_fields=record))
        force_setattr(self, "managed_fields", ())


def _encode_managed_fields(entries: tuple[ManagedFieldsEntry, ...]) -> str | None:
    """Return the record of the fields of Helm or server-side apply. None for an unknown tool."""
    writers = [entry for entry in entries if "f:spec" in entry.fields and not entry.subresource]
    appliers = [entry for entry in writers if entry.operation == "Apply" or "helm" in entry.manager]
    if not (appliers or all(entry.manager.startswith("kubectl") for entry in writers)):
        return None
    # Of several, the one with the selector applies the whole manifest.
    creators = [e for e in appliers if get_at_path(e.fields, ("f:spec", "f:selector")) is not None]
    return encode_paths(
        path
        for entry in creators or appliers
        for model in (PlainWorkload, CronJob)
        for path in iter_managed_paths(entry.fields, get_type_info(model))
    )


class Workload(KubeObject, frozen=True):
    is_merged_on_apply: ClassVar[bool] = True
    group_version: ClassVar[str] = "apps/v1"
    template_path: ClassVar[FieldPath] = ("spec", "template")

    @property
    def workload_spec(self) -> WorkloadSpec:
        raise NotImplementedError


class PlainWorkload(Workload, frozen=True):
    spec: WorkloadSpec = WorkloadSpec()

    @property
    def workload_spec(self) -> WorkloadSpec:
        return self.spec


class ReplicaStatus(ApiStruct, frozen=True):
    replicas: Int32 = 0


class Deployment(PlainWorkload, frozen=True):
    metadata: ManagedMetadata = ManagedMetadata()
    status: ReplicaStatus = ReplicaStatus()


class ReplicaSet(PlainWorkload, frozen=True):
    status: ReplicaStatus = ReplicaStatus()


class StatefulSetStatus(ReplicaStatus, frozen=True):
    update_revision: str = ""


class StatefulSet(PlainWorkload, frozen=True):
    metadata: ManagedMetadata = ManagedMetadata()
    status: StatefulSetStatus = StatefulSetStatus()


class DaemonSetStatus(ApiStruct, frozen=True):
    current_number_scheduled: Int32 = 0
    updated_number_scheduled: Int32 = 0

    @property
    def has_only_outdated_pods(self) -> bool:
        """True if the DaemonSet has pods, and all are from an earlier template."""
        return bool(self.current_number_scheduled and not self.updated_number_scheduled)


class DaemonSet(PlainWorkload, frozen=True):
    metadata: ManagedMetadata = ManagedMetadata()
    status: DaemonSetStatus = DaemonSetStatus()


class JobStatus(ApiStruct, frozen=True):
    succeeded: Int32 = 0
    failed: Int32 = 0


class Job(PlainWorkload, frozen=True):
    is_merged_on_apply: ClassVar[bool] = False
    group_version: ClassVar[str] = "batch/v1"

    status: JobStatus = JobStatus()


class JobTemplate(ApiStruct, frozen=True):
    spec: WorkloadSpec = WorkloadSpec()


class CronJobSpec(ApiStruct, frozen=True):
    job_template: JobTemplate = JobTemplate()
    suspend: bool = False


class CronJob(Workload, frozen=True):
    group_version: ClassVar[str] = "batch/v1"
    template_path: ClassVar[FieldPath] = ("spec", "jobTemplate", "spec", "template")

    metadata: ManagedMetadata = ManagedMetadata()
    spec: CronJobSpec = CronJobSpec()

    @property
    def workload_spec(self) -> WorkloadSpec:
        return self.spec.job_template.spec


class ReplicationControllerSpec(ApiStruct, frozen=True):
    template: PodTemplate = PodTemplate()
    selector: Labels = EMPTY
    replicas: Int32 = 1


class ReplicationController(Workload, frozen=True):
    group_version: ClassVar[str] = "v1"

    spec: ReplicationControllerSpec = ReplicationControllerSpec()

    @property
    def workload_spec(self) -> WorkloadSpec:
        selector = LabelSelector(self.spec.selector or self.spec.template.metadata.labels)
        return WorkloadSpec(self.spec.template, selector, self.spec.replicas)


WORKLOAD_KINDS = (
    Deployment,
    ReplicaSet,
    StatefulSet,
    DaemonSet,
    Job,
    CronJob,
    ReplicationController,
)
ScalableWorkload = Deployment | ReplicaSet | StatefulSet | ReplicationController


def with_replicas(workload: ScalableWorkload, replicas: int) -> Workload:
    return replace(workload, spec=replace(workload.spec, replicas=replicas))


class CustomResource(KubeObject, frozen=True):
    """A placeholder for a pod-creating resource, which a command must check or report as
    skipped.
    """

    own_kind: str = ""

    @property
    def ref(self) -> Ref:
        return Ref(self.own_kind, self.namespace, self.name)
