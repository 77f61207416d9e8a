"""The text for a pod that a queue, a gate or another component keeps from being scheduled."""

from collections.abc import Iterator

from podfit.kube.model.pod import DEFAULT_SCHEDULER
from podfit.kube.store.missing_inputs import Unchecked
from podfit.report.writer import TextWriter
from podfit.results.explain import Explanation, Hold

STEPS_HEADING = "What to run"


def format_cause(hold: Hold, object_phrase: str = "it") -> str:
    """Return the cause of `hold` as a clause that is short enough for a table."""
    match hold.kind:
        case "queue":
            queue = f"queue {hold.queue}" if hold.queue else "a queue"
            return f"{hold.holder} holds {object_phrase} in {queue}"
        case "gate":
            return f"nothing has removed {hold.holder} from the scheduling gates"
        case "suspended":
            return "the Job is suspended"
        case "scheduler":
            return f"scheduler {hold.holder} has not placed {object_phrase}"
        case "no-scheduler":
            name_suffix = "" if hold.holder == DEFAULT_SCHEDULER else f" named {hold.holder}"
            return f"no scheduler{name_suffix} has looked at {object_phrase}"
        case "storage":
            return f"no node runs the storage driver {hold.holder}"


def format_headline(subject: str, hold: Hold) -> str:
    state = "gated" if hold.kind in ("queue", "gate", "suspended") else "Pending"
    return f"{subject} is {state}: {format_cause(hold)}."


def iter_notes(hold: Hold) -> Iterator[str]:
    if hold.message:
        yield f"The last message about it: {hold.message}"
    yield hold.meaning


def list_unchecked_inputs(result: Explanation) -> list[Unchecked]:
    """Return `result.unchecked`, without the `other-scheduler` entry that a hold duplicates."""
    return [
        entry for entry in result.unchecked if not (result.hold and entry.code == "other-scheduler")
    ]


def write_steps(writer: TextWriter, hold: Hold) -> None:
    if hold.next_steps:
        writer.write_heading(STEPS_HEADING)
    write_step_commands(writer, hold)


def write_step_commands(writer: TextWriter, hold: Hold) -> None:
    for step in hold.next_steps:
        writer.write_text(f"{step.why}:", 2)
        writer.write_commands([step.command], 4)
