"""Fixes that let a NodePool provision a node for the pod."""

import json
import shlex

import jsonpatch
import pytest

from tests.autoscalers.karpenter.builders import (
    AWS_PREFIX,
    CAPACITY_TYPE,
    GPU,
    INSTANCE_TYPES,
    NODE_POOL,
    ZONE,
    explain_scale_up,
    make_instance_type,
    make_node_pool,
    make_pool_node,
    make_requirement,
    run_explain,
)
from tests.support import make_container, make_pod, make_workload

AUTO_MODE, AKS_PRIORITY = "eks.amazonaws.com", "kubernetes.azure.com/scalesetpriority"
ONE_GPU = [make_container(resources={"limits": {GPU: "1"}})]


def get_fixes_by_summary(target, *objects):
    return {
        fix.summary: fix for fix in run_explain(target, *objects, *INSTANCE_TYPES, fixes=True).fixes
    }


def apply_patch_command(command, pool):
    *arguments, patch = shlex.split(command)
    assert arguments[:3] == ["kubectl", "patch", "nodepool/general"]
    if "--type=json" in arguments:
        return jsonpatch.apply_patch(pool, json.loads(patch))
    return apply_merge_patch(pool, json.loads(patch))


def apply_merge_patch(original, patch):
    if not isinstance(patch, dict):
        return patch
    return {
        **original,
        **{key: apply_merge_patch(original.get(key, {}), value) for key, value in patch.items()},
    }


@pytest.mark.parametrize(
    ("target", "pool", "summary"),
    [
        (
            make_pod(cpu="6"),
            make_node_pool(limits={"cpu": "4"}),
            "Raise the cpu limit of NodePool general from 4 to 8",
        ),
        (
            make_pod(cpu="9"),
            make_node_pool("general", make_requirement(AWS_PREFIX + "family", "In", "m6i")),
            f"Allow {AWS_PREFIX}family=c6i in NodePool general",
        ),
        (
            make_pod(cpu="9"),
            make_node_pool("general", make_requirement(AWS_PREFIX + "cpu", "Lt", "9")),
            f"Allow {AWS_PREFIX}cpu=16 in NodePool general",
        ),
        (
            make_pod(nodeSelector={ZONE: "b"}),
            make_node_pool("general", make_requirement(ZONE, "NotIn", "b")),
            f"Allow {ZONE}=b in NodePool general",
        ),
        (
            make_pod(),
            make_node_pool("general", make_requirement(CAPACITY_TYPE, "In", "spot")),
            f"Allow {CAPACITY_TYPE}=on-demand in NodePool general",
        ),
        (
            make_pod(nodeSelector={"team": "a"}),
            make_node_pool(),
            "Give the nodes of NodePool general the label team=a",
        ),
        (
            make_pod(cpu="9"),
            make_node_pool(
                "general", make_requirement(AWS_PREFIX + "family", "Exists", minValues=2)
            ),
            f"Lower minValues for {AWS_PREFIX}family to 1 in NodePool general",
        ),
        (
            make_pod(cpu="9"),
            make_node_pool(
                "general",
                make_requirement(AWS_PREFIX + "family", "In", "m6i"),
                make_requirement(ZONE, "In", "b"),
                make_requirement(AWS_PREFIX + "cpu", "Lt", "9"),
            ),
            f"Allow {AWS_PREFIX}family=c6i and {AWS_PREFIX}cpu=16 in NodePool general",
        ),
    ],
)
def test_fix_command_enables_scale_up(target, pool, summary):
    fix = get_fixes_by_summary(target, pool)[summary]
    (command,) = fix.commands
    assert fix.pool == "general"
    assert (
        explain_scale_up(target, apply_patch_command(command, pool), *INSTANCE_TYPES).verdict
        == "adds"
    )


@pytest.mark.parametrize(
    ("target", "pool", "summary"),
    [
        (
            make_pod(),
            make_node_pool(taints=[{"key": "team", "effect": "NoSchedule"}]),
            "Tolerate team:NoSchedule",
        ),
        (
            make_pod(nodeSelector={NODE_POOL: "genral"}),
            make_node_pool(),
            f"Select {NODE_POOL}=general",
        ),
        (
            make_pod(cpu="16"),
            make_node_pool(),
            'Lower the cpu request of container "app" to 15900m',
        ),
    ],
)
def test_pod_edit_is_offered_as_fix(target, pool, summary):
    assert any(text.startswith(summary) for text in get_fixes_by_summary(target, pool))


def test_raised_limit_covers_all_pending_replicas():
    target = make_workload(replicas=5, template=make_pod(cpu="7"))
    pool = make_node_pool(limits={"cpu": 0})
    first, *_ = get_fixes_by_summary(target, pool).values()
    assert apply_patch_command(*first.commands, pool)["spec"]["limits"] == {"cpu": "48"}
    assert first.places == 5


def test_no_fix_or_hint_if_pool_can_provision():
    result = run_explain(
        make_pod(cpu="9"), make_node_pool(), make_pool_node("one"), *INSTANCE_TYPES, fixes=True
    )
    assert (result.fixes, result.hints) == ([], [])


def test_no_fix_adds_karpenter_node_manually():
    full = make_pool_node("one"), make_pod("full", cpu="8", nodeName="one")
    assert not any(
        s.startswith("Add")
        for s in get_fixes_by_summary(make_pod(cpu="6"), make_node_pool(limits={"cpu": "8"}), *full)
    )


def make_tainted_pool(name, key, *requirements, **fields):
    return make_node_pool(
        name, *requirements, taints=[{"key": key, "effect": "NoSchedule"}], **fields
    )


@pytest.mark.parametrize("selector", [{}, {"team": "a"}])
def test_raising_limit_ranks_before_using_another_pool(selector):
    own = make_node_pool(labels={"team": "a"}, limits={"cpu": "0"})
    other = make_tainted_pool("batch", "batch", labels={"team": "a"})
    first, *rest = get_fixes_by_summary(
        make_pod(cpu="3", nodeSelector=selector), own, other
    ).values()
    assert apply_patch_command(*first.commands, own)["spec"]["limits"] == {"cpu": "8"}
    assert "batch" in [fix.pool for fix in rest]


def test_raising_limit_ranks_before_removing_selector():
    pools = make_node_pool(limits={"cpu": "0"}), make_node_pool("other")
    offered_fixes = get_fixes_by_summary(
        make_pod(cpu="3", nodeSelector={NODE_POOL: "general"}), *pools
    )
    assert [fix.pool for fix in offered_fixes.values()] == ["general", "other"]


def test_built_in_auto_mode_pool_is_copied_not_patched():
    family = f"{AUTO_MODE}/instance-family"
    pool = make_node_pool("general-purpose", make_requirement(family, "In", "m6i"), group=AUTO_MODE)
    fix = get_fixes_by_summary(make_pod(cpu="9"), pool)[
        f"Allow {family}=c6i in a copy of NodePool general-purpose"
    ]
    _, _, manifest_json, *create = shlex.split(fix.commands[0])
    assert create == ["|", "kubectl", "create", "-f", "-"]
    assert (
        explain_scale_up(make_pod(cpu="9"), pool, json.loads(manifest_json), *INSTANCE_TYPES).pool
        == fix.pool
    )


def test_karpenter_label_is_corrected_to_auto_mode_label():
    offered_fixes = get_fixes_by_summary(
        make_pod(nodeSelector={AWS_PREFIX + "family": "m6i"}), make_node_pool(group=AUTO_MODE)
    )
    assert next(iter(offered_fixes)).startswith(f"Select {AUTO_MODE}/instance-family=m6i")


@pytest.mark.parametrize("types", [(), (make_instance_type("Standard_D8s_v5", 8, offerings=[]),)])
def test_aks_priority_label_matches_capacity_type(types):
    def get_verdict(priority, *capacity_types):
        pool = make_node_pool(
            "general",
            make_requirement(CAPACITY_TYPE, "In", *capacity_types),
            group="karpenter.azure.com",
        )
        return explain_scale_up(
            make_pod(nodeSelector={AKS_PRIORITY: priority}), pool, *types
        ).verdict

    assert get_verdict("spot", "on-demand") == get_verdict("regular", "spot") == "never"
    possible = {get_verdict("spot", "spot", "on-demand"), get_verdict("regular", "on-demand")}
    assert possible == {"adds" if types else "unknown"}


@pytest.mark.parametrize(
    ("target", "pool", "expected_hint"),
    [
        (
            make_pod(containers=ONE_GPU),
            make_tainted_pool("gpu", GPU),
            f"Tolerate {GPU}:NoSchedule.",
        ),
        (
            make_pod(nodeSelector={"kubernetes.io/arch": "arm64"}),
            make_node_pool("general", make_requirement("kubernetes.io/arch", "In", "amd64")),
            "Allow kubernetes.io/arch=arm64 in NodePool general.",
        ),
    ],
)
def test_edit_that_depends_on_unknown_types_is_hint_not_fix(target, pool, expected_hint):
    result = run_explain(target, pool, fixes=True)
    (hint,) = result.hints
    assert hint.text.startswith(expected_hint)
    assert not any(fix.pool for fix in result.fixes)


def test_no_device_plugin_hint_if_no_pool_allows_gpus():
    pool = make_node_pool("general", make_requirement(AWS_PREFIX + "family", "In", "m6i"))
    assert run_explain(make_pod(containers=ONE_GPU), pool, *INSTANCE_TYPES, fixes=True).hints == []


def test_fallback_hint_names_closest_pool():
    (hint,) = run_explain(
        make_pod(containers=ONE_GPU), make_node_pool(replicas=0), *INSTANCE_TYPES, fixes=True
    ).hints
    assert "change the closest one, general: it is static" in hint.text
