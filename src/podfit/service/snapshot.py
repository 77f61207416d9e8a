"""Saving a cluster's scheduling fields."""

from collections.abc import Sequence

from msgspec import Struct

from podfit.kube.store.coverage import SkippedInput
from podfit.report import snapshot
from podfit.service.loading import read_objects
from podfit.service.request import DEFAULT_OBSERVER, ClusterSource, Observer


class SnapshotResponse(Struct, frozen=True):
    """Unlike a `Response`, it has no verdict and only one format."""

    data: bytes
    skipped_inputs: Sequence[SkippedInput]


def create_snapshot(
    source: ClusterSource, observer: Observer = DEFAULT_OBSERVER
) -> SnapshotResponse:
    objects, coverage = read_objects(source, observer)
    return SnapshotResponse(snapshot.encode_snapshot(objects, coverage), coverage.skipped_inputs)
