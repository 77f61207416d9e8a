"""The terminal writer, which wraps and colours text and escapes control characters."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from podfit.kube.commands import STEP_SEPARATOR

Style = Literal["plain", "bold", "dim", "good", "bad", "unsure"]
_ANSI_CODES: dict[Style, str] = {"bold": "1", "dim": "2", "good": "32", "bad": "31", "unsure": "33"}
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"
_COLUMN_GAP = "  "


class Table(NamedTuple):
    """Rows of short cells."""

    title: str
    headings: Sequence[str]
    rows: Sequence[tuple[Style, Sequence[str]]]
    footer: str = ""
    optional_count: int = 0
    """The number of last columns that a narrow terminal may omit."""


def escape_control_characters(text: str) -> str:
    """Return `text` with escapes for non-printable characters, which a terminal may interpret."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == _NO_BREAK_SPACE else ascii(c)[1:-1] for c in text)


def make_nonbreaking(text: str) -> str:
    """Return `text` with no-break spaces, so that it is not wrapped."""
    return text.replace(" ", _NO_BREAK_SPACE)


@lru_cache(maxsize=256)  # Similar pods produce the same sentences.
def _wrap_text(text: str, width: int, hanging_indent: int) -> Sequence[str]:
    return textwrap.wrap(
        text,
        width,
        subsequent_indent=" " * hanging_indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _measure_columns(widths: Sequence[int]) -> int:
    return sum(widths) + len(_COLUMN_GAP) * (len(widths) - 1)


class TextWriter:
    is_file = False
    """Whether the output is meant for a file, and so is UTF-8 whatever the console's encoding."""

    def __init__(
        self, width: int = 80, *, colour: bool = False, supports_unicode: bool = True
    ) -> None:
        self.supports_unicode = supports_unicode
        self.width, self._colour = width, colour
        self._lines: list[str] = []
        self.omitted_domain = ""
        """A DNS suffix that is removed from node names in prose, but not in commands and diffs."""
        self.has_kubectl_command = False

    def __str__(self) -> str:
        return "\n".join(self._lines).strip("\n")

    def write_blank_line(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def insert_opening_note(self, text: str) -> None:
        """Add `text` to the first paragraph of what was written."""
        index = next((i for i, line in enumerate(self._lines) if i and not line), len(self._lines))
        self._lines, later_lines = self._lines[:index], self._lines[index:]
        self.write_text(text, style="unsure")
        self._lines += later_lines

    def write_heading(self, text: str) -> None:
        self.write_blank_line()
        self.write_text(text, style="bold")

    def write_text(
        self,
        text: str,
        indent: int = 0,
        *,
        label: str = "",
        style: Style = "plain",
        hanging_indent: int = 0,
    ) -> None:
        """Write a wrapped paragraph. `label` goes in the indent, or above it if it is too long."""
        label = escape_control_characters(label)
        if label and len(label) >= indent:
            self._lines.append(label)
            label = ""
        lines = _wrap_text(
            escape_control_characters(self.strip_domain(text)),
            max(self.width - indent, 20),
            hanging_indent,
        )
        for line in lines or [""]:
            self._lines.append(
                (
                    label.ljust(indent)
                    + self._apply_style(line.replace(_NO_BREAK_SPACE, " "), style)
                ).rstrip()
            )
            label = ""

    def write_verbatim(
        self, lines: Iterable[str], indent: int = 0, *, style: Style = "plain"
    ) -> None:
        """Write `lines` without wrapping, which would corrupt commands and diffs."""
        self._lines += (
            " " * indent + self._apply_style(escape_control_characters(line), style)
            for line in lines
        )

    def write_commands(
        self, commands: Sequence[str], indent: int = 0, *, style: Style = "plain"
    ) -> None:
        """Write each non-empty command, and each step of a script, on its own line."""
        self.has_kubectl_command |= any("kubectl " in command for command in commands)
        for command in filter(None, commands):
            *steps, last_step = command.split(STEP_SEPARATOR)
            lines = [*(step + STEP_SEPARATOR.rstrip() for step in steps), last_step]
            self.write_verbatim(lines, indent, style=style)

    def write_table(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], *, prose_columns: int
    ) -> None:
        """Write a table. The last `prose_columns` columns are wrapped below their row."""
        split = len(headings) - prose_columns
        columns = [i for i in range(split) if any(row[i] for row in rows)]
        widths = {
            i: max(len(escape_control_characters(row[i])) for row in (headings, *rows))
            for i in columns
        }
        indent = max(map(len, headings[split:])) + 4

        def align_row(row: Sequence[str]) -> list[str]:
            return [
                "   ".join(
                    escape_control_characters(row[i]).ljust(widths[i]) for i in columns
                ).rstrip()
            ]

        self.write_verbatim(align_row([heading.upper() for heading in headings]), style="dim")
        for row in rows:
            self.write_verbatim(align_row(row), style="bold")
            for heading, text in zip(headings[split:], row[split:], strict=True):
                if text:
                    self.write_text(text, indent, label=f"  {heading}:")

    def write_columns(self, table: Table) -> None:
        """Write `table` with one line for each row."""
        self.write_blank_line()
        if table.title:
            self.write_heading(table.title)
        self._write_cells(table)
        if table.footer:
            self.write_text(table.footer, style="dim")

    def _write_cells(self, table: Table) -> None:
        """A first cell that is too wide even without the optional columns gets its own line."""
        heading_row: tuple[Style, Sequence[str]] = "dim", [text.upper() for text in table.headings]
        rows = [
            (style, list(map(escape_control_characters, cells)))
            for style, cells in (heading_row, *table.rows)
        ]
        widths = [max(map(len, column)) for column in zip(*(c for _, c in rows), strict=True)]
        for _ in range(table.optional_count):
            if _measure_columns(widths) > self.width:
                widths.pop()
        available = self.width - _measure_columns([0, *widths[1:]])
        widths[0] = max((len(c[0]) for _, c in rows if len(c[0]) <= available), default=0)
        for style, cells in rows:
            if len(cells[0]) > widths[0]:
                self.write_verbatim([cells[0]], style=style)
                cells[0] = ""
            line = _COLUMN_GAP.join(map(str.ljust, cells, widths))
            self.write_verbatim([line.rstrip()], style=style)

    def strip_domain(self, text: str) -> str:
        if not self.omitted_domain:
            return text
        return re.sub(rf"{re.escape(self.omitted_domain)}(?![\w/-]|\.\w)", "", text)

    def _apply_style(self, text: str, style: Style) -> str:
        return (
            f"\x1b[{_ANSI_CODES[style]}m{text}\x1b[0m"
            if self._colour and style in _ANSI_CODES
            else text
        )
