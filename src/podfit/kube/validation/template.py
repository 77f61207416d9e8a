"""Validation of the workload fields that do not affect scheduling, but make an apply fail."""

from collections.abc import Callable, Iterator

from podfit.kube.model.meta import FieldPath, KubeObject
from podfit.kube.model.workload import CronJob, Job, Workload
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError

_COUNT_FIELDS = ("minReadySeconds", "revisionHistoryLimit", "progressDeadlineSeconds")


def validate_template(
    workload: Workload, live: KubeObject | None, get_field: Callable[[FieldPath], object]
) -> Iterator[FieldError]:
    """`get_field` reads the manifest of `workload`, which has fields that the model omits."""
    for name in _COUNT_FIELDS:
        if isinstance(count := get_field(("spec", name)), int) and count < 0:
            yield FieldError(("spec", name), "must not be negative")
    policy_path = (*workload.template_path, "spec", "restartPolicy")
    if policy := get_field(policy_path):
        allowed = ["OnFailure", "Never"] if isinstance(workload, Job | CronJob) else ["Always"]
        yield from syntax.validate_choice(str(policy), allowed, policy_path)
    containers = [
        ((*workload.template_path, *path), container)
        for path, container in workload.workload_spec.template.spec.iter_containers()
    ]
    names = [((*path, "name"), container.name) for path, container in containers if container.name]
    yield from syntax.validate_unique(names, "container's name")
    for path, name in names:
        yield from syntax.validate_name(name, path, allow_dots=False)
    # `kubectl apply` keeps a volume that a patch added.
    volumes = _collect_volume_names(workload) | _collect_volume_names(live)
    for path, container in containers:
        if get_field((*path, "image")) == "":
            yield FieldError((*path, "image"), "is required")
        for index, mount in enumerate(container.volume_mounts):
            if mount.name not in volumes:
                cause = f'"{mount.name}" is not in spec.volumes'
                yield FieldError((*path, "volumeMounts", index, "name"), cause)


def _collect_volume_names(obj: KubeObject | None) -> set[str]:
    if not isinstance(obj, Workload):
        return set()
    spec = obj.workload_spec
    claim_names = (claim.metadata.name for claim in spec.volume_claim_templates)
    return {*claim_names, *(volume.name for volume in spec.template.spec.volumes)}
