"""A bit-sliced index of one integer per node, for threshold queries."""

from collections.abc import Mapping, Sequence

from podfit.scheduler.cache.nodeset import NodeSet


class BitSlicedIndex:
    """An immutable amount per node, stored with one `NodeSet` per binary digit.

    Comparing all nodes with a number takes one step per digit instead of one per node.
    """

    def __init__(self, amounts: Sequence[int], digits: list[NodeSet] | None = None) -> None:
        self.amounts = amounts
        if digits is None:
            width = max(max(amounts, default=0), 1).bit_length()
            bit_string = "".join([f"{max(0, amount):0{width}b}" for amount in reversed(amounts)])
            digits = [
                int("0" + bit_string[width - 1 - digit :: width], 2) for digit in range(width)
            ]
        self._digits = digits

    def select_below(self, amount: int) -> NodeSet:
        """Return the nodes with less than `amount`, which must be positive."""
        equal_so_far, lower = (1 << len(self.amounts)) - 1, 0
        if amount >> len(self._digits):
            return equal_so_far
        for digit in reversed(range(len(self._digits))):
            if amount >> digit & 1:
                lower |= equal_so_far & ~self._digits[digit]
                equal_so_far &= self._digits[digit]
            else:
                equal_so_far &= ~self._digits[digit]
            if not equal_so_far:
                break
        return lower

    def copy_with_changes(self, new_amounts: Mapping[int, int]) -> "BitSlicedIndex":
        """Return a copy with `new_amounts` by node position. A position past the end appends."""
        amounts, digits = list(self.amounts), self._digits.copy()
        amounts += [0] * (max(new_amounts, default=0) + 1 - len(amounts))
        for node, amount in new_amounts.items():
            flipped = max(amounts[node], 0) ^ max(amount, 0)
            digits += [0] * (flipped.bit_length() - len(digits))
            bit = 1 << node
            while flipped:
                digit = flipped.bit_length() - 1
                digits[digit] ^= bit
                flipped ^= 1 << digit
            amounts[node] = amount
        return BitSlicedIndex(amounts, digits)
