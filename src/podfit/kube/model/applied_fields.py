"""The record of which fields the last applied manifest of an object set.

It holds a checksum of each field's path, and so no text from that manifest. A path identifies a
list item by its merge key, as in `spec.template.spec.containers[app].image`.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any
from zlib import crc32

from msgspec import DecodeError, inspect, json

from podfit.kube.model.merge_keys import get_merge_key

KeyPath = tuple[str, ...]
ALL_KEYS = "*"
"""The last step of a path that stands for every key of a mapping."""


def compute_checksum(path: KeyPath) -> str:
    return format(crc32("\0".join(path).encode(errors="replace")), "08x")


def encode_paths(paths: Iterable[KeyPath]) -> str:
    return " ".join(sorted(set(map(compute_checksum, paths))))


def iter_manifest_paths(data: Any, model: inspect.Type, path: KeyPath = ()) -> Iterator[KeyPath]:
    """Yield the paths of the fields in `data` that `model` declares."""
    if isinstance(data, Mapping):
        children = data.items()
    elif isinstance(data, list) and (key := get_merge_key(path)):
        children = {str(item.get(key)): item for item in data if isinstance(item, dict)}.items()
    else:
        return
    for name, value in children:
        if value is not None and (child_model := _find_child_type(model, name)):
            yield (*path, name)
            yield from iter_manifest_paths(value, child_model, (*path, name))


def iter_managed_paths(
    fields: Mapping[str, Any], model: inspect.Type, path: KeyPath = ()
) -> Iterator[KeyPath]:
    """Yield the paths that `model` declares in `fields`, a `fieldsV1` set of `managedFields`."""
    for step, children in fields.items():
        name = _parse_managed_step(step, path)
        if not (name and isinstance(children, dict) and (child := _find_child_type(model, name))):
            continue
        if not children or "." in children:
            yield (*path, name)
        if not children and name == "nodeSelector":  # An atomic map, whose keys are not listed.
            yield (*path, name, ALL_KEYS)
        yield from iter_managed_paths(children, child, (*path, name))


def _parse_managed_step(step: str, path: KeyPath) -> str | None:
    """Return the field name in `f:NAME`, or the merge key's value in `k:{...}`."""
    if step.startswith("k:") and path:
        with suppress(DecodeError, KeyError, RecursionError):
            return str(json.decode(step[2:], type=dict)[get_merge_key(path)])
    return step[2:] if step.startswith("f:") else None


def _find_child_type(model: inspect.Type, name: str) -> inspect.Type | None:
    match model:
        case inspect.StructType(cls=struct):
            return _get_field_types(struct).get(name)
        case inspect.DictType(value_type=child) | inspect.VarTupleType(item_type=child):
            return child
        case inspect.UnionType(types=(first, *_)):
            return _find_child_type(first, name)
    return None


@cache
def _get_field_types(struct: type) -> dict[str, inspect.Type]:
    model = inspect.type_info(struct)
    assert isinstance(model, inspect.StructType)
    return {field.encode_name: field.type for field in model.fields}
