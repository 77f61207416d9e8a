"""NodeClaims and events, with messages and conditions as in Karpenter's source."""

import podfit
from tests.autoscalers.karpenter.builders import (
    INSTANCE_TYPE,
    INSTANCE_TYPES,
    NODE_POOL,
    TINY_NODE,
    ZONE,
    explain_scale_up,
    make_node_pool,
    run_explain,
)
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    write_objects,
)

SIZE = {"cpu": "8", "memory": "32Gi", "pods": "58"}
NO_CAPACITY = "creating instance, insufficient capacity, with fleet error(s), UnfulfillableCapacity"
PENDING_POD = make_pod(cpu="6", uid="1")


def format_timestamp(minute):
    return f"2026-03-01T10:{minute:02}:00Z"


def make_node_claim(name, minute, launched="True", *, spec=None, status=None, **condition):
    conditions = [
        {
            "type": "Launched",
            "status": launched,
            "lastTransitionTime": format_timestamp(minute),
            **condition,
        },
        {"type": "Initialized", "status": "Unknown", "reason": "AwaitingReconciliation"},
    ]
    sizes = {"capacity": SIZE, "allocatable": SIZE} if launched == "True" else {}
    return make_manifest(
        "NodeClaim",
        name,
        api_version="karpenter.sh/v1",
        labels={NODE_POOL: "general", INSTANCE_TYPE: "m6i.2xlarge", ZONE: "a"},
        spec=spec or {},
        status={"conditions": conditions, **sizes, **(status or {})},
    )


def make_event(reason, message, minute, kind="Pod", name="web"):
    involved_object = {"kind": kind, "name": name}
    return make_manifest(
        "Event",
        f"e{minute}",
        involvedObject=involved_object,
        reason=reason,
        message=message,
        lastTimestamp=format_timestamp(minute),
    )


def make_capacity_error_event(minute):
    message = f"NodeClaim general-old event: {NO_CAPACITY}"
    return make_event("InsufficientCapacityError", message, minute, "NodeClaim", "general-old")


def make_nominated_event(minute, name):
    return make_event("Nominated", f"Pod should schedule on: nodeclaim/{name}", minute)


def make_failed_scheduling_event(minute, expected_text):
    return make_event("FailedScheduling", f"Failed to schedule pod, {expected_text}", minute)


def test_in_flight_claim_accepts_pod_when_pool_is_at_limit():
    objects = make_node_pool(limits={"cpu": "8"}), make_node_claim("general-x", 1)
    (pool,) = explain_scale_up(PENDING_POD, *objects).pools
    assert (pool.takes, pool.instance_type) == (True, "m6i.2xlarge")
    assert "NodeClaim general-x" in pool.notes[0]
    assert (
        explain_scale_up(make_pod(cpu="9"), *objects).pools[0].blocked[0].message
        == "it is at its limit, 8 of 8 cpu"
    )


def test_plan_uses_in_flight_claim_once():
    cluster = load_objects(
        TINY_NODE, make_node_pool(limits={"cpu": "8"}), make_node_claim("general-x", 1)
    )
    plan = podfit.plan(make_workload(replicas=2, template=make_pod(cpu="6")), cluster=cluster)
    assert (plan.workloads[0].placed, [added.count for added in plan.nodes_added]) == (1, [1])


def test_startup_taint_of_registered_node_is_noted():
    startup = {"startupTaints": [{"key": "cni", "effect": "NoSchedule"}]}
    registered = make_node("new", cpu="8", labels={NODE_POOL: "general"}, taints=["cni:NoSchedule"])
    in_flight_claim = make_node_claim("general-x", 1, spec=startup, status={"nodeName": "new"})
    (pool,) = explain_scale_up(
        PENDING_POD, make_node_pool(limits={"cpu": "8"}), in_flight_claim, registered
    ).pools
    assert pool.takes
    assert pool.notes[0].endswith("new still has the startup taint cni:NoSchedule.")


def test_cloud_quota_error_makes_verdict_unknown():
    failed = make_node_claim(
        "general-x", 1, "Unknown", reason="VCPULimitExceeded", message="vCPU limit of 32"
    )
    result = explain_scale_up(
        PENDING_POD, make_node_pool(), *INSTANCE_TYPES, failed, make_nominated_event(0, "general-x")
    )
    assert result.verdict == "unknown"
    (reason,) = result.pools[0].blocked
    assert reason.code == "launch-failed"
    assert all(
        part in reason.message for part in ("general-x", format_timestamp(1), "vCPU limit of 32")
    )
    assert result.cross_check.agrees


def test_headline_reports_failed_launch(tmp_path):
    cluster = write_objects(
        tmp_path / "cluster.json",
        TINY_NODE,
        PENDING_POD,
        make_node_pool(),
        *INSTANCE_TYPES,
        make_capacity_error_event(5),
    )
    assert normalize_whitespace(run_cli("explain", "web", "--from", cluster).stdout).startswith(
        "default/web is Pending, and the latest launch of a node for pool general has failed"
    )


def test_latest_event_or_claim_takes_precedence():
    def get_verdict(*objects):
        return explain_scale_up(
            make_pod(cpu="12", uid="1"), make_node_pool(), *INSTANCE_TYPES, *objects
        ).verdict

    assert get_verdict(make_capacity_error_event(5)) == "unknown"
    assert get_verdict(make_capacity_error_event(5), make_node_claim("general-x", 4)) == "unknown"
    assert get_verdict(make_capacity_error_event(5), make_node_claim("general-x", 6)) == "adds"
    assert (
        get_verdict(make_capacity_error_event(5), make_nominated_event(4, "general-old"))
        == "unknown"
    )
    assert (
        get_verdict(
            make_capacity_error_event(5),
            make_node_claim("general-x", 6, "Unknown"),
            make_nominated_event(6, "general-x"),
        )
        == "adds"
    )


def test_event_resolves_verdict_when_types_are_unknown():
    failure_event = make_failed_scheduling_event(2, "no instance type has enough resources")
    target = make_pod(cpu="200", uid="1")
    assert explain_scale_up(target, make_node_pool()).verdict == "unknown"
    assert explain_scale_up(target, make_node_pool(), failure_event).verdict == "never"
    objects = (
        failure_event,
        make_nominated_event(3, "general-x"),
        make_node_claim("general-x", 3, "Unknown"),
    )
    assert explain_scale_up(target, make_node_pool(), *objects).verdict == "adds"


def test_failed_scheduling_event_is_cross_checked():
    def get_cross_check(pool):
        failure_event = make_failed_scheduling_event(
            1, 'all available instance types exceed limits for nodepool "general"'
        )
        return run_explain(PENDING_POD, pool, *INSTANCE_TYPES, failure_event).scale_up.cross_check

    assert get_cross_check(make_node_pool(limits={"cpu": "2"})).agrees
    assert not get_cross_check(make_node_pool()).agrees
    assert "also names" in get_cross_check(make_node_pool(replicas=1)).message
