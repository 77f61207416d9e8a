"""Per-node scores, stored as one `NodeSet` per binary digit.

Adding two plugins' scores, or finding the maximum, takes one step per digit.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from itertools import zip_longest
from operator import add
from typing import TypeVar

from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet

N = TypeVar("N", int, float)
NodesByValue = Mapping[N, NodeSet]
"""Disjoint node sets, keyed by a value that has few distinct instances."""

_DIGIT_OF_BYTE = [bytes(byte >> digit & 1 for byte in range(256)) for digit in range(7)]
_DIGITS_SET = [[digit for digit in range(7) if score >> digit & 1] for score in range(101)]
# Up to this many nodes, a loop over nodes is faster than a pass over all positions.
_MAX_SPARSE_SIZE = 300


def sum_by_node(nodes: NodeSet, addends: Iterable[NodesByValue[N]]) -> NodesByValue[N]:
    """Group `nodes` by their sum over `addends`. A node that an addend omits counts as 0."""
    totals: dict[N, NodeSet] = {0: nodes} if nodes else {}
    for addend in addends:
        split: dict[N, NodeSet] = defaultdict(int)
        for total, rest in totals.items():
            for value, members in addend.items():
                if overlap := rest & members:
                    split[total + value] |= overlap
                    rest ^= overlap
            if rest:
                split[total] |= rest
        totals = split
    return totals


class Scores:
    def __init__(self, digits: list[NodeSet]) -> None:
        self._digits = digits

    @staticmethod
    def from_groups(groups: NodesByValue[N], to_score: Callable[[N], int]) -> "Scores":
        """Build scores from `groups`. `to_score` maps each key to the range 0 to 100."""
        digits = [0] * 7
        for value, nodes in groups.items():
            for digit in _DIGITS_SET[to_score(value)]:
                digits[digit] |= nodes
        return Scores(digits)

    @staticmethod
    def from_values(nodes: NodeSet, scores: Iterable[int]) -> "Scores":
        """Build scores from one value of 0 to 100 for each of `nodes`, in position order."""
        column = bytearray(scores)
        if len(column) <= _MAX_SPARSE_SIZE:
            groups = dict.fromkeys(column, 0)
            for node, score in zip(nodeset.list_singletons(nodes), column, strict=True):
                groups[score] |= node
            return Scores.from_groups(groups, int)
        if len(column) < nodes.bit_length():
            values, column = column, bytearray(nodes.bit_length())
            for node, score in zip(nodeset.list_positions(nodes), values, strict=True):
                column[node] = score
        return Scores([nodeset.from_flags(column.translate(table)) for table in _DIGIT_OF_BYTE])

    def __add__(self, other: "Scores") -> "Scores":
        digits, carry = [], 0
        for left, right in zip_longest(self._digits, other._digits, fillvalue=0):
            half_sum = left ^ right
            digits.append(half_sum ^ carry)
            carry = left & right | carry & half_sum
        return Scores([*digits, carry] if carry else digits)

    def multiply(self, weight: int) -> "Scores":
        """Multiply by `weight`. If it is negative, all results have the same positive offset."""
        if weight == 1:
            return self
        digits = self._digits if weight > 0 else [~nodes for nodes in self._digits]
        shifts = (n for n in range(abs(weight).bit_length()) if abs(weight) >> n & 1)
        return reduce(add, (Scores([0] * shift + digits) for shift in shifts))

    def invert(self, nodes: NodeSet) -> "Scores":
        """Return 127 minus the score of each of `nodes`."""
        digits = [*self._digits, *[0] * 7][:7]
        return Scores([nodes & ~digit for digit in digits])

    def halve(self) -> "Scores":
        return Scores(self._digits[1:])

    def replace_nodes(self, nodes: NodeSet, other: "Scores") -> "Scores":
        """Return a copy that has the scores of `other` on `nodes`."""
        if not nodes:
            return self
        pairs = zip_longest(self._digits, other._digits, fillvalue=0)
        return Scores([left & ~nodes | right & nodes for left, right in pairs])

    def has_distinct_scores(self, candidates: NodeSet) -> bool:
        """Return True if the nodes in `candidates` do not all have the same score."""
        return not {nodes & candidates for nodes in self._digits} <= {0, candidates}

    def get_score(self, node: int) -> int:
        bit = 1 << node
        return sum(1 << digit for digit, nodes in enumerate(self._digits) if nodes & bit)

    def select_at_least(self, score: int, candidates: NodeSet) -> NodeSet:
        higher, equal_so_far = 0, 0 if score >> len(self._digits) else candidates
        for digit, nodes in reversed(list(enumerate(self._digits))):
            if score >> digit & 1:
                equal_so_far &= nodes
            else:
                higher |= equal_so_far & nodes
        return higher | equal_so_far

    def select_highest(self, candidates: NodeSet) -> NodeSet:
        for nodes in reversed(self._digits):
            candidates = candidates & nodes or candidates
        return candidates
