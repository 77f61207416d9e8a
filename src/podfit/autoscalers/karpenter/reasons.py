"""Reasons why a NodePool does not provision a node for a pod."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from podfit.autoscalers.karpenter.requirements import ValueSet
from podfit.autoscalers.pool_results import PoolReason
from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import HOSTNAME_LABEL, FieldPath
from podfit.kube.model.node import Taint
from podfit.kube.quantity import format_quantity, format_rounded_down
from podfit.kube.selectors import Selector
from podfit.kube.workloads.pod_names import format_claim_name
from podfit.scheduler.cache.pod_info import HostPort

REQUIREMENTS_PATH = ("spec", "template", "spec", "requirements")
TypeScope = Literal["that it allows", "that otherwise suits the pod", "that the input shows"]
NODES = "nodes"
"""The key of the node count in a NodePool's limits."""


class _NodePoolReason(PoolReason, frozen=True):
    @property
    def is_pool_side(self) -> bool:
        return True


class StaticPool(_NodePoolReason, frozen=True):
    replicas: int

    code = "static"
    path = ("spec", "replicas")

    @property
    def message(self) -> str:
        return f"it is static: it keeps {pluralize(self.replicas, 'node')}, whatever pods wait"


class BeingDeleted(_NodePoolReason, frozen=True):
    code = "pool-deleted"
    message = "it is being deleted"
    path = ("metadata", "deletionTimestamp")


class NotReady(_NodePoolReason, frozen=True):
    detail: str

    code = "pool-not-ready"
    path = ("status", "conditions")

    @property
    def message(self) -> str:
        return f"it is not ready{': ' if self.detail else ''}{self.detail}"


class ContradictoryRequirements(_NodePoolReason, frozen=True):
    key: str
    path: FieldPath

    code = "contradiction"

    @property
    def message(self) -> str:
        return f"no value of {self.key} meets all of its requirements"


class NoInstanceTypes(_NodePoolReason, frozen=True):
    requirement: str
    """The requirement that excludes the last remaining type."""
    type_count: int
    path: FieldPath

    code = "no-instance-types"

    @property
    def message(self) -> str:
        if not self.type_count:
            return f"no instance type meets {self.requirement} and its other requirements"
        return (
            f"it allows none of the {pluralize(self.type_count, 'instance type')} in the input: "
            f"{self.requirement} rules out the last of them"
        )


class PodIgnored(PoolReason, frozen=True):
    detail: str
    path: FieldPath

    code = "ignored"
    is_selection_mismatch = True

    @property
    def message(self) -> str:
        return f"Karpenter ignores a pod that {self.detail}"


class UnusableClaim(PoolReason, frozen=True):
    problem: str
    path: FieldPath

    code = "claim"

    @property
    def message(self) -> str:
        return f"Karpenter ignores the pod, because {self.problem}"


class TaintNotTolerated(PoolReason, frozen=True):
    taint: Taint

    code = "taint"
    is_selection_mismatch = True
    path = ("spec", "tolerations")

    @property
    def message(self) -> str:
        return f"its taint {self.taint} is not tolerated"


class HostPortConflict(PoolReason, frozen=True):
    port: HostPort
    daemon_set: str

    code = "host-port"
    path = ("spec", "containers")

    @property
    def message(self) -> str:
        return f"DaemonSet {self.daemon_set} takes host port {self.port} on each new node"


class LabelRequirement(NamedTuple):
    """A pod's requirement on one node label."""

    key: str
    values: ValueSet
    path: FieldPath
    claim: str = ""
    """The name of the PersistentVolumeClaim, if the requirement comes from a volume."""

    def __str__(self) -> str:
        subject = f'claim "{format_claim_name(self.claim)}"' if self.claim else "the pod"
        return f"{subject} needs {self.values.format_selector(self.key)}"


class RequirementReason(PoolReason, frozen=True):
    requirement: LabelRequirement

    @property
    def path(self) -> FieldPath:
        return self.requirement.path


class RequirementConflict(RequirementReason, frozen=True):
    allowed: ValueSet | None
    """The values that the pool allows, or None if it does not set the label."""

    code = "requirement"
    is_selection_mismatch = True

    @property
    def message(self) -> str:
        if self.allowed is None:
            return f"{self.requirement}, and the pool does not set that label"
        selector = self.allowed.format_selector(self.requirement.key)
        return f"{self.requirement}, and the pool has {selector}"


class VolumeConflict(RequirementConflict, frozen=True):
    code = "volume-topology"
    is_selection_mismatch = False

    @property
    def message(self) -> str:
        if self.requirement.key == HOSTNAME_LABEL:
            return f"{self.requirement}, which no new node has"
        return super().message


class NoMatchingType(RequirementReason, frozen=True):
    type_count: int
    offered_values: tuple[str, ...]
    """The label values of the remaining types."""

    code = "instance-type"

    @property
    def message(self) -> str:
        if not self.type_count:
            valid_text = f"it can only be {format_list(self.offered_values, conjunction='or')}"
            return (
                f"{self.requirement}, "
                f"and {valid_text if self.offered_values else 'the pool allows no such type'}"
            )
        offered_text = (
            f"only {format_list(self.offered_values, limit=5)}"
            if self.offered_values
            else "no such label"
        )
        types = pluralize(self.type_count, "type that is left has", "types that are left have")
        return f"{self.requirement}, and the {types} {offered_text}"


class NoTopologyDomain(PoolReason, frozen=True):
    kind: str
    key: str
    selector: Selector
    counts: Mapping[str, int]
    allowed: tuple[str, ...]
    """The domains that the new node could be in."""
    path: FieldPath

    code = "topology"

    @property
    def message(self) -> str:
        if self.key == HOSTNAME_LABEL:
            return f"the pod must share a node with pods {self.selector}, and a new node has none"
        if not self.allowed:
            return (
                f"the pod's {self._rule_name} needs a {self.key}, and none is known for a new node"
            )
        domain_text = f"a new node would be in {format_list(self.allowed, conjunction='or')}"
        counts = format_list((f"{n} in {name}" for name, n in sorted(self.counts.items())), limit=6)
        subject = "pods that repel it" if self.kind == "repelled" else f"pods {self.selector}"
        return f"{domain_text}, which the pod's {self._rule_name} rules out ({subject}: {counts})"

    @property
    def _rule_name(self) -> str:
        return "neighbours' anti-affinity" if self.kind == "repelled" else self.kind


class TypesTooSmall(PoolReason, frozen=True):
    resource: str
    requested: int
    daemon_overhead: int
    largest_type: str | None
    """The name of the largest type, or None if the pool's requirements bound the size."""
    allocatable: int
    scope: TypeScope

    code = "too-small"
    path = ("spec", "containers")

    @property
    def message(self) -> str:
        resource = self.resource
        request_text = f"the pod needs {format_quantity(resource, self.requested)} {resource}"
        if not self.allocatable:
            return f"{request_text}, and no type {self.scope} has any"
        name = f", {self.largest_type}," if self.largest_type else ""
        size_text = (
            f"the largest type {self.scope}{name} has "
            f"{format_rounded_down(resource, self.allocatable)}"
        )
        overhead_text = (
            f", of which DaemonSets take {format_quantity(resource, self.daemon_overhead)}"
            if self.daemon_overhead
            else ""
        )
        return f"{request_text}, and {size_text}{overhead_text}"


class LimitUsage(NamedTuple):
    resource: str
    used: int
    limit: int

    @property
    def remaining(self) -> int:
        return self.limit - self.used


class LimitReached(_NodePoolReason, frozen=True):
    usage: LimitUsage
    min_increment: int
    """The minimum usage that a new node adds."""
    smallest_type: str | None = None
    """The type that adds `min_increment`, if known."""

    code = "limit"

    @property
    def path(self) -> FieldPath:
        return ("spec", "limits", self.usage.resource)

    @property
    def message(self) -> str:
        resource, used, limit = self.usage
        amounts = (
            f"{format_rounded_down(resource, used)} of {format_quantity(resource, limit)} "
            f"{resource}"
        )
        if used >= limit:
            return f"it is {'at' if used == limit else 'over'} its limit, {amounts}"
        subject = (
            f"the smallest known type that would do, {self.smallest_type},"
            if self.smallest_type
            else "the pod"
        )
        increment = format_rounded_down(resource, self.min_increment)
        return f"its limit leaves too little: it has {amounts}, and {subject} would add {increment}"


class MinValuesUnmet(_NodePoolReason, frozen=True):
    key: str
    min_values: int
    values: tuple[str, ...]
    path: FieldPath

    code = "min-values"

    @property
    def message(self) -> str:
        remaining = f"{len(self.values)} ({format_list(self.values)})" if self.values else "none"
        requirement = f"its minValues asks for {self.min_values} values of {self.key}"
        return f"{requirement}, and the types that would do have {remaining}"


class LaunchFailed(_NodePoolReason, frozen=True):
    claim: str
    error: str
    timestamp: str

    code = "launch-failed"
    path = ("status", "conditions")

    @property
    def message(self) -> str:
        time_suffix = f" at {self.timestamp}" if self.timestamp else ""
        return f"its latest launch, NodeClaim {self.claim}, failed{time_suffix}: {self.error}"


class NoTopologyKey(PoolReason, frozen=True):
    key: str
    path: FieldPath

    code = "topology-key"

    @property
    def message(self) -> str:
        return f"it does not set the label {self.key}, by which the pod is spread or placed"


class ReportedByEvent(PoolReason, frozen=True):
    """A failure from Karpenter's event, which covers instance types that the input lacks."""

    code = "reported"
    message = "Karpenter's latest event on the pod says that no pool takes it"
    path = ("spec",)
