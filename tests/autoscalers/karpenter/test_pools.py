"""NodePool cases that the recording lacks. Expected values follow Karpenter's source."""

import pytest

import podfit
from tests.autoscalers.karpenter.builders import (
    AWS_PREFIX,
    CAPACITY_TYPE,
    INSTANCE_TYPE,
    INSTANCE_TYPES,
    TINY_NODE,
    ZONE,
    explain_scale_up,
    list_reason_codes,
    list_reason_messages,
    make_instance_type,
    make_node_affinity,
    make_node_pool,
    make_pool_node,
    make_requirement,
    run_explain,
)
from tests.support import load_objects, make_container, make_manifest, make_pod, make_workload

TAINT = {"key": "team", "value": "a", "effect": "NoSchedule"}


def test_pool_reports_all_reasons_with_values():
    ports = [{"containerPort": 80, "hostPort": 80}]
    agent = make_pod(
        containers=[make_container(cpu="850m", ports=ports)], tolerations=[{"operator": "Exists"}]
    )
    target = make_pod(
        containers=[make_container(cpu="7500m", ports=ports)], nodeSelector={"disk": "ssd"}
    )
    pool = make_node_pool(
        "general",
        make_requirement(AWS_PREFIX + "family", "In", "m6i"),
        taints=[TAINT],
        limits={"cpu": 0},
    )

    assert list_reason_messages(
        target, pool, make_workload("DaemonSet", "agent", template=agent), *INSTANCE_TYPES
    ) == [
        "DaemonSet default/agent takes host port 80/TCP on each new node",
        "the pod needs disk=ssd, and the pool does not set that label",
        "its taint team=a:NoSchedule is not tolerated",
        "the pod needs 7500m cpu, and the largest type that it allows, m6i.2xlarge, has 7900m, "
        "of which DaemonSets take 850m",
        "it is at its limit, 0 of 0 cpu",
    ]


@pytest.mark.parametrize(
    ("fields", "expected_code"),
    [
        ({"replicas": 2}, "static"),
        ({"limits": {"nodes": 0}}, "limit"),
        (
            {
                "status": {
                    "conditions": [
                        {"type": "Ready", "status": "False", "message": "NodeClassReady=False"},
                        {
                            "type": "NodeClassReady",
                            "status": "False",
                            "message": "NodeClass not found",
                        },
                    ]
                }
            },
            "pool-not-ready",
        ),
    ],
)
def test_inactive_or_exhausted_pool_is_skipped(fields, expected_code):
    assert list_reason_codes(make_pod(), make_node_pool(**fields), *INSTANCE_TYPES) == [
        expected_code
    ]


@pytest.mark.parametrize(
    ("operator", "expected"),
    [
        ("Gt", ["c6i.4xlarge"]),
        ("Gte", ["c6i.4xlarge", "m6i.2xlarge"]),
        ("Lt", ["g5.xlarge", "m6i.large"]),
        ("Lte", ["g5.xlarge", "m6i.2xlarge", "m6i.large"]),
    ],
)
def test_numeric_operators_filter_instance_types(operator, expected):
    pool = make_node_pool("general", make_requirement(AWS_PREFIX + "cpu", operator, "8"))
    assert explain_scale_up(make_pod(), pool, *INSTANCE_TYPES).pools[0].instance_types == expected


def test_claim_lists_600_cheapest_types():
    types = [
        make_instance_type(f"x{n}", 2, offerings=[{"zone": "a", "price": 1000 - n}])
        for n in range(601)
    ]
    (pool,) = explain_scale_up(make_pod(), make_node_pool(), *types).pools
    assert (len(pool.instance_types), pool.instance_type) == (600, "x600")
    assert "x0" not in pool.instance_types


def test_startup_taint_needs_no_toleration():
    (pool,) = explain_scale_up(
        make_pod(), make_node_pool(startupTaints=[TAINT]), *INSTANCE_TYPES
    ).pools
    assert pool.takes
    (note,) = pool.notes
    assert "team=a:NoSchedule" in note


def test_prefer_no_schedule_pool_is_chosen_last_despite_weight():
    soft = make_node_pool("soft", weight=50, taints=[{**TAINT, "effect": "PreferNoSchedule"}])
    assert (
        explain_scale_up(make_pod(), soft, make_node_pool("plain"), *INSTANCE_TYPES).pool == "plain"
    )
    assert explain_scale_up(make_pod(), soft, *INSTANCE_TYPES).pool == "soft"


def test_required_terms_are_relaxed_before_preferences():
    terms = make_requirement(ZONE, "In", "a"), make_requirement(ZONE, "In", "nowhere")
    preference = make_requirement(CAPACITY_TYPE, "In", "spot")
    assert (
        explain_scale_up(
            make_pod(affinity=make_node_affinity(*terms)), make_node_pool(), *INSTANCE_TYPES
        ).verdict
        == "adds"
    )
    target = make_pod(affinity=make_node_affinity(*terms, preferred=[preference]))
    assert explain_scale_up(target, make_node_pool(), *INSTANCE_TYPES).verdict == "never"


def test_pod_with_hostname_selector_is_ignored():
    target = make_pod(nodeSelector={"kubernetes.io/hostname": "tiny"})
    assert list_reason_codes(target, make_node_pool(), *INSTANCE_TYPES) == ["ignored"]


def make_pod_with_bound_volume(requirement):
    claim = make_manifest("PersistentVolumeClaim", "data", spec={"volumeName": "disk"})
    claim["metadata"]["annotations"] = {"pv.kubernetes.io/bind-completed": "yes"}
    node_affinity = {"required": {"nodeSelectorTerms": [{"matchExpressions": [requirement]}]}}
    target = make_pod(volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}])
    return (
        target,
        claim,
        make_manifest("PersistentVolume", "disk", spec={"nodeAffinity": node_affinity}),
    )


def test_csi_zone_label_is_alias_of_zone_label():
    objects = make_pod_with_bound_volume(
        make_requirement("topology.ebs.csi.aws.com/zone", "In", "b")
    )
    assert explain_scale_up(*objects, make_node_pool(), *INSTANCE_TYPES).verdict == "adds"
    assert list_reason_messages(
        *objects, make_node_pool("general", make_requirement(ZONE, "In", "a")), *INSTANCE_TYPES
    ) == [f'claim "data" needs {ZONE}=b, and the pool has {ZONE}=a']


def test_local_volume_prevents_scale_up():
    objects = make_pod_with_bound_volume(make_requirement("kubernetes.io/hostname", "In", "tiny"))
    assert list_reason_messages(*objects, make_node_pool(), *INSTANCE_TYPES) == [
        'claim "data" needs kubernetes.io/hostname=tiny, which no new node has'
    ]


def test_spread_counts_zones_of_other_pools():
    spread = {
        "maxSkew": 1,
        "topologyKey": ZONE,
        "whenUnsatisfiable": "DoNotSchedule",
        "labelSelector": {"matchLabels": {"app": "web"}},
    }
    target = make_pod(labels={"app": "web"}, topologySpreadConstraints=[spread])
    running = make_pod("old", cpu=None, labels={"app": "web"}, nodeName="tiny")
    in_a, in_b = (make_node_pool(f"in-{zone}", make_requirement(ZONE, "In", zone)) for zone in "ab")
    assert explain_scale_up(target, running, in_a, *INSTANCE_TYPES).verdict == "adds"
    result = explain_scale_up(target, running, in_a, in_b, *INSTANCE_TYPES)
    assert result.pool == "in-b"
    (reason,) = result.pools[1].blocked
    assert reason.code == "topology"
    assert "1 in a and 0 in b" in reason.message


def test_pool_label_does_not_imply_autoscaler():
    assert explain_scale_up(make_pod(cpu="64"), make_pool_node("one")) is None


def test_instance_type_is_inferred_from_node():
    full = make_pod("full", cpu="8", nodeName="one")
    (pool,) = explain_scale_up(
        make_pod(cpu="7"),
        make_node_pool("general", make_requirement(AWS_PREFIX + "category", "In", "m")),
        make_pool_node("one"),
        full,
    ).pools
    assert (pool.takes, pool.instance_types) == (True, ["m6i.2xlarge"])
    assert pool.notes == ["The pool may pick a type that the input does not show."]


@pytest.mark.parametrize(
    ("group", "command"),
    [
        ("karpenter.k8s.aws", "aws ec2 describe-instance-types"),
        ("eks.amazonaws.com", "aws ec2 describe-instance-types"),
        ("karpenter.azure.com", "az vm list-skus"),
    ],
)
def test_verdict_is_unknown_if_larger_type_may_exist(group, command):
    result = run_explain(make_pod(cpu="9"), make_node_pool(group=group), make_pool_node("one"))
    assert result.scale_up.verdict == "unknown"
    assert any(missing.how.startswith(command) for missing in result.unchecked)


@pytest.mark.parametrize(
    ("pool", "spec", "code"),
    [
        (make_node_pool(taints=[TAINT]), {}, "taint"),
        (make_node_pool(limits={"cpu": "16"}), {}, "limit"),
        (
            make_node_pool("general", make_requirement(AWS_PREFIX + "cpu", "Lt", "9")),
            {},
            "too-small",
        ),
        (
            make_node_pool("general", make_requirement(INSTANCE_TYPE, "In", "m6i.2xlarge")),
            {},
            "too-small",
        ),
        (make_node_pool(), {"nodeSelector": {CAPACITY_TYPE: "ondemand"}}, "instance-type"),
        (
            make_node_pool("general", make_requirement(AWS_PREFIX + "family", "In", "c5")),
            {"nodeSelector": {INSTANCE_TYPE: "m5.metal"}},
            "instance-type",
        ),
    ],
)
def test_type_independent_reason_needs_no_catalog(pool, spec, code):
    result = explain_scale_up(make_pod(cpu="9", **spec), pool, make_pool_node("one"))
    assert (result.verdict, result.pools[0].blocked[0].code) == ("never", code)


def test_pool_is_undetermined_if_higher_weight_pool_is_unknown():
    first = make_node_pool("first", make_requirement(INSTANCE_TYPE, "In", "p4d.24xlarge"), weight=9)
    result = explain_scale_up(
        make_pod(cpu="9"), first, make_node_pool(), make_instance_type("big.one", 16)
    )
    assert result.pool == "general"
    result = podfit.explain(
        make_pod(cpu="9"),
        load_objects(
            TINY_NODE,
            first,
            make_node_pool(),
            make_instance_type("big.one", 16),
            make_pod("old", cpu=None, nodeName="tiny"),
            complete=False,
        ),
    ).scale_up
    assert (result.verdict, result.pool) == ("adds", None)


def test_estimated_allocatable_is_noted():
    estimated_type = make_instance_type("m6i.large", 2, estimated=True)
    for cpu in "12":
        assert explain_scale_up(make_pod(cpu=cpu), make_node_pool(), estimated_type).pools[
            0
        ].notes == ["What m6i.large has allocatable is an estimate."]


@pytest.mark.parametrize(
    ("group", "selector", "verdict"),
    [
        ("eks.amazonaws.com", {"eks.amazonaws.com/instance-family": "c6i"}, "adds"),
        ("eks.amazonaws.com", {"eks.amazonaws.com/compute-type": "auto"}, "adds"),
        ("eks.amazonaws.com", {AWS_PREFIX + "family": "c6i"}, "never"),
        ("karpenter.k8s.aws", {"eks.amazonaws.com/instance-family": "c6i"}, "never"),
        ("karpenter.azure.com", {"karpenter.azure.com/sku-family": "D"}, "adds"),
        ("karpenter.azure.com", {"karpenter.azure.com/sku-version": "4"}, "never"),
        ("karpenter.azure.com", {"kubernetes.azure.com/mode": "user"}, "adds"),
    ],
)
def test_well_known_labels_depend_on_provider(group, selector, verdict):
    types = [make_instance_type("Standard_D4s_v5", 4)] if "azure" in group else INSTANCE_TYPES
    assert (
        explain_scale_up(
            make_pod(nodeSelector=selector), make_node_pool(group=group), *types
        ).verdict
        == verdict
    )
