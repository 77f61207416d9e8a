"""Extracts one object's text from a large file, so that a diff does not reparse the whole file."""

import re
from contextlib import suppress
from functools import lru_cache

import yaml
from msgspec import Struct

from podfit.errors import InputError
from podfit.kube.model.meta import FieldPath
from podfit.manifest import yaml_parser
from podfit.manifest.source_file import SourceFile
from podfit.manifest.text_editor import compute_line_offsets

_ANCHOR = re.compile(r"(?<![^\s\[{,])&[\w-]")


class Excerpt(Struct, frozen=True):
    """A shortened source file in which the object's own lines are unchanged."""

    source_file: SourceFile
    document_index: int
    path: FieldPath
    line_offset: int = 0
    """The object's line number in the file minus its line number in the excerpt."""

    @property
    def node(self) -> yaml.Node:
        return _get_node(self.source_file.documents[self.document_index], self.path)


@lru_cache(maxsize=1)  # Called once for each fix of the same object.
def extract_excerpt(text: SourceFile, document_index: int, path: FieldPath) -> Excerpt:
    """Return an excerpt with the object at `path`, or the whole file if it would parse
    differently.
    """
    whole_file = Excerpt(text, document_index, path)
    with suppress(InputError, LookupError):
        excerpt = _remove_sibling_items(_extract_document(text, document_index, path))
        if excerpt == whole_file or yaml_parser.construct_value(
            excerpt.node
        ) == yaml_parser.construct_value(whole_file.node):
            return excerpt
    return whole_file


def _extract_document(text: SourceFile, document_index: int, path: FieldPath) -> Excerpt:
    if len(text.documents) == 1:
        return Excerpt(text, document_index, path)
    first_line, *next_starts = (
        tree.start_mark.line for tree in text.documents[document_index : document_index + 2]
    )
    line_offsets = compute_line_offsets(text.content)
    lines = text.content[
        line_offsets[first_line] : line_offsets[next_starts[0] if next_starts else -1]
    ]
    return Excerpt(_build_document_file(text.file, lines), 0, path, first_line - 1)


@lru_cache(maxsize=1)  # A list of many objects is then parsed only once.
def _build_document_file(file: str, lines: str) -> SourceFile:
    return SourceFile(file, f"---\n{lines}")


def _remove_sibling_items(excerpt: Excerpt) -> Excerpt:
    """Remove the object's siblings but the first and last, which keep the list's syntax valid."""
    text, path = excerpt.source_file, excerpt.path
    if not (path and isinstance(index := path[-1], int)) or _has_anchors(text):
        return excerpt
    marks = [
        item.start_mark
        for item in _get_node(text.documents[excerpt.document_index], path[:-1]).value
    ]
    new_index, last_index = min(index, 1), len(marks) - 1
    line_offsets = compute_line_offsets(text.content)
    head_end, item_start, item_end, tail_start = (
        line_offsets[marks[i].line] + marks[i].column
        for i in (new_index, index, min(index + 1, last_index), last_index)
    )
    shortened = SourceFile(
        text.file,
        text.content[:head_end] + text.content[item_start:item_end] + text.content[tail_start:],
    )
    line_offset = excerpt.line_offset + marks[index].line - marks[new_index].line
    return Excerpt(shortened, excerpt.document_index, (*path[:-1], new_index), line_offset)


@lru_cache(maxsize=1)
def _has_anchors(text: SourceFile) -> bool:
    """Return True if `text` has YAML anchors, through which editing one item can affect another."""
    return bool(_ANCHOR.search(text.content))


def _get_node(node: yaml.Node, path: FieldPath) -> yaml.Node:
    for step in path:
        if isinstance(node, yaml.MappingNode):
            node = yaml_parser.resolve_mapping(node)[str(step)][1]
        else:
            node = node.value[step]
    return node
