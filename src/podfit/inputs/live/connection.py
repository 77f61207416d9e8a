"""Connects to a cluster, through kubectl or else the official client."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from importlib.util import find_spec

from podfit.errors import InputError
from podfit.inputs.live.kubeconfig import Context, format_dump_hint, resolve_context
from podfit.inputs.live.kubectl_proxy import start_proxy
from podfit.inputs.live.kubectl_raw import RawTransport
from podfit.inputs.live.kubectl_runner import KubectlRunner
from podfit.inputs.live.processes import create_private_directory, unwind_on_termination
from podfit.inputs.live.reader import Reader
from podfit.inputs.live.server import ApiServer, Transport
from podfit.kube.commands import Connection

_MIN_CLIENT_VERSION = 37


@contextmanager
def connect(connection: Connection, timeout: float | None) -> Iterator[Reader]:
    """Yield a reader pinned to the context of `connection`, or else to the current context.

    `timeout` is the longest wait for data from the server, in seconds.
    """
    context = resolve_context(connection)
    with unwind_on_termination(), _open_transport(context) as transport:
        server = ApiServer(context, transport, timeout)
        if context.can_prompt:  # Before the caller draws a progress line over the prompt.
            server.wait_for_login()
        yield Reader(server)


def _open_transport(context: Context) -> AbstractContextManager[Transport]:
    program = shutil.which(os.environ.get("PODFIT_KUBECTL", "kubectl"))
    has_client = bool(find_spec("kubernetes"))
    # kubectl sends no credentials to a server without TLS, and the client does.
    if program and not (has_client and context.address.startswith("http://")):
        return open_kubectl_transport(program, context)
    hint = (
        f'in a clone of podfit, run pip install ".[live]"; {format_dump_hint(context.connection)}'
    )
    if not has_client:
        cause = 'reading a live cluster needs kubectl on PATH, or the extra "live"'
        raise InputError(f"{cause}: {hint}")

    import kubernetes  # The import takes half a second.

    if int(kubernetes.__version__.partition(".")[0]) < _MIN_CLIENT_VERSION:
        raise InputError(f"the kubernetes package {kubernetes.__version__} is too old: {hint}")

    from podfit.inputs.live import client

    return client.open_transport(context)


@contextmanager
def open_kubectl_transport(program: str, context: Context) -> Iterator[Transport]:
    """Yield `kubectl proxy` as a transport, or `kubectl get --raw` if the proxy does not start."""
    login = context.login
    # An issuer may accept a refresh token once, and kubectl uses it before it tries to save.
    if login.needs_oidc_refresh and (file := login.find_unwritable_file(context.files)):
        cause = f"{file} is read-only or locked, so a new one could not be saved"
        raise context.build_error(f"its OIDC token is expired or about to expire, and {cause}")
    with (
        create_private_directory() as directory,
        closing(KubectlRunner(program, context, directory)) as runner,
        start_proxy(runner) as proxy,
    ):
        yield (proxy or RawTransport(runner)).send_request
