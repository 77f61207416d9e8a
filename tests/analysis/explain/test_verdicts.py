"""Tests for the verdicts of bound, gated, invalid and high-priority pods."""

import pytest

import podfit
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

HIGH_PRIORITY = make_manifest(
    "PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=100
)
NON_PREEMPTING_PRIORITY = make_manifest(
    "PriorityClass", "polite", value=100, preemptionPolicy="Never"
)
BATCH_POD = make_pod("batch", cpu="3", labels={"app": "batch"}, nodeName="a")


def test_bound_pod_reports_waiting_reason_without_message(tmp_path):
    state = {"waiting": {"reason": "ImagePullBackOff", "message": "quotes a command"}}
    status = {"phase": "Pending", "containerStatuses": [{"name": "app", "state": state}]}
    file = write_objects(
        tmp_path / "all.json", make_node("a"), make_pod(uid="1", nodeName="a", status=status)
    )

    result = run_cli("explain", "web", "--from", file)
    [pod_result] = run_json("explain", "web", "--from", file)["pods"]

    assert result.exit_code == 0
    assert "app: ImagePullBackOff" in result.stdout
    assert "quotes a command" not in result.stdout
    assert (pod_result["node"], pod_result["waiting"]) == ("a", ["app: ImagePullBackOff"])


def test_own_requests_are_excluded_from_node_usage():
    running = make_pod(cpu="3", uid="1", nodeName="a")
    cluster = load_objects(make_node("a"), running)

    assert podfit.explain(running, cluster).notes == []
    assert podfit.explain(make_pod(cpu="3"), cluster).verdict == "fits"
    assert podfit.explain(make_pod("other", cpu="3"), cluster).verdict == "pending"


@pytest.mark.parametrize(("effect", "verdict"), [("NoSchedule", "fits"), ("NoExecute", "pending")])
def test_pod_with_node_name_gets_only_kubelet_checks(effect, verdict):
    result = podfit.explain(
        make_pod(nodeName="a"), load_objects(make_node("a", taints=[f"spot:{effect}"]))
    )

    assert (result.verdict, result.event) == (verdict, None)
    assert "skips the scheduler" in result.notes[0]


@pytest.mark.parametrize(("cpu", "after"), [("1", "1 node would"), ("5", "no node would")])
def test_gated_pod_reports_outcome_after_gate_removal(cpu, after):
    subject = make_pod(cpu=cpu, schedulingGates=[{"name": "example.com/quota"}])

    result = podfit.explain(subject, load_objects(make_node("a")))

    assert (result.verdict, result.fits, result.event) == ("gated", [], None)
    assert result.blocked[0].plugin == "SchedulingGates"
    assert (result.hold.kind, result.hold.holder) == ("gate", "example.com/quota")
    assert result.notes[0] == f"Once it is released, {after} take it."


@pytest.mark.parametrize("name", ["app.yaml", "app.json"])
@pytest.mark.parametrize(
    ("subject", "field", "line_text"),
    [
        (make_pod(cpu="2 cores"), "spec.containers[0].resources.requests.cpu", "2 cores"),
        (make_pod(nodeSelector={"spot": True}), "spec.nodeSelector.spot", "spot"),
        (make_pod(priorityClassName="absent"), "spec.priorityClassName", "absent"),
        (
            make_workload(template=make_pod(tolerations=[{"key": "spot", "effect": "Never"}])),
            "spec.template.spec.tolerations[0].effect",
            "Never",
        ),
    ],
)
def test_invalid_pod_reports_file_line_and_field(tmp_path, name, subject, field, line_text):
    file = write_objects(tmp_path / name, make_manifest("ConfigMap", "settings"), subject)
    args = (
        "explain",
        "-f",
        file,
        "--from",
        write_objects(tmp_path / "a.json", make_node("a")),
        "--complete",
    )

    [pod_result] = run_json(*args)["pods"]

    assert pod_result["verdict"] == "invalid"
    finding = next(entry for entry in pod_result["findings"] if entry["rule"] == "invalid")
    assert (finding["severity"], finding["file"]) == ("error", str(file))
    assert finding["message"].startswith(f"{field}: ")
    assert line_text in file.read_text().splitlines()[finding["line"] - 1]
    assert f"{file}:{finding['line']}" in run_cli(*args).stdout


def test_preemption_reports_node_victims_and_violated_budget():
    budget = make_manifest(
        "PodDisruptionBudget",
        "keep-batch",
        spec={"selector": {"matchLabels": {"app": "batch"}}},
        status={"disruptionsAllowed": 0},
    )

    cluster = load_objects(make_node("a"), BATCH_POD, HIGH_PRIORITY, budget)
    result = podfit.explain(make_pod(cpu="2", priorityClassName="high"), cluster)

    assert result.verdict == "preempts"
    assert (result.preemption.node, result.preemption.victims) == ("a", ["default/batch"])
    assert "breaks disruption budget keep-batch" in result.notes[0]


CRITICAL_POD = make_pod("vital", cpu="3", nodeName="a", priorityClassName="system-node-critical")


@pytest.mark.parametrize(
    ("priority", "objects", "expected_note"),
    [
        ("polite", [make_node("a"), BATCH_POD], "preemptionPolicy is Never"),
        ("high", [make_node("a", unschedulable=True), BATCH_POD], "evicting pods would not remove"),
        ("high", [make_node("a"), CRITICAL_POD], "no pod has a lower priority"),
        (
            "high",
            [make_node("a"), CRITICAL_POD, make_pod("tiny", nodeName="a")],
            "every lower-priority pod gone",
        ),
    ],
)
def test_note_explains_ineffective_priority(priority, objects, expected_note):
    result = podfit.explain(
        make_pod(cpu="2", priorityClassName=priority),
        load_objects(HIGH_PRIORITY, NON_PREEMPTING_PRIORITY, *objects),
    )

    assert (result.verdict, result.preemption) == ("pending", None)
    assert expected_note in result.notes[0]


def test_priority_class_in_same_file_is_applied(tmp_path):
    file = write_objects(
        tmp_path / "app.yaml", make_pod(cpu="2", priorityClassName="high"), HIGH_PRIORITY
    )

    arguments = (
        "explain",
        "-f",
        file,
        "--from",
        write_objects(tmp_path / "c.json", make_node("a"), BATCH_POD),
    )

    assert run_cli(*arguments).exit_code == 0
    assert run_json(*arguments)["pods"][0]["preemption"]["victims"] == ["default/batch"]
