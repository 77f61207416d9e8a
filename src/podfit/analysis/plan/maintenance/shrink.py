"""`plan --shrink`: the search for a large set of nodes that can be removed together."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, product

import msgspec
from msgspec import Struct

from podfit.analysis.plan.maintenance import kept_nodes
from podfit.analysis.plan.maintenance.dependencies import NodeDependencies
from podfit.analysis.plan.maintenance.shrink_trials import (
    RemovalFailure,
    RemovalTrials,
    ShrinkScenario,
)
from podfit.analysis.plan.moves import list_movable_pods
from podfit.autoscalers import machine_types
from podfit.autoscalers.detection import has_cluster_autoscaler
from podfit.fixes.budget import Budget
from podfit.formatting import pluralize
from podfit.kube import requests
from podfit.kube.model.meta import ZONE_LABEL
from podfit.kube.model.pod import Pod
from podfit.messages import plan_evaluation as messages
from podfit.results.plan import KeptNode, Saving, Shrink, get_init_arguments
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import find_daemonset_nodes
from podfit.simulation.simulation import Simulation

# Up to this many pods on the candidates, the search continues after the first safe set.
_MAX_PODS_FOR_THOROUGH_SEARCH = 600
_MAX_ATTEMPTS = 3000
# In a large pool a perfect packing is unlikely and each trial is slow, so a margin is kept.
_NODES_PER_MARGIN_NODE = 100


class _RemovalSet(Struct, frozen=True):
    removable: list[str]
    kept: dict[str, KeptNode]
    tight: bool = False


class ShrinkSearch:
    def __init__(
        self, candidates: Sequence[str], installed: Simulation, dependencies: NodeDependencies
    ) -> None:
        self._dependencies = dependencies
        self._installed, cluster = installed, installed.cluster
        positions = map(cluster.nodes.position.__getitem__, candidates)
        self._loads = {node: compute_node_load(node, cluster) for node in positions}
        budgets = installed.build_budgets()
        rules = {
            node: kept_nodes.keep_for_rule(node, cluster, budgets)
            or self._check_losses(cluster.nodes.names[node])
            for node in self._loads
        }
        self._kept_by_rule = list(filter(None, rules.values()))
        self._candidates = [node for node, rule in rules.items() if not rule]
        self._thorough = (
            sum(self._loads[node]["pods"] for node in self._candidates)
            <= _MAX_PODS_FOR_THOROUGH_SEARCH
        )
        self._budget = Budget(_MAX_ATTEMPTS)
        self._trials = RemovalTrials(installed, self._budget)
        self._bound = compute_removal_bound(self._loads, cluster, installed.new_nodes)
        is_capacity_bound = self._bound < len(self._candidates) and not self._thorough
        self._margin = self._bound // _NODES_PER_MARGIN_NODE if is_capacity_bound else 0

    def run(self, name: str) -> tuple[ShrinkScenario, Shrink, Simulation]:
        """Return the scenario, its result and the simulation after the nodes are removed."""
        cluster = self._installed.cluster
        best = self._find_largest_set()
        removable = sorted(best.removable)
        outage, simulation = self._trials.evaluate_removal(
            scenario := ShrinkScenario(name, removable)
        )
        deleted = nodeset.union(map(cluster.nodes.select_by_name, removable))
        rechecked = (
            self._check_losses(kept_node.node, deleted)
            or self._recheck_kept_node(simulation, kept_node)
            for kept_node in best.kept.values()
        )
        kept = [*self._kept_by_rule, *rechecked]
        shrink = Shrink(
            **get_init_arguments(
                replace(outage, notes=list(_iter_min_size_notes(removable, cluster)))
            ),
            removable=removable,
            tight=best.tight,
            kept=sorted(kept, key=lambda kept_node: kept_node.node),
            bound=self._bound if cluster.coverage.has_all(Pod) else None,
            saving=_compute_saving(removable, cluster),
        )
        return scenario, shrink, simulation

    def _check_losses(self, node: str, deleted: NodeSet = 0) -> KeptNode | None:
        losses = self._dependencies.find_losses(node, deleted)
        return kept_nodes.keep_for_losses([loss for loss in losses if loss.node == node])

    def _recheck_kept_node(self, shrunk: Simulation, kept: KeptNode) -> KeptNode:
        """Recompute the reason of `kept` in the final state, which differs from the search's."""
        if kept.cause == "margin":
            return kept
        result = self._trials.drain_node(kept.node, shrunk)
        return (
            self._trials.build_kept_node(kept.node, result)
            if isinstance(result, RemovalFailure)
            else kept
        )

    @property
    def _can_continue(self) -> bool:
        return self._thorough and self._budget.remaining > 0

    def _find_largest_set(self) -> _RemovalSet:
        orders = self._iter_drain_orders()
        best = self._repair_removal_set(*self._drain_sequentially(next(orders)))
        for order in orders:
            is_maximal = len(best.removable) == min(self._bound, len(order))
            if best.tight or is_maximal or not self._can_continue:
                break
            removable, kept = self._drain_sequentially(order)
            if len(removable) > len(best.removable):
                best = max(
                    best, self._repair_removal_set(removable, kept), key=lambda f: len(f.removable)
                )
        return best

    def _iter_drain_orders(self) -> Iterator[Sequence[str]]:
        """Return the orders to try.

        The first starts with the easiest nodes and alternates between zones to keep them balanced.
        """
        nodes, zones = self._installed.cluster.nodes, defaultdict(list)
        easiest = sorted(self._candidates, key=self._estimate_difficulty)
        for node in easiest:
            zones[nodes.get_label_column(ZONE_LABEL)[node]].append(node)
        remaining_in_zone = {
            node: len(zone) - index for zone in zones.values() for index, node in enumerate(zone)
        }
        orders = (
            sorted(easiest, key=lambda node: -remaining_in_zone[node]),
            self._candidates,
            easiest,
        )
        return iter(dict.fromkeys(tuple(nodes.names[node] for node in order) for order in orders))

    def _estimate_difficulty(self, node: int) -> float:
        """Return the utilization of `node`, plus 0.1 for each pod with placement constraints."""
        cluster = self._installed.cluster
        allocatable = cluster.nodes.get_allocatable
        shares = (n / max(allocatable(name)[node], 1) for name, n in self._loads[node].items())
        return (
            max(shares, default=0)
            + sum(map(_has_placement_constraints, list_movable_pods(node, cluster))) / 10
        )

    def _drain_sequentially(self, order: Sequence[str]) -> tuple[list[str], dict[str, KeptNode]]:
        """Drain the nodes of `order` cumulatively, and keep each one whose drain fails."""
        simulation, removable, kept = self._trials.start, list[str](), {}
        deleted = 0
        for name in order:
            if kept_node := self._check_losses(name, deleted):
                kept[name] = kept_node
            elif self._margin and len(removable) == self._bound - self._margin:
                kept[name] = kept_nodes.keep_for_margin(name, self._margin, self._bound)
            elif isinstance(result := self._trials.drain_node(name, simulation), RemovalFailure):
                kept[name] = self._trials.build_kept_node(name, result)
            else:
                removable.append(name)
                deleted |= self._installed.cluster.nodes.select_by_name(name)
                simulation = result
        return removable, kept

    def _repair_removal_set(self, removable: list[str], kept: dict[str, KeptNode]) -> _RemovalSet:
        """Swap or drop nodes of `removable` until the rest can be drained together."""
        trials, step = self._trials, len(removable) // 20 + 1
        while failure := trials.check_removal(removable):
            failing_nodes = trials.sort_by_failure_count(removable, failure)
            if swapped := self._find_safe_swap(failing_nodes, kept, failure):
                return swapped
            for name in failing_nodes[:step]:
                kept[name] = trials.build_kept_node(name, failure)
                removable.remove(name)
        return _RemovalSet(removable, kept)

    def _find_safe_swap(
        self, nodes: list[str], kept: dict[str, KeptNode], failure: RemovalFailure
    ) -> _RemovalSet | None:
        """Return a safe set of the same size in which a node of `kept` replaces one of `nodes`."""
        for swapped_in, swapped_out in product(kept, nodes):
            if not self._can_continue:
                break
            new_set = [swapped_in, *(name for name in nodes if name != swapped_out)]
            if not (self._dependencies.list_losses(new_set) or self._trials.check_removal(new_set)):
                still_kept = {name: why for name, why in kept.items() if name != swapped_in}
                return _RemovalSet(
                    new_set,
                    {**still_kept, swapped_out: self._trials.build_kept_node(swapped_out, failure)},
                    True,
                )
        return None


def _has_placement_constraints(pod: Pod) -> bool:
    affinity = pod.spec.affinity
    has_claim = any(volume.persistent_volume_claim for volume in pod.spec.volumes)
    return has_claim or bool(affinity.pod_affinity.required or affinity.pod_anti_affinity.required)


def _iter_min_size_notes(removable: Sequence[str], cluster: Cluster) -> Iterator[str]:
    if not has_cluster_autoscaler(cluster.store):
        return
    from podfit.autoscalers.cluster_autoscaler.groups import list_node_groups

    removed_names = set(removable)
    for group in list_node_groups(cluster.store):
        remaining_count = sum(node.name not in removed_names for node in group.nodes)
        if (
            remaining_count < len(group.nodes)
            and remaining_count + group.other_zone_node_count < group.min_size
        ):
            zone_suffix = f" in {group.zone}" if group.zone else ""
            yield (
                messages.GROUP_BELOW_MINIMUM.format(
                    group=group.name,
                    nodes=pluralize(remaining_count, "node"),
                    zone=zone_suffix,
                    minimum=group.min_size,
                )
            )


def _compute_saving(names: Sequence[str], cluster: Cluster) -> Saving | None:
    nodes = (cluster.nodes.objects[cluster.nodes.position[name]] for name in names)
    prices = [
        p for node in nodes if (p := machine_types.get_hourly_price(node, cluster)) is not None
    ]
    return Saving(round(sum(prices), 6), len(prices)) if prices else None


def compute_node_load(node: int, cluster: Cluster) -> Counter[str]:
    """Return the total requests of the movable pods on `node`."""
    load = Counter[str]()
    for pod in list_movable_pods(node, cluster):
        load.update({**requests.compute_pod_requests(pod), "pods": 1})
    return load


def compute_removal_bound(
    loads: dict[int, Counter[str]], cluster: Cluster, excluded_nodes: Iterable[str]
) -> int:
    """Return an upper bound on the number of removable nodes among the keys of `loads`.

    Removing a node loses its free capacity and moves its load to other nodes.
    """
    usable = nodeset.from_positions(list(loads)) | _find_eligible_nodes(loads, cluster)
    usable &= ~nodeset.union(map(cluster.nodes.select_by_name, excluded_nodes))
    limit = len(loads)
    for resource in set[str]().union(*loads.values()):
        free = [max(amount, 0) for amount in cluster.get_free_amounts(resource)]
        total_free = sum(nodeset.select_values(usable, free))
        needed = accumulate(sorted(free[node] + load[resource] for node, load in loads.items()))
        limit = min(limit, sum(amount <= total_free for amount in needed))
    return limit


def _find_eligible_nodes(candidates: dict[int, Counter[str]], cluster: Cluster) -> NodeSet:
    """Return the nodes whose labels and taints allow at least one pod of `candidates`."""
    pods_by_constraints = {}
    for pod in (pod for node in candidates for pod in list_movable_pods(node, cluster)):
        constraints = pod.spec.node_selector, pod.spec.affinity.node_affinity, pod.spec.tolerations
        pods_by_constraints[msgspec.msgpack.encode(constraints, enc_hook=dict)] = pod
    return nodeset.union(
        find_daemonset_nodes(pod.with_spec(node_name=""), cluster)
        for pod in pods_by_constraints.values()
    )
