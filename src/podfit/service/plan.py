"""The plan service: whether manifests, node maintenance and outages leave workloads available."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from msgspec import Struct

from podfit.analysis.plan.kept_fields import check_uncertain_fields
from podfit.analysis.plan.planner import build_plan
from podfit.kube.model.scaling import Scaler
from podfit.kube.model.workload import CustomResource
from podfit.kube.store.coverage import Coverage
from podfit.manifest.document import has_pods
from podfit.messages import service as messages
from podfit.report import plan as report
from podfit.report.nodes import find_shared_domain
from podfit.report.writer import TextWriter
from podfit.results.plan import Plan
from podfit.scheduler.cluster import Cluster
from podfit.service.loading import Loader
from podfit.service.request import DEFAULT_OBSERVER, Inputs, Observer, UsageError
from podfit.service.response import Response, Status, derive_status


class PlanRequest(Struct, frozen=True):
    """`podfit.plan` documents the fields."""

    inputs: Inputs
    drain: Sequence[str] = ()
    lose: Sequence[str] = ()
    survive: Sequence[str] = ()
    only_changed: bool = False
    allow_degraded: bool = False
    scale_up: bool = True
    add: int | None = None
    like: str | None = None
    roll: str | None = None
    surge: int | None = None
    as_type: str | None = None
    shrink: str | None = None
    max_stages: int = 0
    """How many clusters to retain in `PlanResponse.stages`."""

    @property
    def changes_nodes(self) -> bool:
        has_outages = bool(self.drain or self.lose or self.survive)
        return has_outages or any(step is not None for step in (self.add, self.roll, self.shrink))

    def validate(self) -> None:
        if (self.add is None) != (self.like is None):
            raise UsageError(messages.ADD_WITHOUT_LIKE, messages.ADD_WITHOUT_LIKE_USAGE)
        if self.roll is None and (self.surge is not None or self.as_type is not None):
            raise UsageError(messages.SURGE_WITHOUT_ROLL, messages.SURGE_WITHOUT_ROLL_USAGE)
        if self.roll is not None and self.shrink is not None:
            raise UsageError(messages.ROLL_AND_SHRINK, messages.ROLL_AND_SHRINK_USAGE)
        if not (self.inputs.has_manifests or self.changes_nodes):
            raise UsageError(messages.EMPTY_PLAN, messages.EMPTY_PLAN_USAGE)
        if self.only_changed and not self.inputs.has_manifests:
            raise UsageError(
                messages.ONLY_CHANGED_WITHOUT_MANIFESTS,
                messages.ONLY_CHANGED_WITHOUT_MANIFESTS_USAGE,
            )


@dataclass(frozen=True)
class PlanResponse(Response[Plan]):
    node_domain: str = ""
    """The domain that all node names share, which the text omits."""
    stages: Sequence[Cluster] = ()
    """The cluster before the outages, and then after each one."""

    @property
    def status(self) -> Status:
        is_decided = self.result.verdict == "holds"
        return derive_status(fails=self.result.falls_short, is_decided=is_decided)

    def _encode_result(self, coverage: Coverage) -> str:
        return report.encode_json(self.result, coverage)

    def _write_result(self, writer: TextWriter) -> None:
        writer.omitted_domain = self.node_domain
        report.write_plan(writer, self.result)


def simulate_plan(request: PlanRequest, observer: Observer = DEFAULT_OBSERVER) -> PlanResponse:
    request.validate()
    loader = Loader.read_manifests(request.inputs, observer)
    # The change may be only a budget that an outage tests, or only an HPA.
    has_scaler = any(isinstance(manifest.obj, Scaler) for manifest in loader.manifests)
    if request.inputs.files and not (loader.manifests and (request.changes_nodes or has_scaler)):
        loader.require_targets(loader.scope.select_for_plan(loader.manifests))
    cluster = loader.load_cluster(lambda fetcher: fetcher.fetch_everything())
    non_workloads = (
        m for m in loader.manifests if not (has_pods(m) or isinstance(m.obj, CustomResource))
    )
    stages: list[Cluster] = []

    def record_stage(_name: str, stage: Cluster) -> None:
        if len(stages) < request.max_stages:
            stages.append(stage)

    manifests = [*non_workloads, *loader.scope.select_for_plan(loader.manifests)]
    build = partial(
        build_plan,
        manifests,
        drain=request.drain,
        lose=request.lose,
        survive=request.survive,
        only_changed=request.only_changed,
        allow_degraded=request.allow_degraded,
        scale_up=request.scale_up,
        add=request.add,
        like=request.like,
        roll=request.roll,
        surge=request.surge,
        as_type=request.as_type,
        shrink=request.shrink,
    )
    with observer.track_progress(messages.PLANNING):
        result = build(cluster, observer=record_stage)
        result = check_uncertain_fields(result, manifests, cluster, build)
    result = replace(
        result,
        refused=[*loader.refused, *result.refused],
        unchecked=[*result.unchecked, *loader.unrendered],
    )
    node_domain = find_shared_domain(cluster.nodes.position)
    return PlanResponse(result, cluster.coverage, loader.skipped_inputs, node_domain, stages)
