"""Recording of drains and node losses with real evictions and controllers."""

from collections import Counter
from http import HTTPStatus

from conformance.objects import Object, get_name, get_qualified_name, get_uid, make_object
from conformance.oracle import kubelet
from conformance.oracle.client import ApiError, Client
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.pod_snapshot import PodSnapshot, matches_pod
from conformance.oracle.programs import wait_until
from conformance.oracle.running_cluster import RunningCluster, start_cluster
from conformance.scenarios import Drain, Outage, OutageAnswer

_CORDON_TAINT_KEY = "node.kubernetes.io/unschedulable"
_UNREACHABLE_KEY = "node.kubernetes.io/unreachable"
_UNKNOWN_READINESS = {"type": "Ready", "status": "Unknown", "reason": "NodeStatusUnknown"}
_OVERLAP_ERROR_TEXT = "more than one PodDisruptionBudget"


def record_drain(plane: ControlPlane, name: str, objects: list[Object], outage: Outage) -> Drain:
    with start_cluster(plane, objects) as cluster:
        for pod in plane.api.list_all("Pod"):
            if get_qualified_name(pod) in outage.get("unready", []):
                kubelet.fail_readiness(plane.api, pod)
        before = cluster.run_until_stable()
        dump = cluster.dump_objects()
        if "apply" in outage:
            cluster.apply_objects(outage["apply"])
        nodes = run_outage(cluster, before, outage)
        return Drain(
            name,
            dump,
            outage,
            _build_answer(nodes, before, PodSnapshot(plane.api), cluster.lost_nodes),
        )


def run_outage(cluster: RunningCluster, before: PodSnapshot, outage: Outage) -> list[str]:
    """Run `outage` until the cluster is stable. Return the drained or lost nodes."""
    if "drain" in outage:
        _drain_nodes(cluster, outage["drain"])
        return outage["drain"]
    lost_nodes = [
        node
        for node in cluster.api.list_all("Node")
        if any(
            f"{key}={value}" in outage["lose"] for key, value in node["metadata"]["labels"].items()
        )
    ]
    mark_nodes_unreachable(cluster, before, lost_nodes)
    return list(map(get_name, lost_nodes))


def _drain_nodes(cluster: RunningCluster, nodes: list[str]) -> None:
    """Emulate `kubectl drain --ignore-daemonsets --force` until no retry can succeed."""
    for name in nodes:
        cordon_node(cluster.api, make_object("v1", "Node", name))
    uids_to_evict = set(map(get_uid, list_pods_to_evict(PodSnapshot(cluster.api), nodes)))
    while True:
        remaining = [
            pod
            for pod in cluster.run_until_stable().pods
            if get_uid(pod) in uids_to_evict and not kubelet.is_terminating(pod)
        ]
        if not sum(_try_evict(cluster.api, pod) for pod in remaining):
            return


def cordon_node(api: Client, node: Object) -> None:
    api.patch(node, {"spec": {"unschedulable": True}})
    _add_taint(api, node, _CORDON_TAINT_KEY, "NoSchedule")


def _try_evict(api: Client, pod: Object) -> bool:
    try:
        api.evict(pod)
    except ApiError as error:
        if error.status == HTTPStatus.TOO_MANY_REQUESTS or _OVERLAP_ERROR_TEXT in str(error):
            return False
        if error.status != HTTPStatus.NOT_FOUND:
            raise
    return True


def mark_nodes_unreachable(
    cluster: RunningCluster, snapshot: PodSnapshot, nodes: list[Object]
) -> None:
    """Emulate the node controller. The real taint-eviction controller evicts the pods."""
    cluster.lost_nodes.update(map(get_name, nodes))
    hosted_pods = [pod for pod in snapshot.pods if kubelet.get_node_name(pod) in cluster.lost_nodes]
    for node in nodes:
        cluster.api.patch_status(node, {"conditions": [_UNKNOWN_READINESS]})
        _add_taint(cluster.api, node, _UNREACHABLE_KEY, "NoSchedule")
    for pod in hosted_pods:
        kubelet.fail_readiness(cluster.api, pod)
    # Zero tolerationSeconds before tainting: the controller does not shorten a running timer.
    uids_to_evict = set()
    for pod in filter(_has_toleration_timeout, hosted_pods):
        tolerations = [
            {**t, "tolerationSeconds": 0} if "tolerationSeconds" in t else t
            for t in pod["spec"]["tolerations"]
        ]
        cluster.api.patch(pod, {"spec": {"tolerations": tolerations}})
        uids_to_evict.add(get_uid(pod))
    cluster.run_until_stable()
    for node in nodes:
        _add_taint(cluster.api, node, _UNREACHABLE_KEY, "NoExecute")

    def are_all_evicted() -> bool:
        pods = cluster.api.list_all("Pod")
        return all(kubelet.is_terminating(pod) for pod in pods if get_uid(pod) in uids_to_evict)

    wait_until("the taint-eviction controller", are_all_evicted, interval=0.1)
    cluster.run_until_stable()


def _has_toleration_timeout(pod: Object) -> bool:
    """Return True if the first toleration of the unreachable taint has `tolerationSeconds`."""
    matching = (
        toleration
        for toleration in pod["spec"]["tolerations"]
        if toleration.get("key", _UNREACHABLE_KEY) == _UNREACHABLE_KEY
        and toleration.get("effect", "NoExecute") == "NoExecute"
    )
    return "tolerationSeconds" in next(matching, {})


def _add_taint(api: Client, node: Object, key: str, effect: str) -> None:
    taints = api.get(node)["spec"].get("taints", [])
    if (taint := {"key": key, "effect": effect}) not in taints:
        api.patch(node, {"spec": {"taints": [*taints, taint]}})


def list_pods_to_evict(snapshot: PodSnapshot, nodes: list[str]) -> list[Object]:
    """Return the pods on `nodes`, except DaemonSet pods, which survive a drain or a loss."""
    hosted_pods = [pod for pod in snapshot.pods if pod["spec"].get("nodeName") in nodes]
    return [
        pod
        for pod in hosted_pods
        if not (snapshot.get_root_owner(pod) or "").startswith("DaemonSet/")
    ]


def _build_answer(
    nodes: list[str], before: PodSnapshot, after: PodSnapshot, lost_nodes: set[str]
) -> OutageAnswer:
    """Compare `before` with `after`. A pod left on a lost node is stuck, not blocked."""
    old_uids, current_uids = (set(map(get_uid, snapshot.pods)) for snapshot in (before, after))
    to_evict = list_pods_to_evict(before, nodes)
    blocked_pods = [] if lost_nodes else [pod for pod in to_evict if get_uid(pod) in current_uids]
    evicted = [pod for pod in to_evict if pod not in blocked_pods]
    replacements = [
        pod
        for pod in after.pods
        if get_uid(pod) not in old_uids
        and kubelet.is_bound(pod)
        and kubelet.get_node_name(pod) not in nodes
    ]
    other_pods = [pod for pod in before.pods if kubelet.get_node_name(pod) not in ("", *nodes)]
    preempted = [pod for pod in other_pods if get_uid(pod) not in current_uids]

    removed = Counter(filter(None, map(before.get_root_owner, evicted)))
    rescheduled = Counter(filter(None, map(after.get_root_owner, replacements)))
    blocked = Counter(
        get_qualified_name(budget)
        for budget in after.budgets
        for pod in blocked_pods
        if matches_pod(budget, pod)
    )
    answer = OutageAnswer(
        moved=dict(removed & rescheduled),
        stuck=dict(removed - rescheduled),
        unmanaged=[get_qualified_name(pod) for pod in evicted if not before.get_root_owner(pod)],
        blocked=dict(blocked),
    )
    if preempted:
        answer["preempted"] = dict(Counter(before.get_root_owner(pod) or "" for pod in preempted))
    return answer
