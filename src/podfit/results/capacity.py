"""The result types of `podfit capacity`. Amounts are in scheduler units; None means unknown."""

from dataclasses import dataclass, field
from typing import Literal

from podfit.kube.model.meta import Ref
from podfit.kube.requests import Amounts
from podfit.kube.store.missing_inputs import Unchecked, is_certain
from podfit.results.autoscaling import PoolLimit

__all__ = [
    "Capacity",
    "FreeCapacity",
    "Group",
    "LargestFit",
    "PoolLimit",
    "ReferencePod",
    "ReplicaCapacity",
    "Requester",
]


@dataclass(frozen=True)
class FreeCapacity:
    """The unrequested amount of one resource. A node counts in the first category that applies."""

    total: int
    behind_taints: int
    """The node is cordoned, or has a taint that the pod does not tolerate."""
    ruled_out: int
    """Another scheduling rule rejects the node. Only a user-specified pod has such rules."""
    too_small: int
    """The node has less of this resource free than the pod requests."""
    stranded: int
    """The node has enough of this resource, and too little of another."""
    usable: int
    """The pod fits on the node."""


@dataclass(frozen=True)
class ReferencePod:
    """The pod that free capacity is measured against."""

    origin: Literal["given", "pending", "median"]
    name: str | None
    requests: Amounts


@dataclass(frozen=True)
class LargestFit:
    """The free resources of the node that has the most of one resource."""

    node: str
    requests: Amounts
    taints: list[str]
    """The taints that a pod must tolerate on that node."""


@dataclass(frozen=True)
class Requester:
    name: str
    """`Kind/namespace/name`, or a namespace."""
    requested: Amounts


@dataclass(frozen=True)
class Group:
    name: str | None
    """The label's value, or else `pool/zone`. None for the nodes that have no such label."""
    pool: str | None
    zone: str | None
    nodes: int
    allocatable: dict[str, int | None]
    requested: dict[str, int | None]
    out_of_service: int = 0
    """The number of nodes that are cordoned or have a lifecycle taint."""
    daemon_sets: Amounts | None = None
    """The part of `requested` that belongs to DaemonSet pods and static pods."""
    largest: Amounts | None = None
    """The requests of the pod with the most CPU that still fits, with every resource maximized."""
    largest_by: dict[str, LargestFit] | None = None
    free: dict[str, FreeCapacity] | None = None
    workloads: list[Requester] | None = None
    """The workloads that request the largest share of any one resource."""
    namespaces: list[Requester] | None = None
    more: int | None = None
    """The number of additional copies of the user-specified pod that fit."""


@dataclass(frozen=True)
class ReplicaCapacity:
    """The number of additional copies of one pod or workload that fit."""

    workload_ref: Ref
    name: str = field(init=False)
    more: int | None
    at_least: bool
    """True if counting stopped before capacity ran out."""
    stopped_by: str | None
    reasons: list[str]

    def __post_init__(self) -> None:
        vars(self).update(name=self.workload_ref.qualified_name)


@dataclass(frozen=True)
class Capacity:
    by: str | None
    groups: list[Group]
    total: Group
    yardstick: ReferencePod | None
    pod: ReplicaCapacity | None
    pools: list[PoolLimit]
    unchecked: list[Unchecked]

    @property
    def is_certain(self) -> bool:
        return is_certain(self.unchecked)
