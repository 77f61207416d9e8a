"""Summarizes the nodes that autoscalers add in a simulation."""

from collections import Counter
from collections.abc import Iterable

from podfit.results.autoscaling import NodesAdded
from podfit.simulation.log import LogEntry, ScaledUp


def count_added_nodes(log: Iterable[LogEntry]) -> list[NodesAdded]:
    added = Counter((e.pool, e.instance_type) for e in log if isinstance(e, ScaledUp))
    return [NodesAdded(pool, n, instance_type) for (pool, instance_type), n in added.items()]


def add_worst_case(
    base: list[NodesAdded], alternatives: Iterable[list[NodesAdded]]
) -> list[NodesAdded]:
    """Return `base` plus, for each pool and instance type, the maximum among `alternatives`."""

    def to_counter(added: list[NodesAdded]) -> Counter[tuple[str, str | None]]:
        return Counter({(entry.pool, entry.instance_type): entry.count for entry in added})

    maximums = Counter[tuple[str, str | None]]()
    for added in alternatives:
        maximums |= to_counter(added)
    return [NodesAdded(pool, n, kind) for (pool, kind), n in (to_counter(base) + maximums).items()]
