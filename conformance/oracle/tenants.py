"""Concurrent small clusters on one control plane, which share the wait for a stable state.

A tenant is a namespace plus the nodes whose `team` label names it. Its pods select that label.
"""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from conformance.objects import Object, get_name, get_namespace
from conformance.oracle.client import Client
from conformance.oracle.pod_snapshot import PodSnapshot
from conformance.oracle.running_cluster import RunningCluster

T = TypeVar("T")
TEAM_LABEL = "team"


def run_per_tenant(
    cluster: RunningCluster, scripts: Mapping[str, Callable[["TenantCluster"], T]]
) -> list[T]:
    """Run each namespace's script in a thread. Stabilize `cluster` when all are waiting for it."""
    barrier = _StabilityBarrier(cluster, len(scripts))

    def run_script(namespace: str) -> T:
        try:
            tenant = TenantCluster(cluster, namespace, barrier)
            with closing(tenant.api):
                return scripts[namespace](tenant)
        finally:
            barrier.deregister()

    with ThreadPoolExecutor(len(scripts)) as pool:
        results = pool.map(run_script, scripts)
        barrier.run_until_empty()
        return list(results)


class TenantCluster(RunningCluster):
    """A view of the cluster with only one tenant's objects and the shared ones."""

    def __init__(
        self, cluster: RunningCluster, namespace: str, barrier: "_StabilityBarrier"
    ) -> None:
        super().__init__(cluster.plane, cluster.metrics)
        self.api = _TenantClient(cluster.plane.api, namespace)
        self.lost_nodes, self._barrier = cluster.lost_nodes, barrier
        self.suspended_namespaces = cluster.suspended_namespaces

    def run_until_stable(self) -> PodSnapshot:
        self._barrier.wait()
        return PodSnapshot(self.api)


class _TenantClient(Client):
    def __init__(self, api: Client, namespace: str) -> None:
        super().__init__(*api.connection_args)
        self._namespace = namespace

    def list_all(self, kind: str, namespace: str | None = None) -> list[Object]:
        objects = super().list_all(kind, self._namespace)
        return [obj for obj in objects if _get_tenant(obj) in (None, self._namespace)]


def _get_tenant(obj: Object) -> str | None:
    match obj["kind"]:
        case "Node":
            return str(obj["metadata"]["labels"][TEAM_LABEL])
        case "PersistentVolume":
            return str(obj["spec"]["claimRef"]["namespace"])
        case "Namespace":
            return get_name(obj)
    return get_namespace(obj) if "namespace" in obj["metadata"] else None


class _StabilityBarrier:
    """A barrier that alternates between running the tenants and stabilizing the cluster."""

    def __init__(self, cluster: RunningCluster, tenant_count: int) -> None:
        self._cluster, self._tenant_count = cluster, tenant_count
        self._arrivals = threading.Semaphore(0)
        self._waiters: list[threading.Event] = []
        self._failed = False

    def wait(self) -> None:
        self._waiters.append(stable_event := threading.Event())
        self._arrivals.release()
        stable_event.wait()
        if self._failed:
            raise threading.BrokenBarrierError

    def deregister(self) -> None:
        self._arrivals.release()

    def run_until_empty(self) -> None:
        while self._tenant_count:
            for _ in range(self._tenant_count):
                self._arrivals.acquire()
            waiters, self._waiters = self._waiters, []
            self._tenant_count, self._failed = len(waiters), True
            try:
                self._cluster.run_until_stable()
                self._failed = False
            finally:
                for stable_event in waiters:
                    stable_event.set()
