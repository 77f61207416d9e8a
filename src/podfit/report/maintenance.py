"""The text of node additions, rolls and shrinks, shared by all output formats."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from podfit.analysis.plan.maintenance.kept_nodes import describe_loss
from podfit.analysis.plan.maintenance.roll import merge_budgets
from podfit.formatting import capitalize_first, format_list, pluralize
from podfit.kube.workloads.pod_names import describe_named_pods
from podfit.report import outages
from podfit.report.outages import Row
from podfit.report.writer import Style
from podfit.results.plan import Downtime, DowntimeCause, NodeAddition, Roll, RollStep, Shrink

_MAX_NAMES, _HOURS_PER_MONTH = 8, 730
_DOWNTIME_MESSAGES: dict[DowntimeCause, str] = {
    "stays-down": "no replica runs afterwards",
    "waits-for-node": "no replica runs until a later node is ready",
    "evicted-together": "all replicas are on one node, and are evicted together",
    "one-replica": "the only replica is down until its replacement is ready",
}


def summarize_addition(added: NodeAddition) -> tuple[str, Style]:
    zones = format_list((f"{n} in {zone}" for zone, n in sorted(added.zones.items())), limit=6)
    zone_suffix = f" ({zones})" if zones else ""
    name = f"Add {pluralize(len(added.nodes), 'node')} like {added.like}{zone_suffix}"
    if not (pending := len(added.landed) + len(added.still_pending)):
        return f"{name}: no pod is waiting for a node.", "plain"
    effect = f"{len(added.landed):,} of {pluralize(pending, 'Pending pod')} would get a node"
    return f"{name}: {effect}.", "unsure" if added.still_pending else "good"


def iter_addition_rows(added: NodeAddition) -> Iterator[Row]:
    yield from outages.iter_move_rows(added.landed, "Scheduled")
    yield from outages.iter_move_rows(added.still_pending, "", failure_label="Pending")


def summarize_roll(roll: Roll, *, is_certain: bool) -> tuple[str, Style]:
    surge = pluralize(roll.surge, "surge node") if roll.surge else "no surge node"
    details = [pluralize(len(roll.steps), "node"), surge]
    details += [f"as {roll.instance_type}"] if roll.instance_type else []
    name = f"{capitalize_first(roll.name)} ({', '.join(details)})"
    style: Style = (
        "bad" if roll.falls_short else "good" if is_certain and roll.survives else "unsure"
    )
    loss = _summarize_losses(roll)
    if step := _find_blocked_step(roll):
        position = f"node {roll.nodes.index(step.node) + 1:,} of {len(roll.steps):,}, {step.node}"
        failure_text = "it is blocked at" if step.blocked else "pods are left without a node from"
        return f"{name}: {failure_text} {position}.{loss}", style
    not_recreated_text = (
        f", but {pluralize(roll.failures, 'pod is', 'pods are')} not recreated"
        * bool(roll.failures)
    )
    evictions = pluralize(len(roll.moved) + roll.failures, "eviction")
    verb = "completes" if is_certain else "may complete"
    return f"{name}: it {verb} after {evictions}{not_recreated_text}.{loss}", style


def _summarize_losses(roll: Roll) -> str:
    volume_count = sum(loss.is_certain for loss in roll.data_loss)
    effects = [f"destroys the data of {pluralize(volume_count, 'volume')}"] * bool(volume_count)
    if static_pod_count := len(roll.data_loss) - volume_count:
        effects.append(f"deletes {pluralize(static_pod_count, 'static pod')}")
    if roll.stranded:
        effects.append(f"leaves {pluralize(len(roll.stranded), 'object')} without an eligible node")
    return f" It {format_list(effects)}." if effects else ""


def _find_blocked_step(roll: Roll) -> RollStep | None:
    return next((step for step in roll.steps if step.node == roll.sticks_at), None)


def iter_roll_rows(roll: Roll) -> Iterator[Row]:
    """Yield the losses, the first blocked step, the later blockers, and then the downtime."""
    step = _find_blocked_step(roll)
    later_steps = roll.steps[roll.nodes.index(step.node) + 1 :] if step else []
    earlier_stuck = [
        move
        for roll_step in roll.steps[: len(roll.steps) - len(later_steps)]
        for move in roll_step.stuck
    ]
    blocked = step.blocked if step else []
    for loss in roll.losses:
        yield Row("Lost" if loss.is_destroyed else "Stranded", loss.node, describe_loss(loss))
    yield from outages.iter_failure_rows(replace(roll, stuck=earlier_stuck, blocked=blocked))
    for budget in merge_budgets(
        budget for roll_step in later_steps for budget in roll_step.blocked
    ):
        nodes = [
            roll_step.node
            for roll_step in later_steps
            if any(b.budget_ref == budget.budget_ref for b in roll_step.blocked)
        ]
        yield Row(
            "Also blocked",
            f"PodDisruptionBudget {budget.budget} blocks {format_list(nodes)}",
            budget.why,
        )
    yield from outages.iter_move_rows(
        [move for roll_step in later_steps for move in roll_step.stuck],
        "",
        failure_label="Also Pending",
    )
    yield from outages.iter_move_rows(roll.displaced, "Preempted")
    yield from _iter_downtime_rows(roll.down)
    by_annotation = defaultdict(list)
    for protected in roll.protected:
        by_annotation[protected.annotation].append(protected.name)
    for annotation, names in by_annotation.items():
        message = f"an autoscaler respects {annotation}, but a drain does not"
        yield Row(
            "Annotated",
            format_list(describe_named_pods((n, None) for n in names), limit=_MAX_NAMES),
            message,
            fine=True,
        )
    yield from outages.iter_data_loss_rows(roll)


def _iter_downtime_rows(downtimes: list[Downtime]) -> Iterator[Row]:
    for cause, group in groupby(downtimes, attrgetter("cause")):
        names = [downtime.workload_ref.full_name for downtime in group]
        yield Row(
            "Down", format_list(names, limit=len(names)), _DOWNTIME_MESSAGES[cause], fine=True
        )


def summarize_shrink(shrink: Shrink, *, is_certain: bool) -> tuple[str, Style]:
    total = len(shrink.removable) + len(shrink.kept)
    name = f"{capitalize_first(shrink.name)} ({pluralize(total, 'node')})"
    if not shrink.removable:
        outcome = "no node can be removed" if is_certain else "none is known to be removable"
        return f"{name}: {outcome}.", "unsure"
    verb = "can be removed" if is_certain else "may be removable"
    together = " together" * (len(shrink.removable) > 1)
    moves = pluralize(len(shrink.moved), "pod is rescheduled", "pods are rescheduled")
    text = f"{name}: {pluralize(len(shrink.removable), 'node')} {verb}{together}, and {moves}."
    return text, "good" if is_certain else "unsure"


def iter_shrink_rows(shrink: Shrink) -> Iterator[Row]:
    """Yield the retained nodes. Those retained by one budget, or by the margin, share a row."""
    groups = defaultdict(list)
    for kept in shrink.kept:
        groups[kept.cause, kept.budget if kept.cause in ("budget", "margin") else kept.node].append(
            kept
        )
    for first, *others in groups.values():
        example = "on the first of them, for example, " if others and first.budget else ""
        yield Row(
            "Keep", format_list(member.node for member in (first, *others)), example + first.why
        )
    yield from outages.iter_downtime_rows(shrink)
    yield from outages.iter_data_loss_rows(shrink)


def iter_shrink_notes(shrink: Shrink, *, is_certain: bool) -> Iterator[str]:
    yield from shrink.notes
    if saving := shrink.saving:
        unpriced = len(shrink.removable) - saving.priced
        unpriced_note = f" That leaves out {pluralize(unpriced, 'node')} of unknown price." * bool(
            unpriced
        )
        monthly_saving = f"{saving.per_hour * _HOURS_PER_MONTH:,.0f}"
        yield (
            f"It saves {saving.per_hour:,g} an hour, or {monthly_saving} a month, "
            f"at these prices.{unpriced_note}"
        )
    if shrink.tight:
        yield (
            "There is little headroom: this set passed in every order that podfit tried, but "
            "another of this size did not. Delete the nodes only when no pod is left Pending."
        )
    if shrink.removable and is_certain:
        yield "This is a safe set, and not a proven maximum."
    if shrink.bound is not None:
        bound_text = f"at most {pluralize(shrink.bound, 'node')}" if shrink.bound else "no node"
        yield f"By the sums of resources alone, {bound_text} could be removed."
