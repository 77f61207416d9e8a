"""An invalid file gives exit status 2 and one line with the file, the location and the cause."""

import pytest

from tests.support import (
    SHOP_CLUSTER_PATH,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    run_cli,
    write_objects,
)

SECRET = "hunter2"
ENV_VALUE_PREFIX = "kind: Pod\nspec:\n  containers:\n  - env:\n    - value: "
EXPONENTIAL_ALIASES = "a0: &a0 [1, 1]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(30)
)
INVALID_FILES = {
    "empty": ("", ": is empty"),
    "prose": ("no resources found", ", line 1: this is not a Kubernetes object"),
    "no kind": ("\nmetadata: {name: a}", ", line 2: this object has no kind"),
    "misspelt kind": ("apiVersion: v1\nkind: Nodes", ', line 2: v1 has no kind "Nodes"; did you'),
    "padded kind": ('{"kind": " Node "}', ", line 1: kind must be one word"),
    "cut off": ('{"kind": "List",\n"items": [{', ", line 2: the JSON is cut off"),
    "bad JSON": (f'{{"kind": "Pod",\n"value": {SECRET}}}', ", line 2: not valid JSON"),
    "bad YAML": (f"{ENV_VALUE_PREFIX}{SECRET}: x: y", ", line 5: not valid YAML"),
    "bad alias": (f"{ENV_VALUE_PREFIX}*{SECRET}", ", line 5: not valid YAML"),
    "tab": ("kind: Pod\nspec:\n\tcontainers: []", ", line 3: not valid YAML: indent with spaces"),
    "no-break space": ("kind:\xa0Pod\nspec: {}", ", line 2: not valid YAML: a no-break space"),
    "template": ("kind: Pod\nspec: {{ .Values.spec }}", ", line 2: this looks like a template"),
    "wrong shape": (
        f"kind: Pod\nspec:\n  containers:\n    env: {SECRET}",
        ", line 3: Pod: spec.containers: must be a list, not a mapping",
    ),
    "binary": (b"\x89PNG\r\xff", ", line 1: is not UTF-8 or UTF-16 text"),
    "deep YAML": ("a: " + "[" * 200 + "]" * 200, ", line 1: is nested deeper than the limit"),
    "recursive alias": ("a: &a [*a]", ", line 1: is nested deeper than the limit"),
    "exponential aliases": (
        EXPONENTIAL_ALIASES,
        ", line 18: its aliases expand to more than the limit",
    ),
}


def get_error_line(*args):
    result = run_cli("explain", *args)
    assert (result.exit_code, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    return line


@pytest.mark.parametrize("flag", ["--from", "-f"])
@pytest.mark.parametrize(("content", "message"), INVALID_FILES.values(), ids=INVALID_FILES)
def test_invalid_file_error_does_not_quote_content(tmp_path, flag, content, message):
    file = tmp_path / "input"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())

    line = get_error_line(flag, file, "--from", SHOP_CLUSTER_PATH)

    assert line.startswith(f"podfit: {file}{message}")
    assert SECRET not in line


@pytest.mark.parametrize("name", ["nodes.json", "nodes.yaml"])
@pytest.mark.parametrize(
    ("invalid_object", "marker", "cause"),
    [
        (
            make_node("b", cpu="lots"),
            "lots",
            'Node b: status.allocatable.cpu: "lots" is not a quantity',
        ),
        (make_node("b", labels={"spot": True}), "spot", "metadata.labels.spot: must be text"),
        (make_manifest("Node", None), "metadata", "this Node has no name"),
    ],
)
def test_invalid_cluster_object_error_has_line_number(
    tmp_path, name, invalid_object, marker, cause
):
    file = write_objects(tmp_path / name, make_node("a"), invalid_object)
    lines = enumerate(file.read_text().splitlines(), 1)
    line_number = max(line_number for line_number, line in lines if marker in line)

    line = get_error_line("--from", file)

    assert line.startswith(f"podfit: {file}, line {line_number}: ")
    assert cause in line


def test_missing_file_and_empty_directory_errors_name_path(tmp_path):
    assert f"{tmp_path / 'absent'}: cannot be read" in get_error_line("--from", tmp_path / "absent")
    assert f"{tmp_path}: the directory has no JSON or YAML files" in get_error_line(
        "--from", tmp_path
    )


def test_input_without_nodes_or_pods_is_rejected(tmp_path):
    file = write_objects(tmp_path / "events.json", make_manifest("Event", "web.1"))

    assert "has no nodes and no pods" in get_error_line("--from", file)


@pytest.mark.parametrize("output", ["text", "json"])
@pytest.mark.parametrize("cpu", ["1", "5", "plenty"])
def test_report_omits_env_values_commands_and_secrets(tmp_path, output, cpu):
    app = make_container(cpu=cpu, env=[{"name": "TOKEN", "value": SECRET}], command=[SECRET])
    target = make_pod(containers=[app])
    target["metadata"]["annotations"] = {"kubectl.kubernetes.io/last-applied-configuration": SECRET}
    file = write_objects(
        tmp_path / "app.yaml", target, make_manifest("Secret", "key", stringData={"a": SECRET})
    )

    result = run_cli(
        "explain",
        "-f",
        file,
        "--from",
        write_objects(tmp_path / "a.json", make_node("a")),
        "-o",
        output,
    )

    assert "default/web" in result.stdout
    assert SECRET not in result.output
