"""The view of a try response."""

from podfit.report import options as report
from podfit.service.try_options import TryResponse
from podfit.web.bridge.views.common import View, build_unchecked_views


def build_try_view(response: TryResponse) -> View:
    result = response.result
    headline, style = report.format_headline(result)
    return {
        "kind": "try",
        "tone": style,
        "headline": headline,
        "notes": report.list_notes(result),
        "options": [
            {
                "name": report.format_title(option),
                "outcome": option.outcome,
                "tone": report.get_style(option),
                "why": option.why,
                "risk": report.format_risk(option),
                "best": option.name == result.best and not option.harms,
            }
            for option in result.options
        ],
        "unchecked": build_unchecked_views(report.list_unchecked_inputs(result)),
    }
