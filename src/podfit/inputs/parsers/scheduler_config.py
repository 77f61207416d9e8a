"""Parses a standalone or embedded KubeSchedulerConfiguration, as strictly as kube-scheduler
does.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import chain
from typing import Any

from msgspec import inspect
from msgspec.structs import replace

from podfit.errors import InputError
from podfit.inputs.parsers.scheduler_process import ProcessSettings, validate_duration
from podfit.kube import extension_points
from podfit.kube.ecosystem import managed_schedulers
from podfit.kube.model.meta import FieldPath, get_at_path, get_type_info, set_at_path
from podfit.kube.model.scheduler_config import KubeSchedulerConfiguration, PluginArgs
from podfit.kube.validation import scheduler_config as validation
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError
from podfit.manifest import source_file
from podfit.manifest.decoding import StructureError, decode_object
from podfit.manifest.document import Manifest, RawManifest, SourceLocation, build_input_error
from podfit.manifest.source_file import SourceFile

_KIND = "KubeSchedulerConfiguration"
_KIND_DECLARATION = re.compile(rf"""(^kind|"kind" *): *["']?{_KIND}\b""", re.MULTILINE)
_PLUGIN_ARGUMENTS = {
    "DefaultPreemption": ("minCandidateNodesPercentage", "minCandidateNodesAbsolute"),
    "DynamicResources": ("filterTimeout", "bindingTimeout"),
    "InterPodAffinity": ("hardPodAffinityWeight", "ignorePreferredTermsOfExistingPods"),
    "NodeAffinity": ("addedAffinity",),
    "NodeResourcesBalancedAllocation": ("resources",),
    "NodeResourcesFit": ("ignoredResources", "ignoredResourceGroups", "scoringStrategy"),
    "PodTopologySpread": ("defaultConstraints", "defaultingType"),
    "VolumeBinding": ("bindTimeoutSeconds", "shape"),
}
_SEPARATELY_VALIDATED_FIELDS: dict[type, tuple[str, ...]] = {
    KubeSchedulerConfiguration: ("kind",),
    PluginArgs: ("apiVersion", "kind", "filterTimeout", "bindingTimeout"),
}


def extract_config(
    value: Mapping[str, Any], kind: str, location: SourceLocation
) -> RawManifest | None:
    """Return the configuration that `value` is, embeds or names, or None. Raises InputError."""
    if kind == _KIND:
        config: KubeSchedulerConfiguration | None = _decode_and_validate(value, location)
    elif kind in managed_schedulers.EMBEDDED_CONFIG_PATHS:
        config = _extract_embedded_config(
            value, managed_schedulers.EMBEDDED_CONFIG_PATHS[kind], location
        )
    else:
        config = _parse_openshift_scheduler(value, location)
    return (
        (Manifest.from_object(config).data, KubeSchedulerConfiguration, location)
        if config
        else None
    )


def _parse_openshift_scheduler(
    value: Mapping[str, Any], location: SourceLocation
) -> KubeSchedulerConfiguration | None:
    path, profiles = ("spec", "profile"), managed_schedulers.OPENSHIFT_PROFILES
    if value.get("apiVersion") != "config.openshift.io/v1" or not (
        name := get_at_path(value, path)
    ):
        return None
    if field_error := next(syntax.validate_choice(str(name), list(profiles), path), None):
        raise build_input_error(field_error, "Scheduler", location)
    return KubeSchedulerConfiguration(
        KubeSchedulerConfiguration.group_version, profiles=(profiles[name],)
    )


def _extract_embedded_config(
    value: Mapping[str, Any], path: FieldPath, location: SourceLocation
) -> KubeSchedulerConfiguration | None:
    texts = get_at_path(value, path)
    configs = [
        config
        for key, text in (texts.items() if isinstance(texts, Mapping) else ())
        if isinstance(text, str) and _KIND_DECLARATION.search(text)
        for config in _parse_embedded_text(text, location.get_child(*path, key))
    ]
    if configs[1:]:
        cause = f"this {value.get('kind')} holds several {_KIND}s; keep only the one in use"
        raise InputError(cause, file=location.file, line=location.get_line(path))
    return replace(configs[0], beside_default=True) if configs else None


def _parse_embedded_text(
    content: str, location: SourceLocation
) -> list[KubeSchedulerConfiguration]:
    """Parse the configurations in `content`.

    Alpha and beta versions are skipped: 1.29 and later cannot run them, so they belong to another
    scheduler.
    """
    text = SourceFile(location.file or "", content)
    try:
        return [
            _decode_and_validate(value, SourceLocation(text, document_index))
            for document_index, value in enumerate(source_file.parse_documents(text))
            if get_at_path(value, ("kind",)) == _KIND
            and not re.search(r"/v1(alpha|beta)\d$", str(value.get("apiVersion")))
        ]
    except InputError as error:
        line = _map_line_to_file(content, error.line, location)
        raise InputError(error.cause, file=location.file, line=line) from error


def _map_line_to_file(content: str, line: int | None, location: SourceLocation) -> int | None:
    """Map `line` of `content` to the enclosing file.

    A quoted string maps to the line of its key.
    """
    start = location.get_line()
    if not (start and line and location.source_file):
        return start
    embedded_lines = content.split("\n")[line - 1 : line]
    file_lines = location.source_file.content.split("\n")[start + line - 1 : start + line]
    return (
        start + line
        if [*map(str.strip, embedded_lines)] == [*map(str.strip, file_lines)]
        else start
    )


def _decode_and_validate(
    data: Mapping[str, Any], location: SourceLocation
) -> KubeSchedulerConfiguration:
    sanitized = _drop_out_of_tree_arguments(data)
    try:
        config, config_errors = decode_object(sanitized, KubeSchedulerConfiguration)
        process, process_errors = decode_object(sanitized, ProcessSettings)
    except StructureError as error:
        raise build_input_error(error.field_error, _KIND, location) from error
    errors = chain(
        syntax.validate_choice(config.api_version, [config.group_version], ("apiVersion",)),
        _iter_unknown_field_errors(sanitized, [KubeSchedulerConfiguration, ProcessSettings], ()),
        _iter_plugin_errors(sanitized, config),
        config_errors,
        process_errors,
        process.iter_errors(),
        validation.validate_config(config),
    )
    if field_error := next(errors, None):
        raise build_input_error(field_error, _KIND, location)
    return config


def _drop_out_of_tree_arguments(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return `data` without the arguments of out-of-tree plugins, which can contain tokens."""

    def to_list(value: object) -> list[Any]:
        return list(value) if isinstance(value, list | tuple) else []

    def sanitize_profile(profile: Any) -> Any:
        entries = [
            set_at_path(plugin, ("args",), None)
            if isinstance(plugin, Mapping) and str(plugin.get("name")) not in _PLUGIN_ARGUMENTS
            else plugin
            for plugin in to_list(get_at_path(profile, ("pluginConfig",)))
        ]
        return {**profile, "pluginConfig": entries} if entries else profile

    profiles = [sanitize_profile(profile) for profile in to_list(data.get("profiles"))]
    return {**data, "profiles": profiles} if profiles else data


def _build_unknown_field_error(path: FieldPath, allowed: list[str]) -> FieldError:
    close_matches = get_close_matches(str(path[-1])[:64], allowed, 1)
    hint = f"Did you mean {close_matches[0]}?" if close_matches else "Check its indentation."
    return FieldError(path, "is not a field here", hint)


def _iter_unknown_field_errors(
    data: Any, models: list[type], path: FieldPath
) -> Iterator[FieldError]:
    """Yield an error for each field of `data` that none of `models` declares."""
    types: dict[str, list[inspect.Type]] = defaultdict(list)
    for info in map(get_type_info, models):
        for field in info.fields if isinstance(info, inspect.StructType) else ():
            types[field.encode_name].append(field.type)
    types.pop("metadata", None)
    allowed = [*types, *_SEPARATELY_VALIDATED_FIELDS.get(models[0], ())]
    for key, value in (data or {}).items():
        if key not in allowed:
            yield _build_unknown_field_error((*path, str(key)), allowed)
        elif child_models := [
            model for field_type in types.get(key, ()) if (model := _get_nested_model(field_type))
        ]:
            for item_path, item in _list_items(value, types[key][0], (*path, key)):
                yield from _iter_unknown_field_errors(item, child_models, item_path)


def _get_nested_model(expected: inspect.Type) -> type | None:
    match expected:
        case (
            inspect.UnionType(types=(inner, *_))
            | inspect.VarTupleType(item_type=inner)
            | inspect.DictType(value_type=inner)
        ):
            return _get_nested_model(inner)
    return expected.cls if isinstance(expected, inspect.StructType) else None


def _list_items(value: Any, expected: inspect.Type, path: FieldPath) -> list[tuple[FieldPath, Any]]:
    if isinstance(expected, inspect.DictType):
        return [((*path, str(key)), item) for key, item in (value or {}).items()]
    if isinstance(expected, inspect.VarTupleType):
        return [((*path, i), item) for i, item in enumerate(value or ())]
    return [(path, value)]


def _iter_plugin_errors(
    data: Mapping[str, Any], config: KubeSchedulerConfiguration
) -> Iterator[FieldError]:
    """Yield errors for unknown extension points and plugin arguments, which the model accepts."""
    points = [extension_points.MULTI_POINT, *extension_points.EXTENSION_POINTS]
    for i, profile in enumerate(config.profiles):
        for point in profile.plugins:
            if point not in points:
                yield _build_unknown_field_error(("profiles", i, "plugins", point), points)
        for k, plugin in enumerate(profile.plugin_config):
            path = ("profiles", i, "pluginConfig", k, "args")
            allowed_arguments = list(_PLUGIN_ARGUMENTS.get(plugin.name, ()))
            for key, value in (get_at_path(data, path) or {}).items():
                if key == "kind":
                    yield from syntax.validate_choice(
                        str(value), [f"{plugin.name}Args"], (*path, key)
                    )
                elif key not in (*allowed_arguments, "apiVersion"):
                    yield _build_unknown_field_error((*path, key), allowed_arguments)
                elif key.endswith("Timeout") and value is not None:
                    yield from validate_duration(str(value), (*path, key))
