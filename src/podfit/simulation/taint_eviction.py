"""The taint eviction controller, which deletes pods when their NoExecute tolerations expire."""

import copy
import math
from operator import attrgetter
from typing import NamedTuple, Self

from podfit.kube.model.node import Node, Taint
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import get_toleration_seconds
from podfit.simulation.api_server import ApiServer
from podfit.simulation.log import DeletionReason, NodeUpdated, WatchEvent
from podfit.simulation.node_lifecycle import is_eviction_taint
from podfit.simulation.reconciler import Reconciler


class _Timer(NamedTuple):
    deadline: float
    pod: Pod
    taint: Taint


class TaintEvictionController(Reconciler):
    """Reacts to the taints that are added during the simulation, and to those of an unready node
    once that node is updated.
    """

    def __init__(self) -> None:
        self._timers: tuple[_Timer, ...] = ()

    @property
    def wake_time(self) -> float | None:
        return min((timer.deadline for timer in self._timers), default=None)

    def fork(self) -> Self:
        return copy.copy(self)

    def observe(self, event: WatchEvent, api: ApiServer) -> None:
        if not isinstance(event, NodeUpdated):
            return
        for taint in event.node.spec.taints:
            is_new = taint.effect == "NoExecute" and taint not in event.previous.spec.taints
            if is_new or is_eviction_taint(taint):
                self._start_timers(event.node, taint, api)

    def reconcile(self, api: ApiServer) -> None:
        expired = [timer for timer in self._timers if timer.deadline <= api.clock.now]
        self._timers = tuple(timer for timer in self._timers if timer.deadline > api.clock.now)
        pods = {timer.pod.ref: timer.pod for timer in expired if _is_still_tainted(timer, api)}
        api.delete_pods(pods.values(), DeletionReason.TAINTED)

    def _start_timers(self, node: Node, taint: Taint, api: ApiServer) -> None:
        """Delete the pods on `node` that do not tolerate `taint`, and set timers for the rest."""
        cluster, intolerant_pods, timers = api.cluster, [], []
        pods = cluster.get_pods_on_node(cluster.nodes.position[node.name])
        for pod in sorted(pods, key=attrgetter("ref")):
            if pod.is_terminating or cluster.coverage.is_partial_pod(pod):
                continue
            seconds = get_toleration_seconds(taint, pod.spec.tolerations)
            if seconds <= 0:
                intolerant_pods.append(pod)
            elif seconds < math.inf:
                timers.append(_Timer(api.clock.now + seconds, pod, taint))
        self._timers += tuple(timers)
        api.delete_pods(intolerant_pods, DeletionReason.TAINTED)


def _is_still_tainted(timer: _Timer, api: ApiServer) -> bool:
    """Return False if the pod or the taint of `timer` was removed before its deadline."""
    node = api.cluster.store.get(Node, timer.pod.spec.node_name)
    return bool(
        node and timer.taint in node.spec.taints and api.get_pod(timer.pod.ref) is timer.pod
    )
