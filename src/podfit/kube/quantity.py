"""Resource quantities: `250m`, `1.5Gi`, `129e6`."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

_QUANTITY_PATTERN = (
    r"^ *(?=[^ ])"
    r"(?![+-]?\.?(?:[PE]i|[eE]-0*[1-9][0-9]))"  # The API server needs a digit before these.
    r"([+-]?[0-9]*\.?[0-9]*)"
    r"(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?0*[0-9]{1,3}))? *\Z"
)
# A fast path, because a large dump has 300,000 quantities.
_COMMON_PATTERN = r"^[0-9]+(?:m|[KMG]i|)\Z"
_BINARY_UNITS = {f"{letter}i": 1024**power for power, letter in enumerate("KMGTPE", 1)}
_DECIMAL_UNITS = {letter: 1000**power for power, letter in enumerate("kMGTPE", 1)}
_POWERS_OF_TEN = dict(zip("numkMGTPE", (-9, -6, -3, 3, 6, 9, 12, 15, 18), strict=True))
_MAX_INT64 = 2**63 - 1

Quantity = (
    Annotated[str, Meta(pattern=f"{_COMMON_PATTERN}|{_QUANTITY_PATTERN}", max_length=64)]
    | Annotated[int, Meta(ge=-_MAX_INT64, le=_MAX_INT64)]
    | Annotated[float, Meta(ge=-1e300, le=1e300)]
)
Quantities = Mapping[str, Quantity]


@lru_cache(maxsize=16384)
def parse_milli_units(quantity: Quantity) -> int:
    """Return `quantity` in milli-units, rounded away from zero as the API server stores it."""
    match = re.match(_QUANTITY_PATTERN, str(quantity))
    if not match:
        raise ValueError(f"{quantity!r} is not a quantity")
    number, suffix, exponent = match.groups()
    integer_part, _, decimals = number.lstrip("+-").partition(".")
    # The API server reads "Gi", "." and "+" as zero.
    digits = int(f"0{integer_part}{decimals}") * _BINARY_UNITS.get(suffix, 1)
    power = 3 - len(decimals) + _POWERS_OF_TEN.get(suffix, 0) + int(exponent or 0)
    magnitude = min(-(-digits * 10 ** max(power, 0) // 10 ** max(-power, 0)), _MAX_INT64 * 1000)
    return -int(magnitude) if number.startswith("-") else int(magnitude)


def to_scheduler_units(resource: str, milli_units: int) -> int:
    """Convert `milli_units` to millicores for CPU, or to whole units for other resources."""
    return milli_units if resource == "cpu" else -(-milli_units // 1000)


def is_byte_resource(resource: str) -> bool:
    return resource.endswith(("memory", "storage")) or resource.startswith("hugepages-")


def format_quantity(resource: str, amount: int) -> str:
    """Format `amount`, in scheduler units, as an exact manifest quantity."""
    if resource == "cpu":
        return f"{amount}m" if amount % 1000 else str(amount // 1000)
    candidates = [str(amount)]
    if amount and is_byte_resource(resource):
        units = (_BINARY_UNITS | _DECIMAL_UNITS).items()
        candidates += [f"{amount // size}{unit}" for unit, size in units if amount % size == 0]
    return min(candidates, key=len)


def round_down(resource: str, amount: int) -> int:
    """Round a byte `amount` down to a multiple of 1Mi. Other amounts are unchanged."""
    step = _BINARY_UNITS["Mi"]
    return amount - amount % step if is_byte_resource(resource) and amount > step else amount


def format_rounded_down(resource: str, amount: int) -> str:
    """Format `amount` compactly, rounding down so that headroom is never overstated."""
    text = format_quantity(resource, amount)
    return (
        text
        if len(text) <= len("1000M")
        else format_quantity(resource, round_down(resource, amount))
    )
