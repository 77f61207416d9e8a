"""The capacity service: how much of each node group is requested, and what still fits."""

from msgspec import Struct

from podfit.analysis.capacity import compute_capacity
from podfit.analysis.selection import apply_supporting_objects
from podfit.kube.store.coverage import Coverage
from podfit.messages import service as messages
from podfit.report import capacity as report
from podfit.report.writer import TextWriter
from podfit.results.capacity import Capacity
from podfit.service.loading import Loader
from podfit.service.request import DEFAULT_OBSERVER, Inputs, Observer, UsageError
from podfit.service.response import Response, Status, derive_status


class CapacityRequest(Struct, frozen=True):
    inputs: Inputs
    """Its manifests may hold one pod or workload, whose additional replicas are counted."""
    by: str | None = None
    """The node label to group by, in place of pool and zone."""


class CapacityResponse(Response[Capacity]):
    @property
    def status(self) -> Status:
        return derive_status(fails=False, is_decided=self.result.is_certain)

    def _encode_result(self, coverage: Coverage) -> str:
        return report.encode_json(self.result, coverage)

    def _write_result(self, writer: TextWriter) -> None:
        report.write_capacity(writer, self.result, supports_unicode=writer.supports_unicode)


def measure_capacity(
    request: CapacityRequest, observer: Observer = DEFAULT_OBSERVER
) -> CapacityResponse:
    loader = Loader.read_manifests(request.inputs, observer)
    has_filter = loader.scope.namespace or loader.scope.selector.requirements
    if has_filter and not request.inputs.has_manifests:
        raise UsageError(messages.CAPACITY_WITH_FILTER, messages.CAPACITY_WITH_FILTER_USAGE)
    loader.require_targets(loader.scope.select_for_plan(loader.manifests))
    cluster = loader.load_cluster(lambda fetcher: fetcher.fetch_for_capacity())
    cluster = apply_supporting_objects(cluster, loader.manifests)
    with observer.track_progress(messages.MEASURING_CAPACITY):
        result = compute_capacity(
            cluster, by=request.by, manifests=loader.scope.select_for_explain(loader.manifests)
        )
    return CapacityResponse(result, cluster.coverage, loader.skipped_inputs, refused=loader.refused)
