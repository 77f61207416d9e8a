"""cluster-autoscaler's status ConfigMap, and the Cluster API machine groups that it scales."""

from typing import ClassVar

from msgspec import field

from podfit.kube.model.meta import Annotations, ApiStruct, Int32, KubeObject, Metadata

MAX_SIZE_ANNOTATION = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size"
MIN_SIZE_ANNOTATION = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size"
CAPACITY_ANNOTATION_PREFIX = "capacity.cluster-autoscaler.kubernetes.io"
STATUS_NAME = "cluster-autoscaler-status"
STATUS_NAMESPACE = "kube-system"
"""The default namespace, which the autoscaler's --namespace flag overrides."""


class ScalingAnnotations(Annotations, frozen=True):
    min_size: str = field(default="", name=MIN_SIZE_ANNOTATION)
    max_size: str = field(default="", name=MAX_SIZE_ANNOTATION)
    cpu: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/cpu")
    memory: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/memory")
    ephemeral_disk: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/ephemeral-disk")
    gpu_type: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/gpu-type")
    gpu_count: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/gpu-count")
    max_pods: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/maxPods")
    labels: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/labels")
    taints: str = field(default="", name=f"{CAPACITY_ANNOTATION_PREFIX}/taints")


class ScalingMetadata(Metadata, frozen=True):
    annotations: ScalingAnnotations = ScalingAnnotations()


class MachineGroupSpec(ApiStruct, frozen=True):
    replicas: Int32 | None = None


class MachineGroup(KubeObject, frozen=True):
    group_version: ClassVar[str] = "cluster.x-k8s.io/v1beta1"

    metadata: ScalingMetadata = ScalingMetadata()
    spec: MachineGroupSpec = MachineGroupSpec()


class MachineDeployment(MachineGroup, frozen=True):
    pass


class MachineSet(MachineGroup, frozen=True):
    is_read_live: ClassVar[bool] = False


class StatusData(ApiStruct, frozen=True):
    status: str = ""


class ConfigMap(KubeObject, frozen=True):
    """The autoscaler's status ConfigMap. Any other name is rejected, as it could hold secrets."""

    data: StatusData = StatusData()

    def __post_init__(self) -> None:
        if self.metadata.name != STATUS_NAME:
            raise ValueError(f"only the ConfigMap {STATUS_NAME} is read")
