"""The generator of the rule reference in docs/lint.md. Run this module to update that file."""

from podfit.analysis.lint.runner import RULES
from tests.support import ROOT

REFERENCE_PATH = ROOT / "docs" / "lint.md"
GENERATED_MARKER = (
    "<!-- Generated from the rules. To update: python -m tests.analysis.lint.reference -->\n"
)


def render_reference():
    lines = ["", "| Rule | Severity | Needs nodes | Finds |", "|---|---|---|---|"]
    for rule in RULES:
        needs_nodes = "yes" if rule.basis == "nodes" else "no"
        lines.append(
            f"| [`{rule.name}`](#{rule.name}) | {rule.severity} | {needs_nodes} | {rule.title} |"
        )
    for rule in RULES:
        lines += ["", f"### {rule.name}", "", f"**{rule.title}.** {rule.explanation}"]
    return (
        REFERENCE_PATH.read_text().partition(GENERATED_MARKER)[0]
        + GENERATED_MARKER
        + "\n".join(lines)
        + "\n"
    )


if __name__ == "__main__":
    REFERENCE_PATH.write_text(render_reference())
