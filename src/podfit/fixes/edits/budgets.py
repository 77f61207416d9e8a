"""Edits that let a drain evict the pods that disruption budgets protect."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from podfit.fixes.edit import Draft, Edit, Subject, ensure_mapping, remove_key
from podfit.formatting import format_list, pluralize
from podfit.kube.commands import Command, build_kubectl
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.scaling import HorizontalPodAutoscaler, ScaledObject, Scaler
from podfit.kube.model.workload import ScalableWorkload
from podfit.kube.workloads import owners
from podfit.messages import edits as messages
from podfit.results import harms
from podfit.results.harms import Harm
from podfit.results.plan import BlockingBudget
from podfit.simulation.simulation import Simulation

_SCALER_FIELDS: dict[type[Scaler], tuple[str, str, str]] = {
    HorizontalPodAutoscaler: ("hpa", "minReplicas", "maxReplicas"),
    ScaledObject: ("scaledobject", "minReplicaCount", "maxReplicaCount"),
}
"""The resource name for kubectl, and the keys of the replica bounds."""


def propose_budget_edits(
    budgets: Sequence[BlockingBudget], simulation: Simulation
) -> Iterator[list[Edit]]:
    """Yield alternative lists of edits, each with at most one edit for each of `budgets`.

    A budget that a controller manages is never edited, since the edit would be reverted.
    """
    fallbacks = [_weaken_budget(budget, budgets) for budget in budgets]
    for propose in (_allow_unready_eviction, _scale_up_workload):
        edits = [propose(budget, simulation) for budget in budgets]
        if any(edits):
            pairs = zip(edits, fallbacks, strict=True)
            yield list(filter(None, (edit or fallback for edit, fallback in pairs)))
    if any(fallbacks):
        yield list(filter(None, fallbacks))


def _list_blocked_pods(budget: BlockingBudget, simulation: Simulation) -> list[Pod]:
    return list(filter(None, map(simulation.get_pod, budget.pod_refs)))


def _build_spec_edit(
    ref: Ref, spec: dict[str, object], summary: str, tradeoff: str, weight: float
) -> Edit:
    def apply_edit(draft: Draft) -> None:
        raw_spec = ensure_mapping(draft.get_mutable(ref), "spec")
        raw_spec.update(spec)
        for name in (name for name, value in spec.items() if value is None):
            remove_key(raw_spec, name)
        remove_key(
            draft.get_mutable(ref), "status"
        )  # The disruption controller recomputes the status.

    command = _build_patch_command("pdb", ref, spec)
    return Edit(
        summary,
        Subject("disruption-budget", ref),
        "cluster",
        apply_edit,
        tradeoff,
        [command],
        weight,
    )


def _weaken_budget(budget: BlockingBudget, budgets: Sequence[BlockingBudget]) -> Edit | None:
    ref = budget.budget_ref
    if budget.remedy:
        return None
    if budget.cause == "several-budgets":
        overlapping = (b for b in budgets if not set(b.pod_refs).isdisjoint(budget.pod_refs))
        kept_budget = min(
            overlapping, key=lambda other: not other.remedy
        )  # Keep an operator's budget.
        if kept_budget is budget:
            return None
        return Edit(
            messages.DELETE_BUDGET.format(budget=budget.budget),
            Subject("disruption-budget", ref),
            "cluster",
            lambda draft: draft.delete([ref]),
            messages.ONE_BUDGET_REMAINS.format(budget=kept_budget.budget),
            [build_kubectl("delete", f"pdb/{ref.name}", namespace=ref.namespace)],
            weight=3,
            harms=[harms.WEAKER_BUDGET],
        )
    spec: dict[str, object] = {"minAvailable": max(budget.healthy - 1, 0), "maxUnavailable": None}
    summary = messages.LOWER_BUDGET.format(budget=budget.budget, min_available=spec["minAvailable"])
    tradeoff = messages.ONE_POD_DOWN_IN_DRAIN
    harm = harms.WEAKER_BUDGET
    if budget.healthy <= 1:
        harm = Harm("disruption-budget", harms.FULL_DOWNTIME.message)
        tradeoff = messages.ALL_DOWN_IN_DRAIN
    return replace(_build_spec_edit(ref, spec, summary, tradeoff, weight=3), harms=[harm])


def _allow_unready_eviction(budget: BlockingBudget, simulation: Simulation) -> Edit | None:
    if budget.remedy or budget.cause == "several-budgets":
        return None
    if any(pod.is_ready for pod in _list_blocked_pods(budget, simulation)):
        return None
    summary = messages.ALLOW_UNREADY_EVICTION.format(budget=budget.budget)
    tradeoff = messages.UNREADY_PODS_UNPROTECTED
    return _build_spec_edit(
        budget.budget_ref, {"unhealthyPodEvictionPolicy": "AlwaysAllow"}, summary, tradeoff, 1
    )


def _scale_up_workload(budget: BlockingBudget, simulation: Simulation) -> Edit | None:
    store = simulation.cluster.store
    refs = (owners.get_owner(pod, store) for pod in _list_blocked_pods(budget, simulation))
    workload = next((store.find(ref) for ref in refs if ref), None)
    if not isinstance(workload, ScalableWorkload) or budget.needed is None:
        return None
    scaler = owners.find_scaler(workload.display_ref, store)
    if budget.cause != "too-few-healthy":
        return None
    if not scaler and owners.may_have_scaler(workload.display_ref, store):
        return None  # An HPA that the input lacks would revert the edit.
    if owners.get_direct_owner(workload) or (scaler and owners.get_direct_owner(scaler)):
        return None  # Its operator would revert the edit.
    ref, extra_replicas = workload.ref, max(budget.needed - budget.healthy, 0) + 1
    replicas = workload.workload_spec.replicas + extra_replicas

    def apply_edit(draft: Draft) -> None:
        ensure_mapping(draft.get_mutable(ref), "spec")["replicas"] = replicas

    target = f"{ref.kind.lower()}/{ref.name}"
    command = build_kubectl(f"scale --replicas={replicas}", target, namespace=ref.namespace)
    tradeoff = messages.RUNS_EXTRA_PODS.format(pods=pluralize(extra_replicas, "more pod"))
    summary = messages.SCALE_UP.format(workload=ref, replicas=pluralize(replicas, "replica"))
    edit = Edit(
        summary, Subject("replicas", ref), "cluster", apply_edit, tradeoff, [command], weight=2
    )
    return _raise_scaler_minimum(scaler, replicas, edit) if scaler else edit


def _raise_scaler_minimum(scaler: Scaler, replicas: int, scale_up: Edit) -> Edit:
    """Return the edit of `scaler` that has the effect of `scale_up`, which it would revert."""
    resource, minimum_key, maximum_key = _SCALER_FIELDS[type(scaler)]
    spec = {minimum_key: replicas}
    if scaler.replica_bounds[1] < replicas:
        spec[maximum_key] = replicas

    def apply_edit(draft: Draft) -> None:
        ensure_mapping(draft.get_mutable(scaler.ref), "spec").update(spec)
        scale_up.apply(draft)

    summary = messages.RAISE_SCALER_MINIMUM.format(
        fields=format_list(list(spec)), scaler=scaler.ref, replicas=replicas
    )
    command = _build_patch_command(resource, scaler.ref, spec)
    return replace(scale_up, summary=summary, apply=apply_edit, commands=[command])


def _build_patch_command(resource: str, ref: Ref, spec: Mapping[str, object]) -> Command:
    patch = json.dumps({"spec": spec}, separators=(",", ":"))
    return build_kubectl(
        "patch --type=merge", f"{resource}/{ref.name}", namespace=ref.namespace, flags=["-p", patch]
    )
