"""Input that is easily misparsed: missing separators, misindented keys and multiline values."""

import json

import pytest
import yaml

from tests.support import (
    DATA_DIRECTORY,
    ROOT,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)


def dump_yaml(*objects, separator=""):
    return separator.join(map(yaml.safe_dump, objects))


def make_list(*items):
    return {"apiVersion": "v1", "items": list(items), "kind": "List"}


@pytest.fixture
def cluster_path(tmp_path):
    return write_objects(tmp_path / "cluster.json", make_node("a", labels={"pool": "shop"}))


STORAGE_CLASS = make_manifest(
    "StorageClass", "fast", uid="1", api_version="storage.k8s.io/v1", provisioner="example.com/x"
)
ALLOWED_TOPOLOGIES = [{"matchLabelExpressions": [{"key": "zone", "values": ["a"]}]}]
CONCATENATED_CASES = {
    "objects": [make_node("a"), make_node("b"), make_pod(nodeName="a")],
    "lists": [make_list(make_node("a")), make_list(make_node("b"), make_node("c"))],
    "a list among objects": [make_node("a"), make_list(make_node("b")), make_node("c")],
    "an object after a list": [make_list(make_node("a")), make_node("b")],
    "other kinds": [
        make_node("a"),
        make_manifest("ConfigMap", "x", data={"a": "b"}),
        make_node("b"),
    ],
    "no apiVersion": [{"kind": "Node", "metadata": {"name": name}} for name in "ab"],
    "a field before apiVersion": [
        make_node("a"),
        STORAGE_CLASS,
        {
            **STORAGE_CLASS,
            "metadata": {"name": "zonal", "uid": "2"},
            "allowedTopologies": ALLOWED_TOPOLOGIES,
        },
    ],
}


@pytest.mark.parametrize("objects", CONCATENATED_CASES.values(), ids=CONCATENATED_CASES)
def test_concatenated_objects_without_separator_are_all_loaded(objects):
    result = run_cli("snapshot", "--from", "-", input=dump_yaml(*objects))

    expected = run_cli("snapshot", "--from", "-", input=dump_yaml(*objects, separator="---\n"))
    assert (result.exit_code, result.stdout) == (0, expected.stdout)


def test_truncated_list_before_another_list_is_rejected():
    text = dump_yaml({"apiVersion": "v1", "items": [make_node("a")]}, make_list(make_node("b")))

    assert "the list is cut off" in run_cli("snapshot", "--from", "-", input=text).stderr


def test_concatenated_manifests_are_all_explained(cluster_path):
    text = dump_yaml(make_pod("one"), make_workload(name="two"), make_list(make_pod("three")))

    json_report = run_json("explain", "-f", "-", "--from", cluster_path, input=text)

    assert [explanation["name"].partition("/")[2][:3] for explanation in json_report["pods"]] == [
        "one",
        "two",
        "thr",
    ]


def test_lint_checks_concatenated_manifests_and_reports_duplicate_key():
    first_document = dump_yaml(make_pod("one", nodeselector={"a": "b"}))

    json_report = run_json("lint", "-", input=first_document + dump_yaml(make_pod("two")))

    assert json_report["workloads"] == ["Pod/default/one", "Pod/default/two"]
    assert [finding["rule"] for finding in json_report["findings"]] == [
        "unknown-field",
        "duplicate-key",
    ]
    assert json_report["findings"][1]["line"] == first_document.count("\n") + 1


def test_fix_edits_only_target_of_concatenated_manifests(cluster_path):
    config_map, pending_pod = (
        make_manifest("ConfigMap", "x", data={"a": "b"}),
        make_pod(nodeSelector={"pool": "shpo"}),
    )
    text = dump_yaml(config_map, pending_pod, config_map)

    result = run_cli("explain", "-f", "-", "--from", cluster_path, "--fix", "1", input=text)

    assert result.stdout == text.replace("shpo", "shop")


@pytest.mark.parametrize("repeated_line", ["kind: Pod\n", "apiVersion: v1\n", "spec: {}\n"])
def test_duplicate_key_does_not_start_new_object(repeated_line):
    assert (
        len(
            run_json("lint", "-", input=repeated_line + dump_yaml(make_pod()) + "kind: Pod\n")[
                "workloads"
            ]
        )
        == 1
    )


DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
        tier: front
    spec:
      nodeSelector:
        pool: shop
        example.com/disk: ssd
      tolerations:
      - key: spot
        effect: NoSchedule
      containers:
      - name: app
        image: example/web:1
        resources:
          limits:
            cpu: 1
            nvidia.com/gpu: 1
"""
NODE = """\
apiVersion: v1
kind: Node
metadata:
  name: a
  labels:
    pool: shop
spec:
  unschedulable: false
  taints: [{key: spot, effect: NoSchedule}]
status:
  allocatable:
    cpu: 4
    memory: 8Gi
"""


def dedent_keys(text, *keys, width=2):
    """Dedent `keys` in `text` by `width`. Return the new text and the first changed line number."""
    lines = text.splitlines(keepends=True)
    line_indexes = [
        index for index, line in enumerate(lines) if line.strip().partition(":")[0] in keys
    ]
    for index in line_indexes:
        lines[index] = lines[index][width:]
    return "".join(lines), line_indexes[0] + 1


@pytest.mark.parametrize(
    ("keys", "width", "parent_key"),
    [
        (["pool", "example.com/disk"], 2, "nodeSelector"),
        (["example.com/disk"], 2, "nodeSelector"),
        (["tier"], 2, "labels"),
        (["tier"], 4, "metadata"),
        (["effect"], 2, "tolerations"),
        (["nvidia.com/gpu"], 2, "limits"),
        (["nvidia.com/gpu"], 4, "resources"),
    ],
)
def test_underindented_workload_key_is_error(cluster_path, keys, width, parent_key):
    text, line = dedent_keys(DEPLOYMENT, *keys, width=width)

    findings = run_json("lint", "-", input=text)["findings"]

    [error] = [
        finding
        for finding in findings
        if finding["line"] == line and finding["severity"] == "error"
    ]
    assert f'"{keys[0]}" is not a field' in error["message"]
    assert parent_key in error["help"]
    for command in ("explain", "plan"):
        result = run_cli(command, "-f", "-", "--from", cluster_path, input=text)
        assert f'"{keys[0]}" is not a field' in normalize_whitespace(result.stdout)


@pytest.mark.parametrize(
    ("field", "overindented_text"),
    [
        ("resources", "        ports:\n        - containerPort: 80\n          resources: {}\n"),
        ("volumes", "        volumes: []\n"),
    ],
)
def test_overindented_workload_key_is_error(field, overindented_text):
    text = DEPLOYMENT.partition("        resources:")[0] + overindented_text

    [finding] = run_json("lint", "-", input=text)["findings"][-1:]

    assert (finding["severity"], finding["line"]) == ("error", text.count("\n"))
    assert f'"{field}" is not a field' in finding["message"]


def test_underindented_key_is_reported_in_object_with_uid():
    text, line = dedent_keys(DEPLOYMENT.replace("  name: web", "  name: web\n  uid: a"), "tier")

    assert [finding["line"] for finding in run_json("lint", "-", input=text)["findings"]] == [line]


def test_valid_fields_after_null_field_are_not_reported():
    target = make_pod(nodeSelector=None, hostname="a", subdomain="b", serviceAccountName="c")

    assert not run_json("lint", "-", input=yaml.safe_dump(target, sort_keys=False))["findings"]


def test_unknown_field_that_may_be_newer_is_warning():
    target = make_pod(nodeSelector={"pool": "shop"}, shinyNewPolicy="Always")

    [finding] = run_json("lint", "-", input=yaml.safe_dump(target, sort_keys=False))["findings"]

    assert (finding["rule"], finding["severity"]) == ("unknown-field", "warning")


@pytest.mark.parametrize(
    ("key", "parent_key"), [("pool", "labels"), ("taints", "spec"), ("memory", "allocatable")]
)
def test_underindented_node_key_is_rejected(key, parent_key):
    text, line = dedent_keys(NODE, key)
    item = "- " + text.rstrip().replace("\n", "\n  ")
    list_text = f"apiVersion: v1\nitems:\n{item}\nkind: List\n"

    for input_text, expected_line in ((text, line), (list_text, line + 2)):
        result = run_cli("snapshot", "--from", "-", input=input_text)
        assert result.exit_code == 2
        assert f"line {expected_line}: " in result.stderr
        assert f"{key}: is not a field here. Indent it under {parent_key}" in result.stderr
    assert [finding["line"] for finding in run_json("lint", "-", input=text)["findings"]] == [line]


HELM_VALUES = """\
auth: {username: app}
primary:
  replicaCount: 1
  nodeSelector:
    pool: shpo
  persistence:
    resources: {requests: {storage: 1Gi}}
readReplicas:
  tolerations: []
workers:
- resources:
    requests: {cpu: 1}
"""


@pytest.mark.parametrize(
    ("top_level_values", "top_level_names"),
    [("", []), ("nodeSelector: {}\n", []), ("nodeSelector: {pool: shop}\n", ["default/fragment"])],
)
def test_each_helm_values_component_is_explained(cluster_path, top_level_values, top_level_names):
    json_report = run_json(
        "explain",
        "-f",
        "-",
        "--from",
        cluster_path,
        "--complete",
        input=top_level_values + HELM_VALUES,
    )

    assert {explanation["name"]: explanation["verdict"] for explanation in json_report["pods"]} == {
        **dict.fromkeys(top_level_names, "fits"),
        "default/primary": "pending",
        "default/workers-0": "fits",
    }


def test_options_file_is_not_detected_as_helm_values(cluster_path):
    result = run_cli("explain", "-f", ROOT / "tests/formats/options-1.yaml", "--from", cluster_path)

    assert "has no kind" in result.stderr


def test_fix_edits_helm_values_component_in_place(cluster_path):
    result = run_cli(
        "explain", "primary", "-f", "-", "--from", cluster_path, "--fix", "1", input=HELM_VALUES
    )

    assert result.stdout == HELM_VALUES.replace("shpo", "shop")


DESCRIBE_POD_OUTPUT = (DATA_DIRECTORY / "describe-pod-rich.txt").read_text()
TERMINATED = """\
    Last State:  Terminated
      Reason:    Error
      Message:   {}
      Exit Code:  1
      Started:    Mon, 01 Jan 0001 00:00:00 +0000
"""
PROBE = "    Liveness:  exec [sh -c {}] delay=0s timeout=1s period=10s #success=1 #failure=3\n"
MULTILINE_VALUES = [
    "starting\nconnection refused\n",
    'Traceback (most recent call last):\n  File "app.py", line 1\nValueError: boom',
    "x\nName: other\nNode: elsewhere\nTolerations: none\n    Requests:\n      cpu: 99",
    "x\n$ ./run\nWarning: low disk\nE0102 10:00:00.000 failed\n```\ny",
]


def insert_lines(anchor, lines):
    assert anchor in DESCRIBE_POD_OUTPUT
    return DESCRIBE_POD_OUTPUT.replace(anchor, f"\n{lines}{anchor[1:]}")


def parse_objects(text):
    result = run_cli("snapshot", "--from", "-", input=text)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["items"]


@pytest.mark.parametrize("value", MULTILINE_VALUES)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("anchor", "field"),
    [("\n    Requests:", TERMINATED), ("\n    Environment:", PROBE), ("\nIP:", "Message:  {}\n")],
    ids=["termination", "probe", "pod"],
)
def test_multiline_value_does_not_affect_describe_parsing(anchor, field, newline, value):
    text = insert_lines(anchor, field.format(value)).replace("\n", newline)

    assert parse_objects(text) == parse_objects(DESCRIBE_POD_OUTPUT)


@pytest.mark.parametrize(
    ("anchor", "lines"),
    [
        ("\n    Mounts:", "      NOTE:  one\ntwo (v1:metadata.annotations['note'])\n"),
        ("\n  Warning  FailedScheduling", "  Warning  Failed  1s  webhook  denied:\nby policy\n"),
    ],
    ids=["env", "event"],
)
def test_unindented_continuation_line_does_not_affect_describe_parsing(anchor, lines):
    assert parse_objects(insert_lines(anchor, lines)) == parse_objects(DESCRIBE_POD_OUTPUT)
