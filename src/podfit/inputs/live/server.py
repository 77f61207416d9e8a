"""GET requests to the API server over any transport, with retries and status handling."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec

from podfit.inputs.live.kubeconfig import Context

MAX_CONCURRENT_REQUESTS = 8
REQUEST_HEADERS = {"Accept": "application/json", "User-Agent": "podfit"}
_MAX_ATTEMPTS = 11
_MAX_RETRY_DELAY_SECONDS = 10
_EXPECTED_STATUSES = (HTTPStatus.OK, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


class Response(NamedTuple):
    status: int
    body: bytes
    retry_delay: float | None = None
    """Seconds to wait before a retry. None if the request is not to be retried."""


Transport = Callable[[str, float | None], Response]
"""Sends GET for a path with its query, under a timeout, from any thread.

Raises InputError if there is no response.
"""


class _VersionInfo(msgspec.Struct, rename="camel"):
    git_version: str


def build_response(status: int, body: bytes, retry_after: str | None) -> Response:
    """Like client-go, retry a 429, and a 5xx that has the header Retry-After."""
    is_server_error = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if not (status == HTTPStatus.TOO_MANY_REQUESTS or (is_server_error and retry_after)):
        return Response(status, body)
    delay = int(retry_after) if retry_after and retry_after.isdecimal() else 1
    return Response(status, body, min(delay, _MAX_RETRY_DELAY_SECONDS))


class ApiServer:
    def __init__(self, context: Context, transport: Transport, timeout: float | None) -> None:
        self.context, self._transport, self._timeout = context, transport, timeout

    def wait_for_login(self) -> None:
        """Send a request without a timeout, so that the user can answer an exec plugin."""
        self._validate_status(self._send_with_retries("/version", None), "/version")

    @cached_property
    def version(self) -> str:
        """The server's gitVersion, such as `v1.34.3-eks-1a2b3c`. Empty if it is not served."""
        body = self.get("/version", {}).body
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            return msgspec.json.decode(body, type=_VersionInfo).git_version
        return ""

    def get(self, path: str, query: Mapping[str, str]) -> Response:
        """Return a response with status 200, 403, 404 or 410. Otherwise raise InputError."""
        target = f"{path}?{urlencode(query)}".removesuffix("?")
        response = self._send_with_retries(target, self._timeout)
        self._validate_status(response, path)
        return response

    def _send_with_retries(self, target: str, timeout: float | None) -> Response:
        response = self._transport(target, timeout)
        if response.status == HTTPStatus.UNAUTHORIZED:  # The transport now renews its credential.
            response = self._transport(target, timeout)
        for _ in range(_MAX_ATTEMPTS - 1):
            if response.retry_delay is None:
                break
            time.sleep(response.retry_delay)
            response = self._transport(target, timeout)
        return response

    def _validate_status(self, response: Response, path: str) -> None:
        context, status = self.context, response.status
        if status == HTTPStatus.FORBIDDEN and b"cannot impersonate" in response.body:
            user, groups = context.connection.as_user, context.connection.as_groups
            suffix = f" in {', '.join(groups)}" if groups else ""
            cause = f'you may not impersonate "{user or context.login.as_user}"{suffix}'
            raise context.build_error(cause)
        if status not in _EXPECTED_STATUSES:
            raise context.build_error(f"{context.address} {_describe_status(status, path)}")


def _describe_status(status: int, path: str) -> str:
    if status == HTTPStatus.UNAUTHORIZED:
        return "refused the login (401), which may have expired: log in again"
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return "is too busy (429): try again later"
    return f"answered GET {path} with status {status}"
