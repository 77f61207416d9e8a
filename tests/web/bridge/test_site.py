"""`podfit web`: the server, the export, and the site's files."""

import io
import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from zipfile import ZipFile

import pytest

from podfit.web import site
from tests.support import ROOT, run_cli

STATIC = ROOT / "src" / "podfit" / "web" / "static"
needs_runtime = pytest.mark.skipif(
    bool(site.list_missing_runtime_files()),
    reason="the build could not fetch the page's runtime: see docs/web.md",
)


def run_web(*arguments):
    return run_cli("web", *arguments)


def get_http_status(port, method, path):
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(method, path)
        return connection.getresponse().status


@needs_runtime
def test_server_prints_url_and_serves_only_site_files():
    command = [sys.executable, "-m", "podfit", "web", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT) as server:
        try:
            port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
            for path in ("/", "/?x=1", "/js/main.js", "/engine/pyodide.asm.wasm"):
                assert get_http_status(port, "HEAD", path) == 200
            for path in ("/pyproject.toml", "/../site.py", "/js/", "/%2e%2e/site.py"):
                assert get_http_status(port, "GET", path) == 404
            assert get_http_status(port, "POST", "/") == 501
        finally:
            server.terminate()


@needs_runtime
def test_port_in_use_exits_2_with_one_line_error():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        result = run_web("--port", listener.getsockname()[1])
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "cannot listen on port" in result.stderr


@needs_runtime
def test_export_overwrites_only_previous_export(tmp_path):
    assert [run_web("--export", tmp_path / "site").exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "index.html").write_text("mine")
    assert run_web("--export", tmp_path).exit_code == 2
    assert (tmp_path / "index.html").read_text() == "mine"


@needs_runtime
def test_site_has_current_source_and_hash_checked_bytecode():
    files = site.build_site()
    with ZipFile(io.BytesIO(files["engine/podfit.zip"])) as package:
        assert package.read("podfit/api.py") == (ROOT / "src" / "podfit" / "api.py").read_bytes()
        assert not any("/live/" in name for name in package.namelist())
    with ZipFile(io.BytesIO(files["engine/packages.zip"])) as packages:
        podfit_files = [name for name in packages.namelist() if name.startswith("podfit/")]
        checked_hash_flags = b"\3\0\0\0"
        assert podfit_files
        assert all(packages.read(name)[4:8] == checked_hash_flags for name in podfit_files)


def test_missing_runtime_error_lists_files_and_cause(tmp_path, monkeypatch):
    (tmp_path / "failure").write_text("could not fetch Pyodide with npm")
    monkeypatch.setattr(site, "RUNTIME", tmp_path)
    result = run_web()
    assert result.exit_code == 2
    assert "pyodide.asm.wasm" in result.stderr
    assert "could not fetch Pyodide with npm" in result.stderr


def test_browser_wheel_versions_match_requirements_lock():
    locked = (ROOT / "requirements.lock").read_text().split()
    pins = re.findall(r"^\S+==\S+", (ROOT / "browser" / "wheels.lock").read_text(), re.MULTILINE)
    assert pins
    assert set(pins) <= set(locked)


def test_lock_files_have_no_registry_url():
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()
    for name in ("requirements.lock", "browser/wheels.lock"):
        assert "://" not in (ROOT / name).read_text()


def test_scripts_use_no_html_injection_api():
    scripts = list(STATIC.rglob("*.js"))
    assert scripts
    for script in scripts:
        assert not re.search(r"HTML\s*[=(]|document\.write|DOMParser", script.read_text()), script
