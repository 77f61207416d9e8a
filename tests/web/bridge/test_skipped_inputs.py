"""The web UI reports the skipped lines of both inputs."""

import json

import yaml

from tests.support import make_node, make_pod
from tests.web.bridge.test_apply import BridgeClient


def test_view_lists_skipped_lines_of_both_inputs():
    client = BridgeClient(
        f"Our nodes\n{yaml.dump(make_node('a'))}", f"{json.dumps(make_pod())}\nAny ideas?\n"
    )

    assert (
        "Passed over line 2 of Pod and line 1 of Cluster"
        in client.send_request("test", focus={})["passed_over"]
    )
