"""The web UI's messages refer to its own inputs, and name the affected objects."""

import json
import re

import pytest

from podfit.web import site
from podfit.web.bridge import Bridge
from tests.support import make_manifest, make_node, make_pod, run_cli

QUERY_TYPES = ("explain", "plan", "try", "capacity", "maintenance", "drift")
TEXTS = {
    "nothing": "",
    "typed nodes": "a: disk=ssd\n",
    "dump": json.dumps({"kind": "List", "items": [make_node("a"), make_pod(uid="1", cpu="9")]}),
    "fragment": "nodeSelector: {disk: ssd}\n",
    "no kind": "spec:\n  colour: {blue: 1}\n",
    "manifest": json.dumps(make_pod(schedulerName="other")),
    "operator": json.dumps(
        make_manifest("Kafka", "bus", api_version="kafka.strimzi.io/v1beta2", spec={"kafka": {}})
    ),
    "template": "apiVersion: template.openshift.io/v1\nkind: Template\nparameters: [{name: CPU}]\n"
    f"objects: [{json.dumps(make_pod(cpu='${CPU}'))}]\n",
    "cloud": json.dumps({"AutoScalingGroups": [{"AutoScalingGroupName": "a", "MaxSize": 1}]}),
    "event": "0/6 nodes are available: 6 Too many pods.",
    "queue": "couldn't assign flavors to pod set main: insufficient unused quota for cpu in "
    "flavor default, 1 more needed",
    "options": "options:\n  - name: a\n    changes: [{delete: {kind: Pod, name: b}}]\n",
}
# A fix's kubectl command may use `-f` to read a pipe or a backup file.
FLAG_PATTERN = re.compile(r".{0,60}(?:--from|\s-f\b(?! -| \$backup/)).{0,20}")


def request_view(cluster, pod="", *, complete=False, options="", **query):
    texts = {"cluster": cluster, "pod": pod, "options": options}
    inputs = {"complete": complete, **{name: {"text": text} for name, text in texts.items()}}
    request = {"type": "test", "question": {"inputs": inputs, **query}}
    return json.loads(Bridge().handle(json.dumps(request)))


def dump_list(*objects):
    return json.dumps({"kind": "List", "items": objects})


@pytest.mark.parametrize("cluster", TEXTS)
def test_no_view_mentions_command_line_flags(cluster):
    for text in TEXTS.values():
        for query_type in QUERY_TYPES:
            reply = request_view(TEXTS[cluster], text, options=TEXTS["options"], asks=query_type)
            assert FLAG_PATTERN.findall(json.dumps(reply)) == [], (text, query_type)


def test_no_example_view_mentions_command_line_flags():
    for example in site.load_examples():
        assert (
            FLAG_PATTERN.findall(json.dumps(request_view(example["cluster"], example["pod"]))) == []
        )


@pytest.mark.parametrize(
    ("cluster", "pod", "move"),
    [
        ("fragment", "typed nodes", {"to": "Cluster", "swap": True}),
        ("manifest", "dump", {"to": "Cluster", "swap": True}),
        ("nothing", "dump", {"to": "Cluster", "swap": True}),
        ("event", "typed nodes", {"to": "Cluster", "swap": True}),
        ("manifest", "nothing", {"to": "Pod", "swap": True}),
        ("typed nodes", "dump", {"to": "Cluster", "swap": False}),
        ("fragment", "manifest", {"to": "Pod", "swap": False}),
        ("dump", "options", {"to": "Options", "swap": False}),
    ],
)
def test_misplaced_input_error_names_correct_input(cluster, pod, move):
    assert request_view(TEXTS[cluster], TEXTS[pod])["refusal"]["move"] == move


def test_drain_view_names_pods_and_disruption_budget():
    def make_replica(name, app):
        replica_pod = make_pod(name, uid=name, labels={"app": app}, nodeName="a")
        owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "controller": True}
        replica_pod["metadata"]["ownerReferences"] = [owner]
        return replica_pod

    spec = {"maxUnavailable": 0, "selector": {"matchLabels": {"app": "db"}}}
    budget = make_manifest("PodDisruptionBudget", "db", api_version="policy/v1", spec=spec)
    pods = make_replica("web-x", "web"), make_replica("web-y", "web"), make_replica("db-z", "db")
    cluster = dump_list(make_node("a"), make_node("b"), budget, *pods)
    [drain] = request_view(cluster, complete=True, asks="maintenance", drain="a")["value"][
        "outages"
    ]
    assert "1 blocked by a PodDisruptionBudget" in drain["title"]
    blocked, down, moved = drain["fates"]
    assert "default/db-z" in blocked["who"]
    assert (down["fate"], down["who"]) == ("Down", "default/web")
    assert moved["pods"] == "web-x and web-y"


def make_drifted_cluster():
    def make_replica(name, node_name):
        replica_pod = make_pod(name, uid=name, nodeName=node_name, nodeSelector={"disk": "ssd"})
        owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web", "controller": True}
        replica_pod["metadata"]["ownerReferences"] = [owner]
        return replica_pod

    nodes = (
        make_node("a", labels={"disk": "hdd"}),
        make_node("b"),
        make_node("c", labels={"disk": "ssd"}),
    )
    return dump_list(
        *nodes,
        make_replica("web-x", "a"),
        make_replica("web-y", "b"),
        make_pod("p", "x", nodeName="c"),
    )


def test_drift_view_has_separate_reason_per_pod():
    rows = request_view(make_drifted_cluster(), complete=True, asks="drift")["value"]["rows"]
    assert [(row["pods"], "hdd" in row["breaks"][0]) for row in rows] == [
        ("web-x on a", True),
        ("web-y on b", False),
    ]


def test_drift_text_has_separate_reason_per_pod():
    stdout = run_cli("drift", "--from", "-", "--complete", input=make_drifted_cluster()).stdout
    assert ["hdd" in part for part in stdout.split("web-y on b")] == [True, False]


def test_drift_view_filters_by_namespace():
    view = request_view(make_drifted_cluster(), complete=True, asks="drift", namespace="x")["value"]
    assert view["headline"].startswith("None of 1 running pod breaks")
