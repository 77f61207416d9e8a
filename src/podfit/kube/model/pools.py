"""podfit's own kinds for cloud data: instance types and cluster-autoscaler node groups."""

from typing import ClassVar

from podfit.kube.model.meta import EMPTY, ApiStruct, Int32, KubeObject, Labels, Metadata
from podfit.kube.model.node import NodeSpec, NodeStatus
from podfit.kube.quantity import Quantities


class PodfitObject(KubeObject, frozen=True):
    group_version: ClassVar[str] = "podfit/v1"
    namespaced: ClassVar[bool] = False
    is_read_live: ClassVar[bool] = False


class Offering(ApiStruct, frozen=True):
    zone: str = ""
    capacity_type: str = ""
    price: float | None = None


class InstanceTypeSpec(ApiStruct, frozen=True):
    capacity: Quantities = EMPTY
    allocatable: Quantities = EMPTY
    offerings: tuple[Offering, ...] = ()
    estimated: bool = False
    """True if allocatable was estimated from a cloud catalogue, not observed on a node."""


class InstanceType(PodfitObject, frozen=True):
    """An instance type. Its labels are applied to its nodes."""

    spec: InstanceTypeSpec = InstanceTypeSpec()


class NodeTemplate(ApiStruct, frozen=True):
    metadata: Metadata = Metadata()
    spec: NodeSpec = NodeSpec()
    status: NodeStatus = NodeStatus()


class CloudLocation(ApiStruct, frozen=True):
    """The identifiers of a node group that a cloud CLI command needs."""

    platform: str = ""
    """EKS, GKE or AKS, or EC2 for an Auto Scaling group that EKS does not manage."""
    cluster: str = ""
    region: str = ""
    """On GKE, the cluster's location, which can be a zone."""
    project: str = ""
    """GKE's project, or AKS's resource group."""
    scaling_groups: tuple[str, ...] = ()
    """The Auto Scaling groups or managed instance groups that form the node group."""
    sizes_per_zone: bool = False
    """True if the cloud's sizes are per zone, as GKE's --max-nodes is. `max_size` is the total."""


class NodeGroupSpec(ApiStruct, frozen=True):
    min_size: Int32 = 0
    max_size: Int32 | None = None
    node_selector: Labels = EMPTY
    """Selects the group's existing nodes."""
    template: NodeTemplate = NodeTemplate()
    """The template of a new node. Without allocatable, its instance type label gives its size."""
    size: Int32 | None = None
    """The number of running and starting nodes, as reported by the cloud."""
    zones: tuple[str, ...] = ()
    """The zones of a multi-zone group. The template then has no zone label."""
    autoscaled: bool = True
    """False if the cloud reports that cluster-autoscaler does not manage the group."""
    estimated: bool = False
    """True if the template's allocatable was estimated from a cloud catalogue."""
    cloud: CloudLocation = CloudLocation()


class NodeGroup(PodfitObject, frozen=True):
    spec: NodeGroupSpec = NodeGroupSpec()
