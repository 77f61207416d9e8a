"""Tests for cluster-autoscaler's messages, in the formats of its source code."""

import pytest

from tests.support import run_json


def parse_reasons(text):
    (event,) = run_json("event", "-", input=text)["events"]
    assert event["source"] == "cluster-autoscaler"
    return event["reasons"]


@pytest.mark.parametrize(
    "reason_text",
    [
        "max cluster cpu, memory limit reached",
        "atomic scale-up exceeds cluster node count limit",
        'exceeded quota: "cluster-wide", resources: cpu',
        'exceeded quota: "cluster-wide", resources: cpu, memory',
    ],
)
def test_cluster_wide_limit_is_parsed_as_one_reason(reason_text):
    first, second = parse_reasons(
        f"pod didn't trigger scale-up: 2 {reason_text}, 1 Insufficient cpu"
    )

    assert (first["count"], first["text"]) == (2, reason_text)
    assert first["meaning"] == "Another node would exceed the cluster's limit."
    assert "DaemonSets" in second["meaning"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Scale-up failed for group gpu-a: quota exceeded", "quota exceeded"),
        (
            "Failed adding 2 nodes to group gpu-a due to OutOfResource.QUOTA_EXCEEDED; "
            "source errors: no GPUs are left",
            "QUOTA_EXCEEDED",
        ),
        ("Nodes added to group gpu-a failed to register within 15m2.1s", "did not register"),
    ],
)
def test_scale_up_failure_reports_node_group(text, cause):
    (reason,) = parse_reasons(text)

    assert reason["group"] == "gpu-a"
    assert cause in reason["text"]


def test_missing_resource_suggests_template_tag():
    (reason,) = parse_reasons("pod didn't trigger scale-up: 1 Insufficient ephemeral-storage")

    assert "tag the template" in reason["meaning"]
