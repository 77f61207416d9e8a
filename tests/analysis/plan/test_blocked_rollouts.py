"""Rollouts that the scheduler does not block: paused Deployments and shared disks."""

from collections import Counter

import pytest

import podfit
from podfit.kube.model.workload import Deployment, with_replicas
from podfit.simulation.simulation import Simulation
from tests.analysis.plan.live_objects import add_uid, make_live_objects
from tests.support import load_objects, make_manifest, make_node, make_pod, make_workload

NODES = [add_uid(make_node(name)) for name in ("n1", "n2", "n3")]
RESUME = "kubectl rollout resume deployment/web -n default"
VOLUMES = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]


def make_web(cpu="1", volumes=(), **spec):
    pod = make_pod(cpu=cpu, labels={"app": "web"}, volumes=list(volumes))
    return make_workload(template=pod, **spec)


def make_storage(driver="ebs.csi.aws.com", access_mode="ReadWriteOnce"):
    storage_class = make_manifest("StorageClass", "disk", api_version="storage.k8s.io/v1")
    storage_class |= {"provisioner": driver, "volumeBindingMode": "WaitForFirstConsumer"}
    spec = {
        "accessModes": [access_mode],
        "storageClassName": "disk",
        "resources": {"requests": {"storage": "1Gi"}},
    }
    return [storage_class, make_manifest("PersistentVolumeClaim", "data", spec=spec)]


def run_plan(manifest, cluster=(), **options):
    return podfit.plan(manifest, cluster=load_objects(*NODES, *cluster), **options)


def test_template_change_of_a_paused_deployment_fails_until_it_is_resumed():
    live = make_live_objects(make_web(replicas=2, paused=True), ["n1", "n2"])
    plan = run_plan(make_web("2", replicas=2), live)
    assert plan.verdict == "falls-short"
    assert [fix.commands for fix in plan.workloads[0].fixes] == [[RESUME]]
    assert run_plan(make_web("2", replicas=2, paused=False), live).verdict == "holds"


def test_new_paused_deployment_creates_no_pod():
    plan = run_plan(make_web(replicas=2, paused=True))
    assert (plan.verdict, plan.workloads[0].placed) == ("falls-short", 0)
    assert plan.workloads[0].fixes


def test_paused_deployment_scales():
    live = make_live_objects(make_web(replicas=2, paused=True), ["n1", "n2"])
    plan = run_plan(make_web(replicas=5), live)
    assert (plan.verdict, plan.workloads[0].placed) == ("holds", 5)


def test_paused_rollout_scales_its_replica_sets_proportionally():
    strategy = {"rollingUpdate": {"maxSurge": 3, "maxUnavailable": 2}}
    old = make_live_objects(make_web("10m", replicas=8), ["n1"] * 8)[1:]
    new = make_live_objects(make_web("20m", replicas=5), ["n2"] * 5)[1:]
    for obj in new:
        metadata = obj["metadata"]
        metadata["name"] = "web-v2" if obj["kind"] == "ReplicaSet" else f"{metadata['name']}-v2"
        if obj["kind"] == "Pod":
            metadata["ownerReferences"] = [{**metadata["ownerReferences"][0], "name": "web-v2"}]
    web = make_web("20m", replicas=10, paused=True, strategy=strategy)
    cluster = load_objects(*NODES, add_uid(web), *old, *new)
    simulation = Simulation(cluster)

    ref = simulation.deploy(with_replicas(cluster.store.get(Deployment, "web", "default"), 15))
    simulation.run_until_stable()

    pods = simulation.get_controller(ref).list_running_pods()
    assert Counter(pod.metadata.controller.name for pod in pods) == {"web-v1": 11, "web-v2": 7}


@pytest.mark.parametrize(
    ("storage", "placed"),
    [
        (make_storage(), 1),
        (make_storage("disk.example.com"), 1),
        (make_storage("efs.csi.aws.com"), 3),
        (make_storage("cluster.local/nfs"), 3),
        (make_storage(access_mode="ReadWriteMany"), 3),
    ],
)
def test_only_one_node_attaches_a_read_write_once_disk(storage, placed):
    plan = run_plan(make_web("3", VOLUMES, replicas=3, strategy={"type": "Recreate"}), storage)
    (result,) = plan.workloads
    assert (result.placed, plan.verdict == "holds") == (placed, placed == 3)
    assert any('claim "data"' in note for note in result.notes) == (placed == 1)


def test_driver_without_attach_shares_a_read_write_once_volume():
    driver = make_manifest(
        "CSIDriver",
        "a.example.com",
        api_version="storage.k8s.io/v1",
        spec={"attachRequired": False},
    )
    web = make_web("3", VOLUMES, replicas=3, strategy={"type": "Recreate"})
    assert run_plan(web, [driver, *make_storage("a.example.com")]).verdict == "holds"


def test_rolling_update_over_a_disk_deadlocks_and_has_a_fix():
    (result,) = run_plan(make_web("3", VOLUMES, replicas=1), make_storage()).workloads
    assert (result.placed, result.rollout) == (1, "deadlocks")
    assert any("maxSurge" in fix.summary for fix in result.fixes)


def test_disk_follows_a_drained_pod_but_not_a_lost_one():
    web = make_web("3", VOLUMES, replicas=1, strategy={"type": "Recreate"})
    (node,) = run_plan(web, make_storage()).workloads[0].nodes
    assert run_plan(web, make_storage(), drain=[node]).verdict == "holds"
    (outage,) = run_plan(web, make_storage(), lose=[f"kubernetes.io/hostname={node}"]).outages
    assert [move.cause for move in outage.failed_moves] == ["multi-attach"]


def test_option_of_a_paused_deployment_works_only_if_it_resumes():
    live = make_live_objects(make_web("5", replicas=1, paused=True), [""])
    name = live[0]["spec"]["template"]["spec"]["containers"][0]["name"]
    container = {"name": name, "resources": {"requests": {"cpu": "1"}}}
    spec = {"template": {"spec": {"containers": [container]}}}
    options = [
        {"name": "paused", "changes": [{"patch": {"spec": spec}}]},
        {"name": "resumed", "changes": [{"patch": {"spec": {**spec, "paused": False}}}]},
    ]
    cluster = load_objects(*NODES, *live)

    results = podfit.try_options("deployment/web", cluster, options).options
    fixes = podfit.explain("deployment/web", cluster).fixes

    assert [result.outcome for result in results] == ["no-effect", "works"]
    assert "paused" in results[0].why
    assert any(RESUME in command for fix in fixes for command in fix.commands)
