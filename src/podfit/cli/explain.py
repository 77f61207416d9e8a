"""`podfit explain`."""

from collections.abc import Sequence

import click

from podfit.cli.options import build_output_option, with_inputs
from podfit.cli.output import exit_with_response, exit_with_text, print_warning
from podfit.cli.progress import TerminalObserver
from podfit.report.overview import format_pending_elsewhere
from podfit.report.writer import escape_control_characters
from podfit.service.explain import ExplainRequest, explain_pods, render_fixed_manifest
from podfit.service.request import Inputs


@click.command("explain")
@click.argument("names", metavar="[NAME]...", nargs=-1)
@with_inputs
@build_output_option("json", "markdown")
@click.option("--full", is_flag=True, help="After the overview, show each pod's whole report.")
@click.option("--node", "nodes", multiple=True, metavar="NAME", help="Show this node in full.")
@click.option("--all-nodes", is_flag=True, help="Show every node, not just the nearest misses.")
@click.option(
    "--fix",
    "number",
    type=click.IntRange(min=1),
    metavar="N",
    help="Print the manifest with fix N made, and nothing else.",
)
def command(
    names: Sequence[str],
    inputs: Inputs,
    output: str,
    full: bool,
    nodes: Sequence[str],
    all_nodes: bool,
    number: int | None,
) -> None:
    """Where can a pod land, and why not elsewhere?

    NAME is a pod, or a workload such as deploy/web. With neither NAME nor -f, every Pending pod
    is explained. Each pod is judged alone, and a workload by its next pod. Several workloads get an
    overview, and then a few lines each.
    """
    request = ExplainRequest(inputs, names, full=full, nodes=nodes, all_nodes=all_nodes)
    response = explain_pods(request, TerminalObserver())
    if number:
        manifest_text, warnings = render_fixed_manifest(response, number)
        for warning in warnings:
            click.echo(escape_control_characters(warning), err=True)
        exit_with_text(manifest_text.removesuffix("\n"), skipped_inputs=response.skipped_inputs)
    if output == "json" and response.pending_elsewhere:
        print_warning(format_pending_elsewhere(response.pending_elsewhere))
    exit_with_response(response, output)
