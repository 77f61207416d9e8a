"""`podfit snapshot`."""

import click

from podfit.cli.options import with_source
from podfit.cli.output import exit_with_text
from podfit.cli.progress import TerminalObserver
from podfit.service.request import ClusterSource
from podfit.service.snapshot import create_snapshot


@click.command(
    "snapshot", short_help="Save the cluster's scheduling fields, safe to attach to a ticket."
)
@with_source
def command(source: ClusterSource) -> None:
    """Save the cluster, scheduling fields only, as JSON on standard output.

    It has no env values, commands, Secrets or last-applied annotations, and with --from it gives
    the answers that the cluster did.
    """
    response = create_snapshot(source, TerminalObserver())
    exit_with_text(response.data, skipped_inputs=response.skipped_inputs)
