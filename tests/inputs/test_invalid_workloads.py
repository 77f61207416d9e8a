"""Validation of workload update strategies and replica counts."""

import pytest

import podfit
from conformance.oracle import contents
from conformance.oracle.client import ApiError
from tests.support import load_objects, make_node, make_workload, run_cli, write_objects

INT_OR_PERCENT_VALUES = [None, 0, 2, -1, "0%", "25%", "150%", "2", "-5%"]


def make_rolling_workload(kind, **rolling_update):
    strategy_field = "strategy" if kind == "Deployment" else "updateStrategy"
    return make_workload(
        kind, namespace="default", **{strategy_field: {"rollingUpdate": rolling_update}}
    )


def is_accepted_by_api_server(plane, obj):
    try:
        plane.api.create(obj, dry_run=True)
    except ApiError:
        return False
    return True


@pytest.mark.parametrize("kind", ["Deployment", "DaemonSet"])
def test_strategy_validation_matches_api_server(plane, kind):
    contents.load_objects(plane.api, [])  # An earlier test may have left a workload of this name.
    cluster = load_objects(make_node("a"))
    for surge in INT_OR_PERCENT_VALUES:
        for unavailable in INT_OR_PERCENT_VALUES:
            obj = make_rolling_workload(kind, maxSurge=surge, maxUnavailable=unavailable)
            is_valid = podfit.explain(obj, cluster).verdict != "invalid"
            assert is_valid == is_accepted_by_api_server(plane, obj), (surge, unavailable)


@pytest.mark.parametrize(
    ("obj", "field"),
    [
        (make_workload(replicas=-1), "spec.replicas"),
        (make_workload(replicas=0, selector={}), "spec.selector"),
        (make_workload(strategy={"type": "Canary"}), "spec.strategy.type"),
        (make_rolling_workload("Deployment", maxSurge=0, maxUnavailable="0%"), "maxUnavailable"),
        (make_rolling_workload("DaemonSet", maxSurge="many"), "maxSurge"),
        (make_rolling_workload("StatefulSet", partition=-1), "partition"),
        (make_workload("Job", parallelism=-2) | {"apiVersion": "batch/v1"}, "spec.parallelism"),
    ],
)
def test_plan_fails_for_invalid_workload(tmp_path, obj, field):
    result = run_cli(
        "plan", "-f", write_objects(tmp_path / "web.yaml", obj), "--from", "-", input="a:"
    )

    assert result.exit_code == 1
    assert field in result.stdout
