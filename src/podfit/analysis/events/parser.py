"""Finds the messages in a text, and parses those of kube-scheduler and cluster-autoscaler."""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from podfit.analysis.events import karpenter, patterns
from podfit.analysis.events.cursor import Cursor, normalize_text
from podfit.analysis.events.message import NO_REASON, Message, ParsedReason, parse_known_reason
from podfit.analysis.events.patterns import ReasonPattern
from podfit.messages import event_causes
from podfit.scheduler import messages as scheduler_messages

_BINDING_STAGES = ("reserve", "permit", "prebind", "bind")
_PREDICATE_REASONS = re.compile(r"predicatereasons=\[|reasons?:")
_FRAGMENT = re.compile(r"(?:[0-9]{1,7})?(?:node\(s\)|insufficient|toomanypods)")


def _parse_reasons(
    cursor: Cursor, table: Sequence[ReasonPattern], start: int
) -> tuple[tuple[ParsedReason, ...], bool]:
    """Parse a list of reasons, and return it with whether it is truncated."""
    items: list[ParsedReason] = []
    while True:
        starts_line = cursor.is_at_line_start()
        count = cursor.read_number()
        item = parse_known_reason(cursor, table)
        if item and item.cause is event_causes.CLUSTER_FULL:
            item = replace(item, text=", ".join([item.text, *_parse_quota_resources(cursor)]))
        if not item and (count is not None or not (items or starts_line)):
            text = cursor.read_free_text()
            item = ParsedReason(event_causes.UNKNOWN, text) if text else None
        is_terminated = cursor.is_at(",") or (cursor.is_at(".") and not cursor.is_at("..."))
        # Drop a truncated reason: "Insufficient mem" would parse as a valid one.
        if not is_terminated and cursor.is_truncated(start):
            return tuple(items), True
        has_ellipsis = cursor.is_at("...")
        if item and not (has_ellipsis and item.cause is event_causes.UNKNOWN):
            items.append(replace(item, count=count))
        if not item or not cursor.skip(","):
            return tuple(items), has_ellipsis


def _parse_quota_resources(cursor: Cursor) -> Iterator[str]:
    """Yield a quota's remaining resources, which are comma-separated like the reasons."""
    start = cursor.position
    while cursor.skip(",") and cursor.read_number() is None and (name := cursor.consume("*")):
        start = cursor.position
        yield name[0]
    cursor.position = start


def _parse_total_nodes(cursor: Cursor) -> int | None:
    total = cursor.read_number() if cursor.skip("0/") else None
    return (
        total
        if cursor.skip(f"{scheduler_messages.NODES_AVAILABLE}:", scheduler_messages.NODES_AVAILABLE)
        else None
    )


def _parse_fit_error(cursor: Cursor) -> Message | None:
    start = cursor.position
    total = _parse_total_nodes(cursor)
    if total and cursor.is_at(scheduler_messages.PREEMPTION):
        return _parse_preemption(cursor, Message("kube-scheduler", (NO_REASON,), total), start)
    items, is_truncated = _parse_reasons(cursor, patterns.SCHEDULER, start)
    if items and all(
        item.cause in (event_causes.NOT_HELPFUL, event_causes.NO_VICTIMS) for item in items
    ):
        return Message("kube-scheduler", total=total, preemption=items, truncated=True)
    message = Message(
        "kube-scheduler", items, total, truncated=is_truncated or bool(total and not items)
    )
    return _parse_preemption(cursor, message, start)


def _parse_preemption(cursor: Cursor, message: Message, start: int) -> Message:
    if message.truncated:
        return message
    cursor.skip("..", ".")
    cursor.skip(*scheduler_messages.DEALLOCATION_RESULTS)
    if not cursor.skip(scheduler_messages.PREEMPTION):
        return replace(message, truncated=cursor.is_truncated(start))
    if names := cursor.consume(scheduler_messages.VICTIMS_FOUND):
        return replace(message, preemption_node=names[0])
    for message_template in (
        scheduler_messages.PREEMPTION_NEVER,
        scheduler_messages.ALREADY_PREEMPTED,
    ):
        if cursor.skip(message_template.template):
            return replace(message, preemption=(), ineligible=message_template)
    items = (
        _parse_reasons(cursor, patterns.SCHEDULER, start)[0]
        if _parse_total_nodes(cursor) is not None
        else ()
    )
    return replace(message, preemption=items)


def _parse_pod_group_message(cursor: Cursor) -> Message | None:
    """Parse a pod group's message: a placement count, then the first placement's status."""
    cursor.skip("placements are available, first placement status:")
    if cursor.is_at("0/"):
        return _parse_fit_error(cursor)
    return Message("kube-scheduler", _parse_reasons(cursor, patterns.SCHEDULER, cursor.position)[0])


def _parse_single_reason(cursor: Cursor) -> Message | None:
    item = parse_known_reason(cursor, patterns.SCHEDULER)
    has_victims = item and cursor.skip(f"; {scheduler_messages.GROUP_VICTIMS_FOUND}")
    return (
        Message("kube-scheduler", (item,), preemption_node="" if has_victims else None)
        if item
        else None
    )


def _parse_error_prefix(
    cursor: Cursor, message_template: scheduler_messages.MessageTemplate
) -> list[str] | None:
    return cursor.consume(message_template.template.removesuffix("*"))


def _parse_plugin_error(cursor: Cursor) -> Message | None:
    if names := _parse_error_prefix(cursor, scheduler_messages.PLUGIN_FAILED_FOR_POD):
        plugin, stage, _ = names
    elif names := _parse_error_prefix(cursor, scheduler_messages.PLUGIN_FAILED):
        plugin, stage = names
    elif names := _parse_error_prefix(cursor, scheduler_messages.STAGE_FAILED):
        stage, plugin = names
    elif names := _parse_error_prefix(cursor, scheduler_messages.SCORE_FAILED):
        stage, plugin = "Score", names[0]
    else:
        return None
    if message := _parse_single_reason(cursor):
        return message
    cause = (
        event_causes.BINDING_ERROR
        if stage.lower() in _BINDING_STAGES
        else event_causes.PLUGIN_ERROR
    )
    if cause is event_causes.BINDING_ERROR and plugin == event_causes.VOLUME_BINDING_TIMEOUT.plugin:
        cause = event_causes.VOLUME_BINDING_TIMEOUT
    text = "" if cursor.is_at_line_start() else cursor.read_free_text()
    cause = patterns.find_error_cause(text) or cause
    return Message("kube-scheduler", (ParsedReason(cause, text or stage, failed_plugin=plugin),))


def _parse_no_scale_up(cursor: Cursor) -> Message | None:
    start = cursor.position
    cursor.skip("pod didn't trigger scale-up")
    cursor.skip("(it wouldn't fit if a new node is added)")
    items, is_truncated = (
        _parse_reasons(cursor, patterns.AUTOSCALER, start) if cursor.skip(":") else ((), False)
    )
    return Message("cluster-autoscaler", items, truncated=is_truncated)


def _parse_group_rejection(cursor: Cursor) -> Message | None:
    names = cursor.consume("can't be scheduled on *, predicate")
    if not names:
        return None
    cursor.skip("checking error:", "failed:")
    first_item = parse_known_reason(cursor, patterns.SCHEDULER)
    # The log has the reasons twice, and only the second list is complete.
    if match := cursor.seek(_PREDICATE_REASONS, bounded=True):
        cursor.position = match.end()
    items = _parse_reasons(cursor, patterns.SCHEDULER, cursor.position)[0] if match else ()
    items = items or ((first_item,) if first_item else ())
    return Message("cluster-autoscaler", tuple(replace(item, group=names[0]) for item in items))


def _parse_failed_scale_up(cursor: Cursor) -> Message | None:
    cursor.skip("associated with this pod failed:")
    text = "" if cursor.is_at_line_start() else cursor.read_free_text()
    return Message(
        "cluster-autoscaler", (ParsedReason(event_causes.BACKOFF, text or "scale-up failed"),)
    )


def _parse_group_failure(cursor: Cursor) -> Message | None:
    """Parse a scale-up failure event of the status ConfigMap."""
    names = (
        cursor.consume("Scale-up failed for group *:")
        or cursor.consume("Failed adding * nodes to group * due to")
        or cursor.consume("Nodes added to group * failed to register")
    )
    if not names:
        return None
    text = "" if cursor.is_at_line_start() else cursor.read_free_text()
    text = (
        event_causes.NODES_NOT_REGISTERED.format(timeout=text)
        if text.startswith("within")
        else text
    )
    item = ParsedReason(event_causes.BACKOFF, text or "scale-up failed", group=names[-1])
    return Message("cluster-autoscaler", (item,))


def _build_prefix_regex(table: Sequence[ReasonPattern]) -> str:
    return "|".join({re.escape(normalize_text(row.template).split("*")[0]): 0 for row in table})


# A pod-level reason can be an entire message.
_STANDALONE_PATTERNS = [
    pattern
    for pattern in patterns.SCHEDULER
    if pattern.cause.stage == "pod" and pattern.cause is not event_causes.DEVICE_CLAIM
]
_PARSERS: dict[str, Callable[[Cursor], Message | None]] = {
    "0/[0-9]{1,7}" + normalize_text(scheduler_messages.NODES_AVAILABLE): _parse_fit_error,
    r"placementsareavailable,firstplacementstatus:": _parse_pod_group_message,
    r'running(?:"\w{1,60}"[a-z]{1,12}plugin|[a-z]{1,12}plugin"|scoreplugins:)': _parse_plugin_error,
    _build_prefix_regex(_STANDALONE_PATTERNS): _parse_single_reason,
    r"poddidn'ttriggerscale-up": _parse_no_scale_up,
    r"can'tbescheduledon": _parse_group_rejection,
    r"associatedwiththispodfailed:": _parse_failed_scale_up,
    r"scale-upfailedforgroup|failedadding[0-9]{1,7}nodestogroup|nodesaddedtogroup": (
        _parse_group_failure
    ),
    karpenter.MESSAGE_START: karpenter.parse_message,
    r"podtriggeredscale-up": lambda _: Message("cluster-autoscaler", progress="scale-up"),
    r"podshouldscheduleon": lambda _: Message("karpenter", progress="nominated"),
    r"successfullyassigned": lambda _: Message("kube-scheduler", progress="assigned"),
}
_MESSAGE_START = re.compile("|".join(f"({start_regex})" for start_regex in _PARSERS))
_CLAUSE_END = re.compile(f";|{karpenter.DETAIL_START}|{_MESSAGE_START.pattern}")


def iter_messages(text: str) -> Iterator[Message]:
    cursor = Cursor(text)
    parsers = list(_PARSERS.values())
    while match := cursor.seek(_MESSAGE_START):
        message = parsers[(match.lastindex or 1) - 1](cursor)
        cursor.position = max(cursor.position, match.start() + 1)
        if message and message.source == "karpenter" and message.items:
            message = karpenter.parse_remaining_clauses(cursor, message, _CLAUSE_END)
        if message:
            yield message


def find_scheduler_failure(text: str) -> Message | None:
    """Return the first kube-scheduler failure message in `text`, if any."""
    return next(
        (m for m in iter_messages(text) if m.source == "kube-scheduler" and not m.progress), None
    )


def iter_fragments(text: str) -> Iterator[Message]:
    """Yield messages for reasons that were copied without their message prefix."""
    cursor = Cursor(text)
    while match := cursor.seek(_FRAGMENT):
        cursor.read_number()
        first_item = parse_known_reason(cursor, patterns.SCHEDULER)
        # "Insufficient" also occurs in prose, so require a well-known resource.
        if first_item and (
            first_item.cause is not event_causes.RESOURCE or first_item.subject in ("cpu", "memory")
        ):
            cursor.position = match.start()
            items, is_truncated = _parse_reasons(cursor, patterns.SCHEDULER, cursor.position)
            message = Message("kube-scheduler", items, truncated=is_truncated)
            yield _parse_preemption(cursor, message, match.start())
        cursor.position = max(cursor.position, match.end())
