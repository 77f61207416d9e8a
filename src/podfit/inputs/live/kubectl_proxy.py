"""Requests through one `kubectl proxy`, on a Unix socket that only the user can open."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException

from podfit.inputs.live import failures
from podfit.inputs.live.kubeconfig import Context
from podfit.inputs.live.kubectl_runner import KubectlProcess, KubectlRunner
from podfit.inputs.live.processes import run_watchdog
from podfit.inputs.live.server import REQUEST_HEADERS, Response, build_response

_START_TIMEOUT_SECONDS = 10
_POLL_INTERVAL_SECONDS = 0.005
_PROXY_ERROR_STATUSES = (HTTPStatus.INTERNAL_SERVER_ERROR, HTTPStatus.BAD_GATEWAY)
# Each flag is explicit, so that no default in a kuberc relaxes the filter.
_FILTER_FLAGS = (
    "--disable-filter=false",
    # Every method but GET. Go's regular expressions have no lookahead.
    "--reject-methods=^([^G]|G[^E]|GE[^T]|GET.|GE?$)",
    # The version, API groups and lists. That excludes subresources such as exec, log and proxy.
    "--accept-paths=^/version$,^/apis/[^/]+$,^/(api|apis/[^/]+)/[^/]+(/namespaces/[^/]+)?/[^/]+$",
    "--reject-paths=/secrets$",
    "--api-prefix=/",
    "--www=",
)


class ProxyTransport:
    def __init__(self, context: Context, kubectl: KubectlProcess, socket_path: str) -> None:
        self._context, self._kubectl, self._socket_path = context, kubectl, socket_path

    def wait_until_listening(self) -> bool:
        """Return False if kubectl exits first, or does not listen within the start timeout."""
        process, deadline = self._kubectl.process, time.monotonic() + _START_TIMEOUT_SECONDS
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.socket(socket.AF_UNIX) as probe:
                probe.connect(self._socket_path)
                return True
            with suppress(subprocess.TimeoutExpired):
                process.wait(_POLL_INTERVAL_SECONDS)
        return False

    def send_request(self, target: str, timeout: float | None) -> Response:
        context = self._context
        try:
            with closing(HTTPConnection("localhost")) as connection:
                connection.sock = socket.socket(socket.AF_UNIX)
                connection.sock.settimeout(timeout)
                connection.sock.connect(self._socket_path)
                connection.request("GET", target, headers=REQUEST_HEADERS)
                with connection.getresponse() as response:
                    body = response.read()
        except TimeoutError:
            cause = failures.format_timeout_error(context.address, timeout)
            raise context.build_error(cause) from None
        except (OSError, HTTPException):
            cause = failures.format_connection_error(context.address, failures.CONNECTION_BROKE)
            raise context.build_error(cause) from None
        # The proxy reports its own errors as plain text. The API server sends a Status in JSON.
        is_plain_text = response.headers.get_content_type() == "text/plain"
        retry_after = response.headers["Retry-After"]
        if response.status in _PROXY_ERROR_STATUSES and is_plain_text and not retry_after:
            message = body.decode(errors="replace").strip()
            if failures.CREDENTIALS_ERROR in message:  # The plugin's own message has the cause.
                message = f"{self._kubectl.read_stderr()} {message}"
            raise context.build_error(failures.format_kubectl_error(message, context))
        return build_response(response.status, body, retry_after)


@contextmanager
def start_proxy(runner: KubectlRunner) -> Iterator[ProxyTransport | None]:
    """Yield None if the platform has no Unix sockets, or if the proxy does not start."""
    if os.name == "posix":
        socket_path = str(runner.directory / "socket")
        arguments = ["proxy", f"--unix-socket={socket_path}", *_FILTER_FLAGS]
        arguments += ["--append-server-path"] if runner.server_path else []
        with (
            runner.run_process(arguments, stdout=subprocess.DEVNULL) as kubectl,
            run_watchdog(kubectl.process.pid, runner.directory),
        ):
            proxy = ProxyTransport(runner.context, kubectl, socket_path)
            if proxy.wait_until_listening():
                yield proxy
                return
    yield None
