"""Splits pasted text into command outputs and the unrecognized lines between them.

An output starts at a line with the syntax of YAML, JSON, a table or a description, and ends at the
first line at its indentation without that syntax. So prompts, code fences and prose do not need to
be recognized.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from podfit.errors import InputError
from podfit.formatting import strip_ansi_escapes
from podfit.inputs.discovery import format_detection
from podfit.manifest import limits

_BYTE_ORDER_MARK = re.compile(r"^\ufeff", re.MULTILINE)
_QUOTED_OUTPUT = re.compile(r"^> ?(?:apiVersion:|kind:|Name:  |NAME  )", re.MULTILINE)
_FENCE_MARK = r"`{3,}+|~{3,}+|\{(?:code|noformat)(?::[^}\n]{0,80})?\}"
_FENCE = re.compile(rf"(?:{_FENCE_MARK})[\w \t{{}}.=\"-]{{0,80}}\r?$")
# Slack and Jira allow text on the same line as the opening or closing fence.
_OPENING_FENCE = re.compile(
    rf"^(?:[^\s#].{{0,200}}?)??({_FENCE_MARK})(?=[\w.-]++:|NAME|\$ |[\[{{]\s*[\"{{])", re.MULTILINE
)
_CLOSING_FENCE = re.compile(r"(?:```|\{code\}|\{noformat\}).*")
_FENCE_LINE = re.compile(rf"^ *+{_FENCE.pattern}", re.MULTILINE)
_TRAILING_FENCE = re.compile(r"(?<=[^\s`])(?:```|\{code\}|\{noformat\})(?=[ \r]*$)", re.MULTILINE)
_LINE = re.compile(r"^([^\S\n]*+)(\S.*)", re.MULTILINE)

_JSON = re.compile(r'\[\s*(?:$|[\[\]{"])|\{\s*(?:$|["}])|"[^"]*+"\s*:')
_JSON_CONTINUATION = re.compile(r'[\]}",]|(?:[-+.0-9eE]++|true|false|null),?\s*$')
_KEY = r"""(?:[\w./<-]++|"[^"]*+"|'[^']*+')\s*+:(?=\s|$)"""
_YAML = re.compile(
    rf"#|(?:---|\.\.\.)(?:\s*$|\s+[#!&{{])|%YAML|\{{\{{|\[?\{{\s*{_KEY}|-\s*$|-\s+(?:[\[{{]|{_KEY})"
    r"|(?i:apiVersion|kind|metadata|spec|items)\s*:"
    # A second colon makes it a message, as in `bash: x: not found`.
    rf"""|(?!(?i:warning|error):){_KEY}(?!\s*+[^\s"'\[{{#&!][^#:]*+:\s)"""
)
# Object keys are never file names or capitalized, except for four keys of aws output.
_HEADING = re.compile(
    r"(?!AutoScalingGroups|InstanceType|NextToken|(?i:apiVersion|kind|metadata|spec|items)\s*:)"
    r"(?:[A-Z][A-Za-z ]{0,40}|[\w./-]+\.(?:ya?ml|json)):(?:\s|$)"
)
_OBJECT = re.compile(r"^[ \t-]*+(?:apiVersion|kind):", re.MULTILINE)
_OBJECT_CONTINUATION = re.compile(r"(?:kind|metadata|spec|status|items):")
_LIST_KEY = re.compile(rf"(?!metadata:|spec:|status:){_KEY}\s*(?:$|[#&])")
_ITEM = re.compile(rf"-\s+{_KEY}")
_DESCRIPTION_CONTINUATION = re.compile(r"[A-Z][\w -]{0,40}:(?:\s|$)")
_CELLS = re.compile(r"\S\s\s+\S|\t|\S=")
_OTHER_HEADER = re.compile(r"[A-Z][A-Z -]*  [A-Z]{2}")
_WRAPPED_CELL = re.compile(r"[\w./,<>-]++\s*$")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_COMMAND = re.compile(
    r"(?<![\w./-])(?:kubectl|oc|k|helm|kustomize|cat|aws|gcloud|az) |^[$%\u276f\u279c\u03bb]"
    r"|[$#%>\u276f]\s*$|^EOF\s*$|^Cluster info dumped to "
)
_FLAG = re.compile(r"--?[a-z]")  # The continuation line of a command.
# The text under these Helm headings is not part of the release, although it may be YAML.
_HELM_VALUES, _HELM_NOTES = re.compile(r"[A-Z-]+ VALUES:\s*$"), re.compile(r"NOTES:\s*$")


class _Syntax(Enum):
    YAML = auto()
    JSON = auto()
    TABLE = auto()
    DESCRIPTION = auto()


class Span(Struct):
    """Consecutive lines with the same syntax, or one unrecognized line."""

    syntax: _Syntax | None
    start: int
    end: int
    indent: int
    first_line: str
    """The first line, without its indentation."""
    last_line: str
    """The last non-comment line at `indent`."""

    @property
    def is_boilerplate(self) -> bool:
        """True for a command, a prompt or a code fence, which is skipped without a warning."""
        return not self.syntax and (
            _is_boilerplate(self.first_line) or bool(_FLAG.match(self.first_line))
        )


def strip_markup(text: str) -> str:
    """Remove ANSI escapes, `>` quote markers, and code fences that share a line with content."""
    text = strip_ansi_escapes(_BYTE_ORDER_MARK.sub("", text))
    if _QUOTED_OUTPUT.search(text):
        text = re.sub(r"(?m)^> ?", "", text)
    if not any(mark in text for mark in ("```", "{code", "{noformat")):
        return text
    chunks: list[str] = []
    offset = 0
    while opening := _OPENING_FENCE.search(text, offset):
        closing = _CLOSING_FENCE.search(text, opening.end())
        stop, next_offset = closing.span() if closing else (len(text), len(text))
        chunks += text[offset : opening.start()], text[opening.end() : stop]
        offset = next_offset
    text = "".join([*chunks, text[offset:]])
    # A trailing fence is not part of a value if it ends the text or closes an open fence.
    is_open = sum(1 for _ in _FENCE_LINE.finditer(text)) % 2
    end = len(text.rstrip())
    for fence in _TRAILING_FENCE.finditer(text):
        if is_open or fence.end() == end:
            return text[: fence.start()] + text[fence.end() :]
    return text


def split_spans(text: str) -> list[Span]:
    """Split `text` into spans.

    An unrecognized line inside an object stays, for the parser to reject.
    """
    spans: list[Span] = []
    yaml_index, after_command = -1, False
    scanner = _SpanScanner(text)
    for index, span in enumerate(scanner.iter_spans()):
        if index > limits.MAX_UNRECOGNIZED_LINES:
            limit = f"{limits.MAX_UNRECOGNIZED_LINES:,} lines that podfit cannot use"
            raise InputError(f"has more than the limit of {limit}")
        if yaml_index >= 0 and scanner.is_continuation(
            spans[yaml_index], span, after_command=after_command
        ):
            spans[yaml_index].end, spans[yaml_index].last_line, after_command = (
                span.end,
                span.last_line,
                False,
            )
            del spans[yaml_index + 1 :]
            continue
        spans.append(span)
        if span.syntax is _Syntax.YAML:
            yaml_index, after_command = len(spans) - 1, False
        elif span.syntax or _FENCE.match(span.first_line) or _HELM_NOTES.match(span.first_line):
            yaml_index = -1
        else:
            after_command = after_command or span.is_boilerplate
    return spans


def _can_precede_list_item(line: str) -> bool:
    """Return True if an unindented dash after `line` is a YAML list item, and not a bullet."""
    return line.startswith(("-", "#")) or bool(_LIST_KEY.match(line))


def _is_boilerplate(line: str) -> bool:
    return bool(_FENCE.match(line) or _COMMAND.search(line[:500]))


@lru_cache(maxsize=64)
def _compile_line_pattern(max_indent: int) -> re.Pattern[str]:
    return re.compile(rf"\n([^\S\n]{{0,{max_indent}}}+)(\S.*)")


class _SpanScanner:
    def __init__(self, text: str) -> None:
        self._text = text
        # Helm values and typed nodes can have arbitrary keys.
        self._has_objects = bool(_OBJECT.search(text))

    def iter_spans(self) -> Iterator[Span]:
        offset, in_values, in_notes = 0, False, False
        while line := _LINE.search(self._text, offset):
            syntax = None if in_notes and line[1] else self._detect_syntax(line[2])
            span = Span(syntax, line.start(), line.end(), len(line[1]), line[2], line[2])
            if syntax:
                self._extend_span(span)
            offset = span.end
            if in_values and syntax is _Syntax.YAML:
                span.syntax = None
            in_values = bool(_HELM_VALUES.match(span.first_line))
            in_notes = bool(_HELM_NOTES.match(span.first_line)) or (in_notes and not syntax)
            yield span

    def is_continuation(self, previous: Span, span: Span, *, after_command: bool) -> bool:
        """Return True if `span` continues the YAML of `previous` after unrecognized lines.

        `after_command` is True if one of those lines is a command.
        """
        if span.syntax is not _Syntax.YAML:
            return False
        text, is_new_object = self._text, bool(_OBJECT.match(span.first_line))
        is_adjacent = not _BLANK_LINE.search(text, previous.end, span.start)
        is_item = span.indent == previous.indent and _ITEM.match(span.first_line)
        if span.indent > previous.indent or (
            is_item and _can_precede_list_item(previous.last_line)
        ):
            return (
                not (after_command and is_new_object)
                if is_adjacent
                else not (after_command or is_new_object)
            )
        if after_command or not (key := _OBJECT_CONTINUATION.match(span.first_line)):
            return is_adjacent and not (after_command or self._has_objects)
        document_start = max(text.rfind("\n---", previous.start, previous.end) + 1, previous.start)
        return (
            f"\n{' ' * previous.indent}{key[0]}" not in f"\n{text[document_start : previous.end]}"
        )

    def _detect_syntax(self, line: str) -> _Syntax | None:
        if format_detection.DESCRIPTION_START.match(line):
            return _Syntax.DESCRIPTION
        if format_detection.is_table_start(line):
            return _Syntax.TABLE
        if _JSON.match(line):
            return _Syntax.JSON
        return _Syntax.YAML if self._is_yaml(line) else None

    def _is_yaml(self, line: str) -> bool:
        if self._has_objects and _HEADING.match(line):
            return False
        return bool(_YAML.match(line) or format_detection.is_typed_node(line))

    def _extend_span(self, span: Span) -> None:
        text, stop = self._text, len(self._text)
        offset = span.end
        while line := _compile_line_pattern(span.indent).search(text, offset):
            is_adjacent = bool(text[text.rfind("\n", 0, line.start()) + 1 : line.start()].strip())
            if not self._is_line_in_span(span, line[2], is_adjacent=is_adjacent):
                stop = line.start()
                break
            offset, span.indent = line.end(), len(line[1])
            span.last_line = span.last_line if line[2].startswith("#") else line[2]
        span.end = offset + len(text[offset:stop].rstrip())

    def _is_line_in_span(self, span: Span, line: str, *, is_adjacent: bool) -> bool:
        """Return True if `line` continues `span`. `is_adjacent` means no blank line precedes it."""
        syntax, previous_line = self._detect_syntax(line), span.last_line
        match span.syntax:
            case _Syntax.JSON if line.startswith("---") and syntax:
                span.syntax = _Syntax.YAML
                return True
            case _Syntax.JSON:
                return syntax is _Syntax.JSON or bool(_JSON_CONTINUATION.match(line))
            case _Syntax.YAML if syntax is _Syntax.JSON:
                return (
                    line[0] == '"'
                    or previous_line.startswith("---")
                    or (is_adjacent and previous_line[0] in "[{")
                )
            case _Syntax.YAML if line.startswith("- ") and not is_adjacent and self._has_objects:
                return syntax is _Syntax.YAML and _can_precede_list_item(previous_line)
            case _Syntax.YAML:
                return syntax is _Syntax.YAML or (is_adjacent and line.startswith(("- ", "]", "}")))
            case _Syntax.TABLE if syntax:
                return syntax is _Syntax.TABLE and not line.startswith("NAME")
            case _Syntax.TABLE:
                is_row = _CELLS.search(line) or (is_adjacent and _WRAPPED_CELL.match(line))
                return bool(is_row) and not (_is_boilerplate(line) or _OTHER_HEADER.match(line))
        if _DESCRIPTION_CONTINUATION.match(line):
            return True
        # The continuation lines of a multiline value are unindented, and can contain anything.
        has_ended = _is_boilerplate(line) or (
            not is_adjacent and previous_line.startswith("Events:")
        )
        return not (
            has_ended or syntax is _Syntax.TABLE or _OBJECT.match(line) or line.strip() == "{"
        )
