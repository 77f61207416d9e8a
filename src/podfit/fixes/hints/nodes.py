"""Hints about nodes: lifecycle taints, serverless platforms, pod limits and shared devices."""

from collections.abc import Iterator

from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.diagnosis.target_nodes import find_target_nodes
from podfit.fixes.hint import Hint
from podfit.fixes.hints.agents import build_diagnostic_command, describe_state, find_agent_pod
from podfit.formatting import format_list
from podfit.kube.commands import build_kubectl
from podfit.kube.ecosystem import platforms
from podfit.kube.ecosystem.device_plugins import get_device_plugin
from podfit.kube.model.node import Node, Taint
from podfit.kube.well_known import find_lifecycle_taint
from podfit.kube.workloads import controllers
from podfit.messages import hints as messages
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.node_resources import InsufficientResource, TooManyPods


def suggest_for_taint(taint: Taint, nodes: NodeSet, cluster: Cluster) -> Iterator[Hint]:
    if not (taint_info := find_lifecycle_taint(taint.key)):
        return
    names = cluster.nodes.list_names(nodes)
    text = messages.LIFECYCLE_TAINT.format(
        key=taint.key, nodes=format_list(names), state=taint_info.state, advice=taint_info.hint
    )
    if agent := find_agent_pod(taint_info, set(names), cluster):
        yield Hint(
            "lifecycle-taint", f"{text} {describe_state(agent)}.", build_diagnostic_command(agent)
        )
    else:
        yield Hint(
            "lifecycle-taint",
            text,
            build_kubectl(taint_info.diagnostic_arguments)
            if taint_info.diagnostic_arguments
            else build_kubectl("describe node", names[0]),
        )


def suggest_for_serverless(query: PodQuery) -> Iterator[Hint]:
    """If only serverless nodes are available, yield what their platform requires to run the pod."""
    nodes, pod = query.cluster.nodes, query.pod
    names = [query.required_node] if query.required_node in nodes.position else nodes.position
    node_platforms = (
        platforms.detect_serverless_platform(nodes.objects[nodes.position[n]]) for n in names if n
    )
    platform = next(node_platforms, None)
    if not (
        platform and platform.serverless_hint and all(other is platform for other in node_platforms)
    ):
        return
    if controllers.is_daemon_pod(pod):
        key, value = platform.serverless_labels[0]
        yield Hint(
            "serverless-daemon", messages.SERVERLESS_RUNS_NO_DAEMONS.format(key=key, value=value)
        )
    elif pod.uses_default_scheduler:
        is_recreated = query.exists and pod.metadata.controller
        command = (
            build_kubectl("delete pod", pod.name, namespace=pod.namespace) if is_recreated else None
        )
        yield Hint(
            "serverless-node", platform.serverless_hint.format(namespace=pod.namespace), command
        )


_DEFAULT_MAX_PODS = 110
"""The kubelet's default `maxPods`, and the maximum that Kubernetes is designed for."""


def suggest_higher_density(diagnosis: Diagnosis) -> Iterator[Hint]:
    """Yield a hint for the first intended node that lacks only a pod slot or one device."""
    nodes = diagnosis.cluster.nodes
    for group in find_target_nodes(diagnosis).reachable.groups:
        node = nodes.objects[group.closest_index]
        if platforms.is_serverless(node):
            continue
        match [rejection.reason for rejection in group.rejections]:
            case [TooManyPods()] if limit := nodes.get_allocatable("pods")[group.closest_index]:
                yield _build_pod_limit_hint(node, limit)
                return
            case [InsufficientResource(resource, requested=1, exceeds_allocatable=False)]:
                if advice := get_device_plugin(resource).sharing_hints.get(resource):
                    yield Hint(
                        "share-device",
                        messages.DEVICES_TAKEN.format(
                            resource=resource, node=node.name, advice=advice
                        ),
                    )
                    return


def _build_pod_limit_hint(node: Node, limit: int) -> Hint:
    text = messages.POD_LIMIT_REACHED.format(node=node.name, limit=limit)
    if limit >= _DEFAULT_MAX_PODS:
        return Hint(
            "pod-limit",
            messages.POD_LIMIT_AT_MAXIMUM.format(symptom=text, maximum=_DEFAULT_MAX_PODS),
        )
    advice = platforms.get_max_pods_hint(node) or messages.RAISE_MAX_PODS
    return Hint("pod-limit", f"{text} {advice}")
