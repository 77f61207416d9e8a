"""Volume provisioners: their CSI drivers, and the topology of their volumes."""

from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL
from podfit.kube.model.node import Node
from podfit.kube.model.storage import CSINode, PersistentVolumeClaim, StorageClass
from podfit.kube.store.object_store import ObjectStore

_NODE_LOCAL, _ZONAL, _UNCONSTRAINED = (HOSTNAME_LABEL,), (ZONE_LABEL,), ()

# Keyed by provisioner name. Each comment names the repository that defines it.
_TOPOLOGY_KEYS_BY_PROVISIONER: dict[str, tuple[str, ...]] = {
    "rancher.io/local-path": _NODE_LOCAL,  # rancher/local-path-provisioner
    "openebs.io/local": _NODE_LOCAL,  # openebs/dynamic-localpv-provisioner
    "local.csi.openebs.io": _NODE_LOCAL,  # openebs/lvm-localpv
    "zfs.csi.openebs.io": _NODE_LOCAL,  # openebs/zfs-localpv
    "topolvm.io": _NODE_LOCAL,  # topolvm/topolvm
    "topolvm.cybozu.com": _NODE_LOCAL,  # topolvm/topolvm, its former name
    "hostpath.csi.k8s.io": _NODE_LOCAL,  # kubernetes-csi/csi-driver-host-path
    "microk8s.io/hostpath": _NODE_LOCAL,  # canonical/microk8s-core-addons
    "kubevirt.io.hostpath-provisioner": _NODE_LOCAL,  # kubevirt/hostpath-provisioner
    "ebs.csi.aws.com": _ZONAL,  # kubernetes-sigs/aws-ebs-csi-driver
    "pd.csi.storage.gke.io": _ZONAL,  # kubernetes-sigs/gcp-compute-persistent-disk-csi-driver
    "disk.csi.azure.com": _ZONAL,  # kubernetes-sigs/azuredisk-csi-driver
    "cinder.csi.openstack.org": _ZONAL,  # kubernetes/cloud-provider-openstack
    "efs.csi.aws.com": _UNCONSTRAINED,  # kubernetes-sigs/aws-efs-csi-driver
    "filestore.csi.storage.gke.io": _UNCONSTRAINED,  # kubernetes-sigs/gcp-filestore-csi-driver
    "file.csi.azure.com": _UNCONSTRAINED,  # kubernetes-sigs/azurefile-csi-driver
    "nfs.csi.k8s.io": _UNCONSTRAINED,  # kubernetes-csi/csi-driver-nfs
    "smb.csi.k8s.io": _UNCONSTRAINED,  # kubernetes-csi/csi-driver-smb
}

# Maps an in-tree disk type to its plugin and the CSI driver that replaces it.
CSI_MIGRATIONS = {
    "aws_elastic_block_store": ("kubernetes.io/aws-ebs", "ebs.csi.aws.com"),
    "gce_persistent_disk": ("kubernetes.io/gce-pd", "pd.csi.storage.gke.io"),
    "azure_disk": ("kubernetes.io/azure-disk", "disk.csi.azure.com"),
    "cinder": ("kubernetes.io/cinder", "cinder.csi.openstack.org"),
    "portworx_volume": ("kubernetes.io/portworx-volume", "pxd.portworx.com"),
}
CSI_DRIVERS_BY_PLUGIN = dict(CSI_MIGRATIONS.values())


def get_csi_driver(provisioner: str) -> str | None:
    """Return the CSI driver of `provisioner`, or None if it is not a CSI provisioner."""
    driver = CSI_DRIVERS_BY_PLUGIN.get(provisioner, provisioner)
    # A CSI driver has a domain name. Other provisioners, such as rancher.io/local-path, never
    # register with a node.
    return driver if "." in driver and "/" not in driver else None


def is_disk_driver(driver: str) -> bool:
    """Return True if `driver` is known to attach a cloud's block devices."""
    return _TOPOLOGY_KEYS_BY_PROVISIONER.get(driver) == _ZONAL


def is_file_driver(driver: str) -> bool:
    """Return True if `driver` is known to mount a network file system."""
    return _TOPOLOGY_KEYS_BY_PROVISIONER.get(driver) == _UNCONSTRAINED


def find_missing_driver(storage_class: StorageClass, store: ObjectStore) -> str | None:
    """Return the CSI driver of `storage_class` if `store` has CSINodes and none lists it."""
    driver = get_csi_driver(storage_class.provisioner)
    if not driver or not any(store.iter_objects(CSINode)):
        return None
    registered_drivers = (
        node_driver.name
        for node in store.iter_objects(CSINode)
        for node_driver in node.spec.drivers
    )
    return None if driver in registered_drivers else driver


def get_known_topology(driver: str) -> tuple[str, ...] | None:
    """Return the node labels that confine the volumes of `driver`, or None if it is unknown."""
    return _TOPOLOGY_KEYS_BY_PROVISIONER.get(driver)


def is_node_identity_key(key: str) -> bool:
    """Return True for a key such as kubernetes.io/hostname or openebs.io/nodename."""
    return key.rpartition("/")[2] in ("hostname", "node", "nodename", "nodeid")


def get_topology_keys(
    claim: PersistentVolumeClaim, storage_class: StorageClass, node: Node, csi_node: CSINode | None
) -> tuple[str, ...]:
    """Return the label keys that a node must share with `node` to use a volume provisioned
    there.
    """
    known_keys = _TOPOLOGY_KEYS_BY_PROVISIONER.get(storage_class.provisioner)
    # A file system driver may report node zones, although its volumes work in all of them.
    if known_keys == _UNCONSTRAINED:
        return known_keys
    for driver in csi_node.spec.drivers if csi_node else ():
        keys = tuple(key for key in driver.topology_keys or () if key in node.labels)
        if keys and driver.name == storage_class.provisioner:
            return keys
    return known_keys or (_UNCONSTRAINED if "ReadWriteMany" in claim.spec.access_modes else _ZONAL)
