"""An API server on loopback that misbehaves on demand, and kubeconfigs that point at it."""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from conformance.oracle import programs
from conformance.oracle.programs import OracleError
from podfit.inputs.live.pagination import get_resource_name
from podfit.kube.model import KINDS
from tests.support import make_node, make_pod, run_cli, run_json

TOKEN = "t0ken-9f8e7d6c5b4a"
STALL = "stall"
_JSON = {"Content-Type": "application/json"}


class Handler(BaseHTTPRequestHandler):
    def parse_request(self):
        parsed = super().parse_request()
        self.server.methods.add(self.command)
        return parsed

    def do_GET(self):
        url = urlsplit(self.path)
        resource, query = url.path.rpartition("/")[2], dict(parse_qsl(url.query))
        self.server.requests.append((resource, query))
        self.server.paths.add(url.path)
        self.server.headers = self.headers
        self.server.logins.add(self.headers["Authorization"])
        script = self.server.scripts.get(resource)
        response = (script and script.pop(0)) or (200, self.server.build_page(url.path, query), {})
        if response == STALL:
            self.server.stopped.wait()
            return
        status, body, headers = response
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in (_JSON | {"Content-Length": len(data), **headers}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class MockApiServer(ThreadingHTTPServer):
    """Serves `objects` in pages, after the responses in `scripts`, where None is the default."""

    request_queue_size = 32
    page_size = 2

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.version = "v1.34.3-eks-1a2b3c"
        self.objects = [make_node("a"), *(make_pod(name, "default", uid=name) for name in "vwxyz")]
        self.scripts, self.requests, self.methods, self.logins = {}, [], set(), set()
        self.paths, self.headers = set(), None
        self.stopped = threading.Event()

    def shutdown(self):
        self.stopped.set()
        super().shutdown()

    def handle_error(self, *_):
        """A client that has given up on one list drops the others too."""

    def build_page(self, path, query):
        if path == "/version":
            return {"gitVersion": self.version}
        items = [
            {key: value for key, value in obj.items() if key not in ("kind", "apiVersion")}
            for obj in self.objects
            if obj["kind"] in KINDS
            and path.endswith(f"/{get_resource_name(KINDS[obj['kind']])}")
            and (
                "/namespaces/" not in path
                or f"/{obj['metadata'].get('namespace', 'default')}/" in path
            )
        ]
        end = int(query.get("continue", 0)) + self.page_size
        more = {"continue": str(end), "remainingItemCount": len(items) - end}
        return {
            "metadata": more if end < len(items) else {},
            "items": items[end - self.page_size : end],
        }

    @property
    def resources(self):
        return {resource for resource, _ in self.requests}


def build_kubeconfig(server, name="mock", *, namespace=None, user=None, **cluster):
    context = {"cluster": name, "user": name, "namespace": namespace}
    return json.dumps(
        {
            "current-context": name,
            "clusters": [
                {"name": name, "cluster": {"server": server, **cluster} if server else {}}
            ],
            "users": [{"name": name, "user": user or {"token": TOKEN}}],
            "contexts": [{"name": name, "context": context}],
        }
    )


def make_exec_user(code, **fields):
    version = "client.authentication.k8s.io/v1"
    return {
        "exec": {
            "apiVersion": version,
            "command": sys.executable,
            "args": ["-c", code],
            "interactiveMode": "IfAvailable",
            **fields,
        }
    }


def make_plugin_code(*, prelude="", **status):
    """Return the code of an exec plugin that prints the credential `status`."""
    credential = {"apiVersion": "client.authentication.k8s.io/v1", "status": status}
    return f"{prelude}\nprint({json.dumps({'kind': 'ExecCredential', **credential})!r})"


def write_script(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o700)
    return str(path)


def list_pod_names(*args):
    return [entry["name"] for entry in run_json("explain", *args)["pods"]]


def get_error_line(*args):
    result = run_cli("explain", *args)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert TOKEN not in result.stderr
    return result.stderr


def locate_program(name):
    try:
        return str(programs.locate_program(name))
    except OracleError as error:
        pytest.skip(str(error))
