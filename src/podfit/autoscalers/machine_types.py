"""Instance type changes and prices for existing nodes."""

from msgspec.structs import replace

from podfit.autoscalers.karpenter import instance_types, labels
from podfit.autoscalers.karpenter.labels import ARCH, CAPACITY_TYPE, INSTANCE_TYPE
from podfit.kube.model.meta import ZONE_LABEL, Labels
from podfit.kube.model.node import Node, NodeStatus
from podfit.kube.model.pools import InstanceType
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster

_HARDWARE_LABEL_PREFIXES = (
    *labels.TYPE_PREFIXES,
    "cloud.google.com/machine-family",
    "cloud.google.com/gke-accelerator",
    "k8s.amazonaws.com/accelerator",
    "kubernetes.azure.com/accelerator",
    "nvidia.com/gpu.",
)
_SPOT_LABELS = {
    (CAPACITY_TYPE, "spot"),
    ("eks.amazonaws.com/capacityType", "SPOT"),
    ("cloud.google.com/gke-spot", "true"),
    ("kubernetes.azure.com/scalesetpriority", "spot"),
}
# The pool sets these resources, and a cloud's catalog may omit them.
_POOL_RESOURCES = ("pods", "ephemeral-storage")


def collect_instance_types(cluster: Cluster) -> dict[str, InstanceType]:
    """Return the instance types from files, nodes and NodeClaims, by name."""
    listed_types, samples = (
        cluster.store.iter_objects(InstanceType),
        instance_types.iter_sample_machines(cluster),
    )
    return {
        instance_type.name: instance_type
        for instance_type in instance_types.merge_instance_types(listed_types, samples)
    }


def change_instance_type(node: Node, new_type: InstanceType, cluster: Cluster) -> Node:
    """Return `node` as `new_type`, with the same name, zone, taints and pool labels."""
    merged = {
        key: v for key, v in node.labels.items() if not key.startswith(_HARDWARE_LABEL_PREFIXES)
    }
    merged |= _build_hardware_labels(new_type, node, cluster)
    merged |= {
        alias: merged[key]
        for alias, key in labels.ALIASES.items()
        if alias in merged and key in merged
    }
    preserved = {
        name: node.allocatable[name] for name in _POOL_RESOURCES if name in node.allocatable
    }
    status = NodeStatus(
        {**preserved, **new_type.spec.allocatable}, {**preserved, **new_type.spec.capacity}
    )
    return replace(node, status=status).with_metadata(labels=merged)


def _build_hardware_labels(new_type: InstanceType, node: Node, cluster: Cluster) -> Labels:
    """Return the labels of `new_type`, with Karpenter's only if `node` already has such labels."""
    prefixes = tuple(p for p in labels.TYPE_PREFIXES if any(k.startswith(p) for k in node.labels))
    provider = labels.GENERIC_PROVIDER._replace(type_prefixes=prefixes, other_prefixes=())
    hardware_labels = {
        name: v for key, v in new_type.labels.items() for name in provider.list_label_keys(key)
    }
    if type_nodes := cluster.nodes.group_by_label(INSTANCE_TYPE).get(new_type.name):
        sample_labels = cluster.nodes.objects[nodeset.get_first_position(type_nodes)].labels
        other_keys = (key for key in sample_labels if not key.startswith(labels.TYPE_PREFIXES))
        hardware_labels |= {
            k: sample_labels[k]
            for k in other_keys
            if k == ARCH or k.startswith(_HARDWARE_LABEL_PREFIXES)
        }
    return hardware_labels


def is_offered(instance_type: InstanceType, zone: str | None) -> bool:
    """Return True if `instance_type` is offered in `zone`, or if its zones are unknown."""
    offerings = instance_type.spec.offerings
    return not (zone and offerings) or any(offering.zone in ("", zone) for offering in offerings)


def get_hourly_price(node: Node, cluster: Cluster) -> float | None:
    """Return the hourly price of `node` in the catalog's currency, or None if it is unknown."""
    instance_type = cluster.store.get(InstanceType, node.labels.get(INSTANCE_TYPE, ""))
    capacity_type = "on-demand" if _SPOT_LABELS.isdisjoint(node.labels.items()) else "spot"
    prices = (
        offering.price
        for offering in (instance_type.spec.offerings if instance_type else ())
        if offering.zone in ("", node.labels.get(ZONE_LABEL))
        and offering.capacity_type in ("", capacity_type)
    )
    return min((price for price in prices if price is not None), default=None)
