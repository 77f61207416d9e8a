"""The base class of workload controllers: pod tracking, creation and deletion."""

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Self

from podfit.errors import InputError
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.kube.revisions import Revision
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import PLACEHOLDER_UID
from podfit.scheduler.cluster import Cluster
from podfit.simulation.api_server import ApiServer
from podfit.simulation.attachments import is_waiting_for_attach, iter_attach_conflicts
from podfit.simulation.failure_reasons import (
    NotCreated,
    ReplacementFailure,
    VolumeAttachedElsewhere,
)
from podfit.simulation.log import DeletionReason, PodCreated, PodDeleted, PodLogEntry, PodScheduled
from podfit.simulation.scheduling_attempt import SchedulingAttempt, build_replica_attempt


def resolve_int_or_percent(
    amount: int | str | None, default: int | str, total: int, *, round_up: bool
) -> int:
    """Return `amount` (or `default` if None) as a count. A percentage is relative to `total`."""
    text = str(default if amount is None else amount)
    if not (digits := text.removesuffix("%")).isdecimal() or len(digits) > 10:
        raise InputError(f'"{text[:20]}" is neither a number of pods nor a percentage')
    value = int(digits) * total / 100 if text.endswith("%") else int(digits)
    return math.ceil(value) if round_up else math.floor(value)


def find_attach_failure(pods: Iterable[Pod], cluster: Cluster) -> VolumeAttachedElsewhere | None:
    """Return the failure of the first of `pods` that waits for a disk, if any."""
    for pod in filter(is_waiting_for_attach, pods):
        for conflict in iter_attach_conflicts(pod, cluster):
            if conflict.is_certain:
                return VolumeAttachedElsewhere(conflict.claim, conflict.node)
    return None


class Controller(ABC):
    """A workload controller, which reconciles its actual pods with its desired pods.

    A controller that is built from the input only replaces deleted pods. After a manifest is
    applied to it, it also scales and rolls out.
    """

    has_rollout = True
    """Whether a new template replaces the running pods."""

    def __init__(self, pods: Iterable[Pod], revision: Revision) -> None:
        self.pods = {pod.name: pod for pod in pods}
        self.revision = revision
        """The revision that new pods are created from."""
        self.workload: Workload | None = None
        """The applied manifest, if any."""
        self.is_resumed = False
        """True if the manifest is the cluster's own, so that no operator deletes OnDelete pods."""
        self.rejected_attempt: SchedulingAttempt | None = None
        """The pod creation that admission rejected in the last sync, if any."""
        self._serial = 0

    @property
    @abstractmethod
    def desired_replicas(self) -> int: ...

    @abstractmethod
    def sync(self, api: ApiServer) -> None:
        """Take the next action, if there is one. It is called again after every change."""

    def apply(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        self.workload, self.revision, self.is_resumed = workload, revision, False

    def resume(self, workload: Workload, revision: Revision, api: ApiServer) -> None:
        """Continue the scaling or the rollout that is in progress in the cluster."""
        self.apply(workload, revision, api)
        self.is_resumed = True

    @property
    def _replaces_old_pods(self) -> bool:
        if not self.workload:
            return False
        return not self.is_resumed or self.workload.workload_spec.update_strategy.type != "OnDelete"

    def observe(self, entry: PodLogEntry, api: ApiServer) -> None:
        match entry:
            case PodCreated(pod) | PodScheduled(pod):
                self.pods[pod.name] = pod
            case PodDeleted(pod, is_terminating=True):
                self.pods[pod.name] = api.get_pod(pod.ref) or pod
            case PodDeleted(pod):
                self.pods.pop(pod.name, None)

    def fork(self) -> Self:
        fork = copy.copy(self)
        fork.pods = dict(self.pods)
        return fork

    def list_running_pods(self) -> list[Pod]:
        bound_pods = (pod for pod in self.pods.values() if pod.spec.node_name)
        return [pod for pod in bound_pods if not (pod.is_terminating or is_waiting_for_attach(pod))]

    def list_pending_pods(self) -> list[Pod]:
        return [pod for pod in self.pods.values() if not pod.spec.node_name]

    def is_current(self, pod: Pod) -> bool:
        return not self.has_rollout or owners.get_revision_hash(pod) == self.revision.hash

    def list_outdated_pods(self) -> list[Pod]:
        """Return the pods that a rollout has not replaced yet."""
        return [p for p in self.pods.values() if not (p.is_terminating or self.is_current(p))]

    @property
    def is_rolled_out(self) -> bool:
        """True if all desired replicas are running and no pod is outdated."""
        return (
            not self.list_outdated_pods() and len(self.list_running_pods()) >= self.desired_replicas
        )

    @property
    def is_paused(self) -> bool:
        return False

    def find_blocker(self, cluster: Cluster) -> ReplacementFailure | None:
        """Return the reason why the controller does not create its missing pods, if any."""
        if self.rejected_attempt:
            return NotCreated(self.rejected_attempt)
        return find_attach_failure(self.pods.values(), cluster)

    def is_policy_known(self, cluster: Cluster) -> bool:
        """Return True if the input determines whether the controller replaces a deleted pod."""
        return True

    def would_replace(self, pod: Pod, api: ApiServer) -> bool:
        """Return True if deleting `pod` would immediately trigger a replacement."""
        return True

    def build_replacement(self, pod: Pod, cluster: Cluster) -> tuple[Revision, Pod]:
        """Return the revision and the pod that would replace `pod` after its deletion."""
        return self.revision, self.revision.build_pod(self._serial, pod)

    def iter_additional_pods(self) -> Iterator[Pod]:
        """Yield the pods that scaling up would create, indefinitely."""
        while True:
            yield self.revision.build_pod(self._allocate_serial())

    def _allocate_serial(self) -> int:
        self._serial += 1
        return self._serial - 1

    def _create_pod(
        self, api: ApiServer, revision: Revision, pod: Pod, replaces: Pod | None
    ) -> bool:
        attempt = build_replica_attempt(
            revision,
            pod,
            api.cluster,
            is_recreated=bool(replaces and replaces.metadata.uid != PLACEHOLDER_UID),
        )
        self.rejected_attempt = None if api.create_pod(attempt, replaces) else attempt
        return not self.rejected_attempt

    @staticmethod
    def _delete_pods(api: ApiServer, pods: Iterable[Pod]) -> None:
        api.delete_pods(pods, DeletionReason.SCALED_DOWN)
