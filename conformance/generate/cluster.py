"""Random cases: nodes, policies, storage, running pods and query pods."""

from collections.abc import Iterator

from conformance.generate.case_random import CaseRandom
from conformance.generate.constants import (
    APPS,
    CORDON_TAINT_KEY,
    EFFECTS,
    GPU,
    IMAGE_SIZES,
    NAMESPACE_LABELS,
    NODE_LABELS,
    NON_PREEMPTING_CLASS,
    PRIORITIES,
    RUNTIME_CLASS,
    TAINTS,
)
from conformance.generate.pods import generate_query_pod, generate_running_pod
from conformance.generate.storage import generate_storage
from conformance.objects import HOST, Object, make_object, with_metadata

_QUERY_POD_COUNT = 10


def generate_case(family: str, seed: int) -> tuple[list[Object], list[Object]]:
    """Return the cluster objects and the query pods for `family` and `seed`."""
    rng = CaseRandom(family, seed)
    cluster = list(_generate_cluster(rng))
    return cluster, [generate_query_pod(rng, index) for index in range(_QUERY_POD_COUNT)]


def _generate_cluster(rng: CaseRandom) -> Iterator[Object]:
    for name in rng.nodes:
        yield _generate_node(rng, name)
    for name, labels in NAMESPACE_LABELS.items():
        yield with_metadata(make_object("v1", "Namespace", name), labels=labels)
    if rng.has_feature("priority"):
        yield from _generate_priority_classes(rng)
    if rng.has_feature("admission"):
        yield _generate_runtime_class(rng)
    if rng.draw_feature("admission"):
        limit = {"type": "Container", "defaultRequest": {"cpu": "700m", "memory": "1Gi"}}
        yield make_object("v1", "LimitRange", "defaults", "default", spec={"limits": [limit]})
    for app in APPS:
        yield from _generate_selecting_objects(rng, app)
    if rng.has_feature("volumes"):
        yield from generate_storage(rng)
    for index in range(len(rng.nodes) * rng.family.pods_per_node):
        yield generate_running_pod(rng, index)


def _generate_node(rng: CaseRandom, name: str) -> Object:
    allocatable = {
        "cpu": rng.choice(["1930m", "2", "3920m", "8"]),
        "memory": rng.choice(["3977908Ki", "8Gi", "16Gi"]),
        "ephemeral-storage": rng.choice(["10Gi", "76224326324"]),
        "pods": "3" if rng.draw_feature("resources", 0.1) else "110",
        **rng.draw_entries({GPU: ["0", "1", "4"]}, 0.3),
    }
    taints = [
        {"key": key, "value": rng.choice(values), "effect": rng.choice(EFFECTS)}
        for key, values in TAINTS.items()
        if rng.draw_feature("taints", 0.45)
    ]
    spec: Object = {"taints": taints}
    if rng.draw_feature("taints", 0.2):
        spec["unschedulable"] = True
        taints.append({"key": CORDON_TAINT_KEY, "effect": "NoSchedule"})
    images = [
        {"names": [image], "sizeBytes": size}
        for image, size in IMAGE_SIZES.items()
        if rng.draw_bool(0.3)
    ]
    status = {"allocatable": allocatable, "capacity": allocatable, "images": images}
    labels = {HOST: name, **rng.draw_entries(NODE_LABELS, 0.85)}
    return with_metadata(make_object("v1", "Node", name, spec=spec, status=status), labels=labels)


def _generate_priority_classes(rng: CaseRandom) -> Iterator[Object]:
    api_version = "scheduling.k8s.io/v1"
    default = rng.choice([None, None, "normal"])
    for name, value in PRIORITIES.items():
        yield make_object(
            api_version, "PriorityClass", name, value=value, globalDefault=name == default
        )
    yield make_object(
        api_version, "PriorityClass", NON_PREEMPTING_CLASS, value=2000, preemptionPolicy="Never"
    )


def _generate_runtime_class(rng: CaseRandom) -> Object:
    return make_object(
        "node.k8s.io/v1",
        "RuntimeClass",
        RUNTIME_CLASS,
        handler="kata",
        overhead={"podFixed": {"cpu": "250m", "memory": "120Mi"}},
        scheduling={
            "nodeSelector": rng.draw_entries({"disk": ["ssd"]}, 0.5),
            "tolerations": [{"key": "spot", "operator": "Exists"}],
        },
    )


def _generate_selecting_objects(rng: CaseRandom, app: str) -> Iterator[Object]:
    """Yield `app`'s ReplicaSet and Service (which enable default spreading) and its PDB."""
    labels = {"app": app}
    selector = {"matchLabels": labels}
    if rng.has_feature("owners"):
        containers = [{"name": "c", "image": "x"}]
        template = {"metadata": {"labels": labels}, "spec": {"containers": containers}}
        spec: Object = {"selector": selector, "template": template}
        yield make_object("apps/v1", "ReplicaSet", app, "default", spec=spec)
    if rng.draw_feature("owners", 0.3):
        yield make_object(
            "v1", "Service", app, "default", spec={"selector": labels, "clusterIP": "None"}
        )
    if rng.draw_feature("priority", 0.5):
        spec = {"selector": selector, "maxUnavailable": 1}
        status = {"disruptionsAllowed": rng.choice([0, 0, 1])}
        yield make_object(
            "policy/v1", "PodDisruptionBudget", app, "default", spec=spec, status=status
        )
