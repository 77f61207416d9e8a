"""The plugin interfaces and their result types."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from podfit.formatting import format_list
from podfit.kube.model.meta import FieldPath, KubeObject
from podfit.kube.model.pod import Pod
from podfit.kube.model.scheduler_config import PluginArgs
from podfit.kube.store import missing_inputs
from podfit.kube.store.missing_inputs import MissingInput
from podfit.kube.workloads.pod_names import describe_pods
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import Scores
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.messages import Status
from podfit.scheduler.profile import Profile


class Reason(Struct, frozen=True, eq=False):
    """The reason why nodes reject a pod. Equality compares the class and `equality_key`."""

    code: ClassVar[str]
    aborts: ClassVar[bool] = False
    """Whether it is an error that aborts the cycle and becomes the whole event message."""
    separator: ClassVar[str] = ", "
    """The text between `message` and the result of `format_detail`."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.equality_key == other.equality_key

    def __hash__(self) -> int:
        return hash((type(self), self.equality_key))

    @property
    def equality_key(self) -> Hashable:
        """The values that equality compares: all fields, unless a subclass overrides it."""
        return astuple(self)

    @property
    def message(self) -> str:
        """The part of the explanation that is the same for every node."""
        raise NotImplementedError

    @property
    def status(self) -> Status:
        """The status that kube-scheduler reports."""
        raise NotImplementedError

    @property
    def path(self) -> FieldPath:
        """The path of the pod field that causes the rejection."""
        raise NotImplementedError

    @property
    def is_resolvable(self) -> bool:
        """Whether evicting pods might help."""
        return False

    @property
    def skips_preemption(self) -> bool:
        """Whether the scheduler skips preemption on the rejected nodes."""
        return not self.is_resolvable

    @property
    def reportable_nodes(self) -> NodeSet:
        """A mask of the nodes for which the event can report this reason."""
        return -1

    @property
    def is_caused_by_pods(self) -> bool:
        """Whether removing other pods can resolve it, even if the scheduler preempts none."""
        return self.is_resolvable

    @property
    def fails_pre_filter(self) -> bool:
        """Whether the scheduler rejects the pod before it filters any node."""
        return False

    @property
    def fails_pre_enqueue(self) -> bool:
        """Whether the pod never enters the scheduling queue, and so gets no event."""
        return False

    @property
    def is_enforced_by_kubelet(self) -> bool:
        """False if the kubelet ignores this reason although it runs the plugin's other checks."""
        return True

    @property
    def stage(self) -> str:
        """A group within the plugin. The event reports a node's first reason of each stage."""
        return ""

    @property
    def cause_key(self) -> Hashable:
        """A key shared by reasons that have the same cause, such as a cordon and its taint."""
        return self

    def format_detail(self, cluster: Cluster, node: int) -> str:
        """Return the node-specific part of the explanation, such as the actual label or amount."""
        return ""

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        """Return the running pods that cause the rejection on `node`."""
        return []

    def format_extra_detail(self, cluster: Cluster, node: int) -> str:
        """Return further detail for `node` that is too expensive to compute for every node."""
        return ""

    def compute_distances(self, cluster: Cluster, nodes: list[int]) -> list[float]:
        """Return how far each of `nodes` is from passing, from 0 (closest) to 1 (farthest)."""
        return [1.0] * len(nodes)


class ProfileReason(Reason, frozen=True):
    """A reason caused by the scheduler profile, which editing the pod's constraints cannot fix."""

    path = ("spec", "schedulerName")


FilterResult = tuple[Reason | MissingInput, NodeSet]
"""Nodes that are rejected for a reason, or that might be, depending on a missing input."""


class Filter(ABC):
    """A plugin's filter, instantiated for one pod."""

    def __init__(self, pod: Pod, cluster: Cluster) -> None:
        self.pod, self.cluster, self.nodes = pod, cluster, cluster.nodes

    @property
    def profile(self) -> Profile:
        return self.cluster.scheduler.get_profile(self.pod)

    @abstractmethod
    def check(self) -> Iterator[FilterResult]:
        """Yield every failure in the scheduler's evaluation order. Empty node sets are ignored."""

    def get_node_names(self) -> set[str] | None:
        """Return the only node names to filter, as upstream's PreFilterResult, or None for all."""
        return None

    def reserve(self, node: int) -> Iterable[KubeObject]:
        """Reserve the pod's claims on the feasible `node`, and return the updated objects."""
        return ()

    def run_post_filter(self, reached: NodeSet) -> str:
        """Return the text to append to the event.

        `reached` is the nodes on which the filter ran.
        """
        return ""


Delta = Mapping[Any, int]
"""The contributions of the pods added to one node, minus those of the pods removed."""


class OccupancyFilter(Filter):
    """A filter that depends on other pods, and is rerun for nominated pods and preemption."""

    @property
    def is_skipped(self) -> bool:
        """Whether the scheduler skips the plugin for this pod, regardless of other pods."""
        return False

    @property
    def is_monotonic(self) -> bool:
        """Whether a feasible node always stays feasible when one of its pods is removed."""
        return False

    @abstractmethod
    def compute_contribution(self, other: Pod, node: int) -> Iterable[tuple[Hashable, int]]:
        """Return the (key, amount) pairs that `other` on `node` adds to the filter's counts."""

    @abstractmethod
    def recheck(self, node: int, delta: Delta) -> Iterator[Reason]:
        """Yield the reasons why `node` fails with `delta` added to its counts."""


class Scorer(Struct, frozen=True, eq=False):
    score: Callable[[Pod, Cluster, NodeSet], Scores | None]
    """Returns 0 to 100 for each feasible node, or None if the plugin is skipped."""
    weight: int
    advantage: str | Callable[[PluginArgs], str]
    """The meaning of a higher score, as a predicate of the node: "has the images already"."""
    upper_bound: Callable[[PluginArgs, Cluster, NodeSet], Scores] | None = None
    """Returns the maximum score of any pod on each node, so that large simulations can prune nodes.

    Valid only if the score depends on just the node, its pods and the incoming pod's requests.
    """
    find_error: Callable[[Pod, Profile], Reason | None] | None = None
    """Returns the error that makes scoring fail for a pod, as upstream's PreScore."""
    missing_pre_score_error: str = ""
    """The error if a profile enables Score without PreScore. Empty if PreScore is optional."""


class Plugin(Struct, frozen=True, eq=False):
    """A registry entry. Other code must test these attributes, never `name`."""

    name: str
    """The plugin's name in kube-scheduler."""
    topic: str
    """A label of one or two words for what it checks."""
    filter: type[Filter] | None = None
    scorer: Scorer | None = None
    checked_by_kubelet: bool = False
    """The kubelet also runs it, so it applies to a pod with `nodeName`."""
    checked_by_daemonset: bool = False
    """The DaemonSet controller creates no pod for a node that it rejects."""
    is_placement_rule: bool = False
    """It enforces a placement constraint from the pod's own spec."""
    counts_capacity: bool = False
    """It rejects a full node, regardless of which pods fill it."""
    reads_claims: bool = False
    """It reads the pod's PVCs or ResourceClaims, which may differ between replicas."""
    can_fail_pre_filter: bool = False
    """It can reject a pod at PreFilter, before any node is filtered."""
    reports_multiple_reasons: bool = False
    """The event can count one node under more than one of its reasons."""
    passes_queued_pods: bool = False
    """No pod that reaches the scheduler can fail it."""
    missing_pre_filter_error: str = ""
    """The error if a profile enables Filter without PreFilter. Empty if PreFilter is optional."""

    @property
    def depends_on_pods(self) -> bool:
        """Whether adding or removing pods can change the filter's result."""
        return self.filter is not None and issubclass(self.filter, OccupancyFilter)


def format_pod_names(pods: Iterable[Pod]) -> str:
    return format_list(describe_pods(pods))


def check_pods_known(cluster: Cluster) -> Iterator[FilterResult]:
    """Yield a `MissingInput` for all nodes if the input lacks data on the running pods."""
    if cluster.coverage.has_all(Pod):
        return
    if cluster.coverage.has_partial_pods:
        description = (
            "a description does not give running pods' anti-affinity, labels, ports or priority"
        )
        yield MissingInput(description, missing_inputs.GET_CLUSTER), cluster.nodes.all
        return
    consequence = "so free room, ports and other pods' rules are unknown"
    yield missing_inputs.build_missing_pods(cluster.coverage, consequence), cluster.nodes.all
