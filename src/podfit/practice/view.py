"""A summary of a scenario's nodes, objects and pod, for display."""

from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from podfit.kube import quantity, requests
from podfit.kube.model.meta import ZONE_LABEL
from podfit.kube.model.pod import Pod
from podfit.manifest.patches import copy_unaliased
from podfit.practice.scenario import Scenario
from podfit.practice.shorthand import Data, iter_rows

_NON_RESOURCE_KEYS = ("zone", "labels", "annotations", "taints", "unschedulable")


@dataclass(frozen=True)
class NodeView:
    name: str
    labels: list[str]
    """Without the hostname label, which every node has."""
    taints: list[str]
    cordoned: bool
    room: list[str]
    """The free amount of each resource that the exercise specifies."""
    pods: list[str]


def _format_pairs(mapping: Data) -> list[str]:
    return [f"{key}={value}" for key, value in mapping.items()]


def _iter_pod_details(row: Data) -> Iterator[str]:
    yield from _format_pairs(
        {key: row[key] for key in ("app",) if key in row} | row.get("labels", {})
    )
    for field_name in ("requests", "limits"):
        if field_name in row:
            yield f"{field_name} {' '.join(_format_pairs(row[field_name]))}"
    if "priorityClassName" in row:
        yield f"class {row['priorityClassName']}"
    yield from (f"mounts {source['claimName']}" for source in row.get("mounts", {}).values())
    for term in row.get("podAntiAffinity", {}).get("required", []):
        selector = ",".join(_format_pairs(term["matchLabels"]))
        yield f"required anti-affinity to {selector} per {term['topologyKey'].rpartition('/')[2]}"


def _format_running_pod(name: str, row: Data) -> str:
    title = f"{row['namespace']}/{name}" if "namespace" in row else name
    return f"{title} ({details})" if (details := ", ".join(_iter_pod_details(row))) else title


def _format_free_capacity(resource: str, allocatable: str, pods: list[Pod]) -> str:
    total = quantity.to_scheduler_units(resource, quantity.parse_milli_units(allocatable))
    free = total - sum(requests.compute_pod_requests(pod).get(resource, 0) for pod in pods)
    return f"{resource} {quantity.format_quantity(resource, free)} of {allocatable} free"


def iter_node_views(scenario: Scenario) -> Iterator[NodeView]:
    spec = scenario.spec
    for name, row in sorted(iter_rows(spec.nodes), key=lambda pair: pair[0]):
        pods = [
            pod for pod in scenario.cluster.store.iter_objects(Pod) if pod.spec.node_name == name
        ]
        zone = {ZONE_LABEL: row["zone"]} if "zone" in row else {}
        yield NodeView(
            name,
            labels=_format_pairs(zone | row.get("labels", {})),
            taints=row.get("taints", []),
            cordoned=row.get("unschedulable", False),
            room=[
                _format_free_capacity(key, str(row[key]), pods)
                for key in row
                if key not in _NON_RESOURCE_KEYS
            ],
            pods=[
                _format_running_pod(*pod)
                for pod in iter_rows(spec.running)
                if pod[1]["node"] == name
            ],
        )


def _format_storage(row: Data) -> str:
    storage_class = f'storageClassName "{row["class"]}"' if "class" in row else "no class"
    return f"{row['size']}, {row.get('access', 'ReadWriteOnce')}, {storage_class}"


def iter_object_lines(scenario: Scenario) -> Iterator[str]:
    """Yield one line for each object that is neither a node nor a pod."""
    spec = scenario.spec
    if spec.rollout:
        settings = ", ".join(f"{key}: {value}" for key, value in spec.rollout.items())
        yield f"Deployment {spec.pod['app']}: {settings}"
    for title, row in iter_rows(spec.objects):
        fields = yaml.safe_dump(row, default_flow_style=True, sort_keys=False, width=1000)
        yield f"{title.replace('/', ' ')}: {fields.strip()[1:-1]}".removesuffix(": ")
    for name, row in iter_rows(spec.claims):
        state = f"Bound to {row['volume']}" if "volume" in row else "Pending"
        yield f"PersistentVolumeClaim {name}: {_format_storage(row)}, {state}"
    for name, row in iter_rows(spec.volumes):
        topology = f"local to {row['node']}" if "node" in row else f"in zone {row['zone']}"
        yield f"PersistentVolume {name}: {_format_storage(row)}, {topology}"


def format_pod_yaml(scenario: Scenario) -> str:
    """Return the pod's YAML, without the fields that are the same in every exercise."""
    data = copy_unaliased({key: scenario.pod[key] for key in ("metadata", "spec")})
    data["metadata"].pop("ownerReferences", None)
    for container in (*data["spec"]["containers"], *data["spec"].get("initContainers", ())):
        del container["image"]
    if data["spec"]["containers"] == [{"name": "app"}] and len(data["spec"]) > 1:
        del data["spec"]["containers"]
    return yaml.safe_dump(data, default_flow_style=None, sort_keys=False, width=70)
