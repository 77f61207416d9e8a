"""Validation of names, labels and selector expressions."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache

from podfit.formatting import format_list
from podfit.kube.model.meta import FieldPath, Labels, LabelSelector, Requirement
from podfit.kube.validation.field_error import FieldError

_LABEL_NAME = re.compile(r"[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?")
_DNS_LABEL = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?")
_LABEL_NAME_RULE = "up to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end"
SET_OPERATORS = ("In", "NotIn", "Exists", "DoesNotExist")


def is_dns_subdomain(text: str) -> bool:
    return len(text) <= 253 and all(map(_DNS_LABEL.fullmatch, text.split(".")))


@lru_cache(maxsize=1024)  # Replicas share the same few keys.
def is_label_key(text: str) -> bool:
    prefix, slash, name = text.rpartition("/")
    return bool(_LABEL_NAME.fullmatch(name)) and (not slash or is_dns_subdomain(prefix))


def is_label_value(text: str) -> bool:
    return not text or bool(_LABEL_NAME.fullmatch(text))


def validate_label_key(key: str, path: FieldPath) -> Iterator[FieldError]:
    if not is_label_key(key):
        hint = f"Write an optional DNS name and '/', then {_LABEL_NAME_RULE}."
        yield FieldError(path, f'"{key}" is not a valid key', hint)


def validate_label_value(value: str, path: FieldPath) -> Iterator[FieldError]:
    if not is_label_value(value):
        yield FieldError(
            path, f'"{value}" is not a valid label value', f"Write {_LABEL_NAME_RULE}."
        )


def validate_name(name: str, path: FieldPath, *, allow_dots: bool = True) -> Iterator[FieldError]:
    if not is_dns_subdomain(name) or (not allow_dots and ("." in name or len(name) > 63)):
        hint = "Write lower-case letters, digits and '-', with a letter or digit at each end."
        yield FieldError(path, f'"{name}" is not a valid name', hint)


def validate_choice(value: str, allowed: Sequence[str], path: FieldPath) -> Iterator[FieldError]:
    if value not in allowed:
        cause = f'"{value}" is not supported' if value else "is required"
        yield FieldError(
            path, cause, f"Write {format_list(filter(None, allowed), limit=6, conjunction='or')}."
        )


def validate_weight(weight: int, path: FieldPath) -> Iterator[FieldError]:
    if not 1 <= weight <= 100:
        yield FieldError((*path, "weight"), f"is {weight}, and must be from 1 to 100")


def validate_unique(
    entries: Iterable[tuple[FieldPath, Hashable]], description: str
) -> Iterator[FieldError]:
    seen = set()
    for path, identity in entries:
        if identity in seen:
            yield FieldError(path, f"repeats an earlier {description}")
        seen.add(identity)


def validate_labels(labels: Labels, path: FieldPath) -> Iterator[FieldError]:
    for key, value in labels.items():
        yield from validate_label_key(key, (*path, key))
        yield from validate_label_value(value, (*path, key))


def validate_requirement(
    requirement: Requirement,
    path: FieldPath,
    operators: Sequence[str],
    *,
    allow_any_value: bool = False,
) -> Iterator[FieldError]:
    operator, values = requirement.operator, requirement.values
    yield from validate_label_key(requirement.key, (*path, "key"))
    yield from validate_choice(operator, operators, (*path, "operator"))
    if operator in ("In", "NotIn") and not values:
        yield FieldError((*path, "values"), f"{operator} needs at least one value")
    elif operator in ("Exists", "DoesNotExist") and values:
        yield FieldError((*path, "values"), f"{operator} takes no values")
    elif operator in ("Gt", "Lt") and len(values) != 1:
        yield FieldError((*path, "values"), f"{operator} takes exactly one value")
    for i, value in enumerate(() if allow_any_value else values):
        yield from validate_label_value(value, (*path, "values", i))


def validate_selector(selector: LabelSelector | None, path: FieldPath) -> Iterator[FieldError]:
    if selector:
        yield from validate_labels(selector.match_labels, (*path, "matchLabels"))
        for i, requirement in enumerate(selector.match_expressions):
            yield from validate_requirement(
                requirement, (*path, "matchExpressions", i), SET_OPERATORS
            )
