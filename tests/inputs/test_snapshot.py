"""Writing and loading snapshots."""

import json
import re

import pytest
import yaml

from conformance import corpus
from tests.support import (
    DATA_DIRECTORY,
    ROOT,
    SHOP_CLUSTER_PATH,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

VERSION_1_SNAPSHOT_PATH = ROOT / "tests" / "formats" / "snapshot-1.json"
SECRET = "hunter2"


def run_snapshot(*args, **options):
    result = run_cli("snapshot", *args, **options)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_snapshot_gives_same_result_as_source():
    snapshot_text = run_snapshot("--from", SHOP_CLUSTER_PATH)

    report = run_json("explain", "--from", "-", input=snapshot_text)

    assert report.pop("snapshot")["captured_at"] == "2026-12-25T10:58:45Z"
    assert report == run_json("explain", "--from", SHOP_CLUSTER_PATH)
    assert run_snapshot("--from", "-", input=snapshot_text) == snapshot_text


@pytest.mark.parametrize("case", ["claim-name-mismatch", "limitrange-default", "volume-zone-full"])
@pytest.mark.parametrize("flags", [(), ("--complete",)])
def test_snapshot_preserves_coverage(case, flags):
    case_directory = corpus.ROOT / "cases" / case
    arguments, source_flags = (
        ("explain", "-f", case_directory / "pods.yaml"),
        ("--from", case_directory / "cluster.yaml"),
    )

    snapshot_text = run_snapshot(*source_flags, *flags)

    assert run_json(*arguments, "--from", "-", input=snapshot_text) == run_json(
        *arguments, *source_flags, *flags
    )


def test_snapshot_is_list_of_items_with_kind_and_api_version():
    node_list = {"kind": "NodeList", "items": [{"metadata": {"name": "a"}}]}

    snapshot_list = json.loads(run_snapshot("--from", "-", input=json.dumps(node_list)))

    assert (snapshot_list["apiVersion"], snapshot_list["kind"]) == ("v1", "List")
    assert snapshot_list["items"] == [
        {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}
    ]


def test_snapshot_omits_private_fields(tmp_path):
    private_pod = make_pod(
        uid="1",
        containers=[
            make_container(env=[{"name": "A", "value": SECRET}], command=[SECRET], args=[SECRET])
        ],
        volumes=[{"name": "keys", "secret": {"secretName": SECRET}}],
        status={
            "message": SECRET,
            "conditions": [
                {"type": "PodScheduled", "status": "False", "message": "kept condition"},
                {"type": "Ready", "status": "False", "message": SECRET},
            ],
            "containerStatuses": [{"name": "app", "state": {"waiting": {"message": SECRET}}}],
        },
    )
    private_pod["metadata"]["annotations"] = {
        "kubectl.kubernetes.io/last-applied-configuration": SECRET,
        "example.com/note": SECRET,
    }
    path = write_objects(
        tmp_path / "cluster.json",
        make_node("a"),
        private_pod,
        make_workload(template=private_pod),
        make_manifest("Secret", "keys", stringData={"key": SECRET}),
        make_manifest("ConfigMap", "settings", data={"key": SECRET}),
        make_manifest("Event", "probe", reason="Unhealthy", message=SECRET),
        make_manifest("Event", "stuck", reason="FailedScheduling", message="kept event"),
    )

    snapshot_text = run_snapshot("--from", path)

    assert SECRET not in snapshot_text
    assert "kept condition" in snapshot_text
    assert "kept event" in snapshot_text


def test_version_1_snapshot_loads():
    explanations = {
        explanation["name"]: explanation
        for explanation in run_json("explain", "--from", VERSION_1_SNAPSHOT_PATH)["pods"]
    }

    assert explanations["shop/small"]["verdict"] == "may-fit"  # Only shop's pods are covered.
    assert explanations["shop/db"]["verdict"] == "pending"  # PVCs are covered; there are none.


@pytest.mark.parametrize(
    ("header", "expected_message"),
    [
        ({"snapshot": 2}, "upgrade podfit"),
        ({"snapshot": 1}, "not a snapshot"),
        (7, "not a snapshot"),
    ],
)
def test_unsupported_snapshot_header_is_rejected(header, expected_message):
    text = json.dumps({**json.loads(VERSION_1_SNAPSHOT_PATH.read_text()), "podfit": header})

    result = run_cli("explain", "--from", "-", input=text)

    assert result.exit_code == 2
    assert expected_message in result.stderr


def test_context_and_from_flags_are_mutually_exclusive():
    assert run_cli("snapshot", "--from", SHOP_CLUSTER_PATH, "--context", "other").exit_code == 2


@pytest.mark.parametrize("file_name", ["describe-nodes.txt", "nodes-show-labels.txt"])
@pytest.mark.parametrize("reserialize", [str, lambda text: yaml.safe_dump(json.loads(text))])
def test_snapshot_preserves_unknown_fields_of_text_formats(file_name, reserialize):
    arguments, source_flags = (
        ("explain", "-f", DATA_DIRECTORY / "pod.yaml"),
        ("--from", DATA_DIRECTORY / file_name),
    )

    snapshot_text = reserialize(run_snapshot(*source_flags))

    assert run_json(*arguments, "--from", "-", input=snapshot_text) == run_json(
        *arguments, *source_flags
    )
    assert run_snapshot("--from", "-", input=snapshot_text) == run_snapshot(*source_flags)


def add_podfit_annotations(obj, **annotations):
    obj["metadata"]["annotations"] = {f"podfit/{key}": text for key, text in annotations.items()}
    return obj


def test_version_1_stores_provenance_in_annotations(tmp_path):
    items = [add_podfit_annotations(make_node("a"), lacks="uid", held="cpu=3500")]
    header = {"snapshot": 1, "whole": ["Node", "Pod"]}
    snapshot_text = json.dumps(
        {"apiVersion": "v1", "kind": "List", "podfit": header, "items": items}
    )
    pod_path = write_objects(tmp_path / "pod.yaml", make_pod(cpu="1"))

    assert run_cli("explain", "-f", pod_path, "--from", "-", input=snapshot_text).exit_code == 1
    [item] = json.loads(run_snapshot("--from", "-", input=snapshot_text))["items"]
    assert item["metadata"]["annotations"] == {"podfit/lacks": "uid", "podfit/held": "cpu=3500"}


def test_described_pod_keeps_unchecked_entries_after_snapshot():
    describe_path = DATA_DIRECTORY / "describe-pod.txt"

    actual = run_json(
        "explain",
        "-f",
        "-",
        "--from",
        SHOP_CLUSTER_PATH,
        input=run_snapshot("--from", describe_path),
    )

    expected = run_json("explain", "-f", describe_path, "--from", SHOP_CLUSTER_PATH)
    assert actual["pods"][0]["unchecked"] == expected["pods"][0]["unchecked"]


@pytest.mark.parametrize("name", ["cluster.json", "cluster.yaml"])
def test_provenance_annotations_are_ignored_outside_snapshot(tmp_path, name):
    running_pod = make_pod("other", nodeName="a")
    cluster = write_objects(
        tmp_path / name,
        add_podfit_annotations(make_node("a"), lacks="taints", held="cpu=3500"),
        running_pod,
    )
    pod_path = write_objects(
        tmp_path / "pod.yaml",
        add_podfit_annotations(make_pod(cpu="1"), lacks="uid affinity containers"),
    )

    assert run_json("explain", "-f", pod_path, "--from", cluster)["pods"][0]["verdict"] == "fits"
    assert "podfit/" not in run_snapshot("--from", cluster)


def test_fixes_omit_provenance_annotations():
    node_shorthand = "a: disk=hdd; taints team=x:NoSchedule; allocatable cpu=1m,memory=1Gi"

    json_report = run_json(
        "explain", "-f", DATA_DIRECTORY / "describe-pod.txt", "--from", "-", input=node_shorthand
    )

    assert json_report["pods"][0]["fixes"]
    assert not re.search("podfit[/:]", json.dumps(json_report))
