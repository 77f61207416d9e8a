"""Benchmark of reading a real API server, with kubectl as the baseline."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

from benchmarks.measurement import build_podfit_command, measure_interleaved
from conformance import benchmark
from conformance.oracle import contents
from conformance.oracle.control_plane import start_control_plane
from conformance.oracle.programs import locate_program

_NODE_COUNT, _POD_COUNT, _PENDING_POD_COUNT = 1000, 30_000, 10


def measure_live_read(_: Path) -> Iterator[tuple[str, object, object, str]]:
    """Measure wall-clock time, because the server and kubectl subprocesses also do work."""
    with start_control_plane() as plane:
        contents.load_objects(plane.api, benchmark.generate_namespaces())
        objects = chain(
            benchmark.generate_nodes(_NODE_COUNT),
            benchmark.generate_running_pods(_NODE_COUNT, _POD_COUNT),
            benchmark.build_unschedulable_pods()[:_PENDING_POD_COUNT],
        )
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(plane.api.create, objects))
        kubectl, kubeconfig_flag = locate_program("kubectl"), f"--kubeconfig={plane.kubeconfig}"
        explain_command = build_podfit_command("explain", "-A", kubeconfig_flag)
        baseline, *costs = measure_interleaved(
            [
                kubectl,
                "get",
                "nodes,pods",
                "-A",
                "-ojson",
                kubeconfig_flag,
                f"--cache-dir={plane.directory}",
            ],
            ["env", f"PODFIT_KUBECTL={kubectl}", *explain_command],
            ["env", "PODFIT_KUBECTL=", *explain_command],
            runs=3,
        )
    for transport, cost in zip(("kubectl", "the Python client"), costs, strict=True):
        yield (
            f"Live `explain -A` on 1,000 nodes and 30,000 pods, by {transport}",
            f"{cost.seconds:.3g} s",
            f"`kubectl get nodes,pods -A -o json`: {baseline.seconds:.3g} s",
            f"{baseline.seconds / cost.seconds:.1f} times faster",
        )
