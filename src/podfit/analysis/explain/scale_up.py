"""Converts the autoscalers' prediction to result data."""

from collections.abc import Iterator

from podfit import autoscalers
from podfit.autoscalers.detection import (
    find_missing_node_pools,
    has_cluster_autoscaler,
    has_karpenter,
)
from podfit.autoscalers.pool_results import PoolEvaluation
from podfit.diagnosis import summaries
from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.kube.model.meta import FieldPath, format_field_path
from podfit.kube.store.missing_inputs import MissingInput
from podfit.results.events import CrossCheck
from podfit.results.explain import Pool, PoolBlocked, ScaleUp
from podfit.simulation.autoscaling import NodeLaunch


def build_scale_up(query: PodQuery) -> ScaleUp | None:
    if not (prediction := query.scale_up):
        return None
    rejections = {
        launch.pool.name: _describe_launch_rejection(launch) for launch in query.rejected_launches
    }
    pools = [
        _build_pool(result, query.prefix, rejections.get(result.name))
        for result in prediction.pools
    ]
    # Pools that can provision a node sort first, then selected pools, then by fewest reasons.
    pools.sort(key=lambda pool: (not pool.takes, not pool.selected, len(pool.blocked)))
    certain_pool = prediction.certain_pool.name if prediction.certain_pool else None
    return ScaleUp(prediction.verdict, certain_pool, pools, _compare_with_events(query, prediction))


def _compare_with_events(
    query: PodQuery, prediction: autoscalers.ScaleUpEvaluation
) -> CrossCheck | None:
    """Compare with each autoscaler's latest event, and prefer a comparison that disagrees."""
    checks = []
    if has_karpenter(query.cluster.store):
        from podfit.analysis.explain import karpenter_event

        checks.append(karpenter_event.compare_latest_event(query, prediction))
    if has_cluster_autoscaler(query.cluster.store):
        from podfit.analysis.explain import autoscaler_event

        checks.append(autoscaler_event.compare_latest_event(query, prediction))
    return min(filter(None, checks), key=lambda check: check.agrees, default=None)


def _describe_launch_rejection(launch: NodeLaunch) -> str:
    cycle, node = launch.cycle, launch.objects[0].name
    return summaries.format_node_reasons(
        Diagnosis(cycle.rejections, cycle.cluster, pod=cycle.pod), node
    )


def _build_pool(pool_result: PoolEvaluation, prefix: FieldPath, rejection: str | None) -> Pool:
    blocked = [
        PoolBlocked(
            r.code, r.message, format_field_path(r.path if r.is_pool_side else prefix + r.path)
        )
        for r in pool_result.reasons
    ]
    return Pool(
        name=pool_result.name,
        autoscaler=pool_result.autoscaler,
        takes=pool_result.can_provision,
        instance_types=list(pool_result.instance_types),
        blocked=blocked,
        instance_type=pool_result.instance_type,
        selected=not any(reason.is_selection_mismatch for reason in pool_result.reasons),
        notes=list(pool_result.notes),
        scheduler_refuses=rejection,
    )


def iter_missing_inputs(query: PodQuery) -> Iterator[MissingInput]:
    """Yield the inputs that the scale-up verdict needs. None are needed once a pool adds a node."""
    if (prediction := query.scale_up) and prediction.verdict == "unknown":
        yield from prediction.missing
    if query.needs_node and not (prediction and prediction.verdict == "adds"):
        yield from filter(None, [find_missing_node_pools(query.cluster)])
