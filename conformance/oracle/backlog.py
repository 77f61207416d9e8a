"""Detection of objects that the controllers have not reconciled yet, from their status.

On a busy machine, an absence of watch events does not prove that the controllers are done.
"""

from http import HTTPStatus

from conformance.objects import Object, get_full_name, get_namespace, make_object
from conformance.oracle.client import Client, suppress_statuses
from conformance.oracle.kubelet import has_condition, is_ready, is_terminating
from conformance.oracle.pod_snapshot import PodSnapshot, matches_pod
from conformance.oracle.provisioner import needs_volume

_READY_COUNT_FIELDS = {"DaemonSet": "numberReady", "Job": "ready"}


def list_unreconciled(api: Client, snapshot: PodSnapshot) -> list[str]:
    """Return the names of the objects that a controller still has to reconcile."""
    unreconciled = [
        *(
            w
            for w in snapshot.workloads
            if not _is_workload_reconciled(w, snapshot.list_owned_pods(w))
        ),
        *(
            budget
            for budget in snapshot.budgets
            if not _is_budget_reconciled(budget, snapshot.pods)
        ),
        *filter(needs_volume, api.list_all("PersistentVolumeClaim")),
        *(pv for pv in api.list_all("PersistentVolume") if pv["status"]["phase"] == "Pending"),
        *(q for q in api.list_all("ResourceQuota") if not _is_quota_reconciled(q, snapshot.pods)),
    ]
    return list(map(get_full_name, unreconciled))


def list_workloads_in_backoff(api: Client, snapshot: PodSnapshot) -> list[Object]:
    """Return the workloads that are missing a pod that admission would now accept."""
    incomplete = (
        w for w in snapshot.workloads if _has_missing_pods(w, snapshot.list_owned_pods(w))
    )
    return [workload for workload in incomplete if _is_admitted(api, workload)]


def _has_missing_pods(workload: Object, pods: list[Object]) -> bool:
    spec, active = workload["spec"], sum(not is_terminating(pod) for pod in pods)
    match workload["kind"]:
        case "ReplicaSet":
            return bool(active < spec["replicas"])
        case "StatefulSet":
            can_create = spec["podManagementPolicy"] == "Parallel" or all(map(_is_healthy, pods))
            return can_create and len(pods) < spec["replicas"]
        case "DaemonSet":
            return bool(len(pods) < workload["status"]["desiredNumberScheduled"])
        case "Job" if not spec["suspend"] and not has_condition(workload, "FailureTarget"):
            counted = len(pods) if spec["podReplacementPolicy"] == "Failed" else active
            return bool(counted < min(spec["parallelism"], spec.get("completions", counted + 1)))
    return False


def _is_admitted(api: Client, workload: Object) -> bool:
    pod = make_object(
        "v1", "Pod", "probe", get_namespace(workload), spec=workload["spec"]["template"]["spec"]
    )
    with suppress_statuses(HTTPStatus.FORBIDDEN, HTTPStatus.UNPROCESSABLE_ENTITY):
        return bool(api.create(pod, dry_run=True))
    return False


def _is_workload_reconciled(workload: Object, pods: list[Object]) -> bool:
    kind, status = workload["kind"], workload["status"]
    active = [pod for pod in pods if not is_terminating(pod)]
    if kind == "Job":
        is_counted = not status.get("uncountedTerminatedPods") and "ready" in status
        terminating = status.get("terminating", 0) == len(pods) - len(active)
        is_current = is_counted and terminating and status.get("active", 0) == len(active)
    elif kind == "DaemonSet":
        is_current = _is_observed(workload)
        # During a surge, the status counts only the oldest pod on each node.
        if len(pods) > status["currentNumberScheduled"]:
            return is_current
    else:
        is_counted = status.get("replicas", 0) == len(pods if kind == "StatefulSet" else active)
        is_current = _is_observed(workload) and is_counted
    ready_count: int = status.get(_READY_COUNT_FIELDS.get(kind, "readyReplicas"), 0)
    counted = pods if kind in ("StatefulSet", "DaemonSet") else active
    return is_current and ready_count == sum(map(is_ready, counted))


def _is_healthy(pod: Object) -> bool:
    return is_ready(pod) and not is_terminating(pod)


def _is_budget_reconciled(budget: Object, pods: list[Object]) -> bool:
    """Return True if the status is current, or is SyncFailed (an owner without a scale)."""
    if any(entry["reason"] == "SyncFailed" for entry in budget["status"].get("conditions", [])):
        return True
    healthy = sum(matches_pod(budget, pod) and _is_healthy(pod) for pod in pods)
    return _is_observed(budget) and budget["status"]["currentHealthy"] == healthy


def _is_quota_reconciled(quota: Object, pods: list[Object]) -> bool:
    """Return True if the status is current.

    Terminating pods stop counting after their grace period.
    """
    spec, status = quota["spec"], quota["status"]
    if status.get("hard") != spec["hard"]:
        return False
    if "pods" not in spec["hard"] or spec.keys() != {"hard"}:
        return True
    namespace_pods = [pod for pod in pods if get_namespace(pod) == get_namespace(quota)]
    return int(status["used"]["pods"]) == sum(not is_terminating(pod) for pod in namespace_pods)


def _is_observed(obj: Object) -> bool:
    return bool(obj["status"].get("observedGeneration") == obj["metadata"]["generation"])
