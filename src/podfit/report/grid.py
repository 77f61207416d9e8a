"""An explanation as a size-limited grid of nodes against rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Literal

from podfit.report import node_groups, pools
from podfit.report.nodes import find_result_domain, get_rule_heading
from podfit.report.writer import Style
from podfit.results.explain import Explanation
from podfit.results.nodes import ReasonLine, RejectedGroup
from podfit.results.scheduling import Fit

_MAX_UNGROUPED_NODES, _MAX_FIT_ROWS, _MAX_REJECTED_ROWS, _MAX_EXPANDED_ROWS, _MAX_NAMES_PER_ROW = (
    12,
    4,
    8,
    200,
    30,
)

Cell = Literal["passes", "refuses", "hidden"]


@dataclass(frozen=True)
class Row:
    """Nodes with the same result. `refusals` and `fit` are those of the first node."""

    nodes: list[str]
    count: int
    state: Literal["wins", "fits", "may-win", "may-fit", "preempts", "refuses"]
    cells: list[Cell]
    refusals: list[ReasonLine] = field(default_factory=list)
    fit: Fit | None = None
    """None for the row that aggregates all lower scores."""
    variants: int = 0
    """The number of other sets of reasons that the nodes have under the same rules."""
    place: str = ""
    """The nodes' pool and zone."""


@dataclass(frozen=True)
class PoolRow:
    """A node that a pool would add."""

    name: str
    tone: Style
    lines: list[str]
    notes: list[str]


@dataclass(frozen=True)
class Grid:
    rules: list[str]
    """The rules that reject at least one node, in the scheduler's order."""
    rows: list[Row]
    left_out: int
    """The number of nodes that are in no row."""
    grouped: bool
    domain: str
    pools: list[PoolRow]
    others: str
    """A sentence that summarizes the non-target nodes, if they have no rows."""


@dataclass(frozen=True)
class _Group:
    nodes: list[str]
    rules: frozenset[str]
    """The rules that reject `nodes`; empty for the node nominated for preemption."""
    variants: int = 0


def build_grid(result: Explanation, *, name_filter: str = "", all_nodes: bool = False) -> Grid:
    fits: Sequence[Fit] = [] if result.node else result.fits
    other_nodes = result.rejections.other_nodes if result.rejections else None
    if substring := name_filter.strip().lower():
        fits = [fit for fit in fits if substring in fit.node]
    groups, other_groups = _partition_groups(result, substring)
    is_ungrouped = (
        len(fits) + sum(len(group.nodes) for group in groups + other_groups) <= _MAX_UNGROUPED_NODES
    )
    collapsed = None if is_ungrouped or all_nodes or substring else other_nodes
    groups += [] if collapsed else other_groups
    hidden = {node for group in other_groups for node in group.nodes} if collapsed else set()
    blocked = (
        entry
        for entry in result.blocked
        if entry.code != "gated" and not hidden.issuperset(entry.nodes)
    )
    rules = list(dict.fromkeys(get_rule_heading(entry.plugin) for entry in blocked))
    total = len(fits) + sum(len(group.nodes) for group in groups)
    if is_ungrouped:
        groups = [_Group([node], group.rules) for group in groups for node in group.nodes]
    is_expanded = is_ungrouped or all_nodes
    if not is_expanded and len(groups) > _MAX_REJECTED_ROWS:
        groups = _merge_by_rules(groups)[:_MAX_REJECTED_ROWS]
    rows = [
        *_iter_fit_rows(
            result,
            fits,
            len(rules),
            is_ungrouped,
            _MAX_EXPANDED_ROWS if is_expanded else _MAX_FIT_ROWS,
        ),
        *(_build_rejected_row(result, group, rules) for group in groups[:_MAX_EXPANDED_ROWS]),
    ]
    omitted_count = total - sum(row.count for row in rows)
    return Grid(
        rules,
        rows,
        omitted_count,
        not is_ungrouped,
        find_result_domain(result),
        _build_pool_rows(result, substring),
        node_groups.format_other_nodes(collapsed) if collapsed else "",
    )


def _build_pool_rows(result: Explanation, substring: str) -> list[PoolRow]:
    styles: dict[bool | None, Style] = {True: "good", None: "unsure", False: "bad"}
    return [
        PoolRow(
            pool.name,
            styles[pool.takes and pool.scheduler_refuses is None],
            list(pools.iter_pool_lines(pool)),
            pool.notes,
        )
        for pool in (result.scale_up.pools if result.scale_up else ())
        if substring in pool.name
    ]


def _iter_fit_rows(
    result: Explanation, fits: Sequence[Fit], rule_count: int, is_ungrouped: bool, max_rows: int
) -> Iterator[Row]:
    is_certain, node_count = result.verdict == "fits", 0
    cells: list[Cell] = ["passes"] * rule_count
    for _, group in islice(
        groupby(fits, lambda fit: fit.node if is_ungrouped else fit.scores), max_rows
    ):
        tied_fits = list(group)
        node_count += len(tied_fits)
        is_top = tied_fits[0].score == result.fits[0].score
        names = [fit.node for fit in tied_fits[:_MAX_NAMES_PER_ROW]]
        if is_certain:
            yield Row(names, len(tied_fits), "wins" if is_top else "fits", cells, fit=tied_fits[0])
        else:
            yield Row(
                names, len(tied_fits), "may-win" if is_top else "may-fit", cells, fit=tied_fits[0]
            )
    if remaining_names := [fit.node for fit in fits[node_count : node_count + _MAX_NAMES_PER_ROW]]:
        yield Row(
            remaining_names, len(fits) - node_count, "fits" if is_certain else "may-fit", cells
        )


def _partition_groups(result: Explanation, substring: str) -> tuple[list[_Group], list[_Group]]:
    """Return the target groups, with the nominated node first, and the non-target groups."""
    if not (rejections := result.rejections):
        return [], []
    nominated_node = result.preemption.node if result.preemption else None

    def filter_groups(groups: Sequence[RejectedGroup]) -> Iterator[_Group]:
        for group in groups:
            if nodes := [
                node for node in group.nodes if substring in node and node != nominated_node
            ]:
                rules = frozenset(map(get_rule_heading, group.plugins))
                yield _Group(nodes, rules)

    nominated_groups = (
        [_Group([nominated_node], frozenset())]
        if nominated_node and substring in nominated_node
        else []
    )
    target_groups = filter_groups([*rejections.target_groups, *rejections.volume_conflict_groups])
    return [*nominated_groups, *target_groups], list(filter_groups(rejections.other_groups))


def _merge_by_rules(groups: list[_Group]) -> list[_Group]:
    """Merge `groups` with the same rules, so that twenty tainted pools take one row."""
    merged: dict[frozenset[str], list[_Group]] = {}
    for group in groups:
        merged.setdefault(group.rules, []).append(group)
    return [
        _Group([node for group in similar for node in group.nodes], rules, len(similar) - 1)
        for rules, similar in merged.items()
    ]


def _build_rejected_row(result: Explanation, group: _Group, rules: list[str]) -> Row:
    assert result.rejections
    reasons = result.rejections.list_reasons(group.nodes[0])
    cells = [
        _classify_cell([reason for reason in reasons if get_rule_heading(reason.plugin) == rule])
        for rule in rules
    ]
    return Row(
        group.nodes[:_MAX_NAMES_PER_ROW],
        len(group.nodes),
        "refuses" if group.rules else "preempts",
        cells,
        reasons,
        variants=group.variants,
        place=node_groups.format_topology(result.rejections.summarize_nodes(group.nodes)),
    )


def _classify_cell(reasons: list[ReasonLine]) -> Cell:
    if not reasons:
        return "passes"
    return "hidden" if all(reason.hidden for reason in reasons) else "refuses"
