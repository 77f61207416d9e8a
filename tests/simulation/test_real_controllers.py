"""A check that the real controllers still reproduce the recorded plans and drains."""

import pytest

from conformance import corpus, scenarios
from conformance.oracle.scenario import record_scenario


@pytest.mark.parametrize(
    "path",
    ["plans/statefulset-zonal-volumes", "plans/quota-blocks-surge", "drains/budget-recovers-once"],
)
def test_new_recording_matches_stored_results(plane, path):
    directory = corpus.ROOT / path

    recorded = record_scenario(plane, directory)

    assert recorded.answers == scenarios.read_scenario(directory).answers
