"""Random workloads, and random changes to them."""

import copy
from collections.abc import Mapping
from random import Random

from conformance.objects import HOST, PREFERRED, REQUIRED, ZONE, Object, get_name, make_object

ZONES = ("zone-a", "zone-b", "zone-c")
PRIORITIES = {"low": -10, "high": 1000}
DEDICATED_TAINT = {"key": "dedicated", "value": "batch", "effect": "NoSchedule"}
KIND_WEIGHTS = {
    "Deployment": 8,
    "StatefulSet": 5,
    "DaemonSet": 2,
    "Job": 2,
    "ReplicaSet": 1.5,
    "Pod": 1,
}
ROLLING_KINDS = ("Deployment", "StatefulSet", "DaemonSet")
_MILLICORES = (250, 500, 500, 750, 1000, 1000, 1500)
_UNREACHABLE_TOLERATION = {
    "key": "node.kubernetes.io/unreachable",
    "operator": "Exists",
    "effect": "NoExecute",
}


class ScenarioRandom(Random):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.is_low_risk = self.draw_bool(0.6)
        """If True, use more headroom and fewer risky features, so about half of all trials pass."""

    def draw_risk(self, probability: float) -> bool:
        return self.draw_bool(probability * (0.4 if self.is_low_risk else 1))

    def draw_bool(self, probability: float) -> bool:
        return self.random() < probability

    def draw_weighted(self, weights: Mapping[str, float]) -> str:
        return self.choices(list(weights), list(weights.values()))[0]


def get_pod_spec(workload: Object) -> Object:
    spec: Object = workload["spec"]
    return spec if workload["kind"] == "Pod" else spec["template"]["spec"]


def get_millicores(workload: Object) -> int:
    requests = get_pod_spec(workload)["containers"][0]["resources"].get("requests", {"cpu": "0m"})
    return int(requests["cpu"].removesuffix("m"))


def count_pods(workload: Object, node_count: int) -> int:
    spec = workload["spec"]
    return (
        node_count
        if workload["kind"] == "DaemonSet"
        else spec.get("replicas", spec.get("parallelism", 1))
    )


def generate_workload(
    rng: ScenarioRandom, kind: str, name: str, namespace: str, other_names: list[str]
) -> Object:
    """Return a workload whose affinity terms may select the workloads in `other_names`."""
    labels = {"app": name}
    template = {
        "metadata": {"labels": labels},
        "spec": _generate_pod_spec(rng, kind, name, other_names),
    }
    if kind == "Pod":
        pod = make_object("v1", kind, name, namespace, spec=template["spec"])
        pod["metadata"]["labels"] = labels
        return pod
    if kind == "Job":
        template["spec"]["restartPolicy"] = "Never"
        return make_object(
            "batch/v1",
            kind,
            name,
            namespace,
            spec={"template": template, **_generate_job_spec(rng)},
        )
    spec: Object = {"selector": {"matchLabels": labels}, "template": template}
    if kind != "DaemonSet":
        spec["replicas"] = rng.choice((1, 2, 2, 3, 3, 4))
    if kind == "StatefulSet":
        spec |= _generate_stateful_set_spec(rng, name)
    return make_object("apps/v1", kind, name, namespace, spec=spec | _generate_strategy(rng, kind))


def generate_update(rng: ScenarioRandom, workload: Object, other_names: list[str]) -> Object:
    """Return a copy of `workload` with a new image and random other changes."""
    workload = copy.deepcopy(workload)
    spec, pod = workload["spec"], get_pod_spec(workload)
    container = pod["containers"][0]
    container["image"] += "1"
    if rng.draw_bool(0.45):
        cpu = max(get_millicores(workload) + rng.choice((-250, 250, 500, 1000, 1500)), 250)
        container["resources"] = {"requests": {"cpu": f"{cpu}m"}}
    if rng.draw_bool(0.2):
        pod |= _generate_placement(rng, workload["kind"], get_name(workload), other_names)
    if rng.draw_bool(0.1):
        pod["priorityClassName"] = "high"
    if "replicas" in spec and rng.draw_bool(0.3):
        spec["replicas"] = max(spec["replicas"] + rng.choice((-1, 1, 2)), 1)
    return workload


def _generate_pod_spec(rng: ScenarioRandom, kind: str, name: str, other_names: list[str]) -> Object:
    cpu = rng.choice(_MILLICORES[:2] if kind == "DaemonSet" else _MILLICORES)
    resources = {"requests": {"cpu": f"{cpu}m"}} if rng.draw_bool(0.92) else {}
    container: Object = {"name": "app", "image": "example/app:1", "resources": resources}
    # A pod on a lost node counts against a quota until its grace period is over.
    spec: Object = {"containers": [container], "terminationGracePeriodSeconds": 1}
    if rng.draw_risk(0.08):
        container["ports"] = [{"containerPort": 80, "hostPort": rng.choice((80, 8080))}]
    if rng.draw_bool(0.3):
        spec["priorityClassName"] = rng.choice(list(PRIORITIES))
    tolerations = [
        t
        for t, probability in ((DEDICATED_TAINT, 0.3), (_UNREACHABLE_TOLERATION, 0.04))
        if rng.draw_bool(probability)
    ]
    if tolerations:
        spec["tolerations"] = tolerations
    if kind == "Deployment" and rng.draw_risk(0.1):
        spec["volumes"] = [{"name": "data", "persistentVolumeClaim": {"claimName": name}}]
    return spec | (_generate_placement(rng, kind, name, other_names) if rng.draw_risk(0.5) else {})


def _generate_placement(
    rng: ScenarioRandom, kind: str, name: str, other_names: list[str]
) -> Object:
    def draw_term(app: str) -> Object:
        key = rng.choice((HOST, HOST, ZONE))
        return {"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": key}

    rules = {"selector": 1.5, "apart": 3, "rather-apart": 1, "spread": 3, "near": 1, "away": 1}
    match "selector" if kind == "DaemonSet" else rng.draw_weighted(rules):
        case "selector":
            return {"nodeSelector": rng.choice(({"disk": "ssd"}, {ZONE: ZONES[0]}))}
        case "apart":
            own_term = draw_term(name)
            if kind == "Deployment" and rng.draw_bool(0.3):
                own_term["matchLabelKeys"] = ["pod-template-hash"]
            return {"affinity": {"podAntiAffinity": {REQUIRED: [own_term]}}}
        case "rather-apart":
            preferred = {"weight": 100, "podAffinityTerm": draw_term(name)}
            return {"affinity": {"podAntiAffinity": {PREFERRED: [preferred]}}}
        case "spread":
            spread = {**draw_term(name), "maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule"}
            if rng.draw_bool(0.4):
                spread["nodeTaintsPolicy"] = "Honor"
            return {"topologySpreadConstraints": [spread]}
        case rule:
            field = "podAffinity" if rule == "near" else "podAntiAffinity"
            return {"affinity": {field: {REQUIRED: [draw_term(rng.choice(other_names or [name]))]}}}


def _generate_strategy(rng: ScenarioRandom, kind: str) -> Object:
    if kind == "ReplicaSet" or rng.draw_bool(0.4):
        return {}
    if kind == "StatefulSet":
        rolling = {"rollingUpdate": {"partition": 1}}
        return {"updateStrategy": rng.choice(({"type": "OnDelete"}, rolling, {}))}
    limits: list[tuple[int | str, int | str]] = [(0, 1), (1, 0), (0, "50%"), ("100%", 0)]
    surge, unavailable = rng.choice(limits + [(1, 1), ("50%", "25%")] * (kind == "Deployment"))
    rolling_update = {"rollingUpdate": {"maxSurge": surge, "maxUnavailable": unavailable}}
    if kind == "DaemonSet":
        return {"updateStrategy": {"type": "OnDelete"} if rng.draw_bool(0.2) else rolling_update}
    return {"strategy": {"type": "Recreate"} if rng.draw_bool(0.2) else rolling_update}


def _generate_stateful_set_spec(rng: ScenarioRandom, name: str) -> Object:
    spec: Object = {"serviceName": name}
    if rng.draw_bool(0.4):
        spec["podManagementPolicy"] = "Parallel"
    if rng.draw_risk(0.6):
        spec["volumeClaimTemplates"] = [{"metadata": {"name": "data"}, "spec": build_claim_spec()}]
    return spec


def build_claim_spec(access_mode: str = "ReadWriteOnce") -> Object:
    resources = {"requests": {"storage": "1Gi"}}
    return {"accessModes": [access_mode], "storageClassName": "zonal", "resources": resources}


def _generate_job_spec(rng: ScenarioRandom) -> Object:
    spec: Object = {"parallelism": rng.randint(1, 3), "backoffLimit": rng.choice((0, 1, 2, 6))}
    if rng.draw_bool(0.4):
        action = rng.choice(("Ignore", "Ignore", "FailJob", "Count"))
        rule = {"action": action, "onPodConditions": [{"type": "DisruptionTarget"}]}
        spec["podFailurePolicy"] = {"rules": [rule]}
    return spec
