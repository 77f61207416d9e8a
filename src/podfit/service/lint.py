"""The lint service: what the API server accepts and the scheduler then handles unexpectedly."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec import Struct

from podfit.analysis.lint import runner
from podfit.analysis.lint.loader import LenientManifestLoader
from podfit.analysis.lint.runner import RULES as RULES
from podfit.errors import InputError
from podfit.inputs.discovery import directories, files
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.missing_inputs import MissingInput, list_unchecked
from podfit.manifest.source_file import SourceFile
from podfit.messages import service as messages
from podfit.report import findings, json_output, sarif
from podfit.report.writer import TextWriter
from podfit.results.lint import LintReport
from podfit.service.loading import load_cluster, set_default_namespace
from podfit.service.request import DEFAULT_OBSERVER, ClusterSource, Inputs, Observer, UsageError
from podfit.service.response import Response, Status, derive_status

_EMPTY_LIST = {"kind": "List", "items": []}


class LintRequest(Struct, frozen=True):
    inputs: Inputs
    """A cluster source without sources, a context or a kubeconfig is an empty cluster."""
    ignore: Collection[str] = ()
    missing_inputs: Sequence[MissingInput] = ()
    """What was skipped in parsing `inputs.manifests`."""


class LintResponse(Response[LintReport]):
    @property
    def status(self) -> Status:
        return derive_status(fails=any(f.severity == "error" for f in self.result.findings))

    def to_sarif(self) -> str:
        from importlib.metadata import version

        return sarif.encode_sarif(self.result, version("podfit"))

    def _encode_result(self, coverage: Coverage) -> str:
        return json_output.encode_cluster_document(coverage, **vars(self.result))

    def _write_result(self, writer: TextWriter) -> None:
        findings.write_report(writer, self.result)


def lint_manifests(request: LintRequest, observer: Observer = DEFAULT_OBSERVER) -> LintResponse:
    inputs, source = request.inputs, request.inputs.cluster
    inputs.validate()
    if not inputs.has_manifests:
        raise UsageError(messages.LINT_WITHOUT_MANIFESTS, messages.LINT_WITHOUT_MANIFESTS_USAGE)
    loader = _read_files(inputs.files)
    if isinstance(source, ClusterSource) and not (
        source.sources or source.context or source.kubeconfig
    ):
        source = ClusterSource(
            sources=[_EMPTY_LIST],
            complete=source.complete,
            scheduler_config=source.scheduler_config,
            kubernetes_version=source.kubernetes_version,
        )
    cluster = load_cluster(source, observer)
    # Other namespaces are no error here, since a chart may install into several.
    manifests = [*loader.manifests, *(inputs.manifests or ())]
    result = runner.lint_manifests(
        set_default_namespace(manifests, inputs.namespace), cluster, ignore=request.ignore
    )
    unchecked = list_unchecked(
        [*loader.iter_skipped_inputs(), *request.missing_inputs], cluster.coverage
    )
    return LintResponse(
        replace(result, unchecked=[*result.unchecked, *unchecked]),
        cluster.coverage,
        [*loader.skipped_inputs.inputs, *cluster.coverage.skipped_inputs],
    )


def _read_files(paths: Sequence[str]) -> LenientManifestLoader:
    loader = LenientManifestLoader()
    seen_titles: set[str] = set()

    def add_file(title: str, data: bytes) -> None:
        if title not in seen_titles:
            seen_titles.add(title)
            loader.add_source(SourceFile(title, files.decode_text(data)))

    for path in paths:
        try:
            if files.is_directory(path):
                directories.parse_files(path, add_file, loader.skipped_inputs, include_text=False)
            else:
                add_file(files.format_title(path), files.read_utf8(path))
        except InputError as error:
            raise error.with_default_file(files.format_title(path)) from error
    return loader
