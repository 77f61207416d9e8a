"""Conformance with the results recorded from the real scheduler."""

import pytest

from conformance import corpus
from conformance.compare import check_case
from conformance.generate import FAMILIES, generate_case

CASES = {case.name: case for case in corpus.read_cases(corpus.list_case_paths())}


@pytest.mark.parametrize("name", CASES)
def test_results_match_recording(name):
    checks = list(check_case(CASES[name]))

    assert checks
    if disagreements := [str(check) for check in checks if not check.is_match]:
        pytest.fail("\n".join(disagreements), pytrace=False)


def test_every_case_directory_has_description_recording_and_unique_name():
    directories = [*corpus.ROOT.glob("cases/*/"), *corpus.ROOT.glob("edges/*/")]

    assert directories
    assert [directory for directory in directories if not (directory / "about.md").exists()] == []
    assert [directory for directory in directories if directory.name not in CASES] == []
    assert len({directory.name for directory in directories}) == len(directories)


@pytest.mark.parametrize("family", [*FAMILIES, "configured"])
def test_seed_regenerates_recorded_pods(family):
    _, pods = generate_case(family, 0)

    assert pods == [question["pod"] for question in CASES[f"{family}-0"].queries]
