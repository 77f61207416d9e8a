"""The API resources and URL paths of the kinds that affect scheduling."""

from typing import NamedTuple

from conformance.objects import Object, get_name, get_namespace


class Resource(NamedTuple):
    api_version: str
    plural: str
    namespaced: bool


# In creation order. LimitRanges and quotas come after pods, so that they apply to query pods and
# leave running pods unmodified.
KINDS = {
    "Namespace": Resource("v1", "namespaces", namespaced=False),
    "PriorityClass": Resource("scheduling.k8s.io/v1", "priorityclasses", namespaced=False),
    "RuntimeClass": Resource("node.k8s.io/v1", "runtimeclasses", namespaced=False),
    "StorageClass": Resource("storage.k8s.io/v1", "storageclasses", namespaced=False),
    "CSIDriver": Resource("storage.k8s.io/v1", "csidrivers", namespaced=False),
    "Node": Resource("v1", "nodes", namespaced=False),
    "CSINode": Resource("storage.k8s.io/v1", "csinodes", namespaced=False),
    "CSIStorageCapacity": Resource("storage.k8s.io/v1", "csistoragecapacities", namespaced=True),
    "PersistentVolume": Resource("v1", "persistentvolumes", namespaced=False),
    "PersistentVolumeClaim": Resource("v1", "persistentvolumeclaims", namespaced=True),
    "VolumeAttachment": Resource("storage.k8s.io/v1", "volumeattachments", namespaced=False),
    "DeviceClass": Resource("resource.k8s.io/v1", "deviceclasses", namespaced=False),
    "ResourceSlice": Resource("resource.k8s.io/v1", "resourceslices", namespaced=False),
    "ResourceClaim": Resource("resource.k8s.io/v1", "resourceclaims", namespaced=True),
    "ResourceClaimTemplate": Resource(
        "resource.k8s.io/v1", "resourceclaimtemplates", namespaced=True
    ),
    "Service": Resource("v1", "services", namespaced=True),
    "ReplicationController": Resource("v1", "replicationcontrollers", namespaced=True),
    "Deployment": Resource("apps/v1", "deployments", namespaced=True),
    "ReplicaSet": Resource("apps/v1", "replicasets", namespaced=True),
    "StatefulSet": Resource("apps/v1", "statefulsets", namespaced=True),
    "DaemonSet": Resource("apps/v1", "daemonsets", namespaced=True),
    "CronJob": Resource("batch/v1", "cronjobs", namespaced=True),
    "Job": Resource("batch/v1", "jobs", namespaced=True),
    "Pod": Resource("v1", "pods", namespaced=True),
    "PodDisruptionBudget": Resource("policy/v1", "poddisruptionbudgets", namespaced=True),
    "LimitRange": Resource("v1", "limitranges", namespaced=True),
    "ResourceQuota": Resource("v1", "resourcequotas", namespaced=True),
}


def build_collection_path(kind: str, namespace: str | None = None) -> str:
    api_version, plural, namespaced = KINDS[kind]
    root = "/api" if api_version == "v1" else "/apis"
    scope = f"/namespaces/{namespace}" if namespaced and namespace else ""
    return f"{root}/{api_version}{scope}/{plural}"


def build_object_path(obj: Object) -> str:
    return f"{build_collection_path(obj['kind'], get_namespace(obj))}/{get_name(obj)}"
