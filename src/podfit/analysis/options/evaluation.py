"""The outcome of each option of `podfit try`, for all the replicas of the workload."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from podfit.analysis.options.changes import resolve_changes
from podfit.analysis.options.goal import GoalChecker
from podfit.analysis.options.harm_detection import detect_harms
from podfit.analysis.options.risk import compute_risk
from podfit.analysis.options.validation import validate_changes
from podfit.caching import cached_property
from podfit.diagnosis import summaries
from podfit.diagnosis.pod_query import PodQuery, build_pod_query
from podfit.errors import InputError
from podfit.fixes.replica_evaluation import ReplicaEvaluator, ReplicaOutcome
from podfit.fixes.replica_group import ReplicaGroup
from podfit.formatting import capitalize_first, format_list, pluralize
from podfit.inputs.parsers.options import Option, Options
from podfit.kube.model.meta import Ref, format_field_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import ScalableWorkload, Workload
from podfit.kube.store.missing_inputs import MissingInputs, list_unchecked
from podfit.manifest.document import Manifest
from podfit.messages import options as messages
from podfit.results import harms
from podfit.results.changes import RISKS
from podfit.results.harms import Harm, format_cost
from podfit.results.options import OptionResult, OptionsReport, Outcome
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import format_pod_names
from podfit.simulation.changes import Change, Create, Delete
from podfit.simulation.evaluator import preview_changes
from podfit.simulation.failure_reasons import RolloutPaused, VolumeAttachedElsewhere
from podfit.simulation.log import DeletionReason, PodDeleted, PodScheduled, ScaledUp
from podfit.simulation.scheduling_attempt import SchedulingAttempt

_BASELINE = Option("")


def evaluate_options(
    manifest: Manifest, cluster: Cluster, options: Options, *, is_exercise: bool = False
) -> OptionsReport:
    """Evaluate `options` for `manifest`.

    With `is_exercise`, waiting is an option, and only the goal says which losses are acceptable.
    """
    goal = GoalChecker(options.goal)
    goal.check_names(cluster, manifest.obj.namespace)
    group = ReplicaGroup(build_pod_query(manifest, cluster), cluster)
    evaluator = _OptionEvaluator(group, goal, is_strict=not is_exercise)
    baseline = evaluator.evaluate(_BASELINE)
    results = [evaluator.evaluate(option) for option in options.options]
    ranks = [
        (
            not is_exercise and bool(result.harms),
            result.undecided,
            RISKS.index(result.risk),
            len(o.changes or ()),
            index,
        )
        for index, (result, o) in enumerate(zip(results, options.options, strict=True))
        if result.outcome == "works"
    ]
    best = results[min(ranks)[-1]].name if ranks else None
    return OptionsReport(results, best, manifest.obj.full_name, str(goal), baseline.why)


class _OptionEvaluator:
    def __init__(self, group: ReplicaGroup, goal: GoalChecker, *, is_strict: bool) -> None:
        self._is_strict = is_strict
        self._group, self._goal, self._evaluator = group, goal, ReplicaEvaluator(group)

    @cached_property
    def _baseline_missing_count(self) -> int:
        if self._group.query.field_errors:
            return self._group.waiting_count
        return self._evaluator.evaluate([], self._group.simulated_workload).missing_count

    def evaluate(self, option: Option) -> OptionResult:
        group, name = self._group, str(option.name)
        manifest, changes = group.manifest, list[Change]()
        try:
            manifest, changes = resolve_changes(option.changes or [], group)
            cluster = group.cluster
            if self._is_strict and option is not _BASELINE:
                if not changes and option.replicas == 1:
                    raise InputError(messages.NO_CHANGES.format())
                validate_changes(changes, manifest, cluster.store)
            if not group.template and manifest is not group.manifest:
                cluster = cluster.fork([manifest.obj])
            like = None if manifest is group.manifest else group.live_pod
            query = build_pod_query(*preview_changes(cluster, changes, manifest), original_pod=like)
            if query.field_errors:
                risk = compute_risk(changes, manifest, query.manifest)
                return OptionResult(name, "invalid", risk, [], _describe_refusal(query))
            # Only a scalable workload's controller can create the extra `replicas`.
            extra_count = option.replicas if option.replicas > 1 else 0
            uses_controller = isinstance(
                manifest.obj, ScalableWorkload if extra_count else Workload
            )
            workload = manifest if uses_controller else None
            outcome = self._evaluator.evaluate(changes, workload, extra_count)
        except InputError as error:
            risk = compute_risk(changes, manifest, manifest)
            return OptionResult(name, "invalid", risk, [], f"{capitalize_first(error.cause)}.")
        result = self._build_result(name, changes, manifest, query, outcome)
        # The later pods of a rollout are no copies of the one pod that was waiting.
        has_rollout = not extra_count and group.waiting_count == 1 < len(outcome.scheduled_pods)
        if has_rollout and query.is_schedulable:
            return replace(result, nodes=_list_target_nodes(query))
        return result

    def _build_result(
        self,
        name: str,
        changes: list[Change],
        manifest: Manifest,
        query: PodQuery,
        outcome: ReplicaOutcome,
    ) -> OptionResult:
        """`query` is the first pod of `manifest` after `changes`."""
        evicted = outcome.evaluation.list_removed_pods(
            DeletionReason.PREEMPTED, DeletionReason.TAINTED
        )
        risk = compute_risk(changes, manifest, query.manifest, evicts=bool(evicted))
        nodes, missing = _list_nodes(outcome), _collect_missing_inputs(query, outcome)
        unchecked = list_unchecked(missing, self._group.cluster.coverage)
        if outcome.missing_count:
            verdict, why = self._describe_failure(query, outcome)
            blocked = outcome.blocked_attempt
            is_undecided = bool(blocked and blocked.verdict == "may-fit")
            return OptionResult(name, verdict, risk, nodes, why, unchecked, undecided=is_undecided)
        missing.update(entry for entry in outcome.evaluation.missing_inputs if entry.decisive)
        unchecked = list_unchecked(missing, self._group.cluster.coverage)
        violations = list(self._goal.list_violations(query, outcome))
        if self._is_strict and (workload := outcome.workload) and workload.after < workload.desired:
            violations.append(
                messages.REPLICAS_UNREADY.format(ready=workload.after, desired=workload.desired)
            )
        if violations:
            why = messages.MISSES_GOAL.format(violations=messages.AND.join(violations))
            return OptionResult(name, "misses-goal", risk, nodes, why, unchecked)
        if self._is_strict and (degraded := self._list_degraded_workloads(outcome)):
            why = messages.OTHER_PODS_PENDING.format(workloads=format_list(map(str, degraded)))
            return OptionResult(name, "worse", risk, nodes, why, unchecked)
        sentences = [_describe_placement(outcome, nodes, evicted, is_certain=not unchecked)]
        if stopped_pods := self._list_pods_stopped_first(outcome):
            sentences.append(
                messages.ROLLOUT_STOPS_PODS.format(pods=format_pod_names(stopped_pods))
            )
        if deleted := [f"{c.ref.kind} {c.ref.name}" for c in changes if isinstance(c, Delete)]:
            sentences.append(messages.DELETES.format(objects=format_list(deleted)))
        all_harms = list(dict.fromkeys(self._list_harms(changes, manifest, query, outcome)))
        why, cost = " ".join(sentences), format_cost(all_harms)
        return OptionResult(
            name, "works", risk, nodes, why, unchecked, all_harms, cost, bool(unchecked)
        )

    def _list_degraded_workloads(self, outcome: ReplicaOutcome) -> list[Ref]:
        """Return the other workloads that end with fewer ready replicas, and desire more."""
        excluded = {self._group.controller, outcome.workload and outcome.workload.ref}
        return [
            workload.ref
            for workload in outcome.evaluation.list_workloads()
            if workload.ref not in excluded
            and workload.after < min(workload.before, workload.desired)
        ]

    def _describe_failure(self, query: PodQuery, outcome: ReplicaOutcome) -> tuple[Outcome, str]:
        missing_count = outcome.missing_count
        cause = messages.CONTROLLER_WAITS
        blocker = outcome.workload.blocker if outcome.workload else None
        if isinstance(blocker, RolloutPaused | VolumeAttachedElsewhere):
            cause = summaries.format_replacement_failure(blocker)
        elif outcome.blocked_attempt:
            blocked = PodQuery.from_attempt(query.manifest, outcome.blocked_attempt)
            if blocked.field_errors or (blocked.is_rejected and not outcome.scheduled_pods):
                return "invalid", _describe_refusal(blocked)
            cause = summaries.format_failure(blocked)
            cause += (
                f". {summaries.format_no_scale_up(blocked.scale_up)}" if blocked.scale_up else ""
            )
        total_count = missing_count + len(outcome.scheduled_pods)
        template = messages.POD_PENDING if total_count == 1 else messages.COPIES_PENDING
        why = template.format(
            pending=missing_count, total=total_count, cause=capitalize_first(cause)
        )
        return "worse" if missing_count > self._baseline_missing_count else "no-effect", why

    def _list_pods_stopped_first(self, outcome: ReplicaOutcome) -> list[Pod]:
        """Return the running replicas that the rollout deletes before it schedules any pod."""
        running_refs = {pod.ref for pod in self._group.running}
        log = takewhile(lambda entry: not isinstance(entry, PodScheduled), outcome.evaluation.log)
        return [
            entry.pod
            for entry in (log if outcome.scheduled_pods else ())
            if isinstance(entry, PodDeleted) and entry.reason is DeletionReason.SCALED_DOWN
            if entry.pod.ref in running_refs
        ]

    def _list_harms(
        self, changes: list[Change], manifest: Manifest, query: PodQuery, outcome: ReplicaOutcome
    ) -> Iterator[Harm]:
        before = self._group.cluster.store
        yield from detect_harms(manifest.obj, query.manifest.obj, before)
        for ref in dict.fromkeys(c.ref for c in changes if not isinstance(c, Create)):
            if ref != manifest.obj.ref and (original := before.find(ref)):
                yield from detect_harms(original, query.cluster.store.find(ref), before)
        # The strategy or the replica count accounts for the pods that a controller deletes.
        causes = set(DeletionReason) - {DeletionReason.SCALED_DOWN, DeletionReason.PREEMPTED}
        deleted_pods = [
            pod for pod in outcome.evaluation.list_removed_pods(*causes) if pod.spec.node_name
        ]
        yield from harms.list_deletion_harms(deleted_pods)
        yield from harms.list_preemption_harms(
            outcome.evaluation.list_removed_pods(DeletionReason.PREEMPTED)
        )


def _describe_refusal(query: PodQuery) -> str:
    if not query.field_errors:
        return messages.OVER_QUOTA.format(violation=query.quota_violations[0])
    error = query.field_errors[0]
    return messages.REFUSED.format(path=format_field_path(error.path), cause=error.cause)


def _list_target_nodes(attempt: SchedulingAttempt) -> list[str]:
    return attempt.cluster.nodes.list_names(attempt.confirmed_nodes or attempt.cycle.target_nodes)


def _list_nodes(outcome: ReplicaOutcome) -> list[str]:
    """Return the nodes that a single pod can be scheduled on, or those that the replicas run on."""
    pods = outcome.scheduled_pods
    if len(pods) == 1 and not outcome.missing_count and (attempts := outcome.list_attempts()):
        return _list_target_nodes(attempts[0])
    if outcome.workload and not (pods or outcome.missing_count):
        pods = outcome.workload.running_pods
    return sorted({pod.spec.node_name for pod in pods})


def _collect_missing_inputs(query: PodQuery, outcome: ReplicaOutcome) -> MissingInputs:
    attempts = filter(None, (query, *outcome.list_attempts(), outcome.blocked_attempt))
    uncertain_attempts = (attempt for attempt in attempts if attempt.verdict == "may-fit")
    return MissingInputs(m for attempt in uncertain_attempts for m in attempt.missing if m.decisive)


def _describe_placement(
    outcome: ReplicaOutcome, nodes: list[str], evicted: list[Pod], *, is_certain: bool
) -> str:
    pod_count = len(outcome.scheduled_pods)
    if not pod_count:
        return messages.NO_REPLICA_WAITS
    pools = {e.node: e.pool for e in outcome.evaluation.log if isinstance(e, ScaledUp)}
    names = (messages.NEW_NODE.format(pool=pools[n]) if n in pools else n for n in nodes)
    copies = messages.EACH_COPY.format(copies=pluralize(pod_count, "copy", "copies"))
    return (messages.SCHEDULED if is_certain else messages.MAY_BE_SCHEDULED).format(
        subject=messages.THE_POD if pod_count == 1 else copies,
        nodes=format_list(dict.fromkeys(names), conjunction="or"),
        evictions=messages.EVICTIONS.format(pods=format_pod_names(evicted)) if evicted else "",
    )
