"""Matching of label selectors and tolerations."""

import math
import re
from collections.abc import Iterable

from msgspec import Struct

from podfit.kube.model.meta import Labels, LabelSelector, Requirement
from podfit.kube.model.node import Taint
from podfit.kube.model.pod import Toleration

_INTEGER = re.compile(r"[+-]?0*[0-9]{1,19}")


def parse_int64(text: str | None) -> int | None:
    """Parse `text` as a decimal int64, as the Gt and Lt operators do. Return None if invalid."""
    if text is None or len(text) > 63 or not _INTEGER.fullmatch(text):
        return None
    return int(text) if -(2**63) <= int(text) < 2**63 else None


def _matches_comparison(operator: str, value: str | None, bound: str) -> bool:
    left, right = parse_int64(value), parse_int64(bound)
    if left is None or right is None:
        return False
    return left > right if operator == "Gt" else left < right


def matches_requirement(requirement: Requirement, value: str | None) -> bool:
    """Return True if a label with `value` satisfies `requirement`. None means an absent label."""
    match requirement.operator:
        case "In":
            return value in requirement.values
        case "NotIn":
            return value not in requirement.values
        case "Exists":
            return value is not None
        case "DoesNotExist":
            return value is None
        case "Gt" | "Lt" if len(requirement.values) == 1:
            return _matches_comparison(requirement.operator, value, requirement.values[0])
    return False


def format_label(key: str, value: str) -> str:
    return f"{key}={value}" if value else f'{key}=""'


def format_requirement(requirement: Requirement) -> str:
    """Format `requirement` in approximately kubectl's selector syntax."""
    key, values = requirement.key, [value or '""' for value in requirement.values]
    match requirement.operator, values:
        case "Exists", _:
            return key
        case "DoesNotExist", _:
            return f"!{key}"
        case "In" | "NotIn" | "Gt" | "Lt" as operator, [value]:
            sign = {"In": "=", "NotIn": "!=", "Gt": ">", "Lt": "<"}[operator]
            return f"{key}{sign}{value}"
    return f"{key} {requirement.operator.lower()} ({','.join(values)})"


def build_equality_requirements(labels: Labels) -> tuple[Requirement, ...]:
    return tuple([Requirement(key, "In", (value,)) for key, value in labels.items()])


class Selector(Struct, frozen=True, gc=False, cache_hash=True):
    """A conjunction of label requirements."""

    requirements: tuple[Requirement, ...] = ()

    @staticmethod
    def from_label_selector(label_selector: LabelSelector | None) -> "Selector":
        """Convert `label_selector`.

        None matches nothing, and an empty selector matches everything.
        """
        if label_selector is None:
            return MATCH_NOTHING
        return Selector(
            build_equality_requirements(label_selector.match_labels)
            + label_selector.match_expressions
        )

    def matches(self, labels: Labels) -> bool:
        for required in self.requirements:
            if not matches_requirement(required, labels.get(required.key)):
                return False
        return True

    def __str__(self) -> str:
        if self == MATCH_NOTHING:
            return "no selector"
        return ",".join(map(format_requirement, dict.fromkeys(self.requirements))) or "any labels"


MATCH_NOTHING = Selector((Requirement("", "In"),))


def tolerates_taint(toleration: Toleration, taint: Taint) -> bool:
    if toleration.effect not in ("", taint.effect) or toleration.key not in ("", taint.key):
        return False
    if toleration.operator in ("Gt", "Lt"):  # Requires a feature gate.
        return _matches_comparison(toleration.operator, taint.value, toleration.value)
    return toleration.operator == "Exists" or toleration.value == taint.value


def is_taint_tolerated(taint: Taint, tolerations: Iterable[Toleration]) -> bool:
    return any(tolerates_taint(toleration, taint) for toleration in tolerations)


def get_toleration_seconds(taint: Taint, tolerations: Iterable[Toleration]) -> float:
    """Return how long the NoExecute `taint` is tolerated. The first matching toleration applies."""
    match = next(
        (candidate for candidate in tolerations if tolerates_taint(candidate, taint)), None
    )
    if match is None:
        return 0
    return math.inf if match.toleration_seconds is None else match.toleration_seconds
