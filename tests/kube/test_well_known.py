"""Detection of lifecycle taints, which mark a transient node state."""

import pytest

import podfit
from tests.support import load_objects, make_node, make_pod


@pytest.mark.parametrize(
    ("key", "is_lifecycle"),
    [
        ("node.kubernetes.io/disk-pressure", True),
        ("node.cloudprovider.kubernetes.io/uninitialized", True),
        ("ToBeDeletedByClusterAutoscaler", True),
        ("karpenter.sh/disrupted", True),
        ("ebs.csi.aws.com/agent-not-ready", True),
        ("startup-taint.cluster-autoscaler.kubernetes.io/driver", True),
        ("example.com/tls-termination", False),
        ("example.com/no-disruption", False),
        ("node.kubernetes.io/lifecycle", False),
    ],
)
def test_toleration_is_suggested_only_for_non_lifecycle_taints(key, is_lifecycle):
    result = podfit.explain(make_pod(), load_objects(make_node("a", taints=[f"{key}:NoSchedule"])))

    assert any(hint.code == "lifecycle-taint" for hint in result.hints) == is_lifecycle
    assert any("olerat" in fix.summary for fix in result.fixes) != is_lifecycle
