"""Azure VM sizes, with the labels and resources that Karpenter's Azure provider computes.

The source is pkg/providers/instancetype in github.com/Azure/karpenter-provider-azure.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from msgspec import Struct, field

from podfit.inputs.clouds import records
from podfit.inputs.clouds.records import GIB, MIB, Count, Name, NodeResources, Record
from podfit.kube.model.pools import InstanceType

CPU_TIERS: records.Tiers = ((1000, 0.06), (2000, 0.04), (4000, 0.02), (float("inf"), 0.01))
DISK_GB = 128
NO_ZONE = "0"
"""The zone label of a VM that is not in an availability zone."""
_MAX_PODS = 250
_VM_MEMORY_OVERHEAD = 0.075
_EVICTION_MEMORY = 750 * MIB
# https://learn.microsoft.com/azure/virtual-machines/vm-naming-conventions
_SIZE_NAME = re.compile(
    r"Standard_(?P<family>[A-Z]{1,3})[0-9]+(?P<constrained>-[0-9]+)?(?P<features>[a-z]*)"
    r"(?:_(?:xl_)?(?P<gpu>[A-Z]+[0-9]+[A-Z]*))?.*?(?:_[vV](?P<version>[0-9]))?(?:_Promo)?"
)
_NUMBER = re.compile(r"[0-9]{1,8}(\.[0-9]+)?")
_AMD_GPUS = re.compile(r"_(MI[0-9]+X?|V[67][0-9]0)_|_NV[0-9]+as_v4", re.IGNORECASE)


class AzureStruct(Struct, frozen=True, gc=False, rename="camel"):
    """The base of nested az records. az prints null for every unset field."""


class Capability(AzureStruct, frozen=True):
    name: str
    value: str | None = None


class Location(AzureStruct, frozen=True):
    location: str = ""
    zones: tuple[str, ...] | None = None


class Restriction(AzureStruct, frozen=True):
    type: str | None = None
    restriction_info: Location | None = None


class VmSize(Struct, frozen=True):
    name: str
    cpus: int
    memory: int
    gpus: int = 0
    capabilities: Mapping[str, str | None] = {}

    @property
    def gpu_resource(self) -> str:
        return records.AMD_GPU if _AMD_GPUS.search(self.name) else records.NVIDIA_GPU


class Sku(Record, frozen=True, rename="camel"):
    command: ClassVar[str] = "az vm list-skus"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"resourceType", "locations"})

    name: Name
    resource_type: str
    capabilities: tuple[Capability, ...] | None = None
    location_info: tuple[Location, ...] | None = None
    restrictions: tuple[Restriction, ...] | None = None

    @property
    def size(self) -> VmSize | None:
        """The VM size, or None for another resource type, such as a disk."""
        capabilities = {capability.name: capability.value for capability in self.capabilities or ()}
        numbers = {
            key: float(value)
            for key, value in capabilities.items()
            if value and _NUMBER.fullmatch(value)
        }
        if self.resource_type != "virtualMachines" or not {"vCPUs", "MemoryGB"} <= numbers.keys():
            return None
        cpus, gpus = numbers.get("vCPUsAvailable", numbers["vCPUs"]), numbers.get("GPUs", 0)
        return VmSize(
            self.name, int(cpus), int(numbers["MemoryGB"] * 1024) * MIB, int(gpus), capabilities
        )

    @property
    def zones(self) -> Iterator[str]:
        """The zones that the subscription may use."""
        restrictions = self.restrictions or ()
        if any(restriction.type == "Location" for restriction in restrictions):
            return
        infos = filter(None, (restriction.restriction_info for restriction in restrictions))
        restricted_zones = {zone for info in infos for zone in info.zones or ()}
        for location_info in self.location_info or ():
            allowed_zones = set(location_info.zones or ()) - restricted_zones
            yield from [
                format_zone_label(location_info.location, zone) for zone in allowed_zones
            ] or [NO_ZONE]


class Size(Record, frozen=True, rename="camel"):
    command: ClassVar[str] = "az vm list-sizes"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"numberOfCores"})

    name: Name
    number_of_cores: Count
    memory: Count = field(default=0, name="memoryInMB")
    memory_in_mb: Count = 0
    """The spelling of older az versions."""

    @property
    def size(self) -> VmSize | None:
        """The VM size, or None for the N series, whose GPU count this output omits."""
        memory = (self.memory or self.memory_in_mb) * MIB
        if self.name.startswith("Standard_N") or not memory:
            return None
        return VmSize(self.name, self.number_of_cores, memory)


def format_zone_label(region: str, zone: str) -> str:
    return f"{region.lower()}-{zone}"


def get_architecture(name: str) -> str:
    name_match = _SIZE_NAME.fullmatch(name)
    return "arm64" if name_match and "p" in name_match["features"] else "amd64"


def build_catalog(cloud_records: Sequence[Record]) -> dict[str, VmSize]:
    """Return the VM sizes by lowercase name, because a pool's `vmSize` is case-insensitive."""
    size_records: list[Size | Sku] = [
        *records.filter_by_type(Size, cloud_records),
        *records.filter_by_type(Sku, cloud_records),
    ]
    return {record.name.lower(): size for record in size_records if (size := record.size)}


def iter_instance_types(cloud_records: Sequence[Record]) -> Iterator[InstanceType]:
    zones: dict[str, set[str]] = defaultdict(set)
    for sku in records.filter_by_type(Sku, cloud_records):
        zones[sku.name].update(sku.zones)
    for size in build_catalog(cloud_records).values():
        name_match = _SIZE_NAME.fullmatch(size.name)
        if (
            name_match
            and _is_supported_by_karpenter(size, name_match)
            and zones.get(size.name) != set()
        ):
            no_spot = size.capabilities.get("LowPriorityCapable") == "False"
            capacity_types = [records.ON_DEMAND] if no_spot else [records.ON_DEMAND, records.SPOT]
            offerings = records.build_offerings(zones.get(size.name, ()), capacity_types)
            yield records.build_instance_type(
                size.name, _build_labels(size, name_match), _compute_resources(size), offerings
            )


def _is_supported_by_karpenter(size: VmSize, name_match: re.Match[str]) -> bool:
    """Return False for the smallest, the constrained-vCPU and the confidential sizes."""
    is_excluded = name_match["constrained"] or name_match["family"] in ("DC", "EC")
    return size.cpus >= 2 and size.memory >= 3.5 * GIB and not is_excluded


def _build_labels(size: VmSize, name_match: re.Match[str]) -> dict[str, str]:
    version, capabilities = name_match["version"], size.capabilities
    amounts = {"cpu": size.cpus, "memory": size.memory // MIB}
    attributes = {
        **amounts,
        "name": size.name,
        "family": name_match["family"][0],
        "series": name_match["family"]
        + name_match["features"]
        + (f"_v{version}" if version else ""),
        "version": version or "1",
        "gpu-count": size.gpus,
        "gpu-name": name_match["gpu"] if size.gpus else None,
        "gpu-manufacturer": size.gpu_resource.partition(".")[0] if size.gpus else None,
        "storage-premium-capable": capabilities.get("PremiumIO") == "True"
        if capabilities
        else None,
        "networking-accelerated": capabilities.get("AcceleratedNetworkingEnabled") == "True"
        if capabilities
        else None,
    }
    return {
        records.ARCH: get_architecture(size.name),
        **records.build_labels("karpenter.azure.com/sku-", attributes),
        **records.build_labels("kubernetes.azure.com/sku-", amounts),
    }


def _compute_resources(size: VmSize) -> NodeResources:
    cpu, memory = size.cpus * 1000, size.memory // GIB * GIB
    capacity = {
        "cpu": cpu,
        "memory": memory - records.round_up_to_mebibytes(memory * _VM_MEMORY_OVERHEAD),
        "pods": _MAX_PODS,
        records.STORAGE: DISK_GB * 1000**3,
        size.gpu_resource: size.gpus,
    }
    system_memory = (
        records.compute_tiered_reservation(size.memory, records.MEMORY_TIERS) // MIB * MIB
    )
    reserved = {
        "cpu": records.compute_tiered_reservation(cpu, CPU_TIERS),
        "memory": system_memory + _EVICTION_MEMORY,
    }
    return NodeResources(capacity, reserved)
