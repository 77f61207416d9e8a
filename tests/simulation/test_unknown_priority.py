"""A pod whose PriorityClass is not in the input has one priority as preemptor and as victim."""

import pytest

import podfit
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload


@pytest.mark.parametrize("second_class", ["unknown", "also-unknown", "known"])
def test_workloads_do_not_preempt_each_other_endlessly(second_class):
    known_class = make_manifest(
        "PriorityClass", "known", api_version="scheduling.k8s.io/v1", value=1000
    )
    workloads = [
        make_workload(name=name, template=make_pod(cpu="3", priorityClassName=class_name))
        for name, class_name in (("first", "unknown"), ("second", second_class))
    ]
    known_classes = [known_class] if second_class == "known" else []
    cluster = load_objects(make_node("n1"), make_pod("idle", nodeName="n1"), complete=False)

    first, second = podfit.plan([*known_classes, *workloads], cluster=cluster).workloads

    assert (first.nodes, second.nodes) == ({"n1": 1}, {})
