"""PodDisruptionBudgets as the Eviction API applies them, which differs from preemption."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from podfit.errors import InputError
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import BudgetStatus, PodDisruptionBudget
from podfit.kube.model.workload import Workload
from podfit.kube.selectors import Selector
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.scheduler.cache.budget_index import list_matching_budgets
from podfit.scheduler.cluster import Cluster
from podfit.simulation.controllers.base import resolve_int_or_percent

# These kinds lack the scale subresource, from which a budget reads the desired replicas.
UNSCALABLE_KINDS = ("Job", "CronJob", "DaemonSet", "Node")


class BudgetState(Struct):
    budget: PodDisruptionBudget
    current_healthy: int
    desired_healthy: int | None
    """None if the expected pod count is unknown, in which case no eviction is allowed."""

    def allows_eviction(self, pod: Pod) -> bool:
        if not pod.is_ready and self.budget.spec.unhealthy_pod_eviction_policy == "AlwaysAllow":
            return True
        if self.desired_healthy is None:
            return False
        return self.current_healthy > self.desired_healthy or (
            not pod.is_ready and self.current_healthy >= self.desired_healthy > 0
        )


class DisruptionBudgets:
    """The budgets at one point in time. Their statuses describe `input_cluster`."""

    def __init__(
        self, cluster: Cluster, input_cluster: Cluster, is_applied: Callable[[Ref], bool]
    ) -> None:
        self._cluster, self._input_cluster, self._is_applied = cluster, input_cluster, is_applied
        self._states: dict[Ref, BudgetState] = {}

    def list_matching(self, pod: Pod) -> list[BudgetState]:
        budgets = list_matching_budgets(pod, self._cluster.store)
        return list(map(self._get_state, sorted(budgets, key=lambda budget: budget.name)))

    def is_eviction_blocked(self, pod: Pod) -> bool:
        states = self.list_matching(pod) if pod.status.phase != "Pending" else []
        return len(states) > 1 or not all(state.allows_eviction(pod) for state in states)

    def try_evict(self, pod: Pod) -> bool:
        """Count `pod` against its budgets and return True, unless they block its eviction."""
        if self.is_eviction_blocked(pod):
            return False
        for state in self.list_matching(pod) if pod.is_ready else ():
            state.current_healthy -= 1
        return True

    def _get_state(self, budget: PodDisruptionBudget) -> BudgetState:
        if budget.ref not in self._states:
            try:
                self._states[budget.ref] = self._compute_state(budget)
            except InputError as error:
                raise InputError(f"{budget.ref}: {error.cause}") from error
        return self._states[budget.ref]

    def _compute_state(self, budget: PodDisruptionBudget) -> BudgetState:
        store = self._cluster.store
        current_pods, input_pods = (
            _list_selected_pods(budget, self._cluster),
            _list_selected_pods(budget, self._input_cluster),
        )
        healthy = sum(pod.is_ready for pod in current_pods)
        pod_counts = _count_pods_by_owner(input_pods, store) | _count_pods_by_owner(
            current_pods, store
        )
        desired_healthy = _compute_desired_healthy(budget, pod_counts, store)
        # The status includes pods that the input may lack, and is valid until a workload changes.
        if (status := _get_valid_status(budget)) and not any(
            map(self._is_applied, filter(None, pod_counts))
        ):
            input_healthy = sum(pod.is_ready for pod in input_pods)
            status_healthy = status.current_healthy or input_healthy
            if status.desired_healthy or desired_healthy is not None:
                desired_healthy = max(
                    status.desired_healthy, status_healthy - status.disruptions_allowed
                )
            healthy += status_healthy - input_healthy
        return BudgetState(budget, healthy, desired_healthy)


def _get_valid_status(budget: PodDisruptionBudget) -> BudgetStatus | None:
    """Return the status, or None for the all-zero one that `kubectl create --dry-run` writes."""
    return budget.status if budget.is_stored or budget.status != BudgetStatus() else None


def _list_selected_pods(budget: PodDisruptionBudget, cluster: Cluster) -> list[Pod]:
    selector, namespace = Selector.from_label_selector(budget.spec.selector), budget.namespace
    pods = cluster.pods.iter_matching(selector, namespace)
    # The index has only the pods that occupy a node.
    if cluster.pods.count_by_namespace.get(namespace) != cluster.store.count_objects(
        Pod, namespace
    ):
        pods = (p for p in cluster.store.iter_objects(Pod, namespace) if selector.matches(p.labels))
    return [pod for pod in pods if not (pod.is_finished or pod.is_terminating)]


def _count_pods_by_owner(pods: list[Pod], store: ObjectStore) -> Counter[Ref | None]:
    pod_counts = Counter[Ref | None]()
    for siblings in owners.group_by_owner(pods):
        pod_counts[owners.get_owner(siblings[0], store)] += len(siblings)
    return pod_counts


def _compute_desired_healthy(
    budget: PodDisruptionBudget, pod_counts: Counter[Ref | None], store: ObjectStore
) -> int | None:
    min_available, max_unavailable = budget.spec.min_available, budget.spec.max_unavailable
    if max_unavailable is None and not isinstance(min_available, str):
        return min_available
    expected_count = 0
    for ref in filter(None, pod_counts):
        owner = store.find(ref)
        if ref.kind in UNSCALABLE_KINDS:
            return None
        expected_count += (
            owner.workload_spec.replicas if isinstance(owner, Workload) else pod_counts[ref]
        )
    desired_healthy = resolve_int_or_percent(min_available, 0, expected_count, round_up=True)
    if max_unavailable is not None:
        desired_healthy = max(
            expected_count
            - resolve_int_or_percent(max_unavailable, 0, expected_count, round_up=True),
            0,
        )
    return desired_healthy if expected_count else None
