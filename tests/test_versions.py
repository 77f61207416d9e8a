"""Detection and reporting of a cluster's Kubernetes version."""

import json
import re

import pytest

import podfit
from tests.support import (
    DATA_DIRECTORY,
    ROOT,
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)


def make_versioned_node(name, version):
    versioned_node = make_node(name, taints=["gpu=yes:NoSchedule"])
    versioned_node["status"]["nodeInfo"] = {"kubeletVersion": version}
    return versioned_node


@pytest.fixture
def pod_path(tmp_path):
    return write_objects(tmp_path / "pod.yaml", make_pod())


@pytest.fixture
def mixed_version_nodes_path(tmp_path):
    kubelet_versions = "v1.30.14-eks-113cf36", "v1.31.4-eks-aeac579", "fake"
    return write_objects(
        tmp_path / "nodes.json",
        *(
            make_versioned_node(f"n{index}", version)
            for index, version in enumerate(kubelet_versions)
        ),
    )


def test_version_defaults_to_newest_kubelet(mixed_version_nodes_path, pod_path):
    arguments = "explain", "-f", pod_path, "--from", mixed_version_nodes_path, "--complete"
    json_report = run_json(*arguments)

    assert json_report["kubernetes"] == {
        "version": "1.31.4",
        "source": "kubelets",
        "stated": "1.31.4",
    }
    assert (
        "3 node(s) had untolerated taint {gpu: yes}. preemption:" in json_report["pods"][0]["event"]
    )
    assert run_cli(*arguments).stdout.endswith(
        "Judged as Kubernetes 1.31.4, the newest kubelet's version.\n"
    )


def test_default_version_is_reported_when_input_has_none(tmp_path, pod_path):
    arguments = (
        "explain",
        "-f",
        pod_path,
        "--from",
        write_objects(tmp_path / "nodes.json", make_node("a")),
    )

    assert run_json(*arguments)["kubernetes"] == {
        "version": "1.34.3",
        "source": "default",
        "stated": None,
    }
    assert "Kubernetes 1.34.3, since the input gives no version" in normalize_whitespace(
        run_cli(*arguments).stdout
    )


@pytest.mark.parametrize(
    "name", ["describe-nodes.txt", "nodes-wide-show-labels.txt", "nodes-no-headers.txt"]
)
def test_version_is_read_from_kubectl_text_output(name, pod_path):
    text = (DATA_DIRECTORY / name).read_text().replace("v1.34.3", "v1.32.9-gke.1108000")

    json_report = run_json("explain", "-f", pod_path, "--from", "-", input=text)

    assert json_report["kubernetes"] == {
        "version": "1.32.9",
        "source": "kubelets",
        "stated": "1.32.9",
    }


def test_version_precedence_is_option_then_snapshot_then_kubelets(
    mixed_version_nodes_path, pod_path
):
    snapshot = run_cli(
        "snapshot", "--from", mixed_version_nodes_path, "--kubernetes-version", "1.32.3"
    ).stdout
    second_snapshot = run_cli("snapshot", "--from", "-", input=snapshot).stdout

    def get_version_and_source(*flags):
        json_report = run_json(
            "explain", "-f", pod_path, "--from", "-", *flags, input=second_snapshot
        )
        return json_report["kubernetes"]["version"], json_report["kubernetes"]["source"]

    assert get_version_and_source() == ("1.32.3", "snapshot")
    assert get_version_and_source("--kubernetes-version", "v1.29") == ("1.29", "option")


def test_snapshot_preserves_kubelet_versions(mixed_version_nodes_path, pod_path):
    snapshot = run_cli("snapshot", "--from", mixed_version_nodes_path).stdout

    assert "kubernetes" not in json.loads(snapshot)["podfit"]
    assert (
        run_json("explain", "-f", pod_path, "--from", "-", input=snapshot)["kubernetes"]["version"]
        == "1.31.4"
    )


@pytest.mark.parametrize("command", ["explain", "plan", "capacity", "drift", "lint"])
def test_every_command_accepts_and_reports_version_option(
    command, mixed_version_nodes_path, pod_path
):
    files = {"drift": (), "lint": (pod_path,)}.get(command, ("-f", pod_path))
    arguments = command, *files, "--from", mixed_version_nodes_path, "--kubernetes-version", "1.33"

    assert run_json(*arguments)["kubernetes"]["version"] == "1.33"
    assert "Judged as Kubernetes 1.33, the version that you chose." in run_cli(*arguments).stdout


@pytest.mark.parametrize(("stated", "nearest"), [("1.27.3", "1.29"), ("1.38.1", "1.36")])
def test_unsupported_version_is_clamped_to_nearest_supported(
    stated, nearest, mixed_version_nodes_path, pod_path
):
    text = run_cli(
        "explain",
        "-f",
        pod_path,
        "--from",
        mixed_version_nodes_path,
        "--kubernetes-version",
        stated,
    ).stdout

    assert (
        f"as Kubernetes {nearest}, the nearest that podfit knows to {stated},"
        in normalize_whitespace(text)
    )


def test_malformed_version_is_rejected(pod_path):
    result = run_cli("lint", pod_path, "--kubernetes-version", "latest")

    assert result.exit_code == 2
    assert '"latest" is not a Kubernetes version' in result.stderr
    with pytest.raises(podfit.InputError, match="not a Kubernetes version"):
        load_objects(version="31")


@pytest.mark.parametrize(
    ("version", "expected_text"),
    [("1.34.1", "taint {gpu: yes}."), ("1.34.2", "taint(s)."), ("1.34", "taint(s).")],
)
def test_event_message_depends_on_patch_version(version, expected_text):
    cluster = load_objects(make_versioned_node("a", f"v{version}"))

    assert (
        f"had untolerated {expected_text} no new claims"
        in podfit.explain(make_pod(), cluster).event
    )


def list_findings(version, *objects):
    lint_findings = podfit.lint(
        *objects, cluster=load_objects(complete=False, version=version)
    ).findings
    return [(finding.rule, finding.message) for finding in lint_findings]


def test_lint_reports_pod_field_dropped_by_version():
    deployment = make_workload(
        template=make_pod(resources={"requests": {"cpu": "2", "memory": "1Gi"}})
    )

    assert list_findings("1.34", deployment) == []
    assert list_findings("1.33", deployment) == [
        (
            "dropped-field",
            "spec.resources: Kubernetes 1.33 drops this field, "
            "so the pod asks only for what its containers request",
        )
    ]


def test_lint_reports_pvc_field_dropped_by_version():
    claim = make_manifest(
        "PersistentVolumeClaim", "data", spec={"volumeAttributesClassName": "fast"}
    )

    assert [rule for rule, _ in list_findings("1.33", claim)] == ["dropped-field"]


def test_lint_reports_value_rejected_by_newer_version():
    term = {"matchExpressions": [{"key": "team", "operator": "In", "values": ["not valid"]}]}
    required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
    invalid_pod = make_pod(affinity={"nodeAffinity": required})

    assert "invalid" not in dict(list_findings("1.32", invalid_pod))
    assert "invalid" in dict(list_findings("1.33", invalid_pod))


def test_restart_all_containers_requires_declared_node_feature():
    capable_node = make_node("able")
    capable_node["status"]["declaredFeatures"] = ["RestartAllContainersOnContainerExits"]
    rule = {"action": "RestartAllContainers", "exitCodes": {"operator": "In", "values": [88]}}
    target = make_pod()
    target["spec"]["containers"][0] |= {"restartPolicy": "Never", "restartPolicyRules": [rule]}

    def explain_with_version(version):
        return podfit.explain(
            target, load_objects(capable_node, make_node("older"), version=version)
        )

    assert [fit.node for fit in explain_with_version("1.36").fits] == ["able"]
    assert explain_with_version("1.35").verdict == "invalid"
    assert [fit.node for fit in explain_with_version("1.34").fits] == ["able", "older"]


def test_pod_level_downsize_in_progress_counts_old_requests():
    status = {"resources": {"requests": {"cpu": "3"}}, "allocatedResources": {"cpu": "1"}}
    resizing_pod = make_pod(
        "old", uid="1", nodeName="a", resources={"requests": {"cpu": "1"}}, status=status
    )
    cluster = load_objects(make_node("a", cpu="4"), resizing_pod, version="1.36")

    assert podfit.explain(make_pod(cpu="2"), cluster).verdict == "pending"


def test_web_ui_lists_every_supported_version():
    html = (ROOT / "src/podfit/web/static/index.html").read_text()
    listed_versions = re.findall(r"<option>(1\.\d+)</option>", html)
    candidates = [f"1.{minor}" for minor in range(50, 20, -1)]

    assert listed_versions == [
        version for version in candidates if str(load_objects(version=version).version) == version
    ]


def test_legacy_event_without_reasons_reports_missing_node():
    text = (
        "0/3 nodes are available: preemption: 0/3 nodes are available: "
        "3 Preemption is not helpful for scheduling."
    )

    (event,) = podfit.event(text)

    assert "tied to a node that is gone" in event.summary
    assert event.preemption
