"""Error messages for requests that got no response. They never contain a credential."""

import re
from collections.abc import Iterable

from podfit.inputs.live.kubeconfig import Context
from podfit.kube.commands import Command

MALFORMED_REQUEST = "its server address or its token is malformed"
CONNECTION_BROKE = "the connection broke"
CREDENTIALS_ERROR = "getting credentials"
"""How client-go starts the error of a failed or forbidden exec plugin."""
_PLAIN_WORD = re.compile(r"\W{0,2}([A-Za-z][a-z']{0,15}|[A-Z]{2,5}|\d{1,3})\W{0,3}")
_MAX_QUOTE_LENGTH = 200


def redact_message(text: str, secrets: Iterable[str] = ()) -> str:
    """Replace `secrets`, and all else in `text` that is not a plain word, with `***`."""
    for secret in filter(None, secrets):
        text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", text)
    words = (word if _PLAIN_WORD.fullmatch(word) else "***" for word in text.split())
    return " ".join(words)[:_MAX_QUOTE_LENGTH]


def format_timeout_error(address: str, timeout: float | None) -> str:
    return f"{address} did not answer within {timeout or 0:g} s; --request-timeout allows more"


def format_certificate_error(address: str, reason: str) -> str:
    return f"the TLS certificate of {address} is not trusted: {reason}"


def format_connection_error(address: str, reason: str, *, via_proxy: bool = False) -> str:
    return f"cannot reach {address}{' through the proxy' if via_proxy else ''}: {reason}"


def format_kubectl_error(message: str, context: Context) -> str:
    """Summarize kubectl's error `message`, which can quote a header or a proxy's password."""
    address = context.address
    if CREDENTIALS_ERROR in message:
        reason = redact_message(message, context.login.plugin_env_values)
        return f"cannot log in with its exec plugin: {reason}"
    if match := re.search(r"x509: ([\w .,:*-]+)", message):
        return format_certificate_error(address, match[1].strip())
    if match := re.search(r"tls: ([a-zA-Z ]+)|server gave HTTP response to HTTPS client", message):
        return f"TLS with {address} failed: {match[1] or match[0]}"
    if match := re.search(r"open (.+): ([a-z ]+)$", message, re.MULTILINE):
        return f"cannot log in: {match[1]} cannot be read: {match[2]}"
    if re.search(r"refresh token|oidc", message):
        return "its OIDC login has expired, and kubectl could not refresh it: log in again"
    if message == "error: EOF":  # kubectl prompted for a user name and a password.
        return "cannot log in: the kubeconfig gives its user no credentials"
    if "invalid header field value" in message:
        return MALFORMED_REQUEST
    if message.endswith(("EOF", "connection reset by peer")):
        return format_connection_error(address, CONNECTION_BROKE)
    if re.search("connection refused|was refused|Unable to connect|dial tcp|Proxy Auth", message):
        reason = redact_message(message.rpartition(": ")[2])
        reason = "Connection refused" if "refused" in message else reason
        return format_connection_error(address, reason, via_proxy="proxy" in message.lower())
    reason = redact_message(message.removeprefix("error: ")) or "it gave no reason"
    command = Command("kubectl", ("get", "--raw=/version")).render(context.connection)
    return f"kubectl failed: {reason}. To see its whole message, run: {command}"
