"""Hints about extended resources that nodes do not advertise."""

from collections.abc import Iterator
from operator import attrgetter

from podfit import autoscalers
from podfit.fixes.hint import Hint
from podfit.fixes.hints.agents import build_diagnostic_command, describe_state
from podfit.formatting import format_list
from podfit.kube import requests
from podfit.kube.commands import build_kubectl
from podfit.kube.ecosystem import platforms
from podfit.kube.ecosystem.device_plugins import (
    DevicePlugin,
    find_resource_provider,
    get_device_plugin,
)
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import DaemonSet
from podfit.kube.workloads import controllers
from podfit.messages import hints as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.plugins.node_affinity import AffinityUnmet, SelectorUnmet
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint


def suggest_for_resource(resource: str, cluster: Cluster) -> Iterator[Hint]:
    if source := find_resource_provider(resource):
        if names := _list_nodes_without_resource(resource, cluster):
            text = messages.RESOURCE_NOT_ADVERTISED.format(
                resource=resource, nodes=format_list(names), advice=source.hint
            )
            yield Hint("resource-not-advertised", text, build_kubectl("describe node", names[0]))
    elif requests.is_extended_resource(resource):
        yield from _suggest_for_device(resource, cluster)


def _list_nodes_without_resource(resource: str, cluster: Cluster) -> list[str]:
    """Return the nodes that lack `resource` while others in their pool have it; all if none has."""
    nodes, amounts = cluster.nodes, cluster.nodes.get_allocatable(resource)
    pools = {
        index: platforms.get_node_pool_label(nodes.objects[index])
        for index in nodes.position.values()
    }
    pools_with_resource = {pools[index] for index in pools if amounts[index]}
    return sorted(
        nodes.objects[index].name
        for index in pools
        if not amounts[index]
        and (not pools_with_resource or (pools[index] and pools[index] in pools_with_resource))
    )


def _suggest_for_device(resource: str, cluster: Cluster) -> Iterator[Hint]:
    nodes, plugin = cluster.nodes, get_device_plugin(resource)
    amounts = nodes.get_allocatable(resource)
    affected_nodes = [
        name
        for name, index in sorted(nodes.position.items())
        if not amounts[index] and plugin.is_expected_on(nodes.objects[index], resource)
    ]
    pods = _list_plugin_pods(plugin, cluster)
    if any(amounts):
        # Nodes of the same vendor may advertise a different resource instead.
        affected_nodes = [
            name for name in affected_nodes if not _list_related_resources(name, resource, cluster)
        ]
        if not affected_nodes:
            return
        symptom = messages.DEVICE_MISSING_ON_NODES.format(
            resource=resource, nodes=format_list(affected_nodes)
        )
    elif not affected_nodes and autoscalers.has_autoscaler(cluster):
        return  # An autoscaler adds such a node only on demand.
    else:
        symptom = messages.DEVICE_MISSING_EVERYWHERE.format(resource=resource)
    affected_pods = [
        pod for pod in pods if not affected_nodes or _get_node_name(pod) in affected_nodes
    ]
    if related := sorted(
        {
            related_name
            for name in affected_nodes
            for related_name in _list_related_resources(name, resource, cluster)
        }
    ):
        yield Hint(
            "device-plugin-misconfigured",
            messages.PLUGIN_OFFERS_OTHER_RESOURCES.format(
                symptom=symptom, resources=format_list(related)
            ),
        )
    elif affected_pods:
        pod = affected_pods[0]
        state = describe_state(pod)
        cause = (
            messages.PLUGIN_OFFERS_NONE.format(state=state, advice=plugin.hint)
            if pod.is_ready
            else f"{state}."
        )
        yield Hint("device-plugin-failing", f"{symptom} {cause}", build_diagnostic_command(pod))
    elif causes := _explain_absent_daemons(
        affected_nodes or sorted(nodes.position), plugin, cluster
    ):
        text = " ".join([symptom, *causes[:3]])
        yield Hint(
            "device-plugin-not-scheduled",
            text,
            build_kubectl("describe node", affected_nodes[0]) if affected_nodes else None,
        )
    elif plugin.source_url and not pods and cluster.coverage.has_all(Pod):
        yield Hint(
            "device-plugin-missing",
            messages.PLUGIN_NOT_INSTALLED.format(symptom=symptom, source=plugin.source_url),
        )
    else:
        text = (
            messages.CHECK_PLUGIN_ON_NODE.format(symptom=symptom, node=affected_nodes[0])
            if affected_nodes
            else messages.CHECK_PLUGIN.format(symptom=symptom)
        )
        yield Hint("device-plugin-unknown", text, build_kubectl("get daemonsets -A"))


def _get_node_name(pod: Pod) -> str | None:
    return pod.spec.node_name or controllers.get_pinned_node(pod)


def _list_related_resources(node_name: str, resource: str, cluster: Cluster) -> list[str]:
    """Return the node's resources from the plugin of `resource`, such as nvidia.com/mig-1g.5gb."""
    nodes, plugin = cluster.nodes, get_device_plugin(resource)
    index = nodes.position[node_name]
    related = (
        name for name in nodes.objects[index].allocatable if get_device_plugin(name) is plugin
    )
    return [name for name in related if nodes.get_allocatable(name)[index]]


def _list_plugin_pods(plugin: DevicePlugin, cluster: Cluster) -> list[Pod]:
    """Return the pods of `plugin`, unready ones first."""
    plugin_pods = (
        pod
        for pod in cluster.store.iter_objects(Pod)
        if (owner := pod.metadata.controller)
        and owner.kind == "DaemonSet"
        and plugin.matches_workload(owner.name, pod.labels, pod.spec)
    )
    return sorted(plugin_pods, key=attrgetter("is_ready", "ref"))


def _explain_absent_daemons(
    node_names: list[str], plugin: DevicePlugin, cluster: Cluster
) -> list[str]:
    """Return why DaemonSets have no pod on the first of `node_names`.

    This covers `plugin`, and any DaemonSet that tolerates a taint's key but not its value.
    """
    node_name, causes = node_names[0], []
    for daemon in sorted(cluster.store.iter_objects(DaemonSet), key=attrgetter("ref")):
        pod = controllers.build_pod(daemon, "")
        is_plugin = plugin.matches_workload(daemon.name, pod.labels, pod.spec)
        for _, reason, nodes in FilterRun(pod, cluster).rejections:
            if not nodeset.contains(nodes, cluster.nodes.position[node_name]):
                continue
            tolerated = {toleration.key: toleration.value for toleration in pod.spec.tolerations}
            if isinstance(reason, UntoleratedTaint) and reason.taint.key in tolerated:
                causes.append(
                    messages.DAEMON_TOLERATION_MISMATCH.format(
                        daemon=daemon.ref,
                        node=node_name,
                        value=tolerated[reason.taint.key],
                        taint=reason.taint,
                    )
                )
            elif is_plugin and isinstance(reason, UntoleratedTaint | SelectorUnmet | AffinityUnmet):
                causes.append(
                    messages.DAEMON_REJECTED.format(
                        daemon=daemon.ref, node=node_name, reason=reason.message
                    )
                )
    return causes
