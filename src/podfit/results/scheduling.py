"""The scheduler's verdict, scores and profile, which several results share."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from podfit.messages import profiles as messages


class ProfileSummary(Struct, frozen=True):
    name: str
    settings: list[str]
    """The differences from the default profile, each as a verb phrase that follows "It"."""
    caveat: str
    """What is unknown about a provider's profile."""

    @property
    def sentence(self) -> str:
        differences = " ".join(
            f"It {setting}." for setting in self.settings or [messages.STOCK_SETTINGS]
        )
        return messages.PROFILE_APPLIES.format(
            name=self.name, settings=differences, caveat=self.caveat
        ).strip()


class Fit(Struct, frozen=True):
    """A feasible node and its score."""

    node: str
    score: int
    scores: Mapping[str, int]
    """The weighted score by plugin. Empty for a single feasible node, which is not scored."""


Verdict = Literal["fits", "may-fit", "preempts", "pending", "gated", "invalid"]
