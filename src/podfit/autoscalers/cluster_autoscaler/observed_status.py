"""Group status from cluster-autoscaler's status ConfigMap and events. The latest source wins."""

import re
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from podfit.autoscalers.cluster_autoscaler import status_configmap
from podfit.autoscalers.cluster_autoscaler.status_configmap import AutoscalerStatus, GroupStatus
from podfit.kube.model.cluster_autoscaler import ConfigMap
from podfit.kube.model.event import CLUSTER_AUTOSCALER_REASONS, Event
from podfit.kube.model.pod import Pod
from podfit.kube.store.object_store import ObjectStore

_MAX_BACKOFF = timedelta(minutes=30)
_TRIGGERED_PATTERN = re.compile(
    r"\{(?P<id>[^\s{]+) (?P<old>\d{1,9})->(?P<new>\d{1,9}) \(max: (?P<max>\d{1,9})\)\}"
)
_RESIZED_PATTERN = re.compile(
    r"group (?P<id>\S+) size (?:set )?to (?P<new>\d{1,9}) "
    r"instead of (?P<old>\d{1,9}) \(max: (?P<max>\d{1,9})\)"
)
_FAILURE_PATTERNS = {
    "FailedToScaleUpGroup": re.compile(r"failed for group (?P<id>\S+): (?P<error>.*)", re.DOTALL),
    "ScaleUpFailed": re.compile(r"nodes to group (?P<id>\S+) due to (?P<error>.*)", re.DOTALL),
    "ScaleUpTimedOut": re.compile(r"(?P<error>Nodes added to group (?P<id>\S+) failed to .*)"),
}


class ObservedStatus(Struct, frozen=True):
    groups: Mapping[str, GroupStatus]
    """Group statuses by group ID."""
    has_all_groups: bool
    """True if the input has the status ConfigMap, so that no other group is autoscaled."""
    healthy: bool
    events_by_pod: Mapping[tuple[str, str], Event]

    def get_latest_event(self, pod: Pod) -> Event | None:
        event = self.events_by_pod.get((pod.namespace, pod.name))
        # An event with a different UID refers to an earlier pod with the same name.
        return event if event and event.involved_object.uid in ("", pod.metadata.uid) else None


def get_observed_status(store: ObjectStore) -> ObservedStatus:
    return store.get_index(_build_observed_status, ConfigMap, Event)


def parse_triggered_group_ids(event: Event) -> list[str]:
    return [match["id"] for match in _TRIGGERED_PATTERN.finditer(event.message)]


def _parse_event_time(event: Event) -> datetime:
    return status_configmap.parse_timestamp(
        event.last_seen or event.metadata.creation_timestamp or ""
    )


def _build_observed_status(store: ObjectStore) -> ObservedStatus:
    statuses = (
        status_configmap.parse_status(config_map.data.status)
        for config_map in store.iter_objects(ConfigMap)
    )
    latest_status = max(statuses, key=lambda status: status.time, default=AutoscalerStatus())
    groups = {group.id: group for group in latest_status.groups}
    events_by_pod: dict[tuple[str, str], Event] = {}
    events = [e for e in store.iter_objects(Event) if e.reason in CLUSTER_AUTOSCALER_REASONS]
    # With equal timestamps, a failure sorts after the attempt.
    events.sort(key=lambda event: (_parse_event_time(event), "Fail" in event.reason))
    now = max(map(_parse_event_time, store.iter_objects(Event)), default=latest_status.time)
    for event in events:
        is_after_status = _parse_event_time(event) > latest_status.time or not latest_status.groups
        pod_key = event.namespace, event.involved_object.name
        if is_after_status:
            groups |= {group.id: group for group in _parse_resized_groups(event)}
        for group_id, error in _parse_failures(event, events_by_pod.get(pod_key)):
            group = groups.get(group_id, GroupStatus(group_id))
            if is_after_status and now - _parse_event_time(event) <= _MAX_BACKOFF:
                groups[group_id] = replace(
                    group, in_backoff=True, error=error, target_size=group.started_count
                )
            elif group.in_backoff and not group.error:
                groups[group_id] = replace(group, error=error)
        if event.involved_object.kind == "Pod":
            events_by_pod[pod_key] = event
    return ObservedStatus(groups, bool(latest_status.groups), latest_status.healthy, events_by_pod)


def _parse_resized_groups(event: Event) -> Iterator[GroupStatus]:
    for match in (
        *_TRIGGERED_PATTERN.finditer(event.message),
        *_RESIZED_PATTERN.finditer(event.message),
    ):
        sizes = {key: int(match[key]) for key in ("old", "new", "max")}
        yield GroupStatus(
            match["id"], sizes["new"], max_size=sizes["max"], started_count=sizes["old"]
        )


def _parse_failures(event: Event, previous_event: Event | None) -> Iterator[tuple[str, str]]:
    """Yield the group ID and the error of each failed scale-up in `event`."""
    if event.reason in _FAILURE_PATTERNS and (
        match := _FAILURE_PATTERNS[event.reason].search(event.message)
    ):
        yield match["id"], match["error"]
    elif event.reason == "FailedScaleUp" and previous_event:  # GKE's, which names no group.
        error = event.message.rpartition("failed: ")[2].partition(". Pod is at risk")[0]
        yield from ((group_id, error) for group_id in parse_triggered_group_ids(previous_event))
