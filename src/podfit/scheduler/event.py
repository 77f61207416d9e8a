"""The FailedScheduling event: its fields and its message text."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from podfit.kube.versions.version import DEFAULT_VERSION, Version
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.messages import MessageTemplate, Status
from podfit.scheduler.preemption import (
    DEALLOCATION,
    PREEMPTION,
    PreemptionResult,
    has_post_filter_error,
    list_post_filter_plugins,
)


class FailedScheduling(Struct, frozen=True):
    total: int | None
    """The number of nodes. None if `refusal` is the whole message."""
    counts: Mapping[Status, int] = {}
    """The number of nodes that the filters rejected with each status."""
    refusal: Status | None = None
    """The status that ended the cycle before any node was filtered."""
    preemption: Mapping[Status, int] | None = None
    """Node counts by preemption failure. None if preemption found victims or did not run."""
    ineligible: MessageTemplate | None = None
    """The reason why preemption was not attempted."""
    post_filters: tuple[str, ...] = ()
    """The PostFilter plugins that ran without success, in order."""
    deallocation: str = messages.NO_CLAIMS_TO_DEALLOCATE
    deallocation_failed: bool = False
    version: Version = DEFAULT_VERSION

    @property
    def text(self) -> str:
        """The message of the pod's condition.

        The API server truncates the event's at 1,024 bytes.
        """
        if self.refusal and self.total is None:
            return self.refusal.text
        prefix = f"0/{self.total} {messages.NODES_AVAILABLE}:"
        reasons = self.refusal.text if self.refusal else self._format_counts(self.counts)
        filtered = f"{prefix} {reasons}." if reasons else prefix
        if self.deallocation_failed:
            return f"{filtered} {messages.DEALLOCATION_FAILED}"
        preemption_counts = f"{prefix} {self._format_counts(self.preemption or {})}"
        preemption_reason = self.ineligible.template if self.ineligible else preemption_counts
        results = {
            DEALLOCATION: self.deallocation.removesuffix(","),
            PREEMPTION: f"{messages.PREEMPTION} {preemption_reason}.",
        }
        return f"{filtered} {', '.join(results[name] for name in self.post_filters)}".rstrip()

    def _format_counts(self, counts: Mapping[Status, int]) -> str:
        # Sorted as strings including the count, so 10 precedes 2.
        texts = (
            f"{count} {status.format_for_version(self.version)}" for status, count in counts.items()
        )
        return ", ".join(sorted(texts))


def _count_nodes_by_status(nodes_by_status: Mapping[Status, NodeSet]) -> dict[Status, int]:
    return {
        status: nodeset.count_nodes(nodes) for status, nodes in nodes_by_status.items() if nodes
    }


def build_failed_scheduling(filtering: FilterRun, preemption: PreemptionResult) -> FailedScheduling:
    total = len(filtering.cluster.nodes)
    if not total:
        return FailedScheduling(None, refusal=Status(messages.NO_NODES))
    counts = (
        {} if filtering.pre_filter_status else _count_nodes_by_status(filtering.statuses.by_status)
    )
    event = FailedScheduling(
        total, counts, filtering.pre_filter_status, version=filtering.cluster.version
    )
    if preemption.candidate:
        return event
    if has_post_filter_error(filtering):
        return replace(event, deallocation_failed=True)
    deallocation = filtering.run_post_filter() or messages.NO_CLAIMS_TO_DEALLOCATE
    event = replace(
        event, post_filters=list_post_filter_plugins(filtering), deallocation=deallocation
    )
    if PREEMPTION not in event.post_filters:
        return event
    return replace(
        event,
        preemption=_count_nodes_by_status(preemption.nodes_by_status),
        ineligible=preemption.ineligible,
    )
