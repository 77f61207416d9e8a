"""The comparison of a plan with the unchanged cluster, for `--only-changed`.

A failure is excused only if the workload ends with no fewer running replicas than without the
change. Counts of failed pods cannot show that, since the change may alter the replica count.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from msgspec import Struct

from podfit.analysis.plan.run import PlanRun, WorkloadRun
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import is_daemon_or_static_pod
from podfit.manifest.document import Manifest
from podfit.messages import plan_evaluation as messages
from podfit.results.plan import Move, Outage
from podfit.scheduler.cluster import Cluster
from podfit.simulation.evaluator import evaluate_changes
from podfit.simulation.scheduling_attempt import exclude_pods
from podfit.simulation.simulation import Simulation


class OutageState(Struct, frozen=True):
    """An outage, and the number of running replicas of each workload after it."""

    outage: Outage
    running_counts: Counter[str]


def find_excused_workloads(run: PlanRun, unchanged: Simulation) -> set[str]:
    """Return the names of the workloads that fall short by no more than their live versions."""
    failing = {w.name: w for w in run.workloads if w.controller and w.shortfall_key != (0, False)}
    live = (unchanged.cluster.store.find(w.manifest.obj.ref) for w in failing.values())
    manifests = [Manifest.from_object(obj) for obj in live if isinstance(obj, Workload)]
    return {
        baseline.name
        for baseline in PlanRun(manifests, unchanged).workloads
        if _is_no_worse(failing[baseline.name], baseline, run.installed)
    }


def _is_no_worse(workload: WorkloadRun, baseline: WorkloadRun, installed: Simulation) -> bool:
    required_count = min(len(baseline.running), workload.desired_replicas)
    if workload.shortfall_key > baseline.shortfall_key or len(workload.running) < required_count:
        return False
    if not workload.is_update:
        return True
    if workload.rollout == "deadlocks":
        return False
    return _count_schedulable_replicas(workload, installed) >= required_count


def _count_schedulable_replicas(workload: WorkloadRun, installed: Simulation) -> int:
    """Return how many replicas of the new template run once no old pod is left.

    The old pods of a stalled update keep running, and would hide an unschedulable template.
    """
    assert workload.controller
    controller = installed.get_controller(workload.controller)
    if not controller.list_outdated_pods():
        return len(workload.running)
    updated = controller.workload
    assert updated

    def deploy_workload(simulation: Simulation) -> Ref:
        ref = simulation.deploy(updated)
        simulation.run_until_stable()
        return ref

    cluster = exclude_pods(list(controller.pods.values()), installed.cluster)
    start = Simulation(cluster, scale_up=installed.autoscaling.enabled)
    evaluation = evaluate_changes(start, (), deploy_workload)
    controller = evaluation.simulation.get_controller(evaluation.result)
    return sum(map(controller.is_current, controller.list_running_pods()))


def find_starved_pods(
    run: PlanRun, unchanged: Cluster, displaced: Sequence[Move]
) -> Iterator[Move]:
    """Yield the replicas that workloads outside `run` lose, other than those in `displaced`."""
    installed = run.installed.cluster
    changed = {workload.name for workload in run.workloads}
    # The plan has moved the pods of a custom resource to a workload with another name.
    own_refs = {ref for workload in run.workloads for ref in workload.initial_pods}
    running_by_workload = _group_running_pods(installed)
    running_refs = {pod.ref for pods in running_by_workload.values() for pod in pods}
    failed_counts = Counter(_get_workload_name(move) for move in displaced if not move.node)
    reported_refs = {move.pod_ref for move in displaced}
    for name, pods in _group_running_pods(unchanged).items():
        stopped_pods = [
            pod
            for pod in pods
            if pod.ref not in running_refs
            and pod.ref not in own_refs
            and pod.ref not in reported_refs
            # A node that is added only without the change needs no DaemonSet pod with it.
            and (pod.spec.node_name in installed.nodes.position or not is_daemon_or_static_pod(pod))
        ]
        if name in changed:
            continue
        lost_count = len(pods) - len(running_by_workload.get(name, ())) - failed_counts[name]
        for pod in stopped_pods[: max(lost_count, 0)]:
            owner = owners.get_display_owner(pod, unchanged.store)
            yield Move(pod.ref, owner, None, messages.STARVED_POD, "starved")


def build_outage_state(outage: Outage, cluster: Cluster) -> OutageState:
    """Count the replicas in `cluster`, the end state of `outage`, that run on other nodes."""
    running_by_workload = _group_running_pods(cluster, excluded_nodes=set(outage.nodes))
    counts = Counter({name: len(pods) for name, pods in running_by_workload.items()})
    return OutageState(outage, counts)


def exclude_baseline_failures(
    state: OutageState, baseline: OutageState, changed: Collection[str]
) -> Outage:
    """Return the outage without the failures of `baseline`. `changed` is the plan's workloads."""
    outage, unchanged = state.outage, baseline.outage
    failures, baseline_failures = _count_failures(outage), _count_failures(unchanged)
    regressed = set(failures - baseline_failures)
    # Where other workloads' pods are located depends on ties, so only their total is compared.
    extra_failures = sum(
        failures[name] - baseline_failures[name]
        for name in failures | baseline_failures
        if name not in changed
    )
    if extra_failures <= 0:
        regressed &= set(changed)
    regressed |= set(baseline.running_counts - state.running_counts)
    if outage.allows_degraded:
        regressed |= _find_unavailable_workloads(outage) - _find_unavailable_workloads(unchanged)
    blocked_pods = {budget.budget: budget.pods for budget in unchanged.blocked}
    counted = replace(
        outage,
        stuck=[move for move in outage.stuck if _get_workload_name(move) in regressed],
        displaced=[m for m in outage.displaced if m.node or _get_workload_name(m) in regressed],
        unmanaged_refs=[
            ref for ref in outage.unmanaged_refs if ref not in unchanged.unmanaged_refs
        ],
        control_plane_loss=None if unchanged.control_plane_loss else outage.control_plane_loss,
        blocked=[b for b in outage.blocked if len(b.pods) > len(blocked_pods.get(b.budget, ()))],
    )
    return replace(counted, as_before=outage.failures - counted.failures)


def _find_unavailable_workloads(outage: Outage) -> set[str]:
    return {workload.name for workload in outage.workloads if workload.outcome == "unavailable"}


def _count_failures(outage: Outage) -> Counter[str]:
    moves = (*outage.stuck, *outage.displaced)
    return Counter(_get_workload_name(move) for move in moves if not move.node)


def _get_workload_name(move: Move) -> str:
    return move.owner or move.pod


def _group_running_pods(
    cluster: Cluster, excluded_nodes: Collection[str] = ()
) -> dict[str, list[Pod]]:
    """Return the running pods by workload name, as `_get_workload_name` spells it."""
    pods_by_workload: dict[str, list[Pod]] = {}
    for pod in cluster.store.iter_objects(Pod):
        node_name = pod.spec.node_name
        if (
            node_name
            and node_name not in excluded_nodes
            and not (pod.is_terminating or pod.is_finished)
        ):
            name = "/".join(owners.get_display_owner(pod, cluster.store) or ()) or pod.full_name
            pods_by_workload.setdefault(name, []).append(pod)
    return pods_by_workload
