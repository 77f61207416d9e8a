"""Validation of a whole pod, and of its volumes and their claims."""

from collections.abc import Iterator

from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import ClaimSpec, Volume
from podfit.kube.quantity import parse_milli_units
from podfit.kube.validation import containers, placement, pod_rules, syntax
from podfit.kube.validation.field_error import FieldError
from podfit.kube.versions.version import Version

_ACCESS_MODES = ("ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod")
_VOLUME_SOURCE_FIELDS = [field for field in Volume.__struct_fields__ if field != "name"]


def validate_pod(pod: Pod, version: Version) -> Iterator[FieldError]:
    """Yield every validation error of `pod`, which must already have its defaults."""
    yield from syntax.validate_labels(pod.labels, ("metadata", "labels"))
    yield from containers.validate_containers(pod.spec, version)
    yield from placement.validate_placement(pod.spec, version)
    yield from pod_rules.validate_pod_rules(pod.spec, version)
    yield from validate_volumes(pod)


def validate_volumes(pod: Pod) -> Iterator[FieldError]:
    volumes = {("spec", "volumes", i): volume for i, volume in enumerate(pod.spec.volumes)}
    names = (((*path, "name"), volume.name) for path, volume in volumes.items())
    yield from syntax.validate_unique(names, "volume's name")
    ephemeral_claim_names = {
        f"{pod.name}-{volume.name}" for volume in volumes.values() if volume.ephemeral
    }
    for path, volume in volumes.items():
        if sum(getattr(volume, source) is not None for source in _VOLUME_SOURCE_FIELDS) > 1:
            yield FieldError(path, "has more than one type of volume")
        if (typed_disk := volume.get_disk()) and not typed_disk[1].handle:
            yield FieldError(path, "does not say which disk")
        if source := volume.persistent_volume_claim:
            field_path = (*path, "persistentVolumeClaim", "claimName")
            if not source.claim_name:
                yield FieldError(field_path, "is required")
            elif source.claim_name in ephemeral_claim_names:
                yield FieldError(
                    field_path, "names the claim of one of the pod's ephemeral volumes"
                )
        if volume.ephemeral:
            template = volume.ephemeral.volume_claim_template
            spec = template.spec if template else ClaimSpec()
            yield from _validate_claim_spec(
                spec, (*path, "ephemeral", "volumeClaimTemplate", "spec")
            )


def _validate_claim_spec(spec: ClaimSpec, path: FieldPath) -> Iterator[FieldError]:
    modes = spec.access_modes
    for mode in modes or [""]:
        yield from syntax.validate_choice(mode, _ACCESS_MODES, (*path, "accessModes"))
    if "ReadWriteOncePod" in modes and len(set(modes)) > 1:
        yield FieldError((*path, "accessModes"), "ReadWriteOncePod cannot go with other modes")
    if parse_milli_units(spec.resources.requests.get("storage", 0)) <= 0:
        yield FieldError((*path, "resources", "requests", "storage"), "must be more than 0")
