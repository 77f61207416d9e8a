"""Detection of volumes that store their data on a node's own disks."""

from collections.abc import Iterator
from posixpath import normpath

from podfit.kube.ecosystem import provisioners
from podfit.kube.model.pod import PodSpec
from podfit.kube.model.storage import HostPath, PersistentVolume

# A replacement node recreates what is under these directories.
_SYSTEM_TREES = (
    *("/bin/", "/boot/", "/dev/", "/etc/", "/lib/", "/lib64/", "/proc/", "/run/", "/sbin/"),
    *("/sys/", "/opt/cni/", "/usr/bin/", "/usr/include/", "/usr/lib/", "/usr/lib64/"),
    *("/usr/libexec/", "/usr/local/bin/", "/usr/sbin/", "/usr/share/ca-certificates/"),
    *("/usr/share/zoneinfo/", "/usr/src/", "/var/lib/cni/", "/var/lib/containerd/"),
    *("/var/lib/containers/", "/var/lib/docker/", "/var/lib/kubelet/", "/var/log/", "/var/run/"),
)
# Their subdirectories, such as /tmp/data, can belong to an application.
_SYSTEM_DIRECTORIES = ("/", "/tmp", "/usr")


def iter_writable_host_paths(spec: PodSpec) -> Iterator[HostPath]:
    """Yield the hostPath volumes of `spec` that can hold application data.

    A volume with no known mount counts as writable: older snapshots omit `volumeMounts`.
    """
    for volume in spec.volumes:
        if volume.host_path and not _is_system_path(volume.host_path):
            mounts = [
                mount
                for _, container in spec.iter_containers()
                for mount in container.volume_mounts
                if mount.name == volume.name
            ]
            if not mounts or not all(mount.read_only for mount in mounts):
                yield volume.host_path


def _is_system_path(source: HostPath) -> bool:
    if source.type == "BlockDevice":
        return False
    path = normpath(source.path)
    return (
        source.type in ("Socket", "CharDevice")
        or path.endswith((".sock", ".socket"))
        or path in _SYSTEM_DIRECTORIES
        or f"{path}/".startswith(_SYSTEM_TREES)
    )


def is_node_local(volume: PersistentVolume) -> bool:
    """Return True if the source or the node affinity of `volume` puts its data on a node."""
    spec = volume.spec
    if spec.local or spec.host_path:
        return True
    if spec.get_disk():
        return False
    if spec.csi and (keys := provisioners.get_known_topology(spec.csi.driver)) is not None:
        return any(map(provisioners.is_node_identity_key, keys))
    required = spec.node_affinity.required
    return any(
        term.match_fields
        or any(
            provisioners.is_node_identity_key(expression.key)
            for expression in term.match_expressions
        )
        for term in (required.node_selector_terms if required else ())
    )
