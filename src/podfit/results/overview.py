"""Several explanations, grouped by workload and cause."""

from collections.abc import Hashable
from datetime import datetime

from msgspec import Struct

from podfit.kube.model.meta import Ref
from podfit.results.explain import Explanation, Hold
from podfit.results.nodes import Cause, NodeGroup


class Entry(Struct, frozen=True):
    """The pods of one workload that have the same verdict for the same causes."""

    workload: Ref
    result_indexes: list[int]
    """The indexes, in the list of all results, of this entry's distinct results."""
    result: Explanation
    """The first of those results."""
    waiting: int
    """The number of these pods that exist in the cluster without a node. 0 for a manifest."""
    replicas: int
    """The workload's total pod count."""
    since: datetime | None
    """When the oldest of the waiting pods was created."""
    causes: list[Cause]
    nodes: NodeGroup
    """The pods' target nodes, to which `causes` apply."""

    @property
    def index(self) -> int:
        """The index of `result` in the list of all results."""
        return self.result_indexes[0]


class SharedCause(Struct, frozen=True):
    cause: Cause
    nodes: NodeGroup
    entries: list[Entry]


class Overview(Struct, frozen=True):
    entries: list[Entry]
    """The entries, unschedulable ones first and in descending pod priority."""
    shared: list[SharedCause]

    @property
    def shared_holds(self) -> list[tuple[Hold, list[Entry]]]:
        """Each queue, scheduler or driver that several workloads wait for."""
        groups: dict[Hashable, tuple[Hold, list[Entry]]] = {}
        for entry in self.entries:
            if (hold := entry.result.hold) and hold.kind != "suspended":
                groups.setdefault(hold.identity, (hold, []))[1].append(entry)
        return [group for group in groups.values() if len({e.workload for e in group[1]}) > 1]

    @property
    def has_multiple_results(self) -> bool:
        return sum(len(entry.result_indexes) for entry in self.entries) > 1
