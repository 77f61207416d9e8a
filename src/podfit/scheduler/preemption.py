"""The PostFilter extension point: preemption victim selection, and the order of the plugins."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct, field

from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import BudgetStatus, PodDisruptionBudget
from podfit.kube.selectors import Selector
from podfit.kube.versions.features import Feature
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.budget_index import list_matching_budgets
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.messages import MessageTemplate, Status
from podfit.scheduler.node_info import NodeInfo, list_nominated_pods

NOT_HELPFUL, NO_VICTIMS = Status(messages.NOT_HELPFUL), Status(messages.NO_VICTIMS)
# Sorts after every timestamp: the scheduler uses the current time for a pod that has not started.
_NOW = "now"


class PreemptionCandidate(Struct, frozen=True):
    node: int
    victims: list[Pod]
    """Sorted by importance, except that older versions list PDB violations first."""
    pdb_violations: list[tuple[Pod, PodDisruptionBudget]]
    """The victims whose eviction violates a PodDisruptionBudget, each with that budget."""


class PreemptionResult(Struct):
    """The best preemption candidate, or the reasons why there is none."""

    candidate: PreemptionCandidate | None = None
    tied_candidates: list[PreemptionCandidate] = field(default_factory=list)
    """The candidates that tie with `candidate`. The scheduler picks one arbitrarily."""
    ineligible: MessageTemplate | None = None
    nodes_by_status: dict[Status, NodeSet] = field(default_factory=lambda: defaultdict(int))


def preempt(filtering: FilterRun) -> PreemptionResult:
    pod, cluster = filtering.pod, filtering.cluster
    if not filtering.pre_filter_status and PREEMPTION not in list_post_filter_plugins(filtering):
        return PreemptionResult()
    unresolvable = filtering.statuses.unresolvable
    if ineligible := _check_eligibility(pod, cluster, unresolvable):
        return PreemptionResult(ineligible=ineligible)
    result = PreemptionResult()
    result.nodes_by_status[NOT_HELPFUL] = unresolvable
    resolvable = cluster.nodes.all & ~unresolvable
    lower_pods = _group_lower_priority_pods(pod.priority, resolvable, cluster)
    result.nodes_by_status[NO_VICTIMS] = resolvable & ~nodeset.from_positions(lower_pods)
    candidates: list[PreemptionCandidate] = []
    # Evicting only a node's least important pod is a lower bound on cost, which prunes most nodes.
    for min_cost, node in sorted(
        (_compute_min_cost(pods), node) for node, pods in lower_pods.items()
    ):
        if candidates and min_cost > _compute_cost(candidates[0]):
            break
        selection = select_victims_on_node(filtering, node, lower_pods[node])
        if isinstance(selection, PreemptionCandidate):
            if not candidates or _compute_cost(selection) < _compute_cost(candidates[0]):
                candidates = [selection]
            elif _compute_cost(selection) == _compute_cost(candidates[0]):
                candidates.append(selection)
        else:
            for status in selection:
                result.nodes_by_status[status] |= nodeset.from_position(node)
    if best := sorted(candidates, key=lambda e: cluster.nodes.names[e.node]):
        result.candidate, result.tied_candidates = best[0], best[1:]
    return result


def _group_lower_priority_pods(
    priority: int, nodes: NodeSet, cluster: Cluster
) -> dict[int, list[Pod]]:
    if not cluster.pods.has_lower_priority(priority):
        return {}
    lower = (
        (
            node,
            [pod for pod in cluster.get_pods_on_node(node) if (pod.spec.priority or 0) < priority],
        )
        for node in nodeset.list_positions(nodes)
    )
    return {node: pods for node, pods in lower if pods}


def select_victims_on_node(
    filtering: FilterRun, node: int, removable: Sequence[Pod]
) -> PreemptionCandidate | set[Status]:
    """Return the victims among `removable`, or the statuses that remain without all of them.

    All are removed, then each is reprieved if the pod still fits: PDB-protected pods first, then in
    order of importance.
    """
    nominated = list_nominated_pods(filtering.pod, filtering.cluster, node)
    node_infos = [
        NodeInfo(filtering.occupancy_filters, node, added_pods)
        for added_pods in ([nominated, ()] if nominated else [()])
    ]
    for node_info in node_infos:
        for pod in removable:
            node_info.remove(pod)
    for node_info in node_infos:
        if statuses := filtering.get_node_statuses(node, node_info.iter_reasons()):
            return statuses
    ordered = sorted(removable, key=_get_importance_key)
    protected = {id(pod): budget for pod, budget in iter_pdb_violations(ordered, filtering.cluster)}
    victims = reprieve_pods(
        sorted(ordered, key=lambda pod: id(pod) not in protected),
        node_infos,
        lambda: not any(any(node_info.iter_reasons()) for node_info in node_infos),
    )
    if filtering.cluster.version.has_feature(Feature.VICTIMS_SORTED):
        victims.sort(key=_get_importance_key)
    return PreemptionCandidate(
        node, victims, [(p, protected[id(p)]) for p in victims if id(p) in protected]
    )


def reprieve_pods(
    removed: Iterable[Pod], node_infos: Sequence[NodeInfo], fits: Callable[[], bool]
) -> list[Pod]:
    """Add each `removed` pod back in order, and return those for which `fits` then fails."""
    victims = []
    for pod in removed:
        for node_info in node_infos:
            node_info.add(pod)
        if not fits():
            victims.append(pod)
            for node_info in node_infos:
                node_info.remove(pod)
    return victims


def iter_pdb_violations(
    pods: Iterable[Pod], cluster: Cluster
) -> Iterator[tuple[Pod, PodDisruptionBudget]]:
    """Yield each pod whose eviction, in the order of `pods`, exceeds a budget, with that budget."""
    disruptions = Counter[str]()
    for pod in pods:
        for budget in list_matching_budgets(pod, cluster.store) if pod.labels else ():
            selector = Selector.from_label_selector(budget.spec.selector)
            status = budget.status or BudgetStatus()
            if selector.requirements and pod.name not in status.disrupted_pods:
                disruptions[budget.full_name] += 1
                if disruptions[budget.full_name] > status.disruptions_allowed:
                    yield pod, budget


def _get_importance_key(pod: Pod) -> tuple[int, str, str, str]:
    return -pod.priority, pod.status.start_time or _NOW, pod.namespace, pod.name


def _compute_cost(candidate: PreemptionCandidate) -> tuple[object, ...]:
    """Return the sort key of `candidate`. The scheduler picks the node with the lowest."""
    priorities = [victim.priority for victim in candidate.victims]
    priority_sum = sum(priority + 2**31 for priority in priorities)
    # A later start time of the most important victim sorts first.
    top_victim = min(candidate.victims, key=_get_importance_key)
    start_time_key = [-code for code in (top_victim.status.start_time or _NOW).encode()]
    return (
        len(candidate.pdb_violations),
        priorities[0],
        priority_sum,
        len(priorities),
        start_time_key,
    )


def _compute_min_cost(removable: list[Pod]) -> tuple[object, ...]:
    min_priority = min(pod.spec.priority or 0 for pod in removable)
    lowest = (pod for pod in removable if (pod.spec.priority or 0) == min_priority)
    return _compute_cost(
        PreemptionCandidate(0, [max(lowest, key=lambda pod: pod.status.start_time or _NOW)], [])
    )


def list_terminating_victims(pod: Pod, cluster: Cluster) -> list[Pod]:
    """Return the victims of an earlier preemption by `pod` that are still terminating."""
    node = cluster.nodes.position.get(pod.status.nominated_node_name)
    return [
        other
        for other in (() if node is None else cluster.get_pods_on_node(node))
        if other.is_terminating
        and other.priority < pod.priority
        and (condition := other.status.get_condition("DisruptionTarget")).status == "True"
        and condition.reason == "PreemptionByScheduler"
    ]


def _check_eligibility(pod: Pod, cluster: Cluster, unresolvable: NodeSet) -> MessageTemplate | None:
    if pod.spec.preemption_policy == "Never":
        return messages.PREEMPTION_NEVER
    is_blocked = cluster.nodes.select_by_name(pod.status.nominated_node_name) & unresolvable
    return (
        messages.ALREADY_PREEMPTED
        if not is_blocked and list_terminating_victims(pod, cluster)
        else None
    )


DEALLOCATION, PREEMPTION = "DynamicResources", "DefaultPreemption"
DEFAULT_POST_FILTERS = DEALLOCATION, PREEMPTION


def list_post_filter_plugins(filtering: FilterRun) -> tuple[str, ...]:
    """Return the PostFilter plugins that run, up to and including one that fails."""
    configured = filtering.profile.points.get("postFilter", DEFAULT_POST_FILTERS)
    # Before DRA was on by default, a pod kept its claims only if the feature gate was enabled.
    is_enabled = filtering.cluster.version.has_feature(Feature.DYNAMIC_RESOURCES)
    available = (
        DEFAULT_POST_FILTERS if is_enabled or filtering.pod.spec.resource_claims else (PREEMPTION,)
    )
    running = tuple(name for name in configured if name in available)
    if DEALLOCATION in running and not filtering.is_pre_filter_reached(DEALLOCATION):
        return running[: running.index(DEALLOCATION) + 1]
    return running


def has_post_filter_error(filtering: FilterRun) -> bool:
    """Return True if DynamicResources fails at PostFilter because its PreFilter did not run."""
    return DEALLOCATION in list_post_filter_plugins(
        filtering
    ) and not filtering.is_pre_filter_reached(DEALLOCATION)
