"""The base type of cloud records, and helpers that build podfit objects from them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta, Struct

from podfit.kube.model.meta import Labels, Metadata
from podfit.kube.model.node import NodeSpec, NodeStatus, Taint
from podfit.kube.model.pools import InstanceType, InstanceTypeSpec, NodeTemplate, Offering
from podfit.kube.quantity import Quantities, format_quantity
from podfit.kube.validation.syntax import is_label_key, is_label_value

MIB, GIB = 1024**2, 1024**3
ARCH, OS = "kubernetes.io/arch", "kubernetes.io/os"
INSTANCE_TYPE = "node.kubernetes.io/instance-type"
STORAGE, NVIDIA_GPU, AMD_GPU = "ephemeral-storage", "nvidia.com/gpu", "amd.com/gpu"
ON_DEMAND, SPOT = "on-demand", "spot"

Count = Annotated[int, Meta(ge=0, le=10**8)]
Real = Annotated[float, Meta(ge=0, le=10**8)]
Name = Annotated[str, Meta(min_length=1)]
Tiers = Sequence[tuple[float, float]]
"""Pairs of an upper bound and the fraction that is reserved of the amount in that tier."""

_EFFECTS = {
    "NO_SCHEDULE": "NoSchedule",
    "NO_EXECUTE": "NoExecute",
    "PREFER_NO_SCHEDULE": "PreferNoSchedule",
}
# Reserved millicores on EKS and GKE, and reserved memory on GKE and with Karpenter on AKS.
CPU_TIERS: Tiers = ((1000, 0.06), (2000, 0.01), (4000, 0.005), (float("inf"), 0.0025))
MEMORY_TIERS: Tiers = (
    (4 * GIB, 0.25),
    (8 * GIB, 0.2),
    (16 * GIB, 0.1),
    (128 * GIB, 0.06),
    (float("inf"), 0.02),
)
EVICTION_MEMORY = 100 * MIB
"""The kubelet's default threshold."""


class Record(Struct, frozen=True, gc=False):
    """One entry of a cloud CLI's output. Undeclared fields are dropped during decoding."""

    command: ClassVar[str]
    identifying_keys: ClassVar[frozenset[str]]
    """The keys that distinguish this record type from all other input."""


R = TypeVar("R", bound=Record)


def filter_by_type(model: type[R], records: Iterable[Record]) -> list[R]:
    return [record for record in records if isinstance(record, model)]


class CloudTaint(Struct, frozen=True):
    """A taint in the format of EKS and GKE."""

    key: str
    effect: str
    value: str = ""

    def to_taint(self) -> Taint:
        return Taint(self.key, self.value, _EFFECTS.get(self.effect, self.effect))


class NodeResources(Struct, frozen=True):
    """A node's resources, in the scheduler's units."""

    capacity: Mapping[str, int]
    reserved: Mapping[str, int]

    @property
    def status(self) -> NodeStatus:
        allocatable = {
            name: amount - self.reserved.get(name, 0) for name, amount in self.capacity.items()
        }
        return NodeStatus(_to_quantities(allocatable), _to_quantities(self.capacity))


def _to_quantities(amounts: Mapping[str, int]) -> Quantities:
    return {name: format_quantity(name, amount) for name, amount in amounts.items() if amount > 0}


def compute_tiered_reservation(amount: int, tiers: Tiers) -> int:
    reserved, start = 0, 0.0
    for end, fraction in tiers:
        reserved += int(max(min(amount, end) - start, 0) * fraction)
        start = end
    return reserved


def round_up_to_mebibytes(amount: float) -> int:
    return int(-(-amount // MIB)) * MIB


def build_labels(prefix: str, values: Mapping[str, object]) -> dict[str, str]:
    """Return a label, with `prefix` before its key, for each of `values` that is not None or ""."""
    return {
        prefix + name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in values.items()
        if value is not None and value != ""
    }


def build_offerings(zones: Iterable[str], capacity_types: Sequence[str]) -> tuple[Offering, ...]:
    """Return an offering for each zone and capacity type. Empty `zones` means any zone."""
    return tuple(Offering(zone, kind) for zone in sorted(zones) or [""] for kind in capacity_types)


def build_instance_type(
    name: str, labels: Labels, resources: NodeResources, offerings: tuple[Offering, ...]
) -> InstanceType:
    status = resources.status
    return InstanceType(
        api_version=InstanceType.group_version,
        metadata=Metadata(name, labels={INSTANCE_TYPE: name, OS: "linux", **labels}),
        spec=InstanceTypeSpec(status.capacity, status.allocatable, offerings, estimated=True),
    )


def build_node_template(
    labels: Labels, taints: Iterable[Taint], status: NodeStatus
) -> NodeTemplate:
    """Build a node template. Invalid `labels`, which cloud tags can contain, are dropped."""
    valid_labels = {
        key: value for key, value in labels.items() if is_label_key(key) and is_label_value(value)
    }
    return NodeTemplate(
        Metadata(labels=valid_labels), NodeSpec(tuple(dict.fromkeys(taints))), status
    )
