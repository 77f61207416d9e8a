"""A fake kubelet: it starts bound pods, and marks deleted pods Failed and removes them."""

from collections.abc import Container
from datetime import UTC, datetime, timedelta
from http import HTTPStatus

from conformance.objects import Object
from conformance.oracle.client import Client, suppress_statuses

# A Job backs off for up to ten minutes after a pod fails. Backdated timestamps skip that.
_CLOCK_LAG = timedelta(hours=1)


def needs_sync(pod: Object, lost_nodes: Container[str]) -> bool:
    """Return True if `pod` must be started or stopped and is not on one of `lost_nodes`."""
    if get_node_name(pod) in lost_nodes:
        return False
    if is_terminating(pod):
        # Once its grace period is 0, a Failed pod waits only for its finalizers.
        return bool(
            pod["status"]["phase"] != "Failed" or pod["metadata"]["deletionGracePeriodSeconds"]
        )
    return is_bound(pod) and pod["status"]["phase"] == "Pending"


def sync_pod(api: Client, pod: Object) -> None:
    with suppress_statuses(HTTPStatus.NOT_FOUND, HTTPStatus.CONFLICT):
        if not is_terminating(pod):
            start_time = pod["status"].get("startTime", _format_lagged_time())
            _patch_status(api, pod, "True", phase="Running", startTime=start_time)
        elif pod["status"]["phase"] != "Failed":
            _patch_status(api, pod, "False", phase="Failed")
        elif pod["metadata"]["deletionGracePeriodSeconds"]:
            api.delete(pod)


def fail_readiness(api: Client, pod: Object) -> None:
    _patch_status(api, pod, "False")


def fail_as_orphan(api: Client, pod: Object) -> None:
    """Mark `pod` Failed, as the pod garbage collector does after its node is deleted."""
    disrupted = {"type": "DisruptionTarget", "status": "True", "reason": "DeletionByPodGC"}
    _patch_status(api, {**pod, "status": {"conditions": [disrupted]}}, "False", phase="Failed")


def get_node_name(pod: Object) -> str:
    return str(pod["spec"].get("nodeName", ""))


def is_bound(pod: Object) -> bool:
    return bool(get_node_name(pod))


def is_terminating(pod: Object) -> bool:
    return "deletionTimestamp" in pod["metadata"]


def is_running(pod: Object) -> bool:
    return pod["status"]["phase"] == "Running" and not is_terminating(pod)


def is_ready(pod: Object) -> bool:
    return has_condition(pod, "Ready")


def has_condition(obj: Object, name: str) -> bool:
    conditions = obj["status"].get("conditions", [])
    return any(entry["type"] == name and entry["status"] == "True" for entry in conditions)


def _patch_status(api: Client, pod: Object, ready: str, **status: str) -> None:
    """Patch `pod`'s status, keeping other conditions: Job failure policies read
    DisruptionTarget.
    """
    others = [entry for entry in pod["status"].get("conditions", []) if entry["type"] != "Ready"]
    readiness = {"type": "Ready", "status": ready, "lastTransitionTime": _format_lagged_time()}
    api.patch_status(pod, {**status, "conditions": [*others, readiness]})


def _format_lagged_time() -> str:
    return (datetime.now(UTC) - _CLOCK_LAG).strftime("%Y-%m-%dT%H:%M:%SZ")
