"""The API versions of the built-in kinds, and the releases that serve them.

The source is https://kubernetes.io/docs/reference/using-api/deprecation-guide/. An alpha or beta
version that a cluster can enable counts as served.
"""

from functools import cache
from typing import NamedTuple

from podfit.kube.versions.version import Version

_WEBHOOKS = "MutatingWebhookConfiguration ValidatingWebhookConfiguration"
_VALIDATING_POLICIES = "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding"
_MUTATING_POLICIES = "MutatingAdmissionPolicy MutatingAdmissionPolicyBinding"
_FLOW_CONTROL = "FlowSchema PriorityLevelConfiguration"
_RBAC = "ClusterRole ClusterRoleBinding Role RoleBinding"
_STORAGE = "CSIDriver CSINode StorageClass VolumeAttachment"
_DEVICES = "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice"
_APPS = "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet"
_CORE = (
    "ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim "
    "Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount"
)
# Each row has an apiVersion, its kinds, and the minor releases that add and remove it.
_LIFECYCLES: tuple[tuple[str, str, int, int | None], ...] = (
    ("v1", _CORE, 0, None),
    ("admissionregistration.k8s.io/v1", _WEBHOOKS, 16, None),
    ("admissionregistration.k8s.io/v1", _VALIDATING_POLICIES, 30, None),
    ("admissionregistration.k8s.io/v1", _MUTATING_POLICIES, 36, None),
    ("admissionregistration.k8s.io/v1beta1", _WEBHOOKS, 0, 22),
    ("admissionregistration.k8s.io/v1beta1", _VALIDATING_POLICIES, 28, 34),
    ("admissionregistration.k8s.io/v1beta1", _MUTATING_POLICIES, 34, None),
    ("admissionregistration.k8s.io/v1alpha1", _VALIDATING_POLICIES, 26, 32),
    ("admissionregistration.k8s.io/v1alpha1", _MUTATING_POLICIES, 32, None),
    ("apiextensions.k8s.io/v1", "CustomResourceDefinition", 16, None),
    ("apiextensions.k8s.io/v1beta1", "CustomResourceDefinition", 0, 22),
    ("apiregistration.k8s.io/v1", "APIService", 0, None),
    ("apiregistration.k8s.io/v1beta1", "APIService", 0, 22),
    ("apps/v1", _APPS, 0, None),
    ("apps/v1beta2", _APPS, 0, 16),
    ("apps/v1beta1", "ControllerRevision Deployment StatefulSet", 0, 16),
    ("autoscaling/v2", "HorizontalPodAutoscaler", 23, None),
    ("autoscaling/v1", "HorizontalPodAutoscaler", 0, None),
    ("autoscaling/v2beta2", "HorizontalPodAutoscaler", 0, 26),
    ("autoscaling/v2beta1", "HorizontalPodAutoscaler", 0, 25),
    ("batch/v1", "Job", 0, None),
    ("batch/v1", "CronJob", 21, None),
    ("batch/v1beta1", "CronJob", 0, 25),
    ("certificates.k8s.io/v1", "CertificateSigningRequest", 19, None),
    ("certificates.k8s.io/v1beta1", "CertificateSigningRequest", 0, 22),
    ("coordination.k8s.io/v1", "Lease", 0, None),
    ("coordination.k8s.io/v1beta1", "Lease", 0, 22),
    ("discovery.k8s.io/v1", "EndpointSlice", 21, None),
    ("discovery.k8s.io/v1beta1", "EndpointSlice", 0, 25),
    ("events.k8s.io/v1", "Event", 19, None),
    ("events.k8s.io/v1beta1", "Event", 0, 25),
    (
        "extensions/v1beta1",
        "DaemonSet Deployment NetworkPolicy PodSecurityPolicy ReplicaSet",
        0,
        16,
    ),
    ("extensions/v1beta1", "Ingress", 0, 22),
    ("flowcontrol.apiserver.k8s.io/v1", _FLOW_CONTROL, 29, None),
    ("flowcontrol.apiserver.k8s.io/v1beta3", _FLOW_CONTROL, 26, 32),
    ("flowcontrol.apiserver.k8s.io/v1beta2", _FLOW_CONTROL, 23, 29),
    ("flowcontrol.apiserver.k8s.io/v1beta1", _FLOW_CONTROL, 20, 26),
    ("networking.k8s.io/v1", "NetworkPolicy", 0, None),
    ("networking.k8s.io/v1", "Ingress IngressClass", 19, None),
    ("networking.k8s.io/v1", "IPAddress ServiceCIDR", 33, None),
    ("networking.k8s.io/v1beta1", "Ingress IngressClass", 0, 22),
    ("networking.k8s.io/v1beta1", "IPAddress ServiceCIDR", 31, None),
    ("node.k8s.io/v1", "RuntimeClass", 20, None),
    ("node.k8s.io/v1beta1", "RuntimeClass", 0, 25),
    ("policy/v1", "PodDisruptionBudget", 21, None),
    ("policy/v1beta1", "PodDisruptionBudget PodSecurityPolicy", 0, 25),
    ("rbac.authorization.k8s.io/v1", _RBAC, 0, None),
    ("rbac.authorization.k8s.io/v1beta1", _RBAC, 0, 22),
    ("resource.k8s.io/v1", _DEVICES, 34, None),
    ("resource.k8s.io/v1beta2", _DEVICES, 33, None),
    ("resource.k8s.io/v1beta1", _DEVICES, 32, None),
    ("resource.k8s.io/v1alpha3", _DEVICES, 31, 34),
    ("resource.k8s.io/v1alpha2", _DEVICES, 27, 31),
    ("scheduling.k8s.io/v1", "PriorityClass", 0, None),
    ("scheduling.k8s.io/v1beta1", "PriorityClass", 0, 22),
    ("storage.k8s.io/v1", _STORAGE, 0, None),
    ("storage.k8s.io/v1", "CSIStorageCapacity", 24, None),
    ("storage.k8s.io/v1", "VolumeAttributesClass", 34, None),
    ("storage.k8s.io/v1beta1", _STORAGE, 0, 22),
    ("storage.k8s.io/v1beta1", "CSIStorageCapacity", 21, 27),
    ("storage.k8s.io/v1beta1", "VolumeAttributesClass", 31, None),
    ("storage.k8s.io/v1alpha1", "VolumeAttributesClass", 29, 35),
)
_CLUSTER_SCOPED_KINDS = (
    f"{_WEBHOOKS} {_VALIDATING_POLICIES} {_MUTATING_POLICIES} {_FLOW_CONTROL} {_STORAGE} "
    "APIService CertificateSigningRequest ClusterRole ClusterRoleBinding CustomResourceDefinition "
    "DeviceClass IPAddress IngressClass Namespace Node PersistentVolume PodSecurityPolicy "
    "PriorityClass ResourceSlice RuntimeClass ServiceCIDR VolumeAttributesClass"
)


class ApiLifecycle(NamedTuple):
    api_version: str
    added: Version
    removed: Version | None

    def is_served(self, version: Version) -> bool:
        release = version.minor_release
        return self.added <= release and not (self.removed and self.removed <= release)


@cache
def get_lifecycles() -> dict[str, list[ApiLifecycle]]:
    """Return the API versions of each built-in kind, the preferred one first."""
    lifecycles: dict[str, list[ApiLifecycle]] = {}
    for api_version, kinds, added, removed in _LIFECYCLES:
        lifecycle = ApiLifecycle(
            api_version, Version(1, added), Version(1, removed) if removed else None
        )
        for kind in kinds.split():
            lifecycles.setdefault(kind, []).append(lifecycle)
    return lifecycles


@cache
def find_built_in_kind(kind: str, api_version: str) -> str | None:
    """Return the correct spelling of `kind`, or None if it can be a custom resource."""
    group = api_version.rpartition("/")[0]
    # The group of a custom resource must contain a dot.
    if "." in group and not any(row[0].startswith(f"{group}/") for row in _LIFECYCLES):
        return None
    return next((name for name in get_lifecycles() if name.lower() == kind.lower()), None)


def is_namespaced(kind: str) -> bool:
    return kind not in _CLUSTER_SCOPED_KINDS.split()
