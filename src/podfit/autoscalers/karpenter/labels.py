"""Karpenter's well-known labels, for each cloud provider."""

import re
from typing import NamedTuple

from podfit.kube.commands import Command, parse_command
from podfit.kube.model.karpenter import NODE_POOL_LABEL, NodePool
from podfit.kube.model.meta import EMPTY, HOSTNAME_LABEL, REGION_LABEL, ZONE_LABEL, Labels

INSTANCE_TYPE = "node.kubernetes.io/instance-type"
CAPACITY_TYPE = "karpenter.sh/capacity-type"
ARCH, OS = "kubernetes.io/arch", "kubernetes.io/os"
ZONE_ID = "topology.k8s.aws/zone-id"
AKS_PRIORITY_LABELS = ("kubernetes.azure.com/scalesetpriority", "kubernetes.azure.com/priority")
AKS_PRIORITY_VALUES = {"on-demand": "regular", "spot": "spot"}
"""The value of `AKS_PRIORITY_LABELS` for each capacity type."""
OFFERING_LABELS = (ZONE_LABEL, CAPACITY_TYPE, ZONE_ID, *AKS_PRIORITY_LABELS)
WELL_KNOWN = frozenset(
    {NODE_POOL_LABEL, ZONE_LABEL, REGION_LABEL, INSTANCE_TYPE, ARCH, OS, CAPACITY_TYPE}
    | {"node.kubernetes.io/windows-build"}
)
ALIASES = {
    "beta.kubernetes.io/arch": ARCH,
    "beta.kubernetes.io/os": OS,
    "beta.kubernetes.io/instance-type": INSTANCE_TYPE,
    "failure-domain.beta.kubernetes.io/region": REGION_LABEL,
    "failure-domain.beta.kubernetes.io/zone": ZONE_LABEL,
    "topology.ebs.csi.aws.com/zone": ZONE_LABEL,
    "topology.ebs.csi.eks.amazonaws.com/zone": ZONE_LABEL,
    "topology.disk.csi.azure.com/zone": ZONE_LABEL,
}
AWS_PREFIX, _AUTO_MODE_PREFIX = "karpenter.k8s.aws/instance-", "eks.amazonaws.com/instance-"
AZURE_PREFIX, _AKS_PREFIX = "karpenter.azure.com/sku-", "kubernetes.azure.com/sku-"
TYPE_PREFIXES = (AWS_PREFIX, _AUTO_MODE_PREFIX, AZURE_PREFIX, _AKS_PREFIX)
SIZE_LABELS = {
    AWS_PREFIX + "cpu": ("cpu", 1000),
    AWS_PREFIX + "memory": ("memory", 2**20),
    AWS_PREFIX + "gpu-count": ("nvidia.com/gpu", 1),
    AZURE_PREFIX + "cpu": ("cpu", 1000),
    AZURE_PREFIX + "memory": ("memory", 2**20),
    AZURE_PREFIX + "gpu-count": ("nvidia.com/gpu", 1),
}
"""Labels that bound a type's size, each with its resource and the amount per label unit."""
VALID_VALUES = {CAPACITY_TYPE: ("on-demand", "reserved", "spot"), ARCH: ("amd64", "arm64")}
"""All values that these labels can have on any cloud."""
_LIST_AZURE_TYPES = parse_command("az vm list-skus --resource-type virtualMachines --output json")
_LIST_EC2_OFFERINGS = parse_command(
    "aws ec2 describe-instance-type-offerings --location-type availability-zone --output json"
)
_LIST_EC2_TYPES = parse_command("aws ec2 describe-instance-types --output json")


class CloudProvider(NamedTuple):
    """A Karpenter cloud provider."""

    type_prefixes: tuple[str, ...]
    """The prefixes of the labels that describe an instance type."""
    other_prefixes: tuple[str, ...]
    """The prefixes of the provider's other well-known labels."""
    types_command: Command
    """The command that prints the cloud's instance types."""
    offerings_command: Command
    """The command that prints the zones in which each type is offered."""
    labels: Labels = EMPTY
    """The labels that all of the provider's nodes have."""
    built_in_pools: tuple[str, ...] = ()
    """The names of the provider's read-only NodePools."""

    def is_well_known(self, key: str) -> bool:
        return key in WELL_KNOWN or key.startswith(self.type_prefixes + self.other_prefixes)

    def list_label_keys(self, key: str) -> list[str]:
        """Return the provider's label keys for the normalized instance type label `key`."""
        if not key.startswith(TYPE_PREFIXES):
            return [key]
        name = key.partition("/")[2]
        candidates = (f"{prefix.partition('/')[0]}/{name}" for prefix in self.type_prefixes)
        return [candidate for candidate in candidates if normalize_type_key(candidate) == key]


_PROVIDERS_BY_API_GROUP = {
    "karpenter.k8s.aws": CloudProvider(
        (AWS_PREFIX,),
        (ZONE_ID, "karpenter.k8s.aws/capacity-reservation-", "karpenter.k8s.aws/placement-group-"),
        _LIST_EC2_TYPES,
        _LIST_EC2_OFFERINGS,
    ),
    "eks.amazonaws.com": CloudProvider(
        (_AUTO_MODE_PREFIX,),
        (ZONE_ID, "eks.amazonaws.com/capacity-reservation-"),
        _LIST_EC2_TYPES,
        _LIST_EC2_OFFERINGS,
        {"eks.amazonaws.com/compute-type": "auto"},
        ("general-purpose", "system"),
    ),
    "karpenter.azure.com": CloudProvider(
        (AZURE_PREFIX, _AKS_PREFIX),
        tuple(
            f"kubernetes.azure.com/{name}"
            for name in (
                "cluster",
                "mode",
                "scalesetpriority",
                "priority",
                "os-sku",
                "fips_enabled",
            )
        ),
        _LIST_AZURE_TYPES,
        _LIST_AZURE_TYPES,
    ),
}
GENERIC_PROVIDER = CloudProvider(TYPE_PREFIXES, (ZONE_ID,), _LIST_EC2_TYPES, _LIST_EC2_OFFERINGS)
_EC2_NAME_PATTERN = re.compile(
    r"(?P<family>(?P<category>[a-z]+)(?P<generation>\d+)[a-z\d-]*)\.(?P<size>.+)"
)
_AZURE_NAME_PATTERN = re.compile(
    r"Standard_(?P<family>[A-Z])\w+?(?:_v(?P<version>\d+))?(?:_Promo)?"
)


def get_provider(pool: NodePool) -> CloudProvider:
    return _PROVIDERS_BY_API_GROUP.get(
        pool.spec.template.spec.node_class_ref.group, GENERIC_PROVIDER
    )


def normalize_key(key: str) -> str:
    return ALIASES.get(key, key)


def normalize_type_key(key: str) -> str:
    """Convert an EKS Auto Mode or AKS instance type label to its Karpenter equivalent."""
    return key.replace(_AUTO_MODE_PREFIX, AWS_PREFIX).replace(_AKS_PREFIX, AZURE_PREFIX)


def is_restricted(key: str) -> bool:
    """Return True if Karpenter ignores pods that select on label `key`."""
    domain = key.rpartition("/")[0]
    return key == HOSTNAME_LABEL or (
        key not in WELL_KNOWN and f".{domain}".endswith(".karpenter.sh")
    )


def infer_type_labels(instance_type: str) -> dict[str, str]:
    """Return the labels that the name `instance_type` implies, such as family m6i for
    m6i.xlarge.
    """
    if match := _EC2_NAME_PATTERN.fullmatch(instance_type):
        return {AWS_PREFIX + name: value for name, value in match.groupdict().items()}
    if match := _AZURE_NAME_PATTERN.fullmatch(instance_type):
        captures = {"name": instance_type, **match.groupdict("1")}
        return {AZURE_PREFIX + name: value for name, value in captures.items()}
    return {}
