"""Expansion of an exercise's shorthand into Kubernetes manifests. See docs/practice.md."""

from collections.abc import Iterator
from typing import Any

from podfit.kube.model import KINDS
from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL
from podfit.practice.exercise_format import Setup, Table

Data = dict[str, Any]

_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
_PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
_DEFAULT_ALLOCATABLE = {"cpu": "4", "memory": "16Gi", "pods": "110"}
_IMAGE, _OLD_IMAGE = "example/app:1", "example/app:0"


def iter_rows(table: Table) -> Iterator[tuple[str, Data]]:
    return ((name, dict(row or {})) for name, row in table.items())


def _omit_empty(**fields: Any) -> Data:
    return {key: value for key, value in fields.items() if value not in (None, {}, [])}


def _build_object(kind: str, name: str, metadata: Data, **body: Any) -> Data:
    header = {"apiVersion": KINDS[kind].group_version, "kind": kind}
    return {**header, "metadata": {"name": name, **metadata}, **_omit_empty(**body)}


def _pop_metadata(row: Data, **labels: Any) -> Data:
    """Remove the metadata keys from `row`, and return them as ObjectMeta with `labels`."""
    row_labels = {key: str(value) for key, value in row.pop("labels", {}).items()}
    return _omit_empty(
        namespace=row.pop("namespace", None),
        labels=_omit_empty(**labels) | row_labels,
        annotations=row.pop("annotations", None),
    )


def _parse_taint(text: str) -> Data:
    pair, _, effect = text.partition(":")
    key, _, value = pair.partition("=")
    return _omit_empty(key=key, value=value or None, effect=effect)


def _build_node(name: str, row: Data) -> Data:
    metadata = _pop_metadata(row, **{HOSTNAME_LABEL: name, ZONE_LABEL: row.pop("zone", None)})
    spec = _omit_empty(
        unschedulable=row.pop("unschedulable", None),
        taints=list(map(_parse_taint, row.pop("taints", []))),
    )
    allocatable = _DEFAULT_ALLOCATABLE | {resource: str(amount) for resource, amount in row.items()}
    return _build_object("Node", name, metadata, spec=spec, status={"allocatable": allocatable})


def _parse_node_selector_term(text: str) -> Data:
    """Parse a term such as `disk In ssd nvme and spot DoesNotExist`."""
    expressions = (part.split() for part in text.split(" and "))
    return {
        "matchExpressions": [
            _omit_empty(key=key, operator=operator, values=values)
            for key, operator, *values in expressions
        ]
    }


def _build_node_affinity(rules: Data) -> Data:
    terms = list(map(_parse_node_selector_term, rules.get("required", [])))
    preferred = [
        {"weight": weight, "preference": _parse_node_selector_term(term)}
        for term, weight in rules.get("preferred", {}).items()
    ]
    return _omit_empty(**{_REQUIRED: _omit_empty(nodeSelectorTerms=terms), _PREFERRED: preferred})


def _build_pod_affinity_term(term: Data) -> Data:
    other_fields = {
        key: value for key, value in term.items() if key not in ("matchLabels", "weight")
    }
    return {"labelSelector": {"matchLabels": term["matchLabels"]}, **other_fields}


def _build_pod_affinity(rules: Data) -> Data:
    preferred = [
        {"weight": term.get("weight", 100), "podAffinityTerm": _build_pod_affinity_term(term)}
        for term in rules.get("preferred", [])
    ]
    required = list(map(_build_pod_affinity_term, rules.get("required", [])))
    return _omit_empty(**{_REQUIRED: required, _PREFERRED: preferred})


def _build_container(name: str, row: Data) -> Data:
    resources = _omit_empty(requests=row.pop("requests", None), limits=row.pop("limits", None))
    return _omit_empty(name=name, image=_IMAGE, resources=resources)


def _build_pod(name: str, row: Data) -> Data:
    metadata = _pop_metadata(row, app=row.pop("app", None))
    affinity = _omit_empty(
        nodeAffinity=_build_node_affinity(row.pop("nodeAffinity", {})),
        podAffinity=_build_pod_affinity(row.pop("podAffinity", {})),
        podAntiAffinity=_build_pod_affinity(row.pop("podAntiAffinity", {})),
    )
    spec = _omit_empty(
        nodeName=row.pop("node", None),
        affinity=affinity,
        topologySpreadConstraints=list(map(_build_pod_affinity_term, row.pop("spread", []))),
        initContainers=[
            _build_container(n, init) | init for n, init in iter_rows(row.pop("init", {}))
        ],
        containers=[_build_container("app", row)],
        volumes=[
            {"name": volume, "persistentVolumeClaim": source}
            for volume, source in row.pop("mounts", {}).items()
        ],
    )
    return _build_object("Pod", name, metadata, spec=_omit_empty(**row) | spec)


def _build_storage_spec(row: Data) -> Data:
    return _omit_empty(
        accessModes=[row.get("access", "ReadWriteOnce")], storageClassName=row.get("class")
    )


def _build_claim(name: str, row: Data) -> Data:
    spec = _build_storage_spec(row) | {"resources": {"requests": {"storage": row["size"]}}}
    if "volume" not in row:
        return _build_object("PersistentVolumeClaim", name, {}, spec=spec)
    return _build_object(
        "PersistentVolumeClaim",
        name,
        {"annotations": {"pv.kubernetes.io/bind-completed": "yes"}},
        spec=spec | {"volumeName": row["volume"]},
        status={"phase": "Bound"},
    )


def _build_volume(name: str, row: Data, claim: str | None) -> Data:
    spec = _build_storage_spec(row) | {"capacity": {"storage": row["size"]}}
    if "node" in row:
        spec["local"], node_term = {"path": f"/mnt/{name}"}, f"{HOSTNAME_LABEL} In {row['node']}"
    else:
        spec["csi"] = {"driver": "disk.example.com", "volumeHandle": name}
        node_term = f"{ZONE_LABEL} In {row['zone']}"
    spec["nodeAffinity"] = {
        "required": {"nodeSelectorTerms": [_parse_node_selector_term(node_term)]}
    }
    if claim:
        spec["claimRef"] = {"namespace": "default", "name": claim}
    phase = "Bound" if claim else "Available"
    return _build_object("PersistentVolume", name, {}, spec=spec, status={"phase": phase})


def _build_generic_object(kind_and_name: str, row: Data) -> Data:
    kind, _, name = kind_and_name.partition("/")
    return _build_object(kind, name, _pop_metadata(row), **row)


def _add_owner(obj: Data, kind: str, name: str) -> Data:
    owner = {"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": name, "controller": True}
    return obj | {"metadata": obj["metadata"] | {"ownerReferences": [owner]}}


def _iter_controllers(setup: Setup) -> Iterator[Data]:
    """Yield a Deployment, and its ReplicaSets: old for `setup.running`, new for `setup.pod`."""
    app, rolling_update = setup.pod["app"], dict(setup.rollout)
    replicas = rolling_update.pop("replicas")

    def build_workload(kind: str, name: str, **spec: Any) -> Data:
        pod = _build_pod(name, {key: value for key, value in setup.pod.items() if key != "name"})
        template = {"metadata": {"labels": {"app": app}}, "spec": pod["spec"]}
        spec |= {"selector": {"matchLabels": {"app": app}}, "template": template}
        return _build_object(kind, name, {"uid": name}, spec=spec)

    strategy = {"type": "RollingUpdate", "rollingUpdate": rolling_update}
    yield build_workload("Deployment", app, replicas=replicas, strategy=strategy)
    old_replica_set = build_workload("ReplicaSet", f"{app}-old", replicas=replicas)
    old_replica_set["spec"]["template"]["spec"]["containers"][0]["image"] = _OLD_IMAGE
    yield _add_owner(old_replica_set, "Deployment", app)
    yield _add_owner(build_workload("ReplicaSet", f"{app}-new", replicas=1), "Deployment", app)


def _iter_running_objects(setup: Setup) -> Iterator[Data]:
    if setup.rollout:
        yield from _iter_controllers(setup)
    for name, row in iter_rows(setup.running):
        pod = _build_pod(name, row)
        yield _add_owner(pod, "ReplicaSet", f"{setup.pod['app']}-old") if setup.rollout else pod


def build_cluster_objects(setup: Setup) -> list[Data]:
    claim_by_volume = {row.get("volume"): name for name, row in iter_rows(setup.claims)}
    return [
        *(
            _build_node(name, row)
            for name, row in sorted(iter_rows(setup.nodes), key=lambda pair: pair[0])
        ),
        *(_build_generic_object(title, row) for title, row in iter_rows(setup.objects)),
        *(
            _build_volume(name, row, claim_by_volume.get(name))
            for name, row in iter_rows(setup.volumes)
        ),
        *(_build_claim(name, row) for name, row in iter_rows(setup.claims)),
        *_iter_running_objects(setup),
    ]


def build_target_pod(setup: Setup) -> Data:
    row = dict(setup.pod)
    pod = _build_pod(row.pop("name"), row)
    return _add_owner(pod, "ReplicaSet", f"{setup.pod['app']}-new") if setup.rollout else pod
