"""The user's answer history, in the format that the command and the web UI share."""

from dataclasses import dataclass, field
from random import Random

import msgspec

from podfit.errors import InputError
from podfit.practice.catalogue import TOPICS, Exercise, list_exercises

VERSION = 1
READY_PERCENT = 80
_MAX_ANSWERS_PER_EXERCISE = 20


@dataclass(frozen=True)
class Answer:
    when: int
    """A Unix timestamp, in seconds."""
    correct: bool


@dataclass(frozen=True)
class Progress:
    version: int = VERSION
    answers: dict[str, list[Answer]] = field(default_factory=dict)
    """Answers by exercise name, oldest first. Unknown exercise names are preserved."""

    def get_latest_answer(self, name: str) -> Answer | None:
        return self.answers[name][-1] if self.answers.get(name) else None


@dataclass(frozen=True)
class Readiness:
    topic: str
    title: str
    total: int
    right: int
    """The number of exercises whose latest answer was correct."""
    missed: int
    """The number whose latest answer was incorrect. The remainder are unanswered."""
    percent: int
    ready: bool


class _Header(msgspec.Struct):
    version: int


class _Version1(_Header, forbid_unknown_fields=True):
    """Unknown fields are rejected, because the next save would drop them."""

    answers: dict[str, list[Answer]]


def loads(text: str) -> Progress:
    """Parse `text`, which may be blank. On InputError, the caller must not overwrite it."""
    if not text.strip():
        return Progress()
    try:
        if (version := msgspec.json.decode(text, type=_Header).version) > VERSION:
            raise InputError(
                f"the saved progress has version {version}, and this podfit reads up to {VERSION}"
            )
        if version < 1:
            raise InputError(f"the saved progress is damaged: there is no version {version}")
        return Progress(answers=msgspec.json.decode(text, type=_Version1).answers)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"the saved progress is damaged: {error}") from error


def dumps(progress: Progress) -> str:
    return msgspec.json.format(msgspec.json.encode(progress)).decode() + "\n"


def record_answer(progress: Progress, name: str, correct: bool, when: float) -> Progress:
    """Return a copy of `progress` with one more answer. `when` is a Unix timestamp."""
    answers = [*progress.answers.get(name, ()), Answer(int(when), bool(correct))]
    return Progress(answers=progress.answers | {name: answers[-_MAX_ANSWERS_PER_EXERCISE:]})


def merge_progress(first: Progress, second: Progress) -> Progress:
    """Return the union of the answers in `first` and `second`."""
    answers = dict(first.answers)
    for name, second_answers in second.answers.items():
        first_answers = answers.get(name, [])
        combined = [
            *first_answers,
            *(answer for answer in second_answers if answer not in first_answers),
        ]
        answers[name] = sorted(combined, key=lambda answer: answer.when)[
            -_MAX_ANSWERS_PER_EXERCISE:
        ]
    return Progress(answers=answers)


def _compute_topic_readiness(progress: Progress, topic: str) -> Readiness:
    latest_answers = [
        progress.get_latest_answer(exercise.name) for exercise in list_exercises(topic)
    ]
    outcomes = [answer.correct for answer in latest_answers if answer]
    percent = 100 * sum(outcomes) // max(len(latest_answers), 1)
    return Readiness(
        topic,
        TOPICS[topic],
        total=len(latest_answers),
        right=sum(outcomes),
        missed=outcomes.count(False),
        percent=percent,
        ready=percent >= READY_PERCENT,
    )


def compute_readiness(progress: Progress) -> list[Readiness]:
    return [_compute_topic_readiness(progress, topic) for topic in TOPICS]


@dataclass(frozen=True)
class Variant:
    """An exercise, and the seed that determines its names, numbers and option order."""

    name: str
    seed: int


def select_next_exercises(
    progress: Progress, *, topic: str | None = None, count: int, seed: int
) -> list[Variant]:
    """Return `count` exercises: missed, then new, then correct, each least recent first."""

    def get_sort_key(exercise: Exercise) -> tuple[int, int]:
        latest = progress.get_latest_answer(exercise.name)
        return (2 if latest.correct else 0, latest.when) if latest else (1, 0)

    candidates = list_exercises(topic)
    Random(f"draw/{seed}").shuffle(candidates)
    return [
        Variant(exercise.name, seed)
        for exercise in sorted(candidates, key=get_sort_key)[: max(count, 0)]
    ]
