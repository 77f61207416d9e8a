"""The possible results of evaluating a selector on a device."""

from msgspec import Struct


class EvaluationFailure(Struct, frozen=True):
    """A runtime error, which aborts the scheduling attempt."""

    message: str
    """The scheduler's error message."""
    missing_key: str = ""


class NotEvaluated(Struct, frozen=True):
    reason: str
    is_invalid: bool = False
    """True if the selector does not compile: it is invalid, or uses an unsupported function."""


SelectorResult = bool | EvaluationFailure | NotEvaluated
