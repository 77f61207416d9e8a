"""The StatefulSet controller, whose pods have fixed names and start in order by default."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload, WorkloadSpec
from podfit.kube.revisions import Revision
from podfit.kube.workloads import controllers, owners
from podfit.scheduler.cluster import Cluster
from podfit.simulation.api_server import ApiServer
from podfit.simulation.controllers.base import Controller
from podfit.simulation.failure_reasons import ReplacementFailure, WaitsForPod
from podfit.simulation.log import PodDeleted, PodLogEntry


class StatefulSetController(Controller):
    def __init__(
        self, ref: Ref, pods: Iterable[Pod], revision: Revision, body: WorkloadSpec
    ) -> None:
        super().__init__(pods, revision)
        self._name, self._body = ref.name, body
        ordinals = map(controllers.parse_ordinal, self.pods.values())
        self._ordinals: Sequence[int] = sorted(n for n in ordinals if n is not None)
        self._deleted_pods: dict[str, Pod] = {}
        self._input_revision = revision

    @property
    def desired_replicas(self) -> int:
        return len(self._ordinals)

    @property
    def _is_ordered(self) -> bool:
        return self._body.pod_management_policy != "Parallel"

    @property
    def _partition_ordinal(self) -> int:
        """The lowest ordinal that a rollout updates."""
        return self._body.ordinals.start + self._body.update_strategy.rolling_update.partition

    def apply(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        super().apply(workload, revision, api)
        self._body, start = workload.workload_spec, workload.workload_spec.ordinals.start
        self._ordinals = range(start, start + max(workload.workload_spec.replicas, 0))

    def observe(self, entry: PodLogEntry, api: ApiServer) -> None:
        super().observe(entry, api)
        if isinstance(entry, PodDeleted):
            self._deleted_pods[entry.pod.name] = entry.pod

    def fork(self) -> Self:
        fork = super().fork()
        fork._deleted_pods = dict(self._deleted_pods)
        return fork

    def list_outdated_pods(self) -> list[Pod]:
        partition = self._partition_ordinal
        return [
            pod
            for pod in super().list_outdated_pods()
            if (controllers.parse_ordinal(pod) or 0) >= partition
        ]

    def sync(self, api: ApiServer) -> None:
        self.rejected_attempt, is_created = None, False
        for ordinal in self._ordinals:
            if not (pod := self._get_pod(ordinal)):
                deleted_pod = self._deleted_pods.get(f"{self._name}-{ordinal}")
                is_created = self._create_pod(
                    api, *self._build_pod(ordinal, deleted_pod), deleted_pod
                )
                if self._is_ordered or not is_created:
                    return
            elif self._is_ordered and not pod.is_ready:
                return
        if self.workload and not is_created:
            self._advance_rollout(api)

    def _advance_rollout(self, api: ApiServer) -> None:
        """Delete the next surplus or outdated pod. With OnDelete, this simulates the operator."""
        names = {f"{self._name}-{ordinal}" for ordinal in self._ordinals}
        surplus = [p for name, p in self.pods.items() if name not in names and not p.is_terminating]
        if surplus:
            self._delete_pods(api, surplus)
        elif (
            self._replaces_old_pods
            and (pod := self._find_pod_to_update())
            and not self.is_current(pod)
        ):
            self._delete_pods(api, [pod])

    def _find_pod_to_update(self) -> Pod | None:
        """Return the outdated or unready pod with the highest ordinal."""
        candidates = (
            self._get_pod(n) for n in reversed(self._ordinals) if n >= self._partition_ordinal
        )
        return next((p for p in candidates if p and not (p.is_ready and self.is_current(p))), None)

    def find_blocker(self, cluster: Cluster) -> ReplacementFailure | None:
        unready = (pod for pod in map(self._get_pod, self._ordinals) if pod and not pod.is_ready)
        pod = next(unready, None) if self._is_ordered else self._find_pod_to_update()
        return super().find_blocker(cluster) or (WaitsForPod(pod) if pod else None)

    def would_replace(self, pod: Pod, api: ApiServer) -> bool:
        ordinal = controllers.parse_ordinal(pod) or 0
        earlier = (self._get_pod(n) for n in self._ordinals if n < ordinal)
        return not self._is_ordered or all(other and other.is_ready for other in earlier)

    def build_replacement(self, pod: Pod, cluster: Cluster) -> tuple[Revision, Pod]:
        return self._build_pod(controllers.parse_ordinal(pod) or 0, pod)

    def iter_additional_pods(self) -> Iterator[Pod]:
        ordinals = itertools.count(self._body.ordinals.start + self.desired_replicas)
        return map(self.revision.build_pod, ordinals)

    def _get_pod(self, ordinal: int) -> Pod | None:
        return self.pods.get(f"{self._name}-{ordinal}")

    def _build_pod(self, ordinal: int, deleted_pod: Pod | None) -> tuple[Revision, Pod]:
        revision = self.revision
        if deleted_pod and ordinal < self._partition_ordinal and not self.is_current(deleted_pod):
            revision = Revision(owners.get_revision_hash(deleted_pod), None, deleted_pod)
        elif not deleted_pod and ordinal < self._partition_ordinal and self._input_revision.owner:
            revision = self._input_revision
        return revision, revision.build_pod(ordinal, deleted_pod)
