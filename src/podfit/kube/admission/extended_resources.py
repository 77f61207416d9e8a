"""The optional ExtendedResourceToleration admission plugin."""

from podfit.kube import requests
from podfit.kube.ecosystem import platforms
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod, PodSpec, Toleration
from podfit.kube.model.policy import Namespace
from podfit.kube.model.workload import Workload
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import PLACEHOLDER_UID


def add_tolerations(pod: Pod, store: ObjectStore) -> Pod:
    """Return `pod` with a toleration for each extended resource, if the plugin is enabled."""
    added = [t for t in _list_plugin_tolerations(pod.spec) if t not in pod.spec.tolerations]
    # The index depends on Namespace alone, because simulated nodes and pods must not change it.
    if not added or not store.get_index(_is_plugin_enabled, Namespace):
        return pod
    return pod.with_spec(tolerations=(*pod.spec.tolerations, *added))


def _list_plugin_tolerations(spec: PodSpec) -> list[Toleration]:
    resources = {
        resource
        for container in spec.containers + spec.init_containers
        for resource in container.resources.requests
        if requests.is_extended_resource(resource)
    }
    return [Toleration(resource, "Exists", effect="NoSchedule") for resource in sorted(resources)]


def _is_plugin_enabled(store: ObjectStore) -> bool:
    """Infer the answer from the cluster's admitted pods, or else from its platform."""
    has_injected_toleration = False
    for pod in store.iter_objects(Pod):
        if pod.metadata.uid in ("", PLACEHOLDER_UID):
            continue
        for toleration in _list_plugin_tolerations(pod.spec):
            if toleration not in pod.spec.tolerations:
                return False
            has_injected_toleration |= _is_absent_from_template(toleration, pod, store)
    return has_injected_toleration or platforms.tolerates_extended_resources(
        store.iter_objects(Node), store.coverage.kubernetes.text
    )


def _is_absent_from_template(toleration: Toleration, pod: Pod, store: ObjectStore) -> bool:
    owner_ref = owners.get_direct_owner(pod)
    owner = store.find(owner_ref) if owner_ref else None
    return (
        isinstance(owner, Workload)
        and owner.is_stored
        and toleration not in owner.workload_spec.template.spec.tolerations
    )
