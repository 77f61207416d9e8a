"""Compares cluster-autoscaler's latest event for a pod with podfit's result."""

from podfit.analysis.events import parser
from podfit.analysis.events.message import ParsedReason
from podfit.autoscalers import ScaleUpEvaluation
from podfit.autoscalers.cluster_autoscaler import reasons
from podfit.autoscalers.cluster_autoscaler.observed_status import get_observed_status
from podfit.autoscalers.pool_results import PoolReason
from podfit.diagnosis.pod_query import PodQuery
from podfit.formatting import format_list
from podfit.messages import event_causes
from podfit.messages import explain as messages
from podfit.results.events import CrossCheck

_CAUSE_BY_REASON_TYPE = {
    reasons.MaxSizeReached: event_causes.GROUP_FULL,
    reasons.InBackoff: event_causes.BACKOFF,
    reasons.Unhealthy: event_causes.GROUP_UNREADY,
}


def compare_latest_event(query: PodQuery, scale_up: ScaleUpEvaluation) -> CrossCheck | None:
    """Return the comparison, or None if there is no event or `scale_up` is derived from it."""
    event = get_observed_status(query.cluster.store).get_latest_event(query.pod)
    pool_reasons = [reason for pool in scale_up.pools for reason in pool.reasons]
    if not event or any(isinstance(reason, reasons.ReportedByEvent) for reason in pool_reasons):
        return None
    if event.reason == "TriggeredScaleUp":
        agrees, message = _compare_scale_up_event(scale_up, pool_reasons)
    elif scale_up.verdict == "never":
        agrees, message = _compare_rejection_event(event.message, pool_reasons)
    elif scale_up.most_likely_pool:
        agrees, message = False, messages.AUTOSCALER_REFUSED_BUT_POSSIBLE
    else:
        agrees, message = False, messages.AUTOSCALER_REFUSED_UNCONFIRMED
    return CrossCheck(agrees, event.message, message)


def _compare_scale_up_event(
    scale_up: ScaleUpEvaluation, pool_reasons: list[PoolReason]
) -> tuple[bool, str]:
    if scale_up.most_likely_pool:
        return True, messages.AUTOSCALER_AGREES_SCALE_UP
    if any(isinstance(reason, reasons.InBackoff) for reason in pool_reasons):
        return True, messages.AUTOSCALER_SCALE_UP_FAILED
    return False, messages.AUTOSCALER_SCALE_UP_NOT_FOUND


def _compare_rejection_event(text: str, pool_reasons: list[PoolReason]) -> tuple[bool, str]:
    """Compare the reasons. The event has only each group's first, so podfit may have more."""
    predicted_keys = {
        _get_comparison_key(item) for reason in pool_reasons if (item := _to_parsed_reason(reason))
    }
    observed_items = (item for message in parser.iter_messages(text) for item in message.items)
    if unmatched_labels := [
        item.label for item in observed_items if _get_comparison_key(item) not in predicted_keys
    ]:
        label_list = format_list(dict.fromkeys(unmatched_labels))
        return False, messages.AUTOSCALER_OTHER_REASONS.format(reasons=label_list)
    return True, messages.AUTOSCALER_AGREES_NO_SCALE_UP


def _to_parsed_reason(reason: PoolReason) -> ParsedReason | None:
    if isinstance(reason, reasons.FilterRejected):
        return ParsedReason.from_status(reason.reason.status)
    return next(
        (
            ParsedReason(cause, "")
            for reason_type, cause in _CAUSE_BY_REASON_TYPE.items()
            if type(reason) is reason_type
        ),
        None,
    )


def _get_comparison_key(item: ParsedReason) -> tuple[event_causes.Cause, str]:
    return item.cause, item.subject if item.cause.has_subject else ""
