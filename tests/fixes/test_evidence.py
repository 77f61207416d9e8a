"""Injected values and failing components. The expectations are model-labelled."""

import pytest

from tests.analysis.explain.live_objects import make_live_owner, make_live_pod
from tests.support import (
    make_container,
    make_manifest,
    make_node,
    make_pod,
    run_json,
    write_objects,
)

FAILED_SCHEDULING_MESSAGE = "0/1 nodes are available"
CILIUM_TAINT = "node.cilium.io/agent-not-ready=true:NoSchedule"
CRASH_LOOP_STATUS = {
    "phase": "Running",
    "containerStatuses": [{"name": "app", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}],
}


@pytest.fixture
def get_advice(tmp_path):
    """A function that returns the Pending pod's fix summaries, and hints as "[code] text
    command".
    """

    def explain_objects(*objects):
        file = write_objects(tmp_path / "c.json", *objects)
        (result,) = run_json("explain", "-A", "--from", file, "--complete")["pods"]
        hints = " ".join(
            f"[{hint['code']}] {hint['text']} {hint['command']}" for hint in result["hints"]
        )
        return [fix["summary"] for fix in result["fixes"]], hints

    return explain_objects


def make_replica(**fields):
    """Return a Pending pod whose Deployment is not in the input."""
    labels = {"pod-template-hash": "5d7c"}
    return make_live_pod(
        "web-5d7c-a",
        owner="ReplicaSet/web-5d7c",
        labels=labels,
        condition_message=FAILED_SCHEDULING_MESSAGE,
        **fields,
    )


def make_stateful_pod(**fields):
    """Return a Pending pod and its StatefulSet, whose template has one container and no
    selector.
    """
    pending_pod = make_live_pod(
        "db-0", owner="StatefulSet/db", condition_message=FAILED_SCHEDULING_MESSAGE, **fields
    )
    return pending_pod, make_live_owner("StatefulSet", "db", make_pod(cpu="1"))


@pytest.mark.parametrize(
    "annotation", ["openshift.io/node-selector", "scheduler.alpha.kubernetes.io/node-selector"]
)
def test_namespace_node_selector_gets_hint_and_no_fix(get_advice, annotation):
    namespace = make_manifest("Namespace", "shop")
    namespace["metadata"]["annotations"] = {annotation: "env=prod"}

    fixes, hints = get_advice(make_node("a"), namespace, make_replica(nodeSelector={"env": "prod"}))

    assert fixes == []
    assert f"kubectl annotate namespace --overwrite shop {annotation}=" in hints


def test_a_selector_that_the_template_lacks_was_injected(get_advice):
    fixes, hints = get_advice(
        make_node("a"), *make_stateful_pod(cpu="1", nodeSelector={"env": "prod"})
    )

    assert fixes == []
    assert "[injected-selector]" in hints
    assert "env=prod" in hints


def test_selector_is_attributed_to_template_by_default(get_advice):
    fixes, hints = get_advice(make_node("a"), make_replica(nodeSelector={"env": "prod"}))

    assert "Drop env=prod from the nodeSelector" in fixes
    assert hints == ""


@pytest.mark.parametrize(
    ("sidecar", "annotation"),
    [
        ("istio-proxy", "sidecar.istio.io/proxyCPU"),
        ("vault-agent", "vault.hashicorp.com/agent-requests-cpu"),
    ],
)
def test_only_the_templates_own_containers_shrink(get_advice, sidecar, annotation):
    containers = [make_container(cpu="1"), make_container(sidecar, cpu="3500m")]

    fixes, hints = get_advice(make_node("a"), make_replica(containers=containers))

    assert fixes == ['Lower the cpu request of container "app" to 500m']
    assert annotation in hints


def test_container_absent_from_template_is_reported_as_injected(get_advice):
    containers = [make_container(cpu="1"), make_container("logger", cpu="4200m")]

    fixes, hints = get_advice(make_node("a"), *make_stateful_pod(containers=containers))

    assert fixes == []
    assert "mutatingwebhookconfigurations" in hints


def test_a_request_that_an_autoscaler_overwrites_is_not_lowered(get_advice):
    updated = {"vpaUpdates": "Pod resources updated by web: container 0: cpu request"}

    fixes, hints = get_advice(make_node("a"), make_replica(cpu="5", annotations=updated))

    assert fixes == []
    assert "maxAllowed" in hints


def test_no_node_is_added_that_would_keep_its_start_up_taint(get_advice):
    agent = make_live_pod(
        "cilium-a", owner="DaemonSet/cilium", nodeName="a", status=CRASH_LOOP_STATUS
    )

    fixes, hints = get_advice(
        make_node("a", taints=[CILIUM_TAINT]),
        make_node("b", taints=[CILIUM_TAINT]),
        agent,
        make_replica(),
    )

    assert fixes == []
    assert "shop/cilium-a is stuck in CrashLoopBackOff on a" in hints
    assert "kubectl logs --all-containers cilium-a -n shop" in hints


def test_node_is_added_when_similar_node_has_no_startup_taint(get_advice):
    full = make_live_pod("full", cpu="4", nodeName="b")

    fixes, _ = get_advice(
        make_node("a", taints=[CILIUM_TAINT]), make_node("b"), full, make_replica()
    )

    assert any(fix.startswith("Add a node") for fix in fixes)


def test_unready_node_of_another_pool_gets_no_hint(get_advice):
    nodes = (
        make_node("a", labels={"pool": "web"}),
        make_node("b", labels={"pool": "db"}, taints=[CILIUM_TAINT]),
    )

    _, hints = get_advice(*nodes, make_replica(cpu="5", nodeSelector={"pool": "web"}))

    assert hints == ""


def test_a_taint_is_known_by_its_exact_key(get_advice):
    fixes, hints = get_advice(
        make_node("a", taints=["example.com/not-ready=x:NoSchedule"]), make_replica()
    )

    assert fixes[0].startswith("Tolerate")
    assert hints == ""


@pytest.mark.parametrize(
    ("resource", "daemon"),
    [("nvidia.com/gpu", "nvdp-nvidia-device-plugin"), ("example.com/fpga", "fpga-device-plugin")],
)
def test_device_plugin_with_zero_allocatable_is_reported(get_advice, resource, daemon):
    plugin = make_live_pod("plugin-a", owner=f"DaemonSet/{daemon}", nodeName="a")
    requesting = make_container(resources={"limits": {resource: "1"}, "requests": {resource: "1"}})

    fixes, hints = get_advice(
        make_node("a", resources={resource: "0"}), plugin, make_replica(containers=[requesting])
    )

    assert fixes == []
    assert "[device-plugin-failing]" in hints
    assert "shop/plugin-a" in hints


def make_storage_objects(**claim_spec):
    group = "storage.k8s.io/v1"
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    return (
        make_manifest("StorageClass", "gp3", api_version=group, provisioner="ebs.csi.aws.com"),
        make_manifest("CSINode", "a", api_version=group, spec={"drivers": None}),
        make_manifest("PersistentVolumeClaim", "data", "shop", uid="1", spec=spec | claim_spec),
        make_replica(volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]),
    )


def test_a_class_without_its_driver_is_no_fix(get_advice):
    fixes, hints = get_advice(make_node("a"), *make_storage_objects())

    assert not any("gp3" in fix for fix in fixes)
    assert "[no-default-storage-class]" in hints
    assert "[csi-driver-missing]" in hints


def test_the_drivers_own_pod_is_named(get_advice):
    driver = make_live_pod(
        "ebs-a", owner="DaemonSet/ebs-csi-node", nodeName="a", status=CRASH_LOOP_STATUS
    )

    _, hints = get_advice(make_node("a"), driver, *make_storage_objects(storageClassName="gp3"))

    assert "[csi-driver-missing]" in hints
    assert "logs --all-containers ebs-a" in hints


def test_root_cause_hint_suppresses_volume_workaround(get_advice):
    fixes, hints = get_advice(make_node("a"), *make_storage_objects(storageClassName="gp3"))

    assert fixes == []
    assert "[csi-driver-missing]" in hints


def test_huge_pages_request_is_not_dropped_when_node_lacks_them(get_advice):
    pages = {"hugepages-2Mi": "64Mi", "memory": "1Gi"}
    requesting = make_container(resources={"limits": pages, "requests": pages})

    fixes, hints = get_advice(make_node("a"), make_replica(containers=[requesting]))

    assert fixes == []
    assert "[resource-not-advertised]" in hints
    assert "hugepages-2Mi" in hints


def test_a_claim_templates_volume_is_never_made_an_empty_dir(get_advice):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data-db-0"}}]

    fixes, hints = get_advice(
        make_node("a"),
        make_live_pod(
            "db-0",
            owner="StatefulSet/db",
            condition_message=FAILED_SCHEDULING_MESSAGE,
            volumes=volumes,
        ),
    )

    assert fixes == []
    assert "data-db-0" in hints


def make_running_pod(**fields):
    return make_live_pod("api-1", owner="ReplicaSet/api", nodeName="a", **fields)


def test_pod_deletion_is_offered_only_without_lower_impact_fix(get_advice):
    objects = make_running_pod(cpu="3900m"), make_replica(cpu="3")
    fixed_size = make_node("a", labels={"karpenter.sh/nodepool": "web"})

    growable_fixes, _ = get_advice(make_node("a"), *objects)
    fixed_size_fixes, _ = get_advice(fixed_size, *objects)

    assert growable_fixes[0] == "Add a node like a"
    assert "Delete shop/api-1" not in growable_fixes
    assert "Delete shop/api-1" in fixed_size_fixes


@pytest.mark.parametrize(
    ("labels", "setting"),
    [
        ({"eks.amazonaws.com/nodegroup": "web"}, "ENABLE_PREFIX_DELEGATION"),
        ({"karpenter.k8s.aws/instance-size": "small"}, "ENABLE_PREFIX_DELEGATION"),
        ({"cloud.google.com/gke-nodepool": "web"}, "--max-pods-per-node"),
        ({}, "maxPods in the kubelet's configuration"),
    ],
)
def test_max_pods_hint_requires_pod_limit_as_only_reason(get_advice, labels, setting):
    full = make_node("a", labels=labels, resources={"pods": "1"})

    assert setting in get_advice(full, make_running_pod(), make_replica())[1]
    assert setting not in get_advice(full, make_running_pod(cpu="4"), make_replica())[1]


@pytest.mark.parametrize(("requested", "is_shared"), [("1", True), ("2", False)])
def test_time_slicing_is_for_a_pod_that_needs_one_gpu(get_advice, requested, is_shared):
    def make_gpu_containers(gpus):
        return [
            make_container(
                resources={side: {"nvidia.com/gpu": gpus} for side in ("requests", "limits")}
            )
        ]

    full = (
        make_node("a", resources={"nvidia.com/gpu": "2"}),
        make_running_pod(containers=make_gpu_containers("2")),
    )

    _, hints = get_advice(*full, make_replica(containers=make_gpu_containers(requested)))

    assert ("time-slicing" in hints) == is_shared


def test_an_absurd_amount_of_memory_is_read_as_a_wrong_unit(get_advice):
    assert get_advice(make_node("a"), make_replica(memory="512Gi"))[0][0].startswith(
        "Write memory: 512Mi"
    )


@pytest.mark.parametrize(
    ("fields", "expected_hint"),
    [
        ({"memory": "40Gi"}, "Add a node that has at least 40Gi of memory free."),
        (
            {"nodeSelector": {"kubernetes.io/arch": "arm64"}},
            "Add a node that has kubernetes.io/arch=arm64.",
        ),
    ],
)
def test_drastic_fix_has_hint_that_describes_needed_node(get_advice, fields, expected_hint):
    _, hints = get_advice(
        make_node("a", labels={"kubernetes.io/arch": "amd64"}), make_replica(**fields)
    )

    assert expected_hint in hints


def test_zone_anti_affinity_gets_hint_to_add_zone(get_advice):
    zone = "topology.kubernetes.io/zone"
    term = {"labelSelector": {"matchLabels": {"app": "web"}}, "topologyKey": zone}
    anti_affinity = {"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}
    labels = {"app": "web", "pod-template-hash": "5d7c"}
    common_fields = {"owner": "ReplicaSet/web-5d7c", "labels": labels, "affinity": anti_affinity}
    pods = (
        make_live_pod("web-a", nodeName="a", **common_fields),
        make_live_pod("web-b", condition_message=FAILED_SCHEDULING_MESSAGE, **common_fields),
    )

    _, hints = get_advice(make_node("a", labels={zone: "east"}), *pods)

    assert f"Add a node in a {zone} where no pod" in hints


DESCRIBED_NODE = """\
Name:               a
Roles:              <none>
Labels:             kubernetes.io/hostname=a
Taints:             <none>
Unschedulable:      false
Allocatable:
  cpu:                2
  memory:             4Gi
  pods:               2
Non-terminated Pods:          (2 in total)
  Namespace    Name            CPU Requests  CPU Limits  Memory Requests  Memory Limits  Age
  ---------    ----            ------------  ----------  ---------------  -------------  ---
  kube-system  aws-node-7xk2p  50m (2%)      0 (0%)      0 (0%)           0 (0%)         2d
  shop         api-1           100m (5%)     0 (0%)      0 (0%)           0 (0%)         2d
Allocated resources:
  Resource  Requests   Limits
  --------  --------   ------
  cpu       150m (7%)  0 (0%)
Events:              <none>
"""


def test_a_described_system_pod_is_not_deleted(tmp_path):
    manifest_path = write_objects(tmp_path / "pod.yaml", make_pod())

    (result,) = run_json("explain", "-f", manifest_path, "--from", "-", input=DESCRIBED_NODE)[
        "pods"
    ]

    assert [fix["summary"] for fix in result["fixes"]][1:] == ["Delete shop/api-1"]
