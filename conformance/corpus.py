"""Recorded cases and their two storage formats: .jsonl.gz recordings and case directories."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from conformance.objects import Object, as_list, get_name, read_objects

ROOT = Path(__file__).parent


class Preemption(TypedDict):
    node: str
    victims: list[str]


class Answer(TypedDict, total=False):
    """The scheduler's result for a pod: `invalid`, or `gated`, or all of the other keys."""

    invalid: str
    gated: bool
    feasible: list[str]
    failed: dict[str, list[str]]
    event: str | None
    scores: dict[str, dict[str, int]]
    preemption: Preemption | None


class RecordedQuery(TypedDict):
    pod: Object
    answer: Answer


@dataclass(frozen=True)
class Case:
    name: str
    cluster: list[Object]
    queries: list[RecordedQuery]
    version: str | None = None
    """The version of the recorded scheduler. None means podfit's default."""


def list_case_paths() -> list[Path]:
    """Return every recording, and every directory that has pods.yaml and answers.json."""
    recorded_directories = [answers.parent for answers in ROOT.glob("*/*/answers.json")]
    directories = [
        directory for directory in recorded_directories if (directory / "pods.yaml").exists()
    ]
    return sorted([*ROOT.glob("recordings/*.jsonl.gz"), *directories])


def list_version_paths() -> list[Path]:
    """Return the recordings of versions other than podfit's default."""
    return sorted(ROOT.glob("versions/*.jsonl.gz"))


def read_cases(paths: Iterable[Path]) -> Iterator[Case]:
    for path in paths:
        if path.is_dir():
            yield read_case_directory(path)
        else:
            yield from read_recording(path)


def read_recording(path: Path) -> Iterator[Case]:
    with gzip.open(path) as lines:
        for entry in map(json.loads, lines):
            yield Case(
                entry["name"], entry["cluster"]["items"], entry["questions"], entry.get("version")
            )


def write_recording(path: Path, cases: Iterable[Case]) -> None:
    with gzip.open(path, "wt") as file:
        for case in cases:
            cluster = as_list(case.cluster)
            entry = {
                "name": case.name,
                "version": case.version,
                "cluster": cluster,
                "questions": case.queries,
            }
            file.write(json.dumps(entry, separators=(",", ":")) + "\n")


def read_manifests(directory: Path) -> tuple[list[Object], list[Object]]:
    """Return the cluster objects and the query pods in `directory`."""
    return read_objects(directory / "cluster.yaml"), read_objects(directory / "pods.yaml")


def read_case_directory(directory: Path) -> Case:
    cluster, pods = read_manifests(directory)
    answers = json.loads((directory / "answers.json").read_text())
    queries = [RecordedQuery(pod=pod, answer=answers[get_name(pod)]) for pod in pods]
    return Case(directory.name, cluster, queries)


def write_answers(directory: Path, case: Case) -> None:
    answers = {get_name(query["pod"]): query["answer"] for query in case.queries}
    write_json(directory / "answers.json", answers)


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=1) + "\n")
