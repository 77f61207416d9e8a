"""Device plugins that advertise extended resources, and detection of their pods and nodes."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from podfit.kube.model.meta import Labels
from podfit.kube.model.node import Node
from podfit.kube.model.pod import PodSpec

_NAME_LABELS = ("app.kubernetes.io/name", "k8s-app", "app", "name")


class DevicePlugin(NamedTuple):
    names: tuple[str, ...] = ()
    """The default names of its DaemonSet, image or name label."""
    node_keys: tuple[str, ...] = ()
    """Label and taint keys of the nodes that have the hardware."""
    hint: str = "Most often it finds no device, or the node lacks the driver."
    """The hint for a plugin that is running but advertises no resource."""
    source_url: str = ""
    sharing_hints: Mapping[str, str] = MappingProxyType({})
    """Instructions for sharing one device between pods, by resource name."""

    def matches_workload(self, name: str, labels: Labels, spec: PodSpec) -> bool:
        images = (c.image_name for c in spec.containers)
        label_values = filter(None, map(labels.get, _NAME_LABELS))
        candidates = (name, *label_values, *(image.partition(":")[0] for image in images))
        # Helm prefixes names with the release name.
        return any(
            candidate.removesuffix("-daemonset").endswith(self.names) for candidate in candidates
        )

    def is_expected_on(self, node: Node, resource: str) -> bool:
        keys = {*node.labels, *(taint.key for taint in node.spec.taints)}
        return resource in keys or not keys.isdisjoint(self.node_keys)


# Keyed by the full resource name, or by its domain.
_PLUGINS = {
    "nvidia.com": DevicePlugin(
        (
            "nvidia-device-plugin",
            "nvidia-device-plugin-ds",
            "nvidia-gpu-device-plugin",
        ),
        (
            "nvidia.com/gpu",
            "nvidia.com/gpu.present",
            "feature.node.kubernetes.io/pci-10de.present",
            "feature.node.kubernetes.io/pci-0302_10de.present",
            "cloud.google.com/gke-accelerator",
            "k8s.amazonaws.com/accelerator",
            "karpenter.k8s.aws/instance-gpu-name",
            "kubernetes.azure.com/accelerator",
            "accelerator",
        ),
        "Most often the node lacks the driver, or the container runtime does not run the plugin "
        "with NVIDIA's runtime: make that the default, or give the plugin "
        "runtimeClassName: nvidia.",
        "https://github.com/NVIDIA/k8s-device-plugin#prerequisites",
        {
            "nvidia.com/gpu": "If the pods can share a GPU, turn on time-slicing, or raise its "
            "replicas, under sharing.timeSlicing in the NVIDIA device plugin's configuration. Pods "
            "that share a GPU are not protected from each other's memory use or faults."
        },
    ),
    "amd.com": DevicePlugin(
        ("amdgpu-device-plugin", "amdgpu-dp-ds"),
        ("feature.node.kubernetes.io/amd-gpu",),
        "Most often the node has not loaded the amdgpu driver.",
        "https://github.com/ROCm/k8s-device-plugin",
    ),
    "gpu.intel.com": DevicePlugin(
        ("intel-gpu-plugin",),
        ("intel.feature.node.kubernetes.io/gpu",),
        "Most often the node has no device in /dev/dri, or uses xe where i915 is asked for.",
        "https://github.com/intel/intel-device-plugins-for-kubernetes",
    ),
    "aws.amazon.com/neuron": (
        _NEURON := DevicePlugin(
            ("neuron-device-plugin",),
            ("aws.amazon.com/neuron",),
            source_url="https://awsdocs-neuron.readthedocs-hosted.com/en/latest/containers/",
        )
    ),
    "aws.amazon.com/neuroncore": _NEURON,
    "vpc.amazonaws.com/efa": DevicePlugin(
        ("aws-efa-k8s-device-plugin",),
        hint="Most often the machine was launched without an EFA interface.",
        source_url="https://docs.aws.amazon.com/eks/latest/userguide/node-efa.html",
    ),
    "devices.kubevirt.io/kvm": DevicePlugin(
        ("virt-handler",),
        ("kubevirt.io/schedulable",),
        "Most often the node has no /dev/kvm. If it is a virtual machine, turn on nested "
        "virtualization, or else set useEmulation in the KubeVirt object.",
        "https://kubevirt.io/user-guide/cluster_admin/installation/",
    ),
    "google.com/tpu": DevicePlugin(
        ("tpu-device-plugin",),
        ("cloud.google.com/gke-tpu-accelerator",),
        source_url="https://cloud.google.com/kubernetes-engine/docs/concepts/tpus",
    ),
}


class ResourceProvider(NamedTuple):
    """A component, other than a device plugin, that advertises a resource."""

    hint: str
    source_url: str


_VPC_CONTROLLER_URL = (
    "https://github.com/aws/amazon-vpc-resource-controller-k8s/blob/master/docs/troubleshooting.md"
)
# Keyed by resource name prefix.
_RESOURCE_PROVIDERS = {
    "hugepages-": ResourceProvider(
        "The kubelet counts huge pages only when it starts. Reserve pages of that size in the "
        "node's kernel, and then restart the kubelet.",
        "https://kubernetes.io/docs/tasks/manage-hugepages/scheduling-hugepages/",
    ),
    "vpc.amazonaws.com/pod-eni": ResourceProvider(
        "Pods with a security group need it, and EKS gives it only to nodes with a trunk "
        "interface. Use an instance type for which EKS supports trunking (not the t family, nor "
        "always the newest), and see that aws-node has ENABLE_POD_ENI=true.",
        _VPC_CONTROLLER_URL,
    ),
    "vpc.amazonaws.com/PrivateIPv4Address": ResourceProvider(
        "EKS gives it to Windows nodes. Set enable-windows-ipam in the ConfigMap "
        "kube-system/amazon-vpc-cni, and give the cluster's role AmazonEKSVPCResourceController.",
        _VPC_CONTROLLER_URL,
    ),
}


def find_resource_provider(resource: str) -> ResourceProvider | None:
    return next(
        (
            provider
            for prefix, provider in _RESOURCE_PROVIDERS.items()
            if resource.startswith(prefix)
        ),
        None,
    )


def get_device_plugin(resource: str) -> DevicePlugin:
    """Return the plugin for `resource`. An unlisted one is named after the device or vendor."""
    domain, _, device = resource.partition("/")
    names = (f"{word}-device-plugin" for word in (device, domain.partition(".")[0]))
    return _PLUGINS.get(resource) or _PLUGINS.get(domain) or DevicePlugin(tuple(names))
