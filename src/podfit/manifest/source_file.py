"""The text of a JSON or YAML file, and the values parsed from it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

import msgspec
import yaml

from podfit.errors import InputError
from podfit.manifest import concatenated_yaml, limits, yaml_parser

_JSON_START = re.compile(rb'\s*+(\[\s*+)?\{\s*+"')
_MAX_LENIENT_JSON_LENGTH = 1024**2
TRUNCATED_LIST_MESSAGE = "the list is cut off before its kind; save or copy it again, whole"
PARTIAL_LIST_MESSAGE = "this is one page of a longer list; get it again without a limit"


@dataclass(frozen=True)
class SourceFile:
    """A file's name and content. Its YAML node trees are parsed lazily."""

    file: str
    content: str = field(repr=False)
    is_pasted: bool = False
    """True if prompts, code fences or prose were replaced by blank lines."""

    @cached_property
    def is_templated(self) -> bool:
        return bool(yaml_parser.TEMPLATE_ACTION.search(self.content))

    @cached_property
    def documents(self) -> list[yaml.Node]:
        return [
            document
            for tree in yaml_parser.compose_documents(self.content)
            for document in concatenated_yaml.split_document(tree)
        ]


def is_json(data: bytes) -> bool:
    return bool(_JSON_START.match(data))


def build_json_error(error: Exception, data: bytes) -> InputError:
    if isinstance(error, RecursionError):
        return InputError(limits.TOO_DEEP_MESSAGE)
    if isinstance(error, UnicodeDecodeError):
        return InputError("is not UTF-8 or UTF-16 text")
    if match := re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error)):
        return InputError(
            f"not valid JSON: {match[1]}", line=data.count(b"\n", 0, int(match[2])) + 1
        )
    if "truncated" in str(error):
        return InputError(
            "the JSON is cut off; save or copy it again, whole", line=data.count(b"\n") + 1
        )
    return InputError(f"not valid JSON: {error}")


def parse_documents(text: SourceFile) -> list[Any]:
    """Return the value of each YAML document, or of each concatenated JSON value, in `text`."""
    if is_json_text(text):
        documents = _parse_json(text)
    else:
        documents = list(map(yaml_parser.construct_value, text.documents))
        for value, tree in zip(documents, text.documents, strict=True):
            if _is_truncated_list(value):
                last_line = min(tree.end_mark.line, text.content.rstrip().count("\n")) + 1
                raise InputError(TRUNCATED_LIST_MESSAGE, line=last_line)
    if any(map(is_partial_list, documents)):
        raise InputError(PARTIAL_LIST_MESSAGE)
    return documents


def is_json_text(text: SourceFile) -> bool:
    """Return True if `text` is JSON. JSON values separated by `---` count as YAML."""
    return is_json(text.content.encode()) and "\n---" not in text.content


def _parse_json(text: SourceFile) -> list[Any]:
    data = text.content.encode()
    try:
        documents: list[Any] = msgspec.json.Decoder().decode_lines(data)
    except (msgspec.DecodeError, RecursionError) as error:
        if lenient_documents := _parse_lenient_json(text):
            return lenient_documents
        raise build_json_error(error, data) from error
    level = documents
    for _ in range(limits.MAX_NESTING):
        children = (
            node.values() if type(node) is dict else node
            for node in level
            if type(node) in (dict, list)
        )
        level = list(chain.from_iterable(children))
    if any(type(value) in (dict, list) for value in level):
        raise build_json_error(RecursionError(), data)
    return documents


def _parse_lenient_json(text: SourceFile) -> list[Any]:
    """Parse invalid JSON, such as a manifest with a trailing comma, as YAML, as kubectl does."""
    if len(text.content) > _MAX_LENIENT_JSON_LENGTH:
        return []
    try:
        documents = list(map(yaml_parser.construct_value, text.documents))
    except InputError:
        return []
    are_objects = all(
        isinstance(document, dict) and {"apiVersion", "kind"} <= document.keys()
        for document in documents
    )
    return documents if are_objects else []


def _is_truncated_list(value: Any) -> bool:
    """Detect a truncated list that is still valid YAML by its `kind`, which kubectl writes last."""
    if not isinstance(value, dict) or not {"apiVersion", "items"} <= value.keys():
        return False
    return value.get("kind") in (None, "L", "Li", "Lis")


def is_partial_list(value: object) -> bool:
    """Return True for a list with a continue token, which the Python client calls `_continue`."""
    metadata = value.get("metadata") if isinstance(value, Mapping) and "items" in value else None
    return isinstance(metadata, Mapping) and any(map(metadata.get, ("continue", "_continue")))
