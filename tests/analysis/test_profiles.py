"""Tests for the effect of scheduler profiles on reports, fixes, plans and drift.

The recordings `profiles` and `configured` verify filters and scores against the real scheduler.
"""

import pytest

import podfit
from conformance.generate import generate_case
from conformance.objects import PREFERRED, REQUIRED, ZONE
from conformance.oracle.startup import HEADER
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    run_json,
    write_objects,
)

GKE = "gke.io/optimize-utilization-scheduler"
SSD = {"matchExpressions": [{"key": "disk", "operator": "In", "values": ["ssd"]}]}
ONLY_SSD = {"NodeAffinity": {"addedAffinity": {REQUIRED: {"nodeSelectorTerms": [SSD]}}}}
PACKING = {"NodeResourcesFit": {"scoringStrategy": {"type": "MostAllocated"}}}
BY_ZONE = {"maxSkew": 1, "topologyKey": ZONE, "whenUnsatisfiable": "DoNotSchedule"}
SPREADING = {"PodTopologySpread": {"defaultingType": "List", "defaultConstraints": [BY_ZONE]}}
WEB = {"app": "web"}
SERVICE = make_manifest("Service", "web", spec={"selector": WEB})
ONE_BUSY = (
    make_node("busy"),
    make_node("idle"),
    make_pod("old", cpu="2", memory="4Gi", nodeName="busy"),
)


def make_config(arguments=None, name="default-scheduler", plugins=None, **fields):
    config = [{"name": plugin, "args": args} for plugin, args in (arguments or {}).items()]
    profile = {"schedulerName": name, "pluginConfig": config, "plugins": plugins}
    return {**HEADER, "profiles": [profile], **fields}


def make_config_without_plugin(point, plugin):
    return make_config(plugins={point: {"disabled": [{"name": plugin}]}})


def make_zone_nodes(**taints):
    return [make_node(z, labels={ZONE: z}, taints=taints.get(z, ())) for z in ("a", "b")]


def test_added_affinity_is_attributed_to_profile_and_fixed_on_node():
    result = podfit.explain(make_pod(), load_objects(make_node("a"), make_config(ONLY_SSD)))

    assert [(b.code, b.message, b.field_path) for b in result.blocked] == [
        (
            "added-affinity",
            "node affinity added by the scheduler's profile wants disk=ssd",
            "spec.schedulerName",
        )
    ]
    assert result.fixes[0].commands == ["kubectl label node a disk=ssd"]
    assert {fix.risk for fix in result.fixes} == {"cluster"}


def test_added_preference_is_attributed_to_profile():
    added = {"addedAffinity": {PREFERRED: [{"weight": 5, "preference": SSD}]}}

    result = podfit.explain(
        make_pod(), load_objects(make_node("a"), make_config({"NodeAffinity": added}))
    )

    assert [(preference.text, preference.met) for preference in result.preferences] == [
        ("a node with disk=ssd (added by the scheduler's profile)", False)
    ]


def test_default_constraint_is_attributed_to_profile_and_fixed_by_override():
    running = make_pod("old", labels=WEB, nodeName="a")
    cluster = load_objects(
        *make_zone_nodes(b=["x=y:NoSchedule"]), running, SERVICE, make_config(SPREADING)
    )

    result = podfit.explain(make_pod(labels=WEB), cluster)

    (skew,) = (entry for entry in result.blocked if entry.code == "spread-skew")
    assert skew.message.startswith("the scheduler profile's default spread of app=web")
    assert skew.field_path == "spec.schedulerName"
    about_spread = [fix.summary for fix in result.fixes if "spread" in fix.summary]
    assert about_spread == [
        f"Give the pod its own ScheduleAnyway spread over {ZONE}, in place of the profile's"
    ]


def test_default_constraint_gives_may_fit_without_services():
    objects = *make_zone_nodes(), make_pod("old", "other", nodeName="a"), make_config(SPREADING)

    result = podfit.explain(make_pod(labels=WEB), load_objects(*objects, complete=False))

    assert result.verdict == "may-fit"
    assert any("among the pods of its Services" in entry.what for entry in result.unchecked)


def test_default_constraint_limits_planned_replicas():
    cluster = load_objects(*make_zone_nodes(b=["x=y:NoSchedule"]), make_config(SPREADING))

    (planned,) = podfit.plan(make_workload(replicas=3), cluster=cluster).workloads

    assert planned.nodes == {"a": 1}


def test_default_constraint_spreads_replicas_evenly():
    cluster = load_objects(*make_zone_nodes(), make_config(SPREADING | PACKING))

    (planned,) = podfit.plan(make_workload(replicas=6), cluster=cluster).workloads

    assert planned.nodes == {"a": 3, "b": 3}


def test_plan_uses_profile_of_each_workload():
    config = {**HEADER, "profiles": [{"schedulerName": "default-scheduler"}]}
    config["profiles"] += make_config(ONLY_SSD, "fast")["profiles"]
    cluster = load_objects(make_node("a", labels={"disk": "ssd"}), make_node("b"), config)
    fast = make_workload(name="fast", template=make_pod(schedulerName="fast"), replicas=2)

    plan = podfit.plan(make_workload(replicas=2), fast, cluster=cluster)

    assert [planned.nodes for planned in plan.workloads] == [{"a": 1, "b": 1}, {"a": 2}]
    assert (plan.verdict, [profile.name for profile in plan.profiles]) == ("holds", ["fast"])


def test_daemon_set_creates_pod_for_node_that_profile_rejects():
    cluster = load_objects(
        make_node("a", labels={"disk": "ssd"}), make_node("b"), make_config(ONLY_SSD)
    )

    plan = podfit.plan(make_workload("DaemonSet"), cluster=cluster)

    assert plan.verdict == "falls-short"
    assert plan.workloads[0].stuck.only_node == "b"


def test_drift_attributes_stranded_pod_to_profile():
    pods = make_pod("plain", nodeName="a"), make_pod("fast", nodeName="a", schedulerName="fast")
    cluster = load_objects(make_node("a"), *pods, HEADER, make_config(ONLY_SSD, "fast"))

    (drifted,) = podfit.drift(cluster).pods

    assert (drifted.name, drifted.breaks) == ("default/fast", [])
    assert "added by the scheduler's profile" in drifted.stranded


def test_nominated_pod_of_other_profile_reserves_capacity():
    nominee = make_pod("first", cpu="4", schedulerName="second", status={"nominatedNodeName": "a"})

    served = load_objects(make_node("a"), nominee, HEADER, make_config(name="second"))

    assert podfit.explain(make_pod(), served).verdict == "pending"
    assert podfit.explain(make_pod(), load_objects(make_node("a"), nominee)).verdict == "fits"


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        (make_config(name="second"), 'has no profile "default-scheduler"'),
        (make_config(plugins={"multiPoint": {"enabled": [{"name": "Gang"}]}}), "runs Gang"),
        (make_config(plugins={"permit": {"enabled": [{"name": "Gang"}]}}), "runs Gang"),
        (make_config(extenders=[{"filterVerb": "filter"}]), "asks an extender"),
    ],
)
def test_unsupported_configuration_is_reported_as_unchecked(config, expected):
    cluster = load_objects(make_node("a"), make_pod("old", nodeName="a"), config)

    result = podfit.explain(make_pod(), cluster)

    assert result.verdict == "may-fit"
    assert podfit.plan(make_workload(), cluster=cluster).verdict == "undecided"
    for unchecked in (result.unchecked, podfit.drift(cluster).unchecked):
        assert [entry.decisive for entry in unchecked if expected in entry.what] == [True]


def test_extender_applies_only_to_pods_requesting_managed_resources():
    card = "example.com/card"
    managed = [{"name": card, "ignoredByScheduler": True}]
    cluster = load_objects(
        make_node("a"), make_config(extenders=[{"bindVerb": "b", "managedResources": managed}])
    )
    requesting_pod = make_pod(
        containers=[{"name": "a", "image": "a:1", "resources": {"limits": {card: 1}}}]
    )

    assert podfit.explain(make_pod(), cluster).verdict == "fits"
    assert podfit.explain(requesting_pod, cluster).verdict == "may-fit"


def test_gke_profile_is_detected_by_scheduler_name():
    result = podfit.explain(make_pod(schedulerName=GKE), load_objects(*ONE_BUSY))

    assert (result.verdict, result.fits[0].node, result.profile.name) == ("fits", "busy", GKE)
    assert "the order of the nodes is an estimate" in result.profile.sentence


@pytest.mark.parametrize(
    ("profile", "best"),
    [
        ("LowNodeUtilization", ["idle"]),
        ("HighNodeUtilization", ["busy"]),
        ("NoScoring", ["busy", "idle"]),
    ],
)
def test_openshift_profile_is_detected_from_scheduler_object(profile, best):
    api = "config.openshift.io/v1"
    scheduler = make_manifest("Scheduler", "cluster", api_version=api, spec={"profile": profile})

    fits = podfit.explain(make_pod(), load_objects(*ONE_BUSY, scheduler)).fits

    assert [fit.node for fit in fits if fit.score == fits[0].score] == best


def test_negative_weight_inverts_ranking():
    enabled = [{"name": "TaintToleration", "weight": 9}, {"name": "NodeResourcesFit", "weight": -3}]

    fits = podfit.explain(
        make_pod(), load_objects(*ONE_BUSY, make_config(plugins={"score": {"enabled": enabled}}))
    ).fits

    assert [fit.node for fit in fits] == ["busy", "idle"]
    assert fits[0].score > fits[1].score


def test_report_notes_disabled_preemption():
    objects = (
        make_node("a"),
        make_pod("old", cpu="4", nodeName="a"),
        make_config_without_plugin("postFilter", "*"),
    )

    result = podfit.explain(make_pod(uid="1", priority=10), load_objects(*objects))

    assert result.event == "0/1 nodes are available: 1 Insufficient cpu."
    assert any("has preemption turned off" in note for note in result.notes)


def test_report_warns_of_kubelet_rejection_if_filter_is_disabled():
    result = podfit.explain(
        make_pod(cpu="64"),
        load_objects(make_node("a"), make_config_without_plugin("filter", "NodeResourcesFit")),
    )

    assert result.verdict == "fits"
    assert any("whose kubelet may then refuse to run it: cpu" in note for note in result.notes)


def test_report_notes_node_sampling():
    nodes = [make_node(f"n{i}") for i in range(101)]

    def is_sampled(percentage):
        cluster = load_objects(*nodes, make_config(percentageOfNodesToScore=percentage))
        return any(
            "only the first 100 nodes" in n for n in podfit.explain(make_pod(), cluster).notes
        )

    assert (is_sampled(10), is_sampled(100)) == (True, False)


@pytest.mark.parametrize("command", ["explain", "plan", "drift"])
def test_reports_mention_only_non_default_profile(tmp_path, command):
    file_args = (
        () if command == "drift" else ("-f", write_objects(tmp_path / "web.yaml", make_workload()))
    )

    def build_args(config):
        return (
            command,
            *file_args,
            "--from",
            write_objects(tmp_path / "cluster.json", *ONE_BUSY, config),
        )

    assert "profile" not in run_cli(*build_args(HEADER)).stdout
    assert (
        'The scheduler profile "default-scheduler" applies. It scores cpu and memory by '
        "MostAllocated." in normalize_whitespace(run_cli(*build_args(make_config(PACKING))).stdout)
    )
    document = run_json(*build_args(make_config(PACKING)))
    profile = document["pods"][0]["profile"] if command == "explain" else document["profiles"][0]
    assert profile["settings"] == ["scores cpu and memory by MostAllocated"]


def test_plan_uses_top_ranked_explain_node_for_random_configurations():
    checked = 0
    for seed in range(8):
        objects, pods = generate_case("configured", seed)
        # A plan starts once the terminating pods are gone, and explain does not wait for that.
        cluster = load_objects(
            *(o for o in objects if "deletionTimestamp" not in o.get("metadata", ()))
        )
        for subject in (obj for obj in pods if "ownerReferences" not in obj["metadata"]):
            if (result := podfit.explain(subject, cluster, fixes=False)).verdict == "fits":
                best = {fit.node for fit in result.fits if fit.score == result.fits[0].score}
                (planned_node,) = podfit.plan(subject, cluster=cluster).workloads[0].nodes
                assert planned_node in best, (seed, result.name)
                checked += 1
    assert checked > 15
