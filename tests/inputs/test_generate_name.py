"""An object with `generateName` is evaluated under a name that the API server could give it."""

import json
import re

import pytest
import yaml

import podfit
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

KINDS = ["Pod", "Job", "CronJob", "Deployment", "ReplicaSet", "StatefulSet", "DaemonSet"]


def make_object_with_prefix(kind, prefix="report-", cpu="3"):
    template = make_pod(cpu=cpu)
    job_spec = {"template": {"spec": {**template["spec"], "restartPolicy": "Never"}}}
    cron_spec = {"schedule": "@daily", "jobTemplate": {"spec": job_spec}}
    job_set_spec = {"replicatedJobs": [{"name": "a", "template": {"spec": job_spec}}]}
    objects = {
        "Pod": template,
        "Job": make_manifest(kind, "", api_version="batch/v1", spec=job_spec),
        "CronJob": make_manifest(kind, "", api_version="batch/v1", spec=cron_spec),
        "JobSet": make_manifest(
            kind, "", api_version="jobset.x-k8s.io/v1alpha2", spec=job_set_spec
        ),
    }
    obj = objects.get(kind) or make_workload(kind, template=template)
    return {**obj, "metadata": {"generateName": prefix}}


@pytest.fixture
def cluster_options(tmp_path):
    return "--from", write_objects(tmp_path / "cluster.yaml", make_node("n1")), "--complete"


@pytest.mark.parametrize("kind", [*KINDS, "JobSet"])
def test_every_command_accepts_generate_name(kind, tmp_path, cluster_options):
    path = write_objects(tmp_path / "object.yaml", make_object_with_prefix(kind, cpu="1"))

    assert run_cli("plan", "-f", path, *cluster_options).exit_code == 0
    assert run_cli("explain", "-f", path, *cluster_options).exit_code == 0
    assert run_cli("lint", path).exit_code == 0


@pytest.mark.parametrize("kind", [*KINDS, "JobSet"])
def test_objects_with_equal_prefix_are_distinct(kind, tmp_path, cluster_options):
    obj = make_object_with_prefix(kind)
    first, second = (write_objects(tmp_path / name, obj, obj) for name in ("a.yaml", "b.yaml"))

    workloads = run_json("plan", "-f", first, "-f", second, *cluster_options)["workloads"]

    assert [result["placed"] for result in workloads] == [1, 0, 0, 0]
    assert len(podfit.plan(obj, obj, cluster=load_objects(make_node("n1"))).workloads) == 2


@pytest.mark.parametrize("prefix_length", [57, 58, 59, 100])
def test_prefix_is_truncated_to_58_characters(prefix_length):
    plan = podfit.plan(
        make_object_with_prefix("Job", "a" * prefix_length), cluster=load_objects(make_node("n1"))
    )

    assert plan.verdict == "holds"
    expected = f"Job/default/a{{{min(prefix_length, 58)}}}[b-z2-9]{{5}}"
    assert re.fullmatch(expected, plan.workloads[0].name)


def test_cluster_file_keeps_pods_with_equal_prefix():
    bound_pod = {**make_pod(cpu="2", nodeName="n1"), "metadata": {"generateName": "web-"}}

    assert (
        podfit.explain(make_pod(), load_objects(make_node("n1"), bound_pod, bound_pod)).verdict
        == "pending"
    )


@pytest.mark.parametrize("kind", ["Pod", "Job"])
def test_corrected_manifest_keeps_generate_name(kind, tmp_path, cluster_options):
    path = write_objects(tmp_path / "object.yaml", make_object_with_prefix(kind, cpu="5"))

    corrected = run_cli("explain", "report-", "-f", path, *cluster_options, "--fix", "1").stdout

    assert yaml.safe_load(corrected)["metadata"] == {"generateName": "report-"}
    assert run_cli("explain", "-f", "-", *cluster_options, input=corrected).exit_code == 0
    assert run_json("plan", "-f", path, *cluster_options)["workloads"][0]["fixes"]


@pytest.mark.parametrize("serialize", [json.dumps, yaml.safe_dump])
@pytest.mark.parametrize("padding_size", [0, 4 * 1024**2])
def test_dump_of_any_size_keeps_pods_with_equal_prefix(serialize, padding_size, tmp_path):
    bound_pod = {**make_pod(nodeName="n1"), "metadata": {"generateName": "web-"}}
    dump = {"apiVersion": "v1", "items": [make_node("n1"), bound_pod, bound_pod], "kind": "List"}
    content = serialize(json.loads(json.dumps(dump))) + " " * padding_size
    paths = [tmp_path / "a", tmp_path / "b"]
    for path in paths:
        path.write_text(content)

    result = run_cli("snapshot", "--from", paths[0], "--from", paths[1])

    assert result.exit_code == 0, result.stderr
    names = {item["metadata"]["name"] for item in json.loads(result.stdout)["items"]} - {"n1"}
    assert len(names) == 4
    assert all(re.fullmatch("web-[b-z2-9]{5}", name) for name in names)
