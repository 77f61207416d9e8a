"""The result types of a scale-up evaluation, and the interface of an autoscaler model."""

from collections.abc import Sequence
from typing import ClassVar, Protocol

from msgspec import Struct

from podfit.autoscalers.node_sources import NodeSource
from podfit.kube.model.meta import FieldPath, Ref
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInput
from podfit.results.autoscaling import AutoscalerName, PoolLimit
from podfit.scheduler.cluster import Cluster


class PoolReason(Struct, frozen=True):
    """A reason why a pool adds no node for a pod. A subclass's fields are the evidence."""

    code: ClassVar[str]
    is_selection_mismatch: ClassVar[bool] = False
    """True if the pod's selectors or tolerations exclude the pool, so it does not target it."""

    @property
    def message(self) -> str:
        """The text that follows the pool's name and a colon, with concrete names and numbers."""
        raise NotImplementedError

    @property
    def path(self) -> FieldPath:
        """The responsible field: in the pool's object if `is_pool_side`, otherwise in the pod."""
        raise NotImplementedError

    @property
    def is_pool_side(self) -> bool:
        return False


class PoolEvaluation(Struct, frozen=True):
    name: str
    autoscaler: AutoscalerName | None
    """The pool's autoscaler, or None if the pool is inferred from node labels only."""
    can_provision: bool | None
    """Whether the pool adds a node for the pod, or None if that depends on `missing`."""
    reasons: Sequence[PoolReason] = ()
    """All reasons against a new node, with the decisive one first."""
    instance_types: Sequence[str] = ()
    """The candidate types of a new node."""
    source: NodeSource | None = None
    """The most likely new node, if `can_provision`. It counts against the pool's limits."""
    instance_type: str | None = None
    """The instance type of `source`."""
    ref: Ref | None = None
    """The pool's object, which a fix would change."""
    missing: Sequence[MissingInput] = ()
    notes: Sequence[str] = ()
    """Remarks for the report, such as an estimated size or a scale-up in progress."""


class Autoscaler(Protocol):
    """A module that models an autoscaler. It is cheap to call if the autoscaler is absent."""

    def evaluate_pools(self, pod: Pod, cluster: Cluster, replicas: int) -> list[PoolEvaluation]:
        """Evaluate each pool for `replicas` pending copies of `pod`, in order of preference."""

    def list_pool_limits(self, cluster: Cluster) -> list[PoolLimit]:
        """Return the limits of each pool."""

    def find_pool_name(self, node: Node, cluster: Cluster) -> str | None:
        """Return the name of the pool that `node` belongs to, or None."""
