"""An OIDC login, against an issuer on loopback that accepts each refresh token once."""

import base64
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from tests.inputs.live.mocks import (
    Handler,
    build_kubeconfig,
    get_error_line,
    list_pod_names,
    locate_program,
)

SETPRIV = shutil.which("setpriv")


def make_id_token(seconds_left):
    claims = json.dumps({"exp": int(time.time()) + seconds_left}).encode()
    return f"e30.{base64.urlsafe_b64encode(claims).decode().rstrip('=')}.c2ln"


class Issuer(Handler):
    """Also the API server, which accepts only the most recently issued token."""

    def do_GET(self):  # noqa: N802
        if self.path == "/.well-known/openid-configuration":
            self.send_json(200, {"token_endpoint": f"{self.server.url}/token"})
        elif self.headers["Authorization"] == f"Bearer {self.server.id_token}":
            super().do_GET()
        else:
            self.send_json(401, {})

    def do_POST(self):  # noqa: N802
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        if form["refresh_token"] != [f"refresh-{self.server.refreshes}"]:
            self.send_json(400, {"error": "invalid_grant"})
            return
        self.server.refreshes += 1
        self.server.id_token = make_id_token(3600 + self.server.refreshes)
        tokens = {"id_token": self.server.id_token, "access_token": "unused"}
        self.send_json(200, {**tokens, "refresh_token": f"refresh-{self.server.refreshes}"})

    def send_json(self, status, body):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def issuer(serve_tls, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    server = serve_tls()
    server.RequestHandlerClass = Issuer
    server.id_token, server.refreshes = make_id_token(3600), 0
    return server


@pytest.fixture
def log_in(issuer, certificates, kubeconfig):
    certificate = str(certificates / "root.crt")

    def write_kubeconfig(token, refresh_token="refresh-0"):
        settings = {
            "idp-issuer-url": issuer.url,
            "idp-certificate-authority": certificate,
            "client-id": "kubectl",
            "client-secret": "s3cret",
            "id-token": token,
            "refresh-token": refresh_token,
        }
        user = {"auth-provider": {"name": "oidc", "config": settings}}
        document = json.loads(build_kubeconfig(issuer.url, user=user))
        document["clusters"][0]["cluster"]["certificate-authority"] = certificate
        kubeconfig.write_text(json.dumps(document))
        return kubeconfig.read_bytes()

    return write_kubeconfig


@pytest.fixture
def kubectl(monkeypatch, tmp_path):
    (tmp_path / "kubectl").symlink_to(locate_program("kubectl"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("PODFIT_KUBECTL")


@pytest.mark.usefixtures("kubectl")
@pytest.mark.parametrize("token", [make_id_token(-60), ""], ids=["expired", "absent"])
def test_kubectl_renews_the_login_and_can_do_so_again(issuer, log_in, kubeconfig, token):
    log_in(token)

    assert len(list_pod_names()) == 5
    assert issuer.refreshes == 1

    kubeconfig.write_text(kubeconfig.read_text().replace(issuer.id_token, make_id_token(-60)))
    subprocess.run(["kubectl", "get", "--raw=/version"], check=True, capture_output=True)
    assert issuer.refreshes == 2


@pytest.mark.usefixtures("transport")
def test_a_token_that_is_about_to_expire_is_used_as_it_is(issuer, log_in, kubeconfig):
    issuer.id_token = make_id_token(120)
    before = log_in(issuer.id_token)

    assert len(list_pod_names()) == 5
    assert (issuer.refreshes, kubeconfig.read_bytes()) == (0, before)


def test_without_kubectl_the_login_stays(issuer, log_in, kubeconfig, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("PODFIT_KUBECTL")
    before = log_in(make_id_token(-60))

    assert "expired, and there is no kubectl on PATH" in get_error_line()
    assert (issuer.refreshes, kubeconfig.read_bytes()) == (0, before)


@pytest.mark.usefixtures("kubectl")
def test_a_token_is_not_refreshed_if_the_next_could_not_be_saved(issuer, log_in, kubeconfig):
    before = log_in(make_id_token(-60))
    Path(f"{kubeconfig}.lock").touch()

    assert "is read-only or locked" in get_error_line()
    assert (issuer.refreshes, kubeconfig.read_bytes()) == (0, before)


@pytest.mark.usefixtures("kubectl")
def test_a_login_that_cannot_be_renewed_prints_one_error_line(log_in):
    log_in(make_id_token(-60), "revoked")

    assert "log in again" in get_error_line()


@pytest.mark.usefixtures("kubectl")
@pytest.mark.parametrize("part", ["file", "directory"])
def test_a_read_only_kubeconfig_keeps_its_token(issuer, log_in, kubeconfig, part):
    before = log_in(make_id_token(-60))
    (kubeconfig if part == "file" else kubeconfig.parent).chmod(0o500)
    # Root writes whatever the mode says, unless it gives up that capability.
    as_user = [SETPRIV, "--bounding-set=-dac_override"] if os.geteuid() == 0 else []

    result = subprocess.run(
        [*as_user, sys.executable, "-m", "podfit", "explain"], capture_output=True, text=True
    )

    kubeconfig.parent.chmod(0o700)
    assert (result.returncode, "is read-only or locked" in result.stderr) == (2, True)
    assert (issuer.refreshes, kubeconfig.read_bytes()) == (0, before)
