"""Batched recording of many scenarios on one control plane."""

from collections.abc import Iterator, Sequence
from functools import partial

from conformance.objects import get_full_name
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.running_cluster import RunningCluster, start_controllers
from conformance.oracle.tenants import run_per_tenant
from conformance.trials.compare import DISAGREEMENTS, grade_trial
from conformance.trials.execution import run_scenario, run_unhealthy_scenario
from conformance.trials.generate import generate_scenario
from conformance.trials.recording import Trial, get_trial_namespace
from conformance.trials.regressions import needs_baseline
from conformance.trials.replay import record_baselines, rerun_trials
from conformance.trials.unhealthy import FIRST_UNHEALTHY_SEED, generate_unhealthy_scenario

_BATCH_SIZE = 15
_MAX_RERUNS = 5


def record_trials(plane: ControlPlane, seeds: Sequence[int]) -> Iterator[list[Trial]]:
    with start_controllers(plane) as cluster:
        for start in range(0, len(seeds), _BATCH_SIZE):
            yield record_batch(cluster, seeds[start : start + _BATCH_SIZE])


def record_batch(cluster: RunningCluster, seeds: Sequence[int]) -> list[Trial]:
    is_unhealthy = min(seeds) >= FIRST_UNHEALTHY_SEED
    scenarios = list(map(generate_unhealthy_scenario if is_unhealthy else generate_scenario, seeds))
    run = run_unhealthy_scenario if is_unhealthy else run_scenario
    shared = {get_full_name(obj): obj for scenario in scenarios for obj in scenario.infrastructure}
    cluster.reset_objects(list(shared.values()))
    scripts = {s.namespace: partial(run, scenario=s) for s in scenarios}
    return [trial for trials in run_per_tenant(cluster, scripts) for trial in trials]


def record_missing_baselines(plane: ControlPlane, trials: Sequence[Trial]) -> None:
    missing = [trial for trial in trials if needs_baseline(trial) and "baseline" not in trial]
    for start in range(0, len(missing), _BATCH_SIZE):
        record_baselines(plane, missing[start : start + _BATCH_SIZE])


def replay_disagreements(plane: ControlPlane, trials: Sequence[Trial]) -> None:
    """Rerun each trial that podfit mispredicts, because it may be nondeterministic."""
    while to_rerun := list(filter(_needs_rerun, trials)):
        trials = to_rerun
        by_namespace = {get_trial_namespace(trial): trial for trial in to_rerun[:_BATCH_SIZE]}
        rerun_trials(plane, list(by_namespace.values()))


def _needs_rerun(trial: Trial) -> bool:
    return len(trial.get("replays", ())) < _MAX_RERUNS and grade_trial(trial) in DISAGREEMENTS
