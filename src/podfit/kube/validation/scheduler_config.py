"""The validation that kube-scheduler applies to its configuration at start-up."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from podfit.kube import extension_points as points
from podfit.kube import requests
from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.node import NodeSelectorTerm
from podfit.kube.model.scheduler_config import (
    Extender,
    KubeSchedulerConfiguration,
    KubeSchedulerProfile,
    PluginArgs,
    ShapePoint,
)
from podfit.kube.selectors import parse_int64
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError

_FieldErrors = Iterator[FieldError]
_STRATEGIES = ("LeastAllocated", "MostAllocated", "RequestedToCapacityRatio")
_FIT_PLUGIN = "NodeResourcesFit"
_REMOVED_PLUGIN = "SelectorSpread"


def validate_config(config: KubeSchedulerConfiguration) -> _FieldErrors:
    """Yield the errors of `config`. Out-of-tree plugins are valid: a custom build may have them."""
    yield from _validate_range(
        config.percentage_of_nodes_to_score, 0, 100, ("percentageOfNodesToScore",)
    )
    names = [(("profiles", i, "schedulerName"), p.name) for i, p in enumerate(config.profiles)]
    for i, profile in enumerate(config.profiles):
        path = ("profiles", i)
        if profile.scheduler_name == "" or (config.profiles[1:] and not profile.scheduler_name):
            yield FieldError((*path, "schedulerName"), "is required")
        if (percentage := profile.percentage_of_nodes_to_score) is not None:
            yield from _validate_range(percentage, 0, 100, (*path, "percentageOfNodesToScore"))
        yield from _validate_plugins(profile, (*path, "plugins"))
        yield from _validate_plugin_config(profile, (*path, "pluginConfig"))
        queue_sort = points.get_configured_plugins("queueSort", profile)
        if queue_sort != points.get_configured_plugins("queueSort", config.profiles[0]):
            yield FieldError((*path, "plugins", "queueSort"), "must be the same in all profiles")
    yield from syntax.validate_unique(names, "profile's name")
    yield from _validate_extenders(config.extenders)
    if config.extender_ignored_resources:
        for i, profile in enumerate(config.profiles):
            if _FIT_PLUGIN not in (
                *points.list_active_plugins(profile),
                *(entry.name for entry in profile.plugin_config),
            ):
                cause = (
                    f"must have {_FIT_PLUGIN}, since an extender's resource is ignoredByScheduler"
                )
                yield FieldError(("profiles", i, "plugins"), cause)


def _validate_range(
    number: int, minimum: int, maximum: int | None, path: FieldPath
) -> _FieldErrors:
    if number < minimum or (maximum is not None and number > maximum):
        allowed = f"at least {minimum}" if maximum is None else f"from {minimum} to {maximum}"
        yield FieldError(path, f"is {number}, and must be {allowed}")


def _validate_plugins(profile: KubeSchedulerProfile, path: FieldPath) -> _FieldErrors:
    for point, plugin_set in profile.plugins.items():
        names = [((*path, point, "enabled", i), p.name) for i, p in enumerate(plugin_set.enabled)]
        yield from syntax.validate_unique(names, "plugin")
        for field_path, name in names:
            if name in ("", "*"):
                yield FieldError(field_path, "must name one plugin")
            elif name == _REMOVED_PLUGIN:
                yield FieldError(field_path, f"{name} has been removed", "Use PodTopologySpread.")
            elif point != points.MULTI_POINT and point not in points.IN_TREE_PLUGINS.get(
                name, [point]
            ):
                yield FieldError(field_path, f"{name} does not extend {point}")
    # A negative total fails the scheduler's overflow check.
    weights = (
        plugin.weight or 1 for plugin in points.get_configured_plugins("score", profile).enabled
    )
    for i, total in enumerate(accumulate(weights)):
        if total < 0:
            yield FieldError((*path, "score", "enabled", i, "weight"), "must not be negative")
    # The extension points of an out-of-tree multiPoint plugin are unknown.
    if points.IN_TREE_PLUGINS.keys() >= set(points.list_multi_point_plugins(profile)):
        if len(points.list_plugins_at("queueSort", profile)) != 1:
            yield FieldError(
                path, "must leave exactly one queueSort plugin", "Enable PrioritySort."
            )
        if not points.list_plugins_at("bind", profile):
            yield FieldError(path, "leaves no bind plugin", "Enable DefaultBinder.")


def _validate_plugin_config(profile: KubeSchedulerProfile, path: FieldPath) -> _FieldErrors:
    names = [((*path, i, "name"), entry.name) for i, entry in enumerate(profile.plugin_config)]
    yield from syntax.validate_unique(names, "plugin")
    for i, entry in enumerate(profile.plugin_config):
        # The scheduler validates this plugin's arguments only when it initializes the plugin.
        is_unused = entry.name == _FIT_PLUGIN and entry.name not in points.list_active_plugins(
            profile
        )
        if (validate_args := _ARGS_VALIDATORS.get(entry.name)) and not is_unused:
            yield from (
                error.with_path_prefix((*path, i, "args")) for error in validate_args(entry.args)
            )


def _validate_preemption_args(args: PluginArgs) -> _FieldErrors:
    percentage, absolute = args.min_candidate_nodes_percentage, args.min_candidate_nodes_absolute
    yield from _validate_range(percentage, 0, 100, ("minCandidateNodesPercentage",))
    yield from _validate_range(absolute, 0, None, ("minCandidateNodesAbsolute",))
    if not percentage and not absolute:
        cause = "must not be 0 while minCandidateNodesAbsolute is 0 too"
        yield FieldError(("minCandidateNodesPercentage",), cause)


def _validate_inter_pod_affinity_args(args: PluginArgs) -> _FieldErrors:
    return _validate_range(args.hard_pod_affinity_weight, 0, 100, ("hardPodAffinityWeight",))


def _validate_node_affinity_args(args: PluginArgs) -> _FieldErrors:
    added = args.added_affinity
    for i, term in enumerate(added.required.node_selector_terms if added.required else ()):
        yield from _validate_node_selector_term(
            term, ("addedAffinity", REQUIRED, "nodeSelectorTerms", i)
        )
    for i, preferred in enumerate(added.preferred):
        if preferred.weight:
            yield from _validate_node_selector_term(
                preferred.preference, ("addedAffinity", PREFERRED, i, "preference")
            )


def _validate_node_selector_term(term: NodeSelectorTerm, path: FieldPath) -> _FieldErrors:
    """Check only that `term` parses, as the scheduler does. The API server's rules differ."""
    for i, requirement in enumerate(term.match_expressions):
        field_path = (*path, "matchExpressions", i)
        yield from syntax.validate_requirement(
            requirement, field_path, (*syntax.SET_OPERATORS, "Gt", "Lt")
        )
        if requirement.operator in ("Gt", "Lt") and None in map(parse_int64, requirement.values):
            yield FieldError(
                (*field_path, "values"), f"{requirement.operator} takes a whole number"
            )
    for i, requirement in enumerate(term.match_fields):
        field_path = (*path, "matchFields", i)
        yield from syntax.validate_choice(
            requirement.operator, ["In", "NotIn"], (*field_path, "operator")
        )
        if len(requirement.values) != 1:
            yield FieldError(
                (*field_path, "values"), "takes exactly one value", "Write one term per node."
            )


def _validate_balanced_allocation_args(args: PluginArgs) -> _FieldErrors:
    names = [(("resources", i, "name"), entry.name) for i, entry in enumerate(args.resources)]
    yield from syntax.validate_unique(names, "resource")
    for i, resource in enumerate(args.resources):
        if resource.weight not in (0, 1):
            yield FieldError(("resources", i, "weight"), f"is {resource.weight}, and must be 1")


def _validate_fit_args(args: PluginArgs) -> _FieldErrors:
    for i, name in enumerate(args.ignored_resources):
        yield from syntax.validate_label_key(name, ("ignoredResources", i))
    for i, group in enumerate(args.ignored_resource_groups):
        if "/" in group:
            yield FieldError(
                ("ignoredResourceGroups", i), "must not have a '/'", "Write the prefix."
            )
        yield from syntax.validate_label_key(group, ("ignoredResourceGroups", i))
    if not (strategy := args.scoring_strategy):
        return
    path = ("scoringStrategy",)
    yield from syntax.validate_choice(strategy.type, _STRATEGIES, (*path, "type"))
    for i, resource in enumerate(strategy.resources):
        yield from syntax.validate_weight(resource.weight or 1, (*path, "resources", i))
    if ratio := strategy.requested_to_capacity_ratio:
        yield from _validate_shape(ratio.shape, (*path, "requestedToCapacityRatio", "shape"))
    elif strategy.type == "RequestedToCapacityRatio":
        yield FieldError((*path, "requestedToCapacityRatio"), "is required for this type")


def _validate_shape(shape: Sequence[ShapePoint], path: FieldPath) -> _FieldErrors:
    if not shape:
        yield FieldError(path, "needs at least one point")
    for i, point in enumerate(shape):
        yield from _validate_range(point.utilization, 0, 100, (*path, i, "utilization"))
        yield from _validate_range(point.score, 0, 10, (*path, i, "score"))
        if i and shape[i - 1].utilization >= point.utilization:
            yield FieldError(
                (*path, i, "utilization"), "must be higher than that of the point before"
            )


def _validate_spread_args(args: PluginArgs) -> _FieldErrors:
    defaulting_type, constraints = args.defaulting_type or "System", args.default_constraints
    yield from syntax.validate_choice(defaulting_type, ("System", "List"), ("defaultingType",))
    if defaulting_type == "System" and constraints:
        yield FieldError(("defaultingType",), "must be List when there are defaultConstraints")
    for i, rule in enumerate(constraints):
        path = ("defaultConstraints", i)
        yield from _validate_range(rule.max_skew, 1, None, (*path, "maxSkew"))
        yield from syntax.validate_label_key(rule.topology_key, (*path, "topologyKey"))
        actions = ("DoNotSchedule", "ScheduleAnyway")
        yield from syntax.validate_choice(
            rule.when_unsatisfiable, actions, (*path, "whenUnsatisfiable")
        )
        if rule.label_selector:
            hint = "The scheduler takes it from each pod's Services and controller."
            yield FieldError((*path, "labelSelector"), "must be left out", hint)
    pairs = [
        (("defaultConstraints", i), (rule.topology_key, rule.when_unsatisfiable))
        for i, rule in enumerate(constraints)
    ]
    yield from syntax.validate_unique(pairs, "constraint's topologyKey and whenUnsatisfiable")


def _validate_volume_binding_args(args: PluginArgs) -> _FieldErrors:
    yield from _validate_range(args.bind_timeout_seconds, 0, None, ("bindTimeoutSeconds",))
    if args.shape:  # It needs a feature gate, which the configuration does not show.
        yield from _validate_shape(args.shape, ("shape",))


_ARGS_VALIDATORS: dict[str, Callable[[PluginArgs], _FieldErrors]] = {
    "DefaultPreemption": _validate_preemption_args,
    "InterPodAffinity": _validate_inter_pod_affinity_args,
    "NodeAffinity": _validate_node_affinity_args,
    "NodeResourcesBalancedAllocation": _validate_balanced_allocation_args,
    _FIT_PLUGIN: _validate_fit_args,
    "PodTopologySpread": _validate_spread_args,
    "VolumeBinding": _validate_volume_binding_args,
}


def _validate_extenders(extenders: Sequence[Extender]) -> _FieldErrors:
    binders: list[tuple[FieldPath, bool]] = []
    managed: list[tuple[FieldPath, str]] = []
    for i, extender in enumerate(extenders):
        if extender.prioritize_verb:
            yield from _validate_range(extender.weight, 1, None, ("extenders", i, "weight"))
        if extender.bind_verb:
            binders.append((("extenders", i, "bindVerb"), True))
        for k, resource in enumerate(extender.managed_resources):
            managed.append((("extenders", i, "managedResources", k, "name"), resource.name))
    yield from syntax.validate_unique(binders, "extender's, and only one may bind")
    yield from syntax.validate_unique(managed, "managed resource")
    for path, name in managed:
        if not (syntax.is_label_key(name) and requests.is_extended_resource(name)):
            yield FieldError(path, f'"{name}" is not an extended resource, such as example.com/gpu')
