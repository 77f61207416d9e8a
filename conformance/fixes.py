"""Verification of podfit's fixes: apply each one, then query the real scheduler."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import jsonpatch

import podfit
from conformance.compare import Check, load_cluster
from conformance.corpus import Case
from conformance.objects import Object, get_qualified_name
from conformance.oracle.client import ApiError
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.record import record_case

_MAX_CHECKED_FIXES = 3
_ObjectKey = tuple[str, str, str]


def check_fixes(plane: ControlPlane, case: Case) -> Iterator[Check]:
    objects = _with_start_times(case.cluster)
    cluster = load_cluster(objects)
    for query in case.queries:
        pod, answer = query["pod"], query["answer"]
        if answer.get("feasible", True) or answer["preemption"]:
            continue
        name, fixes = get_qualified_name(pod), podfit.explain(pod, cluster).fixes
        yield Check(case.name, name, "has a fix", True, bool(fixes))
        for fix in fixes[:_MAX_CHECKED_FIXES]:
            label, before = f"{name} ({fix.summary})", [*objects, pod]
            after = apply_changes(fix.changes, before)
            yield Check(
                case.name, label, "fix is sound", [], list(iter_unsafe_changes(before, after, pod))
            )
            yield Check(
                case.name, label, "fix works", query_target_nodes(plane, after, pod), fix.nodes
            )


def query_target_nodes(
    plane: ControlPlane, objects: list[Object], query_pod: Object
) -> list[str] | str:
    """Return the real scheduler's nodes for `query_pod` in `objects`, or its error message."""
    pod = next(obj for obj in objects if _get_object_key(obj) == _get_object_key(query_pod))
    others = [
        _strip_label_keys(obj) if "uid" in obj.get("metadata", ()) else obj
        for obj in objects
        if obj is not pod
    ]
    try:
        answer = record_case(plane, "fixed", others, [pod]).queries[0]["answer"]
    except ApiError as error:
        return str(error)
    if preemption := answer.get("preemption"):
        return [preemption["node"]]
    return answer.get("feasible") or str(answer.get("invalid") or answer.get("event"))


def apply_changes(changes: Iterable[Mapping[str, Any]], objects: list[Object]) -> list[Object]:
    """Apply `changes` to `objects`, independently of podfit so that no bug is shared."""
    objects_by_key = {_get_object_key(obj): obj for obj in objects}
    for change in changes:
        if "create" in change:
            objects_by_key[_get_object_key(change["create"])] = change["create"]
        elif "delete" in change:
            del objects_by_key[_get_object_key(change["delete"])]
        else:
            target = _get_object_key(change["target"])
            objects_by_key[target] = jsonpatch.apply_patch(objects_by_key[target], change["patch"])
    return list(objects_by_key.values())


def iter_unsafe_changes(
    before: list[Object], after: list[Object], query_pod: Object
) -> Iterator[str]:
    """Describe each change that satisfies the scheduler but is impossible or unsafe."""
    original_objects = {_get_object_key(obj): obj for obj in before}
    csi_nodes = {obj["metadata"]["name"] for obj in after if obj["kind"] == "CSINode"}
    for obj in after:
        original = original_objects.get(_get_object_key(obj))
        if _get_object_key(obj) == _get_object_key(query_pod):
            yield from _iter_unsafe_pod_changes(query_pod, obj)
        elif obj["kind"] == "Node" and original and obj.get("status") != original.get("status"):
            yield "edits a node's status"
        elif obj["kind"] == "Pod" and original and obj["spec"] != original["spec"]:
            yield "edits a running pod"
        elif obj["kind"] == "Node" and not original:
            nodes = {other["metadata"]["name"] for other in after if other["kind"] == "Node"}
            if csi_nodes and nodes - csi_nodes == {obj["metadata"]["name"]}:
                yield "adds the only node without a CSINode"


def _iter_unsafe_pod_changes(before: Object, after: Object) -> Iterator[str]:
    old, new = before["spec"], after["spec"]
    added = [t for t in new.get("tolerations", []) if t not in old.get("tolerations", [])]
    if any(not t.get("key") or t["key"].startswith("node.kubernetes.io/") for t in added):
        yield "tolerates everything, a cordon or an unhealthy node"
    if new.get("nodeName"):
        yield "bypasses the scheduler"
    if before["metadata"].get("labels") != after["metadata"].get("labels"):
        yield "changes the pod's labels"
    priority = new.get("priorityClassName", "")
    if priority.startswith("system-") and priority != old.get("priorityClassName"):
        yield "takes a system priority class"


def _get_object_key(obj: Mapping[str, Any]) -> _ObjectKey:
    metadata = obj.get("metadata", obj)
    return obj["kind"], metadata.get("namespace") or "default", metadata.get("name", "")


def _strip_label_keys(value: Any) -> Any:
    """Remove (mis)matchLabelKeys, which are already merged into a stored pod's selectors."""
    if isinstance(value, dict):
        merged_fields = ("matchLabelKeys", "mismatchLabelKeys")
        return {
            key: _strip_label_keys(item) for key, item in value.items() if key not in merged_fields
        }
    return list(map(_strip_label_keys, value)) if isinstance(value, list) else value


def _with_start_times(objects: list[Object]) -> list[Object]:
    """Add distinct start times, without which the scheduler picks among equal victims randomly."""
    objects = copy.deepcopy(objects)
    for i, obj in enumerate(objects):
        if obj["kind"] == "Pod" and obj["spec"].get("nodeName"):
            start_time = f"2024-01-01T{i // 60:02}:{i % 60:02}:00Z"
            obj.setdefault("status", {}).setdefault("startTime", start_time)
    return objects
