"""The result types of `podfit event`. Their fields are the JSON schema."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["kube-scheduler", "cluster-autoscaler", "karpenter"]
ComponentSource = Literal[
    "kueue", "volcano", "yunikorn", "fargate", "storage", "controller", "drain"
]
"""Components that can block a pod before, after or instead of the scheduler."""


@dataclass(frozen=True)
class Step:
    why: str
    command: str


@dataclass(frozen=True)
class Reason:
    plugin: str | None
    count: int | None
    """The number of nodes, or of node groups for cluster-autoscaler."""
    text: str
    meaning: str
    group: str | None = None
    """The node group or NodePool that the reason applies to."""


@dataclass(frozen=True)
class PreemptionSummary:
    """The preemption part of a message: whether evicting other pods helps, and why not."""

    summary: str
    reasons: list[Reason]


@dataclass(frozen=True)
class Event:
    """One distinct message. `repeats` counts its occurrences in the text."""

    source: Source | ComponentSource
    total_nodes: int | None
    reasons: list[Reason]
    summary: str
    proves: list[str]
    may_hide: list[str]
    preemption: PreemptionSummary | None
    next_steps: list[Step]
    notes: list[str]
    pods: list[str]
    """As `namespace/name`, or `name` where the text has no namespace."""
    repeats: int
    truncated: bool


@dataclass(frozen=True)
class CrossCheck:
    agrees: bool
    observed: str
    message: str
