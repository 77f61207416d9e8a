"""The scheduling fields of Kubernetes objects.

A field that is not declared here is dropped while decoding. That is how env values and commands
never enter podfit, and why fields from newer versions do no harm.
"""

from podfit.kube.model import kueue
from podfit.kube.model.cluster_autoscaler import ConfigMap, MachineDeployment, MachineSet
from podfit.kube.model.devices import DEVICE_KINDS
from podfit.kube.model.event import Event
from podfit.kube.model.karpenter import NodeClaim, NodePool
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import (
    LimitRange,
    Namespace,
    PodDisruptionBudget,
    PriorityClass,
    ResourceQuota,
    RuntimeClass,
    Service,
)
from podfit.kube.model.pools import InstanceType, NodeGroup
from podfit.kube.model.scaling import HorizontalPodAutoscaler, ScaledObject
from podfit.kube.model.scheduler_config import KubeSchedulerConfiguration
from podfit.kube.model.storage import (
    CSIDriver,
    CSINode,
    CSIStorageCapacity,
    PersistentVolume,
    PersistentVolumeClaim,
    StorageClass,
    VolumeAttachment,
)
from podfit.kube.model.webhooks import ValidatingWebhookConfiguration
from podfit.kube.model.workload import WORKLOAD_KINDS

KINDS: dict[str, type[KubeObject]] = {
    kind.__name__: kind
    for kind in (
        *WORKLOAD_KINDS,
        *DEVICE_KINDS,
        CSIDriver,
        CSINode,
        CSIStorageCapacity,
        ConfigMap,
        Event,
        HorizontalPodAutoscaler,
        InstanceType,
        KubeSchedulerConfiguration,
        LimitRange,
        MachineDeployment,
        MachineSet,
        Namespace,
        Node,
        NodeClaim,
        NodeGroup,
        NodePool,
        PersistentVolume,
        PersistentVolumeClaim,
        Pod,
        PodDisruptionBudget,
        PriorityClass,
        ResourceQuota,
        RuntimeClass,
        ScaledObject,
        Service,
        StorageClass,
        ValidatingWebhookConfiguration,
        VolumeAttachment,
        kueue.Workload,
    )
}
LIVE_KINDS = [kind for kind in KINDS.values() if kind.is_read_live]
"""The kinds that are read from a live cluster."""
_KINDS_BY_LOWERCASE_NAME = {name.lower(): model for name, model in KINDS.items()}


def find_model_class(kind: str, api_version: str = "") -> type[KubeObject] | None:
    """Return the model class of `kind`, or None for an unmodelled kind such as Longhorn's Node."""
    model = _KINDS_BY_LOWERCASE_NAME.get(kind.lower())
    if model in DEVICE_KINDS and "alpha" in api_version:
        return None  # Alpha versions have a different schema.
    if model and "." in (group := api_version.rpartition("/")[0]):
        return model if model.group_version.startswith(f"{group}/") else None
    return model
