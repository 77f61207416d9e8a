"""A diff in a report contains only the manifest's scheduling fields."""

import json

import pytest
import yaml

from conformance import corpus
from tests.support import ROOT, make_node, make_pod, make_workload, run_cli, run_json, write_objects

PRIVATE_FIELDS = {
    "command": ["sh", "-c", 'psql "postgres://u:CANARY@db"\n# CANARY\nCANARY:\n'],
    "args": ["CANARY\té"],
    "env": [{"name": "CANARY", "value": "it's \\CANARY"}],
    "livenessProbe": {"httpGet": {"port": 80, "httpHeaders": [{"name": "A", "value": "CANARY"}]}},
    "lifecycle": {"preStop": {"exec": {"command": ["CANARY"]}}},
}
SERIALIZERS = {
    "block": yaml.safe_dump,
    "mixed": lambda data: yaml.safe_dump(data, default_flow_style=None),
    "wrapped": lambda data: yaml.safe_dump(data, default_flow_style=True, width=30),
    "one line": lambda data: yaml.safe_dump(data, default_flow_style=True, width=10**6),
    "commented": lambda data: yaml.safe_dump(data).replace(":\n", ":  # CANARY\n# CANARY\n"),
    "json": json.dumps,
    "json with tabs": lambda data: json.dumps(data, indent="\t"),
}


def add_private_fields(pod_manifest):
    pod_manifest = json.loads(json.dumps(pod_manifest))
    pod_manifest["metadata"]["annotations"] = {"token": "CANARY"}
    for container in (
        *pod_manifest["spec"]["containers"],
        *pod_manifest["spec"].get("initContainers", ()),
    ):
        container |= PRIVATE_FIELDS
    pod_manifest["spec"].setdefault("volumes", []).append(
        {"name": "s", "secret": {"secretName": "CANARY"}}
    )
    return pod_manifest


def get_first_fix_diff(tmp_path, text, *cluster_objects):
    (tmp_path / "web.yaml").write_text(text)
    flags = [
        "-f",
        tmp_path / "web.yaml",
        "--from",
        write_objects(tmp_path / "cluster.json", *cluster_objects),
    ]
    [explanation] = run_json("explain", *flags, "--complete")["pods"]
    return [line.replace(f"{tmp_path}/", "") for line in explanation["fixes"][0]["diff"]]


@pytest.mark.parametrize("style", SERIALIZERS)
@pytest.mark.parametrize("command", ["explain", "plan"])
def test_diff_shows_change_without_private_fields(tmp_path, command, style):
    template = add_private_fields(make_pod(cpu="5", nodeSelector={"disk": "ssd"}))
    (tmp_path / "web.yaml").write_text(SERIALIZERS[style](make_workload(template=template)))
    cluster_path = write_objects(
        tmp_path / "cluster.json", make_node("a", taints=["team=ml:NoSchedule"])
    )
    flags = ["-f", tmp_path / "web.yaml", "--from", cluster_path, "--complete"]

    output = run_cli(command, *flags).stdout

    assert '"4"' in output or "'4'" in output
    assert "CANARY" not in output + json.dumps(run_json(command, *flags))


@pytest.mark.parametrize("style", ["wrapped", "commented"])
def test_fixes_for_recorded_cases_omit_private_fields(tmp_path, style):
    cases = list(corpus.read_recording(ROOT / "conformance" / "recordings" / "mixed.jsonl.gz"))
    diff_count = 0
    for case in cases[:8]:
        cluster_path = write_objects(tmp_path / "cluster.json", *case.cluster)
        for query in case.queries:
            (tmp_path / "web.yaml").write_text(SERIALIZERS[style](add_private_fields(query["pod"])))
            json_report = run_json(
                "explain", "-f", tmp_path / "web.yaml", "--from", cluster_path, "--complete"
            )
            assert "CANARY" not in json.dumps(json_report)
            diff_count += sum(bool(fix["diff"]) for fix in json_report["pods"][0]["fixes"])
    assert diff_count > 10


def test_diff_preserves_source_formatting_of_scheduling_fields(tmp_path):
    text = """\
kind: Pod
metadata: {name: web}
spec:
  containers:
  - name: app
    command: [run]
    resources:
      requests: {cpu: 5,   memory: 1Gi}  # measured
"""
    assert get_first_fix_diff(tmp_path, text, make_node("a")) == [
        "@@ web.yaml:8",
        "     resources:",
        "-      requests: {cpu: 5,   memory: 1Gi}",
        '+      requests: {cpu: "4",   memory: 1Gi}',
    ]


def test_diff_omits_other_object_on_same_line(tmp_path):
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "CANARY"}}
    text = json.dumps({"kind": "List", "items": [secret, make_pod(cpu="5")]})
    assert get_first_fix_diff(tmp_path, text, make_node("a")) == [
        "@@ Pod default/web",
        "       requests:",
        '-        cpu: "5"',
        '+        cpu: "4"',
    ]


def make_list(objects):
    return {"apiVersion": "v1", "items": objects, "kind": "List"}


MULTI_OBJECT_SERIALIZERS = {
    "documents": yaml.safe_dump_all,
    "list": lambda objects: yaml.safe_dump(make_list(objects)),
    "list among documents": lambda objects: yaml.safe_dump_all(
        [objects[0], make_list(objects[1:])]
    ),
    "json": lambda objects: json.dumps(make_list(objects), indent=4),
    "crlf": lambda objects: "\r\n" + yaml.safe_dump_all(objects).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("file_format", MULTI_OBJECT_SERIALIZERS)
def test_diff_of_each_object_has_its_source_line_number(tmp_path, file_format):
    text = MULTI_OBJECT_SERIALIZERS[file_format](
        [make_pod(f"web-{cpu}", cpu=str(cpu)) for cpu in range(5, 11)]
    )
    (tmp_path / "web.yaml").write_bytes(text.encode())
    cluster_path = write_objects(tmp_path / "cluster.json", make_node("a"))

    json_report = run_json(
        "explain", "-f", tmp_path / "web.yaml", "--from", cluster_path, "--complete"
    )

    diffs = [explanation["fixes"][0]["diff"] for explanation in json_report["pods"]]
    assert [(diff[0], diff[2]) for diff in diffs] == [
        (f"@@ {tmp_path}/web.yaml:{line_number}", f"-{line}")
        for line_number, line in enumerate(text.splitlines(), 1)
        if "cpu" in line
    ]
    assert len(diffs) == 6
