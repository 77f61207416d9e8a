"""Builds short diffs of manifest changes. A diff quotes scheduling fields only."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any, NamedTuple

import yaml
from msgspec import inspect

from podfit.errors import InputError
from podfit.kube.model.meta import KubeObject, Ref, get_type_info
from podfit.manifest import excerpts, text_editor, yaml_parser
from podfit.manifest.document import Manifest
from podfit.manifest.source_file import SourceFile

_AUTOJUNK_THRESHOLD = 500
# The syntax allowed between two scalars on a line: punctuation, anchors and aliases.
_SYNTAX = re.compile(r"(?:[-\s\[\]{},:]|[&*][\w-]++)*+")
_BARE_SYNTAX = re.compile(r"[-\s\[\]{},]*")
_COMMENT = re.compile(r"(?:^|\s)#.*")

_Hunk = tuple[range, range]
"""A range of old line indexes, and the range of new lines that replaces it."""


class HunkHeader(NamedTuple):
    """The location of a hunk: a line of `file`, or the object itself if `file` is None."""

    file: str | None
    line: int = 0


Diff = list[HunkHeader | str]


def format_diff(diff: Diff, ref: Ref) -> list[str]:
    def format_header(header: HunkHeader) -> str:
        return f"@@ {header.file}:{header.line}" if header.file else f"@@ {ref}"

    return [format_header(line) if isinstance(line, HunkHeader) else line for line in diff]


def build_diff(manifest: Manifest, data: Mapping[str, Any]) -> Diff:
    """Return the diff from `manifest` to `data`.

    The diff quotes the source lines without comments if they contain only scheduling fields.
    Otherwise, as when a whole container is on one line, those fields are serialized again.
    """
    if manifest.location.source_file:
        with suppress(InputError):  # Not all JSON is YAML.
            if lines := _diff_source_lines(manifest, manifest.location.source_file, data):
                return lines
    before, after = (
        text_editor.format_yaml(select_scheduling_fields(version, type(manifest.obj))).splitlines()
        for version in _prune_unchanged_keys(manifest.data, data)
    )
    return list(_render_hunks(_compute_hunks(before, after), before, after, HunkHeader(None)))


def _prune_unchanged_keys(before: Any, after: Any) -> tuple[Any, Any]:
    """Keep only the keys on the path to the change, because serializing YAML is slow."""
    if isinstance(before, Mapping) and isinstance(after, Mapping) and before.keys() == after.keys():
        match [key for key in before if before[key] != after[key]]:
            case [key]:
                old, new = _prune_unchanged_keys(before[key], after[key])
                return {key: old}, {key: new}
    return before, after


def _diff_source_lines(manifest: Manifest, text: SourceFile, data: Mapping[str, Any]) -> Diff:
    """Return the diff of the source lines, or an empty list if a changed line is not quotable."""
    excerpt = excerpts.extract_excerpt(
        text, manifest.location.document_index, manifest.location.path
    )
    text = excerpt.source_file
    location = replace(
        manifest.location,
        source_file=text,
        document_index=excerpt.document_index,
        path=excerpt.path,
    )
    manifest = replace(manifest, location=location)
    edited_text = text_editor.edit_source_file(manifest, data)
    hunks = _compute_hunks(text.content.splitlines(), edited_text.content.splitlines())
    if not hunks:
        return []
    last_old, last_new = hunks[-1]
    before = _list_quotable_lines(text, manifest, manifest.data, last_old.stop)
    after = _list_quotable_lines(edited_text, manifest, data, last_new.stop)
    for old, new in hunks:
        if None in (*before[old.start : old.stop], *after[new.start : new.stop]):
            return []
    before_lines, after_lines = ([line or "" for line in lines] for lines in (before, after))
    return list(
        _render_hunks(
            hunks, before_lines, after_lines, HunkHeader(text.file, excerpt.line_offset + 1)
        )
    )


def _list_quotable_lines(
    text: SourceFile, manifest: Manifest, data: Mapping[str, Any], end: int
) -> list[str | None]:
    """Return the lines before index `end`, with None for each that has non-scheduling fields."""
    location = manifest.location
    fields: Any = select_scheduling_fields(data, type(manifest.obj))
    fields.pop("status", None)  # Status messages can contain arbitrary text.
    if location.source_map:
        fields = location.source_map.select_source_fields(fields)
    for step in reversed(location.path):
        fields = {step: fields}
    columns: dict[int, set[tuple[int, int]]] = defaultdict(set)
    for document in text.documents[location.document_index : location.document_index + 1]:
        for scalar in _iter_selected_scalars(document, fields):
            start_mark, end_mark = scalar.start_mark, scalar.end_mark
            if start_mark.line == end_mark.line:
                columns[start_mark.line].add((start_mark.column, end_mark.column))
    lines, first_index = text.content.splitlines(), min([end, *columns])
    return [None] * first_index + [
        _sanitize_line(lines[i], sorted(columns[i])) for i in range(first_index, end)
    ]


def _iter_selected_scalars(node: yaml.Node, fields: Any) -> Iterator[yaml.ScalarNode]:
    """Yield the keys and values under `node` that are also in `fields`."""
    if not isinstance(fields, Mapping | list):
        if isinstance(node, yaml.ScalarNode):
            yield node
        return
    selected = fields if isinstance(fields, Mapping) else dict(enumerate(fields))
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            if (name := yaml_parser.parse_key(key)) in selected:
                yield key
                yield from _iter_selected_scalars(value, selected[name])
    elif isinstance(node, yaml.SequenceNode):
        for index in selected.keys() & range(len(node.value)):
            yield from _iter_selected_scalars(node.value[index], selected[index])


def _sanitize_line(line: str, scalar_spans: Sequence[tuple[int, int]]) -> str | None:
    """Return `line` without its comment, or None if it has content outside `scalar_spans`."""
    offset, syntax = 0, _SYNTAX if scalar_spans else _BARE_SYNTAX
    for start, end in scalar_spans:
        if not syntax.fullmatch(line, offset, start):
            return None
        offset = end
    rest = _COMMENT.sub("", line[offset:])
    return (line[:offset] + rest).rstrip() if syntax.fullmatch(rest) else None


def _compute_hunks(before: list[str], after: list[str]) -> list[_Hunk]:
    # Trim the common prefix and suffix first, because SequenceMatcher takes quadratic time.
    differing = (i for i, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
    start = next(differing, min(len(before), len(after)))
    before, after = before[start:], after[start:]
    while before and after and before[-1] == after[-1]:
        del before[-1], after[-1]
    matcher = SequenceMatcher(None, before, after, autojunk=len(before) > _AUTOJUNK_THRESHOLD)
    return [
        (range(start + old_start, start + old_end), range(start + new_start, start + new_end))
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        if tag != "equal"
    ]


def _render_hunks(
    hunks: list[_Hunk], before: list[str], after: list[str], origin: HunkHeader
) -> Iterator[HunkHeader | str]:
    """Yield the headers and lines of `hunks`. `origin` is the location of the first line."""
    context: Diff = []
    for old, new in hunks:
        changed_lines = [
            *(f"-{before[i]}" for i in old if before[i]),
            *(f"+{after[i]}" for i in new if after[i]),
        ]
        if changed_lines:
            header = HunkHeader(origin.file, origin.line + old.start) if origin.file else origin
            previous_context, context = (
                context,
                [header, *_find_parent_line(after[: new.start], changed_lines[0][1:])],
            )
            yield from (line for line in context if line not in previous_context)
            yield from changed_lines


def _find_parent_line(preceding_lines: list[str], changed_line: str) -> list[str]:
    """Return the parent key of `changed_line` as a context line, or an empty list."""
    for line in reversed(preceding_lines):
        key, colon, rest = line.partition(":")
        if (
            colon
            and _measure_indent(line) < _measure_indent(changed_line)
            and rest.strip()[:1] in ("", "{", "[")
        ):
            return [f" {key}:"]
    return []


def _measure_indent(line: str) -> int:
    return len(line) - len(line.lstrip(" -"))


def select_scheduling_fields(data: Mapping[str, Any], model: type[KubeObject]) -> dict[str, Any]:
    """Return the fields of `data` that `model` declares, in their original order and spelling."""
    return {"kind": model.__name__, **_select_modelled_fields(data, get_type_info(model))}


def _select_modelled_fields(value: Any, expected: inspect.Type) -> Any:
    match expected, value:
        case inspect.UnionType(types=options), Mapping() | list():
            return _select_modelled_fields(value, options[0])
        case inspect.StructType(fields=fields), Mapping():
            types = {field.encode_name: field.type for field in fields}
            return {
                key: _select_modelled_fields(child, types[key]) if key in types else {}
                for key, child in value.items()
                if key in types or child == {}  # Such as `emptyDir: {}`, which has no data.
            }
        case inspect.DictType(value_type=child), Mapping():
            return {key: _select_modelled_fields(item, child) for key, item in value.items()}
        case inspect.VarTupleType(item_type=child), list() | tuple():
            return [_select_modelled_fields(item, child) for item in value]
    return None if isinstance(value, Mapping | list | tuple) else value
