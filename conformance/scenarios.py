"""Recorded plans and drains, and their directory format."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

import yaml

from conformance.corpus import ROOT, write_json
from conformance.objects import Object, as_list, read_objects

Rollout = Literal["completes", "deadlocks"]


class WorkloadAnswer(TypedDict, total=False):
    """A workload's recorded result: `refused`, or all of the other keys."""

    refused: bool
    wanted: int
    placed: int
    rollout: Rollout | None


class Outage(TypedDict, total=False):
    """Either `drain` (node names) or `lose` (`key=value`), plus optional setup steps."""

    drain: list[str]
    lose: list[str]
    unready: list[str]
    apply: list[Object]


class OutageAnswer(TypedDict):
    """Pod counts by root owner, or by budget for `blocked`."""

    moved: dict[str, int]
    stuck: dict[str, int]
    unmanaged: list[str]
    blocked: dict[str, int]
    preempted: NotRequired[dict[str, int]]


@dataclass(frozen=True)
class Plan:
    name: str
    cluster: list[Object]
    manifests: list[Object]
    answers: dict[str, WorkloadAnswer]


@dataclass(frozen=True)
class Drain:
    name: str
    cluster: list[Object]
    outage: Outage
    answers: OutageAnswer


def list_scenario_directories() -> list[Path]:
    """Return every plan and drain directory that has an answers.json."""
    answers = [*ROOT.glob("plans/*/answers.json"), *ROOT.glob("drains/*/answers.json")]
    return sorted(path.parent for path in answers)


def is_plan(directory: Path) -> bool:
    return (directory / "workloads.yaml").exists()


def is_drain(directory: Path) -> bool:
    return (directory / "outage.yaml").exists()


def read_setup(directory: Path) -> list[Object]:
    return read_objects(directory / "cluster.yaml")


def read_manifests(directory: Path) -> list[Object]:
    return read_objects(directory / "workloads.yaml")


def read_outage(directory: Path) -> Outage:
    outage: Outage = yaml.safe_load((directory / "outage.yaml").read_text())
    return outage


def read_scenario(directory: Path) -> Plan | Drain:
    dump = directory / "dump.json"
    cluster = read_objects(dump) if dump.exists() else read_setup(directory)
    answers = json.loads((directory / "answers.json").read_text())
    if is_drain(directory):
        return Drain(directory.name, cluster, read_outage(directory), answers)
    return Plan(directory.name, cluster, read_manifests(directory), answers)


def write_scenario(directory: Path, scenario: Plan | Drain) -> None:
    write_json(directory / "answers.json", scenario.answers)
    if scenario.cluster != read_setup(directory):
        write_json(directory / "dump.json", as_list(scenario.cluster))
