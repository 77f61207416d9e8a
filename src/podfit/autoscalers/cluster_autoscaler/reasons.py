"""Reasons why cluster-autoscaler does not scale up a node group."""

from podfit.autoscalers.cluster_autoscaler.groups import ScalingGroup
from podfit.autoscalers.cluster_autoscaler.templates import TemplateNode
from podfit.autoscalers.pool_results import PoolReason
from podfit.formatting import pluralize
from podfit.kube import quantity
from podfit.kube.model.cluster_autoscaler import MAX_SIZE_ANNOTATION
from podfit.kube.model.meta import FieldPath
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.node_affinity import AffinityUnmet, SelectorUnmet
from podfit.scheduler.plugins.node_resources import InsufficientResource
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint

PRIORITY_CUTOFF = -10


class _GroupReason(PoolReason, frozen=True):
    """A reason that depends on the group only, and applies to every pod."""

    is_pool_side = True

    @property
    def path(self) -> FieldPath:
        return ()


class MaxSizeReached(_GroupReason, frozen=True):
    group: ScalingGroup

    code = "max-size"

    @property
    def message(self) -> str:
        group = self.group
        suffix = f" in {group.zone}" if group.zone else ""
        max_size = pluralize(group.max_size or 0, "node")
        return f"is at its maximum size{suffix}, {group.size} of {max_size}"

    @property
    def path(self) -> FieldPath:
        return (
            ("metadata", "annotations", MAX_SIZE_ANNOTATION)
            if self.group.cluster_api_ref
            else ("spec", "maxSize")
        )


class InBackoff(_GroupReason, frozen=True):
    error: str

    code = "backoff"

    @property
    def message(self) -> str:
        error_suffix = f": {self.error}" if self.error else ""
        return f"is in backoff, for up to 30 minutes, after a scale-up failed{error_suffix}"


class Unhealthy(_GroupReason, frozen=True):
    is_cluster_wide: bool

    code = "unhealthy"

    @property
    def message(self) -> str:
        scope = "the cluster's" if self.is_cluster_wide else "its"
        return f"cluster-autoscaler adds no node while so many of {scope} nodes are unready"


class NotAutoscaled(_GroupReason, frozen=True):
    code = "not-autoscaled"
    message = "cluster-autoscaler does not scale it"


class ExpendablePod(PoolReason, frozen=True):
    priority: int

    code = "priority-cutoff"
    path = ("spec", "priorityClassName")

    @property
    def message(self) -> str:
        return (
            f"the pod's priority is {self.priority}, and by default cluster-autoscaler adds no "
            f"node for a pod below {PRIORITY_CUTOFF}"
        )


class NominatedPod(PoolReason, frozen=True):
    node: str

    code = "nominated"
    path = ("status", "nominatedNodeName")

    @property
    def message(self) -> str:
        return f"cluster-autoscaler leaves the pod to wait for room on {self.node}"


class ReportedByEvent(PoolReason, frozen=True):
    """A reason that only the pod's latest event provides."""

    event_message: str
    insufficient_resource: str = ""
    """A resource reported as insufficient, which a template has only if it is tagged with it."""

    code = "reported"
    path = ()

    @property
    def message(self) -> str:
        summary = f'cluster-autoscaler last said "{self.event_message}"'
        if not self.insufficient_resource:
            return summary
        return (
            f"{summary}. If the group is at zero, its template may have no "
            f"{self.insufficient_resource} at all: tag the template with it, or start one node "
            "for cluster-autoscaler to copy"
        )


class FilterRejected(PoolReason, frozen=True):
    """A scheduler filter rejects the pod on the group's template node."""

    reason: Reason
    template: TemplateNode
    cluster: Cluster
    """The cluster with the template node added."""
    node_index: int

    @property
    def code(self) -> str:  # type: ignore[override]
        return self.reason.code

    @property
    def is_selection_mismatch(self) -> bool:  # type: ignore[override]
        return isinstance(self.reason, SelectorUnmet | AffinityUnmet | UntoleratedTaint)

    @property
    def path(self) -> FieldPath:
        return self.reason.path

    @property
    def message(self) -> str:
        reason = self.reason
        if isinstance(reason, InsufficientResource):
            return f"{reason.message}, and {self._format_capacity(reason.resource)}"
        detail = reason.format_detail(self.cluster, self.node_index)
        return f"{reason.message} (a new node: {detail})" if detail else reason.message

    def _format_capacity(self, resource: str) -> str:
        allocatable = self.cluster.nodes.get_allocatable(resource)[self.node_index]
        if not allocatable and not self.template.is_copy:
            return "the group's template, which stands in while it has no ready node, has none"
        subject = f"a new {self.template.instance_type or 'node'}"
        amount_text = quantity.format_rounded_down(resource, allocatable) if allocatable else "none"
        capacity_text = f"{subject} has {amount_text}"
        if not (used := allocatable - self.cluster.get_free_amounts(resource)[self.node_index]):
            return capacity_text
        return (
            f"{capacity_text}, "
            f"of which its system pods take {quantity.format_quantity(resource, used)}"
        )
