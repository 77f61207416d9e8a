"""The notes of an explanation: field origins, preemption and the effects of a profile."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from podfit.diagnosis.field_origins import find_origin
from podfit.diagnosis.pod_query import PodQuery
from podfit.formatting import format_list, pluralize
from podfit.kube.admission.defaults import FROM_LIMIT, Origin
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.pod import Container
from podfit.kube.workloads.pod_names import describe_pod
from podfit.messages import explain as messages
from podfit.results.scheduling import Fit
from podfit.scheduler import messages as scheduler_messages
from podfit.scheduler import preemption, registry
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cycle import SchedulingCycle, list_kubelet_rejections
from podfit.scheduler.framework import format_pod_names
from podfit.scheduler.plugins.node_affinity import SelectorUnmet, match_required_affinity
from podfit.scheduler.plugins.node_resources import InsufficientResource


def _describe_origin(origin: Origin) -> str:
    if origin == FROM_LIMIT:
        return messages.ORIGIN_LIMIT
    if origin.kind in ("webhook", "platform"):
        return origin.name or messages.ORIGIN_WEBHOOK
    if origin.kind == "Namespace":
        return messages.ORIGIN_NAMESPACE_ANNOTATION.format(name=origin.name)
    return (
        f'{origin.kind} "{origin.name}"'
        if origin.name
        else messages.ORIGIN_NAMESPACE_OBJECT.format(kind=origin.kind)
    )


def _find_request_origin(
    query: PodQuery, field_path: FieldPath, container: Container
) -> Origin | None:
    """Return the origin of the request at `field_path`.

    A stored pod does not show whether a request that equals its limit was set or defaulted.
    """
    if (origin := find_origin(query, field_path)) or not query.pod.is_stored:
        return origin
    resources, resource = container.resources, str(field_path[-1])
    equals_limit = (
        resource in ("cpu", "memory")
        and resources.limits.get(resource) == resources.requests[resource]
    )
    return FROM_LIMIT if equals_limit else None


def _describe_request(resource: str, query: PodQuery) -> Iterator[str]:
    pod, origins = query.pod, query.admission.origins
    by_origin: dict[tuple[Origin, object], list[str]] = defaultdict(list)
    for path, container in pod.spec.iter_containers():
        if resource in container.resources.requests:
            field_path: FieldPath = (*path, "resources", "requests", resource)
            origin = _find_request_origin(query, field_path, container)
            if origin and (origin != FROM_LIMIT or "/" not in resource):
                by_origin[origin, container.resources.requests[resource]].append(
                    f'"{container.name}"'
                )
    for (origin, amount), names in by_origin.items():
        containers = f"container{'s' * (len(names) > 1)} {format_list(names)}"
        if origin != FROM_LIMIT:
            yield messages.REQUEST_ORIGIN.format(
                resource=resource,
                containers=containers,
                amount=amount,
                origin=_describe_origin(origin),
            )
        elif pod.is_stored:
            yield (
                messages.REQUEST_EQUALS_LIMIT.format(
                    resource=resource, containers=containers, amount=amount
                )
            )
        else:
            yield messages.REQUEST_FROM_LIMIT.format(
                resource=resource,
                containers=containers,
                amount=amount,
                origin=_describe_origin(origin),
            )
    if origin := origins.get(("spec", "resources", "requests", resource)):
        yield messages.POD_REQUEST_ORIGIN.format(resource=resource, origin=_describe_origin(origin))
    if overhead := pod.spec.overhead.get(resource):
        yield (
            messages.RUNTIME_OVERHEAD.format(
                runtime_class=pod.spec.runtime_class_name, overhead=overhead, resource=resource
            )
        )


def describe_origins(query: PodQuery) -> list[str]:
    descriptions: list[str] = []
    rejections, nodes = query.cycle.rejections, query.cluster.nodes
    reasons = [rejection.reason for rejection in rejections]
    selected_nodes = match_required_affinity(query.pod, nodes) or nodes.all
    blocking_reasons = (
        rejection.reason for rejection in rejections if rejection.nodes & selected_nodes
    )
    for resource in dict.fromkeys(
        r.resource for r in blocking_reasons if isinstance(r, InsufficientResource)
    ):
        descriptions += _describe_request(resource, query)
    for reason in reasons:
        if isinstance(reason, SelectorUnmet) and (origin := find_origin(query, reason.path)):
            descriptions.append(
                messages.SELECTOR_ORIGIN.format(key=reason.key, origin=_describe_origin(origin))
            )
    return descriptions


def describe_preemption(cycle: SchedulingCycle) -> Iterator[str]:
    pod, cluster, outcome = cycle.pod, cycle.cluster, cycle.preemption
    if eviction := outcome.candidate:
        if terminating_pods := [victim for victim in eviction.victims if victim.is_terminating]:
            yield messages.VICTIMS_TERMINATING.format(pods=format_pod_names(terminating_pods))
        for victim, budget in eviction.pdb_violations:
            yield (
                messages.PREEMPTION_VIOLATES_BUDGET.format(
                    pod=describe_pod(victim), budget=budget.name
                )
            )
        if outcome.tied_candidates:
            tied_nodes = format_list(
                cluster.nodes.names[candidate.node] for candidate in outcome.tied_candidates
            )
            yield messages.PREEMPTION_TIE.format(nodes=tied_nodes)
        if _is_preemption_sampled(cycle):
            yield (messages.PREEMPTION_SAMPLES_NODES)
    elif outcome.ineligible is scheduler_messages.PREEMPTION_NEVER:
        yield messages.PREEMPTION_POLICY_NEVER
    elif outcome.ineligible:
        terminating_pods = preemption.list_terminating_victims(pod, cluster)
        yield (
            messages.ALREADY_PREEMPTED.format(
                node=pod.status.nominated_node_name, pods=format_pod_names(terminating_pods)
            )
        )


def _is_preemption_sampled(cycle: SchedulingCycle) -> bool:
    """Return True if preemption, which starts at a random node, may stop before the last one."""
    args = cycle.filtering.profile.args
    node_count = nodeset.count_nodes(
        cycle.cluster.nodes.all & ~cycle.filtering.statuses.unresolvable
    )
    percentage_count = node_count * args.min_candidate_nodes_percentage // 100
    return node_count > max(percentage_count, args.min_candidate_nodes_absolute, 1)


def describe_ineffective_priority(cycle: SchedulingCycle) -> Iterator[str]:
    """Yield why the pod's priority does not help, if a user could expect it to."""
    priority, outcome = cycle.pod.priority, cycle.preemption
    is_disabled = not cycle.filtering.profile.is_enabled(preemption.PREEMPTION, "postFilter")
    if is_disabled and not cycle.feasible and cycle.cluster.pods.has_lower_priority(priority):
        yield messages.PREEMPTION_DISABLED
    if outcome.candidate or outcome.ineligible or not outcome.nodes_by_status:
        return
    if priority <= 0 and not cycle.cluster.pods.has_lower_priority(priority):
        return
    nodes_by_status = dict(cycle.preemption.nodes_by_status)
    unresolvable_nodes, nodes_without_victims = (
        nodes_by_status.pop(preemption.NOT_HELPFUL),
        nodes_by_status.pop(preemption.NO_VICTIMS),
    )
    causes = (
        (unresolvable_nodes, messages.PREEMPTION_NOT_HELPFUL),
        (nodes_without_victims, messages.PREEMPTION_NO_VICTIMS),
        (
            nodeset.union(nodes_by_status.values()),
            messages.PREEMPTION_INSUFFICIENT,
        ),
    )
    reasons = "; ".join(
        f"on {pluralize(nodeset.count_nodes(nodes), 'node')} {cause}"
        for nodes, cause in causes
        if nodes
    )
    yield messages.PRIORITY_INEFFECTIVE.format(reasons=reasons)


_MIN_SCORED_NODES = 100


def describe_profile_effects(cycle: SchedulingCycle, fits: Sequence[Fit]) -> Iterator[str]:
    profile, cluster = cycle.filtering.profile, cycle.cluster
    if profile.is_default or not fits:
        return
    for reason in list_kubelet_rejections(cycle.pod, fits[0].node, cluster):
        yield (messages.KUBELET_MAY_REJECT.format(node=fits[0].node, reason=reason.message))
    scored_node_count = max(
        len(cluster.nodes) * profile.percentage_to_score // 100, _MIN_SCORED_NODES
    )
    if len(fits) > 1 and not any(registry.list_scorers(profile)):
        yield messages.PROFILE_SCORES_NO_NODE
    elif profile.percentage_to_score and len(fits) > scored_node_count:
        yield (
            messages.PROFILE_SCORES_SAMPLE.format(
                percentage=profile.percentage_to_score, node_count=scored_node_count
            )
        )
