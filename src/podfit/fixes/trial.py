"""The result of evaluating one set of edits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from podfit.fixes.edit import Cost, Edit, Impact, Subject, combine_costs
from podfit.fixes.edits.eviction import MAX_ACCEPTABLE_VICTIMS
from podfit.kube.model.pod import Pod
from podfit.results import harms
from podfit.results.harms import Harm
from podfit.simulation.changes import Change

_RESTART_WEIGHT, _DISRUPTION_WEIGHT = 2.5, 2


class SideEffects(Struct, frozen=True):
    """What the evaluation of a fix shows besides the pods that it schedules."""

    preempted_pods: Sequence[Pod] = ()
    stranded_pods: Sequence[Pod] = ()
    """The deleted pods of other workloads whose replacements stay Pending."""
    restart_count: int = 0
    is_rollout_simulated: bool = True
    has_requeue_delay: bool = False
    """A new pod waits for an old pod's anti-affinity, and deleting that pod does not requeue it."""
    violated_budgets: Sequence[str] = ()
    """The names of the workload's own disruption budgets, which a rollout does not consult."""
    has_downtime: bool = False
    """At some point of the rollout, none of the workload's replicas is ready."""

    @property
    def cost(self) -> Cost:
        weight = _RESTART_WEIGHT * bool(self.restart_count)
        weight += _DISRUPTION_WEIGHT * (len(self.violated_budgets) + len(self.stranded_pods))
        impact = Impact.EVICTION if self.preempted_pods else Impact.CORRECTION
        is_drastic = len(self.preempted_pods) > MAX_ACCEPTABLE_VICTIMS
        return Cost(is_drastic, bool(self.list_harms()), impact, 0, weight)

    def list_harms(self) -> list[Harm]:
        return [
            *harms.list_preemption_harms(self.preempted_pods),
            *[harms.FULL_DOWNTIME] * self.has_downtime,
            *[harms.VIOLATED_BUDGET] * bool(self.violated_budgets),
        ]


@dataclass(frozen=True, kw_only=True)
class Trial:
    edits: tuple[Edit, ...]
    changes: list[Change]
    edit_cost: Cost
    failures_before: int
    failures_after: int
    resolved_count: int
    """The failing pods that now run. Scaling down removes failures without resolving them."""
    effects: SideEffects = field(default_factory=SideEffects)

    @property
    def is_improvement(self) -> bool:
        return self.failures_after < self.failures_before

    @property
    def cost(self) -> Cost:
        return self.edit_cost.combine(self.effects.cost)

    @property
    def subjects(self) -> set[Subject]:
        return {edit.subject for edit in self.edits}

    @property
    def is_workaround(self) -> bool:
        return any(edit.workaround for edit in self.edits)

    @property
    def corrects_mistake(self) -> bool:
        return self.cost.impact <= Impact.SAME_POOL and any(
            e.cost.impact == Impact.CORRECTION for e in self.edits
        )


def sum_costs(edits: Iterable[Edit]) -> Cost:
    return combine_costs(edit.cost for edit in edits)
