"""The GitHub Action: its last step, run with a runner's environment, and actionlint checks."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support import (
    ROOT,
    make_container,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    write_objects,
)

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = ACTION["runs"]["steps"]
UNSAFE_FILE_NAME = "-a b $(touch injected).yaml"


@pytest.fixture
def run_action(tmp_path):
    def run_step(manifest, *, complete=True, **overrides):
        nodes_path = write_objects(tmp_path / "nodes.json", make_node("a"))
        snapshot = run_cli("snapshot", "--from", nodes_path, *["--complete"] * complete).stdout
        (tmp_path / "cluster.json").write_text(snapshot)
        write_objects(tmp_path / UNSAFE_FILE_NAME, manifest)
        inputs = {name: spec.get("default") for name, spec in ACTION["inputs"].items()}
        inputs |= {"manifests": f"{UNSAFE_FILE_NAME}\n", "snapshot": "cluster.json", **overrides}
        env = {
            **os.environ,
            **{
                variable: inputs[re.search(r"inputs\.(\S+)", expression)[1]]
                for variable, expression in STEPS[-1]["env"].items()
            },
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "GITHUB_ACTION_PATH": ROOT,
            "GITHUB_OUTPUT": (output := tmp_path / "output"),
            "GITHUB_STEP_SUMMARY": tmp_path / "summary",
            "RUNNER_TEMP": tmp_path,
        }
        output.touch()
        exit_code = subprocess.call(["bash", "-e", "-c", STEPS[-1]["run"]], cwd=tmp_path, env=env)
        return exit_code, dict(line.split("=", 1) for line in output.read_text().splitlines())

    return run_step


@pytest.mark.parametrize(
    ("template", "options", "expected_exit_code", "expected_verdict"),
    [
        (make_pod(), {"namespace": "shop"}, 0, "holds"),
        (make_pod(cpu="64"), {"allow-undecided": "true"}, 1, "falls-short"),
        (make_pod(), {"survive": "kubernetes.io/hostname"}, 1, "falls-short"),
        (
            make_pod(containers=[make_container(resources={"limits": {"memory": "512m"}})]),
            {},
            1,
            "falls-short",
        ),
        (make_pod(), {"complete": False}, 1, "undecided"),
        (make_pod(), {"complete": False, "allow-undecided": "true"}, 0, "undecided"),
    ],
)
def test_step_sets_exit_code_outputs_and_summary(
    run_action, tmp_path, template, options, expected_exit_code, expected_verdict
):
    exit_code, outputs = run_action(make_workload(template=template), **options)

    summary = (tmp_path / "summary").read_text()
    assert (exit_code, outputs["verdict"]) == (expected_exit_code, expected_verdict)
    assert summary.startswith("### podfit plan\n\n**The plan ")
    assert Path(outputs["report"]).read_text() == summary
    assert not (tmp_path / "injected").exists()


@pytest.mark.parametrize("options", [{"snapshot": "absent.json"}, {"allow-undecided": "yes"}])
def test_invalid_input_fails_without_verdict(run_action, options):
    assert run_action(make_workload(), **options) == (2, {})


def test_inputs_are_not_interpolated_into_shell_scripts():
    assert not any("${{" in step["run"] for step in STEPS)


@pytest.mark.skipif(
    not (shutil.which("actionlint") and shutil.which("shellcheck")),
    reason="needs actionlint and shellcheck, which .ci/run installs",
)
def test_actionlint_accepts_action_and_example_workflow(tmp_path):
    """actionlint checks an action only if a workflow in the same repository uses it."""
    (tmp_path / ".git").mkdir()
    (workflows := tmp_path / ".github" / "workflows").mkdir(parents=True)
    example = (ROOT / "deploy" / "workflow.yaml").read_text()
    assert "OWNER/podfit@main" in example
    (workflows / "podfit.yaml").write_text(example.replace("OWNER/podfit@main", "./"))
    shutil.copy(ROOT / "action.yml", tmp_path)

    assert subprocess.call(["actionlint"], cwd=tmp_path) == 0
    assert subprocess.call(["shellcheck", ROOT / "deploy" / "gate.sh"]) == 0
