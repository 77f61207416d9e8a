"""A kubeconfig for the service account that the kubelet mounts into a pod.

kubectl's own in-cluster detection turns off when a flag such as --as is set, and it then connects
to localhost:8080.
"""

import os
from contextlib import suppress
from pathlib import Path

CONTEXT_NAME = "in-cluster"
MOUNT_DIRECTORY = Path("/var/run/secrets/kubernetes.io/serviceaccount")
_HOST, _PORT = "KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT"


def is_available() -> bool:
    has_server = bool(os.environ.get(_HOST) and os.environ.get(_PORT))
    return has_server and os.path.isfile(MOUNT_DIRECTORY / "token")  # noqa: PTH113 (never raises)


def get_server() -> str:
    host, port = os.environ[_HOST], os.environ[_PORT]
    return f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"


def read_namespace() -> str:
    namespace = os.environ.get("POD_NAMESPACE")
    with suppress(OSError):
        namespace = namespace or (MOUNT_DIRECTORY / "namespace").read_text().strip()
    return namespace or "default"


def build_kubeconfig() -> dict[str, object]:
    """Return a kubeconfig that has the token's path, and not the token."""
    name = CONTEXT_NAME
    cluster = {"server": get_server(), "certificate-authority": str(MOUNT_DIRECTORY / "ca.crt")}
    return {
        "current-context": name,
        "clusters": [{"name": name, "cluster": cluster}],
        "users": [{"name": name, "user": {"tokenFile": str(MOUNT_DIRECTORY / "token")}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
    }
