"""The replacement results of the pods that a simulation has deleted."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cache

from msgspec import Struct

from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.kube.workloads.owners import get_direct_owner
from podfit.simulation.attachments import is_waiting_for_attach
from podfit.simulation.controllers import get_controller_ref
from podfit.simulation.controllers.base import find_attach_failure
from podfit.simulation.failure_reasons import (
    JobFailed,
    NeedsForceDelete,
    NoController,
    NotCreated,
    ReplacementFailure,
    SameNode,
    Unschedulable,
)
from podfit.simulation.log import DeletionReason, LogEntry, PodCreated, PodDeleted, PodScheduled
from podfit.simulation.scheduling_attempt import build_replica_attempt, exclude_pods
from podfit.simulation.simulation import Simulation


class ReplacementResult(Struct, frozen=True):
    """The node on which the replacement of `pod` runs, or the reason why there is none."""

    pod: Pod
    node: str | None = None
    failure: ReplacementFailure | None = None


def list_deleted_pods(
    simulation: Simulation, *reasons: DeletionReason, since: int = 0
) -> list[Pod]:
    """Return the original pods that were deleted for one of `reasons`, from log index `since`."""
    pods: dict[Ref, Pod] = {}
    new_refs: set[Ref] = set()
    for entry in simulation.log[since:]:
        match entry:
            case PodCreated(pod, replaces) if replaces in pods or replaces in new_refs:
                new_refs.add(pod.ref)
            # A pod that was Pending in the input does not count as disrupted.
            case PodScheduled(pod) if simulation.was_pending(pod):
                new_refs.add(pod.ref)
            case PodDeleted(pod, reason) if reason in reasons and not pod.is_terminating:
                pods |= {} if pod.ref in new_refs else {pod.ref: pod}
    return list(pods.values())


def find_replacements(
    pods: Iterable[Pod],
    simulation: Simulation,
    unavailable_nodes: Collection[str] = (),
    since: int = 0,
) -> Iterator[ReplacementResult]:
    """Yield the result for each of `pods` that is still desired, from log index `since`.

    A replacement on one of `unavailable_nodes` is a failure.
    """
    successors = {
        entry.replaces: entry.pod.ref
        for entry in simulation.log[since:]
        if isinstance(entry, PodCreated) and entry.replaces not in (None, entry.pod.ref)
    }
    unschedulable: dict[bytes, Unschedulable] = {}
    store = simulation.cluster.store
    substitutes = _find_substitute_nodes(simulation.log[since:], unavailable_nodes, store)
    # A pod scheduled after `since` may replace one that was deleted earlier.
    get_all_substitutes = cache(
        lambda: (
            _find_substitute_nodes(simulation.log, unavailable_nodes, store)
            if since
            else substitutes
        )
    )
    known_pods = (pod for pod in pods if not simulation.cluster.coverage.is_partial_pod(pod))
    for pod in sorted(known_pods, key=lambda pod: (pod.namespace, len(pod.name), pod.name)):
        ref = pod.ref
        while ref in successors:
            ref = successors[ref]
        current = simulation.get_pod(ref)
        owner, is_scheduled = get_controller_ref(pod, store), current and current.spec.node_name
        if not is_scheduled and owner in substitutes and owner in get_all_substitutes():
            yield ReplacementResult(pod, substitutes[owner])
        elif not current or current.is_terminating:
            if failure := _find_replacement_failure(pod, current, simulation):
                yield ReplacementResult(pod, None, failure)
        elif current.needs_node:
            new_failure = Unschedulable(simulation.build_attempt(current))
            yield ReplacementResult(
                pod, None, unschedulable.setdefault(compute_replica_key(current), new_failure)
            )
        elif attach_failure := find_attach_failure([current], simulation.cluster):
            yield ReplacementResult(pod, None, attach_failure)
        elif (node := current.spec.node_name) in unavailable_nodes:
            yield ReplacementResult(
                pod, None, SameNode(node, _has_template_node_name(current, simulation))
            )
        else:
            yield ReplacementResult(pod, node)


def _find_substitute_nodes(
    log: Iterable[LogEntry], unavailable_nodes: Collection[str], store: ObjectStore
) -> dict[Ref | None, str]:
    """Return a node for each controller with as many ReplicaSet pods scheduled as deleted."""
    balance, nodes = Counter[Ref | None](), {}
    for entry in log:
        if not isinstance(entry, PodScheduled | PodDeleted) or entry.pod.is_terminating:
            continue
        if is_waiting_for_attach(entry.pod):
            continue
        owner, node = get_controller_ref(entry.pod, store), entry.pod.spec.node_name
        direct_owner = get_direct_owner(entry.pod)
        if isinstance(entry, PodDeleted):
            balance[owner] -= bool(node)
        elif direct_owner and direct_owner.kind == "ReplicaSet" and node not in unavailable_nodes:
            balance[owner] += 1
            nodes[owner] = node
    return {owner: node for owner, node in nodes.items() if balance[owner] >= 0}


def _find_replacement_failure(
    pod: Pod, terminating_pod: Pod | None, simulation: Simulation
) -> ReplacementFailure | None:
    if not (ref := get_controller_ref(pod, simulation.cluster.store)):
        return NoController()
    controller = simulation.get_controller(ref)
    if len(controller.list_running_pods()) >= controller.desired_replicas:
        return None
    failure = controller.find_blocker(simulation.cluster)
    if terminating_pod and not isinstance(failure, JobFailed | NotCreated):
        revision, replacement = controller.build_replacement(pod, simulation.cluster)
        attempt = build_replica_attempt(
            revision, replacement, exclude_pods([terminating_pod], simulation.cluster)
        )
        return Unschedulable(attempt) if attempt.verdict == "pending" else NeedsForceDelete()
    if not failure and (pending_pods := controller.list_pending_pods()):
        return Unschedulable(simulation.build_attempt(pending_pods[0]))
    return failure


def _has_template_node_name(pod: Pod, simulation: Simulation) -> bool:
    ref = get_controller_ref(pod, simulation.cluster.store)
    assert ref, "a replacement has a controller"
    return bool(
        simulation.get_controller(ref).build_replacement(pod, simulation.cluster)[1].spec.node_name
    )
