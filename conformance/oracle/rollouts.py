"""Recording of a plan: install workloads with the real controllers, then update each one."""

from http import HTTPStatus

from conformance.objects import Object, get_full_name, get_name, get_uid
from conformance.oracle.client import suppress_statuses
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.kubelet import is_bound, is_terminating
from conformance.oracle.pod_snapshot import WORKLOAD_KINDS, PodSnapshot
from conformance.oracle.running_cluster import RunningCluster, start_cluster
from conformance.scenarios import Plan, Rollout, WorkloadAnswer

_NEXT_REVISION = {"spec": {"template": {"metadata": {"annotations": {"revision": "next"}}}}}


def record_plan(
    plane: ControlPlane, name: str, objects: list[Object], manifests: list[Object]
) -> Plan:
    """Record a plan. If `objects` has workloads, store a dump, which includes their pods."""
    workloads = [manifest for manifest in manifests if manifest["kind"] in WORKLOAD_KINDS]
    already_running = {get_full_name(obj) for obj in objects if obj["kind"] in WORKLOAD_KINDS}
    with start_cluster(plane, objects) as cluster:
        initial_objects = cluster.dump_objects() if already_running else objects
        before = PodSnapshot(plane.api)
        rejected = [manifest for manifest in manifests if cluster.try_apply([manifest])]
        answers = {get_full_name(manifest): WorkloadAnswer(refused=True) for manifest in rejected}
        installed = PodSnapshot(plane.api)
        for workload in (plane.api.get(w) for w in workloads if w not in rejected):
            if get_full_name(workload) in already_running:
                answer = _evaluate_update(workload, before, installed)
            else:
                answer = _evaluate_install(cluster, workload, installed)
            answers[get_full_name(workload)] = answer
    return Plan(name, initial_objects, manifests, answers)


def _evaluate_update(workload: Object, before: PodSnapshot, after: PodSnapshot) -> WorkloadAnswer:
    """Evaluate a running workload whose template changed; applying it was the rollout."""
    desired = get_desired_pod_count(workload)
    # A stuck update may have deleted pods that were scheduled before it.
    scheduled = min(
        desired, max(_count_bound_pods(workload, before), _count_bound_pods(workload, after))
    )
    rollout = _get_rollout_outcome(workload, before, after) if scheduled == desired else None
    return WorkloadAnswer(wanted=desired, placed=scheduled, rollout=rollout)


def _evaluate_install(
    cluster: RunningCluster, workload: Object, installed: PodSnapshot
) -> WorkloadAnswer:
    desired, scheduled = get_desired_pod_count(workload), _count_bound_pods(workload, installed)
    can_roll = scheduled == desired and workload["kind"] not in ("Job", "ReplicaSet")
    rollout = restart_workload(cluster, workload) if can_roll else None
    return WorkloadAnswer(wanted=desired, placed=scheduled, rollout=rollout)


def restart_workload(cluster: RunningCluster, workload: Object) -> Rollout:
    before = PodSnapshot(cluster.api)
    cluster.api.patch(workload, _NEXT_REVISION)
    cluster.run_until_stable()
    delete_old_pods(cluster, workload, before)
    return _get_rollout_outcome(workload, before, PodSnapshot(cluster.api))


def delete_old_pods(cluster: RunningCluster, workload: Object, before: PodSnapshot) -> None:
    """For OnDelete, delete old pods one by one, stopping at an unschedulable replacement."""
    if workload["spec"].get("updateStrategy", {}).get("type") != "OnDelete":
        return
    old_uids = set(map(get_uid, before.pods))
    for pod in sorted(
        PodSnapshot(cluster.api).list_owned_pods(workload), key=get_name, reverse=True
    ):
        if get_uid(pod) in old_uids and not is_terminating(pod):
            with suppress_statuses(HTTPStatus.NOT_FOUND):
                cluster.api.delete(pod, grace_seconds=1)
            if not all(map(is_bound, _list_new_pods(workload, before, cluster.run_until_stable()))):
                return


def _get_rollout_outcome(workload: Object, before: PodSnapshot, after: PodSnapshot) -> Rollout:
    rolling_update = workload["spec"].get("updateStrategy", {}).get("rollingUpdate", {})
    update_count = get_desired_pod_count(workload) - rolling_update.get("partition", 0)
    is_replaced = len(_list_new_pods(workload, before, after)) >= update_count
    return "completes" if is_replaced and is_fully_scheduled(workload, after) else "deadlocks"


def is_fully_scheduled(workload: Object, snapshot: PodSnapshot) -> bool:
    pods = [pod for pod in snapshot.list_owned_pods(workload) if not is_terminating(pod)]
    return len(pods) == get_desired_pod_count(workload) and all(map(is_bound, pods))


def _list_new_pods(workload: Object, before: PodSnapshot, after: PodSnapshot) -> list[Object]:
    old_uids = {pod["metadata"]["uid"] for pod in before.pods}
    return [
        pod for pod in after.list_owned_pods(workload) if pod["metadata"]["uid"] not in old_uids
    ]


def _count_bound_pods(workload: Object, snapshot: PodSnapshot) -> int:
    return sum(map(is_bound, snapshot.list_owned_pods(workload)))


def get_desired_pod_count(workload: Object) -> int:
    spec = workload["spec"]
    match workload["kind"]:
        case "DaemonSet":
            return int(workload["status"]["desiredNumberScheduled"])
        case "Job" if spec["suspend"]:
            return 0
        case "Job":
            return int(min(spec["parallelism"], spec.get("completions", spec["parallelism"])))
        case _:
            return int(spec["replicas"])
