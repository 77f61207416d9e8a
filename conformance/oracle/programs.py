"""Helpers to locate, run and wait for the control plane's executables."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

T = TypeVar("T")

LOOPBACK = "127.0.0.1"
TIMEOUT_SECONDS = 120
_PROGRAMS = (
    "etcd",
    "kube-apiserver",
    "kube-scheduler",
    "kube-controller-manager",
    "kubectl",
    "openssl",
)


class OracleError(Exception):
    """The control plane is not installed or behaved unexpectedly."""


def _find_program(program: str) -> str | None:
    directory = os.environ.get("KUBE_BIN") or Path.home() / ".cache/kube/bin"
    return shutil.which(program, path=directory) or shutil.which(program)


def list_missing_programs() -> list[str]:
    return [program for program in _PROGRAMS if not _find_program(program)]


def locate_program(program: str) -> str:
    if path := _find_program(program):
        return path
    raise OracleError(f"{program} was not found: docs/conformance.md says how to install it")


@contextmanager
def run_program(program: str, *flags: str, output: IO[bytes]) -> Iterator[None]:
    """Run `program` until the `with` block exits."""
    with subprocess.Popen(
        [locate_program(program), *flags], stdout=output, stderr=output
    ) as process:
        try:
            yield
        finally:
            process.kill()  # No state is needed, and a graceful stop takes seconds.


def get_scheduler_version() -> str:
    """Return kube-scheduler's version, such as 1.34.3."""
    output = subprocess.check_output([locate_program("kube-scheduler"), "--version"], text=True)
    return output.split()[-1].removeprefix("v")


def find_free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def wait_until(description: str, poll: Callable[[], T | None], *, interval: float = 0.02) -> T:
    """Call `poll` every `interval` seconds and return its first truthy result."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := poll()):
        if time.monotonic() > deadline:
            raise OracleError(f"timed out waiting for {description}")
        time.sleep(interval)
    return result
