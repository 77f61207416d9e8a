"""The result types of `podfit drift`. Their fields are the JSON schema.

A field named `*_ref` or `*_refs` identifies an object for podfit's own code, and is not in the
JSON. The public name of that object is derived from it.
"""

from dataclasses import dataclass, field

from podfit.kube.model.meta import Ref
from podfit.kube.store.missing_inputs import Unchecked, is_certain
from podfit.results.autoscaling import NodesAdded
from podfit.results.explain import Blocked
from podfit.results.scheduling import ProfileSummary


@dataclass(frozen=True)
class DriftedPod:
    pod_ref: Ref
    name: str = field(init=False)
    node: str
    blocked: list[Blocked]
    """The rules that the pod violates on its node; if it is stranded, all reasons on all nodes."""
    workload_ref: Ref
    workload: str = field(init=False)
    """Kind/namespace/name of its top owner, or of the pod itself."""
    breaks: list[str]
    """Descriptions of the pod's own rules that it now violates."""
    stranded: str | None
    """Why no replacement would run if the pod were deleted. None if one would."""
    cause: str = ""
    """`stranded` as a code, such as unschedulable or not-created."""

    def __post_init__(self) -> None:
        vars(self).update(name=self.pod_ref.full_name, workload=self.workload_ref.qualified_name)


@dataclass(frozen=True)
class Drift:
    pods: list[DriftedPod]
    checked: int
    unchecked: list[Unchecked]
    nodes_added: list[NodesAdded] = field(default_factory=list)
    """One node for each pod that would be rescheduled only on a new node."""
    quota_rivals: list[str] = field(default_factory=list)
    """Workloads that are blocked by a full quota, and could consume a deleted pod's share."""
    profiles: list[ProfileSummary] = field(default_factory=list)
    """The non-default profiles that the cluster's pods use."""

    @property
    def is_certain(self) -> bool:
        """True if every pod that is not in `pods` is certain to be rescheduled."""
        return is_certain(self.unchecked) and not self.quota_rivals
