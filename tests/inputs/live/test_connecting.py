"""Certificates, proxies and logins, each by kubectl and by the client."""

import base64
import json
import os
import select
import socket
import ssl
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.inputs.live.mocks import (
    TOKEN,
    MockApiServer,
    build_kubeconfig,
    get_error_line,
    locate_program,
    make_exec_user,
    make_plugin_code,
)
from tests.support import make_node, run_cli

pytestmark = pytest.mark.usefixtures("transport")
# Reaches this machine, but is not a loopback address, for which no proxy is used.
NOT_LOOPBACK = "0.0.0.0"
only_kubectl = pytest.mark.parametrize("transport", ["proxy", "raw"], indirect=True)
without_raw = pytest.mark.parametrize("transport", ["proxy", "client"], indirect=True)


class Tunnel(BaseHTTPRequestHandler):
    """A CONNECT proxy that forwards every request to the mock."""

    def do_CONNECT(self):
        self.server.used = True
        refused = self.headers["Proxy-Authorization"] != self.server.password
        self.send_response(407 if refused else 200)
        self.end_headers()
        if refused:
            return
        with socket.create_connection(self.server.target) as upstream, suppress(OSError):
            other = {upstream: self.connection, self.connection: upstream}
            while data := (ready := select.select(other, [], [])[0][0]).recv(65536):
                other[ready].sendall(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(serve_tls):
    server = serve_tls()
    server.objects = [make_node("a")]
    return server


@pytest.fixture
def configure(mock, kubeconfig, certificates):
    def write_kubeconfig(server=mock.url, *, authority="root", **fields):
        trust = {"certificate-authority": str(certificates / f"{authority}.crt")}
        kubeconfig.write_text(build_kubeconfig(server, **trust, **fields))

    write_kubeconfig()
    return write_kubeconfig


@pytest.fixture
def proxy(mock, configure, serve):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Tunnel)
    server.target, server.used, server.password = mock.server_address, False, None
    server.address = f"127.0.0.1:{server.server_port}"
    configure(f"https://{NOT_LOOPBACK}:{mock.server_port}", **{"tls-server-name": "kubernetes"})
    return serve(server)


def can_connect(*args):
    result = run_cli("explain", *args)
    return (result.exit_code, result.stderr) == (0, "") or pytest.fail(result.stderr)


@pytest.mark.parametrize("authority", ["intermediate", "old"])
def test_an_intermediate_or_old_style_ca_is_trusted_and_no_other(serve_tls, configure, authority):
    server = serve_tls(f"server-of-{authority}")
    server.objects = [make_node("a")]

    configure(server.url, authority=authority)
    assert can_connect()
    configure(authority=authority)
    assert "is not trusted" in get_error_line()
    configure(server.url, authority=authority, **{"tls-server-name": "another"})
    assert "is not trusted" in get_error_line()


@pytest.mark.parametrize("scheme", ["", "http://"])
def test_a_proxy_with_a_password(proxy, monkeypatch, scheme):
    proxy.password = f"Basic {base64.b64encode(b'jo:p@ss:w').decode()}"
    monkeypatch.setenv("HTTPS_PROXY", f"{scheme}jo:p%40ss%3Aw@{proxy.address}")

    assert (can_connect(), proxy.used) == (True, True)


def test_a_proxy_s_refusal_does_not_show_the_password(proxy, monkeypatch):
    monkeypatch.setenv("https_proxy", f"http://jo:{TOKEN}@{proxy.address}")

    stderr = get_error_line()

    assert "through the proxy" in stderr
    assert "Proxy Authentication Required" in stderr


@pytest.mark.parametrize(
    ("no_proxy", "used"),
    [
        ("", True),
        ("*", False),
        (f"example.com, {NOT_LOOPBACK}", False),
        (f"{NOT_LOOPBACK}/8", False),
        (f"{NOT_LOOPBACK}:{{port}}", False),
        (f"{NOT_LOOPBACK}:1,10.0.0.0/8", True),
    ],
)
def test_no_proxy(mock, proxy, monkeypatch, no_proxy, used):
    monkeypatch.setenv("HTTPS_PROXY", proxy.address)
    monkeypatch.setenv("NO_PROXY", no_proxy.format(port=mock.server_port))

    assert (can_connect(), proxy.used) == (True, used)


def test_loopback_takes_no_proxy_but_the_kubeconfig_s(proxy, configure, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", proxy.address)
    configure()
    assert (can_connect(), proxy.used) == (True, False)

    monkeypatch.setenv("NO_PROXY", "*")
    configure(**{"proxy-url": f"http://{proxy.address}"})
    assert (can_connect(), proxy.used) == (True, True)


def test_a_server_s_own_path_is_kept(mock, configure):
    configure(f"{mock.url}/k8s/clusters/c-1/")

    assert can_connect()
    assert {"/k8s/clusters/c-1/version", "/k8s/clusters/c-1/api/v1/pods"} <= mock.paths


@pytest.mark.parametrize("login", [{"token": TOKEN}, make_exec_user(make_plugin_code(token=TOKEN))])
def test_impersonation_is_sent_as_it_was_typed(mock, configure, login):
    configure(user={**login, "as": "jo", "as-groups": ["old"], "as-user-extra": {"why": ["page"]}})

    assert can_connect("--as", "--server=x", "--as-group=a,b", "--as-group", "-v", "--as-uid", "7")

    sent = {name: mock.headers.get_all(f"Impersonate-{name}") for name in ("User", "Group", "Uid")}
    assert sent == {"User": ["--server=x"], "Group": ["a,b", "-v"], "Uid": ["7"]}
    assert mock.headers["Impersonate-Extra-Why"] == "page"


def test_impersonation_needs_a_user_and_a_live_cluster(mock, configure):
    assert "add --as USER" in get_error_line("--as-group", "ops")
    assert "drop --from" in run_cli("explain", "--as", "jo", "--from", "-").stderr
    assert mock.requests == []


def test_logs_in_by_a_token_file(mock, configure, kubeconfig):
    (kubeconfig.parent / "token").write_text("from-file\n")
    configure(user={"tokenFile": "token"})

    assert (can_connect(), mock.logins) == (True, {"Bearer from-file"})


@without_raw
def test_an_exec_plugin_runs_once_and_receives_cluster_info(mock, configure, kubeconfig, tmp_path):
    log_info = (
        "import os; print(os.environ['KUBERNETES_EXEC_INFO'], file=open(os.environ['LOG'], 'a'))"
    )
    script = kubeconfig.parent / "log-in"
    script.write_text(
        make_plugin_code(prelude=f"#!{sys.executable}\n{log_info}", token="from-plugin")
    )
    script.chmod(0o700)
    env = [{"name": "LOG", "value": str(tmp_path / "log")}]
    configure(user=make_exec_user("", command="./log-in", env=env, provideClusterInfo=True))

    assert (can_connect(), mock.logins) == (True, {"Bearer from-plugin"})
    [info] = map(json.loads, (tmp_path / "log").read_text().strip().splitlines())
    assert (info["spec"]["cluster"]["server"], info["spec"]["interactive"]) == (mock.url, False)


@without_raw
def test_exec_plugin_runs_again_when_its_token_is_rejected(mock, configure):
    header = {"apiVersion": "client.authentication.k8s.io/v1", "kind": "ExecCredential"}
    credential = f"{header} | {{'status': {{'token': uuid.uuid4().hex}}}}"
    configure(user=make_exec_user(f"import json, uuid; print(json.dumps({credential}))"))
    mock.scripts["pods"] = [(401, {}, {})]

    assert (can_connect(), len(mock.logins)) == (True, 2)


@pytest.mark.parametrize("transport", ["client"], indirect=True)
@pytest.mark.parametrize(
    ("policy", "allowlist", "is_allowed"),
    [
        ("DenyAll", [], False),
        ("Allowlist", [{"command": "other"}], False),
        ("Allowlist", [{"command": sys.executable}], True),
        ("Allowlist", [{"name": sys.executable}], True),
        ("AllowAll", [], True),
        ("Misspelled", [], False),
    ],
)
def test_client_obeys_the_kuberc(configure, tmp_path, monkeypatch, policy, allowlist, is_allowed):
    kuberc, marker = tmp_path / "kuberc", tmp_path / "marker"
    preference = {"credentialPluginPolicy": policy, "credentialPluginAllowlist": allowlist}
    kuberc.write_text(json.dumps(preference))
    monkeypatch.setenv("KUBERC", str(kuberc))
    configure(
        user=make_exec_user(make_plugin_code(prelude=f"open({str(marker)!r}, 'w')", token=TOKEN))
    )

    assert (run_cli("explain").exit_code, marker.exists()) == (0 if is_allowed else 2, is_allowed)


@pytest.mark.parametrize("source", ["kubeconfig", "plugin", "kubeconfig beside a plugin"])
def test_logs_in_by_a_certificate(mock, configure, certificates, kubeconfig, source):
    mock.socket.context.verify_mode = ssl.CERT_REQUIRED
    certificate, key = certificates / "user.crt", certificates / "user.key"
    relative = os.path.relpath(certificate, kubeconfig.parent)
    files = {"client-certificate": relative, "client-key": str(key)}
    pems = {"clientCertificateData": certificate.read_text(), "clientKeyData": key.read_text()}
    users = {"kubeconfig": files, "plugin": make_exec_user(make_plugin_code(**pems))}
    configure(user=users.get(source, files | make_exec_user(make_plugin_code(token=TOKEN))))

    assert can_connect()


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        (
            make_exec_user(
                f"raise SystemExit('SSO session {TOKEN} has expired,\\nswordfish')",
                env=[{"name": "PASSWORD", "value": "swordfish"}],
            ),
            "SSO session *** has expired, ***",
        ),
        (make_exec_user(f"print('{TOKEN}')"), "exec plugin"),
        (make_exec_user("", command="./absent-plugin"), "cannot log in"),
        (make_exec_user("", interactiveMode="Always"), "exec plugin"),
        ({"tokenFile": "absent"}, "absent cannot be read"),
        ({"token": f"{TOKEN}\nx"}, "malformed"),
    ],
)
def test_a_failing_login_prints_one_error_line_and_sends_nothing(mock, configure, user, expected):
    configure(user=user)

    assert expected in get_error_line()
    assert mock.requests == []


@only_kubectl
def test_a_user_without_credentials_is_not_asked_for_a_password(configure):
    configure(user={"as": "jo"})

    assert "gives its user no credentials" in get_error_line()


@pytest.mark.parametrize("transport", ["proxy"], indirect=True)
def test_a_token_is_on_no_command_line_and_in_no_file_afterwards(configure, monkeypatch, tmp_path):
    spy, log, temp_directory = tmp_path / "spy", tmp_path / "log", tmp_path / "scratch"
    spy.write_text(f'#!/bin/sh\necho "$@" >> {log}\nexec {locate_program("kubectl")} "$@"\n')
    spy.chmod(0o700)
    temp_directory.mkdir()
    monkeypatch.setenv("PODFIT_KUBECTL", str(spy))
    monkeypatch.setattr("tempfile.tempdir", str(temp_directory))
    configure(user=make_exec_user(make_plugin_code(token=TOKEN)))

    assert can_connect()
    assert TOKEN not in log.read_text()
    assert list(temp_directory.iterdir()) == []


@pytest.mark.parametrize("transport", ["client"], indirect=True)
def test_a_server_without_tls_gets_the_token_though_there_is_kubectl(serve, configure, monkeypatch):
    monkeypatch.setenv("PODFIT_KUBECTL", locate_program("kubectl"))
    plain = serve(MockApiServer())
    configure(plain.url)

    assert (can_connect(), plain.logins) == (True, {f"Bearer {TOKEN}"})
