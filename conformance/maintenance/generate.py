"""Seeded rolls and shrinks on the cluster of a random scenario."""

import copy
from dataclasses import replace

from conformance.maintenance.recording import Task
from conformance.objects import HOST, Object, make_object, with_metadata
from conformance.oracle.provisioner import build_local_storage_class
from conformance.oracle.tenants import TEAM_LABEL
from conformance.trials.generate import Scenario, generate_scenario
from conformance.trials.workloads import ScenarioRandom

_INSTANCE_TYPE_LABEL = "node.kubernetes.io/instance-type"


def generate_task(seed: int) -> tuple[Scenario, Task]:
    """Return a scenario with a roll if `seed` is even, or a shrink if it is odd."""
    scenario, rng = generate_scenario(seed), ScenarioRandom(f"maintenance-{seed}")
    nodes = [obj for obj in scenario.infrastructure if obj["kind"] == "Node"]
    task = Task(selector=f"{TEAM_LABEL}={scenario.namespace}" + ",disk=ssd" * rng.draw_bool(0.25))
    added = [build_local_storage_class()]
    if rng.draw_bool(0.25):
        _use_local_volumes([*scenario.workloads, *scenario.late_objects])
    if seed % 2:
        spare_indexes = range(len(nodes), len(nodes) + rng.randint(1, 3))
        added += (
            with_node_name(rng.choice(nodes), f"{scenario.namespace}-node-{n}")
            for n in spare_indexes
        )
    else:
        task["surge"] = rng.choice((0, 1, 2))
        if rng.draw_bool(0.45):
            task["instance_type"] = _generate_instance_type(rng, nodes[0])
    return replace(scenario, infrastructure=[*scenario.infrastructure, *added]), task


def with_node_name(node: Object, name: str) -> Object:
    return with_metadata(node, name=name, labels={**node["metadata"]["labels"], HOST: name})


def _use_local_volumes(objects: list[Object]) -> None:
    for obj in objects:
        for claim in obj["spec"].get("volumeClaimTemplates", ()):
            claim["spec"]["storageClassName"] = "local"


def _generate_instance_type(rng: ScenarioRandom, node: Object) -> Object:
    name, factor = rng.choice((("half", 0.5), ("smaller", 0.75), ("double", 2)))
    capacity = copy.copy(node["status"]["allocatable"])
    capacity["cpu"] = f"{round(int(capacity['cpu'].removesuffix('m')) * factor / 250) * 250}m"
    instance_type = make_object(
        "podfit/v1", "InstanceType", name, spec={"capacity": capacity, "allocatable": capacity}
    )
    return with_metadata(instance_type, labels={_INSTANCE_TYPE_LABEL: name})
