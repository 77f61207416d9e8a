"""Simulated time, which starts at the time of the input and never reads the system clock."""

from msgspec import Struct

from podfit.kube.store.input_time import get_input_time
from podfit.kube.store.object_store import ObjectStore


class Clock(Struct, frozen=True):
    input_objects: ObjectStore
    advanced_to: float | None = None

    @property
    def now(self) -> float:
        """Seconds since the epoch. The input is scanned on first use, once for all forks."""
        if self.advanced_to is None:
            return get_input_time(self.input_objects)
        return self.advanced_to

    def advance_to(self, seconds: float) -> "Clock":
        """Return the clock at `seconds`, or at `now` if that is later."""
        return Clock(self.input_objects, max(self.now, seconds))
