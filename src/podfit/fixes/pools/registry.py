"""Maps each type of `PoolReason` to the generator of the edits that could remove it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from podfit.autoscalers.pool_results import PoolEvaluation, PoolReason
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.edit import Edit


@cache
def _load_generators() -> dict[
    type[PoolReason], Callable[[Any, PoolEvaluation, PodQuery], Iterator[Edit]]
]:
    """Import the generators lazily, since a cluster without an autoscaler needs none."""
    from podfit.fixes.pools import node_groups, node_pools

    return {**node_pools.GENERATORS, **node_groups.GENERATORS}


def propose_pool_edits(reason: PoolReason, pool: PoolEvaluation, query: PodQuery) -> list[Edit]:
    """Return the edits that could remove `reason`, cheapest first."""
    propose = _load_generators().get(type(reason))
    return sorted(propose(reason, pool, query), key=lambda edit: edit.cost) if propose else []
