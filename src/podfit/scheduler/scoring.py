"""The Score extension point: ranking of the feasible nodes."""

from collections.abc import Sequence
from typing import overload

from podfit.kube.model.pod import Pod
from podfit.results.scheduling import Fit
from podfit.scheduler import registry
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import Scores
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.profile import Profile

_WeightedScores = list[tuple[str, int, Scores]]
# Up to this many nodes, scoring all of them is faster than pruning.
_MAX_UNPRUNED_NODES = 64
_MAX_STALE_NODES = 8


def _run_scorers(
    pod: Pod, cluster: Cluster, *, bounded: NodeSet, unbounded: NodeSet
) -> _WeightedScores:
    """Run the scorers with an upper bound on the nodes in `bounded`, and the rest on `unbounded`.

    The sets may differ, because a scorer with an upper bound scores each node independently.
    """
    weighted = []
    for plugin, scorer, weight in registry.list_scorers(cluster.scheduler.get_profile(pod)):
        nodes = bounded if scorer.upper_bound else unbounded
        if nodes and (scores := scorer.score(pod, cluster, nodes)):
            weighted.append((plugin.name, weight, scores))
    return weighted


def _sum_weighted(weighted: _WeightedScores) -> Scores:
    addends = (scores.multiply(weight) for _, weight, scores in weighted)
    return sum(addends, next(addends, Scores([])))


def _sum_varying(weighted: _WeightedScores, feasible: NodeSet) -> Scores:
    """Sum `weighted`, omitting plugins that give all `feasible` nodes the same score."""
    return _sum_weighted([entry for entry in weighted if entry[2].has_distinct_scores(feasible)])


class Ranking(Sequence[Fit]):
    """The feasible nodes by descending score. Sorting and `Fit` creation are lazy."""

    def __init__(self, pod: Pod, cluster: Cluster, feasible: NodeSet) -> None:
        self._nodes, self._size = cluster.nodes, nodeset.count_nodes(feasible)
        # Scores for all nodes are cached in the cluster, so the next pod can reuse them.
        scope = cluster.nodes.all if 4 * self._size > len(cluster.nodes) else feasible
        is_single = self._size == 1
        self._weighted = (
            [] if is_single else _run_scorers(pod, cluster, bounded=scope, unbounded=feasible)
        )
        self._totals = _sum_weighted(self._weighted)
        self._ranked: list[str] = []
        self._unranked = feasible

    def __len__(self) -> int:
        return self._size

    @overload
    def __getitem__(self, index: int) -> Fit: ...
    @overload
    def __getitem__(self, index: slice) -> list[Fit]: ...
    def __getitem__(self, index: int | slice) -> Fit | list[Fit]:
        if isinstance(index, slice):
            return [self[rank_index] for rank_index in range(self._size)[index]]
        rank_index = range(self._size)[index]
        while len(self._ranked) <= rank_index:
            best = self._totals.select_highest(self._unranked)
            self._ranked += self._nodes.list_names(best)
            self._unranked &= ~best
        node = self._nodes.position[name := self._ranked[rank_index]]
        plugin_scores = {
            plugin: weight * scores.get_score(node) for plugin, weight, scores in self._weighted
        }
        return Fit(name, sum(plugin_scores.values()), plugin_scores)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __deepcopy__(self, _: object) -> list[Fit]:
        return self[:]

    def __repr__(self) -> str:
        return repr(self[:])


def rank_nodes(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Sequence[Fit]:
    """Return `feasible` by descending score. Ties sort by name, where the scheduler is random."""
    return Ranking(pod, cluster, feasible) if feasible else []


class IncrementalScorer:
    """A selector of the highest-scoring nodes for pods that are scheduled in sequence.

    Scores with an upper bound cost one step per node, so they are computed only for nodes that can
    still score highest, and are reused for the next replica.
    """

    def __init__(self) -> None:
        self._last: tuple[object, Profile, Cluster] | None = None
        self._upper_bounds = self._exact = Scores([])
        self._exact_nodes: NodeSet = 0
        """The nodes for which `_exact` is valid."""
        self._stale: NodeSet = 0
        """The nodes for which `_upper_bounds` is outdated. While few, they are scored exactly."""

    def select_best_nodes(self, pod: Pod, cluster: Cluster, feasible: NodeSet) -> list[str]:
        """Return the sorted names of the `feasible` nodes with the highest score."""
        # A negative weight would turn an upper bound into a lower bound.
        weights = cluster.scheduler.get_profile(pod).weights.values()
        if nodeset.count_nodes(feasible) <= _MAX_UNPRUNED_NODES or min(weights, default=0) < 0:
            nodes = feasible if nodeset.count_nodes(feasible) > 1 else 0
            scored = _run_scorers(pod, cluster, bounded=nodes, unbounded=nodes)
            return cluster.nodes.list_names(_sum_varying(scored, feasible).select_highest(feasible))
        self._refresh_cache(pod, cluster)
        unbounded = _sum_varying(
            _run_scorers(pod, cluster, bounded=0, unbounded=feasible), feasible
        )
        bounds = unbounded + self._upper_bounds.replace_nodes(self._exact_nodes, self._exact)
        candidates = bounds.select_highest(feasible & ~self._stale) | feasible & self._stale
        self._compute_exact_scores(pod, cluster, candidates)
        totals = unbounded + self._exact
        best_score = totals.get_score(nodeset.get_first_position(totals.select_highest(candidates)))
        if unscored := bounds.select_at_least(best_score, feasible) & ~self._exact_nodes:
            self._compute_exact_scores(pod, cluster, unscored)
            totals = unbounded + self._exact
        return cluster.nodes.list_names(totals.select_highest(feasible & self._exact_nodes))

    def _refresh_cache(self, pod: Pod, cluster: Cluster) -> None:
        spec, profile = pod.spec, cluster.scheduler.get_profile(pod)
        resources = spec.containers, spec.init_containers, spec.resources, spec.overhead
        changed = cluster.nodes.all
        if self._last:
            last_resources, last_profile, last_cluster = self._last
            if last_profile == profile and last_cluster.nodes is cluster.nodes:
                changed &= cluster.pods.find_changed_nodes(last_cluster.pods)
            self._exact_nodes &= ~changed if last_resources == resources else 0
        self._last = resources, profile, cluster
        self._stale = (self._stale | changed) & cluster.nodes.all
        if nodeset.count_nodes(self._stale) > _MAX_STALE_NODES:
            bounds = [
                (plugin.name, weight, scorer.upper_bound(profile.args, cluster, self._stale))
                for plugin, scorer, weight in registry.list_scorers(profile)
                if scorer.upper_bound
            ]
            self._upper_bounds = self._upper_bounds.replace_nodes(
                self._stale, _sum_weighted(bounds)
            )
            self._stale = 0

    def _compute_exact_scores(self, pod: Pod, cluster: Cluster, nodes: NodeSet) -> None:
        if unscored := nodes & ~self._exact_nodes:
            weighted = _run_scorers(pod, cluster, bounded=unscored, unbounded=0)
            self._exact = self._exact.replace_nodes(unscored, _sum_weighted(weighted))
            self._exact_nodes |= unscored
