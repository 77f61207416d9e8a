"""A cluster with the real scheduler and controllers, and a fake kubelet and provisioner."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile

from conformance.objects import Object, get_full_name, get_name, get_namespace, make_object
from conformance.oracle import contents, kubelet, profiles, provisioner
from conformance.oracle.backlog import list_unreconciled, list_workloads_in_backoff
from conformance.oracle.control_plane import ControlPlane
from conformance.oracle.metrics import SchedulerMetrics
from conformance.oracle.pod_snapshot import WORKLOAD_KINDS, PodSnapshot
from conformance.oracle.programs import TIMEOUT_SECONDS, OracleError, run_program, wait_until

_CONTROLLERS = (
    "deployment,replicaset,statefulset,daemonset,job,taint-eviction-controller,"
    "persistentvolume-binder,ephemeral-volume,resourcequota,disruption,garbagecollector,"
    "resourceclaim-controller"
)
# Real kubelets are slower than the control plane, so the fake acts after this idle time.
_IDLE_SECONDS = 0.08
_STABLE_SECONDS = 0.3
# The longest backoff of a Pending pod. It is ten seconds by default.
_BACKOFF_SECONDS = 1
# An object with this annotation is written as a patch instead of with `kubectl apply`.
_WRITE_ANNOTATION = "conformance/write"
_GATED_METRIC = 'scheduler_pending_pods{queue="gated"}'
_UNSCHEDULABLE_METRIC = 'scheduler_pending_pods{queue="unschedulable"}'


@contextmanager
def start_cluster(plane: ControlPlane, objects: list[Object]) -> Iterator["RunningCluster"]:
    """Start a stable cluster of `objects`, applied one by one from the first workload on."""
    initial = list(takewhile(lambda obj: obj["kind"] not in WORKLOAD_KINDS, objects))
    contents.load_objects(plane.api, [*_build_namespaces(objects), *initial])
    with start_controllers(plane) as cluster:
        cluster.run_until_stable()
        for obj in objects[len(initial) :]:
            if obj["metadata"].get("annotations", {}).get(_WRITE_ANNOTATION) == "patch":
                plane.api.patch(obj, {"spec": obj["spec"]})
                cluster.run_until_stable()
            else:
                cluster.apply_objects([obj])
        yield cluster


@contextmanager
def start_controllers(plane: ControlPlane) -> Iterator["RunningCluster"]:
    """Start the scheduler and the controllers on the API server's current objects."""
    metrics = SchedulerMetrics(plane.directory)
    config = plane.directory / "binding-scheduler.json"
    defaults = profiles.build_default_configuration(plane.kubeconfig)
    config.write_text(json.dumps({**defaults, "podMaxBackoffSeconds": _BACKOFF_SECONDS}))
    manager_flags = (
        f"--kubeconfig={plane.kubeconfig}",
        "--secure-port=0",
        "--leader-elect=false",
        f"--controllers={_CONTROLLERS}",
        "--kube-api-qps=500",  # A throttled controller would appear to be done.
        "--kube-api-burst=500",
        "--resource-quota-sync-period=1s",
    )
    with (
        (plane.directory / "running-cluster.log").open("wb") as log,
        run_program("kube-scheduler", f"--config={config}", *metrics.flags, output=log),
        run_program("kube-controller-manager", *manager_flags, output=log),
    ):
        wait_until("kube-scheduler", metrics.read_samples, interval=0.2)
        _wait_for_controllers(plane)
        yield RunningCluster(plane, metrics)


def _wait_for_controllers(plane: ControlPlane) -> None:
    """Wait for a probe quota's status, which is set once the controllers have synced."""
    probe = make_object("v1", "ResourceQuota", "probe", "kube-public", spec={"hard": {"pods": "1"}})
    plane.api.create(probe)
    wait_until("kube-controller-manager", lambda: plane.api.get(probe)["status"], interval=0.2)
    plane.api.delete(probe)


def _build_namespaces(objects: list[Object]) -> list[Object]:
    return [
        make_object("v1", "Namespace", name) for name in {"default", *map(get_namespace, objects)}
    ]


class RunningCluster:
    def __init__(self, plane: ControlPlane, metrics: SchedulerMetrics) -> None:
        self.api = plane.api
        self.lost_nodes: set[str] = set()
        """The names of the unreachable nodes."""
        self.suspended_namespaces: set[str] = set()
        """The namespaces whose pods the fake kubelet neither starts nor stops."""
        self.plane, self.metrics = plane, metrics

    def reset_objects(self, objects: list[Object]) -> None:
        """Replace all objects with `objects`, which is faster than restarting the controllers."""
        self.lost_nodes.clear()
        self.suspended_namespaces.clear()
        contents.load_objects(self.api, objects)
        self._wait_until_idle()

    def try_apply(self, objects: list[Object]) -> str:
        """Run `kubectl apply` and wait for a stable state. Return the error text, or ""."""
        error = self.plane.apply_with_kubectl(objects)
        self.run_until_stable()
        return error

    def apply_objects(self, objects: list[Object]) -> None:
        if error := self.try_apply(objects):
            raise OracleError(error)

    def dump_objects(self) -> list[Object]:
        """Return all objects except empty namespaces, which remain from earlier clusters."""
        objects = contents.dump_objects(self.api)
        used = set(map(get_namespace, objects))
        return [obj for obj in objects if obj["kind"] != "Namespace" or get_name(obj) in used]

    def run_until_stable(self) -> PodSnapshot:
        """Run the fake kubelet and provisioner until no more changes are pending."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        pending: list[str] = []
        while time.monotonic() < deadline:
            self._wait_until_idle()
            if self._run_fakes() or self.plane.change_event.wait(_IDLE_SECONDS):
                continue
            snapshot = PodSnapshot(self.api)
            if pending := self._list_pending_work(snapshot):
                self.plane.change_event.wait(_STABLE_SECONDS)
            elif in_backoff := self._list_workloads_in_backoff(snapshot):
                pending = list(map(get_full_name, in_backoff))
                self._trigger_retry(in_backoff)
            elif not self.plane.change_event.wait(_STABLE_SECONDS):
                return snapshot
        raise OracleError(f"timed out waiting for {', '.join(pending) or 'a stable cluster'}")

    def _wait_until_idle(self) -> None:
        """Wait for `_IDLE_SECONDS` without a change, for at most about `_STABLE_SECONDS`."""
        deadline = time.monotonic() + _STABLE_SECONDS
        self.plane.change_event.clear()
        while self.plane.change_event.wait(_IDLE_SECONDS) and time.monotonic() < deadline:
            self.plane.change_event.clear()

    def _run_fakes(self) -> bool:
        """Run the fake kubelet and provisioner once. Return True if either had work."""
        pods = list(filter(self._needs_kubelet, self.api.list_all("Pod")))
        claims = list(filter(provisioner.needs_volume, self.api.list_all("PersistentVolumeClaim")))
        for pod in pods:
            kubelet.sync_pod(self.api, pod)
        for claim in claims:
            provisioner.provision_volume(self.api, claim)
        return bool(pods or claims)

    def _needs_kubelet(self, pod: Object) -> bool:
        is_suspended = get_namespace(pod) in self.suspended_namespaces
        return not is_suspended and kubelet.needs_sync(pod, self.lost_nodes)

    def _list_pending_work(self, snapshot: PodSnapshot) -> list[str]:
        """Return the unreconciled objects, or the scheduler if an unbound pod is still active."""
        if unreconciled := list_unreconciled(self.api, snapshot):
            return unreconciled
        # On a busy machine, a binding can be listed before its watch event arrives.
        if any(map(self._needs_kubelet, snapshot.pods)):
            return ["the fake kubelet"]
        unbound = sum(not kubelet.is_bound(pod) for pod in snapshot.pods)
        counts = self.metrics.read_samples() if unbound else {}
        inactive = counts.get(_UNSCHEDULABLE_METRIC, 0) + counts.get(_GATED_METRIC, 0)
        return [] if inactive == unbound else ["kube-scheduler"]

    def _list_workloads_in_backoff(self, snapshot: PodSnapshot) -> list[Object]:
        in_backoff = list_workloads_in_backoff(self.api, snapshot)
        return [w for w in in_backoff if get_namespace(w) not in self.suspended_namespaces]

    def _trigger_retry(self, workloads: list[Object]) -> None:
        """Patch `workloads` to bypass their controllers' backoff after a rejected pod."""
        for workload in workloads:
            for value in ("now", None):
                self.api.patch(workload, {"metadata": {"annotations": {"retry": value}}})
        self._wait_until_idle()
        self.plane.change_event.wait(_STABLE_SECONDS)
