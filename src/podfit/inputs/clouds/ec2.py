"""EC2 instance types, with the labels and resources that Karpenter's AWS provider computes.

The source is pkg/providers/instancetype/types.go in github.com/aws/karpenter-provider-aws.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import Struct, field

from podfit.inputs.clouds import records
from podfit.inputs.clouds.records import GIB, MIB, Count, Name, NodeResources, Real, Record
from podfit.kube.model.karpenter import NodeClaim, NodePool
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.pools import InstanceType

_KARPENTER, _AUTO_MODE = "karpenter.k8s.aws", "eks.amazonaws.com"
_NOT_IN_AUTO_MODE = ("accelerator-", "capability-", "cpu-sustained-")
_ARCHITECTURES = {"x86_64": "amd64", "arm64": "arm64"}
_GPU_RESOURCES = {"NVIDIA": records.NVIDIA_GPU, "AMD": records.AMD_GPU, "Habana": "habana.ai/gaudi"}
_CATEGORY_AND_GENERATION = re.compile(r"([a-z]+)(?:-[0-9]+tb)?([0-9]+).*\.")
_VM_MEMORY_OVERHEAD = 0.075
_GRAVITON_MEMORY_OVERHEAD = 64 * MIB
_DISK, _AUTO_MODE_DISK = 20 * GIB, 80 * GIB
_AUTO_MODE_MAX_PODS = 110


class AwsStruct(Struct, frozen=True, gc=False, rename="pascal"):
    pass


class Memory(AwsStruct, frozen=True):
    mebibytes: Count = field(name="SizeInMiB")


class Cpus(AwsStruct, frozen=True):
    count: Count = field(name="DefaultVCpus")


class Processor(AwsStruct, frozen=True):
    supported_architectures: tuple[str, ...]
    manufacturer: str = ""
    sustained_clock_speed_in_ghz: Real | None = None


class Cores(AwsStruct, frozen=True):
    count: Count = 0


class Device(AwsStruct, frozen=True):
    name: str = ""
    manufacturer: str = ""
    count: Count = 0
    memory_info: Memory | None = None
    core_info: Cores = Cores()


class Devices(AwsStruct, frozen=True):
    gpus: tuple[Device, ...] = ()
    accelerators: tuple[Device, ...] = ()
    neuron_devices: tuple[Device, ...] = ()


class NetworkCard(AwsStruct, frozen=True):
    network_card_index: Count = 0
    maximum_network_interfaces: Count = 0
    baseline_bandwidth_in_gbps: Real = 0


class Efa(AwsStruct, frozen=True):
    maximum_efa_interfaces: Count = 0


class Network(AwsStruct, frozen=True):
    ipv4_addresses_per_interface: Count
    maximum_network_interfaces: Count = 0
    network_cards: tuple[NetworkCard, ...] = ()
    default_network_card_index: Count = 0
    encryption_in_transit_supported: bool = False
    efa_info: Efa = Efa()

    @property
    def max_pods(self) -> int:
        """One pod for each secondary address of the default card, plus two host-network pods."""
        cards = {card.network_card_index: card for card in self.network_cards}
        interfaces = cards.get(self.default_network_card_index, self).maximum_network_interfaces
        return interfaces * (self.ipv4_addresses_per_interface - 1) + 2


class LocalDisks(AwsStruct, frozen=True):
    gigabytes: Count | None = field(default=None, name="TotalSizeInGB")
    nvme_support: str = "unsupported"


class EbsOptimized(AwsStruct, frozen=True):
    maximum_bandwidth_in_mbps: Count | None = None


class Ebs(AwsStruct, frozen=True):
    ebs_optimized_support: str = ""
    ebs_optimized_info: EbsOptimized = EbsOptimized()


class InstanceTypeInfo(Record, frozen=True, rename="pascal"):
    command: ClassVar[str] = "aws ec2 describe-instance-types"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"InstanceType", "VCpuInfo"})

    instance_type: Name
    v_cpu_info: Cpus
    memory_info: Memory
    processor_info: Processor
    network_info: Network
    supported_usage_classes: tuple[str, ...] = (records.ON_DEMAND, records.SPOT)
    hypervisor: str = ""
    instance_storage_info: LocalDisks = LocalDisks()
    ebs_info: Ebs = Ebs()
    gpu_info: Devices = Devices()
    inference_accelerator_info: Devices = Devices()
    neuron_info: Devices = Devices()

    @property
    def arch(self) -> str | None:
        """The architecture, or None for a Mac instance, which cannot be a node."""
        supported = self.processor_info.supported_architectures
        return next(filter(None, map(_ARCHITECTURES.get, supported)), None)


class InstanceTypeOffering(Record, frozen=True, rename="pascal"):
    command: ClassVar[str] = "aws ec2 describe-instance-type-offerings"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"InstanceType", "LocationType"})

    instance_type: Name
    location_type: str
    location: str


def build_catalog(cloud_records: Sequence[Record]) -> dict[str, InstanceTypeInfo]:
    return {
        info.instance_type: info
        for info in records.filter_by_type(InstanceTypeInfo, cloud_records)
        if info.arch
    }


def iter_instance_types(
    cloud_records: Sequence[Record], other_objects: Sequence[KubeObject]
) -> Iterator[InstanceType]:
    zones = defaultdict(set)
    for offering in records.filter_by_type(InstanceTypeOffering, cloud_records):
        if offering.location_type == "availability-zone":
            zones[offering.instance_type].add(offering.location)
    providers = _detect_providers(other_objects)
    for name, info in build_catalog(cloud_records).items():
        pods, disk = info.network_info.max_pods, _DISK
        if providers == {_AUTO_MODE}:
            pods, disk = min(pods, _AUTO_MODE_MAX_PODS), _AUTO_MODE_DISK
        capacity_types = [
            kind
            for kind in (records.ON_DEMAND, records.SPOT)
            if kind in info.supported_usage_classes
        ]
        if capacity_types:  # Some types are sold only as capacity blocks.
            offerings = records.build_offerings(zones[name], capacity_types)
            labels = _build_labels(info, providers)
            yield records.build_instance_type(
                name, labels, compute_resources(info, pods, disk), offerings
            )


def _detect_providers(other_objects: Sequence[KubeObject]) -> set[str]:
    """Return the providers whose labels new nodes get, or both if the input names neither."""
    specs = [obj.spec.template.spec for obj in other_objects if type(obj) is NodePool]
    specs += [obj.spec for obj in other_objects if type(obj) is NodeClaim]
    all_providers = {_KARPENTER, _AUTO_MODE}
    return all_providers & {spec.node_class_ref.group for spec in specs} or all_providers


def compute_resources(info: InstanceTypeInfo, max_pods: int, disk: int) -> NodeResources:
    cpu, memory = info.v_cpu_info.count * 1000, info.memory_info.mebibytes * MIB
    memory -= _GRAVITON_MEMORY_OVERHEAD if info.arch == "arm64" else 0
    neurons = info.neuron_info.neuron_devices
    capacity = {
        "cpu": cpu,
        "memory": memory - records.round_up_to_mebibytes(memory * _VM_MEMORY_OVERHEAD),
        "pods": max_pods,
        records.STORAGE: disk,
        "aws.amazon.com/neuron": sum(device.count for device in neurons),
        "aws.amazon.com/neuroncore": sum(
            device.count * device.core_info.count for device in neurons
        ),
        "vpc.amazonaws.com/efa": info.network_info.efa_info.maximum_efa_interfaces,
    }
    for manufacturer, resource in _GPU_RESOURCES.items():
        capacity[resource] = sum(
            gpu.count for gpu in info.gpu_info.gpus if gpu.manufacturer == manufacturer
        )
    reserved = {
        "cpu": records.compute_tiered_reservation(cpu, records.CPU_TIERS),
        "memory": (255 + 11 * max_pods) * MIB + records.EVICTION_MEMORY,
        records.STORAGE: GIB + disk // 10,
    }
    return NodeResources(capacity, reserved)


def _build_labels(info: InstanceTypeInfo, providers: set[str]) -> dict[str, str]:
    attributes = _build_attributes(info) | _build_device_attributes(info)
    labels = {records.ARCH: info.arch or ""}
    if _KARPENTER in providers:
        labels |= records.build_labels(f"{_KARPENTER}/instance-", attributes)
    if _AUTO_MODE in providers:
        auto_mode_attributes = {
            name: value
            for name, value in attributes.items()
            if not name.startswith(_NOT_IN_AUTO_MODE)
        }
        labels |= records.build_labels(f"{_AUTO_MODE}/instance-", auto_mode_attributes)
    if providers == {_AUTO_MODE}:
        labels[f"{_AUTO_MODE}/compute-type"] = "auto"
    return labels


def _build_attributes(info: InstanceTypeInfo) -> dict[str, object]:
    family, _, size = info.instance_type.partition(".")
    name_match = _CATEGORY_AND_GENERATION.match(info.instance_type)
    disks, ebs, network = info.instance_storage_info, info.ebs_info, info.network_info
    gigahertz = info.processor_info.sustained_clock_speed_in_ghz
    gigabits = sum(card.baseline_bandwidth_in_gbps for card in network.network_cards)
    is_ebs_optimized = ebs.ebs_optimized_support == "default"
    return {
        "category": name_match and name_match[1],
        "generation": name_match and name_match[2],
        "family": family,
        "size": size,
        "capability-flex": "-flex" in family,
        "cpu": info.v_cpu_info.count,
        "cpu-manufacturer": _to_label_value(info.processor_info.manufacturer),
        "cpu-sustained-clock-speed-mhz": round(gigahertz * 1000) if gigahertz else None,
        "memory": info.memory_info.mebibytes,
        "hypervisor": info.hypervisor,
        "encryption-in-transit-supported": network.encryption_in_transit_supported,
        "network-bandwidth": round(gigabits * 1000) or None,
        "ebs-bandwidth": ebs.ebs_optimized_info.maximum_bandwidth_in_mbps
        if is_ebs_optimized
        else None,
        "local-nvme": None if disks.nvme_support == "unsupported" else disks.gigabytes,
    }


def _build_device_attributes(info: InstanceTypeInfo) -> dict[str, object]:
    """Return the GPU and accelerator attributes. Each is set only if there is one device model."""
    attributes: dict[str, object] = {}
    accelerators = info.neuron_info.neuron_devices or info.inference_accelerator_info.accelerators
    for category, devices in (("gpu", info.gpu_info.gpus), ("accelerator", accelerators)):
        if len(devices) == 1:
            (device,) = devices
            attributes[f"{category}-name"] = _to_label_value(device.name)
            attributes[f"{category}-manufacturer"] = _to_label_value(device.manufacturer or "aws")
            attributes[f"{category}-count"] = device.count
            if category == "gpu" and device.memory_info:
                attributes["gpu-memory"] = device.memory_info.mebibytes
    return attributes


def _to_label_value(name: str) -> str:
    return name.lower().replace(" ", "-")
