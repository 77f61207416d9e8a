"""Tie-breaking for the choices that Kubernetes makes at random."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
TieBreaker = Callable[[Sequence[Any], int], Sequence[Any]]
"""A function that picks a given number of items from equally ranked candidates."""


def pick_first(candidates: Sequence[T], count: int) -> Sequence[T]:
    return candidates[:count]


def pick_last(candidates: Sequence[T], count: int) -> Sequence[T]:
    return candidates[-count:]


def list_alternative_tie_breakers() -> list[TieBreaker]:
    """Return `pick_last` and several seeded random tie-breakers. All are deterministic."""
    return _ALTERNATIVE_TIE_BREAKERS


def _pick_random(seed: int, candidates: Sequence[T], count: int) -> Sequence[T]:
    from random import Random  # Only a plan needs it, and every command loads this module.

    return Random(f"{seed} {len(candidates)}").sample(candidates, count)


_ALTERNATIVE_TIE_BREAKERS: list[TieBreaker] = [
    pick_last,
    *(partial(_pick_random, seed) for seed in range(3)),
]


class TieResolver:
    """Applies a tie breaker, and counts the choices in which candidates were tied."""

    def __init__(self, breaker: TieBreaker = pick_first) -> None:
        self.breaker = breaker
        self.tie_count = 0

    def choose(self, candidates: Sequence[T], count: int) -> Sequence[T]:
        if not 0 < count < len(candidates):
            return candidates[: max(count, 0)]
        self.tie_count += 1
        return self.breaker(candidates, count)
