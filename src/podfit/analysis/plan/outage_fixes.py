"""The goal of surviving an outage."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from podfit.analysis.plan.outages import Scenario
from podfit.autoscalers.node_sources import CopyOfNode
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.budget import Budget
from podfit.fixes.edit import build_changes
from podfit.fixes.edits.budgets import propose_budget_edits
from podfit.fixes.edits.new_nodes import build_add_nodes_edit
from podfit.fixes.formatting import build_fix, list_harmless_first
from podfit.fixes.nodes_needed import NodeSearch
from podfit.fixes.pools.candidates import list_first_pool_edits
from podfit.fixes.search import Edits, Goal, SearchNode, search_fixes
from podfit.fixes.trial import Trial, sum_costs
from podfit.kube.model.meta import ZONE_LABEL
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import Selector
from podfit.kube.store.missing_inputs import is_certain
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.manifest.document import Manifest
from podfit.messages import fixes as messages
from podfit.results.explain import Fix
from podfit.results.plan import Outage
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.topology_spread import MaxSkewExceeded
from podfit.simulation.changes import Change
from podfit.simulation.evaluator import Evaluation
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.simulation import Simulation

# In scheduling attempts. An attempt counts once more for each `_NODES_PER_ATTEMPT` nodes.
_MAX_ATTEMPTS, _NODES_PER_ATTEMPT = 3200, 50
_ROLL_BUDGET_FACTOR = 4


def create_outage_budget(cluster: Cluster) -> Budget:
    """Return the budget that the fixes of all the outages of a plan share."""
    return Budget(_MAX_ATTEMPTS / (1 + len(cluster.nodes) // _NODES_PER_ATTEMPT))


def create_roll_budget(cluster: Cluster) -> Budget:
    """Return the budget for the fixes of a roll, which reschedules most pods several times."""
    return Budget(_ROLL_BUDGET_FACTOR * create_outage_budget(cluster).remaining)


def describe_outage_fix(failures_before: int, failures_after: int) -> str:
    if not failures_after:
        return messages.OUTAGE_FIXED
    resolved_count = failures_before - failures_after
    return messages.OUTAGE_PARTLY_FIXED.format(resolved=resolved_count, total=failures_before)


@dataclass(frozen=True, kw_only=True)
class _OutageTrial(Trial):
    evaluation: Evaluation[Outage]


class OutageGoal(Goal[_OutageTrial]):
    def __init__(
        self,
        scenario: Scenario,
        start: Simulation,
        failure: Evaluation[Outage],
        evaluate: Callable[[Sequence[Change]], Evaluation[Outage]],
        budget: Budget,
    ) -> None:
        """`evaluate` runs `scenario` from `start` after some changes, and `failure` had none."""
        super().__init__(Budget(parent=budget), failure.attempt_count)
        self._scenario, self._start, self._failure = scenario, start, failure
        self._evaluate_outage = evaluate
        self._trials[frozenset()] = self._build_trial((), [], failure)

    def find_fixes(self) -> list[Fix]:
        """Return the complete fixes, or if there are none, the partial ones."""
        trials = search_fixes(self)
        complete_trials = [trial for trial in trials if not trial.failures_after]
        return list_harmless_first(map(self._format_trial, complete_trials or trials))

    def list_roots(self) -> Iterator[SearchNode]:
        simulation, outage = self._failure.simulation, self._failure.result
        edit_sets = [[], *propose_budget_edits(outage.blocked, self._start)]
        for pod in _list_failed_pods(outage, simulation)[: simulation.autoscaling.enabled]:
            query = PodQuery.from_attempt(Manifest.from_object(pod), simulation.build_attempt(pod))
            edit_sets += ([edit] for edit in list_first_pool_edits(query) if edit.risk == "cluster")
        for edits in map(tuple, edit_sets):
            # Each is evaluated before any node is added, which can use up the budget.
            if self.evaluate(edits):
                yield SearchNode(edits, skips_probe=True)

    def list_stronger_edits(self, trial: _OutageTrial) -> Iterator[Edits]:
        """Yield `trial.edits` with the nodes that its Pending replacements need."""
        outage, lost = trial.evaluation.result, self._scenario.lost
        has_zone: dict[bytes, bool] = {}

        def list_fixable_pods(simulation: Simulation) -> list[Pod]:
            pods = [
                (compute_replica_key(pod), pod) for pod in _list_failed_pods(outage, simulation)
            ]
            for key, pod in pods:
                if key not in has_zone:
                    has_zone[key] = _has_allowed_zone(simulation.build_attempt(pod), lost)
            return [pod for key, pod in pods if has_zone[key]]

        def is_outside_outage(source: CopyOfNode) -> bool:
            return not (lost and lost.matches(source.build_labels("new")))

        simulation = trial.evaluation.simulation
        if pods := _list_failed_pods(outage, simulation):
            search = NodeSearch(simulation, list_fixable_pods, self.budget, is_outside_outage)
            if sources := search.run():
                yield (*trial.edits, build_add_nodes_edit(sources, pods[0], self._start.cluster))

    def run_trial(self, edits: Edits) -> _OutageTrial:
        changes = build_changes(edits, None, self._start.cluster)
        evaluation = self._evaluate_outage(changes)
        self.budget.charge(evaluation.attempt_count + 1)
        return self._build_trial(edits, changes, evaluation)

    def _build_trial(
        self, edits: Edits, changes: list[Change], evaluation: Evaluation[Outage]
    ) -> _OutageTrial:
        before, after = self._failure.result.failures, evaluation.result.failures
        return _OutageTrial(
            edits=edits,
            changes=changes,
            edit_cost=sum_costs(edits),
            failures_before=before,
            failures_after=after,
            resolved_count=before - after,
            evaluation=evaluation,
        )

    def _format_trial(self, trial: _OutageTrial) -> Fix:
        return replace(
            build_fix(trial, self._start.cluster),
            nodes=sorted({move.node for move in trial.evaluation.result.moved if move.node}),
            verdict="fits" if is_certain(trial.evaluation.missing_inputs) else "may-fit",
            note=describe_outage_fix(trial.failures_before, trial.failures_after),
        )


def _list_failed_pods(outage: Outage, simulation: Simulation) -> list[Pod]:
    """Return the Pending pods of the workloads that `outage` reports as failed."""
    failed_owners = {move.owner for move in (*outage.stuck, *outage.displaced) if not move.node}
    store = simulation.cluster.store
    return [
        pod
        for pod in simulation.list_admitted_pods()
        if "/".join(owners.get_display_owner(pod, store) or ()) in failed_owners
    ]


def _has_allowed_zone(attempt: SchedulingAttempt, lost: Selector | None) -> bool:
    """Return False if the pod's topology spread excludes each zone outside `lost`."""
    nodes = attempt.cluster.nodes
    excluded = nodeset.union(
        rejection.nodes
        for rejection in attempt.cycle.rejections
        if isinstance(rejection.reason, MaxSkewExceeded)
        and rejection.reason.spread.key == ZONE_LABEL
    )
    return bool(nodes.all & ~excluded & ~(nodes.select_by_selector(lost) if lost else 0))
