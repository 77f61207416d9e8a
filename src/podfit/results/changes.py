"""The report format of a change, and its risk levels."""

from collections.abc import Mapping
from typing import Any, Literal

Change = Mapping[str, Any]
"""{target, patch}, {create} or {delete}."""
Risk = Literal["safe", "weakens", "cluster", "disruptive"]
RISKS: tuple[Risk, ...] = ("safe", "weakens", "cluster", "disruptive")
