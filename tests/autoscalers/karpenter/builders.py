"""Builders of Karpenter objects, and of a cluster whose only node is too small for any pod."""

import podfit
from tests.support import load_objects, make_manifest, make_node

ZONE, INSTANCE_TYPE = "topology.kubernetes.io/zone", "node.kubernetes.io/instance-type"
NODE_POOL, CAPACITY_TYPE = "karpenter.sh/nodepool", "karpenter.sh/capacity-type"
AWS_PREFIX, GPU = "karpenter.k8s.aws/instance-", "nvidia.com/gpu"
TINY_NODE = make_node("tiny", cpu="10m", labels={ZONE: "a"})


def make_requirement(key, operator, *values, **fields):
    return {"key": key, "operator": operator, "values": list(values), **fields}


def make_node_pool(name="general", *requirements, group="karpenter.k8s.aws", labels=None, **fields):
    """Return a NodePool, with `taints` and `startupTaints` in its template, not in its spec."""
    status = {"status": fields.pop("status")} if "status" in fields else {}
    taint_fields = {key: fields.pop(key) for key in ("taints", "startupTaints") if key in fields}
    node_class = {"group": group, "kind": "NodeClass", "name": "default"}
    template = {
        "metadata": {"labels": labels or {}},
        "spec": {"nodeClassRef": node_class, "requirements": list(requirements), **taint_fields},
    }
    spec = {"template": template, **fields}
    return make_manifest("NodePool", name, api_version="karpenter.sh/v1", spec=spec, **status)


def make_instance_type(name, cpu, *, zones="ab", resources=None, labels=None, **spec):
    size = {"cpu": str(cpu), "memory": f"{4 * cpu}Gi", "pods": "58", **(resources or {})}
    spec = {
        "capacity": size,
        "allocatable": {**size, "cpu": f"{1000 * cpu - 100}m"},
        "offerings": [{"zone": zone, "capacityType": "on-demand"} for zone in zones],
        **spec,
    }
    labels = {"kubernetes.io/arch": "amd64", AWS_PREFIX + "cpu": str(cpu), **(labels or {})}
    return make_manifest("InstanceType", name, labels=labels, api_version="podfit/v1", spec=spec)


INSTANCE_TYPES = (
    make_instance_type("m6i.large", 2),
    make_instance_type("m6i.2xlarge", 8),
    make_instance_type("c6i.4xlarge", 16),
    make_instance_type("g5.xlarge", 4, resources={GPU: "1"}),
)


def make_pool_node(
    name, pool="general", type_name="m6i.2xlarge", zone="a", *, labels=None, **fields
):
    node_labels = {NODE_POOL: pool, INSTANCE_TYPE: type_name, ZONE: zone, **(labels or {})}
    return make_node(name, labels=node_labels, **{"cpu": "8", "memory": "32Gi", **fields})


def make_node_affinity(*terms, preferred=()):
    """Return an affinity with one term for each requirement in `terms` and `preferred`."""
    required = {"nodeSelectorTerms": [{"matchExpressions": [term]} for term in terms]}
    preferences = [{"weight": 1, "preference": {"matchExpressions": [term]}} for term in preferred]
    rules = {"preferredDuringSchedulingIgnoredDuringExecution": preferences}
    if terms:
        rules["requiredDuringSchedulingIgnoredDuringExecution"] = required
    return {"nodeAffinity": rules}


def run_explain(target, *objects, fixes=False):
    return podfit.explain(target, load_objects(TINY_NODE, *objects), fixes=fixes)


def explain_scale_up(target, *objects):
    return run_explain(target, *objects).scale_up


def list_reason_codes(target, *objects):
    """Return the code of each reason why the first pool adds no node."""
    return [reason.code for reason in explain_scale_up(target, *objects).pools[0].blocked]


def list_reason_messages(target, *objects):
    """Return the message of each reason why the first pool adds no node."""
    return [reason.message for reason in explain_scale_up(target, *objects).pools[0].blocked]
