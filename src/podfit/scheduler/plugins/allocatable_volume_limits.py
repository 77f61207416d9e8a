"""Volume attach limits that older schedulers read from the Node if no CSINode sets one."""

import re

from podfit.kube.model.node import Node
from podfit.kube.model.storage import CSINode
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.features import Feature
from podfit.scheduler.cluster import Cluster

# The plugins of EBSLimits, GCEPDLimits and AzureDiskLimits, each with its default limit.
IN_TREE_DEFAULT_LIMITS = {
    "kubernetes.io/aws-ebs": 39,
    "kubernetes.io/gce-pd": 16,
    "kubernetes.io/azure-disk": 16,
}
_NITRO, _NITRO_LIMIT = "^[cmr]5|t3|z1d", 25
_INSTANCE_TYPE = "node.kubernetes.io/instance-type"
_PREFIX = "attachable-volumes-"
_MAX_NAME_LENGTH = 62


def get_attach_limits(attacher: str, cluster: Cluster) -> dict[str, int]:
    """Return the limit by node name for `attacher`, a CSI driver or an in-tree plugin."""
    store = cluster.store
    if attacher not in IN_TREE_DEFAULT_LIMITS:
        if not cluster.version.has_feature(Feature.ALLOCATABLE_VOLUME_LIMITS):
            return {}
        return cluster.get_cached(_collect_declared_limits, _build_csi_resource_name(attacher))
    if not cluster.version.has_feature(Feature.IN_TREE_VOLUME_LIMITS) or not store.is_kind_complete(
        CSINode
    ):
        return {}
    declared = cluster.get_cached(_collect_declared_limits, _PREFIX + attacher.partition("/")[2])
    return {
        node.name: declared.get(node.name, _get_default_limit(attacher, node))
        for node in store.get_index(_list_nodes_without_csi_node, Node, CSINode)
    }


def _collect_declared_limits(cluster: Cluster, resource: str) -> dict[str, int]:
    nodes = cluster.nodes
    return {
        name: nodes.get_allocatable(resource)[nodes.position[name]]
        for name in nodes.list_names(nodes.filter_nodes(_has_allocatable, resource) & nodes.all)
    }


def _has_allocatable(node: Node, resource: str) -> bool:
    return resource in node.allocatable


def _list_nodes_without_csi_node(store: ObjectStore) -> list[Node]:
    return [node for node in store.iter_objects(Node) if not store.get(CSINode, node.name)]


def _get_default_limit(plugin: str, node: Node) -> int:
    labels = node.metadata.labels
    instance_type = labels.get(_INSTANCE_TYPE) or labels.get("beta.kubernetes.io/instance-type", "")
    is_nitro = plugin == "kubernetes.io/aws-ebs" and re.search(_NITRO, instance_type)
    return _NITRO_LIMIT if is_nitro else IN_TREE_DEFAULT_LIMITS[plugin]


def _build_csi_resource_name(driver: str) -> str:
    if len(name := f"{_PREFIX}csi-{driver}") <= _MAX_NAME_LENGTH:
        return name
    from hashlib import sha1

    digest = sha1(driver.encode(), usedforsecurity=False).hexdigest()
    return f"{_PREFIX}csi-{driver[:23]}{digest[:16]}"
