"""The text of `podfit practice`, and the sentences that the web UI shares."""

from collections.abc import Sequence

from podfit.formatting import format_list, pluralize
from podfit.practice import TOPICS, Exam, Exercise, Grade, Problem, Solution
from podfit.practice.mock_exam import GradedAnswer
from podfit.practice.progress import READY_PERCENT, Readiness
from podfit.practice.solution import EvaluatedOption
from podfit.practice.view import NodeView
from podfit.report.fixes import RISK_LABELS
from podfit.report.writer import Style, TextWriter

_OPTION_INDENT = 5
_OUTCOME_LABELS: dict[str, tuple[str, Style]] = {
    "no-effect": ("Does not help", "unsure"),
    "misses-goal": ("Misses the goal", "unsure"),
    "worse": ("Makes it worse", "bad"),
    "invalid": ("Is refused", "bad"),
}
_RISK_LABELS = RISK_LABELS | {"safe": "nothing is given up"}


def format_duration(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(round(seconds), 0), 60))


def _write_node(writer: TextWriter, node: NodeView, indent: int) -> None:
    lines = [
        ", ".join(node.labels),
        "cordoned" if node.cordoned else "",
        *(f"taint {taint}" for taint in node.taints),
        ", ".join(node.room),
        *(f"runs {pod}" for pod in node.pods),
    ]
    for i, line in enumerate([*filter(None, lines)] or ["empty"]):
        writer.write_text(line, indent, label="" if i else f"  {node.name}", hanging_indent=2)


def write_problem(writer: TextWriter, problem: Problem, position: str) -> None:
    writer.write_heading(f"{position}: {problem.title}")
    writer.write_text(problem.situation)
    writer.write_heading("Nodes (each also has the label kubernetes.io/hostname)")
    for node in problem.nodes:
        _write_node(writer, node, max(len(node.name) for node in problem.nodes) + 4)
    if problem.others:
        writer.write_heading("Also in the cluster")
        for line in problem.others:
            writer.write_text(line, 2, hanging_indent=2)
    writer.write_heading("The pod")
    writer.write_verbatim(problem.pod.splitlines(), 2)
    writer.write_heading(problem.status)
    if problem.event:
        writer.write_text(problem.event, 2)
    writer.write_heading(f"Goal: {problem.goal}")
    writer.write_text(problem.question)
    writer.write_blank_line()
    for option in problem.options:
        writer.write_text(option.text, _OPTION_INDENT, label=f"  {option.letter}")


def format_option_result(option: EvaluatedOption, best: str) -> tuple[str, Style]:
    if option.outcome != "works":
        return _OUTCOME_LABELS[option.outcome]
    if option.letter == best:
        return f"Best: works ({_RISK_LABELS[option.risk]})", "good"
    return f"Works, at more risk ({_RISK_LABELS[option.risk]})", "unsure"


def format_answer_result(solution: Solution, answer: str | None) -> tuple[str, Style]:
    if answer == solution.best:
        return f"Right: {answer} is best.", "good"
    chosen = f"Not {answer}" if answer else "Not answered"
    return f"{chosen}: {solution.best} is best.", "bad"


def format_rationale(option: EvaluatedOption) -> str:
    return f"Why it tempts: {option.tempts}"


def format_exam_result(grade: Grade) -> tuple[str, Style]:
    score = f"{grade.right} of {grade.total} right, with a pass mark of {grade.pass_mark}."
    return (f"Passed: {score}", "good") if grade.passed else (f"Not passed: {score}", "bad")


def format_graded_answer(mark: GradedAnswer) -> str:
    return "right" if mark.correct else "wrong" if mark.given else "no answer"


def format_readiness(topic: Readiness) -> str:
    untried = topic.total - topic.right - topic.missed
    parts = [
        f"{topic.right} of {topic.total} right",
        f"{topic.missed} missed" if topic.missed else "",
        f"{untried} untried" if untried else "",
    ]
    return ", ".join(filter(None, parts))


def write_solution(writer: TextWriter, solution: Solution, answer: str | None) -> None:
    headline, style = format_answer_result(solution, answer)
    writer.write_text(headline, style=style)
    writer.write_text(f"Goal: {solution.goal}")
    for option in solution.options:
        result, style = format_option_result(option, solution.best)
        writer.write_blank_line()
        writer.write_text(option.text, _OPTION_INDENT, label=f"  {option.letter}", style="bold")
        writer.write_text(format_rationale(option), _OPTION_INDENT)
        writer.write_text(f"{result}. {option.why}", _OPTION_INDENT, style=style)
    writer.write_heading("The trap")
    writer.write_text(solution.trap, 2)
    writer.write_heading("Key terms")
    for term in solution.terms:
        writer.write_text(f"{term.term}: {term.meaning}", 2, hanging_indent=2)
    writer.write_blank_line()
    writer.write_text(f"Again: podfit practice {solution.name} --seed {solution.seed}", style="dim")


def write_exam_rules(writer: TextWriter, exam: Exam) -> None:
    writer.write_text(
        f"Mock exam: {pluralize(len(exam.exercises), 'exercise')} in "
        f"{pluralize(exam.seconds // 60, 'minute')}. {exam.pass_mark} right is a pass. "
        "The answers are shown at the end, and a late one does not count."
    )


def write_grade(writer: TextWriter, exam: Exam, grade: Grade) -> None:
    headline, style = format_exam_result(grade)
    writer.write_text(headline, style=style)
    for number, mark in enumerate(grade.marks, 1):
        writer.write_text(mark.title, 17, label=f"  {number:>2}  {format_graded_answer(mark)}")
    writer.write_text(f"Again: podfit practice --exam --seed {exam.seed}", style="dim")


def write_readiness(writer: TextWriter, topics: Sequence[Readiness]) -> None:
    writer.write_heading(f"Readiness (ready is {READY_PERCENT}% right, by your latest answers)")
    for topic in topics:
        text = f"{format_readiness(topic)}, ready" if topic.ready else format_readiness(topic)
        writer.write_text(
            text, 16, label=f"  {topic.topic}", style="good" if topic.ready else "plain"
        )
    if missed_topics := [topic.topic for topic in topics if topic.missed]:
        writer.write_text(
            f"Missed exercises come back first, in {format_list(missed_topics, limit=len(topics))}."
        )


def write_exercise_list(writer: TextWriter, exercises: Sequence[Exercise]) -> None:
    indent = max(len(exercise.name) for exercise in exercises) + 4
    for topic in dict.fromkeys(exercise.topic for exercise in exercises):
        writer.write_heading(f"{TOPICS[topic]} (--topic {topic})")
        for exercise in exercises:
            if exercise.topic == topic:
                writer.write_text(exercise.title, indent, label=f"  {exercise.name}")
