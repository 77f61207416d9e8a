"""The web UI's JSON is byte-identical to the command's."""

import pytest

from tests.support import DATA_DIRECTORY, ROOT, run_cli

CASES = sorted((ROOT / "conformance" / "cases").iterdir())


@pytest.fixture
def run_command(tab, tmp_path, monkeypatch):
    """A function that runs the command on the tab's inputs, saved as files of the same names."""
    monkeypatch.chdir(tmp_path)

    def run_on_inputs(command_line):
        (tmp_path / "Cluster").write_text(tab.cluster.input_value())
        (tmp_path / "Pod").write_text(tab.pod.input_value())
        (tmp_path / "Options").write_text(tab.options.input_value())
        return run_cli(*command_line.split(), "-o", "json").stdout.rstrip("\n")

    return run_on_inputs


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_explain_json_matches_command(tab, run_command, case):
    tab.submit_inputs(
        (case / "cluster.yaml").read_text(), (case / "pods.yaml").read_text(), complete=True
    )
    assert tab.read_json() == run_command("explain --from Cluster -f Pod --complete")


@pytest.mark.parametrize("file", ["cluster.json", "cluster.yaml"])
def test_dump_json_matches_command(tab, file):
    tab.drop_files({file: (DATA_DIRECTORY / file).read_bytes()})
    assert tab.read_json() == run_cli(
        "explain", "--from", DATA_DIRECTORY / file, "-o", "json"
    ).stdout.rstrip("\n")


@pytest.mark.parametrize(
    ("example", "command_line"),
    [
        ("Stuck rollout", "plan --from Cluster -f Pod"),
        ("Empty, yet full", "capacity --from Cluster --complete"),
        ("Stuck upgrade", "plan --from Cluster --complete --roll pool=general"),
        ("Four ideas", "try --from Cluster -f Pod --complete --options Options"),
        ("Relabelled node", "drift --from Cluster"),
        ("Only an event", "event Pod"),
    ],
)
def test_example_json_matches_command(tab, run_command, example, command_line):
    tab.click_button(example)
    assert tab.read_json() == run_command(command_line)


def test_lint_json_matches_command(tab, run_command):
    tab.click_button("ORed terms")
    tab.click_button("Clear")
    assert tab.read_json() == run_command("lint Pod")
