"""Lookup of a pod's owning workload, and of a workload's pods."""

from collections import defaultdict
from collections.abc import Iterable

from podfit.kube.model.meta import KubeObject, OwnerReference, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.scaling import HorizontalPodAutoscaler, ScaledObject, Scaler
from podfit.kube.model.workload import Job, ReplicaSet
from podfit.kube.store.object_store import ObjectStore

TEMPLATE_HASH_LABEL = "pod-template-hash"
REVISION_HASH_LABEL = "controller-revision-hash"
# For each kind that creates ReplicaSets, the label whose value is their name suffix.
HASH_LABELS = {"Deployment": TEMPLATE_HASH_LABEL, "Rollout": "rollouts-pod-template-hash"}


def get_revision_hash(pod: Pod) -> str:
    return pod.labels.get(TEMPLATE_HASH_LABEL) or pod.labels.get(REVISION_HASH_LABEL, "")


def get_direct_owner(obj: KubeObject) -> Ref | None:
    controller = obj.metadata.controller
    return Ref(controller.kind, obj.namespace, controller.name) if controller else None


def get_owner(obj: KubeObject, store: ObjectStore) -> Ref | None:
    """Return the top-level controller of `obj`, even if it is missing from `store`."""
    ref = get_direct_owner(obj)
    if not ref or ref.kind not in ("ReplicaSet", "Job"):
        return ref
    if owner_object := store.find(ref):
        return get_direct_owner(owner_object) or ref
    return infer_owner(obj)


def infer_owner(obj: KubeObject) -> Ref | None:
    """Return the top-level controller of `obj`, as far as its own metadata shows it."""
    if not (ref := get_direct_owner(obj)):
        return None
    for kind, label in reversed(HASH_LABELS.items()) if ref.kind == "ReplicaSet" else ():
        if ref.name.endswith(suffix := f"-{obj.labels.get(label)}"):
            return Ref(kind, ref.namespace, ref.name.removesuffix(suffix))
    return ref


def get_display_owner(pod: Pod, store: ObjectStore) -> Ref | None:
    """Return the top-level controller of `pod`, as named in reports."""
    ref = get_owner(pod, store)
    owner_object = ref and store.find(ref)
    return owner_object.display_ref if owner_object else ref


def list_owned_pods(owner: Ref, store: ObjectStore) -> list[Pod]:
    """Return the unfinished pods of the direct or top-level `owner`, oldest first."""
    pods = store.get_index(_PodsByOwner, Pod, ReplicaSet, Job).get_pods(owner)
    return sorted(pods, key=lambda pod: (pod.metadata.creation_timestamp or "", pod.name))


def group_by_owner(pods: Iterable[Pod]) -> Iterable[list[Pod]]:
    """Group `pods`, which must be in one namespace, by their owner references."""
    groups: dict[tuple[OwnerReference, ...], list[Pod]] = defaultdict(list)
    for pod in pods:
        groups[pod.metadata.owner_references].append(pod)
    return groups.values()


def find_scaler(workload: Ref, store: ObjectStore) -> Scaler | None:
    """Return the scaler of `workload`, preferring a ScaledObject to the HPA that KEDA creates."""
    scalers: tuple[Scaler, ...] = (
        *store.iter_objects(ScaledObject, workload.namespace),
        *store.iter_objects(HorizontalPodAutoscaler, workload.namespace),
    )
    return next((scaler for scaler in scalers if scaler.target == workload), None)


def may_have_scaler(workload: Ref, store: ObjectStore) -> bool:
    """Return True if `workload` has a scaler, or if HPAs were withheld. KEDA acts through one."""
    is_unknown = store.coverage.is_withheld(HorizontalPodAutoscaler, workload.namespace)
    return is_unknown or find_scaler(workload, store) is not None


class _PodsByOwner:
    """An index that is built lazily per namespace, as most queries use only one."""

    def __init__(self, store: ObjectStore) -> None:
        self._store = store
        self._namespaces: dict[str, dict[Ref | None, list[Pod]]] = {}

    def get_pods(self, owner: Ref) -> list[Pod]:
        if owner.namespace not in self._namespaces:
            self._namespaces[owner.namespace] = self._index_namespace(owner.namespace)
        return self._namespaces[owner.namespace].get(owner, [])

    def _index_namespace(self, namespace: str) -> dict[Ref | None, list[Pod]]:
        unfinished = (
            pod for pod in self._store.iter_objects(Pod, namespace) if not pod.is_finished
        )
        pods_by_owner: dict[Ref | None, list[Pod]] = defaultdict(list)
        for pods in group_by_owner(unfinished):
            for owner in {get_direct_owner(pods[0]), get_owner(pods[0], self._store)}:
                pods_by_owner[owner] += pods
        return pods_by_owner
