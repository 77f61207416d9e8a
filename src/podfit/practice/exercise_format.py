"""The schema and loader of the bundled exercise files, `exercises/TOPIC/NAME.yaml`."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from podfit.errors import InputError
from podfit.inputs.parsers.options import MAX_REPLICAS
from podfit.manifest import yaml_parser

Table = dict[str, dict[str, Any] | None]


class Setup(Struct, forbid_unknown_fields=True, frozen=True, kw_only=True):
    """A cluster and a pod in shorthand. In an option, a merge patch of the exercise's setup."""

    nodes: Table = {}
    running: Table = {}
    claims: Table = {}
    volumes: Table = {}
    objects: Table = {}
    pod: dict[str, Any] = {}
    rollout: dict[str, int] = {}


class OptionSpec(Setup, frozen=True, kw_only=True):
    text: str
    tempts: str
    replicas: Annotated[int, Meta(ge=1, le=MAX_REPLICAS)] = 1


class GoalSpec(Struct, forbid_unknown_fields=True, frozen=True):
    text: str = "The pod is scheduled."
    nodes: str | None = None
    resources: list[str] = []
    claims: list[str] = []
    keeps: list[str] = []


class ExerciseSpec(Setup, frozen=True, kw_only=True):
    title: str
    vary: dict[str, Annotated[list[Any], Meta(min_length=2)]] = {}
    situation: str
    goal: GoalSpec = GoalSpec()
    options: Annotated[list[OptionSpec], Meta(min_length=4, max_length=4)]
    trap: str
    terms: Annotated[list[str], Meta(min_length=1)]


def _get_exercise_directory() -> Traversable:
    return files("podfit.practice") / "exercises"


def _get_exercise_file(topic: str, name: str) -> Traversable:
    return _get_exercise_directory() / topic / f"{name}.yaml"


def _parse_yaml(text: str) -> Any:
    (document,) = yaml_parser.compose_documents(text)
    return yaml_parser.construct_value(document)


def read_titles(topic: str) -> dict[str, str]:
    """Return titles by exercise name. Only first lines are parsed: YAML is slow in a browser."""
    file_names = (file.name for file in (_get_exercise_directory() / topic).iterdir())
    names = sorted(name.removesuffix(".yaml") for name in file_names if name.endswith(".yaml"))
    return {
        name: _parse_yaml(_get_exercise_file(topic, name).read_text("utf-8").partition("\n")[0])[
            "title"
        ]
        for name in names
    }


@cache
def read_exercise(topic: str, name: str) -> ExerciseSpec:
    file_name = f"exercises/{topic}/{name}.yaml"
    try:
        return msgspec.convert(
            _parse_yaml(_get_exercise_file(topic, name).read_text("utf-8")), ExerciseSpec
        )
    except msgspec.ValidationError as error:
        raise InputError(f"not an exercise: {error}", file=file_name) from error
    except InputError as error:
        raise error.with_default_file(file_name) from error


@cache
def read_glossary() -> dict[str, str]:
    return msgspec.convert(
        _parse_yaml((_get_exercise_directory() / "terms.yaml").read_text("utf-8")), dict[str, str]
    )
