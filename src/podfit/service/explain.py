"""The explain service: on which nodes a pod can be scheduled, and why not on the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec import Struct

from podfit.analysis.explain.overview import build_overview
from podfit.analysis.explain.replicas import explain_each
from podfit.analysis.selection import resolve_node_name
from podfit.diagnosis.skipped_resources import iter_skipped_resources
from podfit.errors import InputError
from podfit.fixes.advice import render_fixed_source
from podfit.formatting import format_list, pluralize
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.missing_inputs import Unchecked, is_certain, list_unchecked
from podfit.manifest.document import Manifest
from podfit.messages import service as messages
from podfit.report import explanation
from podfit.report import overview as overview_report
from podfit.report.coverage import CURRENT_CONTEXT_WARNING, write_skipped_resources, write_unchecked
from podfit.report.fixes import format_title
from podfit.report.nodes import NodeDetail, find_shared_domain
from podfit.report.writer import TextWriter
from podfit.results.explain import Explanation
from podfit.results.overview import Overview
from podfit.scheduler.cluster import Cluster
from podfit.service.loading import Loader
from podfit.service.request import DEFAULT_OBSERVER, Inputs, Observer
from podfit.service.response import Response, Status, derive_status


class ExplainRequest(Struct, frozen=True):
    inputs: Inputs
    names: Sequence[str] = ()
    """With no names and no manifests, every Pending pod is explained."""
    fixes: bool = True
    full: bool = False
    """Write each pod's whole report after an overview."""
    nodes: Sequence[str] = ()
    """The nodes to report in full."""
    all_nodes: bool = False


@dataclass(frozen=True)
class ExplainResponse(Response[Sequence[Explanation]]):
    targets: Sequence[Manifest] = ()
    """The manifest of each result."""
    cluster: Cluster | None = None
    empty_message: str = ""
    """The headline if there is no result."""
    unchecked_pods: Sequence[Unchecked] = ()
    """If there is no result, the missing inputs that could hold a Pending pod."""
    skipped_resources: Sequence[Unchecked] = ()
    """The manifests that create pods and were not evaluated."""
    pending_elsewhere: Mapping[str, int] = field(default_factory=dict)
    """The count of Pending pods in each namespace outside the request's scope."""
    detail: NodeDetail = field(default_factory=NodeDetail)
    is_brief: bool = False

    @property
    def status(self) -> Status:
        verdicts = {result.verdict for result in self.result}
        severities = {finding.severity for result in self.result for finding in result.findings}
        is_invalid = "error" in severities or bool(self.refused)
        has_unchecked = (
            self.unchecked_pods or self.unrendered or not is_certain(self.skipped_resources)
        )
        return derive_status(
            fails=bool(verdicts & {"pending", "gated", "invalid"}) or is_invalid,
            is_decided=not ("may-fit" in verdicts or has_unchecked),
        )

    @cached_property
    def overview(self) -> Overview:
        assert self.cluster is not None
        return build_overview(self.targets, self.result, self.cluster)

    def _encode_result(self, coverage: Coverage) -> str:
        unchecked = [*self.unchecked_pods, *self.skipped_resources]
        return explanation.encode_json(self.result, unchecked, coverage)

    def _write_result(self, writer: TextWriter) -> None:
        is_brief = False
        if self.cluster is not None and self.overview.has_multiple_results:
            writer.omitted_domain = find_shared_domain(self.cluster.nodes.position)
            overview_report.write_overview(writer, self.overview)
            is_brief = self.is_brief
        if is_brief:
            overview_report.write_entries(writer, self.overview)
        else:
            explanation.write_explanations(writer, self.result, self.detail)
        if not self.result:
            writer.write_text(self.empty_message)
            write_unchecked(writer, self.unchecked_pods)
        if self.pending_elsewhere:
            writer.write_blank_line()
            writer.write_text(
                overview_report.format_pending_elsewhere(self.pending_elsewhere), style="unsure"
            )
        write_skipped_resources(writer, self.skipped_resources)


def explain_pods(request: ExplainRequest, observer: Observer = DEFAULT_OBSERVER) -> ExplainResponse:
    loader = Loader.read_manifests(request.inputs, observer)
    targets, cluster = loader.load_targets(request.names)
    detail = NodeDetail(
        request.all_nodes, [resolve_node_name(name, cluster) for name in request.nodes]
    )
    results: list[Explanation] = []
    with observer.track_progress(messages.EXPLAINING) as update_progress:
        for result in explain_each(targets, cluster, fixes=request.fixes):
            results.append(result)
            update_progress(messages.EXPLAINING, len(results), len(targets))
    scope = loader.scope
    # Without names, the request is about every manifest, including those that were skipped.
    skipped_resources = [
        replace(entry, decisive=not request.names)
        for entry in iter_skipped_resources(loader.manifests)
    ]
    reported = {finding for result in results for finding in result.findings}
    return ExplainResponse(
        results,
        cluster.coverage,
        loader.skipped_inputs,
        refused=[finding for finding in loader.refused if finding not in reported],
        unrendered=loader.unrendered,
        targets=targets,
        cluster=cluster,
        empty_message="" if results else scope.describe_empty_selection(cluster),
        unchecked_pods=() if results else scope.list_unchecked(cluster),
        skipped_resources=list_unchecked(skipped_resources, cluster.coverage),
        pending_elsewhere={}
        if request.inputs.has_manifests
        else scope.count_pending_in_other_namespaces(cluster),
        detail=detail,
        is_brief=not (request.full or request.all_nodes or request.nodes),
    )


def render_fixed_manifest(response: ExplainResponse, number: int) -> tuple[str, list[str]]:
    """Return the manifest with the 1-based fix `number` applied, and warnings about that fix."""
    pairs = zip(response.targets, response.result, strict=True)
    fixable = [(manifest, result) for manifest, result in pairs if result.fixes]
    if len(fixable) > 1:
        names = format_list(result.name for _, result in fixable)
        raise InputError(messages.AMBIGUOUS_FIX_TARGET.format(names=names))
    fixes = fixable[0][1].fixes if fixable else []
    if number > len(fixes):
        fix_count = pluralize(len(fixes), "fix", "fixes")
        raise InputError(messages.NO_SUCH_FIX.format(number=number, fix_count=fix_count))
    manifest, fix = fixable[0][0], fixes[number - 1]
    warnings = []
    if fix.harms:
        warnings.append(messages.FIX_HAS_COST.format(number=number, title=format_title(fix)))
    if any(change.get("target", {}).get("kind") != manifest.obj.ref.kind for change in fix.changes):
        warnings.append(messages.FIX_CHANGES_CLUSTER.format(number=number, summary=fix.summary))
        warnings += fix.commands
        if fix.commands and not (response.coverage and response.coverage.connection):
            warnings.append(CURRENT_CONTEXT_WARNING)
    return render_fixed_source(manifest, fix), warnings
