"""Builds node groups from GKE node pools."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec import Struct

from podfit.inputs.clouds import gce, records
from podfit.inputs.clouds.records import CloudTaint, Count, Name, Record
from podfit.kube.model.meta import EMPTY, REGION_LABEL, ZONE_LABEL, Labels, Metadata
from podfit.kube.model.node import NodeStatus, Taint
from podfit.kube.model.pools import CloudLocation, NodeGroup, NodeGroupSpec

_POOL_LABEL = "cloud.google.com/gke-nodepool"
_SELF_LINK = re.compile(r"/projects/([^/]+)/(?:locations|zones)/([^/]+)/clusters/([^/]+)")
_ARM_TAINT = Taint(records.ARCH, "arm64", "NoSchedule")
_SLICES_PER_GPU = 7


class GkeStruct(Struct, frozen=True, rename="camel"):
    pass


class Autoscaling(GkeStruct, frozen=True):
    enabled: bool = False
    min_node_count: Count = 0
    max_node_count: Count = 0
    total_min_node_count: Count = 0
    total_max_node_count: Count = 0


class Sharing(GkeStruct, frozen=True):
    max_shared_clients_per_gpu: Count = 1


class Accelerator(GkeStruct, frozen=True):
    accelerator_type: str = ""
    accelerator_count: Count = 0
    gpu_partition_size: str = ""
    gpu_sharing_config: Sharing = Sharing()

    @property
    def allocatable_count(self) -> int:
        """The number of GPUs that the node advertises: one for each share of each partition."""
        slices = re.match(r"([1-7])g\.", self.gpu_partition_size)
        partitions = _SLICES_PER_GPU // int(slices[1]) if slices else 1
        shares = self.gpu_sharing_config.max_shared_clients_per_gpu
        return self.accelerator_count * partitions * shares


class TaintConfig(GkeStruct, frozen=True):
    architecture_taint_behavior: str = ""


class Config(GkeStruct, frozen=True):
    machine_type: Name = "e2-medium"
    disk_size_gb: Count = gce.DISK_GB
    disk_type: str = ""
    image_type: str = ""
    labels: Labels = EMPTY
    taints: tuple[CloudTaint, ...] = ()
    taint_config: TaintConfig = TaintConfig()
    accelerators: tuple[Accelerator, ...] = ()
    spot: bool = False
    preemptible: bool = False


class MaxPods(GkeStruct, frozen=True):
    max_pods_per_node: Count = gce.DEFAULT_MAX_PODS


class Pool(Record, frozen=True, rename="camel"):
    command: ClassVar[str] = "gcloud container node-pools describe"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"config", "name", "locations"})

    name: Name
    config: Config
    autoscaling: Autoscaling = Autoscaling()
    locations: tuple[str, ...] = ()
    max_pods_constraint: MaxPods = MaxPods()
    instance_group_urls: tuple[str, ...] = ()
    self_link: str = ""


def iter_node_groups(cloud_records: Sequence[Record]) -> Iterator[NodeGroup]:
    catalog = gce.build_catalog(cloud_records)
    for pool in records.filter_by_type(Pool, cloud_records):
        spec = _build_spec(pool, catalog)
        yield NodeGroup(
            api_version=NodeGroup.group_version, metadata=Metadata(pool.name), spec=spec
        )


def _build_spec(pool: Pool, catalog: Mapping[str, gce.MachineType]) -> NodeGroupSpec:
    config, scaling, zones = pool.config, pool.autoscaling, pool.locations
    machine_type = catalog.get(config.machine_type) or gce.parse_custom_type(config.machine_type)
    labels = {
        **gce.build_labels(config.machine_type, machine_type),
        **_build_labels(pool),
        **config.labels,
    }
    taints = [taint.to_taint() for taint in config.taints]
    untainted = config.taint_config.architecture_taint_behavior == "NONE"
    if labels[records.ARCH] == "arm64" and not untainted:
        taints.append(_ARM_TAINT)
    per_zone = not scaling.total_max_node_count
    min_size, max_size = scaling.total_min_node_count, scaling.total_max_node_count
    if per_zone:
        zone_count = len(zones) or 1
        min_size, max_size = (
            scaling.min_node_count * zone_count,
            scaling.max_node_count * zone_count,
        )
    link = _SELF_LINK.search(pool.self_link)
    project, location, cluster = link.groups() if link else ("", "", "")
    instance_groups = tuple(url.rpartition("/")[2] for url in pool.instance_group_urls)
    return NodeGroupSpec(
        min_size=min_size,
        max_size=max_size if scaling.enabled else None,
        node_selector={_POOL_LABEL: pool.name},
        template=records.build_node_template(labels, taints, _build_status(pool, machine_type)),
        zones=zones if len(zones) > 1 else (),
        autoscaled=scaling.enabled,
        estimated=bool(machine_type),
        cloud=CloudLocation(
            "GKE", cluster, location, project, instance_groups, sizes_per_zone=per_zone
        ),
    )


def _build_labels(pool: Pool) -> dict[str, str]:
    config, image = pool.config, pool.config.image_type.lower().partition("_")[0]
    zone = pool.locations[0] if len(pool.locations) == 1 else None
    provisioning = "spot" if config.spot else "preemptible" if config.preemptible else "standard"
    gke_labels = {
        "nodepool": pool.name,
        "provisioning": provisioning,
        "spot": config.spot or None,
        "preemptible": config.preemptible or None,
        "boot-disk": config.disk_type,
        "os-distribution": image,
    }
    for gpu in config.accelerators[:1]:
        gke_labels |= {
            "accelerator": gpu.accelerator_type,
            "gpu-partition-size": gpu.gpu_partition_size,
        }
    common_labels = {
        records.OS: "windows" if image == "windows" else "linux",
        REGION_LABEL: pool.locations[0].rpartition("-")[0] if pool.locations else None,
        ZONE_LABEL: zone,
        "topology.gke.io/zone": zone,
    }
    return records.build_labels("", common_labels) | records.build_labels(
        "cloud.google.com/gke-", gke_labels
    )


def _build_status(pool: Pool, machine_type: gce.MachineType | None) -> NodeStatus:
    pods = pool.max_pods_constraint.max_pods_per_node
    gpus = sum(gpu.allocatable_count for gpu in pool.config.accelerators)
    if machine_type:
        return gce.compute_resources(machine_type, pods, pool.config.disk_size_gb, gpus).status
    return NodeStatus(capacity={"pods": pods} | ({records.NVIDIA_GPU: gpus} if gpus else {}))
