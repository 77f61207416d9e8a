"""The web UI accepts cloud provider files, as the command does."""

import json

from tests.support import DATA_DIRECTORY, make_manifest, make_node, make_pod
from tests.web.bridge.test_apply import BridgeClient


def test_attached_catalogue_determines_scale_up_instance_type():
    pool = make_manifest("NodePool", "general", api_version="karpenter.sh/v1")
    cluster = json.dumps({"kind": "List", "items": [make_node("a", cpu="1"), pool]})
    target = make_pod(cpu="3", nodeSelector={"kubernetes.io/arch": "arm64"})
    catalogue = (DATA_DIRECTORY / "clouds" / "ec2-types.json").read_bytes()

    [result] = BridgeClient(
        cluster, json.dumps(target), complete=True, attached=catalogue
    ).get_pod_results()

    assert result["scale_up"]["verdict"] == "adds"
    assert result["scale_up"]["pools"][0]["instance_types"] == ["m6g.xlarge"]
