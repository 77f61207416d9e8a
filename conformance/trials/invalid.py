"""Manifests that the API server refuses, or whose pods it refuses."""

from conformance.objects import Object, get_namespace, make_object
from conformance.trials.workloads import ScenarioRandom, build_claim_spec, get_pod_spec

_CONTAINER_ERRORS: tuple[Object, ...] = (
    {"resources": {"requests": {"cpu": "500m"}, "limits": {"cpu": "250m"}}},
    {"resources": {"requests": {"example.com/device": "1"}}},
    {"volumeMounts": [{"name": "absent", "mountPath": "/data"}]},
    {"ports": [{"containerPort": 70000}]},
    {"name": "App_1"},
    {"image": ""},
)
_POD_ERRORS: tuple[Object, ...] = (
    {"restartPolicy": "Never"},
    {"priorityClassName": "absent"},
    {"runtimeClassName": "absent"},
    {"tolerations": [{"key": "dedicated", "operator": "Exists", "value": "batch"}]},
    {"topologySpreadConstraints": [{"maxSkew": 0, "topologyKey": "disk"}]},
)
_ERROR_WEIGHTS = {
    "container": 4,
    "pod": 4,
    "namespace": 1,
    "apiVersion": 1,
    "selector": 1,
    "labels": 1,
    "minReadySeconds": 0.5,
    "budget": 2,
    "claim": 1,
    "privileged": 2,
}


def generate_invalid_manifests(
    rng: ScenarioRandom, workload: Object
) -> tuple[list[Object], list[Object]]:
    """Return manifests with one error, and the policy objects that the error violates.

    `workload` is modified in place, and is the last of the manifests.
    """
    spec, pod, namespace = workload["spec"], get_pod_spec(workload), get_namespace(workload)
    manifests, policies = [workload], []
    match rng.draw_weighted(_ERROR_WEIGHTS):
        case "container":
            pod["containers"][0] |= rng.choice(_CONTAINER_ERRORS)
        case "pod":
            pod |= rng.choice(_POD_ERRORS)
        case "namespace":
            workload["metadata"]["namespace"] += "-absent"
        case "apiVersion":
            workload["apiVersion"] = rng.choice(("apps/v1beta2", "extensions/v1beta1"))
        case "selector":
            spec["template"]["metadata"]["labels"]["tier"] = "front"
            spec["selector"] = {"matchLabels": spec["template"]["metadata"]["labels"]}
        case "labels":
            spec["template"]["metadata"] = {"labels": {"app": "other"}}
        case "minReadySeconds":
            spec["minReadySeconds"] = -1
        case "budget":
            manifests.insert(0, _generate_invalid_budget(rng, workload))
        case "claim":
            limits = {"limits": [{"type": "PersistentVolumeClaim", "max": {"storage": "500Mi"}}]}
            policies.append(make_object("v1", "LimitRange", "storage", namespace, spec=limits))
            claim = make_object("v1", "PersistentVolumeClaim", "extra", namespace)
            manifests.insert(0, {**claim, "spec": build_claim_spec()})
        case "privileged":
            pod["containers"][0]["securityContext"] = {"privileged": True}
            policies.append(make_object("v1", "Namespace", namespace))
            policies[0]["metadata"]["labels"] = {"pod-security.kubernetes.io/enforce": "baseline"}
    return manifests, policies


def _generate_invalid_budget(rng: ScenarioRandom, workload: Object) -> Object:
    variants: tuple[tuple[str, Object], ...] = (
        ("policy/v1", {"minAvailable": 1, "maxUnavailable": 1}),
        ("policy/v1", {"minAvailable": "150%"}),
        ("policy/v1", {"maxUnavailable": -1}),
        ("policy/v1beta1", {"maxUnavailable": 1}),
    )
    api_version, limits = rng.choice(variants)
    spec = {"selector": workload["spec"]["selector"], **limits}
    namespace = get_namespace(workload)
    return make_object(api_version, "PodDisruptionBudget", "extra", namespace, spec=spec)
