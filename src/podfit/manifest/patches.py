"""Creates and applies JSON patches, merge patches and strategic merge patches."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import jsonpatch
from jsonpointer import JsonPointer, JsonPointerException

from podfit.errors import InputError
from podfit.kube.model.merge_keys import get_merge_key, is_replaced_mapping
from podfit.kube.model.meta import FieldPath, format_field_path
from podfit.manifest import limits

Operation = Mapping[str, Any]
# A created patch replaces this list, because two items can share its merge key, topologyKey.
_REPLACED_LIST_FIELD = "topologySpreadConstraints"


def copy_unaliased(data: Any) -> Any:
    """Return a deep copy of `data`.

    Unlike deepcopy, it duplicates values shared by YAML aliases.
    """
    if isinstance(data, Mapping):
        return {key: copy_unaliased(value) for key, value in data.items()}
    return [copy_unaliased(item) for item in data] if isinstance(data, list | tuple) else data


def format_pointer(path: FieldPath) -> str:
    return str(JsonPointer.from_parts(path).path)


def is_pointer(text: object) -> bool:
    with suppress(JsonPointerException):
        return isinstance(text, str) and JsonPointer(text).path == text
    return False


def parse_pointer(json_pointer: str) -> tuple[str, ...]:
    """Return the keys and indexes in `json_pointer`."""
    return tuple(JsonPointer(json_pointer).parts)


def iter_patch_operations(before: Any, after: Any, path: FieldPath = ()) -> Iterator[Operation]:
    """Yield an RFC 6902 patch from `before` to `after`, using only add, remove and replace."""
    if before == after:
        return
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in after:
            if key in before:
                yield from iter_patch_operations(before[key], after[key], (*path, key))
            else:
                yield {"op": "add", "path": format_pointer((*path, key)), "value": after[key]}
        yield from (
            {"op": "remove", "path": format_pointer((*path, k))} for k in before if k not in after
        )
    elif isinstance(before, list) and isinstance(after, list):
        yield from _iter_list_operations(before, after, path)
    else:
        yield {"op": "replace", "path": format_pointer(path), "value": after}


def _find_removed_indexes(before: list[Any], after: list[Any]) -> list[int]:
    """Return the indexes of the removed items, in descending order.

    The missing items that are most similar to a new item count as edited, not removed.
    """
    if (surplus := len(before) - len(after)) <= 0:
        return []
    new_items = [item for item in after if item not in before]

    def compute_distance(i: int) -> tuple[int, int]:
        return min(
            (len(list(iter_patch_operations(before[i], item))) for item in new_items), default=0
        ), i

    missing_indexes = [i for i, item in enumerate(before) if item not in after]
    return sorted(sorted(missing_indexes, key=compute_distance)[-surplus:], reverse=True)


def _iter_list_operations(
    before: list[Any], after: list[Any], path: FieldPath
) -> Iterator[Operation]:
    remaining = list(before)
    for i in _find_removed_indexes(before, after):
        del remaining[i]
        yield {"op": "remove", "path": format_pointer((*path, i))}
    for i, (old, new) in enumerate(zip(remaining, after, strict=False)):
        yield from iter_patch_operations(old, new, (*path, i))
    for i in reversed(range(len(after), len(remaining))):
        yield {"op": "remove", "path": format_pointer((*path, i))}
    yield from (
        {"op": "add", "path": format_pointer((*path, "-")), "value": item}
        for item in after[len(remaining) :]
    )


def _apply_merge_patch(data: Any, patch: Any) -> Any:
    """Apply an RFC 7386 `patch`: null removes, a mapping merges, and any other value replaces."""
    if not isinstance(patch, Mapping):
        return patch
    result = dict(data) if isinstance(data, Mapping) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _apply_merge_patch(result.get(key), value)
    return result


def apply_patch(data: Mapping[str, Any], patch: Iterable[Operation] | Mapping[str, Any]) -> Any:
    if isinstance(patch, Mapping):
        return _apply_merge_patch(data, patch)
    result = copy_unaliased(data)
    for operation in patch:
        try:
            result = jsonpatch.apply_patch(result, [copy_unaliased(operation)], in_place=True)
        except (jsonpatch.JsonPatchException, jsonpatch.JsonPointerException, TypeError) as error:
            # The library's message quotes the whole object, including env values.
            description = (
                f"{operation.get('op', 'the operation')} {operation.get('path', '')}".strip()
            )
            raise InputError(f"the patch does not apply: cannot {description}") from error
        if operation["op"] in ("copy", "move"):  # Each can double the object, or its depth.
            limits.check_parsed_size(result, "the patched object", limits.MAX_PATCHED_VALUES)
    return result


def apply_strategic_merge_patch(data: Mapping[str, Any], patch: Mapping[str, Any]) -> Any:
    """Apply `patch` to the built-in object `data`, as `kubectl patch` does by default."""
    return _merge_mapping(data, patch, (), data.get("kind"))


def _merge_mapping(data: Any, patch: Mapping[str, Any], path: FieldPath, kind: object) -> Any:
    directive = _get_directive(patch, path)
    if directive == "delete":
        return {}
    is_replaced = directive == "replace" or is_replaced_mapping(kind, path)
    result = dict(data) if isinstance(data, Mapping) and not is_replaced else {}
    if isinstance(retained_keys := patch.get("$retainKeys"), list):
        result = {name: value for name, value in result.items() if name in retained_keys}
    for name, value in patch.items():
        if str(name).startswith("$"):
            continue
        if value is None:
            result.pop(name, None)
        elif isinstance(value, Mapping):
            result[name] = _merge_mapping(result.get(name), value, (*path, name), kind)
        elif isinstance(value, list):
            result[name] = _merge_list(result.get(name), value, (*path, name), kind)
        else:
            result[name] = value
    return result


def _merge_list(data: Any, patch: list[Any], path: FieldPath, kind: object) -> list[Any]:
    key, directives = get_merge_key(path), [_get_directive(item, path) for item in patch]
    items = [item for item, directive in zip(patch, directives, strict=True) if not directive]
    if not key or "replace" in directives or not isinstance(data, list):
        return items
    if not all(isinstance(item, Mapping) and key in item for item in patch):
        raise InputError(
            f"the patch does not apply: each item of {format_field_path(path)} needs its {key}"
        )
    deleted_keys = [item[key] for item in patch if item.get("$patch")]
    result = [i for i in data if isinstance(i, Mapping) and i.get(key) not in deleted_keys]
    original_count, patched_indexes = len(result), []
    for item in items:
        index = next((i for i, old in enumerate(result) if old.get(key) == item[key]), len(result))
        old_item = result[index] if index < len(result) else None
        result[index : index + 1] = [_merge_mapping(old_item, item, (*path, index), kind)]
        patched_indexes.append(index)
    return [result[index] for index in _order_items(patched_indexes, original_count)]


def _order_items(patched_indexes: list[int], original_count: int) -> Iterator[int]:
    """Yield the indexes in the patch's order, each after the unpatched items that preceded it."""
    unpatched = [index for index in range(original_count) if index not in patched_indexes]
    for index in dict.fromkeys(patched_indexes):
        while unpatched and unpatched[0] < index < original_count:
            yield unpatched.pop(0)
        yield index
    yield from unpatched


def _get_directive(patch: Any, path: FieldPath) -> str | None:
    directive = patch.get("$patch") if isinstance(patch, Mapping) else None
    if directive not in (None, "delete", "replace"):
        location = format_field_path((*path, "$patch"))
        raise InputError(f'the patch does not apply: {location} must be "delete" or "replace"')
    return directive


class NotMergeableError(Exception):
    """A change that modifies the merge keys of a list's items."""


def create_strategic_merge_patch(
    before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    """Return the strategic merge patch from `before` to `after`, or raise NotMergeableError."""
    patch: dict[str, Any] = dict.fromkeys(name for name in before if name not in after)
    for name, value in after.items():
        if (old := before.get(name)) == value:
            continue
        if isinstance(old, Mapping) and isinstance(value, Mapping):
            patch[name] = create_strategic_merge_patch(old, value)
        elif name == _REPLACED_LIST_FIELD:
            patch[name] = [*value, {"$patch": "replace"}]
        elif old and (merge_key := get_merge_key((name,))):
            patch[name] = _diff_keyed_items(old, value, merge_key)
        else:
            patch[name] = value
    return patch


def _diff_keyed_items(before: list[Any], after: list[Any], key: str) -> list[dict[str, Any]]:
    if [item.get(key) for item in before] != [item.get(key) for item in after]:
        raise NotMergeableError
    changed = ((old, new) for old, new in zip(before, after, strict=True) if old != new)
    return [{key: new[key], **create_strategic_merge_patch(old, new)} for old, new in changed]
