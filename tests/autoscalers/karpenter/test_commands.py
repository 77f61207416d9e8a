"""Karpenter in `plan`, `drift` and `lint`."""

import pytest

from tests.autoscalers.karpenter.builders import (
    AWS_PREFIX,
    INSTANCE_TYPES,
    NODE_POOL,
    TINY_NODE,
    ZONE,
    make_node_pool,
    make_pool_node,
    make_requirement,
)
from tests.support import (
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

SPREAD = {
    "maxSkew": 1,
    "topologyKey": ZONE,
    "whenUnsatisfiable": "DoNotSchedule",
    "labelSelector": {"matchLabels": {"app": "web"}},
}


@pytest.fixture
def build_args(tmp_path):
    def build(*objects, target=()):
        files = ["-f", write_objects(tmp_path / "target.yaml", *target)] if target else []
        return [*files, "--from", write_objects(tmp_path / "cluster.json", *objects), "--complete"]

    return build


def make_full_node():
    """Return the pool's only node, a ReplicaSet, and the replica that fills the node."""
    owner = make_workload("ReplicaSet", replicas=1, template=make_pod(cpu="7"))
    owner["metadata"]["uid"] = "rs"
    replica = make_pod(
        "web-1",
        cpu="7",
        labels={"app": "web"},
        uid="1",
        nodeName="one",
        status={"phase": "Running"},
    )
    replica["metadata"]["ownerReferences"] = [
        {
            "apiVersion": "apps/v1",
            "kind": "ReplicaSet",
            "name": "web",
            "uid": "rs",
            "controller": True,
        }
    ]
    return make_pool_node("one"), owner, replica


def test_plan_succeeds_with_provisioned_nodes(build_args):
    target = make_workload(replicas=4, template=make_pod(cpu="3"), strategy={"type": "Recreate"})
    arguments = build_args(TINY_NODE, make_node_pool(), *INSTANCE_TYPES, target=[target])
    plan = run_json("plan", *arguments)
    assert plan["verdict"] == "holds"
    assert plan["nodes_added"] == [{"pool": "general", "count": 1, "instance_type": "c6i.4xlarge"}]
    plan = run_json("plan", *arguments, "--no-scale-up")
    assert (plan["verdict"], plan["nodes_added"]) == ("falls-short", [])


def format_limit_patch(cpu):
    patch = f'{{"spec":{{"limits":{{"cpu":"{cpu}"}}}}}}'
    return f"kubectl patch nodepool/general --type=merge -p '{patch}'"


def test_plan_stops_at_pool_limit_and_suggests_raising_it(build_args):
    target = make_workload(replicas=3, template=make_pod(cpu="7"), strategy={"type": "Recreate"})
    arguments = build_args(
        TINY_NODE, make_node_pool(limits={"cpu": "16"}), *INSTANCE_TYPES, target=[target]
    )
    (planned,) = run_json("plan", *arguments)["workloads"]
    assert planned["placed"] == 2
    assert planned["fixes"][0]["commands"] == [format_limit_patch(24)]


def test_plan_spreads_into_zone_without_nodes(build_args):
    template = make_pod(cpu="3", topologySpreadConstraints=[SPREAD])
    target = make_workload(replicas=4, template=template, strategy={"type": "Recreate"})
    plan = run_json(
        "plan", *build_args(TINY_NODE, make_node_pool(), *INSTANCE_TYPES, target=[target])
    )
    assert plan["verdict"] == "holds"
    assert sum(added["count"] for added in plan["nodes_added"]) == 2


def test_plan_is_undecided_without_instance_types(build_args):
    plan = run_json(
        "plan",
        *build_args(
            TINY_NODE, make_node_pool(), target=[make_workload(template=make_pod(cpu="3"))]
        ),
    )
    assert plan["verdict"] == "undecided"


@pytest.mark.parametrize("outage", [("--drain", "one"), ("--lose", f"{ZONE}=a")])
def test_scale_up_replaces_capacity_after_outage(build_args, outage):
    # If every node were lost, the node controller would evict nothing.
    survivor = make_node("survivor", cpu="100m", labels={ZONE: "b"})
    arguments = *build_args(*make_full_node(), survivor, make_node_pool(), *INSTANCE_TYPES), *outage
    plan = run_json("plan", *arguments)
    assert plan["verdict"] == "holds"
    assert plan["nodes_added"] == [{"pool": "general", "count": 1, "instance_type": "m6i.2xlarge"}]
    assert run_json("plan", *arguments, "--no-scale-up")["verdict"] == "falls-short"


def make_pending_scale_up():
    """Return a cluster where the Pending pod's new node also fits the running pod."""
    node, owner, replica = make_full_node()
    for spec in (replica["spec"], owner["spec"]["template"]["spec"]):
        spec["containers"][0]["resources"]["requests"]["cpu"] = "2"
    return (
        node,
        owner,
        replica,
        make_pod("waits", cpu="9", uid="2"),
        make_node_pool(),
        *INSTANCE_TYPES,
    )


def test_node_provisioned_for_pending_pod_is_listed_only_if_plan_uses_it(build_args):
    arguments = build_args(*make_pending_scale_up())

    assert run_json("plan", *arguments, "--drain", "one")["nodes_added"] == [
        {"pool": "general", "count": 1, "instance_type": "c6i.4xlarge"}
    ]
    pinned = make_workload(
        name="small", template=make_pod(nodeSelector={"kubernetes.io/hostname": "one"})
    )
    assert (
        run_json("plan", *build_args(*make_pending_scale_up(), target=[pinned]))["nodes_added"]
        == []
    )


def test_shrink_ignores_in_flight_nodes(build_args):
    assert (
        run_json("plan", *build_args(*make_pending_scale_up()), "--shrink", "one")["shrink"][
            "removable"
        ]
        == []
    )


def test_fixes_are_offered_if_scheduler_rejects_provisioned_node(build_args):
    """Karpenter bootstraps self-affinity in a new zone, and the scheduler does not."""
    term = {"topologyKey": ZONE, "labelSelector": {"matchLabels": {"app": "web"}}}
    affinity = {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    target = make_pod("new", labels={"app": "web"}, nodeSelector={ZONE: "b"}, affinity=affinity)
    arguments = build_args(*make_full_node(), make_node_pool(), *INSTANCE_TYPES, target=[target])

    (result,) = run_json("explain", *arguments)["pods"]

    assert result["scale_up"]["verdict"] == "adds"
    assert "affinity" in result["scale_up"]["pools"][0]["scheduler_refuses"]
    assert result["fixes"]
    assert "will not fit on the node that is coming" in normalize_whitespace(
        run_cli("explain", *arguments).stdout
    )


def test_drain_blocked_by_pool_limit_suggests_raising_it(build_args):
    arguments = build_args(*make_full_node(), make_node_pool(limits={"cpu": "8"}), *INSTANCE_TYPES)
    plan = run_json("plan", *arguments, "--drain", "one")
    assert (plan["verdict"], plan["nodes_added"]) == ("falls-short", [])
    assert [fix["commands"] for fix in plan["outages"][0]["fixes"]] == [[format_limit_patch(16)]]


def test_no_node_is_provisioned_in_failed_zone(build_args):
    pool = make_node_pool("general", make_requirement(ZONE, "In", "a"))
    plan = run_json(
        "plan", *build_args(*make_full_node(), pool, *INSTANCE_TYPES), "--lose", f"{ZONE}=a"
    )
    assert (plan["verdict"], plan["nodes_added"]) == ("falls-short", [])


def test_drift_includes_scale_up(build_args):
    _, *pods = make_full_node()
    arguments = build_args(
        make_pool_node("one", unschedulable=True), *pods, make_node_pool(), *INSTANCE_TYPES
    )
    assert run_json("drift", *arguments)["nodes_added"][0]["pool"] == "general"
    assert run_cli("drift", *arguments).exit_code == 0
    assert run_cli("drift", *arguments, "--no-scale-up").exit_code == 1
    assert run_json("drift", *arguments, "--no-scale-up")["nodes_added"] == []


def test_lint_severity_is_note_if_pool_could_match_selector(tmp_path):
    target = write_objects(tmp_path / "pod.yaml", make_pod(nodeSelector={NODE_POOL: "general"}))
    cluster = write_objects(tmp_path / "cluster.json", TINY_NODE, make_node_pool())
    (finding,) = run_json("lint", target, "--from", cluster)["findings"]
    assert finding["severity"] == "note"
    assert "a new node of pool general could" in finding["message"]


@pytest.mark.parametrize(
    ("pool", "types", "expected_text"),
    [
        (
            make_node_pool(
                "p",
                make_requirement(AWS_PREFIX + "cpu", "Gt", "8"),
                make_requirement(AWS_PREFIX + "cpu", "Lt", "4"),
            ),
            (),
            f"no value of {AWS_PREFIX}cpu",
        ),
        (
            make_node_pool("p", make_requirement("team", "In", "a"), labels={"team": "b"}),
            (),
            "no value of team",
        ),
        (
            make_node_pool("p", make_requirement("kubernetes.io/arch", "In", "x86_64")),
            (),
            "no instance type meets",
        ),
        (
            make_node_pool("p", make_requirement(AWS_PREFIX + "family", "In", "m6z")),
            INSTANCE_TYPES,
            "none of the 4 instance types",
        ),
        (
            make_node_pool("p", make_requirement(AWS_PREFIX + "family", "Exists", minValues=4)),
            INSTANCE_TYPES,
            "minValues asks for 4",
        ),
        (make_node_pool("p", limits={"cpu": "1"}), INSTANCE_TYPES, "its limit leaves too little"),
        (make_node_pool("p", make_requirement(AWS_PREFIX + "family", "In", "m6z")), (), None),
        (
            make_node_pool("p", make_requirement(AWS_PREFIX + "gpu-name", "DoesNotExist")),
            INSTANCE_TYPES,
            None,
        ),
    ],
)
def test_lint_reports_pool_that_cannot_launch_nodes(tmp_path, pool, types, expected_text):
    findings = run_json("lint", write_objects(tmp_path / "pool.yaml", pool, *types))["findings"]
    assert [(f["rule"], expected_text in f["message"]) for f in findings] == [
        ("pool-launches-nothing", True)
    ] * bool(expected_text)
