"""An index of affinity terms by a label that their selectors require."""

from collections import defaultdict
from typing import Generic, TypeVar

from podfit.kube.model.meta import Labels
from podfit.kube.selectors import Selector

K = TypeVar("K")


class TermIndex(Generic[K]):
    """An append-only index shared by all forks, so it may return terms that a fork lacks."""

    def __init__(self) -> None:
        self._terms: set[K] = set()
        self._by_label: dict[tuple[str, str] | None, list[K]] = defaultdict(list)

    def add(self, term: K, selector: Selector) -> None:
        if term in self._terms:
            return
        self._terms.add(term)
        options = (
            [(requirement.key, value) for value in set(requirement.values)]
            for requirement in selector.requirements
            if requirement.operator == "In"
        )
        # Index by the rarest label, since many selectors share one like app.kubernetes.io/part-of.
        labels = min(options, key=self._count_terms, default=None)
        for label in [None] if labels is None else labels:
            self._by_label[label].append(term)

    def list_candidates(self, labels: Labels) -> list[K]:
        return [term for label in (None, *labels.items()) for term in self._by_label.get(label, ())]

    def _count_terms(self, labels: list[tuple[str, str]]) -> int:
        return sum(len(self._by_label.get(label, ())) for label in labels)
