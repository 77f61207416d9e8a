"""Directory inputs: support bundles, must-gathers, archives, charts and kustomizations."""

import json
import shutil

import pytest
import yaml

import podfit
from tests.support import (
    SHOP_CLUSTER_PATH,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
)

DEPLOYMENT_YAML = yaml.safe_dump(make_workload())
HELM_TEMPLATE = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: {{ .Release.Name }}\n"
CHART_FILES = {
    "Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
    "values.yaml": "nodeSelector: {}\n",
    "templates/web.yaml": HELM_TEMPLATE,
}


def make_typed_list(kind, *items):
    return {"apiVersion": "v1", "kind": f"{kind}List", "items": items}


def make_running_pod(namespace):
    return make_pod("db", namespace, uid=namespace, nodeName="a", status={"phase": "Running"})


BUNDLE_FILES = {
    "version.yaml": "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\nspec: {}\n",
    "analysis.json": [{"name": "node.count", "labels": {"iconKey": "a"}}],
    "cluster-info/cluster_version.json": {"info": {"major": "1"}, "string": "v1.34.1"},
    "cluster-resources/nodes.json": make_typed_list("Node", make_node("a")),
    "cluster-resources/nodes-errors.json": "null",
    "cluster-resources/resources.json": [{"groupVersion": "v1", "resources": [{"kind": "Pod"}]}],
    "cluster-resources/pods/shop.json": make_typed_list("Pod", make_running_pod("shop")),
    "cluster-resources/pods/kube-system.json": make_typed_list(
        "Pod", make_running_pod("kube-system")
    ),
    "cluster-resources/pods/kube-public.json": make_typed_list("Pod"),
    "cluster-resources/pods/logs/shop/db/app.log": b"\xff\x00",
    "execution-data/summary.txt": "==== Collectors summary ====\nnodes (S) : 3ms\n",
    "host/sysctl.txt": "dsn: host=db\n",
    "helm/values.yaml": "affinity: {}\n",
    "logs/app.txt": yaml.safe_dump(make_node("logged")),
    "core.json": b"\x00\x05\x16\x07\xff\xfe\x80",
    "__MACOSX/cluster-resources/._nodes.json": b"\x00\x05\x16\x07\xff",
    "cluster-resources/pods/._shop.json": b"\x00\x05\x16\x07\xff",
}


def write_directory(root, files):
    for name, content in files.items():
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return root


def explain_new_pod(path):
    return podfit.explain(make_pod("new", "shop"), podfit.load(path))


def test_support_bundle_loads_and_skips_unrelated_files(tmp_path):
    bundle = write_directory(tmp_path, BUNDLE_FILES)
    (bundle / "loop").symlink_to(bundle)
    (bundle / "self.json").symlink_to("self.json")

    explanation = explain_new_pod(bundle)
    [line] = run_cli("drift", "-A", "--from", bundle).stderr.splitlines()

    assert (explanation.verdict, explanation.total_nodes) == ("fits", 1)
    assert "Passed over" in line
    assert {skipped["file"] for skipped in run_json("drift", "--from", bundle)["passed_over"]} >= {
        str(bundle / name) for name in ("analysis.json", "core.json", "host/sysctl.txt")
    }


@pytest.mark.parametrize(
    "extra_files",
    [
        {"cluster-resources/pods-errors.json": {"billing": "forbidden"}},
        {"cluster-resources/pods/billing.json": ""},
        {"cluster-resources/nodes-errors.json": ["timed out"]},
        {"more/pods.json.zst": b"\x28\xb5\x2f\xfd"},
    ],
)
def test_unreadable_node_or_pod_file_downgrades_verdict_to_may_fit(tmp_path, extra_files):
    explanation = explain_new_pod(write_directory(tmp_path, BUNDLE_FILES | extra_files))

    assert explanation.verdict == "may-fit"
    assert "passed over may hide" in explanation.unchecked[0].what


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(make_typed_list("Pod", make_running_pod("billing")), indent=1)[:150],
        make_typed_list("Node", make_node("b", cpu="lots")),
        {"apiVersion": "v1", "metadata": {"name": "b"}},
    ],
)
def test_malformed_object_in_bundle_is_rejected(tmp_path, content):
    with pytest.raises(podfit.InputError, match=r"other\.json, line"):
        podfit.load(write_directory(tmp_path, BUNDLE_FILES | {"other.json": content}))


def test_legacy_bundle_kinds_are_inferred_from_paths(tmp_path):
    def make_untyped_items(obj):
        return [{key: obj[key] for key in obj if key not in ("apiVersion", "kind")}]

    legacy_files = {
        "cluster-resources/nodes.json": make_untyped_items(make_node("a")),
        "cluster-resources/pods/shop.json": make_untyped_items(make_running_pod("shop")),
        "cluster-resources/ingress/shop.json": make_untyped_items(
            make_manifest("Ingress", "web", spec={})
        ),
    }

    assert explain_new_pod(write_directory(tmp_path, BUNDLE_FILES | legacy_files)).verdict == "fits"


@pytest.mark.parametrize("archive_format", ["gztar", "zip"])
def test_archive_is_rejected(tmp_path, archive_format):
    archive = shutil.make_archive(
        tmp_path / "bundle", archive_format, write_directory(tmp_path / "in", BUNDLE_FILES)
    )

    with pytest.raises(podfit.InputError, match="is an archive; unpack it"):
        podfit.load(archive)


def test_must_gather_has_partial_namespace_coverage(tmp_path):
    files = {
        "timestamp": "2026-12-28",
        "event-filter.html": "<html>",
        "image/etcd_info/member_list.json": {"header": {}, "members": []},
        "image/cluster-scoped-resources/core/nodes/a.yaml": yaml.safe_dump(make_node("a")),
    }
    for name in ("openshift-dns", "kube-system"):
        files[f"image/namespaces/{name}/{name}.yaml"] = yaml.safe_dump(
            make_manifest("Namespace", name)
        )
        files[f"image/namespaces/{name}/core/pods.yaml"] = "---\n" + yaml.safe_dump(
            json.loads(json.dumps(make_typed_list("Pod", make_running_pod(name))))
        )

    explanation = explain_new_pod(write_directory(tmp_path, files))

    assert explanation.verdict == "may-fit"
    assert "the pods of kube-system and openshift-dns only" in explanation.unchecked[0].what


@pytest.mark.parametrize("command", [("explain", "--from", SHOP_CLUSTER_PATH, "-f"), ("lint",)])
def test_chart_error_suggests_helm_template(tmp_path, command):
    result = run_cli(*command, write_directory(tmp_path / "shop", CHART_FILES))

    assert result.exit_code == 2
    assert f"needs rendering first: pipe helm template {tmp_path / 'shop'} into" in result.stderr


def test_repository_loads_manifests_and_reports_unrendered_directories(tmp_path):
    files = {f"chart/{name}": content for name, content in CHART_FILES.items()} | {
        "base/web.yaml": DEPLOYMENT_YAML,
        "base/kustomization.yaml": "resources: [web.yaml]\n",
        "prod/kustomization.yaml": "resources: [../base]\npatches: [{path: more.yaml}]\n",
        "prod/more.yaml": "kind: Deployment\nmetadata: {name: web}\nspec: {replicas: 3}\n",
        "compose.yaml": "services: {web: {image: a}}\nvolumes: {data: {}}\n",
        "package.json": {"name": "shop"},
    }

    json_report = run_json(
        "explain", "--from", SHOP_CLUSTER_PATH, "-f", write_directory(tmp_path, files)
    )

    assert [explanation["name"] for explanation in json_report["pods"]] == ["default/web"]
    assert [skipped["render"] for skipped in json_report["passed_over"] if skipped["render"]] == [
        f"helm template {tmp_path / 'chart'}",
        f"kubectl kustomize {tmp_path / 'prod'}",
    ]
    overlay_result = run_cli("explain", "--from", SHOP_CLUSTER_PATH, "-f", tmp_path / "prod")
    assert f"pipe kubectl kustomize {tmp_path / 'prod'} into" in overlay_result.stderr
