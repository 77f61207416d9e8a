"""The data of the web UI's node map: nodes by pool and zone, with their pods' requests."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, islice
from typing import Literal

from msgspec import Struct

from podfit.analysis.capacity.occupancy import GroupKey, NodeOccupancy, compute_occupancy
from podfit.formatting import format_list, pluralize
from podfit.report import capacity_text
from podfit.scheduler.cluster import Cluster

_MAX_CARDS, _MAX_GROUPS = 60, 120


class NodeNote(Struct, frozen=True):
    """A plan's note on one node."""

    text: str
    stuck: bool = False


class Bar(Struct, frozen=True):
    """One resource of a node. The numbers are percentages of allocatable."""

    resource: str
    requested: float | None
    daemon_sets: float
    arrived: float
    percent: str
    amounts: str


class Tile(Struct, frozen=True):
    name: str
    change: Literal["added", "removed"] | None
    closed: bool
    stuck: bool
    bars: list[Bar]
    notes: list[str]
    """The notes that are visible without interaction."""
    taints: str


class Block(Struct, frozen=True):
    title: str
    summary: str
    tiles: list[Tile]


class NodeMap(Struct, frozen=True):
    cards: bool
    """Whether there are few enough nodes to show each with its name and all its bars."""
    bands: list[tuple[str, list[Block]]]
    """Each pool's title, with one block per zone."""
    left_out: int
    """The number of groups that are omitted."""


def build_node_map(
    cluster: Cluster,
    before: Cluster,
    node_notes: Mapping[str, NodeNote],
    *,
    by: str | None = None,
) -> NodeMap:
    use_cards = max(len(cluster.nodes), len(before.nodes)) <= _MAX_CARDS
    groups = compute_occupancy(cluster, before, by=by, daemon_sets=use_cards)
    group_keys = sorted(
        islice(filter(groups.get, groups), _MAX_GROUPS), key=lambda key: (not key.pool, key.pool)
    )
    bands = [
        (
            f"Pool {pool}" if pool else "In no pool" if group_keys[0].pool else "",
            [_build_block(group_key, groups[group_key], node_notes, by) for group_key in pool_keys],
        )
        for pool, pool_keys in groupby(group_keys, lambda group_key: group_key.pool)
    ]
    return NodeMap(use_cards, bands, sum(map(bool, groups.values())) - len(group_keys))


def _build_block(
    group_key: GroupKey,
    nodes: Sequence[NodeOccupancy],
    node_notes: Mapping[str, NodeNote],
    by: str | None,
) -> Block:
    title = (
        group_key.zone or "No zone"
        if by is None
        else capacity_text.format_label_value(group_key.name, by)
    )
    tiles = [_build_tile(node, node_notes.get(node.node)) for node in nodes]
    remaining = [node for node in nodes if node.change != "removed"]
    counts = {
        "new": sum(node.change == "added" for node in nodes),
        "removed": len(nodes) - len(remaining),
        "unavailable": sum(node.out_of_service for node in nodes),
        "stuck": sum(tile.stuck for tile in tiles),
    }
    parts = [
        pluralize(len(remaining), "node"),
        *(f"{n:,} {label}" for label, n in counts.items() if n),
    ]
    return Block(title, ", ".join([*parts, *_iter_utilization(remaining)]), tiles)


def _iter_utilization(nodes: Sequence[NodeOccupancy]) -> Iterator[str]:
    for resource in ("cpu", "memory") if nodes else ():
        allocatable, requested = (
            [node.allocatable[resource] for node in nodes],
            [node.requested[resource] for node in nodes],
        )
        share = capacity_text.UNKNOWN
        if None not in (*allocatable, *requested):
            share = capacity_text.format_percent(
                sum(filter(None, requested)), sum(filter(None, allocatable))
            )
        yield f"{capacity_text.format_resource_name(resource)} {share}"


def _build_tile(node: NodeOccupancy, note: NodeNote | None) -> Tile:
    notes = ["New"] * (node.change == "added") + ["Removed"] * (node.change == "removed")
    notes += ["Cordoned" if node.cordoned else "Unavailable"] * node.out_of_service
    if arrived := node.arrived.get("pods"):
        notes.append(pluralize(arrived, "pod arrives", "pods arrive"))
    if node.departed:
        notes.append(pluralize(node.departed, "pod leaves", "pods leave"))
    notes += [note.text] if note else []
    return Tile(
        node.node,
        node.change,
        closed=node.out_of_service or bool(node.taints),
        stuck=bool(note and note.stuck),
        bars=[_build_bar(node, resource) for resource in node.allocatable],
        notes=notes,
        taints=format_list(node.taints),
    )


def _build_bar(node: NodeOccupancy, resource: str) -> Bar:
    allocatable, requested, name = (
        node.allocatable[resource],
        node.requested[resource],
        capacity_text.format_resource_name(resource),
    )
    amounts = capacity_text.format_usage(resource, requested, allocatable)
    if allocatable is None or requested is None:
        return Bar(name, None, 0, 0, capacity_text.UNKNOWN, amounts)
    total, daemons, arrived = (
        round(min(100 * amount / (allocatable or 1), 100), 1)
        for amount in (requested, node.daemon_sets.get(resource, 0), node.arrived.get(resource, 0))
    )
    return Bar(
        name, total, daemons, arrived, capacity_text.format_percent(requested, allocatable), amounts
    )
