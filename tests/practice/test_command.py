"""Progress, the order of exercises, the mock exam, and `podfit practice`."""

import itertools
import os
import subprocess
import sys
from collections import Counter

import pytest

import podfit
from podfit import practice
from podfit.practice import progress
from tests.support import ROOT, normalize_whitespace, run_cli

PROGRESS_V1_TEXT = (ROOT / "tests" / "formats" / "progress-1.json").read_text()


@pytest.fixture(autouse=True)
def progress_path(monkeypatch, tmp_path):
    """A temporary progress file, in place of the user's."""
    for variable in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    path = tmp_path / "data" / "progress.json"
    monkeypatch.setenv("PODFIT_PROGRESS", str(path))
    return path


def list_correct_answers(variants):
    return [practice.build_solution(variant.name, variant.seed).best for variant in variants]


def list_wrong_answers(variants):
    return ["B" if letter == "A" else "A" for letter in list_correct_answers(variants)]


def format_stdin(letters):
    return "".join(f"{letter}\n" for letter in letters)


def read_outcomes(path):
    answers = progress.loads(path.read_text()).answers
    return {name: [answer.correct for answer in history] for name, history in answers.items()}


GPU_VARIANTS = [practice.Variant("gpu", 1)]


def test_version_1_progress_round_trips():
    stored = progress.loads(PROGRESS_V1_TEXT)
    assert progress.dumps(stored) == PROGRESS_V1_TEXT
    counts_by_topic = {
        entry.topic: (entry.right, entry.missed) for entry in progress.compute_readiness(stored)
    }
    assert (counts_by_topic["pod-affinity"], counts_by_topic["resources"]) == ((1, 0), (0, 1))
    assert "from-another-release" in progress.record_answer(stored, "gpu", True, 1.5).answers


def test_readiness_uses_only_latest_answers():
    stored, (first, *rest) = progress.Progress(), practice.list_exercises("taints")
    for exercise in rest:
        stored = progress.record_answer(stored, exercise.name, True, 1)
    stored = progress.record_answer(stored, first.name, False, 2)
    assert [entry.topic for entry in progress.compute_readiness(stored) if entry.ready] == [
        "taints"
    ]
    stored = progress.record_answer(stored, rest[0].name, False, 3)
    assert not any(entry.ready for entry in progress.compute_readiness(stored))


def test_exercises_are_ordered_missed_then_new_then_least_recent():
    a, b, c, d, *new = (exercise.name for exercise in practice.list_exercises("spread"))
    stored = progress.Progress()
    for when, (name, correct) in enumerate([(d, True), (b, False), (c, True), (a, False)]):
        stored = progress.record_answer(stored, name, correct, when)
    names = [
        variant.name
        for variant in practice.select_next_exercises(stored, topic="spread", count=99, seed=5)
    ]
    assert (names[:2], set(names[2:-2]), names[-2:]) == ([b, a], set(new), [d, c])


def test_unknown_topic_or_exercise_raises_input_error():
    with pytest.raises(podfit.InputError, match="no topic"):
        practice.select_next_exercises(progress.Progress(), topic="nets", count=1, seed=0)
    with pytest.raises(podfit.InputError, match="no exercise"):
        practice.build_problem("../terms", 0)


def test_exam_covers_scheduler_topics_and_passes_at_pass_mark():
    exam = practice.build_exam(4)
    assert exam == practice.build_exam(4) != practice.build_exam(5)
    answers = list_correct_answers(exam.exercises)
    grade = practice.grade_exam(exam, answers[: exam.pass_mark])
    topics = practice.TOPICS.keys() - {"autoscalers"}
    assert Counter(mark.topic for mark in grade.marks) == dict.fromkeys(topics, 2)
    assert (grade.right, grade.passed) == (10, True)
    assert not practice.grade_exam(exam, [None, *answers[1 : exam.pass_mark]]).passed


def test_solution_is_not_printed_before_answer(progress_path):
    result = run_cli("practice", "gpu", "--seed", 1, input="")
    assert "Your answer" in result.stdout
    assert "tempts" not in result.stdout
    assert (result.exit_code, progress_path.exists()) == (0, False)


def test_answer_prints_result_of_each_option(progress_path):
    invalid_lines = b"\n7\nAB\n\xff\n"
    result = run_cli(
        "practice",
        "gpu",
        "--seed",
        1,
        input=invalid_lines + format_stdin(list_correct_answers(GPU_VARIANTS)).lower().encode(),
    )
    for phrase in ("Right:", "asks for no nvidia.com/gpu", "The trap", "extended resource:"):
        assert phrase in normalize_whitespace(result.stdout)
    assert result.stdout.count("Why it tempts") == 4
    assert read_outcomes(progress_path) == {"gpu": [True]}


def test_missed_exercise_is_selected_first():
    run_cli("practice", "gpu", "--seed", 1, input=format_stdin(list_wrong_answers(GPU_VARIANTS)))
    assert run_cli("practice", input="").stdout.startswith("1 of 5: A GPU of the right model")
    assert "0 of 6 right, 1 missed, 5 untried" in run_cli("practice", "--readiness").stdout


@pytest.mark.parametrize("ending", ["", "q\nA\n"])
def test_quitting_early_saves_previous_answers(progress_path, ending):
    variants = practice.select_next_exercises(progress.Progress(), topic="volumes", count=2, seed=9)
    run_cli(
        "practice",
        "--topic",
        "volumes",
        "--seed",
        9,
        input=format_stdin(list_correct_answers(variants)) + ending,
    )
    assert read_outcomes(progress_path) == {variant.name: [True] for variant in variants}


def test_interrupted_write_preserves_previous_answers(progress_path, monkeypatch):
    run_cli("practice", "gpu", "--seed", 1, input=format_stdin(list_correct_answers(GPU_VARIANTS)))

    def raise_interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", raise_interrupt)
    assert run_cli("practice", "cordon", input="A\n").exit_code == 130
    assert read_outcomes(progress_path) == {"gpu": [True]}
    assert list(progress_path.parent.iterdir()) == [progress_path]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 2, "answers": 7}', "has version 2"),
        (PROGRESS_V1_TEXT[:90].encode(), "damaged"),
        (b'{"version": 1, "answers": {}, "notes": "mine"}', "damaged"),
        (b'{"version": 1, "answers": {"gpu": [{"when": "noon"}]}}', "damaged"),
        (b"[]", "damaged"),
        (b"\xff\xfe", "not UTF-8"),
    ],
)
def test_newer_or_corrupt_progress_file_is_not_modified(tmp_path, content, cause):
    path = tmp_path / "other.json"
    path.write_bytes(content)
    result = run_cli("practice", "--progress", path, input="A\n")
    assert (result.exit_code, result.stdout, path.read_bytes()) == (2, "", content)
    assert cause in result.stderr
    assert str(path) in result.stderr


def test_progress_path_defaults_to_user_data_directory(tmp_path, monkeypatch):
    monkeypatch.delenv("PODFIT_PROGRESS")
    run_cli("practice", "gpu", input="A\n")
    assert len(list((tmp_path / "home").rglob("podfit/progress.json"))) == 1


def test_exam_prints_solutions_of_wrong_answers_after_grade(progress_path):
    variants = practice.build_exam(2).exercises
    result = run_cli(
        "practice",
        "--exam",
        "--seed",
        2,
        input=format_stdin(list_wrong_answers(variants[:1]) + list_correct_answers(variants[1:])),
    )
    exam_output, _, review = result.stdout.partition("Passed: 13 of 14 right")
    assert "Why it tempts" not in exam_output
    assert review.count("The trap") == 1
    assert (result.exit_code, len(read_outcomes(progress_path))) == (0, 14)


def test_answer_after_deadline_is_not_counted(progress_path, monkeypatch):
    monkeypatch.setattr("podfit.cli.practice.monotonic", itertools.count(0, 300).__next__)
    result = run_cli(
        "practice",
        "--exam",
        "--seed",
        2,
        input=format_stdin(list_correct_answers(practice.build_exam(2).exercises)),
    )
    assert "Time is up" in result.stdout
    assert "Not passed: 2 of 14 right" in result.stdout
    assert (result.exit_code, len(read_outcomes(progress_path))) == (1, 2)


@pytest.mark.parametrize(
    "args", [["absent"], ["--exam", "--topic", "taints"], ["gpu", "--exam"], ["--count", 0]]
)
def test_bad_usage_exits_2(args):
    assert run_cli("practice", *args, input="").exit_code == 2


def test_list_flag_prints_every_exercise():
    stdout = run_cli("practice", "--list").stdout
    assert all(exercise.name in stdout for exercise in practice.list_exercises())


@pytest.mark.skipif(sys.platform == "win32", reason="needs flock")
def test_concurrent_processes_keep_all_answers(progress_path):
    names = [exercise.name for exercise in practice.list_exercises()[:3]]
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", "podfit", "practice", "--seed", "1", *[name] * 15],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
        )
        for name in names
    ]
    for process in processes:
        process.stdin.write(b"A\n" * 15)
        process.stdin.close()

    assert [process.wait() for process in processes] == [0, 0, 0]
    assert {
        name: len(history) for name, history in read_outcomes(progress_path).items()
    } == dict.fromkeys(names, 15)
