"""Workloads and node pools for the tests that run printed commands."""

from tests.support import make_container, make_manifest, make_node, make_pod, make_workload

REDACTED_FIELDS = {"env": [{"name": "MODE", "value": "kept"}], "command": ["serve"]}


def make_template(name, *, pool=None, cpu="100m", **spec):
    """Return a pod whose namespace, and by default whose pool, is `name`."""
    containers = [
        make_container("app", cpu=cpu, **REDACTED_FIELDS),
        make_container("log", cpu="10m"),
    ]
    selector = {"pool": pool or name, "kubernetes.io/os": "linux"}
    return make_pod(
        name, name, labels={"app": name}, containers=containers, nodeSelector=selector, **spec
    )


def make_workload_of_kind(kind, name, pod_template, replicas=2):
    if kind == "Pod":
        return pod_template
    if kind == "StatefulSet":  # Only its pods show how many there are, if the input lacks it.
        return make_workload(kind, name, name, template=pod_template, replicas=1)
    if kind == "CronJob":
        job = {"spec": make_workload_of_kind("Job", name, pod_template, replicas)["spec"]}
        spec = {"schedule": "@yearly", "jobTemplate": job}
        return make_manifest(kind, name, name, api_version="batch/v1", spec=spec)
    if kind != "Job":
        replica_fields = {} if kind == "DaemonSet" else {"replicas": replicas}
        return make_workload(kind, name, name, template=pod_template, **replica_fields)
    body = {
        "metadata": {"labels": {"app": name}},
        "spec": {**pod_template["spec"], "restartPolicy": "Never"},
    }
    spec = {"parallelism": replicas, "template": body}
    return make_manifest("Job", name, name, api_version="batch/v1", spec=spec)


def list_created_kinds(fix):
    return [change["create"]["kind"] for change in fix.changes if "create" in change]


def make_pool(name, size=2, **more):
    labels = {"pool": name, "kubernetes.io/os": "linux", "topology.kubernetes.io/zone": "a"}
    return [make_node(f"{name}-{n}", labels=labels, **more) for n in range(size)]
