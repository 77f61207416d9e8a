"""The scheduler's filters, applied to a running pod on its current node."""

from collections.abc import Iterable, Set
from operator import attrgetter

from podfit.kube.model.pod import Pod
from podfit.kube.selectors import Selector
from podfit.kube.workloads import controllers
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun, Rejection
from podfit.scheduler.framework import ProfileReason
from podfit.scheduler.node_info import NodeInfo
from podfit.scheduler.plugins.inter_pod_affinity import ExistingAntiAffinity


def remove_node_pin(pod: Pod) -> Pod:
    """Return `pod` without a DaemonSet's node affinity, in which alone such pods differ."""
    return controllers.unpin_from_node(pod) if controllers.is_daemon_pod(pod) else pod


def collect_selector_keys(pods: Iterable[Pod], running_pod_keys: Set[str]) -> set[str]:
    """Return `running_pod_keys` plus the label keys that the required rules of `pods` select by."""
    keys = set(running_pod_keys)
    for spec in (pod.spec for pod in pods):
        terms = spec.affinity.pod_affinity.required + spec.affinity.pod_anti_affinity.required
        for rule in terms + spec.topology_spread_constraints:
            keys.update(
                rule.match_label_keys, _list_keys(Selector.from_label_selector(rule.label_selector))
            )
    return keys


def collect_running_pod_selector_keys(cluster: Cluster) -> set[str]:
    return {key for term in cluster.pods.by_anti_affinity_term for key in _list_keys(term.selector)}


def _list_keys(selector: Selector) -> list[str]:
    return [requirement.key for requirement in selector.requirements]


def build_own_filtering(
    pod: Pod, replacement_filtering: FilterRun, label_keys: Set[str]
) -> FilterRun:
    """Return the filtering for the rules of the running `pod`, usually `replacement_filtering`."""
    running_pod = remove_node_pin(controllers.recreate_pod(pod, pod.name))
    spreads = (
        pod.spec.topology_spread_constraints
        or replacement_filtering.profile.args.default_constraints
    )
    honours_taints = any(spread.node_taints_policy == "Honor" for spread in spreads)

    def build_key(candidate: Pod) -> object:
        spec, labels = candidate.spec, candidate.labels
        # These also depend on Service selectors.
        if not replacement_filtering.profile.args.default_constraints:
            labels = {key: value for key, value in labels.items() if key in label_keys}
        constraints = spec.node_selector, spec.affinity, spec.topology_spread_constraints
        return (
            labels,
            constraints,
            spec.scheduler_name,
            honours_taints and spec.tolerations,
            candidate.unknown_fields,
        )

    if build_key(running_pod) == build_key(replacement_filtering.pod):
        return replacement_filtering
    return FilterRun(
        running_pod, replacement_filtering.cluster, plugin_predicate=attrgetter("is_placement_rule")
    )


def list_node_rejections(pod: Pod, filtering: FilterRun) -> list[Rejection]:
    """Return the rejections of `filtering` on the node of `pod`, as if `pod` were removed."""
    node = filtering.cluster.get_node_position(pod)
    node_set = nodeset.from_position(node)
    rejecting_plugins = {r.plugin for r in filtering.rejections if r.nodes & node_set}
    filters_to_rerun = {
        plugin: rule
        for plugin, rule in filtering.occupancy_filters.items()
        if plugin in rejecting_plugins or not rule.is_monotonic
    }
    if not (rejecting_plugins or filters_to_rerun):
        return []
    node_info = NodeInfo(filters_to_rerun, node)
    node_info.remove(pod)
    static_reasons = [
        (r.plugin, r.reason) for r in filtering.static_rejections if r.nodes & node_set
    ]
    return [Rejection(*entry, node_set) for entry in (*static_reasons, *node_info.iter_reasons())]


def is_own_rule(rejection: Rejection) -> bool:
    plugin, reason, _ = rejection
    is_external = isinstance(reason, ExistingAntiAffinity) or reason.path == ProfileReason.path
    return plugin.is_placement_rule and not is_external
