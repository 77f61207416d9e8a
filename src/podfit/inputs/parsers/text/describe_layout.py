"""The indented `Key:  value` layout of `kubectl describe`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from podfit.errors import InputError
from podfit.inputs.parsers.text import notation


@dataclass
class Entry:
    """A line, and the lines under it that are indented further."""

    line: int = 0
    text: str = ""
    nested_lines: list[tuple[int, str]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return self.text.partition(":")[0]

    @property
    def value(self) -> str:
        value = self.text.partition(":")[2].strip()
        return "" if value == notation.NONE else value

    def list_values(self) -> list[str]:
        """Return the values of a field that has one value on each line."""
        return list(filter(None, [self.value, *(text.strip() for _, text in self.nested_lines)]))

    def parse_fields(self) -> "Fields":
        return Fields(iter_entries(self.nested_lines))

    def parse_quantities(self) -> dict[str, str]:
        return {
            key: notation.parse_quantity(entry.value, entry.line)
            for key, entry in self.parse_fields().items()
        }


class Fields(dict[str, Entry]):
    """Entries by key. A missing key returns an empty entry, because kubectl omits empty fields."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        super().__init__((entry.key, entry) for entry in entries)

    def __missing__(self, key: str) -> Entry:
        return Entry()

    @property
    def last_line(self) -> int:
        return max(
            entry.nested_lines[-1][0] if entry.nested_lines else entry.line
            for entry in self.values()
        )


def iter_entries(lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
    current, entry_indent = None, 0
    for line_number, text in lines:
        indent = len(text) - len(text.lstrip())
        if current and indent > entry_indent:
            current.nested_lines.append((line_number, text))
            continue
        if current:
            yield current
        current, entry_indent = Entry(line_number, text.lstrip()), indent
    if current:
        yield current


def build_truncation_error(fields: Fields) -> InputError:
    cause = "the description is cut off; copy it again, down to Events"
    return InputError(cause, line=fields.last_line)


def build_indentation_error(entry: Entry) -> InputError:
    hint = "copy it again from the terminal, or save it with > FILE"
    return InputError(f"the description has lost its indentation; {hint}", line=entry.line)
