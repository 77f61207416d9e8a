"""`podfit lint`."""

from collections.abc import Sequence

import click

from podfit.cli.options import INPUT_PATH_TYPE, build_output_option, with_source
from podfit.cli.output import EXIT_CODES, create_writer, exit_with_response, exit_with_text
from podfit.cli.progress import TerminalObserver
from podfit.report.findings import write_rules
from podfit.service.lint import RULES, LintRequest, lint_manifests
from podfit.service.request import ClusterSource, Inputs


def _parse_rule_names(
    _: click.Context, __: click.Parameter, raw_values: Sequence[str]
) -> list[str]:
    names = [name for text in raw_values for name in text.replace(",", " ").split()]
    for name in names:
        if all(name != rule.name for rule in RULES):
            raise click.BadParameter(f"there is no rule {name!r}; podfit lint --rules lists them.")
    return names


@click.command("lint")
@click.argument("paths", metavar="FILE...", nargs=-1, type=INPUT_PATH_TYPE)
@with_source
@click.option("-n", "--namespace", metavar="NAME", help="The namespace of objects that name none.")
@click.option(
    "--ignore",
    multiple=True,
    metavar="RULE",
    callback=_parse_rule_names,
    help="Leave this rule out. Repeat it, or separate names with commas.",
)
@click.option("--rules", "list_rules", is_flag=True, help="List the rules, and exit.")
@build_output_option("json", "markdown", "sarif")
def command(
    paths: Sequence[str],
    source: ClusterSource,
    namespace: str | None,
    ignore: Sequence[str],
    list_rules: bool,
    output: str,
) -> None:
    """What is accepted, but will silently do the wrong thing?

    FILE is a file, a directory or -. It needs no cluster, and says more with --from or --context.
    The annotation podfit/ignore: RULE,RULE leaves rules out for one object. Only an error gives
    exit status 1.
    """
    if list_rules:
        write_rules(writer := create_writer(output), RULES)
        exit_with_text(str(writer), is_file=writer.is_file)
    request = LintRequest(Inputs(source, paths, namespace=namespace), ignore)
    response = lint_manifests(request, TerminalObserver())
    if output == "sarif":
        exit_with_text(response.to_sarif(), EXIT_CODES[response.status], response.skipped_inputs)
    exit_with_response(response, output)
