"""Nodes, and the terms that select them."""

from typing import ClassVar

from podfit.kube.model.meta import EMPTY, ApiStruct, Int64, KubeObject, Requirement
from podfit.kube.quantity import Quantities

TAINT_EFFECTS = ("NoSchedule", "PreferNoSchedule", "NoExecute")


class Taint(ApiStruct, frozen=True, order=True):
    key: str = ""
    value: str = ""
    effect: str = ""

    def __str__(self) -> str:
        return f"{self.key}{'=' if self.value else ''}{self.value}:{self.effect}"


CORDON_TAINT = Taint("node.kubernetes.io/unschedulable", "", "NoSchedule")
UNREACHABLE_TAINT = Taint("node.kubernetes.io/unreachable", "", "NoExecute")


class NodeSelectorTerm(ApiStruct, frozen=True):
    match_expressions: tuple[Requirement, ...] = ()
    match_fields: tuple[Requirement, ...] = ()


class NodeSelector(ApiStruct, frozen=True):
    node_selector_terms: tuple[NodeSelectorTerm, ...] = ()


class NodeSpec(ApiStruct, frozen=True):
    taints: tuple[Taint, ...] = ()
    unschedulable: bool = False


class Image(ApiStruct, frozen=True):
    names: tuple[str, ...] = ()
    size_bytes: Int64 = 0


class SystemInfo(ApiStruct, frozen=True):
    kubelet_version: str = ""
    container_runtime_version: str = ""


class NodeCondition(ApiStruct, frozen=True):
    type: str = ""
    status: str = ""
    last_heartbeat_time: str | None = None
    last_transition_time: str | None = None


class NodeStatus(ApiStruct, frozen=True):
    allocatable: Quantities = EMPTY
    capacity: Quantities = EMPTY
    images: tuple[Image, ...] = ()
    node_info: SystemInfo = SystemInfo()
    declared_features: tuple[str, ...] = ()
    conditions: tuple[NodeCondition, ...] = ()


class Node(KubeObject, frozen=True):
    namespaced: ClassVar[bool] = False

    spec: NodeSpec = NodeSpec()
    status: NodeStatus = NodeStatus()

    @property
    def allocatable(self) -> Quantities:
        return self.status.allocatable or self.status.capacity
