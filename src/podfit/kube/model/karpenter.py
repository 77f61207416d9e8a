"""Karpenter's NodePools and NodeClaims."""

from typing import ClassVar

from podfit.kube.model.meta import EMPTY, ApiStruct, Int32, KubeObject, Labels
from podfit.kube.model.node import Taint
from podfit.kube.quantity import Quantities

NODE_POOL_LABEL = "karpenter.sh/nodepool"
"""The label that names the pool of a node or a NodeClaim."""


class PoolRequirement(ApiStruct, frozen=True):
    key: str = ""
    operator: str = ""
    values: tuple[str, ...] = ()
    min_values: Int32 | None = None


class NodeClassRef(ApiStruct, frozen=True):
    group: str = ""
    kind: str = ""
    name: str = ""


class StatusCondition(ApiStruct, frozen=True):
    type: str = ""
    status: str = ""
    reason: str = ""
    message: str = ""
    last_transition_time: str | None = None


class KarpenterStatus(ApiStruct, frozen=True):
    conditions: tuple[StatusCondition, ...] = ()

    def get_condition(self, condition_type: str) -> StatusCondition | None:
        return next((entry for entry in self.conditions if entry.type == condition_type), None)


class KarpenterObject(KubeObject, frozen=True):
    group_version: ClassVar[str] = "karpenter.sh/v1"
    namespaced: ClassVar[bool] = False


class NodeClaimSpec(ApiStruct, frozen=True):
    requirements: tuple[PoolRequirement, ...] = ()
    taints: tuple[Taint, ...] = ()
    startup_taints: tuple[Taint, ...] = ()
    node_class_ref: NodeClassRef = NodeClassRef()


class NodeClaimStatus(KarpenterStatus, frozen=True):
    node_name: str = ""
    capacity: Quantities = EMPTY
    allocatable: Quantities = EMPTY


class NodeClaim(KarpenterObject, frozen=True):
    """A node that Karpenter has requested from the cloud provider."""

    spec: NodeClaimSpec = NodeClaimSpec()
    status: NodeClaimStatus = NodeClaimStatus()


class TemplateMetadata(ApiStruct, frozen=True):
    labels: Labels = EMPTY


class NodeClaimTemplate(ApiStruct, frozen=True):
    metadata: TemplateMetadata = TemplateMetadata()
    spec: NodeClaimSpec = NodeClaimSpec()


class NodePoolSpec(ApiStruct, frozen=True):
    template: NodeClaimTemplate = NodeClaimTemplate()
    limits: Quantities = EMPTY
    weight: Int32 = 0
    replicas: Int32 | None = None
    """The fixed node count of a static pool, which ignores pending pods."""


class NodePool(KarpenterObject, frozen=True):
    is_merged_on_apply: ClassVar[bool] = True

    spec: NodePoolSpec = NodePoolSpec()
    status: KarpenterStatus = KarpenterStatus()
