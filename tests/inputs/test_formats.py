"""Encodings, YAML scalars and list structures are parsed as kubectl parses them."""

import json

import pytest

from tests.support import (
    DATA_DIRECTORY,
    make_manifest,
    make_node,
    make_pod,
    run_json,
    write_objects,
)

POD_YAML_TEMPLATE = """\
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  nodeSelector:
    key: %s
  containers:
    - {name: app, image: example/app, resources: {requests: {cpu: %s}}}
"""


def explain_single_pod(*args, **stdin):
    [explanation] = run_json("explain", *args, **stdin)["pods"]
    return explanation


@pytest.mark.parametrize("name", ["cluster.json", "cluster.yaml"])
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\r\n"), ("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n")],
)
def test_encoding_and_line_endings_do_not_change_result(name, encoding, newline):
    content = (DATA_DIRECTORY / name).read_text().replace("\n", newline).encode(encoding)

    assert explain_single_pod("--from", "-", input=content) == explain_single_pod(
        "--from", DATA_DIRECTORY / "cluster.json"
    )


def test_utf16_crlf_manifest_is_parsed():
    content = (DATA_DIRECTORY / "pod.yaml").read_text().replace("\n", "\r\n").encode("utf-16")

    explanation = explain_single_pod(
        "-f", "-", "--from", DATA_DIRECTORY / "cluster.json", input=content
    )

    assert (explanation["name"], explanation["verdict"]) == ("shop/checkout", "pending")


@pytest.mark.parametrize(
    ("raw_value", "verdict"),
    [
        *((text, "fits") for text in ["2026-01-05", "1.2.3", "0o", "0x", "yES", "'y'", '"1e3"']),
        *((text, "invalid") for text in ["y", "N", "on", "true", "1e3", "1.10", "0x1f", "1_000"]),
    ],
)
def test_label_value_scalar_type_matches_kubectl(tmp_path, raw_value, verdict):
    nodes_path = write_objects(
        tmp_path / "nodes.json", make_node("a", labels={"key": raw_value.strip("'\"")})
    )

    explanation = explain_single_pod(
        "-f", "-", "--from", nodes_path, "--complete", input=POD_YAML_TEMPLATE % (raw_value, 1)
    )

    assert explanation["verdict"] == verdict


@pytest.mark.parametrize(
    ("raw_value", "expected"),
    [("1e1", "10"), ("010", "8"), ("0x10", "16"), (".5", "500m"), ("1_0", "10")],
)
def test_numeric_scalar_value_matches_kubectl(tmp_path, raw_value, expected):
    nodes_path = write_objects(
        tmp_path / "nodes.json", make_node("a", cpu="1m", labels={"key": "x"})
    )

    explanation = explain_single_pod(
        "-f", "-", "--from", nodes_path, input=POD_YAML_TEMPLATE % ("x", raw_value)
    )

    assert [entry["message"] for entry in explanation["blocked"]] == [f"cpu: needs {expected}"]


NODE = make_node("a")
KINDLESS_NODE = {"metadata": NODE["metadata"], "status": NODE["status"]}
LONGHORN_NODE = make_manifest(
    "Node", "b", api_version="longhorn.io/v1beta2", spec={"taints": "none"}
)
DOCUMENT_STRUCTURES = {
    "one object": json.dumps(NODE),
    "an array": json.dumps([NODE]),
    "the API's list": json.dumps({"kind": "NodeList", "items": [KINDLESS_NODE]}),
    "nested lists": json.dumps({"kind": "List", "items": [{"kind": "List", "items": [NODE]}]}),
    "same kind in another group": json.dumps({"kind": "List", "items": [NODE, LONGHORN_NODE]}),
    "empty documents": f"---\n# nodes\n---\n{json.dumps(NODE)}\n---\n",
    "anchors": f"base: &base {json.dumps(KINDLESS_NODE)}\n<<: *base\nkind: Node\n",
}


@pytest.mark.parametrize("text", DOCUMENT_STRUCTURES.values(), ids=DOCUMENT_STRUCTURES)
def test_objects_are_extracted_from_every_document_structure(tmp_path, text):
    file = write_objects(tmp_path / "pod.yaml", make_pod())

    explanation = explain_single_pod("-f", file, "--from", "-", "--complete", input=text)

    assert (explanation["verdict"], explanation["total_nodes"]) == ("fits", 1)
