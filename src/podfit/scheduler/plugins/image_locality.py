"""ImageLocality: nodes that already have the pod's images score higher."""

from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.versions.features import Feature
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.node_index import NodeIndex
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import NodesByValue, Scores, sum_by_node
from podfit.scheduler.cluster import Cluster

_MIN_SIZE, _MAX_SIZE_PER_CONTAINER = 23 * 1024**2, 1000 * 1024**2


def _list_image_names(node: Node) -> list[str]:
    return [name for image in node.status.images for name in image.names]


def _normalize_image_name(image: str) -> str:
    return image if image.rfind(":") > image.rfind("/") else f"{image}:latest"


def _compute_scaled_size(image: str, nodes: NodeIndex) -> NodesByValue[int]:
    """Return the nodes that have `image`, keyed by its size times their fraction of all nodes."""
    if not (with_image := nodes.group_by(_list_image_names).get(image, 0)):
        return {}
    # Nodes may report different sizes, and the scheduler uses the first.
    first = nodes.objects[nodes.position[nodes.list_names(with_image)[0]]]
    size = next(entry.size_bytes for entry in first.status.images if image in entry.names)
    return {int(size * (nodeset.count_nodes(with_image) / len(nodes))): with_image}


def score_nodes(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Scores:
    containers = pod.spec.containers
    if cluster.version.has_feature(Feature.INIT_IMAGES_SCORE):
        containers += pod.spec.init_containers
    images = [container.image for container in containers]
    if cluster.version.has_feature(Feature.IMAGE_VOLUMES_SCORE):
        images += (volume.image.reference for volume in pod.spec.volumes if volume.image)
    sizes = sum_by_node(
        feasible,
        (_compute_scaled_size(_normalize_image_name(image), cluster.nodes) for image in images),
    )
    max_size = _MAX_SIZE_PER_CONTAINER * max(len(containers), 1)
    return Scores.from_groups(
        sizes,
        lambda size: (
            100 * (min(max(size, _MIN_SIZE), max_size) - _MIN_SIZE) // (max_size - _MIN_SIZE)
        ),
    )
