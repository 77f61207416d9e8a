"""Builders of `WorkloadPlan`, the result of a plan for one workload."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from podfit.analysis.explain.explainer import build_explanation
from podfit.analysis.headroom import compute_headroom, count_replicas_after_scale_up
from podfit.analysis.lint.runner import list_pod_findings
from podfit.analysis.plan import apply
from podfit.analysis.plan.kept_fields import iter_kept_field_notes
from podfit.analysis.plan.run import WorkloadRun
from podfit.analysis.plan.workload_fixes import WorkloadGoal, list_workload_hints
from podfit.autoscalers.node_sources import CopyOfNode
from podfit.diagnosis import injection, summaries
from podfit.diagnosis.pod_query import build_pod_query
from podfit.diagnosis.skipped_resources import list_operator_notes
from podfit.fixes.edits.new_nodes import build_add_nodes_edit
from podfit.fixes.nodes_needed import find_nodes_for_rollout
from podfit.formatting import capitalize_first, format_list, pluralize
from podfit.kube.commands import build_kubectl
from podfit.kube.model.meta import ZONE_LABEL
from podfit.kube.model.pod import Pod
from podfit.kube.model.scaling import Scaler
from podfit.kube.model.workload import (
    CronJob,
    DaemonSet,
    Deployment,
    Job,
    ScalableWorkload,
    StatefulSet,
    Workload,
    with_replicas,
)
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import PLACEHOLDER_UID, get_pinned_node
from podfit.kube.workloads.owners import find_scaler
from podfit.messages import plan_results as messages
from podfit.results.lint import Finding
from podfit.results.plan import Autoscaling, Headroom, NodesNeeded, WorkloadPlan
from podfit.scheduler.cluster import Cluster
from podfit.simulation.controllers import daemon_set, deployment, get_controller_ref
from podfit.simulation.controllers.job import is_suspended
from podfit.simulation.failure_reasons import (
    JobFailed,
    MinAvailableReached,
    NodeUnavailable,
    RolloutPaused,
    VolumeAttachedElsewhere,
    WaitsForPod,
)
from podfit.simulation.log import (
    DeletionReason,
    PodCreated,
    PodDeleted,
    PodLogEntry,
    PodRejected,
    PodScheduled,
)
from podfit.simulation.simulation import Simulation


def build_workload_plan(
    run: WorkloadRun, before: Cluster, installed: Simulation, goal: WorkloadGoal | None
) -> WorkloadPlan:
    """`goal` is None for a workload that falls short without the change too."""
    cluster, stuck = installed.cluster, run.blocked_query
    nodes = Counter(pod.spec.node_name for pod in run.running)
    scaler = find_scaler(run.manifest.obj.display_ref, cluster.store)
    spare_capacity = node_sources = None
    if run.controller and run.is_complete and isinstance(run.manifest.obj, ScalableWorkload):
        extra_replicas = scaler.replica_bounds[1] - run.desired_replicas if scaler else 0
        spare_capacity = compute_headroom(run.controller, installed.fork(), extra_replicas)
    needs_node = (
        stuck
        and stuck.verdict == "pending"
        and not (stuck.required_node or _find_outdated_pending_pod(run))
    )
    if goal and run.controller and run.blocked_simulation and needs_node:
        node_sources = find_nodes_for_rollout(run.controller, run.blocked_simulation)
    is_blocked = isinstance(run.failure, RolloutPaused | VolumeAttachedElsewhere)
    needs_fix = stuck.verdict != "may-fit" if stuck else is_blocked
    fixes = goal.find_fixes(node_sources or ()) if goal and needs_fix else []
    hints = list_workload_hints(stuck, fixes) if stuck else []
    return WorkloadPlan(
        workload_ref=run.manifest.obj.display_ref,
        wanted=run.desired_replicas,
        cause=run.failure.code if run.failure else "",
        placed=run.placed,
        nodes=dict(sorted(nodes.items())),
        rollout=run.rollout,
        zones=_count_by_zone(nodes, cluster),
        update=run.initial_running_count > 0,
        strategy=describe_strategy(run),
        steps=list(iter_rollout_steps(run)) if run.rollout == "deadlocks" else [],
        stuck=replace(build_explanation(stuck), hints=hints) if stuck else None,
        fixes=fixes,
        search_cut_short=bool(goal and goal.budget.was_exceeded),
        findings=_list_findings(run, cluster),
        headroom=spare_capacity,
        nodes_needed=None
        if node_sources is None or run.is_complete
        else _build_nodes_needed(node_sources, run, cluster),
        notes=[*_iter_notes(run, before, cluster), *list_operator_notes(run.manifest)],
        autoscaling=_build_autoscaling(scaler, run, spare_capacity, installed) if scaler else None,
        as_before=not goal,
        may_scale_up=bool(goal and stuck and installed.autoscaling.is_scale_up_unknown(stuck)),
    )


def _count_by_zone(nodes: Counter[str], cluster: Cluster) -> dict[str, int]:
    zones, zone_by_index = Counter[str](), cluster.nodes.get_label_column(ZONE_LABEL)
    for name, pod_count in nodes.items():
        if name in cluster.nodes.position and (zone := zone_by_index[cluster.nodes.position[name]]):
            zones[zone] += pod_count
    return dict(sorted(zones.items()))


def _list_findings(run: WorkloadRun, cluster: Cluster) -> list[Finding]:
    if run.blocked_query and run.blocked_query.is_rejected:
        return []
    query = run.last_scheduled or run.blocked_query
    return [
        finding
        for finding in list_pod_findings(query or build_pod_query(run.manifest, cluster))
        if finding.rule == "unknown-field"
        or (finding.severity == "warning" and query and not run.blocked_query)
    ]


def _build_nodes_needed(
    node_sources: list[CopyOfNode], run: WorkloadRun, cluster: Cluster
) -> NodesNeeded:
    assert run.blocked_query, "a node search requires a blocked pod"
    if not node_sources:
        return NodesNeeded({}, messages.MORE_NODES_DO_NOT_HELP)
    counts_by_template = Counter(source.template.name for source in node_sources)
    return NodesNeeded(
        dict(counts_by_template),
        build_add_nodes_edit(node_sources, run.blocked_query.pod, cluster).summary,
    )


def _build_autoscaling(
    scaler: Scaler, run: WorkloadRun, spare_capacity: Headroom | None, installed: Simulation
) -> Autoscaling:
    min_replicas, max_replicas = scaler.replica_bounds
    fitting: int | None = run.placed
    if run.is_complete:
        is_counted = spare_capacity and (
            spare_capacity.stopped_by or run.placed + spare_capacity.more >= max_replicas
        )
        fitting = (
            min(run.placed + spare_capacity.more, max_replicas)
            if spare_capacity and is_counted
            else None
        )
    if run.is_complete and fitting is not None and fitting < max_replicas:
        fitting = max(
            fitting, count_replicas_after_scale_up(run.controller, max_replicas, installed)
        )
    fits = None if fitting is None else fitting >= max_replicas
    return Autoscaling(str(scaler.ref), min_replicas, max_replicas, fits, fitting)


def _iter_notes(run: WorkloadRun, before: Cluster, installed: Cluster) -> Iterator[str]:
    workload = run.manifest.obj
    if run.removal is DeletionReason.PREEMPTED:
        yield messages.POD_PREEMPTED
    elif run.removal and isinstance(workload, Pod) and (owner := owners.get_direct_owner(workload)):
        yield messages.POD_DELETED_AS_SURPLUS.format(owner=owner)
    if not isinstance(workload, Workload) or not run.revision:
        return
    if apply.get_retained_replicas(run.manifest, before.store) == run.desired_replicas:
        yield messages.LIVE_REPLICAS_KEPT.format(replicas=run.desired_replicas)
    if apply.resets_replicas(run.manifest, before.store):
        command = build_kubectl("apply set-last-applied -f FILE", namespace=workload.namespace)
        yield (messages.REPLICAS_RESET.format(command=command.render(before.coverage.connection)))
    yield from iter_kept_field_notes(run.manifest, before.store)
    if isinstance(workload, Job | CronJob) and is_suspended(workload):
        yield messages.JOB_SUSPENDED
    yield from injection.iter_injection_notes(workload, run.revision, installed.store)
    yield from _iter_rollout_notes(run, installed)
    if outdated_pod := _find_outdated_pending_pod(run):
        yield (messages.OUTDATED_POD_PENDING.format(pod=outdated_pod.name))
    elif isinstance(run.failure, WaitsForPod) and run.failure.pod.spec.node_name:
        yield messages.POD_NOT_READY.format(pod=run.failure.pod.name)
    elif isinstance(run.failure, JobFailed):
        yield f"{summaries.format_replacement_failure(run.failure)}."


def _iter_rollout_notes(run: WorkloadRun, installed: Cluster) -> Iterator[str]:
    """Yield why the new template does not reach every pod, if the scheduler is not the cause."""
    applied = installed.store.find(run.manifest.obj.ref)
    if isinstance(run.failure, VolumeAttachedElsewhere) and run.desired_replicas > 1:
        yield messages.SHARED_CLAIM_HINT
    if isinstance(run.failure, RolloutPaused | VolumeAttachedElsewhere | NodeUnavailable):
        yield f"{capitalize_first(summaries.format_replacement_failure(run.failure))}."
    elif isinstance(applied, Deployment) and applied.spec.paused and not run.failure:
        yield messages.PAUSED_WITHOUT_CHANGE
    elif isinstance(applied, StatefulSet | DaemonSet) and run.initial_running_count:
        strategy = applied.spec.update_strategy
        if strategy.type == "OnDelete" and run.is_update:
            yield messages.ON_DELETE_KEEPS_PODS
        elif strategy.type != "OnDelete" and (partition := strategy.rolling_update.partition):
            count = pluralize(min(partition, run.desired_replicas), "pod")
            yield messages.PARTITION_KEEPS_PODS.format(partition=partition, pods=count)


def _find_outdated_pending_pod(run: WorkloadRun) -> Pod | None:
    """Return the Pending pod of an earlier revision that the StatefulSet waits for, if any."""
    if not (isinstance(run.failure, WaitsForPod) and run.revision):
        return None
    pod = run.failure.pod
    is_old = (
        owners.get_revision_hash(pod) != run.revision.hash and pod.metadata.uid != PLACEHOLDER_UID
    )
    return pod if is_old and pod.needs_node else None


def describe_strategy(run: WorkloadRun) -> str:
    applied = run.blocked_simulation and run.blocked_simulation.cluster.store.find(
        run.manifest.obj.ref
    )
    match workload := applied or run.manifest.obj:
        case _ if not run.controller:
            return ""
        case Deployment() if workload.spec.strategy.type == "Recreate":
            return "Recreate"
        case Deployment() if workload.provenance.second_set:
            return messages.STRATEGY_BLUE_GREEN
        case Deployment():
            scaled = with_replicas(workload, run.desired_replicas)
            surge, unavailable = deployment.compute_rolling_limits(scaled)
            extra = pluralize(surge, "extra pod")
            return messages.STRATEGY_ROLLING_UPDATE.format(surge=extra, unavailable=unavailable)
        case StatefulSet() | DaemonSet() if workload.spec.update_strategy.type == "OnDelete":
            return messages.STRATEGY_ON_DELETE
        case StatefulSet():
            partition = workload.spec.update_strategy.rolling_update.partition
            if partition:
                return messages.STRATEGY_PARTITIONED.format(partition=partition)
            return messages.STRATEGY_ORDERED
        case DaemonSet():
            surges = daemon_set.compute_rolling_limits(workload, run.desired_replicas)[0]
            return messages.STRATEGY_CREATE_FIRST if surges else messages.STRATEGY_DELETE_FIRST
    return ""


def iter_rollout_steps(run: WorkloadRun) -> Iterator[str]:
    assert run.blocked_simulation, "steps are reported only for a deadlocked rollout"
    store = run.blocked_simulation.cluster.store
    entries = [
        entry
        for entry in run.log
        if isinstance(entry, PodLogEntry) and get_controller_ref(entry.pod, store) == run.controller
    ]
    scheduled_refs = {entry.pod.ref for entry in entries if isinstance(entry, PodScheduled)}
    for batch in _iter_batches(entries):
        pods = [entry.pod for entry in batch]
        if isinstance(batch[0], PodDeleted):
            yield messages.STEP_DELETED.format(
                pods=pluralize(len(pods), "old pod"), names=_format_pod_identities(pods, run)
            )
        else:
            placed = sum(pod.ref in scheduled_refs for pod in pods)
            yield messages.STEP_CREATED.format(
                pods=pluralize(len(pods), "new pod"),
                names=_format_pod_identities(pods, run),
                scheduled_count=placed,
            )
    if isinstance(run.failure, MinAvailableReached):
        yield summaries.format_replacement_failure(run.failure)


def _iter_batches(entries: Iterable[PodLogEntry]) -> Iterator[list[PodLogEntry]]:
    """Yield runs of consecutive creations or deletions. Retries of a refusal count once."""
    batch: list[PodLogEntry] = []
    for entry in entries:
        is_creation = isinstance(entry, PodCreated | PodRejected)
        if batch and (
            isinstance(entry, PodScheduled) or is_creation == isinstance(batch[0], PodDeleted)
        ):
            yield batch
            batch = []
        is_retry = batch and isinstance(batch[-1], PodRejected) and isinstance(entry, PodRejected)
        if not is_retry and not isinstance(entry, PodScheduled):
            batch.append(entry)
    yield from [batch] if batch else ()


def _format_pod_identities(pods: list[Pod], run: WorkloadRun) -> str:
    if isinstance(run.manifest.obj, StatefulSet):
        return f" ({format_list(pod.name for pod in pods)})"
    if isinstance(run.manifest.obj, DaemonSet):
        return messages.STEP_NODES.format(
            nodes=format_list(get_pinned_node(pod) or "" for pod in pods)
        )
    return ""
