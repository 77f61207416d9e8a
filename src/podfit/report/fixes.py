"""The text of fixes, hints and ineffective changes."""

from collections.abc import Callable, Sequence

from podfit.formatting import format_list, pluralize
from podfit.report.writer import Style, TextWriter
from podfit.results.explain import Explanation, Fix, Hint

_INDENT = 5
RISK_LABELS = {
    "safe": "corrects a mistake",
    "weakens": "the pod gives something up",
    "cluster": "changes the cluster",
    "disruptive": "disrupts running pods",
}
HINTS_HEADING = "Likely remedy (untried: podfit cannot simulate it)"
FIXES_HEADING = "Fixes, each tried on a copy of this cluster"
NON_FIXES_HEADING = "Looks like a fix, and is not"
LAST_RESORT_LABEL = "Last resort"
BUDGET_EXHAUSTED_NOTE = "The search for fixes stopped at its budget, so there may be others."
_DIFF_STYLES: dict[str, Style] = {"+": "good", "-": "bad"}


def _dedent_diff(diff: list[str]) -> list[str]:
    """Remove the indentation common to all lines of `diff`, which is deep in a pod template."""
    code = [line[1:] for line in diff if not line.startswith("@@") and line[1:].strip()]
    margin = min((len(line) - len(line.lstrip(" ")) for line in code), default=0)
    return [line if line.startswith("@@") else f"{line[0]} {line[1 + margin :]}" for line in diff]


def prefix_cost(summary: str, cost: str) -> str:
    """Put `cost` first, so that no line break or truncation shows `summary` without it."""
    return f"{cost}: {summary}" if cost else summary


def format_title(fix: Fix) -> str:
    return prefix_cost(fix.summary, fix.cost)


def format_placed_count(fix: Fix) -> str:
    verb = "may place" if fix.verdict == "may-fit" else "places"
    return f"{verb} {fix.places:,} of {fix.of:,}"


def _format_dropped_replicas(fix: Fix) -> str:
    return f"does without {pluralize(fix.of - fix.still_waiting, 'replica')}"


def format_brief(fix: Fix) -> str:
    """Return the title of `fix`, with its replica count unless it certainly schedules one pod."""
    title = format_title(fix)
    if not fix.places:
        return f"{title}. This {_format_dropped_replicas(fix)}."
    is_plain = fix.of == fix.places == 1 and fix.verdict != "may-fit"
    return f"{title}." if is_plain else f"{title}. This {format_placed_count(fix)}."


def format_placement(fix: Fix) -> str:
    """Return where `fix` schedules the pods, as a clause that follows its risk label."""
    nodes = format_list(fix.nodes, conjunction="or")
    if not fix.places:
        return f"{_format_dropped_replicas(fix)}."
    if fix.of > 1:
        destination = f"pool {fix.pool} adds a node" if fix.pool else f"the first goes to {nodes}"
        destination_suffix = f", and {destination}" if fix.pool or nodes else ""
        return f"{format_placed_count(fix)} waiting pods{destination_suffix}."
    if fix.pool:
        return f"pool {fix.pool} then adds a node for it."
    verb = "as far as could be checked, may fit" if fix.verdict == "may-fit" else "lands on"
    return f"{verb} {nodes}."


def format_plan_placement(fix: Fix) -> str:
    """Like `format_placement`, for a plan, where `fix.nodes` covers all replicas."""
    if not (fix.places and fix.nodes) or fix.pool:
        return format_placement(fix)
    prefix = f"{format_placed_count(fix)} waiting pods, and " if fix.of > 1 else ""
    return f"{prefix}the workload then runs on {format_list(fix.nodes)}."


def _write_diff(writer: TextWriter, fix: Fix, indent: int) -> None:
    for line in _dedent_diff(fix.diff):
        writer.write_verbatim([line], indent, style=_DIFF_STYLES.get(line[0], "dim"))


def write_fix(
    writer: TextWriter,
    number: int,
    fix: Fix,
    format_effect: Callable[[Fix], str] = format_placement,
) -> None:
    writer.write_text(format_title(fix), _INDENT, label=f"  {number}", style="bold")
    writer.write_text(f"{RISK_LABELS[fix.risk].capitalize()}; {format_effect(fix)}", _INDENT)
    for text in filter(None, (fix.gives_up, fix.note)):
        writer.write_text(text, _INDENT)
    _write_diff(writer, fix, _INDENT + 2)
    writer.write_commands(fix.commands, _INDENT + 2)


def write_best_fix(writer: TextWriter, result: Explanation) -> None:
    """Write the hints, and the commands or diff of the best fix."""
    for hint in result.hints:
        writer.write_text(f"Likely remedy (untried): {hint.text}", 2, hanging_indent=2)
        writer.write_commands([hint.command], 4)
    for fix in result.fixes[:1]:
        label = f"Best of {len(result.fixes)} fixes" if result.fixes[1:] else "Fix"
        prefix = f"{LAST_RESORT_LABEL}." if fix.harms else f"{label}:"
        sentences = (f"{prefix} {format_brief(fix)}", fix.gives_up, fix.note)
        writer.write_text(" ".join(filter(None, sentences)), 2, hanging_indent=2)
        if fix.commands:
            writer.write_commands(fix.commands, 4)
        else:
            _write_diff(writer, fix, 4)


def write_hints(writer: TextWriter, hints: Sequence[Hint]) -> None:
    if hints:
        writer.write_heading(HINTS_HEADING)
    for hint in hints:
        writer.write_text(hint.text, 2)
        writer.write_commands([hint.command], 4)


def write_fixes(writer: TextWriter, result: Explanation) -> None:
    write_hints(writer, result.hints)
    if result.fixes:
        writer.write_heading(FIXES_HEADING)
    for number, fix in enumerate(result.fixes, 1):
        write_fix(writer, number, fix)
    if result.search_cut_short:
        writer.write_text(BUDGET_EXHAUSTED_NOTE, 2, style="dim")
    if result.non_fixes:
        writer.write_heading(NON_FIXES_HEADING)
    for non_fix in result.non_fixes:
        writer.write_text(non_fix.summary, 2)
        writer.write_text(non_fix.why, _INDENT, style="dim")
