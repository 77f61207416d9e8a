"""The web UI accepts a KubeSchedulerConfiguration among the cluster's objects."""

import json

import pytest
import yaml

from tests.inputs.test_scheduler_config import CONFIG_MAP_YAML, SSD_ONLY_CONFIG
from tests.support import make_node, make_pod
from tests.web.bridge.test_apply import BridgeClient


@pytest.mark.parametrize("text", [SSD_ONLY_CONFIG, CONFIG_MAP_YAML], ids=["alone", "ConfigMap"])
def test_scheduler_config_applies_before_and_after_fix(text):
    client = BridgeClient(
        f"{yaml.dump(make_node('a'))}---\n{text}", json.dumps(make_pod()), complete=True
    )

    (result,) = client.get_pod_results()

    assert [entry["code"] for entry in result["blocked"]] == ["added-affinity"]
    assert result["profile"]["settings"] == ["adds a node affinity"]
    client.assert_all_fixes_apply()
