"""Kubernetes' quantity and semver functions for CEL.

The library has no opaque types, so each value is a map with one entry, in a canonical form. Like
the real types, maps can be equal and have no order.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from cel_expr_python import cel

from podfit.kube.quantity import Quantity, parse_milli_units

OpaqueValue = Mapping[str, str]
OPAQUE_TYPE = cel.Type.Map(cel.Type.STRING, cel.Type.STRING)
NO_SUCH_OVERLOAD = "no such overload"
_NUMBER = r"(0|[1-9][0-9]*)"
_SEMVER = re.compile(
    rf"({_NUMBER}\.{_NUMBER}\.{_NUMBER}(?:-([0-9A-Za-z.-]+))?)(?:\+[0-9A-Za-z.-]+)?"
)


def parse_quantity(raw_value: Quantity) -> OpaqueValue:
    return {"quantity": str(parse_milli_units(raw_value))}


def parse_semver(text: str, normalize: bool = False) -> OpaqueValue:
    if normalize and (lenient_match := re.fullmatch(r"v?([0-9]+(?:\.[0-9]+){0,2})([-+].*)?", text)):
        numbers = [*map(int, lenient_match[1].split(".")), 0, 0][:3]
        text = ".".join(map(str, numbers)) + (lenient_match[2] or "")
    if not (match := _SEMVER.fullmatch(text)):
        raise ValueError(f'"{text}" is not a semantic version')
    return {"semver": match[1]}


def _unwrap_value(value: OpaqueValue, kind: str) -> str:
    if kind not in value:
        raise ValueError(NO_SUCH_OVERLOAD)
    return value[kind]


def _to_milli_units(value: OpaqueValue | int) -> int:
    return value * 1000 if isinstance(value, int) else int(_unwrap_value(value, "quantity"))


def _get_precedence_key(value: OpaqueValue) -> tuple[Any, ...]:
    """Return a sort key of major, minor and patch. A pre-release sorts before its release."""
    release, _, prerelease = _unwrap_value(value, "semver").partition("-")
    parts = [
        (0, int(part), "") if part.isdigit() else (1, 0, part) for part in prerelease.split(".")
    ]
    return *map(int, release.split(".")), not prerelease, parts


def _compare_values(left: OpaqueValue, right: OpaqueValue) -> int:
    sort_key: Callable[[OpaqueValue], Any] = (
        _to_milli_units if "quantity" in left else _get_precedence_key
    )
    return int(sort_key(left) > sort_key(right)) - int(sort_key(left) < sort_key(right))


def _is_integer(value: OpaqueValue) -> bool:
    return _to_milli_units(value) % 1000 == 0 and abs(_to_milli_units(value)) < 2**63 * 1000


def _as_integer(value: OpaqueValue) -> int:
    if not _is_integer(value):
        raise ValueError("cannot convert value to integer")
    return _to_milli_units(value) // 1000


def _build_adder(sign: int) -> Callable[[OpaqueValue, OpaqueValue | int], OpaqueValue]:
    return lambda left, right: {
        "quantity": str(_to_milli_units(left) + sign * _to_milli_units(right))
    }


def _build_validator(parse: Callable[..., OpaqueValue]) -> Callable[..., bool]:
    def is_valid(*arguments: object) -> bool:
        try:
            parse(*arguments)
        except ValueError:
            return False
        return True

    return is_valid


def _declare_function(
    name: str,
    implementation: Callable[..., object],
    return_type: cel.Type,
    *signatures: list[cel.Type],
) -> cel.FunctionDecl:
    """Declare `name`. It is a method if its first parameter is a quantity or a version."""
    overloads = [
        cel.Overload(
            f"kubernetes_{name}_{i}",
            return_type,
            parameters,
            parameters[0] is OPAQUE_TYPE,
            implementation,
        )
        for i, parameters in enumerate(signatures)
    ]
    return cel.FunctionDecl(name, overloads)


def build_extension() -> cel.CelExtension:
    string, integer, boolean = cel.Type.STRING, cel.Type.INT, cel.Type.BOOL
    unary, binary = [OPAQUE_TYPE], [OPAQUE_TYPE, OPAQUE_TYPE]
    return cel.CelExtension(
        "kubernetes",
        [
            _declare_function("quantity", parse_quantity, OPAQUE_TYPE, [string]),
            _declare_function("isQuantity", _build_validator(parse_quantity), boolean, [string]),
            _declare_function("isInteger", _is_integer, boolean, unary),
            _declare_function("asInteger", _as_integer, integer, unary),
            _declare_function(
                "asApproximateFloat", lambda q: _to_milli_units(q) / 1000, cel.Type.DOUBLE, unary
            ),
            _declare_function("add", _build_adder(1), OPAQUE_TYPE, binary, [OPAQUE_TYPE, integer]),
            _declare_function("sub", _build_adder(-1), OPAQUE_TYPE, binary, [OPAQUE_TYPE, integer]),
            _declare_function("semver", parse_semver, OPAQUE_TYPE, [string], [string, boolean]),
            _declare_function(
                "isSemver", _build_validator(parse_semver), boolean, [string], [string, boolean]
            ),
            _declare_function(
                "major", lambda version: _get_precedence_key(version)[0], integer, unary
            ),
            _declare_function(
                "minor", lambda version: _get_precedence_key(version)[1], integer, unary
            ),
            _declare_function(
                "patch", lambda version: _get_precedence_key(version)[2], integer, unary
            ),
            _declare_function("compareTo", _compare_values, integer, binary),
            _declare_function(
                "isGreaterThan", lambda a, b: _compare_values(a, b) > 0, boolean, binary
            ),
            _declare_function(
                "isLessThan", lambda a, b: _compare_values(a, b) < 0, boolean, binary
            ),
        ],
    )
