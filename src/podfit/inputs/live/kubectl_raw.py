"""Requests through one `kubectl get --raw` each, for where `kubectl proxy` is not available."""

import os
import re
import subprocess
from contextlib import nullcontext
from http import HTTPStatus
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from podfit.inputs.live import failures
from podfit.inputs.live.kubectl_runner import KubectlRunner
from podfit.inputs.live.server import Response

_CHUNK_SIZE = 1024**2
_SERVER_ERROR = re.compile(r"^Error from server \((\w+)\)", re.MULTILINE)
_STATUS_CODE = re.compile(r"the server responded with the status code (\d+)")
_STATUS_BY_REASON = {
    "Forbidden": HTTPStatus.FORBIDDEN,
    "NotFound": HTTPStatus.NOT_FOUND,
    "Expired": HTTPStatus.GONE,
    "Gone": HTTPStatus.GONE,
    "TooManyRequests": HTTPStatus.TOO_MANY_REQUESTS,
    "InternalError": HTTPStatus.INTERNAL_SERVER_ERROR,
}


class RawTransport:
    def __init__(self, runner: KubectlRunner) -> None:
        self._runner, self._context = runner, runner.context
        # Two processes must not use the same OIDC refresh token.
        self._lock = nullcontext() if self._context.login.oidc_expiry is None else Lock()
        self._needs_prompt = self._context.can_prompt

    def send_request(self, target: str, timeout: float | None) -> Response:
        runner, context = self._runner, self._context
        # An empty --output overrides a default in the kuberc, which --raw would reject.
        arguments = ["get", f"--raw={runner.server_path}{target}", "--output="]
        if runner.server_path:  # Before 1.34, --raw drops the path of the server's URL.
            arguments.append(f"--server={context.address.rstrip('/')[: -len(runner.server_path)]}")
        # The status is on standard error, so only the first request can show a plugin's prompt.
        is_login, self._needs_prompt = self._needs_prompt, False
        with (
            self._lock,
            runner.run_process(
                arguments, stdout=subprocess.PIPE, capture_stderr=not is_login
            ) as kubectl,
        ):
            body = self._read_stdout(kubectl.process, timeout)
            if kubectl.process.wait() == 0:
                return Response(HTTPStatus.OK, body)
            message = kubectl.read_stderr()
        if "You must be logged in to the server" in message:
            return Response(HTTPStatus.UNAUTHORIZED, b"")
        if match := _STATUS_CODE.search(message):
            return Response(int(match[1]), b"")
        if (match := _SERVER_ERROR.search(message)) and match[1] in _STATUS_BY_REASON:
            return Response(_STATUS_BY_REASON[match[1]], message.encode())
        raise context.build_error(failures.format_kubectl_error(message, context))

    def _read_stdout(self, process: "subprocess.Popen[bytes]", timeout: float | None) -> bytes:
        """Apply `timeout` to each chunk. kubectl's own timeout would end a slow, steady list."""
        assert process.stdout
        descriptor, chunks = os.dup(process.stdout.fileno()), SimpleQueue[bytes]()

        def read_chunks() -> None:
            with os.fdopen(descriptor, "rb", buffering=0) as pipe:
                while chunk := pipe.read(_CHUNK_SIZE):
                    chunks.put(chunk)
            chunks.put(b"")

        Thread(target=read_chunks, daemon=True).start()
        try:
            return b"".join(iter(lambda: chunks.get(timeout=timeout), b""))
        except Empty:
            cause = failures.format_timeout_error(self._context.address, timeout)
            raise self._context.build_error(cause) from None
