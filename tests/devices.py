"""Builders for dynamic resource allocation (DRA) objects."""

from tests.support import make_manifest, make_pod

DRA_API_VERSION, DRIVER = "resource.k8s.io/v1", "gpu.example.com"
DRIVER_ATTRIBUTES = f'device.attributes["{DRIVER}"]'
LARGE_MEMORY_SELECTOR = f'device.capacity["{DRIVER}"].memory.compareTo(quantity("40Gi")) >= 0'


def make_cel_selectors(*expressions):
    return [{"cel": {"expression": expression}} for expression in expressions]


def make_device_class(name="gpu", **spec):
    spec = {"selectors": make_cel_selectors(f'device.driver == "{DRIVER}"'), **spec}
    return make_manifest("DeviceClass", name, api_version=DRA_API_VERSION, spec=spec)


GPU_CLASS = make_device_class()


def make_gpu(index, memory="24Gi", **fields):
    properties = {
        "attributes": {"model": {"string": "l4"}},
        "capacity": {"memory": {"value": memory}},
    }
    return {"name": f"gpu-{index}", **properties, **fields}


def make_resource_slice(node_name, *devices, slice_count=1, **spec):
    """Return a ResourceSlice of `devices`, in a pool named `node_name`."""
    pool = {"name": node_name, "generation": 1, "resourceSliceCount": slice_count}
    spec = {"driver": DRIVER, "nodeName": node_name, "pool": pool, "devices": list(devices), **spec}
    return make_manifest(
        "ResourceSlice", f"{node_name}-gpus", api_version=DRA_API_VERSION, spec=spec
    )


def make_device_request(*expressions, name="gpu", **fields):
    exactly = {"deviceClassName": "gpu", "selectors": make_cel_selectors(*expressions), **fields}
    return {"name": name, "exactly": exactly}


def _make_claim_spec(requests, devices):
    return {"devices": {"requests": list(requests or [make_device_request()]), **devices}}


def make_claim_template(*requests, **devices):
    spec = {"spec": _make_claim_spec(requests, devices)}
    return make_manifest("ResourceClaimTemplate", "gpu", api_version=DRA_API_VERSION, spec=spec)


def make_resource_claim(name, *requests, namespace=None, **devices):
    spec = _make_claim_spec(requests, devices)
    return make_manifest("ResourceClaim", name, namespace, api_version=DRA_API_VERSION, spec=spec)


def make_pod_with_claim(name="web", namespace=None, *, claim=None, **fields):
    """Return a pod that references the ResourceClaim named `claim`, or else the claim template."""
    source = {"resourceClaimName": claim} if claim else {"resourceClaimTemplateName": "gpu"}
    return make_pod(name, namespace, resourceClaims=[{"name": "gpu", **source}], **fields)


def make_pod_with_allocated_claim(name, node_name, *gpu_indexes, namespace=None, consumers=None):
    """Return a bound pod and its ResourceClaim, both named `name`, with `gpu_indexes` allocated."""
    results = [
        {"request": "gpu", "driver": DRIVER, "pool": node_name, "device": f"gpu-{index}"}
        for index in gpu_indexes
    ]
    node_term = {"matchFields": [{"key": "metadata.name", "operator": "In", "values": [node_name]}]}
    allocation = {
        "devices": {"results": results},
        "nodeSelector": {"nodeSelectorTerms": [node_term]},
    }
    reserved = [
        {"resource": "pods", "name": consumer, "uid": consumer} for consumer in consumers or [name]
    ]
    status = {"allocation": allocation, "reservedFor": reserved}
    resource_claim = make_resource_claim(
        name, make_device_request(count=len(gpu_indexes)), namespace=namespace
    )
    return make_pod_with_claim(name, namespace, claim=name, nodeName=node_name), {
        **resource_claim,
        "status": status,
    }
