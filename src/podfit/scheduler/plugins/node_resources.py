"""The NodeResourcesFit filter: the node must have free capacity for the pod's requests."""

from collections.abc import Hashable, Iterable, Iterator

from podfit.caching import cached_property
from podfit.formatting import format_list, pluralize
from podfit.kube import quantity, requests
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.model.provenance import UnknownField
from podfit.kube.store.missing_inputs import GET_CLUSTER, MissingInput
from podfit.kube.versions.features import Feature
from podfit.kube.workloads.pod_names import describe_pod
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import (
    Delta,
    FilterResult,
    OccupancyFilter,
    Reason,
    check_pods_known,
)
from podfit.scheduler.messages import Status
from podfit.scheduler.plugins.dynamic_resources.plugin import find_dra_backed_nodes

_STANDARD_RESOURCES = ("cpu", "memory", "ephemeral-storage", "pods")


class TooManyPods(Reason, frozen=True):
    code = "too-many-pods"
    message = "no pod slot is free"
    status = Status(messages.TOO_MANY_PODS)
    path = ("spec",)
    is_resolvable = True

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        return list(cluster.get_pods_on_node(node))

    def format_detail(self, cluster: Cluster, node: int) -> str:
        max_pods = cluster.nodes.get_allocatable("pods")[node]
        return f"runs {len(cluster.get_pods_on_node(node))} of {max_pods}"


class InsufficientResource(Reason, frozen=True):
    resource: str
    requested: int
    exceeds_allocatable: bool
    """The node would be too small even if it were empty."""
    spec: PodSpec
    always_tries_preemption: bool = False

    code = "insufficient"

    @property
    def equality_key(self) -> Hashable:
        return self.resource, self.requested, self.exceeds_allocatable

    @property
    def cause_key(self) -> Hashable:
        return InsufficientResource, self.resource

    @property
    def is_resolvable(self) -> bool:
        return not self.exceeds_allocatable

    @property
    def skips_preemption(self) -> bool:
        return self.exceeds_allocatable and not self.always_tries_preemption

    @property
    def stage(self) -> str:
        return self.resource

    @property
    def status(self) -> Status:
        return Status(messages.INSUFFICIENT, (self.resource,))

    @property
    def _is_pod_level(self) -> bool:
        return bool(self.spec.resources and self.resource in self.spec.resources.requests)

    @property
    def path(self) -> FieldPath:
        prefix: FieldPath = ("spec",)
        if not self._is_pod_level:
            sizes = [
                quantity.parse_milli_units(c.resources.requests.get(self.resource, 0))
                for c in self.spec.containers
            ]
            prefix = ("spec", "containers", sizes.index(max(sizes)) if sizes else 0)
            if (
                init := requests.find_dominant_init_container(self.spec, self.resource)
            ) is not None:
                prefix = ("spec", "initContainers", init)
        return (*prefix, "resources", "requests", self.resource)

    @property
    def message(self) -> str:
        sources = ["set for the whole pod"] if self._is_pod_level else []
        match self.path:
            case (_, "initContainers", int(i), *_):
                sources.append(f'init container "{self.spec.init_containers[i].name}"')
        if overhead := self.spec.overhead.get(self.resource):
            sources.append(f"with {overhead} overhead")
        summary = (
            f"{self.resource}: needs {quantity.format_quantity(self.resource, self.requested)}"
        )
        return f"{summary} ({', '.join(sources)})" if sources else summary

    def format_detail(self, cluster: Cluster, node: int) -> str:
        allocatable, free = (
            cluster.nodes.get_allocatable(self.resource)[node],
            cluster.get_free_amounts(self.resource)[node],
        )
        if not allocatable:
            return "the node has none"
        if self.exceeds_allocatable:
            return f"the whole node has {quantity.format_rounded_down(self.resource, allocatable)}"
        return f"{quantity.format_rounded_down(self.resource, free) if free > 0 else 'none'} free"

    def get_pod_request(self, pod: Pod) -> int:
        return requests.compute_pod_requests(pod).get(self.resource, 0)

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        """Return the pods on `node` that request the resource, largest request first."""
        amounts = [(self.get_pod_request(pod), pod) for pod in cluster.get_pods_on_node(node)]
        amounts.sort(key=lambda entry: (-entry[0], entry[1].full_name))
        return [pod for amount, pod in amounts if amount]

    def format_extra_detail(self, cluster: Cluster, node: int) -> str:
        if self.exceeds_allocatable or _has_unlisted_requests(
            cluster.nodes.objects[node], self.resource
        ):
            return ""

        def describe_request(pod: Pod) -> str:
            init = requests.find_dominant_init_container(pod.spec, self.resource)
            suffix = (
                ""
                if init is None
                else f', reserved for init container "{pod.spec.init_containers[init].name}"'
            )
            request_text = quantity.format_quantity(self.resource, self.get_pod_request(pod))
            return f"{describe_pod(pod)} ({request_text}{suffix})"

        pod_list = format_list(
            map(describe_request, self.list_blocking_pods(cluster, node)), limit=2
        )
        return f"held by {pod_list}"

    def compute_distances(self, cluster: Cluster, nodes: list[int]) -> list[float]:
        free = map(cluster.get_free_amounts(self.resource).__getitem__, nodes)
        return [1 - amount / self.requested if amount > 0 else 1.0 for amount in free]


def _is_allocatable_unknown(node: Node, resource: str) -> bool:
    """Return True if `node` omits a `resource` that a real node's status would list."""
    allocatable = node.allocatable
    return not allocatable or (
        resource in _STANDARD_RESOURCES and resource not in allocatable and not node.is_stored
    )


def _is_unlimited(node: Node, resource: str) -> bool:
    """Return True if a handwritten or table-row `node` omits `resource`, for complete input."""
    is_omitted = resource in _STANDARD_RESOURCES and resource not in node.allocatable
    return is_omitted and UnknownField.RESOURCES in node.unknown_fields


def find_unknown_capacity_nodes(cluster: Cluster, resource: str) -> NodeSet:
    """Return the nodes whose allocatable `resource` is not in the input."""
    return cluster.nodes.filter_nodes(
        _is_unlimited if cluster.coverage.complete else _is_allocatable_unknown, resource
    )


def _has_unlisted_requests(node: Node, resource: str) -> bool:
    return resource in node.provenance.unlisted_requests


class NodeResourcesFit(OccupancyFilter):
    is_monotonic = True

    @cached_property
    def _requests(self) -> requests.Amounts:
        amounts = sorted(requests.compute_pod_requests(self.pod).items())
        return {"pods": 1} | {
            resource: amount
            for resource, amount in amounts
            if amount > 0 and not self._is_ignored(resource)
        }

    def _is_ignored(self, resource: str) -> bool:
        """Return True if the profile ignores `resource`. Only extended resources can be ignored."""
        if not requests.is_extended_resource(resource):
            return False
        args, group = self.profile.args, resource.partition("/")[0]
        return resource in args.ignored_resources or group in args.ignored_resource_groups

    @cached_property
    def _unknown_nodes(self) -> dict[str, NodeSet]:
        """By resource, the nodes on which a shortage cannot be determined."""
        if self.cluster.coverage.complete:
            return {r: find_unknown_capacity_nodes(self.cluster, r) for r in self._requests}
        return {
            r: find_unknown_capacity_nodes(self.cluster, r) | self._find_preemptible_nodes(r)
            for r in self._requests
        }

    @cached_property
    def _exempt_nodes(self) -> dict[str, NodeSet]:
        """`_unknown_nodes` plus the nodes on which DynamicResources checks the resource."""
        return {
            r: nodes | find_dra_backed_nodes(r, self.cluster)
            for r, nodes in self._unknown_nodes.items()
        }

    def _find_preemptible_nodes(self, resource: str) -> NodeSet:
        """Return the nodes where preempting pods of unknown priority might free `resource`."""
        if self.pod.priority <= 0 or self.pod.spec.preemption_policy == "Never":
            return 0
        amount, get_index = self._requests[resource], self.cluster.get_free_index
        nodes = self.nodes.filter_nodes(_has_unlisted_requests, resource)
        return nodes and (
            nodes
            & get_index(resource).select_below(amount)
            & ~get_index(resource, if_empty=True).select_below(amount)
        )

    def _build_reason(self, resource: str, exceeds_allocatable: bool) -> Reason:
        if resource == "pods":
            return TooManyPods()
        always_tries = not self.cluster.version.has_feature(Feature.UNDERSIZED_NODE_IS_UNRESOLVABLE)
        return InsufficientResource(
            resource, self._requests[resource], exceeds_allocatable, self.pod.spec, always_tries
        )

    def check(self) -> Iterator[FilterResult]:
        for resource, amount in self._requests.items():
            insufficient = self.cluster.get_free_index(resource).select_below(amount)
            if insufficient := insufficient & self.nodes.all & ~self._exempt_nodes[resource]:
                too_small = self.cluster.get_free_index(resource, if_empty=True).select_below(
                    amount
                )
                yield self._build_reason(resource, False), insufficient & ~too_small
                yield self._build_reason(resource, True), insufficient & too_small
        unknown = nodeset.union(self._unknown_nodes.values())
        if unknown and not self.cluster.coverage.complete:
            resources = format_list(
                resource for resource, nodes in self._unknown_nodes.items() if nodes
            )
            description = (
                "the input does not say how much room "
                f"{pluralize(nodeset.count_nodes(unknown), 'node has', 'nodes have')} for "
                f"{resources}"
            )
            yield (
                MissingInput(description, GET_CLUSTER),
                unknown,
            )
        yield from check_pods_known(self.cluster)

    def compute_contribution(self, other: Pod, node: int) -> Iterable[tuple[Hashable, int]]:
        return [("pods", 1), *requests.compute_pod_requests(other).items()]

    def recheck(self, node: int, delta: Delta) -> Iterator[Reason]:
        for resource, amount in self._requests.items():
            free = self.cluster.get_free_amounts(resource)[node] - delta.get(resource, 0)
            if amount > free and not nodeset.contains(self._exempt_nodes[resource], node):
                yield self._build_reason(
                    resource, amount > self.nodes.get_allocatable(resource)[node]
                )
