"""The goal of `explain`: schedule the Pending replicas of one workload."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from podfit.autoscalers import node_sources
from podfit.caching import cached_property
from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.errors import InputError
from podfit.fixes.budget import Budget
from podfit.fixes.edit import Candidate, Cost, Edit, Subject, build_changes, remove_key
from podfit.fixes.edits import labels, new_nodes, workloads
from podfit.fixes.edits.registry import propose_edits
from podfit.fixes.nodes_needed import NodeSearch
from podfit.fixes.pools.candidates import list_nearest_pools, list_next_pool_edits
from podfit.fixes.probe import PodProbe, PodProber
from podfit.fixes.replica_evaluation import ReplicaEvaluator, ReplicaOutcome
from podfit.fixes.replica_group import ReplicaGroup
from podfit.fixes.search import MAX_REASONS, Edits, Goal, Proposal, SearchNode, replace_edit
from podfit.fixes.trial import SideEffects, Trial, sum_costs
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Deployment, ReplicaSet, ReplicationController, Workload
from podfit.kube.workloads import owners
from podfit.manifest.document import Manifest
from podfit.messages import fixes as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.plugins.inter_pod_affinity import ExistingAntiAffinity
from podfit.simulation.changes import list_operations
from podfit.simulation.evaluator import keeps_pending_pods
from podfit.simulation.log import DeletionReason, PodDeleted
from podfit.simulation.simulation import Simulation

_MAX_ATTEMPTS = 3600
# In attempts: before the first proposal, and after it.
_EXPLORATION_LIMITS, _FIRST_FIX_EXPLORATION_LIMITS = (600, 60), (30, 0)
_MAX_NODE_GROUPS, _MAX_ROLLOUT_PROPOSALS, _MAX_STRONGER_FORMS = 24, 3, 6
_MAX_ROLLOUT_REPLICAS = 200
_REMOVE_GATES = Edit(
    messages.REMOVE_GATES,
    Subject("scheduling-gates"),
    "weakens",
    lambda draft: remove_key(draft.spec, "schedulingGates"),
    messages.REMOVE_GATES_TRADEOFF,
)


@dataclass(frozen=True, kw_only=True)
class ReplicaTrial(Trial):
    outcome: ReplicaOutcome
    probe: PodProbe | None
    """None if an edit applies only to the workload, such as to its strategy."""


class PendingGoal(Goal[ReplicaTrial]):
    max_fix_count = 5

    def __init__(self, group: ReplicaGroup, diagnosis: Diagnosis, *, first_fix_only: bool) -> None:
        super().__init__(Budget(_MAX_ATTEMPTS), evaluation_cost=1)
        self.stops_at_first_fix = first_fix_only
        self.prober = PodProber(group.query, group.cluster, self.budget)
        self._group, self._query, self._diagnosis = group, group.query, diagnosis
        self._evaluator = ReplicaEvaluator(group)
        self._new_node_name = node_sources.get_unused_name(self._query.cluster)
        self._workload_edits = list(self._list_workload_edits())
        self._rollout_proposal_count = 0
        self._has_fix = False

    def get_exploration_limit(self, *, has_proposal: bool) -> float:
        limits = _FIRST_FIX_EXPLORATION_LIMITS if self.stops_at_first_fix else _EXPLORATION_LIMITS
        return limits[has_proposal]

    def can_evaluate(self) -> bool:
        """The budget applies only once there is a fix to report."""
        return not self._has_fix or super().can_evaluate()

    def is_cost_acceptable(self, cost: Cost) -> bool:
        """If a node will be added, only a correction is. If one may be, nothing drastic is."""
        query = self._query
        if query.scale_up_pool:
            return not (cost.drastic or cost.impact)
        return not (cost.drastic and query.scale_up and query.scale_up.verdict == "unknown")

    def probe(self, edits: Edits) -> Proposal | None:
        probe = self.prober.probe(edits)
        return Proposal(edits, probe.cost, probe.eviction_count) if probe and probe.passes else None

    def list_roots(self) -> Iterator[SearchNode]:
        query, diagnosis, nodes = self._query, self._diagnosis, self._query.cluster.nodes
        yield from (SearchNode((edit,), skips_probe=True) for edit in self._workload_edits)
        yield from (SearchNode((), pool_name=pool.name) for pool in list_nearest_pools(query))
        edits = (_REMOVE_GATES,) if query.pod.spec.scheduling_gates else ()
        if query.required_node or (edits and self.probe(edits)):
            yield SearchNode(edits, query.required_node or "")
            return
        self.budget.was_exceeded |= len(diagnosis.groups) > _MAX_NODE_GROUPS
        intended = nodeset.union(
            labels.find_nodes_matching_corrected_typo(r.reason, nodes) for r in diagnosis.rejections
        )
        for group in diagnosis.groups[:_MAX_NODE_GROUPS]:
            yield SearchNode(edits, group.nodes[0])
            intended_names = (name for name in group.nodes if nodes.select_by_name(name) & intended)
            yield from (SearchNode(edits, name) for name in islice(intended_names, bool(intended)))
        for offer in islice(new_nodes.iter_manual_node_options(diagnosis), _MAX_NODE_GROUPS):
            candidate = Candidate(query, nodes.position[offer.pool.template.name], is_new=True)
            addition = new_nodes.build_add_nodes_edit([offer.pool], query.pod, query.cluster)
            alternatives = [propose_edits(reason, candidate) for reason in offer.remaining_reasons]
            yield from _build_nodes(edits, [addition], self._new_node_name, alternatives)

    def expand(self, node: SearchNode) -> Iterator[SearchNode]:
        """Yield a successor for each edit that removes the next reason of the node or pool."""
        edits = node.edits
        if not (probe := self.prober.probe(edits)):
            return
        query = probe.query
        if node.pool_name:
            for edit in list_next_pool_edits(query, node.pool_name, edits):
                yield SearchNode((*edits, edit), pool_name=node.pool_name)
            return
        index = query.cluster.nodes.position.get(query.required_node or node.node_name)
        if index is None:
            return
        if len(reasons := probe.list_reasons(index)) > MAX_REASONS:
            self.budget.was_exceeded = True
            return
        candidate = Candidate(query, index, is_new=node.node_name == self._new_node_name)
        alternatives = []
        is_blocked_only_by_siblings = True
        for reason in reasons:
            proposed = [edit for edit in propose_edits(reason, candidate) if edit not in edits]
            is_sibling_conflict = any(
                map(query.is_sibling, reason.list_blocking_pods(query.cluster, index))
            )
            is_blocked_only_by_siblings &= is_sibling_conflict
            if proposed or not is_sibling_conflict:
                alternatives.append(proposed)
        if is_blocked_only_by_siblings and self._may_propose_rollout(edits):
            self._rollout_proposal_count += 1
            yield SearchNode(edits, skips_probe=True)
        if alternatives:
            yield from _build_nodes(edits, alternatives[0], node.node_name, alternatives[1:])

    def _may_propose_rollout(self, edits: Edits) -> bool:
        """An edit of the template replaces the siblings, which a probe of one pod cannot show."""
        is_within_limit = self._rollout_proposal_count < _MAX_ROLLOUT_PROPOSALS
        edits_template = any(edit.risk in ("safe", "weakens") for edit in edits)
        return is_within_limit and edits_template and bool(self._group.simulated_workload)

    def _list_workload_edits(self) -> Iterator[Edit]:
        group = self._group
        workload = group.simulated_workload.obj if group.simulated_workload else None
        if not isinstance(workload, Workload):
            return
        if group.outdated and keeps_pending_pods(workload):
            yield workloads.build_outdated_pod_deletion(group.outdated)
        if not group.running:
            return
        if group.is_mid_rollout:
            yield from workloads.propose_for_rollout_deadlock(
                workload, workload.workload_spec.replicas
            )
        has_scaler = owners.may_have_scaler(workload.display_ref, group.cluster.store)
        is_stateless = isinstance(workload, Deployment | ReplicaSet | ReplicationController)
        if is_stateless and not has_scaler and len(group.running) < workload.workload_spec.replicas:
            yield workloads.build_scale_down_edit(len(group.running))

    def list_stronger_edits(self, trial: ReplicaTrial) -> Iterator[Edits]:
        group, edits = self._group, trial.edits
        if not trial.probe:
            return
        workload = group.simulated_workload.obj if group.simulated_workload else None
        is_stalled = group.running and not (trial.is_improvement or trial.probe.passes)
        if is_stalled and isinstance(workload, Deployment):
            # Pending replicas count as unavailable, so the rollout may never delete an old pod.
            replicas = workload.workload_spec.replicas
            strategy = workloads.build_no_surge_edit(
                max(replicas - len(group.running), 0) + 1, replicas
            )
            self._workload_edits.append(strategy)
            yield (*edits, strategy)
        for edit in edits:
            forms = list(edit.list_stronger_variants(trial.failures_before))
            for form in forms if len(forms) <= _MAX_STRONGER_FORMS else forms[-1:]:
                yield replace_edit(edits, edit, form)
        other_edits = tuple(edit for edit in edits if edit.subject != new_nodes.SUBJECT)
        if trial.corrects_mistake or not other_edits:
            yield from self._add_needed_nodes(other_edits, trial)

    def _add_needed_nodes(self, edits: Edits, trial: ReplicaTrial) -> Iterator[Edits]:
        def list_pending_replicas(simulation: Simulation) -> list[Pod]:
            return list(filter(self._query.is_sibling, simulation.list_admitted_pods()))

        probe, start = self.prober.probe(edits), trial if edits else self.evaluate(())
        if probe and start:
            simulation = start.outcome.evaluation.simulation
            if sources := NodeSearch(simulation, list_pending_replicas, self.budget).run():
                yield (
                    *edits,
                    new_nodes.build_add_nodes_edit(sources, probe.query.pod, self._group.cluster),
                )

    def run_trial(self, edits: Edits) -> ReplicaTrial | None:
        group = self._group
        pod_edits = tuple(edit for edit in edits if edit not in self._workload_edits)
        workload = group.simulated_workload if len(group.running) <= _MAX_ROLLOUT_REPLICAS else None
        probe = self.prober.probe(pod_edits)
        if not (probe and self._is_in_template(probe)) or (pod_edits != edits and not workload):
            return None
        changes = build_changes(edits, workload or group.manifest, group.cluster)
        outcome = self._evaluator.evaluate(changes, workload)
        self.budget.charge(outcome.evaluation.attempt_count)
        if self._preempts_sibling(outcome):
            return None
        missing_count, scheduled_count = outcome.missing_count, len(outcome.scheduled_pods)
        if missing_count >= group.waiting_count and probe.pool and self._awaits_node(outcome):
            missing_count, scheduled_count = group.waiting_count - 1, 1
        trial = ReplicaTrial(
            edits=edits,
            changes=changes,
            edit_cost=probe.cost if pod_edits == edits else sum_costs(edits),
            failures_before=group.waiting_count,
            failures_after=missing_count,
            resolved_count=max(min(group.waiting_count - missing_count, scheduled_count), 0),
            effects=self._collect_side_effects(outcome, probe if pod_edits else None),
            outcome=outcome,
            probe=probe if pod_edits == edits else None,
        )
        if workloads.STRATEGY_SUBJECT in trial.subjects and not self._unblocks_rollout(trial):
            return None
        self._has_fix |= trial.is_improvement
        return trial

    def _is_in_template(self, probe: PodProbe) -> bool:
        """Return False if the edits change what a webhook adds, which the template lacks."""
        group, template = self._group, self._group.template
        if not template or template is group.manifest:
            return True
        if not list_operations(group.manifest.obj.ref, probe.changes):
            return True
        template_probe = self.prober.probe_manifest(probe.edits, template, group.live_pod)
        return bool(template_probe and list_operations(template.obj.ref, template_probe.changes))

    def _preempts_sibling(self, outcome: ReplicaOutcome) -> bool:
        return any(
            entry.reason is DeletionReason.PREEMPTED and self._query.is_sibling(entry.pod)
            for entry in outcome.evaluation.log
            if isinstance(entry, PodDeleted)
        )

    def _awaits_node(self, outcome: ReplicaOutcome) -> bool:
        """Return True if a pool accepts the Pending replica, but its nodes cannot be simulated."""
        attempt = outcome.blocked_attempt
        return bool(
            attempt
            and PodQuery.from_attempt(Manifest.from_object(attempt.pod), attempt).scale_up_pool
        )

    def _unblocks_rollout(self, trial: Trial) -> bool:
        """Return True if the new strategy schedules every pod, and the current one does not."""
        if trial.failures_after or not trial.resolved_count:
            return False
        unchanged = self.evaluate(())
        return not unchanged or bool(unchanged.failures_after)

    def _collect_side_effects(self, outcome: ReplicaOutcome, probe: PodProbe | None) -> SideEffects:
        group, evaluation, workload = self._group, outcome.evaluation, outcome.workload
        restarted_refs = {pod.ref for pod in group.running if outcome.has_new_template}
        if workload:
            restarted_refs &= {e.pod.ref for e in evaluation.log if isinstance(e, PodDeleted)}
        is_blocked = outcome.has_new_template and probe and not probe.query.is_schedulable
        rejections = probe.query.cycle.rejections if probe and is_blocked else ()
        violated_budgets, has_downtime = (
            self._list_violated_budgets(outcome),
            _has_downtime(outcome),
        )
        if (violated_budgets or has_downtime) and (baseline := self._baseline):
            baseline_budgets = self._list_violated_budgets(baseline)
            violated_budgets = [name for name in violated_budgets if name not in baseline_budgets]
            has_downtime &= not _has_downtime(baseline)
        return SideEffects(
            evaluation.preempted_pods,
            [pod for pod in evaluation.stranded_pods if not self._query.is_sibling(pod)],
            len(restarted_refs),
            is_rollout_simulated=bool(workload) or not restarted_refs,
            has_requeue_delay=any(isinstance(r.reason, ExistingAntiAffinity) for r in rejections),
            violated_budgets=violated_budgets,
            has_downtime=has_downtime,
        )

    @cached_property
    def _baseline(self) -> ReplicaOutcome | None:
        """The outcome without edits. Its harms are due to the user's update, and not to a fix."""
        try:
            return self._evaluator.evaluate((), self._group.simulated_workload)
        except InputError:  # The API server rejects the unedited workload.
            return None

    def _list_violated_budgets(self, outcome: ReplicaOutcome) -> list[str]:
        workload = outcome.workload
        max_unavailable = workload.before - workload.minimum if workload else 0
        if not (max_unavailable and self._group.running):
            return []
        return [
            allowance.budget.name
            for allowance in Simulation(self._group.cluster)
            .build_budgets()
            .list_matching(self._group.running[0])
            if allowance.desired_healthy
            and allowance.current_healthy - max_unavailable < allowance.desired_healthy
        ]


def _has_downtime(outcome: ReplicaOutcome) -> bool:
    workload = outcome.workload
    return bool(workload and workload.before and workload.minimum <= 0)


def _build_nodes(
    edits: Edits, next_edits: Iterable[Edit], node_name: str, alternatives: Sequence[list[Edit]]
) -> Iterator[SearchNode]:
    """Yield a node for each of `next_edits`. `alternatives` has the edits for each later reason."""
    for next_edit in next_edits if all(alternatives) else ():
        # One edit can remove several reasons, as a deletion frees both CPU and memory.
        subjects = {edit.subject for edit in (*edits, next_edit)}
        cheapest = {
            proposed[0].subject: proposed[0]
            for proposed in alternatives
            if subjects.isdisjoint(edit.subject for edit in proposed)
        }
        yield SearchNode((*edits, next_edit), node_name, further_cost=sum_costs(cheapest.values()))
