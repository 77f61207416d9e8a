"""Tests of `podfit capacity`."""

import random
from collections import Counter

import pytest
from click.testing import CliRunner

import podfit
from conformance.oracle.running_cluster import start_cluster
from podfit import cli
from tests.analysis.plan.live_objects import ZONE, add_uid, make_live_objects
from tests.support import (
    DATA_DIRECTORY,
    SHOP_CLUSTER_PATH,
    load_objects,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

GI, GPU = 1024**3, "nvidia.com/gpu"
FREE_CATEGORIES = ("behind_taints", "ruled_out", "too_small", "stranded", "usable")
WEB = {"matchLabels": {"app": "web"}}
REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


def make_pool_node(name, pool, zone, **fields):
    return make_node(name, labels={"pool": pool, ZONE: zone}, **fields)


def make_bound_pod(node_name, cpu, memory, **fields):
    return make_pod(f"on-{node_name}", cpu=cpu, memory=memory, nodeName=node_name, **fields)


def get_free_breakdown(group, resource):
    return {
        category: n
        for category in FREE_CATEGORIES
        if (n := getattr(group.free[resource], category))
    }


FRAGMENTED_CLUSTER = (
    make_pool_node("open", "web", "a"),
    make_pool_node("crumbs", "web", "a"),
    make_bound_pod("crumbs", "3500m", "1Gi"),
    make_pool_node("no-memory", "web", "b"),
    make_bound_pod("no-memory", "1", "7680Mi"),
    make_pool_node("cordoned", "web", "b", unschedulable=True),
    make_pool_node("tainted", "db", "a", cpu="8", taints=["db=yes:NoSchedule"]),
)
ONE_CORE_POD = make_pod(cpu="1", memory="1Gi")


def test_nodes_are_grouped_by_pool_and_zone_or_by_label(tmp_path):
    source = (
        "--from",
        write_objects(tmp_path / "cluster.json", *FRAGMENTED_CLUSTER, make_node("plain")),
    )
    groups = run_json("capacity", *source)["groups"]
    assert [(g["name"], g["nodes"]) for g in groups] == [
        ("db/a", 1),
        ("web/a", 2),
        ("web/b", 2),
        (None, 1),
    ]
    db, web, others = run_json("capacity", "--by", "pool", *source)["groups"]
    assert (db["name"], web["name"], others["name"]) == ("db", "web", None)
    assert web["allocatable"] == {"cpu": 16000, "memory": 32 * GI, "pods": 440}
    assert web["requested"] == {"cpu": 4500, "memory": 8.5 * GI, "pods": 2}


def test_unknown_label_error_suggests_closest_match():
    result = run_cli("capacity", "--from", SHOP_CLUSTER_PATH, "--by", "topology.kubernetes.io/zoen")
    assert result.exit_code == 2
    assert f"did you mean {ZONE}" in result.stderr


def test_free_capacity_is_partitioned_by_rejection_reason():
    total = podfit.capacity(load_objects(*FRAGMENTED_CLUSTER), pod=ONE_CORE_POD).total
    expected = {"behind_taints": 12000, "too_small": 500, "stranded": 3000, "usable": 4000}
    assert get_free_breakdown(total, "cpu") == expected
    assert (
        get_free_breakdown(total, "memory")["too_small"],
        get_free_breakdown(total, "memory")["stranded"],
    ) == (
        GI / 2,
        7 * GI,
    )


def test_free_capacity_respects_tolerations_and_node_selector():
    target = make_pod(
        cpu="1", nodeSelector={"pool": "db"}, tolerations=[{"key": "db", "value": "yes"}]
    )
    result = podfit.capacity(load_objects(*FRAGMENTED_CLUSTER), by="pool", pod=target)
    assert get_free_breakdown(result.total, "cpu") == {
        "behind_taints": 4000,
        "ruled_out": 7500,
        "usable": 8000,
    }
    assert [group.more for group in result.groups] == [8, 0]


def test_default_reference_pod_is_smallest_blocked_pending_pod_or_median():
    nodes = (
        make_node("a"),
        make_node("b"),
        make_bound_pod("a", "2", "1Gi"),
        make_bound_pod("b", "2", "1Gi"),
    )
    pending_pods = (
        make_pod("typo", cpu="300"),
        make_pod("large", cpu="3"),
        make_pod("larger", cpu="4"),
        make_pod("small"),
    )
    result = podfit.capacity(load_objects(*nodes, *pending_pods))
    assert (result.yardstick.name, get_free_breakdown(result.total, "cpu")) == (
        "default/large",
        {"too_small": 4000},
    )
    reference_pod = podfit.capacity(load_objects(*nodes)).yardstick
    assert (reference_pod.origin, reference_pod.requests) == ("median", {"cpu": 2000, "memory": GI})


def test_totals_include_devices_daemon_sets_and_top_requesters():
    gpu = make_container(resources={"limits": {GPU: 1}, "requests": {"cpu": "1"}})
    total = podfit.capacity(
        load_objects(
            make_node("a", resources={GPU: 2}),
            make_node("b"),
            *make_live_objects(
                make_workload("DaemonSet", "agent", template=make_pod(cpu="200m")), "ab"
            ),
            *make_live_objects(make_workload(template=make_pod(cpu="1")), "abb"),
            make_pod("train", nodeName="a", containers=[gpu]),
            make_pod("done", cpu="1", nodeName="a", status={"phase": "Succeeded"}),
        )
    ).total
    assert total.requested == {"cpu": 4400, "memory": 0, GPU: 1, "pods": 6}
    assert total.daemon_sets == {"cpu": 400, "memory": 0, GPU: 0, "pods": 2}
    assert [(requester.name, requester.requested["cpu"]) for requester in total.workloads] == [
        ("Pod/default/train", 1000),
        ("Deployment/default/web", 3000),
        ("DaemonSet/default/agent", 400),
    ]


def test_largest_pod_reports_taints_and_excludes_cordoned_nodes():
    db, _, web_b = podfit.capacity(load_objects(*FRAGMENTED_CLUSTER)).groups
    assert (db.largest["cpu"], db.largest_by["cpu"].taints) == (8000, ["db=yes:NoSchedule"])
    assert (web_b.largest, web_b.out_of_service) == ({"cpu": 3000, "memory": GI / 2}, 1)
    cordoned = podfit.capacity(load_objects(make_node("a", unschedulable=True))).total
    assert cordoned.largest == {"cpu": 0, "memory": 0}


def make_random_cluster(rng):
    objects = []
    for i in range(12):
        taints = rng.choice([[], [], ["x=y:NoSchedule"], ["x=y:PreferNoSchedule"]])
        slots = {"pods": rng.choice([1, 3, 110])}
        objects += (
            make_pool_node(
                f"n{i}", rng.choice("pq"), rng.choice("ab"), taints=taints, resources=slots
            ),
            make_bound_pod(f"n{i}", f"{rng.randrange(1, 4500)}m", f"{rng.randrange(1, 8192)}Mi"),
        )
    return objects


@pytest.mark.parametrize("seed", range(10))
def test_breakdown_sums_to_total_and_largest_pod_is_maximal(seed):
    cluster = load_objects(*make_random_cluster(random.Random(seed)))
    result = podfit.capacity(cluster)
    for resource, free in result.total.free.items():
        assert sum(get_free_breakdown(result.total, resource).values()) == free.total
        assert sum(group.free[resource].total for group in result.groups) == free.total
    cpu, memory = result.total.largest.values()
    for requested_cpu, verdict in ((cpu, "fits"), (cpu + 1, "pending")):
        largest = make_pod(cpu=f"{requested_cpu}m", memory=str(memory))
        assert podfit.explain(largest, cluster, fixes=False).verdict == verdict


def make_spread_spec(max_skew):
    constraint = {"topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule", "labelSelector": WEB}
    return {"topologySpreadConstraints": [{**constraint, "maxSkew": max_skew}]}


def make_anti_affinity_spec(key):
    term = {"topologyKey": key, "labelSelector": WEB}
    return {"affinity": {"podAntiAffinity": {REQUIRED: [term]}}}


UNEVEN_ZONES = (
    make_pool_node("a1", "p", "a"),
    make_pool_node("a2", "p", "a"),
    make_pool_node("b1", "p", "b"),
    make_bound_pod("b1", "2", "1Gi"),
)
COPY_CASES = [
    ({}, [8, 2]),
    (make_spread_spec(1), [3, 2]),
    (make_spread_spec(3), [5, 2]),
    (make_anti_affinity_spec("kubernetes.io/hostname"), [2, 1]),
    (make_anti_affinity_spec(ZONE), [1, 1]),
]


@pytest.mark.parametrize(("rules", "expected"), COPY_CASES)
@pytest.mark.parametrize("kind", ["Pod", "Deployment", "StatefulSet"])
def test_copy_count_respects_spread_and_anti_affinity(kind, rules, expected):
    target = make_pod(cpu="1", labels={"app": "web"}, **rules)
    target = target if kind == "Pod" else make_workload(kind, template=target)
    result = podfit.capacity(load_objects(*UNEVEN_ZONES), by=ZONE, pod=target)
    assert [group.more for group in result.groups] == expected
    assert (result.pod.more, result.pod.at_least) == (sum(expected), False)


def test_copy_count_excludes_running_replicas_and_preemption():
    db = make_workload(
        "StatefulSet", template=make_pod(cpu="1", labels={"app": "web"}, **make_spread_spec(9))
    )
    objects = make_live_objects(db, ["a1", "a1"])
    priority_class = make_manifest(
        "PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=9
    )
    cluster = load_objects(*UNEVEN_ZONES, *objects, priority_class)
    high_priority_pod = make_pod(cpu="1", priorityClassName="high")
    assert [
        podfit.capacity(cluster, pod=target).pod.more
        for target in (db, objects[1], high_priority_pod)
    ] == [8] * 3


def test_copy_count_is_limited_by_quota_and_admission():
    quota = add_uid(make_manifest("ResourceQuota", "team", spec={"hard": {"pods": "4"}}))
    quota_limited = podfit.capacity(load_objects(*UNEVEN_ZONES, quota), pod=make_pod()).pod
    assert quota_limited.more == 3
    assert "team" in quota_limited.stopped_by
    rejected = podfit.capacity(
        load_objects(*UNEVEN_ZONES), pod=make_pod(priorityClassName="absent")
    ).pod
    assert rejected.more == 0
    assert "API server refuses" in rejected.stopped_by


@pytest.mark.parametrize(
    ("objects", "cause"),
    [
        ([make_pod("a"), make_pod("b")], "counts one pod or workload"),
        ([make_workload("DaemonSet")], "each node"),
    ],
)
def test_several_pods_or_daemon_set_exits_2(tmp_path, objects, cause):
    result = run_cli(
        "capacity",
        "--from",
        SHOP_CLUSTER_PATH,
        "-f",
        write_objects(tmp_path / "pods.yaml", *objects),
    )
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    "pods", [[], [add_uid(make_bound_pod("a", "1", "1Gi"))]], ids=["none", "one namespace"]
)
def test_free_capacity_is_unknown_when_pod_list_is_incomplete(tmp_path, pods):
    source = "--from", write_objects(tmp_path / "cluster.json", add_uid(make_node("a")), *pods)
    arguments = "capacity", *source, "-f", write_objects(tmp_path / "pod.yaml", ONE_CORE_POD)
    document, result = run_json(*arguments), run_cli(*arguments)
    (group,) = document["groups"]
    assert (group["allocatable"]["cpu"], group["requested"]["cpu"]) == (4000, None)
    assert [group[key] for key in ("largest", "free", "daemon_sets", "more")] == [None] * 4
    assert (document["pod"]["more"], result.exit_code) == (None, 3)
    assert "CPU unknown of 4" in normalize_whitespace(result.stdout)


@pytest.mark.parametrize("complete", [[], ["--complete"]])
def test_allocatable_is_unknown_for_node_table_input(complete):
    source = "--from", DATA_DIRECTORY / "nodes-show-labels.txt", *complete
    arguments = "capacity", *source, "-f", DATA_DIRECTORY / "pod.yaml"
    total = run_json(*arguments)["total"]
    assert (total["allocatable"]["cpu"], total["largest"], total["more"]) == (None, None, None)
    assert run_cli(*arguments).exit_code == 3


def test_describe_nodes_input_gives_only_request_totals(tmp_path):
    pod_args = "-f", write_objects(tmp_path / "pod.yaml", make_pod())
    described = run_json("capacity", "--from", DATA_DIRECTORY / "describe-nodes.txt", *pod_args)[
        "total"
    ]
    assert (
        described["requested"]
        == run_json("capacity", "--from", SHOP_CLUSTER_PATH)["total"]["requested"]
    )
    assert [described[key] for key in ("daemon_sets", "workloads", "more")] == [None] * 3


def test_pool_headroom_is_bounded_by_pool_limit(tmp_path):
    template = {"status": {"allocatable": {"cpu": "2", "memory": "4Gi"}}}
    groups = [
        make_manifest("NodeGroup", name, api_version="podfit/v1", spec={"maxSize": 5, **spec})
        for name, spec in (
            ("web", {"nodeSelector": {"pool": "web"}}),
            ("zero", {"template": template}),
            ("vague", {}),
        )
    ]
    spec = {"limits": {"cpu": "10"}, "template": {"spec": {"requirements": []}}}
    pool = make_manifest("NodePool", "spot", api_version="karpenter.sh/v1", spec=spec)
    pool_node = make_node("k", labels={"karpenter.sh/nodepool": "spot"})
    file = write_objects(tmp_path / "cluster.json", *FRAGMENTED_CLUSTER, pool_node, pool, *groups)
    pools = run_json("capacity", "--complete", "--from", file)["pools"]
    assert {p["name"]: (p["more_nodes"], p["room"]["cpu"]) for p in pools} == {
        "spot": (None, 6000),
        "vague": (5, None),
        "web": (1, 4000),
        "zero": (5, 10000),
    }
    text = normalize_whitespace(run_cli("capacity", "--complete", "--from", file).stdout)
    assert "web It has 4 nodes, and may add 1, with 4 CPU and 8Gi memory in all." in text


def test_bars_use_characters_of_console_encoding(tmp_path):
    agent = make_live_objects(
        make_workload("DaemonSet", "agent", template=make_pod(cpu="400m")), "a"
    )
    file = write_objects(
        tmp_path / "cluster.json", make_node("a"), make_bound_pod("a", "1600m", "1Gi"), *agent
    )
    arguments = ["capacity", "--complete", "--from", str(file)]
    assert "CPU ▒▒████████·········· 50% 2 of 4, DaemonSets 10%" in normalize_whitespace(
        run_cli(*arguments).stdout
    )
    assert "==########.........." in CliRunner("ascii").invoke(cli.podfit, arguments).stdout


def test_live_copy_count_matches_real_scheduler(plane, kubeconfig, tmp_path):
    kubeconfig.write_text(plane.kubeconfig.read_text())
    with start_cluster(plane, []) as cluster:
        for rules, expected in COPY_CASES:
            cluster.reset_objects(list(UNEVEN_ZONES))
            target = make_workload(
                template=make_pod(cpu="1", labels={"app": "web"}, **rules), replicas=12
            )
            file = write_objects(tmp_path / "web.yaml", target)
            groups = run_json("capacity", "--by", ZONE, "-f", file)["groups"]
            cluster.apply_objects([target])
            replicas = [p for p in plane.api.list_all("Pod") if p["metadata"].get("labels")]
            zones = Counter(p["spec"].get("nodeName", "-")[0] for p in replicas)
            assert [group["more"] for group in groups] == [zones["a"], zones["b"]] == expected
