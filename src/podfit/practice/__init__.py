"""Practice exercises, evaluated by the engine. Every result supports `msgspec.to_builtins`."""

from podfit.practice import progress
from podfit.practice.catalogue import TOPICS, Exercise, get_exercise, list_exercises
from podfit.practice.mock_exam import Exam, Grade, build_exam, grade_exam
from podfit.practice.problem import Problem, build_problem
from podfit.practice.progress import Variant, select_next_exercises
from podfit.practice.solution import Solution, build_solution

__all__ = [
    "TOPICS",
    "Exam",
    "Exercise",
    "Grade",
    "Problem",
    "Solution",
    "Variant",
    "build_exam",
    "build_problem",
    "build_solution",
    "get_exercise",
    "grade_exam",
    "list_exercises",
    "progress",
    "select_next_exercises",
]
