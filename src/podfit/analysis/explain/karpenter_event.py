"""Compares Karpenter's latest event for a pod with podfit's result."""

from podfit.analysis.events import parser
from podfit.autoscalers import ScaleUpEvaluation
from podfit.autoscalers.karpenter import observed_status, reasons
from podfit.autoscalers.pool_results import PoolReason
from podfit.diagnosis.pod_query import PodQuery
from podfit.formatting import format_list
from podfit.messages import event_causes
from podfit.messages import explain as messages
from podfit.results.events import CrossCheck

_INSTANCE_TYPE_REASONS = (
    reasons.TypesTooSmall,
    reasons.NoMatchingType,
    reasons.NoInstanceTypes,
    reasons.LimitReached,
)
_REASON_TYPES_BY_CAUSE: dict[event_causes.Cause, tuple[type, ...]] = {
    event_causes.POOL_TAINT: (reasons.TaintNotTolerated,),
    event_causes.POOL_LABEL: (reasons.RequirementConflict, reasons.NoTopologyKey),
    event_causes.POOL_VALUE: (reasons.RequirementConflict, reasons.NoMatchingType),
    event_causes.POOL_LIMIT: (reasons.LimitReached,),
    event_causes.INSTANCE_SIZE: _INSTANCE_TYPE_REASONS,
    event_causes.INSTANCE_LABELS: _INSTANCE_TYPE_REASONS,
    **dict.fromkeys(
        (event_causes.SKEW, event_causes.AFFINITY, event_causes.ANTI_AFFINITY),
        (reasons.NoTopologyDomain,),
    ),
}


def compare_latest_event(query: PodQuery, scale_up: ScaleUpEvaluation) -> CrossCheck | None:
    if not (
        event := observed_status.get_observed_status(query.cluster.store).get_latest_event(
            query.pod
        )
    ):
        return None
    pools = [pool for pool in scale_up.pools if pool.autoscaler == "karpenter"]
    pool_reasons = [reason for pool in pools for reason in pool.reasons]
    can_provision = any(pool.can_provision for pool in pools)
    if observed_status.is_scheduling_failure(event):
        agrees, message = _compare_rejection_event(
            event.message, pool_reasons, can_provision=can_provision
        )
    elif can_provision:
        agrees, message = True, messages.KARPENTER_AGREES_SCALE_UP
    elif any(isinstance(reason, reasons.LaunchFailed) for reason in pool_reasons):
        agrees, message = True, messages.KARPENTER_LAUNCH_FAILED
    else:
        agrees, message = False, messages.KARPENTER_SCALE_UP_NOT_FOUND
    return CrossCheck(agrees, event.message, message)


def _compare_rejection_event(
    text: str, pool_reasons: list[PoolReason], *, can_provision: bool
) -> tuple[bool, str]:
    """Compare the reasons. The event has only each pool's first, so podfit may have more."""
    if can_provision:
        return False, messages.KARPENTER_REFUSED_BUT_POSSIBLE
    if any(isinstance(reason, reasons.ReportedByEvent) for reason in pool_reasons):
        return True, messages.KARPENTER_REPORTS.format(text=text)
    observed_items = [item for message in parser.iter_messages(text) for item in message.items]
    unmatched_labels = format_list(
        dict.fromkeys(
            item.label
            for item in observed_items
            if item.cause in _REASON_TYPES_BY_CAUSE
            and not any(
                isinstance(reason, _REASON_TYPES_BY_CAUSE[item.cause]) for reason in pool_reasons
            )
        )
    )
    if unmatched_labels:
        return False, messages.KARPENTER_OTHER_REASONS.format(reasons=unmatched_labels)
    return True, messages.KARPENTER_AGREES_NO_SCALE_UP
