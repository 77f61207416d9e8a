"""Timing of subprocesses and in-process calls."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Command = Sequence[object]


class Measurement(NamedTuple):
    seconds: float
    mebibytes: float
    cpu_seconds: float
    """User plus system time; less noisy than `seconds` on a busy machine."""

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.mebibytes:,.0f} MiB"


def build_podfit_command(*arguments: object) -> Command:
    return [sys.executable, "-m", "podfit", *arguments]


def with_checkout(checkout: Path, command: Command) -> Command:
    """Return `command` modified to import podfit from `checkout`."""
    return ["env", f"PYTHONPATH={checkout / 'src'}", *command]


def _measure_command(command: Command) -> Measurement:
    # An installed package has cached bytecode, so allow this checkout to cache it too.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    start_time = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, env=environment
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1, 3):
        raise SystemExit(f"command failed: {' '.join(map(str, command))}")
    return Measurement(
        time.perf_counter() - start_time,
        usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024),
        usage.ru_utime + usage.ru_stime,
    )


def measure_interleaved(*commands: Command, runs: int) -> list[Measurement]:
    """Return each command's median over `runs`. Interleaving cancels drift in machine speed."""
    rounds = [[_measure_command(command) for command in commands] for _ in range(runs)]
    return [
        Measurement(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)
    ]


def measure_mean_seconds(call: Callable[[T], object], arguments: Iterable[T]) -> float:
    def time_call(argument: T) -> float:
        start_time = time.perf_counter()
        call(argument)
        return time.perf_counter() - start_time

    return mean(map(time_call, arguments))
