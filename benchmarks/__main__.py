"""`python -m benchmarks [NAME...]`: print the results as a Markdown table."""

import tempfile
from pathlib import Path

import click

from benchmarks.scaling import SCALING_BENCHMARKS
from benchmarks.suite import BENCHMARKS

_DIRECTORY = click.Path(file_okay=False, path_type=Path)
_BENCHMARK_NAMES = [*SCALING_BENCHMARKS, *BENCHMARKS]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_BENCHMARK_NAMES))
@click.option("--keep", type=_DIRECTORY, help="Keep the inputs (3 GB) in this directory.")
@click.option("--beside", type=_DIRECTORY, help="Run scaling benchmarks in this checkout too.")
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    default=3,
    show_default=True,
    help="Number of runs of each scaling benchmark.",
)
def main(names: tuple[str, ...], keep: Path | None, beside: Path | None, runs: int) -> None:
    """Run the named benchmarks, or all. `live` and `scheduler` need the control plane."""
    if beside and not (beside / "src" / "podfit").is_dir():
        raise click.UsageError(f"{beside} is not a checkout of podfit.")
    click.echo("| Work | podfit | Baseline | Result |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temp_directory:
        directory = keep or Path(temp_directory)
        directory.mkdir(parents=True, exist_ok=True)
        for name in names or _BENCHMARK_NAMES:
            scaling = SCALING_BENCHMARKS.get(name)
            for row in (
                scaling.measure_rows(directory, beside, runs)
                if scaling
                else BENCHMARKS[name](directory)
            ):
                click.echo(f"| {' | '.join(map(str, row))} |")


main()
