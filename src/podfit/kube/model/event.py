"""Events of the scheduler and the autoscalers."""

from podfit.kube.model.meta import ApiStruct, KubeObject

FAILED_SCHEDULING = "FailedScheduling"
CLUSTER_AUTOSCALER_REASONS = (
    "TriggeredScaleUp",
    "NotTriggerScaleUp",
    "FailedScaleUp",
    "FailedToScaleUpGroup",
    "ScaleUpFailed",
    "ScaleUpTimedOut",
    "ScaledUpGroup",
)
"""The first three are reported on a pod, and the others on the status ConfigMap."""
NOMINATED = "Nominated"
"""Karpenter's reason for a pod assigned to a node or NodeClaim; otherwise FailedScheduling."""
KARPENTER_REASONS = (
    NOMINATED,
    "InsufficientCapacityError",
    "NodeClassNotReady",
    "NoCompatibleInstanceTypes",
)
HOLD_REASONS = {
    "PersistentVolumeClaim": ("FailedBinding", "ProvisioningFailed"),
    "Pod": ("Scheduling", "PodUnschedulable"),  # YuniKorn's
    "Workload": ("Pending",),  # Kueue's
}
"""Reasons for waiting, keyed by the kind of the involved object."""
_SCHEDULING_REASONS = {FAILED_SCHEDULING, *CLUSTER_AUTOSCALER_REASONS, *KARPENTER_REASONS}


class ObjectReference(ApiStruct, frozen=True):
    kind: str = ""
    name: str = ""
    uid: str = ""


class EventSeries(ApiStruct, frozen=True):
    last_observed_time: str | None = None


class Event(KubeObject, frozen=True):
    """An event. Only scheduling events may be shown or stored, as others can quote a command."""

    involved_object: ObjectReference = ObjectReference()
    reason: str = ""
    message: str = ""
    event_time: str | None = None
    last_timestamp: str | None = None
    series: EventSeries = EventSeries()

    @property
    def is_scheduling_event(self) -> bool:
        return self.reason in _SCHEDULING_REASONS or self.has_hold_reason

    @property
    def has_hold_reason(self) -> bool:
        return self.reason in HOLD_REASONS.get(self.involved_object.kind, ())

    @property
    def last_seen(self) -> str:
        return self.series.last_observed_time or self.last_timestamp or self.event_time or ""
