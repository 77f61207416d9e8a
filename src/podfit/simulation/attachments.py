"""Conflicts over a ReadWriteOnce disk, which is attached to one node at a time.

The scheduler does not check this, so a pod on a second node is scheduled and does not start.
"""

from collections.abc import Iterator
from typing import NamedTuple

from podfit.kube.ecosystem import provisioners
from podfit.kube.model.pod import Condition, Pod
from podfit.kube.model.storage import CSIDriver, PersistentVolume
from podfit.kube.store.missing_inputs import GET_STORAGE, MissingInput, MissingInputs
from podfit.kube.store.object_store import ObjectStore
from podfit.messages import changes as messages
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import claims

ATTACH_FAILED = Condition("Ready", "False", "FailedAttachVolume")
"""The only condition of a simulated pod that waits for a disk."""


class AttachConflict(NamedTuple):
    claim: str
    node: str
    """The node that the claim's volume is attached to."""
    is_certain: bool
    """False if the input does not show whether the volume's driver attaches."""


def is_waiting_for_attach(pod: Pod) -> bool:
    return ATTACH_FAILED in pod.status.conditions


def can_attach_volumes(pod: Pod, cluster: Cluster, missing: MissingInputs) -> bool:
    """Return True if the bound `pod` can start. An uncertain conflict is added to `missing`."""
    conflicts = list(iter_attach_conflicts(pod, cluster))
    if any(conflict.is_certain for conflict in conflicts):
        return False
    missing.update(
        MissingInput(messages.ATTACH_UNKNOWN.format(claim=conflict.claim), GET_STORAGE)
        for conflict in conflicts
    )
    return True


def iter_attach_conflicts(pod: Pod, cluster: Cluster) -> Iterator[AttachConflict]:
    """Yield the single-node volumes of the bound `pod` that another node has attached."""
    for use in claims.iter_claim_volumes(pod, cluster):
        volume = use.claim and claims.get_bound_volume(use.claim, cluster)
        if not volume or _allows_multi_attach(volume):
            continue
        if (requires_attach := _requires_attach(volume, cluster.store)) is False:
            continue
        users = cluster.pods.by_storage.get((pod.namespace, use.name), ())
        holders = [p for p in users if p.name != pod.name and not is_waiting_for_attach(p)]
        # An unready pod of the input may itself be waiting for the volume.
        nodes = [p.spec.node_name for p in [p for p in holders if p.is_ready] or holders]
        if nodes and pod.spec.node_name not in nodes:
            yield AttachConflict(use.name, nodes[0], bool(requires_attach))


def _allows_multi_attach(volume: PersistentVolume) -> bool:
    modes = volume.spec.access_modes
    return not modes or "ReadWriteMany" in modes or "ReadOnlyMany" in modes


def _requires_attach(volume: PersistentVolume, store: ObjectStore) -> bool | None:
    """Return whether `volume` is a disk that is attached to a node, or None if that is unknown."""
    if not volume.spec.csi:
        return bool(volume.spec.get_disk())
    name = provisioners.get_csi_driver(volume.spec.csi.driver)
    if not name or provisioners.is_file_driver(name):
        return False
    driver = store.get(CSIDriver, name)
    if driver and driver.spec.attach_required is not None:
        return driver.spec.attach_required
    # Kubernetes attaches the volumes of a driver that has no CSIDriver object.
    is_unregistered = not driver and store.is_kind_complete(CSIDriver, "")
    return True if is_unregistered or provisioners.is_disk_driver(name) else None
