"""Builders of `KeptNode`: why a shrink cannot remove a node, by a static rule or a failed drain."""

from podfit.analysis.plan.moves import list_movable_pods
from podfit.analysis.plan.outages import list_blocking_budgets
from podfit.formatting import pluralize
from podfit.kube.ecosystem import disruption, platforms
from podfit.kube.model.pod import Pod
from podfit.kube.node_health import is_control_plane
from podfit.kube.workloads.pod_names import describe_pod, describe_pod_name
from podfit.messages import maintenance as messages
from podfit.results.plan import BlockingBudget, KeptNode, Loss, Outage
from podfit.scheduler.cluster import Cluster
from podfit.simulation.budgets import DisruptionBudgets

_MAX_DESCRIBED_LOSSES = 3


def keep_for_rule(position: int, cluster: Cluster, budgets: DisruptionBudgets) -> KeptNode | None:
    node = cluster.nodes.objects[position]
    if not cluster.coverage.has_all(Pod):
        return KeptNode(node.name, messages.KEPT_PODS_UNKNOWN, "unknown")
    if is_control_plane(node):
        return KeptNode(node.name, messages.KEPT_CONTROL_PLANE, "control-plane")
    if platforms.is_serverless(node):
        return KeptNode(node.name, messages.KEPT_SERVERLESS, "serverless")
    if annotation := disruption.find_blocking_annotation(node):
        return KeptNode(
            node.name, messages.KEPT_NODE_ANNOTATION.format(annotation=annotation), "annotation"
        )
    for pod in list_movable_pods(position, cluster):
        if annotation := disruption.find_blocking_annotation(pod):
            why = messages.KEPT_POD_ANNOTATION.format(pod=describe_pod(pod), annotation=annotation)
            return KeptNode(node.name, why, "annotation", pod.full_name)
    blocking_budgets = list_blocking_budgets(
        list(filter(budgets.is_eviction_blocked, list_movable_pods(position, cluster))), budgets
    )
    return _keep_for_budget(node.name, blocking_budgets[0]) if blocking_budgets else None


def keep_for_losses(losses: list[Loss]) -> KeptNode | None:
    """Return the kept node of `losses`, which all have the same node, or None if it is empty."""
    if not losses:
        return None
    first = losses[0]
    why = "; ".join(map(describe_loss, losses[:_MAX_DESCRIBED_LOSSES]))
    if omitted := losses[_MAX_DESCRIBED_LOSSES:]:
        why += messages.MORE_LOSSES.format(count=len(omitted))
    pod = first.name if first.kind == "Pod" else None
    return KeptNode(first.node, why, first.cause, pod, losses=losses)


def keep_for_margin(node: str, margin: int, bound: int) -> KeptNode:
    why = messages.KEPT_MARGIN.format(margin=pluralize(margin, "node"), bound=bound)
    return KeptNode(node, why, "margin")


def _keep_for_budget(node: str, budget: BlockingBudget) -> KeptNode:
    pod = describe_pod_name(budget.pods[0])
    why = messages.KEPT_BUDGET.format(budget=budget.budget, pod=pod, cause=budget.why)
    return KeptNode(node, why, "budget", budget.pods[0], budget.budget)


def keep_for_outage(node: str, outage: Outage) -> KeptNode | None:
    """Return None if `outage` reschedules every pod and preempts none."""
    for pod in outage.unmanaged:
        return KeptNode(node, messages.KEPT_UNMANAGED_POD.format(pod=pod), "unmanaged", pod)
    for move in outage.stuck:
        return KeptNode(
            node,
            messages.KEPT_UNSCHEDULABLE_POD.format(pod=move.pod_description, cause=move.why),
            "pod",
            move.pod,
        )
    for budget in outage.blocked:
        return _keep_for_budget(node, budget)
    for move in outage.displaced:
        return KeptNode(
            node, messages.KEPT_PREEMPTION.format(pod=move.pod_description), "preempts", move.pod
        )
    for pod in outage.unjudged:
        why = messages.KEPT_REPLACEMENT_UNKNOWN.format(pod=describe_pod_name(pod))
        return KeptNode(node, why, "unknown", pod)
    return None


def describe_loss(loss: Loss) -> str:
    """Return a clause whose "it" is `loss.node`."""
    claim = f" (claim {loss.used_by})" if loss.used_by else ""
    match loss.cause:
        case "local-volume":
            return messages.LOSS_LOCAL_VOLUME.format(volume=loss.name, claim=claim)
        case "host-path":
            return messages.LOSS_HOST_PATH.format(kind=loss.kind, name=loss.name, path=loss.path)
        case "static-pod":
            return messages.LOSS_STATIC_POD.format(pod=loss.name)
        case "volume-topology":
            return messages.LOSS_VOLUME_TOPOLOGY.format(volume=loss.name, claim=claim)
        case "idle-workload":
            return messages.LOSS_IDLE_WORKLOAD.format(kind=loss.kind, name=loss.name)
