"""The flags, the console scripts, the exit codes and the JSON of the release."""

import json
import subprocess
import sys
import tomllib

import pytest

from tests.released import invocations
from tests.released.invocations import (
    COMPLETE_CLUSTER_ARGS,
    DESCRIBED,
    EVENTS,
    OPTIONS,
    PODS,
    TYPO,
    WORKLOADS,
    ZONE,
)
from tests.released.shapes import find_shape_violations
from tests.released.surface import describe_parameters, get_command, load_pinned
from tests.support import ROOT, make_node, make_pod, make_workload, run_cli

FLAGS, REPORTS = load_pinned("flags"), load_pinned("json")


def _is_compatible(released, current):
    """Return whether `current` accepts every use of `released`, for example with more choices."""
    extensible_keys = ("choices", "required", "repeats", "env", "any_case", "short_for")
    return (
        all(
            released.get(key) == current.get(key)
            for key in {*released, *current}
            if key not in extensible_keys
        )
        and all(released[key] == current.get(key) for key in extensible_keys[2:] if key in released)
        and set(released.get("choices", "").split()) <= set(current.get("choices", "").split())
        and ("required" in released or "required" not in current)
    )


@pytest.mark.parametrize("command", FLAGS)
def test_command_keeps_flags_and_adds_no_required_flag(command):
    released, current = FLAGS[command], describe_parameters(get_command(command))

    assert {
        name: current.get(name)
        for name in released
        if not _is_compatible(released[name], current.get(name, {}))
    } == {}
    assert [
        name for name in current if name not in released and current[name].get("required")
    ] == []


@pytest.mark.parametrize(
    ("script", "arguments", "expected"),
    [
        ("podfit", ["--help"], "explain"),
        ("kubectl-podfit", ["--help"], "kubectl podfit"),
        ("kubectl_complete-podfit", ["expl"], "explain\t"),
    ],
)
def test_console_script_runs(script, arguments, expected):
    target = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"][script]
    program = f"from pkgutil import resolve_name; resolve_name({target!r})()"

    process = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True
    )

    assert (process.returncode, process.stderr) == (0, "")
    assert expected in process.stdout


@pytest.mark.parametrize("name", REPORTS)
def test_json_report_keeps_keys_and_types(name):
    reports = invocations.run_reports(name)

    assert find_shape_violations(reports, REPORTS[name]) == {}
    key, version = ("version", "2.1.0") if name == "sarif" else ("schema", 1)
    assert {report[key] for report in reports} == {version}


PIPED, PIPED_CLUSTER = ("-f", "-"), ("--from", "-", "--complete")
CLUSTER_WITHOUT_DRIFT = {"kind": "List", "items": [make_node("a"), make_pod(nodeName="a")]}
INVALID = make_pod(tolerations=[{"key": "pool", "operator": "Exists", "value": "batch"}])
EXIT_CODE_CASES = {
    "explain, fits": (0, ["explain", *PIPED, *COMPLETE_CLUSTER_ARGS], make_pod()),
    "explain, preempts": (0, ["explain", "urgent", "-f", PODS, *COMPLETE_CLUSTER_ARGS], None),
    "explain, has a node": (0, ["explain", "pulling", *COMPLETE_CLUSTER_ARGS], None),
    "explain, --fix": (0, ["explain", "-f", TYPO, "--fix", 1, *COMPLETE_CLUSTER_ARGS], None),
    "explain, pending": (1, ["explain", "-f", TYPO, *COMPLETE_CLUSTER_ARGS], None),
    "explain, gated": (1, ["explain", "gated", "-f", PODS, *COMPLETE_CLUSTER_ARGS], None),
    "explain, invalid": (1, ["explain", *PIPED, *COMPLETE_CLUSTER_ARGS], INVALID),
    "explain, pending before may-fit": (1, ["explain", "-f", PODS, "--from", DESCRIBED], None),
    "explain, no such pod": (2, ["explain", "nobody", *COMPLETE_CLUSTER_ARGS], None),
    "explain, no such flag": (2, ["explain", "--no-such-flag"], None),
    "explain, may-fit": (3, ["explain", *PIPED, "--from", DESCRIBED], make_pod()),
    "try, one works": (0, ["try", "-f", TYPO, "--options", OPTIONS, *COMPLETE_CLUSTER_ARGS], None),
    "try, none works": (1, ["try", "big-1", "--options", OPTIONS, *COMPLETE_CLUSTER_ARGS], None),
    "try, no options": (2, ["try", "big-1", *COMPLETE_CLUSTER_ARGS], None),
    "try, undecided": (3, ["try", "-f", TYPO, "--options", OPTIONS, "--from", DESCRIBED], None),
    "lint, clean": (0, ["lint", "-"], make_pod()),
    "lint, --rules": (0, ["lint", "--rules"], None),
    "lint, an error": (1, ["lint", "-"], INVALID),
    "lint, no such file": (2, ["lint", "no-such-file.yaml"], None),
    "event, a message": (0, ["event", EVENTS], None),
    "event, no message": (2, ["event"], "hello"),
    "plan, holds": (0, ["plan", *PIPED, *COMPLETE_CLUSTER_ARGS], make_workload()),
    "plan, too few fit": (1, ["plan", "-f", WORKLOADS, *COMPLETE_CLUSTER_ARGS], None),
    "plan, a stuck drain": (1, ["plan", "--drain", "a", *COMPLETE_CLUSTER_ARGS], None),
    "plan, no question": (2, ["plan", *COMPLETE_CLUSTER_ARGS], None),
    "plan, undecided": (3, ["plan", "--lose", f"{ZONE}=eu-west-1b", "--from", DESCRIBED], None),
    "drift, none": (0, ["drift", *PIPED_CLUSTER], CLUSTER_WITHOUT_DRIFT),
    "drift, some": (1, ["drift", *COMPLETE_CLUSTER_ARGS], None),
    "drift, with -f": (2, ["drift", "-f", PODS, *COMPLETE_CLUSTER_ARGS], None),
    "drift, undecided": (3, ["drift", "--from", DESCRIBED], None),
    "snapshot": (0, ["snapshot", *COMPLETE_CLUSTER_ARGS], None),
    "snapshot, no such file": (2, ["snapshot", "--from", "no-such-file.yaml"], None),
    "practice, a round": (0, ["practice", "gpu", "--seed", 1], "A\n"),
    "practice, a failed exam": (1, ["practice", "--exam", "--seed", 1], "Q\n"),
    "practice, no such exercise": (2, ["practice", "no-such-exercise"], None),
    "web, --export with --port": (2, ["web", "--export", "site", "--port", 0], None),
    "no such command": (2, ["no-such-command"], None),
}


@pytest.mark.parametrize(
    ("expected_code", "arguments", "stdin"), EXIT_CODE_CASES.values(), ids=EXIT_CODE_CASES
)
def test_command_keeps_exit_code(expected_code, arguments, stdin, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PODFIT_PROGRESS", "progress.json")

    result = run_cli(*arguments, input=json.dumps(stdin) if isinstance(stdin, dict) else stdin)

    assert result.exit_code == expected_code, result.output
