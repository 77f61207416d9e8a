"""Scenarios of drains and lost nodes, and their `Outage` results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from msgspec import Struct

from podfit.analysis import node_selection
from podfit.analysis.nodes_added import count_added_nodes
from podfit.analysis.plan.moves import build_moves, list_movable_pods
from podfit.formatting import format_list, pluralize
from podfit.kube.commands import Command, build_kubectl
from podfit.kube.ecosystem.disruption import find_budget_operator
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.selectors import Selector, build_equality_requirements
from podfit.kube.workloads.owners import get_direct_owner
from podfit.messages import plan_results as messages
from podfit.results.plan import BlockingBudget, Outage
from podfit.scheduler.cluster import Cluster
from podfit.simulation import node_operations
from podfit.simulation.budgets import BudgetState, DisruptionBudgets
from podfit.simulation.controllers import get_controller_ref
from podfit.simulation.log import DeletionReason, PodScheduled
from podfit.simulation.replacements import ReplacementResult, find_replacements, list_deleted_pods
from podfit.simulation.simulation import Simulation

# More than the pods of a few nodes. A zone can have tens of thousands of controllers.
_MAX_RETAINED_ATTEMPTS = 500
# In scheduling attempts. The effect of deleting lost nodes is reported only as a note.
_MAX_ATTEMPTS_AFTER_DELETION = 300


class Scenario(Struct, frozen=True):
    name: str
    nodes: list[str]
    lost: Selector | None = None
    """The selector of the lost nodes. None for a drain."""

    @property
    def is_drain(self) -> bool:
        return self.lost is None

    def simulate(self, simulation: Simulation) -> Outage:
        """Run the scenario in `simulation`, which must be a fork with an empty log."""
        cluster, index = simulation.cluster, simulation.cluster.nodes
        # The plan may have added nodes to the lost failure domain.
        names = index.list_names(index.select_by_selector(self.lost)) if self.lost else self.nodes
        nodes = [name for name in names if name in index.position]
        pods = (pod for name in nodes for pod in list_movable_pods(index.position[name], cluster))
        is_large = len({get_direct_owner(pod) for pod in pods}) > _MAX_RETAINED_ATTEMPTS
        simulation.limit_retained_attempts(0 if is_large else _MAX_RETAINED_ATTEMPTS)
        if self.lost:
            return build_outage(
                self, node_operations.fail_nodes(simulation, nodes, self.lost), simulation
            )
        outage = build_outage(self, node_operations.drain_nodes(simulation, nodes), simulation)
        if removed_nodes := [name for name in self.nodes if name not in index.position]:
            return replace(
                outage,
                notes=[messages.NODES_ALREADY_REMOVED.format(nodes=format_list(removed_nodes))],
            )
        return outage


def iter_requested_scenarios(
    cluster: Cluster, drain: Sequence[str], lose: Sequence[str]
) -> Iterator[Scenario]:
    if drain:
        names = node_selection.resolve_node_names(drain, cluster)
        all_selectors = all(map(node_selection.is_selector, drain))
        yield Scenario(f"drain {format_list(drain if all_selectors else names)}", names)
    for text in lose:
        selector = node_selection.parse_node_selector(text, cluster)
        names = cluster.nodes.list_names(cluster.nodes.select_by_selector(selector))
        yield Scenario(f"lose {text}", names, selector)


def iter_domain_scenarios(cluster: Cluster, keys: Sequence[str]) -> Iterator[Scenario]:
    for key in keys:
        for value, lost in sorted(cluster.nodes.group_by_label(key).items()):
            selector = Selector(build_equality_requirements({key: value}))
            yield Scenario(f"lose {key}={value}", cluster.nodes.list_names(lost), selector)


def build_outage(
    scenario: Scenario,
    disruption: node_operations.Disruption,
    simulation: Simulation,
    since: int = 0,
) -> Outage:
    """Return the result of `disruption`, which began at log index `since`."""
    nodes, state = list(disruption.nodes), "drained" if scenario.is_drain else "lost"
    removed_refs = {pod.ref for pod in disruption.removed_pods}
    preempted = [
        pod
        for pod in list_deleted_pods(simulation, DeletionReason.PREEMPTED, since=since)
        if pod.ref not in removed_refs
    ]
    # A failed Job also deletes its pods on other nodes.
    managed = [pod for pod in disruption.removed_pods if pod.metadata.controller]
    managed += (
        pod
        for pod in list_deleted_pods(simulation, DeletionReason.JOB_FAILED, since=since)
        if pod.ref not in removed_refs
    )
    unknown = {pod.ref: pod for pod in managed if not _is_controller_known(pod, simulation)}
    replacements = find_replacements(
        (pod for pod in managed if pod.ref not in unknown), simulation, nodes, since
    )
    unavailable_nodes = nodes if simulation.autoscaling.enabled else [*nodes, *simulation.new_nodes]
    pod_moves = build_moves(
        _merge_stuck_pods(replacements, disruption.stuck_pods), simulation, unavailable_nodes, state
    )
    drained_pods = [*disruption.removed_pods, *disruption.blocked_pods] if scenario.is_drain else []
    local_data = sorted(p.full_name for p in drained_pods if has_empty_dir(p))
    unmanaged = any(not pod.metadata.controller for pod in drained_pods)
    command = ""
    if scenario.is_drain and nodes:
        unreachable = any(map(simulation.is_unreachable, nodes))
        drain = _build_drain_command(nodes, bool(local_data), unmanaged, unreachable)
        command = drain.render(simulation.cluster.coverage.connection)
    return Outage(
        scenario.name,
        nodes,
        moved=[move for move in pod_moves if move.node],
        stuck=[move for move in pod_moves if not move.node],
        unmanaged_refs=sorted(
            (pod.ref for pod in disruption.removed_pods if not pod.metadata.controller),
            key=lambda ref: ref.full_name,
        ),
        blocked=list_blocking_budgets(disruption.blocked_pods, simulation.build_budgets()),
        displaced=build_moves(
            find_replacements(preempted, simulation, nodes, since), simulation, nodes, state
        ),
        unjudged=sorted(pod.full_name for pod in (*disruption.unevaluated_pods, *unknown.values())),
        local_data=local_data,
        nodes_added=count_added_nodes(simulation.log[since:]),
        command=command,
        control_plane_loss=disruption.control_plane_loss,
    )


def _merge_stuck_pods(
    replacements: Iterable[ReplacementResult], stuck_pods: Iterable[ReplacementResult]
) -> Iterable[ReplacementResult]:
    """Return one result per pod. A pod that never leaves its node fails even if it is replaced."""
    return {result.pod.ref: result for result in chain(replacements, stuck_pods)}.values()


def _is_controller_known(pod: Pod, simulation: Simulation) -> bool:
    ref = get_controller_ref(pod, simulation.cluster.store)
    return not ref or simulation.get_controller(ref).is_policy_known(simulation.cluster)


def has_empty_dir(pod: Pod) -> bool:
    return any(volume.empty_dir for volume in pod.spec.volumes)


def _build_drain_command(
    nodes: Sequence[str], local_data: bool, unmanaged: bool, unreachable: bool
) -> Command:
    flags = [
        "--ignore-daemonsets",
        *["--delete-emptydir-data"] * local_data,
        *["--force"] * unmanaged,
        # No kubelet confirms a pod's termination there, so kubectl would wait forever.
        *["--skip-wait-for-delete-timeout=60"] * unreachable,
    ]
    return build_kubectl(" ".join(["drain", *flags]), *nodes)


def list_blocking_budgets(
    blocked_pods: list[Pod], budgets: DisruptionBudgets
) -> list[BlockingBudget]:
    pods: dict[tuple[Ref, bool], list[Ref]] = defaultdict(list)
    allowances = {}
    for pod in blocked_pods:
        for allowance in (pod_allowances := budgets.list_matching(pod)):
            allowances[allowance.budget.ref] = allowance
            pods[allowance.budget.ref, len(pod_allowances) > 1].append(pod.ref)
    return [
        _build_blocking_budget(allowances[ref], refs, shared)
        for (ref, shared), refs in sorted(pods.items())
    ]


def _build_blocking_budget(allowance: BudgetState, pods: list[Ref], shared: bool) -> BlockingBudget:
    ref, healthy, needed = (
        allowance.budget.ref,
        allowance.current_healthy,
        allowance.desired_healthy,
    )
    common_fields = healthy, needed, _describe_budget_owner(allowance.budget)
    if shared:
        why = messages.BUDGET_OVERLAP
        return BlockingBudget(ref, pods, why, "several-budgets", *common_fields)
    if needed is None:
        why = messages.BUDGET_WITHOUT_SCALE
        return BlockingBudget(ref, pods, why, "no-scale", *common_fields)
    template = messages.BUDGET_ONE_HEALTHY if healthy == 1 else messages.BUDGET_TOO_FEW_HEALTHY
    why = template.format(needed=pluralize(needed, "healthy pod"), healthy_count=healthy)
    return BlockingBudget(ref, pods, why, "too-few-healthy", *common_fields)


def _describe_budget_owner(budget: PodDisruptionBudget) -> str:
    if operator := find_budget_operator(budget):
        return messages.BUDGET_MANAGED_BY_OPERATOR.format(
            operator=operator.name, budget=budget.full_name, hint=operator.hint
        )
    if owner := get_direct_owner(budget):
        return messages.BUDGET_MANAGED_BY_OWNER.format(
            owner=owner, budget=budget.full_name, kind=owner.kind
        )
    return ""


def describe_node_deletion(nodes: Sequence[str], lost: Simulation) -> list[str]:
    """Return notes on deleting the lost Node objects, which removes their pods and domains."""
    simulation = lost.fork()
    simulation.limit_retained_attempts(0)
    is_complete = node_operations.remove_nodes(simulation, nodes, _MAX_ATTEMPTS_AFTER_DELETION)
    scheduled_count = sum(isinstance(entry, PodScheduled) for entry in simulation.log)
    pods = pluralize(scheduled_count, *messages.MORE_PODS_ARE)
    if is_complete:
        return [messages.AFTER_NODE_DELETION.format(pods_are=pods)] if scheduled_count else []
    if scheduled_count:
        return [messages.AFTER_NODE_DELETION_AT_LEAST.format(pods_are=pods)]
    return [messages.AFTER_NODE_DELETION_UNKNOWN]
