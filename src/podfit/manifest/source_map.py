"""Maps the fields of an object that podfit generated back to the source that the user edits."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from podfit.errors import InputError
from podfit.kube.model.meta import FieldPath, format_field_path, get_at_path, set_at_path

SPEC: FieldPath = ("spec",)
CONTAINER: FieldPath = ("spec", "containers", 0)


@dataclass(frozen=True, eq=False)
class SourceMap(ABC):
    """Links `generated` to `source`. Each type of source defines how a change is written to it."""

    source: Mapping[str, Any]
    generated: Mapping[str, Any]
    links: Mapping[FieldPath, FieldPath]
    """From a path in `generated` to the path in `source` that sets everything under it."""

    def get_source_path(self, path: FieldPath) -> FieldPath:
        """Return the path in `source` that sets `path`, or else the first that sets a child."""
        if (link := self._find_link(path)) is not None:
            return self.links[link] + path[len(link) :]
        children = (target for link, target in self.links.items() if link[: len(path)] == path)
        return next((child for child in children if path and get_at_path(self.source, child)), ())

    def select_source_fields(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Return `fields`, a subset of the generated object, at their paths in the source."""
        selected: dict[str, Any] = {}
        for link, source_path in self.links.items():
            if (value := get_at_path(fields, link)) is not None:
                selected = set_at_path(selected, source_path, value)
        return selected

    @abstractmethod
    def build_source(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """Return `source`, changed to generate `data`. Raises InputError if no source does."""

    def _find_link(self, path: FieldPath) -> FieldPath | None:
        """Return the longest key of `links` that is a prefix of `path`."""
        prefixes = (link for link in self.links if path[: len(link)] == link)
        return max(prefixes, key=len, default=None)


@dataclass(frozen=True, eq=False)
class CustomResourceMap(SourceMap):
    """The source is a custom resource, in which only the linked fields can be set."""

    has_operator_containers: bool = False
    """The operator writes the containers, and the resource only overrides their fields."""

    def build_source(self, data: Mapping[str, Any]) -> dict[str, Any]:
        resource = dict(self.source)
        for path in self._iter_changed_paths(self.generated, data, ()):
            link, source_path = self._find_link(path), self.get_source_path(path)
            if not link or (
                get_at_path(data, path) is None and get_at_path(self.source, source_path) is None
            ):
                raise InputError(
                    f"{self.source.get('kind')} has no field for {format_field_path(path)}"
                )
            # If the parent is an operator's default, its other fields must be written too.
            while len(path) > len(link) and get_at_path(self.source, source_path[:-1]) is None:
                path, source_path = path[:-1], source_path[:-1]
            resource = set_at_path(resource, source_path, get_at_path(data, path))
        return resource

    def _iter_changed_paths(self, before: Any, after: Any, path: FieldPath) -> Iterator[FieldPath]:
        if before == after:
            return
        are_mappings = isinstance(before, Mapping) and isinstance(after, Mapping)
        if are_mappings or (not self._find_link(path) and isinstance(before or after, Mapping)):
            for key in {**(before or {}), **(after or {})}:
                old, new = get_at_path(before, (key,)), get_at_path(after, (key,))
                yield from self._iter_changed_paths(old, new, (*path, key))
        elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
            for index, (old, new) in enumerate(zip(before, after, strict=True)):
                yield from self._iter_changed_paths(old, new, (*path, index))
        else:
            yield path


@dataclass(frozen=True, eq=False)
class FragmentMap(SourceMap):
    """The source is a pod fragment, such as `affinity:`. New fields become top-level keys."""

    defaults: Mapping[str, Any]
    """The fields that podfit adds to complete the object, such as its kind and name."""

    @classmethod
    def create(
        cls,
        fragment: Mapping[str, Any],
        parent_paths: Mapping[str, FieldPath],
        defaults: Mapping[str, Any],
    ) -> Self:
        """Merge each key of `fragment` into `defaults`, under its path in `parent_paths`."""
        links: dict[FieldPath, FieldPath] = {(*parent_paths[key], key): (key,) for key in fragment}
        return cls(fragment, _merge_linked_fields(defaults, fragment, links), links, defaults)

    def select_source_fields(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        return self.build_source(fields)  # This includes the keys that a change adds.

    def build_source(self, data: Mapping[str, Any]) -> dict[str, Any]:
        explicit = _merge_linked_fields({}, self.source, self.links)
        remainder = _remove_defaults(data, self.defaults, explicit)
        fragment = {}
        for link, (key, old_value) in zip(self.links, self.source.items(), strict=True):
            remainder, value = _extract_value(remainder, link)
            if value is not None:
                fragment[key] = value
            elif not old_value:
                fragment[key] = old_value
        if "spec" not in self.source:
            if "containers" not in self.source:
                remainder, container = _extract_value(remainder, CONTAINER)
                fragment |= container or {}
            remainder, spec = _extract_value(remainder, SPEC)
            fragment |= spec or {}
        # An empty mapping would not be detected as a fragment, so the keys stay.
        empty_values = {key: type(value)() for key, value in self.source.items()}
        return fragment | (remainder or {}) or empty_values


def _merge_linked_fields(
    data: Any, source: Mapping[str, Any], links: Mapping[FieldPath, FieldPath]
) -> Any:
    for link, source_path in links.items():
        data = _merge_value(data, link, get_at_path(source, source_path))
    return data


def _merge_value(data: Any, path: FieldPath, value: Any) -> Any:
    """Return a copy of `data` with `value` at `path`. Mappings merge, and None replaces nothing."""
    if not path:
        if isinstance(data, Mapping) and isinstance(value, Mapping):
            return {**data, **{key: _merge_value(data.get(key), (), value[key]) for key in value}}
        return data if value is None else value
    child = _merge_value(get_at_path(data, path[:1]), path[1:], value)
    if isinstance(path[0], int):
        return [child]
    return {**(data if isinstance(data, Mapping) else {}), path[0]: child}


def _extract_value(data: Any, path: FieldPath) -> tuple[Any, Any]:
    """Return `data` without the value at `path` and the parents left empty, and that value."""
    if not path:
        return None, data
    if (child := get_at_path(data, path[:1])) is None:
        return data, None
    child, value = _extract_value(child, path[1:])
    if isinstance(path[0], int):
        return [child] if child else None, value
    return set_at_path(data, path[:1], child or None), value


def _remove_defaults(data: Any, defaults: Any, explicit: Any) -> Any:
    """Return `data` without the values that equal `defaults` and are not set in `explicit`."""
    if isinstance(data, list) and isinstance(defaults, list) and len(data) == 1:
        item = _remove_defaults(data[0], defaults[0], get_at_path(explicit, (0,)))
        return [item] if item else None
    if not (isinstance(data, Mapping) and isinstance(defaults, Mapping)):
        return None if data == defaults and explicit is None else data
    result = dict(data)
    for key in defaults.keys() & data.keys():
        result[key] = _remove_defaults(data[key], defaults[key], get_at_path(explicit, (key,)))
        if not result[key] and get_at_path(explicit, (key,)) is None:
            del result[key]
    return result
