"""The simulation's events. Reconcilers observe them, and reports are built from them."""

from enum import Enum, auto

from msgspec import Struct

from podfit.kube.model.meta import Ref
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod


class DeletionReason(Enum):
    """The reason for a pod's deletion."""

    REQUESTED = auto()
    """An explicit deletion, as by `kubectl delete`."""
    SCALED_DOWN = auto()
    """The pod's controller scaled down, or is replacing the pod in a rollout."""
    EVICTED = auto()
    PREEMPTED = auto()
    TAINTED = auto()
    """The node has a NoExecute taint that the pod does not tolerate indefinitely."""
    NODE_DELETED = auto()
    JOB_FAILED = auto()
    """The pod's Job has failed, which deletes all its pods."""

    @property
    def is_disruption(self) -> bool:
        """Whether the pod gets the DisruptionTarget condition."""
        return self not in (
            DeletionReason.REQUESTED,
            DeletionReason.SCALED_DOWN,
            DeletionReason.JOB_FAILED,
        )


class PodCreated(Struct, frozen=True):
    pod: Pod
    replaces: Ref | None


class PodRejected(Struct, frozen=True):
    """Admission rejected the creation of the pod."""

    pod: Pod


class PodScheduled(Struct, frozen=True):
    """A pod that must wait for a disk is not ready, and is logged again when it starts."""

    pod: Pod


class PodDeleted(Struct, frozen=True):
    pod: Pod
    """The pod before its deletion."""
    reason: DeletionReason
    is_terminating: bool = False
    """True if the pod stays Terminating because its node is unreachable."""


class NodeAdded(Struct, frozen=True):
    node: Node


class ScaledUp(Struct, frozen=True):
    """An autoscaler has added a node."""

    node: str
    pool: str
    instance_type: str | None


class NodeUpdated(Struct, frozen=True):
    node: Node
    previous: Node


class ObjectsUpdated(Struct, frozen=True):
    """Objects were created or replaced by a step or an autoscaler."""


class ObjectsDeleted(Struct, frozen=True):
    """Objects other than pods were deleted."""


PodLogEntry = PodCreated | PodRejected | PodScheduled | PodDeleted
LogEntry = PodLogEntry | NodeAdded | ScaledUp
WatchEvent = LogEntry | NodeUpdated | ObjectsUpdated | ObjectsDeleted
"""An event that reconcilers observe. Only a `LogEntry` is logged."""
