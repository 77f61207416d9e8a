"""How podfit runs kubectl: the proxy's restrictions, prompts, and cleanup after a signal."""

import fcntl
import json
import os
import pty
import select
import signal
import socket
import subprocess
import sys
import termios
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import podfit
from conformance.oracle.programs import wait_until
from podfit.inputs.live.connection import connect
from podfit.kube.commands import Connection
from tests.inputs.live.mocks import (
    STALL,
    TOKEN,
    build_kubeconfig,
    list_pod_names,
    locate_program,
    make_exec_user,
    make_plugin_code,
    write_script,
)
from tests.support import run_cli

PODFIT = [sys.executable, "-m", "podfit", "explain"]


@pytest.fixture
def mock(serve_tls):
    return serve_tls()


@pytest.fixture(autouse=True)
def configure(mock, kubeconfig, certificates, monkeypatch):
    def write_kubeconfig(user=None):
        trust = {"certificate-authority": str(certificates / "root.crt")}
        kubeconfig.write_text(build_kubeconfig(mock.url, user=user, **trust))

    monkeypatch.setenv("PODFIT_KUBECTL", locate_program("kubectl"))
    write_kubeconfig()
    return write_kubeconfig


@pytest.fixture
def temp_directory(monkeypatch):
    """Unlike tmp_path, it is short enough for a socket's path."""
    with TemporaryDirectory() as name:
        monkeypatch.setenv("TMPDIR", name)
        monkeypatch.setattr("tempfile.tempdir", name)
        yield Path(name)


def send_request(socket_path, method, path):
    connection = HTTPConnection("localhost")
    with socket.socket(socket.AF_UNIX) as connection.sock:
        connection.sock.connect(str(socket_path))
        connection.request(method, path)
        with connection.getresponse() as response:
            return response.status


def is_running(pid):
    state = subprocess.run(["ps", "-ostat=", "-p", pid], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


def start_podfit(terminal=None):
    def prepare_child():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background shell job ignores it.
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        if terminal:
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal or subprocess.DEVNULL)
    return subprocess.Popen(PODFIT, **streams, start_new_session=True, preexec_fn=prepare_child)


@pytest.fixture
def terminal():
    descriptors = pty.openpty()
    yield descriptors
    for descriptor in descriptors:
        os.close(descriptor)


def test_proxy_is_private_and_forwards_only_get_requests_for_lists(mock, temp_directory):
    pod_path = "/api/v1/namespaces/default/pods/web"
    rejected = [
        *((method, "/api/v1/pods") for method in ("POST", "PUT", "PATCH", "DELETE", "HEAD")),
        *(("GET", f"{pod_path}/{name}") for name in ("exec", "attach", "log", "proxy/")),
        ("GET", "/api/v1/secrets"),
        ("GET", "/api/v1/namespaces/default/secrets/token"),
    ]

    with connect(Connection(), 30):
        [socket_path] = temp_directory.glob("*/socket")
        assert socket_path.parent.stat().st_mode & 0o777 == 0o700
        assert {send_request(socket_path, *request) for request in rejected} == {403}
        assert mock.methods == set()
        assert send_request(socket_path, "GET", "/api/v1/namespaces/secrets/pods") == 200

    assert list(temp_directory.iterdir()) == []


@pytest.mark.parametrize("has_terminal", [False, True])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_signal_leaves_no_file_and_no_process(
    configure, temp_directory, tmp_path, monkeypatch, terminal, number, has_terminal
):
    """The wrapper does not exec kubectl, and the exec plugin never returns."""
    pids = tmp_path / "pids"
    wrapper = write_script(tmp_path / "wrapper", f'{locate_program("kubectl")} "$@"; exit')
    monkeypatch.setenv("PODFIT_KUBECTL", wrapper)
    log_pids = f"open({str(pids)!r}, 'w').write(f'{{os.getpid()}} {{os.getppid()}}')"
    configure(make_exec_user(f"import os, time; {log_pids}; time.sleep(60)"))

    with start_podfit(terminal[1] if has_terminal else None) as process:
        wait_until("the exec plugin", lambda: pids.exists() and pids.read_text())
        process.send_signal(number)

    assert process.returncode == (130 if number == signal.SIGINT else -number)
    assert list(temp_directory.iterdir()) == []
    wait_until("the processes to exit", lambda: not any(map(is_running, pids.read_text().split())))


def test_proxy_does_not_outlive_sigkill(mock, temp_directory, tmp_path, monkeypatch):
    script = f'echo $$ > {tmp_path}/pid; exec {locate_program("kubectl")} "$@"'
    monkeypatch.setenv("PODFIT_KUBECTL", write_script(tmp_path / "wrapper", script))
    mock.scripts["pods"] = [STALL]

    with start_podfit() as process:
        wait_until("the list of pods", lambda: "pods" in mock.resources)
        process.kill()

    wait_until("the directory's removal", lambda: not list(temp_directory.iterdir()))
    wait_until("kubectl to exit", lambda: not is_running((tmp_path / "pid").read_text().strip()))


@pytest.mark.parametrize("transport", ["proxy", "client"], indirect=True)
@pytest.mark.parametrize("source", ["sys.stdin", "open('/dev/tty')"])
def test_exec_plugin_prompts_once_on_the_terminal(mock, configure, terminal, transport, source):
    prompt = f"import sys; print('Code?', file=sys.stderr); assert {source}.readline() == '42\\n'"
    configure(
        make_exec_user(make_plugin_code(prelude=prompt, token=TOKEN), interactiveMode="Always")
    )
    screen, output = terminal[0], b""

    with start_podfit(terminal[1]) as process:
        while b"Code?" not in output:
            assert select.select([screen], [], [], 60)[0], output
            output += os.read(screen, 1024)
        os.write(screen, b"42\n")
        assert process.wait(60) == 0

    assert mock.logins == {f"Bearer {TOKEN}"}


@pytest.mark.parametrize("transport", ["proxy", "raw"], indirect=True)
def test_context_is_pinned_for_the_whole_read(mock, kubeconfig, transport):
    build_page = mock.build_page

    def switch_context(path, query):
        if path == "/version":
            config = json.loads(kubeconfig.read_text()) | {"current-context": "other"}
            kubeconfig.write_text(json.dumps(config))
        return build_page(path, query)

    mock.build_page = switch_context

    assert len(list_pod_names()) == 5


@pytest.mark.parametrize("transport", ["proxy", "raw"], indirect=True)
def test_kuberc_defaults_do_not_break_the_read(transport, tmp_path, monkeypatch):
    defaults = [{"command": "get", "options": [{"name": "output", "default": "wide"}]}]
    header = {"apiVersion": "kubectl.config.k8s.io/v1beta1", "kind": "Preference"}
    (tmp_path / "kuberc").write_text(json.dumps({**header, "defaults": defaults}))
    monkeypatch.setenv("KUBERC", str(tmp_path / "kuberc"))

    assert len(list_pod_names()) == 5


def test_oldest_kubectl_reads_the_cluster(mock, monkeypatch):
    if not (directory := os.environ.get("OLDEST_KUBE_BIN")):
        pytest.skip("needs OLDEST_KUBE_BIN: see docs/conformance.md")
    monkeypatch.setenv("PODFIT_KUBECTL", f"{directory}/kubectl")
    mock.scripts["services"] = [(403, {}, {})] * 2

    assert "may not list them: services" in run_cli("snapshot").stderr
    assert len(list_pod_names()) == 5


def test_coverage_has_the_connection_and_a_snapshot_does_not(kubeconfig, monkeypatch):
    monkeypatch.chdir(kubeconfig.parent)

    assert podfit.load(live=True).coverage.connection == Connection("mock")
    connection = podfit.load(kubeconfig=kubeconfig.name).coverage.connection
    assert connection == Connection("mock", str(kubeconfig))
    snapshot = run_cli("snapshot", "--as=operator").stdout
    assert ("mock" in snapshot, "operator" in snapshot) == (False, False)
