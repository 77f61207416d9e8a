"""Describes the fields that webhooks inject into a workload's new pods."""

from collections.abc import Iterator

from podfit.formatting import format_list
from podfit.kube import requests, revisions
from podfit.kube.model.affinity import NO_AFFINITY
from podfit.kube.model.pod import DEFAULT_SCHEDULER, Container
from podfit.kube.model.workload import Workload
from podfit.kube.quantity import format_quantity, to_scheduler_units
from podfit.kube.revisions import Revision
from podfit.kube.selectors import format_label
from podfit.kube.store.object_store import ObjectStore
from podfit.messages import diagnosis as messages


def iter_injection_notes(
    workload: Workload, revision: Revision, store: ObjectStore
) -> Iterator[str]:
    if fields := list(_describe_injected_fields(revision)):
        source_pods = (
            messages.RUNNING_PODS
            if revision.sample_pod
            else messages.OTHER_PODS.format(namespace=workload.namespace)
        )
        yield (
            messages.INJECTED_FIELDS.format(pods=source_pods, fields=format_list(fields, limit=6))
        )
    container_names = {container.name for _, container in revision.injection.spec.iter_containers()}
    for mesh in revisions.list_workload_meshes(workload, store):
        if mesh.container_name not in container_names:
            yield (
                messages.SIDECAR_SIZE_UNKNOWN.format(mesh=mesh.name, container=mesh.container_name)
            )


def _describe_injected_fields(revision: Revision) -> Iterator[str]:
    spec = revision.injection.spec
    yield from (_describe_container(container) for _, container in spec.iter_containers())
    yield from (
        messages.INJECTED_REQUESTS.format(container=name) for name in revision.injection.resources
    )
    yield from (
        messages.INJECTED_SELECTOR.format(label=format_label(*label))
        for label in spec.node_selector.items()
    )
    keys = dict.fromkeys(toleration.key or messages.EVERY_TAINT for toleration in spec.tolerations)
    yield from (messages.INJECTED_TOLERATION.format(key=key) for key in keys)
    yield from (
        messages.INJECTED_SPREAD.format(topology_key=rule.topology_key)
        for rule in spec.topology_spread_constraints
    )
    for description, is_present in (
        (messages.INJECTED_AFFINITY, spec.affinity != NO_AFFINITY),
        (
            messages.INJECTED_PRIORITY_CLASS.format(name=spec.priority_class_name),
            spec.priority_class_name,
        ),
        (
            messages.INJECTED_RUNTIME_CLASS.format(name=spec.runtime_class_name),
            spec.runtime_class_name,
        ),
        (f"scheduler {spec.scheduler_name}", spec.scheduler_name != DEFAULT_SCHEDULER),
    ):
        yield from [description] if is_present else ()


def _describe_container(container: Container) -> str:
    requested = requests.to_milli_units(container.resources.requests).items()
    size = ", ".join(
        f"{name} {format_quantity(name, to_scheduler_units(name, amount))}"
        for name, amount in requested
    )
    return f'container "{container.name}"{f" ({size})" if size else ""}'
