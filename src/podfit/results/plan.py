"""The result types of `podfit plan`. Their fields are the JSON schema.

A field named `*_ref` or `*_refs` identifies an object for podfit's own code, and is not in the
JSON. The public name of that object is derived from it.
"""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from podfit.kube.model.meta import Ref
from podfit.kube.store.missing_inputs import Unchecked, is_certain
from podfit.kube.workloads.pod_names import describe_pod_name
from podfit.results.autoscaling import NodesAdded
from podfit.results.explain import Explanation, Fix
from podfit.results.lint import Finding
from podfit.results.scheduling import ProfileSummary

Rollout = Literal["completes", "deadlocks"]
ControlPlaneLoss = Literal["api-server", "etcd-quorum"]
PlanVerdict = Literal["holds", "falls-short", "undecided"]


@dataclass(frozen=True)
class Headroom:
    more: int
    """The number of additional replicas that fit without preemption."""
    stopped_by: str | None
    """Why the next replica does not fit. None if the counting limit was reached first."""
    reasons: list[str] = field(default_factory=list)
    """`stopped_by` as reason codes."""


@dataclass(frozen=True)
class NodesNeeded:
    like: dict[str, int]
    """The number of copies needed of each node. Empty if adding nodes does not help."""
    text: str


@dataclass(frozen=True)
class Autoscaling:
    """A HorizontalPodAutoscaler or a ScaledObject."""

    name: str
    minimum: int
    maximum: int
    maximum_fits: bool | None
    """None if the input is insufficient."""
    fitting: int | None
    """How many replicas fit, up to the maximum."""


@dataclass(frozen=True)
class WorkloadPlan:
    workload_ref: Ref
    name: str = field(init=False)
    """Kind/namespace/name."""
    wanted: int
    placed: int
    nodes: dict[str, int]
    rollout: Rollout | None
    """None unless all replicas were scheduled, and for kinds without rolling updates."""
    zones: dict[str, int] = field(default_factory=dict)
    update: bool = False
    """True if the workload already exists in the cluster."""
    strategy: str = ""
    steps: list[str] = field(default_factory=list)
    """The steps of a rollout that deadlocks, up to the deadlock."""
    stuck: Explanation | None = None
    """The first pod that does not fit, in the install or in the rollout."""
    fixes: list[Fix] = field(default_factory=list)
    """Fixes, each verified against the whole plan."""
    search_cut_short: bool = False
    findings: list[Finding] = field(default_factory=list)
    """Problems that the scheduler does not detect, such as a disk that cannot be attached."""
    headroom: Headroom | None = None
    nodes_needed: NodesNeeded | None = None
    notes: list[str] = field(default_factory=list)
    autoscaling: Autoscaling | None = None
    as_before: bool = False
    """True if the workload also fails without the change, so `only_changed` ignores it."""

    may_scale_up: bool = False
    """True if a pod is unschedulable, and it is unknown whether an autoscaler adds a node."""
    before: int = 0
    """The number of ready replicas before the manifest is applied."""
    minimum: int = 0
    """The lowest number of ready replicas while it is applied."""
    after: int = 0
    """The number of ready replicas once the cluster is stable."""
    cause: str = ""
    """If replicas are missing or the rollout deadlocks, why, as in `Move.cause`."""

    def __post_init__(self) -> None:
        vars(self).update(name=self.workload_ref.qualified_name)

    @property
    def falls_short(self) -> bool:
        if any(finding.severity == "error" for finding in self.findings):  # kubectl rejects it.
            return True
        if self.workload_ref.kind == "DaemonSet" and self.before and not self.wanted:
            return True  # Unlike `replicas: 0`, a selector that matches no node shows no intent.
        if self.as_before or self.may_scale_up:
            return False
        if self.stuck and self.stuck.verdict == "may-fit":  # The input has no nodes.
            return False
        return self.placed < self.wanted or self.rollout == "deadlocks" or self.stuck is not None


@dataclass(frozen=True)
class Move:
    """The outcome for one pod that is evicted, lost or Pending."""

    pod_ref: Ref
    owner_ref: Ref | None
    pod: str = field(init=False)
    owner: str = field(init=False)
    """Kind/namespace/name, or empty."""
    node: str | None
    """The node on which the pod or its replacement is scheduled, if any."""
    why: str = ""
    """Why `node` is None."""
    cause: str = ""
    """`why` as a code, such as unschedulable or job-failed."""
    reasons: list[str] = field(default_factory=list)
    """The codes for why the pod is not created, or why its closest node rejects it."""
    may_scale_up: bool = False
    """True if it is unknown whether an autoscaler adds a node for the pod."""

    def __post_init__(self) -> None:
        owner = self.owner_ref.qualified_name if self.owner_ref else ""
        vars(self).update(pod=self.pod_ref.full_name, owner=owner)

    @property
    def workload_ref(self) -> Ref:
        """The pod's owner, or the pod itself if it has none."""
        return self.owner_ref or self.pod_ref

    @property
    def pod_description(self) -> str:
        """`pod`, unless that is the placeholder name of a simulated pod."""
        return describe_pod_name(self.pod, self.owner_ref)

    @property
    def blocks_drain(self) -> bool:
        """True if the drain never finishes, whether or not the pod is replaced."""
        return self.cause in ("stuck-terminating", "not-evicted")


@dataclass(frozen=True)
class BlockingBudget:
    """A disruption budget that refuses some evictions."""

    budget_ref: Ref
    pod_refs: list[Ref]
    budget: str = field(init=False)
    pods: list[str] = field(init=False)
    why: str
    cause: Literal["too-few-healthy", "no-scale", "several-budgets"] = "too-few-healthy"
    healthy: int = 0
    needed: int | None = None
    remedy: str = ""
    """An unverified hint, for a budget whose controller would revert any edit."""

    def __post_init__(self) -> None:
        pods = [ref.full_name for ref in self.pod_refs]
        vars(self).update(budget=self.budget_ref.full_name, pods=pods)


LossCause = Literal["local-volume", "host-path", "static-pod", "volume-topology", "idle-workload"]


@dataclass(frozen=True)
class Loss:
    """An object that is destroyed, or left without an eligible node, when `node` is deleted."""

    node: str
    object_ref: Ref
    kind: str = field(init=False)
    name: str = field(init=False)
    cause: LossCause
    used_by: str | None = None
    """The claim of a PersistentVolume, as namespace/name."""
    path: str | None = None
    """The directory of a hostPath volume."""

    def __post_init__(self) -> None:
        vars(self).update(kind=self.object_ref.kind, name=self.object_ref.full_name)

    @property
    def is_destroyed(self) -> bool:
        return self.cause in ("local-volume", "host-path", "static-pod")

    @property
    def is_certain(self) -> bool:
        """False for a static pod, whose manifest a replacement node's image may include."""
        return self.cause != "static-pod"


AvailabilityOutcome = Literal["recovered", "degraded", "unavailable"]


@dataclass(frozen=True)
class WorkloadAvailability:
    """The ready replicas of a workload or a bare pod before, during and after an outage."""

    workload_ref: Ref
    name: str = field(init=False)
    """Kind/namespace/name."""
    before: int
    minimum: int
    after: int
    required: int
    """The ready replicas that its PodDisruptionBudget requires, and at least 1."""
    outcome: AvailabilityOutcome
    """If replicas are missing afterwards: degraded with `required` or more, else unavailable."""
    budget: str | None = None
    """The PodDisruptionBudget behind `required`, as namespace/name."""

    def __post_init__(self) -> None:
        vars(self).update(name=self.workload_ref.qualified_name)


@dataclass(frozen=True)
class Outage:
    name: str
    """As in "drain worker-1" or "lose zone=a"."""
    nodes: list[str]
    moved: list[Move]
    stuck: list[Move]
    unmanaged_refs: list[Ref]
    unmanaged: list[str] = field(init=False)
    """Pods that no controller recreates."""
    blocked: list[BlockingBudget]
    displaced: list[Move]
    """Pods of other nodes that the replacements preempt."""
    notes: list[str] = field(default_factory=list)
    unjudged: list[str] = field(default_factory=list)
    """Pods on the nodes whose controllers and scheduling rules are not in the input."""
    local_data: list[str] = field(default_factory=list)
    """Pods that lose the data in an emptyDir volume."""
    command: str = ""
    """For a drain, the kubectl command with the flags that it needs."""
    fixes: list[Fix] = field(default_factory=list)
    """Fixes, each verified by simulating the outage again."""
    search_cut_short: bool = False
    as_before: int = 0
    """The number of pods that `only_changed` omits, because they also fail without the change."""
    nodes_added: list[NodesAdded] = field(default_factory=list)
    workloads: list[WorkloadAvailability] = field(default_factory=list)
    """Each workload whose ready count changes, except by the DaemonSet pods of `nodes`."""
    control_plane_loss: ControlPlaneLoss | None = None
    """How the outage stops the control plane, if it does."""
    allows_degraded: bool = False
    """If True, the `stuck` and `displaced` pods of a degraded workload are not failures."""

    def __post_init__(self) -> None:
        vars(self).update(unmanaged=[ref.full_name for ref in self.unmanaged_refs])

    @property
    def blocked_pod_refs(self) -> set[Ref]:
        """The pods whose eviction a budget refuses."""
        return {ref for budget in self.blocked for ref in budget.pod_refs}

    @property
    def failed_moves(self) -> list[Move]:
        """The pods that are not rescheduled, except those that `allows_degraded` tolerates."""
        tolerated = {
            workload.workload_ref
            for workload in (self.workloads if self.allows_degraded else ())
            if workload.after >= workload.required
        }
        moves = (*self.stuck, *self.displaced)
        return [
            move
            for move in moves
            if move.blocks_drain or not (move.node or move.workload_ref in tolerated)
        ]

    @property
    def failures(self) -> int:
        """The number of pods that are not evicted, or not rescheduled.

        The loss of the control plane counts as one more.
        """
        pod_count = len(self.failed_moves) + len(self.unmanaged) + len(self.blocked_pod_refs)
        return pod_count + bool(self.control_plane_loss)

    @property
    def falls_short(self) -> bool:
        """True if the outage fails regardless of what an unknown autoscaler does."""
        return self.failures > sum(move.may_scale_up for move in self.failed_moves)

    @property
    def survives(self) -> bool:
        return not self.failures


def get_init_arguments(outage: Outage) -> dict[str, Any]:
    """Return the fields of `outage` that the constructor of a subclass accepts."""
    return {spec.name: getattr(outage, spec.name) for spec in fields(Outage) if spec.init}


@dataclass(frozen=True, kw_only=True)
class RollStep(Outage):
    """The replacement of one node."""

    node: str
    new_node: str
    """The name of the node that replaces `node`."""


DowntimeCause = Literal["stays-down", "waits-for-node", "evicted-together", "one-replica"]
"""From the longest downtime to the shortest."""


@dataclass(frozen=True)
class Downtime:
    """A workload of which, at some moment, no replica runs."""

    workload_ref: Ref
    workload: str = field(init=False)
    """Kind/namespace/name."""
    replicas: int
    times: int
    cause: DowntimeCause

    def __post_init__(self) -> None:
        vars(self).update(workload=self.workload_ref.qualified_name)


@dataclass(frozen=True)
class ProtectedObject:
    """A pod or a node that forbids the autoscalers to disrupt it."""

    name: str
    node: str
    annotation: str


@dataclass(frozen=True, kw_only=True)
class Roll(Outage):
    """A rolling replacement of nodes. The inherited fields aggregate all steps."""

    outcome: Literal["completes", "sticks"]
    sticks_at: str | None
    steps: list[RollStep]
    """All steps. Those after `sticks_at` assume that the blocked drain was forced."""
    surge: int
    instance_type: str | None
    down: list[Downtime]
    protected: list[ProtectedObject]
    data_loss: list[Loss] = field(default_factory=list)
    """What is destroyed with the old nodes."""
    stranded: list[Loss] = field(default_factory=list)
    """The volumes and idle workloads for which no node is eligible afterwards."""

    @property
    def losses(self) -> list[Loss]:
        return [*self.data_loss, *self.stranded]

    @property
    def falls_short(self) -> bool:
        return super().falls_short or any(loss.is_certain for loss in self.losses)


KeepCause = Literal[
    "control-plane",
    "serverless",
    "annotation",
    "unknown",
    "unmanaged",
    "budget",
    "pod",
    "preempts",
    "margin",
    LossCause,
]


@dataclass(frozen=True)
class KeptNode:
    node: str
    why: str
    cause: KeepCause
    pod: str | None = None
    budget: str | None = None
    losses: list[Loss] = field(default_factory=list)
    """What deleting the node would destroy or strand."""


@dataclass(frozen=True)
class Saving:
    per_hour: float
    """In the currency of the instance types' prices."""
    priced: int
    """The number of removable nodes whose price is known."""


@dataclass(frozen=True, kw_only=True)
class Shrink(Outage):
    """A node removal. The inherited fields describe draining all removable nodes together."""

    removable: list[str]
    """A set that is safe to remove, but not proven to be the largest."""
    tight: bool
    """True if removing another set of this size fails."""
    kept: list[KeptNode]
    bound: int | None
    """An upper bound on removable nodes, from resource totals alone. None if those are unknown."""
    saving: Saving | None


@dataclass(frozen=True)
class NodeAddition:
    """Nodes that are added before any other step of the plan."""

    like: str
    nodes: list[str]
    zones: dict[str, int]
    landed: list[Move]
    """The cluster's Pending pods that are scheduled once the nodes are added."""
    still_pending: list[Move]
    notes: list[str]


@dataclass(frozen=True)
class Plan:
    workloads: list[WorkloadPlan]
    outages: list[Outage]
    displaced: list[Move]
    """Pods of other workloads that the install preempts, or starves (cause `starved`)."""
    notes: list[str]
    """Notes on outcomes that depend on tie-breaking or on pod order."""
    unchecked: list[Unchecked]
    refused: list[Finding] = field(default_factory=list)
    """Updates to non-workload objects that the API server rejects."""
    hangs_on_ties: bool = False
    """True if the plan succeeds as simulated, but fails with other tie-breaking."""
    nodes_added: list[NodesAdded] = field(default_factory=list)
    """The nodes added for the install and its updates, and for the outage that needs the most."""
    added: NodeAddition | None = None
    roll: Roll | None = None
    shrink: Shrink | None = None
    profiles: list[ProfileSummary] = field(default_factory=list)
    """The non-default profiles that existing and new pods use."""
    data_loss: list[Loss] = field(default_factory=list)
    """What the plan destroys by deleting nodes."""

    @property
    def disruptions(self) -> list[Outage]:
        """Every operation that removes pods from nodes, in simulation order."""
        return [*filter(None, (self.roll, self.shrink)), *self.outages]

    @property
    def verdict(self) -> PlanVerdict:
        if self.falls_short:
            return "falls-short"
        moves = (move for outage in self.disruptions for move in outage.failed_moves)
        may_scale_up = any(workload.may_scale_up for workload in self.workloads) or any(
            move.may_scale_up for move in (*self.displaced, *moves)
        )
        is_undecided = self.hangs_on_ties or may_scale_up or not is_certain(self.unchecked)
        return "undecided" if is_undecided else "holds"

    @property
    def falls_short(self) -> bool:
        if self.refused or any(not (move.node or move.may_scale_up) for move in self.displaced):
            return True
        return any(workload.falls_short for workload in self.workloads) or any(
            outage.falls_short for outage in self.disruptions
        )
