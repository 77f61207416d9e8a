"""`--fix N` prints the source file with only the fix applied."""

import json
import os
import subprocess
import sys

import pytest
import yaml

import podfit
from conformance import corpus
from conformance.fixes import apply_changes
from tests.support import ROOT, load_objects, make_node, make_pod, run_cli, write_objects

MANIFEST = """\
# The shop's front end.
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web  # keep
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web}
    spec:
      nodeSelector:
        disk: nvme  # fast
        # Only Linux images are built.
        kubernetes.io/os: linux
      containers:
        - name: app
          image: example/app:1
          env:
            - {name: MODE, value: "y"}
          resources:
            requests:
              cpu: "5"  # measured

# The end.
"""


def run_fix(tmp_path, text, *cluster_objects, file_name="web.yaml", fix_number=1):
    manifest_path = tmp_path / file_name
    manifest_path.write_bytes(text.encode())
    cluster_path = write_objects(tmp_path / "cluster.json", *cluster_objects)
    return run_cli(
        "explain", "-f", manifest_path, "--from", cluster_path, "--complete", "--fix", fix_number
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_fix_preserves_comments_key_order_and_other_documents(tmp_path, newline):
    linux_node = make_node(
        "a", labels={"kubernetes.io/os": "linux"}, taints=["team=shop:NoSchedule"]
    )
    result = run_fix(tmp_path, MANIFEST.replace("\n", newline), linux_node)
    toleration = (
        "      tolerations:\n      - key: team\n        operator: Equal\n        value: "
        "shop\n        effect: NoSchedule\n"
    )
    expected = MANIFEST.replace("        disk: nvme  # fast\n", "")
    expected = expected.replace('"5"  # measured\n', f'"4"  # measured\n{toleration}')
    assert result.exit_code == 0
    assert result.stdout_bytes.decode() == expected.replace("\n", newline)


def test_fix_of_json_input_prints_json(tmp_path):
    result = run_fix(
        tmp_path, json.dumps(make_pod(cpu="5"), indent=4), make_node("a"), file_name="web.json"
    )
    assert result.stdout == json.dumps(make_pod(cpu="4"), indent=4) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(make_pod(cpu="5"), indent=2).replace("\n", "\r\n") + "\r\n",
        json.dumps(make_pod(cpu="5"), separators=(",", ":")) + "\n",
        json.dumps(make_pod(cpu="5", hostname="é")).replace('"spec"', '\n  "spec"') + "\n",
    ],
    ids=["crlf", "compact", "by hand"],
)
def test_fix_preserves_json_formatting_and_escapes(tmp_path, text):
    result = run_fix(tmp_path, text, make_node("a"), file_name="web.json")
    assert result.stdout_bytes.decode() == text.replace('"5"', '"4"')


def test_field_added_to_json_uses_json_syntax(tmp_path):
    text = json.dumps(make_pod(), separators=(",", ":"))
    result = run_fix(
        tmp_path, text, make_node("a", taints=["team=ml:NoSchedule"]), file_name="web.json"
    )
    assert json.loads(result.stdout)["spec"]["tolerations"][0]["key"] == "team"


@pytest.mark.parametrize("alias", ["*size", "{<<: *size}"])
def test_fix_of_anchored_value_does_not_change_aliases(tmp_path, alias):
    text = f"""\
kind: Pod
metadata: {{name: web}}  # mine
spec:
  containers:
  - {{name: app, resources: &size {{requests: {{cpu: 2500m}}}}}}
  - {{name: proxy, resources: {alias}}}
"""
    expected = text.replace("2500m", "1500m").replace("*size", "{requests: {cpu: 2500m}}")
    assert run_fix(tmp_path, text, make_node("a")).stdout == expected


def test_cluster_fix_prints_unchanged_manifest_and_command_on_stderr(tmp_path):
    text = yaml.safe_dump(make_pod())
    result = run_fix(tmp_path, text, make_node("a", unschedulable=True))
    assert result.stdout == text
    assert "kubectl uncordon a" in result.stderr


def test_out_of_range_fix_number_is_rejected(tmp_path):
    result = run_fix(tmp_path, yaml.safe_dump(make_pod(cpu="5")), make_node("a"), fix_number=9)
    assert result.exit_code == 2
    assert "there is no fix 9" in result.stderr


@pytest.mark.parametrize("flow_style", [False, None, True])
def test_text_edit_preserves_comment_and_matches_patch(tmp_path, flow_style):
    cases = list(corpus.read_recording(ROOT / "conformance" / "recordings" / "mixed.jsonl.gz"))
    edited_count = 0
    for case in cases[:8]:
        cluster = load_objects(*case.cluster)
        for target in (query["pod"] for query in case.queries):
            for fix in podfit.explain(target, cluster).fixes[:1]:
                pod_changes = [
                    change
                    for change in fix.changes
                    if change.get("target", {}).get("kind") == "Pod"
                ]
                text = "# mine\n" + yaml.safe_dump(
                    target, default_flow_style=flow_style, sort_keys=False
                )
                fixed_text = run_fix(tmp_path, text, *case.cluster).stdout
                assert fixed_text.startswith("# mine\n")
                assert yaml.safe_load(fixed_text) == apply_changes(pod_changes, [target])[0]
                edited_count += bool(pod_changes)
    assert edited_count > 10


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_output_is_utf8_regardless_of_code_page(tmp_path, newline):
    text = f"# café магазин\n{yaml.safe_dump(make_pod(cpu='5'))}".replace("\n", newline)
    (tmp_path / "web.yaml").write_bytes(text.encode())
    cluster = write_objects(tmp_path / "cluster.json", make_node("a"))
    flags = ["-f", tmp_path / "web.yaml", "--from", cluster, "--complete", "--fix", "1"]

    result = subprocess.run(
        [sys.executable, "-m", "podfit", "explain", *flags],
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )

    assert result.stdout == text.replace("'5'", '"4"').encode()
