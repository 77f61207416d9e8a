"""`podfit try`."""

import click

from podfit.cli.options import build_output_option, with_inputs
from podfit.cli.output import exit_with_response
from podfit.cli.progress import TerminalObserver
from podfit.service.request import Inputs
from podfit.service.try_options import TryRequest, evaluate_options


@click.command("try")
@click.argument("name", required=False)
@click.option(
    "--options",
    "path",
    required=True,
    type=click.Path(allow_dash=True, readable=False),
    help="The options, and the goal.",
)
@with_inputs
@build_output_option("json")
def command(name: str | None, path: str, inputs: Inputs, output: str) -> None:
    """Which of your own ideas work, and why not the others?

    NAME is a pod, or a workload such as deploy/web. It may be left out if there is only one.
    """
    request = TryRequest(inputs, options_path=path, name=name)
    exit_with_response(evaluate_options(request, TerminalObserver()), output)
