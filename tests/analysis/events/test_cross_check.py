"""Tests that compare the scheduler's message with podfit's result, across message formats."""

import pytest

from podfit.analysis.events.cross_check import cross_check_message
from podfit.scheduler import messages, preemption
from podfit.scheduler.event import FailedScheduling
from podfit.scheduler.messages import Status
from tests.support import make_manifest, make_node, make_pod, run_json, write_objects

PREEMPTION_FAILED_SUFFIX = (
    " no new claims to deallocate, preemption: 0/6 nodes are available: 6 Preemption is not "
    "helpful for scheduling."
)
TAINTS = "2 node(s) had untolerated taint(s)"
ANTI_AFFINITY = "4 node(s) didn't match pod anti-affinity rules"
GENERIC_AFFINITY = "4 node(s) didn't match pod affinity/anti-affinity"
OLD_TAINTS = "2 node(s) had taint {a: }, that the pod didn't tolerate"
UNBOUND = "pod has unbound immediate PersistentVolumeClaims"
TAINT_STATUS, ANTI_AFFINITY_STATUS = Status(messages.TAINT), Status(messages.POD_ANTI_AFFINITY)
POD_LIMIT_STATUS, PREFILTER_STATUS = (
    Status(messages.TOO_MANY_PODS),
    Status(messages.NOT_CONSIDERED, ("NodeAffinity",)),
)


def make_message(*reasons, total=6, suffix=PREEMPTION_FAILED_SUFFIX):
    return f"0/{total} nodes are available: {', '.join(reasons)}.{suffix}"


def make_predicted_event(counts, total=6):
    post_filters = preemption.DEALLOCATION, preemption.PREEMPTION
    not_helpful = {Status(messages.NOT_HELPFUL): total}
    return FailedScheduling(total, counts, preemption=not_helpful, post_filters=post_filters)


def run_cross_check(observed, **changes):
    defaults = {
        "predicted_event": make_predicted_event({TAINT_STATUS: 2, ANTI_AFFINITY_STATUS: 4}),
        "verdict": "pending",
        "total_nodes": 6,
        "scheduler_name": "default-scheduler",
        "is_partial": False,
    }
    return cross_check_message(observed, **defaults | changes)


@pytest.mark.parametrize(
    ("observed", "changes"),
    [
        (make_message(TAINTS, ANTI_AFFINITY), {}),
        (make_message(OLD_TAINTS, GENERIC_AFFINITY, ANTI_AFFINITY, suffix=""), {}),
        (make_message(OLD_TAINTS, GENERIC_AFFINITY, suffix=""), {}),
        (
            make_message(
                *(f"1 node(s) had untolerated taint {{{key}: }}" for key in "ab"), ANTI_AFFINITY
            ),
            {},
        ),
        (
            make_message(f"6 {UNBOUND}", suffix=""),
            {"predicted_event": FailedScheduling(6, refusal=Status(messages.CLAIM_UNBOUND))},
        ),
        (
            make_message("1 Too many pods"),
            {"predicted_event": make_predicted_event({POD_LIMIT_STATUS: 1, PREFILTER_STATUS: 5})},
        ),
        (make_message(TAINTS, ANTI_AFFINITY), {"predicted_event": None, "is_partial": True}),
        (
            make_message(TAINTS, ANTI_AFFINITY, suffix=""),
            {
                "predicted_event": FailedScheduling(6, {TAINT_STATUS: 2, ANTI_AFFINITY_STATUS: 4}),
                "verdict": "preempts",
            },
        ),
        (
            "Scheduling is blocked due to non-empty scheduling gates",
            {"predicted_event": None, "verdict": "gated"},
        ),
        (
            'running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded',
            {"predicted_event": None, "verdict": "fits"},
        ),
    ],
)
def test_equivalent_message_formats_agree(observed, changes):
    result = run_cross_check(observed, **changes)

    assert (result.agrees, result.observed) == (True, observed)
    assert "agrees" in result.message


def test_truncated_message_is_compared_up_to_truncation():
    named_taints = [f"1 node(s) had untolerated taint {{team: t{n}}}" for n in range(40)]
    observed = make_message(*named_taints, ANTI_AFFINITY, total=44)[:1020] + " ..."
    predicted = make_predicted_event({TAINT_STATUS: 40, ANTI_AFFINITY_STATUS: 4}, 44)

    assert (
        "as far as it goes"
        in run_cross_check(observed, predicted_event=predicted, total_nodes=44).message
    )
    assert not run_cross_check(
        observed, predicted_event=make_predicted_event({TAINT_STATUS: 2}, 44), total_nodes=44
    ).agrees


@pytest.mark.parametrize(
    ("observed", "changes", "expected"),
    [
        (make_message(TAINTS, "4 Insufficient cpu"), {}, "too little cpu (4 nodes against none)"),
        (make_message(TAINTS, "4 Insufficient cpu"), {}, "has probably changed"),
        (make_message(TAINTS, "4 Insufficient cpu"), {"is_partial": True}, "The input lacks"),
        (make_message(TAINTS, ANTI_AFFINITY, total=7), {}, "saw 7 nodes, and the input has 6"),
        (
            make_message(TAINTS, ANTI_AFFINITY),
            {"predicted_event": None, "verdict": "fits"},
            "podfit finds that it fits",
        ),
        (
            make_message(TAINTS, ANTI_AFFINITY),
            {"predicted_event": None, "verdict": "may-fit"},
            "is the one to trust",
        ),
        (make_message(TAINTS, ANTI_AFFINITY), {"verdict": "preempts"}, "found no pods to evict"),
        (make_message(TAINTS, ANTI_AFFINITY, suffix=""), {}, "found pods to evict"),
        (make_message("6 Too many pods"), {"scheduler_name": "packer"}, "custom scheduler, packer"),
        (make_message("6 node(s) had no licence"), {}, "custom scheduler"),
        (make_message(OLD_TAINTS, "4 Insufficient cpu", suffix=""), {}, "another version"),
    ],
)
def test_difference_is_reported_with_likely_cause(observed, changes, expected):
    result = run_cross_check(observed, **changes)

    assert not result.agrees
    assert expected in result.message


@pytest.mark.parametrize("observed", ["", "queue is closed", "skip schedule deleting pod: a/b"])
def test_other_text_is_not_compared(observed):
    assert run_cross_check(observed) is None


@pytest.mark.parametrize(
    ("pods", "compared"),
    [
        ([], True),
        ([make_pod("web", cpu="64", uid="first")], True),
        ([make_pod("web", cpu="64", uid="second")], False),
        ([make_pod("other", uid="other", nodeName="a")], False),
    ],
    ids=["pods unknown", "the same pod", "a later pod", "the pod is gone"],
)
def test_a_manifest_is_not_compared_with_the_event_of_an_earlier_pod(tmp_path, pods, compared):
    event = make_manifest(
        "Event",
        "web.1",
        reason="FailedScheduling",
        involvedObject={"kind": "Pod", "name": "web", "uid": "first"},
        message=make_message("1 Insufficient cpu", total=1, suffix=""),
    )
    cluster = write_objects(tmp_path / "cluster.json", make_node("a"), event, *pods)
    pod_file = write_objects(tmp_path / "pod.yaml", make_pod("web", cpu="64"))
    flags = ["--complete"] if pods else []

    (answer,) = run_json("explain", "-f", pod_file, "--from", cluster, *flags)["pods"]

    assert (answer["cross_check"] is not None) == compared
