"""Expansion of custom resources into built-in workloads that can be simulated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from podfit.diagnosis.skipped_resources import build_unevaluated_input
from podfit.kube.model.meta import OwnerReference, Ref, get_at_path, set_at_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import Provenance
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.kube.model.workload import CustomResource, StatefulSet, Workload
from podfit.kube.store.missing_inputs import MissingInput, build_get_command
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import PLACEHOLDER_UID, parse_ordinal
from podfit.manifest.document import Manifest, RawManifest, has_pods
from podfit.manifest.source_map import CustomResourceMap
from podfit.messages import plan_results as messages
from podfit.scheduler.cluster import Cluster

if TYPE_CHECKING:
    from podfit.inputs.custom_kinds.components import Component

_SELECTOR, _TEMPLATE = ("spec", "selector"), ("spec", "template")


@dataclass
class ExpandedWorkloads:
    workloads: list[Manifest]
    """In the order of the input, with a built-in workload for each part of a custom resource."""
    cluster: Cluster
    """The cluster in which those workloads own the running pods of their parts."""
    unchecked: list[MissingInput]


def expand_workloads(manifests: Sequence[Manifest], cluster: Cluster) -> ExpandedWorkloads:
    expanded = ExpandedWorkloads([], cluster, [])
    # A custom resource's sample pods are for the commands that look at one pod.
    manifests_by_key = {
        (type(m.obj), m.obj.ref): m for m in manifests if not (has_pods(m) and m.location.resource)
    }
    for manifest in manifests_by_key.values():
        if isinstance(manifest.obj, CustomResource):
            _add_resource(expanded, manifest, manifests)
        elif has_pods(manifest):
            expanded.workloads.append(manifest)
    expanded.workloads = list({m.obj.ref: m for m in expanded.workloads}.values())
    return expanded


def _add_resource(
    expanded: ExpandedWorkloads, resource: Manifest, others: Sequence[Manifest]
) -> None:
    from podfit.inputs.custom_kinds import expansion

    ref, raw_resource = resource.obj.ref, resource.location.resource
    contents = raw_resource and expansion.expand_resource(raw_resource, resource.location)
    assert contents, "a CustomResource must have pod-creating contents"
    if contents.limitation:
        expanded.unchecked.append(build_unevaluated_input(resource, contents.limitation))
    for part in contents.components:
        entry = part.build_workload(ref.namespace)
        if source_ref := _get_template_source_ref(part, ref):
            if not (
                template_source := _find_workload_manifest(source_ref, others, expanded.cluster)
            ):
                expanded.unchecked.append(_report_missing_template(ref, source_ref))
                continue
            entry = _with_template(entry, template_source)
        _add_part(expanded, resource, part, entry)


def _add_part(
    expanded: ExpandedWorkloads, resource: Manifest, part: "Component", entry: RawManifest
) -> None:
    (data, model, location), ref, store = entry, resource.obj.ref, expanded.cluster.store
    assert isinstance(location.source_map, CustomResourceMap)
    pods = list_part_pods(part, ref, store)
    data = infer_from_live_pods(data, part, pods, store)
    display_ref = ref._replace(name=f"{ref.name} ({part.role})") if part.role else ref
    provenance = Provenance(stands_for=display_ref, second_set=part.spec.is_blue_green)
    location = replace(
        location, source_map=replace(location.source_map, generated=data), provenance=provenance
    )
    expanded.workloads.append(manifest := Manifest.parse(data, model, location))
    workload = manifest.obj
    assert isinstance(workload, Workload)
    claims = build_renamed_claims(pods, workload, store)
    if claims is None:
        why = messages.VOLUME_ASSIGNMENT_UNKNOWN
        expanded.unchecked.append(build_unevaluated_input(resource, why))
    expanded.cluster = adopt_pods(pods, workload, expanded.cluster).fork(claims or ())


def _get_template_source_ref(part: "Component", resource: Ref) -> Ref | None:
    if not part.workload_ref:
        return None
    kind, name = (str(get_at_path(part.workload_ref, (key,))) for key in ("kind", "name"))
    return Ref(kind, resource.namespace, name)


def _find_workload_manifest(
    ref: Ref, manifests: Sequence[Manifest], cluster: Cluster
) -> Manifest | None:
    matches = (m for m in reversed(manifests) if m.obj.ref == ref and isinstance(m.obj, Workload))
    live = cluster.store.find(ref)
    return next(matches, Manifest.from_object(live) if isinstance(live, Workload) else None)


def _with_template(entry: RawManifest, template_source: Manifest) -> RawManifest:
    """Return `entry` with the template of `template_source`, to whose lines a fix then applies."""
    data, model, _ = entry
    for path in (_SELECTOR, _TEMPLATE):
        data = set_at_path(data, path, get_at_path(template_source.data, path))
    source_map = CustomResourceMap(template_source.data, data, {_TEMPLATE: _TEMPLATE})
    return data, model, replace(template_source.location, source_map=source_map)


def _report_missing_template(resource: Ref, template_source: Ref) -> MissingInput:
    what = messages.TEMPLATE_SOURCE_MISSING.format(resource=resource, source=template_source)
    return MissingInput(
        what,
        build_get_command(
            f"{template_source.kind.lower()}/{template_source.name}", template_source.namespace
        ),
    )


if TYPE_CHECKING:
    from podfit.inputs.custom_kinds.components import Component

_TEMPLATE_LABELS = ("spec", "template", "metadata", "labels")


def list_part_pods(part: "Component", resource: Ref, store: ObjectStore) -> list[Pod]:
    """Return the pods of `part`, owned by the operator's workload or by `resource` itself."""
    workload_ref = Ref(part.spec.behaves_as.__name__, resource.namespace, part.name)
    if part.spec.is_native:
        return owners.list_owned_pods(workload_ref, store)
    labels = part.labels.items()

    def belongs_to_part(pod: Pod) -> bool:
        if labels and labels <= pod.labels.items():
            return pod.metadata.controller is not None
        is_named = not part.role or part.role.lower() in pod.name.removeprefix(resource.name)
        return is_named and owners.get_owner(pod, store) == resource

    pods = store.iter_objects(Pod, resource.namespace)
    return [pod for pod in pods if not pod.is_finished and belongs_to_part(pod)]


def infer_from_live_pods(
    data: Mapping[str, Any], part: "Component", pods: list[Pod], store: ObjectStore
) -> Mapping[str, Any]:
    """Return `data` with the replica count and labels that only the live objects show."""
    if pods and part.spec.replicas and not (part.explicit_counts or part.spec.multiplier):
        data = set_at_path(data, part.count_path, sum(not pod.is_terminating for pod in pods))
    live = store.get(part.spec.behaves_as, part.name, get_at_path(data, ("metadata", "namespace")))
    # Budgets and other pods' rules select by the operator's labels.
    if live and part.spec.is_native:
        template_labels = get_at_path(data, _TEMPLATE_LABELS)
        if isinstance(template_labels, Mapping):
            data = set_at_path(
                data,
                _TEMPLATE_LABELS,
                {**live.workload_spec.template.metadata.labels, **template_labels},
            )
    return data


def build_renamed_claims(
    pods: list[Pod], workload: Workload, store: ObjectStore
) -> list[PersistentVolumeClaim] | None:
    """Return copies of the claims of `pods`, under the names that `workload` would use.

    Return None if the claims cannot be mapped to the pods of `workload`.
    """
    body, copies = workload.workload_spec, []
    shared_claims = body.template.spec.claim_names
    ordinals = range(body.ordinals.start, body.ordinals.start + max(len(pods), body.replicas))
    for pod in pods:
        expected_claims = {
            f"{claim.metadata.name}-{pod.name}" for claim in body.volume_claim_templates
        }
        if not (own_claims := pod.spec.claim_names - shared_claims):
            continue
        keeps_name = parse_ordinal(pod) in ordinals and pod.name.rpartition("-")[0] == workload.name
        if not (keeps_name and isinstance(workload, StatefulSet)):
            return None
        if own_claims <= expected_claims:
            continue
        claim = store.get(PersistentVolumeClaim, min(own_claims), pod.namespace)
        if not (claim and len(own_claims) == len(expected_claims) == 1):
            return None
        copies.append(claim.with_metadata(name=expected_claims.pop()))
    return copies


def adopt_pods(pods: list[Pod], workload: Workload, cluster: Cluster) -> Cluster:
    """Return `cluster` with `pods` owned by `workload`.

    The operator's workload is removed, since the two differ in immutable fields.
    """
    ref, store = workload.ref, cluster.store
    owner = OwnerReference(
        workload.group_version, ref.kind, ref.name, PLACEHOLDER_UID, controller=True
    )
    adopted_pods = [
        pod.with_metadata(owner_references=(owner,))
        for pod in pods
        if owners.get_owner(pod, store) != ref
    ]
    replaced = [ref] if isinstance(store.find(ref), Workload) else []
    return cluster.fork(adopted_pods, replaced) if adopted_pods or replaced else cluster
