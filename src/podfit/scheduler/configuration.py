"""Conversion of a KubeSchedulerConfiguration to profiles."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import asdict, replace

from podfit.formatting import format_list
from podfit.kube import extension_points as points
from podfit.kube.ecosystem import managed_schedulers
from podfit.kube.model.pod import DEFAULT_SCHEDULER, Pod
from podfit.kube.model.scheduler_config import (
    Extender,
    KubeSchedulerConfiguration,
    KubeSchedulerProfile,
    PluginArgs,
)
from podfit.kube.store.missing_inputs import UnknownRules, build_get_command
from podfit.kube.versions.version import Version
from podfit.scheduler.profile import DEFAULT_PLUGIN_ARGS, DEFAULT_PROFILE, Profile

DEFAULT_PLUGINS_BY_POINT = {
    point: points.list_plugins_at(point, KubeSchedulerProfile())
    for point in points.EXTENSION_POINTS
}


def merge_profiles(
    existing: tuple[Profile, ...], config: KubeSchedulerConfiguration
) -> tuple[Profile, ...]:
    """Return `existing` updated by `config`. Other names may belong to a second scheduler."""
    profiles = {profile.scheduler_name: profile for profile in existing}
    if profiles.get(DEFAULT_SCHEDULER) is DEFAULT_PROFILE and not config.beside_default:
        profiles[DEFAULT_SCHEDULER] = Profile(is_fallback=True)
    profiles |= {
        raw_profile.name: _build_profile(raw_profile, config) for raw_profile in config.all_profiles
    }
    return tuple(profiles.values())


@cache
def find_managed_profile(scheduler_name: str) -> Profile | None:
    if scheduler_name not in managed_schedulers.PROFILES_BY_SCHEDULER_NAME:
        return None
    raw_profile, caveat = managed_schedulers.PROFILES_BY_SCHEDULER_NAME[scheduler_name]
    profile = _build_profile(raw_profile, KubeSchedulerConfiguration())
    return replace(profile, scheduler_name=scheduler_name, caveat=caveat)


def iter_unknown_rules(profile: Profile, pod: Pod, version: Version) -> Iterator[UnknownRules]:
    """Yield the parts of `profile` that affect `pod` and that podfit cannot simulate."""
    command, name = build_get_command("events", pod.namespace), profile.scheduler_name
    if profile.is_fallback:
        description = (
            f'the scheduler\'s configuration has no profile "{name}", so the pod is scheduled only '
            "if another scheduler has one (if a stock one does, add an empty profile of that name)"
        )
        yield UnknownRules(description, command)
    if unknown := profile.unknown_plugins:
        description = (
            f'the profile "{name}" runs {format_list(unknown)}, whose rules podfit does not know'
        )
        yield UnknownRules(description, command)
    if unavailable := [
        p for p in profile.versioned_plugins if not version.has_feature(points.REQUIRED_FEATURES[p])
    ]:
        description = (
            f'the profile "{name}" enables {format_list(unavailable)}, which Kubernetes '
            f"{version.minor_release} does not have, so its scheduler would refuse to start"
        )
        yield UnknownRules(description, command)
    if any(_is_extender_called(extender, pod) for extender in profile.extenders):
        yield UnknownRules(
            "the scheduler asks an extender, whose rules podfit does not know", command
        )


def _is_extender_called(extender: Extender, pod: Pod) -> bool:
    """Return True if `extender` is called for `pod`, given its verbs and `managedResources`."""
    verbs = (
        extender.filter_verb,
        extender.preempt_verb,
        extender.prioritize_verb,
        extender.bind_verb,
    )
    pod_resources = {
        resource
        for container in pod.spec.containers + pod.spec.init_containers
        for resource in (*container.resources.requests, *container.resources.limits)
    }
    managed_names = [resource.name for resource in extender.managed_resources]
    return any(verbs) and not (managed_names and pod_resources.isdisjoint(managed_names))


def _build_profile(
    raw_profile: KubeSchedulerProfile, config: KubeSchedulerConfiguration
) -> Profile:
    enabled = {
        point: points.list_plugins_at(point, raw_profile) for point in points.EXTENSION_POINTS
    }
    percentage = raw_profile.percentage_of_nodes_to_score
    return Profile(
        raw_profile.name,
        points={
            point: names
            for point, names in enabled.items()
            if names != DEFAULT_PLUGINS_BY_POINT[point]
        },
        weights=points.get_plugin_weights(raw_profile),
        args=_build_plugin_args(raw_profile, config),
        percentage_to_score=config.percentage_of_nodes_to_score
        if percentage is None
        else percentage,
        unknown_plugins=tuple(
            name
            for name in points.list_active_plugins(raw_profile)
            if name not in points.IN_TREE_PLUGINS
        ),
        versioned_plugins=tuple(
            filter(
                points.REQUIRED_FEATURES.get, points.list_explicitly_enabled_plugins(raw_profile)
            )
        ),
        extenders=config.extenders,
    )


def _build_plugin_args(
    raw_profile: KubeSchedulerProfile, config: KubeSchedulerConfiguration
) -> PluginArgs:
    defaults, in_use = asdict(DEFAULT_PLUGIN_ARGS), points.list_active_plugins(raw_profile)
    overrides = {
        name: value
        for entry in raw_profile.plugin_config
        for name, value in asdict(entry.args).items()
        if entry.name in in_use and value != defaults[name]
    }
    # The extenders' ignored resources replace the profile's list instead of extending it.
    if ignored := config.extender_ignored_resources:
        overrides["ignored_resources"] = ignored
    return replace(DEFAULT_PLUGIN_ARGS, **overrides)
