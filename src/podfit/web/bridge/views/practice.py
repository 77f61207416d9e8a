"""The web UI's practice requests. The UI stores the progress as opaque text."""

from msgspec import Struct

from podfit import practice
from podfit.errors import InputError
from podfit.practice import progress
from podfit.report import practice as report
from podfit.service.editor.session import AttachedFile, EditorReader
from podfit.web.bridge.views.common import View


class GetOverview(Struct, tag="overview"):
    saved: str


class GetNextExercises(Struct, tag="next"):
    saved: str
    topic: str | None
    count: int
    seed: int


class GetProblem(Struct, tag="problem"):
    variant: practice.Variant


class GetSolution(Struct, tag="solution"):
    variant: practice.Variant
    given: str | None


class RecordAnswers(Struct, tag="record"):
    saved: str
    marks: list[tuple[str, bool]]
    when: float


class CreateExam(Struct, tag="exam"):
    seed: int


class GradeExam(Struct, tag="grade"):
    exam: practice.Exam
    answers: list[str | None]


class LoadProgress(Struct, tag="load"):
    saved: str
    file: AttachedFile


Request = (
    GetOverview
    | GetNextExercises
    | GetProblem
    | GetSolution
    | RecordAnswers
    | CreateExam
    | GradeExam
)


def handle_request(request: Request) -> object:
    match request:
        case GetOverview(saved_text):
            topics = progress.compute_readiness(progress.loads(saved_text))
            return [{**vars(topic), "standing": report.format_readiness(topic)} for topic in topics]
        case GetNextExercises(saved_text, topic, count, seed):
            return practice.select_next_exercises(
                progress.loads(saved_text), topic=topic, count=count, seed=seed
            )
        case GetProblem(variant):
            return practice.build_problem(variant.name, variant.seed)
        case GetSolution(variant, answer):
            return _build_solution_view(practice.build_solution(variant.name, variant.seed), answer)
        case RecordAnswers(saved_text, marks, when):
            updated = progress.loads(saved_text)
            for name, correct in marks:
                updated = progress.record_answer(updated, name, correct, when)
            return progress.dumps(updated)
        case CreateExam(seed):
            return practice.build_exam(seed)
        case GradeExam(exam, answers):
            return _build_grade_view(practice.grade_exam(exam, answers))


def import_progress(saved_text: str, file: AttachedFile, reader: EditorReader) -> str:
    """Return `saved_text` merged with the progress in `file`. Raises InputError."""
    try:
        if not (text := reader.read_text(file)).strip():
            raise InputError("is empty")
        loaded = progress.loads(text)
    except InputError as error:
        raise error.with_default_file(file.name) from error
    return progress.dumps(progress.merge_progress(progress.loads(saved_text), loaded))


def _build_solution_view(solution: practice.Solution, answer: str | None) -> View:
    options = [
        {
            **vars(option),
            "temptation": report.format_rationale(option),
            "result": report.format_option_result(option, solution.best),
        }
        for option in solution.options
    ]
    return {
        **vars(solution),
        "result": report.format_answer_result(solution, answer),
        "options": options,
    }


def _build_grade_view(grade: practice.Grade) -> View:
    marks = [{**vars(mark), "result": report.format_graded_answer(mark)} for mark in grade.marks]
    return {"result": report.format_exam_result(grade), "marks": marks}
