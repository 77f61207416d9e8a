"""An exercise instantiated for one seed, as the inputs of `explain` and `try`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from string import Template
from typing import Any

import msgspec

from podfit.errors import InputError
from podfit.inputs.parsers.options import Goal
from podfit.kube.model import KINDS
from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL
from podfit.kube.store.coverage import Coverage
from podfit.manifest import patches
from podfit.manifest.document import Manifest
from podfit.practice import catalogue, exercise_format, shorthand
from podfit.practice.exercise_format import ExerciseSpec, Setup
from podfit.practice.shorthand import Data
from podfit.scheduler.cluster import Cluster

LETTERS = "ABCD"


@dataclass(frozen=True)
class Scenario:
    spec: ExerciseSpec
    objects: list[Data]
    pod: Data
    options: Data
    """The content of an options file, with each option named by its letter."""
    target: Manifest
    cluster: Cluster


def _extract_setup_fields(source: Setup) -> Data:
    return {field: getattr(source, field) for field in Setup.__struct_fields__}


def _index_by_identity(objects: list[Data]) -> dict[tuple[str, str | None, str], Data]:
    return {
        (obj["kind"], obj["metadata"].get("namespace"), obj["metadata"]["name"]): obj
        for obj in objects
    }


def _iter_option_changes(before: Setup, option: Setup) -> Iterator[Data]:
    after = msgspec.convert(
        patches.apply_patch(_extract_setup_fields(before), _extract_setup_fields(option)), Setup
    )
    if patch := list(
        patches.iter_patch_operations(
            shorthand.build_target_pod(before), shorthand.build_target_pod(after)
        )
    ):
        yield {"patch": patch}
    after = msgspec.structs.replace(after, pod=before.pod)  # The pod's controllers are unchanged.
    old, new = (
        _index_by_identity(shorthand.build_cluster_objects(setup)) for setup in (before, after)
    )
    for identity in old | new:
        target = dict(zip(("kind", "namespace", "name"), identity, strict=True))
        if identity not in old:
            yield {"create": new[identity]}
        elif identity not in new:
            yield {"delete": target}
        elif patch := list(patches.iter_patch_operations(old[identity], new[identity])):
            yield {"target": target, "patch": patch}


def _parse_manifest(data: Data) -> Manifest:
    manifest = Manifest.parse(data, KINDS[data["kind"]])
    manifest.get_valid_object()
    return manifest


@lru_cache(maxsize=32)  # The solution is requested soon after the problem.
def build_scenario(name: str, seed: int) -> Scenario:
    exercise = catalogue.get_exercise(name)
    spec = instantiate_spec(
        exercise_format.read_exercise(exercise.topic, name), Random(f"{name}/{seed}")
    )
    # Deep-copy, so that objects shared through a YAML alias are dumped in full.
    objects, pod = patches.copy_unaliased(
        [shorthand.build_cluster_objects(spec), shorthand.build_target_pod(spec)]
    )
    options = {
        "goal": {key: getattr(spec.goal, key) for key in Goal.__struct_fields__},
        "options": [
            {
                "name": letter,
                "changes": [*_iter_option_changes(spec, option)],
                "replicas": option.replicas,
            }
            for letter, option in zip(LETTERS, spec.options, strict=True)
        ],
    }
    existing = [*objects, pod] if spec.rollout else objects  # Its Deployment has created the pod.
    cluster = Cluster(Coverage(complete=True)).fork(_parse_manifest(data).obj for data in existing)
    return Scenario(spec, objects, pod, options, _parse_manifest(pod), cluster)


_SERVICES = ("cart-api", "auth-api", "billing-api", "shop-ui", "ledger-db", "mail-relay")
_JOBS = ("reindexer", "backfiller", "transcoder", "archiver", "crawler")
_NAMESPACES = ("shop", "payments", "platform", "media", "support")
_NODE_PREFIXES = ("node", "worker", "host", "kube")
_REGIONS = ("east", "west", "north", "south")


def _sample_common_values(rng: Random) -> dict[str, object]:
    """Return the template variables that every exercise may use without declaring them."""
    node_prefix, region = rng.choice(_NODE_PREFIXES), rng.choice(_REGIONS)
    choices_by_names = {
        ("app", "other"): _SERVICES,
        ("job",): _JOBS,
        ("ns1", "ns2"): _NAMESPACES,
        ("n1", "n2", "n3", "n4", "n5"): [f"{node_prefix}-{number}" for number in range(1, 10)],
        ("za", "zb", "zc"): [f"{region}-{letter}" for letter in "abc"],
    }
    values: dict[str, object] = {"host": HOSTNAME_LABEL, "zone": ZONE_LABEL}
    for names, choices in choices_by_names.items():
        values.update(zip(names, rng.sample(choices, len(names)), strict=True))
    return values


def _substitute_variables(data: Any, values: dict[str, object]) -> Any:
    if isinstance(data, dict):
        return {
            _substitute_variables(key, values): _substitute_variables(item, values)
            for key, item in data.items()
        }
    if isinstance(data, list):
        return [_substitute_variables(item, values) for item in data]
    if not isinstance(data, str):
        return data
    if data.startswith("$") and data[1:] in values:  # A lone variable keeps its type.
        return values[data[1:]]
    return Template(data).substitute(values)


def instantiate_spec(spec: ExerciseSpec, rng: Random) -> ExerciseSpec:
    # The lists in `vary` are columns of one table, so that related values stay consistent.
    row = rng.choice(list(zip(*spec.vary.values(), strict=True)) or [()])
    values = _sample_common_values(rng) | dict(zip(spec.vary, row, strict=True))
    try:
        data = _substitute_variables(msgspec.to_builtins(spec), values)
    except KeyError as error:
        raise InputError(f"${error.args[0]} is not in `vary`", file=spec.title) from error
    rng.shuffle(data["options"])
    return msgspec.convert(data, ExerciseSpec)
