"""Trial removals for a shrink: of one more node, or of a whole set under each tie breaker."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import Struct, structs

from podfit.analysis.plan.maintenance import kept_nodes
from podfit.analysis.plan.moves import build_moves
from podfit.analysis.plan.outages import Scenario
from podfit.fixes.budget import Budget
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.messages import plan_evaluation as messages
from podfit.results.plan import KeptNode, Outage
from podfit.simulation import node_operations
from podfit.simulation.evaluator import Evaluation, evaluate_changes
from podfit.simulation.log import DeletionReason
from podfit.simulation.replacements import find_replacements, list_deleted_pods
from podfit.simulation.simulation import Simulation
from podfit.simulation.tie_breaking import TieBreaker, list_alternative_tie_breakers, pick_first

_TIE_DEPENDENT_PREFIX = messages.DEPENDS_ON_ORDER_PREFIX


def _disable_autoscalers(simulation: Simulation) -> None:
    """Disable scale-up and cordon the autoscaled nodes, whose capacity is only an estimate."""
    simulation.autoscaling = structs.replace(simulation.autoscaling, enabled=False)
    if simulation.new_nodes:
        simulation.cordon(sorted(simulation.new_nodes))


class ShrinkScenario(Scenario, frozen=True):
    """A scenario that cordons, drains and deletes all its nodes, with scale-up disabled."""

    def simulate(self, simulation: Simulation) -> Outage:
        autoscaling = simulation.autoscaling
        _disable_autoscalers(simulation)
        outage, drain_end = Scenario.simulate(self, simulation), len(simulation.log)
        node_operations.remove_nodes(simulation, self.nodes)
        simulation.autoscaling = autoscaling
        if simulation.new_nodes:
            simulation.cordon(sorted(simulation.new_nodes), undo=True)
        # Deleting nodes frees quota and removes topology domains, which can cause preemption.
        preempted = list_deleted_pods(simulation, DeletionReason.PREEMPTED, since=drain_end)
        displaced = build_moves(
            find_replacements(preempted, simulation, since=drain_end), simulation
        )
        return replace(outage, displaced=[*outage.displaced, *displaced])


class RemovalFailure(Struct, frozen=True):
    outage: Outage
    depends_on_ties: bool = False


def _detect_failure(outage: Outage) -> RemovalFailure | None:
    return RemovalFailure(outage) if kept_nodes.keep_for_outage("", outage) else None


class RemovalTrials:
    def __init__(self, start: Simulation, budget: Budget) -> None:
        self.start, self._budget = start, budget
        self._last_passed: Evaluation[Outage] | None = None
        """The latest removal that succeeded with the default tie breaker."""

    def drain_node(self, name: str, start: Simulation) -> RemovalFailure | Simulation:
        """Return the state after draining the node `name` in `start`, or why that fails."""

        def drain(simulation: Simulation) -> Outage:
            _disable_autoscalers(simulation)
            simulation.limit_retained_attempts(0)
            return Scenario("", [name]).simulate(simulation)

        evaluation = self._evaluate(start, drain)
        return _detect_failure(evaluation.result) or evaluation.simulation

    def check_removal(self, nodes: Sequence[str]) -> RemovalFailure | None:
        """Return the first failure of removing `nodes` together, under any tie breaker."""
        others, scenario = list_alternative_tie_breakers(), ShrinkScenario("", sorted(nodes))
        for breaker in (pick_first, *others):
            evaluation = self._evaluate(self.start, scenario.simulate, breaker)
            if _detect_failure(evaluation.result):
                return RemovalFailure(evaluation.result, depends_on_ties=breaker is not pick_first)
            if breaker is pick_first:
                self._last_passed = evaluation
                if not evaluation.simulation.ties.tie_count:
                    break
        return None

    def evaluate_removal(self, scenario: ShrinkScenario) -> tuple[Outage, Simulation]:
        """Return the outcome of `scenario`, from the last `check_removal` if its nodes match."""
        evaluation = self._last_passed
        if not evaluation or evaluation.result.nodes != scenario.nodes:
            evaluation = self._evaluate(self.start, scenario.simulate)
        return replace(evaluation.result, name=scenario.name), evaluation.simulation

    def _evaluate(
        self,
        start: Simulation,
        run: Callable[[Simulation], Outage],
        breaker: TieBreaker = pick_first,
    ) -> Evaluation[Outage]:
        evaluation = evaluate_changes(start, (), run, tie_breaker=breaker)
        self._budget.charge(evaluation.attempt_count)
        return evaluation

    def build_kept_node(self, node: str, failure: RemovalFailure) -> KeptNode:
        """Return why `node` is kept, preferring a failed pod that currently runs on it."""
        stuck = sorted(
            failure.outage.stuck, key=lambda move: self._get_node_name(move.pod_ref) != node
        )
        kept_node = kept_nodes.keep_for_outage(node, replace(failure.outage, stuck=stuck))
        assert kept_node, "failure.outage must contain a failed pod"
        return (
            replace(kept_node, why=_TIE_DEPENDENT_PREFIX + kept_node.why)
            if failure.depends_on_ties
            else kept_node
        )

    def sort_by_failure_count(self, nodes: list[str], failure: RemovalFailure) -> list[str]:
        """Return `nodes` by descending count of failed pods, with ties in reverse order."""
        outage = failure.outage
        pods = [
            *(move.pod_ref for move in outage.stuck),
            *(ref for budget in outage.blocked for ref in budget.pod_refs),
        ]
        return sorted(nodes, key=Counter(map(self._get_node_name, pods)).__getitem__)[::-1]

    def _get_node_name(self, pod: Ref) -> str:
        stored_pod = self.start.cluster.store.get(Pod, pod.name, pod.namespace)
        return stored_pod.spec.node_name if stored_pod else ""
