"""Cases that the recording lacks. Expected values follow cluster-autoscaler 1.34's source."""

import pytest

import podfit
from tests.simulation.node_groups import (
    GENERAL_GROUP_ID,
    GPU_GROUP_ID,
    POOL_LABEL,
    ZONE,
    get_pool_outcomes,
    make_daemon_set,
    make_event,
    make_full_node,
    make_group_status,
    make_machine_deployment,
    make_node_group,
    make_status_configmap,
    run_explain,
)
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_json,
    write_objects,
)

WEB = make_pod(cpu="3")
TEXT_STATUS = f"""\
Cluster-autoscaler status at 2026-03-02 08:10:00.1 +0000 UTC:
Cluster-wide:
  Health:      Healthy (ready=1 unready=0 notStarted=0 longNotStarted=0 registered=1)
               LastProbeTime:      2026-03-02 08:10:00.1 +0000 UTC m=+10.1

NodeGroups:
  Name:        {GENERAL_GROUP_ID}
  Health:      Healthy (ready=1 unready=0 (resourceUnready=0) notStarted=0 longNotStarted=0 \
registered=1 longUnregistered=0 cloudProviderTarget=1 (minSize=1, maxSize=1))
  ScaleUp:     NoActivity (ready=1 cloudProviderTarget=1)

  Name:        {GPU_GROUP_ID}
  Health:      Healthy (ready=0 unready=0 (resourceUnready=0) notStarted=0 longNotStarted=0 \
registered=0 longUnregistered=0 cloudProviderTarget=0 (minSize=0, maxSize=4))
  ScaleUp:     Backoff (ready=0 cloudProviderTarget=0)
"""
TRIGGERED = make_event(
    "TriggeredScaleUp", f"pod triggered scale-up: [{{{GENERAL_GROUP_ID} 1->2 (max: 2)}}]"
)


def test_pool_label_does_not_imply_autoscaler():
    assert run_explain(WEB, *make_full_node()).scale_up is None


@pytest.mark.parametrize(
    ("taint", "expected"),
    [
        ("node.kubernetes.io/not-ready:NoSchedule", True),
        ("ToBeDeletedByClusterAutoscaler=1:NoSchedule", True),
        ("startup-taint.cluster-autoscaler.kubernetes.io/cni:NoSchedule", True),
        ("NodeWithImpairedVolumes=true:NoSchedule", True),
        ("node.cilium.io/agent-not-ready=true:NoSchedule", ["taint"]),
        ("team=blue:NoSchedule", ["taint"]),
    ],
)
def test_template_drops_only_known_transient_taints(taint, expected):
    assert get_pool_outcomes(
        WEB, *make_full_node(taints=[taint]), make_status_configmap(make_group_status())
    ) == {"general": expected}


def test_template_copies_ready_node_but_not_cordoned_node():
    larger = make_node_group(cpu="16")

    assert get_pool_outcomes(make_pod(cpu="8"), larger, *make_full_node()) == {
        "general": ["insufficient"]
    }
    assert get_pool_outcomes(make_pod(cpu="8"), larger, *make_full_node(unschedulable=True)) == {
        "general": True
    }


@pytest.mark.parametrize(("cpu", "expected"), [("2900m", True), ("2901m", ["insufficient"])])
def test_empty_group_reserves_daemon_set_and_kube_proxy_requests(cpu, expected):
    cluster = make_node_group(), make_daemon_set("1"), *make_full_node(labels={})

    assert get_pool_outcomes(make_pod(cpu=cpu), *cluster) == {"general": expected}


@pytest.mark.parametrize(
    ("spec", "expected"),
    [({}, True), ({"priorityClassName": "system-node-critical"}, ["insufficient"])],
)
def test_daemon_set_absent_from_copied_node_counts_only_if_critical(spec, expected):
    assert get_pool_outcomes(
        WEB, make_node_group(), make_daemon_set("2", **spec), *make_full_node()
    ) == {"general": expected}


def test_static_pod_is_copied_with_node():
    static = make_pod("proxy-a", cpu="2", nodeName="a")
    static["metadata"]["ownerReferences"] = [{"kind": "Node", "name": "a", "controller": True}]

    result = run_explain(WEB, make_node_group(), *make_full_node(), static).scale_up

    assert result.pools[0].blocked[0].message == (
        "cpu: needs 3, and a new node has 4, of which its system pods take 2"
    )


@pytest.mark.parametrize(("value", "expected"), [(-10, True), (-11, ["priority-cutoff"])])
def test_pod_below_priority_cutoff_triggers_no_scale_up(value, expected):
    low = make_manifest("PriorityClass", "low", api_version="scheduling.k8s.io/v1", value=value)

    assert get_pool_outcomes(
        make_pod(priorityClassName="low"), low, make_node_group(), *make_full_node()
    ) == {"general": expected}


def test_group_reports_all_reasons():
    target = make_pod(cpu="9", nodeSelector={"disk": "ssd"})

    assert get_pool_outcomes(target, make_node_group(max_size=1), *make_full_node()) == {
        "general": ["node-selector", "insufficient", "max-size"]
    }


@pytest.mark.parametrize(
    ("status_object", "expected"),
    [
        (make_status_configmap(make_group_status()), True),
        (make_status_configmap(make_group_status(max_size=1)), ["max-size"]),
        (make_status_configmap(make_group_status(ready=3, max_size=3)), ["max-size"]),
        (make_status_configmap(make_group_status(target=2, max_size=2, status="InProgress")), True),
        (make_status_configmap(make_group_status(status="Backoff")), ["backoff"]),
        (make_status_configmap(make_group_status(health="Unhealthy")), ["unhealthy"]),
        (make_status_configmap(make_group_status(), health="Unhealthy"), ["unhealthy"]),
        (make_status_configmap(make_group_status(GPU_GROUP_ID, ready=0)), ["not-autoscaled"]),
        (make_status_configmap(make_group_status("some-asg")), None),
        (make_status_configmap(text="{[: not yaml"), None),
        (make_status_configmap(text="autoscalerStatus: Initializing"), None),
    ],
)
def test_status_determines_whether_group_can_scale_up(status_object, expected):
    assert get_pool_outcomes(WEB, *make_full_node(), status_object)["general"] == expected


def test_plain_text_status_is_parsed():
    assert get_pool_outcomes(WEB, *make_full_node(), make_status_configmap(text=TEXT_STATUS)) == {
        "general": ["max-size"],
        "gpu": ["backoff"],
    }


def test_empty_group_without_template_gives_unknown_verdict():
    cluster = (
        *make_full_node(),
        make_status_configmap(
            make_group_status(max_size=1), make_group_status(GPU_GROUP_ID, ready=0)
        ),
    )

    result = run_explain(WEB, *cluster)

    assert result.scale_up.verdict == "unknown"
    assert [item.how for item in result.unchecked] == [
        f"aws autoscaling describe-auto-scaling-groups --auto-scaling-group-names {GPU_GROUP_ID}"
    ]
    assert (
        run_explain(make_pod(nodeSelector={POOL_LABEL: "general"}), *cluster).scale_up.verdict
        == "never"
    )


def _make_gke_cluster():
    url = "https://www.googleapis.com/compute/v1/projects/acme/zones/{0}/instanceGroups/{1}grp"
    objects, entries = [], []
    for zone, ready in (("us-east1-b", 2), ("us-east1-c", 1)):
        prefix = f"gke-prod-main-{ready}f3a-"
        labels = {"cloud.google.com/gke-nodepool": "main", ZONE: zone}
        objects += (o for i in range(ready) for o in make_full_node(f"{prefix}x{i}", labels=labels))
        entries.append(make_group_status(url.format(zone, prefix), ready=ready, max_size=2))
    return *objects, make_status_configmap(*entries)


@pytest.mark.parametrize(("zone", "expected"), [("us-east1-b", ["max-size"]), ("us-east1-c", True)])
def test_gke_max_size_applies_per_zone(zone, expected):
    assert get_pool_outcomes(make_pod(nodeSelector={ZONE: zone}), *_make_gke_cluster()) == {
        "main": expected
    }


def test_aks_scale_set_is_matched_to_pool():
    nodes = make_full_node(
        "aks-main-123-vmss000000", labels={"kubernetes.azure.com/agentpool": "main"}
    )

    assert get_pool_outcomes(
        WEB, *nodes, make_status_configmap(make_group_status("aks-main-123-vmss", max_size=1))
    ) == {"main": ["max-size"]}


def test_empty_machine_deployment_uses_annotations_as_template():
    workers = make_machine_deployment(
        cpu="8", memory="32G", labels="disk=ssd", taints="team=a:NoSchedule"
    )
    cluster, selector = (workers, *make_full_node(labels={})), {"nodeSelector": {"disk": "ssd"}}

    assert get_pool_outcomes(make_pod(**selector), *cluster) == {"workers": ["taint"]}
    assert get_pool_outcomes(
        make_pod(**selector, tolerations=[{"operator": "Exists"}]), *cluster
    ) == {"workers": True}
    assert get_pool_outcomes(WEB, make_machine_deployment(), *make_full_node(labels={})) == {
        "workers": None
    }


def test_machine_deployment_matches_nodes_by_machine_set():
    group_node, filler = make_full_node(labels={})
    group_node["metadata"]["annotations"] = {"cluster.x-k8s.io/owner-name": "workers-x7k2p"}

    assert get_pool_outcomes(WEB, make_machine_deployment(replicas=1), group_node, filler) == {
        "workers": True
    }


def test_unknown_instance_type_makes_only_size_unknown():
    typed = make_node_group(
        labels={"node.kubernetes.io/instance-type": "m6i.large"}, taints=["a:NoSchedule"]
    )
    del typed["spec"]["template"]["status"]
    cluster, tolerant = (typed, *make_full_node(labels={})), make_pod(tolerations=[{"key": "a"}])

    assert get_pool_outcomes(WEB, *cluster) == {"general": ["taint"]}
    assert get_pool_outcomes(tolerant, *cluster) == {"general": None}
    assert "m6i.large" in run_explain(tolerant, *cluster).unchecked[0].how


@pytest.mark.parametrize(
    "failure",
    [
        make_event(
            "FailedToScaleUpGroup",
            f"Scale-up failed for group {GENERAL_GROUP_ID}: no room",
            pod_name=None,
        ),
        make_event(
            "ScaleUpFailed",
            f"Failed adding 1 nodes to group {GENERAL_GROUP_ID} due to Quota; source errors: "
            "no room",
            pod_name=None,
        ),
        make_event(
            "FailedScaleUp",
            "Node scale up in zones a associated with this pod failed: no room. "
            "Pod is at risk of not being scheduled.",
        ),
    ],
    ids=lambda failure: failure["reason"],
)
def test_latest_event_takes_precedence(failure):
    retry_event = {**TRIGGERED, "lastTimestamp": "2026-03-02T08:20:00Z"}
    retry_event["metadata"] = {"name": "again"}

    failed = run_explain(
        WEB, *make_full_node(), make_status_configmap(make_group_status()), TRIGGERED, failure
    ).scale_up
    retried = run_explain(
        WEB,
        *make_full_node(),
        make_status_configmap(make_group_status()),
        TRIGGERED,
        failure,
        retry_event,
    ).scale_up

    assert failed.verdict == "never"
    assert failed.pools[0].blocked[0].message.endswith("no room")
    assert retried.verdict == "adds"
    assert retried.pools[0].notes == ["It has 1 node on the way already."]
    assert retried.cross_check.agrees


def test_failure_older_than_status_is_ignored():
    old = make_event(
        "FailedToScaleUpGroup", f"Scale-up failed for group {GENERAL_GROUP_ID}: x", "08:01", None
    )

    assert get_pool_outcomes(
        WEB, *make_full_node(), make_status_configmap(make_group_status()), old
    ) == {"general": True}


def test_cluster_wide_limit_is_read_from_event():
    status_object = make_event(
        "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 max cluster cpu limit reached"
    )

    assert get_pool_outcomes(
        WEB, *make_full_node(), make_status_configmap(make_group_status()), status_object
    ) == {"general": ["reported"]}


@pytest.mark.parametrize(
    ("reasons", "max_size", "agrees"),
    [
        ("1 max node group size reached", 1, True),
        ("1 max node group size reached", 5, False),
        ("1 Insufficient memory", 1, False),
    ],
)
def test_event_is_cross_checked_with_result(reasons, max_size, agrees):
    status_object = make_event("NotTriggerScaleUp", f"pod didn't trigger scale-up: {reasons}")

    result = run_explain(
        WEB,
        *make_full_node(),
        make_status_configmap(make_group_status(max_size=max_size)),
        status_object,
    ).scale_up

    assert result.cross_check.agrees is agrees


def test_insufficient_resource_event_suggests_tagging_template():
    status_object = make_event(
        "NotTriggerScaleUp", "pod didn't trigger scale-up: 1 Insufficient ephemeral-storage"
    )

    result = run_explain(
        make_pod(nodeSelector={POOL_LABEL: "builders"}),
        *make_full_node(),
        status_object,
        complete=False,
    )

    assert result.scale_up.verdict == "never"
    assert result.scale_up.pools[0].blocked[0].code == "reported"
    assert "tag the template" in result.scale_up.pools[0].blocked[0].message


@pytest.mark.parametrize(
    ("group_source", "verdict", "added"),
    [
        (make_node_group(max_size=4), "holds", 3),
        (make_node_group(max_size=3), "falls-short", 2),
        (make_status_configmap(make_group_status(max_size=3)), "falls-short", 2),
        (make_status_configmap(make_group_status(target=3, max_size=3)), "falls-short", 2),
        (make_status_configmap(make_group_status(target=2, max_size=4)), "holds", 3),
    ],
)
def test_plan_scales_group_up_to_max_size(tmp_path, group_source, verdict, added):
    manifests = write_objects(
        tmp_path / "web.yaml",
        make_workload(template=WEB, replicas=3, strategy={"type": "Recreate"}),
    )
    cluster = write_objects(tmp_path / "cluster.json", group_source, *make_full_node())

    plan = run_json("plan", "-f", manifests, "--from", cluster, "--complete")

    assert plan["verdict"] == verdict
    assert plan["nodes_added"] == [{"pool": "general", "count": added, "instance_type": None}]


def _make_running_workload():
    replica = make_pod("web-1", cpu="3", labels={"app": "web"}, nodeName="a")
    replica["metadata"]["ownerReferences"] = [
        {"kind": "ReplicaSet", "name": "web", "controller": True}
    ]
    return (
        replica,
        make_workload("ReplicaSet", template=make_pod(cpu="3"), replicas=1),
        make_node_group(),
    )


@pytest.mark.parametrize(
    ("flags", "verdict", "added"), [((), "holds", 1), (("--no-scale-up",), "falls-short", 0)]
)
def test_drain_triggers_scale_up_unless_disabled(tmp_path, flags, verdict, added):
    cluster = write_objects(
        tmp_path / "cluster.json",
        make_node("a", labels={POOL_LABEL: "general"}),
        *_make_running_workload(),
    )

    plan = run_json("plan", "--drain", "a", "--from", cluster, "--complete", *flags)

    assert (plan["verdict"], sum(item["count"] for item in plan["nodes_added"])) == (verdict, added)


def test_drift_includes_scale_up():
    cluster = load_objects(
        make_node("a", labels={POOL_LABEL: "general"}, unschedulable=True),
        *_make_running_workload(),
    )

    assert [(item.pool, item.count) for item in podfit.drift(cluster).nodes_added] == [
        ("general", 1)
    ]
    assert podfit.drift(cluster, scale_up=False).nodes_added == []
