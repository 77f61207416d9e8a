"""Conformance with each Kubernetes version's scheduler, recorded and live."""

import os
from pathlib import Path

import pytest

from conformance import corpus, versions
from conformance.compare import check_case
from conformance.generate import generate_case
from conformance.oracle.control_plane import start_control_plane
from conformance.oracle.record import record_case

OLDEST_VERSION = "1.29.4"
CASES = {f"{c.version}/{c.name}": c for c in corpus.read_cases(corpus.list_version_paths())}


def assert_agreement(case):
    checks = list(check_case(case))

    assert checks
    if disagreements := [str(check) for check in checks if not check.is_match]:
        pytest.fail("\n".join(disagreements), pytrace=False)


@pytest.mark.parametrize("name", CASES)
def test_results_match_recording_of_each_version(name):
    assert_agreement(CASES[name])


def test_oldest_version_has_recording_for_every_version_dependent_edge_case():
    assert [edge for edge in versions.EDGE_CASES if f"{OLDEST_VERSION}/{edge}" not in CASES] == []


def test_unrecorded_cases_match_oldest_control_plane(monkeypatch):
    directory = (
        os.environ.get("OLDEST_KUBE_BIN") or Path.home() / f".cache/kube-{OLDEST_VERSION}/bin"
    )
    if not Path(directory, "kube-scheduler").exists():
        pytest.skip(f"needs Kubernetes {OLDEST_VERSION}: see docs/versions.md")
    monkeypatch.setenv("KUBE_BIN", str(directory))

    with start_control_plane() as plane:
        for family in ("mixed", "volumes", "preemption"):
            case = record_case(plane, f"{family}-9000", *generate_case(family, 9000))

            assert case.version == OLDEST_VERSION
            assert_agreement(case)
