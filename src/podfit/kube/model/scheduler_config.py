"""The placement fields of KubeSchedulerConfiguration, without paths, URLs and TLS data."""

from collections.abc import Mapping

from msgspec import field

from podfit.kube.model.affinity import NodeAffinity, SpreadConstraint
from podfit.kube.model.meta import EMPTY, ApiStruct, Int32, Int64, KubeObject
from podfit.kube.model.pod import DEFAULT_SCHEDULER


class WeightedName(ApiStruct, frozen=True):
    """A plugin or a resource, with its weight."""

    name: str = ""
    weight: Int32 = 0
    """0 means the default, 1."""


class PluginSet(ApiStruct, frozen=True):
    enabled: tuple[WeightedName, ...] = ()
    disabled: tuple[WeightedName, ...] = ()


class ShapePoint(ApiStruct, frozen=True):
    utilization: Int32 = 0
    score: Int32 = 0


class RequestedToCapacityRatio(ApiStruct, frozen=True):
    shape: tuple[ShapePoint, ...] = ()


class ScoringStrategy(ApiStruct, frozen=True):
    type: str = ""
    resources: tuple[WeightedName, ...] = ()
    requested_to_capacity_ratio: RequestedToCapacityRatio | None = None


class PluginArgs(ApiStruct, frozen=True):
    """The arguments of all in-tree plugins in one struct. Their field names do not collide."""

    min_candidate_nodes_percentage: Int32 = 10
    min_candidate_nodes_absolute: Int32 = 100
    hard_pod_affinity_weight: Int32 = 1
    ignore_preferred_terms_of_existing_pods: bool = False
    added_affinity: NodeAffinity = NodeAffinity()
    resources: tuple[WeightedName, ...] = ()
    ignored_resources: tuple[str, ...] = ()
    ignored_resource_groups: tuple[str, ...] = ()
    scoring_strategy: ScoringStrategy | None = None
    default_constraints: tuple[SpreadConstraint, ...] = ()
    defaulting_type: str = ""
    bind_timeout_seconds: Int64 = 600
    shape: tuple[ShapePoint, ...] = ()


class PluginConfig(ApiStruct, frozen=True):
    name: str = ""
    args: PluginArgs = PluginArgs()


class KubeSchedulerProfile(ApiStruct, frozen=True):
    scheduler_name: str | None = None
    percentage_of_nodes_to_score: Int32 | None = None
    plugins: Mapping[str, PluginSet] = EMPTY
    """Keyed by extension point."""
    plugin_config: tuple[PluginConfig, ...] = ()

    @property
    def name(self) -> str:
        return self.scheduler_name or DEFAULT_SCHEDULER


class ManagedResource(ApiStruct, frozen=True):
    name: str = ""
    ignored_by_scheduler: bool = False


class Extender(ApiStruct, frozen=True):
    filter_verb: str = ""
    preempt_verb: str = ""
    prioritize_verb: str = ""
    bind_verb: str = ""
    weight: Int64 = 0
    managed_resources: tuple[ManagedResource, ...] = ()


class KubeSchedulerConfiguration(KubeObject, frozen=True):
    group_version = "kubescheduler.config.k8s.io/v1"
    namespaced = False
    is_read_live = False

    profiles: tuple[KubeSchedulerProfile, ...] = ()
    percentage_of_nodes_to_score: Int32 = 0
    extenders: tuple[Extender, ...] = ()
    beside_default: bool = field(default=False, name="podfit.beside-default")
    """True if it was found in a cluster, where it may belong to a second scheduler."""

    @property
    def all_profiles(self) -> tuple[KubeSchedulerProfile, ...]:
        return self.profiles or (KubeSchedulerProfile(),)

    @property
    def extender_ignored_resources(self) -> tuple[str, ...]:
        """The extenders' managed resources that are marked ignoredByScheduler."""
        resources = (
            resource for extender in self.extenders for resource in extender.managed_resources
        )
        return tuple(resource.name for resource in resources if resource.ignored_by_scheduler)

    @property
    def name(self) -> str:
        """The joined profile names, which are unique. A configuration has no name of its own."""
        return ",".join(profile.name for profile in self.all_profiles)
