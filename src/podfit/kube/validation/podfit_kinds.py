"""Validation of InstanceType and NodeGroup, which no API server checks."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any

from msgspec import inspect

from podfit.kube.model.meta import FieldPath, Labels, Metadata, get_type_info
from podfit.kube.model.node import TAINT_EFFECTS
from podfit.kube.model.pools import InstanceType, NodeGroup, PodfitObject
from podfit.kube.quantity import Quantities, parse_milli_units
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError

_CAPACITY_TYPES = ("on-demand", "spot", "reserved", "")
_RESOURCES = ("cpu", "memory", "pods", "ephemeral-storage")
_IGNORED_KEYS = {"kind", "timeAdded"}


def validate_podfit_object(data: Mapping[str, Any], obj: PodfitObject) -> Iterator[FieldError]:
    """Yield the errors of `obj`, and the unknown fields of `data`, from which it was decoded."""
    if obj.api_version not in ("", obj.group_version):
        yield FieldError(("apiVersion",), "is not supported", f"Write {obj.group_version}.")
    yield from _validate_field_names(data, type(obj), ())
    yield from _validate_labels(obj.labels, ("metadata", "labels"))
    if isinstance(obj, InstanceType):
        yield from _validate_instance_type(obj)
    elif isinstance(obj, NodeGroup):
        yield from _validate_node_group(obj)


@cache
def _get_field_models(model: type) -> dict[str, type | None]:
    """Map each field of `model` to the struct type of its value or items, or to None."""
    info = get_type_info(model)
    assert isinstance(info, inspect.StructType)
    value_types = {f.encode_name: getattr(f.type, "item_type", f.type) for f in info.fields}
    return {name: getattr(value_type, "cls", None) for name, value_type in value_types.items()}


def _validate_field_names(data: object, model: type, path: FieldPath) -> Iterator[FieldError]:
    if isinstance(data, list):
        fields = _get_field_models(model)
        for i, item in enumerate(data):
            if isinstance(item, dict) and (any(fields.values()) or item.keys() - fields.keys()):
                yield from _validate_field_names(item, model, (*path, i))
    elif isinstance(data, Mapping):
        fields = _get_field_models(model)
        for key, value in data.items():
            if key not in fields and key not in _IGNORED_KEYS:
                suggestions = get_close_matches(str(key)[:64], fields, 1)
                hint = (
                    f"Did you mean {suggestions[0]}?" if suggestions else "Check its indentation."
                )
                yield FieldError((*path, str(key)), "is not a field here", hint)
            elif (field_model := fields.get(key)) and model is not Metadata:
                yield from _validate_field_names(value, field_model, (*path, key))


def _validate_instance_type(obj: InstanceType) -> Iterator[FieldError]:
    spec = obj.spec
    if not (spec.capacity or spec.allocatable):
        yield FieldError(("spec",), "gives no size", "Add capacity or allocatable.")
    yield from _validate_node_resources(spec.capacity, spec.allocatable, ("spec",))
    for i, offering in enumerate(spec.offerings):
        if offering.capacity_type not in _CAPACITY_TYPES:
            path = ("spec", "offerings", i, "capacityType")
            yield from syntax.validate_choice(offering.capacity_type, _CAPACITY_TYPES, path)
        if offering.price and offering.price < 0:
            yield FieldError(("spec", "offerings", i, "price"), "must not be negative")


def _validate_node_group(obj: NodeGroup) -> Iterator[FieldError]:
    spec, template = obj.spec, obj.spec.template
    for name, size in (("minSize", spec.min_size), ("maxSize", spec.max_size), ("size", spec.size)):
        if size and size < 0:
            yield FieldError(("spec", name), "must not be negative")
    if spec.max_size is not None and spec.max_size < spec.min_size:
        yield FieldError(("spec", "maxSize"), f"is less than minSize, {spec.min_size}")
    yield from _validate_labels(spec.node_selector, ("spec", "nodeSelector"))
    yield from _validate_labels(
        template.metadata.labels, ("spec", "template", "metadata", "labels")
    )
    for i, taint in enumerate(template.spec.taints):
        path = ("spec", "template", "spec", "taints", i)
        yield from syntax.validate_label_key(taint.key, (*path, "key"))
        yield from syntax.validate_choice(taint.effect, TAINT_EFFECTS, (*path, "effect"))
    status = template.status
    yield from _validate_node_resources(
        status.capacity, status.allocatable, ("spec", "template", "status")
    )


@lru_cache(maxsize=4096)
def _is_valid_label(label: tuple[str, str]) -> bool:
    """Check `label`. Cached, because a catalogue repeats each label up to a thousand times."""
    return syntax.is_label_key(label[0]) and syntax.is_label_value(label[1])


def _validate_labels(labels: Labels, path: FieldPath) -> Iterator[FieldError]:
    if not all(map(_is_valid_label, labels.items())):
        yield from syntax.validate_labels(labels, path)


def _validate_node_resources(
    capacity: Quantities, allocatable: Quantities, path: FieldPath
) -> Iterator[FieldError]:
    for section, amounts in (("capacity", capacity), ("allocatable", allocatable)):
        for name, amount in amounts.items():
            if parse_milli_units(amount) < 0:
                yield FieldError((*path, section, name), "must not be negative")
            if not (name in _RESOURCES or "/" in name or name.startswith(("hugepages-", "attach"))):
                suggestions = get_close_matches(
                    name[:64].lower(), (*_RESOURCES, "nvidia.com/gpu"), 1
                )
                hint = (
                    f"Did you mean {suggestions[0]}?"
                    if suggestions
                    else "A device's name has a prefix."
                )
                yield FieldError((*path, section, name), "is not a resource", hint)
    for name, amount in allocatable.items():
        if name in capacity and parse_milli_units(amount) > parse_milli_units(capacity[name]):
            cause = f"is more than the capacity, {capacity[name]}"
            yield FieldError((*path, "allocatable", name), cause)
