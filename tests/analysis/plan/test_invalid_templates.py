"""Workloads that the real API server refuses for a field that does not affect scheduling."""

import pytest

import podfit
from tests.support import load_objects, make_container, make_node, make_pod, make_workload

MOUNTS = [{"name": "data", "mountPath": "/data"}]


@pytest.mark.parametrize(
    ("pod_spec", "spec", "field"),
    [
        ({"containers": [make_container("App_1")]}, {}, "containers[0].name"),
        ({"containers": [make_container(), make_container()]}, {}, "containers[1].name"),
        ({"containers": [make_container(image="")]}, {}, "containers[0].image"),
        ({"containers": [make_container(volumeMounts=MOUNTS)]}, {}, "volumeMounts[0].name"),
        ({"restartPolicy": "Never"}, {}, "restartPolicy"),
        ({}, {"minReadySeconds": -1}, "minReadySeconds"),
    ],
)
def test_invalid_field_fails_the_plan(pod_spec, spec, field):
    workload = make_workload(template=make_pod(**pod_spec), **spec)

    plan = podfit.plan(workload, cluster=load_objects(make_node("a")))

    assert plan.verdict == "falls-short"
    assert field in plan.to_text()


def test_mount_of_a_declared_volume_is_valid():
    volumes = [{"name": "data", "configMap": {"name": "settings"}}]
    pod = make_pod(containers=[make_container(volumeMounts=MOUNTS)], volumes=volumes)

    plan = podfit.plan(make_workload(template=pod), cluster=load_objects(make_node("a")))

    assert plan.verdict == "holds"
