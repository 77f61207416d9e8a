"""Validation of a configuration by starting the real kube-scheduler with it."""

import json
import socket
import subprocess
import tempfile
from pathlib import Path

from conformance.corpus import ROOT
from conformance.objects import Object
from conformance.oracle.programs import LOOPBACK, TIMEOUT_SECONDS, locate_program

RECORDING_PATH = ROOT / "configurations.json"
HEADER = {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}


def get_startup_error(configuration: Object) -> str | None:
    """Return kube-scheduler's error for `configuration`, or None.

    With --write-config-to, it initializes every plugin and exits before it reads a cluster.
    """
    with tempfile.TemporaryDirectory() as directory, socket.socket() as unused_socket:
        unused_socket.bind((LOOPBACK, 0))
        config_path = Path(directory, "given.json")
        config_path.write_text(json.dumps(HEADER | configuration))
        flags = (
            f"--config={config_path}",
            f"--write-config-to={directory}/completed.yaml",
            f"--master=http://{LOOPBACK}:{unused_socket.getsockname()[1]}",
            "--secure-port=0",
        )
        result = subprocess.run(
            [locate_program("kube-scheduler"), *flags],
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    lines = result.stderr.strip().splitlines()
    errors = (line for line in lines if line.startswith("panic:") or "command failed" in line)
    error = next(errors, result.stderr).rpartition(" err=")[2].replace(directory, "")
    return error if result.returncode else None
