"""Karpenter's requirements: the allowed values of each label of a future node."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from podfit.autoscalers.karpenter.labels import normalize_key
from podfit.kube.model.karpenter import PoolRequirement
from podfit.kube.model.meta import Requirement
from podfit.kube.selectors import format_requirement, parse_int64

_MAX_DISPLAYED_VALUES = 6


class ValueSet(Struct, frozen=True, cache_hash=True):
    """The `listed` values or, if `complement`, all other values within the inclusive bounds."""

    listed: frozenset[str] = frozenset()
    complement: bool = False
    lower_bound: int | None = None
    upper_bound: int | None = None

    @staticmethod
    def from_requirement(requirement: Requirement | PoolRequirement) -> "ValueSet":
        bound = parse_int64(requirement.values[0]) if requirement.values else None
        match requirement.operator:
            case "In" | "NotIn":
                return ValueSet(frozenset(requirement.values), requirement.operator == "NotIn")
            case "Exists":
                return ANY
            case "Gt" | "Gte" if bound is not None:
                return ValueSet(complement=True, lower_bound=bound + (requirement.operator == "Gt"))
            case "Lt" | "Lte" if bound is not None:
                return ValueSet(complement=True, upper_bound=bound - (requirement.operator == "Lt"))
        return NONE

    def __contains__(self, value: str) -> bool:
        return (value in self.listed) != self.complement and self._is_within_bounds(value)

    def _is_within_bounds(self, value: str) -> bool:
        if self.lower_bound is None and self.upper_bound is None:
            return True
        number = parse_int64(value)
        if number is None or (self.lower_bound is not None and number < self.lower_bound):
            return False
        return self.upper_bound is None or number <= self.upper_bound

    def __and__(self, other: "ValueSet") -> "ValueSet":
        if not self.complement:
            return ValueSet(frozenset(value for value in self.listed if value in other))
        if not other.complement:
            return other & self
        lower = max(
            (n for n in (self.lower_bound, other.lower_bound) if n is not None), default=None
        )
        upper = min(
            (n for n in (self.upper_bound, other.upper_bound) if n is not None), default=None
        )
        if lower is not None and upper is not None and lower > upper:
            return NONE
        bounds = ValueSet(complement=True, lower_bound=lower, upper_bound=upper)
        return ValueSet(
            frozenset(v for v in self.listed | other.listed if v in bounds), True, lower, upper
        )

    @property
    def allows_absence(self) -> bool:
        """True for NotIn and DoesNotExist. Karpenter treats an empty set as DoesNotExist."""
        return bool(self.listed) == self.complement

    @property
    def max_value(self) -> int | None:
        """The largest allowed integer, or None if there is no bound."""
        if self.complement:
            return self.upper_bound
        return max((n for n in map(parse_int64, self.listed) if n is not None), default=None)

    def is_compatible(self, other: "ValueSet") -> bool:
        return self & other != NONE or (self.allows_absence and other.allows_absence)

    def format_selector(self, key: str) -> str:
        """Format the set as a selector on `key`, approximating kubectl's syntax."""
        displayed = sorted(self.listed)
        displayed[_MAX_DISPLAYED_VALUES:] = ["..."] if displayed[_MAX_DISPLAYED_VALUES:] else []
        parts = [("NotIn" if self.complement else "In", displayed)] if displayed else []
        parts += [("Gt", [str(self.lower_bound - 1)])] if self.lower_bound is not None else []
        parts += [("Lt", [str(self.upper_bound + 1)])] if self.upper_bound is not None else []
        parts = parts or [("Exists" if self.complement else "DoesNotExist", [])]
        return ",".join(
            format_requirement(Requirement(key, op, tuple(values))) for op, values in parts
        )


ANY, NONE = ValueSet(complement=True), ValueSet()
Requirements = Mapping[str, ValueSet]


def build_value_set(*values: str) -> ValueSet:
    return ValueSet(frozenset(values))


def build_requirements(expressions: Iterable[Requirement | PoolRequirement]) -> dict[str, ValueSet]:
    requirements: dict[str, ValueSet] = {}
    for expression in expressions:
        key = normalize_key(expression.key)
        requirements[key] = requirements.get(key, ANY) & ValueSet.from_requirement(expression)
    return requirements


def merge_requirements(left: Requirements, right: Requirements) -> dict[str, ValueSet]:
    return {**left, **{key: left.get(key, ANY) & values for key, values in right.items()}}


def are_compatible(left: Requirements, right: Requirements) -> bool:
    return all(left[key].is_compatible(right[key]) for key in left.keys() & right.keys())
