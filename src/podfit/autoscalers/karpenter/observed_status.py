"""In-flight nodes and failed launches, read from Karpenter's NodeClaims and events."""

import re
from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from podfit.autoscalers import node_sources
from podfit.autoscalers.karpenter import reasons
from podfit.autoscalers.karpenter.labels import INSTANCE_TYPE
from podfit.autoscalers.karpenter.new_node import add_label_aliases, build_pool_node_objects
from podfit.autoscalers.karpenter.requirements import ANY, build_requirements
from podfit.autoscalers.pool_results import PoolEvaluation
from podfit.formatting import format_list
from podfit.kube.model.event import FAILED_SCHEDULING, NOMINATED, Event
from podfit.kube.model.karpenter import NODE_POOL_LABEL, NodeClaim, StatusCondition
from podfit.kube.model.meta import HOSTNAME_LABEL, KubeObject, Metadata
from podfit.kube.model.node import Node, NodeSpec, NodeStatus
from podfit.kube.model.pod import Pod
from podfit.kube.store.events import list_events_by_time
from podfit.kube.store.missing_inputs import MissingInput, build_get_command
from podfit.kube.store.object_store import ObjectStore
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun

_LAUNCH_ERRORS = ("InsufficientCapacityError", "NodeClassNotReady")
_SCHEDULING_FAILURE_PREFIX = "Failed to schedule pod"
_NOMINATED_CLAIM_PATTERN = re.compile(r"nodeclaim/([^\s,]+)")


class LaunchFailure(NamedTuple):
    timestamp: str
    claim_name: str
    message: str


class ObservedStatus:
    def __init__(self, store: ObjectStore) -> None:
        self.failures: dict[str, list[LaunchFailure]] = defaultdict(list)
        """Launch failures by pool name."""
        self.in_flight_claims: dict[str, list[NodeClaim]] = defaultdict(list)
        self.last_launch_times: dict[str, str] = {}
        self._events_by_pod: dict[tuple[str, str], list[Event]] = defaultdict(list)
        for claim in store.iter_objects(NodeClaim):
            self._add_claim(claim)
        for event in list_events_by_time(store):
            name = event.involved_object.name
            if event.reason in _LAUNCH_ERRORS:
                message = event.message.removeprefix(f"NodeClaim {name} event: ")
                pool = get_claim_pool_name(name, store)
                self.failures[pool].append(LaunchFailure(event.last_seen, name, message))
            elif event.reason == NOMINATED or is_scheduling_failure(event):
                self._events_by_pod[event.namespace, name].append(event)

    def _add_claim(self, claim: NodeClaim) -> None:
        pool, status = claim.labels.get(NODE_POOL_LABEL, ""), claim.status
        created = claim.metadata.creation_timestamp or ""
        for condition in filter(None, map(status.get_condition, ("Launched", "Registered"))):
            # A launch that Karpenter will retry has status Unknown and the cloud's error.
            is_retrying = condition.type == "Launched" and condition.reason not in (
                "",
                "AwaitingReconciliation",
            )
            if condition.status == "False" or (condition.status != "True" and is_retrying):
                timestamp, message = (
                    condition.last_transition_time or created,
                    condition.message or condition.reason,
                )
                self.failures[pool].append(LaunchFailure(timestamp, claim.name, message))
                return
        if (launched := status.get_condition("Launched")) and launched.status == "True":
            timestamp = launched.last_transition_time or created
            self.last_launch_times[pool] = max(timestamp, self.last_launch_times.get(pool, ""))
        initialized = status.get_condition("Initialized")
        is_done = initialized.status == "True" if initialized else bool(status.node_name)
        if not (is_done or claim.metadata.deletion_timestamp):
            self.in_flight_claims[pool].append(claim)

    def get_latest_event(self, pod: Pod) -> Event | None:
        """Return the latest event of `pod`, skipping those of an earlier pod with another UID."""
        events = reversed(self._events_by_pod.get((pod.namespace, pod.name), ()))
        return next((e for e in events if e.involved_object.uid in ("", pod.metadata.uid)), None)


def get_observed_status(store: ObjectStore) -> ObservedStatus:
    return store.get_index(ObservedStatus, Event, NodeClaim)


def is_scheduling_failure(event: Event) -> bool:
    """Return True for a FailedScheduling event from Karpenter, not from the scheduler."""
    return event.reason == FAILED_SCHEDULING and event.message.startswith(
        _SCHEDULING_FAILURE_PREFIX
    )


def parse_nominated_claim(event: Event | None) -> str | None:
    """Return the name of the NodeClaim that `event` nominates for the pod."""
    match = event and event.reason == NOMINATED and _NOMINATED_CLAIM_PATTERN.search(event.message)
    return match[1] if match else None


def get_claim_pool_name(name: str, store: ObjectStore) -> str:
    """Return the pool of NodeClaim `name`, or its name prefix, as failed claims are deleted."""
    claim = store.get(NodeClaim, name)
    return claim.labels.get(NODE_POOL_LABEL, "") if claim else name.rpartition("-")[0]


_MAX_EVALUATED_CLAIMS = 4


class InFlightNode(Struct, frozen=True):
    """The node that a NodeClaim becomes once it is ready."""

    claim: NodeClaim

    def build_objects(self, name: str, cluster: Cluster) -> list[KubeObject]:
        """Return the node's objects. A registered node keeps its name instead of `name`."""
        claim, status = self.claim, self.claim.status
        name = status.node_name or name
        node = Node(
            metadata=Metadata(
                name, labels=add_label_aliases({**claim.labels, HOSTNAME_LABEL: name})
            ),
            spec=NodeSpec(claim.spec.taints),
            status=NodeStatus(status.allocatable, status.capacity),
        )
        ready_status = replace(
            status, node_name=name, conditions=(StatusCondition("Initialized", "True"),)
        )
        return [*build_pool_node_objects(node, cluster), replace(claim, status=ready_status)]


def evaluate_in_flight_claims(
    evaluation: PoolEvaluation, pod: Pod, cluster: Cluster
) -> PoolEvaluation | None:
    """Return a positive evaluation if `pod` fits an in-flight NodeClaim. Limits do not apply."""
    observed = get_observed_status(cluster.store)
    claims = observed.in_flight_claims.get(evaluation.name)
    if not claims or any(reason.is_selection_mismatch for reason in evaluation.reasons):
        return None
    nominated = parse_nominated_claim(observed.get_latest_event(pod))
    for claim in sorted(claims, key=lambda claim: claim.name != nominated)[:_MAX_EVALUATED_CLAIMS]:
        if claim.status.allocatable and _can_schedule_on_claim(claim, pod, cluster):
            instance_type = claim.labels.get(INSTANCE_TYPE)
            return replace(
                evaluation,
                can_provision=True,
                reasons=(),
                missing=(),
                instance_types=[instance_type] if instance_type else [],
                instance_type=instance_type,
                source=InFlightNode(claim),
                notes=[_format_progress_note(claim, cluster)],
            )
    return None


def _can_schedule_on_claim(claim: NodeClaim, pod: Pod, cluster: Cluster) -> bool:
    name = claim.status.node_name or node_sources.get_unused_name(cluster)
    fork = cluster.fork(InFlightNode(claim).build_objects(name, cluster))
    return bool(FilterRun(pod, fork).feasible & fork.nodes.select_by_name(name))


def _format_progress_note(claim: NodeClaim, cluster: Cluster) -> str:
    time_suffix = f" at {created}" if (created := claim.metadata.creation_timestamp) else ""
    prefix = f"NodeClaim {claim.name} was made{time_suffix}, and its node"
    if not (node := cluster.store.get(Node, claim.status.node_name)):
        return f"{prefix} has not joined the cluster yet."
    if taints := [str(taint) for taint in claim.spec.startup_taints if taint in node.spec.taints]:
        return f"{prefix} {node.name} still has the startup taint {format_list(taints)}."
    return f"{prefix} {node.name} is not ready yet."


def apply_observed_status(evaluation: PoolEvaluation, pod: Pod, cluster: Cluster) -> PoolEvaluation:
    """Resolve an unknown `evaluation` from events, or make it unknown after a failed launch."""
    if evaluation.can_provision is False:
        return evaluation
    store = cluster.store
    event = get_observed_status(store).get_latest_event(pod)
    if event and is_scheduling_failure(event) and evaluation.can_provision is None:
        return replace(
            evaluation,
            can_provision=False,
            reasons=[*evaluation.reasons, reasons.ReportedByEvent()],
        )
    claim_name = parse_nominated_claim(event) or ""
    is_deleted = store.is_kind_complete(NodeClaim) and not store.get(NodeClaim, claim_name)
    is_nominated = not is_deleted and get_claim_pool_name(claim_name, store) == evaluation.name
    failure = _find_latest_failure(evaluation, cluster)
    if (
        failure
        and is_nominated
        and event
        and failure.claim_name != claim_name
        and event.last_seen > failure.timestamp
    ):
        note = f"Before that, NodeClaim {failure.claim_name} failed: {failure.message}"
        evaluation, failure = replace(evaluation, notes=[*evaluation.notes, note]), None
    if failure:
        description = (
            f"Karpenter tries pool {evaluation.name} again, and only the cloud knows if that works"
        )
        return replace(
            evaluation,
            can_provision=None,
            reasons=[reasons.LaunchFailed(failure.claim_name, failure.message, failure.timestamp)],
            missing=[
                MissingInput(
                    description, build_get_command("nodeclaims,events", all_namespaces=True)
                )
            ],
            instance_types=(),
            instance_type=None,
            source=None,
            notes=(),
        )
    if is_nominated:
        note = f"Karpenter has made NodeClaim {claim_name} for the pod."
        return replace(
            evaluation, can_provision=True, reasons=(), missing=(), notes=[note, *evaluation.notes]
        )
    return evaluation


def _find_latest_failure(evaluation: PoolEvaluation, cluster: Cluster) -> LaunchFailure | None:
    """Return the latest failure for a candidate type, unless a later launch has succeeded."""
    observed, nodes = get_observed_status(cluster.store), cluster.nodes

    def is_relevant(failure: LaunchFailure) -> bool:
        claim = cluster.store.get(NodeClaim, failure.claim_name)
        requested = build_requirements(claim.spec.requirements if claim else ()).get(
            INSTANCE_TYPE, ANY
        )
        return not evaluation.instance_types or any(
            name in requested for name in evaluation.instance_types
        )

    if not (
        latest := max(filter(is_relevant, observed.failures.get(evaluation.name, ())), default=None)
    ):
        return None
    pool_nodes = nodeset.select_values(
        nodes.group_by_label(NODE_POOL_LABEL).get(evaluation.name, 0), nodes.objects
    )
    launch_times = [
        observed.last_launch_times.get(evaluation.name),
        *(n.metadata.creation_timestamp for n in pool_nodes),
    ]
    return (
        None
        if latest.timestamp and any(time and time > latest.timestamp for time in launch_times)
        else latest
    )
