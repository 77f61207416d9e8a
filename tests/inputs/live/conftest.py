import ssl
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest

from tests.inputs.live.mocks import MockApiServer, locate_program, write_script

_LEAF = ("basicConstraints=CA:FALSE", "subjectAltName=IP:127.0.0.1,DNS:kubernetes")
_AUTHORITY = ("basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign")
# Each certificate's issuer and extensions.
_CERTIFICATES = {
    "root": (None, _AUTHORITY),
    "server": ("root", _LEAF),
    "user": ("root", ("basicConstraints=CA:FALSE",)),
    "intermediate": ("root", _AUTHORITY),
    "server-of-intermediate": ("intermediate", _LEAF),
    # Python 3.13 and later refuse a CA without a key usage, or with constraints not critical.
    "old": (None, ("basicConstraints=CA:TRUE",)),
    "server-of-old": ("old", (*_LEAF, "authorityKeyIdentifier=none")),
}


@pytest.fixture(autouse=True)
def isolate_environment(monkeypatch):
    monkeypatch.setenv("KUBERC", "off")
    for name in ("http_proxy", "https_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture(params=["proxy", "raw", "client"])
def transport(request, monkeypatch, tmp_path):
    """Select one transport: `kubectl proxy`, `kubectl get --raw`, or the official client."""
    if request.param == "client":
        monkeypatch.setenv("PODFIT_KUBECTL", "")
        return request.param
    kubectl = locate_program("kubectl")
    if request.param == "raw":
        kubectl = write_script(tmp_path / "no-proxy", f'[ "$1" = get ] && exec {kubectl} "$@"')
    monkeypatch.setenv("PODFIT_KUBECTL", kubectl)
    monkeypatch.setitem(sys.modules, "kubernetes", None)
    return request.param


@pytest.fixture(scope="session")
def certificates(tmp_path_factory):
    """A directory with NAME.crt and NAME.key."""
    directory = tmp_path_factory.mktemp("tls")
    (directory / "empty.cnf").touch()
    new = "req -x509 -config empty.cnf -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    for name, (issuer, extensions) in _CERTIFICATES.items():
        flags = f"{new} -subj /CN={name} -keyout {name}.key -out {name}.crt".split()
        flags += ["-CA", f"{issuer}.crt", "-CAkey", f"{issuer}.key"] if issuer else []
        flags += [flag for extension in extensions for flag in ("-addext", extension)]
        subprocess.run(
            [locate_program("openssl"), *flags], cwd=directory, check=True, capture_output=True
        )
    return directory


@pytest.fixture
def serve():
    """Runs a server until the test ends."""
    with ExitStack() as stack:

        def start_server(server):
            stack.enter_context(server)
            threading.Thread(target=server.serve_forever, args=(0.01,)).start()
            stack.callback(server.shutdown)
            return server

        yield start_server


@pytest.fixture
def serve_tls(serve, certificates):
    """kubectl sends no credentials without TLS."""

    def start_server(name="server"):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificates / f"{name}.crt", certificates / f"{name}.key")
        tls.load_verify_locations(certificates / "root.crt")
        tls.verify_mode = ssl.CERT_OPTIONAL
        server = MockApiServer()
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = server.url.replace("http", "https")
        return serve(server)

    return start_server
