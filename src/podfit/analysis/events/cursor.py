"""A text cursor that ignores whitespace, because pasted lines can wrap anywhere.

It moves only forward and its lookahead is bounded, so parsing takes linear time.
"""

import re
from array import array
from bisect import bisect_left
from functools import cache, cached_property
from string import ascii_lowercase, ascii_uppercase

_MAX_LOOKAHEAD = 320
# An event is truncated at 1,020 bytes, and line breaks shift that offset slightly.
_TRUNCATION_RANGE = range(1000, 1100)
_LOWERCASE_TABLE = str.maketrans(ascii_uppercase, ascii_lowercase)
_NAME = re.compile(r'[\w./=:,"\s-]*', re.ASCII)
_WORD = re.compile(r"\w[\w./=:-]{0,319}", re.ASCII)
_REST_OF_WORD = re.compile(
    r"\n([\w./=-]{0,80}:No(?:Schedule|Execute)"
    r"|[a-z0-9./-]{1,80}?(?=,\s?[0-9]|\.\s|\.$|;| \(counts))"
)
_STANDARD_RESOURCE = re.compile(r"(cpu|memory|pods|ephemeral-storage)(?![\w-]|\.[a-z]+[./])")
_NUMBER = re.compile(r"[0-9]{1,7}(?![0-9])")
# Free text ends at the end of its table column, quoted string or sentence.
_FREE_TEXT = re.compile(
    r"""(?:"[\w./:-]{1,253}"|(?!  |, [0-9]+ |\.(?:\W|$)|'(?!\w))[^"\t\n|;]){1,300}"""
)
_CONTINUATION = re.compile(
    r"\n(?![\w-]{1,60}:\s)[^\n\"]{0,200}?(?=,\s[0-9]+\s|\.\s(?:preemption:|no new))"
)


def normalize_text(text: str) -> str:
    """Return `text` in lower case and without whitespace."""
    return "".join(text.split()).translate(_LOWERCASE_TABLE)


@cache
def _split_literals(template: str) -> list[str]:
    return normalize_text(template).split("*")


class Cursor:
    def __init__(self, text: str) -> None:
        self._text, self._normalized = text, normalize_text(text)
        self.position = 0

    @cached_property
    def _offsets(self) -> "array[int]":
        offsets = array("L", (i for i, c in enumerate(self._text) if not c.isspace()))
        offsets.append(len(self._text))
        return offsets

    def seek(self, pattern: re.Pattern[str], *, bounded: bool = False) -> re.Match[str] | None:
        """Move to the next match of `pattern` in the normalized text.

        If `bounded`, search only the next `_MAX_LOOKAHEAD` characters.
        """
        match = pattern.search(
            self._normalized,
            self.position,
            self.position + _MAX_LOOKAHEAD if bounded else len(self._normalized),
        )
        if match:
            self.position = match.start()
        return match

    def is_at(self, phrase: str) -> bool:
        return self._normalized.startswith(_split_literals(phrase)[0], self.position)

    def skip(self, *templates: str) -> bool:
        return any(self.consume(template) is not None for template in templates)

    def consume(self, template: str) -> list[str] | None:
        """If `template` is next, move past it and return the value of each `*`.

        Else return None.
        """
        if not self.is_at(template):
            return None
        start = self.position
        first_literal, *other_literals = _split_literals(template)
        self.position += len(first_literal)
        names = []
        for literal in other_literals:
            name = self._read_name_before(literal) if literal else self._read_word()
            if name is None:
                self.position = start
                return None
            names.append(name)
        return names

    def read_number(self) -> int | None:
        match = _NUMBER.match(self._normalized, self.position)
        if not match:
            return None
        self.position = match.end()
        return int(match[0])

    def read_free_text(self) -> str:
        """Read text that matches no template. It spans lines only if `_CONTINUATION` matches."""
        start = self._offsets[self.position]
        match = _FREE_TEXT.match(self._text, start)
        if not match:
            return ""
        continuation = _CONTINUATION.match(self._text, match.end())
        end = (continuation or match).end()
        self._move_to(end)
        return " ".join(self._text[start:end].split())

    def read_raw_match(self, pattern: re.Pattern[str]) -> str:
        """Read a match of `pattern` in the original text, directly after the last token read."""
        start = self._offsets[self.position - 1] + 1
        match = pattern.match(self._text, start)
        if not match:
            return ""
        self._move_to(match.end())
        return match[0].rstrip()

    def is_at_line_start(self) -> bool:
        return (
            not self.position
            or "\n" in self._text[self._offsets[self.position - 1] : self._offsets[self.position]]
        )

    def is_truncated(self, start: int) -> bool:
        """Return True if the message at `start` ends after the cursor in the API server's "..."."""
        begin = self._offsets[start]
        rest = self._text[
            max(begin + _TRUNCATION_RANGE.start, self._offsets[self.position]) : begin
            + _TRUNCATION_RANGE.stop
        ]
        return "..." in rest.replace("\n", "")

    def _read_name_before(self, literal: str) -> str | None:
        end = self._normalized.find(
            literal, self.position, self.position + _MAX_LOOKAHEAD + len(literal)
        )
        if end < 0 or not _NAME.fullmatch(self._normalized, self.position, end):
            return None
        name = (
            self._text[self._offsets[self.position] : self._offsets[end]].replace("\n", "").strip()
        )
        # Only a list may contain spaces. Any other text with a space is not a name.
        if " " in name and not literal.startswith(("]", "limit", "associated")):
            return None
        self.position = end + len(literal)
        return name

    def _read_word(self) -> str | None:
        start = self._offsets[self.position]
        match = _STANDARD_RESOURCE.match(self._text, start) or _WORD.match(self._text, start)
        if not match:
            return None
        word, end = match[0], match.end()
        is_complete = match.re is _STANDARD_RESOURCE or ("/" in word and word.endswith("."))
        if not is_complete and (rest := _REST_OF_WORD.match(self._text, end)):
            word, end = word + rest[1], rest.end()
        stripped = word.rstrip(".:")
        self._move_to(end)
        self.position -= len(word) - len(stripped)
        return stripped

    def _move_to(self, offset: int) -> None:
        self.position = bisect_left(self._offsets, offset)
