"""The overview of several workloads, shared by the terminal and the web UI."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

from msgspec import Struct

from podfit.formatting import capitalize_first, format_list, pluralize
from podfit.kube.store.missing_inputs import merge_unchecked
from podfit.report import explanation, fixes, holds, node_groups, nodes, placement, pools
from podfit.report.coverage import write_unchecked
from podfit.report.findings import write_findings
from podfit.report.writer import Style, TextWriter
from podfit.results.explain import Explanation
from podfit.results.nodes import Cause, CauseKind
from podfit.results.overview import Entry, Overview, SharedCause

COLUMNS = ("Workload", "Waiting", "Since (UTC)", "Cause", "Best fix")
_MAX_CAUSES = 3
# If one of these applies to every node, the cause is in the pod, so no nodes are named.
_POD_LEVEL_CAUSES = ("label", "no-volume-made", "other")
_CAUSE_TEMPLATES: dict[CauseKind, str] = {
    "cordon": "a cordon",
    "taint": "the untolerated taint {}",
    "label": "no label {}",
    "full": "not enough free {}",
    "too-small": "a request for more {} than a whole node has",
    "not-offered": "no {} on offer",
    "pod-limit": "the node's limit of pods",
    "own-replicas": "anti-affinity to its own replicas",
    "anti-affinity": "anti-affinity to pods with {}",
    "their-anti-affinity": "running pods' anti-affinity to {}",
    "no-volume-made": 'storage class "{}" has provisioned no volume',
    "other": "{}",
}
_VERDICT_LABELS = {
    "pending": "would be Pending",
    "gated": "gated",
    "invalid": "invalid",
    "may-fit": "may fit",
    "preempts": "would preempt",
    "fits": "would fit",
}


class Row(Struct, frozen=True):
    index: int
    """The index of the row's result."""
    tone: Style
    workload: str
    waiting: str
    since: str
    cause: str
    fix: str


def format_headline(overview: Overview) -> str:
    entries = overview.entries
    workloads = pluralize(len({entry.workload for entry in entries}), "workload")
    waiting = [entry for entry in entries if entry.waiting]
    if waiting and all(entry.waiting or entry.result.hold for entry in entries):
        pods, queued = sum(entry.waiting for entry in waiting), len(entries) - len(waiting)
        workload_text = pluralize(len({entry.workload for entry in waiting}), "workload")
        queued_text = (
            f", and {pluralize(queued, 'workload waits', 'workloads wait')} to make pods"
            if queued
            else ""
        )
        verb = "is" if pods == 1 else "are"
        return f"{pluralize(pods, 'pod')} of {workload_text} {verb} Pending{queued_text}."
    verdict_counts = Counter(
        "running"
        if entry.result.node and entry.result.verdict == "fits"
        else _VERDICT_LABELS[entry.result.verdict]
        for entry in entries
    )
    return f"{workloads}: {', '.join(f'{n:,} {verdict}' for verdict, n in verdict_counts.items())}."


def get_style(overview: Overview) -> Style:
    styles = {explanation.get_style(entry.result) for entry in overview.entries}
    return "bad" if "bad" in styles else "unsure" if "unsure" in styles else "good"


def build_rows(overview: Overview) -> list[Row]:
    return [
        Row(
            entry.index,
            explanation.get_style(entry.result),
            f"{entry.workload.namespace}/{entry.workload.name}",
            f"{entry.waiting:,} of {entry.replicas:,}" if entry.waiting else "",
            f"{entry.since:%Y-%m-%d %H:%M}" if entry.since else "",
            _format_causes(entry),
            _format_best_fix(entry.result),
        )
        for entry in overview.entries
    ]


def format_cause(cause: Cause) -> str:
    if cause.kind == "label" and cause.everywhere:
        return f"no node has the label {cause.subject}"
    return _CAUSE_TEMPLATES[cause.kind].format(cause.subject)


def _format_causes(entry: Entry) -> str:
    result = entry.result
    if not (entry.causes and result.rejections):
        return _format_outcome(result)
    if entry.causes[0].size == entry.nodes.size:
        text = format_list(map(format_cause, entry.causes), limit=_MAX_CAUSES)
    else:
        phrases = (
            f"{format_cause(cause)} on {pluralize(cause.size, 'node')}" for cause in entry.causes
        )
        text = format_list(phrases, limit=_MAX_CAUSES)
    if not all(cause.everywhere and cause.kind in _POD_LEVEL_CAUSES for cause in entry.causes):
        volume_clause = "its volume ties it to " if result.rejections.volume_conflict_groups else ""
        text += f" ({volume_clause}{node_groups.format_group(entry.nodes)})"
    scale_up_clause = f", {pools.format_scale_up(result.scale_up)}" if result.scale_up else ""
    return f"{capitalize_first(text)}{scale_up_clause}."


def _format_outcome(result: Explanation) -> str:
    if result.verdict == "invalid":
        return result.findings[0].message
    if result.hold:
        return f"{capitalize_first(holds.format_cause(result.hold))}."
    return explanation.format_headline(result, subject="It")


def _format_best_fix(result: Explanation) -> str:
    if result.hold and not result.fixes:
        return "No fix can be tried. The commands below show more."
    best = result.fixes[0] if result.fixes else None
    if result.hints and not (best and best.places and not (best.harms or best.drastic)):
        return f"Untried: {result.hints[0].text}"
    if best and best.harms:
        return f"None without a cost. {fixes.format_brief(best)}"
    if best:
        hint_note = " There is also a likely remedy below." if result.hints else ""
        return f"{fixes.format_brief(best)}{hint_note if best.places < best.of else ''}"
    if result.verdict == "invalid":
        return result.findings[0].help
    is_scaling_up = (
        result.scale_up and result.scale_up.verdict == "adds" and not result.scale_up.is_ineffective
    )
    return "None was found." if result.verdict == "pending" and not is_scaling_up else ""


def iter_shared_causes(overview: Overview) -> Iterator[str]:
    for hold, entries in overview.shared_holds:
        yield _format_affected_workloads(
            holds.format_cause(hold, object_phrase="their pods"), entries
        )
    yield from map(_format_shared_cause, overview.shared)
    profiles = (entry.result.profile for entry in overview.entries)
    yield from dict.fromkeys(profile.sentence for profile in profiles if profile)


def _format_shared_cause(shared_cause: SharedCause) -> str:
    cause = shared_cause.cause
    nodes_text = "" if cause.everywhere else f" ({node_groups.format_group(shared_cause.nodes)})"
    return _format_affected_workloads(f"{format_cause(cause)}{nodes_text}", shared_cause.entries)


def _format_affected_workloads(cause: str, entries: list[Entry]) -> str:
    names = list(dict.fromkeys(f"{e.workload.namespace}/{e.workload.name}" for e in entries))
    return (
        f"One cause holds up {pluralize(len(names), 'workload')}: {cause}. "
        f"They are {format_list(names, limit=6)}."
    )


def format_pending_elsewhere(pod_counts: Mapping[str, int]) -> str:
    """Format `pod_counts`, the Pending pods of each namespace outside the request's scope."""
    total = sum(pod_counts.values())
    namespaces = format_list((f"{name} ({n:,})" for name, n in pod_counts.items()), limit=8)
    return (
        f"{pluralize(total, 'pod is', 'pods are')} Pending in other namespaces: {namespaces}. "
        "Add -A to see them all."
    )


def write_overview(writer: TextWriter, overview: Overview) -> None:
    writer.write_text(format_headline(overview), style=get_style(overview))
    for sentence in iter_shared_causes(overview):
        writer.write_text(sentence, style="bold")
    writer.write_blank_line()
    cells = [
        (row.workload, row.waiting, row.since, row.cause, row.fix) for row in build_rows(overview)
    ]
    writer.write_table(COLUMNS, cells, prose_columns=2)


_BUDGET_EXHAUSTED_NOTE = (
    "The search for fixes stopped at its budget for {}, so there may be others."
)
_MORE_DETAIL_HINT = "For every reason and every fix, add --full or name one pod."


def write_entries(writer: TextWriter, overview: Overview) -> None:
    for entry in overview.entries:
        _write_entry(writer, entry)
    unchecked = (
        missing
        for entry in overview.entries
        for missing in holds.list_unchecked_inputs(entry.result)
    )
    write_unchecked(writer, [missing for missing in merge_unchecked(unchecked) if missing.decisive])
    writer.write_blank_line()
    if exhausted := {entry.workload for entry in overview.entries if entry.result.search_cut_short}:
        writer.write_text(
            _BUDGET_EXHAUSTED_NOTE.format(pluralize(len(exhausted), "workload")), style="dim"
        )
    writer.write_text(_MORE_DETAIL_HINT, style="dim")


def _write_entry(writer: TextWriter, entry: Entry) -> None:
    result = entry.result
    notes = [note for note in result.coded_notes if note.code != "preemption-ineffective"]
    # The overview already names the profile.
    lines = list(explanation.iter_notes(replace(result, profile=None).with_notes(notes), ()))
    lines += (" ".join(sentences) for _, sentences in placement.list_sections(result))
    # Warnings matter for a schedulable pod, but are noise once there is a fix.
    severities = ("error",) if result.fixes else ("error", "warning")
    findings = [finding for finding in result.findings if finding.severity in severities]
    if result.fits and not (lines or findings or result.hints):
        return  # The overview row is sufficient.
    is_replica = result.kind == "Pod" and entry.workload.kind != "Pod"
    pod = f", pod {result.name.partition('/')[2]}" if is_replica else ""
    replica_suffix = f" and {entry.waiting - 1:,} more" if entry.waiting > 1 else ""
    writer.write_heading(f"{entry.workload}{pod}{replica_suffix}")
    for line in lines:
        writer.write_text(line, 2)
    if result.hold:
        holds.write_step_commands(writer, result.hold)
    if result.rejections and not result.fits:
        nodes.write_brief_rejections(writer, result, result.rejections)
    for pool in result.scale_up.pools if result.scale_up else ():
        if pool.selected:
            writer.write_text(
                f"Pool {pool.name}: {'; '.join(pools.iter_pool_lines(pool))}.", 2, hanging_indent=2
            )
    fixes.write_best_fix(writer, result)
    write_findings(writer, findings)
