"""The ways in which a change discards data or lowers availability.

A fix or an option that has a harm is ranked after all that have none, and is shown with its cost.
"""

from collections.abc import Iterable, Sized
from typing import Literal

from msgspec import Struct

from podfit.formatting import capitalize_first, format_list, pluralize

HarmCode = Literal[
    "data-loss",
    "pod-deletion",
    "preemption",
    "fewer-replicas",
    "update-downtime",
    "disruption-budget",
    "blanket-toleration",
]


class Harm(Struct, frozen=True):
    code: HarmCode
    message: str
    """A few words that start with a lower-case verb, to share a line with the fix's summary."""


DATA_LOSS = Harm("data-loss", "discards data")
REPEATED_WORK = Harm("data-loss", "runs any finished work again")
FEWER_REPLICAS = Harm("fewer-replicas", "runs fewer replicas")
FULL_DOWNTIME = Harm("update-downtime", "causes downtime")
PARTIAL_DOWNTIME = Harm("update-downtime", "lowers availability in updates")
WEAKER_BUDGET = Harm("disruption-budget", "lowers availability in drains")
VIOLATED_BUDGET = Harm("disruption-budget", "violates a disruption budget")
BLANKET_TOLERATION = Harm("blanket-toleration", "runs on cordoned and failed nodes")
NODE_REPLACEMENT = Harm("pod-deletion", "evicts the pool's pods")


def list_deletion_harms(running_pods: Sized) -> list[Harm]:
    message = f"stops {pluralize(len(running_pods), 'running pod')}"
    return [Harm("pod-deletion", message)] if running_pods else []


def list_preemption_harms(victims: Sized) -> list[Harm]:
    message = f"preempts {pluralize(len(victims), 'running pod')}"
    return [Harm("preemption", message)] if victims else []


def format_cost(harms: Iterable[Harm]) -> str:
    """Return every distinct message as one phrase, which is empty if there is no harm."""
    messages = dict.fromkeys(harm.message for harm in harms)
    return capitalize_first(format_list(messages, limit=len(messages)))
