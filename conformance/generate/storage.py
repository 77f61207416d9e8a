"""Random storage classes, volumes and claims."""

from collections.abc import Iterator

from conformance.generate.case_random import CaseRandom
from conformance.generate.constants import NODE_LABELS
from conformance.objects import HOST, ZONE, Object, make_object

_API_VERSION = "storage.k8s.io/v1"
_DRIVER = "disk.csi.example.com"
_CLAIM_COUNT = 10


def generate_storage(rng: CaseRandom) -> Iterator[Object]:
    yield from _generate_storage_classes(rng)
    for node in rng.nodes:
        limit = {"count": rng.choice([1, 2, 25])}
        driver = {"name": _DRIVER, "nodeID": node, "allocatable": limit}
        yield make_object(_API_VERSION, "CSINode", node, spec={"drivers": [driver]})
    for index in range(rng.randint(0, 4)):
        yield _generate_volume(rng, f"spare-{index}", "local", ["ReadWriteOnce"])
    for index in range(_CLAIM_COUNT):
        yield from _generate_claim_objects(rng, index)


def _generate_storage_classes(rng: CaseRandom) -> Iterator[Object]:
    zones = {"key": ZONE, "values": rng.sample(NODE_LABELS[ZONE], 2)}
    lazy: Object = {"provisioner": _DRIVER, "volumeBindingMode": "WaitForFirstConsumer"}
    classes: dict[str, Object] = {
        "eager": {"provisioner": _DRIVER},
        "lazy": lazy,
        "zonal": {**lazy, "allowedTopologies": [{"matchLabelExpressions": [zones]}]},
        "local": {**lazy, "provisioner": "kubernetes.io/no-provisioner"},
    }
    return (
        make_object(_API_VERSION, "StorageClass", name, **body) for name, body in classes.items()
    )


def _generate_claim_objects(rng: CaseRandom, index: int) -> Iterator[Object]:
    name, namespace = f"claim-{index}", rng.choice(["default"] * 6 + ["shop"])
    storage_class = rng.choice(["eager", "lazy", "zonal", "local", "local"])
    modes = [rng.choice(["ReadWriteOnce"] * 5 + ["ReadWriteOncePod"])]
    size = {"requests": {"storage": rng.choice(["1Gi", "5Gi", "10Gi"])}}
    spec = {"accessModes": modes, "storageClassName": storage_class, "resources": size}
    claim = make_object("v1", "PersistentVolumeClaim", name, namespace, spec=spec)
    if rng.draw_bool(0.6):
        volume = _generate_volume(rng, f"volume-{index}", storage_class, modes)
        volume["spec"]["claimRef"] = {"namespace": namespace, "name": name}
        volume["status"] = claim["status"] = {"phase": "Bound"}
        claim["spec"]["volumeName"] = volume["metadata"]["name"]
        claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
        yield volume
    rng.claims[namespace].append(name)
    yield claim


def _generate_volume(rng: CaseRandom, name: str, storage_class: str, modes: list[str]) -> Object:
    spec: Object = {
        "capacity": {"storage": rng.choice(["5Gi", "20Gi"])},
        "accessModes": modes,
        "storageClassName": storage_class,
        "csi": {"driver": _DRIVER, "volumeHandle": name},
    }
    volume = make_object("v1", "PersistentVolume", name, spec=spec, status={"phase": "Available"})
    key, domains = (HOST, rng.nodes) if storage_class == "local" else (ZONE, NODE_LABELS[ZONE])
    domain = rng.choice(domains)
    if rng.draw_bool(0.75):
        term = {"matchExpressions": [{"key": key, "operator": "In", "values": [domain]}]}
        spec["nodeAffinity"] = {"required": {"nodeSelectorTerms": [term]}}
    elif key == ZONE and rng.draw_bool(0.6):
        volume["metadata"]["labels"] = {ZONE: rng.choice([domain, "zone-a__zone-b"])}
    return volume
