"""Creation of pods and claims, as done by the workload controllers."""

from collections.abc import Iterator
from zlib import crc32

import msgspec
from msgspec.structs import replace

from podfit.kube.model.meta import (
    KubeObject,
    Labels,
    LabelSelector,
    Metadata,
    OwnerReference,
    Requirement,
)
from podfit.kube.model.node import NodeSelector, NodeSelectorTerm
from podfit.kube.model.pod import Pod, PodStatus, Toleration
from podfit.kube.model.revision import (
    restrict_to_revision,
    strip_mounts,
)
from podfit.kube.model.storage import ClaimSource, ClaimTemplate, PersistentVolumeClaim, Volume
from podfit.kube.model.workload import (
    CronJob,
    DaemonSet,
    Deployment,
    Job,
    PodTemplate,
    ReplicaSet,
    StatefulSet,
    Workload,
)
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads.owners import (
    HASH_LABELS,
    REVISION_HASH_LABEL,
    TEMPLATE_HASH_LABEL,
    get_owner,
    get_revision_hash,
    list_owned_pods,
)
from podfit.kube.workloads.pod_names import format_placeholder_name

PLACEHOLDER_UID = "not yet created"
_DEFAULT_TOLERATION_SECONDS = 300
_DAEMON_TOLERATIONS = tuple(
    Toleration(f"node.kubernetes.io/{condition}", "Exists", effect=effect)
    for effect, conditions in (
        ("NoExecute", ("not-ready", "unreachable")),
        ("NoSchedule", ("disk-pressure", "memory-pressure", "pid-pressure", "unschedulable")),
    )
    for condition in conditions
)
_HOST_NETWORK_TOLERATION = Toleration(
    "node.kubernetes.io/network-unavailable", "Exists", effect="NoSchedule"
)
_encode = msgspec.msgpack.Encoder().encode


def _get_comparable_template(workload: Workload, store: ObjectStore) -> PodTemplate:
    """Return the template of `workload`, without the fields that `store` does not record."""
    template = workload.workload_spec.template
    spec = restrict_to_revision(template.spec, store.coverage.model_revision)
    return template if spec is template.spec else replace(template, spec=spec)


def find_current_replica_set(workload: Workload, store: ObjectStore) -> ReplicaSet | None:
    """Return the ReplicaSet with the Deployment's template. An adopted one has no hash label."""
    template, ref = _get_comparable_template(workload, store), workload.ref

    def is_current(replica_set: ReplicaSet) -> bool:
        if get_owner(replica_set, store) != ref:
            return False
        candidate, labels = (
            _get_comparable_template(replica_set, store),
            dict(template.metadata.labels),
        )
        if TEMPLATE_HASH_LABEL in replica_set.labels:
            labels[TEMPLATE_HASH_LABEL] = replica_set.labels[TEMPLATE_HASH_LABEL]
        return candidate.metadata.labels == labels and candidate.spec == template.spec

    replica_sets = (
        store.iter_objects(ReplicaSet, ref.namespace) if isinstance(workload, Deployment) else ()
    )
    current = filter(is_current, replica_sets)
    return max(
        current, key=lambda replica_set: replica_set.metadata.creation_timestamp or "", default=None
    )


def compute_revision_hash(workload: Workload, store: ObjectStore) -> str:
    """Return the hash that distinguishes the pods of `workload`'s template from other revisions.

    The real hash covers Go structures, so a new revision gets a substitute. Only equality matters.
    """
    if replica_set := find_current_replica_set(workload, store):
        return replica_set.labels.get(TEMPLATE_HASH_LABEL, "")
    template = _get_comparable_template(workload, store)
    live = store.find(workload.ref)
    if (
        workload.is_stored
        and isinstance(live, Workload)
        and _get_comparable_template(live, store) == template
    ):
        if isinstance(live, StatefulSet) and live.status.update_revision:
            return live.status.update_revision
        all_outdated = isinstance(live, DaemonSet) and live.status.has_only_outdated_pods
        for pod in () if all_outdated else reversed(list_owned_pods(workload.ref, store)):
            if pod_hash := get_revision_hash(pod):
                return pod_hash
    return format(crc32(msgspec.json.encode(template, order="sorted")), "010d")


def build_owner_references(owner: KubeObject) -> tuple[OwnerReference]:
    uid = owner.metadata.uid or PLACEHOLDER_UID
    return (OwnerReference(owner.group_version, owner.ref.kind, owner.name, uid, controller=True),)


def build_direct_owner(workload: Workload, revision: str) -> Workload:
    """Return the pods' owner: a Deployment's ReplicaSet, a CronJob's Job, or `workload` itself."""
    spec = workload.workload_spec
    metadata = Metadata(
        name=f"{workload.name}-{revision}",
        namespace=workload.namespace,
        owner_references=build_owner_references(workload),
    )
    if isinstance(workload, CronJob):
        return Job(metadata=metadata, spec=spec)
    if not isinstance(workload, Deployment):
        return workload
    keys = TEMPLATE_HASH_LABEL, HASH_LABELS.get(workload.display_ref.kind, TEMPLATE_HASH_LABEL)
    hash_labels, selector = dict.fromkeys(keys, revision), spec.selector or LabelSelector()
    labels = {**spec.template.metadata.labels, **hash_labels}
    spec = replace(
        spec,
        selector=replace(selector, match_labels={**selector.match_labels, **hash_labels}),
        template=replace(spec.template, metadata=replace(spec.template.metadata, labels=labels)),
    )
    return ReplicaSet(metadata=replace(metadata, labels=labels), spec=spec)


def _build_controller_labels(owner: Workload, revision: str, name: str, index: int) -> Labels:
    labels = {}
    if isinstance(owner, StatefulSet | DaemonSet):
        labels[REVISION_HASH_LABEL] = revision
    if isinstance(owner, DaemonSet):
        labels["pod-template-generation"] = revision  # A counter that changes when the hash does.
    if isinstance(owner, StatefulSet):
        labels["statefulset.kubernetes.io/pod-name"] = name
        labels["apps.kubernetes.io/pod-index"] = str(index)
    if isinstance(owner, Job) and not owner.spec.manual_selector:
        for prefix in ("", "batch.kubernetes.io/"):
            labels[f"{prefix}job-name"] = owner.name
            labels[f"{prefix}controller-uid"] = owner.metadata.uid or revision
    if isinstance(owner, Job) and owner.spec.completion_mode == "Indexed":
        labels["batch.kubernetes.io/job-completion-index"] = str(index)
    return labels


def format_pod_name(kind: str, owner_name: str, index: int) -> str:
    """Return a pod's name. Except for a StatefulSet, it is a substitute for a random name."""
    if kind == "StatefulSet":
        return f"{owner_name}-{index}"
    return format_placeholder_name(owner_name, index)


def parse_ordinal(pod: Pod) -> int | None:
    suffix = pod.name.rpartition("-")[2]
    return int(suffix) if suffix.isdecimal() and len(suffix) < 11 else None


def build_pod(owner: Workload, revision: str, index: int = 0) -> Pod:
    """Build a pod of the direct owner `owner`. For a StatefulSet, `index` is the ordinal."""
    template = owner.workload_spec.template
    name = format_pod_name(type(owner).__name__, owner.name, index)
    metadata = Metadata(
        name=name,
        namespace=owner.namespace,
        labels={
            **template.metadata.labels,
            **_build_controller_labels(owner, revision, name, index),
        },
        owner_references=build_owner_references(owner),
    )
    pod = Pod(metadata=metadata, spec=template.spec)
    if isinstance(owner, DaemonSet):
        added = _DAEMON_TOLERATIONS + (_HOST_NETWORK_TOLERATION,) * pod.spec.host_network
        return pod.with_spec(tolerations=pod.spec.tolerations + added)
    claim_volumes = {
        claim.metadata.name: Volume(
            name=claim.metadata.name,
            persistent_volume_claim=ClaimSource(f"{claim.metadata.name}-{name}"),
        )
        for claim in owner.workload_spec.volume_claim_templates
    }
    # Replace in place and append the rest, so that template volume paths remain valid.
    volumes = [claim_volumes.pop(volume.name, volume) for volume in pod.spec.volumes]
    return pod.with_spec(volumes=(*volumes, *claim_volumes.values()))


def recreate_pod(pod: Pod, name: str) -> Pod:
    """Return a new, already admitted copy of `pod`, for use when its template is unknown."""
    new_pod = replace(pod, status=PodStatus()).with_metadata(
        name=name, uid=PLACEHOLDER_UID, creation_timestamp=None, deletion_timestamp=None
    )
    if is_static_pod(pod):
        return new_pod
    new_pod = new_pod.with_spec(node_name="")
    return (
        pin_to_node(new_pod, pod.spec.node_name)
        if is_daemon_pod(pod) and pod.spec.node_name
        else new_pod
    )


def pin_to_node(pod: Pod, node_name: str) -> Pod:
    """Replace the required node affinity of the DaemonSet pod `pod` with `node_name`."""
    term = NodeSelectorTerm(match_fields=(Requirement("metadata.name", "In", (node_name,)),))
    affinity = pod.spec.affinity
    rules = replace(affinity.node_affinity, required=NodeSelector((term,)))
    return pod.with_spec(affinity=replace(affinity, node_affinity=rules))


def unpin_from_node(pod: Pod) -> Pod:
    """Remove the required node affinity of the DaemonSet pod `pod`."""
    rules = replace(pod.spec.affinity.node_affinity, required=None)
    return pod.with_spec(affinity=replace(pod.spec.affinity, node_affinity=rules))


def get_pinned_node(pod: Pod) -> str | None:
    """Return the name of the node that the DaemonSet pod `pod` is pinned or bound to."""
    match pod.spec.affinity.node_affinity.required:
        case NodeSelector((NodeSelectorTerm((), (Requirement("metadata.name", "In", (node,)),)),)):
            return node
    return pod.spec.node_name or None


def is_default_toleration(toleration: Toleration, pod: Pod) -> bool:
    """Return True if the DaemonSet controller or the API server adds `toleration` to `pod`."""
    if toleration.toleration_seconds == _DEFAULT_TOLERATION_SECONDS:
        return replace(toleration, toleration_seconds=None) in _DAEMON_TOLERATIONS
    return is_daemon_pod(pod) and toleration in (*_DAEMON_TOLERATIONS, _HOST_NETWORK_TOLERATION)


def is_daemon_pod(pod: Pod) -> bool:
    return pod.metadata.controller is not None and pod.metadata.controller.kind == "DaemonSet"


def is_daemon_or_static_pod(pod: Pod) -> bool:
    """Return True if `pod` is recreated on the same node as soon as it is deleted."""
    return is_daemon_pod(pod) or is_static_pod(pod)


def is_static_pod(pod: Pod) -> bool:
    return pod.metadata.controller is not None and pod.metadata.controller.kind == "Node"


def get_required_node(pod: Pod) -> str | None:
    """Return the pinned node of a DaemonSet pod, or the `nodeName` of any other pod."""
    return get_pinned_node(pod) if is_daemon_pod(pod) else pod.spec.node_name or None


def build_claims(pod: Pod, owner: Workload | None) -> Iterator[PersistentVolumeClaim]:
    """Yield the claims that controllers create for `pod`: StatefulSet and ephemeral claims."""

    def build_claim(
        name: str, template: ClaimTemplate, **overrides: object
    ) -> PersistentVolumeClaim:
        metadata = replace(template.metadata, name=name, namespace=pod.namespace, **overrides)
        return PersistentVolumeClaim(metadata=metadata, spec=template.spec)

    for template in owner.workload_spec.volume_claim_templates if owner else ():
        yield build_claim(f"{template.metadata.name}-{pod.name}", template)
    for volume in pod.spec.volumes:
        if volume.ephemeral and (inline := volume.ephemeral.volume_claim_template):
            yield build_claim(
                f"{pod.name}-{volume.name}", inline, owner_references=build_owner_references(pod)
            )


def compute_replica_key(pod: Pod) -> bytes:
    """Return a key shared by pods that are equivalent for admission and scheduling, on any node."""
    meta, volumes = pod.metadata, pod.spec.volumes
    # Each pod's token volume has a random name, and an ephemeral claim is named after its pod.
    disks = [(i, volume) for i, volume in enumerate(volumes) if volume.is_storage]
    claim_prefix = pod.name if any(volume.ephemeral for volume in volumes) else ""
    spec = strip_mounts(replace(pod.spec, node_name="", volumes=()))
    identity = pod.namespace, claim_prefix, meta.labels or None, meta.controller, meta.provenance
    status = pod.status.nominated_node_name, pod.status.resource_claim_statuses
    return _encode((identity, spec, disks, status, pod.is_terminating))
