"""Random pods: heavily constrained query pods and simpler running pods."""

from conformance.generate import rules
from conformance.generate.case_random import CaseRandom
from conformance.generate.constants import (
    APPS,
    GPU,
    IMAGE_SIZES,
    NAMESPACES,
    NODE_LABELS,
    NON_PREEMPTING_CLASS,
    POD_LABELS,
    PRIORITIES,
    RUNTIME_CLASS,
)
from conformance.objects import HOST, ZONE, Object, make_object, with_metadata

_IMAGES = [*IMAGE_SIZES, "example/big", "example/other:3"]
_RUNNING_REQUESTS = {
    "cpu": ["0", "100m", "0.25", "500m", "750m", "1"],
    "memory": ["64Mi", "500M", "1Gi", "1.5Gi", "129e6"],
}
_QUERY_REQUESTS = {
    "cpu": [*_RUNNING_REQUESTS["cpu"], "1500m", "2", "3"],
    "memory": [*_RUNNING_REQUESTS["memory"], "3Gi", "6G"],
}
_QUERY_PRIORITIES = ["normal", "high", "high", NON_PREEMPTING_CLASS]
# If running pods were as constrained as query pods, almost no pod would be schedulable.
_RUNNING_SCALE = 0.3


def generate_query_pod(rng: CaseRandom, index: int) -> Object:
    return _generate_pod(rng, f"asked-{index}", is_query=True)


def generate_running_pod(rng: CaseRandom, index: int) -> Object:
    pod = _generate_pod(rng, f"running-{index}", is_query=False)
    pod["spec"].pop("resources", None)
    pod["spec"]["nodeName"] = rng.choice(rng.nodes)
    phase = rng.choice(["Running"] * 18 + ["Succeeded", "Failed"])
    # Use distinct start times, because the scheduler picks among equal victims randomly.
    start_time = f"2025-01-01T{index // 60:02}:{index % 60:02}:00Z"
    pod["status"] = {"phase": phase, "startTime": start_time}
    # The recorder cannot distinguish a victim from a pod that was already terminating.
    if phase == "Running" and not rng.has_feature("priority") and rng.draw_bool(0.07):
        pod["metadata"]["deletionTimestamp"] = "2030-01-01T00:00:00Z"
    return pod


def _generate_pod(rng: CaseRandom, name: str, *, is_query: bool) -> Object:
    namespace = rng.choice(["default"] * 4 + NAMESPACES)
    labels = {"app": rng.choice(APPS), **rng.draw_entries(POD_LABELS, 0.7)}
    spec = _generate_resource_spec(rng, is_query=is_query)
    if affinity := _generate_affinity(rng, is_query=is_query):
        spec["affinity"] = affinity
    if rng.draw_feature("priority"):
        spec["priorityClassName"] = rng.choice(_QUERY_PRIORITIES if is_query else list(PRIORITIES))
    if rng.claims[namespace] and rng.draw_feature("volumes", 1 if is_query else _RUNNING_SCALE):
        spec["volumes"] = _generate_volumes(rng, namespace, is_query=is_query)
    if is_query:
        spec |= _generate_placement_spec(rng, labels["app"])
    pod = with_metadata(make_object("v1", "Pod", name, namespace, spec=spec), labels=labels)
    if namespace == "default" and rng.draw_feature("owners", 0.6):
        pod["metadata"]["ownerReferences"] = [_build_owner_reference(labels["app"])]
    return pod


def _generate_resource_spec(rng: CaseRandom, *, is_query: bool) -> Object:
    """Return the spec fields that consume node capacity."""
    count = rng.choice([1, 1, 2])
    spec: Object = {
        "containers": [_generate_container(rng, f"c{n}", is_query=is_query) for n in range(count)]
    }
    if rng.draw_feature("resources", 0.25):
        count = rng.randint(1, 3)
        spec["initContainers"] = [
            _generate_init_container(rng, f"i{n}", is_query=is_query) for n in range(count)
        ]
    if rng.draw_feature("admission", 0.15):
        spec["resources"] = {
            "requests": rng.draw_entries({"cpu": ["3", "6"], "memory": ["7Gi"]}, 0.8)
        }
    if rng.draw_feature("admission", 0.25):
        spec["runtimeClassName"] = RUNTIME_CLASS
    if rng.draw_feature("ports"):
        _add_host_port(rng, spec)
    return spec


def _generate_container(rng: CaseRandom, name: str, *, is_query: bool) -> Object:
    container: Object = {"name": name, "image": rng.choice(_IMAGES)}
    if rng.draw_feature("resources"):
        amounts = rng.draw_entries(_QUERY_REQUESTS if is_query else _RUNNING_REQUESTS, 0.85)
        if rng.draw_bool(0.1):
            amounts["ephemeral-storage"] = rng.choice(["1Gi", "15Gi"])
        resources: Object = {"limits" if rng.draw_bool(0.2) else "requests": amounts}
        if rng.draw_bool(0.07):
            resources.setdefault("limits", {})[GPU] = rng.choice([1, "2"])
        container["resources"] = resources
    return container


def _generate_init_container(rng: CaseRandom, name: str, *, is_query: bool) -> Object:
    container = _generate_container(rng, name, is_query=is_query)
    return {**container, "restartPolicy": "Always"} if rng.draw_bool(0.4) else container


def _add_host_port(rng: CaseRandom, spec: Object) -> None:
    port_number = rng.choice([80, 443])
    port: Object = {"containerPort": port_number}
    if rng.draw_bool(0.2):
        port["protocol"] = "UDP"
    if rng.draw_bool(0.25):
        spec["hostNetwork"] = True
    else:
        port |= {
            "hostPort": port_number,
            **rng.draw_entries({"hostIP": ["127.0.0.1", "127.0.0.2"]}, 0.3),
        }
    rng.choice(spec["containers"] + spec.get("initContainers", []))["ports"] = [port]


def _generate_affinity(rng: CaseRandom, *, is_query: bool) -> Object:
    affinity = {}
    if is_query and rng.draw_feature("labels"):
        affinity["nodeAffinity"] = rules.generate_node_affinity(rng)
    for kind, scale in (("podAffinity", 0.6), ("podAntiAffinity", 0.9)):
        if rng.draw_feature("interpod", scale if is_query else scale * _RUNNING_SCALE):
            affinity[kind] = rules.generate_pod_affinity(rng)
    return affinity


def _generate_volumes(rng: CaseRandom, namespace: str, *, is_query: bool) -> list[Object]:
    claims = rng.claims[namespace]
    if is_query and rng.draw_bool(0.1):
        claims = [*claims, "absent"]
    sampled = rng.sample(claims, min(len(claims), rng.choice([1, 1, 2])))
    return [{"name": claim, "persistentVolumeClaim": {"claimName": claim}} for claim in sampled]


def _generate_placement_spec(rng: CaseRandom, own_app: str) -> Object:
    """Return the spec fields that have no effect once the pod is bound."""
    spec: Object = {}
    if rng.draw_feature("labels", 0.4):
        spec["nodeSelector"] = rng.draw_entries(NODE_LABELS, 0.3)
    if rng.draw_feature("taints", 1.3):
        spec["tolerations"] = rng.draw_list(rules.generate_toleration, max_count=3)
    if rng.draw_feature("spread", 0.9):
        keys = rng.sample([ZONE, HOST, "rack"], rng.randint(1, 2))
        spec["topologySpreadConstraints"] = [
            rules.generate_spread_constraint(rng, key, own_app) for key in keys
        ]
    return spec


def _build_owner_reference(app: str) -> Object:
    return {
        "apiVersion": "apps/v1",
        "kind": "ReplicaSet",
        "name": app,
        "uid": app,
        "controller": True,
    }
