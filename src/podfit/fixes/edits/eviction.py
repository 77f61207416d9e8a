"""Edits that displace running pods: delete them, or raise the priority to preempt them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, auto
from functools import partial
from itertools import groupby
from operator import attrgetter

from podfit.fixes.edit import Candidate, Draft, Edit, Subject
from podfit.formatting import format_list
from podfit.kube import requests
from podfit.kube.commands import build_kubectl
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PriorityClass
from podfit.kube.workloads.controllers import is_daemon_or_static_pod
from podfit.kube.workloads.owners import get_owner
from podfit.messages import edits as messages
from podfit.results import harms
from podfit.scheduler import preemption
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Reason, format_pod_names
from podfit.scheduler.node_info import NodeInfo, list_nominated_pods

SUBJECT = Subject("running-pods")
_SYSTEM_PRIORITY = 2_000_000_000
_MAX_VICTIMS_TO_MINIMIZE = 20
MAX_ACCEPTABLE_VICTIMS = 5
"""An edit that deletes more pods than this is a last resort."""


class _Outcome(IntEnum):
    """What follows the deletion of a pod, in the order in which the outcomes are reported."""

    RECREATED_ON_NODE = auto()
    TERMINATING = auto()
    NOT_RECREATED = auto()
    UNKNOWN = auto()
    REPLACED = auto()


_OUTCOME_MESSAGES = {
    _Outcome.RECREATED_ON_NODE: messages.VICTIMS_RECREATED_ON_NODE,
    _Outcome.TERMINATING: messages.VICTIMS_TERMINATING,
    _Outcome.NOT_RECREATED: messages.VICTIMS_NOT_RECREATED,
    _Outcome.UNKNOWN: messages.VICTIMS_OWNER_UNKNOWN,
}


def sort_by_eviction_order(pods: Iterable[Pod], cluster: Cluster) -> list[Pod]:
    """Return `pods` with the best victims first: by importance, then by size."""

    def get_importance(pod: Pod) -> tuple[object, ...]:
        protected = any(preemption.iter_pdb_violations([pod], cluster))
        return (
            not pod.is_terminating,
            is_daemon_or_static_pod(pod),
            protected,
            pod.priority,
            not pod.metadata.controller,
        )

    def get_size(pod: Pod) -> tuple[object, ...]:
        requested = requests.compute_pod_requests(pod)
        return requested.get("cpu", 0), requested.get("memory", 0), pod.ref

    return sorted(pods, key=lambda pod: (get_importance(pod), get_size(pod)))


def _classify_victim(pod: Pod, cluster: Cluster) -> _Outcome:
    if pod.is_terminating:
        return _Outcome.TERMINATING
    if cluster.coverage.is_partial_pod(pod):
        return _Outcome.UNKNOWN
    if not get_owner(pod, cluster.store):
        return _Outcome.NOT_RECREATED
    return _Outcome.RECREATED_ON_NODE if is_daemon_or_static_pod(pod) else _Outcome.REPLACED


def _describe_outcomes(victims: Sequence[Pod], cluster: Cluster) -> Iterator[str]:
    """Yield one sentence for each group of `victims` whose deletion has the same outcome."""
    groups: dict[tuple[_Outcome, Ref | None], list[Pod]] = defaultdict(list)
    for pod in victims:
        outcome = _classify_victim(pod, cluster)
        owner = get_owner(pod, cluster.store) if outcome is _Outcome.RECREATED_ON_NODE else None
        groups[outcome, owner].append(pod)
    for (outcome, owner), pods in sorted(groups.items()):
        if outcome is _Outcome.REPLACED:
            owners = dict.fromkeys(get_owner(pod, cluster.store) for pod in pods)
            template = messages.VICTIM_REPLACED if len(pods) == 1 else messages.VICTIMS_REPLACED
            yield template.format(owners=format_list(map(str, owners)))
        else:
            names = format_pod_names(pods)
            yield _OUTCOME_MESSAGES[outcome].format(pods=names, owner=owner)


def build_deletion_edit(victims: Sequence[Pod], candidate: Candidate) -> Edit:
    cluster, victims = candidate.cluster, sorted(victims, key=attrgetter("ref"))
    notes = list(_describe_outcomes(victims, cluster))
    budgets = sorted(
        {budget.name for _, budget in preemption.iter_pdb_violations(victims, cluster)}
    )
    if budgets:
        notes.append(messages.BUDGET_REFUSES_EVICTION.format(budgets=format_list(budgets)))
    return Edit(
        messages.DELETE_PODS.format(pods=format_pod_names(victims)),
        SUBJECT,
        "disruptive",
        lambda draft: draft.delete(pod.ref for pod in victims),
        " ".join(notes),
        [
            build_kubectl("delete pod", *(pod.name for pod in pods), namespace=namespace)
            for namespace, pods in groupby(victims, attrgetter("namespace"))
        ],
        weight=1
        + len(victims)
        + 3 * len(budgets)
        + sum(not pod.metadata.controller for pod in victims) / 2,
        drastic=len(victims) > MAX_ACCEPTABLE_VICTIMS
        or any(is_daemon_or_static_pod(pod) or pod.priority >= _SYSTEM_PRIORITY for pod in victims),
        harms=harms.list_deletion_harms([pod for pod in victims if not pod.is_terminating]),
        identity=tuple(pod.ref for pod in victims),
        list_reductions=partial(_iter_smaller_deletions, victims, candidate),
    )


def _iter_smaller_deletions(victims: Sequence[Pod], candidate: Candidate) -> Iterator[Edit]:
    """Yield the deletion with each victim omitted in turn.

    The pod may preempt that victim itself, or another edit may have freed capacity since.
    """
    if 1 < len(victims) <= _MAX_VICTIMS_TO_MINIMIZE:
        for omitted in sorted(victims, key=attrgetter("priority")):
            yield build_deletion_edit([pod for pod in victims if pod is not omitted], candidate)


def _propose_higher_priority(candidate: Candidate) -> Iterator[Edit]:
    pod, cluster = candidate.query.pod, candidate.cluster
    lowest_priority = min(
        (other.priority for other in cluster.get_pods_on_node(candidate.position)),
        default=_SYSTEM_PRIORITY,
    )
    min_priority = max(lowest_priority + 1, pod.priority + (pod.spec.preemption_policy != "Never"))

    def set_priority_class(priority_class: PriorityClass, draft: Draft) -> None:
        draft.spec["priorityClassName"] = priority_class.name
        # A stored pod has these fields set, and they must match the class.
        resolved_fields = {
            "priority": priority_class.value,
            "preemptionPolicy": priority_class.preemption_policy,
        }
        draft.spec.update(
            {name: value for name, value in resolved_fields.items() if name in draft.spec}
        )

    classes = sorted(cluster.store.iter_objects(PriorityClass), key=attrgetter("value", "name"))
    usable_classes = [
        c
        for c in classes
        if min_priority <= c.value < _SYSTEM_PRIORITY and c.preemption_policy != "Never"
    ]
    for rank, priority_class in enumerate(usable_classes[:3]):
        summary = messages.SET_PRIORITY_CLASS.format(
            name=priority_class.name, value=priority_class.value
        )
        tradeoff = messages.OUTRANKS_OTHER_PODS
        yield Edit(
            summary,
            Subject("priority"),
            "disruptive",
            partial(set_priority_class, priority_class),
            tradeoff,
            weight=1 + rank / 4,
        )


def can_evict(pod: Pod, candidate: Candidate) -> bool:
    """Return True if an edit for `candidate` may delete `pod`.

    Evicting a sibling replica gains nothing. A kube-system pod whose details are unknown may be the
    node's network agent or proxy.
    """
    if pod.namespace == "kube-system" and candidate.cluster.coverage.is_partial_pod(pod):
        return False
    is_sibling = candidate.query.is_sibling(pod) and not pod.is_terminating
    return candidate.may_change_node and not (candidate.is_new or is_sibling)


def propose_for_blocking_pods(reason: Reason, candidate: Candidate) -> Iterator[Edit]:
    """Yield edits for a `reason` that persists until all pods that cause it are deleted."""
    blocking_pods = reason.list_blocking_pods(candidate.cluster, candidate.position)
    if blocking_pods and all(can_evict(pod, candidate) for pod in blocking_pods):
        yield build_deletion_edit(blocking_pods, candidate)
        yield from _propose_higher_priority(candidate)


def propose_for_capacity(reason: Reason, candidate: Candidate) -> Iterator[Edit]:
    """Yield edits for a `reason` that is resolved once enough pods are deleted."""
    if candidate.is_new or not candidate.may_change_node:
        return
    cluster, node, filtering = (
        candidate.cluster,
        candidate.position,
        candidate.query.cycle.filtering,
    )

    def list_evictable(pods: Iterable[Pod]) -> list[Pod]:
        evictable = (
            pod for pod in pods if can_evict(pod, candidate) and not is_daemon_or_static_pod(pod)
        )
        return sort_by_eviction_order(evictable, cluster)

    # Apply only the capacity filters, as if the node's other rejections were fixed.
    filters = {p: rule for p, rule in filtering.occupancy_filters.items() if p.counts_capacity}
    node_info = NodeInfo(filters, node, list_nominated_pods(filtering.pod, cluster, node))

    def is_resolved() -> bool:
        return not any(
            remaining_reason.is_resolvable for _, remaining_reason in node_info.iter_reasons()
        )

    for pod in list_evictable(reason.list_blocking_pods(cluster, node)):
        node_info.remove(pod)
        if is_resolved():
            yield build_deletion_edit([pod], candidate)
            break
        node_info.add(pod)
    else:
        evictable_pods = list_evictable(cluster.get_pods_on_node(node))
        for pod in evictable_pods:
            node_info.remove(pod)
        if is_resolved() and (
            victims := preemption.reprieve_pods(reversed(evictable_pods), [node_info], is_resolved)
        ):
            yield build_deletion_edit(victims, candidate)
    yield from _propose_higher_priority(candidate)
