"""The seeded random number generator of one case."""

import random
from collections.abc import Callable
from typing import TypeVar

from conformance.generate.constants import NAMESPACES, ValueChoices
from conformance.generate.families import FAMILIES, Feature

T = TypeVar("T")


class CaseRandom(random.Random):
    """A generator that also stores the node and claim names that later objects refer to."""

    def __init__(self, family: str, seed: int) -> None:
        super().__init__(f"{family}-{seed}")
        self.family = FAMILIES[family]
        self.nodes = [f"node-{index}" for index in range(self.randint(3, 8))]
        self.claims: dict[str, list[str]] = {namespace: [] for namespace in NAMESPACES}

    def draw_bool(self, probability: float) -> bool:
        return self.random() < probability

    def has_feature(self, feature: Feature) -> bool:
        """Return True if the family includes `feature`. This draws no random number."""
        return feature in self.family.probabilities

    def draw_feature(self, feature: Feature, scale: float = 1) -> bool:
        """Return True with the family's probability for `feature`, multiplied by `scale`."""
        return self.draw_bool(self.family.probabilities.get(feature, 0) * scale)

    def draw_list(self, draw: Callable[["CaseRandom"], T], max_count: int = 2) -> list[T]:
        return [draw(self) for _ in range(self.randint(1, max_count))]

    def draw_entries(self, choices: ValueChoices, probability: float) -> dict[str, str]:
        """Include each key of `choices` with `probability`, mapped to one of its values."""
        return {
            key: self.choice(values)
            for key, values in choices.items()
            if self.draw_bool(probability)
        }
