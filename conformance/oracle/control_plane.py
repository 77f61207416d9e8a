"""A temporary etcd and kube-apiserver on loopback. There are no kubelets, so no pod runs."""

import json
import secrets
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from http.client import HTTPException
from pathlib import Path

from conformance.objects import Object, as_list, make_object
from conformance.oracle.client import ApiError, Client
from conformance.oracle.pod_snapshot import WORKLOAD_KINDS
from conformance.oracle.programs import (
    LOOPBACK,
    OracleError,
    find_free_port,
    get_scheduler_version,
    locate_program,
    run_program,
    wait_until,
)

# These wait for controllers or kubelets, which are not running.
_DISABLED_ADMISSION_PLUGINS = "ServiceAccount,TaintNodesByCondition,StorageObjectInUseProtection"
_WATCHED_KINDS = ("Pod", "PersistentVolumeClaim", "PodDisruptionBudget", *WORKLOAD_KINDS)
# The last objects that the API server creates during startup.
_BOOTSTRAP_OBJECTS = (
    make_object("v1", "Service", "kubernetes"),
    make_object("scheduling.k8s.io/v1", "PriorityClass", "system-node-critical"),
)


@contextmanager
def start_control_plane(feature_gates: Sequence[str] = ()) -> Iterator["ControlPlane"]:
    """Start an empty cluster, and remove its processes and files when the `with` block exits."""
    with tempfile.TemporaryDirectory(prefix="control-plane-") as directory, ExitStack() as cleanup:
        yield ControlPlane(Path(directory), cleanup, feature_gates)


class ControlPlane:
    def __init__(
        self, directory: Path, cleanup: ExitStack, feature_gates: Sequence[str] = ()
    ) -> None:
        self.gate_flags = [f"--feature-gates={gate}=true" for gate in feature_gates]
        self.directory = directory
        self.version = get_scheduler_version()
        self.kubeconfig = directory / "kubeconfig"
        self._cleanup = cleanup
        self._port = find_free_port()
        self._token = secrets.token_hex(16)
        self._certificate = directory / "apiserver.crt"
        self.api = cleanup.enter_context(
            closing(Client(self._port, self._token, self._certificate))
        )
        self._start_api_server(etcd_url=self._start_etcd())
        self._write_kubeconfig()
        self._wait_until_ready()

    def spawn(self, program: str, *flags: str) -> None:
        """Run `program` until the control plane stops."""
        log = self._cleanup.enter_context((self.directory / f"{program}.log").open("wb"))
        self._cleanup.enter_context(run_program(program, *flags, output=log))

    def start_component(self, component: str, *flags: str) -> None:
        """Run kube-scheduler or kube-controller-manager against this cluster."""
        connection = (f"--kubeconfig={self.kubeconfig}", "--secure-port=0", "--leader-elect=false")
        self.spawn(component, *connection, *flags)

    def apply_with_kubectl(self, objects: list[Object]) -> str:
        """Run `kubectl apply` on `objects`. Return its stderr on failure, or "" on success."""
        command = [
            locate_program("kubectl"),
            f"--kubeconfig={self.kubeconfig}",
            "apply",
            "--filename=-",
        ]
        command += [f"--cache-dir={self.directory / 'kubectl'}"]
        # kubectl knows the built-in kinds, and fetching their schemas takes most of its time.
        command += ["--validate=false", "--openapi-patch=false"]
        text = json.dumps(as_list(objects))
        result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        return result.stderr if result.returncode else ""

    @cached_property
    def change_event(self) -> threading.Event:
        """An event that is set whenever an object of `_WATCHED_KINDS` changes."""
        changed = threading.Event()
        for kind in _WATCHED_KINDS:
            threading.Thread(target=self.api.watch, args=(kind, changed), daemon=True).start()
        return changed

    def _start_etcd(self) -> str:
        client_url, peer_url = (f"http://{LOOPBACK}:{find_free_port()}" for _ in range(2))
        self.spawn(
            "etcd",
            f"--data-dir={self.directory / 'etcd'}",
            "--unsafe-no-fsync",
            "--quota-backend-bytes=8000000000",  # Enough for the benchmark cluster.
            f"--listen-client-urls={client_url}",
            f"--advertise-client-urls={client_url}",
            f"--listen-peer-urls={peer_url}",
            f"--initial-advertise-peer-urls={peer_url}",
            f"--initial-cluster=default={peer_url}",
        )
        return client_url

    def _start_api_server(self, etcd_url: str) -> None:
        key, tokens = self.directory / "service-account.key", self.directory / "tokens.csv"
        generate_key = [locate_program("openssl"), "genrsa", "-out", str(key), "2048"]
        subprocess.run(generate_key, check=True, capture_output=True)
        tokens.write_text(f"{self._token},admin,1,system:masters\n")
        self.spawn(
            "kube-apiserver",
            f"--etcd-servers={etcd_url}",
            f"--cert-dir={self.directory}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--secure-port={self._port}",
            "--endpoint-reconciler-type=none",
            f"--token-auth-file={tokens}",
            "--authorization-mode=RBAC",
            f"--service-account-key-file={key}",
            f"--service-account-signing-key-file={key}",
            "--service-account-issuer=local",
            "--service-cluster-ip-range=10.0.0.0/16",
            "--allow-privileged",
            f"--disable-admission-plugins={_DISABLED_ADMISSION_PLUGINS}",
            *self.gate_flags,
            *(["--runtime-config=api/all=true"] if self.gate_flags else []),
        )

    def _write_kubeconfig(self) -> None:
        cluster = {
            "server": f"https://{LOOPBACK}:{self._port}",
            "certificate-authority": str(self._certificate),
        }
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "local",
            "clusters": [{"name": "local", "cluster": cluster}],
            "users": [{"name": "admin", "user": {"token": self._token}}],
            "contexts": [{"name": "local", "context": {"cluster": "local", "user": "admin"}}],
        }
        self.kubeconfig.write_text(json.dumps(config))

    def _wait_until_ready(self) -> None:
        try:
            wait_until("kube-apiserver", self._is_ready, interval=0.2)
        except OracleError as error:
            log = (self.directory / "kube-apiserver.log").read_text()
            raise OracleError(f"{error}. Its log ends:\n{log[-2000:]}") from error

    def _is_ready(self) -> bool:
        try:
            return all(map(self.api.get, _BOOTSTRAP_OBJECTS))
        except (OSError, HTTPException, ApiError):
            return False
