"""The table of a plan's workloads, and the details of those that fail."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from podfit.formatting import format_list, pluralize
from podfit.report import fixes, nodes, pools
from podfit.report.findings import write_findings
from podfit.report.writer import Style, Table, TextWriter, make_nonbreaking
from podfit.results.explain import Explanation, Fix
from podfit.results.plan import Autoscaling, Headroom, WorkloadPlan

_OPTIONAL_HEADINGS = ("Headroom", "Zones", "Nodes")
_MAX_STEPS = 6
# If more workloads fail, each is reported with only its best fix.
_MAX_FULL_DETAILS = 2


def format_distribution(counts: dict[str, int]) -> str:
    ordered = sorted(counts.items(), key=lambda entry: -entry[1])
    return format_list(
        (make_nonbreaking(f"{name} ({number})") for name, number in ordered), limit=8
    )


def format_replicas_heading(*, is_certain: bool) -> str:
    return "Replicas" if is_certain else "May fit"


def format_replicas(workload: WorkloadPlan, *, is_certain: bool) -> tuple[str, Style]:
    style: Style = "bad" if workload.falls_short else "good" if is_certain else "unsure"
    if workload.as_before or workload.may_scale_up:
        style = "unsure"
    elif workload.stuck and not workload.falls_short:
        return f"? of {workload.wanted:,}", style
    return f"{workload.placed:,} of {workload.wanted:,}", style


def format_headroom(headroom: Headroom | None) -> str:
    if not headroom:
        return "-"
    return f"{headroom.more:,}{'' if headroom.stopped_by else '+'} more"


def _format_autoscaling(scaling: Autoscaling) -> str:
    subject = f"{scaling.name} scales it from {scaling.minimum:,} to {scaling.maximum:,} replicas"
    if scaling.maximum_fits is None:
        return f"{subject}, and the input does not tell whether its maximum fits."
    return f"{subject}, and its maximum does not fit: {scaling.fitting:,} would."


def list_notes(workload: WorkloadPlan) -> list[str]:
    if workload.as_before and not workload.falls_short:
        return ["It falls short without this change too, so it is not counted."]
    notes = list(workload.notes)
    if workload.before and workload.after and not workload.minimum:
        notes.append("No replica is ready during this update.")
    if (scaling := workload.autoscaling) and not scaling.maximum_fits:
        notes.append(_format_autoscaling(scaling))
    return notes


def has_details(workload: WorkloadPlan) -> bool:
    return workload.falls_short or bool(workload.stuck and not workload.as_before)


def _build_table(workloads: Sequence[WorkloadPlan], *, is_certain: bool) -> Table:
    rows = []
    for workload in workloads:
        replicas, style = format_replicas(workload, is_certain=is_certain)
        cells = [
            str(workload.workload_ref),
            replicas,
            workload.rollout or "-",
            format_headroom(workload.headroom),
            *(f"{len(names):,}" if names else "-" for names in (workload.zones, workload.nodes)),
        ]
        rows.append(("plain" if style == "good" else style, cells))
    headings = "Workload", format_replicas_heading(is_certain=is_certain), "Rollout"
    return Table("", (*headings, *_OPTIONAL_HEADINGS), rows, optional_count=len(_OPTIONAL_HEADINGS))


def _iter_shared_notes(workloads: Sequence[WorkloadPlan]) -> Iterator[str]:
    """Yield each distinct note once, after the workloads that it applies to."""
    names_by_note = defaultdict(list)
    for workload in workloads:
        for note in list_notes(workload):
            names_by_note[note].append(str(workload.workload_ref))
    for note, names in names_by_note.items():
        yield f"{format_list(names)}: {note}"


def write_workloads(
    writer: TextWriter, workloads: Sequence[WorkloadPlan], *, is_certain: bool
) -> None:
    if not workloads:
        return
    writer.write_columns(_build_table(workloads, is_certain=is_certain))
    others = [workload for workload in workloads if not has_details(workload)]
    writer.write_blank_line()
    for note in _iter_shared_notes(others):
        writer.write_text(note, hanging_indent=2)
    for workload in others:
        for finding in () if workload.as_before else workload.findings:
            text = f"{workload.workload_ref}: {finding.severity} [{finding.rule}] {finding.message}"
            writer.write_text(f"{text} {finding.help}", hanging_indent=2, style="unsure")
    failures = list(filter(has_details, workloads))
    for workload in failures:
        _write_failure(writer, workload, is_brief=len(failures) > _MAX_FULL_DETAILS)


def format_title(workload: WorkloadPlan) -> str:
    text = f"{workload.placed:,} of {pluralize(workload.wanted, 'replica')} scheduled"
    if workload.rollout == "deadlocks":
        text += f"; {'this update' if workload.update else 'the next update'} deadlocks"
    return f"{workload.workload_ref}: {text}"


def _write_failure(writer: TextWriter, workload: WorkloadPlan, *, is_brief: bool) -> None:
    writer.write_blank_line()
    writer.write_text(
        f"{format_title(workload)}.", style="bad" if workload.falls_short else "unsure"
    )
    for note in list_notes(workload):
        writer.write_text(note, 2)
    rows = [("Nodes", format_distribution(workload.nodes))]
    if workload.nodes_needed:
        rows.append(("Capacity", workload.nodes_needed.text))
    if workload.rollout == "deadlocks":
        steps = list(enumerate(workload.steps, 1))[-_MAX_STEPS:]
        rows += [("Strategy", workload.strategy), *((f"Step {n}", step) for n, step in steps)]
    for label, text in rows:
        if text:
            writer.write_text(text, 12, label=f"  {label}")
    write_findings(writer, workload.findings)
    if not (explanation := workload.stuck):
        _write_fixes(writer, workload.fixes[:1] if is_brief else workload.fixes)
        return
    if explanation.verdict == "invalid":
        writer.write_text("The API server refuses it:", 2)
        write_findings(writer, [f for f in explanation.findings if f.severity == "error"])
    elif explanation.verdict == "gated":
        writer.write_text(explanation.notes[0], 2)
    (_write_best_fix if is_brief else _write_all_fixes)(writer, workload, explanation)
    if workload.search_cut_short:
        writer.write_text(fixes.BUDGET_EXHAUSTED_NOTE, 2, style="dim")


def _write_all_fixes(writer: TextWriter, workload: WorkloadPlan, explanation: Explanation) -> None:
    if explanation.scale_up:
        pools.write_pools(writer, explanation.scale_up)
    nodes.write_rejections(writer, explanation, nodes.NodeDetail())
    fixes.write_hints(writer, explanation.hints)
    _write_fixes(writer, workload.fixes)


def _write_fixes(writer: TextWriter, plan_fixes: Sequence[Fix]) -> None:
    if plan_fixes:
        writer.write_heading("Fixes, each tried on the whole plan")
    for number, fix in enumerate(plan_fixes, 1):
        fixes.write_fix(writer, number, fix, fixes.format_plan_placement)


def _write_best_fix(writer: TextWriter, workload: WorkloadPlan, explanation: Explanation) -> None:
    if explanation.scale_up:
        writer.write_text(f"It is Pending, {pools.format_scale_up(explanation.scale_up)}.", 2)
    if explanation.rejections:
        nodes.write_brief_rejections(writer, explanation, explanation.rejections)
    fixes.write_best_fix(writer, replace(explanation, fixes=workload.fixes))
