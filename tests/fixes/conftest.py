"""A shell whose current context is not the cluster that podfit reads."""

import json
import os
import shlex
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from conformance.oracle.programs import LOOPBACK, locate_program


class Shell:
    def __init__(self, directory, kubeconfig):
        self.directory = directory
        self._log = directory / "kubectl.log"
        wrapper = directory / "bin" / "kubectl"
        wrapper.parent.mkdir()
        log, kubectl = shlex.quote(str(self._log)), shlex.quote(str(locate_program("kubectl")))
        wrapper.write_text(f'#!/bin/sh\necho "$@" >> {log}\nexec {kubectl} "$@"\n')
        wrapper.chmod(0o755)
        self._environment = {
            "KUBECONFIG": str(kubeconfig),
            "HOME": str(directory),
            "PATH": f"{wrapper.parent}:{os.environ['PATH']}",
            "KUBE_EDITOR": "true",
        }

    def paste(self, *commands, options=()):
        """Run all lines of `commands` at once, so that a failure does not stop the next line."""
        return subprocess.run(
            ["bash", *options, "-c", "\n".join(commands)],
            env=self._environment,
            cwd=self.directory,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )

    def list_backups(self):
        return set(self.directory.glob("podfit-backup-*/old.yaml"))

    def list_executed_verbs(self):
        lines = self._log.read_text().splitlines()
        return {next(word for word in line.split() if not word.startswith("-")) for line in lines}


@pytest.fixture
def shell(plane, kubeconfig, tmp_path, monkeypatch):
    """`plane` is the context "staging". The test fails on any request to the current context."""
    requests = []

    class RequestRecorder(BaseHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.requestline)

    with HTTPServer((LOOPBACK, 0), RequestRecorder) as production:
        threading.Thread(target=production.serve_forever, args=(0.05,), daemon=True).start()
        config = json.loads(plane.kubeconfig.read_text())
        server = f"http://{LOOPBACK}:{production.server_port}"
        config["clusters"].append({"name": "production", "cluster": {"server": server}})
        config["contexts"] = [
            {**config["contexts"][0], "name": "staging"},
            {"name": "production", "context": {"cluster": "production", "user": "admin"}},
        ]
        kubeconfig.write_text(json.dumps({**config, "current-context": "production"}))
        monkeypatch.setenv("PODFIT_KUBECTL", str(locate_program("kubectl")))
        shell = Shell(tmp_path, kubeconfig)
        shell.paste("kubectl get --raw=/version")
        assert requests, "the recorder must see a command that names no context"
        requests.clear()
        yield shell
        production.shutdown()
    assert requests == []
