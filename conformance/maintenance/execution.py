"""Execution of a roll or a shrink with the real controllers and real evictions."""

from collections import Counter
from collections.abc import Iterator
from http import HTTPStatus

from conformance.maintenance.generate import with_node_name
from conformance.maintenance.recording import Outcome, Task, is_roll
from conformance.objects import (
    Object,
    get_full_name,
    get_name,
    get_qualified_name,
    get_uid,
    make_object,
)
from conformance.oracle import kubelet
from conformance.oracle.client import suppress_statuses
from conformance.oracle.outages import list_pods_to_evict, run_outage
from conformance.oracle.pod_snapshot import PodSnapshot, matches_pod
from conformance.oracle.running_cluster import RunningCluster
from conformance.scenarios import Outage
from conformance.trials.execution import count_running_pods, get_owner_name

# Only DaemonSet pods tolerate this taint.
_STARTUP_TAINT = {"key": "node.kubernetes.io/unschedulable", "effect": "NoSchedule"}


def run_task(cluster: RunningCluster, task: Task) -> Outcome:
    start = PodSnapshot(cluster.api)
    blocked: dict[str, list[str]] = {}
    after: dict[str, PodSnapshot] = {}
    for node, budgets in (_run_roll if is_roll(task) else _run_shrink)(cluster, task):
        blocked |= {node: budgets} if budgets else {}
        after[node] = PodSnapshot(cluster.api)
    end = PodSnapshot(cluster.api)
    missing = _count_missing_pods(start, end) - _count_removed_daemon_pods(start, task)
    failed_nodes = [
        *blocked,
        *(
            _find_first_failed_node(owner, start, after)
            for owner in _filter_active_owners(missing, end)
        ),
    ]
    return Outcome(sticks_at=min(failed_nodes, default=None), blocked=blocked, short=dict(missing))


def _run_roll(cluster: RunningCluster, task: Task) -> Iterator[tuple[str, list[str]]]:
    """Yield, after each step, the removed node and the budgets that blocked its drain."""
    selector = dict(term.split("=") for term in task["selector"].split(",")).items()
    nodes = [n for n in cluster.api.list_all("Node") if selector <= n["metadata"]["labels"].items()]
    replacements = [_build_replacement_node(node, task.get("instance_type")) for node in nodes]
    surge = task["surge"]
    for index, node in enumerate(map(get_name, nodes)):
        if surge:
            _add_nodes(cluster, replacements[index + surge - 1 if index else 0 : index + surge])
        budgets = _remove_nodes(cluster, [node])
        if not surge:
            _add_nodes(cluster, [replacements[index]])
        yield node, budgets


def _run_shrink(cluster: RunningCluster, task: Task) -> Iterator[tuple[str, list[str]]]:
    if nodes := task["removable"]:
        yield nodes[0], _remove_nodes(cluster, nodes)


def _build_replacement_node(node: Object, instance_type: Object | None) -> Object:
    labels, allocatable = node["metadata"]["labels"], node["status"]["allocatable"]
    if instance_type:
        labels = labels | instance_type["metadata"]["labels"]
        allocatable = instance_type["spec"]["allocatable"]
    spec = {"taints": node["spec"].get("taints", [])}
    replacement = make_object("v1", "Node", "", spec=spec, status={"allocatable": allocatable})
    replacement["metadata"]["labels"] = labels
    return with_node_name(replacement, f"new-{get_name(node)}")


def _add_nodes(cluster: RunningCluster, nodes: list[Object]) -> None:
    """Create `nodes` with a startup taint, so that DaemonSet pods are scheduled first."""
    for node in nodes:
        cluster.api.create({**node, "spec": {"taints": [*node["spec"]["taints"], _STARTUP_TAINT]}})
    cluster.run_until_stable()
    for node in nodes:
        cluster.api.patch(node, {"spec": node["spec"]})
    cluster.run_until_stable()


def _remove_nodes(cluster: RunningCluster, nodes: list[str]) -> list[str]:
    """Drain `nodes`, delete them even if the drain is blocked, and return the blocking budgets."""
    run_outage(cluster, PodSnapshot(cluster.api), Outage(drain=nodes))
    drained = PodSnapshot(cluster.api)
    remaining = list_pods_to_evict(drained, nodes)
    for node in nodes:
        cluster.api.delete(make_object("v1", "Node", node))
    # Emulate the pod garbage collector, which would take a minute.
    for pod in (pod for pod in drained.pods if kubelet.get_node_name(pod) in nodes):
        with suppress_statuses(HTTPStatus.NOT_FOUND):
            kubelet.fail_as_orphan(cluster.api, pod)
            cluster.api.delete(pod)
    cluster.run_until_stable()
    return sorted(
        get_qualified_name(b) for b in drained.budgets if any(matches_pod(b, p) for p in remaining)
    )


def _count_removed_daemon_pods(start: PodSnapshot, task: Task) -> Counter[str]:
    """Count DaemonSet pods on the nodes that a shrink removes; they need no replacement."""
    removed = count_running_pods(start, ()) - count_running_pods(start, task.get("removable", ()))
    return Counter(
        {owner: count for owner, count in removed.items() if owner.startswith("DaemonSet/")}
    )


def _count_missing_pods(start: PodSnapshot, end: PodSnapshot) -> Counter[str]:
    """Count each owner's missing pods. StatefulSet pods are matched by name."""
    running = set(map(get_name, filter(kubelet.is_running, end.pods)))
    missing = (p for p in filter(kubelet.is_running, start.pods) if get_name(p) not in running)
    owners = (get_owner_name(pod, start) for pod in missing)
    by_name = Counter(owner for owner in owners if owner.startswith("StatefulSet/"))
    return (count_running_pods(start, ()) - count_running_pods(end, ())) | by_name


def _filter_active_owners(missing: Counter[str], end: PodSnapshot) -> set[str]:
    """Return the owners in `missing`, except bare pods and failed Jobs, which do not retry."""
    active = (w for w in end.workloads if not kubelet.has_condition(w, "FailureTarget"))
    return missing.keys() & set(map(get_full_name, active))


def _find_first_failed_node(owner: str, start: PodSnapshot, after: dict[str, PodSnapshot]) -> str:
    """Return the node whose step left `owner` with a missing or Pending pod until the end."""
    *_, end = after.values()
    owned_pods = (pod for pod in end.pods if get_owner_name(pod, end) == owner)
    pending = {get_uid(p) for p in owned_pods if not kubelet.is_bound(p)} - set(
        map(get_uid, start.pods)
    )
    complete_steps = [
        node
        for node, snapshot in after.items()
        if owner not in _count_missing_pods(start, snapshot)
    ]
    return next(
        node
        for node, snapshot in after.items()
        if node > max(complete_steps, default="")
        and (not pending or pending & set(map(get_uid, snapshot.pods)))
    )
