"""NodeName: the filter for `spec.nodeName`."""

from collections.abc import Iterator

from podfit.scheduler import messages
from podfit.scheduler.framework import Filter, FilterResult, Reason
from podfit.scheduler.messages import Status


class NodeNameMismatch(Reason, frozen=True):
    name: str

    code = "node-name"
    status = Status(messages.NODE_NAME)
    path = ("spec", "nodeName")

    @property
    def message(self) -> str:
        return f"nodeName is {self.name}"


class NodeName(Filter):
    def check(self) -> Iterator[FilterResult]:
        if name := self.pod.spec.node_name:
            yield NodeNameMismatch(name), self.nodes.all & ~self.nodes.select_by_name(name)
