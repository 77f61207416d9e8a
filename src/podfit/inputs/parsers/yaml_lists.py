"""Parses kubectl's YAML lists item by item, to bound memory use."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import ryaml

from podfit.errors import InputError
from podfit.inputs.discovery import files
from podfit.manifest import yaml_parser

_HEAD = re.compile(rb"\s*+(?:---\r?\n)?apiVersion: [\w./]+\r?\nitems:(?: null| \[\])?(?=\r?\n)")
_TAIL = re.compile(rb"\nkind: (\w*List)\r?(?:\nmetadata:.*(?:\n  (?!continue: \w).*){0,9})?\s*")
_ANCHOR, _ALIAS = (re.compile(sign + rb"([\w-]+|\S)") for sign in (b"&", rb"\*"))
_COLLECTION_TOKENS = (b"[", b"{", b"- ", b"-\t", b"? ", b"?\t")
_MAX_COLLECTION_TOKENS = 1000
_MAX_ITEM_BYTES = 512 * 1024


class ListSpan(NamedTuple):
    kind: str
    start: int
    end: int


def find_list_spans(data: bytes) -> list[ListSpan] | None:
    """Return the span of each list in `data`, or None if `data` contains anything else."""
    spans: list[ListSpan] = []
    offset = 0
    while offset < len(data):
        if not (head := _HEAD.match(data, offset)):
            return None
        if not (tail := _TAIL.match(data, max(data.find(b"\nkind: ", head.end()), 0))):
            return None
        start = data.find(b"\n", head.end())
        if start < tail.start() and not data.startswith(b"\n- ", start):
            return None
        spans.append(ListSpan(tail[1].decode(), start, tail.start()))
        offset = tail.end()
    return spans


def iter_items(data: bytes, span: ListSpan) -> Iterator[object]:
    """Yield each item in `span`, wrapped in a list."""
    offset = span.start
    while offset < span.end:
        end = data.find(b"\n- ", offset + 1, span.end)
        end = span.end if end < 0 else end
        try:
            yield _parse_item(data[offset : end + 1])
        except InputError as error:
            line = data.count(b"\n", 0, offset) + (error.line or 2)
            raise InputError(error.cause, line=line) from error
        offset = end


def _parse_item(item: bytes) -> object:
    """Parse `item`. ryaml is ten times as fast, but differs from kubectl on handwritten scalars."""
    if b"\n    uid: " in item and _is_safe_for_ryaml(item):
        with suppress(ryaml.InvalidYamlError, UnicodeDecodeError):
            return ryaml.loads(item.decode())
    trees = yaml_parser.compose_documents(files.decode_text(item), max_aliased_values=0)
    return list(map(yaml_parser.construct_value, trees))


def _is_safe_for_ryaml(item: bytes) -> bool:
    """Return False if `item` may have deep nesting or aliases, which crash ryaml.

    Its size and its number of collection tokens bound its depth.
    """
    if len(item) > _MAX_ITEM_BYTES:
        return False
    if sum(map(item.count, _COLLECTION_TOKENS)) - item.count(b"{}") > _MAX_COLLECTION_TOKENS:
        return False
    return b"&" not in item or set(_ANCHOR.findall(item)).isdisjoint(_ALIAS.findall(item))
