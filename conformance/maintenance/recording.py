"""Recorded cases: one roll or shrink of a real cluster, and its outcomes."""

from typing import NotRequired, TypedDict

from conformance.corpus import ROOT
from conformance.objects import Object
from conformance.trials.recording import RecordedCluster

RECORDING_PATH = ROOT / "maintenance" / "recorded.jsonl.xz"


class Task(TypedDict):
    """A roll (with `surge`) or a shrink (with `removable`, once podfit has computed it)."""

    selector: str
    surge: NotRequired[int]
    instance_type: NotRequired[Object]
    removable: NotRequired[list[str]]


class Outcome(TypedDict):
    sticks_at: str | None
    """The first node whose drain is blocked or leaves a pod unscheduled until the end."""
    blocked: dict[str, list[str]]
    """The budgets that blocked an eviction, by node."""
    short: dict[str, int]
    """The decrease in running pods, by workload or bare pod."""


class Case(RecordedCluster):
    task: Task
    endings: list[Outcome]
    """One outcome per run."""


def is_roll(task: Task) -> bool:
    return "surge" in task


def is_nondeterministic(case: Case) -> bool:
    return any(outcome != case["endings"][0] for outcome in case["endings"])
