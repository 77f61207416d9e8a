"""Random scenarios: the verdict is never "holds" if the real cluster had a shortfall."""

from collections import Counter

import pytest

import podfit
from conformance.compare import load_cluster
from conformance.trials.compare import DISAGREEMENTS, grade_trial
from conformance.trials.recording import RECORDING_PATH, UNHEALTHY_RECORDING_PATH, read_trials
from conformance.trials.run import record_trials

# These seeds have no quota, priority or Pending pod, so their dumps determine each step.
DETERMINISTIC_SEEDS = (144, 184, 234, 294)


@pytest.fixture(scope="module")
def recorded():
    return read_trials(RECORDING_PATH)


def test_at_least_300_scenarios_are_recorded(recorded):
    assert len({trial["name"].partition("/")[0] for trial in recorded}) >= 300


@pytest.mark.parametrize(
    ("step", "false_alarms", "undecided"),
    [("apply", 1, 3), ("drain", 0, 5), ("lose", 0, 2), ("delete", 4, 89)],
)
def test_no_recorded_trial_is_false_negative(recorded, step, false_alarms, undecided):
    grades = {trial["name"]: grade_trial(trial) for trial in recorded if step in trial["step"]}

    assert [name for name, outcome in grades.items() if outcome == "false all-clear"] == []
    counts = Counter(grades.values())
    assert counts["false alarm"] <= false_alarms
    assert counts["undecided"] <= undecided


def test_no_sampled_unhealthy_trial_is_false_negative():
    trials = read_trials(UNHEALTHY_RECORDING_PATH)

    grades = {trial["name"]: grade_trial(trial) for trial in trials[::6]}

    assert len(trials) >= 600
    assert [name for name, outcome in grades.items() if outcome == "false all-clear"] == []
    counts = Counter(grades.values())
    assert counts["false alarm"] <= 2
    assert counts["undecided"] <= 3


def test_plan_is_undecided_if_workloads_race_for_one_node(recorded):
    (trial,) = (trial for trial in recorded if trial["name"] == "scenario-298/apply")

    plan = podfit.plan(*trial["step"]["apply"], cluster=load_cluster(trial["cluster"]))

    assert plan.verdict == "undecided"
    assert "Applied at once, Deployment/team-298/db" in plan.notes[0]


def test_daemon_set_without_updated_pod_resumes_rollout_and_frees_quota(recorded):
    (trial,) = (trial for trial in recorded if trial["name"] == "scenario-30/deletion-after")

    drift = podfit.drift(load_cluster(trial["cluster"]))

    assert trial["step"]["delete"] not in [pod.name for pod in drift.pods]


def test_predictions_match_newly_recorded_scenarios(plane):
    (trials,) = record_trials(plane, DETERMINISTIC_SEEDS)

    grades = {trial["name"]: grade_trial(trial) for trial in trials}

    assert [name for name, outcome in grades.items() if outcome in DISAGREEMENTS] == []
    assert grades["scenario-184/drain"] == grades["scenario-234/apply"] == "holds"
