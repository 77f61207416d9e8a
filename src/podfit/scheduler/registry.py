"""The plugin registry, in kube-scheduler's order, which determines the event's statuses."""

from collections.abc import Sequence

from podfit.scheduler.framework import Plugin, Scorer
from podfit.scheduler.plugins import (
    image_locality,
    inter_pod_affinity,
    node_affinity,
    node_declared_features,
    node_name,
    node_ports,
    node_resources,
    node_resources_score,
    node_unschedulable,
    node_volume_limits,
    taint_toleration,
    topology_spread,
    volume_binding,
    volume_restrictions,
    volume_zone,
)
from podfit.scheduler.plugins.dynamic_resources import plugin as dynamic_resources
from podfit.scheduler.profile import Profile

PLUGINS: tuple[Plugin, ...] = (
    Plugin("NodeUnschedulable", "cordons", node_unschedulable.NodeUnschedulable),
    Plugin(
        "NodeName",
        "nodeName",
        node_name.NodeName,
        checked_by_kubelet=True,
        checked_by_daemonset=True,
        passes_queued_pods=True,
    ),
    Plugin(
        "TaintToleration",
        "taints",
        taint_toleration.TaintToleration,
        Scorer(
            taint_toleration.score_nodes,
            3,
            "has fewer PreferNoSchedule taints",
            missing_pre_score_error=(
                'failed to read "PreScoreTaintToleration" from cycleState: not found'
            ),
        ),
        checked_by_kubelet=True,
        checked_by_daemonset=True,
    ),
    Plugin(
        "NodeAffinity",
        "node selection",
        node_affinity.NodeAffinity,
        Scorer(
            node_affinity.score_nodes,
            2,
            "meets more of the node preferences",
            find_error=node_affinity.find_invalid_preference,
        ),
        checked_by_kubelet=True,
        checked_by_daemonset=True,
        is_placement_rule=True,
        can_fail_pre_filter=True,
    ),
    Plugin(
        "NodePorts",
        "host ports",
        node_ports.NodePorts,
        checked_by_kubelet=True,
        missing_pre_filter_error='reading "PreFilterNodePorts" from cycleState: not found',
    ),
    Plugin(
        "NodeResourcesFit",
        "resources",
        node_resources.NodeResourcesFit,
        Scorer(
            node_resources_score.score_fit,
            1,
            node_resources_score.describe_fit_advantage,
            upper_bound=node_resources_score.compute_fit_upper_bound,
        ),
        missing_pre_filter_error=(
            'error reading "PreFilterNodeResourcesFit" from cycleState: not found'
        ),
        checked_by_kubelet=True,
        counts_capacity=True,
        reports_multiple_reasons=True,
    ),
    Plugin(
        "VolumeRestrictions",
        "volumes",
        volume_restrictions.VolumeRestrictions,
        reads_claims=True,
        missing_pre_filter_error='cannot read "PreFilterVolumeRestrictions" from cycleState',
        can_fail_pre_filter=True,
    ),
    Plugin(
        "NodeVolumeLimits",
        "volumes",
        node_volume_limits.NodeVolumeLimits,
        reads_claims=True,
        counts_capacity=True,
    ),
    Plugin(
        "VolumeBinding",
        "volumes",
        volume_binding.VolumeBinding,
        reads_claims=True,
        missing_pre_filter_error="not found",
        can_fail_pre_filter=True,
        reports_multiple_reasons=True,
    ),
    Plugin(
        "VolumeZone", "volumes", volume_zone.VolumeZone, reads_claims=True, can_fail_pre_filter=True
    ),
    Plugin(
        "PodTopologySpread",
        "topology spread",
        topology_spread.PodTopologySpread,
        Scorer(
            topology_spread.score_nodes,
            2,
            "has fewer of the pod's kind around it",
            missing_pre_score_error=(
                'error reading "PreScorePodTopologySpread" from cycleState: not found'
            ),
        ),
        missing_pre_filter_error='reading "PreFilterPodTopologySpread" from cycleState: not found',
        is_placement_rule=True,
    ),
    Plugin(
        "InterPodAffinity",
        "pod affinity",
        inter_pod_affinity.InterPodAffinity,
        Scorer(
            inter_pod_affinity.score_nodes,
            2,
            "suits the preferences between pods better",
            missing_pre_score_error=(
                'failed to read "PreScoreInterPodAffinity" from cycleState: not found'
            ),
        ),
        missing_pre_filter_error=(
            'error reading "PreFilterInterPodAffinity" from cycleState: not found'
        ),
        is_placement_rule=True,
    ),
    Plugin(
        "DynamicResources",
        "devices",
        dynamic_resources.DynamicResources,
        Scorer(
            dynamic_resources.score_nodes, 2, "has more of the devices that the pod lists first"
        ),
        reads_claims=True,
        can_fail_pre_filter=True,
        missing_pre_filter_error="not found",
    ),
    Plugin(
        "NodeResourcesBalancedAllocation",
        "balance",
        scorer=Scorer(
            node_resources_score.score_balanced_allocation,
            1,
            node_resources_score.describe_balance_advantage,
            upper_bound=node_resources_score.compute_balance_upper_bound,
        ),
    ),
    Plugin(
        "ImageLocality",
        "images",
        scorer=Scorer(image_locality.score_nodes, 1, "has the images already"),
    ),
    Plugin(
        "NodeDeclaredFeatures",
        "node features",
        node_declared_features.NodeDeclaredFeatures,
        checked_by_kubelet=True,
    ),
)


def find_plugin(name: str | None) -> Plugin | None:
    return next((plugin for plugin in PLUGINS if plugin.name == name), None)


def list_plugins(point: str, profile: Profile) -> Sequence[Plugin]:
    """Return the plugins at `point` in the order of `profile`.

    If `profile` does not configure `point`, return all plugins for the caller to filter.
    """
    if point not in profile.points:
        return PLUGINS
    return list(filter(None, map(find_plugin, profile.points[point])))


def list_scorers(profile: Profile) -> list[tuple[Plugin, Scorer, int]]:
    """Return the score plugins of `profile`, each with its scorer and weight."""
    return [
        (plugin, scorer, profile.weights.get(plugin.name, scorer.weight))
        for plugin in list_plugins("score", profile)
        if (scorer := plugin.scorer)
    ]
