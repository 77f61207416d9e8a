"""The scheduling queue: the order of Pending pods, and retries of unschedulable ones."""

import copy
import math
from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from msgspec import Struct

from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import Selector
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.term_index import TermIndex
from podfit.scheduler.plugins.default_spread import list_hard_constraints
from podfit.scheduler.scoring import IncrementalScorer
from podfit.simulation.api_server import ApiServer
from podfit.simulation.log import (
    ObjectsDeleted,
    ObjectsUpdated,
    PodCreated,
    PodDeleted,
    PodScheduled,
    WatchEvent,
)
from podfit.simulation.reconciler import Reconciler
from podfit.simulation.scheduling_attempt import SchedulingAttempt


class _QueueingHint(Struct, frozen=True):
    """The pod events that requeue an unschedulable pod. Node and storage changes always do."""

    deletion_nodes: NodeSet
    pod_selectors: tuple[Selector, ...] = ()
    """Selectors of the pods whose scheduling triggers a retry."""


class _QueueEntry(NamedTuple):
    """The queue position of a replica group. The smallest entry is first."""

    ready_tick: int
    """The tick at which the group becomes active: the later of now and `arrival_tick`."""
    negated_priority: int
    arrival_tick: int
    serial: int
    key: bytes


# A ReplicaSet replaces a pod immediately, others after termination, and a Job after backoff.
_REPLACEMENT_DELAYS = {"StatefulSet": 1, "DaemonSet": 1, "Job": 2}


class SchedulingQueue(Reconciler):
    """A queue of Pending pods, ordered by descending priority and then by arrival.

    The order is a tie among pods that several controllers create simultaneously. It is also a tie
    among the input's Pending pods, as each failed attempt requeues a pod at the back.
    """

    def __init__(self) -> None:
        self.attempt_count = 0
        self.max_attempts = math.inf
        self._groups: dict[bytes, dict[Ref, int]] = {}
        """Queued pods and their arrival ticks, by replica key.

        A group is unschedulable together.
        """
        self._keys: dict[Ref, bytes] = {}
        self._unschedulable: dict[bytes, _QueueingHint] = {}
        self._entries: dict[bytes, _QueueEntry] = {}
        self._active: list[_QueueEntry] = []
        """The sorted entries of the groups that are not marked unschedulable."""
        self._selector_index = TermIndex[tuple[bytes, Selector]]()
        """The `pod_selectors` of every queueing hint so far, with the group's key."""
        self._tick = self._serial = 0
        self._scoreboard = IncrementalScorer()

    def __len__(self) -> int:
        return len(self._keys)

    def iter_group_heads(self) -> Iterator[Ref]:
        return (next(iter(pods)) for pods in self._groups.values())

    @property
    def has_untried_pods(self) -> bool:
        return bool(self._active)

    def fork(self) -> Self:
        fork = copy.copy(self)
        fork._groups = {key: dict(pods) for key, pods in self._groups.items()}
        fork._keys, fork._unschedulable = dict(self._keys), dict(self._unschedulable)
        fork._entries, fork._active = dict(self._entries), list(self._active)
        fork._scoreboard, fork.attempt_count = IncrementalScorer(), 0
        return fork

    def add(self, pods: Iterable[Pod], delay: int = 0) -> None:
        for pod in pods:
            self._remove(pod.ref)
            self._keys[pod.ref] = key = compute_replica_key(pod)
            self._groups.setdefault(key, {})[pod.ref] = self._tick + delay
            if key not in self._entries:
                self._serial += 1
                self._entries[key] = _QueueEntry(0, -pod.priority, 0, self._serial, key)
                self._activate(key)

    def observe(self, event: WatchEvent, api: ApiServer) -> None:
        match event:
            case PodCreated(pod, replaces):
                owner = pod.metadata.controller
                self.add([pod], _REPLACEMENT_DELAYS.get(owner.kind, 0) if owner and replaces else 0)
            case PodScheduled(pod):
                self._remove(pod.ref)
                candidates = self._selector_index.list_candidates(pod.labels)
                self._retry(
                    key
                    for key, selector in candidates
                    if (hint := self._unschedulable.get(key))
                    and selector in hint.pod_selectors
                    and selector.matches(pod.labels)
                )
            case PodDeleted(pod):
                self._remove(pod.ref)
                if node := api.cluster.nodes.select_by_name(pod.spec.node_name):
                    self._retry(
                        k for k, h in self._unschedulable.items() if h.deletion_nodes & node
                    )
            case ObjectsUpdated() | ObjectsDeleted():
                self._retry(self._unschedulable)

    def reconcile(self, api: ApiServer) -> None:
        """Try every active pod, unless `attempt_count` reaches `max_attempts` first."""
        while self._schedule_next(api):
            api.dispatch_log()
            if self.attempt_count >= self.max_attempts and self._active:
                return

    def list_unschedulable_groups(self) -> list[tuple[bytes, Ref, int]]:
        """Return the key, the first pod and the pod count of each unschedulable group."""
        groups = ((key, self._groups[key]) for key in self._unschedulable)
        return [(key, next(iter(pods)), len(pods)) for key, pods in groups]

    def has_pods_waiting_for(self, nodes: NodeSet) -> bool:
        return any(hint.deletion_nodes & nodes for hint in self._unschedulable.values())

    def _schedule_next(self, api: ApiServer) -> bool:
        """Make one scheduling attempt. Return False if no pod is active."""
        if not self._active:
            self._tick += max(_REPLACEMENT_DELAYS.values()) + 1
            return False
        ready, priority, arrival, *_ = self._active[0]
        tied_entries = self._active[: bisect_left(self._active, (ready, priority, arrival + 1))]
        key = api.ties.choose(tied_entries, 1)[0].key
        if not (pod := api.get_pod(ref := next(iter(self._groups[key])))):
            self._remove(ref)
            return True
        attempt = api.build_attempt(pod)
        # A Pending pod from the input stays Pending unless it is confirmed to be schedulable.
        is_uncertain = pod.ref not in api.admitted and not attempt.confirmed_nodes
        if is_uncertain or not self.schedule(attempt, api):
            self._deactivate(key)
            self._unschedulable[key] = hint = _build_queueing_hint(attempt)
            for selector in hint.pod_selectors:
                self._selector_index.add((key, selector), selector)
        return True

    def schedule(self, attempt: SchedulingAttempt, api: ApiServer) -> Pod | None:
        """Bind and return the pod of `attempt`. If it is unschedulable, return None."""
        self.attempt_count += 1
        if not attempt.is_schedulable:
            if attempt.verdict == "may-fit":
                api.missing.update(attempt.missing)
            return None
        cycle, names = attempt.cycle, attempt.cluster.nodes.names
        if best := cycle.preemption.candidate:
            (eviction,) = api.ties.choose([best, *cycle.preemption.tied_candidates], 1)
            return api.bind_pod(attempt, names[eviction.node], eviction.victims)
        candidates = attempt.confirmed_nodes or cycle.feasible
        (node,) = api.ties.choose(
            self._scoreboard.select_best_nodes(cycle.pod, cycle.cluster, candidates), 1
        )
        return api.bind_pod(attempt, node, ())

    def _remove(self, pod: Ref) -> None:
        if (key := self._keys.pop(pod, None)) is None:
            return
        if is_active := key not in self._unschedulable:
            self._deactivate(key)
        del self._groups[key][pod]
        if not self._groups[key]:
            del self._groups[key], self._entries[key]
            self._unschedulable.pop(key, None)
        elif is_active:
            self._activate(key)

    def _activate(self, key: bytes) -> None:
        """Insert group `key`.

        Its entry stays valid, as the tick advances only when none is active.
        """
        arrival = next(iter(self._groups[key].values()))
        self._entries[key] = self._entries[key]._replace(
            ready_tick=max(arrival, self._tick), arrival_tick=arrival
        )
        insort(self._active, self._entries[key])

    def _deactivate(self, key: bytes) -> None:
        del self._active[bisect_left(self._active, self._entries[key])]

    def _retry(self, keys: Iterable[bytes]) -> None:
        for key in set(keys):
            del self._unschedulable[key]
            self._activate(key)


def _build_queueing_hint(attempt: SchedulingAttempt) -> _QueueingHint:
    if attempt.verdict != "pending":
        return _QueueingHint(0)
    spec, nodes, rejections = (
        attempt.pod.spec,
        attempt.cluster.nodes,
        attempt.cycle.rejections,
    )
    if spec.affinity.pod_affinity.required:  # Any new pod may satisfy the affinity.
        return _QueueingHint(nodes.all, pod_selectors=(Selector(),))
    resolvable = nodes.all & ~nodeset.union(
        r.nodes for r in rejections if not r.reason.is_caused_by_pods
    )
    # Capacity depends on one node, but other filters count the pods of a whole domain.
    is_domain_wide = any(r.nodes & resolvable and not r.plugin.counts_capacity for r in rejections)
    if not is_domain_wide:
        return _QueueingHint(resolvable)
    constraints = list_hard_constraints(attempt.pod, attempt.cluster)
    spreads = (
        Selector.from_label_selector(constraint.label_selector) for constraint in constraints
    )
    return _QueueingHint(nodes.all, pod_selectors=tuple(spreads))
