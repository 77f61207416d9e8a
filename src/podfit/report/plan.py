"""The text and JSON reports of `podfit plan`."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import Any

from podfit.formatting import format_list
from podfit.kube.store import missing_inputs
from podfit.kube.store.coverage import Coverage
from podfit.report import availability, fixes, json_output, maintenance, nodes, outages, pools
from podfit.report.coverage import write_unchecked
from podfit.report.findings import write_findings
from podfit.report.plan_headline import format_headline
from podfit.report.plan_workloads import write_workloads
from podfit.report.writer import TextWriter
from podfit.results.plan import NodeAddition, Outage, Plan, Roll, Shrink, WorkloadPlan

_MAX_ROWS, _MAX_BRIEF_ROWS = 40, 8
_INDENT = 15


def _write_rows(writer: TextWriter, rows: Iterable[outages.Row], limit: int = _MAX_ROWS) -> None:
    """Write at most `limit` rows for each label."""
    for label, group in groupby(rows, attrgetter("fate")):
        group_rows = list(group)
        visible = group_rows[: _MAX_BRIEF_ROWS if group_rows[0].fine else limit]
        for i, row in enumerate(visible):
            text = f"{row.who}: {row.what}"
            writer.write_text(text, _INDENT, label="" if i else f"  {label}", hanging_indent=2)
        if omitted_count := len(group_rows) - len(visible):
            text = f"and {omitted_count:,} more (-o json lists all)"
            writer.write_text(text, _INDENT, style="dim")


def _write_outages(writer: TextWriter, plan: Plan, *, is_certain: bool) -> None:
    is_brief = len(plan.outages) > 1
    detailed, remarks = outages.select_outages(plan.outages)
    for index, outage in enumerate(detailed):
        text, style = outages.summarize_outage(outage, is_certain=is_certain)
        writer.write_blank_line()
        writer.write_text(f"{outages.format_name(outage)}: {text}.", style=style)
        listed = outage
        if earlier := _find_repeated_outage(outage, detailed[:index]):
            text = f"The same workloads fail, for the same reasons, as in: {earlier.name}."
            writer.write_text(text, 2)
            listed = replace(outage, stuck=[])
        rows = outages.iter_outage_rows(listed, lists_rescheduled=not is_brief)
        _write_rows(writer, rows, _MAX_BRIEF_ROWS if is_brief else _MAX_ROWS)
        _write_notes_and_fixes(writer, outage)
        if outage.command and outage.survives:
            writer.write_commands([outage.command], 2, style="dim")
    for remark in remarks:
        writer.write_blank_line()
        writer.write_text(remark)


def _find_repeated_outage(outage: Outage, earlier: Iterable[Outage]) -> Outage | None:
    """Return the first of `earlier` with the failures of `outage`, if there are many of them."""
    if len(keys := outages.collect_failure_keys(outage)) <= _MAX_BRIEF_ROWS:
        return None
    return next((other for other in earlier if outages.collect_failure_keys(other) == keys), None)


def _write_notes_and_fixes(writer: TextWriter, outage: Outage) -> None:
    for note in outages.iter_notes(outage):
        writer.write_text(note, 2)
    for i, fix in enumerate(outage.fixes):
        text = f"{fixes.format_title(fix)}. {fix.note} {fix.gives_up}"
        writer.write_text(text, _INDENT, label="" if i else "  Fix", hanging_indent=2)
        writer.write_commands(fix.commands, _INDENT + 2)
    if outage.search_cut_short:
        writer.write_text(fixes.BUDGET_EXHAUSTED_NOTE, 2, style="dim")


def _write_addition(writer: TextWriter, added: NodeAddition) -> None:
    text, style = maintenance.summarize_addition(added)
    writer.write_blank_line()
    writer.write_text(text, style=style)
    _write_rows(writer, maintenance.iter_addition_rows(added))
    for note in added.notes:
        writer.write_text(note, 2)


def _write_roll(writer: TextWriter, roll: Roll, *, is_certain: bool) -> None:
    text, style = maintenance.summarize_roll(roll, is_certain=is_certain)
    writer.write_blank_line()
    writer.write_text(text, style=style)
    _write_rows(writer, maintenance.iter_roll_rows(roll))
    _write_notes_and_fixes(writer, roll)


def _write_shrink(writer: TextWriter, shrink: Shrink, *, is_certain: bool) -> None:
    text, style = maintenance.summarize_shrink(shrink, is_certain=is_certain)
    writer.write_blank_line()
    writer.write_text(text, style=style)
    if shrink.removable:
        writer.write_text(format_list(shrink.removable, limit=_MAX_ROWS), _INDENT, label="  Remove")
    _write_rows(writer, maintenance.iter_shrink_rows(shrink))
    for note in maintenance.iter_shrink_notes(shrink, is_certain=is_certain):
        writer.write_text(note, 2)
    if shrink.command:
        writer.write_commands([shrink.command], 2, style="dim")


def _iter_node_names(plan: Plan) -> Iterator[str]:
    for workload in plan.workloads:
        yield from workload.nodes
        yield from nodes.iter_node_names(workload.stuck) if workload.stuck else ()
    yield from (kept.node for kept in plan.shrink.kept) if plan.shrink else ()
    for outage in plan.disruptions:
        yield from outage.nodes
        yield from (move.node for move in outage.moved if move.node)


def build_displaced_sections(plan: Plan) -> dict[str, list[outages.Row]]:
    """Return the rows of `plan.displaced` by heading, with the failures first in each section."""
    sections = {
        "Preempted by this change": [move for move in plan.displaced if move.cause != "starved"],
        "Running only without this change": [m for m in plan.displaced if m.cause == "starved"],
    }
    return {
        heading: sorted(outages.iter_move_rows(moves, "Rescheduled"), key=attrgetter("fine"))
        for heading, moves in sections.items()
        if moves
    }


def list_notes(plan: Plan) -> list[str]:
    """Return the plan-level notes. Each outage reports its own added nodes."""
    outages_add_nodes = any(outage.nodes_added for outage in plan.disruptions)
    return [
        *availability.list_flag_notes(plan),
        *(
            ()
            if outages_add_nodes and not plan.workloads
            else pools.iter_added_node_notes(plan.nodes_added)
        ),
        *plan.notes,
        *(profile.sentence for profile in plan.profiles),
    ]


def write_plan(writer: TextWriter, plan: Plan) -> None:
    writer.omitted_domain = writer.omitted_domain or nodes.find_shared_domain(
        _iter_node_names(plan)
    )
    is_certain = missing_inputs.is_certain(plan.unchecked)
    text, style = format_headline(plan)
    writer.write_text(text, style=style)
    for note in list_notes(plan):
        writer.write_text(note, style="unsure")
    if plan.refused:
        writer.write_heading("Refused by the API server")
        write_findings(writer, plan.refused)
    if plan.added:
        _write_addition(writer, plan.added)
    write_workloads(writer, plan.workloads, is_certain=is_certain)
    for heading, rows in build_displaced_sections(plan).items():
        writer.write_heading(heading)
        _write_rows(writer, rows)
    if table := availability.build_table(plan):
        writer.write_columns(table)
    if plan.roll:
        _write_roll(writer, plan.roll, is_certain=is_certain)
    if plan.shrink:
        _write_shrink(writer, plan.shrink, is_certain=is_certain)
    _write_outages(writer, plan, is_certain=is_certain)
    write_unchecked(writer, plan.unchecked)


def _serialize_workload(workload: WorkloadPlan) -> dict[str, Any]:
    stuck = next(json_output.serialize_explanations([workload.stuck])) if workload.stuck else None
    return json_output.serialize_fields(workload, stuck=stuck)


def encode_json(plan: Plan, coverage: Coverage) -> str:
    return json_output.encode_cluster_document(
        coverage,
        verdict=plan.verdict,
        **json_output.serialize_fields(
            plan, workloads=list(map(_serialize_workload, plan.workloads))
        ),
    )
