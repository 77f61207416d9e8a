"""Scaling benchmarks: commands timed on the varied cluster at a base size and at 10 times it."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import InputFiles
from benchmarks.measurement import Command, build_podfit_command, measure_interleaved, with_checkout
from benchmarks.suite import Row
from conformance.objects import HOST, ZONE

_SMALL_NODE_COUNT = 20
_ALL_NODES_SELECTOR = "pool in (p0,p1,p2,p3)"


class ScalingBenchmark(NamedTuple):
    title: str
    base_size: int
    build_command: Callable[[Path, int], Command]

    def measure_rows(
        self, directory: Path, baseline_checkout: Path | None, runs: int
    ) -> Iterator[Row]:
        """Yield CPU times, compared with `baseline_checkout` if set, and with `base_size`."""
        small, large = (
            self.build_command(directory, size) for size in (self.base_size, 10 * self.base_size)
        )
        baselines = (
            [with_checkout(baseline_checkout, command) for command in (small, large)]
            if baseline_checkout
            else []
        )
        small_time, large_time, *baseline_times = (
            cost.cpu_seconds for cost in measure_interleaved(small, large, *baselines, runs=runs)
        )
        titles = [self.title.format(size) for size in (self.base_size, 10 * self.base_size)]
        for title, seconds, baseline in zip(
            titles, (small_time, large_time), baseline_times, strict=False
        ):
            yield (
                title,
                f"{seconds:.3g} s",
                f"{baseline_checkout}: {baseline:.3g} s",
                f"{seconds / baseline:.2f} of it",
            )
        growth = f"{large_time / small_time:.1f} times as long"
        yield titles[1], f"{large_time:.3g} s", f"A tenth: {small_time:.3g} s", growth


def _build_command(directory: Path, node_count: int, *arguments: object) -> Command:
    return build_podfit_command(
        *arguments,
        "--from",
        InputFiles.from_varied_size(directory, node_count).ensure_varied_cluster(),
        "--complete",
    )


def _build_explain_all_command(directory: Path, node_count: int) -> Command:
    pending = InputFiles.from_varied_size(directory, node_count).ensure_varied_pending_pods(
        node_count // 5
    )
    return _build_command(directory, node_count, "explain", "-A", "--from", pending)


def _build_manifest_command(command: str, directory: Path, workload_count: int) -> Command:
    manifest = InputFiles.from_varied_size(directory, _SMALL_NODE_COUNT).ensure_oversized_workloads(
        workload_count
    )
    return _build_command(directory, _SMALL_NODE_COUNT, command, "-f", manifest)


SCALING_BENCHMARKS = {
    "survive-zone": ScalingBenchmark(
        "`plan --survive` by zone, {:,} nodes",
        50,
        lambda directory, nodes: _build_command(directory, nodes, "plan", "--survive", ZONE),
    ),
    "survive-host": ScalingBenchmark(
        "`plan --survive` by hostname, {:,} nodes",
        15,
        lambda directory, nodes: _build_command(directory, nodes, "plan", "--survive", HOST),
    ),
    "roll": ScalingBenchmark(
        "`plan --roll` of all {:,} nodes",
        50,
        lambda directory, nodes: _build_command(
            directory, nodes, "plan", "--roll", _ALL_NODES_SELECTOR
        ),
    ),
    "shrink": ScalingBenchmark(
        "`plan --shrink` of all {:,} nodes",
        50,
        lambda directory, nodes: _build_command(
            directory, nodes, "plan", "--shrink", _ALL_NODES_SELECTOR
        ),
    ),
    "drift": ScalingBenchmark(
        "`drift -A`, {:,} nodes",
        100,
        lambda directory, nodes: _build_command(directory, nodes, "drift", "-A"),
    ),
    "explain-all": ScalingBenchmark(
        "`explain -A`, {:,} nodes and a Pending pod for every five", 100, _build_explain_all_command
    ),
    "explain-file": ScalingBenchmark(
        "`explain -f`, {:,} workloads that do not fit",
        10,
        lambda directory, workloads: _build_manifest_command("explain", directory, workloads),
    ),
    "plan-file": ScalingBenchmark(
        "`plan -f`, {:,} workloads that do not fit",
        3,
        lambda directory, workloads: _build_manifest_command("plan", directory, workloads),
    ),
}
