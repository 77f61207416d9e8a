"""Hints about claims that cannot be bound and volumes that cannot be reached."""

from collections.abc import Iterator
from operator import attrgetter

from podfit.diagnosis import observed_status
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.edits.storage import is_from_claim_template
from podfit.fixes.hint import Hint
from podfit.fixes.hints.agents import build_diagnostic_command, describe_state, find_agent_pod
from podfit.fixes.recreation import build_backup, build_deletion
from podfit.formatting import format_list
from podfit.kube.admission.chain import find_default_storage_class
from podfit.kube.commands import build_backup_script, build_kubectl
from podfit.kube.ecosystem import provisioners
from podfit.kube.model.meta import Ref
from podfit.kube.model.node import Node
from podfit.kube.model.storage import PersistentVolumeClaim, StorageClass
from podfit.kube.well_known import find_lifecycle_taint
from podfit.kube.workloads.pod_names import format_claim_name
from podfit.messages import hints as messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import claims, volume_matching
from podfit.scheduler.plugins.volume_binding import VolumeAffinityUnmet

_DEFAULT_CLASS_ANNOTATION = "storageclass.kubernetes.io/is-default-class=true"


def suggest_for_unbound_claim(claim: PersistentVolumeClaim, cluster: Cluster) -> Iterator[Hint]:
    store = cluster.store
    if claim.spec.volume_name:
        return
    if claim.class_name is None and not find_default_storage_class(store):
        yield from _suggest_default_class(claim, cluster)
    elif (
        storage_class := claims.get_storage_class(claim, cluster)
    ) and storage_class.can_provision:
        text = messages.VOLUME_NOT_PROVISIONED.format(
            provisioner=storage_class.provisioner, claim=format_claim_name(claim.name)
        )
        if driver := provisioners.find_missing_driver(storage_class, store):
            yield build_missing_driver_hint(storage_class, driver, cluster)
        elif event_message := observed_status.find_last_message(claim, store):
            command = build_kubectl("describe storageclass", storage_class.name)
            yield Hint(
                "provisioning-failed",
                messages.CLAIM_LAST_EVENT.format(symptom=text, event=event_message),
                command,
            )
        else:
            command = build_kubectl("describe pvc", claim.name, namespace=claim.namespace)
            yield Hint(
                "provisioning-failed", messages.SEE_CLAIM_EVENTS.format(symptom=text), command
            )


def _suggest_default_class(claim: PersistentVolumeClaim, cluster: Cluster) -> Iterator[Hint]:
    store = cluster.store
    if not store.is_kind_complete(StorageClass):
        return
    text = messages.NO_DEFAULT_CLASS.format(claim=format_claim_name(claim.name))
    classes = [
        c
        for c in sorted(store.iter_objects(StorageClass), key=attrgetter("name"))
        if c.can_provision
    ]
    if not classes:
        yield Hint("no-provisioner", messages.INSTALL_PROVISIONER.format(symptom=text))
        return
    usable_classes = [
        storage_class
        for storage_class in classes
        if not provisioners.find_missing_driver(storage_class, store)
    ]
    names = format_list(
        (storage_class.name for storage_class in usable_classes or classes), conjunction="or"
    )
    command = build_kubectl(
        "annotate storageclass --overwrite",
        (usable_classes or classes)[0].name,
        _DEFAULT_CLASS_ANNOTATION,
    )
    yield Hint(
        "no-default-storage-class",
        messages.SET_DEFAULT_CLASS.format(symptom=text, classes=names),
        command,
    )
    if not usable_classes and (driver := provisioners.find_missing_driver(classes[0], store)):
        yield build_missing_driver_hint(classes[0], driver, cluster)


def build_missing_driver_hint(storage_class: StorageClass, driver: str, cluster: Cluster) -> Hint:
    template = (
        messages.DRIVER_MISSING
        if driver == storage_class.provisioner
        else messages.MIGRATED_DRIVER_MISSING
    )
    symptom = template.format(
        storage_class=storage_class.name, driver=driver, provisioner=storage_class.provisioner
    )
    taint_info = find_lifecycle_taint(f"{driver}/agent-not-ready")
    if taint_info and (agent := find_agent_pod(taint_info, set(), cluster)):
        return Hint(
            "csi-driver-missing",
            f"{symptom} {describe_state(agent)}.",
            build_diagnostic_command(agent),
        )
    return Hint(
        "csi-driver-missing",
        messages.DRIVER_NOT_RUNNING.format(symptom=symptom),
        build_kubectl("get csidrivers,daemonsets -A"),
    )


def suggest_for_no_capacity(storage_class: StorageClass, cluster: Cluster) -> Iterator[Hint]:
    if not any(size for size, _ in volume_matching.iter_capacities(storage_class, cluster)):
        yield Hint(
            "no-storage-capacity",
            messages.NO_STORAGE_CAPACITY.format(
                provisioner=storage_class.provisioner, storage_class=storage_class.name
            ),
            build_kubectl("describe storageclass", storage_class.name),
        )


def suggest_for_deleted_node(reason: VolumeAffinityUnmet, query: PodQuery) -> Iterator[Hint]:
    """Yield a hint if the volume's node affinity names only nodes that no longer exist."""
    pod, cluster = query.pod, query.cluster
    requirements = (requirement for term in reason.terms for requirement in term.match_expressions)
    node_requirements = (
        p for p in requirements if p.operator == "In" and provisioners.is_node_identity_key(p.key)
    )
    names = [name for requirement in node_requirements for name in requirement.values]
    is_deleted = cluster.coverage.has_all(Node) and not any(
        map(cluster.nodes.select_by_name, names)
    )
    if not (names and is_deleted):
        return
    text = messages.VOLUME_NODE_GONE.format(
        claim=reason.claim, nodes=format_list(names, conjunction="or")
    )
    if query.exists and is_from_claim_template(pod, reason.volume):
        refs = [Ref("PersistentVolumeClaim", pod.namespace, reason.claim), pod.ref]
        command = build_backup_script([build_backup(refs), build_deletion(refs)])
        yield Hint("volume-node-gone", messages.DELETE_CLAIM_AND_POD.format(symptom=text), command)
    else:
        yield Hint("volume-node-gone", messages.RECREATE_CLAIM.format(symptom=text))
