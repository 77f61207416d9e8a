"""Input coverage by kind and namespace, and its effect on verdicts."""

import json

import pytest

from podfit.kube.store.missing_inputs import GET_CLUSTER
from tests.support import (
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


def make_owned_pod(name, namespace, node_name):
    owned_pod = make_pod(name, namespace, labels={"app": name}, uid=name, nodeName=node_name)
    owner = {"kind": "ReplicaSet", "name": name, "uid": f"rs-{name}", "controller": True}
    owned_pod["metadata"]["ownerReferences"] = [owner]
    return owned_pod


def make_pdb(namespace):
    spec = {"maxUnavailable": 1, "selector": {"matchLabels": {"app": "other"}}}
    return make_manifest("PodDisruptionBudget", "b", namespace, api_version="policy/v1", spec=spec)


def make_list(*objects, kind="List"):
    return {"apiVersion": "v1", "items": objects, "kind": kind}


NODES = make_node("a"), make_node("b")
WEB_POD, DNS_POD = make_owned_pod("web", "shop", "a"), make_owned_pod("dns", "kube-system", "b")
CLUSTER = make_list(*NODES, WEB_POD, DNS_POD)
PDB_CASES = {
    "none": ([CLUSTER], 3),
    "with the pods": ([make_list(*NODES, WEB_POD, DNS_POD, make_pdb("kube-system"))], 0),
    "of another namespace": ([CLUSTER, make_list(make_pdb("kube-system"))], 3),
    "of two others, one by one": ([CLUSTER, make_list(make_pdb("x")), make_list(make_pdb("z"))], 3),
    "of two others, in no list": ([CLUSTER, make_pdb("x"), make_pdb("z")], 3),
    "of two others, in one list": ([CLUSTER, make_list(make_pdb("x"), make_pdb("z"))], 0),
    "of the pods to evict": ([CLUSTER, make_list(make_pdb("shop"))], 0),
    "a typed empty list": ([CLUSTER, make_list(kind="PodDisruptionBudgetList")], 0),
    "an untyped empty list": ([CLUSTER, make_list()], 3),
}


@pytest.mark.parametrize("input_format", ["files", "one.json", "one.yaml", "snapshot"])
@pytest.mark.parametrize(("documents", "expected_exit_code"), PDB_CASES.values(), ids=PDB_CASES)
def test_drain_requires_pdb_coverage_of_evicted_namespaces(
    documents, expected_exit_code, input_format, tmp_path
):
    if input_format == "one.json":
        (tmp_path / input_format).write_text("\n".join(map(json.dumps, documents)))
    elif input_format == "one.yaml":
        write_objects(tmp_path / input_format, *documents)
    else:
        for index, document in enumerate(documents):
            (tmp_path / f"{index}.json").write_text(json.dumps(document))
    snapshot = (
        run_cli("snapshot", "--from", tmp_path).stdout if input_format == "snapshot" else None
    )

    result = run_cli(
        "plan", "--drain", "a", "--from", "-" if snapshot else tmp_path, input=snapshot
    )

    assert result.exit_code == expected_exit_code
    assert ("budgets of shop are not in the input" in normalize_whitespace(result.stdout)) == bool(
        expected_exit_code
    )


def test_pdb_in_manifest_does_not_count_as_cluster_coverage(tmp_path):
    chart = write_objects(
        tmp_path / "chart.yaml", make_workload(name="new", namespace="shop"), make_pdb("shop")
    )
    arguments = "plan", "-f", chart, "--drain", "a", "--from", "-"

    assert run_cli(*arguments, input=json.dumps(CLUSTER)).exit_code == 3
    assert run_cli(*arguments, "--complete", input=json.dumps(CLUSTER)).exit_code == 0


def test_limit_range_coverage_is_per_namespace(tmp_path):
    cluster = write_objects(tmp_path / "cluster.json", *NODES, WEB_POD, DNS_POD)
    limit_range_path = write_objects(
        tmp_path / "ranges.json", make_manifest("LimitRange", "r", "shop")
    )

    def list_unchecked(namespace):
        pod_path = write_objects(tmp_path / "pod.yaml", make_pod("new", namespace))
        [explanation] = run_json(
            "explain", "-f", pod_path, "--from", cluster, "--from", limit_range_path
        )["pods"]
        assert explanation["verdict"] == "fits"
        return [entry["what"] for entry in explanation["unchecked"]]

    assert list_unchecked("shop") == ["a ResourceQuota or a default PriorityClass could apply"]
    assert list_unchecked("x") == [
        "a LimitRange, a ResourceQuota or a default PriorityClass could apply"
    ]


def test_drain_reports_missing_owner_templates():
    dump = json.dumps(make_list(*NODES, WEB_POD, DNS_POD, make_pdb("shop")))

    result = run_cli("plan", "--drain", "a", "--from", "-", input=dump)

    assert result.exit_code == 0
    assert "The current templates are unknown" in result.stdout
    assert result.stdout.count("kubectl get") == 1


@pytest.mark.parametrize(
    ("pods", "flags", "expected_exit_code"),
    [
        ((), (), 3),
        ((), ("--complete",), 0),
        ((WEB_POD,), (), 3),
        ((WEB_POD,), ("-n", "billing"), 3),
        ((WEB_POD,), ("-n", "shop"), 0),
        ((WEB_POD, DNS_POD), ("-n", "billing"), 0),
    ],
)
def test_no_pending_pods_result_requires_pod_coverage(pods, flags, expected_exit_code, tmp_path):
    arguments = "explain", *flags, "--from", write_objects(tmp_path / "cluster.json", *NODES, *pods)

    result = run_cli(*arguments)

    assert result.exit_code == expected_exit_code
    assert result.stdout.startswith("The input does not tell" if expected_exit_code else "No pod")
    commands = [entry["how"] for entry in run_json(*arguments)["unchecked"]]
    assert commands == ([GET_CLUSTER.render(None)] if expected_exit_code else [])


@pytest.mark.parametrize(
    "path", ["src/podfit/web/static/js/answer/placeholders.js", "docs/explain.md", "README.md"]
)
def test_web_ui_and_docs_show_same_dump_command_as_reports(path):
    assert GET_CLUSTER.render(None) in (ROOT / path).read_text()
