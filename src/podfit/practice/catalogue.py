"""The index of topics and exercises."""

from dataclasses import dataclass
from functools import cache

from podfit.errors import InputError
from podfit.practice.exercise_format import read_titles

TOPICS = {
    "selectors": "Selectors and node affinity",
    "taints": "Taints and tolerations",
    "resources": "Resources and GPUs",
    "pod-affinity": "Pod affinity",
    "spread": "Topology spread",
    "priority": "Priority and preemption",
    "volumes": "Volumes",
    "autoscalers": "Autoscalers",
}
"""The title of each topic, by its name."""


@dataclass(frozen=True)
class Exercise:
    name: str
    title: str
    topic: str


@cache
def _index_exercises() -> dict[str, Exercise]:
    return {
        name: Exercise(name, title, topic)
        for topic in TOPICS
        for name, title in read_titles(topic).items()
    }


def list_exercises(topic: str | None = None) -> list[Exercise]:
    if topic is not None and topic not in TOPICS:
        raise InputError(f'there is no topic "{topic}"; there are {", ".join(TOPICS)}')
    return [exercise for exercise in _index_exercises().values() if topic in (None, exercise.topic)]


def get_exercise(name: str) -> Exercise:
    if name not in _index_exercises():
        raise InputError(f'there is no exercise "{name}"; podfit practice --list names them')
    return _index_exercises()[name]
