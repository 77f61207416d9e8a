"""The library's results: each has a public result's fields, and its response's JSON and text."""

import json
from collections.abc import Iterable
from typing import Any, ClassVar, Self

from podfit.results import capacity, drift, events, explain, lint, options, plan
from podfit.service.capacity import CapacityResponse
from podfit.service.drift import DriftResponse
from podfit.service.event import EventResponse
from podfit.service.explain import ExplainResponse
from podfit.service.lint import LintResponse
from podfit.service.plan import PlanResponse
from podfit.service.response import Response, Status
from podfit.service.try_options import TryResponse


class LibraryResult:
    # A slot, so that `vars` lists only the result's fields.
    __slots__ = ("_response",)
    _response: Response[Any]
    _response_type: ClassVar[type[Response[Any]]]

    @classmethod
    def from_response(cls, response: Response[Any]) -> Self:
        return cls._wrap_result(response.result, response)

    @classmethod
    def _wrap_result(cls, result: object, response: Response[Any]) -> Self:
        wrapper = cls.__new__(cls)
        vars(wrapper).update(vars(result))
        wrapper._response = response
        return wrapper

    @property
    def status(self) -> Status:
        """`ok`, `fails` or `undecided`, for which the command exits with 0, 1 or 3."""
        return self._get_response().status

    def to_dict(self) -> dict[str, Any]:
        """Return what the command prints with `-o json`, as plain data."""
        document: dict[str, Any] = json.loads(self._get_response().to_json())
        return document

    def to_text(self) -> str:
        """Return what the command prints, without colour."""
        return self._get_response().to_text()

    def __str__(self) -> str:
        return self.to_text()

    def _get_response(self) -> Response[Any]:
        # A copy from `dataclasses.replace` has only the fields.
        return getattr(self, "_response", None) or self._build_response()

    def _build_response(self) -> Response[Any]:
        return self._response_type(self)


class _ListEntry(LibraryResult):
    """The only entry of a response whose result is a list."""

    __slots__ = ()
    _json_key: ClassVar[str]

    @classmethod
    def from_response(cls, response: Response[Any]) -> Self:
        (result,) = response.result
        return cls._wrap_result(result, response)

    def to_dict(self) -> dict[str, Any]:
        """Return this entry of the list that the command prints with `-o json`."""
        entry: dict[str, Any] = super().to_dict()[self._json_key][0]
        return entry

    def _build_response(self) -> Response[Any]:
        return self._response_type([self])


class Explanation(_ListEntry, explain.Explanation):
    _response_type, _json_key = ExplainResponse, "pods"


class Judgement(LibraryResult, options.OptionsReport):
    _response_type = TryResponse


class LintReport(LibraryResult, lint.LintReport):
    _response_type = LintResponse


class Plan(LibraryResult, plan.Plan):
    _response_type = PlanResponse


class Drift(LibraryResult, drift.Drift):
    _response_type = DriftResponse


class Capacity(LibraryResult, capacity.Capacity):
    _response_type = CapacityResponse


class Event(_ListEntry, events.Event):
    _response_type, _json_key = EventResponse, "events"


class Events(list[Event]):
    """Every message of one text."""

    def __init__(self, results: Iterable[events.Event] = ()) -> None:
        super().__init__(Event.from_response(EventResponse([event])) for event in results)

    @property
    def status(self) -> Status:
        return EventResponse(self).status

    def to_dict(self) -> dict[str, Any]:
        """Return what the command prints with `-o json`, as plain data."""
        document: dict[str, Any] = json.loads(EventResponse(self).to_json())
        return document

    def to_text(self) -> str:
        """Return what the command prints, without colour."""
        return EventResponse(self).to_text()

    def __str__(self) -> str:
        return self.to_text()
