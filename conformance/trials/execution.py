"""Execution of a scenario's steps with the real controllers, and detection of failures."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from random import Random

from conformance.objects import (
    Object,
    get_full_name,
    get_name,
    get_namespace,
    get_qualified_name,
    get_uid,
)
from conformance.oracle import kubelet, rollouts
from conformance.oracle.client import ApiError
from conformance.oracle.outages import list_pods_to_evict, run_outage
from conformance.oracle.pod_snapshot import WORKLOAD_KINDS, PodSnapshot
from conformance.oracle.running_cluster import RunningCluster
from conformance.scenarios import Outage
from conformance.trials.generate import Scenario
from conformance.trials.recording import (
    REFUSED,
    Replicas,
    State,
    Step,
    Trial,
    strip_irrelevant_fields,
)
from conformance.trials.workloads import get_pod_spec


def run_scenario(cluster: RunningCluster, scenario: Scenario) -> list[Trial]:
    """Delete a pod, run the scenario's step, and delete another pod. Return the trials."""
    sample_pods = partial(_sample_running_pods, cluster, set_up_scenario(cluster, scenario))

    def run_trial(name: str, step: Step) -> Trial:
        dump = strip_irrelevant_fields(cluster.dump_objects())
        failures = run_step(cluster, step, [])
        return Trial(name=f"{scenario.name}/{name}", cluster=dump, step=step, shortfalls=failures)

    return [
        *(
            run_trial("deletion-before", Step(delete=get_qualified_name(pod)))
            for pod in sample_pods(1)
        ),
        run_trial(next(iter(scenario.step)), scenario.step),
        *(
            run_trial("deletion-after", Step(delete=get_qualified_name(pod)))
            for pod in sample_pods(1)
        ),
    ]


def run_unhealthy_scenario(cluster: RunningCluster, scenario: Scenario) -> list[Trial]:
    """Run the scenario's step alone. Return its trial."""
    rng = set_up_scenario(cluster, scenario)
    step = scenario.step or Step(delete=get_qualified_name(*_sample_running_pods(cluster, rng, 1)))
    dump = cluster.dump_objects()
    states: list[State] = []
    failures = run_step(cluster, step, states)
    name = f"{scenario.name}/{next(iter(step))}"
    return [Trial(name=name, cluster=dump, step=step, shortfalls=failures, states=states)]


def set_up_scenario(cluster: RunningCluster, scenario: Scenario) -> Random:
    """Start the workloads. Return the random generator for sampling further pods."""
    rng = Random(scenario.name)
    cluster.try_apply(scenario.workloads)  # A LimitRange may refuse a bare pod.
    if scenario.late_objects:
        cluster.apply_objects(scenario.late_objects)
    for pod in _sample_running_pods(cluster, rng, scenario.unready_count):
        kubelet.fail_readiness(cluster.api, pod)
        cluster.run_until_stable()
    for fault in scenario.faults:
        fault.inject(cluster)
    if scenario.faults:
        cluster.run_until_stable()
    return rng


def _sample_running_pods(cluster: RunningCluster, rng: Random, count: int) -> list[Object]:
    running = filter(kubelet.is_running, cluster.api.list_all("Pod"))
    pods = [pod for pod in running if kubelet.get_node_name(pod) not in cluster.lost_nodes]
    return rng.sample(pods, min(count, len(pods)))


def run_step(cluster: RunningCluster, step: Step, states: list[State]) -> list[str]:
    """Run `step`, append to `states`, and return the failures once the cluster is stable."""
    before = PodSnapshot(cluster.api)
    failures: list[str] = []
    cluster.suspended_namespaces.difference_update(map(get_namespace, before.workloads))
    states.append(_build_state(before, cluster.lost_nodes))
    if "delete" in step:
        failures += _check_deletion(cluster, before, step["delete"])
        states.append(_build_state(PodSnapshot(cluster.api), cluster.lost_nodes))
    if "apply" in step:
        failures += _check_apply(cluster, before, step["apply"])
        before = PodSnapshot(cluster.api)
        states.append(_build_state(before, cluster.lost_nodes))
    if "drain" in step or "lose" in step:
        outage = Outage(drain=step["drain"]) if "drain" in step else Outage(lose=step["lose"])
        failures += _check_outage(cluster, before, outage)
        after = PodSnapshot(cluster.api)
        states.append(_build_state(after, cluster.lost_nodes, step.get("drain", [])))
    return failures


def _build_state(
    snapshot: PodSnapshot, lost_nodes: Collection[str], drained_nodes: Collection[str] = ()
) -> State:
    owners = {get_full_name(w): w for w in snapshot.workloads if not snapshot.get_root_owner(w)}
    state = {
        name: Replicas(desired=rollouts.get_desired_pod_count(w), running=0, updated=0, remaining=0)
        for name, w in owners.items()
    }
    for pod in snapshot.pods:
        name, node = get_owner_name(pod, snapshot), kubelet.get_node_name(pod)
        counts = state.setdefault(name, Replicas(desired=1, running=0, updated=0, remaining=0))
        if node in drained_nodes:
            counts["remaining"] += not name.startswith("DaemonSet/")
        elif kubelet.is_running(pod) and node not in lost_nodes:
            counts["running"] += 1
            counts["updated"] += _get_image(pod) == _get_image(owners.get(name, pod))
    return state


def _get_image(obj: Object) -> str:
    return str(get_pod_spec(obj)["containers"][0]["image"])


def _check_apply(
    cluster: RunningCluster, before: PodSnapshot, manifests: list[Object]
) -> Iterator[str]:
    """Apply `manifests` and yield failures. A new workload must also complete a rollout."""
    if not manifests:
        cluster.run_until_stable()
    elif cluster.try_apply(manifests):
        yield REFUSED
        return
    applied = [cluster.api.get(m) for m in manifests if m["kind"] in WORKLOAD_KINDS]
    existing = set(map(get_full_name, before.workloads))
    for workload in applied:
        if get_full_name(workload) in existing:
            rollouts.delete_old_pods(cluster, workload, before)
    after = PodSnapshot(cluster.api)
    ignored = set(map(get_full_name, applied))
    yield from _iter_pod_losses(before, after, cluster.lost_nodes, ignored=ignored)
    for workload in map(cluster.api.get, applied):
        name = get_full_name(workload)
        is_new = name not in existing and workload["kind"] != "Job"
        if not _is_rolled_out(workload, after, cluster.lost_nodes):
            yield f"{name} is not rolled out"
        elif before.list_owned_pods(workload) and not rollouts.get_desired_pod_count(workload):
            yield f"{name} loses all its pods"
        elif is_new and rollouts.restart_workload(cluster, workload) == "deadlocks":
            yield f"{name} sticks in its next rollout"


def _is_rolled_out(workload: Object, snapshot: PodSnapshot, lost_nodes: Collection[str]) -> bool:
    """Compare pod images with the template's; every update changes the image."""
    spec = workload["spec"]
    pods = [
        pod
        for pod in snapshot.list_owned_pods(workload)
        if not kubelet.is_terminating(pod) and kubelet.get_node_name(pod) not in lost_nodes
    ]
    if len(pods) != rollouts.get_desired_pod_count(workload) or not all(
        map(kubelet.is_bound, pods)
    ):
        return False
    if partition := spec.get("updateStrategy", {}).get("rollingUpdate", {}).get("partition"):
        pods = [pod for pod in pods if int(get_name(pod).rpartition("-")[2]) >= partition]
    return all(_get_image(pod) == _get_image(workload) for pod in pods)


def _check_outage(cluster: RunningCluster, before: PodSnapshot, outage: Outage) -> Iterator[str]:
    nodes = run_outage(cluster, before, outage)
    after = PodSnapshot(cluster.api)
    uids_to_evict = set(map(get_uid, list_pods_to_evict(before, nodes)))
    remaining = [pod for pod in after.pods if get_uid(pod) in uids_to_evict]
    if running_count := sum(map(kubelet.is_running, remaining)):
        yield f"{running_count} pods are not evicted"
    was_terminating = set(map(get_uid, filter(kubelet.is_terminating, before.pods)))
    for pod in filter(kubelet.is_terminating, remaining):
        if "drain" in outage:
            yield f"{get_name(pod)} stays Terminating, so the drain does not finish"
        elif get_uid(pod) not in was_terminating and get_owner_name(pod, after).startswith(
            "StatefulSet/"
        ):
            yield f"{get_name(pod)} stays Terminating, and keeps its name from a replacement"
    yield from _iter_pod_losses(before, after, cluster.lost_nodes, outage_nodes=nodes)


def _check_deletion(cluster: RunningCluster, before: PodSnapshot, name: str) -> Iterator[str]:
    (pod,) = (pod for pod in before.pods if get_qualified_name(pod) == name)
    owner = get_owner_name(pod, before)
    cluster.api.delete(pod, grace_seconds=1)
    after = cluster.run_until_stable()
    if not before.get_root_owner(pod):
        try:
            cluster.api.create({**pod, "spec": {**pod["spec"], "nodeName": ""}, "status": {}})
        except ApiError:
            yield f"{owner} is refused"
            return
        after = cluster.run_until_stable()
    initial, final = (
        count_running_pods(snapshot, cluster.lost_nodes)[owner] for snapshot in (before, after)
    )
    if final < initial:
        yield f"{owner} runs {final} pods, down from {initial}"


def _iter_pod_losses(
    before: PodSnapshot,
    after: PodSnapshot,
    lost_nodes: Collection[str],
    outage_nodes: Collection[str] = (),
    ignored: Collection[str] = (),
) -> Iterator[str]:
    """Describe each owner with fewer running pods, ignoring DaemonSet pods on `outage_nodes`."""
    excluded_nodes = {*lost_nodes, *outage_nodes}
    initial = count_running_pods(before, excluded_nodes)
    evicted = list_pods_to_evict(before, list(outage_nodes))
    initial.update(
        get_owner_name(pod, before) for pod in evicted if not kubelet.is_terminating(pod)
    )
    final = count_running_pods(after, excluded_nodes)
    # A rollout that finishes removes its surge pods.
    for workload in (w for w in after.workloads if w["kind"] in ("Deployment", "DaemonSet")):
        name = get_full_name(workload)
        initial[name] = min(initial[name], rollouts.get_desired_pod_count(workload))
    for owner in sorted(initial.keys() - ignored):
        if final[owner] < initial[owner]:
            yield f"{owner} runs {final[owner]} pods, down from {initial[owner]}"


def count_running_pods(snapshot: PodSnapshot, excluded_nodes: Collection[str]) -> Counter[str]:
    pods = filter(kubelet.is_running, snapshot.pods)
    return Counter(
        get_owner_name(pod, snapshot)
        for pod in pods
        if kubelet.get_node_name(pod) not in excluded_nodes
    )


def get_owner_name(pod: Object, snapshot: PodSnapshot) -> str:
    return snapshot.get_root_owner(pod) or get_full_name(pod)
