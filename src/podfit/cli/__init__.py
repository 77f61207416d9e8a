"""The `podfit` command."""

import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from podfit.cli.output import ExitCode, discard_output, ensure_buffered, print_warning
from podfit.errors import InputError
from podfit.report.writer import escape_control_characters

_MODULE_BY_COMMAND = {
    "explain": "explain",
    "try": "try_options",
    "lint": "lint",
    "event": "event",
    "plan": "plan",
    "drift": "drift",
    "capacity": "capacity",
    "snapshot": "snapshot",
    "web": "web",
    "practice": "practice",
}


class _LazyGroup(click.Group):
    """A group that imports only the invoked command, and prints errors without a traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_BY_COMMAND)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_BY_COMMAND:
            return None
        command: click.Command = import_module(f"podfit.cli.{_MODULE_BY_COMMAND[cmd_name]}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            click.echo(f"podfit: {escape_control_characters(str(error))}", err=True)
            ctx.exit(ExitCode.BAD_INPUT)
        except KeyboardInterrupt:
            ctx.exit(ExitCode.INTERRUPTED)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="podfit")
def podfit() -> None:
    """Where a Kubernetes pod can land, and why not elsewhere.

    \b
    Exit status:
      0  it fits, by preemption if need be
      1  a pod is pending, gated or invalid, a plan falls short, no option
         works, or a finding is an error
      2  bad input or usage
      3  undecided: the input lacks something that the answer depends on
    """


def main(program_name: str | None = None) -> None:
    # A cluster is millions of objects without cycles, so garbage collection only costs time.
    gc.set_threshold(2_000_000)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115 (open until the end)
    if not sys.stdout:
        _exit_with_error("standard output is closed")
    sys.stdout, sys.stderr = ensure_buffered(sys.stdout), ensure_buffered(sys.stderr)
    try:
        podfit(prog_name=program_name)
    except OSError as error:
        discard_output(sys.stdout)
        _exit_with_error(": ".join(filter(None, [error.filename, error.strerror])) or str(error))
    except MemoryError:
        pass  # Reported below, after the traceback has released the cluster.
    except SystemExit as system_exit:
        # Skip deallocation at exit: the traceback references the objects, and this cycle keeps the
        # traceback alive.
        system_exit.__cause__ = system_exit
        gc.freeze()
        raise
    _exit_with_error("there is not enough memory for this input")


def _exit_with_error(message: str) -> NoReturn:
    try:
        print_warning(message)
    except OSError:
        discard_output(sys.stderr)
    sys.exit(ExitCode.BAD_INPUT)
