"""The node operations that follow a plan's install: a roll or a shrink, then the outages."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from podfit.analysis import node_selection
from podfit.analysis.plan import outages
from podfit.analysis.plan.end_state import add_end_state
from podfit.analysis.plan.maintenance.dependencies import NodeDependencies
from podfit.analysis.plan.maintenance.roll import RollScenario
from podfit.analysis.plan.maintenance.shrink import ShrinkSearch
from podfit.analysis.plan.outage_evaluator import OutageEvaluator
from podfit.kube.store.missing_inputs import MissingInputs
from podfit.results.plan import Outage, Roll, Shrink
from podfit.scheduler.cluster import Cluster

DEFAULT_SURGE = 1
ClusterObserver = Callable[[str, Cluster], None]
"""A callback for the cluster after each named outage. The name "" is the state before them."""


class DisruptionResults(Struct, frozen=True):
    roll: Roll | None
    shrink: Shrink | None
    outages: list[Outage]
    missing: MissingInputs


class DisruptionRunner:
    """The disruptions of a plan. The constructor validates their names and selectors."""

    def __init__(
        self,
        cluster: Cluster,
        with_added: Cluster,
        *,
        roll: str | None,
        surge: int | None,
        as_type: str | None,
        shrink: str | None,
        drain: Sequence[str],
        lose: Sequence[str],
        survive: Sequence[str],
    ) -> None:
        """A roll or a shrink selects nodes of `cluster`, and so excludes the added nodes."""
        surge = DEFAULT_SURGE if surge is None else surge
        self._roll = (
            None if roll is None else RollScenario.from_target(roll, surge, as_type, cluster)
        )
        self._shrink = (
            None
            if shrink is None
            else (shrink, node_selection.resolve_node_names([shrink], cluster))
        )
        for key in survive:
            node_selection.validate_label_key(key, with_added)
        self._cluster, self._survive = with_added, survive
        self._original, self._drain, self._lose = cluster, drain, lose
        self._scenarios = (
            [] if self._roll else list(outages.iter_requested_scenarios(with_added, drain, lose))
        )

    def simulate(self, evaluator: OutageEvaluator, observer: ClusterObserver) -> DisruptionResults:
        roll = shrink = None
        cluster, scenarios = self._cluster, self._scenarios
        if self._roll:
            result, simulation = evaluator.evaluate_scenario(self._roll)
            assert isinstance(result, Roll)
            result = self._roll.add_losses(
                result, self._original, evaluator.start, evaluator.missing
            )
            roll = self._roll.add_surge_fix(result, evaluator.start)
            evaluator = evaluator.fork_after(self._roll, simulation)
            cluster = simulation.cluster
            scenarios = list(outages.iter_requested_scenarios(cluster, self._drain, self._lose))
        elif self._shrink:
            text, candidates = self._shrink
            start = evaluator.start
            dependencies = NodeDependencies(
                candidates, self._original, start.cluster, start.new_nodes
            )
            evaluator.missing.update(dependencies.missing)
            search = ShrinkSearch(candidates, start, dependencies)
            scenario, shrink, simulation = search.run(f"shrink {text}")
            shrink = add_end_state(shrink, start.cluster, simulation, is_drain=True)
            evaluator, cluster = evaluator.fork_after(scenario, simulation), simulation.cluster
        observer("", evaluator.start.cluster)
        results = []
        for outage_scenario in (*scenarios, *outages.iter_domain_scenarios(cluster, self._survive)):
            outage, simulation = evaluator.evaluate_scenario(outage_scenario)
            results.append(outage)
            observer(outage.name, simulation.cluster)
        return DisruptionResults(roll, shrink, results, evaluator.missing)
