"""The try service: which of the user's options reach a goal for one pod or workload."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from podfit.analysis.options import evaluation
from podfit.analysis.options.goal import GoalChecker
from podfit.errors import InputError
from podfit.formatting import format_list
from podfit.inputs.discovery.files import format_title
from podfit.inputs.parsers import options as options_parser
from podfit.inputs.parsers.options import Options
from podfit.kube.model.pod import Pod
from podfit.kube.store.coverage import Coverage
from podfit.messages import service as messages
from podfit.report import json_output
from podfit.report import options as report
from podfit.report.writer import TextWriter
from podfit.results.options import OptionsReport
from podfit.service.loading import Loader
from podfit.service.request import DEFAULT_OBSERVER, Inputs, Observer
from podfit.service.response import Response, Status, derive_status


class TryRequest(Struct, frozen=True):
    inputs: Inputs
    options: Mapping[str, Any] | Options | None = None
    options_path: str | None = None
    """An options file, in place of `options`."""
    name: str | None = None


class TryResponse(Response[OptionsReport]):
    @property
    def status(self) -> Status:
        options = self.result.options
        working = [option for option in options if option.outcome == "works"]
        preferred = [option for option in working if not option.harms] or working
        return derive_status(
            fails=bool(self.refused)
            or not (working or any(option.undecided for option in options)),
            is_decided=not self.unrendered and any(not option.undecided for option in preferred),
        )

    def _encode_result(self, coverage: Coverage) -> str:
        return json_output.encode_cluster_document(coverage, **vars(self.result))

    def _write_result(self, writer: TextWriter) -> None:
        report.write_options(writer, self.result)


def evaluate_options(request: TryRequest, observer: Observer = DEFAULT_OBSERVER) -> TryResponse:
    options = _load_options(request)
    loader = Loader.read_manifests(request.inputs, observer)
    targets, cluster = loader.load_targets([request.name] if request.name else [], all_kinds=True)
    # A queued Job does not make the only Pending pod ambiguous.
    if not (request.name or request.inputs.has_manifests):
        targets = [target for target in targets if isinstance(target.obj, Pod)]
    if len(targets) != 1:
        names = format_list(target.obj.full_name for target in targets) or "none"
        raise InputError(messages.AMBIGUOUS_TRY_TARGET.format(names=names))
    with observer.track_progress(messages.TRYING_OPTIONS):
        result = evaluation.evaluate_options(targets[0], cluster, options)
    return TryResponse(
        result,
        cluster.coverage,
        loader.skipped_inputs,
        refused=loader.refused,
        unrendered=loader.unrendered,
    )


def validate_goal(options: Options, file: str) -> Options:
    """Return `options`, or raise an InputError that names `file` if its goal is invalid."""
    try:
        GoalChecker(options.goal)
    except InputError as error:
        raise error.with_default_file(file) from error
    return options


def _load_options(request: TryRequest) -> Options:
    if request.options_path is not None:
        return validate_goal(
            options_parser.read_options_file(request.options_path),
            format_title(request.options_path),
        )
    if isinstance(request.options, Options):
        return request.options
    return options_parser.parse_options(request.options)
