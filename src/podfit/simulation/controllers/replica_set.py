"""The controller of ReplicaSets, and of any other owner that maintains a pod count."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Self

from podfit.kube import revisions
from podfit.kube.model import KINDS
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.kube.revisions import Revision
from podfit.kube.workloads.controllers import compute_replica_key, parse_ordinal
from podfit.scheduler.cluster import Cluster
from podfit.simulation.api_server import ApiServer
from podfit.simulation.controllers.base import Controller
from podfit.simulation.log import DeletionReason, PodDeleted, PodLogEntry


class ReplicaSetController(Controller):
    has_rollout = False

    def __init__(self, pods: Iterable[Pod], revision: Revision) -> None:
        super().__init__(pods, revision)
        self.replicas = len(self.list_active_pods())
        self._unreplaced_pods: list[Pod] = []
        """The deleted pods that have not been replaced yet."""

    @property
    def desired_replicas(self) -> int:
        return self.replicas

    def apply(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        super().apply(workload, revision, api)
        self.replicas = max(workload.workload_spec.replicas, 0)

    def observe(self, entry: PodLogEntry, api: ApiServer) -> None:
        if isinstance(entry, PodDeleted) and self._needs_replacement(entry):
            self._unreplaced_pods.append(entry.pod)
        super().observe(entry, api)

    def _needs_replacement(self, deletion: PodDeleted) -> bool:
        return deletion.reason is not DeletionReason.SCALED_DOWN and not deletion.pod.is_terminating

    def fork(self) -> Self:
        fork = super().fork()
        fork._unreplaced_pods = list(self._unreplaced_pods)
        return fork

    def list_active_pods(self) -> list[Pod]:
        return [pod for pod in self.pods.values() if not pod.is_terminating]

    def sync(self, api: ApiServer) -> None:
        self.scale(api, self.pods.values())

    def scale(self, api: ApiServer, related_pods: Iterable[Pod]) -> bool:
        """Return True if a pod was created or deleted.

        `related_pods` are the whole Deployment's.
        """
        self.rejected_attempt = None
        active = self.list_active_pods()
        if (surplus := len(active) - self.replicas) > 0:
            self._delete_pods(api, _select_pods_to_delete(active, surplus, related_pods, api))
            return True
        for created_count in range(-surplus):
            deleted_pod = self._unreplaced_pods[0] if self._unreplaced_pods else None
            revision = self._get_replacement_revision(deleted_pod, api.cluster)
            if not self._create_pod(
                api, revision, revision.build_pod(self._allocate_serial(), deleted_pod), deleted_pod
            ):
                return created_count > 0
            del self._unreplaced_pods[:1]
        return surplus < 0

    def build_replacement(self, pod: Pod, cluster: Cluster) -> tuple[Revision, Pod]:
        revision = self._get_replacement_revision(pod, cluster)
        return revision, revision.build_pod(self._serial, pod)

    def _get_replacement_revision(self, deleted_pod: Pod | None, cluster: Cluster) -> Revision:
        """Return a revision with the fields that admission injected into `deleted_pod`."""
        owner, example = self.revision.owner, self.revision.sample_pod
        if (
            not (deleted_pod and owner and owner.is_stored)
            or deleted_pod is example
            or self.workload
        ):
            return self.revision
        store = cluster.store
        if (
            example
            and _get_injection_key(deleted_pod) == _get_injection_key(example)
            and store.find(owner.ref) is owner
        ):
            return self.revision
        return revisions.infer_running_revision([deleted_pod], store)


def _get_injection_key(pod: Pod) -> object:
    """Return a key that is equal for replicas with the same injected fields."""
    return compute_replica_key(pod), pod.metadata.annotations


def _select_pods_to_delete(
    pods: list[Pod], count: int, related_pods: Iterable[Pod], api: ApiServer
) -> list[Pod]:
    """Return `count` pods: unscheduled first, then unready, then co-located, then newest."""
    pods_per_node = Counter(pod.spec.node_name for pod in related_pods if not pod.is_terminating)

    def get_rank(pod: Pod) -> tuple[bool, bool, int]:
        return bool(pod.spec.node_name), pod.is_ready, -pods_per_node[pod.spec.node_name]

    selected: list[Pod] = []
    newest_first = pods[::-1]
    for (has_node, *_), group in groupby(sorted(newest_first, key=get_rank), get_rank):
        tied_pods, remaining = list(group), count - len(selected)
        selected += api.ties.choose(tied_pods, remaining) if has_node else tied_pods[:remaining]
    return selected


def has_fixed_name(pod: Pod) -> bool:
    owner = pod.metadata.controller
    is_numbered = not pod.metadata.generate_name and parse_ordinal(pod) is not None
    return bool(owner and owner.kind not in KINDS and is_numbered)


class PodSetController(ReplicaSetController):
    def list_active_pods(self) -> list[Pod]:
        """Include terminating pods, whose names a replacement cannot use yet."""
        return list(self.pods.values())
