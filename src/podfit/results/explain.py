"""The result types of `podfit explain`. Their fields are the JSON schema."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from msgspec import Struct

from podfit.kube.store.missing_inputs import Unchecked
from podfit.results.autoscaling import AutoscalerName
from podfit.results.changes import Change, Risk
from podfit.results.events import CrossCheck, Step
from podfit.results.harms import Harm, format_cost
from podfit.results.lint import Finding
from podfit.results.nodes import NodeRejections
from podfit.results.scheduling import Fit, ProfileSummary, Verdict

NoteCode = Literal[
    "pod-source",
    "field-origin",
    "ranking",
    "profile",
    "preemption",
    "preemption-ineffective",
    "node-name",
    "nominated",
    "held",
    "terminating",
    "finished",
    "node-rejects",
]


@dataclass(frozen=True)
class Note:
    code: NoteCode
    message: str


@dataclass(frozen=True)
class Blocked:
    """One rejection reason, and every node that it applies to."""

    plugin: str
    code: str
    message: str
    nodes: list[str]
    field_path: str = ""
    """The manifest field that causes the rejection."""
    hidden: list[str] = field(default_factory=list)
    """The nodes for which the scheduler's event omits this reason."""
    details: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The actual value on each node, such as its label or free amount."""


@dataclass(frozen=True)
class Preemption:
    node: str
    victims: list[str]


@dataclass(frozen=True)
class Preference:
    text: str
    met: bool
    """True if the highest-ranked node meets the preference."""
    weight: int | None = None


@dataclass(frozen=True)
class Fix:
    """Changes that made the pod schedulable when applied to a copy of the cluster."""

    summary: str
    risk: Risk
    nodes: list[str]
    changes: list[Change]
    """The changes, including the controllers' reactions, which `diff` and `commands` omit."""
    verdict: Verdict
    """After the fix: fits, preempts, or on partial data may-fit."""
    gives_up: str
    diff: list[str]
    commands: list[str]
    note: str
    """What applying the fix involves, such as recreating the pod."""
    manifest_command: str = ""
    """For an object that must be recreated, a command that prints its fixed manifest."""
    pool: str | None = None
    """The pool that adds a node, if the pod needs one after the fix."""
    places: int = 1
    """The number of pending replicas that run after the fix."""
    of: int = 1
    """The number of pending replicas before the fix."""
    still_waiting: int = 0
    """The number of replicas left pending. Below `of - places` if the fix scales down."""
    restarts: int = 0
    """The number of running replicas that the fix replaces."""
    at_once: bool = True
    """False if the pod is schedulable only after the rest of the rollout frees capacity."""
    drastic: bool = False
    """True if the fix works but is rarely acceptable, so a hint is shown first."""
    harms: list[Harm] = field(default_factory=list)
    """How the fix discards data or lowers availability. A harmful fix is never shown first."""
    cost: str = field(init=False)
    """`harms` as one phrase, or empty."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cost", format_cost(self.harms))


@dataclass(frozen=True)
class NonFix:
    """A plausible change that was simulated and did not work."""

    summary: str
    why: str


@dataclass(frozen=True)
class Hint:
    """Advice that could not be simulated."""

    code: str
    """Identifies the kind of advice, and stays the same when `text` is reworded."""
    text: str
    command: str = ""


class PoolBlocked(Struct, frozen=True):
    """One reason why a pool adds no node."""

    code: str
    message: str
    field: str
    """The field path in the pod's manifest, or in the pool's object."""


class Pool(Struct, frozen=True):
    name: str
    autoscaler: AutoscalerName | None
    takes: bool | None
    """Whether the pool can provision a node for the pod. None if the input is insufficient."""
    instance_types: list[str]
    blocked: list[PoolBlocked]
    instance_type: str | None
    """The most likely of `instance_types`."""
    selected: bool
    """True if the pod's selectors and tolerations match the pool."""
    notes: list[str]
    scheduler_refuses: str | None = None
    """Why the pod would not be schedulable on the node that the pool adds."""


class ScaleUp(Struct, frozen=True):
    """Whether an autoscaler adds a node for a pod that fits no existing node."""

    verdict: Literal["adds", "never", "unknown"]
    pool: str | None
    """The pool that would scale up, if that is certain."""
    pools: list[Pool]
    cross_check: CrossCheck | None = None
    """The comparison with the autoscaler's latest event for the pod."""

    @property
    def is_ineffective(self) -> bool:
        """True if a node is added, but the pod still stays Pending."""
        rejections = [pool.scheduler_refuses for pool in self.pools if pool.takes]
        return bool(rejections) and None not in rejections


class Pin(Struct, frozen=True):
    """A constraint that restricts a running pod to some nodes."""

    code: str
    message: str
    nodes: int
    """The number of nodes that the constraint allows."""


class SpreadCounts(Struct, frozen=True):
    """The current state of one of a running pod's topology spread constraints."""

    key: str
    max_skew: int
    required: bool
    counts: dict[str, int]
    """The matching pods in each domain, this one included."""


class Placement(Struct, frozen=True):
    """Why a pod is on its node, evaluated as if it were scheduled again now."""

    pins: list[Pin]
    ranking: list[Fit] | None = None
    """The feasible nodes, best first. None if the pod's node was fixed in advance."""
    rank: int | None = None
    """The 1-based rank of the current node. None if that node would now reject the pod."""
    behind: str | None = None
    """The main advantage of the best node over the current node."""
    sure: bool = True
    """True if no missing input could exclude a node in `ranking`."""
    spreads: list[SpreadCounts] = []
    replicas_beside: list[str] = []
    """The other pods of its workload on the same node."""


class Hold(Struct, frozen=True):
    """A queue, gate or component that keeps a pod waiting, even if nodes fit."""

    kind: Literal["queue", "gate", "suspended", "scheduler", "no-scheduler", "storage"]
    holder: str
    """Such as Kueue, a scheduler's or a CSI driver's name, or the gates of an unknown owner."""
    queue: str | None
    message: str | None
    """The holder's message, if the input has it."""
    meaning: str
    next_steps: list[Step]

    @property
    def identity(self) -> tuple[str, str, str | None]:
        """A key that is equal for pods with the same holder and queue."""
        return self.kind, self.holder, self.queue


class Competition(Struct, frozen=True):
    """The outcome for a pod's workload when all Pending pods are scheduled together."""

    scheduled: int
    pending: int
    """The number of the workload's Pending pods, of which `scheduled` get a node."""
    competitors: list[str]
    """Kind/namespace/name of the other workloads whose Pending pods take the pod's nodes."""


@dataclass(frozen=True)
class Explanation:
    """The nodes on which one pod is schedulable, and why the others reject it."""

    name: str
    kind: str
    verdict: Verdict
    total_nodes: int
    fits: Sequence[Fit] = field(default_factory=list)
    blocked: list[Blocked] = field(default_factory=list)
    event: str | None = None
    preemption: Preemption | None = None
    fixes: list[Fix] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    unchecked: list[Unchecked] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    non_fixes: list[NonFix] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    search_cut_short: bool = False
    """The search for fixes stopped at its budget."""
    preferences: list[Preference] = field(default_factory=list)
    cross_check: CrossCheck | None = None
    """The comparison with the real scheduler's message, if the input has one."""
    basis: str = "the input"
    """The data source that a may-fit verdict is based on."""
    only_node: str | None = None
    """The node that a DaemonSet's pod is for, or that a pod names."""
    same_as: str | None = None
    """The name of an earlier pod in the same report that has an identical result."""
    node: str | None = None
    """The node that the pod is already bound to."""
    waiting: list[str] = field(default_factory=list)
    """Why containers of a pod that has a node have not started."""
    rejections: NodeRejections | None = field(default=None, compare=False, repr=False)
    """`blocked`, grouped for podfit's own reports. Not part of the public interface."""
    scale_up: ScaleUp | None = None
    """None if the pod needs no node, or if no autoscaler is known."""
    placement: Placement | None = None
    """Set only for a bound pod."""
    ready: bool = False
    """The pod has a node, and is Ready there."""
    note_codes: list[NoteCode] = field(default_factory=list, repr=False)
    """The code of each entry of `notes`, in the same order."""
    hold: Hold | None = None
    """If set, reports show it as the primary cause."""
    profile: ProfileSummary | None = None
    """None for the default profile, and for a pod that the scheduler does not evaluate."""
    competition: Competition | None = None
    """Set if other Pending pods change the verdict. The result assumes that they are scheduled."""

    @property
    def coded_notes(self) -> list[Note]:
        return list(map(Note, self.note_codes, self.notes))

    def with_notes(self, notes: Sequence[Note]) -> Self:
        """Return a copy in which `notes` replace both `notes` and `note_codes`."""
        texts, codes = [note.message for note in notes], [note.code for note in notes]
        return replace(self, notes=texts, note_codes=codes)
