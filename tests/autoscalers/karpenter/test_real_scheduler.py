"""The real scheduler places a pod on the node that podfit expects from Karpenter."""

import pytest

from conformance.compare import load_cluster
from conformance.fixes import query_target_nodes
from podfit.diagnosis.pod_query import build_pod_query
from podfit.fixes.edits.new_nodes import to_api_manifest
from podfit.kube.model.pod import Pod
from podfit.manifest.document import Manifest
from tests.autoscalers.karpenter.test_recording import CASES

CUSTOM_KINDS = ("InstanceType", "NodePool", "KWOKNodeClass")


@pytest.mark.parametrize("case", CASES[:4], ids=lambda case: case.name)
def test_pod_is_scheduled_on_predicted_node(plane, case):
    cluster = load_cluster(case.cluster)
    objects = [obj for obj in case.cluster if obj["kind"] not in CUSTOM_KINDS]
    pods = [query["pod"] for query in case.queries if query["scale_up"]["verdict"] == "adds"]
    assert pods
    for pod in pods[:3]:
        pool = build_pod_query(Manifest.parse(pod, Pod), cluster).scale_up.most_likely_pool
        node_objects = map(to_api_manifest, pool.source.build_objects("new-node", cluster))
        assert query_target_nodes(plane, [*objects, *node_objects, pod], pod) == ["new-node"], pod[
            "metadata"
        ]["name"]
