"""A comparison of podfit's results with those recorded from the real Karpenter."""

import pytest

import podfit
from conformance import corpus
from conformance.compare import load_cluster

CASES = list(corpus.read_recording(corpus.ROOT / "autoscalers" / "karpenter.jsonl.gz"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_pool_and_instance_types_match_recording(case):
    cluster = load_cluster(case.cluster)
    for query in case.queries:
        expected = query["scale_up"]
        actual = podfit.explain(query["pod"], cluster, fixes=False).scale_up
        types = {pool.name: pool.instance_types for pool in actual.pools}
        assert (actual.verdict, actual.pool, types.get(actual.pool)) == (
            expected["verdict"],
            expected["pool"],
            expected.get("instance_types"),
        ), query["pod"]["metadata"]["name"]
        assert all(pool.takes or pool.blocked for pool in actual.pools)
