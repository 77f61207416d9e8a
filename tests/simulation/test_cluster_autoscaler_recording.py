"""A comparison of podfit's results with those recorded from the real cluster-autoscaler."""

import pytest

import podfit
from conformance import corpus
from conformance.compare import load_cluster

RECORDING = corpus.ROOT / "autoscalers" / "cluster-autoscaler.jsonl.gz"
CODES_BY_MESSAGE = {
    "max node group size reached": "max-size",
    "the pod is not considered": "priority-cutoff",
    "Insufficient": "insufficient",
    "untolerated taint": "taint",
}


@pytest.mark.parametrize("case", list(corpus.read_recording(RECORDING)), ids=lambda case: case.name)
def test_scale_up_groups_match_recording(case):
    cluster = load_cluster(case.cluster)

    for query in case.queries:
        expected = query["scale_up"]
        actual = podfit.explain(query["pod"], cluster, fixes=False).scale_up

        assert actual.verdict == expected["verdict"]
        assert sorted(pool.name for pool in actual.pools if pool.takes) == expected["pools"]
        codes = {pool.name: {reason.code for reason in pool.blocked} for pool in actual.pools}
        for group, message in expected["refused"].items():
            assert {
                code for fragment, code in CODES_BY_MESSAGE.items() if fragment in message
            } <= codes[group]
