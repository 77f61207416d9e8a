"""Builders for objects as a live cluster returns them, some time after creation."""

from tests.support import make_manifest, make_pod

CREATED = "2025-03-02T08:00:00Z"
RUNNING = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}


def make_live_pod(
    name="web", *, owner=None, condition_message=None, annotations=None, created=CREATED, **fields
):
    """Return a pod. `owner` is `Kind/name`, and `condition_message` is the PodScheduled message."""
    status = {"phase": "Pending"}
    if condition_message:
        status["conditions"] = [
            {"type": "PodScheduled", "status": "False", "message": condition_message}
        ]
    fields.setdefault("status", RUNNING if "nodeName" in fields else status)
    obj = make_pod(name, "shop", uid=f"uid-{name}", **fields)
    obj["metadata"] |= {"creationTimestamp": created, "annotations": annotations or {}}
    return set_owner(obj, owner) if owner else obj


def set_owner(obj, owner):
    kind, name = owner.split("/")
    version = "batch/v1" if kind == "Job" else "apps/v1"
    reference = {"apiVersion": version, "kind": kind, "name": name, "uid": f"uid-{name}"}
    obj["metadata"]["ownerReferences"] = [{**reference, "controller": True}]
    return obj


def make_live_owner(kind, name, template, *, labels=None, **spec):
    version = "batch/v1" if kind == "Job" else "apps/v1"
    spec["template"] = {"metadata": {"labels": {"app": name}}, "spec": template["spec"]}
    spec["selector"] = {"matchLabels": {"app": name}}
    return make_manifest(
        kind, name, "shop", labels=labels, uid=f"uid-{name}", api_version=version, spec=spec
    )


def make_event(involved_object, reason, message):
    kind, name = involved_object.split("/")
    involved = {"kind": kind, "name": name, "namespace": "shop"}
    return make_manifest(
        "Event", f"{name}.1", "shop", involvedObject=involved, reason=reason, message=message
    )
