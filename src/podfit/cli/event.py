"""`podfit event`."""

import sys

import click

from podfit.cli.options import build_output_option
from podfit.cli.output import (
    exit_with_response,
)
from podfit.cli.progress import TerminalObserver
from podfit.service.event import EventRequest, parse_events


@click.command("event")
@click.argument(
    "path", metavar="[FILE]", default="-", type=click.Path(allow_dash=True, readable=False)
)
@build_output_option("json")
def command(path: str, output: str) -> None:
    """What does a FailedScheduling message say, and what may it hide?

    FILE, or standard input, holds messages of kube-scheduler, cluster-autoscaler or Karpenter:
    alone, or inside describe, get events, JSON, YAML or a log. No cluster is read. One message
    in quotes can take the place of FILE.
    """
    if path == "-" and sys.stdin and sys.stdin.isatty():
        eof_keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        click.echo(f"Paste the message, then press {eof_keys} on a new line.", err=True)
    exit_with_response(parse_events(EventRequest(path=path), TerminalObserver()), output)
