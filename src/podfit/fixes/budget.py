"""The limit on the work of a search."""

import math

import msgspec

from podfit.kube.model.pod import Pod

_TYPICAL_FIELD_COUNT, _MAX_FIELD_COUNT = 300, 2000


class Budget:
    """A number of scheduling attempts. A charge also counts against `parent`."""

    def __init__(self, limit: float = math.inf, parent: "Budget | None" = None) -> None:
        self._limit, self._parent = limit, parent
        self.spent: float = 0
        self.was_exceeded = False
        """Whether any work was skipped, so that the search may have missed a result."""

    @property
    def remaining(self) -> float:
        return min(self._limit - self.spent, self._parent.remaining if self._parent else math.inf)

    def charge(self, attempt_count: float) -> None:
        self.spent += attempt_count
        if self._parent:
            self._parent.charge(attempt_count)

    def can_afford(self, attempt_count: float) -> bool:
        """Return True if `attempt_count` attempts remain, and otherwise set `was_exceeded`."""
        self.was_exceeded |= attempt_count > self.remaining
        return attempt_count <= self.remaining


def estimate_attempt_weight(pod: Pod) -> float:
    """Return how many typical attempts one attempt for `pod` costs, or `inf` if it is too large.

    The cost is quadratic: each rule can produce an edit, and each edit copies all the rules.
    """
    field_count = msgspec.json.encode(pod.spec).count(b'":')
    if field_count > _MAX_FIELD_COUNT:
        return math.inf
    return max(field_count / _TYPICAL_FIELD_COUNT, 1) ** 2
