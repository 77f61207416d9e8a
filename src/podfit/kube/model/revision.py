"""Revisions of the model's set of fields. A snapshot lacks the fields of all later revisions.

To add a field that an answer depends on, add a revision and make it `CURRENT_REVISION`.
"""

from enum import IntEnum

from msgspec.structs import replace

from podfit.kube.model.pod import Container, PodSpec
from podfit.kube.model.security import NO_HANDLER, NO_LIFECYCLE, NO_SECURITY_CONTEXT
from podfit.kube.model.storage import LEGACY_VOLUME_SOURCES, HostPath


class ModelRevision(IntEnum):
    INITIAL = 1
    MOUNTS_AND_PAUSED = 2
    """Adds `volumeMounts`, a hostPath's `path` and `type`, a PersistentVolume's `hostPath` and
    `local`, and a Deployment's `paused`."""
    SECURITY_AND_STATUS = 3
    """Adds the fields that Pod Security reads, and `finalizers`."""


CURRENT_REVISION = ModelRevision.SECURITY_AND_STATUS


def restrict_to_revision(spec: PodSpec, revision: ModelRevision) -> PodSpec:
    """Return `spec` as a snapshot of `revision` records it, so that the two can be compared."""
    if revision < ModelRevision.SECURITY_AND_STATUS:
        spec = strip_security_fields(spec)
    return strip_mounts(spec) if revision < ModelRevision.MOUNTS_AND_PAUSED else spec


def strip_mounts(spec: PodSpec) -> PodSpec:
    """Return `spec` without `volumeMounts` and hostPath paths, which the scheduler never reads."""
    return replace(
        spec,
        containers=_strip_container_mounts(spec.containers),
        init_containers=_strip_container_mounts(spec.init_containers),
        volumes=tuple(
            [replace(v, host_path=HostPath()) if v.host_path else v for v in spec.volumes]
        ),
    )


def _strip_container_mounts(containers: tuple[Container, ...]) -> tuple[Container, ...]:
    return tuple([replace(c, volume_mounts=()) if c.volume_mounts else c for c in containers])


def strip_security_fields(spec: PodSpec) -> PodSpec:
    """Return `spec` without the fields that only Pod Security reads."""
    return replace(
        spec,
        containers=tuple(map(_strip_container_security, spec.containers)),
        init_containers=tuple(map(_strip_container_security, spec.init_containers)),
        volumes=tuple([replace(v, **dict.fromkeys(LEGACY_VOLUME_SOURCES)) for v in spec.volumes]),
        host_pid=False,
        host_ipc=False,
        host_users=True,
        security_context=NO_SECURITY_CONTEXT,
    )


def _strip_container_security(container: Container) -> Container:
    return replace(
        container,
        security_context=NO_SECURITY_CONTEXT,
        liveness_probe=NO_HANDLER,
        readiness_probe=NO_HANDLER,
        startup_probe=NO_HANDLER,
        lifecycle=NO_LIFECYCLE,
    )
