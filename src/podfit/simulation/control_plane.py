"""Whether a self-hosted control plane outlasts the loss of nodes."""

from collections.abc import Collection

from podfit.kube import node_health
from podfit.kube.commands import parse_command
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import Selector, build_equality_requirements
from podfit.kube.store.missing_inputs import MissingInput, UnknownRules
from podfit.kube.workloads.controllers import is_static_pod
from podfit.messages import node_operations as messages
from podfit.results.plan import ControlPlaneLoss
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster

_ETCD_ROLE = "node-role.kubernetes.io/etcd"
_ETCD_SELECTOR = Selector(build_equality_requirements({"component": "etcd"}))
_LIST_ETCD_PODS = parse_command("kubectl get pods -n kube-system -l component=etcd -o wide")


def check_control_plane(
    lost_nodes: Collection[str], cluster: Cluster
) -> ControlPlaneLoss | MissingInput | None:
    """Return how losing `lost_nodes` stops the control plane, or what is needed to decide that."""
    nodes = cluster.nodes
    lost = nodeset.union(map(nodes.select_by_name, lost_nodes))
    remaining = nodes.all & ~lost & ~nodes.filter_nodes(node_health.is_unreachable)
    servers = nodes.filter_nodes(node_health.is_control_plane)
    if servers & lost and not servers & remaining:
        return "api-server"
    if members := _find_etcd_members(cluster):
        return "etcd-quorum" if members & lost and not _has_quorum(members, remaining) else None
    if servers & lost and not _has_quorum(servers, remaining):
        return UnknownRules(messages.ETCD_MEMBERS_UNKNOWN, _LIST_ETCD_PODS)
    return None


def _find_etcd_members(cluster: Cluster) -> NodeSet:
    """Return the nodes that have kubeadm's etcd pod, or the etcd role of k3s and RKE2."""
    pods = filter(_is_etcd_pod, cluster.pods.iter_matching(_ETCD_SELECTOR, "kube-system"))
    hosts = nodeset.union(cluster.nodes.select_by_name(pod.spec.node_name) for pod in pods)
    return hosts | cluster.nodes.filter_nodes(_has_etcd_role)


def _is_etcd_pod(pod: Pod) -> bool:
    return is_static_pod(pod) or not pod.metadata.controller


def _has_etcd_role(node: Node) -> bool:
    return _ETCD_ROLE in node.labels


def _has_quorum(members: NodeSet, remaining: NodeSet) -> bool:
    return 2 * nodeset.count_nodes(members & remaining) > nodeset.count_nodes(members)
