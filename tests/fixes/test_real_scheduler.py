"""A sample of fixes, applied on the real control plane."""

import itertools

import pytest

from conformance import corpus
from conformance.fixes import check_fixes

STORIES = ["anti-affinity-trap", "claim-without-class", "daemonset-node-full", "volume-zone-full"]
CASES = [
    *(corpus.read_case_directory(corpus.ROOT / "cases" / name) for name in STORIES),
    *itertools.islice(corpus.read_recording(corpus.ROOT / "recordings" / "mixed.jsonl.gz"), 2),
    next(corpus.read_recording(corpus.ROOT / "recordings" / "volumes.jsonl.gz")),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_real_scheduler_confirms_each_fix(plane, case):
    checks = list(check_fixes(plane, case))
    assert checks
    assert [str(check) for check in checks if not check.is_match] == []
