"""Which plugins a profile runs at each extension point, and in which order.

This follows `mergePlugins` and `expandMultiPointPlugins` of kube-scheduler.
"""

from podfit.kube.model.scheduler_config import KubeSchedulerProfile, PluginSet, WeightedName
from podfit.kube.versions.features import Feature

MULTI_POINT = "multiPoint"
EXTENSION_POINTS = (
    "preEnqueue",
    "queueSort",
    "preFilter",
    "filter",
    "postFilter",
    "preScore",
    "score",
    "reserve",
    "permit",
    "preBind",
    "bind",
    "postBind",
)
_FILTER_POINTS, _SCORE_POINTS = ("preFilter", "filter"), ("preScore", "score")
_DEFAULT_PLUGINS = {
    "SchedulingGates": ("preEnqueue",),
    "PrioritySort": ("queueSort",),
    "NodeUnschedulable": ("filter",),
    "NodeName": ("filter",),
    "TaintToleration": ("filter", *_SCORE_POINTS),
    "NodeAffinity": (*_FILTER_POINTS, *_SCORE_POINTS),
    "NodePorts": _FILTER_POINTS,
    "NodeResourcesFit": (*_FILTER_POINTS, *_SCORE_POINTS),
    "VolumeRestrictions": _FILTER_POINTS,
    "NodeVolumeLimits": _FILTER_POINTS,
    "VolumeBinding": (*_FILTER_POINTS, *_SCORE_POINTS, "reserve", "preBind"),
    "VolumeZone": _FILTER_POINTS,
    "PodTopologySpread": (*_FILTER_POINTS, *_SCORE_POINTS),
    "InterPodAffinity": (*_FILTER_POINTS, *_SCORE_POINTS),
    "DynamicResources": (
        "preEnqueue",
        *_FILTER_POINTS,
        "postFilter",
        "score",
        "reserve",
        "preBind",
    ),
    "DefaultPreemption": ("preEnqueue", "postFilter"),
    "NodeResourcesBalancedAllocation": _SCORE_POINTS,
    "ImageLocality": ("score",),
    "DefaultBinder": ("bind",),
    "NodeDeclaredFeatures": _FILTER_POINTS,
}
# Older releases also list these plugins. podfit models them as part of NodeVolumeLimits.
_LEGACY_LIMIT_PLUGINS = ("EBSLimits", "GCEPDLimits", "AzureDiskLimits", "CinderLimits")
IN_TREE_PLUGINS = _DEFAULT_PLUGINS | dict.fromkeys(_LEGACY_LIMIT_PLUGINS, _FILTER_POINTS)
"""The extension points of each kube-scheduler plugin."""
REQUIRED_FEATURES = dict.fromkeys(_LEGACY_LIMIT_PLUGINS, Feature.IN_TREE_LIMIT_PLUGINS) | {
    "CinderLimits": Feature.CINDER_LIMITS,
    "NodeDeclaredFeatures": Feature.NODE_DECLARED_FEATURES,
}
"""The feature required by each plugin that only some versions have."""


def get_configured_plugins(point: str, profile: KubeSchedulerProfile) -> PluginSet:
    return profile.plugins.get(point, PluginSet())


def _list_names(plugins: tuple[WeightedName, ...]) -> list[str]:
    return [plugin.name for plugin in plugins]


def list_multi_point_plugins(profile: KubeSchedulerProfile) -> list[str]:
    """List the multiPoint plugins. A re-enabled default keeps its index, unless also disabled."""
    configured = get_configured_plugins(MULTI_POINT, profile)
    disabled = set(_list_names(configured.disabled))
    defaults = (
        [] if "*" in disabled else [name for name in _DEFAULT_PLUGINS if name not in disabled]
    )
    return defaults + [name for name in _list_names(configured.enabled) if name not in defaults]


def list_plugins_at(point: str, profile: KubeSchedulerProfile) -> tuple[str, ...]:
    """Return the plugins that run at `point`: those from multiPoint first, then its additions.

    An out-of-tree plugin is listed only at the points where `profile` names it.
    """
    configured = get_configured_plugins(point, profile)
    enabled, disabled = _list_names(configured.enabled), set(_list_names(configured.disabled))
    inherited = [
        name
        for name in list_multi_point_plugins(profile)
        if point in IN_TREE_PLUGINS.get(name, ()) and disabled.isdisjoint((name, "*"))
    ]
    overridden = [name for name in enabled if name in inherited]
    return tuple(dict.fromkeys([*overridden, *inherited, *enabled]))


def list_explicitly_enabled_plugins(profile: KubeSchedulerProfile) -> list[str]:
    plugin_sets = (
        get_configured_plugins(point, profile) for point in (MULTI_POINT, *EXTENSION_POINTS)
    )
    return list(
        dict.fromkeys(
            name for configured in plugin_sets for name in _list_names(configured.enabled)
        )
    )


def list_active_plugins(profile: KubeSchedulerProfile) -> list[str]:
    """Return every plugin that the scheduler initializes for `profile`."""
    return list(
        dict.fromkeys(
            [*list_multi_point_plugins(profile), *list_explicitly_enabled_plugins(profile)]
        )
    )


def get_plugin_weights(profile: KubeSchedulerProfile) -> dict[str, int]:
    """Return the weight of each explicitly enabled plugin.

    An unset weight is 1, not the default.
    """
    configured = (
        *get_configured_plugins(MULTI_POINT, profile).enabled,
        *get_configured_plugins("score", profile).enabled,
    )
    return {plugin.name: plugin.weight or 1 for plugin in configured}
