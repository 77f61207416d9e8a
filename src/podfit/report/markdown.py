"""A `TextWriter` that produces GitHub Markdown for a pull request comment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from podfit.report.writer import Style, Table, TextWriter, escape_control_characters

# GitHub's limit is 65,536 characters. A report's verdict is at its start or its end.
_HEAD_BYTES, _TAIL_BYTES = 50_000, 10_000
_MAX_TEXT_LENGTH = 4_000
_TRUNCATION_NOTE = "*The middle of this report is left out. `-o json` has all of it.*"
_WORD_PATTERN = re.compile(r"""([("']*)(.*?)([)"',.:;?]*)""")
_SAFE_WORD_PATTERN = re.compile(r"(?!.*(?:www\.|gh-))[a-z0-9][a-z0-9%'(),./;=-]*|", re.IGNORECASE)
_LIST_NUMBER_PATTERN = re.compile(r"^(\d+)([.)])(?= |$)")


class _CodeBlock:
    def __init__(self, line: str) -> None:
        self.lines = [line]

    def __str__(self) -> str:
        code = "\n".join(self.lines)
        fence = _build_fence(code, min_length=3)
        is_diff = any(line.startswith(("+ ", "- ")) for line in self.lines)
        return f"\n{fence}{'diff' if is_diff else 'text'}\n{code}\n{fence}\n"


class MarkdownWriter(TextWriter):
    """A writer that turns unindented text into paragraphs, and indented text into list items."""

    is_file = True

    def __init__(self) -> None:
        super().__init__()
        self._blocks: list[str | _CodeBlock] = []
        self._list_indent: int | None = None
        """The indent of the last top-level list item. Text that is indented further nests in it."""

    def __str__(self) -> str:
        blocks = list(map(str, self._blocks))
        head = list(_limit_blocks(blocks, _HEAD_BYTES))
        tail = list(_limit_blocks(blocks[len(head) :][::-1], _TAIL_BYTES))[::-1]
        truncation = [f"\n{_TRUNCATION_NOTE}\n"] if len(head) + len(tail) < len(blocks) else []
        return re.sub(r"\n{3,}", "\n\n", "\n".join([*head, *truncation, *tail])).strip("\n")

    def write_blank_line(self) -> None:
        self._list_indent = None

    def insert_opening_note(self, text: str) -> None:
        self._blocks.insert(1, f"\n**{self._escape_inline(text)}**\n")

    def write_heading(self, text: str) -> None:
        self.write_blank_line()
        self._blocks.append(f"\n#### {self._escape_inline(text)}\n")

    def write_text(
        self,
        text: str,
        indent: int = 0,
        *,
        label: str = "",
        style: Style = "plain",
        hanging_indent: int = 0,
    ) -> None:
        line = self._escape_inline(text)
        if line and style not in ("plain", "dim"):
            line = f"**{line}**"
        if label.strip():
            self._blocks.append(f"- **{self._escape_inline(label)}:** {line}")
            self._list_indent = 0
        elif not indent:
            self.write_blank_line()
            self._blocks.append(f"\n{line}\n")
        elif self._list_indent is not None and indent > self._list_indent:
            self._blocks.append(f"  - {line}")
        else:
            self._blocks.append(f"- {line}")
            self._list_indent = indent

    def write_verbatim(
        self, lines: Iterable[str], indent: int = 0, *, style: Style = "plain"
    ) -> None:
        for line in map(escape_control_characters, lines):
            self.write_blank_line()
            if self._blocks and isinstance(last := self._blocks[-1], _CodeBlock):
                last.lines.append(line)
            else:
                self._blocks.append(_CodeBlock(line))

    def write_table(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], *, prose_columns: int
    ) -> None:
        def format_row(row: Sequence[str]) -> str:
            # An unescaped `|` ends a cell, even inside a code span.
            cells = (self._escape_inline(cell).replace("|", r"\|") for cell in row)
            return f"| {' | '.join(cells)} |"

        self.write_blank_line()
        self._blocks += [
            f"\n{format_row(headings)}",
            "|---" * len(headings) + "|",
            *map(format_row, rows),
            "",
        ]

    def _write_cells(self, table: Table) -> None:
        self.write_table(table.headings, [cells for _, cells in table.rows], prose_columns=0)

    def _escape_inline(self, text: str) -> str:
        text = escape_control_characters(self.strip_domain(text))
        if len(text) > _MAX_TEXT_LENGTH:
            text = f"{text[:_MAX_TEXT_LENGTH]} ..."
        return _LIST_NUMBER_PATTERN.sub(r"\1\\\2", " ".join(map(_escape_word, text.split())))


def _escape_word(word: str) -> str:
    """Put `word` in a code span if needed: a backslash does not prevent links and mentions."""
    match = _WORD_PATTERN.fullmatch(word)
    assert match
    prefix, core, suffix = match.groups()
    if _SAFE_WORD_PATTERN.fullmatch(core):
        return word
    fence = _build_fence(core, min_length=1)
    padding = " " if "`" in core else ""
    return f"{prefix}{fence}{padding}{core}{padding}{fence}{suffix}"


def _build_fence(code: str, *, min_length: int) -> str:
    """Return a run of backticks that is longer than any run in `code`."""
    return "`" * max([min_length, *(len(run) + 1 for run in re.findall("`+", code))])


def _limit_blocks(blocks: list[str], max_bytes: int) -> Iterator[str]:
    sizes = accumulate(len(block.encode()) + 1 for block in blocks)
    return (block for block, size in zip(blocks, sizes, strict=True) if size <= max_bytes)
