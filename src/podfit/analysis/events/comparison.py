"""Compares the scheduler's message for a pod with podfit's result, across message formats."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from podfit.analysis.events.message import NO_REASON, Message, ParsedReason, may_have_preempted
from podfit.analysis.events.parser import find_scheduler_failure
from podfit.analysis.events.patterns import CAUSE_BY_ERROR
from podfit.formatting import format_list, pluralize
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import ClusterVersion
from podfit.messages import event_causes
from podfit.messages import events as messages
from podfit.messages.event_causes import Cause
from podfit.results.events import CrossCheck
from podfit.scheduler.event import FailedScheduling
from podfit.scheduler.messages import Status

_DEFAULT_SCHEDULER_NAMES = ("", "default-scheduler")


class _CountKey(NamedTuple):
    """A cause and subject whose node count must be equal in both messages."""

    cause: Cause
    subject: str = ""

    @property
    def label(self) -> str:
        unknown = self.cause is event_causes.UNKNOWN
        return f'"{self.subject}"' if unknown else self.cause.format_label(self.subject)


def compare_messages(
    observed_text: str,
    predicted_event: FailedScheduling | None,
    verdict: str,
    total_nodes: int,
    scheduler_name: str,
    is_partial: bool,
    kubernetes: ClusterVersion,
) -> CrossCheck | None:
    observed_failure, predicted = (
        find_scheduler_failure(observed_text),
        _to_message(predicted_event) if predicted_event else None,
    )
    if not observed_failure or verdict == "invalid":
        return None
    if any(
        item.cause in (event_causes.DELETED, event_causes.PLUGIN_ERROR)
        for item in observed_failure.items
    ):
        return None
    if any(item.cause in CAUSE_BY_ERROR.values() for item in observed_failure.items):
        is_identical = predicted_event is not None and observed_text == predicted_event.text
        return (
            CrossCheck(
                True, observed_text, _describe_agreement(observed_failure, predicted, verdict, True)
            )
            if is_identical
            else None
        )
    difference = _describe_difference(observed_failure, predicted, verdict, total_nodes)
    if not difference:
        same_text = predicted_event is not None and observed_text == predicted_event.text
        return CrossCheck(
            True,
            observed_text,
            _describe_agreement(observed_failure, predicted, verdict, same_text),
        )
    cause = _describe_likely_cause(
        observed_failure,
        total_nodes,
        scheduler_name,
        is_partial or verdict == "may-fit",
        kubernetes,
    )
    return CrossCheck(False, observed_text, f"{difference} {cause}")


def _to_message(event: FailedScheduling) -> Message:
    def to_parsed_reasons(counts: Mapping[Status, int]) -> tuple[ParsedReason, ...]:
        return tuple(ParsedReason.from_status(status, number) for status, number in counts.items())

    return Message(
        "kube-scheduler",
        (ParsedReason.from_status(event.refusal),)
        if event.refusal
        else to_parsed_reasons(event.counts) or (NO_REASON,),
        event.total,
        None if event.preemption is None else to_parsed_reasons(event.preemption),
        event.ineligible,
    )


def _is_binding_failure(message: Message) -> bool:
    return any(item.cause.stage == "binding" for item in message.items)


def _describe_agreement(
    observed: Message, predicted: Message | None, verdict: str, same_text: bool
) -> str:
    if same_text:
        return messages.AGREES_VERBATIM
    if _is_binding_failure(observed):
        return messages.AGREES_NODE_FITS.format(reasons=_format_labels(observed))
    if verdict == "gated":
        return messages.AGREES_GATED
    if not predicted:
        return messages.AGREES_NO_NODE_FITS
    if observed.truncated:
        return messages.AGREES_TRUNCATED
    return messages.AGREES_SAME_REASONS


def _format_labels(message: Message) -> str:
    return (
        format_list(dict.fromkeys(item.label for item in message.items)) or messages.UNKNOWN_REASONS
    )


def _describe_difference(
    observed: Message, predicted: Message | None, verdict: str, total_nodes: int
) -> str:
    was_gated = any(item.cause is event_causes.GATED for item in observed.items)
    if was_gated != (verdict == "gated"):
        return messages.DIFFERS_WAS_GATED if was_gated else messages.DIFFERS_WAS_NOT_GATED
    if _is_binding_failure(observed):
        fits = verdict in ("fits", "may-fit")
        return "" if fits else messages.DIFFERS_NODE_FOUND
    if verdict == "fits":
        return messages.DIFFERS_POD_FITS.format(reasons=_format_labels(observed))
    if verdict == "may-fit":
        return messages.DIFFERS_POD_MAY_FIT.format(reasons=_format_labels(observed))
    if observed.total not in (None, total_nodes):
        return messages.DIFFERS_NODE_COUNT.format(
            observed_nodes=pluralize(observed.total or 0, "node"), total=total_nodes
        )
    if predicted and (reasons := _describe_reason_differences(observed, predicted)):
        return reasons
    if verdict == "preempts" and observed.preemption_failed:
        return messages.DIFFERS_NO_VICTIMS
    if (
        verdict == "pending"
        and predicted
        and predicted.preemption_failed
        and may_have_preempted(observed)
    ):
        return messages.DIFFERS_VICTIMS_FOUND
    return ""


def _count_nodes_by_cause(message: Message, *, merge_affinity: bool) -> Counter[_CountKey]:
    """Count nodes by cause. Taints are summed, because only some versions name them."""
    counts = Counter[_CountKey]()
    has_generic_affinity = any(item.cause is event_causes.ANY_AFFINITY for item in message.items)
    for item in message.items:
        if merge_affinity and item.cause in event_causes.POD_AFFINITY_RULES:
            if item.cause is event_causes.ANY_AFFINITY or not has_generic_affinity:
                counts[_CountKey(event_causes.ANY_AFFINITY)] += item.count or 0
        elif item.cause is not event_causes.ANY_AFFINITY:
            counts[_get_count_key(item)] += (item.count or 0) if item.cause.stage == "node" else 0
    return counts


def _get_count_key(item: ParsedReason) -> _CountKey:
    if item.cause is event_causes.UNKNOWN:
        return _CountKey(item.cause, item.text)
    return _CountKey(item.cause, item.subject if item.cause.has_subject else "")


def _describe_reason_differences(observed: Message, predicted: Message) -> str:
    affinity_causes = {
        item.cause for item in observed.items if item.cause in event_causes.POD_AFFINITY_RULES
    }
    merge_affinity = affinity_causes == {event_causes.ANY_AFFINITY}
    observed_counts, predicted_counts = (
        _count_nodes_by_cause(message, merge_affinity=merge_affinity)
        for message in (observed, predicted)
    )
    prefilter_key, selector_key = (
        _CountKey(event_causes.PREFILTERED_BY_AFFINITY),
        _CountKey(event_causes.SELECTOR),
    )
    # Some versions omit the nodes that PreFilter excludes, or count them under the selector.
    if prefilter_key not in observed_counts:
        skipped_count = predicted_counts.pop(prefilter_key, 0)
        if (
            skipped_count
            and observed_counts[selector_key] == predicted_counts[selector_key] + skipped_count
        ):
            predicted_counts[selector_key] += skipped_count
    # Before v1.19, a missing topology label had no separate message.
    missing_label_key = _CountKey(event_causes.SPREAD_LABEL)
    if (
        observed.has_era("early")
        and missing_label_key in predicted_counts
        and missing_label_key not in observed_counts
    ):
        predicted_counts[_CountKey(event_causes.SKEW)] += predicted_counts.pop(missing_label_key)
    if observed.truncated:
        predicted_counts = Counter(
            {key: predicted_counts[key] for key in observed_counts if key in predicted_counts}
        )
        if (taint_key := _CountKey(event_causes.TAINT)) in predicted_counts:
            predicted_counts[taint_key] = min(
                predicted_counts[taint_key], observed_counts[taint_key]
            )
    differences = [
        f"{key.label} ({_format_node_count(observed_counts, key)} against "
        f"{_format_node_count(predicted_counts, key)})"
        for key in {**observed_counts, **predicted_counts}
        if observed_counts.get(key) != predicted_counts.get(key)
    ]
    return (
        messages.DIFFERS_REASONS.format(differences=format_list(differences)) if differences else ""
    )


def _format_node_count(counts: Counter[_CountKey], key: _CountKey) -> str:
    if key not in counts:
        return "none"
    return pluralize(counts[key], "node") if counts[key] else messages.ALL_NODES


def _describe_likely_cause(
    observed: Message,
    total_nodes: int,
    scheduler_name: str,
    is_partial: bool,
    kubernetes: ClusterVersion,
) -> str:
    if scheduler_name not in _DEFAULT_SCHEDULER_NAMES:
        return messages.CUSTOM_SCHEDULER.format(scheduler_name=scheduler_name)
    if any(
        item.cause in (event_causes.UNKNOWN, event_causes.ENFORCED_AFFINITY)
        for item in observed.items
    ):
        return messages.CUSTOM_SCHEDULER_LIKELY
    if observed.total is not None and observed.total != total_nodes:
        has_missing_nodes = observed.total > total_nodes
        return messages.NODES_MISSING if has_missing_nodes else messages.CLUSTER_CHANGED
    if is_partial:
        return messages.INPUT_PARTIAL
    version, causes = kubernetes.effective, {item.cause for item in observed.items}
    lacks_features = event_causes.FEATURES in causes and not version.has_feature(
        Feature.NODE_DECLARED_FEATURES
    )
    if lacks_features or event_causes.NO_DRIVER in causes:
        minor_release = version.minor_release
        return messages.VERSION_HAS_OTHER_CHECK.format(version=minor_release)
    if observed.has_era("early"):
        return messages.VERSION_HAS_OTHER_ORDER
    if observed.has_era("past") and kubernetes.source == "default":
        return messages.VERSION_MAY_DIFFER
    return messages.CLUSTER_CHANGED
