"""The comparison of the cluster before, during and after each step of a plan.

Other modules explain the failures that they know. A replica that is missing from the end state
fails the plan whether or not one of them explains it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from msgspec import Struct

from podfit.analysis.plan.run import PlanRun
from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.selectors import Selector
from podfit.kube.store.missing_inputs import (
    GET_CLUSTER,
    MissingInput,
    UnknownRules,
    build_get_command,
    build_hypothetical_entry,
    build_missing_budgets,
    is_certain,
)
from podfit.kube.workloads import owners
from podfit.messages import plan_evaluation as messages
from podfit.results.plan import (
    AvailabilityOutcome,
    Move,
    Outage,
    WorkloadAvailability,
    WorkloadPlan,
)
from podfit.scheduler.cluster import Cluster
from podfit.simulation.failure_reasons import JobFailed
from podfit.simulation.replica_history import ReplicaCounts, ReplicaHistory
from podfit.simulation.simulation import Simulation

OutageT = TypeVar("OutageT", bound=Outage)


class EndState(Struct, frozen=True):
    workloads: list[WorkloadAvailability]
    """The workloads whose number of ready replicas changes at some moment, sorted by name."""
    unexplained: list[Move]
    """The missing replicas for which no failure was reported."""


def compare_end_state(
    history: ReplicaHistory,
    end: Simulation,
    reported_failures: Iterable[Ref],
    excluded_workloads: Collection[Ref] = (),
) -> EndState:
    """`reported_failures` has the `Ref` of a workload once for each pod that is known to fail."""
    requirements, reported = _BudgetRequirements(history, end), Counter(reported_failures)
    # A CronJob or a custom resource may have several controllers.
    controllers = defaultdict[Ref, list[Ref]](list)
    for ref, pod in history.sample_pods.items():
        if not end.cluster.coverage.is_partial_pod(pod):
            controllers[_get_workload_ref(pod, end.cluster)].append(ref)
    workloads, unexplained = [], list[Move]()
    for workload in sorted(controllers.keys() - set(excluded_workloads)):
        counts = {ref: history.count_replicas(ref) for ref in controllers[workload]}
        before = sum(count.before for count in counts.values())
        minimum = sum(count.minimum for count in counts.values())
        after = sum(count.after for count in counts.values())
        missing_pods = [
            pod for ref, count in counts.items() for pod in _list_missing_pods(ref, count, end)
        ]
        pod = history.sample_pods[controllers[workload][0]]
        is_node_bound = workload.kind in ("DaemonSet", "Node")
        if minimum == before and (after == before or is_node_bound):
            continue
        required, budget = requirements.compute_required_replicas(workload, pod)
        outcome: AvailabilityOutcome = (
            "recovered" if not missing_pods else "degraded" if after >= required else "unavailable"
        )
        workloads.append(
            WorkloadAvailability(workload, before, minimum, after, required, outcome, budget)
        )
        unexplained += (
            _build_move(missing_pod, end.cluster, messages.REPLICA_NOT_REPLACED, "not-replaced")
            for missing_pod in missing_pods[reported[workload] :]
        )
    return EndState(workloads, unexplained)


def add_end_state(
    outage: OutageT,
    initial: Cluster,
    end: Simulation,
    *,
    is_drain: bool,
    allow_degraded: bool = False,
) -> OutageT:
    """Return `outage`, which led from `initial` to `end`, with what its end state shows."""
    failed_moves = [move for move in (*outage.stuck, *outage.displaced) if not move.node]
    history = ReplicaHistory(initial, end, end.log, outage.nodes)
    remaining_pods = history.list_remaining_pods() if is_drain else []
    reported_refs = {
        *(move.pod_ref for move in failed_moves),
        *outage.unmanaged_refs,
        *outage.blocked_pod_refs,
    }
    not_evicted = [
        _build_move(pod, end.cluster, messages.POD_NOT_EVICTED, "not-evicted")
        for pod in remaining_pods
        if pod.ref not in reported_refs
    ]
    failed_workloads = (move.workload_ref for move in (*failed_moves, *not_evicted))
    state = compare_end_state(history, end, [*failed_workloads, *outage.unmanaged_refs])
    unevaluated_pods = set(outage.unjudged)
    new_failures = [m for m in (*not_evicted, *state.unexplained) if m.pod not in unevaluated_pods]
    failed_refs = {move.pod_ref for move in new_failures}
    return replace(
        outage,
        workloads=state.workloads,
        moved=[move for move in outage.moved if move.pod_ref not in failed_refs],
        stuck=[*outage.stuck, *new_failures],
        allows_degraded=allow_degraded,
    )


def iter_missing_outage_inputs(outage: Outage, end: Simulation) -> Iterator[MissingInput]:
    """Yield the inputs without which the end state does not show that `outage` is survived."""
    store = end.cluster.store
    degraded = (w for w in outage.workloads if outage.allows_degraded and w.outcome == "degraded")
    for workload in degraded:
        namespace = workload.workload_ref.namespace
        if store.coverage.is_withheld(PodDisruptionBudget, namespace) or not (
            workload.budget or store.is_kind_complete(PodDisruptionBudget, namespace)
        ):
            yield build_missing_budgets(store.coverage, [namespace], messages.BUDGET_MAY_REQUIRE)
    if outage.unjudged and is_certain(end.missing):
        pods = format_list(outage.unjudged)
        yield MissingInput(messages.CONTROLLERS_UNKNOWN.format(pods=pods), GET_CLUSTER)


class InstallState(Struct, frozen=True):
    workloads: list[WorkloadPlan]
    displaced: list[Move]
    missing: list[MissingInput]


def compare_install(
    run: PlanRun,
    workloads: Sequence[WorkloadPlan],
    displaced: Sequence[Move],
    *,
    only_changed: bool,
) -> InstallState:
    """Return the `workloads` and the `displaced` pods of `run`, with what its end state shows."""
    history, results, missing = run.evaluation.history, [], list[MissingInput]()
    for workload, workload_run in zip(workloads, run.workloads, strict=True):
        counts = history.count_replicas(workload_run.controller or workload_run.manifest.obj.ref)
        result = replace(
            workload,
            before=counts.before,
            minimum=counts.minimum,
            after=counts.after,
            notes=[*workload.notes, *_iter_daemon_set_notes(workload, counts)],
        )
        results.append(result)
        missing += _iter_withheld_originals(workload_run.manifest.obj, run.start.cluster)
        is_excused = result.as_before or (only_changed and counts.after >= counts.before)
        is_reported = result.falls_short or result.stuck
        if (
            workload_run.controller
            and counts.after < result.wanted
            and not (is_excused or is_reported)
        ):
            missing.append(_build_unready_entry(result))
    own_refs = {ref for workload_run in run.workloads for ref in workload_run.initial_pods}
    state = compare_end_state(
        history,
        run.installed,
        (move.workload_ref for move in displaced if not move.node),
        {workload.workload_ref for workload in workloads},
    )
    unexplained = [move for move in state.unexplained if move.pod_ref not in own_refs]
    return InstallState(results, [*displaced, *unexplained], missing)


def _iter_withheld_originals(obj: KubeObject, cluster: Cluster) -> Iterator[MissingInput]:
    """The API server may refuse `obj` as an update of an object that the input cannot show."""
    if cluster.coverage.is_withheld(type(obj), obj.namespace) and not obj.provenance.stands_for:
        description = messages.ORIGINAL_UNKNOWN.format(workload=obj.ref)
        yield build_hypothetical_entry(description, cluster.coverage, [type(obj)], [obj.namespace])


def _iter_daemon_set_notes(workload: WorkloadPlan, counts: ReplicaCounts) -> Iterator[str]:
    """A DaemonSet has no replica count, so its manifest does not show that pods are deleted."""
    if workload.workload_ref.kind != "DaemonSet" or not counts.before or workload.stuck:
        return
    if not workload.wanted:
        yield messages.DAEMON_SET_SELECTS_NO_NODE
    elif nodes := {pod.spec.node_name for pod in counts.lost_pods} - workload.nodes.keys():
        yield messages.DAEMON_PODS_DELETED.format(nodes=pluralize(len(nodes), "node"))


def _build_unready_entry(workload: WorkloadPlan) -> MissingInput:
    ref = workload.workload_ref
    description = messages.REPLICAS_NOT_READY.format(
        workload=ref, ready_count=workload.after, desired_count=workload.wanted
    )
    return UnknownRules(description, build_get_command("events", ref.namespace))


def _list_missing_pods(ref: Ref, counts: ReplicaCounts, end: Simulation) -> list[Pod]:
    """Return a lost pod for each ready replica that controller `ref` lacks and still desires."""
    expected_count = counts.before
    if counts.after < counts.before and ref.kind != "Pod":
        controller = end.get_controller(ref)
        if not isinstance(controller.find_blocker(end.cluster), JobFailed):
            expected_count = min(counts.before, controller.desired_replicas)
    return counts.lost_pods[: max(expected_count - counts.after, 0)]


class _BudgetRequirements:
    """What the disruption budgets require of each workload in the end state."""

    def __init__(self, history: ReplicaHistory, end: Simulation) -> None:
        self._history, self._cluster, self._budgets = history, end.cluster, end.build_budgets()
        self._ready_counts: dict[Ref, Counter[Ref]] = {}

    def compute_required_replicas(self, workload: Ref, pod: Pod) -> tuple[int, str | None]:
        """Return the ready replicas that `workload` needs, and the budget that selects `pod`."""
        requirements = [
            (state.desired_healthy - self._count_other_pods(state.budget, workload), state.budget)
            for state in self._budgets.list_matching(pod)
            if state.desired_healthy is not None
        ]
        if not requirements:
            return 1, None
        required, budget = max(requirements, key=lambda requirement: requirement[0])
        return max(required, 1), budget.full_name

    def _count_other_pods(self, budget: PodDisruptionBudget, workload: Ref) -> int:
        """Return the ready pods of other workloads, which count toward a shared `budget`."""
        if budget.ref not in self._ready_counts:
            selector = Selector.from_label_selector(budget.spec.selector)
            self._ready_counts[budget.ref] = Counter(
                _get_workload_ref(pod, self._cluster)
                for pod in self._cluster.pods.iter_matching(selector, budget.namespace)
                if self._history.is_ready_afterwards(pod)
            )
        counts = self._ready_counts[budget.ref]
        return counts.total() - counts[workload]


def _get_workload_ref(pod: Pod, cluster: Cluster) -> Ref:
    return owners.get_display_owner(pod, cluster.store) or pod.ref


def _build_move(pod: Pod, cluster: Cluster, why: str, cause: str) -> Move:
    return Move(pod.ref, owners.get_display_owner(pod, cluster.store), None, why, cause)
