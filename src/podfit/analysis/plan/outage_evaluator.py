"""The evaluation of an outage, with its baseline, its tie-break sensitivity and its fixes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial

from podfit.analysis.plan import baseline, outages
from podfit.analysis.plan.end_state import add_end_state, iter_missing_outage_inputs
from podfit.analysis.plan.moves import iter_missing_pool_inputs
from podfit.analysis.plan.outage_fixes import OutageGoal, create_outage_budget, create_roll_budget
from podfit.analysis.plan.outages import Scenario
from podfit.analysis.plan.sensitivity import TieBreakSensitivity
from podfit.kube.store.missing_inputs import MissingInputs
from podfit.results.plan import Outage, Roll
from podfit.simulation.changes import Change
from podfit.simulation.evaluator import Evaluation, evaluate_changes
from podfit.simulation.simulation import Simulation
from podfit.simulation.tie_breaking import TieBreaker, pick_first


class OutageEvaluator:
    def __init__(
        self,
        start: Simulation,
        build_start: Callable[[TieBreaker], Simulation] | None,
        unchanged: Simulation | None,
        changed: set[str],
        sensitivity: TieBreakSensitivity,
        *,
        allow_degraded: bool,
    ) -> None:
        """Outages begin at `start`. `build_start` rebuilds it for another tie breaker, and is None
        if it had no ties.

        With `only_changed`, `unchanged` is the cluster without the workloads in `changed`.
        """
        self.start, self._build_start = start, cache(build_start) if build_start else None
        self._unchanged, self._changed, self._sensitivity = unchanged, changed, sensitivity
        self._allow_degraded = allow_degraded
        self._budget = create_outage_budget(start.cluster)
        self._baselines: dict[tuple[str, TieBreaker], baseline.OutageState] = {}
        self.missing = MissingInputs()

    def fork_after(self, scenario: Scenario, simulation: Simulation) -> "OutageEvaluator":
        """Return the evaluator for the outages after `scenario`, which ended in `simulation`."""

        def run_scenario(start: Simulation, breaker: TieBreaker = pick_first) -> Simulation:
            return evaluate_changes(start, (), scenario.simulate, tie_breaker=breaker).simulation

        def build_start(breaker: TieBreaker) -> Simulation:
            if not self._sensitivity.allow_repeat(simulation, scenario.name):
                return simulation
            return run_scenario(self._get_start(breaker), breaker)

        had_ties = self._build_start or simulation.ties.tie_count
        unchanged = run_scenario(self._unchanged) if self._unchanged else None
        evaluator = OutageEvaluator(
            simulation,
            build_start if had_ties else None,
            unchanged,
            self._changed,
            self._sensitivity,
            allow_degraded=self._allow_degraded,
        )
        evaluator.missing = self.missing
        self.missing.update(simulation.missing)
        return evaluator

    def evaluate_scenario(self, scenario: Scenario) -> tuple[Outage, Simulation]:
        evaluation = self._evaluate(scenario, ())
        outage, simulation = evaluation.result, evaluation.simulation
        self.missing.update(evaluation.missing_inputs)
        self.missing.update(iter_missing_outage_inputs(outage, simulation))

        def evaluate_with(breaker: TieBreaker) -> Outage:
            return self._evaluate(scenario, (), breaker).result

        notes = list(
            self._sensitivity.check_outage(
                evaluation, evaluate_with, start_has_ties=bool(self._build_start)
            )
        )
        if outage.survives:
            return replace(outage, notes=[*outage.notes, *notes]), simulation
        self.missing.update(iter_missing_pool_inputs(outage.failed_moves, simulation))
        if not (scenario.is_drain or outage.control_plane_loss):
            notes = outages.describe_node_deletion(outage.nodes, simulation) + notes
        evaluate = partial(self._evaluate, scenario)
        budget = (
            create_roll_budget(self.start.cluster) if isinstance(outage, Roll) else self._budget
        )
        goal = OutageGoal(scenario, self.start, evaluation, evaluate, budget)
        fixes = goal.find_fixes()
        notes, budget_exhausted = [*outage.notes, *notes], goal.budget.was_exceeded
        return replace(
            outage, notes=notes, fixes=fixes, search_cut_short=budget_exhausted
        ), simulation

    def _get_start(self, breaker: TieBreaker) -> Simulation:
        return self._build_start(breaker) if self._build_start else self.start

    def _evaluate(
        self, scenario: Scenario, changes: Sequence[Change], breaker: TieBreaker | None = None
    ) -> Evaluation[Outage]:
        start = self._get_start(breaker) if breaker else self.start
        run = partial(self._run_scenario, scenario)
        return evaluate_changes(start, changes, run, tie_breaker=breaker or pick_first)

    def _simulate(self, scenario: Scenario, simulation: Simulation) -> Outage:
        initial = simulation.cluster
        outage = scenario.simulate(simulation)
        return add_end_state(
            outage,
            initial,
            simulation,
            is_drain=scenario.is_drain,
            allow_degraded=self._allow_degraded,
        )

    def _run_scenario(self, scenario: Scenario, simulation: Simulation) -> Outage:
        """Return the outage, without the failures that the unchanged cluster has too."""
        outage = self._simulate(scenario, simulation)
        if not self._unchanged or outage.survives:
            return outage
        key = scenario.name, simulation.ties.breaker
        if key not in self._baselines:
            run = partial(self._simulate, scenario)
            unchanged = evaluate_changes(self._unchanged, (), run, tie_breaker=key[1])
            cluster = unchanged.simulation.cluster
            self._baselines[key] = baseline.build_outage_state(unchanged.result, cluster)
        state = baseline.build_outage_state(outage, simulation.cluster)
        return baseline.exclude_baseline_failures(state, self._baselines[key], self._changed)
