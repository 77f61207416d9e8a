"""The search for the number and kinds of additional nodes that schedule Pending pods."""

from collections.abc import Callable
from typing import NamedTuple

from podfit.autoscalers.node_sources import CopyOfNode
from podfit.diagnosis.rejections import Diagnosis
from podfit.fixes.budget import Budget
from podfit.fixes.edits.new_nodes import has_managed_nodes, iter_manual_node_options
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.node_health import is_control_plane
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.simulation.log import PodScheduled
from podfit.simulation.scheduling_attempt import SchedulingAttempt
from podfit.simulation.simulation import Simulation

_MAX_NODE_KINDS, _MAX_NODES = 9, 500


class _NodeTrial(NamedTuple):
    source: CopyOfNode
    simulation: Simulation
    fits: bool
    """Whether the pod fits the new node, though other Pending pods may be scheduled first."""
    scheduled_count: int


PendingPodLister = Callable[[Simulation], list[Pod]]
"""Returns the Pending pods that need nodes."""


class NodeSearch:
    """A greedy search that adds, at each step, the kind of node that schedules the most pods."""

    def __init__(
        self,
        simulation: Simulation,
        list_pending: PendingPodLister,
        budget: Budget,
        may_copy: Callable[[CopyOfNode], bool] = lambda _: True,
    ) -> None:
        self.simulation, self._list_pending, self._may_copy = simulation, list_pending, may_copy
        self._originals = simulation.cluster.nodes.all
        self.added: list[CopyOfNode] = []
        self._budget = budget
        self.is_exhaustive = True
        """Whether no kind of node would help the pods that are left."""

    def run(self) -> list[CopyOfNode]:
        """Return a source for each node to add."""
        unschedulable_keys: set[bytes] = set()
        while pending_pods := [
            p
            for p in self._list_pending(self.simulation)
            if compute_replica_key(p) not in unschedulable_keys
        ]:
            if len(self.added) == _MAX_NODES or not self._budget.can_afford(1):
                self.is_exhaustive = False
                break
            if best := self._find_best_node(pending_pods[-1]):
                self.simulation = best.simulation
                self.added.append(best.source)
            else:
                unschedulable_keys.add(compute_replica_key(pending_pods[-1]))
        return self.added

    def _find_best_node(self, blocked: Pod) -> _NodeTrial | None:
        if self.added and (repeated := self._try_node(self.added[-1], blocked)).fits:
            return repeated
        sources = self._list_candidate_sources(self.simulation.build_attempt(blocked))
        trials = (self._try_node(source, blocked) for source in sources[:_MAX_NODE_KINDS])
        best = max((t for t in trials if t.fits), key=lambda t: t.scheduled_count, default=None)
        self.is_exhaustive &= bool(best) or len(sources) <= _MAX_NODE_KINDS
        return best

    def _try_node(self, source: CopyOfNode, blocked: Pod) -> _NodeTrial:
        simulation = self.simulation.fork()
        simulation.add_node(source)
        self._budget.charge(1)
        if not simulation.build_attempt(blocked).is_schedulable:
            return _NodeTrial(source, simulation, False, 0)
        pending_refs = {pod.ref for pod in self._list_pending(simulation)}
        simulation.run_until_stable()
        self._budget.charge(simulation.attempt_count)
        scheduled_count = sum(
            isinstance(e, PodScheduled) and e.pod.ref in pending_refs for e in simulation.log
        )
        return _NodeTrial(source, simulation, True, scheduled_count)

    def _list_candidate_sources(self, blocked: SchedulingAttempt) -> list[CopyOfNode]:
        """Return the sources whose new nodes might fit the pod, smallest first."""
        if blocked.required_node or blocked.verdict != "pending":
            return []
        nodes = blocked.cluster.nodes
        node_offers = iter_manual_node_options(
            diagnosis := Diagnosis.from_attempt(blocked, self._originals)
        )
        self.is_exhaustive &= not has_managed_nodes(diagnosis)
        sources = (
            offer.pool
            for offer in node_offers
            if not offer.remaining_reasons and self._may_copy(offer.pool)
        )

        def get_size_key(source: CopyOfNode) -> tuple[bool, int, str]:
            node = source.template
            cpu = nodes.get_allocatable("cpu")[nodes.position[node.name]]
            return is_control_plane(node), cpu, node.name

        return sorted(sources, key=get_size_key)


def find_nodes_for_rollout(ref: Ref, simulation: Simulation) -> list[CopyOfNode] | None:
    """Return the nodes that complete the rollout of `ref`: empty if none can, None if unknown."""
    search = NodeSearch(
        simulation, lambda state: state.get_controller(ref).list_pending_pods(), Budget()
    )
    search.run()
    controller = search.simulation.get_controller(ref)
    if controller.is_rolled_out:
        return search.added
    return [] if search.is_exhaustive and controller.list_pending_pods() else None
