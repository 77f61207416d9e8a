"""Builders of cluster-autoscaler's node groups, status ConfigMap and events."""

import yaml

import podfit
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

POOL_LABEL = "eks.amazonaws.com/nodegroup"
ZONE = "topology.kubernetes.io/zone"
GENERAL_GROUP_ID = "eks-general-1ec6a0f2-1b2c-4d5e-8f90-0123456789ab"
GPU_GROUP_ID = "eks-gpu-2ec6a0f2-1b2c-4d5e-8f90-0123456789ab"


def make_node_group(
    name="general", *, max_size=5, cpu="4", labels=None, taints=(), resources=None, **spec
):
    template_node = make_node(
        name,
        cpu=cpu,
        labels={POOL_LABEL: name, **(labels or {})},
        taints=taints,
        resources=resources,
    )
    template = {"metadata": {"labels": template_node["metadata"]["labels"]}}
    template |= {"spec": template_node["spec"], "status": template_node["status"]}
    spec = {"maxSize": max_size, "nodeSelector": {POOL_LABEL: name}, "template": template, **spec}
    return make_manifest("NodeGroup", name, api_version="podfit/v1", spec=spec)


def make_full_node(name="a", pool="general", *, labels=None, **fields):
    """Return a node with 4 CPUs, and a pod that requests all of them."""
    labels = {POOL_LABEL: pool} if labels is None else labels
    return make_node(name, labels=labels, **fields), make_pod(f"on-{name}", cpu="4", nodeName=name)


def make_daemon_set(cpu, **spec):
    return make_workload("DaemonSet", "agent", template=make_pod(cpu=cpu, **spec))


def make_group_status(
    name=GENERAL_GROUP_ID, *, ready=1, target=None, max_size=5, health="Healthy", **scale_up
):
    counts = {"registered": {"total": ready, "ready": ready, "notStarted": 0}, "unregistered": 0}
    sizes = {"cloudProviderTarget": ready if target is None else target, "maxSize": max_size}
    return {
        "name": name,
        "health": {"status": health, "nodeCounts": counts, "minSize": 0, **sizes},
        "scaleUp": {"status": "NoActivity", **scale_up},
    }


def make_status_configmap(*entries, text=None, health="Healthy"):
    document = {
        "time": "2026-03-02 08:10:00.123456789 +0000 UTC",
        "autoscalerStatus": "Running",
        "clusterWide": {"health": {"status": health}},
        "nodeGroups": list(entries),
    }
    data = {"status": yaml.safe_dump(document) if text is None else text}
    return make_manifest("ConfigMap", "cluster-autoscaler-status", "kube-system", data=data)


def make_event(reason, message, time="08:11", pod_name="web"):
    """Return an event for pod `pod_name`, or for the status ConfigMap if that is None."""
    involved = {"kind": "Pod", "name": pod_name} if pod_name else {"kind": "ConfigMap"}
    fields = {"reason": reason, "message": message, "lastTimestamp": f"2026-03-02T{time}:00Z"}
    return make_manifest(
        "Event", f"{reason.lower()}.{time[-2:]}", involvedObject=involved, **fields
    )


def make_machine_deployment(name="workers", replicas=0, *, max_size=3, **capacity):
    deployment = make_manifest(
        "MachineDeployment",
        name,
        "fleet",
        api_version="cluster.x-k8s.io/v1beta1",
        spec={"replicas": replicas},
    )
    prefix = "cluster.x-k8s.io/cluster-api-autoscaler-node-group"
    deployment["metadata"]["annotations"] = {
        f"{prefix}-min-size": "0",
        f"{prefix}-max-size": str(max_size),
        **{f"capacity.cluster-autoscaler.kubernetes.io/{k}": v for k, v in capacity.items()},
    }
    return deployment


def run_explain(target, *objects, complete=True, fixes=False):
    return podfit.explain(target, load_objects(*objects, complete=complete), fixes=fixes)


def get_pool_outcomes(target, *objects, complete=True):
    """Return each pool's reason codes or, if it has none, its `takes` value."""
    pools = run_explain(target, *objects, complete=complete).scale_up.pools
    return {pool.name: [reason.code for reason in pool.blocked] or pool.takes for pool in pools}
