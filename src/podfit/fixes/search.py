"""The search for fixes. A `Goal` generates and evaluates edits, and `search_fixes` does the rest.

1. Explore: probe sets of edits, cheapest first, and extend each set that fails by one edit.
2. Minimize each set that passes.
3. Verify it with the evaluator, and strengthen it if it resolves only some of the failures.
4. Rank the verified fixes, and drop the redundant ones.
"""

import heapq
import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Generic, TypeVar

from msgspec import Struct

from podfit.errors import InputError
from podfit.fixes.budget import Budget
from podfit.fixes.edit import Cost, Edit, Impact, InapplicableError
from podfit.fixes.trial import Trial, sum_costs
from podfit.kube.workloads.controllers import is_daemon_or_static_pod

MAX_REASONS = 40
"""A node that rejects a pod for more reasons than this is not searched."""

Edits = tuple[Edit, ...]
TrialT = TypeVar("TrialT", bound=Trial)


class SearchNode(Struct, frozen=True):
    edits: Edits
    node_name: str = ""
    """The node from which further edits should remove rejection reasons."""
    pool_name: str = ""
    """The autoscaler's pool, in place of `node_name`."""
    further_cost: Cost = Cost()
    """An estimate for the edits that are still needed."""
    skips_probe: bool = False
    """`edits` go directly to verification, and are neither extended nor minimized."""


class Proposal(Struct, frozen=True):
    """A set of edits that is worth verifying."""

    edits: Edits
    cost: Cost
    eviction_count: int = 0


class Goal(ABC, Generic[TrialT]):
    """A failure to fix: Pending replicas, a workload of a plan, or an outage."""

    max_fix_count = 4
    stops_at_first_fix = False

    def __init__(self, budget: Budget, evaluation_cost: float) -> None:
        """`evaluation_cost` is the expected number of scheduling attempts in one evaluation."""
        self.budget, self.evaluation_cost = budget, evaluation_cost
        self._trials: dict[frozenset[Edit], TrialT | None] = {}

    @abstractmethod
    def list_roots(self) -> Iterable[SearchNode]: ...

    @abstractmethod
    def run_trial(self, edits: Edits) -> TrialT | None:
        """Evaluate `edits`, and charge `budget`. Return None if the result is unacceptable."""

    def expand(self, node: SearchNode) -> Iterable[SearchNode]:
        """Return the successors of a `node` whose probe has failed."""
        return ()

    def list_stronger_edits(self, trial: TrialT) -> Iterable[Edits]:
        """Return variants of `trial.edits` that may resolve more failures, mildest first."""
        return ()

    def probe(self, edits: Edits) -> Proposal | None:
        """Return None if `edits` do not reach the goal. An override may use a cheaper estimate."""
        trial = self.evaluate(edits)
        return Proposal(edits, trial.cost) if trial and not trial.failures_after else None

    def get_exploration_limit(self, *, has_proposal: bool) -> float:
        """Return the share of `budget`, in attempts, after which only verification continues."""
        return math.inf

    def is_cost_acceptable(self, cost: Cost) -> bool:
        return True

    def can_evaluate(self) -> bool:
        return self.budget.can_afford(self.evaluation_cost)

    def evaluate(self, edits: Edits) -> TrialT | None:
        """Return the cached `run_trial(edits)`. None if it is inapplicable or over the budget."""
        key = frozenset(edits)
        if key not in self._trials and self.can_evaluate():
            try:
                self._trials[key] = self.run_trial(edits)
            except (InapplicableError, InputError):
                self._trials[key] = None
        return self._trials.get(key)


def search_fixes(goal: Goal[TrialT]) -> list[TrialT]:
    """Return the verified fixes for `goal`, best first."""
    fixes: list[TrialT] = []
    for proposal in sorted(_explore(goal), key=lambda proposal: proposal.cost):
        if goal.stops_at_first_fix and any(fix.resolved_count for fix in fixes):
            break
        if _is_useful(proposal.cost, fixes, goal) and (trial := goal.evaluate(proposal.edits)):
            trial = _strengthen(trial, goal)
            if trial.is_improvement and _is_useful(trial.cost, fixes, goal):
                fixes.append(trial)
    ranked = sorted((fix for fix in fixes if not _strands_needlessly(fix, fixes)), key=_get_rank)
    return _drop_redundant(ranked)[: goal.max_fix_count]


def _explore(goal: Goal[TrialT]) -> list[Proposal]:
    frontier: list[tuple[bool, Cost, int, int, SearchNode]] = []
    visited: set[tuple[frozenset[Edit], str, str, bool]] = set()
    passed: list[Proposal] = []
    unprobed: list[Proposal] = []
    serial = count()

    def push(nodes: Iterable[SearchNode]) -> None:
        for node in nodes:
            key = frozenset(node.edits), node.node_name, node.pool_name, node.skips_probe
            if key in visited:
                continue
            visited.add(key)
            # A repeatable edit supersedes the earlier one with its subject.
            effective = {edit.subject if edit.repeatable else edit: edit for edit in node.edits}
            cost = sum_costs(effective.values()).combine(node.further_cost)
            if node.skips_probe:
                unprobed.append(Proposal(node.edits, cost))
            else:
                # Pools come first: where there is one, it decides which nodes can be added.
                priority = not node.pool_name, cost, -len(node.edits), next(serial)
                heapq.heappush(frontier, (*priority, node))

    push(goal.list_roots())
    while frontier and sum(known.cost <= frontier[0][1] for known in passed) < goal.max_fix_count:
        if goal.budget.spent >= goal.get_exploration_limit(has_proposal=bool(passed)):
            goal.budget.was_exceeded = True
            break
        _, cost, _, _, node = heapq.heappop(frontier)
        if _is_dominated(Proposal(node.edits, cost), passed):
            continue
        if proposal := goal.probe(node.edits):
            passed.append(_minimize(proposal, goal))
        else:
            push(goal.expand(node))
    best: list[Proposal] = []
    for proposal in sorted(passed, key=lambda proposal: proposal.cost):
        if not _is_dominated(proposal, best):
            best.append(proposal)
    return [*best, *unprobed]


def _minimize(proposal: Proposal, goal: Goal[TrialT]) -> Proposal:
    """Remove each edit, and each part of an edit, that `proposal` passes without."""
    edits = proposal.edits
    for edit in sorted(edits, key=lambda edit: edit.cost, reverse=True) if len(edits) > 1 else ():
        if reduced := goal.probe(tuple(other for other in edits if other is not edit)):
            return _minimize(reduced, goal)
    for edit in edits:
        for part in edit.list_reductions():
            reduced = goal.probe(replace_edit(edits, edit, part))
            if reduced and reduced.eviction_count <= proposal.eviction_count:
                return _minimize(reduced, goal)
    return proposal


def replace_edit(edits: Edits, old: Edit, new: Edit) -> Edits:
    return tuple(new if edit is old else edit for edit in edits)


def _is_dominated(proposal: Proposal, others: Sequence[Proposal]) -> bool:
    """Return True if one of `others` is as safe, and has fewer edits or the same subjects."""
    cost, subjects = proposal.cost, {edit.subject for edit in proposal.edits}
    for other in others:
        known = other.cost
        if known <= cost and {edit.subject for edit in other.edits} <= subjects:
            return True
        is_as_safe = known.drastic <= cost.drastic and known.impact <= cost.impact
        # A harmful fix must not hide a longer, harmless one, unless that one is drastic.
        is_as_safe &= cost.drastic or known.harmful <= cost.harmful
        if is_as_safe and known.edit_count < cost.edit_count:
            return True
        if cost.drastic and not known.drastic and len(others) > 1:
            return True
    return False


def _strengthen(trial: TrialT, goal: Goal[TrialT]) -> TrialT:
    """Return the variant of `trial` with the fewest failures.

    A variant may be more drastic or more harmful only if `trial` itself is no improvement.
    """
    best, cost = trial, trial.cost
    for edits in goal.list_stronger_edits(trial) if trial.failures_after else ():
        if not (variant := goal.evaluate(edits)):
            continue
        is_as_safe = variant.cost.drastic <= cost.drastic and variant.cost.harmful <= cost.harmful
        is_allowed = is_as_safe or not trial.is_improvement
        if is_allowed and variant.failures_after < best.failures_after:
            best = variant
        if not variant.failures_after:
            break
    return best


def _is_useful(cost: Cost, fixes: Sequence[TrialT], goal: Goal[TrialT]) -> bool:
    """Once a low-impact fix is complete, one fix of each higher impact is enough."""
    complete = (fix.cost for fix in fixes if not (fix.failures_after or fix.cost.drastic))
    impacts = Counter(known.impact for known in complete if known.harmful <= cost.harmful)
    is_solved = impacts[Impact.CORRECTION] or impacts[Impact.SAME_POOL]
    is_surplus = is_solved and cost.impact > Impact.SAME_POOL and impacts[cost.impact]
    return goal.is_cost_acceptable(cost) and not is_surplus


def _strands_needlessly(fix: Trial, fixes: Sequence[Trial]) -> bool:
    """Return True if `fix` leaves another workload's pod Pending, and an equal fix does not.

    A DaemonSet's pod does not count: that fix says to remove the DaemonSet, often a duplicate.
    """
    return not all(map(is_daemon_or_static_pod, fix.effects.stranded_pods)) and any(
        other.resolved_count >= fix.resolved_count
        and not (other.effects.stranded_pods or other.cost.drastic or other.is_workaround)
        for other in fixes
    )


def _get_rank(fix: Trial) -> tuple[bool, bool, bool, int, Cost]:
    cost = fix.cost
    return cost.drastic, cost.harmful, not fix.corrects_mistake, fix.failures_after, cost


def _drop_redundant(ranked: Sequence[TrialT]) -> list[TrialT]:
    """Drop each fix that contains a better one, or that low-impact fixes make unnecessary."""
    kept: list[TrialT] = []
    for fix in ranked:
        cost = fix.cost
        low_impact_count = sum(
            not better.failures_after
            and better.cost.impact <= Impact.SAME_POOL
            and better.cost.harmful <= cost.harmful
            for better in kept
        )
        contains_better = any(
            better.subjects <= fix.subjects and better.failures_after <= fix.failures_after
            for better in kept
        )
        is_partial_and_high_impact = fix.failures_after and cost.impact > Impact.SAME_POOL
        if not (
            contains_better
            or (is_partial_and_high_impact and low_impact_count)
            or (cost.drastic and fix.resolved_count and low_impact_count > 1)
        ):
            kept.append(fix)
    return kept
