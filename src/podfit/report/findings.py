"""The text report of lint findings and rules."""

from collections import Counter
from collections.abc import Sequence

from podfit.analysis.lint.rule import Rule
from podfit.formatting import format_list, pluralize
from podfit.report.coverage import format_unchecked
from podfit.report.writer import Style, TextWriter
from podfit.results.lint import Finding, LintReport

_STYLE_BY_SEVERITY: dict[str, Style] = {"error": "bad", "warning": "unsure", "note": "dim"}


def write_refused(writer: TextWriter, findings: Sequence[Finding]) -> None:
    if findings:
        writer.write_heading("Refused by the API server")
        write_findings(writer, findings)


def write_findings(writer: TextWriter, findings: Sequence[Finding], indent: int = 2) -> None:
    for finding in findings:
        location = ":".join(str(part) for part in (finding.file, finding.line) if part)
        style = _STYLE_BY_SEVERITY[finding.severity]
        writer.write_text(
            f"{location}{': ' if location else ''}{finding.severity} [{finding.rule}]",
            indent,
            style=style,
        )
        writer.write_text(finding.message, indent + 2)
        if finding.help:
            writer.write_text(finding.help, indent + 2)


def format_summary(report: LintReport) -> str:
    severity_counts = Counter[str](finding.severity for finding in report.findings)
    counts_text = format_list(
        pluralize(severity_counts[severity], severity)
        for severity in _STYLE_BY_SEVERITY
        if severity_counts[severity]
    )
    if not report.workloads and not counts_text:
        return "No findings: the input has no pod or workload."
    against = f", against {pluralize(report.nodes, 'node')}" if report.nodes else ""
    ignored = f" {pluralize(report.ignored, 'finding')} ignored." if report.ignored else ""
    if not report.workloads:
        return f"{counts_text}; the input has no pod or workload.{ignored}"
    return (
        f"{counts_text or 'No findings'} in {pluralize(len(report.workloads), 'workload')} "
        f"({pluralize(len(report.rules), 'rule')}{against}).{ignored}"
    )


def write_report(writer: TextWriter, report: LintReport) -> None:
    for finding in report.findings:
        writer.write_blank_line()
        write_findings(writer, [finding], indent=0)
    writer.write_blank_line()
    writer.write_text(format_summary(report), style="bold" if report.findings else "good")
    if report.workloads and not report.findings:
        writer.write_text(
            "Covered: node and pod rules, spreads, tolerations, GPUs, units, claims in rolling "
            "updates, budgets, and the spelling and validity of scheduling fields. Whether "
            "there is room for the pods is a question for podfit explain."
        )
    if report.unchecked:
        writer.write_heading("Not covered")
    for entry in report.unchecked:
        writer.write_text(format_unchecked(entry), 2)
        writer.write_commands([entry.how], 4, style="dim")


def write_rules(writer: TextWriter, rules: Sequence[Rule]) -> None:
    width = max(len(rule.name) for rule in rules) + 2
    for rule in rules:
        label = f"{rule.name:{width}}{rule.severity}"
        writer.write_text(rule.title, width + len("warning  "), label=label)
