"""`podfit plan`."""

from typing import Any

import click
from msgspec.structs import replace

from podfit.cli.options import build_output_option, no_scale_up_option, with_inputs
from podfit.cli.output import exit_with_response
from podfit.cli.progress import TerminalObserver
from podfit.service.plan import PlanRequest, simulate_plan
from podfit.service.request import ClusterSource, Inputs


@click.command("plan", short_help="Does a change, an upgrade, a drain or a lost zone go through?")
@with_inputs
@click.option("--add", type=click.IntRange(1), metavar="N", help="Add so many nodes first.")
@click.option("--like", metavar="NODE|POOL|TYPE", help="What the nodes of --add are like.")
@click.option("--roll", metavar="SELECTOR", help="Replace these nodes, one after another.")
@click.option(
    "--surge",
    type=click.IntRange(0),
    metavar="N",
    help="In a roll, so many new nodes come before the old ones go. The default is 1.",
)
@click.option(
    "--as",
    "as_type",
    metavar="TYPE",
    help="In a roll, the new nodes' instance type. With no roll, the same as --as-user.",
)
@click.option("--shrink", metavar="SELECTOR", help="Find which of these nodes can go.")
@click.option(
    "--drain",
    multiple=True,
    metavar="NODE|SELECTOR",
    help="Drain these nodes. Repeat it to drain several together.",
)
@click.option(
    "--lose",
    multiple=True,
    metavar="SELECTOR",
    help="Lose the nodes with these labels, such as a zone.",
)
@click.option(
    "--survive", multiple=True, metavar="KEY", help="Lose each value of this node label in turn."
)
@click.option(
    "--only-changed", is_flag=True, help="Do not count what falls short without the manifests too."
)
@click.option(
    "--allow-degraded",
    is_flag=True,
    help="Pass an outage that leaves each workload the replicas that its budget requires.",
)
@no_scale_up_option
@build_output_option("json", "markdown")
def command(inputs: Inputs, no_scale_up: bool, output: str, **steps: Any) -> None:
    """Do all replicas fit, does an upgrade finish, and is an outage survived?

    The steps come in this order. The nodes of --add are added. The workloads of -f are installed,
    and the next update of each is tried. The pool is rolled or shrunk. Each outage is then tried
    on the result.
    """
    source = inputs.cluster
    assert isinstance(source, ClusterSource)
    if steps["as_type"] and not (steps["roll"] or source.sources):  # It is kubectl's --as.
        inputs = replace(inputs, cluster=replace(source, as_user=steps.pop("as_type")))
    request = PlanRequest(inputs, scale_up=not no_scale_up, **steps)
    exit_with_response(simulate_plan(request, TerminalObserver()), output)
