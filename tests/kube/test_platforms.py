import pytest

from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import Metadata
from podfit.kube.model.node import Node


def make_labeled_node(labels, name="a"):
    return Node(metadata=Metadata(name, labels=labels))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ({"pool": "a", "eks.amazonaws.com/nodegroup": "b"}, ("eks.amazonaws.com/nodegroup", "b")),
        ({"agentpool": "a", "karpenter.sh/nodepool": "b"}, ("karpenter.sh/nodepool", "b")),
        ({"nodepool": "a"}, ("nodepool", "a")),
        ({"example.com/carpool": "a", "pool": ""}, None),
    ],
)
def test_platform_pool_label_takes_precedence_over_generic_label(labels, expected):
    assert platforms.get_node_pool_label(make_labeled_node(labels)) == expected


@pytest.mark.parametrize(
    ("name", "labels", "expected"),
    [
        ("a", {"eks.amazonaws.com/compute-type": "fargate"}, True),
        ("a", {"eks.amazonaws.com/compute-type": "hybrid"}, False),
        ("a", {"type": "virtual-kubelet"}, True),
        ("gk3-shop-pool-1-ab", {"cloud.google.com/gke-nodepool": "pool-1"}, True),
        ("gke-shop-pool-1-ab", {"cloud.google.com/gke-nodepool": "pool-1"}, False),
        ("gk3-mine", {}, False),
    ],
)
def test_serverless_nodes_are_detected(name, labels, expected):
    assert platforms.is_serverless(make_labeled_node(labels, name)) is expected


def test_only_exact_keys_and_prefixes_are_managed():
    assert all(
        map(platforms.is_managed_label, ["kubernetes.io/arch", "karpenter.sh/capacity-type"])
    )
    user_keys = ["karpenter.sh", "my.karpenter.sh/a", "node-role.kubernetes.io/worker", "arch"]
    assert not any(map(platforms.is_managed_label, user_keys))
