"""The first sentence of a plan's report: the verdict, and which workloads fail and why."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from podfit.formatting import format_list, lowercase_first
from podfit.kube.store import missing_inputs
from podfit.kube.workloads.pod_names import describe_named_pods
from podfit.messages.node_operations import CONTROL_PLANE_LOSSES
from podfit.report import availability, overview
from podfit.report.writer import Style
from podfit.results.lint import Finding
from podfit.results.plan import Move, Outage, Plan, Roll, WorkloadPlan

_MAX_CAUSES, _MAX_EFFECTS, _MAX_NODE_CAUSES = 3, 3, 2
_CAUSE_SUMMARIES = {
    "paused": "the Deployment is paused",
    "multi-attach": "a ReadWriteOnce volume is attached to another node",
    "unschedulable": "no node fits the replacement",
    "volume-left-behind": "no other node can attach the volume",
    "spread-counts-outage": "a topology spread constraint still counts the removed nodes",
}


class _Failure(NamedTuple):
    subject: str
    effect: str
    """The predicate of `subject`."""
    cause: str


def format_headline(plan: Plan) -> tuple[str, Style]:
    if plan.falls_short:
        failures = _format_failures(_iter_failures(plan))
        return f"The plan falls short{': ' * bool(failures)}{failures}.", "bad"
    if plan.hangs_on_ties and missing_inputs.is_certain(plan.unchecked):
        return "The plan may hold: it depends on how the scheduler breaks ties.", "unsure"
    if plan.verdict == "undecided":
        return "The plan may hold: not all could be checked.", "unsure"
    if degraded := format_list(
        f"{ref} {availability.format_remaining_count(workload)}"
        for ref, workload in availability.find_worst_outcomes(plan).items()
        if workload.outcome == "degraded"
    ):
        return f"The plan holds, with degraded workloads: {degraded}.", "good"
    return "The plan holds.", "good"


def _format_failures(failures: Iterable[_Failure]) -> str:
    """Return one clause for each cause. Only the first failure of a subject counts."""
    by_subject: dict[str, _Failure] = {}
    for failure in failures:
        by_subject.setdefault(failure.subject, failure)
    by_cause = defaultdict(list)
    for failure in by_subject.values():
        by_cause[failure.cause].append(failure)
    groups = list(by_cause.values())
    has_effects = len(by_subject) <= _MAX_EFFECTS
    clauses = [_format_group(group, has_effects=has_effects) for group in groups[:_MAX_CAUSES]]
    if others := [failure.subject for group in groups[_MAX_CAUSES:] for failure in group]:
        clauses.append(f"also {format_list(others)}")
    return "; ".join(clauses)


def _format_group(group: list[_Failure], *, has_effects: bool) -> str:
    if has_effects or len(group) == 1:
        text = format_list(f"{failure.subject} {failure.effect}" for failure in group)
    else:
        text = f"{format_list(failure.subject for failure in group)} fail"
    return f"{text} ({cause})" if (cause := group[0].cause) else text


def _iter_failures(plan: Plan) -> Iterator[_Failure]:
    for finding in plan.refused:
        yield _Failure("the API server", "refuses an object", _summarize_finding(finding))
    yield from (_describe_workload(w) for w in plan.workloads if w.falls_short)
    for move in plan.displaced:
        if move.cause == "starved":
            yield _Failure(str(move.workload_ref), "loses replicas", move.why)
        elif not (move.node or move.may_scale_up):
            yield _Failure(str(move.workload_ref), "is preempted", _summarize_move(move))
    failed_outages = [outage for outage in plan.disruptions if outage.falls_short]
    for loss in filter(None, (outage.control_plane_loss for outage in failed_outages)):
        yield _Failure("the control plane", "is down", CONTROL_PLANE_LOSSES[loss])
    yield from _iter_move_failures(failed_outages, plan)
    for outage in failed_outages:
        yield from _iter_outage_failures(outage)


def _describe_workload(workload: WorkloadPlan) -> _Failure:
    subject, stuck = str(workload.workload_ref), workload.stuck
    findings = [
        *workload.findings,
        *(stuck.findings if stuck and stuck.verdict == "invalid" else ()),
    ]
    error = next((finding for finding in findings if finding.severity == "error"), None)
    cause = ""
    if error:
        cause = _summarize_finding(error)
    elif stuck and stuck.verdict == "gated":
        cause = "its pods have a scheduling gate"
    elif stuck and stuck.rejections and stuck.rejections.node_count:
        causes = map(overview.format_cause, stuck.rejections.find_deciding_causes())
        cause = format_list(causes, limit=_MAX_NODE_CAUSES)
    elif not stuck and workload.cause in _CAUSE_SUMMARIES:
        cause = _CAUSE_SUMMARIES[workload.cause]
    elif workload.notes:
        cause = lowercase_first(workload.notes[-1]).removesuffix(".")
    if workload.before and not workload.wanted and not error:
        return _Failure(subject, "deletes all its pods", "it selects no node")
    if workload.rollout == "deadlocks":
        update = "this" if workload.update else "its next"
        return _Failure(subject, f"deadlocks in {update} update", cause)
    if workload.placed < workload.wanted:
        return _Failure(subject, f"schedules {workload.placed:,} of {workload.wanted:,}", cause)
    return _Failure(subject, "is refused" if error else "fails", cause)


def _iter_move_failures(outages: list[Outage], plan: Plan) -> Iterator[_Failure]:
    """Yield the workloads that lose replicas, the most severely affected first."""
    moves = {move.workload_ref: move for outage in outages for move in outage.failed_moves}
    for ref, workload in availability.find_worst_outcomes(plan).items():
        if workload.outcome != "recovered" and (move := moves.pop(ref, None)):
            effect = availability.format_remaining_count(workload)
            if workload.budget and workload.after < workload.required:
                effect += f" while its budget requires {workload.required:,}"
            yield _Failure(str(ref), effect, _summarize_move(move))
    for ref, move in moves.items():
        effect = "blocks the drain" if move.blocks_drain else "is not rescheduled"
        yield _Failure(str(ref), effect, _summarize_move(move))


def _iter_outage_failures(outage: Outage) -> Iterator[_Failure]:
    for budget in outage.blocked:
        pods = format_list(describe_named_pods((pod, None) for pod in budget.pods), limit=1)
        subject = f"PodDisruptionBudget {budget.budget}"
        yield _Failure(subject, f"blocks the eviction of {pods}", budget.why)
    for ref in outage.unmanaged_refs:
        yield _Failure(str(ref), "is not recreated", "no controller")
    for loss in outage.losses if isinstance(outage, Roll) else ():
        if loss.is_certain:
            effect = "loses its data" if loss.is_destroyed else "has no eligible node"
            yield _Failure(str(loss.object_ref), effect, "the roll deletes the old nodes")


def _summarize_finding(finding: Finding) -> str:
    return lowercase_first(finding.message).removesuffix(".")


def _summarize_move(move: Move) -> str:
    return _CAUSE_SUMMARIES.get(move.cause, move.why)
