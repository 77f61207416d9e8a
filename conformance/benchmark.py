"""A large, realistic benchmark cluster and the pods to query on it."""

import json
import random
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path

from conformance.objects import HOST, PREFERRED, REQUIRED, ZONE, Object, make_object, with_metadata
from conformance.oracle.kinds import build_object_path

_POOL_COUNT = 20
_UNTAINTED_POOL_COUNT = 16  # The other pools are tainted, and empty.
_REPLICAS = 50
_NAMESPACE_COUNT = 100
_IMAGE_COUNT = 400
_QUERY_POD_COUNT = 100
_TIMESTAMP = "2025-01-01T00:00:00Z"

# Each replica of an app needs an untainted node of its own.
MIN_NODES = _REPLICAS + _REPLICAS // _UNTAINTED_POOL_COUNT * (_POOL_COUNT - _UNTAINTED_POOL_COUNT)


def write_benchmark(output_directory: Path, node_count: int, pod_count: int) -> None:
    output_directory.mkdir(parents=True, exist_ok=True)
    _write_list(
        output_directory / "cluster.json", map(with_uid, generate_cluster(node_count, pod_count))
    )
    _write_list(output_directory / "fits.json", build_schedulable_pods())
    _write_list(output_directory / "stuck.json", build_unschedulable_pods())
    _write_list(output_directory / "one.json", build_unschedulable_pods()[:1])


def generate_cluster(node_count: int, pod_count: int) -> Iterator[Object]:
    yield from generate_namespaces()
    yield from generate_nodes(node_count)
    yield from generate_running_pods(node_count, pod_count)


def generate_namespaces() -> Iterator[Object]:
    return (make_object("v1", "Namespace", f"team-{index}") for index in range(_NAMESPACE_COUNT))


def generate_nodes(count: int) -> Iterator[Object]:
    return map(_build_node, range(count))


def generate_running_pods(node_count: int, pod_count: int) -> Iterator[Object]:
    node_indexes = [
        index for index in range(node_count) if index % _POOL_COUNT < _UNTAINTED_POOL_COUNT
    ]
    conditions = _build_conditions("Initialized", "Ready", "ContainersReady", "PodScheduled")
    status = {"phase": "Running", "startTime": _TIMESTAMP, "conditions": conditions}
    for app in range(pod_count // _REPLICAS):
        for ordinal, node_index in enumerate(random.Random(app).sample(node_indexes, _REPLICAS)):
            pod = build_replica(app, f"app-{app}-{ordinal}")
            pod["spec"]["nodeName"] = _format_node_name(node_index)
            yield {**pod, "status": status}


def build_schedulable_pods() -> list[Object]:
    return [build_replica(app, f"fits-{app}") for app in range(_QUERY_POD_COUNT)]


def build_unschedulable_pods() -> list[Object]:
    """Return pods that select a tainted pool and request more memory than most nodes have."""
    pods = [build_replica(app, f"stuck-{app}") for app in range(_QUERY_POD_COUNT)]
    for app, pod in enumerate(pods):
        pod["spec"]["nodeSelector"] = {
            "pool": f"pool-{_UNTAINTED_POOL_COUNT + app % (_POOL_COUNT - _UNTAINTED_POOL_COUNT)}"
        }
        pod["spec"]["containers"][0]["resources"]["requests"]["memory"] = "100Gi"
    return pods


def build_replica(app: int, name: str) -> Object:
    rng = random.Random(app)
    requests = {"cpu": f"{rng.randint(1, 16) * 50}m", "memory": f"{rng.randint(1, 24) * 128}Mi"}
    # Fields that scheduling ignores are most of a real dump, and skipping them costs time.
    container = {
        "name": "app",
        "image": _format_image_name(app),
        "resources": {"requests": requests},
        "env": [
            {"name": f"SETTING_{n}", "value": f"value-{app}-{n}-{'x' * 24}"} for n in range(16)
        ],
        "ports": [{"containerPort": 8080, "protocol": "TCP"}],
        "readinessProbe": {"httpGet": {"path": "/ready", "port": 8080}, "periodSeconds": 10},
    }
    spec = {"containers": [container], **_build_placement_rules(app)}
    pod = make_object("v1", "Pod", name, f"team-{app % _NAMESPACE_COUNT}", spec=spec)
    return with_metadata(pod, labels={"app": f"app-{app}", "pod-template-hash": f"h{app}"})


def _build_placement_rules(app: int) -> Object:
    """Return `app`'s constraints: 20% of apps have required anti-affinity, 20% preferred
    anti-affinity, and 30% a zone spread.
    """
    selector = {"matchLabels": {"app": f"app-{app}"}}
    term = {"labelSelector": selector, "topologyKey": HOST}
    match app % 10:
        case 0 | 1:
            return {"affinity": {"podAntiAffinity": {REQUIRED: [term]}}}
        case 2 | 3:
            preference = {"weight": 100, "podAffinityTerm": term}
            return {"affinity": {"podAntiAffinity": {PREFERRED: [preference]}}}
        case 4 | 5 | 6:
            constraint = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}
            return {"topologySpreadConstraints": [{**constraint, "labelSelector": selector}]}
        case _:
            return {}


def _build_node(index: int) -> Object:
    name, pool = _format_node_name(index), index % _POOL_COUNT
    cores = (16, 32, 48, 64)[pool % 4]
    allocatable = {
        "cpu": f"{cores * 1000 - 110}m",
        "memory": f"{cores * 4_000_000 + index % 7 * 8}Ki",
        "pods": "110",
    }
    status = {
        "allocatable": allocatable,
        "capacity": allocatable,
        "conditions": _build_conditions("Ready"),
        "images": [
            {"names": [_format_image_name(index + n)], "sizeBytes": 200_000_000} for n in range(30)
        ],
    }
    labels = {
        HOST: name,
        ZONE: f"zone-{'abc'[index % 3]}",
        "pool": f"pool-{pool}",
        "kubernetes.io/os": "linux",
        "kubernetes.io/arch": "arm64" if pool % 5 == 0 else "amd64",
        "node.kubernetes.io/instance-type": f"m.{cores}",
    }
    taint = {"key": "dedicated", "value": f"pool-{pool}", "effect": "NoSchedule"}
    spec = {"taints": [] if pool < _UNTAINTED_POOL_COUNT else [taint]}
    return with_metadata(make_object("v1", "Node", name, spec=spec, status=status), labels=labels)


def _format_node_name(index: int) -> str:
    return f"node-{index:05}"


def _format_image_name(app: int) -> str:
    return f"example/app-{app % _IMAGE_COUNT}:1"


def _build_conditions(*types: str) -> list[Object]:
    return [{"type": name, "status": "True", "lastTransitionTime": _TIMESTAMP} for name in types]


def with_uid(obj: Object) -> Object:
    return with_metadata(obj, uid=str(uuid.uuid5(uuid.NAMESPACE_URL, build_object_path(obj))))


def _write_list(path: Path, objects: Iterable[Object]) -> None:
    """Stream `objects` to `path`, because the list can be hundreds of megabytes."""
    with path.open("w") as file:
        file.write('{"apiVersion": "v1", "items": [')
        separator = "\n"
        for obj in objects:
            file.write(separator + json.dumps(obj, sort_keys=True))
            separator = ",\n"
        file.write('\n], "kind": "List"}\n')
