"""How `kubectl apply`, autoscalers and webhooks combine a manifest with the live objects."""

import json

import pytest

import podfit
from tests.analysis.plan.live_objects import add_uid, make_live_objects
from tests.support import (
    load_objects,
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_cli,
    run_json,
    write_objects,
)

NODES = [add_uid(make_node("n1")), add_uid(make_node("n2"))]
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
PROXY = make_container("istio-proxy", cpu="500m")


def make_web(cpu="1", **spec):
    return make_workload(template=make_pod(cpu=cpu, labels={"app": "web"}), **spec)


def make_hpa(min_replicas, max_replicas):
    target = {"kind": "Deployment", "name": "web"}
    spec = {"scaleTargetRef": target, "minReplicas": min_replicas, "maxReplicas": max_replicas}
    return make_manifest("HorizontalPodAutoscaler", "web", api_version="autoscaling/v2", spec=spec)


def run_plan(*manifests, cluster=()):
    return podfit.plan(*manifests, cluster=load_objects(*NODES, *cluster))


@pytest.mark.parametrize("owners", [True, False], ids=["with the owners", "pods alone"])
def test_omitted_replicas_keep_the_live_count(owners):
    live = make_live_objects(make_web(replicas=6), ["n1", "n2"] * 3)
    plan = run_plan(make_web("2"), cluster=live if owners else live[2:])
    assert (plan.workloads[0].wanted, plan.verdict) == (6, "falls-short")
    assert "the live count of 6 stays" in plan.workloads[0].notes[0]


def test_omitted_replicas_reset_last_applied_count_in_redacted_snapshot(tmp_path):
    live = make_live_objects(make_web(replicas=6), ["n1", "n2"] * 3)
    applied = json.dumps({"spec": {"replicas": 6, "template": {"env": "hunter2"}}})
    live[0]["metadata"]["annotations"] = {LAST_APPLIED: applied}
    saved = run_cli(
        "snapshot", "--from", write_objects(tmp_path / "dump.json", *NODES, *live)
    ).stdout
    (tmp_path / "snapshot.json").write_text(saved)

    (result,) = podfit.plan(
        make_web("2"), cluster=podfit.load(tmp_path / "snapshot.json")
    ).workloads

    assert (result.wanted, "resets the count to 1" in result.notes[0]) == (1, True)
    assert "hunter2" not in saved


@pytest.mark.parametrize("saved", [[], ["HorizontalPodAutoscaler"]])
def test_hpas_are_unknown_in_a_snapshot_that_did_not_save_them(tmp_path, saved):
    header = {"snapshot": 1, "whole": ["Node", "Pod", "Deployment", "ReplicaSet", *saved]}
    items = [*NODES, *make_live_objects(make_web(replicas=2), ["n1", "n2"])]
    path = tmp_path / "snapshot.json"
    path.write_text(json.dumps({"kind": "List", "podfit": header, "items": items}))

    plan = podfit.plan(make_web(replicas=1), cluster=podfit.load(path))

    assert any("HorizontalPodAutoscalers" in missing.what for missing in plan.unchecked) == (
        not saved
    )


@pytest.mark.parametrize(("max_replicas", "fits", "fitting"), [(6, True, 6), (30, False, 8)])
def test_an_hpas_minimum_counts_and_its_maximum_is_reported(max_replicas, fits, fitting):
    plan = run_plan(make_web(replicas=1), make_hpa(4, max_replicas))
    (result,) = plan.workloads
    assert (result.wanted, plan.verdict) == (4, "holds")
    assert (result.autoscaling.maximum_fits, result.autoscaling.fitting) == (fits, fitting)


def test_scaled_object_minimum_sets_desired_replicas():
    spec = {"scaleTargetRef": {"name": "web"}, "minReplicaCount": 9}
    scaler = make_manifest("ScaledObject", "web", api_version="keda.sh/v1alpha1", spec=spec)
    (result,) = run_plan(make_web(), scaler).workloads
    assert (result.wanted, result.placed) == (9, 8)


def test_live_hpa_sets_desired_replicas_unless_scaled_to_zero():
    assert run_plan(make_web(replicas=1), cluster=[make_hpa(4, 6)]).workloads[0].wanted == 4
    assert run_plan(make_web(replicas=0), cluster=[make_hpa(4, 6)]).workloads[0].wanted == 0


def test_an_hpa_alone_scales_the_live_workload(tmp_path):
    cluster = write_objects(
        tmp_path / "cluster.json", *NODES, *make_live_objects(make_web(replicas=2), ["n1", "n2"])
    )
    arguments = (
        "plan",
        "-f",
        write_objects(tmp_path / "hpa.yaml", make_hpa(9, 12)),
        "--from",
        cluster,
    )
    result = run_json(*arguments, "--complete")
    assert (result["verdict"], result["workloads"][0]["placed"]) == ("falls-short", 8)
    autoscaling = result["workloads"][0]["autoscaling"]
    assert (autoscaling["maximum_fits"], autoscaling["fitting"]) == (False, 8)


@pytest.mark.parametrize(("min_replicas", "verdict"), [(2, "holds"), (9, "undecided")])
def test_verdict_is_undecided_when_hpa_scales_missing_workload(min_replicas, verdict):
    pods = make_live_objects(make_web(replicas=2), ["n1", "n2"])[2:]
    assert (
        run_plan(make_hpa(min_replicas, 12), make_workload(name="api"), cluster=pods).verdict
        == verdict
    )


def make_claim_templates(size):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}
    return [{"metadata": {"name": "data"}, "spec": spec}]


def make_job(cpu="1", **spec):
    return {**make_workload("Job", template=make_pod(cpu=cpu), **spec), "apiVersion": "batch/v1"}


def make_stateful_set(**spec):
    return make_workload("StatefulSet", replicas=0, **spec)


@pytest.mark.parametrize(
    ("live", "update", "field"),
    [
        (make_web(), make_workload(template=make_pod(labels={"app": "www"})), "spec.selector"),
        (
            make_stateful_set(),
            make_stateful_set(podManagementPolicy="Parallel"),
            "spec.podManagementPolicy",
        ),
        (
            make_stateful_set(serviceName="a"),
            make_stateful_set(serviceName="b"),
            "spec.serviceName",
        ),
        (
            make_stateful_set(volumeClaimTemplates=make_claim_templates("1Gi")),
            make_stateful_set(volumeClaimTemplates=make_claim_templates("2Gi")),
            "spec.volumeClaimTemplates",
        ),
        (make_job(), make_job("2"), "spec.template"),
        (make_pod(cpu="1"), make_pod(cpu="2"), "spec.containers[0].resources.requests"),
    ],
)
def test_update_of_immutable_field_is_rejected(live, update, field):
    plan = run_plan(update, cluster=[add_uid(live)])
    assert plan.verdict == "falls-short"
    assert f"{field}: cannot be changed" in plan.workloads[0].stuck.findings[0].message
    assert run_plan(live, cluster=[add_uid(live)]).verdict == "holds"


def test_a_size_in_other_units_is_no_change():
    live, update = (
        make_stateful_set(volumeClaimTemplates=make_claim_templates(size))
        for size in ("1Gi", "1024Mi")
    )
    assert run_plan(update, cluster=[add_uid(live)]).verdict == "holds"


def test_helm_hook_is_recreated():
    hook = make_job("2")
    hook["metadata"]["annotations"] = {"helm.sh/hook": "pre-upgrade"}
    assert run_plan(hook, cluster=[add_uid(make_job())]).verdict == "holds"


def test_rejected_update_of_non_workload_fails_plan():
    live, update = (
        make_manifest("PriorityClass", "high", api_version="scheduling.k8s.io/v1", value=value)
        for value in (10, 20)
    )
    plan = run_plan(make_web(), update, cluster=[add_uid(live)])
    assert plan.verdict == "falls-short"
    assert "value: cannot be changed" in plan.refused[0].message


def test_suspended_job_creates_no_pod():
    plan = run_plan(make_job("4", suspend=True, parallelism=2), make_web("2", replicas=3))
    assert [(w.wanted, w.placed) for w in plan.workloads] == [(0, 0), (3, 3)]


def test_a_stateful_set_keeps_its_pending_pod_until_it_is_deleted():
    def make_database(cpu):
        return make_workload(
            "StatefulSet", "db", template=make_pod(cpu=cpu, labels={"app": "db"}), replicas=2
        )

    (result,) = run_plan(
        make_database("1"), cluster=make_live_objects(make_database("8"), [""])
    ).workloads
    assert (result.placed, result.nodes_needed) == (0, None)
    assert result.notes[0].startswith("db-0 is Pending with the old template")
    assert result.fixes[0].commands == ["kubectl delete pod db-0 -n default"]


def test_an_injected_sidecar_is_carried_into_the_new_pods():
    live = make_live_objects(make_web(replicas=2), ["n1", "n2"], added=[PROXY])
    (result,) = run_plan(make_web("2300m", replicas=2), cluster=live).workloads
    assert result.rollout == "deadlocks"
    assert 'container "istio-proxy" (cpu 500m)' in result.notes[0]
    assert podfit.explain(make_web("2300m"), load_objects(*NODES, *live)).verdict == "pending"


def test_an_injected_selector_is_carried_but_one_that_the_update_removes_is_not():
    selector = {"kubernetes.io/hostname": "n1"}
    injected = make_live_objects(make_web(replicas=1), ["n1"], nodeSelector=selector)
    assert run_plan(make_web("2", replicas=2), cluster=injected).workloads[0].rollout == "deadlocks"
    explicit = make_workload(
        template=make_pod(labels={"app": "web"}, nodeSelector=selector), replicas=1
    )
    live = make_live_objects(explicit, ["n1"])
    live[0]["metadata"] |= make_last_applied(explicit)
    assert run_plan(make_web("2", replicas=2), cluster=live).verdict == "holds"


def test_new_workload_infers_sidecar_from_namespace_or_warns():
    meshed = make_manifest("Namespace", "default", labels={"istio-injection": "enabled"})
    (alone,) = run_plan(make_web("4"), cluster=[meshed]).workloads
    assert alone.notes[0].startswith("Warning: Istio is asked to inject istio-proxy")
    neighbour = make_live_objects(make_workload(name="other"), ["n1"], added=[PROXY])
    assert run_plan(make_web("4"), cluster=[meshed, *neighbour]).workloads[0].placed == 0
    opted_out = make_workload(
        template=make_pod(cpu="4", labels={"sidecar.istio.io/inject": "false"})
    )
    assert run_plan(opted_out, cluster=[meshed, *neighbour]).workloads[0].placed == 1


@pytest.mark.parametrize("owners", [True, False], ids=["with the DaemonSet", "pods alone"])
def test_node_manifest_gets_daemon_set_pods_first(owners):
    agent = make_workload("DaemonSet", "agent", template=make_pod(cpu="1", labels={"app": "agent"}))
    cluster = load_objects(
        *NODES, *make_live_objects(agent, ["n1", "n2"])[not owners :], make_node("new")
    )
    assert podfit.explain(make_pod(cpu="3500m"), cluster, fixes=False).verdict == "pending"
    assert len(podfit.explain(make_pod(cpu="3"), cluster).fits) == 3


def test_verdict_is_undecided_when_result_depends_on_tie_break():
    selector = {"kubernetes.io/hostname": "n2"}
    pinned = make_workload("Job", "pinned", template=make_pod(cpu="3", nodeSelector=selector))
    plan = run_plan(make_job("3"), {**pinned, "apiVersion": "batch/v1"})
    assert (plan.falls_short, plan.verdict) == (False, "undecided")


SSD_NODE = add_uid(make_node("ssd", labels={"disk": "ssd"}, cpu="2"))
TEMPLATE_FIELDS = {"f:spec": {"f:template": {"f:spec": {"f:nodeSelector": {}}}}}
SELECTOR_FIELDS = {"f:spec": {"f:selector": {}}}


def make_pinned_web():
    web = make_web("500m", replicas=1)
    web["spec"]["template"]["spec"]["nodeSelector"] = {"disk": "ssd"}
    return web


def make_last_applied(manifest):
    return {"annotations": {LAST_APPLIED: json.dumps(manifest)}}


def make_managed_fields(**fields_by_manager):
    entries = [
        {"manager": manager, "operation": "Update", "fieldsV1": fields}
        for manager, fields in fields_by_manager.items()
    ]
    return {"managedFields": entries}


@pytest.mark.parametrize("source", ["dump", "snapshot"])
@pytest.mark.parametrize(
    ("metadata", "cpu", "verdict"),
    [
        (make_last_applied(make_web(replicas=1)), "3", "falls-short"),
        (make_last_applied(make_pinned_web()), "3", "holds"),
        (make_managed_fields(helm=SELECTOR_FIELDS, kubectl=TEMPLATE_FIELDS), "3", "falls-short"),
        (make_managed_fields(helm=TEMPLATE_FIELDS), "3", "holds"),
        (make_managed_fields(other=TEMPLATE_FIELDS), "3", "undecided"),
        ({}, "3", "undecided"),
        ({}, "250m", "holds"),
    ],
)
def test_live_only_field_is_kept_unless_last_applied(tmp_path, source, metadata, cpu, verdict):
    live = make_live_objects(make_pinned_web(), ["ssd"])
    live[0]["metadata"] |= metadata
    path = write_objects(tmp_path / "dump.json", *NODES, SSD_NODE, *live)
    if source == "snapshot":
        saved = run_cli("snapshot", "--from", path, "--complete").stdout
        assert "fieldsV1" not in saved
        (path := tmp_path / "snapshot.json").write_text(saved)

    plan = podfit.plan(make_web(cpu, replicas=1), cluster=podfit.load(path, complete=True))

    texts = [*plan.workloads[0].notes, *(missing.what for missing in plan.unchecked)]
    assert plan.verdict == verdict
    assert any("nodeSelector.disk=ssd" in text for text in texts) == (verdict != "holds")


def test_uncertain_field_names_the_command_that_shows_managed_fields():
    live = make_live_objects(make_pinned_web(), ["ssd"])
    (missing,) = run_plan(make_web("3", replicas=1), cluster=[SSD_NODE, *live]).unchecked
    assert missing.how == "kubectl get --show-managed-fields -o json deployment/web -n default"


def test_patched_container_request_is_kept():
    applied = make_web(replicas=1)
    live = make_live_objects(applied, ["n1"])
    live[0]["metadata"] |= make_last_applied(applied)
    live[0]["spec"]["template"]["spec"]["containers"][0]["resources"]["requests"]["memory"] = "1Ti"
    plan = run_plan(make_web("2", replicas=1), cluster=live)
    assert plan.verdict == "falls-short"
    assert "].resources.requests.memory=1Ti" in plan.workloads[0].notes[0]


def test_strategy_in_the_manifest_clears_the_patched_rolling_update():
    rolling_update = {"maxSurge": 0, "maxUnavailable": 1}
    live = make_live_objects(make_web("3", replicas=2), ["n1", "n2"])
    live[0]["metadata"] |= make_last_applied(make_web("3", replicas=2))
    live[0]["spec"]["strategy"] = {"type": "RollingUpdate", "rollingUpdate": rolling_update}
    updates = [
        make_web("4", replicas=2, **s) for s in ({}, {"strategy": {"type": "RollingUpdate"}})
    ]
    assert [run_plan(u, cluster=live).verdict for u in updates] == ["holds", "falls-short"]
