"""The edits after which an autoscaler's pool may add a node for a pod."""

from collections.abc import Sequence
from functools import reduce

from podfit.autoscalers.pool_results import PoolEvaluation
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.edit import Edit, Impact
from podfit.fixes.hint import Hint
from podfit.fixes.pools.registry import propose_pool_edits
from podfit.fixes.probe import PodProber
from podfit.kube.commands import Command
from podfit.messages import fixes as messages

_MAX_POOLS, _MAX_EDITS_PER_FIX, _MAX_ALTERNATIVES = 4, 3, 3


def list_nearest_pools(query: PodQuery) -> list[PoolEvaluation]:
    """Return the pools that reject the pod. Those that its selectors match come first."""
    if not query.scale_up or query.scale_up_pool:
        return []
    pools = sorted(
        (pool for pool in query.scale_up.pools if pool.reasons),
        key=lambda pool: (sum(r.is_selection_mismatch for r in pool.reasons), len(pool.reasons)),
    )
    return pools[:_MAX_POOLS]


def list_next_pool_edits(query: PodQuery, pool_name: str, edits: Sequence[Edit]) -> list[Edit]:
    """Return the edits for the first reason of the pool. `query` is the pod after `edits`."""
    pools = query.scale_up.pools if query.scale_up else ()
    pool = next((pool for pool in pools if pool.name == pool_name and pool.reasons), None)
    if not pool or len(edits) == _MAX_EDITS_PER_FIX:
        return []
    proposed = propose_pool_edits(pool.reasons[0], pool, query)
    return [edit for edit in proposed if edit not in edits][: 1 if edits else _MAX_ALTERNATIVES]


def list_first_pool_edits(query: PodQuery) -> list[Edit]:
    pools = list_nearest_pools(query)
    return [edit for pool in pools for edit in list_next_pool_edits(query, pool.name, ())]


def suggest_pool_edit(query: PodQuery, prober: PodProber) -> list[Hint]:
    """Return the cheapest edit after which only missing input keeps a pool from accepting the pod.

    If a pool is undecided without any edit, only a correction is suggested.
    """
    undecided_pools = _list_undecided_pools(query)
    for edit in sorted(list_first_pool_edits(query), key=lambda edit: edit.cost):
        if (
            edit.drastic
            or edit.harms
            or (undecided_pools and edit.cost.impact != Impact.CORRECTION)
        ):
            continue
        if not (probe := prober.probe([edit])) or probe.passes:
            continue
        if pools := _list_undecided_pools(probe.query) - undecided_pools:
            note = messages.POOL_MAY_ADD_NODE.format(pool=min(pools))
            text = " ".join(filter(None, [f"{edit.summary}.", edit.tradeoff, note]))
            command = reduce(Command.run_before, edit.commands) if edit.commands else None
            return [Hint("undecided-pool-edit", text, command)]
    return []


def _list_undecided_pools(query: PodQuery) -> set[str]:
    pools = query.scale_up.pools if query.scale_up else ()
    return {pool.name for pool in pools if pool.can_provision is None}
