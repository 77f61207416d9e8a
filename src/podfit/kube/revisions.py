"""Revisions of a workload's pod template, and the pods that are created from them."""

from msgspec import Struct
from msgspec.structs import replace

from podfit.kube.admission.chain import mutate_pod
from podfit.kube.admission.injection import (
    NO_INJECTION,
    Injection,
    infer_injected_containers,
    infer_injection,
)
from podfit.kube.ecosystem import mutators
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import LimitRange
from podfit.kube.model.workload import Deployment, Job, StatefulSet, Workload
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import controllers, owners


class Revision(Struct, frozen=True):
    hash: str
    owner: Workload | None = None
    """The pods' direct owner, which has the template. None if it is missing from the input."""
    sample_pod: Pod | None = None
    """An existing pod of the workload. Without a template, new pods are copies of it."""
    injection: Injection = NO_INJECTION

    def build_pod(self, index: int, replaced_pod: Pod | None = None) -> Pod:
        """Build a pod, as a replacement for `replaced_pod` if set.

        `index` is a StatefulSet ordinal.
        """
        if self.owner:
            return self.injection.apply_to(controllers.build_pod(self.owner, self.hash, index))
        original = replaced_pod or self.sample_pod
        assert original, "a revision needs an owner or a sample pod"
        controller = original.metadata.controller
        assert controller, "only a pod with a controller can be recreated"
        return controllers.recreate_pod(
            original, controllers.format_pod_name(controller.kind, controller.name, index)
        )


def build_applied_revision(workload: Workload, store: ObjectStore) -> Revision:
    """Return the revision that applying `workload` creates. `store` may run an earlier one."""
    revision_hash = controllers.compute_revision_hash(workload, store)
    adopted_replica_set = (
        None if revision_hash else controllers.find_current_replica_set(workload, store)
    )
    owner = adopted_replica_set or controllers.build_direct_owner(workload, revision_hash)
    if not (sample_pod := _find_sample_pod(owners.list_owned_pods(workload.ref, store))):
        sidecars = (
            mutators.find_mesh_sidecar(owner.namespace, m, store)
            for m in list_workload_meshes(workload, store)
        )
        return Revision(
            revision_hash, owner, None, NO_INJECTION.with_sidecars(filter(None, sidecars))
        )
    running_revision = infer_running_revision([sample_pod], store)
    injection = running_revision.injection
    if not running_revision.owner:
        injection = infer_injected_containers(sample_pod, owner.workload_spec.template.spec)
    return Revision(revision_hash, owner, sample_pod, injection)


def list_workload_meshes(workload: Workload, store: ObjectStore) -> list[mutators.ServiceMesh]:
    template = workload.workload_spec.template
    metadata = replace(template.metadata, namespace=workload.namespace)
    return mutators.list_injecting_meshes(Pod(metadata=metadata, spec=template.spec), store)


def build_restarted_revision(workload: Workload, current: Revision) -> Revision:
    """Return `current` with a new hash, as after `kubectl rollout restart`."""
    revision_hash = f"{current.hash[:50]}2"
    return replace(
        current, hash=revision_hash, owner=controllers.build_direct_owner(workload, revision_hash)
    )


def infer_running_revision(pods: list[Pod], store: ObjectStore) -> Revision:
    """Return the revision of `pods`, which one controller created from one template."""
    sample_pod = _find_sample_pod(pods) or pods[-1]
    revision_hash = owners.get_revision_hash(sample_pod)
    if not (owner := find_template_owner(sample_pod, store)):
        return Revision(revision_hash, None, sample_pod)
    template_pod = controllers.build_pod(owner, revision_hash)
    if _is_edited_in_place(owner) and not _get_image_names(template_pod) <= _get_image_names(
        sample_pod
    ):
        return Revision(
            revision_hash,
            owner,
            sample_pod,
            infer_injected_containers(sample_pod, template_pod.spec),
        )
    # LimitRange defaults are not carried over if the current LimitRanges are known.
    has_limit_range_defaults = (
        sample_pod.metadata.annotations.limit_ranger
        and store.is_kind_complete(LimitRange, sample_pod.namespace)
    )
    injection = infer_injection(
        sample_pod, mutate_pod(template_pod, store, reference_pod=sample_pod)
    )
    return Revision(
        revision_hash,
        owner,
        sample_pod,
        replace(injection, resources={}) if has_limit_range_defaults else injection,
    )


def _is_edited_in_place(owner: Workload) -> bool:
    """Return True if `owner`'s pods may be from an earlier template, with no revision to show
    it.
    """
    return not isinstance(owner, StatefulSet | Job) and not owner.metadata.controller


def _get_image_names(pod: Pod) -> set[str]:
    return {c.image_name for c in pod.spec.containers}


def _find_sample_pod(pods: list[Pod]) -> Pod | None:
    """Return the newest pod that has no unknown fields."""
    return next((pod for pod in reversed(pods) if not pod.unknown_fields), None)


def find_template_owner(pod: Pod, store: ObjectStore) -> Workload | None:
    """Return the direct owner of `pod`, if `store` has the template that it was created from."""
    revision_hash = owners.get_revision_hash(pod)
    direct_ref, top_ref = owners.get_direct_owner(pod), owners.get_owner(pod, store)
    if not direct_ref or not top_ref:
        return None
    owner = store.find(direct_ref) or store.find(top_ref)
    if isinstance(owner, Deployment):
        is_current = revision_hash == controllers.compute_revision_hash(owner, store)
        return controllers.build_direct_owner(owner, revision_hash) if is_current else None
    if isinstance(owner, StatefulSet) and owner.status.update_revision not in ("", revision_hash):
        return None
    return owner if isinstance(owner, Workload) and owner.ref == direct_ref else None
