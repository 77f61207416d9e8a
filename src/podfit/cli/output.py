"""Printing a response, and exiting with its status."""

import io
import os
import sys
from collections.abc import Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

import click

from podfit.errors import InputError
from podfit.report.writer import TextWriter, escape_control_characters

if TYPE_CHECKING:  # The engine imports faster after `main` has raised the collector's threshold.
    from podfit.kube.store.coverage import SkippedInput
    from podfit.service.response import Response

_MAX_WIDTH = 100


class ExitCode(IntEnum):
    OK = 0
    FAILS = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


EXIT_CODES = {"ok": ExitCode.OK, "fails": ExitCode.FAILS, "undecided": ExitCode.UNDECIDED}


def create_writer(output: str = "text") -> TextWriter:
    if output == "markdown":
        from podfit.report.markdown import MarkdownWriter

        return MarkdownWriter()
    supports_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    if not sys.stdout.isatty():
        return TextWriter(supports_unicode=supports_unicode)
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = min(get_terminal_width(), _MAX_WIDTH)
    return TextWriter(width, colour=colour, supports_unicode=supports_unicode)


def get_terminal_width() -> int:
    import shutil  # Deferred, since it imports three compression libraries.

    return shutil.get_terminal_size().columns


def print_warning(message: str) -> None:
    """Print `message` on standard error, apart from the report."""
    click.echo(f"podfit: {escape_control_characters(message)}", err=True)


def ensure_buffered(stream: TextIO) -> TextIO:
    """Return `stream` with a buffer, which retries a short write until it completes or fails.

    Under PYTHONUNBUFFERED, Python drops the rest of a short write and raises no error.
    """
    if not isinstance(raw := stream.buffer, io.RawIOBase):
        return stream
    buffer = io.BufferedWriter(raw)
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=True)


def discard_output(stream: TextIO) -> None:
    """Redirect `stream` to the null device, so that Python's flush at exit does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def exit_with_response(response: "Response[Any]", output: str) -> NoReturn:
    """Print `response` in the format `output`, and exit with the code of its status."""
    writer = None if output == "json" else create_writer(output)
    exit_with_text(
        response.to_text(writer) if writer else response.to_json(),
        EXIT_CODES[response.status],
        response.skipped_inputs,
        is_file=not writer or writer.is_file,
    )


def exit_with_text(
    text: str | bytes,
    exit_code: ExitCode = ExitCode.OK,
    skipped_inputs: Sequence["SkippedInput"] = (),
    *,
    is_file: bool = True,
) -> NoReturn:
    """Print `text`: as UTF-8 if `is_file`, or else in the console's encoding."""
    if is_file and isinstance(text, str):  # Bytes also keep their line endings.
        text = text.encode(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        click.echo(text)
    except BrokenPipeError:  # The reader exited early, as `head` does.
        discard_output(sys.stdout)
    except OSError as error:
        discard_output(sys.stdout)
        raise InputError(f"cannot be written: {error.strerror}", file="standard output") from error
    if skipped_inputs:
        from podfit.report.coverage import format_skipped_inputs

        print_warning(format_skipped_inputs(skipped_inputs))
    sys.exit(exit_code)
