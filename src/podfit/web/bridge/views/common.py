"""View parts that several responses share, worded as in the text reports."""

from collections.abc import Mapping, Sequence
from typing import Any

from podfit.kube.store.missing_inputs import Unchecked
from podfit.report import events
from podfit.report.coverage import format_unchecked
from podfit.results.events import Event, Step
from podfit.service.editor.session import CLUSTER, POD

View = Mapping[str, Any]


def build_unchecked_views(entries: Sequence[Unchecked]) -> list[View]:
    return [
        {
            "sentence": format_unchecked(entry),
            "how": "" if is_podfit_query(entry.how) else entry.how,
            "decisive": entry.decisive,
            "box": POD if entry.code == "manifest" else CLUSTER,
        }
        for entry in entries
    ]


def is_podfit_query(command: str) -> bool:
    """Return whether `command` runs a podfit query, for which the web UI has its own controls."""
    programs = (stage.split()[:2] for stage in command.split(" | "))
    return any(words[:1] == ["podfit"] and words[1:] != ["snapshot"] for words in programs)


def filter_steps(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if not is_podfit_query(step.command)]


def build_event_views(parsed_events: Sequence[Event]) -> list[View]:
    return [
        {
            "summary": event.summary,
            "notes": event.notes,
            "origin": events.format_origin(event),
            "reasons": [
                {
                    "count": reason.count,
                    "text": events.format_reason(reason),
                    "meaning": reason.meaning,
                }
                for reason in event.reasons
            ],
            "conclusions": events.list_conclusions(event),
            "preemption": event.preemption and event.preemption.summary,
            "next_steps": filter_steps(event.next_steps),
        }
        for event in parsed_events
    ]
