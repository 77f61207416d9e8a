"""Conformance with a real control plane, on unrecorded cases and on re-recorded ones."""

import pytest

from conformance import corpus
from conformance.compare import check_case
from conformance.generate import generate_case
from conformance.oracle.record import record_case


@pytest.mark.parametrize(
    ("family", "seed"), [("mixed", 9000), ("preemption", 9000), ("configured", 9000)]
)
def test_unrecorded_case_matches_real_scheduler(plane, family, seed):
    case = record_case(plane, f"{family}-{seed}", *generate_case(family, seed))

    if disagreements := [str(check) for check in check_case(case) if not check.is_match]:
        pytest.fail("\n".join(disagreements), pytrace=False)


@pytest.mark.parametrize(
    "path", ["cases/gpu", "edges/nominated-preemption", "edges/scoring-error-preference"]
)
def test_rerecording_reproduces_stored_results(plane, path):
    directory = corpus.ROOT / path

    recorded = record_case(plane, directory.name, *corpus.read_manifests(directory))

    assert recorded.queries == corpus.read_case_directory(directory).queries
