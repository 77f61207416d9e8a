"""The benchmarks. Each yields rows of (title, podfit's result, baseline, comparison)."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import podfit as library
from benchmarks.inputs import InputFiles, build_deployments
from benchmarks.live import measure_live_read
from benchmarks.measurement import (
    Command,
    build_podfit_command,
    measure_interleaved,
    measure_mean_seconds,
)
from conformance import benchmark
from conformance.timing import time_scheduler
from podfit.inputs.sources import parse_cluster

Row = tuple[str, object, object, str]
_SMALL_CLUSTER = Path(__file__).parent.parent / "tests" / "data" / "cluster.json"
_REPLICAS = 1000
_PASTE_PREFIXES = "", "a: x=y; pod ", "Name: a\nNode: b\nTolerations: ", "NAME S"
_REPEATED_TOKENS = " ", "\n", "a", "a ", "1", "`", "$ \n", "a@", "{", "#\n", "\\\n"


def _build_large_and_small_inputs(directory: Path) -> tuple[InputFiles, InputFiles]:
    return InputFiles(directory, 5000, 150_000), InputFiles(directory, 500, 15_000)


def _build_explain_command(manifest: Path, cluster: Path) -> Command:
    return build_podfit_command("explain", "-f", manifest, "--from", cluster)


def measure_end_to_end(directory: Path) -> Iterator[Row]:
    large, small = _build_large_and_small_inputs(directory)
    parse_command = [
        sys.executable,
        "-c",
        "import json, sys; json.load(open(sys.argv[1]))",
        large.ensure_cluster(),
    ]
    cost, baseline, small_cost = measure_interleaved(
        *(
            _build_explain_command(large.ensure_unschedulable_pod(), large.ensure_cluster()),
            parse_command,
        ),
        _build_explain_command(small.ensure_unschedulable_pod(), small.ensure_cluster()),
        runs=5,
    )
    speedup, memory_ratio = baseline.seconds / cost.seconds, cost.mebibytes / baseline.mebibytes
    yield (
        "Whole `explain`, with fixes",
        cost,
        f"`json.load`: {baseline}",
        f"{speedup:.1f} times faster, in {memory_ratio:.0%} of the memory",
    )
    growth = (
        f"{cost.seconds / small_cost.seconds:.1f} times the time, "
        f"{cost.mebibytes / small_cost.mebibytes:.1f} times the memory"
    )
    yield "Ten times the cluster", cost, f"A tenth: {small_cost}", growth


def measure_pending_replicas(directory: Path) -> Iterator[Row]:
    large, _ = _build_large_and_small_inputs(directory)
    cost, baseline = measure_interleaved(
        *(
            build_podfit_command(
                "explain",
                "-A",
                "--from",
                large.ensure_cluster(),
                "--from",
                large.ensure_pending_pods(*counts),
            )
            for counts in ((20, 50), (1, 1))
        ),
        runs=3,
    )
    yield (
        "`explain -A`, 1,000 Pending replicas of 20 workloads",
        cost,
        f"One pod: {baseline}",
        f"{cost.seconds / baseline.seconds:.1f} times as long",
    )


def measure_karpenter(directory: Path) -> Iterator[Row]:
    """Measure the cost of pools. If none can provision, each candidate fix rechecks them all."""
    files = InputFiles(directory, 1000, 30_000)
    without_pools = _build_explain_command(files.ensure_unschedulable_pod(), files.ensure_cluster())
    with_pools = (
        [*without_pools, "--from", files.ensure_karpenter_pools(tainted=tainted)]
        for tainted in (False, True)
    )
    baseline, *costs = measure_interleaved(without_pools, *with_pools, runs=9)
    for outcome, cost in zip(("a node comes", "none comes"), costs, strict=True):
        yield (
            f"`explain` on 1,000 nodes with 1,000 instance types in 20 pools: {outcome}",
            f"{cost.cpu_seconds:.3g} s of CPU",
            f"No pools: {baseline.cpu_seconds:.3g} s",
            f"{cost.cpu_seconds / baseline.cpu_seconds - 1:+.0%}",
        )


def measure_startup(_: Path) -> Iterator[Row]:
    cost, baseline = measure_interleaved(
        build_podfit_command("explain", "--from", _SMALL_CLUSTER),
        [sys.executable, "-c", "pass"],
        runs=31,
    )
    yield (
        "Whole `explain` on six nodes",
        f"{1000 * cost.seconds:.0f} ms",
        f"`python -c pass`: {1000 * baseline.seconds:.0f} ms",
        f"{1000 * (cost.seconds - baseline.seconds):.0f} ms more",
    )


def measure_scheduler(directory: Path) -> Iterator[Row]:
    """Compare with kube-scheduler, on a fifth of the pods: more would take too long to load."""
    baseline, (large, _) = time_scheduler(5000, 30_000), _build_large_and_small_inputs(directory)
    cluster = library.load(InputFiles(directory, 5000, 30_000).ensure_cluster())

    def build_row(title: str, seconds: float, baseline_seconds: float) -> Row:
        return (
            title,
            f"{1000 * seconds:.1f} ms",
            f"kube-scheduler: {1000 * baseline_seconds:.1f} ms",
            f"{baseline_seconds / seconds:.1f} times faster",
        )

    for title, pods, baseline_seconds in (
        (
            "`podfit.explain`, a pod that fits",
            benchmark.build_schedulable_pods(),
            baseline.schedulable_pod,
        ),
        (
            "`podfit.explain`, a pod that does not",
            benchmark.build_unschedulable_pods(),
            baseline.unschedulable_pod,
        ),
    ):
        # Warm up with one pod, as kube-scheduler does.
        library.explain(pods[0], cluster, fixes=False)
        yield build_row(
            title,
            measure_mean_seconds(lambda pod: library.explain(pod, cluster, fixes=False), pods),
            baseline_seconds,
        )
    cluster = library.load(large.ensure_cluster())
    start_time = time.perf_counter()
    plan = library.plan(*build_deployments(_REPLICAS), cluster=cluster)
    seconds_per_replica = (time.perf_counter() - start_time) / sum(
        workload.placed for workload in plan.workloads
    )
    yield build_row(
        "`podfit.plan`, per replica of 1,000, with its rollout",
        seconds_per_replica,
        baseline.schedulable_pod,
    )


def measure_growth(directory: Path) -> Iterator[Row]:
    """Detect quadratic time, which would take 100 times as long on 10 times the cluster."""
    command_builders: dict[str, Callable[[InputFiles], Command]] = {
        "`explain` on indented JSON": lambda files: _build_explain_command(
            files.ensure_unschedulable_pod(), files.ensure_indented_cluster()
        ),
        "`explain` on YAML": lambda files: _build_explain_command(
            files.ensure_unschedulable_pod(), files.ensure_yaml_cluster()
        ),
        "`drift`": lambda files: build_podfit_command("drift", "--from", files.ensure_cluster()),
        "`capacity` with `-f`": lambda files: build_podfit_command(
            "capacity", "-f", files.ensure_unschedulable_pod(), "--from", files.ensure_cluster()
        ),
        "Preemption among 1,000 priorities": lambda files: _build_explain_command(
            files.ensure_preemptor(), files.ensure_priority_cluster()
        ),
        "Fixes where each node has its own taint": lambda files: _build_explain_command(
            files.ensure_unschedulable_pod(), files.ensure_tainted_cluster()
        ),
    }
    for title, build_command in command_builders.items():
        large, small = measure_interleaved(
            *map(build_command, _build_large_and_small_inputs(directory)), runs=3
        )
        yield (
            title,
            large,
            f"A tenth: {small}",
            f"{large.seconds / small.seconds:.1f} times as long",
        )


def measure_repetitive_pastes(_: Path) -> Iterator[Row]:
    """Detect regex backtracking, which would take 100 times as long on 10 times the input."""

    def parse_paste(paste: str) -> None:
        with suppress(library.InputError):
            parse_cluster([("paste", paste.encode())], complete=False)

    def measure_slowest(length: int) -> float:
        pastes = (
            f"{prefix}{token * length}!" for prefix in _PASTE_PREFIXES for token in _REPEATED_TOKENS
        )
        return max(measure_mean_seconds(parse_paste, [paste]) for paste in pastes)

    measure_slowest(1)  # Warm up: each format's parser is imported on first use.
    large, small = measure_slowest(50_000), measure_slowest(5000)
    yield (
        "The slowest paste that repeats one thing 50,000 times",
        f"{large:.3g} s",
        f"A tenth: {small:.3g} s",
        f"{large / small:.1f} times as long",
    )


# `scheduler` is last: it loads clusters in this process, and a child inherits its parent's peak
# memory.
BENCHMARKS = {
    "whole": measure_end_to_end,
    "replicas": measure_pending_replicas,
    "karpenter": measure_karpenter,
    "start": measure_startup,
    "growth": measure_growth,
    "long_runs": measure_repetitive_pastes,
    "live": measure_live_read,
    "scheduler": measure_scheduler,
}
