"""Escaping of control characters and shell metacharacters in names, labels and arguments."""

import json
import re
import shlex
import sys

import pytest

from conformance.generate import FAMILIES, generate_case
from tests.support import (
    SHOP_CLUSTER_PATH,
    make_container,
    make_node,
    make_pod,
    run_cli,
    run_json,
    write_objects,
)

UNSAFE_TEXT = "'\"; $(touch x) `y` \x1b[2J\x9b\u202e\n|z"
NAME_PATTERN = r"node-\d+|running-\d+|claim-\d+|shop|data|web|db|zone-.|ssd|dedicated|spot|high"
CONTROL_CHARACTERS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")
EXPECTED_SHELL_SYNTAX = re.compile(
    r" \| kubectl (create( --dry-run=server)?|patch --local) -f -"
    r'|backup=\$\(mktemp -d podfit-backup-XXXXXX\) && echo "Saving to \$backup"'
    r"|\$backup/(old|new)\.yaml| &&\n"
)


def iter_commands(value):
    if isinstance(value, dict):
        yield from value.get("commands", [])
        yield from filter(None, [value.get("manifest_command")])
        yield from filter(None, [value.get("how"), value.get("command")])
    for child in value.values() if isinstance(value, dict) else value:
        if isinstance(child, dict | list):
            yield from iter_commands(child)


def extract_unquoted_text(command):
    """Return the text of `command` outside shlex's single quotes, minus `EXPECTED_SHELL_SYNTAX`."""
    shlex.split(command)
    unquoted = re.sub(r"""'[^']*'|"'\"""", "", command)
    return EXPECTED_SHELL_SYNTAX.sub("", unquoted)


@pytest.mark.parametrize("family", FAMILIES)
def test_names_are_escaped_in_output_and_quoted_in_commands(tmp_path, family):
    objects, pods = generate_case(family, 3)
    # Ensures that every family has a fix whose command contains a name.
    objects += [
        make_node("node-99", labels={"spare": "yes"}, unschedulable=True),
        make_pod("web", "shop", nodeSelector={"spare": "yes"}),
    ]
    for obj in (objects := objects + pods[:5]):
        obj["metadata"]["uid"] = "1"
    file = write_objects(tmp_path / "cluster.json", *objects)
    file.write_text(
        re.sub(
            f'"({NAME_PATTERN})"',
            lambda match: json.dumps(match[1] + UNSAFE_TEXT),
            file.read_text(),
        )
    )
    source_flags = ["--from", file, *["--complete"] * (len(family) % 2)]

    suggested_commands = []
    for command in (
        ["explain", "-A"],
        ["drift", "-A"],
        ["plan", "--drain", f"node-0{UNSAFE_TEXT}"],
    ):
        text_result, json_result = (
            run_cli(*command, *source_flags),
            run_cli(*command, *source_flags, "-o", "json"),
        )
        assert not CONTROL_CHARACTERS.search(text_result.output + json_result.output)
        suggested_commands += iter_commands(json.loads(json_result.stdout))
    assert not CONTROL_CHARACTERS.search(run_cli("capacity", *source_flags).output)
    assert any("touch x" in suggested_command for suggested_command in suggested_commands)
    for suggested_command in suggested_commands:
        assert not re.search(r"""[;$`|\n"']""", extract_unquoted_text(suggested_command)), (
            suggested_command
        )
    snapshot = run_cli("snapshot", *source_flags).stdout
    assert not CONTROL_CHARACTERS.search(snapshot)
    assert f"node-0{UNSAFE_TEXT}" in [
        obj["metadata"]["name"] for obj in json.loads(snapshot)["items"]
    ]


@pytest.mark.parametrize("flag", ["-n", "-l", "--node", "-f", "--from"])
@pytest.mark.parametrize("value", [UNSAFE_TEXT, "\udcff"], ids=["unsafe", "undecodable"])
@pytest.mark.parametrize("output", ["text", "json"])
def test_arguments_are_escaped_in_output(tmp_path, flag, value, output):
    file = write_objects(tmp_path / "web.yaml", make_pod(cpu="99"))

    result = run_cli("explain", "-f", file, "--from", SHOP_CLUSTER_PATH, flag, value, "-o", output)

    assert not CONTROL_CHARACTERS.search(result.output)


def test_misindented_env_value_is_not_printed(tmp_path):
    misindented_container = make_container(
        resources={"requests": {"name": "TOKEN", "value": "hunter2"}}
    )
    file = write_objects(tmp_path / "web.yaml", make_pod(containers=[misindented_container]))

    for command in (
        ["explain", "-f", file, "--from", SHOP_CLUSTER_PATH],
        ["lint", file],
        ["drift", "--from", file],
    ):
        assert "hunter2" not in run_cli(*command).output


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_non_utf8_file_name_is_escaped(tmp_path):
    file = write_objects(tmp_path / "\udcff.yaml", make_pod(cpu="lots"))

    assert run_json("lint", file)["findings"][0]["file"].endswith(r"\udcff.yaml")
