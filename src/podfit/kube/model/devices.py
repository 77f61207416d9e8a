"""Dynamic resource allocation: the objects of resource.k8s.io.

They use the schema of v1 and v1beta2; v1beta1 is converted while decoding. Opaque driver parameters
are not declared, so they are never read.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from msgspec import field
from msgspec.structs import force_setattr

from podfit.kube.model.meta import EMPTY, ApiStruct, Int64, KubeObject
from podfit.kube.model.node import NodeSelector, Taint
from podfit.kube.model.pod import Toleration
from podfit.kube.quantity import Quantities, Quantity

API_GROUP = "resource.k8s.io"
DEVICE_CLASS_QUOTA_SUFFIX = f".deviceclass.{API_GROUP}/devices"
"""Appended to a DeviceClass name, this forms the quota key for its device count."""


class DeviceObject(KubeObject, frozen=True):
    group_version: ClassVar[str] = f"{API_GROUP}/v1"


class CELDeviceSelector(ApiStruct, frozen=True):
    expression: str = ""


class DeviceSelector(ApiStruct, frozen=True):
    cel: CELDeviceSelector = CELDeviceSelector()


class DeviceClassSpec(ApiStruct, frozen=True):
    selectors: tuple[DeviceSelector, ...] = ()
    extended_resource_name: str = ""


class DeviceClass(DeviceObject, frozen=True):
    namespaced: ClassVar[bool] = False
    spec: DeviceClassSpec = DeviceClassSpec()

    @property
    def quota_name(self) -> str:
        return f"{self.name}{DEVICE_CLASS_QUOTA_SUFFIX}"


class DeviceAttribute(ApiStruct, frozen=True):
    """A device attribute's value. Exactly one field is set."""

    integer: Int64 | None = field(default=None, name="int")
    boolean: bool | None = field(default=None, name="bool")
    string: str | None = None
    version: str | None = None

    def __str__(self) -> str:
        if self.boolean is not None:
            return str(self.boolean).lower()
        return str(self.string or self.version or "" if self.integer is None else self.integer)


class ValidRange(ApiStruct, frozen=True):
    min: Quantity | None = None
    max: Quantity | None = None
    step: Quantity | None = None


class RequestPolicy(ApiStruct, frozen=True):
    default: Quantity | None = None
    valid_values: tuple[Quantity, ...] = ()
    valid_range: ValidRange = ValidRange()


class DeviceCapacity(ApiStruct, frozen=True):
    """A capacity of a device, or a counter."""

    value: Quantity = 0
    request_policy: RequestPolicy = RequestPolicy()


class CounterSet(ApiStruct, frozen=True):
    name: str = ""
    counters: Mapping[str, DeviceCapacity] = EMPTY


class CounterConsumption(ApiStruct, frozen=True):
    counter_set: str = ""
    counters: Mapping[str, DeviceCapacity] = EMPTY


class NodeAccess(ApiStruct, frozen=True):
    """The nodes that can access a slice's devices, or one device."""

    node_name: str = ""
    node_selector: NodeSelector | None = None
    all_nodes: bool = False


class BasicDevice(NodeAccess, frozen=True):
    attributes: Mapping[str, DeviceAttribute] = EMPTY
    capacity: Mapping[str, DeviceCapacity] = EMPTY
    taints: tuple[Taint, ...] = ()
    consumes_counters: tuple[CounterConsumption, ...] = ()
    allow_multiple_allocations: bool = False


class Device(BasicDevice, frozen=True):
    name: str = ""
    basic: BasicDevice | None = None
    """Always None after decoding. v1beta1 nests the other fields here."""

    def __post_init__(self) -> None:
        if self.basic:
            for name in BasicDevice.__struct_fields__:
                force_setattr(self, name, getattr(self.basic, name))
            force_setattr(self, "basic", None)


class ResourcePool(ApiStruct, frozen=True):
    name: str = ""
    generation: Int64 = 0
    resource_slice_count: Int64 = 0


class ResourceSliceSpec(NodeAccess, frozen=True):
    driver: str = ""
    pool: ResourcePool = ResourcePool()
    per_device_node_selection: bool = False
    devices: tuple[Device, ...] = ()
    shared_counters: tuple[CounterSet, ...] = ()


class ResourceSlice(DeviceObject, frozen=True):
    namespaced: ClassVar[bool] = False
    spec: ResourceSliceSpec = ResourceSliceSpec()


class CapacityRequirements(ApiStruct, frozen=True):
    requests: Quantities = EMPTY


class ExactRequest(ApiStruct, frozen=True):
    """A request's `exactly`, which has no name, or an entry of its `firstAvailable`."""

    name: str = ""
    device_class_name: str = ""
    selectors: tuple[DeviceSelector, ...] = ()
    allocation_mode: str = "ExactCount"
    count: Int64 = 1
    admin_access: bool = False
    tolerations: tuple[Toleration, ...] = ()
    capacity: CapacityRequirements = CapacityRequirements()

    @property
    def requests_all_devices(self) -> bool:
        return self.allocation_mode == "All"


class DeviceRequest(ExactRequest, frozen=True):
    """A named request. v1beta1 has the fields of `exactly` in the request itself."""

    exactly: ExactRequest | None = None
    first_available: tuple[ExactRequest, ...] = ()

    def iter_alternatives(self) -> Iterator[tuple[str, ExactRequest]]:
        """Yield each subrequest in order of preference, with its name in an allocation."""
        if not self.first_available:
            yield self.name, self.exactly or self
        for subrequest in self.first_available:
            yield f"{self.name}/{subrequest.name}", subrequest


class DeviceConstraint(ApiStruct, frozen=True):
    requests: tuple[str, ...] = ()
    match_attribute: str = ""
    distinct_attribute: str = ""

    @property
    def attribute(self) -> str:
        return self.match_attribute or self.distinct_attribute


class DeviceClaim(ApiStruct, frozen=True):
    requests: tuple[DeviceRequest, ...] = ()
    constraints: tuple[DeviceConstraint, ...] = ()


class ResourceClaimSpec(ApiStruct, frozen=True):
    devices: DeviceClaim = DeviceClaim()


class AllocatedDevice(ApiStruct, frozen=True):
    request: str = ""
    driver: str = ""
    pool: str = ""
    device: str = ""
    admin_access: bool = False
    share_id: str = field(default="", name="shareID")
    consumed_capacity: Quantities = EMPTY


class AllocatedDevices(ApiStruct, frozen=True):
    results: tuple[AllocatedDevice, ...] = ()


class Allocation(ApiStruct, frozen=True):
    devices: AllocatedDevices = AllocatedDevices()
    node_selector: NodeSelector | None = None


class ClaimConsumer(ApiStruct, frozen=True):
    resource: str = ""
    name: str = ""
    uid: str = ""


class ResourceClaimStatus(ApiStruct, frozen=True):
    allocation: Allocation | None = None
    reserved_for: tuple[ClaimConsumer, ...] = ()


class ResourceClaim(DeviceObject, frozen=True):
    spec: ResourceClaimSpec = ResourceClaimSpec()
    status: ResourceClaimStatus = ResourceClaimStatus()

    @property
    def devices(self) -> tuple[AllocatedDevice, ...]:
        return self.status.allocation.devices.results if self.status.allocation else ()


class ResourceClaimTemplateSpec(ApiStruct, frozen=True):
    spec: ResourceClaimSpec = ResourceClaimSpec()


class ResourceClaimTemplate(DeviceObject, frozen=True):
    spec: ResourceClaimTemplateSpec = ResourceClaimTemplateSpec()


DEVICE_KINDS = (DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice)
