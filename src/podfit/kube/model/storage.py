"""Volumes, claims, storage classes and the CSI objects."""

from typing import ClassVar

from msgspec import field

from podfit.kube.model.meta import (
    EMPTY,
    ApiStruct,
    Int32,
    KubeObject,
    LabelSelector,
    Metadata,
    Requirement,
)
from podfit.kube.model.node import NodeSelector
from podfit.kube.quantity import Quantities, Quantity, parse_milli_units

NO_PROVISIONER = "kubernetes.io/no-provisioner"


class Disk(ApiStruct, frozen=True):
    """Any in-tree disk. Each type fills in the fields that identify it."""

    volume_id: str = field(default="", name="volumeID")
    pd_name: str = ""
    disk_uri: str = field(default="", name="diskURI")
    iqn: str = ""
    monitors: tuple[str, ...] = ()
    pool: str = ""
    image: str = ""
    kind: str = ""
    read_only: bool = False

    @property
    def handle(self) -> str:
        return self.volume_id or self.pd_name or self.disk_uri or self.iqn or self.image


class DiskSources(ApiStruct, frozen=True):
    aws_elastic_block_store: Disk | None = None
    gce_persistent_disk: Disk | None = None
    azure_disk: Disk | None = None
    cinder: Disk | None = None
    portworx_volume: Disk | None = None
    iscsi: Disk | None = None
    rbd: Disk | None = None

    def get_disk(self) -> tuple[str, Disk] | None:
        """Return the type and the source of the volume's in-tree disk, if it has one."""
        for disk_type in DiskSources.__struct_fields__:
            if source := getattr(self, disk_type):
                return disk_type, source
        return None


class ClaimResources(ApiStruct, frozen=True):
    requests: Quantities = EMPTY


class ClaimSpec(ApiStruct, frozen=True):
    access_modes: tuple[str, ...] = ()
    resources: ClaimResources = ClaimResources()
    selector: LabelSelector | None = None
    storage_class_name: str | None = None
    volume_attributes_class_name: str = ""
    volume_mode: str = "Filesystem"
    volume_name: str = ""


class ClaimTemplate(ApiStruct, frozen=True):
    metadata: Metadata = Metadata()
    spec: ClaimSpec = ClaimSpec()


class ClaimSource(ApiStruct, frozen=True):
    claim_name: str = ""


class EphemeralSource(ApiStruct, frozen=True):
    volume_claim_template: ClaimTemplate | None = None


class ImageSource(ApiStruct, frozen=True):
    reference: str = ""


class HostPath(ApiStruct, frozen=True):
    path: str = ""
    type: str = ""


class Volume(DiskSources, frozen=True):
    """A volume of a pod."""

    name: str = ""
    persistent_volume_claim: ClaimSource | None = None
    ephemeral: EphemeralSource | None = None
    image: ImageSource | None = None
    host_path: HostPath | None = None
    # Only their presence is decoded, to validate that a volume has a single source.
    config_map: ApiStruct | None = None
    csi: ApiStruct | None = None
    empty_dir: ApiStruct | None = None
    nfs: ApiStruct | None = None
    projected: ApiStruct | None = None
    secret: ApiStruct | None = None
    # Only their presence is decoded, because the restricted Pod Security level forbids them.
    azure_file: ApiStruct | None = None
    cephfs: ApiStruct | None = None
    fc: ApiStruct | None = None
    flex_volume: ApiStruct | None = None
    git_repo: ApiStruct | None = None
    vsphere_volume: ApiStruct | None = None

    @property
    def is_storage(self) -> bool:
        """True for a claim or a disk; False for a directory, a ConfigMap or similar."""
        if self.projected or self.config_map or self.secret or self.empty_dir:
            return False
        return bool(self.persistent_volume_claim or self.ephemeral or self.get_disk())


LEGACY_VOLUME_SOURCES = (
    "azure_file",
    "cephfs",
    "fc",
    "flex_volume",
    "git_repo",
    "vsphere_volume",
)


class PhaseStatus(ApiStruct, frozen=True):
    phase: str = ""


class PersistentVolumeClaim(KubeObject, frozen=True):
    spec: ClaimSpec = ClaimSpec()
    status: PhaseStatus = PhaseStatus()

    @property
    def class_name(self) -> str | None:
        annotated = self.metadata.annotations.storage_class
        return self.spec.storage_class_name if annotated is None else annotated

    @property
    def size_millibytes(self) -> int:
        return parse_milli_units(self.spec.resources.requests.get("storage", 0))

    @property
    def is_bound(self) -> bool:
        return bool(self.spec.volume_name) and self.metadata.annotations.bind_completed is not None


class ClaimRef(ApiStruct, frozen=True):
    namespace: str = ""
    name: str = ""
    uid: str = ""


class CSISource(ApiStruct, frozen=True):
    driver: str = ""
    volume_handle: str = ""


class VolumeNodeAffinity(ApiStruct, frozen=True):
    required: NodeSelector | None = None


class PersistentVolumeSpec(DiskSources, frozen=True):
    access_modes: tuple[str, ...] = ()
    capacity: Quantities = EMPTY
    claim_ref: ClaimRef | None = None
    csi: CSISource | None = None
    host_path: HostPath | None = None
    local: ApiStruct | None = None
    node_affinity: VolumeNodeAffinity = VolumeNodeAffinity()
    storage_class_name: str = ""
    volume_attributes_class_name: str = ""
    volume_mode: str = "Filesystem"


class PersistentVolume(KubeObject, frozen=True):
    namespaced: ClassVar[bool] = False

    spec: PersistentVolumeSpec = PersistentVolumeSpec()
    status: PhaseStatus = PhaseStatus()

    @property
    def class_name(self) -> str:
        annotated = self.metadata.annotations.storage_class
        return self.spec.storage_class_name if annotated is None else annotated

    @property
    def size_millibytes(self) -> int:
        return parse_milli_units(self.spec.capacity.get("storage", 0))


class StorageObject(KubeObject, frozen=True):
    group_version: ClassVar[str] = "storage.k8s.io/v1"
    namespaced: ClassVar[bool] = False


class TopologyTerm(ApiStruct, frozen=True):
    match_label_expressions: tuple[Requirement, ...] = ()


class StorageClass(StorageObject, frozen=True):
    provisioner: str = ""
    volume_binding_mode: str = "Immediate"
    allowed_topologies: tuple[TopologyTerm, ...] = ()

    @property
    def is_wait_for_first_consumer(self) -> bool:
        return self.volume_binding_mode == "WaitForFirstConsumer"

    @property
    def can_provision(self) -> bool:
        return self.provisioner not in ("", NO_PROVISIONER)

    @property
    def is_default(self) -> bool:
        annotations = self.metadata.annotations
        return "true" in (annotations.default_class, annotations.beta_default_class)


class CSIDriverSpec(ApiStruct, frozen=True):
    storage_capacity: bool = False
    attach_required: bool | None = None
    """None in a snapshot that predates this field, as the API server always sets it."""


class CSIDriver(StorageObject, frozen=True):
    spec: CSIDriverSpec = CSIDriverSpec()


class AttachLimit(ApiStruct, frozen=True):
    count: Int32 | None = None


class NodeDriver(ApiStruct, frozen=True):
    name: str = ""
    allocatable: AttachLimit = AttachLimit()
    topology_keys: tuple[str, ...] | None = None


class CSINodeSpec(ApiStruct, frozen=True):
    drivers: tuple[NodeDriver, ...] = ()


class CSINode(StorageObject, frozen=True):
    spec: CSINodeSpec = CSINodeSpec()


class CSIStorageCapacity(StorageObject, frozen=True):
    namespaced: ClassVar[bool] = True

    storage_class_name: str = ""
    node_topology: LabelSelector | None = None
    capacity: Quantity | None = None
    maximum_volume_size: Quantity | None = None


class AttachmentSource(ApiStruct, frozen=True):
    persistent_volume_name: str = ""


class AttachmentSpec(ApiStruct, frozen=True):
    attacher: str = ""
    node_name: str = ""
    source: AttachmentSource = AttachmentSource()


class VolumeAttachment(StorageObject, frozen=True):
    spec: AttachmentSpec = AttachmentSpec()
