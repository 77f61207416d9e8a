"""Finds the scheduler's message for a pod, and checks it against podfit's result."""

from collections import defaultdict

from podfit.kube.model.event import FAILED_SCHEDULING, Event
from podfit.kube.model.pod import Pod
from podfit.kube.model.revision import strip_mounts
from podfit.kube.store.events import list_events_by_time
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.version import DEFAULT_CLUSTER_VERSION, ClusterVersion
from podfit.messages import events as messages
from podfit.results.events import CrossCheck
from podfit.scheduler.event import FailedScheduling


def cross_check_message(
    observed: str,
    *,
    predicted_event: FailedScheduling | None,
    verdict: str,
    total_nodes: int,
    scheduler_name: str,
    is_partial: bool,
    kubernetes: ClusterVersion = DEFAULT_CLUSTER_VERSION,
) -> CrossCheck | None:
    """Compare `observed` with podfit's result. Return None if it is not a scheduler message about
    feasibility.

    `predicted_event` is the event that podfit expects, if known. `is_partial` is True if the input
    lacks data that the result depends on.
    """
    if (
        verdict == "pending"
        and predicted_event
        and predicted_event.preemption
        and not predicted_event.refusal
        and observed == predicted_event.text
    ):
        return CrossCheck(True, observed, messages.AGREES_VERBATIM)
    # Imported here because the parser is slow to load, and an exact match is the common case.
    from podfit.analysis.events.comparison import compare_messages

    return compare_messages(
        observed, predicted_event, verdict, total_nodes, scheduler_name, is_partial, kubernetes
    )


def _index_events_by_pod(store: ObjectStore) -> dict[tuple[str, str], list[Event]]:
    events = defaultdict(list)
    for event in list_events_by_time(store):
        if event.reason == FAILED_SCHEDULING and event.involved_object.kind in ("Pod", ""):
            events[event.namespace, event.involved_object.name].append(event)
    return dict(events)


def find_observed_message(pod: Pod, store: ObjectStore) -> str:
    """Return the pod's PodScheduled message, or else its latest scheduler event.

    The condition takes precedence because it is current and never truncated.
    """
    stored_pod = store.get(Pod, pod.name, pod.namespace)
    for candidate in (pod, stored_pod):
        if (
            candidate
            and strip_mounts(candidate.spec) == strip_mounts(pod.spec)
            and (condition := candidate.status.get_condition("PodScheduled")).message
        ):
            return condition.message if condition.status != "True" else ""
    events = store.get_index(_index_events_by_pod, Event).get((pod.namespace, pod.name), [])
    uid = pod.metadata.uid or (stored_pod.metadata.uid if stored_pod else "")
    is_deleted = not (pod.is_stored or stored_pod) and store.coverage.has_all(Pod, pod.namespace)
    if uid or is_deleted:  # An event with another uid is about an earlier pod of this name.
        events = [event for event in events if event.involved_object.uid in ("", uid)]
    return next((event.message for event in reversed(events) if _is_scheduler_event(event)), "")


def _is_scheduler_event(event: Event) -> bool:
    """Return True if kube-scheduler emitted `event`. Karpenter uses the same event reason."""
    from podfit.analysis.events.parser import find_scheduler_failure  # It is slow to load.

    return find_scheduler_failure(event.message) is not None
