"""Tests for the pod selection, input sources and exit codes of `podfit explain`."""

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

CLUSTER = [
    make_node("a"),
    make_pod("running", "shop", nodeName="a"),
    make_pod("done", "shop", status={"phase": "Succeeded"}),
    make_pod("web", "shop", labels={"app": "web", "tier": "front"}),
    make_pod("db", "shop", labels={"app": "db"}),
    make_pod("web", "blog", labels={"app": "web"}),
    make_pod("cron"),
    make_workload("Deployment", "api", "shop"),
]


@pytest.fixture
def cluster(tmp_path):
    return write_objects(tmp_path / "cluster.json", *CLUSTER)


def list_selected_names(*args, **stdin):
    return [pod_result["name"] for pod_result in run_json("explain", *args, **stdin)["pods"]]


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("", "blog/web default/cron shop/db shop/web"),
        ("-A", "blog/web default/cron shop/db shop/web"),
        ("-n shop", "shop/db shop/web"),
        ("-n empty", ""),
        ("cron", "default/cron"),
        ("db", "shop/db"),
        ("web db -n shop", "shop/web shop/db"),
        ("web -A", "blog/web shop/web"),
        ("pod/web -n blog", "blog/web"),
        ("running -n shop", "shop/running"),
        ("deploy/api -n shop", "shop/api"),
        ("deployments.apps/api", "shop/api"),
        ("-l app=web", "blog/web shop/web"),
        ("-l app=web -n shop", "shop/web"),
        ("-l app,tier!=front", "blog/web shop/db"),
        ("-l !app", "default/cron"),
    ],
)
def test_names_and_flags_select_pods(cluster, args, expected):
    assert list_selected_names(*args.split(), "--from", cluster) == expected.split()


def test_selector_supports_set_based_requirements(cluster):
    assert list_selected_names("-l", "app in (db, cache),!tier", "--from", cluster) == ["shop/db"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("web", "there is one in blog and shop: add -n"),
        ("db -n blog", 'no Pod "db" in namespace blog; there is one in shop'),
        ("crom", 'did you mean "cron"?'),
        ("shop/web", "write: web -n shop"),
        ("deploy api", "write deploy/NAME"),
        ("sts/db", "it has none at all: kubectl get nodes,pods,"),
        ("-l app=(", "is not a label selector"),
        ("cron -l app=web", "names or -l, not both"),
        ("cron --node z", 'no node "z"'),
        ("-f - --from -", "only once"),
    ],
)
def test_invalid_selection_exits_2_with_message(cluster, args, message):
    result = run_cli("explain", *args.split(), "--from", cluster)

    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("args", "expected"),
    [
        ("", "default/one default/two"),
        ("-n shop", "shop/one shop/two"),
        ("two", "default/two"),
        ("-l app=one", "default/one"),
    ],
)
def test_file_flag_selects_manifests_instead_of_pending_pods(cluster, tmp_path, args, expected):
    settings = make_manifest("ConfigMap", "settings")
    labeled_pod = make_pod("one", labels={"app": "one"})
    file = write_objects(tmp_path / "app.yaml", labeled_pod, settings, make_workload(name="two"))

    assert list_selected_names("-f", file, *args.split(), "--from", cluster) == expected.split()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (make_pod("one", "blog"), "is not in the namespace that -n gives"),
        (make_manifest("ConfigMap", "settings"), "standard input: has no pod or workload"),
    ],
)
def test_file_without_selectable_pod_is_rejected(cluster, tmp_path, content, message):
    text = write_objects(tmp_path / "app.yaml", content).read_text()

    result = run_cli("explain", "-f", "-", "-n", "shop", "--from", cluster, input=text)

    assert result.exit_code == 2
    assert message in result.stderr


def test_either_input_can_be_standard_input(cluster, tmp_path):
    file = write_objects(tmp_path / "one.yaml", make_pod("one"))

    assert list_selected_names("-f", "-", "--from", cluster, input=file.read_text()) == [
        "default/one"
    ]
    assert list_selected_names("cron", "--from", "-", input=cluster.read_text()) == ["default/cron"]


def test_directory_is_searched_recursively_for_json_and_yaml(tmp_path):
    (tmp_path / "deep").mkdir()
    write_objects(tmp_path / "one.json", make_pod("one"))
    write_objects(tmp_path / "deep" / "two.yml", make_pod("two"))
    (tmp_path / "notes.md").write_text("not: [yaml")

    assert list_selected_names("--from", tmp_path) == ["default/one", "default/two"]
    assert list_selected_names("-f", tmp_path / "deep", "--from", tmp_path) == ["default/two"]


def test_later_source_overrides_duplicate_object(cluster, tmp_path):
    later = write_objects(
        tmp_path / "later.yaml", make_node("a", unschedulable=True), make_node("b")
    )

    [pod_result] = run_json("explain", "cron", "--from", cluster, "--from", later)["pods"]

    assert [fit["node"] for fit in pod_result["fits"]] == ["b"]
    assert pod_result["total_nodes"] == 2


def test_pending_pods_do_not_share_free_capacity(tmp_path):
    file = write_objects(
        tmp_path / "all.yaml", make_node("a"), make_pod("one", cpu="3"), make_pod("two", cpu="3")
    )

    results = run_json("explain", "--from", file, "--complete")["pods"]

    assert [pod_result["verdict"] for pod_result in results] == ["fits", "pending"]


POD_FIELDS_BY_VERDICT = {
    "fits": {},
    "preempts": {"cpu": "4", "priorityClassName": "system-node-critical"},
    "may-fit": {"runtimeClassName": "absent"},
    "pending": {"cpu": "5"},
    "gated": {"schedulingGates": [{"name": "example.com/quota"}]},
    "invalid": {"cpu": "plenty"},
}


@pytest.mark.parametrize(
    ("verdicts", "status"),
    [
        (["fits"], 0),
        (["preempts"], 0),
        (["pending"], 1),
        (["gated"], 1),
        (["invalid"], 1),
        (["fits", "may-fit"], 3),
        (["may-fit", "pending"], 1),
    ],
)
def test_exit_code_reflects_worst_verdict(cluster, tmp_path, verdicts, status):
    file = write_objects(
        tmp_path / "pods.yaml",
        *(make_pod(name, **POD_FIELDS_BY_VERDICT[name]) for name in verdicts),
    )
    args = "explain", "-f", file, "--from", cluster

    assert [pod_result["verdict"] for pod_result in run_json(*args)["pods"]] == verdicts
    assert run_cli(*args).exit_code == run_cli(*args, "-o", "json").exit_code == status
