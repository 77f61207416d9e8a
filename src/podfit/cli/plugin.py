"""The entry points of the kubectl plugin, `kubectl podfit`, and of its shell completion."""

import sys

import click
from click.shell_completion import ShellComplete

from podfit import cli

_PROGRAM_NAME = "kubectl podfit"
# Cobra's ShellCompDirective values, which are the last line of a completion's output.
_DIRECTIVE_DEFAULT, _DIRECTIVE_NO_FILE_COMPLETION = ":0", ":4"


def main() -> None:
    cli.main(_PROGRAM_NAME)


def complete() -> None:
    """Print completions for the last argument. kubectl passes the arguments after `podfit`."""
    *arguments, incomplete = sys.argv[1:] or [""]
    completions = ShellComplete(cli.podfit, {}, _PROGRAM_NAME, "").get_completions(
        arguments, incomplete
    )
    for completion in completions:
        if completion.type == "plain":
            click.echo(
                f"{completion.value}\t{completion.help}" if completion.help else completion.value
            )
    click.echo(
        _DIRECTIVE_NO_FILE_COMPLETION
        if all(completion.type == "plain" for completion in completions)
        else _DIRECTIVE_DEFAULT
    )
