"""A scheduler extender that records which nodes passed the filters and rejects every binding."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from conformance.objects import Object, get_qualified_name
from conformance.oracle import profiles
from conformance.oracle.programs import LOOPBACK


class Extender(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        self.url = f"http://{LOOPBACK}:{self.server_port}"
        self._feasible_nodes: dict[str, list[str]] = {}

    def pop_feasible_nodes(self, pod: Object) -> list[str]:
        """Remove and return `pod`'s feasible nodes. With none, the scheduler makes no call."""
        return self._feasible_nodes.pop(get_qualified_name(pod), [])

    def handle_filter(self, pod: Object, nodes: list[str]) -> Object:
        profile = pod["spec"]["schedulerName"]
        if profile == profiles.IGNORED_PROFILE:
            # An idle scheduler retries an unschedulable pod early, but not after an error.
            return {"Error": "parked"}
        self._feasible_nodes.setdefault(get_qualified_name(pod), sorted(nodes))
        return {"NodeNames": [] if profile.startswith(profiles.PROBE_PREFIX) else nodes}


class _Handler(BaseHTTPRequestHandler):
    server: Extender

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/filter":
            reply = self.server.handle_filter(request["Pod"], request["NodeNames"])
        else:
            reply = {"Error": "binding refused"}
        self.send_response(HTTPStatus.OK)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_: object) -> None:
        """Suppress request logging to stderr."""


@contextmanager
def serve_extender() -> Iterator[Extender]:
    with Extender() as extender:
        threading.Thread(target=extender.serve_forever, kwargs={"poll_interval": 0.02}).start()
        try:
            yield extender
        finally:
            extender.shutdown()
