"""Decodes parsed data into typed objects, and reports the field path of each invalid value."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from podfit.kube.model.meta import FieldPath, get_type_info
from podfit.kube.quantity import Quantity
from podfit.kube.validation.field_error import FieldError

T = TypeVar("T")
_TYPE_DESCRIPTIONS = {str: "text", bool: "true or false", int: "a whole number"}
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_SCALAR_TYPES: dict[type[inspect.Type], type] = {
    inspect.StrType: str,
    inspect.BoolType: bool,
    inspect.IntType: int,
}


class StructureError(Exception):
    """A structural mismatch, such as a list in place of a mapping, that prevents decoding."""

    def __init__(self, field_error: FieldError) -> None:
        self.field_error = field_error


def decode_object(data: object, model: type[T]) -> tuple[T, list[FieldError]]:
    """Decode `data` as `model`, and return the object and its field errors.

    Scalars that the API server would reject are replaced by zero values.
    """
    sanitizer = _Sanitizer(snake_case=isinstance(data, Mapping) and "api_version" in data)
    return msgspec.convert(
        sanitizer.sanitize_value(data, get_type_info(model), ()), model
    ), sanitizer.errors


@cache
def _to_snake_case(name: str) -> str:
    """Convert `hostIP` to `host_ip`. Annotation keys have no capitals, so they are unchanged."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _describe_type(value: object) -> str:
    if isinstance(value, Mapping | list | tuple):
        return "a mapping" if isinstance(value, Mapping) else "a list"
    if isinstance(value, bool):
        return f"the boolean {str(value).lower()}"
    return "text" if isinstance(value, str) else "a number"


def _reject_surrogates(text: str, path: FieldPath) -> str:
    if not text.isascii() and _SURROGATE.search(text):
        raise StructureError(FieldError(path, "has an unpaired Unicode surrogate"))
    return text


class _Sanitizer:
    def __init__(self, *, snake_case: bool) -> None:
        self._snake_case = snake_case  # As the Kubernetes client's to_dict() writes fields.
        self.errors: list[FieldError] = []

    def sanitize_value(self, value: Any, expected: inspect.Type, path: FieldPath) -> Any:
        """Return `value` made valid for `expected`. As in Go, null becomes the zero value."""
        match expected:
            case inspect.StructType():
                return self._sanitize_struct(
                    self._check_collection_type(value, Mapping, path) or {}, expected, path
                )
            case inspect.DictType(value_type=item_type):
                mapping = self._check_collection_type(value, Mapping, path) or {}
                values_by_key = {
                    _reject_surrogates(str(key), path): mapping[key] for key in mapping
                }
                return {
                    key: self.sanitize_value(values_by_key[key], item_type, (*path, key))
                    for key in values_by_key
                }
            case inspect.AnyType():
                return value
            case inspect.VarTupleType(item_type=item_type):
                items = enumerate(self._check_collection_type(value, list | tuple, path) or ())
                return [self.sanitize_value(item, item_type, (*path, i)) for i, item in items]
            case inspect.UnionType(types=options):
                if any(isinstance(option, inspect.FloatType) for option in options):
                    accepts_string = any(isinstance(option, inspect.StrType) for option in options)
                    return (self._sanitize_quantity if accepts_string else self._sanitize_number)(
                        value, path
                    )
                matching_options = (
                    option for option in options if _SCALAR_TYPES.get(type(option)) is type(value)
                )
                return self.sanitize_value(value, next(matching_options, options[0]), path)
            case inspect.IntType(ge=int(minimum), le=int(maximum)):
                number = self._sanitize_scalar(value, int, path)
                if minimum <= number <= maximum:
                    return number
                self.errors.append(FieldError(path, f"must be from {minimum} to {maximum}"))
                return 0
        return self._sanitize_scalar(value, _SCALAR_TYPES[type(expected)], path)

    def _sanitize_struct(
        self, data: Mapping[str, Any], expected: inspect.StructType, path: FieldPath
    ) -> Any:
        sanitized = {}
        for field in expected.fields:
            name = field.encode_name
            value = data.get(_to_snake_case(name) if self._snake_case else name)
            if value is not None and field.name != "provenance":
                sanitized[name] = self.sanitize_value(value, field.type, (*path, name))
        return sanitized

    def _check_collection_type(self, value: Any, expected_type: Any, path: FieldPath) -> Any:
        if value is not None and not isinstance(value, expected_type):
            description = "a mapping" if expected_type is Mapping else "a list"
            raise StructureError(
                FieldError(path, f"must be {description}, not {_describe_type(value)}")
            )
        return value

    def _sanitize_scalar(self, value: Any, expected: type, path: FieldPath) -> Any:
        if isinstance(value, datetime) and expected is str:
            with suppress(ValueError, OverflowError):
                return f"{value.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
        if isinstance(value, float) and value.is_integer() and expected is int:
            value = int(value)
        if value is None:
            return expected()
        cause = f"must be {_TYPE_DESCRIPTIONS[expected]}, not {_describe_type(value)}"
        if isinstance(value, Mapping | list | tuple):
            raise StructureError(FieldError(path, cause))
        if type(value) is not expected:
            hint = (
                "Put it in quotes."
                if expected is str
                else "Write it without quotes."
                if isinstance(value, str)
                else ""
            )
            self.errors.append(FieldError(path, cause, hint))
            return expected()
        return _reject_surrogates(value, path) if isinstance(value, str) else value

    def _sanitize_number(self, value: Any, path: FieldPath) -> Any:
        if type(value) is float or (type(value) is int and abs(value) < 2**63):
            return value
        self.errors.append(
            FieldError(path, "must be a number", "Write it without quotes or a unit.")
        )
        return 0

    def _sanitize_quantity(self, value: Any, path: FieldPath) -> Any:
        if isinstance(value, Mapping | list | tuple):
            raise StructureError(
                FieldError(path, f"must be a quantity, not {_describe_type(value)}")
            )
        try:
            return 0 if value is None else msgspec.convert(value, Quantity)
        except msgspec.ValidationError:
            # A misindented env entry can reach this point, so its value is not quoted.
            is_short = isinstance(value, str) and re.fullmatch(r"[-+\w. ,]{0,24}", value)
            subject = f'"{value}"' if is_short and path[-1] != "value" else "this"
            hint = "Write a number with an optional unit, such as 250m, 2, 512Mi or 1G."
            self.errors.append(FieldError(path, f"{subject} is not a quantity", hint))
            return 0
