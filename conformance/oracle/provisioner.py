"""A fake external provisioner with unlimited capacity."""

from http import HTTPStatus

from conformance.objects import HOST, ZONE, Object, get_name, get_namespace, make_object
from conformance.oracle.client import ApiError, Client

NODE_LOCAL_PROVISIONER = "node-local.example.com"
"""A provisioner whose volumes have affinity to a node instead of a zone."""

# The volume controller sets the first to request provisioning; the scheduler sets the second.
_PROVISIONER_KEY = "volume.kubernetes.io/storage-provisioner"
_SELECTED_NODE_KEY = "volume.kubernetes.io/selected-node"


def build_local_storage_class() -> Object:
    storage = {"provisioner": NODE_LOCAL_PROVISIONER, "volumeBindingMode": "WaitForFirstConsumer"}
    return make_object("storage.k8s.io/v1", "StorageClass", "local", None, **storage)


def needs_volume(claim: Object) -> bool:
    is_requested = _PROVISIONER_KEY in claim["metadata"].get("annotations", {})
    return is_requested and claim["status"]["phase"] == "Pending"


def provision_volume(api: Client, claim: Object) -> None:
    """Create `claim`'s volume, with affinity to its selected node's topology if it has one."""
    annotations, uid = claim["metadata"]["annotations"], claim["metadata"]["uid"]
    spec = {
        "capacity": claim["spec"]["resources"]["requests"],
        "accessModes": claim["spec"]["accessModes"],
        "volumeMode": claim["spec"]["volumeMode"],
        "storageClassName": claim["spec"]["storageClassName"],
        "claimRef": {"namespace": get_namespace(claim), "name": get_name(claim), "uid": uid},
        "csi": {"driver": annotations[_PROVISIONER_KEY], "volumeHandle": uid},
    }
    if node_name := annotations.get(_SELECTED_NODE_KEY):
        key = HOST if annotations[_PROVISIONER_KEY] == NODE_LOCAL_PROVISIONER else ZONE
        domain = api.get(make_object("v1", "Node", node_name))["metadata"]["labels"][key]
        term = {"matchExpressions": [{"key": key, "operator": "In", "values": [domain]}]}
        spec["nodeAffinity"] = {"required": {"nodeSelectorTerms": [term]}}
    try:
        api.create(make_object("v1", "PersistentVolume", f"pvc-{uid}", spec=spec))
    except ApiError as error:
        # The volume exists already, and the controller has yet to bind it.
        if error.status != HTTPStatus.CONFLICT:
            raise
