"""The drift service: which running pods violate their rules or could not be rescheduled."""

from msgspec import Struct

from podfit.analysis.drift import detect_drift
from podfit.kube.store.coverage import Coverage
from podfit.messages import service as messages
from podfit.report import drift as report
from podfit.report.writer import TextWriter
from podfit.results.drift import Drift
from podfit.service.loading import Loader
from podfit.service.request import DEFAULT_OBSERVER, Inputs, Observer, UsageError
from podfit.service.response import Response, Status, derive_status


class DriftRequest(Struct, frozen=True):
    inputs: Inputs
    scale_up: bool = True


class DriftResponse(Response[Drift]):
    @property
    def status(self) -> Status:
        return derive_status(fails=bool(self.result.pods), is_decided=self.result.is_certain)

    def _encode_result(self, coverage: Coverage) -> str:
        return report.encode_json(self.result, coverage)

    def _write_result(self, writer: TextWriter) -> None:
        report.write_drift(writer, self.result)


def find_drift(request: DriftRequest, observer: Observer = DEFAULT_OBSERVER) -> DriftResponse:
    if request.inputs.has_manifests:
        raise UsageError(messages.DRIFT_WITH_MANIFESTS, messages.DRIFT_WITH_MANIFESTS_USAGE)
    loader = Loader.read_manifests(request.inputs, observer)
    cluster = loader.load_cluster(lambda fetcher: fetcher.fetch_everything())
    with observer.track_progress(messages.CHECKING_DRIFT):
        result = detect_drift(cluster, loader.scope.list_pods(cluster), scale_up=request.scale_up)
    return DriftResponse(result, cluster.coverage, loader.skipped_inputs, refused=loader.refused)
