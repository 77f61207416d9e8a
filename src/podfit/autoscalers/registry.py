"""Scale-up queries across all detected autoscalers."""

from typing import Literal

from msgspec import Struct

from podfit.autoscalers.detection import has_cluster_autoscaler, has_karpenter
from podfit.autoscalers.pool_results import Autoscaler, PoolEvaluation
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.store.missing_inputs import MissingInputs
from podfit.results.autoscaling import PoolLimit
from podfit.scheduler.cluster import Cluster


class ScaleUpEvaluation(Struct, frozen=True):
    pools: list[PoolEvaluation]

    @property
    def verdict(self) -> Literal["adds", "never", "unknown"]:
        outcomes = {pool.can_provision for pool in self.pools}
        return "adds" if True in outcomes else "unknown" if None in outcomes else "never"

    @property
    def missing(self) -> MissingInputs:
        return MissingInputs(
            missing for pool in self.pools if pool.can_provision is None for missing in pool.missing
        )

    @property
    def most_likely_pool(self) -> PoolEvaluation | None:
        return next((pool for pool in self.pools if pool.can_provision), None)

    @property
    def is_blocked_only_by_pool(self) -> bool:
        """True if some pool would accept the unchanged pod, except for its own limit or state."""
        return any(
            pool.autoscaler and pool.reasons and all(reason.is_pool_side for reason in pool.reasons)
            for pool in self.pools
        )

    @property
    def certain_pool(self) -> PoolEvaluation | None:
        """The pool that scales up, if deterministic. cluster-autoscaler breaks ties arbitrarily."""
        viable = [pool for pool in self.pools if pool.can_provision is not False]
        if not (viable and viable[0].can_provision):
            return None
        return viable[0] if viable[0].autoscaler == "karpenter" or not viable[1:] else None


def _load_autoscalers(cluster: Cluster) -> list[Autoscaler]:
    """Import and return the model of each autoscaler that is detected in `cluster`."""
    models: list[Autoscaler] = []
    if has_karpenter(cluster.store):
        from podfit.autoscalers.karpenter import scale_up as karpenter_scale_up

        models.append(karpenter_scale_up)
    if has_cluster_autoscaler(cluster.store):
        from podfit.autoscalers.cluster_autoscaler import scale_up

        models.append(scale_up)
    return models


def has_autoscaler(cluster: Cluster) -> bool:
    return bool(_load_autoscalers(cluster))


def evaluate_scale_up(pod: Pod, cluster: Cluster, replicas: int = 1) -> ScaleUpEvaluation | None:
    """Evaluate all pools for `pod`, or return None if no autoscaler is detected."""
    pools = [
        pool
        for model in _load_autoscalers(cluster)
        for pool in model.evaluate_pools(pod, cluster, replicas)
    ]
    return ScaleUpEvaluation(pools) if pools else None


def list_pool_limits(cluster: Cluster) -> list[PoolLimit]:
    pool_limits = (
        pool for model in _load_autoscalers(cluster) for pool in model.list_pool_limits(cluster)
    )
    return sorted(pool_limits, key=lambda pool: pool.name)


def find_pool_name(node: Node, cluster: Cluster) -> str | None:
    """Return the name of the autoscaled pool that `node` belongs to, or None."""
    return next(
        filter(None, (model.find_pool_name(node, cluster) for model in _load_autoscalers(cluster))),
        None,
    )
