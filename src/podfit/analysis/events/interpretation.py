"""Converts a parsed message to an explained event."""

import re
import shlex
from collections.abc import Sequence

from podfit.analysis.events.counts import NodeCounts
from podfit.analysis.events.message import Message, ParsedReason, ProgressKind, may_have_preempted
from podfit.formatting import format_list, pluralize
from podfit.kube.well_known import describe_taint
from podfit.messages import event_causes
from podfit.messages import events as messages
from podfit.messages.event_causes import DiagnosticCommand
from podfit.results.events import Event, PreemptionSummary, Reason, Source, Step
from podfit.scheduler import messages as scheduler_messages

PROGRESS_MESSAGES: dict[ProgressKind, str] = {
    "scale-up": messages.SCALE_UP_TRIGGERED,
    "nominated": messages.NODE_NOMINATED,
    "assigned": messages.POD_ASSIGNED,
}
_INELIGIBLE_MESSAGES = {
    scheduler_messages.PREEMPTION_NEVER: messages.PREEMPTION_POLICY_NEVER,
    scheduler_messages.ALREADY_PREEMPTED: messages.ALREADY_PREEMPTED,
}


def explain_message(message: Message, pods: list[str], repeats: int, notes: list[str]) -> Event:
    counts = NodeCounts(message)
    pod_level_items = [item for item in message.items if item.cause.stage != "node"]
    facts: list[str] = []
    if message.source != "kube-scheduler":
        summary, main_items = _summarize_autoscaler_message(message)
        caveats = _list_autoscaler_caveats(message)
    elif pod_level_items:
        summary, caveats = _summarize_pod_rejection(pod_level_items[0])
        main_items = pod_level_items
    else:
        summary = _summarize_node_reasons(message, counts)
        main_items = counts.blocker.items if counts.blocker else list(message.items)
        facts, caveats = counts.list_facts(), counts.list_caveats()
    main_items = sorted(main_items, key=lambda item: item.cause is event_causes.ANY_AFFINITY)
    commands = [item.cause.command for item in main_items if item.cause.command][:1]
    if may_have_preempted(message):
        commands.append(event_causes.SHOW_NOMINATED_NODE)
    if may_have_preempted(message) and message.preemption_node is None:
        caveats.append(messages.PREEMPTION_PART_MISSING)
    if message.progress or (message.source == "cluster-autoscaler" and not message.items):
        commands.append(
            event_causes.WATCH_NODES if message.progress else event_causes.SHOW_NODE_GROUPS
        )
    return Event(
        source=message.source,
        total_nodes=message.total,
        reasons=[_build_reason(item, message.source) for item in message.items],
        summary=summary,
        proves=facts,
        may_hide=caveats,
        preemption=_summarize_preemption(message),
        next_steps=_build_next_steps(commands, pods),
        notes=notes,
        pods=pods,
        repeats=repeats,
        truncated=message.truncated,
    )


def _build_reason(item: ParsedReason, source: Source = "kube-scheduler") -> Reason:
    meaning = item.cause.meaning.replace("{subject}", item.subject)
    if source == "cluster-autoscaler" and item.cause in (
        event_causes.RESOURCE,
        event_causes.DEVICE_RESOURCE,
    ):
        meaning = (
            messages.NEW_NODE_TOO_SMALL
            if item.subject in ("cpu", "memory")
            else (messages.TEMPLATE_LACKS_RESOURCE)
        )
    if item.cause is event_causes.TAINT:
        meaning = describe_taint(re.split("[:=]", item.subject)[0].strip()) or meaning
    return Reason(item.plugin_name, item.count, item.text, meaning, item.group)


def _format_labels(items: Sequence[ParsedReason]) -> str:
    return format_list(dict.fromkeys(item.label for item in items))


def _summarize_node_reasons(message: Message, counts: NodeCounts) -> str:
    opening_by_total = {
        None: messages.NO_NODE_FITS,
        0: messages.NO_NODES,
        1: messages.ONLY_NODE_REJECTS,
    }
    opening = opening_by_total.get(message.total) or messages.ALL_NODES_REJECT.format(
        nodes=pluralize(message.total or 0, "node")
    )
    if not message.items:
        return messages.REASONS_MISSING.format(summary=opening)
    blocker = counts.describe_blocker() or messages.BLOCKERS.format(
        reasons=_format_labels(message.items)
    )
    return f"{opening} {blocker}"


def _summarize_pod_rejection(item: ParsedReason) -> tuple[str, list[str]]:
    if item.cause.stage == "binding":
        return messages.BINDING_BLOCKED.format(reason=item.label), []
    if item.cause is event_causes.GANG_UNSCHEDULABLE:
        return messages.GANG_INCOMPLETE, []
    if item.cause is event_causes.NO_NODES:
        return messages.NO_NODES, []
    caveats = [messages.NO_NODE_CHECKED]
    summary = messages.PREFILTER_BLOCKED.format(reason=item.label)
    return summary, [] if item.cause is event_causes.DELETED else caveats


def _summarize_autoscaler_message(message: Message) -> tuple[str, list[ParsedReason]]:
    if message.progress:
        return PROGRESS_MESSAGES[message.progress], []
    autoscaler = "Karpenter" if message.source == "karpenter" else "cluster-autoscaler"
    if not message.items:
        return messages.NO_SCALE_UP_WITHOUT_REASON.format(autoscaler=autoscaler), []
    # A group that the pod does not target rejects it by taint or label, which is irrelevant. These
    # are the same plugins that the DaemonSet controller checks.
    main_items = [
        item for item in message.items if not (item.plugin and item.plugin.checked_by_daemonset)
    ]
    main_items = main_items or list(message.items)
    return messages.NO_SCALE_UP.format(
        autoscaler=autoscaler, reasons=_format_labels(main_items)
    ), main_items


def _list_autoscaler_caveats(message: Message) -> list[str]:
    if message.progress:
        return []
    caveats = [messages.ONLY_NEW_NODES_COVERED]
    if message.source == "karpenter":
        caveats.append(messages.FIRST_REASON_PER_POOL)
    elif not message.items:
        caveats.append(messages.GROUPS_MAY_BE_AT_MAXIMUM)
    else:
        caveats.append(messages.FIRST_REASON_PER_GROUP)
    return caveats


def _summarize_preemption(message: Message) -> PreemptionSummary | None:
    if message.preemption_node is not None:
        on_node = f" on {message.preemption_node}" if message.preemption_node else ""
        return PreemptionSummary(messages.PREEMPTION_IN_PROGRESS.format(on_node=on_node), [])
    if message.preemption is None:
        return None
    if message.ineligible:
        return PreemptionSummary(_INELIGIBLE_MESSAGES[message.ineligible], [])
    not_helpful_count = sum(
        item.count or 0 for item in message.preemption if item.cause is event_causes.NOT_HELPFUL
    )
    no_victims_count = sum(
        item.count or 0 for item in message.preemption if item.cause is event_causes.NO_VICTIMS
    )
    other_items = [
        item
        for item in message.preemption
        if item.cause not in (event_causes.NOT_HELPFUL, event_causes.NO_VICTIMS)
    ]
    sentences = [messages.PREEMPTION_FAILED]
    if not_helpful_count:
        sentences.append(
            messages.PREEMPTION_NOT_HELPFUL.format(nodes=pluralize(not_helpful_count, "node"))
        )
    # Some versions report this for every node when the rejection is pod-level.
    if no_victims_count and all(item.cause.stage == "node" for item in message.items):
        sentences.append(
            messages.PREEMPTION_NO_VICTIMS.format(nodes=pluralize(no_victims_count, "node"))
        )
    if other_items:
        sentences.append(
            messages.PREEMPTION_INSUFFICIENT.format(reasons=_format_labels(other_items))
        )
    return PreemptionSummary(
        " ".join(sentences), [_build_reason(item) for item in message.preemption]
    )


def _build_next_steps(commands: list[DiagnosticCommand], pods: list[str]) -> list[Step]:
    namespace, _, name = pods[0].rpartition("/") if pods else ("", "", "")
    namespace_args = ["-n", namespace] if namespace else []
    steps = [
        Step(
            messages.STEP_EXPLAIN,
            shlex.join(["podfit", "explain", *([name, *namespace_args] if name else ["-A"])]),
        )
    ]
    for diagnostic in commands:
        args = [(name or "POD") if arg == "{pod}" else arg for arg in diagnostic.arguments.split()]
        command = shlex.join(["kubectl", *args, *(namespace_args if diagnostic.namespaced else [])])
        steps.append(Step(diagnostic.purpose, command))
    return steps
