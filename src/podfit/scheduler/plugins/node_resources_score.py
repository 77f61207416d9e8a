"""The scorers of NodeResourcesFit and NodeResourcesBalancedAllocation.

Pods repeat the same few request sizes, so the per-node result for each resource and amount is
cached in the cluster.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from math import sqrt
from operator import add, sub
from typing import TypeVar

from podfit.formatting import format_list
from podfit.kube import requests
from podfit.kube.model.pod import Pod
from podfit.kube.model.scheduler_config import PluginArgs, ScoringStrategy, ShapePoint, WeightedName
from podfit.kube.versions.features import Feature
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.node_index import lacks_resource
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.pod_index import NON_ZERO_CPU, NON_ZERO_MEMORY
from podfit.scheduler.cache.pod_info import NON_ZERO_REQUESTS
from podfit.scheduler.cache.scores import Scores
from podfit.scheduler.cluster import Cluster

T = TypeVar("T")
_NON_ZERO_KEYS = {"cpu": NON_ZERO_CPU, "memory": NON_ZERO_MEMORY}
_CPU_AND_MEMORY = tuple(map(WeightedName, _NON_ZERO_KEYS))
_LEAST_ALLOCATED = ScoringStrategy("LeastAllocated")


def _iter_usage(
    cluster: Cluster, nodes: NodeSet, resource: str, usage_key: str
) -> Iterator[tuple[int, int]]:
    get_values = nodeset.build_value_getter(nodes)
    return zip(
        get_values(cluster.nodes.get_allocatable(resource)),
        get_values(cluster.pods.get_requested(usage_key)),
        strict=True,
    )


def _compute_percent_free(usage: Iterable[tuple[int, int]], request: int) -> list[int]:
    return [
        (capacity - used - request) * 100 // capacity if capacity > used + request >= 0 else 0
        for capacity, used in usage
    ]


def _compute_percent_used(usage: Iterable[tuple[int, int]], request: int) -> list[int]:
    return [
        (used + request) * 100 // capacity if capacity > used + request >= 0 else 100
        for capacity, used in usage
    ]


def _interpolate_shape(shape: Sequence[ShapePoint], percent: int) -> int:
    """Interpolate `shape` linearly at `percent`, scaling its scores from 0-10 to 0-100."""
    if percent <= shape[0].utilization:
        return 10 * shape[0].score
    for left, right in pairwise(shape):
        if percent <= right.utilization:
            rise = 10 * (right.score - left.score) * (percent - left.utilization)
            return 10 * left.score + int(rise / (right.utilization - left.utilization))
    return 10 * shape[-1].score


def _score_resource(
    cluster: Cluster, nodes: NodeSet, resource: str, request: int, strategy: ScoringStrategy
) -> list[int]:
    usage = _iter_usage(cluster, nodes, resource, _NON_ZERO_KEYS.get(resource, resource))
    if strategy.type == "LeastAllocated":
        return _compute_percent_free(usage, request)
    if strategy.type == "MostAllocated" or not (ratio := strategy.requested_to_capacity_ratio):
        return _compute_percent_used(usage, request)
    curve = [_interpolate_shape(ratio.shape, percent) for percent in range(101)]
    return [curve[percent] for percent in _compute_percent_used(usage, request)]


def _build_resource_scores(
    cluster: Cluster, nodes: NodeSet, resource: str, request: int, strategy: ScoringStrategy
) -> Scores:
    return Scores.from_values(nodes, _score_resource(cluster, nodes, resource, request, strategy))


def _compute_fraction_used(
    cluster: Cluster, nodes: NodeSet, resource: str, request: int
) -> Sequence[float]:
    usage = _iter_usage(cluster, nodes, resource, resource)
    return [
        (used + request) / capacity if capacity > used + request >= 0 else 1.0
        for capacity, used in usage
    ]


def _find_nodes_lacking(cluster: Cluster, resources: Iterable[str]) -> list[NodeSet]:
    """Return the nodes without each of `resources`, whose score omits that resource."""
    return [cluster.nodes.filter_nodes(lacks_resource, resource) for resource in resources]


def _filter_scored_resources(
    configured: Sequence[WeightedName], amounts: requests.Amounts
) -> list[WeightedName]:
    """Return the resources to score. Extended ones, such as GPUs, count only if in `amounts`."""
    return [
        resource
        for resource in configured or _CPU_AND_MEMORY
        if resource.name in ("cpu", "memory", "ephemeral-storage") or amounts.get(resource.name)
    ]


def _iter_weighted_values(
    columns: Sequence[Sequence[T]],
    resources: Sequence[WeightedName],
    cluster: Cluster,
    nodes: NodeSet,
) -> Iterator[list[tuple[T, int]]]:
    """Yield for each node the (value, weight) of each of `resources` that it has."""
    get_values = nodeset.build_value_getter(nodes)
    capacities = [
        list(get_values(cluster.nodes.get_allocatable(resource.name))) for resource in resources
    ]
    for i in range(nodeset.count_nodes(nodes)):
        rows = zip(columns, resources, capacities, strict=True)
        yield [
            (column[i], resource.weight or 1) for column, resource, capacity in rows if capacity[i]
        ]


def _compute_weighted_mean(scores: list[tuple[int, int]], strategy: ScoringStrategy) -> int:
    """Average `scores`. RequestedToCapacityRatio omits zero scores and rounds to the nearest."""
    is_ratio = strategy.type == "RequestedToCapacityRatio"
    weights = sum(weight for score, weight in scores if score or not is_ratio) or 1
    total = sum(score * weight for score, weight in scores)
    return (2 * total + weights) // (2 * weights) if is_ratio else total // weights


def score_fit(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Scores:
    """Return the weighted mean of each resource's score under the profile's strategy."""
    strategy = cluster.scheduler.get_profile(pod).args.scoring_strategy or _LEAST_ALLOCATED
    # Unlike the filter, this score ignores the incoming pod's pod-level requests.
    scored_pod = pod.with_spec(resources=None) if pod.spec.resources else pod
    amounts = requests.compute_pod_requests(scored_pod, default_requests=NON_ZERO_REQUESTS)
    return _score_fit(amounts, strategy, cluster, feasible)


def compute_fit_upper_bound(args: PluginArgs, cluster: Cluster, nodes: NodeSet) -> Scores:
    """Return the score of a pod without requests under LeastAllocated, and 100 otherwise."""
    strategy = args.scoring_strategy or _LEAST_ALLOCATED
    if strategy != _LEAST_ALLOCATED:
        return _build_uniform_scores(100, nodes)
    return _score_fit({}, strategy, cluster, nodes)


def _build_uniform_scores(score: int, nodes: NodeSet) -> Scores:
    return Scores.from_groups({score: nodes}, int)


def _score_fit(
    amounts: requests.Amounts, strategy: ScoringStrategy, cluster: Cluster, nodes: NodeSet
) -> Scores:
    if not strategy.resources and not strategy.requested_to_capacity_ratio:
        # The unweighted mean of two resources can be computed for all nodes at once.
        cpu, memory = (
            cluster.get_cached(_build_resource_scores, nodes, name, amounts.get(name, 0), strategy)
            for name in _NON_ZERO_KEYS
        )
        no_cpu, no_memory = _find_nodes_lacking(cluster, _NON_ZERO_KEYS)
        mean = (cpu.replace_nodes(no_cpu, memory) + memory.replace_nodes(no_memory, cpu)).halve()
        return mean.replace_nodes(no_cpu & no_memory, Scores([]))
    resources = _filter_scored_resources(strategy.resources, amounts)
    columns = [
        cluster.get_cached(
            _score_resource, nodes, resource.name, amounts.get(resource.name, 0), strategy
        )
        for resource in resources
    ]
    node_values = _iter_weighted_values(columns, resources, cluster, nodes)
    return Scores.from_values(
        nodes, (_compute_weighted_mean(scores, strategy) for scores in node_values)
    )


def describe_fit_advantage(args: PluginArgs) -> str:
    return {
        "LeastAllocated": "has more room left",
        "MostAllocated": "would be fuller, which the profile's MostAllocated strategy favours",
    }.get(
        (args.scoring_strategy or _LEAST_ALLOCATED).type,
        "scores higher on the profile's RequestedToCapacityRatio shape",
    )


def describe_balance_advantage(args: PluginArgs) -> str:
    names = format_list(resource.name for resource in args.resources) or "CPU and memory"
    return f"would use its {names} more evenly"


def _compute_deviation(shares: list[float]) -> float:
    if len(shares) < 3:
        return abs(shares[0] - shares[1]) / 2 if shares[1:] else 0.0
    mean = reduce(add, shares) / len(shares)  # sum() rounds differently from Go.
    return sqrt(reduce(add, [(share - mean) * (share - mean) for share in shares]) / len(shares))


def _score_balance(
    resources: Sequence[WeightedName], amounts: requests.Amounts, cluster: Cluster, nodes: NodeSet
) -> Scores:
    shares = [
        cluster.get_cached(
            _compute_fraction_used, nodes, resource.name, amounts.get(resource.name, 0)
        )
        for resource in resources
    ]
    if len(shares) != 2:
        node_values = _iter_weighted_values(shares, resources, cluster, nodes)
        deviations = (_compute_deviation([share for share, _ in values]) for values in node_values)
        return Scores.from_values(
            nodes, (int((1.0 - deviation) * 100.0) for deviation in deviations)
        )
    gaps = map(abs, map(sub, *shares))
    scores = Scores.from_values(
        nodes, map(float.__trunc__, [(1.0 - gap / 2.0) * 100.0 for gap in gaps])
    )
    lacking = nodeset.union(_find_nodes_lacking(cluster, (resource.name for resource in resources)))
    return scores.replace_nodes(lacking, _build_uniform_scores(100, lacking)) if lacking else scores


def score_balanced_allocation(pod: Pod, cluster: Cluster, nodes: NodeSet) -> Scores | None:
    """Score `nodes` by how equal their resources' used fractions would be with `pod`."""
    amounts = requests.compute_pod_requests(pod)
    resources = _filter_scored_resources(cluster.scheduler.get_profile(pod).args.resources, amounts)
    best_effort = not any(amounts.get(resource.name) for resource in resources)
    if best_effort and cluster.version.has_feature(Feature.BALANCE_SKIPS_BEST_EFFORT):
        return None
    after = _score_balance(resources, amounts, cluster, nodes)
    if not cluster.version.has_feature(Feature.BALANCE_SCORES_CHANGE):
        return after
    return _score_improvement(_score_balance(resources, {}, cluster, nodes), after, nodes)


def _score_improvement(before: Scores, after: Scores, nodes: NodeSet) -> Scores:
    """Return (150 + `after` - `before`) / 2, which is 75 if the balance is unchanged."""
    return (after + before.invert(nodes) + _build_uniform_scores(150 - 127, nodes)).halve()


def compute_balance_upper_bound(args: PluginArgs, cluster: Cluster, nodes: NodeSet) -> Scores:
    """Return the score of a pod that makes all used fractions equal, which is the maximum."""
    perfect = _build_uniform_scores(100, nodes)
    if args.resources or not cluster.version.has_feature(Feature.BALANCE_SCORES_CHANGE):
        return perfect
    return _score_improvement(_score_balance(_CPU_AND_MEMORY, {}, cluster, nodes), perfect, nodes)
