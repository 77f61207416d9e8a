"""Scheduler configurations that cloud providers document, with their sources."""

from collections.abc import Mapping

from podfit.kube.model.meta import FieldPath
from podfit.kube.model.scheduler_config import (
    KubeSchedulerProfile,
    PluginArgs,
    PluginConfig,
    PluginSet,
    ScoringStrategy,
    WeightedName,
)

_ALL_DISABLED = PluginSet(disabled=(WeightedName("*"),))


def _build_most_allocated_config(*resources: str) -> tuple[PluginConfig, ...]:
    strategy = ScoringStrategy("MostAllocated", tuple(map(WeightedName, resources)))
    return (PluginConfig("NodeResourcesFit", PluginArgs(scoring_strategy=strategy)),)


PROFILES_BY_SCHEDULER_NAME: Mapping[str, tuple[KubeSchedulerProfile, str]] = {
    # cloud.google.com/kubernetes-engine/docs/concepts/cluster-autoscaler#autoscaling_profiles
    "gke.io/optimize-utilization-scheduler": (
        KubeSchedulerProfile(
            plugin_config=_build_most_allocated_config("cpu", "memory", "nvidia.com/gpu")
        ),
        "GKE does not publish its weights, so the order of the nodes is an estimate.",
    ),
}
"""Profiles identified by a pod's schedulerName, each with a caveat about its accuracy."""

# github.com/openshift/cluster-kube-scheduler-operator, in bindata/assets/config
OPENSHIFT_PROFILES: Mapping[str, KubeSchedulerProfile] = {
    "LowNodeUtilization": KubeSchedulerProfile(),
    "HighNodeUtilization": KubeSchedulerProfile(
        plugins={
            "score": PluginSet(
                enabled=(WeightedName("NodeResourcesFit", 5),),
                disabled=(WeightedName("NodeResourcesBalancedAllocation"),),
            )
        },
        plugin_config=_build_most_allocated_config(),
    ),
    "NoScoring": KubeSchedulerProfile(plugins={"preScore": _ALL_DISABLED, "score": _ALL_DISABLED}),
}
"""Keyed by the `spec.profile` of the cluster's Scheduler object."""

EMBEDDED_CONFIG_PATHS: Mapping[str, FieldPath] = {
    # kubernetes.io/docs/tasks/extend-kubernetes/configure-multiple-schedulers
    "ConfigMap": ("data",),
    # learn.microsoft.com/azure/aks/configure-aks-scheduler, in spec.rawConfig
    "SchedulerConfiguration": ("spec",),
}
"""For each kind that embeds a configuration as text, the path of the mapping that holds it."""
