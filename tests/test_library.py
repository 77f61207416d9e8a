"""The library API, called with dicts, paths and Kubernetes client objects."""

import copy
import dataclasses
import json
import pickle
from datetime import UTC, datetime

import pytest
from kubernetes import client

import podfit
from tests.support import (
    ROOT,
    SHOP_CLUSTER_PATH,
    load_objects,
    make_container,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

# A Kubernetes client's to_dict() has snake_case fields, None for those not set, and datetimes.
METADATA = {
    "name": "web",
    "namespace": "shop",
    "labels": {"app": "web"},
    "annotations": None,
    "creation_timestamp": datetime(2026, 1, 5, tzinfo=UTC),
    "deletion_timestamp": None,
}
APP_CONTAINER = {"name": "app", "image": "example/app:1", "resources": None, "ports": None}
SSD_TERM = {"match_expressions": [{"key": "diskType", "operator": "In", "values": ["ssd"]}]}
CACHE_AFFINITY_TERM = {
    "topology_key": "kubernetes.io/hostname",
    "label_selector": {"match_labels": {"app": "cache"}, "match_expressions": None},
}
REQUIRED = "required_during_scheduling_ignored_during_execution"
PREFERRED = "preferred_during_scheduling_ignored_during_execution"


def make_client_pod_dict(**spec):
    spec = {
        "containers": [APP_CONTAINER],
        "affinity": None,
        "node_name": None,
        "overhead": None,
        **spec,
    }
    return {"api_version": None, "kind": None, "metadata": METADATA, "spec": spec, "status": None}


@pytest.fixture(scope="module")
def cluster():
    port = {"containerPort": 80, "hostPort": 80, "hostIP": "10.0.0.1"}
    cache = make_pod(
        "cache",
        "shop",
        labels={"app": "cache"},
        nodeName="b",
        containers=[make_container(ports=[port])],
    )
    return load_objects(make_node("a", cpu="8"), make_node("b", labels={"diskType": "ssd"}), cache)


def make_containers_with_host_port(host_ip):
    return [
        {**APP_CONTAINER, "ports": [{"container_port": 80, "host_port": 80, "host_ip": host_ip}]}
    ]


@pytest.mark.parametrize(
    ("spec", "expected_nodes"),
    [
        ({}, "ab"),
        ({"node_selector": {"diskType": "ssd"}}, "b"),
        ({"init_containers": [make_container("init", cpu="6")]}, "a"),
        ({"containers": make_containers_with_host_port("10.0.0.1")}, "a"),
        ({"containers": make_containers_with_host_port("10.0.0.2")}, "ab"),
        ({"affinity": {"node_affinity": {REQUIRED: {"node_selector_terms": [SSD_TERM]}}}}, "b"),
        (
            {"affinity": {"node_affinity": {PREFERRED: [{"weight": 9, "preference": SSD_TERM}]}}},
            "ba",
        ),
        (
            {"affinity": {"pod_anti_affinity": {REQUIRED: [CACHE_AFFINITY_TERM], PREFERRED: None}}},
            "a",
        ),
    ],
)
def test_snake_case_pod_fields_are_parsed(cluster, spec, expected_nodes):
    result = podfit.explain(make_client_pod_dict(**spec), cluster)

    assert (result.name, result.verdict) == ("shop/web", "fits")
    assert [fit.node for fit in result.fits] == list(expected_nodes)


def test_client_workload_requires_kind(cluster):
    template = make_client_pod_dict(node_selector={"diskType": "ssd"})
    spec = {"selector": {"match_labels": {"app": "web"}}, "template": template, "replicas": None}
    kindless_workload = {"api_version": None, "kind": None, "metadata": METADATA, "spec": spec}

    assert podfit.explain({**kindless_workload, "kind": "Deployment"}, cluster).fits[0].node == "b"
    with pytest.raises(podfit.InputError, match="has no kind"):
        podfit.explain(kindless_workload, cluster)


@pytest.mark.parametrize(
    "target", [None, "absent", make_node("a"), [make_pod("one"), make_pod("two")]]
)
def test_explain_requires_exactly_one_pod_or_workload(cluster, target):
    with pytest.raises(podfit.InputError):
        podfit.explain(target, cluster)


def test_explain_does_not_mutate_manifest_or_cluster(cluster):
    target = make_workload(template=make_pod(cpu="7"))
    original = copy.deepcopy(target)

    assert podfit.explain(target, cluster) == podfit.explain(target, cluster)
    assert target == original


def test_input_error_has_file_and_line(tmp_path):
    file = tmp_path / "nodes.yaml"
    file.write_text("kind: Node\nmetadata: {name: a}\nspec: []\n")

    with pytest.raises(podfit.InputError) as raised:
        podfit.load(file)

    assert (raised.value.file, raised.value.line) == (str(file), 3)


def test_event_parses_scheduler_message():
    (event,) = podfit.event("0/2 nodes are available: 2 Insufficient cpu.")
    assert (event.total_nodes, event.reasons[0].plugin) == (2, "NodeResourcesFit")


def test_result_supports_dataclasses_asdict():
    result = podfit.explain(
        make_pod(cpu="3"), load_objects(make_node("a"), make_node("b"), make_node("c", cpu="2"))
    )
    result_dict = dataclasses.asdict(result)
    assert [fit.node for fit in result_dict["fits"]] == ["a", "b"]
    assert result_dict["blocked"][0]["details"] == {"c": "the whole node has 2"}


SHOP_LIST = json.loads(SHOP_CLUSTER_PATH.read_text())


@pytest.fixture(scope="module")
def shop_cluster():
    return podfit.load(SHOP_CLUSTER_PATH)


@pytest.mark.parametrize(
    "sources",
    [
        [SHOP_LIST],
        [SHOP_LIST["items"]],
        SHOP_LIST["items"],
        [[SHOP_CLUSTER_PATH]],
        [SHOP_CLUSTER_PATH, SHOP_LIST, None],
    ],
    ids=["List", "list", "each", "list of paths", "mixed"],
)
def test_parsed_objects_give_same_result_as_file(shop_cluster, sources):
    original = copy.deepcopy(sources)

    assert podfit.explain("checkout", podfit.load(*sources)) == podfit.explain(
        "checkout", shop_cluster
    )
    assert sources == original


def make_client_pod(name, cpu, **spec):
    resources = client.V1ResourceRequirements(requests={"cpu": cpu})
    containers = [client.V1Container(name="app", image="app", resources=resources)]
    return client.V1Pod(
        metadata=client.V1ObjectMeta(name=name, namespace="shop", uid=name),
        spec=client.V1PodSpec(containers=containers, **spec),
    )


def test_load_accepts_client_objects_and_lists():
    status = client.V1NodeStatus(allocatable={"cpu": "4", "pods": "9"})
    nodes = (client.V1Node(metadata=client.V1ObjectMeta(name=name), status=status) for name in "ab")
    pods = client.V1PodList(
        items=[make_client_pod("db", "3", node_name="a"), make_client_pod("web", "2")]
    )

    cluster = podfit.load(nodes, pods, complete=True)

    for target in ("web", make_client_pod("new", "2")):
        assert [fit.node for fit in podfit.explain(target, cluster).fits] == ["b"]
    assert podfit.lint(pods.items).workloads == ["Pod/shop/db", "Pod/shop/web"]


@pytest.mark.parametrize(
    ("sources", "expected_message"),
    [
        ((), "nothing to load"),
        (([],), "nothing to load"),
        ((7,), "not int"),
        (({"metadata": {"name": "a"}},), "has no kind"),
        ((client.V1PodList(items=[], metadata=client.V1ListMeta(_continue="x")),), "one page"),
    ],
)
def test_load_rejects_unusable_sources(sources, expected_message):
    with pytest.raises(podfit.InputError, match=expected_message):
        podfit.load(*sources)


def test_explain_resolves_pod_or_workload_by_name():
    cluster = load_objects(
        make_node("a"),
        make_pod("web", "shop"),
        make_pod("web", "blog"),
        make_workload(namespace="shop"),
    )

    def resolve_target(name, **options):
        result = podfit.explain(name, cluster, **options)
        return result.kind, result.name

    assert (
        resolve_target("blog/web")
        == resolve_target("pod/web", namespace="blog")
        == ("Pod", "blog/web")
    )
    assert (
        resolve_target("deploy/web")
        == resolve_target("shop/deploy/web")
        == ("Deployment", "shop/web")
    )
    assert resolve_target(make_pod("new"), namespace="blog") == ("Pod", "blog/new")
    with pytest.raises(podfit.InputError, match="there is one in blog and shop"):
        resolve_target("web")


@pytest.mark.parametrize(
    ("key", "value"),
    [("drain", "node-a"), ("lose", "zone=east"), ("survive", "zone")],
)
def test_plan_treats_string_as_single_item_list(key, value):
    cluster = load_objects(
        make_node("node-a", labels={"zone": "east"}), make_node("b", labels={"zone": "west"})
    )

    string_result, list_result = (
        podfit.plan(cluster=cluster, **{key: argument}) for argument in (value, [value])
    )

    assert string_result == list_result
    assert string_result.outages


def test_lint_ignore_accepts_single_rule_name():
    target = make_pod(cpu="500")
    [finding] = podfit.lint(target).findings

    assert podfit.lint(target, ignore=finding.rule) == podfit.lint(target, ignore=[finding.rule])
    assert podfit.lint(target, ignore=finding.rule).findings == []


OPTIONS = {"options": [{"name": "less", "changes": [{"patch": {"spec": {"affinity": None}}}]}]}
MESSAGE = "0/2 nodes are available: 2 Insufficient cpu."
ZONE = "topology.kubernetes.io/zone"
LIBRARY_CALLS = {
    "explain checkout -n shop": lambda cluster: podfit.explain("shop/checkout", cluster),
    "try checkout --options OPTIONS": lambda cluster: podfit.try_options(
        "checkout", cluster, OPTIONS
    ),
    "lint MANIFEST": lambda cluster: podfit.lint(make_workload(), cluster=cluster),
    f"plan --survive {ZONE}": lambda cluster: podfit.plan(cluster=cluster, survive=ZONE),
    "drift": podfit.drift,
    "capacity": podfit.capacity,
    "event": lambda _: podfit.event(MESSAGE),
}


@pytest.mark.parametrize("command", LIBRARY_CALLS)
def test_result_json_and_text_match_cli_output(shop_cluster, tmp_path, command):
    files = {"OPTIONS": OPTIONS, "MANIFEST": make_workload()}
    arguments = [
        write_objects(tmp_path / word, files[word]) if word in files else word
        for word in command.split()
    ]
    arguments += [] if command == "event" else ["--from", SHOP_CLUSTER_PATH]
    cli_report = run_json(*arguments, input=MESSAGE)

    result = LIBRARY_CALLS[command](shop_cluster)

    assert result.to_dict() == (cli_report["pods"][0] if arguments[0] == "explain" else cli_report)
    assert f"{result}\n" == f"{result.to_text()}\n" == run_cli(*arguments, input=MESSAGE).stdout


def test_single_event_supports_to_dict_and_str():
    events = podfit.event(MESSAGE)

    assert [events[0].to_dict()] == events.to_dict()["events"]
    assert str(events[0]) == str(events)


def test_result_supports_pickle_deepcopy_and_replace(shop_cluster):
    result = podfit.drift(shop_cluster)

    assert str(pickle.loads(pickle.dumps(result))) == str(copy.deepcopy(result)) == str(result)
    assert dataclasses.replace(result, checked=0).to_dict()["checked"] == 0


def test_documented_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    example = (ROOT / "docs" / "library.md").read_text().split("```python")[1].partition("```")[0]

    exec(example)

    verdict, _, headline, *_ = capsys.readouterr().out.splitlines()
    assert (verdict, headline) == ("pending", "shop/checkout is Pending: none of 5 nodes fits.")
