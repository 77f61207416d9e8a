"""Requests through the official Python client, for where there is no kubectl."""

import ssl
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http import HTTPStatus
from threading import Lock

from urllib3 import Timeout, exceptions

from podfit.inputs.live import failures
from podfit.inputs.live.client_config import Session, create_session
from podfit.inputs.live.kubeconfig import Context
from podfit.inputs.live.server import REQUEST_HEADERS, Response, Transport, build_response

_CONNECT_TIMEOUT_SECONDS = 10


@contextmanager
def open_transport(context: Context) -> Iterator[Transport]:
    with closing(_ClientTransport(context)) as transport, warnings.catch_warnings():
        # The kubeconfig sets insecure-skip-tls-verify, and kubectl does not warn either.
        warnings.simplefilter("ignore", exceptions.InsecureRequestWarning)
        yield transport.send_request


class _ClientTransport:
    def __init__(self, context: Context) -> None:
        self._context, self._lock = context, Lock()
        self._session = create_session(context)
        self._rejected_session: Session | None = None

    def close(self) -> None:
        self._session.pool.clear()

    def send_request(self, target: str, timeout: float | None) -> Response:
        session = self._get_session()
        try:
            try:
                response = _send_get(session, target, timeout)
            except exceptions.ProtocolError:  # The server may have closed an idle connection.
                response = _send_get(session, target, timeout)
        except (exceptions.HTTPError, OSError, ValueError) as error:
            cause = _describe_error(error, self._context.address, timeout)
            raise self._context.build_error(cause) from None
        if response.status == HTTPStatus.UNAUTHORIZED:
            if self._context.login.needs_oidc_refresh:
                cause = "its OIDC login has expired, and there is no kubectl on PATH to refresh it"
                raise self._context.build_error(cause)
            self._rejected_session = session
        return response

    def _get_session(self) -> Session:
        """Log in again if the server rejected the session, once for concurrent requests."""
        with self._lock:
            if self._session is self._rejected_session:
                self._session.pool.clear()
                self._session = create_session(self._context)
            return self._session


def _send_get(session: Session, target: str, timeout: float | None) -> Response:
    connect_timeout = min(timeout or _CONNECT_TIMEOUT_SECONDS, _CONNECT_TIMEOUT_SECONDS)
    response = session.pool.request(
        "GET",
        f"{session.host}{target}",
        headers=session.headers | REQUEST_HEADERS | {"Accept-Encoding": "gzip"},
        timeout=Timeout(connect=connect_timeout, read=timeout),
        retries=False,
        redirect=False,
    )
    return build_response(response.status, response.data, response.headers.get("Retry-After"))


def _describe_error(error: Exception, address: str, timeout: float | None) -> str:
    """Summarize `error`, whose own text can quote a header or a proxy's password."""
    root = _find_root_cause(error)
    if isinstance(error, exceptions.ReadTimeoutError):
        return failures.format_timeout_error(address, timeout or _CONNECT_TIMEOUT_SECONDS)
    if isinstance(root, ssl.SSLCertVerificationError):
        return failures.format_certificate_error(address, root.verify_message)
    if isinstance(error, exceptions.SSLError | ssl.SSLError):
        code = getattr(root, "reason", None) if isinstance(root, ssl.SSLError) else None
        reason = code.lower().replace("_", " ") if code else "check the certificates and key"
        return f"TLS with {address} failed: {reason}"
    if isinstance(error, ValueError):
        return failures.MALFORMED_REQUEST
    reason = "timed out" if isinstance(root, TimeoutError) else failures.CONNECTION_BROKE
    if (message := str(root)).startswith("Tunnel connection failed"):
        reason = failures.redact_message(message.partition(": ")[2])
    reason = getattr(root, "strerror", None) or reason
    via_proxy = isinstance(error, exceptions.ProxyError)
    return failures.format_connection_error(address, reason, via_proxy=via_proxy)


def _find_root_cause(error: BaseException) -> BaseException:
    """Return the OSError that urllib3 wrapped, or else the innermost exception."""
    while not isinstance(error, OSError) and (cause := error.__cause__ or error.__context__):
        error = cause
    return error
