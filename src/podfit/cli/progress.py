"""The terminal's observer of the service: a progress line, and warnings."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

import click

from podfit.cli.output import get_terminal_width, print_warning
from podfit.service.request import Observer, ProgressCallback

_INITIAL_DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24


class ProgressLine:
    def __init__(self, label: str) -> None:
        self._start_time = time.monotonic()
        self._state: tuple[str, int, int | None] = label, 0, None

    def update(self, label: str, done: int = 0, total: int | None = None) -> None:
        """Set the state; cheap enough for an inner loop. With a `total`, the line has a bar."""
        self._state = label, done, total

    def __str__(self) -> str:
        label, done, total = self._state
        amount = f"  {done:,}" if done else ""
        if total:
            filled = "#" * (_BAR_WIDTH * min(done, total) // total)
            amount = f"  [{filled:-<{_BAR_WIDTH}}]  {done:,} of {total:,}"
        return f"{label}{amount}  {time.monotonic() - self._start_time:.0f} s"


class TerminalObserver(Observer):
    @contextmanager
    def track_progress(
        self, label: str, *, reads_stdin: bool = False
    ) -> Iterator[ProgressCallback]:
        """Draw the line after `_INITIAL_DELAY_SECONDS`, and erase it when the step ends."""
        progress, finished = ProgressLine(label), Event()
        awaits_paste = reads_stdin and sys.stdin and sys.stdin.isatty()
        if awaits_paste or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
            yield progress.update
            return
        # A thread keeps the elapsed time current while a request or a computation blocks.
        thread = Thread(target=_draw_until_finished, args=(progress, finished), daemon=True)
        thread.start()
        try:
            yield progress.update
        finally:
            finished.set()
            thread.join()

    def report_warning(self, message: str) -> None:
        print_warning(message)


def _draw_until_finished(progress: ProgressLine, finished: Event) -> None:
    line_length, delay = 0, _INITIAL_DELAY_SECONDS
    while not finished.wait(delay):
        line = str(progress).ljust(line_length)[: get_terminal_width() - 1]
        click.echo(f"\r{line}", err=True, nl=False)
        line_length, delay = len(line), _REDRAW_SECONDS
    if line_length:
        # Erase two extra columns, for the ^C that the terminal may have echoed.
        click.echo(f"\r{' ' * (line_length + 2)}\r", err=True, nl=False)
