"""English descriptions of common selector expressions. No verdict depends on them."""

import re

from podfit.formatting import format_list
from podfit.kube.model.devices import Device

_FIELD = r"""device\.(?:attributes|capacity)\[['"][^'"]+['"]\]\.(?P<name>\w+)"""
_TYPED_VALUE = r"""(?:quantity|semver)\(['"](?P<value>[^'"]+)['"]\)"""
_OPERATOR = r"\s*(?P<sign>[<>=!]=|[<>])\s*"
_CONDITION_PATTERNS = (
    rf"{_FIELD}\.compareTo\({_TYPED_VALUE}\){_OPERATOR}0",
    rf"{_FIELD}\.(?P<sign>isGreaterThan|isLessThan)\({_TYPED_VALUE}\)",
    rf"{_FIELD}{_OPERATOR}{_TYPED_VALUE}",
    rf"{_FIELD}{_OPERATOR}(?P<value>-?\d+|true|false)",
    rf"""{_FIELD}{_OPERATOR}['"](?P<value>[^'"]+)['"]""",
    rf"""device\.(?P<name>driver){_OPERATOR}['"](?P<value>[^'"]+)['"]""",
    rf"{_FIELD}\s+(?P<sign>in)\s*\[(?P<value>[^][()]+)\]",
)
_OPERATOR_TEMPLATES = {
    "==": "{}",
    "in": "{}",
    "!=": "other than {}",
    ">=": "of {} or more",
    "<=": "of {} or less",
    ">": "above {}",
    "isGreaterThan": "above {}",
    "<": "below {}",
    "isLessThan": "below {}",
}
_MAX_QUOTE_LENGTH = 200


def shorten_expression(expression: str) -> str:
    line = " ".join(expression.split())
    return line if len(line) <= _MAX_QUOTE_LENGTH else f"{line[:_MAX_QUOTE_LENGTH]}..."


def describe_requirements(expression: str) -> list[str]:
    """Return a phrase for each condition of `expression`, such as `memory of 40Gi or more`."""
    phrases = [_describe_condition(condition.strip()) for condition in expression.split("&&")]
    return phrases if all(phrases) else [shorten_expression(expression)]


def _describe_condition(condition: str) -> str:
    if not (
        match := next(filter(None, (re.fullmatch(s, condition) for s in _CONDITION_PATTERNS)), None)
    ):
        return ""
    value = match["value"]
    if match["sign"] == "in":
        value = format_list(
            (item.strip("'\" ") for item in value.split(",")), limit=8, conjunction="or"
        )
    return f"{match['name']} {_OPERATOR_TEMPLATES[match['sign']].format(value)}"


def describe_device(expression: str, device: Device) -> str:
    """Describe the fields of `device` that `expression` uses: `24Gi of memory and model l4`."""
    identifiers = set(re.findall(r"\w+", expression))
    templates = [
        *((name, f"{amount.value} of {{}}") for name, amount in device.capacity.items()),
        *((name, f"{{}} {attribute}") for name, attribute in device.attributes.items()),
    ]
    unqualified = ((name.rpartition("/")[2], template) for name, template in templates)
    return format_list(
        template.replace("{}", name, 1) for name, template in unqualified if name in identifiers
    )
