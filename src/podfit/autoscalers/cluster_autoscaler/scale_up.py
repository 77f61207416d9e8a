"""Scale-up evaluation: whether each node group can grow, and whether the pod fits its new node."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from podfit.autoscalers import node_sources
from podfit.autoscalers.cluster_autoscaler import health, missing_inputs, reasons
from podfit.autoscalers.cluster_autoscaler.groups import ScalingGroup, list_node_groups
from podfit.autoscalers.cluster_autoscaler.observed_status import (
    get_observed_status,
    parse_triggered_group_ids,
)
from podfit.autoscalers.cluster_autoscaler.reasons import FilterRejected
from podfit.autoscalers.cluster_autoscaler.templates import (
    TemplateNode,
    compute_new_node_allocatable,
    list_templates,
)
from podfit.autoscalers.pool_results import PoolEvaluation, PoolReason
from podfit.formatting import pluralize
from podfit.kube.admission.chain import admit_pod
from podfit.kube.ecosystem import platforms
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.pools import NodeGroupSpec
from podfit.kube.model.revision import (
    strip_mounts,
)
from podfit.results.autoscaling import PoolLimit
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.node_affinity import SelectorUnmet
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint

_UNLISTED_GROUP_NAME = "(any at zero)"
_CLUSTER_LIMIT_PATTERN = re.compile(r"max cluster .* limit reached|max total nodes|exceeded quota")
_GROUP_STATE_PATTERN = re.compile(r"in backoff|not ready for scale-up")
_UNTAGGED_RESOURCE_PATTERN = re.compile(r"Insufficient (ephemeral-storage|hugepages-\w+)")


def evaluate_pools(pod: Pod, cluster: Cluster, replicas: int) -> list[PoolEvaluation]:
    """Evaluate each pool for `pod`. `replicas` is unused, as each pod is evaluated separately."""
    groups = list_node_groups(cluster.store)
    evaluations_by_pool = defaultdict(list)
    for group in (*groups, *_infer_unlisted_group(pod, groups, cluster)):
        evaluation = _apply_latest_event(_evaluate_group(group, pod, cluster), group, pod, cluster)
        evaluations_by_pool[group.name].append((group, evaluation))
    best_pairs = [
        min(pairs, key=lambda pair: _get_preference_key(*pair))
        for pairs in evaluations_by_pool.values()
    ]
    return [
        evaluation
        for _, evaluation in sorted(best_pairs, key=lambda pair: _get_preference_key(*pair))
    ]


def list_pool_limits(cluster: Cluster) -> list[PoolLimit]:
    groups_by_pool = defaultdict(list)
    for group in list_node_groups(cluster.store):
        if _is_autoscaled(group, cluster) is not False:
            groups_by_pool[group.name].append(group)
    return [_build_pool_limit(name, groups, cluster) for name, groups in groups_by_pool.items()]


def _build_pool_limit(name: str, groups: list[ScalingGroup], cluster: Cluster) -> PoolLimit:
    """Return the limit of pool `name`, which may have one of `groups` in each zone."""
    limit = PoolLimit(name, "cluster-autoscaler", sum(len(group.nodes) for group in groups), None)
    remaining_counts = [
        max(group.max_size - group.size, 0) for group in groups if group.max_size is not None
    ]
    if len(remaining_counts) < len(groups):
        return limit
    spec = groups[0].spec
    is_shared = spec.max_size is not None and not spec.cloud.sizes_per_zone
    addable_count = min(remaining_counts) if is_shared else sum(remaining_counts)
    allocatable = compute_new_node_allocatable(groups[0], cluster)
    headroom = (
        {r: addable_count * n for r, n in allocatable.items()}
        if allocatable
        else dict.fromkeys(("cpu", "memory"))
    )
    blockers = [
        [
            r
            for r in _list_group_blockers(group, cluster)
            if not isinstance(r, reasons.MaxSizeReached)
        ]
        for group in groups
    ]
    stopped_by = blockers[0][0].message if all(blockers) else None
    return replace(
        limit, limited=True, more_nodes=addable_count, room=headroom, stopped_by=stopped_by
    )


def find_pool_name(node: Node, cluster: Cluster) -> str | None:
    autoscaled_groups = (
        g for g in list_node_groups(cluster.store) if g.is_confirmed and g.spec.autoscaled
    )
    return next(
        (g.name for g in autoscaled_groups if any(n.name == node.name for n in g.nodes)), None
    )


def _get_preference_key(group: ScalingGroup, evaluation: PoolEvaluation) -> tuple[object, ...]:
    """Return a sort key that prefers upcoming nodes and balances a pool's zones."""
    is_deselected = any(reason.is_selection_mismatch for reason in evaluation.reasons)
    outcome_rank = (True, None, False).index(evaluation.can_provision)
    return (
        outcome_rank,
        is_deselected,
        len(evaluation.reasons),
        not group.upcoming_count,
        group.size if group.zone else 0,
    )


def _infer_unlisted_group(
    pod: Pod, groups: list[ScalingGroup], cluster: Cluster
) -> Iterator[ScalingGroup]:
    """Yield a possible group with zero nodes, if no input lists all groups."""
    if get_observed_status(cluster.store).has_all_groups or any(group.ref for group in groups):
        return
    label = platforms.find_pool_label(pod.spec.node_selector)
    name = label[1] if label else _UNLISTED_GROUP_NAME
    if all(group.name != name for group in groups):
        yield ScalingGroup(name, NodeGroupSpec())


def _evaluate_group(group: ScalingGroup, pod: Pod, cluster: Cluster) -> PoolEvaluation:
    evaluation, is_autoscaled = evaluate_fit(group, pod, cluster), _is_autoscaled(group, cluster)
    if is_autoscaled is False:
        static_reasons = [reasons.NotAutoscaled(), *evaluation.reasons]
        return PoolEvaluation(group.name, None, False, static_reasons, evaluation.instance_types)
    blockers = [
        *_iter_pod_blockers(pod, cluster),
        *evaluation.reasons,
        *_list_group_blockers(group, cluster),
    ]
    missing = [*evaluation.missing]
    if is_autoscaled is None:
        missing.insert(0, missing_inputs.describe_missing_status(group, cluster))
    return replace(
        evaluation,
        autoscaler="cluster-autoscaler" if is_autoscaled else None,
        can_provision=False if blockers else None if missing else True,
        reasons=blockers,
        missing=[] if blockers else missing,
        source=None if blockers or missing else evaluation.source,
        notes=[*evaluation.notes, *([] if evaluation.reasons else _iter_progress_notes(group))],
    )


def _is_autoscaled(group: ScalingGroup, cluster: Cluster) -> bool | None:
    if group.is_confirmed:
        return group.spec.autoscaled
    groups = list_node_groups(cluster.store)
    if get_observed_status(cluster.store).has_all_groups:
        # A group whose ID matches no nodes could be this pool.
        return (
            None
            if any(g.status and g.status.started_count and not g.nodes for g in groups)
            else False
        )
    return False if cluster.coverage.complete and any(g.ref for g in groups) else None


def _iter_pod_blockers(pod: Pod, cluster: Cluster) -> Iterator[PoolReason]:
    if pod.priority < reasons.PRIORITY_CUTOFF:
        yield reasons.ExpendablePod(pod.priority)
    elif cluster.nodes.select_by_name(pod.status.nominated_node_name):
        yield reasons.NominatedPod(pod.status.nominated_node_name)


def _list_group_blockers(group: ScalingGroup, cluster: Cluster) -> list[PoolReason]:
    """Return the reasons why `group` cannot scale up, or none if it has an upcoming node."""
    blockers: list[PoolReason] = []
    if not (get_observed_status(cluster.store).healthy and health.is_cluster_healthy(cluster)):
        blockers.append(reasons.Unhealthy(is_cluster_wide=True))
    elif (group.status and not group.status.healthy) or not health.is_group_healthy(
        group.nodes, cluster
    ):
        blockers.append(reasons.Unhealthy(is_cluster_wide=False))
    if group.status and group.status.in_backoff:
        blockers.append(reasons.InBackoff(group.status.error))
    if group.max_size is not None and group.size >= group.max_size:
        blockers.append(reasons.MaxSizeReached(group))
    return [] if group.upcoming_count else blockers


def _iter_progress_notes(group: ScalingGroup) -> Iterator[str]:
    if group.upcoming_count:
        yield f"It has {pluralize(group.upcoming_count, 'node')} on the way already."
    elif not group.status and group.target_size > len(group.nodes):
        yield (
            f"The cloud counts {pluralize(group.target_size, 'node')} and the input has "
            f"{len(group.nodes)}, so the rest may be starting, or failing to."
        )


def _apply_latest_event(
    evaluation: PoolEvaluation, group: ScalingGroup, pod: Pod, cluster: Cluster
) -> PoolEvaluation:
    """Use the latest event of `pod` to resolve an unknown result, or to add an unlisted limit."""
    observed = get_observed_status(cluster.store)
    if evaluation.can_provision is False or not (event := observed.get_latest_event(pod)):
        return evaluation
    stored_pod = cluster.store.get(Pod, pod.name, pod.namespace)
    stored_spec = admit_pod(stored_pod, cluster.store).pod.spec if stored_pod else pod.spec
    is_unchanged = strip_mounts(stored_spec) == strip_mounts(pod.spec)
    is_decisive = evaluation.can_provision is None and is_unchanged
    if event.reason == "TriggeredScaleUp":
        is_triggered = (
            group.upcoming_count
            and group.status
            and group.status.id in parse_triggered_group_ids(event)
        )
        return (
            replace(evaluation, can_provision=True, missing=())
            if is_decisive and is_triggered
            else evaluation
        )
    limit_match = _CLUSTER_LIMIT_PATTERN.search(event.message) or (
        not observed.has_all_groups and _GROUP_STATE_PATTERN.search(event.message)
    )
    if group.upcoming_count or not (
        (is_decisive and event.reason == "NotTriggerScaleUp") or limit_match
    ):
        return evaluation
    resource_match = None if group.nodes else _UNTAGGED_RESOURCE_PATTERN.search(event.message)
    reason = reasons.ReportedByEvent(
        event.message.rstrip(": "), resource_match[1] if resource_match else ""
    )
    return replace(evaluation, can_provision=False, reasons=[reason], source=None, missing=())


_MIXED_NODES_NOTE = (
    "Only some of the group's nodes suit the pod, and the cloud chooses which kind it adds, "
    "so it may take several tries."
)
_ESTIMATE_NOTE = "A new node's allocatable is an estimate from the cloud's catalogue."


def evaluate_fit(group: ScalingGroup, pod: Pod, cluster: Cluster) -> PoolEvaluation:
    """Evaluate `pod` on the best-fitting template of `group`, ignoring its limits and state."""
    candidates = list_templates(group, cluster)
    evaluations = [_evaluate_template(template, pod, cluster) for template in candidates]
    best = min(evaluations, key=lambda evaluation: len(evaluation.reasons))
    if best.reasons or not any(evaluation.reasons for evaluation in evaluations):
        return best
    if candidates[0].missing_data == "zone":
        return replace(
            best,
            can_provision=None,
            missing=[missing_inputs.describe_missing_template(group, "zone", None)],
        )
    return replace(best, notes=[*best.notes, _MIXED_NODES_NOTE])


def _evaluate_template(template: TemplateNode, pod: Pod, cluster: Cluster) -> PoolEvaluation:
    name = node_sources.get_unused_name(cluster)
    fork = cluster.fork(template.build_predicted_objects(name, cluster))
    node_index, filtering = fork.nodes.position[name], FilterRun(pod, fork)
    filter_reasons = dict.fromkeys(
        r.reason for r in filtering.rejections if nodeset.contains(r.nodes, node_index)
    )
    rejections = [
        FilterRejected(r, template, fork, node_index)
        for r in filter_reasons
        if _is_certain(r, template)
    ]
    unchecked = (u.missing for u in filtering.unchecked if nodeset.contains(u.nodes, node_index))
    missing = [missing_input for missing_input in unchecked if missing_input.decisive]
    if template.missing_data in ("size", "all"):
        missing = [
            missing_inputs.describe_missing_template(
                template.group, template.missing_data, template.instance_type
            )
        ]
    is_selected = not any(rejection.is_selection_mismatch for rejection in rejections)
    return PoolEvaluation(
        template.group.name,
        "cluster-autoscaler",
        False if rejections else None if missing else True,
        sorted(rejections, key=lambda rejection: not rejection.is_selection_mismatch),
        instance_types=list(filter(None, [template.instance_type])),
        source=template,
        instance_type=template.instance_type,
        ref=template.group.ref,
        missing=missing,
        notes=[_ESTIMATE_NOTE] if template.estimated and is_selected else [],
    )


def _is_certain(reason: Reason, template: TemplateNode) -> bool:
    """Return True if `reason` applies regardless of the data that `template` is missing."""
    if template.missing_data in (None, "zone") or reason.fails_pre_filter:
        return True
    if isinstance(reason, SelectorUnmet):
        has_custom_labels = template.missing_data == "size" and not platforms.is_managed_label(
            reason.key
        )
        return has_custom_labels or reason.key in template.node.labels
    return isinstance(reason, UntoleratedTaint)
