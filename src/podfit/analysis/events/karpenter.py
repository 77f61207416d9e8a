"""Parses Karpenter's message, which has one semicolon-separated clause per NodePool."""

import re

from msgspec.structs import replace

from podfit.analysis.events import patterns
from podfit.analysis.events.cursor import Cursor
from podfit.analysis.events.message import Message, ParsedReason, parse_known_reason
from podfit.messages import event_causes

# Karpenter's JSON log puts the clauses in a separate field, so any of them can start a message.
MESSAGE_START = (
    r"(?:failedto|couldnot)schedulepod,|incompatiblewith(?:nodepool|provisioner)"
    r"|incompatiblerequirements,|didnottolerate|noinstancetype|unsatisfiabletopologyconstraint"
    r"|allavailableinstancetypesexceed|nodepoolrequirementsfiltered|no(?:dynamic)?nodepoolsfound"
    r"|nodelimitshavebeenexhausted"
)
DETAIL_START = r"\(noinstancetype"


def parse_message(cursor: Cursor) -> Message | None:
    has_prefix = cursor.skip("Failed to schedule pod,", "Could not schedule pod,")
    item = _parse_clause(cursor, None, has_prefix=has_prefix)
    # "did not tolerate" also occurs in prose, where no taint follows it.
    if not item or (
        item.cause is event_causes.POOL_TAINT and ":" not in item.subject and not has_prefix
    ):
        return None
    return Message("karpenter", (item,))


def _parse_clause(
    cursor: Cursor, pool: str | None, *, has_prefix: bool = False
) -> ParsedReason | None:
    if names := cursor.consume('incompatible with * "*",'):
        pool, has_prefix = names[1], True
    cursor.skip("daemonset overhead={*},")
    cursor.skip("incompatible requirements,", "incompatible volume requirements,")
    cursor.skip("allocating dynamic resources,", "incompatible dynamic resource requirements,")
    cursor.skip("checking host port usage,")
    item = parse_known_reason(cursor, patterns.KARPENTER)
    if (
        not item
        and has_prefix
        and not cursor.is_at_line_start()
        and (text := cursor.read_free_text())
    ):
        item = ParsedReason(event_causes.UNKNOWN, text)
    if item and item.cause is event_causes.POOL_LIMIT:
        pool = item.subject or None
    return replace(item, group=pool) if item else None


def parse_remaining_clauses(
    cursor: Cursor, message: Message, clause_end: re.Pattern[str]
) -> Message:
    """Return `message` with its remaining clauses, skipping their long requirement lists."""
    items = list(message.items)
    while cursor.seek(clause_end):
        if cursor.skip(";"):
            if item := _parse_clause(cursor, items[-1].group):
                items.append(item)
        elif not cursor.skip("("):
            break
        elif detail := parse_known_reason(cursor, patterns.KARPENTER):
            last_item = items.pop()
            text = (
                last_item.text
                if last_item.text.endswith(")")
                else f"{last_item.text} ({detail.text})"
            )
            items.append(replace(last_item, cause=detail.cause, text=text))
    return replace(message, items=tuple(dict.fromkeys(items)))
