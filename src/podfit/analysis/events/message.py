"""The data types of a parsed message."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from podfit.analysis.events.cursor import Cursor
from podfit.analysis.events.patterns import ReasonPattern, get_status_cause
from podfit.messages import event_causes
from podfit.messages import events as messages
from podfit.messages.event_causes import Cause
from podfit.results.events import Source
from podfit.scheduler import registry
from podfit.scheduler.framework import Plugin
from podfit.scheduler.messages import Era, MessageTemplate, Status, fill_template

ProgressKind = Literal["scale-up", "nominated", "assigned"]


class ParsedReason(Struct, frozen=True):
    """One reason in a message. If a template matched, `text` is rebuilt from that template."""

    cause: Cause
    text: str
    count: int | None = None
    subject: str = ""
    group: str | None = None
    era: Era = "any"
    failed_plugin: str | None = None
    """The plugin name in an error message."""

    @staticmethod
    def from_status(status: Status, count: int | None = None) -> "ParsedReason":
        subject = status.args[0] if status.args else ""
        cause = _refine_cause(get_status_cause(status), subject)
        return ParsedReason(cause, status.text, count, subject, era=status.message_template.era)

    @property
    def plugin_name(self) -> str | None:
        return self.failed_plugin or self.cause.plugin

    @property
    def plugin(self) -> Plugin | None:
        return registry.find_plugin(self.plugin_name)

    @property
    def label(self) -> str:
        return self.cause.format_label(self.subject)


NO_REASON = ParsedReason(event_causes.NO_SUCH_NODE, messages.NO_REASON)
"""The reason for an empty list.

Versions that count only evaluated nodes list none if the pod's target node does not exist.
"""


class Message(Struct, frozen=True):
    source: Source
    items: tuple[ParsedReason, ...] = ()
    total: int | None = None
    preemption: tuple[ParsedReason, ...] | None = None
    ineligible: MessageTemplate | None = None
    """Why preemption was not attempted."""
    preemption_node: str | None = None
    """The node on which preemption found victims. Empty for a gang, which has several nodes."""
    truncated: bool = False
    progress: ProgressKind | None = None
    """Set if the message reports progress instead of a failure."""

    def has_era(self, era: Era) -> bool:
        return any(item.era == era for item in self.items)

    @property
    def preemption_failed(self) -> bool:
        return self.preemption is not None


def parse_known_reason(
    cursor: Cursor, reason_patterns: Sequence[ReasonPattern]
) -> ParsedReason | None:
    for pattern in reason_patterns:
        if (names := cursor.consume(pattern.template)) is not None:
            text = fill_template(pattern.template, *names)
            subject = names[0] if names else ""
            return ParsedReason(
                _refine_cause(pattern.cause, subject), text, subject=subject, era=pattern.era
            )
    return None


def _refine_cause(cause: Cause, subject: str) -> Cause:
    if cause is event_causes.RESOURCE and subject == "pods":
        return event_causes.POD_LIMIT
    return (
        event_causes.DEVICE_RESOURCE if cause is event_causes.RESOURCE and "/" in subject else cause
    )


def may_have_preempted(message: Message) -> bool:
    """Return True if `message` reports a successful preemption, or omits a failed one.

    Messages report failed preemption since v1.24. Only the newest versions report success.
    """
    return message.preemption_node is not None or (
        message.total is not None
        and message.has_era("late")
        and not (message.preemption_failed or message.truncated)
        and any(map(_is_resolvable_by_preemption, message.items))
    )


def _is_resolvable_by_preemption(item: ParsedReason) -> bool:
    return item.cause.stage == "node" and item.plugin is not None and item.plugin.depends_on_pods
