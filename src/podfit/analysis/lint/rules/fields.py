"""Rules on manifest fields that are discarded: unknown fields and duplicate keys."""

import json
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import yaml
from msgspec import inspect

from podfit.analysis.lint import labels
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.errors import InputError
from podfit.inputs.parsers import indentation
from podfit.kube.model import pod, workload
from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.model.meta import (
    ApiStruct,
    FieldPath,
    Metadata,
    format_field_path,
    get_type_info,
)
from podfit.manifest import concatenated_yaml, yaml_parser
from podfit.manifest.document import Manifest, SourceLocation
from podfit.manifest.source_file import SourceFile
from podfit.messages import lint as messages
from podfit.results.lint import Severity

# Types that podfit models in part. Only misplaced scheduling fields are reported in them.
_PARTLY_MODELLED_TYPES = (
    pod.Container,
    pod.Pod,
    pod.PodSpec,
    workload.CronJobSpec,
    workload.JobTemplate,
    workload.PodTemplate,
    workload.ReplicationControllerSpec,
    workload.Workload,
    workload.WorkloadSpec,
    Metadata,
)
_POD_SPEC_FIELDS = (
    "affinity",
    "nodeName",
    "nodeSelector",
    "priorityClassName",
    "runtimeClassName",
    "schedulerName",
    "schedulingGates",
    "tolerations",
    "topologySpreadConstraints",
)
_FIELD_LOCATIONS = {
    **dict.fromkeys(_POD_SPEC_FIELDS, messages.IN_POD_SPEC),
    **dict.fromkeys(("nodeAffinity", "podAffinity", "podAntiAffinity"), messages.UNDER_AFFINITY),
    **dict.fromkeys((REQUIRED, PREFERRED), messages.UNDER_AFFINITY_KIND),
    **dict.fromkeys(("requests", "limits"), messages.UNDER_RESOURCES),
    "resources": messages.IN_CONTAINER,
    "nodeSelectorTerms": messages.UNDER_NODE_AFFINITY.format(field=REQUIRED),
}
_NESTED_FIELD_LOCATIONS = {
    **dict.fromkeys(("key", "operator", "values"), messages.IN_EXPRESSION),
    **dict.fromkeys(("cpu", "memory"), messages.UNDER_REQUESTS),
    **dict.fromkeys(
        ("weight", "preference", "podAffinityTerm"), messages.IN_ENTRY_OF.format(field=PREFERRED)
    ),
    **dict.fromkeys(
        ("labelSelector", "topologyKey", "namespaces", "namespaceSelector", "matchLabelKeys"),
        messages.IN_TERM,
    ),
    "matchLabels": messages.UNDER_LABEL_SELECTOR,
    "matchExpressions": messages.UNDER_SELECTOR_OR_TERM,
}


def _find_unknown_keys(
    data: Any, expected: inspect.Type, path: FieldPath
) -> Iterator[tuple[FieldPath, Any, type[ApiStruct]]]:
    """Yield the path, value and parent type of each key in `data` that `expected` lacks."""
    match expected:
        case inspect.UnionType(types=(inner_type, *_)):
            yield from _find_unknown_keys(data, inner_type, path)
        case inspect.VarTupleType(item_type=inner_type) if isinstance(data, list):
            for i, item in enumerate(data):
                yield from _find_unknown_keys(item, inner_type, (*path, i))
        case inspect.StructType(cls=model) if isinstance(data, Mapping):
            if not issubclass(model, indentation.FULLY_MODELLED_TYPES + _PARTLY_MODELLED_TYPES):
                return
            fields = {field.encode_name: field.type for field in expected.fields}
            for key, value in data.items():
                if key in fields:
                    yield from _find_unknown_keys(value, fields[key], (*path, key))
                else:
                    yield (*path, str(key)), value, model


@lru_cache(maxsize=1024)
def _suggest_correction(key: str, model: type[ApiStruct]) -> str | None:
    is_fully_modelled = model in indentation.FULLY_MODELLED_TYPES
    locations = (
        _FIELD_LOCATIONS | _NESTED_FIELD_LOCATIONS if is_fully_modelled else _FIELD_LOCATIONS
    )
    if key in locations:
        return messages.MOVE_FIELD.format(location=locations[key])
    if is_fully_modelled and key.endswith("RequiredDuringExecution"):
        return messages.NO_REQUIRED_DURING_EXECUTION.format(correction=REQUIRED)
    valid_names = [
        name
        for name in model.__struct_encode_fields__
        if is_fully_modelled or name in (*locations, "initContainers")
    ]
    if correction := labels.find_closest_match(
        key, valid_names, 0.75 if is_fully_modelled else 0.85
    ):
        return messages.WRITE_INSTEAD.format(correction=correction)
    if correction := labels.find_closest_match(key, locations, 0.9):
        return messages.RENAME_AND_MOVE_FIELD.format(
            correction=correction, location=locations[correction]
        )
    return None


@rule("unknown-field", "error", "A scheduling field, misspelt or at the wrong depth", "manifest")
def unknown_field(target: LintTarget) -> Iterator[Problem]:
    """`kubectl apply` refuses a field that Kubernetes does not know. Clients that do not ask for
    strict validation get only a warning: the field is dropped, and the pod is scheduled without
    it.

    It is a warning where the field is empty, or is like none that podfit knows and so may be from
    a newer Kubernetes. A label or a field that is indented too far left or right is reported too.
    """
    return iter_unknown_fields(target.manifest)


def iter_unknown_fields(manifest: Manifest) -> Iterator[Problem]:
    if manifest.obj.is_stored or "api_version" in manifest.data:
        # The object is from the API server or a client, but a saved copy may have been edited.
        yield from _check_indentation(manifest) if manifest.location.source_file else ()
        return
    misindented_by_path = {problem.path: problem for problem in _check_indentation(manifest)}
    for path, value, model in _find_unknown_keys(
        manifest.data, get_type_info(type(manifest.obj)), ()
    ):
        correction = _suggest_correction(str(path[-1]), model)
        if correction or (
            model in indentation.FULLY_MODELLED_TYPES and path not in misindented_by_path
        ):
            misindented_by_path.pop(path, None)
            yield Problem(
                path,
                _format_unknown_field(path),
                correction
                or messages.KNOWN_FIELDS.format(fields=", ".join(model.__struct_encode_fields__)),
                None if correction and value else "warning",
            )
    yield from misindented_by_path.values()


def _format_unknown_field(path: FieldPath) -> str:
    parent = format_field_path(path[:-1]) or messages.TOP_LEVEL
    return messages.UNKNOWN_FIELD.format(field=path[-1], parent=parent)


def _check_indentation(manifest: Manifest) -> Iterator[Problem]:
    fragment = manifest.location.source_map.source if manifest.location.source_map else {}
    for misindented in indentation.iter_misindented_keys(manifest.data, manifest.obj):
        # In Helm values, the chart's own settings are siblings of the scheduling fields.
        may_be_chart_value = (
            misindented.path[-1] in fragment and str(misindented.path[-1]).isalnum()
        )
        if not (may_be_chart_value and misindented.may_be_new_field):
            severity: Severity | None = (
                "warning" if may_be_chart_value or misindented.may_be_new_field else None
            )
            yield Problem(
                misindented.path,
                _format_unknown_field(misindented.path),
                misindented.hint,
                severity,
            )


@lru_cache(maxsize=8)
def _is_plain_json(source: SourceFile) -> bool:
    """Return True if `source` is JSON without duplicate keys, so YAML parsing can be skipped."""

    def check_unique_keys(pairs: list[tuple[str, object]]) -> None:
        if len(dict(pairs)) < len(pairs):
            raise ValueError("duplicate key in JSON object")

    try:
        json.loads(source.content, object_pairs_hook=check_unique_keys)
    except (ValueError, RecursionError):
        return False
    return True


def _find_yaml_node(location: SourceLocation) -> yaml.Node | None:
    if not location.source_file or _is_plain_json(location.source_file):
        return None
    try:
        yaml_node = location.source_file.documents[location.document_index]
    except InputError:  # Not all JSON is YAML.
        return None
    for key in location.path:
        if isinstance(yaml_node, yaml.MappingNode):
            yaml_node = yaml_parser.resolve_mapping(yaml_node)[str(key)][1]
        else:
            yaml_node = yaml_node.value[key]
    return yaml_node


@cache
def _collect_field_names(model: type) -> frozenset[str]:
    """Return the names of the fields of `model` at every depth."""
    names: set[str] = set()
    pending = [get_type_info(model)]
    while pending:
        match pending.pop():
            case inspect.StructType(fields=fields):
                names.update(field.encode_name for field in fields)
                pending += (field.type for field in fields)
            case inspect.UnionType(types=types):
                pending += types
            case inspect.VarTupleType(item_type=item_type):
                pending.append(item_type)
    return frozenset(names)


def _find_duplicate_keys(
    tree: yaml.Node, visited_ids: set[int], parent_keys: tuple[str, ...] = ()
) -> Iterator[tuple[yaml.Node, yaml.Node, tuple[str, ...]]]:
    """Yield (previous key, duplicate key, `parent_keys`). An aliased node is visited once."""
    if id(tree) in visited_ids or isinstance(tree, yaml.ScalarNode):
        return
    visited_ids.add(id(tree))
    if isinstance(tree, yaml.SequenceNode):
        for item in tree.value:
            yield from _find_duplicate_keys(item, visited_ids, parent_keys)
        return
    previous_entries: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    for key, value in tree.value:
        if key.value in previous_entries and key.value != "<<":
            previous_key, previous_value = previous_entries[key.value]
            if yaml_parser.construct_value(previous_value) != yaml_parser.construct_value(value):
                yield previous_key, key, parent_keys
        previous_entries[key.value] = key, value
        yield from _find_duplicate_keys(value, visited_ids, (*parent_keys, key.value))


@rule("duplicate-key", "warning", "A key that is written twice", "manifest")
def duplicate_key(target: LintTarget) -> Iterator[Problem]:
    """Of two equal keys in a mapping, kubectl sends only the last. A second `tolerations` or
    `matchExpressions` replaces the first and does not add to it. A key that is repeated with the
    same value loses nothing, and is left alone. Objects with no `---` between them are one mapping
    to kubectl, so it loses all but the last. podfit reads each of them.
    """
    if target.manifest.obj.is_stored or not (tree := _find_yaml_node(target.manifest.location)):
        return
    if tree.tag == concatenated_yaml.APPENDED_TAG:
        message = messages.SEPARATOR_MISSING
        yield Problem((), message, messages.ADD_SEPARATOR)
    for previous_key, repeated_key, parent_keys in _find_duplicate_keys(tree, set()):
        # Outside the scheduling fields, such as under env or args, a key may be a secret.
        is_quotable = _collect_field_names(type(target.manifest.obj)).issuperset(parent_keys)
        key_text = f'"{repeated_key.value}"' if is_quotable else messages.REDACTED_KEY
        yield Problem(
            (),
            messages.DUPLICATE_KEY.format(key=key_text, line=yaml_parser.find_line(previous_key)),
            messages.MERGE_KEYS,
            line=yaml_parser.find_line(repeated_key),
        )


RULES = (unknown_field, duplicate_key)
