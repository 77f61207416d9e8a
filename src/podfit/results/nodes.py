"""Why nodes reject a pod, grouped for display. None of it is part of the JSON report."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

from msgspec import Struct

NodeMask = int
"""A set of nodes, in which bit `i` is the cluster's node at index `i`."""

CauseKind = Literal[
    "cordon",
    "taint",
    "label",
    "full",
    "too-small",
    "not-offered",
    "pod-limit",
    "own-replicas",
    "anti-affinity",
    "their-anti-affinity",
    "no-volume-made",
    "other",
]


class NodeGroup(Struct, frozen=True):
    """A set of nodes, summarized by pool and zone."""

    size: int
    pools: dict[str, int]
    """The node count of each pool, largest first. Nodes without a pool are omitted."""
    zones: list[str]
    """Empty unless the nodes' pools also have nodes in other zones."""
    only: str | None
    """The node's name, if `size` is 1."""


class OtherNodes(Struct, frozen=True):
    """The nodes that the pod does not target, and the evidence for that."""

    nodes: NodeGroup
    unselected: bool
    """Its nodeSelector or node affinity excludes some of them."""
    lacking: list[str]
    """Extended resources that it requests, and that some of them do not advertise."""
    taints: list[str]
    """The taints that reserve the remaining nodes for other workloads."""


class ReasonLine(Struct, frozen=True):
    """One reason, with its values on one node."""

    plugin: str
    text: str
    background: str
    hidden: bool
    """The scheduler's event omits it."""


class Cause(Struct, frozen=True):
    """A reason that decides the verdict on some of the target nodes."""

    kind: CauseKind
    subject: str
    """The taint, label, resource, selector or storage class; for "other", the whole message."""
    nodes: NodeMask
    everywhere: bool
    """It applies to every node of the cluster."""

    @property
    def size(self) -> int:
        return self.nodes.bit_count()


class RejectedGroup(Protocol):
    """Nodes that reject the pod for the same reasons."""

    @property
    def nodes(self) -> list[str]:
        """Their names, the closest to fitting first."""

    @property
    def plugins(self) -> list[str]:
        """The name of the plugin of each rejection."""

    @property
    def codes(self) -> list[str]:
        """One reason code for each distinct cause."""

    def summarize_nodes(self) -> NodeGroup: ...

    def list_reasons(self) -> list[ReasonLine]:
        """Return one reason for each distinct cause, with the values of `nodes[0]`."""


class NodeRejections(Protocol):
    """The nodes that reject one pod.

    Grouping them costs more than the verdict does, so each member is computed on first use.
    Target nodes are those that the pod selects, and from which it can reach its volumes.
    """

    @property
    def node_count(self) -> int: ...

    @property
    def pod_priority(self) -> int: ...

    @property
    def target_mask(self) -> NodeMask: ...

    @property
    def target_groups(self) -> Sequence[RejectedGroup]:
        """The target nodes. The group with the fewest causes is first."""

    @property
    def volume_conflict_groups(self) -> Sequence[RejectedGroup]:
        """The selected nodes that cannot reach the pod's volumes, with only that reason."""

    @property
    def other_groups(self) -> Sequence[RejectedGroup]:
        """All remaining nodes."""

    @property
    def other_nodes(self) -> OtherNodes | None:
        """A summary of the nodes that the pod does not target, or None if there are none."""

    def find_deciding_causes(self) -> list[Cause]:
        """Return the causes that all target nodes share, or else enough to cover each node."""

    def summarize_targets(self) -> NodeGroup: ...

    def summarize_nodes(self, names: Iterable[str]) -> NodeGroup: ...

    def list_reasons(self, node_name: str) -> list[ReasonLine]:
        """Return every reason for which `node_name` rejects the pod."""
