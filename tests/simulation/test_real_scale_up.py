"""The real scheduler binds a pod to the node that podfit predicts an autoscaler adds."""

import itertools

import pytest

from conformance import corpus
from conformance.compare import load_cluster
from conformance.fixes import query_target_nodes
from podfit.fixes.edits.new_nodes import to_api_manifest
from podfit.kube.model.pod import Pod
from podfit.manifest.document import Manifest
from podfit.simulation.autoscaling import AutoscalingSettings
from podfit.simulation.scheduling_attempt import build_attempt

CASES = [
    case
    for recording in sorted(corpus.ROOT.glob("autoscalers/*.jsonl.gz"))
    for case in itertools.islice(corpus.read_recording(recording), 2)
]


def is_built_in(obj):
    return not obj["apiVersion"].startswith(("podfit/", "karpenter."))


def strip_owner_references(obj):
    """Return `obj` without owner references, which lack the UID that the API server requires."""
    return {**obj, "metadata": {**obj["metadata"], "ownerReferences": []}}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_pod_is_scheduled_on_new_node(plane, case):
    cluster, stored = load_cluster(case.cluster), list(filter(is_built_in, case.cluster))
    pods = [query["pod"] for query in case.queries if query["scale_up"]["verdict"] == "adds"]
    assert pods

    for pod in pods[:2]:
        added, objects = AutoscalingSettings().find_new_node(
            build_attempt(Manifest.parse(pod, Pod).get_valid_object(), cluster), 1
        )
        node_objects = [strip_owner_references(to_api_manifest(obj)) for obj in objects]

        assert query_target_nodes(plane, [*stored, *node_objects, pod], pod) == [added.node]
