"""`podfit practice`."""

import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic
from typing import Concatenate, ParamSpec

import click

from podfit import practice
from podfit.cli import progress_file
from podfit.cli.output import ExitCode, create_writer
from podfit.formatting import format_list
from podfit.practice import Problem, Variant, progress
from podfit.report import practice as report
from podfit.report.writer import TextWriter

P = ParamSpec("P")
_DEFAULT_EXERCISE_COUNT = 5
_MAX_RANDOM_SEED = 100_000


def _print_report(
    write: Callable[Concatenate[TextWriter, P], None], *args: P.args, **kwargs: P.kwargs
) -> None:
    writer = create_writer()
    write(writer, *args, **kwargs)
    click.echo(f"{writer}\n")


def _prompt_line(prompt: str) -> str | None:
    """Return the next input line in upper case, or None at the end of input."""
    click.echo(prompt, nl=False)
    # Read bytes, so that invalid UTF-8 is an invalid answer and not an exception.
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    click.echo("" if line and sys.stdin.isatty() else "\n")
    return line.decode(errors="replace").strip().upper() if line else None


def _prompt_answer(problem: Problem) -> str | None:
    """Return the chosen letter, or None if the user quits."""
    letters = [option.letter for option in problem.options]
    while (
        answer := _prompt_line(
            f"Your answer ({format_list(letters, conjunction='or')}; Q to stop): "
        )
    ) is not None:
        if answer in letters:
            return answer
        if answer in ("Q", "QUIT"):
            break
    return None


def _confirm_continue() -> bool:
    """Return whether to continue. Only a terminal is prompted, since a pipe has only answers."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    return _prompt_line("Enter to go on, Q to stop: ") not in (None, "Q", "QUIT")


def _run_round(variants: Sequence[Variant], path: Path) -> None:
    for number, variant in enumerate(variants, 1):
        problem = practice.build_problem(variant.name, variant.seed)
        _print_report(report.write_problem, problem, f"{number} of {len(variants)}")
        if not (answer := _prompt_answer(problem)):
            return
        solution = practice.build_solution(variant.name, variant.seed)
        progress_file.record_answer(path, variant.name, answer == solution.best)
        _print_report(report.write_solution, solution, answer)
        if number < len(variants) and not _confirm_continue():
            return


def _collect_exam_answers(exam: practice.Exam, path: Path) -> list[str]:
    """Return the answers given before the deadline. Each is saved immediately, with no feedback."""
    answers: list[str] = []
    deadline = monotonic() + exam.seconds
    for number, variant in enumerate(exam.exercises, 1):
        problem, remaining = (
            practice.build_problem(variant.name, variant.seed),
            report.format_duration(deadline - monotonic()),
        )
        _print_report(
            report.write_problem, problem, f"{number} of {len(exam.exercises)} ({remaining} left)"
        )
        if not (answer := _prompt_answer(problem)):
            break
        if monotonic() > deadline:
            click.echo("Time is up: that answer came too late.\n")
            break
        answers.append(answer)
        progress_file.record_answer(
            path, variant.name, answer == practice.build_solution(variant.name, variant.seed).best
        )
    return answers


def _run_exam(seed: int, path: Path) -> ExitCode:
    exam = practice.build_exam(seed)
    _print_report(report.write_exam_rules, exam)
    grade = practice.grade_exam(exam, _collect_exam_answers(exam, path))
    _print_report(report.write_grade, exam, grade)
    for number, mark in enumerate(grade.marks, 1):
        if mark.given and not mark.correct:
            if not _confirm_continue():
                break
            _print_report(
                report.write_problem, practice.build_problem(mark.name, seed), f"Review of {number}"
            )
            _print_report(
                report.write_solution, practice.build_solution(mark.name, seed), mark.given
            )
    return ExitCode.OK if grade.passed else ExitCode.FAILS


@click.command("practice")
@click.argument("names", metavar="[EXERCISE...]", nargs=-1)
@click.option("--topic", type=click.Choice(list(practice.TOPICS)), help="Only this topic.")
@click.option(
    "--count",
    type=click.IntRange(1),
    help=f"How many exercises.  [default: {_DEFAULT_EXERCISE_COUNT}]",
)
@click.option("--exam", is_flag=True, help="A timed mock exam on the scheduler's topics.")
@click.option("--readiness", is_flag=True, help="Show how you stand in each topic, and exit.")
@click.option("--list", "list_only", is_flag=True, help="List the exercises, and exit.")
@click.option("--seed", type=int, help="Repeat the same names, numbers and order of options.")
@click.option(
    "--progress",
    "path",
    type=click.Path(path_type=Path, readable=False),
    envvar="PODFIT_PROGRESS",
    show_envvar=True,
    default=progress_file.get_default_path,
    help="The file that keeps your answers; by default, in your data directory.",
)
def command(
    names: Sequence[str],
    topic: str | None,
    count: int | None,
    exam: bool,
    readiness: bool,
    list_only: bool,
    seed: int | None,
    path: Path,
) -> None:
    """Exercises: answer first, then see each option judged.

    Missed exercises come back first. Answers are letters, one to a line, from a terminal or a pipe;
    each is saved at once. No cluster is read. Exit status 1 is for a mock exam that is not passed.
    """
    if sum(map(bool, (names, exam, readiness, list_only))) > 1:
        raise click.UsageError("Give only one of EXERCISE, --exam, --readiness and --list.")
    if (topic or count) and (names or exam):
        raise click.UsageError("--topic and --count do not go with EXERCISE or --exam.")
    if list_only:
        _print_report(report.write_exercise_list, practice.list_exercises(topic))
        return
    # Load before the first exercise, so that an unusable file fails before any answer is lost.
    saved_progress, exit_code = progress_file.load_progress(path), ExitCode.OK
    seed = random.randrange(_MAX_RANDOM_SEED) if seed is None else seed
    if exam:
        exit_code = _run_exam(seed, path)
    elif names:
        _run_round([Variant(practice.get_exercise(name).name, seed) for name in names], path)
    elif not readiness:
        _run_round(
            practice.select_next_exercises(
                saved_progress, topic=topic, count=count or _DEFAULT_EXERCISE_COUNT, seed=seed
            ),
            path,
        )
    topics = progress.compute_readiness(progress_file.load_progress(path))
    _print_report(
        report.write_readiness, [entry for entry in topics if topic in (None, entry.topic)]
    )
    sys.exit(exit_code)
