"""The event service: interpretation of scheduler and autoscaler messages."""

import os
from collections.abc import Sequence

from msgspec import Struct

from podfit.analysis.events.reader import read_events
from podfit.errors import InputError
from podfit.inputs.discovery import files
from podfit.kube.store.coverage import Coverage
from podfit.manifest import limits
from podfit.messages import service as messages
from podfit.report import events as report
from podfit.report.writer import TextWriter
from podfit.results.events import Event
from podfit.service.request import DEFAULT_OBSERVER, Observer
from podfit.service.response import Response, Status


class EventRequest(Struct, frozen=True):
    text: str = ""
    path: str | None = None
    """In place of `text`: a file, or one message. It is an error if it holds no message."""


class EventResponse(Response[Sequence[Event]]):
    @property
    def status(self) -> Status:
        return "ok"

    def _encode_result(self, coverage: Coverage) -> str:
        return report.encode_json(self.result)

    def _write_result(self, writer: TextWriter) -> None:
        report.write_events(writer, self.result)


def parse_events(request: EventRequest, observer: Observer = DEFAULT_OBSERVER) -> EventResponse:
    if request.path is None:
        return EventResponse(read_events(request.text))
    try:
        return EventResponse(_read_path(request.path, observer))
    except InputError as error:
        raise error.with_default_file(files.format_title(request.path)) from error


def _read_path(path: str, observer: Observer) -> list[Event]:
    # os.path, unlike pathlib, does not raise for a name that is too long for a file.
    is_message = len(path.split()) > 1 and not os.path.lexists(path)
    data = os.fsencode(path) if is_message else files.read_utf8(path)
    if len(data) > limits.MAX_EVENT_BYTES:
        mebibytes = limits.MAX_EVENT_BYTES // 1024**2
        raise InputError(messages.EVENT_INPUT_TOO_LARGE.format(mebibytes=mebibytes))
    with observer.track_progress(messages.READING_EVENTS):
        events = read_events(files.decode_text(data))
    if not events:
        raise InputError(messages.NOT_A_FILE_OR_EVENT if is_message else messages.NO_EVENT)
    return events
