"""Decoding the page's requests, and encoding the replies."""

from dataclasses import replace

import msgspec

from podfit.errors import InputError
from podfit.kube.store.coverage import Coverage, SkippedInput
from podfit.report import json_output
from podfit.report.coverage import (
    CURRENT_CONTEXT_WARNING,
    format_skipped_inputs,
    format_snapshot_age,
    format_version,
)
from podfit.service.editor.apply_fix import apply_selected_fix, select_fix
from podfit.service.editor.input_routing import MisplacedInputError, open_file
from podfit.service.editor.session import EditorReader
from podfit.web.bridge.queries import QueryResult, run_query
from podfit.web.bridge.requests import (
    ApplyRequest,
    ChoicesRequest,
    JsonRequest,
    OpenRequest,
    Query,
    ViewRequest,
)
from podfit.web.bridge.views import practice
from podfit.web.bridge.views.choices import build_choices_view

Request = (
    ViewRequest
    | JsonRequest
    | ApplyRequest
    | ChoicesRequest
    | OpenRequest
    | practice.LoadProgress
    | practice.Request
)


class Bridge:
    def __init__(self) -> None:
        self._attached: dict[int, bytes] = {}
        self._reader = EditorReader(self._attached)
        self._skipped_inputs: list[SkippedInput] = []
        self._cached: tuple[Query, QueryResult] | None = None

    def attach(self, file_id: int, data: bytes) -> None:
        self._attached[file_id] = data

    def detach(self, file_id: int) -> None:
        del self._attached[file_id]

    def handle(self, request: str) -> str:
        """Return `{"value": ...}`, or `{"refusal": {cause, file, line, move}}` for bad input."""
        reply: object
        try:
            reply = {"value": self._dispatch_request(msgspec.json.decode(request, type=Request))}
        except InputError as error:
            reply = {"refusal": _build_error_view(error)}
        return msgspec.json.encode(reply).decode()

    def _dispatch_request(self, request: Request) -> object:
        match request:
            case ViewRequest(question, focus):
                answer = self._get_answer(question)
                age = answer.response and answer.response.snapshot_age
                version = format_version(self._get_coverage(question).kubernetes)
                return {
                    **answer.build_view(focus),
                    "status": answer.response and answer.response.status,
                    "version": f"{version} {format_snapshot_age(age)}" if age else version,
                    "context_warning": CURRENT_CONTEXT_WARNING,
                    "passed_over": format_skipped_inputs(self._skipped_inputs),
                }
            case JsonRequest(question):
                if response := self._get_answer(question).response:
                    return replace(response, skipped_inputs=self._skipped_inputs).to_json()
                return json_output.encode_cluster_document(self._get_coverage(question))
            case ApplyRequest(question, target_index, fix_index):
                answer = self._get_answer(question)
                assert answer.response
                assert answer.parsed_inputs
                selected_fix = select_fix(
                    answer.response, answer.parsed_inputs, target_index, fix_index
                )
                return apply_selected_fix(
                    selected_fix, question.inputs, question.namespace, self._reader
                )
            case ChoicesRequest(question):
                return build_choices_view(question, self._reader)
            case OpenRequest(file):
                return open_file(file.name, self._attached[file.id])
            case practice.LoadProgress(saved, file):
                return practice.import_progress(saved, file, self._reader)
        return practice.handle_request(request)

    def _get_coverage(self, question: Query) -> Coverage:
        return self._reader.get_cluster_input(question.inputs).cluster.coverage

    def _get_answer(self, question: Query) -> QueryResult:
        if not self._cached or self._cached[0] != question:
            self._cached = None  # Release the previous cluster before loading the next.
            self._cached = question, run_query(question, self._reader)
            self._skipped_inputs = self._reader.list_skipped_inputs(question.inputs)
        return self._cached[1]


def _build_error_view(error: InputError) -> object:
    move = None
    if isinstance(error, MisplacedInputError):
        move = {"to": error.belongs_in, "swap": error.swap}
    return {"cause": error.cause, "file": error.file, "line": error.line, "move": move}
