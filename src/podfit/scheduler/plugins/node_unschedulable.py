"""NodeUnschedulable: cordoned nodes."""

from collections.abc import Iterator

from podfit.kube.model.node import CORDON_TAINT, Node
from podfit.kube.selectors import is_taint_tolerated
from podfit.scheduler import messages
from podfit.scheduler.framework import Filter, FilterResult, Reason
from podfit.scheduler.messages import Status


class Cordoned(Reason, frozen=True):
    code = "cordoned"
    message = "cordoned"
    status = Status(messages.UNSCHEDULABLE)
    path = ("spec", "tolerations")
    cause_key = CORDON_TAINT


class NodeUnschedulable(Filter):
    def check(self) -> Iterator[FilterResult]:
        if not is_taint_tolerated(CORDON_TAINT, self.pod.spec.tolerations):
            yield Cordoned(), self.nodes.filter_nodes(_is_cordoned)


def _is_cordoned(node: Node) -> bool:
    return node.spec.unschedulable
