"""Recording of the first pod that a workload's real controller creates."""

from conformance.objects import Object
from conformance.oracle import contents
from conformance.oracle.control_plane import start_control_plane
from conformance.oracle.programs import wait_until

_CONTROLLERS = "deployment,replicaset,statefulset,daemonset,job,cronjob"


def record_workload(workload: Object, cluster: list[Object]) -> Object:
    """Record `workload`'s first pod. No scheduler runs, so only admission modifies it."""
    with start_control_plane() as plane:
        contents.load_objects(plane.api, [*cluster, workload])
        plane.start_component("kube-controller-manager", f"--controllers={_CONTROLLERS}")
        pods = wait_until(
            "the workload's first pod", lambda: plane.api.list_all("Pod"), interval=0.1
        )
        return {
            "cluster": cluster,
            "workload": workload,
            "pod": min(pods, key=lambda pod: int(pod["metadata"]["resourceVersion"])),
            "claims": plane.api.list_all("PersistentVolumeClaim"),
        }
