"""Timing of the real scheduler on the benchmark cluster, from its own metrics."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from conformance import benchmark
from conformance.objects import Object
from conformance.oracle import contents, profiles
from conformance.oracle.control_plane import ControlPlane, start_control_plane
from conformance.oracle.metrics import SchedulerMetrics

_METRIC = "scheduler_scheduling_algorithm_duration_seconds"


class Timing(NamedTuple):
    """Durations in seconds. Per-pod values are means of the scheduling algorithm only."""

    first_verdict: float
    schedulable_pod: float
    unschedulable_pod: float


class _Totals(NamedTuple):
    seconds: float
    attempts: float


def time_scheduler(node_count: int, pod_count: int) -> Timing:
    with start_control_plane() as plane:
        contents.load_objects(plane.api, benchmark.generate_namespaces())
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(plane.api.create, benchmark.generate_nodes(node_count)))
            list(pool.map(plane.api.create, benchmark.generate_running_pods(node_count, pod_count)))

        start_time = time.monotonic()
        scheduler = _MeteredScheduler(plane)
        scheduler.measure_mean_seconds([benchmark.build_replica(0, "first")])
        return Timing(
            first_verdict=time.monotonic() - start_time,
            schedulable_pod=scheduler.measure_mean_seconds(benchmark.build_schedulable_pods()),
            unschedulable_pod=scheduler.measure_mean_seconds(benchmark.build_unschedulable_pods()),
        )


class _MeteredScheduler:
    def __init__(self, plane: ControlPlane) -> None:
        self._api = plane.api
        self._metrics = SchedulerMetrics(plane.directory)
        config = plane.directory / "stock-scheduler.json"
        config.write_text(json.dumps(profiles.build_default_configuration(plane.kubeconfig)))
        plane.spawn("kube-scheduler", f"--config={config}", *self._metrics.flags)

    def measure_mean_seconds(self, pods: list[Object]) -> float:
        before = self._read_totals()
        for pod in pods:
            self._api.create(pod)
        # No deadline: on a large cluster the scheduler takes minutes to fill its cache.
        while (after := self._read_totals()).attempts < before.attempts + len(pods):
            time.sleep(0.5)
        for pod in pods:
            self._api.delete(pod)
        return (after.seconds - before.seconds) / (after.attempts - before.attempts)

    def _read_totals(self) -> _Totals:
        metrics = self._metrics.read_samples()
        return _Totals(metrics.get(f"{_METRIC}_sum", 0), metrics.get(f"{_METRIC}_count", 0))
