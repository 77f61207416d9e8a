"""Text formatting helpers shared by the messages of every layer."""

import re
from collections.abc import Iterable


def pluralize(number: int, noun: str, plural: str = "") -> str:
    """Format `number` with the matching form of `noun`: `1 node`, `5,000 nodes`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def capitalize_first(text: str) -> str:
    """Uppercase the first character of `text`. Unlike `str.capitalize`, keep the rest as is."""
    return f"{text[:1].upper()}{text[1:]}"


def lowercase_first(text: str) -> str:
    return f"{text[:1].lower()}{text[1:]}"


def format_qualified_name(name: str) -> str:
    """Format a `name` such as `Deployment/shop/web` as `Deployment shop/web`."""
    return name.replace("/", " ", 1)


def format_list(items: Iterable[str], *, limit: int = 3, conjunction: str = "and") -> str:
    """Join `items` as `a`, `a and b` or `a, b, c and 4 more`."""
    parts = list(items)
    if len(parts) > limit + 1:
        parts[limit:] = [f"{len(parts) - limit:,} more"]
    return (
        f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if len(parts) > 1 else "".join(parts)
    )


def strip_ansi_escapes(text: str) -> str:
    """Remove the color, cursor and mode sequences that a terminal capture contains."""
    return re.sub(r"\x1b\[[0-9;?]{0,20}[A-Za-z]", "", text)
