"""Reasons why a desired pod is not running."""

from typing import ClassVar

from msgspec import Struct

from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.simulation.scheduling_attempt import SchedulingAttempt


class ReplacementFailure(Struct, frozen=True):
    code: ClassVar[str]
    """The `cause` in reports."""


class Unschedulable(ReplacementFailure, frozen=True):
    code = "unschedulable"
    attempt: SchedulingAttempt


class VolumeUnreachable(Unschedulable, frozen=True):
    """The pod's volume is accessible only from the drained or failed nodes."""

    code = "volume-left-behind"
    is_zonal: bool


class SpreadCountsOutage(Unschedulable, frozen=True):
    """The unavailable nodes form the spread's minimum domain, so all others exceed `maxSkew`."""

    code = "spread-counts-outage"
    is_zonal: bool


class CapacityTaken(ReplacementFailure, frozen=True):
    """An already Pending pod is scheduled into the freed capacity first."""

    code = "place-taken"
    competing_pod: Pod


class NotCreated(ReplacementFailure, frozen=True):
    """Admission rejects the pod, for example because of a quota or a LimitRange."""

    code = "not-created"
    attempt: SchedulingAttempt


class NoController(ReplacementFailure, frozen=True):
    code = "no-controller"


class WaitsForPod(ReplacementFailure, frozen=True):
    """The StatefulSet is blocked until `pod` is ready."""

    code = "waits-for-pod"
    pod: Pod


class MinAvailableReached(ReplacementFailure, frozen=True):
    """A rolling update cannot delete another old pod without exceeding `maxUnavailable`."""

    code = "must-stay-available"
    min_available: int


class NodeUnavailable(ReplacementFailure, frozen=True):
    """A DaemonSet's pod stays Terminating on `node`, and counts against `maxUnavailable`."""

    code = "node-unavailable"
    node: str


class JobFailed(ReplacementFailure, frozen=True):
    code = "job-failed"
    job: Ref
    backoff_limit: int | None
    """None if the pod failure policy caused the failure."""


class NeedsForceDelete(ReplacementFailure, frozen=True):
    """The pod stays Terminating on an unreachable node, which blocks its replacement."""

    code = "needs-force-delete"


class NeverEvicted(ReplacementFailure, frozen=True):
    """The pod tolerates the unreachable taint indefinitely."""

    code = "never-evicted"


class EvictionsStopped(ReplacementFailure, frozen=True):
    """The node lifecycle controller does not set the NoExecute taint on the pod's node."""

    code = "evictions-stopped"


class ControlPlaneDown(ReplacementFailure, frozen=True):
    code = "control-plane-down"


class StuckTerminating(ReplacementFailure, frozen=True):
    """The deleted pod is never removed, so the drain of `node` never finishes."""

    code = "stuck-terminating"
    node: str
    finalizers: tuple[str, ...] = ()
    """Empty if the cause is that `node` is unreachable."""


class SameNode(ReplacementFailure, frozen=True):
    """The replacement is scheduled on a drained or failed node."""

    code = "same-node"
    node: str
    is_named_in_template: bool


class VolumeAttachedElsewhere(ReplacementFailure, frozen=True):
    """The pod is scheduled, but its ReadWriteOnce `claim` is attached to the other `node`."""

    code = "multi-attach"
    claim: str
    node: str


class RolloutPaused(ReplacementFailure, frozen=True):
    """The Deployment is paused, so it creates no pod from its new template."""

    code = "paused"
