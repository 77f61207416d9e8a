"""Tests for the overview of several workloads, and for each workload's target nodes."""

import re

import pytest

from tests.support import (
    make_container,
    make_node,
    make_pod,
    normalize_whitespace,
    run_cli,
    write_objects,
)

ZONE = "topology.kubernetes.io/zone"
SELF_ANTI_AFFINITY = {
    "podAntiAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": [
            {
                "labelSelector": {"matchLabels": {"app": "gate"}},
                "topologyKey": "kubernetes.io/hostname",
            }
        ]
    }
}


def make_pool(name, size, **node_fields):
    return [
        make_node(f"{name}-{i}", labels={"pool": name, ZONE: "ab"[i % 2]}, **node_fields)
        for i in range(size)
    ]


def make_replica(app, i, namespace="shop", created="2026-03-01T03:05:00Z", **spec):
    obj = make_pod(f"{app}-{i}", namespace, labels={"app": app}, uid=f"{app}-{i}", **spec)
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": app, "controller": True}
    obj["metadata"] |= {"ownerReferences": [owner], "creationTimestamp": created}
    return obj


GENERAL, SPOT = make_pool("general", 6), make_pool("spot", 5, cpu="16", taints=["spot:NoSchedule"])
IN_GENERAL = {"nodeSelector": {"pool": "general"}}
INCIDENT = [
    *GENERAL,
    *SPOT,
    *(
        make_replica("gate", i, affinity=SELF_ANTI_AFFINITY, nodeName=f"general-{i}", **IN_GENERAL)
        for i in range(6)
    ),
    make_replica("gate", 6, affinity=SELF_ANTI_AFFINITY, **IN_GENERAL),
    make_replica(
        "gate", 7, affinity=SELF_ANTI_AFFINITY, created="2026-03-01T02:47:59Z", **IN_GENERAL
    ),
    make_replica("index", 0, "search", cpu="3950m", **IN_GENERAL),
]


@pytest.fixture
def explain(tmp_path):
    def run_explain(objects, *args):
        file = write_objects(tmp_path / "cluster.json", *objects)
        return run_cli("explain", "--from", file, "--complete", *args).stdout

    return run_explain


def test_overview_comes_first_with_one_row_per_workload(explain):
    text = normalize_whitespace(explain(INCIDENT))

    assert text.startswith("3 pods of 2 workloads are Pending. WORKLOAD WAITING SINCE (UTC)")
    assert (
        "shop/gate 2 of 8 2026-03-01 02:47 "
        "Cause: Anti-affinity to its own replicas (pool=general, 6 nodes). Best fix: "
    ) in text
    assert "Cause: Not enough free cpu (pool=general, 6 nodes)." in text


def test_full_flag_prints_every_report(explain):
    brief, full = explain(INCIDENT), explain(INCIDENT, "--full")

    assert "cpu: needs 3950m, 3900m free" in brief
    assert "The scheduler's event" not in brief
    assert full.startswith("3 pods of 2 workloads")
    assert full.count("The scheduler's event") == 2


def test_highest_priority_workload_is_listed_first(explain):
    text = explain([*INCIDENT, make_replica("till", 0, "zoo", cpu="99", priority=1000)])

    assert re.findall(r"^(\w+/\w+) ", text, re.MULTILINE)[0] == "zoo/till"


def test_shared_cause_is_reported_once(explain):
    cordoned = make_pool("general", 6, unschedulable=True)
    pods = [make_replica(app, 0, **IN_GENERAL) for app in ("cart", "till")]

    text = normalize_whitespace(explain([*cordoned, *SPOT, *pods]))

    assert (
        "One cause holds up 2 workloads: a cordon (pool=general, 6 nodes). "
        "They are shop/cart and shop/till."
    ) in text


def test_same_reason_in_different_pools_is_not_shared(explain):
    nodes = [*make_pool("a", 2, unschedulable=True), *make_pool("b", 2, unschedulable=True)]
    pods = [make_replica(f"in-{name}", 0, nodeSelector={"pool": name}) for name in "ab"]

    assert "One cause" not in explain([*nodes, *pods])


def test_unselected_pools_are_summarized_in_one_line(explain):
    text = explain(INCIDENT, "index-0")

    assert "pool=general, 6 nodes (closest: general-0):" in text
    assert "5 other nodes (spot) do not match its selector." in text
    assert "spot-1" not in text.split("Fixes")[0]


def test_self_anti_affinity_is_one_reason(explain):
    text = explain(INCIDENT, "gate-6").split("Fixes")[0]

    assert "One thing in the way" in text
    assert text.count("anti-affinity") == 1


def test_anti_affinity_of_other_workload_is_separate_reason(explain):
    guard = make_replica("guard", 0, affinity=SELF_ANTI_AFFINITY, nodeName="general-0")

    text = normalize_whitespace(explain([*INCIDENT, guard], "gate-6"))

    assert re.search(r"general-0: anti-affinity.* the rule of shop/gate-0 and shop/guard-0", text)


def test_outlier_node_in_target_pool_is_listed(explain):
    outlier = make_node("odd", cpu="8", labels={"pool": "general"}, taints=["repair:NoSchedule"])

    text = normalize_whitespace(
        explain([*GENERAL, *SPOT, outlier, make_replica("big", 0, cpu="6")])
    )

    assert "pool=general, odd: taint repair:NoSchedule is not tolerated" in text
    assert "5 other nodes (spot) have the untolerated taint spot:NoSchedule." in text


def test_gpu_pod_targets_gpu_nodes(explain):
    gpus = make_pool("gpu", 3, taints=["gpu:NoSchedule"], resources={"nvidia.com/gpu": "1"})
    gpu_container = {**make_container(), "resources": {"limits": {"nvidia.com/gpu": "1"}}}

    text = normalize_whitespace(explain([*GENERAL, *gpus, make_pod(containers=[gpu_container])]))

    assert "pool=gpu, 3 nodes (closest: gpu-0): taint gpu:NoSchedule is not tolerated" in text
    assert "6 other nodes (general) have no nvidia.com/gpu." in text


def test_rare_reason_is_shown_beyond_group_limit(explain):
    tainted = [make_node(f"a{i}", taints=[f"team-{i}:NoSchedule"]) for i in range(12)]
    last = make_node("z", unschedulable=True, taints=["team-z:NoSchedule"])

    assert "z: cordoned" in normalize_whitespace(explain([*tainted, last, make_pod()]))


@pytest.mark.parametrize("namespace", ["shop", "idle"])
def test_report_counts_pending_pods_in_other_namespaces(explain, namespace):
    assert re.search(
        r"Pending in other namespaces: .*search \(1\)",
        normalize_whitespace(explain(INCIDENT, "-n", namespace)),
    )
    assert "other namespaces" not in explain(INCIDENT, "-A")


def test_markdown_overview_table_escapes_pipe_in_name(explain):
    text = explain([*INCIDENT, make_replica("a|b", 0, cpu="99")], "-o", "markdown")

    rows = [line for line in text.splitlines() if line.startswith("|")]
    assert rows[0] == "| Workload | Waiting | Since (UTC) | Cause | Best fix |"
    assert [len(re.findall(r"(?<!\\)\|", row)) for row in rows] == [6] * 5


def test_daemon_set_pods_share_one_row_with_all_target_nodes(explain):
    def make_daemon_pod(i):
        field = {"key": "metadata.name", "operator": "In", "values": [f"general-{i}"]}
        terms = {"nodeSelectorTerms": [{"matchFields": [field]}]}
        affinity = {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}
        obj = make_replica("agent", i, cpu="5", affinity=affinity)
        obj["metadata"]["ownerReferences"][0]["kind"] = "DaemonSet"
        return obj

    text = normalize_whitespace(explain([*GENERAL, *map(make_daemon_pod, range(4))]))

    assert "shop/agent 4 of 4" in text
    assert "more cpu than a whole node has (pool=general, 4 nodes)" in text
