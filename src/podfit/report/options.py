"""The text report of `podfit try`, and the sentences that the web UI shares."""

from podfit.kube.store.missing_inputs import Unchecked
from podfit.report.coverage import write_unchecked
from podfit.report.fixes import RISK_LABELS, prefix_cost
from podfit.report.writer import Style, TextWriter
from podfit.results.options import OptionResult, OptionsReport

_INDENT = 15
_STYLE_BY_OUTCOME: dict[str, Style] = {"works": "good", "worse": "bad", "invalid": "bad"}


def format_headline(report: OptionsReport) -> tuple[str, Style]:
    working = [option for option in report.options if option.outcome == "works"]
    if working and all(option.harms for option in working):
        text = f"Each option that works for {report.name} has a cost."
        return f"{text} The best of them: {report.best}", "unsure"
    if report.best and all(option.undecided or option.harms for option in working):
        return f"Best for {report.name}: {report.best}, but not all could be checked.", "unsure"
    if report.best:
        return f"Best for {report.name}: {report.best}", "good"
    if any(option.undecided for option in report.options):
        return f"The input does not tell whether an option works for {report.name}.", "unsure"
    return f"No option works for {report.name}.", "bad"


def list_notes(report: OptionsReport) -> list[str]:
    return [f"The goal is that it {report.goal}.", f"As it is: {report.baseline}"]


def get_style(option: OptionResult) -> Style:
    return "unsure" if option.harms else _STYLE_BY_OUTCOME.get(option.outcome, "unsure")


def format_title(option: OptionResult) -> str:
    return prefix_cost(option.name, option.cost)


def format_risk(option: OptionResult) -> str:
    """Return the risk of `option` as a sentence, or "" if it does not work."""
    label = "nothing is given up" if option.risk == "safe" else RISK_LABELS[option.risk]
    return f"Risk: {option.risk} ({label})." if option.outcome == "works" else ""


def list_unchecked_inputs(report: OptionsReport) -> list[Unchecked]:
    return list(dict.fromkeys(entry for option in report.options for entry in option.unchecked))


def write_options(writer: TextWriter, report: OptionsReport) -> None:
    text, style = format_headline(report)
    writer.write_text(text, style=style)
    for note in list_notes(report):
        writer.write_text(note)
    for option in report.options:
        writer.write_blank_line()
        writer.write_text(
            format_title(option), _INDENT, label=f"  {option.outcome}", style=get_style(option)
        )
        writer.write_text(option.why, _INDENT)
        if risk_text := format_risk(option):
            writer.write_text(risk_text, _INDENT, style="dim")
    write_unchecked(writer, list_unchecked_inputs(report))
