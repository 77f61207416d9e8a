"""A reader for kube-scheduler's metrics endpoint."""

import ssl
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path

from conformance.oracle.programs import LOOPBACK, find_free_port


class SchedulerMetrics:
    """The metrics of a scheduler that was started with `flags`."""

    def __init__(self, directory: Path) -> None:
        self._port = find_free_port()
        self._certificate = directory / "kube-scheduler.crt"
        self.flags = (
            f"--bind-address={LOOPBACK}",
            f"--secure-port={self._port}",
            f"--cert-dir={directory}",
            "--authorization-always-allow-paths=/metrics",
        )

    def read_samples(self) -> dict[str, float]:
        """Return the values by metric name and labels; empty while the scheduler is starting."""
        try:
            context = ssl.create_default_context(cafile=self._certificate)
            with closing(HTTPSConnection(LOOPBACK, self._port, context=context)) as connection:
                connection.request("GET", "/metrics")
                lines = connection.getresponse().read().decode().splitlines()
        except OSError:
            return {}
        samples = (line.rpartition(" ") for line in lines if line.startswith("scheduler_"))
        return {name: float(value) for name, _, value in samples}
