"""Describes the scheduler profile behind a result, if it differs from the default."""

from collections.abc import Iterable, Iterator

from podfit.formatting import format_list
from podfit.kube.model.pod import DEFAULT_SCHEDULER, Pod
from podfit.kube.model.scheduler_config import WeightedName
from podfit.messages import profiles as messages
from podfit.results.scheduling import ProfileSummary
from podfit.scheduler import registry
from podfit.scheduler.cluster import Scheduler
from podfit.scheduler.profile import DEFAULT_PLUGIN_ARGS, Profile


def describe_profile(profile: Profile) -> ProfileSummary | None:
    if profile.is_default or profile.is_fallback:
        return None
    settings = [*_describe_plugin_changes(profile), *_describe_argument_changes(profile)]
    if not settings and profile.scheduler_name == DEFAULT_SCHEDULER:
        return None
    return ProfileSummary(profile.scheduler_name, settings, profile.caveat)


def describe_pod_profiles(pods: Iterable[Pod], scheduler: Scheduler) -> list[ProfileSummary]:
    names = sorted({pod.spec.scheduler_name or DEFAULT_SCHEDULER for pod in pods})
    return [
        summary
        for profile in map(scheduler.find_profile, names)
        if (summary := profile and describe_profile(profile))
    ]


def _describe_plugin_changes(profile: Profile) -> Iterator[str]:
    from podfit.scheduler.configuration import DEFAULT_PLUGINS_BY_POINT

    for point in ("filter", "postFilter", "score"):
        defaults = DEFAULT_PLUGINS_BY_POINT[point]
        enabled = profile.points.get(point, defaults)
        if not enabled:
            yield messages.NO_PLUGINS.format(point=point)
            continue
        if disabled := [name for name in defaults if name not in enabled]:
            yield messages.DISABLED_PLUGINS.format(plugins=format_list(disabled), point=point)
        retained = [name for name in enabled if name in defaults]
        if point != "score" and retained != sorted(retained, key=defaults.index):
            yield messages.REORDERED_PLUGINS.format(point=point)
    weights = [
        messages.PLUGIN_WEIGHT.format(plugin=plugin.name, weight=weight)
        for plugin, scorer, weight in registry.list_scorers(profile)
        if weight != scorer.weight
    ]
    if weights:
        yield messages.CHANGED_WEIGHTS.format(weights=format_list(weights))
    if profile.unknown_plugins:
        yield messages.ADDED_PLUGINS.format(plugins=format_list(profile.unknown_plugins))


def _describe_argument_changes(profile: Profile) -> Iterator[str]:
    args, defaults = profile.args, DEFAULT_PLUGIN_ARGS
    if args.added_affinity != defaults.added_affinity:
        yield messages.ADDED_AFFINITY
    if ignored := (*args.ignored_resources, *(f"{g}/*" for g in args.ignored_resource_groups)):
        yield messages.IGNORED_RESOURCES.format(resources=format_list(ignored))
    if args.defaulting_type == "List":
        yield (
            messages.CUSTOM_DEFAULT_SPREAD
            if args.default_constraints
            else messages.NO_DEFAULT_SPREAD
        )
    strategy = args.scoring_strategy
    if strategy and not (
        strategy.type == "LeastAllocated" and _are_default_resources(strategy.resources)
    ):
        names = (
            format_list(resource.name for resource in strategy.resources)
            or messages.DEFAULT_RESOURCES
        )
        yield messages.SCORING_STRATEGY.format(resources=names, strategy=strategy.type)
    if not _are_default_resources(args.resources):
        yield messages.BALANCED_RESOURCES.format(
            resources=format_list(resource.name for resource in args.resources)
        )
    if args.ignore_preferred_terms_of_existing_pods:
        yield messages.IGNORES_EXISTING_PREFERENCES
    if args.hard_pod_affinity_weight != defaults.hard_pod_affinity_weight:
        yield messages.HARD_POD_AFFINITY_WEIGHT.format(weight=args.hard_pod_affinity_weight)


def _are_default_resources(resources: Iterable[WeightedName]) -> bool:
    weights = sorted((resource.name, resource.weight or 1) for resource in resources)
    return weights in ([], [("cpu", 1), ("memory", 1)])
