"""Device claim behavior that needs a live control plane instead of a recording."""

import os
import subprocess
from pathlib import Path

import pytest

import podfit
from conformance.oracle import contents
from conformance.oracle.control_plane import start_control_plane
from conformance.oracle.programs import locate_program, wait_until
from tests.devices import (
    GPU_CLASS,
    LARGE_MEMORY_SELECTOR,
    make_claim_template,
    make_device_request,
    make_gpu,
    make_pod_with_allocated_claim,
    make_pod_with_claim,
    make_resource_claim,
    make_resource_slice,
)
from tests.support import load_objects, make_node, make_workload, run_json

PARAMETERS = [{"opaque": {"driver": "gpu.example.com", "parameters": {"sharing": "mps"}}}]


@pytest.fixture(scope="module")
def live(plane):
    """A separate control plane with a scheduler that binds. `plane` skips if none is installed."""
    closing = make_resource_claim("closing")
    closing["metadata"]["finalizers"] = ["example.com/keep"]
    closing["metadata"]["deletionTimestamp"] = "2026-01-01T00:00:00Z"
    _, crowded = make_pod_with_allocated_claim(
        "crowded", "a", 1, consumers=[f"user-{n}" for n in range(256)]
    )
    for consumer in crowded["status"]["reservedFor"]:
        consumer |= {"apiGroup": "example.com", "resource": "things"}
    objects = [
        make_node("a"),
        GPU_CLASS,
        make_resource_slice("a", make_gpu(0), make_gpu(1), make_gpu(2), make_gpu(3)),
        closing,
        crowded,
    ]
    objects += [make_pod_with_claim(name, claim=name) for name in ("absent", "closing", "crowded")]
    objects += [
        make_pod_with_claim("no-template", "shop"),
        make_claim_template(make_device_request(LARGE_MEMORY_SELECTOR), config=PARAMETERS),
    ]
    with start_control_plane() as live_plane:
        contents.load_objects(
            live_plane.api,
            [*objects, make_workload(name="serve", template=make_pod_with_claim(), replicas=2)],
        )
        live_plane.start_component("kube-scheduler")
        controllers = "deployment,replicaset,resourceclaim-controller,garbagecollector"
        live_plane.start_component("kube-controller-manager", f"--controllers={controllers}")
        wait_until(
            "three attempts", lambda: len(get_condition_messages(live_plane)) == 3, interval=0.1
        )
        yield live_plane


@pytest.fixture(autouse=True)
def _use_live_kubeconfig(live, kubeconfig):
    kubeconfig.write_text(live.kubeconfig.read_text())


def get_condition_messages(plane):
    return {
        f"{pod['metadata']['namespace']}/{pod['metadata']['name']}": condition["message"]
        for pod in plane.api.list_all("Pod")
        for condition in pod["status"].get("conditions", ())
        if "message" in condition
    }


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("default/absent", "device-claim-missing"),
        ("shop/no-template", "device-claim-missing"),
        ("default/closing", "device-claim-unusable"),
        ("default/crowded", "device-claim-full"),
    ],
)
def test_pending_pod_event_matches_scheduler_condition(live, name, code):
    namespace, pod_name = name.split("/")

    (result,) = run_json("explain", pod_name, "-n", namespace)["pods"]

    assert (result["verdict"], result["blocked"][0]["code"]) == ("pending", code)
    assert result["event"] == get_condition_messages(live).get(name)
    assert result["unchecked"] == []


def test_unreserved_claim_on_deleted_node_is_deallocated(live, tmp_path):
    target_pod, idle = make_pod_with_allocated_claim("idle", "gone", 0)
    del target_pod["spec"]["nodeName"], idle["status"]["reservedFor"]
    expected = podfit.explain(target_pod, load_objects(make_node("a"), GPU_CLASS, idle)).event

    live.api.create(idle)
    live.api.patch_status(idle, idle["status"])
    live.api.create(target_pod)

    command = [
        locate_program("kubectl"),
        "get",
        "events",
        f"--cache-dir={tmp_path}",
        "--output=json",
    ]
    wait_until(
        "the event", lambda: expected in subprocess.check_output(command, text=True), interval=0.5
    )
    assert "deallocation of ResourceClaim completed" in expected


def test_fix_commands_make_replicas_schedulable(live, kubeconfig, tmp_path):
    name = next(name for name in get_condition_messages(live) if "serve" in name)
    (result,) = run_json("explain", name.removeprefix("default/"), "-n", "default")["pods"]
    fix = next(fix for fix in result["fixes"] if "stop asking for memory" in fix["summary"])
    path = f"{Path(locate_program('kubectl')).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {"PATH": path, "KUBECONFIG": str(kubeconfig), "HOME": str(tmp_path)}

    for command in fix["commands"]:
        subprocess.run(command, shell=True, check=True, env=environment, capture_output=True)

    def count_scheduled():
        pods = (pod for pod in live.api.list_all("Pod") if "serve" in pod["metadata"]["name"])
        return sum("nodeName" in pod["spec"] for pod in pods)

    assert result["event"].startswith("0/1 nodes are available: 1 cannot allocate all claims.")
    assert (fix["places"], fix["of"]) == (2, 2)
    wait_until("both replicas", lambda: count_scheduled() == 2, interval=0.1)
    (stored_template,) = live.api.list_all("ResourceClaimTemplate")
    assert stored_template["spec"]["spec"]["devices"]["config"] == PARAMETERS
