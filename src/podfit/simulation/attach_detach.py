"""The reconciler that starts a waiting pod once its disk is detached from another node."""

import copy
from typing import Self

from podfit.kube.model.meta import Ref
from podfit.simulation.api_server import ApiServer
from podfit.simulation.attachments import can_attach_volumes, is_waiting_for_attach
from podfit.simulation.log import PodDeleted, PodScheduled, WatchEvent
from podfit.simulation.reconciler import Reconciler


class AttachDetachController(Reconciler):
    """A pod that is Terminating on an unreachable node keeps its disks until it is deleted."""

    def __init__(self) -> None:
        self._waiting_claims: dict[Ref, set[str]] = {}
        """The waiting pods, each with the names of its claims."""
        self._released_claims: frozenset[str] = frozenset()

    def fork(self) -> Self:
        fork = copy.copy(self)
        fork._waiting_claims = dict(self._waiting_claims)
        return fork

    def observe(self, event: WatchEvent, api: ApiServer) -> None:
        if isinstance(event, PodScheduled) and is_waiting_for_attach(event.pod):
            self._waiting_claims[event.pod.ref] = event.pod.spec.claim_names
        elif isinstance(event, PodDeleted) and self._waiting_claims:
            self._waiting_claims.pop(event.pod.ref, None)
            self._released_claims |= event.pod.spec.claim_names

    def reconcile(self, api: ApiServer) -> None:
        released, self._released_claims = self._released_claims, frozenset()
        for ref, claim_names in list(self._waiting_claims.items()) if released else ():
            pod = None if claim_names.isdisjoint(released) else api.get_pod(ref)
            if pod and can_attach_volumes(pod, api.cluster, api.missing):
                del self._waiting_claims[ref]
                api.start_pod(pod)
