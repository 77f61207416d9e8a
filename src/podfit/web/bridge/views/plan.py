"""The views of plan and drift responses."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from podfit.formatting import format_list
from podfit.kube.model.meta import Ref
from podfit.kube.store import missing_inputs
from podfit.report import availability, maintenance, outages, plan_headline, plan_workloads
from podfit.report import drift as drift_report
from podfit.report import plan as report
from podfit.report.fixes import BUDGET_EXHAUSTED_NOTE, HINTS_HEADING, format_plan_placement
from podfit.report.grid import build_grid
from podfit.report.outages import Row
from podfit.report.writer import Style
from podfit.results.drift import DriftedPod
from podfit.results.plan import Outage, Plan, WorkloadPlan
from podfit.service.drift import DriftResponse
from podfit.service.editor.session import ParsedInputs
from podfit.service.plan import PlanResponse
from podfit.service.request import Cluster
from podfit.web.bridge.views.common import View, build_unchecked_views
from podfit.web.bridge.views.fix_cards import build_fix_card, build_outage_card
from podfit.web.bridge.views.stages import build_stages_view

_MAX_ROWS = 100


def build_plan_view(response: PlanResponse, parsed: ParsedInputs, stage_index: int | None) -> View:
    plan, cluster, has_workloads = response.result, parsed.cluster, parsed.has_workloads
    headline, style = plan_headline.format_headline(plan)
    if not (has_workloads or plan.workloads or plan.added or plan.disruptions or plan.refused):
        headline, style = "Pick what to drain, lose, roll, shrink or add, and press Plan.", "plain"
    is_certain = missing_inputs.is_certain(plan.unchecked)
    return {
        "kind": "plan",
        "tone": style,
        "headline": headline,
        "notes": [
            *report.list_notes(plan),
            *(f"Refused: {finding.message}" for finding in plan.refused),
        ],
        "workloads": [
            _build_workload_view(workload, cluster, is_certain=is_certain)
            for workload in plan.workloads
        ],
        "availability": (table := availability.build_table(plan)) and table._asdict(),
        "replicas_heading": plan_workloads.format_replicas_heading(is_certain=is_certain),
        "displaced": list(report.build_displaced_sections(plan).items()),
        "outages": list(_iter_sections(plan, is_certain=is_certain)),
        "outage_remarks": outages.select_outages(plan.outages)[1],
        "hints_heading": HINTS_HEADING,
        "stages": build_stages_view(response, parsed.cluster_input.cluster, stage_index),
        "unchecked": build_unchecked_views(plan.unchecked),
    }


def _build_workload_view(workload: WorkloadPlan, cluster: Cluster, *, is_certain: bool) -> View:
    stuck, headroom, namespace = workload.stuck, workload.headroom, workload.workload_ref.namespace
    placed, style = plan_workloads.format_replicas(workload, is_certain=is_certain)
    return {
        "name": str(workload.workload_ref),
        "placed": placed,
        "tone": style,
        "title": plan_workloads.format_title(workload),
        "has_details": plan_workloads.has_details(workload),
        "zones": sorted(workload.zones.items()),
        "nodes": plan_workloads.format_distribution(workload.nodes),
        "rollout": workload.rollout,
        "headroom": plan_workloads.format_headroom(headroom),
        "stopped_by": headroom and headroom.stopped_by,
        "nodes_needed": workload.nodes_needed and workload.nodes_needed.text,
        "strategy": workload.strategy,
        "steps": workload.steps,
        "grid": stuck and build_grid(stuck),
        "notes": stuck.notes if stuck else [],
        "remarks": [
            *plan_workloads.list_notes(workload),
            *([BUDGET_EXHAUSTED_NOTE] if workload.search_cut_short else ()),
        ],
        "hints": stuck.hints if stuck else [],
        "fixes": [
            build_fix_card(fix, namespace, cluster, format_plan_placement) for fix in workload.fixes
        ],
        "findings": [
            *workload.findings,
            *(stuck.findings if stuck and stuck.verdict == "invalid" else ()),
        ],
    }


def _iter_sections(plan: Plan, *, is_certain: bool) -> Iterator[View]:
    """Yield the sections of `plan` in simulation order."""
    if added := plan.added:
        yield _build_section(
            maintenance.summarize_addition(added),
            maintenance.iter_addition_rows(added),
            added.notes,
        )
    if roll := plan.roll:
        summary = maintenance.summarize_roll(roll, is_certain=is_certain)
        yield _build_section(
            summary, maintenance.iter_roll_rows(roll), outages.iter_notes(roll), roll
        )
    if shrink := plan.shrink:
        removed = Row("Remove", format_list(shrink.removable, limit=_MAX_ROWS), "", fine=True)
        yield _build_section(
            maintenance.summarize_shrink(shrink, is_certain=is_certain),
            [*[removed] * bool(shrink.removable), *maintenance.iter_shrink_rows(shrink)],
            maintenance.iter_shrink_notes(shrink, is_certain=is_certain),
            shrink,
        )
    for outage in outages.select_outages(plan.outages)[0]:
        text, style = outages.summarize_outage(outage, is_certain=is_certain)
        summary = f"{outages.format_name(outage)}: {text}", style
        yield _build_section(
            summary, outages.iter_outage_rows(outage), outages.iter_notes(outage), outage
        )


def _build_section(
    summary: tuple[str, Style],
    rows: Iterable[Row],
    notes: Iterable[str],
    outage: Outage | None = None,
) -> View:
    all_rows = list(rows)
    return {
        "title": summary[0].removesuffix("."),
        "tone": summary[1],
        "fates": all_rows[:_MAX_ROWS],
        "left_out": len(all_rows[_MAX_ROWS:]),
        "notes": [*notes, *([BUDGET_EXHAUSTED_NOTE] if outage and outage.search_cut_short else ())],
        "commands": [outage.command] if outage and outage.command and outage.survives else [],
        "fixes": [build_outage_card(fix) for fix in outage.fixes] if outage else [],
    }


def build_drift_view(response: DriftResponse) -> View:
    drift = response.result
    headline, style = drift_report.format_headline(drift)
    groups: dict[tuple[Ref, tuple[str, ...], str | None], list[DriftedPod]] = defaultdict(list)
    for pod in sorted(drift.pods, key=lambda pod: not pod.stranded):
        groups[pod.workload_ref, tuple(pod.breaks), pod.stranded].append(pod)
    rows = [
        {
            "workload": str(pods[0].workload_ref),
            "pods": drift_report.format_pod_names(pods),
            "breaks": pods[0].breaks,
            "stranded": pods[0].stranded,
        }
        for pods in groups.values()
    ]
    return {
        "kind": "drift",
        "tone": style,
        "headline": headline,
        "notes": [profile.sentence for profile in drift.profiles],
        "rows": rows[:_MAX_ROWS],
        "left_out": len(rows[_MAX_ROWS:]),
        "unchecked": build_unchecked_views(drift.unchecked),
    }
