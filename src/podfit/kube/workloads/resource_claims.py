"""Creation and release of a pod's ResourceClaims, as done by the resource claim controller."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from podfit.kube.model.devices import ResourceClaim, ResourceClaimStatus, ResourceClaimTemplate
from podfit.kube.model.meta import Metadata
from podfit.kube.model.pod import Pod, PodResourceClaim
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version
from podfit.kube.workloads.controllers import build_owner_references


class PodClaim(NamedTuple):
    """An entry of a pod's `resourceClaims`, with the claim that it resolves to."""

    entry_index: int
    entry: PodResourceClaim
    name: str
    """The claim's name. Empty if the claim has not yet been created from its template."""
    claim: ResourceClaim | None
    """None if the claim, or its template, is missing from the input."""

    @property
    def display_name(self) -> str:
        """A name that is the same for all replicas, whose generated claims have random names."""
        if template := self.entry.resource_claim_template_name:
            return f'claim template "{template}"'
        return f'claim "{self.name}"'


def iter_pod_claims(pod: Pod, store: ObjectStore) -> Iterator[PodClaim]:
    """Yield the claims of `pod`, as the scheduler sees them after the controller creates them."""
    generated_names = {
        status.name: status.resource_claim_name for status in pod.status.resource_claim_statuses
    }
    for i, entry in enumerate(pod.spec.resource_claims):
        if name := entry.resource_claim_name or generated_names.get(entry.name):
            yield PodClaim(i, entry, name, store.get(ResourceClaim, name, pod.namespace))
        # A status without a name means that none is needed.
        elif entry.name not in generated_names:
            yield PodClaim(i, entry, "", _build_claim_from_template(pod, entry, store))


def _generate_claim_name(pod: Pod, entry: PodResourceClaim) -> str:
    """Return the claim's name without the five random characters that the controller appends."""
    return f"{pod.name}-{entry.name}"


def _build_claim_from_template(
    pod: Pod, entry: PodResourceClaim, store: ObjectStore
) -> ResourceClaim | None:
    name = entry.resource_claim_template_name
    if not (template := store.get(ResourceClaimTemplate, name, pod.namespace)):
        return None
    metadata = Metadata(
        _generate_claim_name(pod, entry),
        namespace=pod.namespace,
        owner_references=build_owner_references(pod),
    )
    return ResourceClaim(metadata=metadata, spec=template.spec.spec)


def get_required_namespace_label(claim: ResourceClaim, version: Version) -> str | None:
    """Return the namespace label without which the API server rejects `claim`, if any."""
    subrequests = (
        subrequest
        for request in claim.spec.devices.requests
        for _, subrequest in request.iter_alternatives()
    )
    if not (
        version.has_feature(Feature.ADMIN_ACCESS_LABEL) and any(o.admin_access for o in subrequests)
    ):
        return None
    is_renamed = version.has_feature(Feature.ADMIN_ACCESS_LABEL_RENAMED)
    return f"resource.{'kubernetes' if is_renamed else 'k8s'}.io/admin-access"


def iter_held_claims(pod: Pod, store: ObjectStore) -> Iterator[ResourceClaim | None]:
    """Yield the claims of the bound `pod`, with None for each that is missing from `store`."""
    for pod_claim in iter_pod_claims(pod, store):
        name = pod_claim.name or _generate_claim_name(pod, pod_claim.entry)
        yield store.get(ResourceClaim, name, pod.namespace)


def list_consumers(claim: ResourceClaim, store: ObjectStore) -> list[Pod]:
    """Return the pods that keep `claim` allocated. A hand-written claim may omit `reservedFor`."""
    if reserved := claim.status.reserved_for:
        return list(filter(None, (store.get(Pod, c.name, claim.namespace) for c in reserved)))
    return [
        pod
        for pod in store.iter_objects(Pod, claim.namespace)
        if pod.spec.resource_claims and pod.spec.node_name and not pod.is_finished
        if claim in iter_held_claims(pod, store)
    ]


def release_claims(pods: Collection[Pod], store: ObjectStore) -> list[ResourceClaim]:
    """Return the claims of `pods` after their deletion. A claim with no consumer is deallocated."""
    deleted_pods = [pod for pod in pods if pod.spec.resource_claims]
    deleted_keys = {(pod.namespace, pod.name) for pod in deleted_pods}
    claims = {
        claim.ref: claim for pod in deleted_pods for claim in iter_held_claims(pod, store) if claim
    }
    updated_claims = []
    for claim in claims.values():
        consumers = claim.status.reserved_for
        remaining = tuple(c for c in consumers if (claim.namespace, c.name) not in deleted_keys)
        unlisted_consumers = () if consumers else list_consumers(claim, store)
        in_use = remaining or any(
            (pod.namespace, pod.name) not in deleted_keys for pod in unlisted_consumers
        )
        status = replace(claim.status, reserved_for=remaining) if in_use else ResourceClaimStatus()
        updated_claims.append(replace(claim, status=status))
    return updated_claims
