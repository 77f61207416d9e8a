"""Compute Engine machine types, with GKE's resource reservations.

The source is https://cloud.google.com/kubernetes-engine/docs/concepts/plan-node-sizes.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import Struct

from podfit.inputs.clouds import records
from podfit.inputs.clouds.records import GIB, MIB, Count, Name, NodeResources, Record
from podfit.kube.model.pools import InstanceType

ACCELERATOR_LABEL = "cloud.google.com/gke-accelerator"
DEFAULT_MAX_PODS, DISK_GB = 110, 100
_SHARED_CORE_E2 = ("e2-micro", "e2-small", "e2-medium")
_ARM_FAMILIES = ("t2a", "c4a", "n4a", "a4x")
_CUSTOM_TYPE_NAME = re.compile(r"(?:[a-z0-9]+-)?custom-([0-9]{1,4})-([0-9]{1,8})(?:-ext)?")


class Accelerator(Struct, frozen=True, rename="camel"):
    guest_accelerator_type: str = ""
    guest_accelerator_count: Count = 0


class MachineType(Record, frozen=True, rename="camel"):
    command: ClassVar[str] = "gcloud compute machine-types list"
    identifying_keys: ClassVar[frozenset[str]] = frozenset({"guestCpus"})

    name: Name
    guest_cpus: Count
    memory_mb: Count
    zone: str = ""
    architecture: str = ""
    accelerators: tuple[Accelerator, ...] = ()

    @property
    def gpus(self) -> list[Accelerator]:
        """The NVIDIA accelerators. `accelerators` also lists TPUs."""
        return [
            accelerator
            for accelerator in self.accelerators
            if accelerator.guest_accelerator_type.startswith("nvidia")
        ]


def build_catalog(cloud_records: Sequence[Record]) -> dict[str, MachineType]:
    return {
        machine_type.name: machine_type
        for machine_type in records.filter_by_type(MachineType, cloud_records)
    }


def parse_custom_type(name: str) -> MachineType | None:
    """Return the custom machine type that `name` encodes, or None. gcloud does not list these."""
    size = _CUSTOM_TYPE_NAME.fullmatch(name)
    return MachineType(name, int(size[1]), int(size[2])) if size else None


def iter_instance_types(cloud_records: Sequence[Record]) -> Iterator[InstanceType]:
    zones = defaultdict(set)
    for machine_type in records.filter_by_type(MachineType, cloud_records):
        zones[machine_type.name].add(machine_type.zone.rpartition("/")[2])
    for name, machine_type in build_catalog(cloud_records).items():
        offerings = records.build_offerings(zones[name], (records.ON_DEMAND, records.SPOT))
        yield records.build_instance_type(
            name, build_labels(name, machine_type), compute_resources(machine_type), offerings
        )


def build_labels(name: str, machine_type: MachineType | None) -> dict[str, str]:
    family = "n1" if name.startswith("custom-") else name.partition("-")[0]
    is_arm = family in _ARM_FAMILIES or (machine_type and machine_type.architecture == "ARM64")
    values = {
        records.INSTANCE_TYPE: name,
        records.ARCH: "arm64" if is_arm else "amd64",
        "cloud.google.com/machine-family": family,
        ACCELERATOR_LABEL: machine_type.gpus[0].guest_accelerator_type
        if machine_type and machine_type.gpus
        else None,
    }
    return records.build_labels("", values)


def compute_resources(
    machine_type: MachineType,
    max_pods: int = DEFAULT_MAX_PODS,
    disk_gb: int = DISK_GB,
    gpus: int = 0,
) -> NodeResources:
    cpu, memory, disk = machine_type.guest_cpus * 1000, machine_type.memory_mb * MIB, disk_gb * GIB
    # The kernel's memory, as cluster-autoscaler estimates it in cloudprovider/gce.
    kernel = memory / 64 + (80 if memory > 3 * GIB else 16) * MIB + min(memory * 0.00175, 248 * MIB)
    capacity = {
        "cpu": cpu,
        "memory": memory
        - records.round_up_to_mebibytes(kernel + (8 * MIB if memory <= 8 * GIB else 0)),
        "pods": max_pods,
        records.STORAGE: disk,
        records.NVIDIA_GPU: gpus or sum(gpu.guest_accelerator_count for gpu in machine_type.gpus),
    }
    system_memory = (
        255 * MIB
        if memory < GIB
        else records.compute_tiered_reservation(memory, records.MEMORY_TIERS)
    )
    reserved = {
        "cpu": 1060
        if machine_type.name in _SHARED_CORE_E2
        else records.compute_tiered_reservation(cpu, records.CPU_TIERS),
        "memory": records.round_up_to_mebibytes(system_memory) + records.EVICTION_MEMORY,
        records.STORAGE: disk // 10 + min(disk // 2, disk * 35 // 100 + 6 * GIB, 100 * GIB),
    }
    return NodeResources(capacity, reserved)
