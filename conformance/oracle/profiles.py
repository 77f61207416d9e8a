"""The kube-scheduler configuration that evaluates pods without binding them."""

from pathlib import Path

from conformance.objects import Object

FILTERS = (
    "NodeUnschedulable",
    "TaintToleration",
    "NodeAffinity",
    "NodePorts",
    "NodeResourcesFit",
    "VolumeRestrictions",
    "NodeVolumeLimits",
    "VolumeBinding",
    "VolumeZone",
    "PodTopologySpread",
    "InterPodAffinity",
    "DynamicResources",
)
# podfit reports these plugins of older versions as a part of NodeVolumeLimits.
_IN_TREE_LIMITS = ("EBSLimits", "GCEPDLimits", "AzureDiskLimits")
DEFAULT_PROFILE = "default-scheduler"
# The default profile stops at a node's first failure, so each filter also gets its own profile.
PROBE_PREFIX = "only-"
# The profile of the cluster's own unbound pods, which must not change during a query.
IGNORED_PROFILE = "parked"

_DISABLE_ALL = {"disabled": [{"name": "*"}]}
_BACKOFF_SECONDS = 3600


def build_default_configuration(kubeconfig: Path) -> Object:
    """Return the default configuration, but scoring every node instead of a sample."""
    return {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "clientConnection": {"kubeconfig": str(kubeconfig), "qps": 5000, "burst": 5000},
        "leaderElection": {"leaderElect": False},
        "percentageOfNodesToScore": 100,
    }


def format_probe_name(profile: str, plugin: str) -> str:
    return f"{PROBE_PREFIX}{plugin.lower()}-{profile}"


def build_oracle_configuration(kubeconfig: Path, extender_url: str, case_config: Object) -> Object:
    """Extend `case_config`, which is the case's KubeSchedulerConfiguration or empty."""
    case_profiles = case_config.get("profiles") or [{"schedulerName": DEFAULT_PROFILE}]
    # Reserve and PreBind would bind the pod's claims, and so change the next answer.
    query_profiles = [
        _with_plugins(profile, reserve=_DISABLE_ALL, preBind=_DISABLE_ALL)
        for profile in case_profiles
    ]
    probes = [
        _build_probe_profile(profile, plugin) for profile in case_profiles for plugin in FILTERS
    ]
    extender = {
        "urlPrefix": extender_url,
        "filterVerb": "filter",
        "bindVerb": "bind",
        "nodeCacheCapable": True,
    }
    return {
        **build_default_configuration(kubeconfig),
        "podInitialBackoffSeconds": _BACKOFF_SECONDS,
        "podMaxBackoffSeconds": _BACKOFF_SECONDS,
        "profiles": [*query_profiles, *probes, _build_minimal_profile(IGNORED_PROFILE)],
        "extenders": [*case_config.get("extenders", ()), extender],
    }


def _with_plugins(profile: Object, **plugin_sets: Object) -> Object:
    return {**profile, "plugins": {**profile.get("plugins", {}), **plugin_sets}}


def _build_probe_profile(profile: Object, plugin: str) -> Object:
    """Return `profile` with all filters but `plugin` disabled; `plugin` keeps its setting."""

    def isolate(point: str) -> Object:
        plugin_set = profile.get("plugins", {}).get(point, {})
        filters = FILTERS if plugin == "NodeVolumeLimits" else FILTERS + _IN_TREE_LIMITS
        others = [{"name": other} for other in filters if other != plugin]
        return {
            "enabled": [
                entry for entry in plugin_set.get("enabled", ()) if entry["name"] == plugin
            ],
            "disabled": [*plugin_set.get("disabled", ()), *others],
        }

    probe = {**profile, "schedulerName": format_probe_name(profile["schedulerName"], plugin)}
    return _with_plugins(
        probe, preFilter=isolate("preFilter"), filter=isolate("filter"), postFilter=_DISABLE_ALL
    )


def _build_minimal_profile(name: str) -> Object:
    enabled = [{"name": plugin} for plugin in ("PrioritySort", "DefaultBinder")]
    plugins = {"multiPoint": {**_DISABLE_ALL, "enabled": enabled}, "postFilter": _DISABLE_ALL}
    # An extender's ignored resources go into these arguments, which every profile must have.
    arguments = [{"name": "NodeResourcesFit", "args": {}}]
    return {"schedulerName": name, "plugins": plugins, "pluginConfig": arguments}
