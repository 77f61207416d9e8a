"""Random cases of pods that claim devices.

The `device-features` family adds device taints and partitions (on by default from 1.36) and is
recorded with their feature gates on. It omits consumable capacity, which crashes the 1.34
scheduler.
"""

from collections.abc import Iterator
from random import Random

from conformance.objects import HOST, Object, make_object

FAMILIES = {
    "device-claims": (),
    "device-features": ("DRADeviceTaints", "DRAPartitionableDevices"),
}
"""The feature gates of each family."""
_API_VERSION, _DRIVER = "resource.k8s.io/v1", "gpu.example.com"
_ATTRIBUTES, _NUMA = f'device.attributes["{_DRIVER}"]', f"{_DRIVER}/numa"
_SELECTORS = (
    f'{_ATTRIBUTES}.model == "a100"',
    f'{_ATTRIBUTES}.model in ["t4", "l4"]',
    f"has({_ATTRIBUTES}.numa) && {_ATTRIBUTES}.numa == 1",
    f'device.capacity["{_DRIVER}"].memory.compareTo(quantity("24Gi")) >= 0',
    f'cel.bind(gpu, {_ATTRIBUTES}, !("numa" in gpu) || gpu.numa == 0)',
)


def generate_case(family: str, seed: int) -> tuple[list[Object], list[Object]]:
    rng, has_gates = Random(f"{family}-{seed}"), bool(FAMILIES[family])
    nodes = [f"node-{index}" for index in range(rng.randint(3, 6))]
    selectors = [{"cel": {"expression": f'device.driver == "{_DRIVER}"'}}]
    cluster = [make_object(_API_VERSION, "DeviceClass", "gpu", spec={"selectors": selectors})]
    status = {"allocatable": {"cpu": "4", "memory": "16Gi", "pods": "110"}}
    # With partitions, use one pool per node: pool order can matter and is random in 1.34.
    per_device = has_gates and rng.random() < 0.2
    for name in nodes:
        cluster.append(make_object("v1", "Node", name, status=status))
        cluster[-1]["metadata"]["labels"] = {HOST: name, "rack": rng.choice("ab")}
        cluster += () if per_device else _generate_pool(rng, name, {"nodeName": name}, has_gates)
    if not has_gates and rng.random() < 0.5:
        rack_term = {"matchExpressions": [{"key": "rack", "operator": "In", "values": ["a"]}]}
        node_selections: list[Object] = [
            {"allNodes": True},
            {"nodeSelector": {"nodeSelectorTerms": [rack_term]}},
        ]
        cluster += _generate_pool(rng, "shared", rng.choice(node_selections), has_gates)
    if per_device:
        cluster += (
            pool_objects := list(
                _generate_pool(rng, "each", {"perDeviceNodeSelection": True}, has_gates)
            )
        )
        for device in pool_objects[0]["spec"]["devices"]:
            device["nodeName"] = rng.choice(nodes)
    pods = []
    for name in (f"asked-{index}" for index in range(10)):
        claim_names = [f"{name}-{i}" for i in range(rng.choice([1, 1, 2]))]
        cluster += (_generate_claim(rng, claim, has_gates) for claim in claim_names)
        claims = [{"name": claim, "resourceClaimName": claim} for claim in claim_names]
        spec = {"containers": [{"name": "app", "image": "app"}], "resourceClaims": claims}
        pods.append(make_object("v1", "Pod", name, "default", spec=spec))
    return cluster, pods


def _generate_device(rng: Random, name: str, has_gates: bool) -> Object:
    model, memory = rng.choice([("a100", "40Gi"), ("t4", "16Gi"), ("l4", "24Gi")])
    device: Object = {"name": name, "attributes": {"model": {"string": model}}}
    device["capacity"] = {"memory": {"value": memory}}
    if rng.random() < 0.85:
        device["attributes"]["numa"] = {"int": rng.randint(0, 1)}
    if has_gates and rng.random() < 0.2:
        device["taints"] = [{"key": "unwell", "effect": rng.choice(["NoSchedule", "NoExecute"])}]
    if has_gates and rng.random() < 0.5:
        slots = {"slots": {"value": str(rng.randint(1, 3))}}
        device["consumesCounters"] = [{"counterSet": "card", "counters": slots}]
    return device


def _generate_pool(
    rng: Random, name: str, node_selection: Object, has_gates: bool
) -> Iterator[Object]:
    """Yield the pool's ResourceSlice and, randomly, a claim allocated one of its devices."""
    devices = [_generate_device(rng, f"gpu-{i}", has_gates) for i in range(rng.randint(1, 5))]
    pool = {"name": name, "generation": 1, "resourceSliceCount": 1}
    spec = {"driver": _DRIVER, "pool": pool, "devices": devices, **node_selection}
    if has_gates:
        spec["sharedCounters"] = [{"name": "card", "counters": {"slots": {"value": "4"}}}]
    yield make_object(_API_VERSION, "ResourceSlice", name, spec=spec)
    if rng.random() < 0.6:
        device = rng.choice(devices)
        result = {"request": "gpu", "driver": _DRIVER, "pool": name, "device": device["name"]}
        claim_spec = {
            "devices": {"requests": [{"name": "gpu", "exactly": {"deviceClassName": "gpu"}}]}
        }
        status = {"allocation": {"devices": {"results": [result]}}}
        yield make_object(
            _API_VERSION,
            "ResourceClaim",
            f"holds-{name}",
            "default",
            spec=claim_spec,
            status=status,
        )


def _generate_request(rng: Random, has_gates: bool, *, allow_all: bool) -> Object:
    request: Object = {"deviceClassName": "gpu", "count": rng.choice([1, 1, 1, 2, 2, 3])}
    if allow_all and rng.random() < 0.2:
        request = {"deviceClassName": "gpu", "allocationMode": "All"}
    if rng.random() < 0.5:
        request["selectors"] = [{"cel": {"expression": rng.choice(_SELECTORS)}}]
    if has_gates and rng.random() < 0.3:
        effect = rng.choice(["NoSchedule", "NoExecute"])
        request["tolerations"] = [{"key": "unwell", "operator": "Exists", "effect": effect}]
    return request


def _generate_claim(rng: Random, name: str, has_gates: bool) -> Object:
    """Return a claim. It never combines mode All with constraints, which is usually an error."""
    is_unconstrained = rng.random() < 0.65
    requests: list[Object] = []
    for i in range(rng.choice([1, 1, 2])):
        options = [
            _generate_request(rng, has_gates, allow_all=is_unconstrained)
            for _ in range(rng.choice([1, 1, 2]))
        ]
        subrequests = [{"name": f"choice-{rank}", **option} for rank, option in enumerate(options)]
        request = {"firstAvailable": subrequests} if options[1:] else {"exactly": options[0]}
        requests.append({"name": f"gpu-{i}", **request})
    constraints = [] if is_unconstrained else [{"matchAttribute": _NUMA}]
    devices = {"requests": requests, "constraints": constraints}
    return make_object(_API_VERSION, "ResourceClaim", name, "default", spec={"devices": devices})
