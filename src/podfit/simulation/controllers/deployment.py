"""The Deployment controller, which scales the new ReplicaSet up and the old ones down."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Self

from podfit.kube import revisions
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Deployment, ReplicaSet, Workload
from podfit.kube.revisions import Revision
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.scheduler.cluster import Cluster
from podfit.simulation.api_server import ApiServer
from podfit.simulation.controllers.base import (
    Controller,
    find_attach_failure,
    resolve_int_or_percent,
)
from podfit.simulation.controllers.replica_set import ReplicaSetController
from podfit.simulation.failure_reasons import MinAvailableReached, ReplacementFailure, RolloutPaused
from podfit.simulation.log import PodLogEntry


def compute_rolling_limits(workload: Workload) -> tuple[int, int]:
    """Return `maxSurge` and `maxUnavailable` as pod counts."""
    rolling, replicas = (
        workload.workload_spec.strategy.rolling_update,
        max(workload.workload_spec.replicas, 0),
    )
    surge = resolve_int_or_percent(rolling.max_surge, "25%", replicas, round_up=True)
    unavailable = resolve_int_or_percent(rolling.max_unavailable, "25%", replicas, round_up=False)
    return surge, min(unavailable if surge or unavailable else 1, replicas)


class DeploymentController(Controller):
    def __init__(self, pods: Iterable[Pod], revision: Revision, store: ObjectStore) -> None:
        super().__init__(pods, revision)
        siblings = defaultdict(list)
        for pod in self.pods.values():
            siblings[owners.get_direct_owner(pod)].append(pod)
        has_several = len(siblings) > 1
        self._replica_sets: dict[Ref | None, ReplicaSetController] = {
            ref: ReplicaSetController(
                owned_pods,
                revisions.infer_running_revision(owned_pods, store) if has_several else revision,
            )
            for ref, owned_pods in siblings.items()
        }
        """The ReplicaSet controllers, oldest first."""
        self._newest_ref: Ref | None = None
        self._input_store = store

    @property
    def desired_replicas(self) -> int:
        if self.workload:
            return max(self.workload.workload_spec.replicas, 0)
        return sum(replica_set.replicas for replica_set in self._replica_sets.values())

    @property
    def is_paused(self) -> bool:
        return bool(self.workload and self.workload.workload_spec.paused)

    def apply(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        previous = self.workload or self._input_store.get(
            Deployment, workload.name, workload.namespace
        )
        super().apply(workload, revision, api)
        assert revision.owner, "an applied revision has its template"
        self._newest_ref = revision.owner.ref
        self._replica_sets.setdefault(
            self._newest_ref, ReplicaSetController((), revision)
        ).revision = revision
        self._apply_replica_count(workload, previous)

    def _apply_replica_count(self, workload: Workload, previous: Workload | None) -> None:
        """Scale the existing ReplicaSets. This precedes a rollout, and happens even if paused."""
        active_sets = [rs for rs in self._replica_sets.values() if rs.replicas]
        new_set, desired = self._replica_sets[self._newest_ref], self.desired_replicas
        if len(active_sets) == 1:
            active_sets[0].replicas = desired
        elif not active_sets:
            if self.is_paused and (latest_set := self._find_latest_replica_set(workload)):
                latest_set.replicas = desired
        elif previous and (self.is_paused or previous.workload_spec.replicas != desired):
            if new_set.replicas == desired == sum(pod.is_ready for pod in new_set.pods.values()):
                for replica_set in active_sets:
                    replica_set.replicas = desired if replica_set is new_set else 0
            elif workload.workload_spec.strategy.type != "Recreate":
                _scale_proportionally(
                    active_sets, _compute_max_replicas(previous), _compute_max_replicas(workload)
                )

    def _find_latest_replica_set(self, workload: Workload) -> ReplicaSetController | None:
        """Return the input's ReplicaSet with the template of `workload`, or else its newest."""
        store = self._input_store
        if self._newest_ref and store.find(self._newest_ref):
            return self._replica_sets[self._newest_ref]
        latest = max(
            (
                replica_set
                for replica_set in store.iter_objects(ReplicaSet, workload.namespace)
                if owners.get_direct_owner(replica_set) == workload.ref
            ),
            key=lambda replica_set: replica_set.metadata.creation_timestamp or "",
            default=None,
        )
        if not latest:
            return None
        revision = Revision(latest.labels.get(owners.TEMPLATE_HASH_LABEL, ""), latest)
        return self._replica_sets.setdefault(latest.ref, ReplicaSetController((), revision))

    def resume(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        super().resume(workload, revision, api)
        for ref, replica_set in self._replica_sets.items():
            live = ref and api.cluster.store.get(ReplicaSet, ref.name, ref.namespace)
            replica_set.replicas = (
                live.spec.replicas if live else len(replica_set.list_active_pods())
            )

    def observe(self, entry: PodLogEntry, api: ApiServer) -> None:
        super().observe(entry, api)
        if replica_set := self._replica_sets.get(owners.get_direct_owner(entry.pod)):
            replica_set.observe(entry, api)

    def fork(self) -> Self:
        fork = super().fork()
        fork._replica_sets = {
            ref: replica_set.fork() for ref, replica_set in self._replica_sets.items()
        }
        return fork

    def is_current(self, pod: Pod) -> bool:
        return owners.get_direct_owner(pod) == self._newest_ref

    def sync(self, api: ApiServer) -> None:
        while not self._scale_replica_sets(api) and self._advance_rollout():
            pass
        rejections = (
            replica_set.rejected_attempt for replica_set in reversed(self._replica_sets.values())
        )
        self.rejected_attempt = next(filter(None, rejections), None)

    def _scale_replica_sets(self, api: ApiServer) -> bool:
        return any(
            replica_set.scale(api, self.pods.values())
            for replica_set in self._replica_sets.values()
        )

    def _advance_rollout(self) -> bool:
        """Perform one rollout step. Return True if it changed the replicas of a ReplicaSet."""
        if not self.workload or self.is_paused:
            return False
        new_set = self._replica_sets[self._newest_ref]
        old_sets = [
            replica_set for replica_set in self._replica_sets.values() if replica_set is not new_set
        ]
        previous_replicas = [replica_set.replicas for replica_set in self._replica_sets.values()]
        if self.workload.workload_spec.strategy.type == "Recreate":
            for replica_set in old_sets:
                replica_set.replicas = 0
            if not any(replica_set.pods for replica_set in old_sets):
                new_set.replicas = self.desired_replicas
        elif self.workload.provenance.second_set:
            new_set.replicas = self.desired_replicas
            for replica_set in (
                old_sets if len(new_set.list_running_pods()) >= self.desired_replicas else ()
            ):
                replica_set.replicas = 0
        else:
            surge, unavailable = compute_rolling_limits(self.workload)
            headroom = max(self.desired_replicas + surge - sum(previous_replicas), 0)
            if (
                replicas := min(new_set.replicas + headroom, self.desired_replicas)
            ) != new_set.replicas:
                new_set.replicas = replicas
            else:
                _scale_down(old_sets, new_set, self.desired_replicas - unavailable)
        return previous_replicas != [
            replica_set.replicas for replica_set in self._replica_sets.values()
        ]

    def find_blocker(self, cluster: Cluster) -> ReplacementFailure | None:
        if self.is_paused and (self.list_outdated_pods() or not self.pods):
            return super().find_blocker(cluster) or RolloutPaused()
        if attach_failure := find_attach_failure(self.pods.values(), cluster):
            return attach_failure
        if self.workload and self.list_outdated_pods() and not self.is_resumed:
            return MinAvailableReached(
                self.desired_replicas - compute_rolling_limits(self.workload)[1]
            )
        return super().find_blocker(cluster)

    def build_replacement(self, pod: Pod, cluster: Cluster) -> tuple[Revision, Pod]:
        return self._replica_sets[owners.get_direct_owner(pod)].build_replacement(pod, cluster)

    def iter_additional_pods(self) -> Iterator[Pod]:
        return self._replica_sets[self._newest_ref].iter_additional_pods()


def _compute_max_replicas(workload: Workload) -> int:
    replicas = workload.workload_spec.replicas
    return replicas + compute_rolling_limits(workload)[0] if replicas > 0 else 0


def _scale_proportionally(
    replica_sets: list[ReplicaSetController], old_max_replicas: int, max_replicas: int
) -> None:
    """Scale `replica_sets`, which are oldest first, to a total of `max_replicas`."""
    total = sum(replica_set.replicas for replica_set in replica_sets)
    remaining = max_replicas - total
    limit = min if remaining > 0 else max
    # Of equally large ReplicaSets, the newer grows first and the older shrinks first.
    by_size = sorted(replica_sets[:: -1 if remaining > 0 else 1], key=lambda rs: -rs.replicas)
    for replica_set in by_size:
        if remaining:
            size = int(replica_set.replicas * max_replicas / (old_max_replicas or total) + 0.5)
            increment = limit(size - replica_set.replicas, remaining)
            replica_set.replicas, remaining = (
                replica_set.replicas + increment,
                remaining - increment,
            )
    by_size[0].replicas = max(by_size[0].replicas + remaining, 0)


def _scale_down(
    old_sets: list[ReplicaSetController], new_set: ReplicaSetController, min_available: int
) -> None:
    """Scale `old_sets` down, unready pods first, keeping `min_available` pods ready."""

    def count_ready(replica_set: ReplicaSetController) -> int:
        return sum(pod.is_ready for pod in replica_set.pods.values())

    new_ready, old_ready = count_ready(new_set), list(map(count_ready, old_sets))
    removable = sum(replica_set.replicas for replica_set in old_sets) + new_ready - min_available
    if removable <= 0:
        return
    for replica_set, available in zip(old_sets, old_ready, strict=True):
        unready = min(max(replica_set.replicas - available, 0), removable)
        replica_set.replicas, removable = replica_set.replicas - unready, removable - unready
    removable = max(sum(old_ready) + new_ready - min_available, 0)
    for replica_set in old_sets:
        decrement = min(replica_set.replicas, removable)
        replica_set.replicas, removable = replica_set.replicas - decrement, removable - decrement
