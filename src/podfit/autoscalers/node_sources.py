"""Sources of new nodes, and the DaemonSet pods that a new node starts with."""

from collections.abc import Hashable, Iterator
from itertools import count
from operator import attrgetter
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from podfit.kube import revisions
from podfit.kube.admission.injection import unmerge_affinity_label_keys
from podfit.kube.model.devices import ResourceSlice
from podfit.kube.model.meta import (
    HOSTNAME_LABEL,
    REGION_LABEL,
    ZONE_LABEL,
    KubeObject,
    Metadata,
    Ref,
)
from podfit.kube.model.node import Node, NodeSpec, NodeStatus, Taint
from podfit.kube.model.pod import Pod, PodStatus
from podfit.kube.model.storage import CSINode
from podfit.kube.model.workload import DaemonSet
from podfit.kube.well_known import is_lifecycle_taint
from podfit.kube.workloads import controllers, owners
from podfit.kube.workloads.controllers import PLACEHOLDER_UID
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.scores import sum_by_node
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import find_daemonset_nodes
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.node_unschedulable import Cordoned
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint


class NodeSource(Protocol):
    def build_objects(self, name: str, cluster: Cluster) -> list[KubeObject]:
        """Return a new node called `name`, followed by its pods and other dependent objects."""


class CopyOfNode(Struct, frozen=True):
    """A source of copies of an existing node, in the state of a newly created one."""

    template: Node
    device_source: str | None = None
    """The name of the node to copy devices from. None means `template`, and "" no devices."""

    def build_objects(self, name: str, cluster: Cluster) -> list[KubeObject]:
        template = self.template
        node = Node(
            metadata=Metadata(name, labels=self.build_labels(name)),
            spec=NodeSpec(self._taints),
            status=NodeStatus(
                template.allocatable, template.status.capacity or template.allocatable
            ),
        )
        source = template.name if self.device_source is None else self.device_source
        return [
            *build_node_objects(node, cluster, similar_node=template),
            *copy_resource_slices(source, name, cluster),
        ]

    @property
    def equivalence_key(self) -> Hashable:
        """A key that is equal for sources of equivalent nodes."""
        cpu = self.template.allocatable.get("cpu")
        return cpu, frozenset(self.build_labels("").items()), frozenset(self._taints)

    @property
    def _taints(self) -> tuple[Taint, ...]:
        return tuple(t for t in self.template.spec.taints if not is_lifecycle_taint(t.key))

    def build_labels(self, name: str) -> dict[str, str]:
        labels = self.template.labels
        node_names = self.template.name, labels.get(HOSTNAME_LABEL)
        name_keys = (key for key, v in labels.items() if v in node_names and "/" in key)
        return {
            **labels,
            **{key: name for key in name_keys if key not in (ZONE_LABEL, REGION_LABEL)},
        }


def build_node_objects(node: Node, cluster: Cluster, similar_node: Node | None) -> list[KubeObject]:
    """Return `node`, its DaemonSet pods, and a copy of the CSINode of `similar_node`."""
    objects: list[KubeObject] = [node]
    if similar_node and similar_node.name not in cluster.nodes.position:
        similar_node = find_most_similar_node(node, cluster)
    if similar_node and (csi_node := cluster.store.get(CSINode, similar_node.name)):
        metadata = Metadata(node.name, annotations=csi_node.metadata.annotations)
        objects.append(CSINode(metadata=metadata, spec=csi_node.spec))
    return [*objects, *build_daemon_pods(node, cluster, similar_node)]


def copy_resource_slices(
    source_name: str, node_name: str, cluster: Cluster
) -> Iterator[ResourceSlice]:
    """Yield the ResourceSlices of node `source_name` for `node_name`, in new device pools."""
    for original in cluster.store.iter_objects(ResourceSlice):
        if source_name and original.spec.node_name == source_name:
            name = original.spec.pool.name
            pool = replace(
                original.spec.pool, name=node_name if name == source_name else f"{node_name}-{name}"
            )
            # A UID preserves the fields that are behind a feature gate.
            metadata = Metadata(
                f"{node_name}-{original.name}", uid=PLACEHOLDER_UID if original.is_stored else ""
            )
            spec = replace(original.spec, node_name=node_name, pool=pool)
            yield ResourceSlice(metadata=metadata, spec=spec)


def applies_to_node_copy(reason: Reason) -> bool:
    """Return True if `reason` is certain to apply to a new copy of the node too."""
    if isinstance(reason, UntoleratedTaint):
        return not is_lifecycle_taint(reason.taint.key)
    return not reason.is_caused_by_pods and not isinstance(reason, Cordoned)


def iter_unused_names(cluster: Cluster) -> Iterator[str]:
    names = (f"new-node-{n}" if n > 1 else "new-node" for n in count(1))
    return (name for name in names if name not in cluster.nodes.position)


def get_unused_name(cluster: Cluster) -> str:
    return next(iter_unused_names(cluster))


def add_missing_daemon_pods(cluster: Cluster) -> Cluster:
    """Add DaemonSet pods to the hand-written nodes of `cluster`, if it also has real nodes."""
    nodes = list(cluster.store.iter_objects(Node))
    manual_nodes = [node for node in nodes if not node.is_stored]
    if len(manual_nodes) == len(nodes):
        return cluster
    real_cluster = cluster.fork(remove=[node.ref for node in manual_nodes])
    added_pods: list[Pod] = []
    for node in manual_nodes:
        owner_refs = set(
            map(
                owners.get_direct_owner, cluster.get_pods_on_node(cluster.nodes.position[node.name])
            )
        )
        pods = build_daemon_pods(node, real_cluster, find_most_similar_node(node, real_cluster))
        added_pods += (pod for pod in pods if owners.get_direct_owner(pod) not in owner_refs)
    return cluster.fork(added_pods)


def find_most_similar_node(node: Node, cluster: Cluster) -> Node | None:
    """Return the non-empty node that shares the most labels with `node`."""
    return cluster.get_cached(_find_best_label_match, frozenset(node.labels.items()))


def _find_best_label_match(cluster: Cluster, labels: frozenset[tuple[str, str]]) -> Node | None:
    nodes = cluster.nodes
    by_score = sum_by_node(
        nodes.all, ({1: nodes.group_by_label(key).get(value, 0)} for key, value in labels)
    )
    ranked = (
        index
        for score in sorted(by_score, reverse=True)
        for index in nodeset.list_positions(by_score[score])
    )
    return next((nodes.objects[index] for index in ranked if cluster.get_pods_on_node(index)), None)


def build_daemon_pods(node: Node, cluster: Cluster, similar_node: Node | None) -> list[Pod]:
    """Return the DaemonSet pods for `node`. `similar_node` supplies those of missing DaemonSets."""
    store = cluster.store
    node_pods = (
        cluster.get_pods_on_node(cluster.nodes.position[similar_node.name]) if similar_node else ()
    )
    pods: dict[Ref | None, Pod] = {
        owners.get_direct_owner(pod): controllers.unpin_from_node(pod)
        for pod in sorted(filter(controllers.is_daemon_pod, node_pods), key=attrgetter("ref"))
    }
    templates = {daemon_set.ref: daemon_set for daemon_set in store.iter_objects(DaemonSet)}
    if not (pods or templates):
        return []
    single_node_cluster = Cluster(cluster.coverage).fork([node])
    eligible_pods = []
    for ref in sorted({*filter(None, pods), *templates}):
        running, template = pods.get(ref), templates.get(ref)
        pod = controllers.build_pod(template, "") if template else running
        if pod and find_daemonset_nodes(pod.with_spec(node_name=""), single_node_cluster):
            new_pod = (
                revisions.build_applied_revision(template, store).build_pod(0)
                if template and not running
                else pod
            )
            eligible_pods.append(
                _build_bound_pod(running or new_pod, f"{ref.name}-{node.name}", node.name)
            )
    return eligible_pods


def _build_bound_pod(pod: Pod, name: str, node_name: str) -> Pod:
    """Return a copy of `pod` on `node_name` without server-set fields, so a fix can create it."""
    metadata = Metadata(
        name,
        namespace=pod.namespace,
        labels=pod.labels,
        owner_references=pod.metadata.owner_references,
    )
    affinity = unmerge_affinity_label_keys(pod.spec.affinity)
    spec = replace(
        pod.spec, node_name=node_name, affinity=affinity, volumes=(), topology_spread_constraints=()
    )
    return controllers.pin_to_node(
        Pod(metadata=metadata, spec=spec, status=PodStatus("Running")), node_name
    )
