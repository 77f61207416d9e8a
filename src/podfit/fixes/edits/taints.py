"""Edits for cordons and taints."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from podfit.diagnosis import typos
from podfit.fixes.edit import (
    Candidate,
    Data,
    Draft,
    Edit,
    Impact,
    Subject,
    append_item,
    ensure_mapping,
    remove_key,
)
from podfit.formatting import format_list
from podfit.kube import requests
from podfit.kube.commands import build_kubectl
from podfit.kube.model.node import CORDON_TAINT, Node, Taint
from podfit.kube.model.pod import Pod, Toleration
from podfit.kube.node_health import CONTROL_PLANE_KEYS
from podfit.kube.well_known import is_lifecycle_taint
from podfit.messages import edits as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.node_affinity import AffinityUnmet, SelectorUnmet
from podfit.scheduler.plugins.node_resources import InsufficientResource
from podfit.scheduler.plugins.node_unschedulable import Cordoned
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint


def targets_control_plane(pod: Pod) -> bool:
    keys = {*pod.spec.node_selector, *(toleration.key for toleration in pod.spec.tolerations)}
    return not keys.isdisjoint(CONTROL_PLANE_KEYS)


def _remove_taint(draft: Draft, node: Node, taint: Taint) -> None:
    spec = ensure_mapping(draft.get_mutable(node.ref), "spec")
    taints = spec.get("taints") or []
    remaining_taints = [
        t for t in taints if (t.get("key"), t.get("effect")) != (taint.key, taint.effect)
    ]
    if remaining_taints:
        spec["taints"] = remaining_taints
    elif taints:
        remove_key(spec, "taints")


def _build_uncordon_edit(nodes: Sequence[Node]) -> Edit:
    def uncordon_nodes(draft: Draft) -> None:
        for node in nodes:
            _remove_taint(draft, node, CORDON_TAINT)
            remove_key(ensure_mapping(draft.get_mutable(node.ref), "spec"), "unschedulable")

    names = [node.name for node in nodes]
    return Edit(
        messages.UNCORDON.format(nodes=format_list(names)),
        Subject("cordon"),
        "cluster",
        uncordon_nodes,
        messages.NODE_WAS_CORDONED if len(nodes) == 1 else messages.NODES_WERE_CORDONED,
        [build_kubectl("uncordon", *names)],
        identity=tuple(names),
    )


def _is_cordon(reason: Reason) -> bool:
    is_taint = isinstance(reason, UntoleratedTaint) and reason.taint == CORDON_TAINT
    return is_taint or isinstance(reason, Cordoned)


def propose_for_cordon(_: Cordoned | UntoleratedTaint, candidate: Candidate) -> Iterator[Edit]:
    def iter_larger_edits(replicas: int) -> Iterator[Edit]:
        nodes, rejections = candidate.cluster.nodes, candidate.query.cycle.rejections
        rejected_nodes = nodeset.union(r.nodes for r in rejections if not _is_cordon(r.reason))
        cordoned_set = nodes.all & ~rejected_nodes & ~nodeset.from_position(candidate.position)
        other_nodes = [
            nodes.objects[nodes.position[name]] for name in nodes.list_names(cordoned_set)
        ]
        for extra_count in range(1, min(len(other_nodes), replicas - 1) + 1):
            yield _build_uncordon_edit([candidate.node, *other_nodes[:extra_count]])

    yield replace(_build_uncordon_edit([candidate.node]), list_stronger_variants=iter_larger_edits)


def _build_toleration(taint: Taint) -> Data:
    match = {"operator": "Equal", "value": taint.value} if taint.value else {"operator": "Exists"}
    return {"key": taint.key, **match, "effect": taint.effect}


def _is_mistyped_toleration(toleration: Toleration, taint: Taint) -> bool:
    """Return True if `toleration` would match `taint` but for a typo."""
    value_matches = toleration.operator == "Exists" or toleration.value in ("", taint.value)
    if toleration.key == taint.key:
        return value_matches or typos.is_value_typo(toleration.value, taint.value)
    return value_matches and typos.is_key_typo(toleration.key, taint.key)


def _selects_only_tainted_nodes(taint: Taint, candidate: Candidate) -> bool:
    """Return True if the pod selects, by label or by device, only nodes that have `taint`."""

    def is_selection_mismatch(reason: Reason) -> bool:
        if isinstance(reason, InsufficientResource):
            return reason.exceeds_allocatable and requests.is_extended_resource(reason.resource)
        return isinstance(reason, SelectorUnmet | AffinityUnmet)

    nodes, rejections = candidate.cluster.nodes, candidate.query.cycle.rejections
    selected = nodes.all & ~nodeset.union(
        r.nodes for r in rejections if is_selection_mismatch(r.reason)
    )
    if selected in (0, nodes.all) or selected & ~nodes.group_by_taint()[taint]:
        return False
    scale_up = candidate.query.scale_up
    return not (scale_up and scale_up.is_blocked_only_by_pool)  # That pool may have no node yet.


def _build_toleration_edit(taint: Taint, candidate: Candidate) -> Edit:
    pod, toleration = candidate.query.pod, _build_toleration(taint)
    mistyped = next((t for t in pod.spec.tolerations if _is_mistyped_toleration(t, taint)), None)

    def add_toleration(draft: Draft) -> None:
        append_item(draft.spec, "tolerations", toleration)

    if mistyped:
        tolerated_taint = Taint(mistyped.key, mistyped.value, mistyped.effect)
        summary = messages.CORRECT_TOLERATION.format(
            taint=taint, toleration=str(tolerated_taint).rstrip(":")
        )
        return Edit(summary, Subject("toleration", taint.key), "safe", add_toleration)
    on_control_plane = taint.key in CONTROL_PLANE_KEYS and not targets_control_plane(pod)
    if _selects_only_tainted_nodes(taint, candidate) and not on_control_plane:
        tradeoff = messages.TOLERATION_OMITTED
        return Edit(
            messages.TOLERATE.format(taint=taint),
            Subject("toleration", taint.key),
            "weakens",
            add_toleration,
            tradeoff,
            impact=Impact.CORRECTION,
        )
    wastes_device = (
        requests.is_extended_resource(taint.key) and taint.key in candidate.node.allocatable
    )
    return Edit(
        messages.TOLERATE.format(taint=taint),
        Subject("toleration", taint.key),
        "weakens",
        add_toleration,
        messages.COMPETES_WITH_CONTROL_PLANE if on_control_plane else messages.USES_RESERVED_NODES,
        weight=2 if wastes_device and taint.key not in requests.compute_pod_requests(pod) else 1,
        impact=Impact.OTHER_POOL,
        drastic=on_control_plane,
    )


def propose_for_taint(reason: UntoleratedTaint, candidate: Candidate) -> Iterator[Edit]:
    taint, node = reason.taint, candidate.node
    if taint == CORDON_TAINT:
        yield from propose_for_cordon(reason, candidate)
    elif not is_lifecycle_taint(taint.key):
        yield _build_toleration_edit(taint, candidate)
        if not candidate.may_change_node:
            return
        yield Edit(
            messages.REMOVE_TAINT.format(taint=taint, node=node.name),
            Subject("taint", taint.key),
            "cluster",
            lambda draft: _remove_taint(draft, node, taint),
            messages.NODE_OPEN_TO_ALL,
            [build_kubectl("taint node", node.name, f"{taint}-")],
            weight=5,
            impact=Impact.OTHER_POOL,
            drastic=taint.key in CONTROL_PLANE_KEYS
            and not targets_control_plane(candidate.query.pod),
        )
