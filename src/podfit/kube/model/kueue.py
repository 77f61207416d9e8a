"""Kueue's record of a job that it queues."""

from typing import ClassVar

from podfit.kube.model.meta import ApiStruct, KubeObject
from podfit.kube.model.pod import Condition


class WorkloadStatus(ApiStruct, frozen=True):
    conditions: tuple[Condition, ...] = ()


class Workload(KubeObject, frozen=True):
    """A Kueue Workload, without its copy of the pod templates."""

    group_version: ClassVar[str] = "kueue.x-k8s.io/v1beta2"
    is_read_live: ClassVar[bool] = False

    status: WorkloadStatus = WorkloadStatus()

    @property
    def pending_message(self) -> str:
        unmet = {c.type: c.message for c in self.status.conditions if c.status == "False"}
        return unmet.get("QuotaReserved") or unmet.get("Admitted", "")
