"""`plan --roll`: nodes replaced one after another, as in a managed upgrade."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import get_args

from msgspec import structs

from podfit.analysis import node_selection
from podfit.analysis.nodes_added import count_added_nodes
from podfit.analysis.plan.end_state import add_end_state
from podfit.analysis.plan.maintenance import node_templates
from podfit.analysis.plan.maintenance.dependencies import NodeDependencies
from podfit.analysis.plan.maintenance.pool_headroom import PoolHeadroom
from podfit.analysis.plan.maintenance.roll_steps import RollRunner
from podfit.analysis.plan.outage_fixes import describe_outage_fix
from podfit.analysis.plan.outages import Scenario
from podfit.autoscalers.node_sources import CopyOfNode
from podfit.errors import InputError
from podfit.formatting import pluralize
from podfit.kube.ecosystem import disruption, platforms
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.pools import InstanceType
from podfit.kube.store.missing_inputs import (
    MissingInput,
    MissingInputs,
    UnknownRules,
    build_get_command,
    is_certain,
)
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import is_daemon_or_static_pod
from podfit.messages import maintenance as messages
from podfit.messages import node_operations as node_messages
from podfit.results.explain import Fix
from podfit.results.plan import (
    BlockingBudget,
    Downtime,
    DowntimeCause,
    Loss,
    ProtectedObject,
    Roll,
    RollStep,
)
from podfit.scheduler.cluster import Cluster
from podfit.simulation.evaluator import evaluate_changes
from podfit.simulation.failure_reasons import JobFailed
from podfit.simulation.log import LogEntry, NodeAdded, PodDeleted, PodScheduled
from podfit.simulation.simulation import Simulation


class RollScenario(Scenario, frozen=True, kw_only=True):
    sources: list[CopyOfNode]
    """The source of the replacement of each node."""
    surge: int
    """The number of replacements that join before their old nodes are drained."""
    new_type: InstanceType | None

    @staticmethod
    def from_target(text: str, surge: int, as_type: str | None, cluster: Cluster) -> "RollScenario":
        if surge < 0:
            raise InputError(messages.NEGATIVE_SURGE)
        names, index = node_selection.resolve_node_names([text], cluster), cluster.nodes
        nodes = [index.objects[index.position[name]] for name in names]
        if not (nodes := [node for node in nodes if not platforms.is_serverless(node)]):
            raise InputError(messages.SERVERLESS_ROLL.format(target=text))
        new_type = node_templates.resolve_instance_type(as_type, cluster) if as_type else None
        sources = [node_templates.copy_with_type(node, new_type, cluster) for node in nodes]
        names = [node.name for node in nodes]
        return RollScenario(f"roll {text}", names, sources=sources, surge=surge, new_type=new_type)

    def simulate(self, simulation: Simulation) -> Roll:
        before, new_names = (
            simulation.cluster,
            _generate_replacement_names(self.nodes, simulation.cluster),
        )
        simulation.missing.update(self._iter_exceeded_limits(simulation))
        runner = RollRunner(simulation)
        replacements = zip(self.nodes, self.sources, new_names, strict=True)
        for index, (node, new_node) in enumerate(zip(self.nodes, new_names, strict=True)):
            for old_node, source, name in islice(replacements, 1 if index else max(self.surge, 1)):
                runner.queue_replacement(old_node, source.build_objects(name, simulation.cluster))
            runner.replace_node(node, new_node, surges=self.surge > 0)
        return self._build_result(runner, before, simulation)

    def _iter_exceeded_limits(self, simulation: Simulation) -> Iterator[MissingInput]:
        """Yield an entry for each pool limit that a new node exceeds at the time it joins."""
        headroom, old_nodes = PoolHeadroom(simulation.cluster), simulation.get_nodes(self.nodes)
        alternative = node_messages.WITHOUT_SURGE if self.surge else ""
        for index, source in enumerate(self.sources):
            if index >= self.surge:
                headroom.release_node(old_nodes[index - self.surge])
            if limit := headroom.reserve_node(source):
                description = node_messages.REPLACEMENT_EXCEEDS_LIMIT.format(
                    pool=limit.pool, resource=limit.resource, alternative=alternative
                )
                yield UnknownRules(description, limit.command)

    def _build_result(self, runner: RollRunner, before: Cluster, simulation: Simulation) -> Roll:
        steps = runner.finalize_steps()
        # A replacement that is evicted again has no data that exists today.
        local_data_refs = filter(before.store.find, runner.local_data_refs)
        first_blocked = next(filter(_is_blocked, steps), None)
        return Roll(
            self.name,
            self.nodes,
            moved=[move for step in steps for move in step.moved],
            stuck=[move for step in steps for move in step.stuck],
            unmanaged_refs=[ref for step in steps for ref in step.unmanaged_refs],
            blocked=merge_budgets(budget for step in steps for budget in step.blocked),
            displaced=[move for step in steps for move in step.displaced],
            notes=node_templates.build_estimate_notes(self.new_type),
            unjudged=[pod for step in steps for pod in step.unjudged],
            local_data=sorted(ref.full_name for ref in local_data_refs),
            nodes_added=count_added_nodes(simulation.log),
            outcome="sticks" if first_blocked else "completes",
            sticks_at=first_blocked.node if first_blocked else None,
            steps=steps,
            surge=self.surge,
            instance_type=self.new_type.name if self.new_type else None,
            down=compute_downtimes(simulation.log, before.store, simulation.cluster.store),
            protected=list(_iter_protected(self.nodes, before)),
        )

    def add_losses(
        self, roll: Roll, original: Cluster, installed: Simulation, missing: MissingInputs
    ) -> Roll:
        """Return `roll` with the losses of deleting its nodes; record missing input in
        `missing`.
        """
        cluster = installed.cluster
        replacements = (
            obj
            for source, step in zip(self.sources, roll.steps, strict=True)
            for obj in source.build_objects(step.new_node, cluster)
            if not isinstance(obj, Pod)
        )
        dependencies = NodeDependencies(
            self.nodes, original, cluster.fork(replacements), installed.new_nodes
        )
        losses = dependencies.list_losses(self.nodes)
        missing.update(dependencies.missing)
        missing.update(_report_unknown_image(loss) for loss in losses if not loss.is_certain)
        unsafe_nodes = {loss.node for loss in losses}
        return replace(
            roll,
            steps=[replace(s, command="") if s.node in unsafe_nodes else s for s in roll.steps],
            data_loss=[loss for loss in losses if loss.is_destroyed],
            stranded=[loss for loss in losses if not loss.is_destroyed],
        )

    def add_surge_fix(self, roll: Roll, installed: Simulation) -> Roll:
        """Return `roll` with a fix that adds one surge node, if that reduces its failures.

        A partial fix comes after the others, such as the one that adds nodes.
        """
        if not roll.stuck or self.surge >= len(self.nodes):
            return roll
        larger_surge = structs.replace(self, surge=self.surge + 1)
        evaluation = evaluate_changes(installed, (), larger_surge.simulate)
        remaining_failures = add_end_state(
            evaluation.result,
            installed.cluster,
            evaluation.simulation,
            is_drain=True,
            allow_degraded=roll.allows_degraded,
        ).failures
        if remaining_failures >= roll.failures:
            return roll
        fix = Fix(
            summary=messages.SURGE_FIX_SUMMARY.format(
                nodes=pluralize(larger_surge.surge, "surge node")
            ),
            risk="cluster",
            nodes=[],
            changes=[],
            verdict="fits" if is_certain(evaluation.simulation.missing) else "may-fit",
            gives_up=messages.SURGE_FIX_TRADEOFF,
            diff=[],
            commands=[],
            note=describe_outage_fix(roll.failures, remaining_failures),
        )
        return replace(roll, fixes=[*roll.fixes, fix] if remaining_failures else [fix, *roll.fixes])


def _report_unknown_image(loss: Loss) -> MissingInput:
    what = messages.STATIC_POD_UNKNOWN.format(pod=loss.name)
    return UnknownRules(what, build_get_command("pods", loss.object_ref.namespace))


def _generate_replacement_names(nodes: Sequence[str], cluster: Cluster) -> list[str]:
    def find_unused_name(node: str) -> str:
        names = (f"{'new-' * times}{node}" for times in count(1))
        return next(name for name in names if name not in used_names)

    used_names, new_names = set(cluster.nodes.position), []
    for node in nodes:
        new_names.append(find_unused_name(node))
        used_names.add(new_names[-1])
    return new_names


def _is_blocked(step: RollStep) -> bool:
    """Return True if `step` cannot complete. A failed Job does not block it."""
    unscheduled = (*step.stuck, *(move for move in step.displaced if not move.node))
    return bool(step.blocked) or any(move.cause != JobFailed.code for move in unscheduled)


def merge_budgets(budgets: Iterable[BlockingBudget]) -> list[BlockingBudget]:
    """Return one entry per budget and cause, with all its pods and its first refusal's counts."""
    by_key: dict[tuple[Ref, str], BlockingBudget] = {}
    for budget in budgets:
        first = by_key.setdefault(key := (budget.budget_ref, budget.cause), budget)
        by_key[key] = replace(first, pod_refs=list(dict.fromkeys(first.pod_refs + budget.pod_refs)))
    return list(by_key.values())


def _iter_protected(nodes: Iterable[str], cluster: Cluster) -> Iterator[ProtectedObject]:
    for name in nodes:
        position = cluster.nodes.position[name]
        if annotation := disruption.find_blocking_annotation(cluster.nodes.objects[position]):
            yield ProtectedObject(name, name, annotation)
        for pod in cluster.get_pods_on_node(position):
            if (
                annotation := disruption.find_blocking_annotation(pod)
            ) and not is_daemon_or_static_pod(pod):
                yield ProtectedObject(pod.full_name, name, annotation)


_BATCH_KINDS = ("Job", "CronJob")


def compute_downtimes(
    log: Iterable[LogEntry], before: ObjectStore, after: ObjectStore
) -> list[Downtime]:
    replicas = Counter(
        _get_serving_owner(pod, before) for pod in before.iter_objects(Pod) if pod.is_ready
    )
    running, down_counts = replicas.copy(), Counter[Ref]()
    degraded, waited_for_node = set[Ref](), set[Ref]()
    for entry in log:
        if isinstance(entry, NodeAdded):
            waited_for_node |= degraded
        elif isinstance(entry, PodScheduled | PodDeleted) and entry.pod.is_ready:
            if not (owner := _get_serving_owner(entry.pod, after)) or not replicas[owner]:
                continue
            running[owner] += 1 if isinstance(entry, PodScheduled) else -1
            down_counts[owner] += not running[owner]
            (degraded.add if running[owner] < replicas[owner] else degraded.discard)(owner)

    def classify_cause(owner: Ref) -> DowntimeCause:
        if not running[owner]:
            return "stays-down"
        if owner in waited_for_node:
            return "waits-for-node"
        return "evicted-together" if replicas[owner] > 1 else "one-replica"

    results = (Downtime(o, replicas[o], n, classify_cause(o)) for o, n in down_counts.items() if n)
    return sorted(
        results,
        key=lambda downtime: (get_args(DowntimeCause).index(downtime.cause), downtime.workload),
    )


def _get_serving_owner(pod: Pod, store: ObjectStore) -> Ref | None:
    if pod.is_terminating or is_daemon_or_static_pod(pod):
        return None
    owner = owners.get_display_owner(pod, store)
    return owner if owner and owner.kind not in _BATCH_KINDS else None
