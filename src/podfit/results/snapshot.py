"""The age of the snapshot that a report is based on. Its fields are the JSON key `snapshot`."""

from msgspec import Struct


class SnapshotAge(Struct, frozen=True):
    captured_at: str
    estimated: bool
    """True if the snapshot has no capture time, so that `captured_at` is its newest timestamp."""
    stale: bool
    """True if it is over a day old. No other part of a result depends on the system clock."""
