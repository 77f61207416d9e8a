"""`podfit drift`."""

import click

from podfit.cli.options import build_output_option, no_scale_up_option, with_inputs
from podfit.cli.output import exit_with_response
from podfit.cli.progress import TerminalObserver
from podfit.service.drift import DriftRequest, find_drift
from podfit.service.request import Inputs


@click.command("drift", short_help="Which running pods break their rules, or could not come back?")
@with_inputs
@no_scale_up_option
@build_output_option("json")
def command(inputs: Inputs, no_scale_up: bool, output: str) -> None:
    """Which running pods break their own rules, or could not be scheduled again?"""
    request = DriftRequest(inputs, scale_up=not no_scale_up)
    exit_with_response(find_drift(request, TerminalObserver()), output)
