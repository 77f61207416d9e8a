"""`plan --add`: the cluster with additional nodes, and the Pending pods scheduled on them."""

from collections import Counter

from podfit.analysis.plan.maintenance import node_templates
from podfit.analysis.plan.maintenance.pool_headroom import ExceededLimit, PoolHeadroom
from podfit.analysis.plan.moves import build_moves
from podfit.autoscalers import node_sources
from podfit.errors import InputError
from podfit.formatting import pluralize
from podfit.kube.model.meta import ZONE_LABEL, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInput, UnknownRules
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.manifest.limits import MAX_ADDED_NODES
from podfit.messages import maintenance as messages
from podfit.messages import node_operations as node_messages
from podfit.results.plan import NodeAddition
from podfit.scheduler.cluster import Cluster
from podfit.simulation.failure_reasons import Unschedulable
from podfit.simulation.replacements import ReplacementResult
from podfit.simulation.simulation import Simulation, list_pending_pods


class AddedNodes:
    def __init__(self, node_count: int, like: str, cluster: Cluster) -> None:
        if not 0 < node_count <= MAX_ADDED_NODES:
            raise InputError(messages.NODE_COUNT_OUT_OF_RANGE.format(limit=MAX_ADDED_NODES))
        self._like, self._templates = like, node_templates.resolve_templates(like.strip(), cluster)
        headroom, sources, omitted_counts = PoolHeadroom(cluster), [], Counter[ExceededLimit]()
        for source in self._templates.distribute_nodes(node_count):
            if limit := headroom.reserve_node(source):
                omitted_counts[limit] += 1
            else:
                sources.append(source)
        self.missing = [_build_limit_entry(*item) for item in omitted_counts.items()]
        """An entry for each pool limit that keeps some of the nodes from being added."""
        named_sources = list(zip(sources, node_sources.iter_unused_names(cluster), strict=False))
        self._names = [name for _, name in named_sources]
        self.cluster = cluster.fork(
            obj for source, name in named_sources for obj in source.build_objects(name, cluster)
        )

    def remove_from(self, cluster: Cluster) -> Cluster:
        return cluster.fork(remove=[Ref("Node", "", name) for name in self._names])

    def build_result(self, simulation: Simulation) -> NodeAddition:
        """Return the result. `simulation` is the stable state of the cluster with the nodes."""
        store, nodes = self.cluster.store, self.cluster.nodes
        failures: dict[bytes, Unschedulable] = {}

        def get_result(pod: Pod) -> ReplacementResult:
            if pod.spec.node_name:
                return ReplacementResult(pod, pod.spec.node_name)
            failure = Unschedulable(simulation.build_attempt(pod))
            return ReplacementResult(
                pod, None, failures.setdefault(compute_replica_key(pod), failure)
            )

        current_pods = (
            simulation.get_pod(pod.ref) for pod in store.get_index(list_pending_pods, Pod)
        )
        pod_moves = build_moves(map(get_result, filter(None, current_pods)), simulation)
        zones = Counter(
            nodes.get_label_column(ZONE_LABEL)[nodes.position[name]] for name in self._names
        )
        return NodeAddition(
            self._like,
            self._names,
            {zone: node_count for zone, node_count in zones.items() if zone},
            [move for move in pod_moves if move.node],
            [move for move in pod_moves if not move.node],
            self._templates.notes,
        )


def _build_limit_entry(limit: ExceededLimit, node_count: int) -> MissingInput:
    description = node_messages.ADDITION_EXCEEDS_LIMIT.format(
        pool=limit.pool, resource=limit.resource, nodes=pluralize(node_count, "node")
    )
    return UnknownRules(description, limit.command)
