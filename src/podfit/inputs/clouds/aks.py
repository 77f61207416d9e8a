"""Builds node groups from AKS node pools, with AKS's resource reservations.

The source is https://learn.microsoft.com/azure/aks/node-resource-reservations.
"""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import field

from podfit.inputs.clouds import azure_sizes, records
from podfit.inputs.clouds.azure_sizes import VmSize
from podfit.inputs.clouds.records import GIB, MIB, Count, Name, NodeResources, Record
from podfit.kube.model.meta import REGION_LABEL, ZONE_LABEL, KubeObject, Labels, Metadata
from podfit.kube.model.node import Node, NodeStatus, Taint
from podfit.kube.model.pools import CloudLocation, NodeGroup, NodeGroupSpec

_POOL_LABEL = "kubernetes.azure.com/agentpool"
_SPOT_TAINT = Taint("kubernetes.azure.com/scalesetpriority", "spot", "NoSchedule")
_RESOURCE_ID = re.compile(r"/resourceGroups/([^/]+)/.*/managedClusters/([^/]+)", re.IGNORECASE)


class AgentPool(Record, frozen=True, rename="camel"):
    command: ClassVar[str] = "az aks nodepool show"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"vmSize", "name"})

    name: Name
    vm_size: str | None
    id: str | None = None
    count: Count | None = None
    min_count: Count | None = None
    max_count: Count | None = None
    enable_auto_scaling: bool | None = None
    max_pods: Count | None = None
    mode: str | None = None
    os_type: str | None = None
    os_sku: str | None = None
    os_disk_size_gb: Count | None = None
    # The capitalization of these keys depends on the version of az.
    api_os_sku: str | None = field(default=None, name="osSKU")
    api_os_disk_size_gb: Count | None = field(default=None, name="osDiskSizeGB")
    scale_set_priority: str | None = None
    availability_zones: tuple[str, ...] | None = None
    node_labels: Labels | None = None
    node_taints: tuple[str, ...] | None = None


class Cluster(Record, frozen=True, rename="camel"):
    command: ClassVar[str] = "az aks show"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"agentPoolProfiles"})

    agent_pool_profiles: tuple[AgentPool, ...] | None
    id: str = ""
    location: str = ""


def iter_node_groups(
    cloud_records: Sequence[Record], other_objects: Sequence[KubeObject]
) -> Iterator[NodeGroup]:
    clusters = records.filter_by_type(Cluster, cloud_records)
    pools = [
        (pool, cluster.id) for cluster in clusters for pool in cluster.agent_pool_profiles or ()
    ]
    pools += [(pool, pool.id or "") for pool in records.filter_by_type(AgentPool, cloud_records)]
    if not pools:
        return
    sizes, region = (
        azure_sizes.build_catalog(cloud_records),
        _infer_region(cloud_records, other_objects),
    )
    for pool, resource_id in pools:
        id_match = _RESOURCE_ID.search(resource_id)
        cloud = (
            CloudLocation("AKS", id_match[2], region, id_match[1])
            if id_match
            else CloudLocation("AKS", region=region)
        )
        spec = _build_spec(pool, sizes.get((pool.vm_size or "").lower()), cloud)
        yield NodeGroup(
            api_version=NodeGroup.group_version, metadata=Metadata(pool.name), spec=spec
        )


def _infer_region(cloud_records: Sequence[Record], other_objects: Sequence[KubeObject]) -> str:
    """Return the region, or "" if it is ambiguous. A pool lists its zones only as 1, 2 and 3."""
    skus = records.filter_by_type(azure_sizes.Sku, cloud_records)
    for regions in (
        {cluster.location for cluster in records.filter_by_type(Cluster, cloud_records)},
        {
            obj.labels[REGION_LABEL]
            for obj in other_objects
            if type(obj) is Node and REGION_LABEL in obj.labels
        },
        {info.location for sku in skus for info in sku.location_info or ()},
    ):
        if len(regions) == 1:
            return regions.pop().lower()
    return ""


def _build_spec(pool: AgentPool, size: VmSize | None, cloud: CloudLocation) -> NodeGroupSpec:
    zone_numbers = pool.availability_zones or ()
    zones = tuple(
        azure_sizes.format_zone_label(cloud.region, n) for n in zone_numbers if cloud.region
    )
    zone = zones[0] if len(zones) == 1 else None if zone_numbers else azure_sizes.NO_ZONE
    topology_labels = {
        REGION_LABEL: cloud.region,
        ZONE_LABEL: zone,
        "topology.disk.csi.azure.com/zone": zone_numbers and zone,
    }
    labels = records.build_labels(
        "", {key: value or None for key, value in topology_labels.items()}
    )
    taints = [*map(_parse_taint, pool.node_taints or ())]
    taints += [_SPOT_TAINT] if pool.scale_set_priority == "Spot" else []
    status = _compute_resources(pool, size).status if size else NodeStatus()
    return NodeGroupSpec(
        min_size=pool.min_count or 0,
        max_size=pool.max_count,
        size=pool.count,
        node_selector={_POOL_LABEL: pool.name},
        template=records.build_node_template(labels | _build_labels(pool, size), taints, status),
        zones=zones if len(zones) > 1 else (),
        autoscaled=bool(pool.enable_auto_scaling),
        estimated=bool(size),
        cloud=cloud,
    )


def _build_labels(pool: AgentPool, size: VmSize | None) -> dict[str, str]:
    nvidia = "nvidia" if size and size.gpus and size.gpu_resource == records.NVIDIA_GPU else None
    common_labels = {
        records.INSTANCE_TYPE: size.name if size else pool.vm_size,
        records.ARCH: azure_sizes.get_architecture(size.name if size else pool.vm_size or ""),
        records.OS: (pool.os_type or "linux").lower(),
        "agentpool": pool.name,
        "accelerator": nvidia,
    }
    azure_labels = {
        "agentpool": pool.name,
        "accelerator": nvidia,
        "mode": pool.mode and pool.mode.lower(),
        "os-sku": pool.os_sku or pool.api_os_sku,
        "scalesetpriority": "spot" if pool.scale_set_priority == "Spot" else None,
    }
    labels = records.build_labels("", common_labels) | records.build_labels(
        "kubernetes.azure.com/", azure_labels
    )
    return {**labels, **(pool.node_labels or {})}


def _parse_taint(text: str) -> Taint:
    label, _, effect = text.rpartition(":")
    key, _, value = label.partition("=")
    return Taint(key, value, effect)


def _compute_resources(pool: AgentPool, size: VmSize) -> NodeResources:
    cpu, pods = size.cpus * 1000, pool.max_pods or 110
    disk = (pool.os_disk_size_gb or pool.api_os_disk_size_gb or azure_sizes.DISK_GB) * GIB
    capacity = {
        "cpu": cpu,
        "memory": size.memory,
        "pods": pods,
        records.STORAGE: disk,
        size.gpu_resource: size.gpus,
    }
    reserved = {
        "cpu": records.compute_tiered_reservation(cpu, azure_sizes.CPU_TIERS),
        "memory": min((20 * pods + 50) * MIB, size.memory // 4) + records.EVICTION_MEMORY,
        records.STORAGE: disk // 10,
    }
    return NodeResources(capacity, reserved)
