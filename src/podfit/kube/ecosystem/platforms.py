"""Kubernetes platforms: their node pool labels, and the labels that they manage."""

from collections.abc import Iterable
from typing import NamedTuple

from podfit.kube.model.meta import Labels
from podfit.kube.model.node import Node


class Platform(NamedTuple):
    name: str
    source: str
    """The documentation that this entry is based on."""
    pool_labels: tuple[str, ...] = ()
    """Label keys whose value is the name of a node's pool."""
    serverless_labels: tuple[tuple[str, str], ...] = ()
    """Labels of nodes that the platform creates on demand for pods."""
    serverless_hint: str = ""
    """The hint for a pod when all nodes are serverless. It may contain `{namespace}`."""
    max_pods_hint: str = ""
    """Instructions for raising a node's pod limit."""
    managed_keys: tuple[str, ...] = ()
    managed_prefixes: tuple[str, ...] = ()
    """Key prefixes (before the slash) under which the platform sets every label."""


KARPENTER = Platform(
    "Karpenter",
    "https://karpenter.sh/docs/concepts/scheduling/#well-known-labels",
    pool_labels=("karpenter.sh/nodepool", "karpenter.sh/provisioner-name"),
    managed_prefixes=("karpenter.sh", "karpenter.k8s.aws", "karpenter.azure.com"),
)
EKS = Platform(
    "EKS",
    "https://docs.aws.amazon.com/eks/latest/userguide/managed-node-groups.html",
    pool_labels=("eks.amazonaws.com/nodegroup",),
    serverless_labels=(("eks.amazonaws.com/compute-type", "fargate"),),
    serverless_hint=(
        "Every node is a Fargate node, made for one pod. Fargate takes a pod only if a Fargate "
        "profile selects it at the moment when it is created, and none selected this one. See "
        "that a profile covers namespace {namespace} and the pod's labels, and that the template "
        "has no annotation eks.amazonaws.com/compute-type: ec2. Then create the pod again."
    ),
    # https://docs.aws.amazon.com/eks/latest/userguide/cni-increase-ip-addresses-procedure.html
    max_pods_hint=(
        "With the Amazon VPC CNI, that limit follows from the instance type's IP addresses. Use a "
        "larger type, or turn on prefix delegation, which needs Nitro instances: set "
        "ENABLE_PREFIX_DELEGATION=true on the DaemonSet kube-system/aws-node, and then create new "
        "nodes with a higher maxPods. The nodes that exist keep their limit."
    ),
    managed_keys=("k8s.io/cloud-provider-aws", "topology.ebs.csi.aws.com/zone"),
    managed_prefixes=("eks.amazonaws.com", "topology.k8s.aws"),
)
EKSCTL = Platform(
    "eksctl",
    "https://github.com/eksctl-io/eksctl/blob/main/pkg/apis/eksctl.io/v1alpha5/types.go",
    pool_labels=("alpha.eksctl.io/nodegroup-name",),
    max_pods_hint=EKS.max_pods_hint,
    managed_prefixes=("alpha.eksctl.io",),
)
GKE = Platform(
    "GKE",
    "https://cloud.google.com/kubernetes-engine/docs/concepts/node-pools",
    pool_labels=("cloud.google.com/gke-nodepool",),
    max_pods_hint="A node pool's limit is fixed: create one with a higher --max-pods-per-node.",
    managed_prefixes=("cloud.google.com", "topology.gke.io", "iam.gke.io", "sandbox.gke.io"),
)
AKS = Platform(
    "AKS",
    "https://learn.microsoft.com/azure/aks/use-labels",
    pool_labels=("kubernetes.azure.com/agentpool", "agentpool"),
    max_pods_hint="Add a node pool with a higher --max-pods.",
    managed_keys=("agentpool", "topology.disk.csi.azure.com/zone"),
    managed_prefixes=("kubernetes.azure.com",),
)
KOPS = Platform(
    "kOps",
    "https://kops.sigs.k8s.io/labels/",
    pool_labels=("kops.k8s.io/instancegroup",),
    managed_prefixes=("kops.k8s.io",),
)
CLUSTER_API = Platform(
    "Cluster API",
    "https://cluster-api.sigs.k8s.io/reference/api/labels-and-annotations",
    pool_labels=("cluster.x-k8s.io/deployment-name", "cluster.x-k8s.io/set-name"),
    managed_prefixes=("cluster.x-k8s.io",),
)
OPENSHIFT = Platform(
    "OpenShift",
    "https://github.com/openshift/machine-api-operator and https://github.com/openshift/hypershift",
    pool_labels=("hypershift.openshift.io/nodePool", "machine.openshift.io/cluster-api-machineset"),
    managed_prefixes=("machine.openshift.io", "node.openshift.io", "hypershift.openshift.io"),
)
PLATFORMS = (
    KARPENTER,
    EKS,
    EKSCTL,
    GKE,
    AKS,
    KOPS,
    CLUSTER_API,
    OPENSHIFT,
    Platform(
        "DigitalOcean",
        "https://docs.digitalocean.com/products/kubernetes/details/managed/",
        pool_labels=("doks.digitalocean.com/node-pool",),
        managed_prefixes=("doks.digitalocean.com",),
    ),
    Platform(
        "Virtual Kubelet",
        "https://github.com/virtual-kubelet/virtual-kubelet",
        serverless_labels=(("type", "virtual-kubelet"),),
    ),
    Platform(
        "Kubernetes",
        "https://kubernetes.io/docs/reference/node/node-labels/",
        managed_keys=(
            "kubernetes.io/arch",
            "kubernetes.io/hostname",
            "kubernetes.io/os",
            "node.kubernetes.io/instance-type",
            "node.kubernetes.io/windows-build",
            "topology.kubernetes.io/region",
            "topology.kubernetes.io/zone",
        ),
        managed_prefixes=("beta.kubernetes.io", "failure-domain.beta.kubernetes.io"),
    ),
    Platform(
        "labels set by hand",
        "convention",
        pool_labels=("pool", "nodepool", "node-pool", "nodegroup", "node-group"),
    ),
)
"""Ordered by pool label precedence: Karpenter's nodes can also have a cloud's pool label."""

OPENSHIFT_NODE_LABEL = "node.openshift.io/os_id"
# EKS, GKE and AKS document that they enable the ExtendedResourceToleration admission plugin.
# EKS is recognized by its version, since other clusters reuse its node group label.
_EXTENDED_RESOURCE_LABELS = frozenset(
    key for platform in (GKE, AKS) for key in platform.pool_labels if "/" in key
)
_EXTENDED_RESOURCE_VERSION_MARKERS = ("-eks-", "-gke.")

# Autopilot's nodes have the labels of any GKE node. Their names start with gk3- in place of gke-.
_AUTOPILOT_NAME_PREFIX = "gk3-"

_PLATFORMS_BY_POOL_LABEL = {key: platform for platform in PLATFORMS for key in platform.pool_labels}
_SERVERLESS_LABELS = tuple(
    (*label, platform) for platform in PLATFORMS for label in platform.serverless_labels
)
_MANAGED_KEYS = frozenset(key for platform in PLATFORMS for key in platform.managed_keys)
_MANAGED_PREFIXES = frozenset(
    prefix for platform in PLATFORMS for prefix in platform.managed_prefixes
)


def get_node_pool_label(node: Node) -> tuple[str, str] | None:
    """Return the key and value of the label that names the pool of `node`."""
    return find_pool_label(node.labels)


def find_pool_label(labels: Labels) -> tuple[str, str] | None:
    return next(((key, labels[key]) for key in _PLATFORMS_BY_POOL_LABEL if labels.get(key)), None)


def find_display_pool_label(labels: Labels) -> tuple[str, str] | None:
    """Like `find_pool_label`, but fall back to a prefixed custom key such as `acme.io/pool`."""
    custom_labels = (
        (k, v) for k, v in labels.items() if v and k.rpartition("/")[2] in _PLATFORMS_BY_POOL_LABEL
    )
    return find_pool_label(labels) or next(custom_labels, None)


def find_display_pool_name(labels: Labels) -> str | None:
    label = find_display_pool_label(labels)
    return label[1] if label else None


def detect_platform(labels: Labels) -> Platform | None:
    """Return the platform whose pool label is in `labels`."""
    label = find_pool_label(labels)
    return _PLATFORMS_BY_POOL_LABEL[label[0]] if label else None


def get_max_pods_hint(node: Node) -> str:
    """Return the hint for `node`'s platform. Karpenter's AWS nodes have the same limit as EKS."""
    is_on_aws = any(key.startswith("karpenter.k8s.aws/") for key in node.labels)
    platform = EKS if is_on_aws else detect_platform(node.labels)
    return platform.max_pods_hint if platform else ""


def tolerates_extended_resources(nodes: Iterable[Node], version_text: str) -> bool:
    """Return True if `nodes` or the cluster's `version_text` are of EKS, GKE or AKS."""
    return any(marker in version_text for marker in _EXTENDED_RESOURCE_VERSION_MARKERS) or any(
        not _EXTENDED_RESOURCE_LABELS.isdisjoint(node.labels) for node in nodes
    )


def is_karpenter_node(node: Node) -> bool:
    return any(key in node.labels for key in KARPENTER.pool_labels)


def detect_serverless_platform(node: Node) -> Platform | None:
    """Return the platform that created `node` on demand: Fargate, virtual kubelet or Autopilot."""
    if node.name.startswith(_AUTOPILOT_NAME_PREFIX) and detect_platform(node.labels) is GKE:
        return GKE
    return next(
        (platform for key, value, platform in _SERVERLESS_LABELS if node.labels.get(key) == value),
        None,
    )


def is_serverless(node: Node) -> bool:
    return detect_serverless_platform(node) is not None


def is_managed_label(key: str) -> bool:
    """Return True if a provider or the kubelet sets the label `key`, so that users must not."""
    prefix, slash, _ = key.partition("/")
    return key in _MANAGED_KEYS or (bool(slash) and prefix in _MANAGED_PREFIXES)
