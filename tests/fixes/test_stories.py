"""The report of each conformance case has the fix that its about.md describes."""

import pytest

from tests.support import ROOT, normalize_whitespace, run_cli, run_json

CASES = ROOT / "conformance" / "cases"


def build_arguments(case):
    directory = CASES / case
    return (
        "explain",
        "as-written",
        "-f",
        directory / "pods.yaml",
        "--from",
        directory / "cluster.yaml",
        "--complete",
    )


@pytest.mark.parametrize(
    ("case", "rank", "risk", "expected_summary"),
    [
        ("affinity-other-namespace", 1, "safe", "List namespace shop in the affinity term"),
        ("anti-affinity-symmetric", 1, "cluster", "Add a node like worker-1"),
        ("anti-affinity-symmetric", 2, "disruptive", "Delete default/web-2"),
        ("anti-affinity-trap", 1, "weakens", "preferred, not required"),
        ("claim-name-mismatch", 1, "safe", 'Use claim "home-guest-7"'),
        ("claim-without-class", 1, "cluster", 'Give claim "metrics" the class "block"'),
        ("cpu-without-unit", 1, "safe", "Write cpu: 250m"),
        ("daemonset-node-full", 2, "disruptive", "priority class per-node"),
        ("daemonset-port-taken", 1, "weakens", "Move host port 9400/TCP to 9401"),
        ("finished-init-still-counts", 1, "weakens", 'init container "build-index" to 1500m'),
        ("gpu-resource-renamed", 1, "safe", "Ask for example.com/gpu.shared"),
        ("limitrange-default", 1, "weakens", 'Lower the cpu request of container "app" to 50m'),
        ("limits-only", 1, "weakens", 'Lower the cpu request of container "app" to 800m'),
        ("local-class-no-volumes", 1, "cluster", 'Create a 1Gi volume of class "local-fast"'),
        ("master-toleration", 1, "safe", "Tolerate node-role.kubernetes.io/control-plane"),
        ("role-label-value", 1, "safe", "Select node-role.kubernetes.io/control-plane=true"),
        ("rollout-anti-affinity", 1, "cluster", "Add a node"),
        ("spread-counts-tainted-node", 1, "safe", "Set nodeTaintsPolicy: Honor"),
        ("spread-no-zone-label", 1, "weakens", "ScheduleAnyway"),
        ("spread-no-zone-label", 2, "cluster", "Label worker-1 topology.kubernetes.io/zone="),
        ("volume-zone-full", 1, "cluster", "Add a node like steady-a (in zone-a)"),
    ],
)
def test_expected_fix_has_expected_rank_and_risk(case, rank, risk, expected_summary):
    fix = run_json(*build_arguments(case))["pods"][0]["fixes"][rank - 1]
    assert expected_summary in fix["summary"]
    assert fix["risk"] == risk


@pytest.mark.parametrize(
    ("case", "expected_text"),
    [
        (
            "anti-affinity-trap",
            "Tolerate node-role.kubernetes.io/control-plane:NoSchedule Still Pending.",
        ),
        ("anti-affinity-symmetric", "not required Still Pending. On worker-1: a running pod's own"),
        ("anti-affinity-symmetric", "the rule of default/web-2"),
        ("cpu-without-unit", "No further node of any existing kind would help"),
        ("daemonset-node-full", "No further node would help: the pod is tied to worker-1"),
        ("daemonset-port-taken", "DaemonSet platform/builtin-exporter creates it again at once"),
        ("finished-init-still-counts", 'reserved for init container "build-index"'),
        ("gpu-plugin-never-starts", "untried"),
        (
            "gpu-plugin-never-starts",
            'labeller does not run on gpu-1, as its toleration expects "installed"',
        ),
        ("limitrange-default", 'comes from LimitRange "defaults"'),
        ("limitrange-default", "Lower the default cpu request"),
        ("limits-only", "comes from its limit"),
        ("rollout-anti-affinity", "Add a node like worker-1"),
    ],
)
def test_report_contains_expected_text(case, expected_text):
    assert expected_text in normalize_whitespace(run_cli(*build_arguments(case)).stdout)
