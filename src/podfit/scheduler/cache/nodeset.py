"""Node sets as bitmasks: bit N represents the node at position N.

Union, intersection and difference are `|`, `&` and `& ~`.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from itertools import compress
from operator import itemgetter
from typing import TypeVar

NodeSet = int

T = TypeVar("T")
_TO_DIGITS = bytes.maketrans(b"\0\1", b"01")
_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")
# Up to this many members, a loop over members is faster than a pass over all positions.
_MAX_SPARSE_SIZE = 32


def from_flags(flags: Iterable[int]) -> NodeSet:
    """Return the set of positions at which `flags` is true."""
    return int(b"0" + bytes(flags)[::-1].translate(_TO_DIGITS), 2)


def from_positions(positions: Collection[int]) -> NodeSet:
    if len(positions) <= _MAX_SPARSE_SIZE:
        return union([1 << position for position in positions])
    flags = bytearray(max(positions) + 1)
    for position in positions:
        flags[position] = 1
    return from_flags(flags)


def union(sets: Iterable[NodeSet]) -> NodeSet:
    total = 0
    for nodes in sets:
        total |= nodes
    return total


def from_position(position: int) -> NodeSet:
    return 1 << position


def count_nodes(nodes: NodeSet) -> int:
    return nodes.bit_count()


def contains(nodes: NodeSet, position: int) -> bool:
    return bool(nodes >> position & 1)


def get_first_position(nodes: NodeSet) -> int:
    return (nodes & -nodes).bit_length() - 1


def select_values(nodes: NodeSet, column: Sequence[T]) -> list[T]:
    """Return the entries of `column` at the positions in `nodes`."""
    if nodes.bit_count() > _MAX_SPARSE_SIZE:
        return list(compress(column, f"{nodes:b}".encode()[::-1].translate(_TO_FLAGS)))
    values = []
    while nodes:
        last = nodes.bit_length() - 1
        values.append(column[last])
        nodes ^= 1 << last
    return values[::-1]


@lru_cache(maxsize=4)
def build_value_getter(nodes: NodeSet) -> Callable[[Sequence[T]], Sequence[T]]:
    """Return `select_values` specialized for `nodes`, which is faster for several columns."""
    if not nodes & nodes + 1:  # Every position up to the last.
        return itemgetter(slice(nodes.bit_length()))
    return (
        itemgetter(*list_positions(nodes))
        if nodes.bit_count() > 1
        else partial(select_values, nodes)
    )


def list_positions(nodes: NodeSet) -> list[int]:
    return select_values(nodes, range(nodes.bit_length()))


@lru_cache(maxsize=4)
def list_singletons(nodes: NodeSet) -> Sequence[NodeSet]:
    """Return a one-node set for each member of `nodes`, in position order."""
    return [1 << position for position in list_positions(nodes)]
