"""The view of a fix."""

from collections.abc import Callable
from dataclasses import dataclass

from podfit.formatting import capitalize_first
from podfit.report.fixes import RISK_LABELS, format_placement, format_title
from podfit.results.changes import Risk
from podfit.results.explain import Fix
from podfit.service.editor.text_edits import diff_cluster_changes
from podfit.service.request import Cluster

_MAX_DIFF_LINES = 60


@dataclass(frozen=True)
class FixCard:
    summary: str
    """The summary, prefixed with the cost if there is one."""
    is_harmful: bool
    risk: Risk
    risk_words: str
    remarks: list[str]
    diff: list[str]
    cluster_diff: list[str]
    """The diff of objects other than the pod, which `diff` omits."""
    commands: list[str]
    can_apply: bool
    """False if the fix needs a rollout, which the inputs' text cannot represent."""


def build_fix_card(
    fix: Fix,
    namespace: str,
    cluster: Cluster,
    format_effect: Callable[[Fix], str] = format_placement,
) -> FixCard:
    placement = capitalize_first(format_effect(fix)) if fix.nodes or fix.pool else ""
    lines = list(diff_cluster_changes(fix.changes[:_MAX_DIFF_LINES], namespace, cluster))
    if len(lines) > _MAX_DIFF_LINES:
        lines[_MAX_DIFF_LINES:] = [f"@@ and {len(lines) - _MAX_DIFF_LINES:,} more lines"]
    notes = list(filter(None, (placement, fix.gives_up, fix.note)))
    commands = fix.commands
    risk_label = RISK_LABELS[fix.risk].capitalize()
    title, is_harmful = format_title(fix), bool(fix.harms)
    return FixCard(
        title, is_harmful, fix.risk, risk_label, notes, fix.diff, lines, commands, fix.at_once
    )


def build_outage_card(fix: Fix) -> FixCard:
    """Return a card with no Apply and no nodes, since an outage's fix spans many workloads."""
    notes = list(filter(None, (fix.note, fix.gives_up)))
    title, risk_label = format_title(fix), RISK_LABELS[fix.risk].capitalize()
    return FixCard(title, bool(fix.harms), fix.risk, risk_label, notes, [], [], fix.commands, False)
