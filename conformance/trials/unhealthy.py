"""Seeded scenarios whose cluster is unhealthy before the step runs."""

import copy
from collections.abc import Iterator
from dataclasses import replace

from conformance.objects import HOST, REQUIRED, ZONE, Object, get_name
from conformance.oracle.provisioner import build_local_storage_class
from conformance.oracle.tenants import TEAM_LABEL
from conformance.trials import faults, workloads
from conformance.trials.generate import Scenario, generate_scenario, generate_step
from conformance.trials.invalid import generate_invalid_manifests
from conformance.trials.recording import Step
from conformance.trials.workloads import (
    DEDICATED_TAINT,
    ROLLING_KINDS,
    ScenarioRandom,
    get_pod_spec,
)

FIRST_UNHEALTHY_SEED = 1000
_WORKLOAD_RANGE = (1, 3)
_ACTION_WEIGHTS = {
    "update": 30,
    "daemon-set": 8,
    "update-and-outage": 10,
    "install": 5,
    "invalid": 10,
    "drain": 20,
    "lose": 10,
    "delete": 7,
}
_FAULT_WEIGHTS = {
    "patch": 5,
    "pause": 1.2,
    "cordon": 1,
    "unreachable": 3,
    "finalizer": 1,
    "terminating": 2,
    "rollout": 3,
    "unready": 2,
    "pending": 2,
}


def generate_unhealthy_scenario(seed: int) -> Scenario:
    """Return a small scenario with one to three faults."""
    scenario, rng = generate_scenario(seed, _WORKLOAD_RANGE), ScenarioRandom(f"unhealthy-{seed}")
    nodes = [obj for obj in scenario.infrastructure if obj["kind"] == "Node"]
    for node in nodes:
        node["status"]["conditions"] = [{"type": "Ready", "status": "True"}]
    action = rng.draw_weighted(_ACTION_WEIGHTS)
    if action == "daemon-set":
        agent = workloads.generate_workload(rng, "DaemonSet", "agent", scenario.namespace, [])
        scenario.workloads.insert(0, agent)
    step = _generate_step(rng, action, scenario, nodes)
    objects = [*scenario.workloads, *scenario.late_objects, *step.get("apply", ())]
    for workload in (obj for obj in objects if obj["kind"] in workloads.KIND_WEIGHTS):
        get_pod_spec(workload).setdefault("nodeSelector", {})[TEAM_LABEL] = scenario.namespace
    _use_local_volumes([*scenario.infrastructure, *objects], in_stateful_sets=rng.draw_bool(0.4))
    names = {rng.draw_weighted(_FAULT_WEIGHTS) for _ in range(rng.randint(1, 3))}
    return replace(
        scenario,
        infrastructure=[*scenario.infrastructure, build_local_storage_class()],
        unready_count=rng.choice((1, 2)) if "unready" in names else scenario.unready_count,
        faults=list(_generate_faults(rng, names, replace(scenario, step=step), nodes)),
        step=step,
    )


def _generate_step(
    rng: ScenarioRandom, action: str, scenario: Scenario, nodes: list[Object]
) -> Step:
    running = scenario.workloads
    match action:
        case "delete":
            return Step()
        case "drain" | "lose":
            return generate_step(rng, action, running, nodes)
        case "update-and-outage":
            outage = generate_step(rng, rng.choice(("drain", "drain", "lose")), running, nodes)
            return {**generate_step(rng, "update", running, nodes), **outage, "only_changed": True}
        case "daemon-set":
            step = generate_step(rng, "update", running[:1], nodes)
            if rng.draw_bool(0.4):
                disk = rng.choice(("ssd", "hdd", "nvme"))
                get_pod_spec(step["apply"][0])["nodeSelector"] = {"disk": disk}
        case "invalid":
            update = generate_step(rng, "update", running, nodes)["apply"][0]
            manifests, policies = generate_invalid_manifests(rng, update)
            scenario.late_objects.extend(policies)
            step = Step(apply=manifests)
        case _:
            step = generate_step(rng, action, running, nodes)
    return {**step, "only_changed": True} if rng.draw_bool(0.4) else step


def _use_local_volumes(objects: list[Object], *, in_stateful_sets: bool) -> None:
    """Make shared ReadWriteOnce claims local, because the oracle does not attach disks."""
    for obj in objects:
        if obj["kind"] == "PersistentVolumeClaim" and "ReadWriteOnce" in obj["spec"]["accessModes"]:
            obj["spec"]["storageClassName"] = "local"
        elif obj["kind"] == "StatefulSet" and in_stateful_sets:
            for claim in obj["spec"].get("volumeClaimTemplates", ()):
                claim["spec"]["storageClassName"] = "local"


def _generate_faults(
    rng: ScenarioRandom, names: set[str], scenario: Scenario, nodes: list[Object]
) -> Iterator[faults.Fault]:
    def draw_workload(*kinds: str) -> Object:
        """Prefer a workload that the step updates, so that the fault affects the step."""
        candidates = [w for w in scenario.workloads if w["kind"] in kinds]
        applied = set(map(get_name, scenario.step.get("apply", ())))
        updated = [w for w in candidates if get_name(w) in applied]
        return rng.choice(updated if updated and rng.draw_bool(0.7) else candidates)

    if "patch" in names:
        workload = draw_workload(*ROLLING_KINDS)
        yield faults.Patch(workload, _generate_patch(rng, workload))
    if "pending" in names:
        workload = draw_workload("Deployment", "StatefulSet")
        yield faults.Patch(workload, _build_container_patch(workload, _build_requests("64")))
    if "pause" in names:
        yield faults.Patch(draw_workload("Deployment"), {"spec": {"paused": True}})
    if "cordon" in names:
        yield faults.CordonedNode(get_name(rng.choice(nodes)))
    if "unreachable" in names:
        yield faults.UnreachableNode(get_name(rng.choice(nodes)))
    if "finalizer" in names:
        workload = draw_workload("Deployment", "StatefulSet")
        yield faults.TerminatingPod(workload, finalizers=("example.com/cleanup",))
    if names & {"terminating", "rollout"}:
        yield faults.SuspendedKubelets(scenario.namespace)
    if "terminating" in names:
        # A quota counts a Terminating pod until its grace period ends, which the oracle awaits.
        has_quota = any(obj["kind"] == "ResourceQuota" for obj in scenario.late_objects)
        yield faults.TerminatingPod(draw_workload(*ROLLING_KINDS), 1 if has_quota else 600)
    if "rollout" in names:
        workload = draw_workload(*ROLLING_KINDS)
        cpu = workloads.get_millicores(workload) + rng.choice((0, 0, 250, 1000))
        changes = {"image": "example/app:hotfix", **_build_requests(f"{cpu}m")}
        yield faults.Patch(workload, _build_container_patch(workload, changes))


def _generate_patch(rng: ScenarioRandom, workload: Object) -> Object:
    """Return a patch of fields that `kubectl apply` keeps unless a manifest sets them."""
    pod, cpu = get_pod_spec(workload), f"{max(workloads.get_millicores(workload), 250)}m"
    own_pods = {"labelSelector": workload["spec"]["selector"], "topologyKey": HOST}
    sidecar = {"name": "sidecar", "image": "example/sidecar:1", **_build_requests("500m")}
    pod_patches: list[Object] = [
        {"nodeSelector": {"disk": "ssd"}},
        {"nodeSelector": {ZONE: workloads.ZONES[0]}},
        {"tolerations": [DEDICATED_TAINT]},
        {"affinity": {"podAntiAffinity": {REQUIRED: [own_pods]}}},
        {"priorityClassName": "high"},
        {"containers": [*pod["containers"], sidecar]},
    ]
    patches = [{"spec": {"template": {"spec": patch}}} for patch in pod_patches]
    resources = (
        {"requests": {"cpu": cpu}, "limits": {"cpu": cpu}},
        {"requests": {"cpu": cpu, "memory": "9Gi"}},
    )
    patches += (_build_container_patch(workload, {"resources": entry}) for entry in resources)
    spec_patches: list[Object] = []
    if workload["kind"] != "DaemonSet":
        spec_patches.append({"replicas": workload["spec"]["replicas"] + 2})
    if workload["kind"] == "Deployment":
        limits = {"maxSurge": 0, "maxUnavailable": 1}
        spec_patches.append({"strategy": {"type": "RollingUpdate", "rollingUpdate": limits}})
    return rng.choice([*patches, *({"spec": patch} for patch in spec_patches)])


def _build_requests(cpu: str) -> Object:
    return {"resources": {"requests": {"cpu": cpu}}}


def _build_container_patch(workload: Object, changes: Object) -> Object:
    container = copy.deepcopy(get_pod_spec(workload)["containers"][0]) | changes
    return {"spec": {"template": {"spec": {"containers": [container]}}}}
