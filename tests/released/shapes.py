"""Shapes: the keys or attributes of outputs at every depth, and the types of their values.

A path looks like `pods[].fits[].scores.*`, where `[]` is each item of a list and `*` is each value
of a mapping with user-defined keys. A type looks like `str|null`; `null` alone pins only the key.
"""

import re
from collections.abc import Mapping, Sequence

_ABSENT = object()
_TYPES = {
    "null": type(None),
    "bool": bool,
    "int": int,
    "float": float,
    "str": str,
    "list": list,
    "dict": dict,
    "sequence": Sequence,
    "mapping": Mapping,
}
_ALSO_ACCEPTS = {"sequence": "list", "mapping": "dict"}


def get_type_name(value):
    if value is _ABSENT:
        return "absent"
    return next((name for name, kind in _TYPES.items() if isinstance(value, kind)), "object")


def _list_children(value, segment):
    if segment == "[]":
        return value if get_type_name(value) in ("list", "sequence") else []
    if segment == "*":
        return value.values() if isinstance(value, Mapping) else []
    if isinstance(value, Mapping):
        return [value.get(segment, _ABSENT)]
    return [getattr(value, segment, _ABSENT)]


def collect_types(outputs, path):
    values = outputs
    for segment in re.findall(r"\[\]|[^.\[]+", path):
        present = (value for value in values if get_type_name(value) not in ("null", "absent"))
        values = [child for value in present for child in _list_children(value, segment)]
    return set(map(get_type_name, values))


def find_shape_violations(outputs, shape):
    """Return each path of `shape` that is absent from `outputs` or has a new type."""
    violations = {}
    for parent, children in shape.items():
        for child, type_union in children.items():
            path, pinned = f"{parent}.{child}", set(type_union.split("|"))
            accepted = pinned | {_ALSO_ACCEPTS.get(name) for name in pinned}
            if pinned == {"null"}:
                accepted |= {*_TYPES, "object"}
            types = collect_types(outputs, path)
            if types - accepted or not types - {"absent"}:
                violations[path] = f"was {type_union}, and is {'|'.join(sorted(types)) or 'absent'}"
    return violations
