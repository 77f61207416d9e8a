"""An index of nodes by label, taint and allocatable resource."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any, TypeVar, TypeVarTuple

from podfit.kube.model.meta import Requirement
from podfit.kube.model.node import Node, Taint
from podfit.kube.quantity import parse_milli_units, to_scheduler_units
from podfit.kube.selectors import Selector, matches_requirement
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Ts = TypeVarTuple("Ts")
_ViewKey = tuple[Callable[..., Any], tuple[Any, ...]]


class NodeIndex:
    """An immutable node index whose views are built lazily and updated incrementally in copies.

    A node keeps its position in every copy, so node sets and columns stay valid.
    """

    def __init__(self) -> None:
        self.objects: list[Node] = []
        self.names: list[str] = []
        self.position: dict[str, int] = {}
        self.all: NodeSet = 0
        self._is_sorted = True
        self._groups: dict[_ViewKey, dict[Any, NodeSet]] = {}
        self._sets: dict[_ViewKey, NodeSet] = {}
        self._columns: dict[tuple[Callable[[Node, str], Any], str], list[Any]] = {}

    def __len__(self) -> int:
        return len(self.position)

    def select_by_name(self, name: str) -> NodeSet:
        return 1 << self.position[name] if name in self.position else 0

    def list_names(self, nodes: NodeSet) -> list[str]:
        """Return the sorted names of `nodes`.

        Positions are in name order until a fork adds nodes.
        """
        names = nodeset.select_values(nodes, self.names)
        return names if self._is_sorted else sorted(names)

    def group_by(
        self, get_keys: Callable[[Node, *Ts], Iterable[K]], *args: *Ts
    ) -> Mapping[K, NodeSet]:
        """Return the nodes for each key that `get_keys(node, *args)` yields."""
        if (get_keys, args) not in self._groups:
            positions = defaultdict(list)
            for position in self.position.values():
                for key in get_keys(self.objects[position], *args):
                    positions[key].append(position)
            self._groups[get_keys, args] = {
                key: nodeset.from_positions(members) for key, members in positions.items()
            }
        return self._groups[get_keys, args]

    def get_column(self, get_value: Callable[[Node, str], T], key: str) -> Sequence[T]:
        """Return the cached `get_value(node, key)` of each node position."""
        if (get_value, key) not in self._columns:
            self._columns[get_value, key] = [get_value(node, key) for node in self.objects]
        return self._columns[get_value, key]

    def filter_nodes(self, predicate: Callable[[Node, *Ts], bool], *args: *Ts) -> NodeSet:
        """Return the nodes that satisfy `predicate(node, *args)`, cached by function identity."""
        if (predicate, args) not in self._sets:
            passing = nodeset.from_flags([predicate(node, *args) for node in self.objects])
            self._sets[predicate, args] = passing & self.all
        return self._sets[predicate, args]

    def group_by_label(self, key: str) -> Mapping[str, NodeSet]:
        """Return the nodes for each value of the label `key`."""
        return self.group_by(_list_label_values, key)

    def collect_label_values(self, nodes: NodeSet, key: str) -> set[str]:
        """Return the distinct values of the label `key` on `nodes`."""
        if len(domains := self.group_by_label(key)) < len(self) // 20:
            return {value for value, members in domains.items() if members & nodes}
        return {
            value
            for value in nodeset.select_values(nodes, self.get_label_column(key))
            if value is not None
        }

    def group_by_count(self, counts: Mapping[str, int], key: str | None) -> dict[int, NodeSet]:
        """Group nodes by their domain's entry in `counts`.

        If `key` is None, domains are node names.
        """
        by_count = defaultdict(list)
        for domain, count in counts.items():
            by_count[count].append(domain)
        if key is None:
            return {
                n: nodeset.from_positions([*map(self.position.__getitem__, names)])
                for n, names in by_count.items()
            }
        domains = self.group_by_label(key)
        return {
            n: nodeset.union(map(domains.get, names, repeat(0))) for n, names in by_count.items()
        }

    def get_label_column(self, key: str) -> Sequence[str | None]:
        return self.get_column(_get_label, key)

    def collect_label_keys(self) -> set[str]:
        return set().union(*(self.objects[index].labels for index in self.position.values()))

    def select_by_label_key(self, key: str) -> NodeSet:
        return self.filter_nodes(_has_label, key)

    def group_by_taint(self) -> Mapping[Taint, NodeSet]:
        return self.group_by(_get_taints)

    def get_allocatable(self, resource: str) -> Sequence[int]:
        return self.get_column(_get_allocatable, resource)

    def get_unreserved(self, resource: str) -> Sequence[int]:
        """Return allocatable minus the requests of pods that `describe node` counts but omits."""
        return self.get_column(_compute_unreserved, resource)

    def select_by_requirement(self, requirement: Requirement) -> NodeSet:
        domains, labeled = (
            self.group_by_label(requirement.key),
            self.select_by_label_key(requirement.key),
        )
        if requirement.operator in ("Gt", "Lt"):
            return nodeset.union(
                nodes for value, nodes in domains.items() if matches_requirement(requirement, value)
            )
        # Test one sample per case (absent, unlisted, listed) instead of every label value.
        listed = nodeset.union(domains.get(value, 0) for value in requirement.values)
        samples = [(None, self.all & ~labeled), ("\0", labeled & ~listed)]
        samples += [(value, listed) for value in requirement.values[:1]]
        return nodeset.union(
            nodes for value, nodes in samples if matches_requirement(requirement, value)
        )

    def select_by_selector(self, selector: Selector) -> NodeSet:
        nodes = self.all
        for requirement in selector.requirements:
            nodes &= self.select_by_requirement(requirement)
        return nodes

    def copy_with_changes(self, put: Collection[Node], remove: Collection[str]) -> "NodeIndex":
        if not put and not remove:
            return self
        copy = NodeIndex()
        copy.objects, copy.names = self.objects.copy(), self.names.copy()
        copy.position, copy.all = self.position.copy(), self.all
        copy._groups = {view: groups.copy() for view, groups in self._groups.items()}
        copy._sets = self._sets.copy()
        copy._columns = {view: column.copy() for view, column in self._columns.items()}
        for name in remove:
            copy._toggle_membership(copy.position.pop(name))
        for node in sorted(put, key=attrgetter("name")):
            copy._put_node(node)
        copy._is_sorted = self._is_sorted and (not self.names or len(copy.names) == len(self.names))
        return copy

    def _put_node(self, node: Node) -> None:
        if node.name in self.position:
            self._toggle_membership(self.position[node.name])
        position = self.position.setdefault(node.name, len(self.objects))
        slot = slice(position, position + 1)  # Replaces an entry, or appends one.
        self.objects[slot], self.names[slot] = [node], [node.name]
        for (get_value, key), column in self._columns.items():
            column[slot] = [get_value(node, key)]
        self._toggle_membership(position)

    def _toggle_membership(self, position: int) -> None:
        """Add the node at `position` to all its sets, or remove it if it is in them."""
        bit = 1 << position
        self.all ^= bit
        for predicate, args in self._sets:
            if predicate(self.objects[position], *args):
                self._sets[predicate, args] ^= bit
        for (get_keys, args), groups in self._groups.items():
            for key in set(get_keys(self.objects[position], *args)):
                groups[key] = groups.get(key, 0) ^ bit
                if not groups[key]:
                    del groups[key]


def _get_label(node: Node, key: str) -> str | None:
    return node.labels.get(key)


def _list_label_values(node: Node, key: str) -> list[str]:
    return [node.labels[key]] if key in node.labels else []


def _has_label(node: Node, key: str) -> bool:
    return key in node.labels


def _get_taints(node: Node) -> tuple[Taint, ...]:
    return node.spec.taints


def _get_allocatable(node: Node, resource: str) -> int:
    return to_scheduler_units(resource, parse_milli_units(node.allocatable.get(resource, 0)))


def lacks_resource(node: Node, resource: str) -> bool:
    return _get_allocatable(node, resource) < 1


def _compute_unreserved(node: Node, resource: str) -> int:
    return _get_allocatable(node, resource) - node.provenance.unlisted_requests.get(resource, 0)
