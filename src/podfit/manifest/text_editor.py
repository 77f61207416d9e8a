"""Edits a manifest's source text, and preserves its comments, key order and layout.

It splices the text because a round trip through ruamel.yaml also rewrites lines that the change
does not touch (padded or wrapped flow style, mixed list indentation, `null`, aligned values), and
drops the comment that follows a removed key.
"""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import yaml

from podfit.errors import InputError
from podfit.kube.model.meta import FieldPath
from podfit.manifest import source_file, yaml_parser
from podfit.manifest.document import Manifest
from podfit.manifest.source_file import SourceFile

_LINE_BREAK = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_NON_WHITESPACE = re.compile(r"\S")
_Splice = tuple[int, int, str]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Quote strings that kubectl would parse as another type, such as `y` or `1e3`."""
        style = None if isinstance(yaml_parser.parse_plain_scalar(text), str) else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)
# A library caller's mapping may hold anything in the fields that podfit does not read.
_Dumper.add_multi_representer(object, lambda dumper, value: dumper.represent_text(str(value)))


def format_yaml(value: object, *, flow: bool = False) -> str:
    if flow:  # Dump inside a list, so that scalars get flow-style quoting.
        return yaml.dump(
            [value],
            Dumper=_Dumper,
            default_flow_style=True,
            sort_keys=False,
            allow_unicode=True,
            width=10**6,
        ).strip()[1:-1]
    return yaml.dump(
        value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10**6
    ).rstrip("\n")


def _detect_newline(content: str) -> str:
    return "\r\n" if "\r\n" in content else "\n"


@lru_cache(maxsize=4)  # Called once for each object of the same file.
def compute_line_offsets(content: str) -> list[int]:
    """Return the offset of each line, by YAML's line breaks, followed by `len(content)`."""
    return [0, *(match.end() for match in _LINE_BREAK.finditer(content)), len(content)]


class _Editor:
    def __init__(self, content: str, *, is_json: bool = False) -> None:
        self._content, self._is_json = content, is_json
        self._line_offsets = compute_line_offsets(content)
        self._newline = _detect_newline(content)
        self.splices: list[_Splice] = []

    def apply_splices(self) -> str:
        content = self._content
        for start, end, text in sorted(self.splices, key=lambda splice: splice[:2])[::-1]:
            content = content[:start] + text.replace("\n", self._newline) + content[end:]
        return content

    def expand_affected_aliases(self, root: yaml.Node) -> str:
        """Return the original text, with each alias expanded if a splice modifies its anchor."""
        modified_anchors = {
            self._get_start_offset(node): node
            for node in _iter_descendants(root)
            if self._content.startswith("&", self._get_start_offset(node))
            and any(
                start <= self._get_end_offset(node) and self._get_start_offset(node) <= end
                for start, end, _ in self.splices
            )
        }
        editor, anchors = _Editor(self._content), {}
        for token in yaml.scan(self._content, Loader=yaml.SafeLoader):
            if isinstance(token, yaml.AnchorToken):
                anchors[token.value] = modified_anchors.get(token.start_mark.index)
            elif isinstance(token, yaml.AliasToken) and (node := anchors.get(token.value)):
                value = format_yaml(yaml_parser.construct_value(node), flow=True)
                editor.splices.append((token.start_mark.index, token.end_mark.index, value))
        return editor.apply_splices()

    def _get_start_offset(self, node: yaml.Node) -> int:
        return int(self._line_offsets[node.start_mark.line] + node.start_mark.column)

    def _get_end_offset(self, node: yaml.Node, min_offset: int = 0) -> int:
        """Return the end offset of `node`. A block's `end_mark` would include trailing comments."""
        # An alias: the node's marks are its anchor's.
        if self._get_start_offset(node) < min_offset:
            alias = re.compile(r"\*[^\s,\]}]+").search(self._content, min_offset)
            return alias.end() if alias else min_offset
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            return self._list_entry_spans(node)[-1][1]
        end = self._line_offsets[node.end_mark.line] + node.end_mark.column
        return max(len(self._content[:end].rstrip()), self._get_start_offset(node))

    def _list_entry_spans(self, node: yaml.CollectionNode) -> list[tuple[int, int]]:
        """Return the start and end offset of each entry of `node`, including its key or dash."""
        spans: list[tuple[int, int]] = []
        offset = self._get_start_offset(node)
        for entry in node.value:
            if isinstance(node, yaml.MappingNode):
                start = self._get_start_offset(entry[0])
                offset = self._get_end_offset(entry[1], self._get_end_offset(entry[0]))
            else:
                dash = (
                    None
                    if node.flow_style
                    else re.compile(r"(?m)(?:\A|^ *|(?<=- ))(-)\s").search(
                        self._content, offset - node.start_mark.column * (not spans)
                    )
                )
                start, offset = (
                    dash.start(1) if dash else self._get_start_offset(entry),
                    self._get_end_offset(entry, offset),
                )
            spans.append((start, offset))
        return spans

    def _find_line_end(self, offset: int) -> int:
        match = _LINE_BREAK.search(self._content, offset)
        return match.start() if match else len(self._content)

    def _get_column(self, offset: int) -> int:
        return offset - max(self._content.rfind("\n", 0, offset) + 1, 0)

    def _format_inline(self, value: object) -> str:
        return (
            json.dumps(value, ensure_ascii=False)
            if self._is_json
            else format_yaml(value, flow=True)
        )

    def _format_entry(self, node: yaml.CollectionNode, key: Any, value: object, start: int) -> str:
        entry = {key: value} if isinstance(node, yaml.MappingNode) else [value]
        if node.flow_style:
            return self._format_inline(entry)[1:-1]
        return format_yaml(entry).replace("\n", "\n" + " " * self._get_column(start))

    def edit_node(self, node: yaml.Node, after: Any) -> bool:
        """Add the splices that change `node` to `after`.

        Return False if it needs a full rewrite.
        """
        before = yaml_parser.construct_value(node)
        if before == after:
            return True
        if (
            not isinstance(node, yaml.CollectionNode)
            or not (before and after)
            or type(before) is not type(after)
        ):
            return False
        spans = self._list_entry_spans(node)
        if isinstance(node, yaml.MappingNode):
            keys: list[Any] = [yaml_parser.parse_key(key) for key, _ in node.value]
            if "<<" in keys and before.keys() - after.keys():
                return False
            retained_keys = {i: key for i, key in enumerate(keys) if key in after or key == "<<"}
            added_keys = [
                key
                for key in after
                if key not in keys and (key not in before or before[key] != after[key])
            ]
            children = [value for _, value in node.value]
        else:
            retained_keys, children = _map_retained_indexes(before, after), node.value
            added_keys = list(range(len(retained_keys), len(after)))
        if not retained_keys and not added_keys:
            return False
        for i, key in retained_keys.items():
            if key != "<<":
                self._edit_entry(node, children[i], key, after[key], spans[i])
        self._add_and_remove_entries(
            node,
            spans,
            retained_keys,
            [self._format_entry(node, key, after[key], spans[0][0]) for key in added_keys],
        )
        return True

    def _edit_entry(
        self,
        parent: yaml.CollectionNode,
        child: yaml.Node,
        key: Any,
        value: Any,
        span: tuple[int, int],
    ) -> None:
        is_defined_here = self._get_start_offset(child) >= span[0]
        if yaml_parser.construct_value(child) == value or (
            is_defined_here and self.edit_node(child, value)
        ):
            return
        if (
            is_defined_here
            and isinstance(child, yaml.ScalarNode)
            and child.value
            and not isinstance(value, dict | list)
        ):
            self.splices.append(
                (self._get_start_offset(child), span[1], self._format_inline(value))
            )
        else:
            self.splices.append((*span, self._format_entry(parent, key, value, span[0])))

    def _add_and_remove_entries(
        self,
        node: yaml.CollectionNode,
        spans: list[tuple[int, int]],
        retained_keys: Mapping[int, Any],
        new_entries: list[str],
    ) -> None:
        separator = ", " if node.flow_style else "\n" + " " * self._get_column(spans[0][0])

        def get_entry_end(i: int) -> int:
            return spans[i][1] if node.flow_style else self._find_line_end(spans[i][1])

        if not retained_keys:
            self.splices.append((spans[0][0], get_entry_end(-1), separator.join(new_entries)))
            return
        if (first_retained := min(retained_keys)) > 0:
            # Delete only up to the next token, which may be a comment on the retained entry.
            next_token = _NON_WHITESPACE.search(self._content, get_entry_end(first_retained - 1))
            end = (
                spans[first_retained][0]
                if node.flow_style or not next_token
                else next_token.start()
            )
            self.splices.append((spans[0][0], end, ""))
        self.splices += (
            (get_entry_end(i - 1), get_entry_end(i), "")
            for i in range(first_retained, len(spans))
            if i not in retained_keys
        )
        if new_entries:
            self.splices.append(
                (
                    get_entry_end(-1),
                    get_entry_end(-1),
                    "".join(separator + entry for entry in new_entries),
                )
            )


def _iter_descendants(node: yaml.Node) -> Iterator[yaml.Node]:
    yield node
    if isinstance(node, yaml.CollectionNode):
        for entry in node.value:
            yield from _iter_descendants(entry[1] if isinstance(node, yaml.MappingNode) else entry)


def _map_retained_indexes(before: list[Any], after: list[Any]) -> dict[int, int]:
    """Return a mapping from the old index to the new index of each retained item."""
    retained = list(range(len(before)))
    for i in reversed(range(len(before))):
        if len(retained) > len(after) and before[i] not in after:
            retained.remove(i)
    return {old: new for new, old in enumerate(retained[: len(after)])}


def _replace_at_path(value: Any, path: FieldPath, replacement: object) -> Any:
    if not path:
        return replacement
    copy = value.copy()
    copy[path[0]] = _replace_at_path(value[path[0]], path[1:], replacement)
    return copy


def render_before_and_after(manifest: Manifest, data: Mapping[str, Any]) -> tuple[str, str]:
    """Return the file's content before and after the object of `manifest` is changed to `data`."""
    if not (text := manifest.location.source_file):
        return f"{format_yaml(manifest.data)}\n", f"{format_yaml(data)}\n"
    before, after = text.content, edit_source_file(manifest, data).content
    return (before.lstrip("\r\n"), after.lstrip("\r\n")) if text.is_pasted else (before, after)


def edit_source_file(manifest: Manifest, data: Mapping[str, Any]) -> SourceFile:
    """Return the source file of `manifest` with its object changed to `data`.

    Pasted text keeps its line numbers.
    """
    location, text = manifest.location, manifest.location.source_file
    assert text, "manifest must have a source file"
    values = source_file.parse_documents(text)
    data = location.source_map.build_source(data) if location.source_map else data
    values[location.document_index] = _replace_at_path(
        values[location.document_index], location.path, data
    )
    leading_newlines = "\n" * text.content.count(
        "\n", 0, len(text.content) - len(text.content.lstrip())
    )
    is_json = source_file.is_json_text(text)
    if is_json and _has_standard_json_layout(text):  # Serializing also indents new fields.
        return SourceFile(
            text.file,
            f"{leading_newlines}{_format_json(values, text)}{_detect_newline(text.content)}",
        )
    with suppress(InputError, yaml.YAMLError):
        if spliced := _splice_document(text, location.document_index, values):
            return spliced
    non_empty_values = [value for value in values if value is not None]
    serialized = (
        _format_json(non_empty_values, text)
        if is_json
        else "\n---\n".join(map(format_yaml, non_empty_values))
    )
    return SourceFile(text.file, f"{leading_newlines}{serialized}\n")


@lru_cache(maxsize=1)  # Called for each fix of each pod in the same file.
def _has_standard_json_layout(text: SourceFile) -> bool:
    return _format_json(source_file.parse_documents(text), text) == text.content.strip()


def _format_json(values: list[Any], original: SourceFile) -> str:
    indent = match[1] if (match := re.search(r"\n([ \t]+)", original.content)) else None
    dumped = "\n".join(json.dumps(value, indent=indent, ensure_ascii=False) for value in values)
    return dumped.replace("\n", _detect_newline(original.content))


def _splice_document(text: SourceFile, document_index: int, values: list[Any]) -> SourceFile | None:
    """Return `text` with one document edited, or None if the result does not parse to `values`."""
    root = text.documents[document_index]
    editor = _Editor(text.content, is_json=source_file.is_json_text(text))
    if not editor.edit_node(root, values[document_index]):
        return None
    result = SourceFile(text.file, editor.apply_splices())
    with suppress(InputError):
        if source_file.parse_documents(result) == values:
            return result
    # The change is inside an anchor, and must not affect the aliases of that anchor.
    expanded = editor.expand_affected_aliases(root)
    return (
        None
        if expanded == text.content
        else _splice_document(SourceFile(text.file, expanded), document_index, values)
    )
