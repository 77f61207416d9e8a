"""podfit predicts every install, rollout and drain recorded with the real controllers."""

import pytest

from conformance import corpus, scenarios
from conformance.compare_plans import check_scenario

SCENARIO_DIRECTORIES = scenarios.list_scenario_directories()


@pytest.mark.parametrize(
    "directory", SCENARIO_DIRECTORIES, ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_prediction_matches_recorded_outcome(directory):
    checks = list(check_scenario(scenarios.read_scenario(directory)))

    assert checks
    if disagreements := [str(check) for check in checks if not check.is_match]:
        pytest.fail("\n".join(disagreements), pytrace=False)


def test_every_scenario_has_description_and_results():
    directories = [*corpus.ROOT.glob("plans/*/"), *corpus.ROOT.glob("drains/*/")]

    assert directories
    assert [directory for directory in directories if not (directory / "about.md").exists()] == []
    assert sorted(directories) == SCENARIO_DIRECTORIES
