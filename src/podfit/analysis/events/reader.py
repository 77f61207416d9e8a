"""Extracts and explains the distinct messages in pasted text."""

from collections.abc import Callable, Iterator

from podfit.analysis.events import component_events, parser
from podfit.analysis.events.interpretation import PROGRESS_MESSAGES, explain_message
from podfit.analysis.events.message import Message
from podfit.inputs.parsers.event_text import Passage, find_mentioned_pod, iter_passages
from podfit.results.events import Event


def read_events(text: str) -> list[Event]:
    """Return an event for each distinct message in `text`, in order of first occurrence."""
    text_passages = list(iter_passages(text))
    pods_by_message, other_events = (
        _collect_messages(text_passages, parser.iter_messages),
        component_events.read_events(text_passages),
    )
    if not other_events and all(message.progress for message in pods_by_message):
        pods_by_message |= _collect_messages(text_passages, parser.iter_fragments)
    progress = {
        (message.progress, pod) for message, pods in pods_by_message.items() for pod in pods
    }
    # A progress message becomes a note on a failure, or an event if there is no failure.
    failures = [message for message in pods_by_message if not message.progress]
    events = []
    for message in failures or [
        message for message in pods_by_message if message.progress != "assigned"
    ]:
        pods = list(dict.fromkeys(pods_by_message[message]))
        shared_kinds = [
            kind for kind in PROGRESS_MESSAGES if all((kind, pod) in progress for pod in pods)
        ]
        notes = [PROGRESS_MESSAGES[kind] for kind in shared_kinds if kind != message.progress]
        events.append(
            explain_message(message, list(filter(None, pods)), len(pods_by_message[message]), notes)
        )
    return events + other_events


def _collect_messages(
    text_passages: list[Passage], parse: Callable[[str], Iterator[Message]]
) -> dict[Message, list[str]]:
    """Return the pod name for each occurrence of each message, or "" if the text has none."""
    pods_by_message: dict[Message, list[str]] = {}
    for passage in text_passages:
        if messages := list(parse(passage.text)):
            pod = find_mentioned_pod(passage)
            for message in messages:
                pods_by_message.setdefault(message, []).append(pod)
    return pods_by_message
