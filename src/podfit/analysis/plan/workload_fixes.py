"""The goal of scheduling a workload that a plan leaves incomplete or deadlocked."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from podfit.analysis.plan.run import PlanRun, WorkloadRun
from podfit.autoscalers.node_sources import CopyOfNode
from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.errors import InputError
from podfit.fixes.budget import Budget, estimate_attempt_weight
from podfit.fixes.edit import (
    Candidate,
    Edit,
    InapplicableError,
    Subject,
    build_changes,
    lookup_path,
)
from podfit.fixes.edits import eviction, resources, workloads
from podfit.fixes.edits.new_nodes import build_add_nodes_edit
from podfit.fixes.edits.registry import propose_edits
from podfit.fixes.fallback_hints import list_fallback_hints
from podfit.fixes.formatting import FormattedFix, build_fix, list_harmless_first
from podfit.fixes.pools.candidates import list_first_pool_edits
from podfit.fixes.search import MAX_REASONS, Edits, Goal, SearchNode, search_fixes
from podfit.fixes.trial import SideEffects, Trial, sum_costs
from podfit.kube.admission import quota
from podfit.kube.model.workload import Workload
from podfit.kube.workloads import owners
from podfit.manifest import limits
from podfit.messages import fixes as messages
from podfit.results.explain import Fix, Hint
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.node_resources import InsufficientResource
from podfit.simulation.failure_reasons import RolloutPaused, VolumeAttachedElsewhere, WaitsForPod
from podfit.simulation.simulation import Simulation

# In scheduling attempts. An attempt counts once more for each `_NODES_PER_ATTEMPT` nodes.
_MAX_WORKLOAD_ATTEMPTS, _MAX_PLAN_ATTEMPTS, _NODES_PER_ATTEMPT = 4000, 12_000, 500
_MAX_EDITS, _MAX_NODE_GROUPS = 3, 3
_REQUEST_STEPS = {"cpu": 1, "memory": 1024**2}


def create_plan_budget(cluster: Cluster) -> Budget:
    """Return the budget that the fixes of all the workloads of a plan share."""
    return Budget(_MAX_PLAN_ATTEMPTS / _get_cluster_weight(cluster))


def _get_cluster_weight(cluster: Cluster) -> int:
    return 1 + len(cluster.nodes) // _NODES_PER_ATTEMPT


def list_workload_hints(query: PodQuery, fixes: Sequence[Fix]) -> list[Hint]:
    """Return the hints that lead the report where each of `fixes` is harmful or drastic."""
    if query.is_rejected or not (fixes and all(fix.harms or fix.drastic for fix in fixes)):
        return []
    hints = list_fallback_hints(query, Diagnosis.from_attempt(query))
    return [hint.publish(query.cluster.coverage.connection) for hint in hints]


@dataclass(frozen=True, kw_only=True)
class _PlanTrial(Trial):
    run: WorkloadRun


class WorkloadGoal(Goal[_PlanTrial]):
    """Each trial runs the whole plan again, and passes only if no other workload does worse."""

    def __init__(self, plan_run: PlanRun, index: int, cluster: Cluster, budget: Budget) -> None:
        self._plan_run, self._index, self._cluster = plan_run, index, cluster
        self._run, self._manifest = plan_run.workloads[index], plan_run.manifests[index]
        weight: float = _get_cluster_weight(cluster)
        weight *= (
            estimate_attempt_weight(self._run.blocked_query.pod) if self._run.blocked_query else 1
        )
        super().__init__(Budget(_MAX_WORKLOAD_ATTEMPTS / weight, budget), plan_run.cost)
        self._node_sources: Sequence[CopyOfNode] = ()

    def find_fixes(self, node_sources: Sequence[CopyOfNode]) -> list[Fix]:
        """`node_sources` are the nodes whose addition is expected to complete the workload."""
        limits.check_parsed_size(self._manifest.data, str(self._manifest.obj.ref))
        self._node_sources = node_sources
        return list_harmless_first(map(self._format_trial, search_fixes(self)))

    def list_roots(self) -> Iterator[SearchNode]:
        run, manifest = self._run, self._manifest
        edits: list[Edit] = []
        if isinstance(run.failure, RolloutPaused):
            yield SearchNode((workloads.build_resume_edit(),))
            if not run.blocked_query:
                return
        if isinstance(run.failure, VolumeAttachedElsewhere) and isinstance(manifest.obj, Workload):
            edits += workloads.propose_colocation(manifest.obj)
        if self._node_sources and run.blocked_query:
            edits.append(
                build_add_nodes_edit(self._node_sources, run.blocked_query.pod, self._cluster)
            )
        if run.is_complete and isinstance(manifest.obj, Workload):
            edits += workloads.propose_for_rollout_deadlock(manifest.obj, run.placed)
        # These are probed first, so that the other edits cannot use up their share of the budget.
        yield from (SearchNode((edit,)) for edit in edits if self.probe((edit,)))
        unblocking = self._list_unblocking_edits()
        if unblocking and self.evaluate(unblocking):
            yield SearchNode(unblocking)
        else:
            yield from self._list_successors((), run)
        store = self._plan_run.installed.cluster.store
        has_scaler = owners.may_have_scaler(manifest.obj.display_ref, store)
        can_scale_down = not has_scaler and lookup_path(manifest.data, "spec", "replicas")
        if can_scale_down and run.placed and not run.is_complete:
            yield SearchNode((workloads.build_replica_reduction(run.placed),), skips_probe=True)

    def _list_unblocking_edits(self) -> Edits:
        """Return the deletion of the existing Pending pod that a StatefulSet waits for."""
        if not isinstance(failure := self._run.failure, WaitsForPod):
            return ()
        is_deletable = failure.pod.needs_node and self._cluster.store.find(failure.pod.ref)
        return (workloads.build_pending_pod_deletion(failure.pod),) if is_deletable else ()

    def expand(self, node: SearchNode) -> Iterable[SearchNode]:
        trial = self.evaluate(node.edits) if len(node.edits) < _MAX_EDITS else None
        return self._list_successors(node.edits, trial.run) if trial else ()

    def _list_successors(self, edits: Edits, run: WorkloadRun) -> list[SearchNode]:
        next_edits = self._list_next_edits(edits, run.blocked_query) if run.blocked_query else ()
        return [SearchNode((*edits, edit)) for edit in next_edits if edit]

    def _list_next_edits(self, edits: Edits, query: PodQuery) -> Iterator[Edit | None]:
        if query.is_rejected:
            violations = (violation for violation in query.quota_violations[:1] if violation.needed)
            yield from (self._find_quota_increase(edits, violation) for violation in violations)
            return
        if sum(r.nodes == query.cluster.nodes.all for r in query.cycle.rejections) > MAX_REASONS:
            self.budget.was_exceeded = True
            return
        if self._plan_run.installed.autoscaling.enabled:
            yield from (edit for edit in list_first_pool_edits(query) if edit not in edits)
        subjects = {eviction.SUBJECT, *(edit.subject for edit in edits if not edit.repeatable)}
        for group in Diagnosis.from_attempt(query).groups[:_MAX_NODE_GROUPS]:
            for reason in (rejection.reason for rejection in group.rejections):
                for edit in propose_edits(reason, Candidate(query, group.closest_index)):
                    if edit.subject not in subjects:
                        subjects.add(edit.subject)
                        yield self._fit_request(edits, edit, reason)

    def _fit_request(self, edits: Edits, edit: Edit, reason: Reason) -> Edit | None:
        """Return `edit`, or if it lowers a request, the largest request that fits all replicas."""
        if not (isinstance(reason, InsufficientResource) and reason.resource in _REQUEST_STEPS):
            return edit
        if (edit.subject, edit.risk) != (Subject("request", reason.resource), "weakens"):
            return edit
        step = _REQUEST_STEPS[reason.resource]
        amounts = range(1, -(-reason.requested // step))
        return self._bisect(
            edits, amounts, lambda n: resources.build_request_reduction(n * step, reason)
        )

    def _find_quota_increase(self, edits: Edits, violation: quota.QuotaViolation) -> Edit | None:
        """Return the smallest passing increase in whole pods, or else the largest one."""

        def build_edit(pod_count: int) -> Edit:
            return workloads.build_quota_increase(
                violation, violation.used + pod_count * violation.needed
            )

        max_pod_count = 2 * self._run.desired_replicas  # An update can double the number of pods.
        amounts = range(max_pod_count, 0, -1)
        return self._bisect(edits, amounts, build_edit) or build_edit(max_pod_count)

    def _bisect(
        self, edits: Edits, amounts: range, build_edit: Callable[[int], Edit | None]
    ) -> Edit | None:
        """Return the edit for the last of `amounts` that passes. Those before it pass too."""

        def fails(amount: int) -> bool:
            return not ((edit := build_edit(amount)) and self.probe((*edits, edit)))

        def fails_alone(amount: int) -> bool:
            return not ((edit := build_edit(amount)) and self._installs_alone((*edits, edit)))

        if not amounts:
            return None
        # An estimate from the workload alone takes two trials to confirm, instead of dozens.
        estimate_cost = (
            len(amounts).bit_length() * self._run.desired_replicas + self.evaluation_cost
        )
        if not self._run.is_complete and 2 * estimate_cost <= self.budget.remaining:
            end = bisect_left(amounts, True, key=fails_alone)
            if end and not fails(amounts[end - 1]) and all(map(fails, amounts[end : end + 1])):
                return build_edit(amounts[end - 1])
        if fails(amounts[0]):
            return None
        return build_edit(amounts[bisect_left(amounts, True, lo=1, key=fails) - 1])

    def _installs_alone(self, edits: Edits) -> bool:
        """Return True if `edits` complete the workload, ignoring the workloads after it."""
        cluster, scale_up = self._run.initial_cluster, self._plan_run.installed.autoscaling.enabled
        assert cluster
        self.budget.charge(max(self._run.desired_replicas, 1))
        try:
            changes = build_changes(edits, self._manifest, cluster)
            start = Simulation(cluster, scale_up=scale_up)
            plan_run = PlanRun([self._manifest], start, changes, updating=False)
        except (InapplicableError, InputError):
            return False
        return plan_run.workloads[0].is_complete

    def run_trial(self, edits: Edits) -> _PlanTrial:
        original, changes = self._plan_run, build_changes(edits, self._manifest, self._cluster)
        plan_run = PlanRun(original.manifests, original.start, changes, self._index)
        self.budget.charge(plan_run.cost)
        run = plan_run.workloads[self._index]
        pairs = zip(plan_run.workloads, original.workloads, strict=True)
        passes = (
            run.is_complete
            and run.last_scheduled
            and not isinstance(run.failure, RolloutPaused)
            and not (self._run.is_complete and run.rollout == "deadlocks")
            and all(after.shortfall_key <= before.shortfall_key for after, before in pairs)
        )
        known_victims = {pod.ref for pod in original.evaluation.preempted_pods}
        victims = [p for p in plan_run.evaluation.preempted_pods if p.ref not in known_victims]
        shortfall = max(self._run.desired_replicas - self._run.placed, 1)
        return _PlanTrial(
            edits=edits,
            changes=changes,
            edit_cost=sum_costs(edits),
            failures_before=shortfall,
            failures_after=0 if passes else shortfall,
            resolved_count=max(shortfall - (self._run.desired_replicas - run.placed), 0),
            effects=SideEffects(victims),
            run=run,
        )

    def _format_trial(self, trial: _PlanTrial) -> Fix:
        run, cluster = trial.run, self._cluster
        fix = FormattedFix(
            build_fix(trial, cluster, run.last_scheduled), trial.changes, self._manifest, cluster
        ).fix
        warning = messages.NEXT_UPDATE_DEADLOCKS if run.rollout == "deadlocks" else ""
        return replace(
            fix,
            nodes=sorted({pod.spec.node_name for pod in run.running}),
            note=f"{fix.note} {warning}".strip(),
            places=trial.resolved_count,
            of=trial.failures_before,
        )
