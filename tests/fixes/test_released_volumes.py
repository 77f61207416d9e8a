"""A volume that outlived its claim, on the real control plane."""

import shlex
import subprocess

import pytest

from conformance.oracle.programs import locate_program, wait_until
from conformance.oracle.running_cluster import start_cluster
from tests.support import make_manifest, make_node, make_pod, run_json, write_objects

COMMON_SPEC = {"storageClassName": "kept", "accessModes": ["ReadWriteOnce"]}


@pytest.mark.parametrize(
    ("mode", "named"),
    [("Immediate", {"volumeName": "disk"}), ("Immediate", {}), ("WaitForFirstConsumer", {})],
)
def test_the_command_gives_the_pod_its_old_volume(plane, tmp_path, mode, named):
    fields = {"provisioner": "kubernetes.io/no-provisioner", "volumeBindingMode": mode}
    storage_class = make_manifest("StorageClass", "kept", api_version="storage.k8s.io/v1", **fields)
    spec = {
        **COMMON_SPEC,
        "capacity": {"storage": "1Gi"},
        "hostPath": {"path": "/data"},
        "claimRef": {"namespace": "default", "name": "data", "uid": "deleted"},
    }
    volume = make_manifest("PersistentVolume", "disk", spec=spec, status={"phase": "Released"})
    spec = {**COMMON_SPEC, **named, "resources": {"requests": {"storage": "1Gi"}}}
    claim = make_manifest("PersistentVolumeClaim", "data", "default", spec=spec)
    mount = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
    with start_cluster(plane, [make_node("a"), storage_class, volume]) as cluster:
        cluster.apply_objects([claim, make_pod("web", "default", volumes=[mount])])
        dump = write_objects(tmp_path / "dump.json", *cluster.dump_objects())
        fix = run_json("explain", "--from", dump, "--complete")["pods"][0]["fixes"][0]
        assert fix["summary"].startswith('Give the Released volume "disk" to claim "data"')

        _, *words = shlex.split(*fix["commands"])
        environment = {"KUBECONFIG": str(plane.kubeconfig), "HOME": str(tmp_path)}
        subprocess.run([locate_program("kubectl"), *words], env=environment, check=True)
        cluster.run_until_stable()
        # The binder looks at a waiting claim every 15 seconds, and any edit brings that forward.
        cluster.api.patch(claim, {"metadata": {"annotations": {"retry": "now"}}})
        (web,) = cluster.api.list_all("Pod")
        node_name = wait_until(
            "the pod", lambda: cluster.api.get(web)["spec"].get("nodeName"), interval=0.2
        )
        assert node_name == "a"
