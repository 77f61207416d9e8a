"""The input's own time, which stands for "now" so that no answer depends on the system clock."""

from collections.abc import Iterable

from podfit.kube.model.event import Event
from podfit.kube.model.karpenter import NodeClaim
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.timestamps import parse_timestamp


def get_input_time(store: ObjectStore) -> float:
    """Return `compute_input_time` for `store`. It is computed once, also for later forks."""
    return store.get_index(_compute_store_time)


def _compute_store_time(store: ObjectStore) -> float:
    return compute_input_time(store, store.coverage)


def compute_input_time(objects: Iterable[KubeObject], coverage: Coverage) -> float:
    """Return the capture time of `coverage`, or the newest timestamp of `objects` if it is later.

    The result is in seconds since the epoch, or 0 if there is neither.
    """
    timestamps: set[str | None] = set()
    for obj in objects:
        timestamps.add(obj.metadata.creation_timestamp)
        if isinstance(obj, Pod | Node | NodeClaim):
            timestamps.update([entry.last_transition_time for entry in obj.status.conditions])
        if isinstance(obj, Node):
            timestamps.update([entry.last_heartbeat_time for entry in obj.status.conditions])
        elif isinstance(obj, Event):
            timestamps.add(obj.last_seen)
    captured = coverage.capture_time.seconds if coverage.capture_time else 0
    return max([captured, *map(parse_timestamp, timestamps)])
