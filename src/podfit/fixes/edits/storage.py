"""Edits for claims and volumes."""

from collections.abc import Callable, Iterator
from functools import partial

import msgspec

from podfit.diagnosis import typos
from podfit.fixes.edit import (
    Candidate,
    Data,
    Draft,
    Edit,
    Impact,
    InapplicableError,
    Subject,
    ensure_mapping,
    lookup_path,
)
from podfit.fixes.edits import eviction, labels
from podfit.fixes.edits.new_nodes import to_api_manifest
from podfit.fixes.recreation import SAFEGUARDS, build_recreation
from podfit.kube.admission.recreation import find_count_violations
from podfit.kube.commands import Command, build_create_command, build_kubectl
from podfit.kube.ecosystem.provisioners import find_missing_driver
from podfit.kube.model.meta import HOSTNAME_LABEL, Metadata, Ref, Requirement
from podfit.kube.model.pod import Pod
from podfit.kube.model.storage import (
    ClaimResources,
    ClaimSpec,
    PersistentVolume,
    PersistentVolumeClaim,
    StorageClass,
)
from podfit.kube.quantity import format_quantity, to_scheduler_units
from podfit.kube.selectors import Selector
from podfit.kube.workloads.pod_names import format_claim_name
from podfit.messages import edits as messages
from podfit.results import harms
from podfit.results.changes import Risk
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins import claims, node_affinity
from podfit.scheduler.plugins.claims import ClaimMissing, ClaimUnbound
from podfit.scheduler.plugins.volume_binding import (
    InsufficientStorageCapacity,
    NoVolume,
    VolumeAffinityUnmet,
)
from podfit.scheduler.plugins.volume_provisioning import build_placeholder_volume
from podfit.scheduler.plugins.volume_zone import VolumeZoneMismatch


def _build_create_command(data: Data) -> Command:
    return build_create_command({key: value for key, value in data.items() if key != "status"})


def _mutate_volume(name: str, change: Callable[[Data], object], draft: Draft) -> None:
    raw_volumes = [
        volume for volume in draft.spec.get("volumes") or () if volume.get("name") == name
    ]
    if not raw_volumes:
        raise InapplicableError
    change(raw_volumes[0])


def is_from_claim_template(pod: Pod, index: int) -> bool:
    volume, owner = pod.spec.volumes[index], pod.metadata.controller
    source = volume.persistent_volume_claim
    has_template_name = source and source.claim_name == f"{volume.name}-{pod.name}"
    return bool(owner and owner.kind == "StatefulSet" and has_template_name)


def propose_for_unusable_volume(reason: Reason, candidate: Candidate) -> Iterator[Edit]:
    match reason.path:
        case (_, _, int(index)):
            name = candidate.query.pod.spec.volumes[index].name
        case _:
            return

    def use_empty_dir(volume: Data) -> None:
        volume.clear()
        volume.update(name=name, emptyDir={})

    # A StatefulSet's claim template overrides any volume of that name in its pod template.
    if not is_from_claim_template(candidate.query.pod, index):
        yield Edit(
            messages.USE_EMPTY_DIR.format(volume=name),
            Subject("volume-source", name),
            "weakens",
            partial(_mutate_volume, name, use_empty_dir),
            messages.DISK_LOST,
            weight=6,
            drastic=True,
            harms=[harms.DATA_LOSS],
            workaround=True,
        )
    if reason.is_resolvable:
        yield from eviction.propose_for_blocking_pods(reason, candidate)


def _list_provisioning_classes(candidate: Candidate) -> list[StorageClass]:
    """Return the StorageClasses that provision volumes, the preferred one first."""
    classes = (c for c in candidate.cluster.store.iter_objects(StorageClass) if c.can_provision)
    return sorted(
        classes, key=lambda c: (not c.is_default, not c.is_wait_for_first_consumer, c.name)
    )


def _create_bound_volume(draft: Draft, claim: Ref, volume: Data) -> None:
    """Create `volume`, and bind it to `claim` as the volume controller would."""
    name = volume["metadata"]["name"]
    bound_spec = {**volume["spec"], "claimRef": {"namespace": claim.namespace, "name": claim.name}}
    draft.create(
        Ref("PersistentVolume", "", name),
        {**volume, "spec": bound_spec, "status": {"phase": "Bound"}},
    )
    _mark_bound(draft, claim, name)


def _mark_bound(draft: Draft, claim: Ref, volume_name: str) -> None:
    raw_claim = draft.get_mutable(claim)
    ensure_mapping(raw_claim, "spec")["volumeName"] = volume_name
    ensure_mapping(raw_claim, "metadata", "annotations")["pv.kubernetes.io/bind-completed"] = "yes"
    ensure_mapping(raw_claim, "status")["phase"] = "Bound"


def _provision_volume(
    draft: Draft, claim: PersistentVolumeClaim, storage_class: StorageClass
) -> None:
    if not storage_class.is_wait_for_first_consumer:
        _create_bound_volume(
            draft, claim.ref, to_api_manifest(build_placeholder_volume(claim, storage_class))
        )


def propose_for_missing_claim(reason: ClaimMissing, candidate: Candidate) -> Iterator[Edit]:
    pod = candidate.query.pod
    volume = pod.spec.volumes[reason.volume].name

    def set_claim_name(name: str, raw_volume: Data) -> None:
        ensure_mapping(raw_volume, "persistentVolumeClaim")["claimName"] = name

    def create_claim(
        claim: PersistentVolumeClaim, storage_class: StorageClass, draft: Draft
    ) -> None:
        draft.create(claim.ref, to_api_manifest(claim))
        _provision_volume(draft, claim, storage_class)

    yield from propose_for_unusable_volume(reason, candidate)
    if reason.ephemeral:
        return
    for name in sorted(
        c.name for c in candidate.cluster.store.iter_objects(PersistentVolumeClaim, pod.namespace)
    ):
        if typos.is_name_typo(reason.claim, name):
            summary = messages.CORRECT_CLAIM_NAME.format(corrected=name, original=reason.claim)
            yield Edit(
                summary,
                Subject("claim-name", volume),
                "safe",
                partial(_mutate_volume, volume, partial(set_claim_name, name)),
            )
    for preferred_class in _list_provisioning_classes(candidate)[:1]:
        spec = ClaimSpec(
            ("ReadWriteOnce",),
            ClaimResources({"storage": "1Gi"}),
            storage_class_name=preferred_class.name,
        )
        claim = PersistentVolumeClaim(
            metadata=Metadata(reason.claim, namespace=pod.namespace), spec=spec
        )
        yield Edit(
            messages.CREATE_CLAIM.format(
                claim=reason.claim_label, storage_class=preferred_class.name
            ),
            Subject("claim", reason.claim),
            "cluster",
            partial(create_claim, claim, preferred_class),
            messages.CLAIM_SIZE_IS_PLACEHOLDER,
            [_build_create_command(to_api_manifest(claim))],
            weight=2,
        )


def _find_claim_template(draft: Draft, volume: str) -> Data | None:
    """Return the claim template for `volume` in the draft, or None."""
    templates = [
        t
        for t in lookup_path(draft.root, "spec", "volumeClaimTemplates") or ()
        if lookup_path(t, "metadata", "name") == volume
    ]
    templates += [
        lookup_path(v, "ephemeral", "volumeClaimTemplate")
        for v in draft.spec.get("volumes") or ()
        if v.get("name") == volume
    ]
    return next(filter(None, templates), None)


def _propose_other_class(
    claim: PersistentVolumeClaim, volume: str, candidate: Candidate
) -> Iterator[Edit]:
    def set_storage_class(new_class: StorageClass, draft: Draft) -> None:
        if template := None if claim.is_stored else _find_claim_template(draft, volume):
            ensure_mapping(template, "spec")["storageClassName"] = new_class.name
        else:
            ensure_mapping(draft.get_mutable(claim.ref), "spec")["storageClassName"] = (
                new_class.name
            )
            _provision_volume(draft, claim, new_class)

    old_name = claim.class_name or ""
    is_unknown_class = not candidate.cluster.store.get(StorageClass, old_name)
    other_classes = [
        storage_class
        for storage_class in _list_provisioning_classes(candidate)
        if storage_class.name != old_name
        and not find_missing_driver(storage_class, candidate.cluster.store)
    ]
    typo_matches = [
        storage_class
        for storage_class in other_classes
        if is_unknown_class and typos.is_typo(old_name, storage_class.name)
    ]
    for rank, storage_class in enumerate(typo_matches or other_classes[:2]):
        commands, tradeoff = (
            [],
            messages.CLASS_IS_IMMUTABLE,
        )
        if claim.class_name is None:
            patch = msgspec.json.encode({"spec": {"storageClassName": storage_class.name}}).decode()
            commands, tradeoff = (
                [
                    build_kubectl(
                        "patch pvc", claim.name, namespace=claim.namespace, flags=["-p", patch]
                    )
                ],
                "",
            )
        elif claim.is_stored and not claim.metadata.controller:
            store = candidate.cluster.store
            if any(find_count_violations(claim.ref, store, deleted_count=1)):
                continue
            class_patch = {"spec": {"storageClassName": storage_class.name}}
            commands = [build_recreation(claim.ref, [class_patch], store)]
            tradeoff = " ".join([tradeoff, messages.NO_DATA_LOST, SAFEGUARDS])
        summary = messages.SET_STORAGE_CLASS.format(
            claim=format_claim_name(claim.name), storage_class=storage_class.name
        )
        risk: Risk = "safe" if typo_matches else "cluster"
        yield Edit(
            summary,
            Subject("claim", claim.name),
            risk,
            partial(set_storage_class, storage_class),
            tradeoff,
            commands,
            weight=(1 if is_unknown_class else 2.5) + rank / 4,
        )


def _propose_local_volume(claim: PersistentVolumeClaim, candidate: Candidate) -> Iterator[Edit]:
    if not (host := candidate.node.labels.get(HOSTNAME_LABEL)):
        return
    name = claim.spec.volume_name or f"{claim.namespace}-{claim.name}"
    if candidate.cluster.store.get(PersistentVolume, name):
        return
    size = format_quantity("storage", to_scheduler_units("storage", claim.size_millibytes))
    requirements = (
        Selector.from_label_selector(claim.spec.selector).requirements
        if claim.spec.selector
        else ()
    )
    volume_labels = {
        requirement.key: requirement.values[0]
        for requirement in requirements
        if requirement.operator == "In" and requirement.values
    }
    term = {"matchExpressions": [{"key": HOSTNAME_LABEL, "operator": "In", "values": [host]}]}
    path = f"/mnt/{name}"
    volume: Data = {
        "apiVersion": "v1",
        "kind": "PersistentVolume",
        "metadata": {"name": name} | ({"labels": volume_labels} if volume_labels else {}),
        "spec": {
            "capacity": {"storage": size},
            "accessModes": [*claim.spec.access_modes],
            "volumeMode": claim.spec.volume_mode,
            "storageClassName": claim.class_name or "",
            "local": {"path": path},
            "nodeAffinity": {"required": {"nodeSelectorTerms": [term]}},
        },
        "status": {"phase": "Available"},
    }

    def create_volume(draft: Draft) -> None:
        if claims.is_binding_delayed(claim, candidate.cluster):
            draft.create(Ref("PersistentVolume", "", name), volume)
        else:
            _create_bound_volume(draft, claim.ref, volume)

    summary = messages.CREATE_VOLUME_OF_CLASS if claim.class_name else messages.CREATE_VOLUME
    yield Edit(
        summary.format(
            size=size,
            storage_class=claim.class_name,
            node=candidate.node.name,
            claim=format_claim_name(claim.name),
        ),
        Subject("claim-volume", claim.name),
        "cluster",
        create_volume,
        messages.LOCAL_PATH_REQUIRED.format(path=path),
        [_build_create_command(volume)],
        weight=2,
        workaround=any(
            claim.class_name in (None, c.name) for c in _list_provisioning_classes(candidate)
        ),
    )


def _propose_volume_rebind(claim: PersistentVolumeClaim, candidate: Candidate) -> Iterator[Edit]:
    """Yield edits that rebind a Released volume, whose `claimRef` has a deleted claim's uid."""

    def is_intended_volume(volume: PersistentVolume) -> bool:
        if claim.spec.volume_name:
            return volume.name == claim.spec.volume_name
        old_ref = volume.spec.claim_ref
        return bool(old_ref and (old_ref.namespace, old_ref.name) == (claim.namespace, claim.name))

    def is_compatible(volume: PersistentVolume) -> bool:
        has_modes = {*claim.spec.access_modes} <= {*volume.spec.access_modes}
        class_and_mode = volume.class_name, volume.spec.volume_mode
        is_same_type = class_and_mode == (claim.class_name or "", claim.spec.volume_mode)
        return has_modes and is_same_type and volume.size_millibytes >= claim.size_millibytes

    def rebind_volume(volume: PersistentVolume, draft: Draft) -> None:
        raw_volume = draft.get_mutable(volume.ref)
        ensure_mapping(raw_volume, "spec")["claimRef"] = claim_ref
        is_delayed = claims.is_binding_delayed(claim, candidate.cluster)
        ensure_mapping(raw_volume, "status")["phase"] = "Available" if is_delayed else "Bound"
        if not is_delayed:
            _mark_bound(draft, claim.ref, volume.name)

    claim_ref = {"namespace": claim.namespace, "name": claim.name}
    patch = {"spec": {"claimRef": {**claim_ref, "uid": None, "resourceVersion": None}}}
    patch_json = msgspec.json.encode(patch).decode()
    for volume in candidate.cluster.store.iter_objects(PersistentVolume):
        is_released = volume.status.phase == "Released" and not volume.metadata.deletion_timestamp
        if is_released and is_intended_volume(volume) and is_compatible(volume):
            yield Edit(
                messages.REBIND_VOLUME.format(volume=volume.name, claim=claim.name),
                Subject("claim-volume", claim.name),
                "cluster",
                partial(rebind_volume, volume),
                messages.OLD_DATA_REUSED,
                [build_kubectl("patch --type=merge -p", patch_json, f"pv/{volume.name}")],
                impact=Impact.CORRECTION,
            )


def propose_for_unbound_claim(
    reason: ClaimUnbound | NoVolume | InsufficientStorageCapacity, candidate: Candidate
) -> Iterator[Edit]:
    pod = candidate.query.pod
    claim = candidate.cluster.store.get(PersistentVolumeClaim, reason.claim, pod.namespace)
    assert claim, "reason.claim must exist in the store"
    yield from _propose_volume_rebind(claim, candidate)
    if not claim.spec.volume_name:
        yield from _propose_other_class(claim, pod.spec.volumes[reason.volume].name, candidate)
    yield from _propose_local_volume(claim, candidate)
    yield from propose_for_unusable_volume(reason, candidate)


def propose_for_unreachable_volume(
    reason: VolumeAffinityUnmet | VolumeZoneMismatch, candidate: Candidate
) -> Iterator[Edit]:
    """Yield edits for a volume that the node cannot reach, such as a new node in its zone."""
    if candidate.is_new and isinstance(reason, VolumeZoneMismatch):
        yield from labels.propose_labels_for_requirements(
            candidate, [Requirement(reason.key, "In", reason.zones)]
        )
    elif candidate.is_new and isinstance(reason, VolumeAffinityUnmet) and reason.terms:
        yield from labels.propose_labels_for_requirements(
            candidate, node_affinity.list_unmet_requirements(reason.terms[0], candidate.node)
        )
    yield from propose_for_unusable_volume(reason, candidate)
