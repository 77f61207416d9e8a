"""Scale-up evaluation: which NodePool creates a NodeClaim for a pod, and why others do not."""

from collections.abc import Iterator

from msgspec.structs import replace

from podfit.autoscalers.karpenter import labels, observed_status, reasons
from podfit.autoscalers.karpenter.instance_types import EPHEMERAL_STORAGE
from podfit.autoscalers.karpenter.new_node import PredictedNode
from podfit.autoscalers.karpenter.node_claim import (
    NodeClaimAttempt,
    NodeClaimBuilder,
    PendingPodContext,
)
from podfit.autoscalers.karpenter.templates import list_templates
from podfit.autoscalers.pool_results import PoolEvaluation
from podfit.formatting import format_list
from podfit.kube.model.karpenter import NODE_POOL_LABEL, NodePool
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import is_taint_tolerated
from podfit.kube.store.missing_inputs import MissingInput, build_get_command
from podfit.results.autoscaling import PoolLimit
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster


def evaluate_pools(pod: Pod, cluster: Cluster, replicas: int) -> list[PoolEvaluation]:
    """Evaluate each pool for `pod`, ordered by satisfied preferences and then by weight."""
    pool_templates = list_templates(cluster)
    context = PendingPodContext(pod, cluster, pool_templates)
    ranked = []
    for builder in (NodeClaimBuilder(template, context) for template in pool_templates):
        relaxation_count, attempt = _find_best_attempt(builder)
        evaluation = _build_evaluation(builder, attempt, replicas)
        if in_flight := observed_status.evaluate_in_flight_claims(evaluation, pod, cluster):
            ranked.append((-1, in_flight))
        else:
            ranked.append(
                (relaxation_count, observed_status.apply_observed_status(evaluation, pod, cluster))
            )
    return [evaluation for _, evaluation in sorted(ranked, key=lambda pair: pair[0])]


def list_pool_limits(cluster: Cluster) -> list[PoolLimit]:
    pool_limits = []
    for template in list_templates(cluster):
        name, inactive_reason = template.pool.name, template.inactive_reason
        headroom = {
            usage.resource: max(usage.remaining, 0) for usage in template.iter_limit_usage(cluster)
        }
        pool_limits.append(
            PoolLimit(
                name,
                "karpenter",
                nodeset.count_nodes(cluster.nodes.group_by_label(NODE_POOL_LABEL).get(name, 0)),
                limited=bool(headroom),
                more_nodes=headroom.pop(reasons.NODES, None),
                room={**headroom},
                stopped_by=inactive_reason.message if inactive_reason else None,
            )
        )
    return pool_limits


def find_pool_name(node: Node, cluster: Cluster) -> str | None:
    pool = cluster.store.get(NodePool, node.labels.get(NODE_POOL_LABEL, ""))
    return pool.name if pool else None


def predict_closest_node(
    pool: NodePool, pod: Pod, cluster: Cluster, replicas: int
) -> tuple[NodeClaimAttempt, PredictedNode | None]:
    """Return the best attempt of `pool` for `pod` and its node, even if the attempt fails."""
    pool_templates = list_templates(cluster.fork([pool]))
    template = next(candidate for candidate in pool_templates if candidate.pool.name == pool.name)
    builder = NodeClaimBuilder(template, PendingPodContext(pod, cluster, pool_templates))
    _, attempt = _find_best_attempt(builder)
    return attempt, PredictedNode(builder, attempt, replicas) if attempt.type_filter.types else None


def _find_best_attempt(builder: NodeClaimBuilder) -> tuple[int, NodeClaimAttempt]:
    """Return the number of relaxations before the pool may accept the pod, and the best attempt."""
    relaxations = builder.context.relaxations
    attempts: list[NodeClaimAttempt] = []
    for relaxation in relaxations.steps:
        attempts.append(builder.try_requirements(relaxation))
        if attempts[-1].can_provision:
            break
    if viable_indexes := [
        i for i, attempt in enumerate(attempts) if attempt.can_provision is not False
    ]:
        return viable_indexes[0], attempts[viable_indexes[-1]]
    other_attempts = (
        builder.try_requirements(relaxation) for relaxation in relaxations.other_terms
    )
    failures = [
        *(attempt for attempt in other_attempts if attempt.can_provision is False),
        attempts[-1],
    ]
    return len(attempts), min(failures, key=lambda attempt: attempt.rank)


def _build_evaluation(
    builder: NodeClaimBuilder, attempt: NodeClaimAttempt, replicas: int
) -> PoolEvaluation:
    pool, type_filter = builder.template.pool, attempt.type_filter
    evaluation = PoolEvaluation(
        pool.name, "karpenter", attempt.can_provision, attempt.reasons, ref=pool.ref
    )
    if attempt.can_provision is None:
        missing = builder.context.volumes.missing or [_describe_missing_input(builder, attempt)]
        return replace(evaluation, instance_types=type_filter.unknown_types, missing=missing)
    catalog = builder.template.catalog
    if not attempt.can_provision:
        largest_types = {
            r.largest_type
            for r in attempt.reasons
            if isinstance(r, reasons.TypesTooSmall) and r.allocatable
        }
        return replace(
            evaluation,
            notes=[*map(_format_estimate_note, sorted(catalog.estimated_names & largest_types))],
        )
    node = PredictedNode(builder, attempt, replicas)
    return replace(
        evaluation,
        instance_types=catalog.list_claim_types(type_filter.types, type_filter.requirements),
        source=node,
        instance_type=node.instance_type.name,
        notes=list(_iter_notes(builder, attempt, node)),
    )


def _describe_missing_input(builder: NodeClaimBuilder, attempt: NodeClaimAttempt) -> MissingInput:
    provider, name = builder.template.provider, builder.template.pool.name
    unknown_key, command = attempt.type_filter.unknown_key, provider.types_command
    description = f"the input does not show every instance type that pool {name} allows"
    if types := attempt.type_filter.unknown_types:
        description = f"the input does not give the size of {format_list(types)}, for pool {name}"
    elif builder.template.catalog.has_type_list and unknown_key:
        description = (
            f"the input does not give the {unknown_key} of the instance types of pool {name}"
        )
        if unknown_key in labels.OFFERING_LABELS:
            command = provider.offerings_command
        elif unknown_key == EPHEMERAL_STORAGE:
            description, command = (
                f"the NodeClass of pool {name} sets its disk size",
                build_get_command("nodeclaims"),
            )
    return MissingInput(description, command)


def _format_estimate_note(instance_type: str) -> str:
    return f"What {instance_type} has allocatable is an estimate."


def _iter_notes(
    builder: NodeClaimBuilder, attempt: NodeClaimAttempt, node: PredictedNode
) -> Iterator[str]:
    if node.instance_type.spec.estimated:
        yield _format_estimate_note(node.instance_type.name)
    if not attempt.type_filter.has_all_candidates:
        yield "The pool may pick a type that the input does not show."
    startup_taints = builder.template.pool.spec.template.spec.startup_taints
    tolerations = builder.context.pod.spec.tolerations
    if untolerated := [
        str(taint) for taint in startup_taints if not is_taint_tolerated(taint, tolerations)
    ]:
        yield (
            f"The pod then waits until the node loses its startup taint {format_list(untolerated)}."
        )
