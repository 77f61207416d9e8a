"""Tests for the output of `podfit event`, including that it never leaks other input."""

import json
from functools import partial

import pytest
import yaml

from tests.support import (
    DATA_DIRECTORY,
    make_container,
    make_pod,
    normalize_whitespace,
    run_cli,
    run_json,
)

SECRET = "hunter2"


def run_event(text):
    return normalize_whitespace(run_cli("event", input=text).stdout)


def test_summary_comes_first_and_output_fits_80_columns():
    result = run_cli("event", DATA_DIRECTORY / "events.json")

    assert result.exit_code == 0
    assert result.stdout.startswith(
        "None of 6 nodes fits. The nearest miss, on 2 nodes: too little"
    )
    assert max(map(len, result.stdout.splitlines())) <= 80
    assert "The counts for resources overlap: they are about 2 nodes" in normalize_whitespace(
        result.stdout
    )
    assert "Those were never checked for anything later" in normalize_whitespace(result.stdout)
    assert "On 2 nodes no pod has a lower priority" in normalize_whitespace(result.stdout)
    assert "podfit explain checkout -n shop\n" in result.stdout


def test_reason_on_every_node_takes_precedence_over_taint():
    text = run_event(
        "0/3 nodes are available: 3 node(s) didn't match pod affinity/anti-affinity, 1 node(s) had "
        "taint {node-role.kubernetes.io/control-plane: }, that the pod didn't tolerate."
    )

    assert "In the way on every one: a pod affinity or anti-affinity rule" in text
    assert "A toleration concerns one node at most" in text


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("pod has unbound immediate PersistentVolumeClaims.", "No node was checked"),
        ("1 Insufficient cpu.", "No reason covers 2 nodes"),
        ("1 Too many pods, 2 node(s) had untolerated taint(s).", "found pods to evict"),
        ("3 Too many pods. preemption: not eligible due to preemptionPolicy=Never.", "Not tried"),
        (
            "3 Too many pods. preemption: 0/3 nodes are available: 3 Insufficient cpu.",
            "would still leave too little cpu",
        ),
    ],
)
def test_report_states_implications_of_message(body, expected):
    assert expected in run_event(f"0/3 nodes are available: {body}")


@pytest.mark.parametrize(
    "message",
    [
        "0/3 nodes are available: 3 Insufficient cpu",
        "0/3 nodes are available: 3 Insufficient example.com/fpga",
        "0/3 nodes are available: 3 node(s) had something new",
        "0/3 nodes are available:",
        "pod didn't trigger scale-up:",
        "Failed to schedule pod, for a new reason",
    ],
)
@pytest.mark.parametrize("output", ["text", "json"])
def test_output_omits_secrets_outside_message(message, output):
    describe = f"""\
Name:       web
Namespace:  shop
Containers:
  app:
    Environment:
      LAST_ERROR:  0/9 nodes are available: 9 {SECRET}.
Events:
  Warning  FailedScheduling  1s  default-scheduler  {message}
PASSWORD: {SECRET}, 2 more
"""
    as_json = json.dumps({"message": message, "token": SECRET, "env": [{"value": describe}]})
    for text in (describe, as_json):
        result = run_cli("event", "-o", output, input=text)

        assert result.exit_code == 0
        assert SECRET not in result.stdout


@pytest.mark.parametrize(
    "layout", [yaml.safe_dump, json.dumps, partial(json.dumps, indent=4, sort_keys=True)]
)
def test_multiline_env_value_is_not_printed(layout):
    value = f'a\n{{"b": 1}}\n0/9 nodes are available: 9 {SECRET}.\n'
    status = {"conditions": [{"message": "0/1 nodes are available: 1 Too many pods."}]}
    text = run_event(
        layout(make_pod(containers=[make_container(env=[{"value": value}])], status=status))
    )

    assert "about web" in text
    assert SECRET not in text


def test_shell_and_terminal_metacharacters_are_not_emitted():
    text = json.dumps(
        {
            "involvedObject": {"name": "a; touch b", "namespace": "$(id)"},
            "message": "0/1 nodes are available: 1 odd \x1b]0;title\x07 \ud800 reason.",
        }
    )
    (event,) = run_json("event", input=text)["events"]

    assert [step["command"] for step in event["next_steps"]] == ["podfit explain -A"]
    assert "\x1b" not in run_cli("event", input=text).stdout


@pytest.mark.parametrize("text", ["", "Insufficient funds", "It did not tolerate that."])
def test_text_without_message_is_rejected(text):
    result = run_cli("event", input=text)

    assert (result.exit_code, result.stdout) == (2, "")
    assert "standard input: has no message" in result.stderr


def test_missing_file_error_includes_path(tmp_path):
    result = run_cli("event", tmp_path / "gone.txt")

    assert result.exit_code == 2
    assert "gone.txt: cannot be read" in result.stderr


def test_a_message_can_be_the_argument():
    message = f"0/2 nodes are available: 2 node(s) had untolerated taint {{{'a' * 300}: b}}."

    from_argument, from_stdin = run_cli("event", message), run_cli("event", input=message)

    assert (from_argument.exit_code, from_argument.stdout) == (0, from_stdin.stdout)
    assert "neither a file nor a message" in run_cli("event", "my notes.txt").stderr
