"""What fixes are offered, in which order, and how they are shown."""

import shlex

import pytest

import podfit
from conformance.fixes import apply_changes
from tests.fixes.builders import list_created_kinds
from tests.support import (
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

CONTROL_PLANE = "node-role.kubernetes.io/control-plane"


def add_owner(obj, kind, name):
    owner = {"apiVersion": "apps/v1", "kind": kind, "name": name, "uid": name, "controller": True}
    obj["metadata"]["ownerReferences"] = [owner]
    return obj


def list_fixes(target, *cluster, complete=True):
    return podfit.explain(target, load_objects(*cluster, complete=complete)).fixes


def test_checkout_gets_the_two_fixes_that_the_real_scheduler_confirmed():
    first, second, *_ = run_json("explain", "checkout", "-n", "shop", "--from", SHOP_CLUSTER_PATH)[
        "pods"
    ][0]["fixes"]
    path = "/spec/initContainers/0/resources/requests/cpu"
    assert first["changes"] == [
        {
            "target": {"kind": "Pod", "namespace": "shop", "name": "checkout"},
            "patch": [{"op": "replace", "path": path, "value": "1370m"}],
        }
    ]
    assert first["nodes"] == ["ip-10-42-11-37.eu-west-1.compute.internal"]
    assert "created again" in first["note"]
    assert second["commands"] == ["kubectl uncordon ip-10-42-31-15.eu-west-1.compute.internal"]
    assert len(second["changes"][0]["patch"]) == 2  # The cordon, and its taint.


def test_fixes_false_disables_search():
    assert podfit.explain(make_pod(cpu="5"), load_objects(make_node("a")), fixes=False).fixes == []


def test_fix_removes_both_rejection_reasons_of_node():
    cluster = make_node("a", taints=["team=ml:NoSchedule"], labels={"disk": "hdd"})
    best = list_fixes(make_pod(nodeSelector={"disk": "nvme"}), cluster)[0]
    assert best.summary == "Tolerate team=ml:NoSchedule, and drop disk=nvme from the nodeSelector"


@pytest.mark.parametrize(
    ("selector", "expected_label"),
    [
        ({"disktype": "sdd"}, "disktype=ssd"),
        ({"disk-type": "ssd"}, "disktype=ssd"),
        ({"disktype": "SSD"}, "disktype=ssd"),
        ({"zone": "eu-west-1a"}, "topology.kubernetes.io/zone=eu-west-1a"),
    ],
)
def test_typo_correction_ranks_first(selector, expected_label):
    labels = {"disktype": "ssd", "topology.kubernetes.io/zone": "eu-west-1a"}
    best = list_fixes(make_pod(nodeSelector=selector), make_node("a", labels=labels))[0]
    assert (best.risk, best.summary.startswith(f"Select {expected_label}")) == ("safe", True)


@pytest.mark.parametrize(
    ("requested", "actual"),
    [("eu-west-1c", "eu-west-1a"), ("pool-1", "pool-2"), ("gpu", "cpu"), ("arm64", "amd64")],
)
def test_similar_valid_value_is_not_a_typo(requested, actual):
    offered_fixes = list_fixes(
        make_pod(nodeSelector={"kind": requested}), make_node("a", labels={"kind": actual})
    )
    assert offered_fixes
    assert "safe" not in [fix.risk for fix in offered_fixes]


@pytest.mark.parametrize(
    ("target", "cluster"),
    [
        (
            make_pod(memory="16Gi"),
            [make_node("a", memory="17Gi"), make_pod("big", memory="17308Mi", nodeName="a")],
        ),
        (
            make_pod(containers=[make_container(resources={"limits": {"nvidia.com/gpu": 1}})]),
            [
                make_node("a", resources={"nvidia.com/gpu": "1"}),
                make_pod(
                    "user",
                    nodeName="a",
                    containers=[make_container(resources={"limits": {"nvidia.com/gpu": 1}})],
                ),
            ],
        ),
        (
            make_pod(cpu="3"),
            [
                make_node("a"),
                make_node(
                    "boss", labels={CONTROL_PLANE: ""}, taints=[f"{CONTROL_PLANE}:NoSchedule"]
                ),
                make_pod("big", cpu="3900m", nodeName="a"),
            ],
        ),
    ],
    ids=["large request reduction", "dropping the GPU", "the control plane"],
)
def test_drastic_fix_does_not_rank_first(target, cluster):
    assert list_created_kinds(list_fixes(target, *cluster)[0]) == ["Node"]


def test_lifecycle_taint_is_not_tolerated_or_removed():
    result = podfit.explain(
        make_pod(),
        load_objects(make_node("a", taints=["node.kubernetes.io/disk-pressure:NoSchedule"])),
    )
    assert [list_created_kinds(fix) for fix in result.fixes] == [["Node"]]
    assert result.hints[0].code == "lifecycle-taint"


def test_added_node_includes_csi_node_and_daemon_set_pods():
    drivers = make_manifest(
        "CSINode", "a", spec={"drivers": [{"name": "disk.example.com", "nodeID": "a"}]}
    )
    daemon = add_owner(make_pod("agent-x", cpu="1", nodeName="a"), "DaemonSet", "agent")
    cluster = make_node("a"), drivers, daemon, make_pod("big", cpu="3", nodeName="a")
    added = next(fix for fix in list_fixes(make_pod(cpu="3"), *cluster) if fix.risk == "cluster")
    assert list_created_kinds(added) == ["Node", "CSINode", "Pod"]
    too_big = podfit.explain(make_pod(cpu="3100m"), load_objects(*cluster))
    assert "No further node of any existing kind would help" in too_big.non_fixes[-1].why


def test_a_deletion_names_the_controller_and_the_budget():
    victim = add_owner(
        make_pod("db-0", cpu="4", labels={"app": "db"}, nodeName="a"), "StatefulSet", "db"
    )
    budget = make_manifest(
        "PodDisruptionBudget",
        "db",
        spec={"selector": {"matchLabels": {"app": "db"}}},
        status={"disruptionsAllowed": 0},
    )
    nodes = make_node("a", labels={"disk": "ssd"}), make_node("b")
    deletion = list_fixes(make_pod(cpu="4", nodeSelector={"disk": "ssd"}), *nodes, victim, budget)[
        -1
    ]
    assert deletion.commands == ["kubectl delete pod db-0 -n default"]
    assert "StatefulSet default/db makes a replacement" in deletion.gives_up
    assert "Disruption budget db would refuse" in deletion.gives_up


def test_fix_verdict_is_may_fit_on_partial_input():
    best = list_fixes(make_pod(), make_node("a", taints=["team=ml:NoSchedule"]), complete=False)[0]
    assert (best.verdict, best.nodes) == ("may-fit", ["a"])


def test_a_pod_from_the_cluster_is_fixed_in_its_owners_template(tmp_path):
    template = make_pod(cpu="5", labels={"app": "web"})
    deployment = make_workload(template=template)
    deployment["metadata"]["uid"] = "d"
    labels = {"app": "web", "pod-template-hash": "abc"}
    pending = add_owner(
        make_pod("web-abc-x", cpu="5", labels=labels, uid="p"), "ReplicaSet", "web-abc"
    )
    path = write_objects(tmp_path / "cluster.json", make_node("a"), deployment, pending)
    best = run_json("explain", "--from", path, "--complete")["pods"][0]["fixes"][0]
    assert best["changes"][0]["target"] == {
        "kind": "Deployment",
        "namespace": "default",
        "name": "web",
    }
    fixed = apply_changes(best["changes"], [deployment])[0]
    assert podfit.explain(fixed, load_objects(make_node("a"))).verdict == "fits"
    assert shlex.split(best["commands"][0])[:3] == ["kubectl", "patch", "--type=json"]


def test_fix_removes_scheduling_gates():
    (fix,) = list_fixes(make_pod(schedulingGates=[{"name": "example.com/wait"}]), make_node("a"))
    assert fix.changes[0]["patch"] == [{"op": "remove", "path": "/spec/schedulingGates"}]


@pytest.mark.parametrize("name", ["a; rm -rf ~", "$(id)", "a'b", "--all"])
def test_node_name_is_quoted_in_command(name):
    best = list_fixes(make_pod(), make_node(name, unschedulable=True))[0]
    words = shlex.split(best.commands[0])
    assert words == ["kubectl", "uncordon", *["--"] * name.startswith("-"), name]


def test_report_of_schedulable_pod_explains_preferences_and_scores(tmp_path):
    def make_preference(weight, key, value):
        return {
            "weight": weight,
            "preference": {"matchExpressions": [{"key": key, "operator": "In", "values": [value]}]},
        }

    rules = {
        "preferredDuringSchedulingIgnoredDuringExecution": [
            make_preference(80, "type", "spot"),
            make_preference(20, "disk", "ssd"),
        ]
    }
    target = write_objects(tmp_path / "pod.yaml", make_pod(affinity={"nodeAffinity": rules}))
    cluster = write_objects(
        tmp_path / "cluster.yaml", make_node("a"), make_node("b", labels={"type": "spot"})
    )
    output = normalize_whitespace(
        run_cli("explain", "-f", target, "--from", cluster, "--complete").stdout
    )
    assert "It beats a chiefly because it meets more of the node preferences" in output
    assert "met a node with type=spot (weight 80) not met a node with disk=ssd" in output


def test_a_runtime_class_is_named_as_the_source_of_overhead():
    sandbox = make_manifest(
        "RuntimeClass", "sandbox", handler="kata", overhead={"podFixed": {"cpu": "250m"}}
    )
    result = podfit.explain(
        make_pod(cpu="4", runtimeClassName="sandbox"), load_objects(make_node("a"), sandbox)
    )
    assert 'RuntimeClass "sandbox" adds 250m of cpu as overhead.' in result.notes
    assert result.fixes[0].summary.endswith("to 3750m")
