"""The text of a scale-up: whether a node will be added, and why each pool adds none."""

from collections.abc import Iterator, Sequence

from podfit.formatting import format_list, pluralize
from podfit.report.writer import Style, TextWriter
from podfit.results.autoscaling import NodesAdded
from podfit.results.explain import Pool, ScaleUp

HEADING = "Node pools"
_AUTOSCALER_LABELS = {"karpenter": "Karpenter", "cluster-autoscaler": "cluster-autoscaler"}
_MAX_POOLS, _MAX_NAME_WIDTH = 8, 26


def format_scale_up(scale_up: ScaleUp) -> str:
    """Return the verdict of `scale_up` as a clause that follows "is Pending,"."""
    if scale_up.verdict == "never":
        return "and no new node will come"
    if scale_up.verdict == "unknown":
        undecided_pools = [pool for pool in scale_up.pools if pool.takes is None]
        names = format_list((pool.name for pool in undecided_pools), conjunction="or")
        if all(map(_has_failed, undecided_pools)):
            return f"and the latest launch of a node for pool {names} has failed"
        return f"and a node may come from pool {names}"
    names = scale_up.pool or format_list(
        (pool.name for pool in scale_up.pools if pool.takes), conjunction="or"
    )
    if scale_up.is_ineffective:
        return f"and will not fit on the node that is coming from pool {names}"
    return f"but a node is coming from pool {names}"


def _has_failed(pool: Pool) -> bool:
    return any(reason.code == "launch-failed" for reason in pool.blocked)


def get_style(scale_up: ScaleUp) -> Style:
    return "bad" if scale_up.verdict == "never" or scale_up.is_ineffective else "unsure"


def iter_pool_lines(pool: Pool) -> Iterator[str]:
    types = pool.instance_types
    if pool.takes:
        example = f", such as {pool.instance_type}" if pool.instance_type else ""
        count_text = f" ({pluralize(len(types), 'instance type')} would do)" if types[1:] else ""
        autoscaler_label = _AUTOSCALER_LABELS.get(pool.autoscaler or "", "it")
        yield f"{autoscaler_label} can add a node{example}{count_text}"
        if pool.scheduler_refuses is not None:
            yield f"but the scheduler refuses that node: {pool.scheduler_refuses}"
    elif _has_failed(pool):
        yield "Karpenter keeps trying to add a node"
    elif pool.takes is None:
        of_type = f" of type {format_list(types, conjunction='or')}" if types else ""
        yield f"may add a node{of_type}, but the input does not tell"
    yield from (reason.message for reason in pool.blocked)


def write_pools(writer: TextWriter, scale_up: ScaleUp, *, all_pools: bool = False) -> None:
    writer.write_heading(HEADING)
    visible = scale_up.pools if all_pools else scale_up.pools[:_MAX_POOLS]
    indent = min(max(len(pool.name) for pool in visible), _MAX_NAME_WIDTH) + 4
    for pool in visible:
        for i, line in enumerate(iter_pool_lines(pool)):
            writer.write_text(line, indent, label="" if i else f"  {pool.name}", hanging_indent=2)
        for note in pool.notes:
            writer.write_text(note, indent + 2, style="dim")
    if omitted := scale_up.pools[len(visible) :]:
        names = format_list(pool.name for pool in omitted)
        writer.write_text(f"And {names}: --all-nodes shows every pool.", 2, style="dim")
    if check := scale_up.cross_check:
        writer.write_text(check.message, 2, style="good" if check.agrees else "unsure")
        if not check.agrees:
            writer.write_text(f"The cluster recorded: {check.observed}", 2, style="dim")


def iter_added_node_notes(nodes: Sequence[NodesAdded]) -> Iterator[str]:
    """Yield one sentence, or nothing if `nodes` is empty."""

    def format_entry(entry: NodesAdded) -> str:
        type_text = f" ({entry.instance_type})" if entry.instance_type else ""
        return f"{pluralize(entry.count, 'node')} to pool {entry.pool}{type_text}"

    if nodes:
        yield f"As an estimate, autoscalers add {format_list(map(format_entry, nodes), limit=6)}."
