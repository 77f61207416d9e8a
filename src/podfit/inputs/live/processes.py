"""Child processes and temporary directories that do not outlive podfit."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from podfit.errors import InputError

_TERMINATION_SIGNALS = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
_WATCHDOG_SCRIPT = 'read -r line; kill -s KILL -- "-$1" || kill -s KILL "$1"; rm -rf -- "$2"'


@contextmanager
def unwind_on_termination() -> Iterator[None]:
    """Delay the default action of a termination signal until the block's cleanup has run."""
    received: list[int] = []

    def handle_signal(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:  # A second signal must not interrupt the cleanup.
            raise SystemExit(128 + number)

    is_main_thread = threading.current_thread() is threading.main_thread()
    numbers = _TERMINATION_SIGNALS if is_main_thread else []
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in numbers:
            signal.signal(number, handle_signal)
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def create_private_directory() -> Iterator[Path]:
    """Yield a temporary directory with mode 0700."""
    try:
        directory = TemporaryDirectory(prefix="podfit-", ignore_cleanup_errors=True)
    except OSError:
        raise InputError("cannot create a temporary directory: set TMPDIR") from None
    with directory as name:
        yield Path(name)


def kill_process_tree(process: "subprocess.Popen[bytes]") -> None:
    """Kill `process` and its descendants, such as an exec plugin or a wrapper's kubectl."""
    if process.poll() is not None:
        return
    if sys.platform != "win32":
        with suppress(OSError):
            if os.getpgid(process.pid) == process.pid:
                os.killpg(process.pid, signal.SIGKILL)
            else:
                for pid in _list_descendants(process.pid):
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)
    process.kill()
    process.wait()


@contextmanager
def run_watchdog(pid: int, directory: Path) -> Iterator[None]:
    """Kill process `pid` and remove `directory` if podfit dies within the block, as by SIGKILL.

    The watchdog waits for the end of its standard input, which only podfit holds open.
    """
    with subprocess.Popen(
        ["/bin/sh", "-c", _WATCHDOG_SCRIPT, "podfit-watchdog", str(pid), directory],
        env={"PATH": f"{os.environ.get('PATH', '')}:{os.defpath}"},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as watchdog:
        try:
            yield
        finally:
            watchdog.kill()


def _list_descendants(root_pid: int) -> list[int]:
    table = subprocess.run(["ps", "-A", "-opid=", "-oppid="], capture_output=True, check=False)
    children: dict[int, list[int]] = {}
    for pid, parent_pid in map(bytes.split, table.stdout.splitlines()):
        children.setdefault(int(parent_pid), []).append(int(pid))
    descendants = children.pop(root_pid, [])
    for descendant in descendants:
        descendants.extend(children.pop(descendant, ()))
    return descendants
