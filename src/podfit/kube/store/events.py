"""The chronological order of a store's events."""

from operator import attrgetter

from podfit.kube.model.event import Event
from podfit.kube.store.object_store import ObjectStore


def list_events_by_time(store: ObjectStore) -> list[Event]:
    """Return the events of `store`, oldest first, with ties ordered by name."""
    return sorted(store.iter_objects(Event), key=attrgetter("last_seen", "name"))
