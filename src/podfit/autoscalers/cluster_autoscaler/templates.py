"""Template nodes: cluster-autoscaler's prediction of a group's next node."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from podfit.autoscalers import node_sources
from podfit.autoscalers.cluster_autoscaler.groups import ScalingGroup, is_simulated_node
from podfit.kube.model.meta import (
    HOSTNAME_LABEL,
    REGION_LABEL,
    ZONE_LABEL,
    KubeObject,
    Labels,
    Metadata,
)
from podfit.kube.model.node import Node, NodeSpec, NodeStatus, Taint
from podfit.kube.model.pod import Container, Pod, PodSpec, Resources
from podfit.kube.model.pools import InstanceType, NodeTemplate
from podfit.kube.model.storage import CSINode
from podfit.kube.quantity import Quantities, parse_milli_units, to_scheduler_units
from podfit.kube.well_known import is_lifecycle_taint
from podfit.kube.workloads import controllers, owners
from podfit.kube.workloads.pod_names import format_placeholder_name
from podfit.scheduler.cluster import Cluster

INSTANCE_TYPE = "node.kubernetes.io/instance-type"
_MAX_TEMPLATES = 6
_DEFAULT_LABELS = {"kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64"}
_DEPRECATED_LABELS = {
    INSTANCE_TYPE: "beta.kubernetes.io/instance-type",
    REGION_LABEL: "failure-domain.beta.kubernetes.io/region",
    ZONE_LABEL: "failure-domain.beta.kubernetes.io/zone",
}
_DISK_ZONE_LABELS = {
    "EKS": "topology.ebs.csi.aws.com/zone",
    "EC2": "topology.ebs.csi.aws.com/zone",
    "GKE": "topology.gke.io/zone",
    "AKS": "topology.disk.csi.azure.com/zone",
}
_AWS_TEMPLATE_RESOURCES = ("cpu", "memory", "pods", "nvidia.com/gpu")
_NODE_CONDITIONS = (
    "not-ready",
    "unreachable",
    "unschedulable",
    "memory-pressure",
    "disk-pressure",
    "pid-pressure",
    "network-unavailable",
)
# A subset of podfit's lifecycle taints: the others stay on the template.
_DROPPED_TAINTS = {
    *(f"node.kubernetes.io/{condition}" for condition in _NODE_CONDITIONS),
    "node.cloudprovider.kubernetes.io/uninitialized",
    "node.cloudprovider.kubernetes.io/shutdown",
    "cloud.google.com/impending-node-termination",
    "NodeWithImpairedVolumes",
    "ToBeDeletedByClusterAutoscaler",
    "DeletionCandidateOfClusterAutoscaler",
}
_DROPPED_TAINT_PREFIXES = tuple(
    f"{kind}-taint.cluster-autoscaler.kubernetes.io/" for kind in ("ignore", "startup", "status")
)
_KUBE_PROXY = Pod(
    metadata=Metadata(
        "kube-proxy", namespace="kube-system", labels={"component": "kube-proxy", "tier": "node"}
    ),
    spec=PodSpec(containers=(Container("kube-proxy", resources=Resources({"cpu": "100m"})),)),
)

MissingData = Literal["size", "zone", "all"]


class TemplateNode(Struct, frozen=True):
    group: ScalingGroup
    node: Node
    is_copy: bool = False
    """True if `node` is an existing node, False if it is built from the cloud's description."""
    missing_data: MissingData | None = None
    """The part of the template that the input does not provide."""
    estimated: bool = False

    @property
    def instance_type(self) -> str | None:
        return self.node.labels.get(INSTANCE_TYPE)

    def build_objects(self, name: str, cluster: Cluster) -> list[KubeObject]:
        """Return the objects of the node as it would actually be provisioned."""
        node = self._build_node(name)
        similar_node = (
            self.node if self.is_copy else node_sources.find_most_similar_node(node, cluster)
        )
        objects: list[KubeObject] = [
            node,
            *node_sources.build_daemon_pods(node, cluster, similar_node),
        ]
        if similar_node and (csi_node := cluster.store.get(CSINode, similar_node.name)):
            objects.append(csi_node.with_metadata(name=name, owner_references=()))
        objects += (
            node_sources.copy_resource_slices(self.node.name, name, cluster) if self.is_copy else ()
        )
        static_pods = filter(controllers.is_static_pod, self._list_running_pods(cluster))
        return [*objects, *(_copy_pod_to_node(pod, name) for pod in static_pods)]

    def build_predicted_objects(self, name: str, cluster: Cluster) -> list[KubeObject]:
        """Return the objects of the node as cluster-autoscaler simulates it."""
        objects = self.build_objects(name, cluster)
        if not self.is_copy:  # Added even if kube-proxy is a DaemonSet or is absent.
            return [*objects, _copy_pod_to_node(_KUBE_PROXY, name)]
        running_owners = set(map(owners.get_direct_owner, self._list_running_pods(cluster)))

        def is_expected(pod: Pod) -> bool:
            preempts = pod.spec.preemption_policy != "Never"
            critical = preempts and pod.spec.priority_class_name == "system-node-critical"
            return critical or owners.get_direct_owner(pod) in running_owners

        return [obj for obj in objects if not isinstance(obj, Pod) or is_expected(obj)]

    def _list_running_pods(self, cluster: Cluster) -> list[Pod]:
        node_pods = (
            cluster.get_pods_on_node(cluster.nodes.position[self.node.name]) if self.is_copy else ()
        )
        return [pod for pod in node_pods if not pod.is_terminating]

    def _build_node(self, name: str) -> Node:
        node = self.node
        # A UID marks it as a real node, on which an omitted resource is zero.
        metadata = Metadata(
            name,
            uid=name,
            labels={**node.labels, HOSTNAME_LABEL: name},
            owner_references=(self.group.owner_reference,),
        )
        status = NodeStatus(node.allocatable, node.status.capacity or node.allocatable)
        taints = tuple(filter(_is_template_taint, node.spec.taints))
        return Node(metadata=metadata, spec=NodeSpec(taints), status=status)


def _copy_pod_to_node(pod: Pod, node_name: str) -> Pod:
    name = format_placeholder_name(f"{pod.name}-{node_name}", 0)
    return pod.with_metadata(name=name, uid=name).with_spec(node_name=node_name)


def _is_template_taint(taint: Taint) -> bool:
    return taint.key not in _DROPPED_TAINTS and not taint.key.startswith(_DROPPED_TAINT_PREFIXES)


def list_templates(group: ScalingGroup, cluster: Cluster) -> list[TemplateNode]:
    """Return one template per distinct node, as cluster-autoscaler may copy any node of `group`."""
    real_nodes = [node for node in group.nodes if not is_simulated_node(node)]
    if copies := list(
        _iter_templates_from_nodes(group, list(filter(_is_template_candidate, real_nodes)))
    ):
        return copies
    spec_templates = list(_iter_templates_from_spec(group, cluster))
    return (
        list(_iter_templates_from_nodes(group, real_nodes))
        if real_nodes and spec_templates[0].missing_data
        else spec_templates
    )


def compute_new_node_allocatable(group: ScalingGroup, cluster: Cluster) -> dict[str, int] | None:
    """Return the minimum allocatable over the templates of `group`, or None if it is unknown."""
    candidates = list_templates(group, cluster)
    if any(
        template.missing_data in ("size", "all") or not template.node.allocatable
        for template in candidates
    ):
        return None
    allocatables = [template.node.allocatable for template in candidates]
    return {
        r: min(
            to_scheduler_units(r, parse_milli_units(allocatable.get(r, 0)))
            for allocatable in allocatables
        )
        for r in allocatables[0]
    }


def _is_template_candidate(node: Node) -> bool:
    hard_taints = (t for t in node.spec.taints if t.effect != "PreferNoSchedule")
    return not (node.spec.unschedulable or any(is_lifecycle_taint(t.key) for t in hard_taints))


def _iter_templates_from_nodes(group: ScalingGroup, nodes: list[Node]) -> Iterator[TemplateNode]:
    distinct_nodes: dict[object, Node] = {}
    for node in nodes:
        taints = frozenset(filter(_is_template_taint, node.spec.taints))
        distinct_nodes.setdefault(
            (node.labels.get(ZONE_LABEL), node.labels.get(INSTANCE_TYPE), taints), node
        )
    return (
        TemplateNode(group, node, is_copy=True)
        for node in list(distinct_nodes.values())[:_MAX_TEMPLATES]
    )


def _iter_templates_from_spec(group: ScalingGroup, cluster: Cluster) -> Iterator[TemplateNode]:
    spec, node_template = group.spec, group.spec.template
    group_labels = {
        **({} if spec.cloud.platform else spec.node_selector),
        **node_template.metadata.labels,
    }
    instance_type = cluster.store.get(InstanceType, group_labels.get(INSTANCE_TYPE, ""))
    labels = {**_DEFAULT_LABELS, **(instance_type.labels if instance_type else {}), **group_labels}
    allocatable, estimated = _resolve_allocatable(group, instance_type, cluster)
    missing_data: MissingData | None = None if {"cpu", "memory"} <= allocatable.keys() else "size"
    zones = [group.zone] if group.zone else list(spec.zones)
    if not group.ref or (missing_data and node_template == NodeTemplate()):
        labels, missing_data = group_labels, "all"
    elif spec.cloud.platform and not (missing_data or zones or ZONE_LABEL in labels):
        zones = sorted(
            {node.labels.get(ZONE_LABEL, "") for node in cluster.store.iter_objects(Node)} - {""}
        )
        missing_data = "zone" if zones else None
    for zone in zones[:_MAX_TEMPLATES] or [""]:
        keys = (ZONE_LABEL, _DISK_ZONE_LABELS.get(spec.cloud.platform, ZONE_LABEL)) if zone else ()
        node = Node(
            metadata=Metadata(
                labels=_add_deprecated_labels({**labels, **dict.fromkeys(keys, zone)})
            ),
            spec=node_template.spec,
            status=NodeStatus({"pods": "110", **allocatable}),
        )
        yield TemplateNode(group, node, missing_data=missing_data, estimated=estimated)


def _add_deprecated_labels(labels: Labels) -> Labels:
    return {
        **labels,
        **{old: labels[key] for key, old in _DEPRECATED_LABELS.items() if key in labels},
    }


def _resolve_allocatable(
    group: ScalingGroup, instance_type: InstanceType | None, cluster: Cluster
) -> tuple[Quantities, bool]:
    """Return the allocatable of `group`, or else of its type, and whether it is an estimate."""
    node_template = group.spec.template
    declared = node_template.status.allocatable or node_template.status.capacity
    if "cpu" in declared or not (name := node_template.metadata.labels.get(INSTANCE_TYPE)):
        return declared, group.spec.estimated
    nodes = cluster.store.iter_objects(Node)
    sample_node = next(
        (n for n in nodes if n.labels.get(INSTANCE_TYPE) == name and n.is_stored), None
    )
    catalog_amounts = (
        instance_type.spec.allocatable or instance_type.spec.capacity if instance_type else {}
    )
    allocatable = sample_node.allocatable if sample_node else catalog_amounts
    if group.spec.cloud.platform in ("EKS", "EC2"):
        allocatable = {
            resource: allocatable[resource]
            for resource in _AWS_TEMPLATE_RESOURCES
            if resource in allocatable
        }
    return {**allocatable, **declared}, bool(
        instance_type and instance_type.spec.estimated and not sample_node
    )
