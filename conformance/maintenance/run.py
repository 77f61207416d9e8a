"""Concurrent recording of many rolls and shrinks on one control plane."""

from collections.abc import Sequence
from functools import partial

from conformance.maintenance.compare import list_removable_nodes, predict_outcome
from conformance.maintenance.execution import run_task
from conformance.maintenance.generate import generate_task
from conformance.maintenance.recording import Case, Task, is_nondeterministic, is_roll
from conformance.objects import get_full_name
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.running_cluster import RunningCluster, start_controllers
from conformance.oracle.tenants import run_per_tenant
from conformance.trials.execution import set_up_scenario
from conformance.trials.generate import Scenario
from conformance.trials.recording import get_trial_namespace, strip_irrelevant_fields
from conformance.trials.replay import restore_cluster

_BATCH_SIZE = 15
_MAX_RUNS = 6


def record_cases(plane: ControlPlane, seeds: Sequence[int]) -> list[Case]:
    """Record `seeds`, rerunning each case that podfit mispredicts: it may be nondeterministic."""
    batches = (seeds[start : start + _BATCH_SIZE] for start in range(0, len(seeds), _BATCH_SIZE))
    to_rerun = cases = [case for batch in batches for case in record_batch(plane, batch)]
    while to_rerun := list(filter(_needs_rerun, to_rerun)):
        rerun_cases(plane, to_rerun[:_BATCH_SIZE])
    return cases


def record_batch(plane: ControlPlane, seeds: Sequence[int]) -> list[Case]:
    tasks = list(map(generate_task, seeds))
    shared = {get_full_name(obj): obj for scenario, _ in tasks for obj in scenario.infrastructure}
    scripts = {s.namespace: partial(_record_case, scenario=s, task=task) for s, task in tasks}
    with start_controllers(plane) as cluster:
        cluster.reset_objects(list(shared.values()))
        return run_per_tenant(cluster, scripts)


def _record_case(cluster: RunningCluster, scenario: Scenario, task: Task) -> Case:
    set_up_scenario(cluster, scenario)
    dump = strip_irrelevant_fields(cluster.dump_objects())
    if not is_roll(task):
        task["removable"] = list_removable_nodes(dump, task)
    return Case(name=scenario.name, cluster=dump, task=task, endings=[run_task(cluster, task)])


def _needs_rerun(case: Case) -> bool:
    outcomes = case["endings"]
    return (
        len(outcomes) < _MAX_RUNS
        and not is_nondeterministic(case)
        and predict_outcome(case) != outcomes[0]
    )


def rerun_cases(plane: ControlPlane, cases: Sequence[Case]) -> None:
    """Run each of `cases` again and append the outcome to its `endings`."""
    scripts = {get_trial_namespace(case): partial(run_task, task=case["task"]) for case in cases}
    with restore_cluster(plane, cases) as cluster:
        for case, outcome in zip(cases, run_per_tenant(cluster, scripts), strict=True):
            case["endings"].append(outcome)
