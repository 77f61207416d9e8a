"""A cluster whose workloads all differ, so that no cached result applies to another workload.

It has two workloads and 20 pods per node. Each workload has its own selector, anti-affinity or
spread constraint, PodDisruptionBudget and Service. Every fifth is a StatefulSet with zonal volumes.
"""

import random
from collections.abc import Iterator

from conformance.objects import HOST, REQUIRED, ZONE, Object, make_object, with_metadata

PODS_PER_NODE = 20
_REPLICAS = 10
_NAMESPACE_COUNT = 20
_DRIVER = "disk.example.com"


def generate_cluster(node_count: int) -> Iterator[Object]:
    yield from (
        make_object("v1", "Namespace", f"team-{index}") for index in range(_NAMESPACE_COUNT)
    )
    yield make_object(
        "storage.k8s.io/v1",
        "StorageClass",
        "zonal",
        provisioner=_DRIVER,
        volumeBindingMode="WaitForFirstConsumer",
    )
    for index in range(node_count):
        yield from _generate_node_objects(index)
    for app in range(node_count * PODS_PER_NODE // _REPLICAS):
        # Consecutive nodes are in different zones, which satisfies anti-affinity and spread.
        first_node = app * _REPLICAS % (node_count - _REPLICAS + 1)
        yield from _generate_app_objects(app, range(first_node, first_node + _REPLICAS))


def build_oversized_deployment(index: int) -> Object:
    """Return a new Deployment whose pods fit on no node."""
    app = 5 * (100_000 + index) + 1 + index % 4
    workload = _build_workload(app, replicas=3)
    _get_container(workload)["resources"]["requests"]["memory"] = f"{130 + index % 50}Gi"
    return workload


def build_pending_pod(index: int) -> Object:
    return {
        **_build_pod(build_oversized_deployment(index), "Deployment", 0),
        "status": {"phase": "Pending"},
    }


def _format_node_name(index: int) -> str:
    return f"node-{index:05}"


def _get_zone(node_index: int) -> str:
    return f"zone-{'abc'[node_index % 3]}"


def _generate_node_objects(index: int) -> Iterator[Object]:
    name, allocatable = _format_node_name(index), {"cpu": "32", "memory": "128Gi", "pods": "110"}
    conditions = [{"type": "Ready", "status": "True"}]
    node = make_object(
        "v1", "Node", name, status={"allocatable": allocatable, "conditions": conditions}
    )
    yield with_metadata(node, labels={HOST: name, ZONE: _get_zone(index), "pool": f"p{index % 4}"})
    driver = {"name": _DRIVER, "nodeID": name, "topologyKeys": [ZONE], "allocatable": {"count": 25}}
    yield make_object("storage.k8s.io/v1", "CSINode", name, spec={"drivers": [driver]})


def _get_container(workload: Object) -> Object:
    container: Object = workload["spec"]["template"]["spec"]["containers"][0]
    return container


def _build_workload(app: int, replicas: int) -> Object:
    name, rng = f"app-{app}", random.Random(app)
    selector = {"matchLabels": {"app": name}}
    requests = {"cpu": f"{rng.randint(50, 900)}m", "memory": f"{rng.randint(128, 3000)}Mi"}
    container = {"name": "app", "image": f"example/{name}:1", "resources": {"requests": requests}}
    pod_spec: Object = {"containers": [container]}
    if app % 2:
        term = {"labelSelector": selector, "topologyKey": HOST}
        pod_spec["affinity"] = {"podAntiAffinity": {REQUIRED: [term]}}
    else:
        constraint = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}
        pod_spec["topologySpreadConstraints"] = [{**constraint, "labelSelector": selector}]
    template = {"metadata": {"labels": {"app": name}}, "spec": pod_spec}
    spec = {"replicas": replicas, "selector": selector, "template": template}
    if app % 5 == 0:
        claim = {"metadata": {"name": "data"}, "spec": _build_claim_spec()}
        spec |= {"serviceName": name, "volumeClaimTemplates": [claim]}
    kind = "Deployment" if app % 5 else "StatefulSet"
    return make_object("apps/v1", kind, name, f"team-{app % _NAMESPACE_COUNT}", spec=spec)


def _build_claim_spec() -> Object:
    return {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": "zonal",
        "resources": {"requests": {"storage": "10Gi"}},
    }


def _with_owner(obj: Object, kind: str, name: str) -> Object:
    owner = {"apiVersion": "apps/v1", "kind": kind, "name": name, "controller": True}
    return with_metadata(obj, ownerReferences=[owner])


def _build_pod(workload: Object, kind: str, ordinal: int) -> Object:
    name, namespace = workload["metadata"]["name"], workload["metadata"]["namespace"]
    template = workload["spec"]["template"]
    pod = make_object("v1", "Pod", f"{name}-{ordinal}", namespace, spec=dict(template["spec"]))
    pod = with_metadata(pod, labels=template["metadata"]["labels"])
    return pod if kind == "Deployment" else _with_owner(pod, kind, name)


def _generate_app_objects(app: int, node_indexes: range) -> Iterator[Object]:
    workload = _build_workload(app, _REPLICAS)
    name, namespace = workload["metadata"]["name"], workload["metadata"]["namespace"]
    selector = workload["spec"]["selector"]
    yield workload
    yield make_object("v1", "Service", name, namespace, spec={"selector": selector["matchLabels"]})
    budget_spec = {"selector": selector, "maxUnavailable": 1}
    yield make_object("policy/v1", "PodDisruptionBudget", name, namespace, spec=budget_spec)
    if workload["kind"] == "Deployment":
        workload = _with_owner({**workload, "kind": "ReplicaSet"}, "Deployment", name)
        yield (workload := with_metadata(workload, name=f"{name}-1"))
    for ordinal, node_index in enumerate(node_indexes):
        pod = _build_pod(workload, workload["kind"], ordinal)
        pod["spec"]["nodeName"] = _format_node_name(node_index)
        if workload["kind"] == "StatefulSet":
            claim_name = f"data-{name}-{ordinal}"
            pod["spec"]["volumes"] = [
                {"name": "data", "persistentVolumeClaim": {"claimName": claim_name}}
            ]
            yield from _generate_claim_and_volume(claim_name, namespace, _get_zone(node_index))
        conditions = [{"type": "Ready", "status": "True"}]
        yield {**pod, "status": {"phase": "Running", "conditions": conditions}}


def _generate_claim_and_volume(name: str, namespace: str, zone: str) -> Iterator[Object]:
    spec, status = {**_build_claim_spec(), "volumeName": name}, {"phase": "Bound"}
    claim = make_object("v1", "PersistentVolumeClaim", name, namespace, spec=spec, status=status)
    yield with_metadata(claim, annotations={"pv.kubernetes.io/bind-completed": "yes"})
    zone_term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": [zone]}]}
    volume_spec = {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": "zonal",
        "capacity": {"storage": "10Gi"},
        "claimRef": {"namespace": namespace, "name": name},
        "csi": {"driver": _DRIVER, "volumeHandle": name},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [zone_term]}},
    }
    yield make_object("v1", "PersistentVolume", name, spec=volume_spec, status=status)
