"""Finds the messages that the cluster's scheduler and queues have recorded for an object."""

from collections import defaultdict

from podfit.kube.model import kueue
from podfit.kube.model.event import FAILED_SCHEDULING, Event
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.store.events import list_events_by_time
from podfit.kube.store.object_store import ObjectStore


def _index_events_by_object(store: ObjectStore) -> dict[Ref, list[Event]]:
    events = defaultdict(list)
    for event in list_events_by_time(store):
        involved = event.involved_object
        if event.reason == FAILED_SCHEDULING or event.has_hold_reason:
            # Kueue names a Workload by its owner's kind and name, and then a hash.
            name = (
                involved.name.rpartition("-")[0] if involved.kind == "Workload" else involved.name
            )
            events[Ref(involved.kind or "Pod", event.namespace, name)].append(event)
    return dict(events)


def find_last_message(obj: KubeObject, store: ObjectStore) -> str:
    """Return the latest message on why the pod or claim `obj` is waiting, or ""."""
    if isinstance(obj, Pod) and (message := obj.status.get_condition("PodScheduled").message):
        return message
    events = reversed(store.get_index(_index_events_by_object, Event).get(obj.ref, []))
    return next((e.message for e in events if e.involved_object.uid in ("", obj.metadata.uid)), "")


def _index_kueue_workloads_by_owner(store: ObjectStore) -> dict[Ref, kueue.Workload]:
    return {
        Ref(owner.kind, workload.namespace, owner.name): workload
        for workload in store.iter_objects(kueue.Workload)
        for owner in workload.metadata.owner_references
    }


def find_queue_message(obj: KubeObject, store: ObjectStore) -> str:
    """Return why Kueue has not admitted `obj` or its owner, or ""."""
    events = store.get_index(_index_events_by_object, Event)
    owners = (Ref(owner.kind, obj.namespace, owner.name) for owner in obj.metadata.owner_references)
    for ref in (obj.display_ref, *owners):
        if workload := store.get_index(_index_kueue_workloads_by_owner, kueue.Workload).get(ref):
            return workload.pending_message
        if workload_events := events.get(
            Ref("Workload", ref.namespace, f"{ref.kind.lower()}-{ref.name}")
        ):
            return workload_events[-1].message
    return ""
