"""The view of an explain response."""

from collections import Counter

from msgspec import structs

from podfit.formatting import pluralize
from podfit.report import explanation, fixes, holds, overview, placement
from podfit.report.grid import build_grid
from podfit.results.explain import Explanation
from podfit.service.explain import ExplainResponse
from podfit.service.request import Cluster
from podfit.web.bridge.requests import Focus
from podfit.web.bridge.views.common import View, build_unchecked_views, filter_steps
from podfit.web.bridge.views.fix_cards import build_fix_card


def build_explain_view(response: ExplainResponse, cluster: Cluster, focus: Focus) -> View:
    """Return the overview, and the pod of `focus` in full: by default, the most urgent one."""
    results = response.result
    if not results:
        return {
            "kind": "idle",
            "headline": response.empty_message,
            "nodes": pluralize(len(cluster.nodes), "node"),
            "unchecked": build_unchecked_views(response.unchecked_pods),
        }
    duplicate_counts = Counter(result.same_as for result in results)
    summary = response.overview
    index = focus.pod
    if index is None or index >= len(results):
        index = summary.entries[0].index
    siblings = {
        i
        for entry in summary.entries
        if index in entry.result_indexes
        for i in entry.result_indexes
    }
    result = results[index]
    return {
        "kind": "explain",
        "pods": [
            {
                "index": i,
                "name": sibling.name,
                "verdict": sibling.verdict,
                "alike": duplicate_counts[sibling.name],
                "findings": _list_severities(sibling),
            }
            for i, sibling in enumerate(results)
            if i in siblings
        ],
        "overview": _build_overview(response) if summary.has_multiple_results else None,
        "placement": placement.list_sections(result),
        "index": index,
        "verdict": result.verdict,
        "tone": explanation.get_style(result),
        "headline": explanation.format_headline(result),
        "notes": list(
            explanation.iter_notes(result, [r.name for r in results if r.same_as == result.name])
        ),
        "headings": {
            "preferences": explanation.format_preferences_heading(result) if result.fits else "",
            "steps": holds.STEPS_HEADING,
            "hints": fixes.HINTS_HEADING,
            "fixes": fixes.FIXES_HEADING,
            "non_fixes": fixes.NON_FIXES_HEADING,
            "event": explanation.EVENT_HEADING,
        },
        "grid": build_grid(result, name_filter=focus.node, all_nodes=focus.everything),
        "preferences": result.preferences,
        "fixes": [
            build_fix_card(fix, result.name.partition("/")[0], cluster) for fix in result.fixes
        ],
        "non_fixes": result.non_fixes,
        "hold": result.hold and {"next_steps": filter_steps(result.hold.next_steps)},
        "hints": result.hints,
        "cut_short": fixes.BUDGET_EXHAUSTED_NOTE if result.search_cut_short else None,
        "findings": result.findings,
        "unchecked": build_unchecked_views(
            [*holds.list_unchecked_inputs(result), *response.skipped_resources]
        ),
        "event": result.event,
        "cross_check": result.cross_check,
        "other_event": explanation.format_observed_event(result),
    }


def _list_severities(result: Explanation) -> list[str]:
    return [finding.severity for finding in result.findings]


def _build_overview(response: ExplainResponse) -> View:
    summary, results = response.overview, response.result
    return {
        "headline": overview.format_headline(summary),
        "shared": list(overview.iter_shared_causes(summary)),
        "columns": overview.COLUMNS,
        "rows": [
            {**structs.asdict(row), "findings": _list_severities(results[row.index])}
            for row in overview.build_rows(summary)
        ],
    }
