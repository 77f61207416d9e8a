"""The timed mock exam. Its length, time limit and pass mark follow no real certification."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from podfit.errors import InputError
from podfit.practice.catalogue import TOPICS, get_exercise, list_exercises
from podfit.practice.progress import Variant
from podfit.practice.solution import build_solution

_TOPICS = [topic for topic in TOPICS if topic != "autoscalers"]
_EXERCISES_PER_TOPIC = 2
_SECONDS_PER_EXERCISE = 120
_PASS_PERCENT = 70


@dataclass(frozen=True)
class Exam:
    seed: int
    exercises: list[Variant]
    seconds: int
    pass_mark: int
    """The minimum number of correct answers."""


@dataclass(frozen=True)
class GradedAnswer:
    name: str
    title: str
    topic: str
    given: str | None
    best: str
    correct: bool


@dataclass(frozen=True)
class Grade:
    right: int
    total: int
    pass_mark: int
    passed: bool
    marks: list[GradedAnswer]


def build_exam(seed: int) -> Exam:
    rng = Random(f"exam/{seed}")
    variants = [
        Variant(exercise.name, seed)
        for topic in _TOPICS
        for exercise in rng.sample(list_exercises(topic), _EXERCISES_PER_TOPIC)
    ]
    rng.shuffle(variants)
    return Exam(
        seed,
        variants,
        _SECONDS_PER_EXERCISE * len(variants),
        -(-len(variants) * _PASS_PERCENT // 100),
    )


def _grade_answer(variant: Variant, answer: str | None) -> GradedAnswer:
    exercise, best = get_exercise(variant.name), build_solution(variant.name, variant.seed).best
    return GradedAnswer(exercise.name, exercise.title, exercise.topic, answer, best, answer == best)


def grade_exam(sat: Exam, answers: Sequence[str | None]) -> Grade:
    """Grade `answers`, the letters in exercise order. A None or missing answer is incorrect."""
    if (unanswered_count := len(sat.exercises) - len(answers)) < 0:
        raise InputError(f"{len(answers)} answers were given to {len(sat.exercises)} exercises")
    marks = list(map(_grade_answer, sat.exercises, [*answers, *[None] * unanswered_count]))
    correct_count = sum(mark.correct for mark in marks)
    return Grade(correct_count, len(marks), sat.pass_mark, correct_count >= sat.pass_mark, marks)
