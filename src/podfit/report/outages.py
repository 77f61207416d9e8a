"""The text of an outage, shared by all output formats."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import Ref
from podfit.kube.workloads.pod_names import describe_named_pods
from podfit.messages import node_operations as node_messages
from podfit.report import availability, pools
from podfit.report.writer import Style
from podfit.results.plan import BlockingBudget, Move, Outage, WorkloadAvailability

# With more outages than the first limit, only the worst few are reported in detail.
_MAX_OUTAGES, _MAX_OUTAGES_OF_MANY = 6, 3

# Shown before an outage's fixes if all of them weaken a budget.
_BUDGET_HINTS = {
    "too-few-healthy": "get one more ready replica under PodDisruptionBudget {}.",
    "no-scale": "give PodDisruptionBudget {} a whole number as its minAvailable.",
    "several-budgets": "narrow the selector of PodDisruptionBudget {}, so that no pod has two.",
}


class Row(Struct, frozen=True):
    """A group of pods with the same outcome."""

    fate: str
    who: str
    what: str
    fine: bool = False
    pods: str = ""
    """The pod names, if `who` names only the workload."""


def iter_move_rows(
    moves: Sequence[Move],
    label: str,
    failure_label: str = "Not running",
    workloads: Iterable[WorkloadAvailability] = (),
) -> Iterator[Row]:
    """Yield one row per workload and cause. `label` is for the pods that are rescheduled.

    A failure of one of `workloads` is labelled with the outcome, and gives the remaining replicas.
    """
    unrecovered = {w.workload_ref: w for w in workloads if w.outcome != "recovered"}
    groups = defaultdict(list)
    for move in moves:
        groups[move.workload_ref, move.cause, tuple(move.reasons)].append(move)
    for (owner, *_), group in groups.items():
        subject, pods = _format_subject(owner, group)
        if target_nodes := format_list(sorted({move.node for move in group if move.node})):
            yield Row(label, subject, f"to {target_nodes}", fine=True, pods=pods)
        elif (workload := unrecovered.get(owner)) and group[0].owner_ref:
            text = f"{group[0].why}. The {owner.kind} {availability.format_remaining(workload)}"
            yield Row(workload.outcome.capitalize(), subject, text, pods=pods)
        else:
            yield Row(failure_label, subject, group[0].why, pods=pods)


def _format_subject(owner: Ref, moves: Sequence[Move]) -> tuple[str, str]:
    """Return a row's `who` and `pods`. StatefulSet and unowned pods are named individually."""
    if owner.kind == "StatefulSet" or not moves[0].owner_ref:
        return format_list([moves[0].pod, *(move.pod_ref.name for move in moves[1:])]), ""
    pods = format_list(describe_named_pods((move.pod_ref.name, None) for move in moves), limit=8)
    return f"{owner.full_name}, {pluralize(len(moves), 'pod')}", pods


def _format_pods(names: Iterable[str], outage: Outage, limit: int = 3) -> str:
    owners = {move.pod: move.owner_ref for move in (*outage.moved, *outage.stuck)}
    return format_list(describe_named_pods((n, owners.get(n)) for n in names), limit=limit)


def iter_outage_rows(outage: Outage, *, lists_rescheduled: bool = True) -> Iterator[Row]:
    """Yield the rows of `outage`, failures first."""
    yield from iter_failure_rows(outage)
    yield from iter_downtime_rows(outage) if outage.command else ()
    yield from iter_data_loss_rows(outage)
    yield from iter_move_rows(outage.displaced, "Preempted", workloads=outage.workloads)
    yield from iter_move_rows(outage.moved if lists_rescheduled else (), "Rescheduled")


def iter_failure_rows(outage: Outage) -> Iterator[Row]:
    if loss := outage.control_plane_loss:
        yield Row("Down", "The control plane", node_messages.CONTROL_PLANE_LOSSES[loss])
    for budget in outage.blocked:
        pods = _format_pods(budget.pods, outage)
        subject = f"PodDisruptionBudget {budget.budget} refuses to evict {pods}"
        yield Row("Blocked", subject, budget.why)
    stuck_rows = iter_move_rows(outage.stuck, "Rescheduled", workloads=outage.workloads)
    yield from sorted(stuck_rows, key=attrgetter("fate"), reverse=True)
    if outage.unmanaged:
        pods = format_list(outage.unmanaged, limit=8)
        yield Row("Deleted", pods, "not recreated, as there is no controller")
    if outage.unjudged:
        pods = _format_pods(outage.unjudged, outage)
        yield Row("Unknown", pods, "the input does not say what its controller does")


def iter_downtime_rows(outage: Outage) -> Iterator[Row]:
    """Yield a row that names every workload that has no ready replica before it recovers."""
    names = [
        workload.workload_ref.full_name
        for workload in outage.workloads
        if workload.before and workload.after and not workload.minimum
    ]
    if names:
        message = "no replica is ready until a replacement starts"
        yield Row("Down", format_list(names, limit=len(names)), message, fine=True)


def iter_data_loss_rows(outage: Outage) -> Iterator[Row]:
    if outage.local_data:
        message = "emptyDir data is deleted, so kubectl needs --delete-emptydir-data"
        yield Row("Data", _format_pods(outage.local_data, outage, limit=8), message, fine=True)


def select_outages(outages: Sequence[Outage]) -> tuple[list[Outage], list[str]]:
    """Return the outages to report in detail, and sentences that summarize the others."""
    if len(outages) <= _MAX_OUTAGES:
        return list(outages), []
    ranked = sorted(outages, key=lambda o: (not o.command, -o.failures, not o.notes, not o.stuck))
    detailed, others = ranked[:_MAX_OUTAGES_OF_MANY], ranked[_MAX_OUTAGES_OF_MANY:]
    remarks = []
    if failed := [outage.name for outage in others if outage.falls_short]:
        subject = pluralize(len(failed), "more outage falls", "more outages fall")
        remarks.append(f"{subject} short: {format_list(failed)}.")
    if other_count := len(others) - len(failed):
        subject = pluralize(other_count, "more outage")
        remarks.append(f"No failure was found in {subject}.")
    remarks[-1] += " -o json has every outage."
    return detailed, remarks


def collect_failure_keys(outage: Outage) -> set[tuple[Ref, str, int | None]]:
    """Return the workload, the cause and the remaining replica count of each failed pod."""
    remaining = {workload.workload_ref: workload.after for workload in outage.workloads}
    return {(m.workload_ref, m.cause, remaining.get(m.workload_ref)) for m in outage.stuck}


def iter_notes(outage: Outage) -> Iterator[str]:
    if outage.as_before:
        pods = pluralize(outage.as_before, "pod fails", "pods fail")
        yield f"Not counted: {pods} without this change too."
    yield from pools.iter_added_node_notes(outage.nodes_added)
    yield from outage.notes
    yield from dict.fromkeys(f"Untried: {b.remedy}" for b in outage.blocked if b.remedy)
    if outage.fixes and all(fix.harms for fix in outage.fixes):
        editable = (budget for budget in outage.blocked if not budget.remedy)
        for cause, names in _group_budget_names(editable).items():
            yield f"Untried: {_BUDGET_HINTS[cause].format(format_list(names))}"
    if any(move.cause == "spread-counts-outage" for move in outage.stuck):
        yield "Untried: with nodeTaintsPolicy: Honor, a spread constraint ignores such nodes."


def _group_budget_names(budgets: Iterable[BlockingBudget]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = defaultdict(list)
    for budget in budgets:
        names[budget.cause].append(budget.budget)
    return names


def format_name(outage: Outage) -> str:
    return f"{outage.name[0].upper()}{outage.name[1:]} ({pluralize(len(outage.nodes), 'node')})"


def summarize_outage(outage: Outage, *, is_certain: bool) -> tuple[str, Style]:
    verb = "rescheduled" if is_certain else "may be rescheduled"
    parts = [f"{pluralize(len(outage.moved), 'pod')} {verb}"] if is_certain or outage.moved else []
    parts += (
        f"{len(pods):,} {label}"
        for pods, label in (
            (outage.stuck, "not rescheduled"),
            (outage.unmanaged, "not recreated"),
            (outage.blocked_pod_refs, "blocked by a PodDisruptionBudget"),
            (outage.displaced, "preempted"),
            (outage.unjudged, "not evaluated"),
        )
        if pods
    )
    if outage.control_plane_loss:
        parts = ["the control plane is down", *parts[is_certain:]]
    style: Style = (
        "bad" if outage.falls_short else "good" if is_certain and outage.survives else "unsure"
    )
    return ", ".join(parts) or "no pod is known to be rescheduled", style
