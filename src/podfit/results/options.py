"""The result of `podfit try`. The JSON report has the same fields."""

from dataclasses import dataclass, field
from typing import Literal

from podfit.kube.store.missing_inputs import Unchecked
from podfit.results.changes import Risk
from podfit.results.harms import Harm

Outcome = Literal["works", "no-effect", "misses-goal", "worse", "invalid"]


@dataclass(frozen=True)
class OptionResult:
    name: str
    outcome: Outcome
    risk: Risk
    nodes: list[str]
    """The feasible nodes; with several copies, the nodes on which they were scheduled."""
    why: str
    unchecked: list[Unchecked] = field(default_factory=list)
    """The missing input that the outcome depends on."""
    harms: list[Harm] = field(default_factory=list)
    """How an option that works discards data or lowers availability."""
    cost: str = ""
    """`harms` as one phrase, or empty."""
    undecided: bool = False
    """True if the inputs in `unchecked` could change whether the option works."""


@dataclass(frozen=True)
class OptionsReport:
    options: list[OptionResult]
    best: str | None
    """None if no option works. It has a harm only if each option that works has one."""
    name: str
    """The name of the pod or workload."""
    goal: str
    baseline: str
    """The outcome without any option."""
