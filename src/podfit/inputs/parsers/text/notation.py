"""Parses labels, taints and quantities in kubectl's single-line notation."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from podfit.errors import InputError
from podfit.kube.model.node import TAINT_EFFECTS, Taint
from podfit.kube.quantity import Quantity
from podfit.kube.validation import syntax

NONE = "<none>"
_LINE_BREAK = re.compile(r"\r\n?|\n")
_MIN_SECRET_LENGTH = 4


def iter_numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank or a comment, with its line number."""
    # A web page keeps columns aligned with no-break spaces.
    for number, line in enumerate(_LINE_BREAK.split(text.replace("\xa0", " ")), 1):
        if line.strip()[:1] not in ("", "#"):
            yield number, line.rstrip()


def quote_for_message(text: str) -> str:
    """Return `text` in quotes, or "this" if it is long or has unusual characters."""
    return f'"{text}"' if re.fullmatch(r"[\w ./:=-]{0,80}", text) else "this"


def _quote_if_short(item: str) -> str:
    """Quote `item` only if it is too short to be a secret: `password: ...` parses as a typed
    node.
    """
    return quote_for_message(item) if len(item) < _MIN_SECRET_LENGTH else ""


def parse_labels(items: Iterable[str], line: int) -> dict[str, str]:
    parsed_labels: dict[str, str] = {}
    for number, item in enumerate(items, 1):
        key, equals, value = map(str.strip, item.partition("="))
        if not (equals and syntax.is_label_key(key) and syntax.is_label_value(value)):
            hint = "write key=value, or key= for no value, with commas between labels"
            subject = _quote_if_short(item) or f"item {number}"
            raise InputError(f"{subject} is not a label; {hint}", line=line)
        if parsed_labels.setdefault(key, value) != value:
            raise InputError(f"label {key} is given two values; keep one", line=line)
    return parsed_labels


def parse_taint(item: str, line: int) -> Taint:
    pair, _, effect = map(str.strip, item.rpartition(":"))
    key, _, value = map(str.strip, pair.partition("="))
    if not (syntax.is_label_key(key) and syntax.is_label_value(value) and effect in TAINT_EFFECTS):
        hint = "write key=value:NoSchedule, or PreferNoSchedule or NoExecute after the colon"
        raise InputError(f"{_quote_if_short(item) or 'an item'} is not a taint; {hint}", line=line)
    return Taint(key, value, effect)


def parse_quantity(text: str, line: int) -> str:
    try:
        msgspec.convert(text, Quantity)
    except msgspec.ValidationError:
        pass
    else:
        if re.match(r"\.?[0-9]", text):
            return text
    hint = "write a number with an optional unit, such as 250m, 2, 512Mi or 1G"
    raise InputError(f"{quote_for_message(text)} is not a quantity; {hint}", line=line)
