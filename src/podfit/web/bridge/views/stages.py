"""The view of the cluster at each stage of a plan, with the plan's notes on its nodes."""

from collections import Counter
from collections.abc import Iterator

from podfit.formatting import format_list, format_qualified_name, pluralize
from podfit.kube.model.pod import Pod
from podfit.kube.workloads.pod_names import describe_named_pods
from podfit.report.node_map import NodeNote, build_node_map
from podfit.results.plan import Outage, Plan
from podfit.service.plan import PlanResponse
from podfit.service.request import Cluster
from podfit.web.bridge.views.common import View

# Each stage retains a fork of the cluster in memory.
MAX_STAGES = 31


def build_stages_view(response: PlanResponse, initial: Cluster, stage_index: int | None) -> View:
    """Return the stage at `stage_index`: by default the first failure, or else the first change."""
    plan = response.result
    changes = [
        *(["the new nodes"] if plan.added else ()),
        *(["the install"] if plan.workloads else ()),
        *(["the roll"] if plan.roll else ()),
        *(["the shrink"] if plan.shrink else ()),
    ]
    start, *outage_clusters = response.stages
    change = plan.roll or plan.shrink
    stages: list[tuple[str, Cluster, Cluster, Outage | None]] = [
        ("As it is now", initial, initial, None),
        *([(f"After {format_list(changes)}", initial, start, change)] if changes else ()),
        *(
            (f"After: {outage.name}", start, cluster, outage)
            for outage, cluster in zip(plan.outages, outage_clusters, strict=False)
        ),
    ]
    if stage_index is None:
        failing = (i for i, (*_, outage) in enumerate(stages) if outage and outage.failures)
        stage_index = next(failing, min(1, len(stages) - 1))
    _, before, after, outage = stages[stage_index]
    is_change = bool(changes) and stage_index == 1
    return {
        "names": [name for name, *_ in stages],
        "chosen": stage_index,
        "picture": build_node_map(
            after, before, _build_node_notes(plan, outage, before) if outage else {}
        ),
        "captions": [
            *_iter_unscheduled_captions(outage),
            *(_iter_change_captions(plan) if is_change else ()),
        ],
    }


def _build_node_notes(plan: Plan, outage: Outage, before: Cluster) -> dict[str, NodeNote]:
    if plan.shrink and outage is plan.shrink:
        return {kept.node: NodeNote("It must be kept") for kept in plan.shrink.kept}
    if plan.roll and outage is plan.roll:
        steps = ((step.node, step.failures) for step in plan.roll.steps)
        return {
            node: _build_stuck_note(failure_count) for node, failure_count in steps if failure_count
        }
    refs = {
        *outage.blocked_pod_refs,
        *outage.unmanaged_refs,
        *(move.pod_ref for move in outage.stuck),
    }
    pods = filter(None, (before.store.get(Pod, ref.name, ref.namespace) for ref in refs))
    return {
        node: _build_stuck_note(n)
        for node, n in Counter(pod.spec.node_name for pod in pods).items()
    }


def _build_stuck_note(pod_count: int) -> NodeNote:
    return NodeNote(f"{pluralize(pod_count, 'pod is', 'pods are')} not rescheduled", stuck=True)


def _iter_unscheduled_captions(outage: Outage | None) -> Iterator[str]:
    moves = (*outage.stuck, *outage.displaced) if outage else ()
    if unscheduled := describe_named_pods((m.pod, m.owner_ref) for m in moves if not m.node):
        yield f"Left without a node: {format_list(unscheduled, limit=5)}."


def _iter_change_captions(plan: Plan) -> Iterator[str]:
    if incomplete := [w for w in plan.workloads if w.placed < w.wanted]:
        phrases = (
            f"{w.wanted - w.placed:,} of {format_qualified_name(w.name)}" for w in incomplete
        )
        yield f"Replicas without a node: {format_list(phrases, limit=5)}."
    if plan.roll and plan.roll.sticks_at:
        yield f"The roll is blocked at {plan.roll.sticks_at}. This is the result of forcing it."
