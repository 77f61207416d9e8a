"""Whether a result depends on the scheduler's random tie-breaks or on the order of pods."""

from collections.abc import Callable, Iterator, Sequence

from podfit.analysis.plan import baseline, contention
from podfit.analysis.plan.run import PlanRun, WorkloadRun
from podfit.formatting import format_list
from podfit.kube.commands import parse_command
from podfit.kube.store.missing_inputs import MissingInputs, UnknownRules
from podfit.manifest.document import Manifest
from podfit.messages import plan_evaluation as messages
from podfit.results.plan import Outage, Roll
from podfit.scheduler.cluster import Cluster
from podfit.simulation.clock import Clock
from podfit.simulation.evaluator import Evaluation
from podfit.simulation.simulation import Simulation
from podfit.simulation.tie_breaking import (
    TieBreaker,
    list_alternative_tie_breakers,
    pick_first,
    pick_last,
)
from podfit.simulation.transitions import find_transitions

# In scheduling attempts. A larger run is repeated only if its verdict could change.
_MAX_ATTEMPTS_FOR_NOTES = 300
# A run with more attempts is not repeated, so it is undecided unless its pods cannot compete.
_MAX_REPEATABLE_ATTEMPTS = 5000
_SKIPPED_INSTALL = UnknownRules(
    messages.TOO_LARGE_FOR_TIE_BREAKS.format(subject="the install"),
    parse_command("podfit plan -f FEWER-WORKLOADS ..."),
)


class TieBreakSensitivity:
    def __init__(self) -> None:
        self.may_fall_short = False
        """Whether another tie breaker or pod order gives a worse result."""
        self.skipped_checks = MissingInputs()

    def allow_repeat(self, run: PlanRun | Simulation, name: str = "") -> bool:
        """Return True if `run` is small enough to repeat, or else record the skipped check.

        `name` is that of the outage, and empty for the install.
        """
        if run.attempt_count <= _MAX_REPEATABLE_ATTEMPTS:
            return True
        self.skipped_checks.add(_build_skipped_outage(name) if name else _SKIPPED_INSTALL)
        return False

    def check_install(
        self, manifests: Sequence[Manifest], before: Simulation, run: PlanRun, *, fails: bool
    ) -> Iterator[str]:
        """`fails` is True if the plan falls short as simulated in `run`."""
        is_large = run.attempt_count > _MAX_ATTEMPTS_FOR_NOTES
        if is_large and (fails or _is_install_uncontested(run)):
            return
        if not (run.had_ties or len(manifests) > 1) or not self.allow_repeat(run):
            return
        differing: dict[str, WorkloadRun] = {}
        for breaker in list_alternative_tie_breakers() if run.had_ties else ():
            other = PlanRun(manifests, before, tie_breaker=breaker)
            differing = _find_differences(run, other) | differing
            self.may_fall_short |= _is_worse(other, run)
        if differing:
            yield (messages.INSTALL_DEPENDS_ON_TIES.format(outcomes=_format_outcomes(differing)))
        if len(manifests) > 1:
            yield from self._check_order(manifests, before, run)

    def check_timing(
        self, cluster: Cluster, run: PlanRun, unchanged: Simulation | None
    ) -> Iterator[str]:
        """Repeat `run` without waiting for the pods that start or terminate in `cluster`.

        With `only_changed`, `unchanged` is the cluster without the manifests.
        """
        if self.may_fall_short or not run.manifests:
            return
        transitions = find_transitions(cluster, Clock(cluster.store))
        if not (transitions.starting_pods or transitions.terminating_pods):
            return
        is_large = run.attempt_count > _MAX_ATTEMPTS_FOR_NOTES
        if (is_large and _is_install_uncontested(run)) or not self.allow_repeat(run):
            return
        scale_up = run.start.autoscaling.enabled
        start = Simulation.create_stable(cluster, scale_up=scale_up, finish_transitions=False)
        for breaker in (pick_first, *list_alternative_tie_breakers()):
            immediate = PlanRun(run.manifests, start, tie_breaker=breaker, at_once=True)
            starves = unchanged and any(
                baseline.find_starved_pods(immediate, unchanged.cluster, [])
            )
            if starves or _is_worse(immediate, run):
                self.may_fall_short = True
                outcomes = _format_outcomes(_find_differences(run, immediate))
                yield messages.DEPENDS_ON_TIMING.format(
                    outcomes=outcomes or messages.OTHER_WORKLOAD_LOSES_POD
                )
            if self.may_fall_short or not immediate.had_ties:
                return

    def _check_order(
        self, manifests: Sequence[Manifest], before: Simulation, run: PlanRun
    ) -> Iterator[str]:
        """kubectl does not wait between workloads, so their pods compete with one another."""
        for breaker in () if self.may_fall_short else (pick_first, pick_last):
            at_once = PlanRun(manifests, before, tie_breaker=breaker, at_once=True)
            if _is_worse(at_once, run):
                self.may_fall_short = True
                outcomes = (
                    _format_outcomes(_find_differences(run, at_once))
                    or messages.PREEMPTED_POD_UNSCHEDULABLE
                )
                yield messages.DEPENDS_ON_POD_ORDER.format(outcomes=outcomes)
            if self.may_fall_short or not at_once.had_ties:
                break
        if differing := _find_differences(run, PlanRun(manifests[::-1], before)):
            yield messages.DEPENDS_ON_INSTALL_ORDER.format(outcomes=_format_outcomes(differing))

    def check_outage(
        self,
        evaluation: Evaluation[Outage],
        resimulate: Callable[[TieBreaker], Outage],
        *,
        start_has_ties: bool,
    ) -> Iterator[str]:
        outage, simulation = evaluation.result, evaluation.simulation
        pod_count = len(outage.moved) + len(outage.stuck)
        is_large = max(simulation.attempt_count, pod_count) > _MAX_ATTEMPTS_FOR_NOTES
        if is_large and outage.falls_short:
            return
        if not start_has_ties and (
            not simulation.ties.tie_count
            or (is_large and _is_large_outage_uncontested(evaluation))
            or contention.is_uncontested(simulation)
        ):
            return
        if not self.allow_repeat(simulation, outage.name):
            return
        failures = {
            outage.failures,
            *(resimulate(other).failures for other in list_alternative_tie_breakers()),
        }
        self.may_fall_short |= max(failures) > outage.failures
        if len(failures) > 1:
            subject = messages.FAILURE_COUNT if min(failures) else "This"
            yield (
                messages.OUTAGE_DEPENDS_ON_TIES.format(
                    subject=subject, minimum=min(failures), maximum=max(failures)
                )
            )


def _build_skipped_outage(name: str) -> UnknownRules:
    description = messages.TOO_LARGE_FOR_TIE_BREAKS.format(subject=f'"{name}"')
    return UnknownRules(description, parse_command("podfit plan --drain FEWER-NODES ..."))


def _is_install_uncontested(run: PlanRun) -> bool:
    initial, log = run.start.cluster, [*run.installed.log, *run.updated.log]
    namespaces = (manifest.obj.namespace for manifest in run.manifests)
    return not contention.shares_quota(namespaces, initial) and contention.has_ample_capacity(
        initial, log, run.updated
    )


def _is_large_outage_uncontested(evaluation: Evaluation[Outage]) -> bool:
    outage, simulation = evaluation.result, evaluation.simulation
    if isinstance(outage, Roll):
        return outage.survives and contention.fits_replacement_nodes(outage, simulation)
    return contention.has_ample_capacity(evaluation.initial_cluster, simulation.log, simulation)


def _is_worse(other: PlanRun, run: PlanRun) -> bool:
    pairs = zip(other.workloads, run.workloads, strict=True)
    return any(
        other_workload.shortfall_key > workload.shortfall_key for other_workload, workload in pairs
    ) or (
        any(not result.node for result in other.preempted)
        and all(result.node for result in run.preempted)
    )


def _find_differences(run: PlanRun, other: PlanRun) -> dict[str, WorkloadRun]:
    shortfalls = {workload.name: workload.shortfall_key for workload in run.workloads}
    return {
        workload_run.name: workload_run
        for workload_run in other.workloads
        if workload_run.shortfall_key != shortfalls[workload_run.name]
    }


def _format_outcomes(runs: dict[str, WorkloadRun]) -> str:
    def format_outcome(run: WorkloadRun) -> str:
        placed = messages.REPLICAS_PLACED.format(
            workload=run.name, placed=run.placed, desired=run.desired_replicas
        )
        return (
            messages.REPLICAS_PLACED_WITH_ROLLOUT.format(placed=placed, rollout=run.rollout)
            if run.rollout
            else placed
        )

    return format_list(map(format_outcome, runs.values()))
