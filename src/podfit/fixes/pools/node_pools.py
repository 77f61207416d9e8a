"""Edits of a Karpenter NodePool or a pod that let the pool provision a node for the pod."""

import dataclasses
from collections.abc import Callable, Container, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from podfit.autoscalers import node_sources
from podfit.autoscalers.karpenter import reasons
from podfit.autoscalers.karpenter.labels import get_provider
from podfit.autoscalers.karpenter.reasons import REQUIREMENTS_PATH
from podfit.autoscalers.karpenter.requirements import ValueSet
from podfit.autoscalers.karpenter.scale_up import predict_closest_node
from podfit.autoscalers.pool_results import PoolEvaluation, PoolReason
from podfit.diagnosis.pod_query import PodQuery
from podfit.fixes.edit import Candidate, Data, Draft, Edit, Subject, ensure_mapping, lookup_path
from podfit.fixes.edits import resources
from podfit.fixes.edits.registry import propose_edits
from podfit.formatting import format_list, pluralize
from podfit.kube.commands import Command, build_create_command
from podfit.kube.ecosystem import platforms
from podfit.kube.model.karpenter import NODE_POOL_LABEL, NodePool, PoolRequirement
from podfit.kube.model.meta import Metadata
from podfit.kube.model.node import Node, NodeSpec
from podfit.kube.quantity import (
    format_quantity,
    is_byte_resource,
    parse_milli_units,
    to_scheduler_units,
)
from podfit.kube.selectors import format_label, parse_int64
from podfit.manifest import patches
from podfit.manifest.document import Manifest
from podfit.messages import edits as messages
from podfit.results import harms
from podfit.scheduler.cache import nodeset
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.plugins.node_resources import InsufficientResource
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint

_GIB = 2**30
_MAX_REQUIREMENTS = 12


def _get_node_pool(pool_result: PoolEvaluation, query: PodQuery) -> NodePool:
    pool = query.cluster.store.get(NodePool, pool_result.name)
    assert pool
    return pool


def propose_limit_edits(
    reason: reasons.LimitReached, pool_result: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    """Yield an edit that raises the pool's limit enough for all pending replicas."""
    pool, (resource, used, limit) = _get_node_pool(pool_result, query), reason.usage
    unlimited = replace(pool, spec=replace(pool.spec, limits={}))
    _, node = predict_closest_node(unlimited, query.pod, query.cluster, query.pending_replicas)
    if not node:
        return
    node_count = -(-query.pending_replicas // node.replica_count)
    size = to_scheduler_units(
        resource, parse_milli_units(node.instance_type.spec.capacity.get(resource, 0))
    )
    needed = used + node_count * (1 if resource == reasons.NODES else size)
    old = format_quantity(resource, limit)
    new = format_quantity(
        resource, needed + -needed % _GIB if is_byte_resource(resource) else needed
    )
    change = build_merge_change(pool, ("spec", "limits", resource), new)
    yield Edit(
        messages.RAISE_POOL_LIMIT.format(resource=resource, pool=change.target, old=old, new=new),
        Subject("pool-limit", (pool.ref, resource)),
        "cluster",
        change.apply,
        messages.COSTS_MACHINES_OF_TYPE.format(
            machines=pluralize(node_count, "more machine"), instance_type=node.instance_type.name
        ),
        change.commands,
    )


def propose_min_values_edits(
    reason: reasons.MinValuesUnmet, pool_result: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    pool = _get_node_pool(pool_result, query)
    for index, requirement in enumerate(pool.spec.template.spec.requirements):
        if (
            requirement.key == reason.key
            and requirement.min_values == reason.min_values
            and reason.values
        ):
            change = build_requirements_change(pool, {index: {"minValues": len(reason.values)}})
            yield Edit(
                messages.LOWER_MIN_VALUES.format(
                    key=reason.key, value_count=len(reason.values), pool=change.target
                ),
                Subject("pool-min-values", pool.ref),
                "cluster",
                change.apply,
                messages.FEWER_FALLBACK_TYPES,
                change.commands,
            )


def _widen_values(requirement: PoolRequirement, value: str) -> list[str] | None:
    if requirement.operator == "In":
        return [*requirement.values, value]
    if requirement.operator == "NotIn":
        return [other for other in requirement.values if other != value] or None
    shift = {"Gt": -1, "Gte": 0, "Lt": 1, "Lte": 0}.get(requirement.operator)
    number = parse_int64(value)
    return None if shift is None or number is None else [str(number + shift)]


def _relax_requirements(pool: NodePool, indexes: Container[int]) -> NodePool:
    """Return `pool` with the requirements at `indexes` allowing any value."""
    template = pool.spec.template
    requirements = tuple(
        PoolRequirement(requirement.key, "Exists") if index in indexes else requirement
        for index, requirement in enumerate(template.spec.requirements)
    )
    template = replace(template, spec=replace(template.spec, requirements=requirements))
    return replace(pool, spec=replace(pool.spec, template=template))


def _propose_allowed_values(pool: NodePool, values_by_index: Mapping[int, str]) -> Iterator[Edit]:
    """Yield an edit that makes each requirement allow its value in `values_by_index`."""
    requirements = pool.spec.template.spec.requirements
    rejected = {
        index: value
        for index, value in values_by_index.items()
        if value not in ValueSet.from_requirement(requirements[index])
    }
    fields: dict[int, Data] = {}
    for index, value in rejected.items():
        values = _widen_values(requirements[index], value)
        fields[index] = {"values": values} if values else {"operator": "Exists", "values": []}
    if fields:
        change = build_requirements_change(pool, fields)
        allowed = format_list(
            format_label(requirements[index].key, value) for index, value in rejected.items()
        )
        yield Edit(
            messages.WIDEN_POOL.format(labels=allowed, pool=change.target),
            Subject("pool-labels", (pool.ref, *(requirements[index].key for index in rejected))),
            "cluster",
            change.apply,
            change.caveat or messages.POOL_WIDENED_FOR_ALL,
            change.commands,
            weight=1 + len(fields),
        )


def _propose_widening_edits(pool_result: PoolEvaluation, query: PodQuery) -> Iterator[Edit]:
    """Yield edits that allow the values that the pool would select without a requirement.

    Each requirement is relaxed alone. If none suffices, all are relaxed, and as many as possible
    are restored.
    """
    pool = _get_node_pool(pool_result, query)
    requirements = pool.spec.template.spec.requirements[:_MAX_REQUIREMENTS]

    def select_values(indexes: list[int]) -> dict[int, str]:
        attempt, node = predict_closest_node(
            _relax_requirements(pool, indexes), query.pod, query.cluster, 1
        )
        if not node or len(attempt.reasons) >= len(pool_result.reasons):
            return {}
        return {
            at: node.labels[requirements[at].key]
            for at in indexes
            if requirements[at].key in node.labels
        }

    all_indexes = list(range(len(requirements)))
    if single_edits := [
        edit
        for index in all_indexes
        for edit in _propose_allowed_values(pool, select_values([index]))
    ]:
        yield from single_edits
    elif combined := select_values(all_indexes):
        for index in list(combined):
            combined = select_values([other for other in combined if other != index]) or combined
        yield from _propose_allowed_values(pool, combined)


def _propose_requested_value(reason: reasons.RequirementConflict, pool: NodePool) -> Iterator[Edit]:
    """Yield an edit that allows the pod's value, for when no known instance type supplies one."""
    key, values, *_ = reason.requirement
    if values.listed and not values.complement:
        requirements = enumerate(pool.spec.template.spec.requirements)
        yield from _propose_allowed_values(
            pool,
            {
                index: min(values.listed)
                for index, requirement in requirements
                if requirement.key == key
            },
        )


def _propose_label_edit(
    reason: reasons.RequirementConflict, pool_result: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    pool, (key, values, *_) = _get_node_pool(pool_result, query), reason.requirement
    if reason.allowed is not None or values.complement or platforms.is_managed_label(key):
        return
    value = min(values.listed)
    change = build_merge_change(pool, ("spec", "template", "metadata", "labels", key), value)
    causes_drift = (
        pool.name in query.cluster.nodes.group_by_label(NODE_POOL_LABEL) and not change.caveat
    )
    yield Edit(
        messages.LABEL_POOL.format(pool=change.target, label=format_label(key, value)),
        Subject("pool-labels", (pool.ref, key)),
        "disruptive" if causes_drift else "cluster",
        change.apply,
        messages.POOL_NODES_REPLACED if causes_drift else change.caveat,
        change.commands,
        weight=3,
        harms=[harms.NODE_REPLACEMENT] if causes_drift else [],
    )


def propose_pod_edits(
    reason: PoolReason, pool_result: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    """Yield the pod edits that a new node of the pool would need, without node edits."""
    cluster, name = query.cluster, node_sources.get_unused_name(query.cluster)
    pool = _get_node_pool(pool_result, query)
    _, node = predict_closest_node(pool, query.pod, cluster, 1)
    template = pool.spec.template
    untyped_node = Node(
        metadata=Metadata(name, labels={**template.metadata.labels, NODE_POOL_LABEL: pool.name}),
        spec=NodeSpec(template.spec.taints),
    )
    fork = cluster.fork(node.build_objects(name, cluster) if node else [untyped_node])
    candidate = Candidate(dataclasses.replace(query, cluster=fork), fork.nodes.position[name], True)
    for _, node_reason, nodes in FilterRun(query.pod, fork).rejections:
        is_same_cause = node_reason.path[:3] == reason.path[:3] and not isinstance(
            node_reason, InsufficientResource
        )
        if isinstance(node_reason, UntoleratedTaint) and isinstance(
            reason, reasons.TaintNotTolerated
        ):
            is_same_cause = node_reason.taint == reason.taint
        if is_same_cause and nodeset.contains(nodes, candidate.position):
            yield from (
                e for e in propose_edits(node_reason, candidate) if e.risk in ("safe", "weakens")
            )


def propose_requirement_edits(
    reason: PoolReason, pool_result: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    yield from propose_pod_edits(reason, pool_result, query)
    yield from (widening_edits := list(_propose_widening_edits(pool_result, query)))
    if isinstance(reason, reasons.RequirementConflict):
        yield from (
            ()
            if widening_edits
            else _propose_requested_value(reason, _get_node_pool(pool_result, query))
        )
        yield from (
            () if reason.requirement.claim else _propose_label_edit(reason, pool_result, query)
        )


def propose_size_edits(
    reason: reasons.TypesTooSmall, pool_result: PoolEvaluation, query: PodQuery
) -> Iterator[Edit]:
    """Yield edits for a pod that is too large.

    Requests are lowered only if the pool certainly rejects it, since an unknown instance type may
    be large enough.
    """
    yield from _propose_widening_edits(pool_result, query)
    shortfall = InsufficientResource(reason.resource, reason.requested, True, query.pod.spec)
    if pool_result.can_provision is False and (
        edit := resources.build_request_reduction(
            reason.allocatable - reason.daemon_overhead, shortfall
        )
    ):
        yield edit


GENERATORS: dict[type[PoolReason], Callable[[Any, PoolEvaluation, PodQuery], Iterator[Edit]]] = {
    reasons.LimitReached: propose_limit_edits,
    reasons.MinValuesUnmet: propose_min_values_edits,
    reasons.TypesTooSmall: propose_size_edits,
    reasons.TaintNotTolerated: propose_pod_edits,
    reasons.HostPortConflict: propose_pod_edits,
    reasons.NoTopologyKey: propose_pod_edits,
    reasons.NoInstanceTypes: propose_requirement_edits,
    reasons.RequirementConflict: propose_requirement_edits,
    reasons.VolumeConflict: propose_requirement_edits,
    reasons.NoMatchingType: propose_requirement_edits,
    reasons.NoTopologyDomain: propose_requirement_edits,
}


class PoolChange(NamedTuple):
    target: str
    """The display name, such as "NodePool general"."""
    apply: Callable[[Draft], object]
    commands: list[Command]
    caveat: str = ""
    """Why the change applies to a copy of the pool, or empty."""


def build_merge_change(pool: NodePool, keys: tuple[str, ...], value: str) -> PoolChange:
    """Return a change that sets the field at `keys` to `value` with a merge patch."""

    def mutate(data: Data) -> None:
        ensure_mapping(data, *keys[:-1])[keys[-1]] = value

    patch: Data = {}
    mutate(patch)
    return _build_patch_change(pool, mutate, "merge", patch)


def build_requirements_change(pool: NodePool, fields: Mapping[int, Data]) -> PoolChange:
    """Return a change that sets `fields` by requirement index, with a JSON patch that fails if the
    list has changed.
    """

    def mutate(data: Data) -> None:
        for index, new in fields.items():
            lookup_path(data, *REQUIREMENTS_PATH, index).update(new)

    operations: list[Data] = []
    for index, new in fields.items():
        pointer = "/".join(("", *REQUIREMENTS_PATH, str(index)))
        key = pool.spec.template.spec.requirements[index].key
        operations.append({"op": "test", "path": f"{pointer}/key", "value": key})
        operations += (
            {"op": "add", "path": f"{pointer}/{name}", "value": v} for name, v in new.items()
        )
    return _build_patch_change(pool, mutate, "json", operations)


def _build_patch_change(
    pool: NodePool, mutate: Callable[[Data], None], patch_type: str, patch: object
) -> PoolChange:
    if pool.name in get_provider(pool).built_in_pools:
        return _build_copy_change(pool, mutate)
    arguments = ("patch", f"nodepool/{pool.name}", f"--type={patch_type}", "-p", _to_json(patch))
    return PoolChange(
        messages.NODE_POOL.format(name=pool.name),
        lambda draft: mutate(draft.get_mutable(pool.ref)),
        [Command("kubectl", arguments)],
    )


def _build_copy_change(pool: NodePool, mutate: Callable[[Data], None]) -> PoolChange:
    copy = pool.with_metadata(name=f"{pool.name}-custom")
    data = {
        "apiVersion": "karpenter.sh/v1",
        "kind": "NodePool",
        "metadata": {"name": copy.name},
        "spec": patches.copy_unaliased(Manifest.from_object(pool).data["spec"]),
    }
    mutate(data)
    return PoolChange(
        messages.NODE_POOL_COPY.format(name=pool.name),
        lambda draft: draft.create(copy.ref, data),
        [build_create_command(data)],
        messages.BUILT_IN_POOL_IS_IMMUTABLE,
    )


def _to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
