"""The text and JSON reports of `podfit event`."""

from collections.abc import Sequence
from itertools import groupby

from podfit.formatting import format_list, pluralize
from podfit.report import json_output
from podfit.report.writer import TextWriter
from podfit.results.events import Event, Reason

_MAX_SIMILAR_REASONS = 5
_COUNT_UNIT_BY_SOURCE = {"kube-scheduler": "nodes", "cluster-autoscaler": "node groups"}
_SOURCE_LABELS = {
    "kueue": "Kueue",
    "volcano": "Volcano",
    "yunikorn": "YuniKorn",
    "fargate": "Fargate",
    "storage": "a claim's events",
    "controller": "a workload's controller",
    "drain": "kubectl drain",
}


def encode_json(events: Sequence[Event]) -> str:
    return json_output.encode_document(events=events)


def format_origin(event: Event) -> str:
    about = f", about {format_list(event.pods)}" if event.pods else ""
    times = f", {pluralize(event.repeats, 'time')}" if event.repeats > 1 else ""
    return f"From {_SOURCE_LABELS.get(event.source, event.source)}{about}{times}."


def list_conclusions(event: Event) -> list[tuple[str, Sequence[str]]]:
    """Return the non-empty sections of `event` as (heading, sentences) pairs."""
    sections = ("What the counts prove", event.proves), ("What it may hide", event.may_hide)
    return [(heading, sentences) for heading, sentences in sections if sentences]


def format_reason(reason: Reason) -> str:
    return f"{reason.group}: {reason.text}" if reason.group else reason.text


def write_events(writer: TextWriter, events: Sequence[Event]) -> None:
    for number, event in enumerate(events, 1):
        if len(events) > 1:
            writer.write_blank_line()
            writer.write_text(
                f"Message {number} of {len(events)} ".ljust(writer.width, "-"), style="dim"
            )
        _write_event(writer, event)


def _write_event(writer: TextWriter, event: Event) -> None:
    writer.write_text(event.summary, style="bad" if event.reasons else "unsure")
    for note in event.notes:
        writer.write_text(note, style="good")
    writer.write_text(format_origin(event), style="dim")
    _write_reasons(writer, event)
    for heading, sentences in list_conclusions(event):
        writer.write_heading(heading)
        for sentence in sentences:
            writer.write_text(sentence, 4, label="  -")
    if event.preemption:
        writer.write_heading("Preemption")
        writer.write_text(event.preemption.summary, 2)
    writer.write_heading("Next")
    for step in event.next_steps:
        writer.write_text(f"{step.why}:", 2)
        writer.write_commands([step.command], 4)


def _write_reasons(writer: TextWriter, event: Event) -> None:
    if not event.reasons:
        return
    digits = max(len(_format_count(reason)) for reason in event.reasons)
    unit = _COUNT_UNIT_BY_SOURCE.get(event.source)
    writer.write_heading(f"Reasons, by number of {unit}" if digits and unit else "Reasons")
    indent = digits + 4 if digits else 2
    ranked = sorted(event.reasons, key=lambda reason: -(reason.count or 0))
    first_index_by_meaning: dict[str, int] = {}
    for index, reason in enumerate(ranked):
        first_index_by_meaning.setdefault(reason.meaning, index)
    # Reasons with the same meaning, such as dozens of taints, share one explanation.
    ranked.sort(key=lambda reason: first_index_by_meaning[reason.meaning])
    for meaning, group in groupby(ranked, key=lambda reason: reason.meaning):
        similar = list(group)
        visible = (
            similar if len(similar) <= _MAX_SIMILAR_REASONS + 1 else similar[:_MAX_SIMILAR_REASONS]
        )
        for reason in visible:
            label = f"  {_format_count(reason):>{digits}}" if digits else ""
            writer.write_text(format_reason(reason), indent, label=label)
        if len(visible) < len(similar):
            writer.write_text(f"and {len(similar) - len(visible):,} more like these", indent)
        writer.write_text(meaning, indent + 2, style="dim")


def _format_count(reason: Reason) -> str:
    return "" if reason.count is None else f"{reason.count:,}"
