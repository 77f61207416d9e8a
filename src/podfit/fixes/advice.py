"""The fixes, non-fixes and hints for a pod that cannot be scheduled."""

import math
from dataclasses import replace

from msgspec import Struct

from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.errors import InputError
from podfit.fixes import fallback_hints
from podfit.fixes.budget import estimate_attempt_weight
from podfit.fixes.edit import Impact, build_changes
from podfit.fixes.formatting import FormattedFix, build_fix, list_harmless_first
from podfit.fixes.hint import Hint
from podfit.fixes.hints import nodes
from podfit.fixes.hints.registry import collect_hints
from podfit.fixes.non_fixes import find_non_fixes
from podfit.fixes.pending_goal import PendingGoal, ReplicaTrial
from podfit.fixes.pools.candidates import suggest_pool_edit
from podfit.fixes.replica_group import ReplicaGroup
from podfit.fixes.search import search_fixes
from podfit.manifest import patches, text_editor
from podfit.manifest.document import Manifest
from podfit.messages import fixes as messages
from podfit.results.explain import Fix, NonFix
from podfit.scheduler.cluster import Cluster
from podfit.simulation.changes import list_operations, parse_change


class Advice(Struct, frozen=True):
    fixes: list[FormattedFix]
    non_fixes: list[NonFix]
    hints: list[Hint]
    budget_exhausted: bool


def build_advice(
    query: PodQuery, cluster: Cluster, diagnosis: Diagnosis, *, first_fix_only: bool = False
) -> Advice:
    """Return the advice for `query`, which was built from `cluster`."""
    if estimate_attempt_weight(query.pod) == math.inf:
        return Advice([], [], [], budget_exhausted=True)
    group = ReplicaGroup(query, cluster)
    goal = PendingGoal(group, diagnosis, first_fix_only=first_fix_only)
    trials = search_fixes(goal)
    results = [(trial, _format_trial(trial, group)) for trial in trials]
    withheld = list_harmless_first(
        formatted.fix for _, formatted in results if fallback_hints.is_generated(formatted, group)
    )
    cause_hints = collect_hints(query, diagnosis)
    offered = [
        (trial, formatted)
        for trial, formatted in sorted(results, key=lambda result: _get_sort_key(*result))
        if not (formatted.fix in withheld or (withheld and trial.cost.drastic))
        and not (cause_hints and trial.is_workaround)
    ]
    fixes = [formatted for _, formatted in offered]
    if query.scale_up_pool:  # The pod only has to wait for its node.
        return Advice(fixes, [], [], budget_exhausted=False)
    harmless = [trial for trial, formatted in offered if not formatted.fix.harms]
    is_incomplete = first_fix_only or goal.budget.was_exceeded
    subjects = {subject for trial in trials for subject in trial.subjects}
    non_fixes = [] if first_fix_only else find_non_fixes(query, goal.prober, diagnosis, subjects)
    if harmless and trials[0] is harmless[0] and trials[0].corrects_mistake and not withheld:
        return Advice(fixes, non_fixes, [], is_incomplete)
    hints = [*fallback_hints.iter_generator_hints(withheld, group), *cause_hints]
    costs = (trial.cost for trial, formatted in results if not formatted.fix.harms)
    if not any(cost.impact <= Impact.SAME_POOL and not cost.drastic for cost in costs):
        hints += suggest_pool_edit(query, goal.prober)
    if not (hints or any(trial.resolved_count and not trial.cost.drastic for trial in harmless)):
        hints = list(fallback_hints.list_fallback_hints(query, diagnosis))
    hints += nodes.suggest_higher_density(diagnosis)
    return Advice(fixes, non_fixes, hints, is_incomplete)


def _get_sort_key(trial: ReplicaTrial, formatted: FormattedFix) -> tuple[bool, bool]:
    return any(edit.copies_typo for edit in trial.edits), bool(formatted.fix.harms)


def _format_trial(trial: ReplicaTrial, group: ReplicaGroup) -> FormattedFix:
    """The fix targets the owner's template if the input has that, and otherwise the pod."""
    probe, cluster = trial.probe, group.cluster
    manifest = (group.template or group.manifest) if probe else group.simulated_workload
    assert manifest, "a trial without a probe edits a workload"
    trial = replace(trial, changes=build_changes(trial.edits, manifest, cluster))
    if probe and probe.passes:
        fix = replace(build_fix(trial, cluster, probe.query), pool=probe.pool)
    else:
        fix = build_fix(trial, cluster, next(iter(trial.outcome.list_attempts()), None))
        running_refs = {pod.ref for pod in group.running}
        new_pods = (pod for pod in trial.outcome.scheduled_pods if pod.ref not in running_refs)
        node_names = sorted({pod.spec.node_name for pod in new_pods})
        fix = replace(fix, nodes=node_names, at_once=False)
    fix = replace(
        fix,
        places=trial.resolved_count,
        of=trial.failures_before,
        still_waiting=trial.failures_after,
    )
    return FormattedFix(fix, trial.changes, manifest, cluster)


def render_fixed_source(manifest: Manifest, fix: Fix) -> str:
    """Return the whole source file of `manifest`, with `fix` applied."""
    if not manifest.location.source_file:
        raise InputError(messages.MANIFEST_REQUIRED)
    changes = (parse_change(change, manifest.obj.namespace) for change in fix.changes)
    patch = list_operations(manifest.obj.ref, changes)
    return text_editor.render_before_and_after(manifest, patches.apply_patch(manifest.data, patch))[
        1
    ]
