"""Tests for holds on pods that may otherwise fit. The expected values are model-labelled."""

import pytest

from tests.analysis.explain.live_objects import (
    make_event,
    make_live_owner,
    make_live_pod,
    set_owner,
)
from tests.support import (
    make_manifest,
    make_node,
    make_pod,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

NOW = "2025-03-04T08:00:00Z"
QUEUED = {"kueue.x-k8s.io/queue-name": "main"}
KUEUE_GATE = [{"name": "kueue.x-k8s.io/admission"}]
NO_QUOTA = (
    "couldn't assign flavors to pod set main: "
    "insufficient unused quota for cpu in flavor default, 2 more needed"
)
GANG = "pod group is not ready, 2 Pending, 3 minAvailable; Pending: 2 Undetermined"
UNSUPPORTED = "Pod not supported on Fargate: invalid SecurityContext fields: Privileged"


@pytest.fixture
def explain_args(tmp_path):
    """A function that returns `explain` arguments for one empty node plus `objects`."""

    def build_args(*objects):
        node = make_node("a")
        node["status"]["conditions"] = [
            {"type": "Ready", "status": "True", "lastHeartbeatTime": NOW}
        ]
        file = write_objects(tmp_path / "c.json", node, *objects)
        return "explain", "-A", "--complete", "--from", file

    return build_args


def make_suspended_job(**fields):
    return make_live_owner("Job", "tune", make_pod(restartPolicy="Never"), suspend=True, **fields)


@pytest.mark.parametrize(
    ("objects", "verdict", "kind", "holder"),
    [
        ([make_suspended_job(labels=QUEUED)], "gated", "queue", "Kueue"),
        ([make_live_pod(labels=QUEUED, schedulingGates=KUEUE_GATE)], "gated", "queue", "Kueue"),
        ([make_live_pod(schedulingGates=[{"name": "a.io/b"}])], "gated", "gate", "a.io/b"),
        (
            [make_live_pod(schedulerName="volcano", condition_message=GANG)],
            "gated",
            "queue",
            "Volcano",
        ),
        (
            [
                make_live_pod(schedulerName="yunikorn"),
                make_event(
                    "Pod/web", "Scheduling", "shop/web is queued and waiting for allocation"
                ),
            ],
            "gated",
            "queue",
            "YuniKorn",
        ),
        (
            [make_live_pod(schedulerName="custom", condition_message="no")],
            "may-fit",
            "scheduler",
            "custom",
        ),
        ([make_live_pod(schedulerName="custom")], "may-fit", "no-scheduler", "custom"),
        ([make_live_pod()], "may-fit", "no-scheduler", "default-scheduler"),
        ([make_live_pod(schedulerName="fargate-scheduler")], "may-fit", "scheduler", "Fargate"),
    ],
)
def test_held_pod_reports_holder_and_exits_nonzero(explain_args, objects, verdict, kind, holder):
    (result,) = run_json(*explain_args(*objects))["pods"]
    hold = result["hold"]

    assert (result["verdict"], hold["kind"], hold["holder"]) == (verdict, kind, holder)
    for output in ("text", "markdown"):
        text = run_cli(*explain_args(*objects), *(["-o", output] if output != "text" else []))
        assert text.exit_code == (1 if verdict == "gated" else 3)
        assert hold["next_steps"][0]["command"] in text.stdout


@pytest.mark.parametrize(
    "objects",
    [
        lambda: [make_live_pod(created=NOW)],
        lambda: [make_live_pod(condition_message="0/1 nodes are available: 1 Insufficient cpu.")],
        lambda: [
            make_live_pod(),
            make_live_pod("later", created="2025-03-03T08:00:00Z", nodeName="a"),
        ],
    ],
    ids=["new", "refused earlier", "a later pod was placed"],
)
def test_no_hold_if_scheduler_may_be_running(explain_args, objects):
    (result,) = run_json(*explain_args(*objects()))["pods"]

    assert (result["verdict"], result["hold"]) == ("fits", None)


def test_missing_scheduler_is_reported_even_if_no_node_fits(explain_args):
    scheduled_status = {
        "phase": "Running",
        "conditions": [{"type": "PodScheduled", "status": "True"}],
    }
    older = make_live_pod(
        "older", created="2025-03-01T08:00:00Z", nodeName="a", status=scheduled_status
    )

    (result,) = run_json(*explain_args(make_live_pod(cpu="9"), older))["pods"]
    (without_conditions,) = run_json(*explain_args(make_live_pod(cpu="9")))["pods"]

    assert (result["verdict"], result["hold"]["kind"]) == ("pending", "no-scheduler")
    assert result["notes"][0] == "By the default rules, no node would take it."
    assert without_conditions["hold"] is None


def test_kueue_message_replaces_describe_command(explain_args):
    status = {"conditions": [{"type": "QuotaReserved", "status": "False", "message": NO_QUOTA}]}
    workload = make_manifest(
        "Workload", "job-tune-1a2b3", "shop", api_version="kueue.x-k8s.io/v1beta1", status=status
    )

    text_without_workload = run_cli(*explain_args(make_suspended_job(labels=QUEUED))).stdout
    text = normalize_whitespace(
        run_cli(
            *explain_args(make_suspended_job(labels=QUEUED), set_owner(workload, "Job/tune"))
        ).stdout
    )

    assert "describe workloads" in text_without_workload
    assert text.startswith("The next pod of Job shop/tune is gated: Kueue holds it in queue main.")
    assert NO_QUOTA in text
    assert "describe workloads" not in text


def test_queued_pod_gets_no_fixes(explain_args):
    (result,) = run_json(*explain_args(make_live_pod(cpu="9", schedulingGates=KUEUE_GATE)))["pods"]

    assert result["fixes"] == []
    assert result["notes"][0] == "Once it is released, no node would take it."


def test_suspended_job_is_listed_and_explained_by_name(explain_args):
    assert "A suspended Job makes no pods: shop/tune." in normalize_whitespace(
        run_cli(*explain_args(make_suspended_job())).stdout
    )

    result = run_cli(*explain_args(make_suspended_job()), "job/tune")

    assert result.exit_code == 1
    assert """kubectl patch job tune -n shop -p '{"spec":{"suspend":false}}'""" in result.stdout


def test_fargate_pod_ignores_existing_nodes(explain_args):
    rejected = make_live_pod(cpu="9", schedulerName="fargate-scheduler")

    (result,) = run_json(
        *explain_args(rejected, make_event("Pod/web", "FailedScheduling", UNSUPPORTED))
    )["pods"]

    assert (result["verdict"], result["blocked"], result["fixes"]) == ("pending", [], [])
    assert result["hold"]["message"] == UNSUPPORTED


def test_overview_reports_shared_holder_as_one_cause(explain_args):
    held = [make_live_pod(name, labels=QUEUED, schedulingGates=KUEUE_GATE) for name in "pq"]

    text = normalize_whitespace(
        run_cli(*explain_args(*held, make_suspended_job(labels=QUEUED))).stdout
    )

    assert text.startswith("2 pods of 2 workloads are Pending, and 1 workload waits to make pods.")
    assert "One cause holds up 3 workloads: Kueue holds their pods in queue main." in text
    assert "kubectl describe clusterqueues" in text
