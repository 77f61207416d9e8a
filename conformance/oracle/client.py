"""A minimal client for the local API server."""

import json
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http import HTTPStatus
from http.client import HTTPException, HTTPSConnection
from pathlib import Path

from conformance.objects import Object, get_name, get_namespace, make_object
from conformance.oracle.kinds import KINDS, build_collection_path, build_object_path
from conformance.oracle.programs import LOOPBACK

# The server closes connections that stay idle for long.
_MAX_IDLE_SECONDS = 30
_WATCH_TIMEOUT_SECONDS = 24 * 3600
_SERVER_SET_FIELDS = ("uid", "resourceVersion", "managedFields", "deletionTimestamp")


class ApiError(Exception):
    """An error response from the API server."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def suppress_statuses(*statuses: HTTPStatus) -> Iterator[None]:
    """Suppress an ApiError with one of `statuses`, such as after a race with a controller."""
    try:
        yield
    except ApiError as error:
        if error.status not in statuses:
            raise


class Client:
    """A thread-safe API client with one connection per thread."""

    def __init__(self, port: int, token: str, certificate: Path) -> None:
        self.connection_args = port, token, certificate
        self.version_overrides: dict[str, str] = {}
        """Maps an API version in `KINDS` to the one that an older server serves instead."""
        self._port = port
        self._token = token
        self._certificate = certificate
        self._connections: dict[int, tuple[HTTPSConnection, float]] = {}

    def close(self) -> None:
        for connection, _ in self._connections.values():
            connection.close()

    def get(self, obj: Object) -> Object:
        return self._request("GET", build_object_path(obj))

    def list_all(self, kind: str, namespace: str | None = None) -> list[Object]:
        """Return every object of `kind`, as `kubectl get -A -o json` does."""
        items = []
        with suppress_statuses(HTTPStatus.NOT_FOUND):  # An older version does not serve every kind.
            items = self._request("GET", build_collection_path(kind, namespace))["items"]
        for item in items:
            item["metadata"].pop("managedFields", None)
        api_version = self.version_overrides.get(KINDS[kind].api_version, KINDS[kind].api_version)
        return [{"apiVersion": api_version, "kind": kind, **item} for item in items]

    def create(self, obj: Object, *, dry_run: bool = False) -> Object:
        metadata = {k: v for k, v in obj["metadata"].items() if k not in _SERVER_SET_FIELDS}
        path = build_collection_path(obj["kind"], get_namespace(obj))
        query = "?dryRun=All" if dry_run else ""
        return self._request("POST", path + query, {**obj, "metadata": metadata})

    def replace(self, obj: Object) -> None:
        self._request("PUT", build_object_path(obj), obj)

    def patch(self, obj: Object, merge_patch: Object) -> None:
        self._request("PATCH", build_object_path(obj), merge_patch)

    def patch_status(self, obj: Object, status: Object) -> None:
        self._request("PATCH", f"{build_object_path(obj)}/status", {"status": status})

    def delete(self, obj: Object, *, grace_seconds: int = 0) -> None:
        # Some kinds orphan their pods by default, which blocks on the garbage collector.
        query = f"?gracePeriodSeconds={grace_seconds}&propagationPolicy=Background"
        self._request("DELETE", build_object_path(obj) + query)

    def evict(self, pod: Object) -> None:
        eviction = make_object("policy/v1", "Eviction", get_name(pod), get_namespace(pod))
        self._request("POST", f"{build_object_path(pod)}/eviction", eviction)

    def watch(self, kind: str, changed: threading.Event) -> None:
        """Set `changed` on every change to an object of `kind`, until the server stops."""
        connection = self._connect()
        path = f"{build_collection_path(kind)}?watch=true&timeoutSeconds={_WATCH_TIMEOUT_SECONDS}"
        with closing(connection), suppress(OSError, HTTPException):
            connection.request("GET", path, headers={"Authorization": f"Bearer {self._token}"})
            with connection.getresponse() as stream:
                while stream.read1():
                    changed.set()

    def _request(self, method: str, path: str, body: Object | None = None) -> Object:
        media_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": media_type}
        for current, older in self.version_overrides.items():
            path = path.replace(f"/apis/{current}/", f"/apis/{older}/")
        connection = self._get_connection()
        try:
            connection.request(method, path, json.dumps(body) if body else None, headers)
            response = connection.getresponse()
            text = response.read().decode()
        except (OSError, HTTPException):
            connection.close()
            raise
        reply: Object = json.loads(text) if text.startswith("{") else {"message": text}
        if response.status >= HTTPStatus.MULTIPLE_CHOICES:
            raise ApiError(response.status, reply.get("message", ""))
        return reply

    def _get_connection(self) -> HTTPSConnection:
        thread, now = threading.get_ident(), time.monotonic()
        if thread in self._connections:
            connection, last_used = self._connections[thread]
            if now - last_used > _MAX_IDLE_SECONDS:
                connection.close()  # The next request opens it again.
        else:
            connection = self._connect()
        self._connections[thread] = connection, now
        return connection

    def _connect(self) -> HTTPSConnection:
        context = ssl.create_default_context(cafile=self._certificate)
        return HTTPSConnection(LOOPBACK, self._port, context=context)
