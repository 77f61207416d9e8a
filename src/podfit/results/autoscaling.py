"""The autoscaler types that several results share."""

from typing import Literal

from msgspec import Struct

AutoscalerName = Literal["karpenter", "cluster-autoscaler"]


class PoolLimit(Struct, frozen=True):
    """The remaining growth limit of a pool."""

    name: str
    autoscaler: AutoscalerName
    nodes: int
    limited: bool | None
    """None if the input does not give the pool's maximum."""
    more_nodes: int | None = None
    """None unless the limit is a number of nodes."""
    room: dict[str, int | None] = {}
    """The headroom below the limit, by resource. None if a new node's size is unknown."""
    stopped_by: str | None = None
    """Why the pool currently adds no node, regardless of its headroom."""


class NodesAdded(Struct, frozen=True):
    """An estimate: a real autoscaler packs pods in batches, and uses current prices."""

    pool: str
    count: int
    instance_type: str | None
