"""Simulation of the steps of a roll, and the final state of each step's pods."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from msgspec import Struct, structs

from podfit.analysis.plan.moves import build_moves
from podfit.analysis.plan.outages import Scenario, build_outage, has_empty_dir
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import is_daemon_pod
from podfit.results.plan import Move, Outage, RollStep, get_init_arguments
from podfit.simulation import node_operations
from podfit.simulation.log import PodCreated, PodDeleted, PodScheduled
from podfit.simulation.replacements import ReplacementResult, find_replacements
from podfit.simulation.simulation import Simulation


class _Step(Struct, frozen=True):
    result: RollStep
    unreplaced_pods: list[Pod]
    """The pods that had no running replacement when the step ended."""
    log_start: int
    log_end: int


class RollRunner:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        simulation.limit_retained_attempts(0)
        self.local_data_refs: set[Ref] = set()
        """The evicted pods that have an emptyDir volume."""
        self._steps: list[_Step] = []
        self._queued_replacements: dict[str, Sequence[KubeObject]] = {}
        self._unconfirmed_daemons: dict[str, tuple[int, list[Pod]]] = {}
        """By old node: the log index at which its replacement joined, and the DaemonSet pods that
        may not be scheduled there.
        """

    def queue_replacement(self, node: str, replacement: Sequence[KubeObject]) -> None:
        """Queue `replacement`, a node and its related objects, to join during the next step."""
        self._queued_replacements[node] = replacement

    def replace_node(self, node: str, new_node: str, *, surges: bool) -> None:
        """Replace `node`.

        A drain that a budget blocks is recorded, then forced, so that later steps are also checked.
        """
        simulation, scenario = self._simulation, Scenario(f"replace {node}", [node])
        old_daemon_sets = _get_daemon_sets(node, simulation)
        if surges:
            self._join_queued_nodes()
        log_start, drained = len(simulation.log), node_operations.drain_nodes(simulation, [node])
        blocked = (
            build_outage(scenario, drained, simulation, log_start) if drained.blocked_pods else None
        )
        node_operations.remove_nodes(simulation, [node])
        self._join_queued_nodes()
        forced = structs.replace(
            drained, removed_pods=[*drained.removed_pods, *drained.blocked_pods], blocked_pods=[]
        )
        outage = build_outage(scenario, forced, simulation, log_start)
        self.local_data_refs.update(pod.ref for pod in forced.removed_pods if has_empty_dir(pod))
        join_index, daemons = self._unconfirmed_daemons.pop(node)
        daemons = [pod for pod in daemons if owners.get_direct_owner(pod) in old_daemon_sets]
        unscheduled_daemons = (
            replacement
            for replacement in find_replacements(daemons, simulation, since=join_index)
            if not replacement.node
        )
        outage = replace(
            outage, stuck=[*outage.stuck, *build_moves(unscheduled_daemons, simulation)]
        )
        blocking_moves = _list_budget_blocking_moves(blocked, outage) if blocked else []
        if blocked:
            outage = _merge_blocked_outage(outage, blocked, blocking_moves)
        deleted_pods = (
            entry.pod for entry in simulation.log[log_start:] if isinstance(entry, PodDeleted)
        )
        pods = {pod.ref: pod for pod in (*deleted_pods, *daemons, *drained.removed_pods)}
        unscheduled_refs = {
            move.pod_ref
            for move in (*outage.stuck, *outage.displaced)
            if not (move.node or move.blocks_drain)
        }
        result = RollStep(**get_init_arguments(outage), node=node, new_node=new_node)
        unreplaced_pods = [
            pods[ref]
            for ref in sorted(unscheduled_refs - {move.pod_ref for move in blocking_moves})
        ]
        self._steps.append(_Step(result, unreplaced_pods, log_start, len(simulation.log)))

    def finalize_steps(self) -> list[RollStep]:
        """Return the steps, updated for the pods that were scheduled during a later step."""
        simulation, scheduled_nodes = self._simulation, dict(self._iter_first_placements())
        unreplaced = [
            (index, pod) for index, step in enumerate(self._steps) for pod in step.unreplaced_pods
        ]
        unscheduled_pods = {
            pod.ref: pod for index, pod in unreplaced if (index, pod.ref) not in scheduled_nodes
        }
        last_moves = {
            move.pod_ref: move
            for move in build_moves(
                find_replacements(unscheduled_pods.values(), simulation), simulation
            )
        }
        final_moves: list[dict[Ref, Move | None]] = [{} for _ in self._steps]
        for index, pod in unreplaced:
            node = scheduled_nodes.get((index, pod.ref))
            move = (
                build_moves([ReplacementResult(pod, node)], simulation)[0]
                if node
                else last_moves.get(pod.ref)
            )
            final_moves[index][pod.ref] = move
        return [
            _apply_final_moves(step_moves, step.result)
            for step_moves, step in zip(final_moves, self._steps, strict=True)
        ]

    def _join_queued_nodes(self) -> None:
        if self._queued_replacements:
            for old_node, replacement in self._queued_replacements.items():
                self._unconfirmed_daemons[old_node] = (
                    len(self._simulation.log),
                    node_operations.join_node(self._simulation, replacement),
                )
            self._queued_replacements = {}
            self._simulation.run_until_stable()

    def _iter_first_placements(self) -> Iterator[tuple[tuple[int, Ref], str]]:
        """Yield `((step index, pod), node)` for the first scheduling of each pod's replacement.

        A later step that removes the replacement reports that itself.
        """
        keys_by_start: dict[int, list[tuple[int, Ref]]] = defaultdict(list)
        for step_index, step in enumerate(self._steps):
            keys_by_start[step.log_start] += ((step_index, pod.ref) for pod in step.unreplaced_pods)
        awaited: dict[Ref, list[tuple[int, Ref]]] = defaultdict(list)
        for log_index, entry in enumerate(self._simulation.log):
            for key in keys_by_start.get(log_index, ()):
                awaited[key[1]].append(key)
            match entry:
                case PodCreated(pod, replaces) if replaces in awaited and replaces != pod.ref:
                    awaited[pod.ref] += awaited.pop(replaces)
                case PodScheduled(pod) if pod.ref in awaited:
                    ended_keys = [
                        key for key in awaited[pod.ref] if self._steps[key[0]].log_end <= log_index
                    ]
                    awaited[pod.ref] = [key for key in awaited[pod.ref] if key not in ended_keys]
                    yield from ((key, pod.spec.node_name) for key in ended_keys)


def _get_daemon_sets(node: str, simulation: Simulation) -> set[Ref | None]:
    cluster = simulation.cluster
    pods = cluster.get_pods_on_node(cluster.nodes.position[node])
    return set(map(owners.get_direct_owner, filter(is_daemon_pod, pods)))


def _list_budget_blocking_moves(blocked: Outage, forced: Outage) -> list[Move]:
    """Return the stuck pods of blocked workloads, which keep their budgets exhausted."""
    blocked_refs = blocked.blocked_pod_refs
    workloads = {
        move.owner_ref for move in (*forced.moved, *forced.stuck) if move.pod_ref in blocked_refs
    }
    return [move for move in blocked.stuck if move.owner_ref in workloads]


def _merge_blocked_outage(forced: Outage, blocked: Outage, blocking_moves: list[Move]) -> Outage:
    """Return `forced` with the budgets of `blocked`.

    A force-evicted pod is reported only if it is not rescheduled.
    """
    omitted = blocked.blocked_pod_refs | {move.pod_ref for move in blocking_moves}
    return replace(
        forced,
        blocked=blocked.blocked,
        moved=[move for move in forced.moved if move.pod_ref not in omitted],
        stuck=list({move.pod_ref: move for move in (*forced.stuck, *blocking_moves)}.values()),
    )


def _apply_final_moves(final_moves: dict[Ref, Move | None], step: RollStep) -> RollStep:
    """Return `step` with `final_moves` applied. None marks a pod that needs no replacement."""

    def update_moves(step_moves: Iterable[Move]) -> list[Move]:
        return list(filter(None, (final_moves.get(move.pod_ref, move) for move in step_moves)))

    stuck = update_moves(step.stuck)
    return replace(
        step,
        moved=[*step.moved, *(move for move in stuck if move.node)],
        stuck=[move for move in stuck if not move.node],
        displaced=update_moves(step.displaced),
    )
