"""Parses the options file of `podfit try`."""

import re
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from podfit.errors import InputError
from podfit.inputs.discovery import files, sections
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.kube.model.meta import parse_error_path
from podfit.manifest import limits, source_file
from podfit.manifest.document import UNKNOWN_LOCATION, SourceLocation

MAX_REPLICAS = limits.MAX_REPLICAS
_ONE_DOCUMENT_MESSAGE = "must be one document, with a list of `options`"
# The file may be unrelated and sensitive, so errors omit its values and any unusual key.
_QUOTED_INPUT = re.compile(
    r"(?:(?<=Invalid enum value) |(?<=unknown field) (?!`[A-Za-z_-]+`(?: - at|$)))"
    r".*?(?= - at `\$|$)",
    re.DOTALL,
)


class _StrictStruct(Struct, forbid_unknown_fields=True, frozen=True):
    pass


class Target(_StrictStruct, frozen=True):
    kind: str
    name: str
    namespace: str | None = None


class ChangeSpec(_StrictStruct, frozen=True):
    target: Target | None = None
    patch: list[dict[str, Any]] | dict[str, Any] | None = None
    create: dict[str, Any] | None = None
    delete: Target | None = None

    def __post_init__(self) -> None:
        if sum(part is not None for part in (self.patch, self.create, self.delete)) != 1:
            raise ValueError("A change has exactly one of `patch`, `create` and `delete`")
        if self.create and not isinstance(self.create.get("metadata", {}), dict):
            raise ValueError("The `metadata` of the object in `create` must be a mapping")
        if self.create and "name" in self.create:
            raise ValueError("The `name` of the object in `create` belongs under `metadata`")


class Option(_StrictStruct, frozen=True):
    name: str | int
    changes: list[ChangeSpec] | None = None
    replicas: Annotated[int, Meta(ge=1, le=MAX_REPLICAS)] = 1


class Goal(_StrictStruct, frozen=True):
    nodes: str | dict[str, str] | None = None
    resources: list[str] | str | None = None
    claims: list[str] | str | None = None
    keeps: list[str] | str | None = None


class Options(_StrictStruct, frozen=True):
    options: Annotated[list[Option], Meta(min_length=1)]
    goal: Goal | None = None
    version: Literal[1] = 1


def parse_options(data: object, location: SourceLocation = UNKNOWN_LOCATION) -> Options:
    limits.check_parsed_size(data, "the options")
    try:
        return msgspec.convert({"options": data} if isinstance(data, list) else data, Options)
    except msgspec.ValidationError as error:
        path = parse_error_path(error)
        redacted = _QUOTED_INPUT.sub("", str(error))
        cause = f"not an options file: {redacted.replace('`$.', '`')}"
        raise InputError(cause, file=location.file, line=location.get_line(path)) from error


def parse_options_text(title: str, content: str) -> Options:
    try:
        parsed_sections = sections.parse_sections(
            title, content, _parse_section, SkippedInputCollector()
        )
    except InputError as error:
        raise error.with_default_file(title) from error
    if len(parsed_sections) > 1:
        raise InputError(_ONE_DOCUMENT_MESSAGE, file=title)
    return parsed_sections[0]


def _parse_section(section: sections.Section) -> Options:
    documents = [
        (i, value)
        for i, value in enumerate(source_file.parse_documents(section.source_file))
        if value is not None
    ]
    if len(documents) != 1:
        raise InputError(_ONE_DOCUMENT_MESSAGE)
    return parse_options(documents[0][1], SourceLocation(section.source_file, documents[0][0]))


def read_options_file(path: str) -> Options:
    try:
        return parse_options_text(
            files.format_title(path), files.decode_text(files.read_utf8(path))
        )
    except InputError as error:
        raise error.with_default_file(files.format_title(path)) from error
