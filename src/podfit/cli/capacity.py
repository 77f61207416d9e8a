"""`podfit capacity`."""

import click

from podfit.cli.options import build_output_option, with_inputs
from podfit.cli.output import exit_with_response
from podfit.cli.progress import TerminalObserver
from podfit.service.capacity import CapacityRequest, measure_capacity
from podfit.service.request import Inputs


@click.command("capacity", short_help="How full is each pool, and why does nothing fit?")
@with_inputs
@click.option("--by", metavar="LABEL", help="Group the nodes by this label, not by pool and zone.")
@build_output_option("json")
def command(inputs: Inputs, by: str | None, output: str) -> None:
    """How full is each pool and zone, and what is the free room good for?

    It counts requests, as the scheduler does, and not what the pods use. With -f, it also says how
    many more of that pod fit.
    """
    exit_with_response(measure_capacity(CapacityRequest(inputs, by), TerminalObserver()), output)
