"""Splits a file or pasted text into sections, parses each, and skips the unrecognized ones."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from podfit.errors import InputError
from podfit.inputs.discovery import files, format_detection, unrecognized
from podfit.inputs.discovery.format_detection import InputFormat
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.manifest import limits
from podfit.manifest.source_file import SourceFile

T = TypeVar("T")
_DESCRIPTION = re.compile(r"(?:\A\s*+|\n)Name:\s")
_DESCRIPTION_FIELD = re.compile(
    r"^[ \t]*+(?:Allocatable|Non-terminated Pods|QoS Class):(?!.*[a-z] [a-z]+ [a-z])", re.MULTILINE
)
_POSSIBLE_TYPED_NODE = re.compile(r"\s*+(?:[-*] )?(?:[a-z0-9.-]++\s*$|[\w.-]++[\s:,;]*+[\w./-]*+=)")
_NUMBERED_NODE = re.compile(r"^[ \t*-]*+[\w.]*[\d-][\w.-]*+ *:.*=", re.MULTILINE)


class Section(NamedTuple):
    input_format: InputFormat
    source_file: SourceFile
    """The section without prompts and code fences, padded to keep its line numbers."""


class _LineBlock(NamedTuple):
    first_line: int
    content: str


def build_too_large_error() -> InputError:
    return InputError(
        f"is larger than the limit of {limits.MAX_TEXT_BYTES // 1024**2} MiB "
        "for all but a cluster's lists, just as kubectl prints them"
    )


def decode_within_limits(data: bytes) -> str:
    if len(data) > limits.MAX_TEXT_BYTES:
        raise build_too_large_error()
    if data.count(b"\n") > limits.MAX_LINES:
        raise InputError(f"has more than the limit of {limits.MAX_LINES:,} lines")
    return files.decode_text(data)


def parse_sections(
    title: str, content: str, parse: Callable[[Section], T], skipped: SkippedInputCollector
) -> list[T]:
    """Return `parse(section)` for each section of `content`, and record the rest in `skipped`.

    Raises InputError if a section is malformed, or if `parse` rejects every section.
    """
    sections, skipped_blocks = _split_sections(title, content)
    results: list[T] = []
    sized_errors: list[tuple[int, InputError]] = []
    has_typed_nodes = False
    for section in sorted(sections, key=_is_possibly_prose):
        if results and _is_possibly_prose(section):
            skipped_blocks.append(_to_line_block(section))
            continue
        has_typed_nodes |= section.input_format is InputFormat.TYPED_NODES
        try:
            results.append(parse(section))
        except InputError as error:
            if unrecognized.is_malformed(section.input_format, section.source_file.content, error):
                if results or (len(sections) == 1 and not skipped_blocks):
                    raise
                return [_parse_unsplit(SourceFile(title, content), parse, error)]
            skipped_blocks.append(_to_line_block(section))
            sized_errors.append((len(skipped_blocks[-1].content), error))
    if not results:
        if format_detection.detect_format(content) is InputFormat.EVENT:
            return [parse(Section(InputFormat.EVENT, SourceFile(title, content)))]
        raise max(sized_errors, key=lambda sized_error: sized_error[0])[1]
    for block in sorted(skipped_blocks):
        _reject_partial_section(block, has_typed_nodes=has_typed_nodes)
        skipped.add_lines(title, block.first_line, block.content)
    return results


def _to_line_block(section: Section) -> _LineBlock:
    body = section.source_file.content.lstrip("\n")
    return _LineBlock(len(section.source_file.content) - len(body) + 1, body)


def _is_possibly_prose(section: Section) -> bool:
    """Return True for text such as `web.yaml:`, which is a typed node only if nothing else
    parses.
    """
    return section.input_format is InputFormat.TYPED_NODES and not _NUMBERED_NODE.search(
        section.source_file.content
    )


def _parse_unsplit(
    text: SourceFile, parse: Callable[[Section], T], original_error: InputError
) -> T:
    """Parse all of `text` as one section, or raise `original_error`.

    A quoted or flow-style YAML value can continue unindented, where the splitter cuts it.
    """
    try:
        if format_detection.detect_format(text.content) is InputFormat.DOCUMENTS:
            return parse(Section(InputFormat.DOCUMENTS, text))
    except InputError:
        pass
    raise original_error


def _reject_partial_section(block: _LineBlock, *, has_typed_nodes: bool) -> None:
    if _DESCRIPTION_FIELD.search(block.content) and not _DESCRIPTION.search(block.content):
        cause = "this description has lost its beginning; copy it again, from Name"
        raise InputError(cause, line=block.first_line)
    if has_typed_nodes and _POSSIBLE_TYPED_NODE.match(block.content):
        raise InputError(format_detection.INVALID_TYPED_NODE_MESSAGE, line=block.first_line)


def _split_sections(title: str, content: str) -> tuple[list[Section], list[_LineBlock]]:
    """Return the sections and the unrecognized blocks of `content`.

    Content with no section is returned as one, so that its parser reports the error.
    """
    from podfit.inputs.discovery import splitter

    original, content = content, splitter.strip_markup(content)
    if _DESCRIPTION.search(content):
        from podfit.inputs.discovery import multiline_values

        content = multiline_values.strip_values(content)
    section_blocks: list[_LineBlock] = []
    unrecognized_blocks: list[_LineBlock] = []
    for is_section, block in _iter_blocks(content):
        (section_blocks if is_section else unrecognized_blocks).append(block)
    if len(section_blocks) > limits.MAX_SECTIONS:
        raise InputError(f"has more than the limit of {limits.MAX_SECTIONS} pasted outputs")
    if not section_blocks and not unrecognized_blocks:
        raise InputError("is empty")
    if not section_blocks:
        return [Section(format_detection.detect_format(content), SourceFile(title, content))], []
    contents = ["\n" * (block.first_line - 1) + block.content for block in section_blocks]
    if len(contents) == 1 and contents[0].strip() == content.strip():
        contents = [content]
    texts = (SourceFile(title, padded, is_pasted=padded != original) for padded in contents)
    return [
        Section(format_detection.detect_format(text.content), text) for text in texts
    ], unrecognized_blocks


def _iter_blocks(content: str) -> Iterator[tuple[bool, _LineBlock]]:
    """Yield each block but prompts, fences and comments, with True if it may be a section."""
    from podfit.inputs.discovery import splitter

    line_number, offset = 1, 0
    for span in splitter.split_spans(content):
        line_number, offset = line_number + content.count("\n", offset, span.start), span.start
        body = content[span.start : content.find("\n", span.end) + 1 or len(content)]
        if not (span.is_boilerplate or unrecognized.is_comment(body)):
            yield bool(span.syntax), _LineBlock(line_number, body)
