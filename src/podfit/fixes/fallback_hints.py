"""Hints for a pod that has no acceptable fix, or whose fix belongs in another object."""

from collections.abc import Iterator, Sequence

from podfit.autoscalers.pool_results import PoolEvaluation
from podfit.diagnosis import summaries
from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.fixes.formatting import FormattedFix
from podfit.fixes.hint import Hint
from podfit.fixes.pools.candidates import list_nearest_pools
from podfit.fixes.replica_group import ReplicaGroup
from podfit.formatting import format_list, lowercase_first
from podfit.kube import requests
from podfit.kube.commands import build_kubectl
from podfit.kube.ecosystem import platforms, provisioners
from podfit.kube.model.meta import HOSTNAME_LABEL
from podfit.kube.quantity import format_quantity
from podfit.kube.selectors import format_label
from podfit.messages import fixes as messages
from podfit.results.explain import Fix
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.inter_pod_affinity import ExistingAntiAffinity, IncomingAntiAffinity
from podfit.scheduler.plugins.node_affinity import SelectorUnmet, format_terms
from podfit.scheduler.plugins.node_resources import InsufficientResource
from podfit.scheduler.plugins.volume_binding import VolumeAffinityUnmet
from podfit.scheduler.plugins.volume_zone import VolumeZoneMismatch


def is_generated(formatted: FormattedFix, group: ReplicaGroup) -> bool:
    """Return True if the fix edits a generated workload, whose controller would revert it."""
    return bool(group.generator and formatted.patch)


def iter_generator_hints(withheld: Sequence[Fix], group: ReplicaGroup) -> Iterator[Hint]:
    if not (withheld and group.generator):
        return
    source, change = group.generator.source, lowercase_first(withheld[0].summary)
    if withheld[0].harms:
        change += f", which {lowercase_first(withheld[0].cost)}"
    if not source:
        yield Hint(
            "managed-add-on",
            messages.MANAGED_ADD_ON.format(workload=group.controller, change=change),
        )
        return
    yield Hint(
        "generated-workload",
        messages.GENERATED_WORKLOAD.format(
            workload=group.controller, source=source, kind=source.kind, change=change
        ),
        build_kubectl("edit", f"{source.kind.lower()}/{source.name}", namespace=source.namespace),
    )


def _build_pool_hint(pool: PoolEvaluation) -> Hint:
    why = pool.reasons[0].message
    return Hint(
        "change-pool",
        messages.ADD_POOL.format(pool=pool.name, reason=why),
    )


def _describe_needed_node(reasons: list[Reason], query: PodQuery) -> str | None:
    """Describe the node to add, if the nearest node has only one cause in `reasons`."""
    if query.required_node:
        return None
    match reasons:
        case [InsufficientResource(resource, needed, exceeds_allocatable=True)]:
            return messages.ADD_NODE_WITH_RESOURCE.format(
                amount=format_quantity(resource, needed), resource=resource
            )
        case [SelectorUnmet() as reason]:
            return messages.ADD_NODE_WITH_LABEL.format(label=format_label(reason.key, reason.value))
        case [IncomingAntiAffinity(term=term)] | [
            IncomingAntiAffinity(term=term),
            ExistingAntiAffinity(),
        ]:
            if (key := term.topology_key) != HOSTNAME_LABEL:
                return messages.ADD_NODE_IN_DOMAIN.format(key=key, selector=term.selector)
    return None


def _describe_volume_topology(reason: VolumeAffinityUnmet | VolumeZoneMismatch) -> str | None:
    """Return the labels that a node needs for the volume. None if it is on one specific node."""
    if isinstance(reason, VolumeZoneMismatch):
        return format_list(
            (format_label(reason.key, zone) for zone in reason.zones), conjunction="or"
        )
    keys = [part.key for term in reason.terms for part in term.match_expressions]
    is_local = not keys or any(map(provisioners.is_node_identity_key, keys))
    return None if is_local else format_terms(reason.terms)


def _suggest_node_for_volume(query: PodQuery, diagnosis: Diagnosis) -> Hint | None:
    """Return the hint for a zonal volume that no node of the cluster can attach."""
    for _, reason, nodes in diagnosis.rejections:
        is_unreachable = nodes == query.cluster.nodes.all and not query.required_node
        if not (is_unreachable and isinstance(reason, VolumeAffinityUnmet | VolumeZoneMismatch)):
            continue
        if topology := _describe_volume_topology(reason):
            volume = messages.VOLUME_OF_CLAIM.format(claim=reason.claim_label)
            text = messages.ADD_NODE_FOR_VOLUME.format(volume=volume, topology=topology)
            if query.scale_up:
                text += messages.POOL_PER_ZONE
            return Hint("add-node-in-zone", text)
    return None


def list_fallback_hints(query: PodQuery, diagnosis: Diagnosis) -> Iterator[Hint]:
    """Yield hints for a pod that has no more specific hint, and only drastic or harmful fixes."""
    if not query.scale_up_pool and (hint := _suggest_node_for_volume(query, diagnosis)):
        yield hint
        return
    if query.scale_up:
        if query.scale_up.verdict == "never":
            yield from map(_build_pool_hint, list_nearest_pools(query)[:1])
        return
    for nearest in diagnosis.groups[:1]:
        name, node = nearest.nodes[0], query.cluster.nodes.objects[nearest.closest_index]
        reasons = [rejection.reason for rejection in nearest.rejections]
        devices = [
            reason.resource
            for reason in reasons
            if isinstance(reason, InsufficientResource)
            and requests.is_extended_resource(reason.resource)
        ]
        if devices and platforms.is_karpenter_node(node):
            yield Hint(
                "karpenter-device-node",
                messages.KARPENTER_NODE_NEEDED.format(resource=devices[0]),
                build_kubectl("describe nodepools"),
            )
        elif devices:
            yield Hint(
                "add-device-node",
                messages.DEVICE_NODE_NEEDED.format(resource=devices[0]),
            )
        elif node_needed := _describe_needed_node(reasons, query):
            yield Hint("add-node", node_needed)
        else:
            why = summaries.format_node_reasons(diagnosis, name, limit=2)
            yield Hint(
                "add-node",
                messages.OTHER_NODE_NEEDED.format(node=name, reasons=why),
            )
