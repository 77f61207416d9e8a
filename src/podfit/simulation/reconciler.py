"""The interface of every component that runs in the simulated cluster."""

from typing import ClassVar, Protocol, Self

from podfit.simulation.api_server import ApiServer, Watcher


class Reconciler(Watcher, Protocol):
    """A control loop. `observe` records what changed, and `reconcile` acts on it.

    The simulation calls its reconcilers in order, round after round. When a round adds no log
    entry, the clock advances to the earliest `wake_time`. If there is none, the cluster is stable.
    """

    waits_for_idle: ClassVar[bool] = False
    """If True, it is skipped in a round in which an earlier reconciler has added a log entry."""

    @property
    def wake_time(self) -> float | None:
        """The clock time at which it has work, if any. `reconcile` must clear it at that time."""
        return None

    def reconcile(self, api: ApiServer) -> None:
        """Do the work that is due. Call `api.dispatch_log` between actions that interact."""

    def fork(self) -> Self:
        """Return a copy that shares no mutable state with this one."""
