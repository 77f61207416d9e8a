"""Converts a library caller's Python objects to plain dicts and lists."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from io import IOBase
from typing import Any

from podfit.errors import InputError
from podfit.inputs.discovery.files import StrPath
from podfit.manifest import limits, source_file
from podfit.manifest.limits import TOO_DEEP_MESSAGE

# The official client's classes, such as V1Pod, CoreV1EventList and V1beta1ResourceClaim.
_CLIENT_CLASS = re.compile(r"[A-Za-z]*?V\d+(?:(?:alpha|beta)\d+)?([A-Z]\w*)")
_NON_COLLECTION_TYPES = (str, bytes, IOBase)
"""Iterable types that do not contain objects."""


def partition_sources(sources: Iterable[object]) -> tuple[list[StrPath], list[Mapping[str, Any]]]:
    """Flatten `sources`, and return the paths and the parsed documents separately."""
    paths: list[StrPath] = []
    parsed: list[Mapping[str, Any]] = []
    for source in _flatten_lists(to_plain_data(sources)):
        if isinstance(source, str | os.PathLike):
            paths.append(source)
        elif not isinstance(source, Mapping):
            raise InputError(f"expected a path or a Kubernetes object, not {type(source).__name__}")
        elif source_file.is_partial_list(source):
            raise InputError(source_file.PARTIAL_LIST_MESSAGE)
        else:
            parsed.append(source)
    return paths, parsed


def _flatten_lists(values: list[Any]) -> Iterator[object]:
    for value in values:
        if isinstance(value, list):
            yield from _flatten_lists(value)
        elif value is not None:  # YAML gives None for an empty document.
            yield value


def _is_object(value: object) -> bool:
    return isinstance(value, Mapping) or hasattr(value, "to_dict")


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not (
        _is_object(value) or isinstance(value, _NON_COLLECTION_TYPES)
    )


def to_plain_data(value: Any, depth: int = 0) -> Any:
    """Convert a client object to a dict and a collection to a list.

    Return other values unchanged.
    """
    if depth > limits.MAX_NESTING:  # A list can be cyclic.
        raise InputError(TOO_DEEP_MESSAGE)
    if _is_collection(value):
        return [to_plain_data(item, depth + 1) for item in value]
    if isinstance(value, Mapping) or not _is_object(value):
        return value
    data = value.to_dict()
    class_match = _CLIENT_CLASS.fullmatch(type(value).__name__)
    # The client omits the kind of list items.
    return {**data, "kind": class_match[1]} if class_match and not data.get("kind") else data
