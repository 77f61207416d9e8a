"""The steps of a plan, from manifests and flags to the `Plan` result."""

from collections.abc import Sequence

from podfit.analysis import profiles
from podfit.analysis.nodes_added import add_worst_case, count_added_nodes
from podfit.analysis.plan import apply, baseline
from podfit.analysis.plan.disruptions import ClusterObserver, DisruptionRunner
from podfit.analysis.plan.end_state import compare_install
from podfit.analysis.plan.kept_fields import list_non_workload_notes
from podfit.analysis.plan.maintenance.node_addition import AddedNodes
from podfit.analysis.plan.moves import build_moves, iter_missing_pool_inputs
from podfit.analysis.plan.outage_evaluator import OutageEvaluator
from podfit.analysis.plan.run import PlanRun
from podfit.analysis.plan.sensitivity import TieBreakSensitivity
from podfit.analysis.plan.workload_expansion import expand_workloads
from podfit.analysis.plan.workload_fixes import WorkloadGoal, create_plan_budget
from podfit.analysis.plan.workload_results import build_workload_plan
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInputs, list_unchecked, merge_unchecked
from podfit.manifest.document import Manifest
from podfit.results.plan import Plan
from podfit.scheduler.cluster import Cluster
from podfit.simulation.simulation import Simulation
from podfit.simulation.tie_breaking import TieBreaker


def build_plan(
    manifests: Sequence[Manifest],
    cluster: Cluster,
    *,
    drain: Sequence[str] = (),
    lose: Sequence[str] = (),
    survive: Sequence[str] = (),
    only_changed: bool = False,
    allow_degraded: bool = False,
    scale_up: bool = True,
    add: int | None = None,
    like: str | None = None,
    roll: str | None = None,
    surge: int | None = None,
    as_type: str | None = None,
    shrink: str | None = None,
    observer: ClusterObserver = lambda _name, _cluster: None,
) -> Plan:
    """Add nodes, install the workloads in `manifests`, roll or shrink, and simulate outages."""
    added_nodes = None if add is None or like is None else AddedNodes(add, like, cluster)
    cluster = added_nodes.cluster if added_nodes else cluster
    unchanged = Simulation.create_stable(cluster, scale_up=scale_up) if only_changed else None
    notes = list_non_workload_notes(manifests, cluster.store)
    cluster, refused = apply.apply_non_workloads(manifests, cluster)
    expanded = expand_workloads(
        [*apply.list_rescaled_workloads(manifests, cluster.store), *manifests], cluster
    )
    workload_manifests, cluster = expanded.workloads, expanded.cluster
    disruptions = DisruptionRunner(
        added_nodes.remove_from(cluster) if added_nodes else cluster,
        cluster,
        roll=roll,
        surge=surge,
        as_type=as_type,
        shrink=shrink,
        drain=drain,
        lose=lose,
        survive=survive,
    )
    before, sensitivity = (
        Simulation.create_stable(cluster, scale_up=scale_up),
        TieBreakSensitivity(),
    )
    run = PlanRun(workload_manifests, before)
    excused = baseline.find_excused_workloads(run, unchanged) if unchanged else set()
    budget = create_plan_budget(cluster)
    workloads = [
        build_workload_plan(
            workload,
            cluster,
            run.installed,
            None if workload.name in excused else WorkloadGoal(run, index, cluster, budget),
        )
        for index, workload in enumerate(run.workloads)
    ]
    displaced = build_moves(run.preempted, run.installed)
    if unchanged:
        displaced = [*displaced, *baseline.find_starved_pods(run, unchanged.cluster, displaced)]
    install = compare_install(run, workloads, displaced, only_changed=only_changed)
    workloads, displaced = install.workloads, install.displaced
    fails = any(workload.falls_short for workload in workloads)
    notes += sensitivity.check_install(workload_manifests, before, run, fails=fails)
    notes += () if fails else sensitivity.check_timing(cluster, run, unchanged)

    def build_start(breaker: TieBreaker) -> Simulation:
        rerun = (
            PlanRun(workload_manifests, before, tie_breaker=breaker)
            if sensitivity.allow_repeat(run)
            else run
        )
        return rerun.installed

    changed = {workload.name for workload in run.workloads}
    evaluator = OutageEvaluator(
        run.installed,
        build_start if run.had_ties else None,
        unchanged,
        changed,
        sensitivity,
        allow_degraded=allow_degraded,
    )
    results = disruptions.simulate(evaluator, observer)
    missing = MissingInputs([*run.installed.missing, *run.updated.missing, *results.missing])
    missing.update(added_nodes.missing if added_nodes else ())
    missing.update(apply.iter_missing_scalers(workload_manifests, cluster.store))
    missing.update(apply.iter_missing_scale_targets(manifests, cluster.store))
    missing.update([*install.missing, *sensitivity.skipped_checks])
    missing.update(iter_missing_pool_inputs(displaced, run.installed))
    stuck_unchecked = (w.stuck.unchecked for w in workloads if w.may_scale_up and w.stuck)
    unchecked = [
        *list_unchecked(expanded.unchecked, cluster.coverage),
        *merge_unchecked(list_unchecked(missing, cluster.coverage), *stuck_unchecked),
    ]
    install_nodes = count_added_nodes([*run.installed.log, *run.updated.log])
    roll_nodes = add_worst_case(install_nodes, [results.roll.nodes_added] if results.roll else [])
    return Plan(
        workloads,
        results.outages,
        displaced,
        notes,
        unchecked,
        refused,
        sensitivity.may_fall_short,
        add_worst_case(roll_nodes, (outage.nodes_added for outage in results.outages)),
        added_nodes.build_result(before) if added_nodes else None,
        results.roll,
        results.shrink,
        profiles.describe_pod_profiles(
            run.installed.cluster.store.iter_objects(Pod), cluster.scheduler
        ),
        data_loss=results.roll.data_loss if results.roll else [],
    )
