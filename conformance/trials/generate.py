"""Seeded scenarios: a small cluster with little headroom, and an update, drain or node loss."""

from collections.abc import Sequence
from dataclasses import dataclass

from conformance.objects import HOST, ZONE, Object, get_name, get_namespace, make_object
from conformance.oracle.tenants import TEAM_LABEL
from conformance.trials import workloads
from conformance.trials.faults import Fault
from conformance.trials.recording import Step
from conformance.trials.workloads import (
    DEDICATED_TAINT,
    KIND_WEIGHTS,
    PRIORITIES,
    ZONES,
    ScenarioRandom,
    generate_workload,
)

_WORKLOAD_NAMES = ("web", "api", "db", "cache", "queue", "search")


@dataclass(frozen=True)
class Scenario:
    name: str
    namespace: str
    infrastructure: list[Object]
    workloads: list[Object]
    late_objects: list[Object]
    """Objects that are applied after the workloads' pods exist."""
    unready_count: int
    """The number of pods that fail their readiness probe."""
    step: Step
    """If empty, the step is the deletion of a random pod."""
    faults: Sequence[Fault] = ()


def generate_scenario(seed: int, workload_range: tuple[int, int] = (3, 5)) -> Scenario:
    rng, namespace = ScenarioRandom(f"scenario-{seed}"), f"team-{seed}"
    action = rng.draw_weighted({"update": 4, "install": 0.6, "drain": 4, "lose": 2})
    # Lower weights for kinds that always fail: bare pods in any outage, StatefulSets in a loss.
    overrides = {"drain": {"Pod": 0.3}, "lose": {"Pod": 0.3, "StatefulSet": 1}}
    kinds = KIND_WEIGHTS | overrides.get(action, {}) if rng.is_low_risk else KIND_WEIGHTS
    names = list(_WORKLOAD_NAMES[: rng.randint(*workload_range)])
    running = [
        generate_workload(
            rng, rng.draw_weighted(kinds) if index else "Deployment", name, namespace, names[:index]
        )
        for index, name in enumerate(names)
    ]
    nodes = _generate_nodes(rng, running)
    late = [*_generate_budgets(rng, running), *_generate_template_changes(rng, running, names)]
    if rng.draw_risk(0.45):
        late.append(_generate_quota(rng, running, len(nodes)))
    if rng.draw_risk(0.45):
        late.append(_generate_oversized_workload(rng, namespace))
    early = [
        make_object("v1", "Namespace", namespace),
        *nodes,
        *_build_classes(),
        *_generate_claims(rng, running),
    ]
    if rng.draw_risk(0.35):
        rng.choice((early, late, late)).append(_generate_limit_range(rng, namespace))
    unready_count = rng.choice((1, 2)) if rng.draw_bool(0.2) else 0
    step = generate_step(rng, action, running, nodes)
    for obj in (*running, *late, *step.get("apply", ())):
        if obj["kind"] in KIND_WEIGHTS:
            workloads.get_pod_spec(obj).setdefault("nodeSelector", {})[TEAM_LABEL] = namespace
    return Scenario(f"scenario-{seed}", namespace, early, running, late, unready_count, step)


def _generate_nodes(rng: ScenarioRandom, running: list[Object]) -> list[Object]:
    count, zones = rng.randint(3, 5), ZONES[: rng.randint(2, 3)]
    total_cpu = sum(workloads.get_millicores(w) * workloads.count_pods(w, count) for w in running)
    cpu_per_node = (
        total_cpu * (rng.uniform(1.8, 2.8) if rng.is_low_risk else rng.uniform(1.1, 2)) / count
    )
    nodes, team = [], get_namespace(running[0])
    for index in range(count):
        name = f"{team}-node-{index}"
        cpu = max(round(cpu_per_node * rng.uniform(0.8, 1.2) / 250) * 250, 1500)
        disk = "ssd" if index < 2 or rng.draw_bool(0.5) else "hdd"
        allocatable = {"cpu": f"{cpu}m", "memory": "16Gi", "pods": rng.choice(("6", "110", "110"))}
        node = make_object("v1", "Node", name, status={"allocatable": allocatable})
        node["metadata"]["labels"] = {HOST: name, ZONE: zones[index % len(zones)], "disk": disk}
        node["metadata"]["labels"][TEAM_LABEL] = team
        nodes.append(node)
    if rng.draw_bool(0.15):
        nodes[-1]["spec"] = {"taints": [DEDICATED_TAINT]}
    return nodes


def _build_classes() -> list[Object]:
    storage = {"provisioner": "disk.example.com", "volumeBindingMode": "WaitForFirstConsumer"}
    return [
        make_object("storage.k8s.io/v1", "StorageClass", "zonal", None, **storage),
        *(
            make_object("scheduling.k8s.io/v1", "PriorityClass", n, value=v)
            for n, v in PRIORITIES.items()
        ),
    ]


def _generate_claims(rng: ScenarioRandom, running: list[Object]) -> list[Object]:
    modes = ("ReadWriteOnce", "ReadWriteOnce", "ReadWriteOncePod")
    return [
        _make_companion(
            w, "v1", "PersistentVolumeClaim", workloads.build_claim_spec(rng.choice(modes))
        )
        for w in running
        if "volumes" in workloads.get_pod_spec(w)
    ]


def _generate_budgets(rng: ScenarioRandom, running: list[Object]) -> list[Object]:
    limits: list[Object] = [{"maxUnavailable": value} for value in (0, 1, 1, 1, 1, 2, "25%", "50%")]
    limits += [{"minAvailable": value} for value in (1, 1, 2, "50%")]
    budgets = []
    for workload in running:
        if rng.draw_bool(0.35 if "replicas" in workload["spec"] else 0.1):
            spec = {"selector": {"matchLabels": {"app": get_name(workload)}}, **rng.choice(limits)}
            if rng.draw_bool(0.4):
                spec["unhealthyPodEvictionPolicy"] = rng.choice(("AlwaysAllow", "IfHealthyBudget"))
            budgets.append(_make_companion(workload, "policy/v1", "PodDisruptionBudget", spec))
    return budgets


def _generate_template_changes(
    rng: ScenarioRandom, running: list[Object], names: list[str]
) -> list[Object]:
    """Return updates that leave pods with an outdated template, or a stuck rollout."""
    weights = {"ReplicaSet": 0.4, "StatefulSet": 0.2, "DaemonSet": 0.15, "Deployment": 0.08}
    sampled = (workload for workload in running if rng.draw_bool(weights.get(workload["kind"], 0)))
    return [workloads.generate_update(rng, workload, names) for workload in sampled]


def _generate_quota(rng: ScenarioRandom, running: list[Object], node_count: int) -> Object:
    """Return a ResourceQuota close to, and sometimes below, the usage of `running`."""
    pods = sum(workloads.count_pods(w, node_count) for w in running)
    cpu = sum(workloads.get_millicores(w) * workloads.count_pods(w, node_count) for w in running)
    hard = {"pods": str(pods + rng.choice((-1, 0, 1, 2, 9, 9)))}
    if rng.draw_bool(0.6):
        hard["requests.cpu"] = f"{max(cpu + rng.choice((-250, 0, 500, 1000, 3000)), 0)}m"
    return _make_companion(running[0], "v1", "ResourceQuota", {"hard": hard})


def _generate_limit_range(rng: ScenarioRandom, namespace: str) -> Object:
    limit = rng.choice(
        (
            {"defaultRequest": {"cpu": "500m"}},
            {"defaultRequest": {"memory": "5Gi"}},
            {"default": {"cpu": "1"}},
            {"max": {"cpu": "1250m"}},
            {"min": {"cpu": "500m"}},
        )
    )
    spec = {"limits": [{"type": "Container", **limit}]}
    return make_object("v1", "LimitRange", "limits", namespace, spec=spec)


def _generate_oversized_workload(rng: ScenarioRandom, namespace: str) -> Object:
    """Return a workload that is likely to have Pending pods."""
    workload = generate_workload(rng, "Deployment", "batch", namespace, [])
    workload["spec"]["replicas"] = rng.randint(4, 7)
    spec = workloads.get_pod_spec(workload)
    spec["containers"][0]["resources"] = {"requests": {"cpu": rng.choice(("750m", "1000m"))}}
    spec.pop("volumes", None)
    return workload


def generate_step(
    rng: ScenarioRandom, action: str, running: list[Object], nodes: list[Object]
) -> Step:
    match action:
        case "drain":
            drained = rng.sample(nodes, 2 if len(nodes) > 3 and rng.draw_risk(0.25) else 1)
            return Step(drain=sorted(map(get_name, drained)))
        case "lose":
            key = ZONE if rng.draw_risk(0.4) else HOST
            return Step(lose=[f"{key}={rng.choice(nodes)['metadata']['labels'][key]}"])
        case "install":
            kind = rng.choice(("Deployment", "StatefulSet", "DaemonSet", "Job"))
            names = list(map(get_name, running))
            new = generate_workload(rng, kind, "new", get_namespace(running[0]), names)
            return Step(apply=[*_generate_claims(rng, [new]), new])
    return Step(apply=_generate_updates(rng, running))


def _generate_updates(rng: ScenarioRandom, running: list[Object]) -> list[Object]:
    rolling = [w for w in running if w["kind"] in workloads.ROLLING_KINDS]
    sampled = rng.sample(rolling, min(len(rolling), 2 if rng.draw_bool(0.2) else 1))
    updates = [workloads.generate_update(rng, w, list(map(get_name, running))) for w in sampled]
    for update in updates:
        workloads.get_pod_spec(update)["containers"][0]["image"] = "example/app:2"
        if rng.draw_bool(0.08):
            update["spec"].pop("replicas", None)
    return updates


def _make_companion(workload: Object, api_version: str, kind: str, spec: Object) -> Object:
    """Return a `kind` object with the name and namespace of `workload`."""
    return make_object(api_version, kind, get_name(workload), get_namespace(workload), spec=spec)
