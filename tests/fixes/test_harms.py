"""A fix that discards data or lowers availability never ranks first, and is shown with its cost."""

import json

import pytest

import podfit
from tests.analysis.plan.live_objects import add_uid, make_budget, make_live_objects
from tests.support import (
    DATA_DIRECTORY,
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

SAFETY = DATA_DIRECTORY / "safety"
ZONAL_VOLUME = ("-n", "monitoring", "--from", SAFETY / "volume-zone-without-node.json.gz")
GRAPHS_POD = "graphs-6b8d7c9f5-p0x7k"
REMOVE_NODE_SELECTOR = {"patch": [{"op": "remove", "path": "/spec/nodeSelector"}]}
ANTI_AFFINITY = {
    "podAntiAffinity": {
        "requiredDuringSchedulingIgnoredDuringExecution": [
            {
                "labelSelector": {"matchLabels": {"app": "web"}},
                "topologyKey": "kubernetes.io/hostname",
            }
        ]
    }
}


def make_deployment(replicas, cpu="3", name="web", strategy=None, **spec):
    template = make_pod(cpu=cpu, labels={"app": name}, **spec)
    return make_workload(name=name, template=template, replicas=replicas, strategy=strategy or {})


def make_nodes(node_count):
    return [add_uid(make_node(f"n{index}")) for index in range(1, node_count + 1)]


def make_hpa():
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    spec = {"scaleTargetRef": target, "minReplicas": 3, "maxReplicas": 5}
    return make_manifest("HorizontalPodAutoscaler", "web", api_version="autoscaling/v2", spec=spec)


def list_harm_codes(fixes):
    return [[harm.code for harm in fix.harms] for fix in fixes]


def test_volume_zone_hint_is_first_and_empty_dir_fix_has_cost():
    (answer,) = run_json("explain", GRAPHS_POD, *ZONAL_VOLUME, "--complete")["pods"]

    assert "zone=zone-b" in answer["hints"][0]["text"]
    (fix,) = answer["fixes"]
    assert (fix["cost"], fix["harms"][0]["code"]) == ("Discards data", "data-loss")


@pytest.mark.parametrize("arguments", [(), (GRAPHS_POD,), ("-o", "markdown")])
def test_report_has_hint_first_and_cost_on_summary_line(arguments):
    text = run_cli("explain", *arguments, *ZONAL_VOLUME, "--complete").stdout

    lines = [line for line in text.splitlines() if "Make volume" in line]
    assert lines
    assert all("Discards data: Make volume" in line for line in lines)
    assert normalize_whitespace(text).index("Add a node in the zone") < normalize_whitespace(
        text
    ).index("Make volume")


@pytest.mark.parametrize("story", ["incident", "own-old-replica", "preferred-is-a-fix"])
def test_harmful_fixes_follow_all_harmless_ones(story):
    answers = run_json("explain", "-A", "--from", DATA_DIRECTORY / "on-call" / f"{story}.json.gz")[
        "pods"
    ]

    for answer in answers:
        is_harmful = [bool(fix["harms"]) for fix in answer["fixes"]]
        assert is_harmful == sorted(is_harmful)
        assert answer["hints"] or not any(is_harmful[:1])
        assert all(fix["harms"] for fix in answer["fixes"] if fix["risk"] == "disruptive")


def test_max_unavailable_is_not_advised_where_old_pods_are_not_the_cause():
    text = run_cli(
        "explain", "-n", "rollout", "--from", SAFETY / "false-stuck-rollout.json.gz"
    ).stdout

    assert "pool=retired" in text
    assert "maxUnavailable" not in text


def test_max_unavailable_is_offered_with_its_cost_where_it_places_the_new_pod():
    path = DATA_DIRECTORY / "on-call" / "own-old-replica.json.gz"
    (answer,) = run_json("explain", "-A", "--from", path)["pods"]

    (fix,) = (fix for fix in answer["fixes"][1:] if "maxUnavailable" in fix["summary"])
    assert (fix["places"], fix["harms"][0]["code"]) == (1, "update-downtime")


def test_preemption_and_deletion_are_harms():
    high_priority = make_manifest(
        "PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=9
    )
    cluster = load_objects(
        *make_nodes(1), make_pod("batch", cpu="3900m", nodeName="n1"), high_priority
    )

    codes = list_harm_codes(podfit.explain(make_pod(cpu="3"), cluster).fixes)

    assert codes[0] == []
    assert any(code in (["preemption"], ["pod-deletion"]) for code in codes)


def test_plan_lists_strategy_change_after_harmless_fixes():
    deployment = make_deployment(2, cpu="1", affinity=ANTI_AFFINITY)

    (planned,) = podfit.plan(deployment, cluster=load_objects(*make_nodes(2))).workloads

    codes = list_harm_codes(planned.fixes)
    assert (codes[0], codes[-1]) == ([], ["update-downtime"])
    assert codes == sorted(codes, key=bool)


@pytest.mark.parametrize(("scalers", "expected"), [([], True), ([make_hpa()], False)])
def test_plan_offers_fewer_replicas_only_without_a_scaler(scalers, expected):
    result = podfit.plan(make_deployment(3), cluster=load_objects(*make_nodes(2), *scalers))

    assert (["fewer-replicas"] in list_harm_codes(result.workloads[0].fixes)) == expected


@pytest.mark.parametrize(
    ("forbidden", "expected"), [([], True), (["HorizontalPodAutoscaler"], False)]
)
def test_scale_down_is_not_offered_where_hpas_were_forbidden(forbidden, expected):
    objects = [*make_nodes(2), *make_live_objects(make_deployment(3), ["n1", "n2"])]
    header = {"snapshot": 1, "whole": ["Node", "Pod", "Deployment"], "forbidden": forbidden}
    snapshot = {"apiVersion": "v1", "kind": "List", "podfit": header, "items": objects}

    result = run_json("explain", "deployment/web", "--from", "-", input=json.dumps(snapshot))

    codes = [harm["code"] for fix in result["pods"][0]["fixes"] for harm in fix["harms"]]
    assert ("fewer-replicas" in codes) == expected


def test_rollout_that_stops_every_replica_is_a_harm():
    deployment = make_deployment(3, strategy={"type": "Recreate"})
    cluster = load_objects(*make_nodes(2), *make_live_objects(deployment, ["n1", "n2"]))

    fixes = podfit.explain(deployment, cluster).fixes

    (lower_request,) = (fix for fix in fixes if fix.restarts)
    assert list_harm_codes([fixes[0], lower_request]) == [[], ["update-downtime"]]


def test_outage_fix_that_lowers_budget_follows_harmless_fix():
    replicas = make_live_objects(make_deployment(2, cpu="1"), ["n1", "n2"])
    cluster = load_objects(*make_nodes(2), *replicas, make_budget(minAvailable=2), make_hpa())

    result = podfit.plan(cluster=cluster, drain=["n1"])

    assert list_harm_codes(result.outages[0].fixes) == [[], ["disruption-budget"]]
    text = normalize_whitespace(result.to_text())
    assert text.index("minReplicas") < text.index("Lowers availability in drains: Lower")


def test_fix_flag_prints_the_cost_on_standard_error(tmp_path):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "absent"}}]
    manifest_path = write_objects(tmp_path / "pod.yaml", make_pod(volumes=volumes))
    cluster_path = write_objects(tmp_path / "cluster.json", *make_nodes(1))

    result = run_cli(
        "explain", "-f", manifest_path, "--from", cluster_path, "--complete", "--fix", 1
    )

    assert "emptyDir" in result.stdout
    assert "Discards data" in result.stderr


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"patch": {"spec": {"tolerations": [{"operator": "Exists"}]}}}, "blanket-toleration"),
        ({"patch": {"spec": {"replicas": 1}}}, "fewer-replicas"),
        ({"patch": {"spec": {"strategy": {"type": "Recreate"}}}}, "update-downtime"),
        (
            {
                "patch": {
                    "spec": {
                        "volumes": [{"name": "data", "emptyDir": {}, "persistentVolumeClaim": None}]
                    }
                }
            },
            "data-loss",
        ),
        ({"delete": {"kind": "Pod", "name": "batch"}}, "pod-deletion"),
        ({"delete": {"kind": "PodDisruptionBudget", "name": "web"}}, "disruption-budget"),
        (
            {
                "target": {"kind": "PodDisruptionBudget", "name": "web"},
                "patch": {"spec": {"minAvailable": 1}},
            },
            "disruption-budget",
        ),
    ],
)
def test_try_prefers_a_harmless_option_of_higher_risk_or_size(change, expected):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    claim = make_manifest("PersistentVolumeClaim", "data", spec={"volumeName": "disk"})
    cluster = load_objects(
        *make_nodes(1),
        add_uid(make_manifest("PersistentVolume", "disk", spec={})),
        add_uid(claim, annotations={"pv.kubernetes.io/bind-completed": "yes"}),
        make_pod("batch", nodeName="n1"),
        make_budget(minAvailable=2),
    )
    deployment = make_deployment(2, cpu="1", nodeSelector={"disk": "ssd"}, volumes=volumes)
    new_nodes = [
        {"create": make_node(f"ssd-{index}", labels={"disk": "ssd"})} for index in range(3)
    ]
    options = [
        {"name": "harmful", "changes": [REMOVE_NODE_SELECTOR, change]},
        {"name": "harmless", "changes": new_nodes},
    ]

    result = podfit.try_options(deployment, cluster, {"options": options})

    assert [option.outcome for option in result.options] == ["works", "works"]
    assert list_harm_codes(result.options) == [[expected], []]
    assert result.best == "harmless"


def test_downtime_of_the_users_own_update_is_not_a_harm_of_the_fix():
    def make_stateful_set(replicas, cpu):
        template = make_pod(cpu=cpu, labels={"app": "web"}, affinity=ANTI_AFFINITY)
        return make_workload("StatefulSet", template=template, replicas=replicas)

    owner = {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "web", "controller": True}
    live = add_uid(make_stateful_set(1, "1"))
    pod = make_pod("web-0", cpu="1", labels={"app": "web"}, affinity=ANTI_AFFINITY, nodeName="n1")
    pod["metadata"]["ownerReferences"] = [{**owner, "uid": live["metadata"]["uid"]}]
    cluster = load_objects(*make_nodes(1), live, add_uid(pod))

    fixes = podfit.explain(make_stateful_set(2, "2"), cluster=cluster).fixes

    assert [fix.harms for fix in fixes if fix.summary.startswith("Add a node")] == [[]]


def explain_job_with_selector_typo(*other_pods):
    pods = [make_pod("train-a", nodeSelector={"pool": "batchh"}), *other_pods]
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": "train", "uid": "1"}
    for pod in pods:
        pod["metadata"]["ownerReferences"] = [{**owner, "controller": True}]
    nodes = [make_node("n1", labels={"pool": "batch"}), make_node("n2")]
    cluster = load_objects(*map(add_uid, [*nodes, *pods]))
    return podfit.explain("train-a", cluster=cluster).fixes


def test_recreating_a_job_that_never_ran_has_no_harm():
    best_fix = explain_job_with_selector_typo()[0]

    assert best_fix.summary.startswith("Select pool=batch")
    assert not best_fix.harms


def test_label_that_copies_a_typo_ranks_after_a_harmful_correction():
    finished_pod = make_pod("train-b", nodeName="n1", status={"phase": "Succeeded"})

    best_fix = explain_job_with_selector_typo(finished_pod)[0]

    assert best_fix.summary.startswith("Select pool=batch")
    assert list_harm_codes([best_fix]) == [["data-loss"]]
