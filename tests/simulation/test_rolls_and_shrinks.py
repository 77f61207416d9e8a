"""Node rolls and shrinks on the real control plane match podfit's predictions."""

import pytest

import podfit
from conformance.compare import load_cluster
from conformance.maintenance.compare import list_removable_nodes, predict_outcome
from conformance.maintenance.recording import RECORDING_PATH, is_nondeterministic, is_roll
from conformance.maintenance.run import record_batch
from conformance.trials.recording import read_trials

RECORDED = read_trials(RECORDING_PATH)
ROLLS = [case for case in RECORDED if is_roll(case["task"]) and not is_nondeterministic(case)]
SHRINKS = [case for case in RECORDED if not is_roll(case["task"])]
# These seeds have no quota or priority, so their dumps determine the outcome.
DETERMINISTIC_SEEDS = (7000, 7019, 7082)


def get_case_name(case):
    return case["name"]


def test_recording_covers_surges_blocked_rolls_and_shrinks():
    assert len(ROLLS) >= 20
    assert {case["task"]["surge"] for case in ROLLS} == {0, 1, 2}
    assert sum(bool(case["endings"][0]["sticks_at"]) for case in ROLLS) >= len(ROLLS) // 4
    assert sum(bool(case["task"]["removable"]) for case in SHRINKS) >= 20


@pytest.mark.parametrize("case", ROLLS, ids=get_case_name)
def test_roll_prediction_matches_recording(case):
    assert predict_outcome(case) == case["endings"][0]


def test_roll_that_separates_replicas_of_an_attached_disk_fails():
    """Both replicas of `web` share a ReadWriteOnce disk, which the oracle does not attach."""
    (case,) = (case for case in ROLLS if case["name"] == "scenario-7004")
    plan = podfit.plan(
        cluster=load_cluster(case["cluster"]), roll=case["task"]["selector"], surge=1
    )

    assert plan.verdict == "falls-short"
    assert [move.cause for move in plan.roll.stuck] == ["multi-attach"]


@pytest.mark.parametrize("case", list(filter(is_nondeterministic, RECORDED)), ids=get_case_name)
def test_roll_with_race_is_blocked_in_every_outcome(case):
    assert all(outcome["sticks_at"] for outcome in (predict_outcome(case), *case["endings"]))


@pytest.mark.parametrize("case", SHRINKS, ids=get_case_name)
def test_shrink_removal_set_matches_recording(case):
    assert list_removable_nodes(case["cluster"], case["task"]) == case["task"]["removable"]
    assert all(outcome == predict_outcome(case) for outcome in case["endings"])


def test_predictions_match_newly_recorded_cases(plane):
    cases = record_batch(plane, DETERMINISTIC_SEEDS)

    assert [case["endings"] for case in cases] == [[predict_outcome(case)] for case in cases]
    assert any(case["endings"][0]["sticks_at"] for case in cases)
    assert any(case["task"].get("removable") for case in cases)
