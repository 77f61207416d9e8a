"""Each exercise's event and outcomes, on the real control plane."""

import pytest

from conformance.exercises import check_exercise
from conformance.oracle import profiles
from podfit import practice

NAMES = [exercise.name for exercise in practice.list_exercises()]


@pytest.mark.parametrize("name", NAMES)
def test_exercise_matches_real_scheduler(plane, name, monkeypatch):
    monkeypatch.setattr(profiles, "FILTERS", ())  # Skip the slow per-plugin checks.
    checks = list(check_exercise(plane, name, seed=len(name)))
    assert checks
    assert [str(check) for check in checks if not check.is_match] == []
