"""Every document is read, is known to be irrelevant, or is reported as skipped."""

import pytest

from tests.support import (
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

CLUSTER_CONFIG = make_manifest("ClusterConfig", "trial", api_version="eksctl.io/v1alpha5")
IRRELEVANT = [
    make_manifest("ServiceAccount", "web"),
    make_manifest("Certificate", "web", api_version="cert-manager.io/v1"),
]


@pytest.fixture
def cluster_flags(tmp_path):
    return "--from", write_objects(tmp_path / "nodes.json", make_node("n1")), "--complete"


@pytest.mark.parametrize("kind", ["list", "LIST", "Lsit", "deploymentlist"])
def test_items_are_read_under_any_kind(kind, cluster_flags, tmp_path):
    items = [make_workload(name="large", template=make_pod(cpu="30"))]
    path = write_objects(
        tmp_path / "app.yaml", make_workload(), {"apiVersion": "v1", "kind": kind, "items": items}
    )

    assert run_cli("plan", "-f", path, *cluster_flags).exit_code == 1


@pytest.mark.parametrize("file_name", ["extra.json", "extra.yaml"])
@pytest.mark.parametrize("flag", ["-f", "--from"])
def test_unread_custom_kind_is_reported(flag, file_name, cluster_flags, tmp_path):
    extra_path = write_objects(tmp_path / file_name, CLUSTER_CONFIG, *IRRELEVANT)
    path = write_objects(tmp_path / "app.yaml", make_workload())

    report = run_json("plan", "-f", path, flag, extra_path, *cluster_flags)

    assert [entry["kind"] for entry in report["passed_over"]] == ["ClusterConfig"]


@pytest.mark.parametrize("command", ["plan", "explain"])
@pytest.mark.parametrize(
    ("document", "expected_code"),
    [
        ({"tolerationz": [{"operator": "Exists"}]}, 1),
        ({"nodeselector": {"pool": "web"}}, 1),
        (make_workload(name="other") | {"kind": "deployment"}, 1),
        (make_manifest("Ingres", "web", api_version="networking.k8s.io/v1"), 2),
        (make_manifest("HelmRelease", "db", api_version="helm.toolkit.fluxcd.io/v2", spec={}), 3),
    ],
)
def test_near_miss_or_unevaluated_document_does_not_pass(
    command, document, expected_code, cluster_flags, tmp_path
):
    path = write_objects(tmp_path / "app.yaml", make_workload(), document)

    assert run_cli(command, "-f", path, *cluster_flags).exit_code == expected_code


def test_misspelled_first_key_of_a_fragment_is_an_error():
    report = run_json("lint", "-", input="afinity:\n  nodeAffinity: {a: b}\n")

    assert [(f["rule"], f["severity"]) for f in report["findings"]] == [("unknown-field", "error")]


@pytest.mark.parametrize("command", ["plan", "explain"])
def test_unrendered_chart_in_a_directory_is_undecided(command, cluster_flags, tmp_path):
    (templates := tmp_path / "app/chart/templates").mkdir(parents=True)
    (templates.parent / "Chart.yaml").write_text("name: chart\n")
    (templates / "web.yaml").write_text("replicas: {{ .Values.replicas }}\n")
    write_objects(tmp_path / "app/web.yaml", make_workload())

    assert run_cli(command, "-f", tmp_path / "app", *cluster_flags).exit_code == 3
