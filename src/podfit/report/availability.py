"""The ready replicas of each workload in the outages of a plan, shared by all output formats."""

from dataclasses import replace
from typing import get_args

from podfit.formatting import pluralize
from podfit.kube.model.meta import Ref
from podfit.report.writer import Style, Table
from podfit.results.plan import AvailabilityOutcome, Plan, WorkloadAvailability

_HEADINGS = ("Workload", "Before", "Min", "After", "PDB", "Outcome")
_MAX_ROWS, _MAX_RECOVERED_ROWS = 40, 8
_STYLES: dict[AvailabilityOutcome, Style] = {
    "recovered": "plain",
    "degraded": "unsure",
    "unavailable": "bad",
}


def format_remaining_count(workload: WorkloadAvailability) -> str:
    return f"keeps {workload.after:,} of {workload.before:,} running"


def format_remaining(workload: WorkloadAvailability) -> str:
    """Return the predicate of a sentence whose subject is `workload`."""
    text = format_remaining_count(workload)
    if not workload.budget:
        return text
    conjunction = "but" if workload.after < workload.required else "and"
    return f"{text}, {conjunction} its PodDisruptionBudget requires {workload.required:,}"


def _get_severity(workload: WorkloadAvailability) -> tuple[int, bool, int, int]:
    return (
        get_args(AvailabilityOutcome).index(workload.outcome),
        workload.minimum < workload.required,
        workload.before - workload.after,
        workload.before - workload.minimum,
    )


def find_worst_outcomes(plan: Plan) -> dict[Ref, WorkloadAvailability]:
    """Return each affected workload in its worst outage, the most severely affected first."""
    applied_refs = {workload.workload_ref for workload in plan.workloads}
    worst: dict[Ref, WorkloadAvailability] = {}
    for workload in sorted(
        (workload for outage in plan.disruptions for workload in outage.workloads),
        key=_get_severity,
        reverse=True,
    ):
        worst.setdefault(workload.workload_ref, workload)
    # Among the workloads that recover, those of the user's manifests matter most.
    ordered = sorted(
        worst.values(),
        key=lambda w: (w.outcome == "recovered") * (1 if w.workload_ref in applied_refs else 2),
    )
    return {workload.workload_ref: workload for workload in ordered}


def build_table(plan: Plan) -> Table | None:
    """Return one row for each workload that the outages affect, or None if there is none."""
    if not (workloads := list(find_worst_outcomes(plan).values())):
        return None
    unrecovered_count = sum(workload.outcome != "recovered" for workload in workloads)
    limit = min(max(unrecovered_count, _MAX_RECOVERED_ROWS), _MAX_ROWS)
    # With --only-changed, failures that the change does not cause get no extra rows.
    if not plan.falls_short and any(outage.as_before for outage in plan.disruptions):
        limit = _MAX_RECOVERED_ROWS
    footer = ""
    if omitted := workloads[limit:]:
        noun = "more workload", "more workloads"
        if limit >= unrecovered_count:
            noun = "more workload recovers", "more workloads recover"
        footer = f"{pluralize(len(omitted), *noun)} (-o json lists all)."
    suffix = " in each workload's worst outage" if plan.disruptions[1:] else ""
    return Table(
        f"Ready replicas{suffix} (PDB: what its budget requires)",
        _HEADINGS,
        [(_STYLES[workload.outcome], _format_cells(workload)) for workload in workloads[:limit]],
        footer,
    )


def _format_cells(workload: WorkloadAvailability) -> list[str]:
    counts = workload.before, workload.minimum, workload.after
    return [
        str(workload.workload_ref),
        *(f"{count:,}" for count in counts),
        f"{workload.required:,}" if workload.budget else "-",
        workload.outcome,
    ]


def list_flag_notes(plan: Plan) -> list[str]:
    """Return a note on `--allow-degraded` if `plan` fails only by what that flag accepts."""
    outages = [replace(outage, allows_degraded=True) for outage in plan.outages]
    if not plan.falls_short or replace(plan, outages=outages).falls_short:
        return []
    return [
        "Every workload still serves, with the replicas that its PodDisruptionBudget requires. "
        "To accept that, use --allow-degraded."
    ]
