"""Builders of live objects, for plans that start from running workloads."""

import copy

from tests.support import make_manifest

ZONE = "topology.kubernetes.io/zone"


def add_uid(data, **metadata):
    data = copy.deepcopy(data)
    data["metadata"] |= {"uid": f"uid-{data['metadata']['name']}", **metadata}
    return data


def make_live_objects(workload, nodes, *, added=(), **more):
    """Return `workload` with a pod on each of `nodes`.

    `added` are containers injected by a webhook.
    """
    kind, name = workload["kind"], workload["metadata"]["name"]
    template, objects = workload["spec"]["template"], [add_uid(workload)]
    owner = {"apiVersion": workload["apiVersion"], "kind": kind, "name": name, "controller": True}
    revision = {"controller-revision-hash": "v1"} if kind != "Job" else {}
    if kind == "Deployment":
        revision = {"pod-template-hash": "v1"}
        replica_set = add_uid(workload, name=f"{name}-v1", labels=revision, ownerReferences=[owner])
        replica_set["spec"]["template"]["metadata"]["labels"] |= revision
        objects.append({**replica_set, "kind": "ReplicaSet"})
        owner = {**owner, "kind": "ReplicaSet", "name": f"{name}-v1"}
    for i, node in enumerate(nodes):
        containers = [*template["spec"]["containers"], *added]
        spec = {**template["spec"], "containers": containers, "nodeName": node, **more}
        labels = template["metadata"]["labels"] | revision
        pod = make_manifest("Pod", f"{name}-{i}", labels=labels, spec=spec)
        objects.append(add_uid(pod, ownerReferences=[owner]))
    return objects


def make_budget(name="web", **spec):
    spec = {"selector": {"matchLabels": {"app": name}}, **spec}
    return make_manifest("PodDisruptionBudget", name, api_version="policy/v1", spec=spec)
