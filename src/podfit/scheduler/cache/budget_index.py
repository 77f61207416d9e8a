"""An index of PodDisruptionBudgets by namespace and selector."""

from collections import defaultdict

from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.selectors import Selector
from podfit.kube.store.object_store import ObjectStore
from podfit.scheduler.cache.term_index import TermIndex

_Entry = tuple[int, str, Selector]
"""A budget's position in the store, its name and its selector."""


def list_matching_budgets(pod: Pod, store: ObjectStore) -> list[PodDisruptionBudget]:
    """Return the budgets that select `pod`, in the order of `store`."""
    index = store.get_index(_build_selector_indexes, PodDisruptionBudget).get(pod.namespace)
    candidates = sorted(index.list_candidates(pod.labels)) if index else []
    names = (name for _, name, selector in candidates if selector.matches(pod.labels))
    budgets = (store.get(PodDisruptionBudget, name, pod.namespace) for name in names)
    return list(filter(None, budgets))


def _build_selector_indexes(store: ObjectStore) -> dict[str, TermIndex[_Entry]]:
    indexes = defaultdict[str, TermIndex[_Entry]](TermIndex)
    for position, budget in enumerate(store.iter_objects(PodDisruptionBudget)):
        selector = Selector.from_label_selector(budget.spec.selector)
        indexes[budget.namespace].add((position, budget.name, selector), selector)
    return indexes
