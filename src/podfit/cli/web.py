"""`podfit web`."""

from contextlib import suppress
from pathlib import Path

import click

from podfit.errors import InputError

# The browser stores practice progress by origin, so the port must be stable across runs.
_DEFAULT_PORT = 8734


@click.command("web")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 is any free port. The default is {_DEFAULT_PORT}, if that is free.",
)
@click.option(
    "--export",
    "output_directory",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the page as a static site, and serve nothing.",
)
def command(port: int | None, output_directory: Path | None) -> None:
    """Serve the browser page on loopback.

    The page runs podfit inside the tab. What is pasted into it is sent nowhere, not even here.
    """
    from podfit.web import site
    from podfit.web.server import Server

    if output_directory and port is not None:
        raise click.UsageError("Give --export or --port, not both.")
    files = site.build_site()
    if output_directory:
        site.export_site(files, output_directory)
        click.echo(
            f"Wrote {len(files)} files to {output_directory}. Any static server can host them."
        )
        return
    try:
        server = Server(files, _DEFAULT_PORT if port is None else port)
    except OSError as error:
        if port is not None:
            raise InputError(f"cannot listen on port {port}: {error.strerror}") from error
        server = Server(files, 0)
    with server, suppress(KeyboardInterrupt):
        click.echo(f"Open {server.url} in a browser. Ctrl+C stops the server.")
        server.serve_forever()
