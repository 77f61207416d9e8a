"""Expands an OpenShift Template with its parameter defaults, as `oc process` does."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from podfit.errors import InputError
from podfit.kube.model.meta import get_at_path
from podfit.manifest import limits
from podfit.manifest.document import Manifest, SourceLocation
from podfit.manifest.source_map import SourceMap

_STRING_PARAMETER = re.compile(r"\$\{(\w+)\}", re.ASCII)
_JSON_PARAMETER = re.compile(r"\$\{\{(\w+)\}\}", re.ASCII)


@dataclass(frozen=True, eq=False)
class TemplateMap(SourceMap):
    """The source is an object of a Template, before its parameters are substituted."""

    unset_parameters: frozenset[str]
    """The parameters whose values are not known before `oc process` runs."""

    def build_source(self, data: Mapping[str, Any]) -> dict[str, Any]:
        return dict(_restore_parameters(data, self.generated, self.source))


def check_parameters(manifest: Manifest, location: SourceLocation) -> None:
    """Raise InputError if scheduling depends on a parameter that is not set."""
    source_map = location.source_map
    unset = source_map.unset_parameters if isinstance(source_map, TemplateMap) else frozenset()
    invalid_values = (get_at_path(manifest.data, error.path) for error in manifest.errors)
    used_values = repr([Manifest.from_object(manifest.obj).data, *invalid_values])
    if missing := sorted(unset.intersection(re.findall(r"\$\{\{?(\w+)\}", used_values))):
        command = f"oc process --local -f FILE -p {missing[0]}=VALUE | podfit explain -f -"
        cause = f"the Template's parameter {missing[0]} has no default, and needs a value"
        raise InputError(cause, line=location.get_line(), usage=f"give it one: {command}")


def is_template(data: Mapping[str, Any]) -> bool:
    has_template_version = data.get("apiVersion") in ("v1", "template.openshift.io/v1")
    return has_template_version and isinstance(data.get("objects"), list)


def iter_processed_objects(
    template: Mapping[str, Any], location: SourceLocation
) -> Iterator[tuple[Any, SourceLocation]]:
    limits.check_parsed_size(template, "the Template")
    parameters = template.get("parameters")
    declared = (
        [parameter for parameter in parameters if isinstance(parameter, Mapping)]
        if isinstance(parameters, list)
        else []
    )
    values = {
        str(parameter.get("name")): _format_value(parameter.get("value")) for parameter in declared
    }
    unset = frozenset(
        str(parameter.get("name"))
        for parameter in declared
        if not values[str(parameter.get("name"))]
        and (parameter.get("required") or parameter.get("generate"))
    )
    values = {name: value for name, value in values.items() if name not in unset}
    references = _STRING_PARAMETER.findall(text := repr(template)) + _JSON_PARAMETER.findall(text)
    if sum(len(values.get(name, "")) for name in references) > limits.MAX_ALIASED_VALUES:
        limit = f"{limits.MAX_ALIASED_VALUES:,} characters"
        raise InputError(f"its parameters expand to more than the limit of {limit}")
    for i, source in enumerate(template["objects"]):
        generated, item_location = (
            _substitute_parameters(source, values),
            location.get_child("objects", i),
        )
        if isinstance(generated, dict):
            _add_labels(generated, _substitute_parameters(template.get("labels"), values))
            item_location = replace(
                item_location, source_map=TemplateMap(source, generated, {(): ()}, unset)
            )
        yield generated, item_location


def _format_value(value: object) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _add_labels(generated: dict[str, Any], labels: object) -> None:
    if isinstance(labels, dict) and isinstance(metadata := generated.get("metadata"), dict):
        existing_labels = metadata.get("labels")
        metadata["labels"] = (existing_labels if isinstance(existing_labels, dict) else {}) | labels


def _substitute_parameters(value: Any, parameters: Mapping[str, str]) -> Any:
    if isinstance(value, Mapping):
        return {
            str(_substitute_parameters(key, parameters)): _substitute_parameters(child, parameters)
            for key, child in value.items()
        }
    if isinstance(value, list):
        return [_substitute_parameters(item, parameters) for item in value]
    if not isinstance(value, str):
        return value
    if (json_match := _JSON_PARAMETER.fullmatch(value)) and json_match[1] in parameters:
        try:
            return json.loads(parameters[json_match[1]])
        except (ValueError, RecursionError):
            return parameters[json_match[1]]
    return _STRING_PARAMETER.sub(lambda match: parameters.get(match[1], match[0]), value)


def _restore_parameters(changed: Any, generated: Any, source: Any) -> Any:
    """Return `changed` with the parameter references of `source` wherever it equals `generated`."""
    if changed == generated:
        return source
    if all(isinstance(value, Mapping) for value in (changed, generated, source)):
        # Substitution preserves key order, and the Template's labels come last.
        source_keys = dict(zip(generated, source, strict=False))
        return {
            source_keys.get(key, key): (
                _restore_parameters(value, generated[key], source[source_keys[key]])
                if key in source_keys
                else value
            )
            for key, value in changed.items()
            if key in source_keys or value != generated.get(key)
        }
    if all(isinstance(value, list) for value in (changed, generated, source)):
        if len(changed) == len(generated):
            return list(map(_restore_parameters, changed, generated, source))
        return [source[generated.index(item)] if item in generated else item for item in changed]
    return changed
