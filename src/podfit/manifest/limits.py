"""Size limits on input. docs/limits.md says which of them a large cluster can reach."""

from collections.abc import Iterable, Mapping
from itertools import chain, islice

from podfit.errors import InputError

MAX_BYTES = 1536 * 1024**2
MAX_TEXT_BYTES = 128 * 1024**2
"""The limit for all input except kubectl's list output, which is parsed item by item."""
MAX_COMPRESSION_RATIO = 500
"""The limit for gzip data that decompresses to more than `MAX_TEXT_BYTES`."""
MAX_LINES = 5_000_000
MAX_YAML_VALUES = 2_000_000
MAX_EVENT_BYTES = 16 * 1024**2
MAX_SECTIONS = 200
MAX_UNRECOGNIZED_LINES = 100_000
"""The limit on unrecognized lines between the sections of one input."""
MAX_NESTING = 100
MAX_ALIASED_VALUES = 1_000_000
MAX_PATCHED_VALUES = 100_000
MAX_REPLICAS = 10_000
"""The limit for one workload in a plan, and for one option."""
MAX_ADDED_NODES = 5_000


TOO_DEEP_MESSAGE = f"is nested deeper than the limit of {MAX_NESTING}"


_MAX_PARSED_VALUES = MAX_YAML_VALUES + MAX_ALIASED_VALUES


def _get_children(value: object) -> Iterable[object]:
    if isinstance(value, list | tuple):
        return value
    return value.values() if not isinstance(value, str) and isinstance(value, Mapping) else ()


def check_parsed_size(data: object, subject: str, max_values: int = _MAX_PARSED_VALUES) -> None:
    """Raise InputError if `data` has more than `max_values` values, or exceeds `MAX_NESTING`.

    Call this before any recursive traversal of `data`.
    """
    level, remaining = [data], max_values
    for _ in range(MAX_NESTING + 1):
        if not (
            level := list(islice(chain.from_iterable(map(_get_children, level)), remaining + 1))
        ):
            return
        if (remaining := remaining - len(level)) < 0:
            raise InputError(f"{subject} has more than the limit of {max_values:,} values")
    raise InputError(f"{subject} {TOO_DEEP_MESSAGE}")
