"""Runs kubectl processes that are pinned to one context."""

import json
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from threading import Lock
from typing import NamedTuple

from podfit.inputs.live.in_cluster import build_kubeconfig
from podfit.inputs.live.kubeconfig import Context
from podfit.inputs.live.processes import kill_process_tree

_LOG_LINE = re.compile(r"^[IWE]\d{4} .*$", re.MULTILINE)


class KubectlProcess(NamedTuple):
    process: "subprocess.Popen[bytes]"
    stderr_path: Path

    def read_stderr(self) -> str:
        """Return the captured standard error, without kubectl's log."""
        return _LOG_LINE.sub("", self.stderr_path.read_text("utf-8", "replace")).strip()


class KubectlRunner:
    def __init__(self, program: str, context: Context, directory: Path) -> None:
        self.context, self.directory, self._program = context, directory, program
        self.server_path = re.sub(r"^(\w+://)?[^/]*", "", context.address).rstrip("/")
        """The path in a server URL such as https://rancher/k8s/clusters/c-1."""
        self._lock, self._is_closed = Lock(), False
        self._processes: set[subprocess.Popen[bytes]] = set()
        files = context.files or [directory / "kubeconfig"]
        if not context.files:
            files[0].write_text(json.dumps(build_kubeconfig()))
        self._environment = {**os.environ, "KUBECONFIG": os.pathsep.join(map(str, files))}

    def close(self) -> None:
        """Kill the processes that other threads still wait for."""
        with self._lock:
            self._is_closed = True
            for process in self._processes:
                kill_process_tree(process)

    @contextmanager
    def run_process(
        self, arguments: Sequence[str], *, stdout: int, capture_stderr: bool = False
    ) -> Iterator[KubectlProcess]:
        """Run kubectl until the block ends.

        Without `capture_stderr`, an exec plugin's prompts go to the terminal if there is one.
        """
        show_stderr = self.context.can_prompt and os.isatty(2) and not capture_stderr
        with self._lock:
            if self._is_closed:
                raise self.context.build_error("the read was stopped")
            kubectl = self._start_process(arguments, stdout, show_stderr)
            self._processes.add(kubectl.process)
        with kubectl.process:
            try:
                yield kubectl
            finally:
                kill_process_tree(kubectl.process)

    def _start_process(
        self, arguments: Sequence[str], stdout: int, show_stderr: bool
    ) -> KubectlProcess:
        can_prompt = self.context.can_prompt
        descriptor, stderr_path = mkstemp(dir=self.directory)
        try:
            process = subprocess.Popen(
                [self._program, *arguments, *self.context.connection.build_flags()],
                env=self._environment,
                stdin=None if can_prompt and os.isatty(0) else subprocess.DEVNULL,
                stdout=stdout,
                stderr=None if show_stderr else descriptor,
                # A plugin can open /dev/tty only from the terminal's session.
                start_new_session=not can_prompt,
            )
        except OSError as error:
            cause = f"{self._program} cannot be run: {error.strerror}"
            raise self.context.build_error(cause) from None
        finally:
            os.close(descriptor)
        return KubectlProcess(process, Path(stderr_path))
