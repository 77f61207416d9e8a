"""From a verified trial to the public `Fix`, with its text, diff and commands."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from podfit.fixes import commands
from podfit.fixes.edit import list_harms
from podfit.fixes.trial import SideEffects, Trial
from podfit.formatting import format_list, lowercase_first, pluralize
from podfit.kube.commands import merge_commands, render_commands
from podfit.kube.model.pod import Pod
from podfit.manifest import diffs, patches
from podfit.manifest.document import Manifest
from podfit.messages import fixes as messages
from podfit.results import harms
from podfit.results.changes import RISKS, Risk
from podfit.results.explain import Fix
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import format_pod_names
from podfit.scheduler.preemption import iter_pdb_violations
from podfit.simulation.changes import Change, Patch, is_patch_of, list_operations, serialize_change
from podfit.simulation.scheduling_attempt import SchedulingAttempt


def build_fix(trial: Trial, cluster: Cluster, attempt: SchedulingAttempt | None = None) -> Fix:
    """Return the fix without a manifest's diff and commands. `attempt` is of a fixed pod."""
    edits = trial.edits
    eviction = attempt.cycle.preemption.candidate if attempt else None
    victims = trial.effects.preempted_pods or (eviction.victims if eviction else ())
    risks: list[Risk] = ["disruptive"] if victims else [edit.risk for edit in edits]
    tradeoffs = (
        *(edit.tradeoff for edit in edits),
        _describe_preemption(victims, attempt.cluster if attempt else cluster),
        *_describe_side_effects(trial.effects),
    )
    first_summary, *other_summaries = dict.fromkeys(edit.summary for edit in edits)
    nodes = (
        attempt.cluster.nodes.list_names(attempt.confirmed_nodes or attempt.cycle.target_nodes)
        if attempt
        else []
    )
    return Fix(
        summary=messages.AND.join([first_summary, *map(lowercase_first, other_summaries)]),
        risk=max(risks, key=RISKS.index),
        nodes=nodes,
        changes=list(map(serialize_change, trial.changes)),
        verdict=attempt.verdict if attempt else "fits",
        gives_up=" ".join(dict.fromkeys(filter(None, tradeoffs))),
        diff=[],
        commands=render_commands(
            (command for edit in edits for command in edit.commands), cluster.coverage.connection
        ),
        note="",
        restarts=trial.effects.restart_count,
        drastic=trial.cost.drastic,
        harms=list_harms(
            edits, [*harms.list_preemption_harms(victims), *trial.effects.list_harms()]
        ),
    )


def _describe_preemption(victims: Sequence[Pod], cluster: Cluster) -> str:
    if not victims:
        return ""
    budgets = sorted({budget.name for _, budget in iter_pdb_violations(victims, cluster)})
    template = messages.PREEMPTS_AGAINST_BUDGET if budgets else messages.PREEMPTS
    return template.format(pods=format_pod_names(victims), budgets=format_list(budgets))


def _describe_side_effects(effects: SideEffects) -> Iterator[str]:
    if effects.stranded_pods:
        yield messages.STRANDS.format(pods=format_pod_names(effects.stranded_pods))
    if effects.restart_count:
        is_simulated = effects.is_rollout_simulated
        template = messages.RESTARTS if is_simulated else messages.RESTARTS_NOT_SIMULATED
        yield template.format(replicas=pluralize(effects.restart_count, messages.RUNNING_REPLICA))
    if effects.has_requeue_delay:
        yield messages.REQUEUE_DELAY
    if effects.violated_budgets:
        yield messages.VIOLATES_BUDGET.format(budgets=format_list(effects.violated_budgets))


class FormattedFix:
    """A fix with the diff and commands for `manifest`. It can be retargeted to another replica."""

    def __init__(
        self, fix: Fix, changes: Sequence[Change], manifest: Manifest, cluster: Cluster
    ) -> None:
        self.target, self._cluster = manifest.obj.ref, cluster
        self._base_fix, self._changes = fix, changes
        self.patch = list_operations(self.target, changes)
        file_patch = commands.exclude_resume(manifest, self.patch)
        patched = patches.apply_patch(manifest.data, file_patch) if file_patch else None
        self._diff = diffs.build_diff(manifest, patched) if patched else []
        self.fix = self.retarget(manifest)

    def retarget(self, manifest: Manifest) -> Fix:
        """Return the fix with `manifest` in place of `target`."""
        if not self.patch:
            return self._base_fix
        fix, ref, connection = self._base_fix, manifest.obj.ref, self._cluster.coverage.connection
        steps = commands.build_apply_steps(manifest, self.patch, self._cluster)
        return replace(
            fix,
            changes=[
                serialize_change(Patch(ref, self.patch) if is_patch_of(self.target, c) else c)
                for c in self._changes
            ],
            diff=diffs.format_diff(self._diff, ref),
            commands=merge_commands([*render_commands(steps.commands, connection), *fix.commands]),
            note=steps.note,
            harms=list(dict.fromkeys([*fix.harms, *steps.harms])),
            manifest_command=steps.manifest_command.render(connection)
            if steps.manifest_command
            else "",
        )


def list_harmless_first(fixes: Iterable[Fix]) -> list[Fix]:
    return sorted(fixes, key=lambda fix: bool(fix.harms))
