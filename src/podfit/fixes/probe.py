"""A cheap test of edits on one pod, which guides the search and verifies nothing."""

from collections.abc import Sequence

from msgspec import Struct

from podfit.diagnosis.pod_query import PodQuery, build_pod_query
from podfit.errors import InputError
from podfit.fixes.budget import Budget, estimate_attempt_weight
from podfit.fixes.edit import Cost, Edit, Impact, InapplicableError, build_changes
from podfit.fixes.edits.taints import targets_control_plane
from podfit.fixes.trial import sum_costs
from podfit.kube.model.pod import Pod
from podfit.kube.node_health import is_control_plane
from podfit.manifest import limits
from podfit.manifest.document import Manifest
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason
from podfit.simulation.changes import Change, Delete
from podfit.simulation.evaluator import preview_changes


class PodProbe(Struct, frozen=True):
    edits: tuple[Edit, ...]
    changes: list[Change]
    query: PodQuery
    counts_scale_up: bool = False

    @property
    def passes(self) -> bool:
        return self.query.verdict in ("fits", "preempts", "may-fit") or bool(self.pool)

    @property
    def pool(self) -> str | None:
        """The pool that adds a node for the pod, unless it would do so without `edits`."""
        return self.query.scale_up_pool if self.counts_scale_up else None

    @property
    def victims(self) -> Sequence[Pod]:
        eviction = self.query.cycle.preemption.candidate
        return eviction.victims if eviction else ()

    @property
    def eviction_count(self) -> int:
        return len(self.victims) + sum(isinstance(change, Delete) for change in self.changes)

    @property
    def cost(self) -> Cost:
        cost, query = sum_costs(self.edits), self.query
        nodes = nodeset.select_values(query.cycle.target_nodes, query.cluster.nodes.objects)
        if nodes and all(map(is_control_plane, nodes)) and not targets_control_plane(query.pod):
            cost = cost._replace(drastic=True)
        if victims := self.victims:
            return cost.combine(Cost(harmful=True, impact=Impact.EVICTION, weight=len(victims) / 2))
        return cost

    def list_reasons(self, node: int) -> list[Reason]:
        """Return why `node` rejects the pod. Reasons that eviction cannot resolve come first."""
        rejections = self.query.cycle.rejections
        reasons = dict.fromkeys(r.reason for r in rejections if nodeset.contains(r.nodes, node))
        return sorted(reasons, key=lambda reason: reason.is_resolvable)


class PodProber:
    """Probes sets of edits on the pod of `query`, each set once, and charges `budget` for it."""

    def __init__(self, query: PodQuery, cluster: Cluster, budget: Budget) -> None:
        limits.check_parsed_size(query.manifest.data, str(query.manifest.obj.ref))
        self._query, self._cluster, self._budget = query, cluster, budget
        self._attempt_weight = estimate_attempt_weight(query.pod)
        self._probes: dict[frozenset[Edit], PodProbe | None] = {
            frozenset(): PodProbe((), [], query)
        }

    def probe(self, edits: Sequence[Edit]) -> PodProbe | None:
        """Return None if `edits` do not apply, or if the API server would refuse the pod."""
        if (key := frozenset(edits)) not in self._probes:
            self._probes[key] = self.probe_manifest(edits, self._query.manifest)
        return self._probes[key]

    def probe_manifest(
        self, edits: Sequence[Edit], manifest: Manifest, like: Pod | None = None
    ) -> PodProbe | None:
        """As `probe`, with `edits` made in `manifest`. `like` is the replica to create again."""
        self._budget.charge(self._attempt_weight)
        try:
            changes = build_changes(edits, manifest, self._cluster)
            query = build_pod_query(
                *preview_changes(self._cluster, changes, manifest), original_pod=like
            )
            if query.is_rejected:
                return None
        except (InapplicableError, InputError):
            return None
        return PodProbe(tuple(edits), changes, query, not self._query.scale_up_pool)
