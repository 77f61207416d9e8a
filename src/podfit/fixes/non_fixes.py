"""Non-fixes: edits that the scheduler's event suggests, with the reason why each fails."""

from collections.abc import Iterator, Set
from itertools import islice

from podfit.diagnosis import summaries
from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.fixes.edit import Candidate, Draft, Edit, Subject, ensure_mapping
from podfit.fixes.edits import new_nodes
from podfit.fixes.edits.registry import propose_edits
from podfit.fixes.probe import PodProbe, PodProber
from podfit.kube import requests
from podfit.messages import fixes as messages
from podfit.results.explain import NonFix
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.filtering import Rejection
from podfit.scheduler.plugins.node_affinity import AffinityUnmet, SelectorUnmet
from podfit.scheduler.plugins.node_resources import InsufficientResource

_MAX_NON_FIXES = 4
_MAX_NODE_KINDS = 24


def _describe_nearest_node(probe: PodProbe, nodes: NodeSet) -> tuple[str, str]:
    """Return the name of the nearest of `nodes`, and its remaining rejection reasons."""
    diagnosis = Diagnosis.from_attempt(probe.query, nodes)
    name = diagnosis.groups[0].nodes[0]
    return name, summaries.format_node_reasons(diagnosis, name, limit=2)


def _build_main_request_edit(reason: InsufficientResource) -> Edit:
    def shrink(draft: Draft) -> None:
        for container in draft.spec["containers"]:
            ensure_mapping(container, "resources", "requests")[reason.resource] = "0"

    return Edit(
        messages.LOWER_MAIN_REQUEST.format(resource=reason.resource),
        Subject("request", reason.resource),
        "weakens",
        shrink,
    )


def _find_obvious_edit(rejection: Rejection, candidate: Candidate) -> Edit | None:
    reason = rejection.reason
    if isinstance(reason, InsufficientResource):
        init_decides = "initContainers" in reason.path and requests.can_overcommit(reason.resource)
        return _build_main_request_edit(reason) if init_decides else None
    pod_edits = (
        edit for edit in propose_edits(reason, candidate) if edit.risk in ("safe", "weakens")
    )
    return None if "volumes" in reason.path else next(pod_edits, None)


def _is_selector_mismatch(rejection: Rejection) -> bool:
    return isinstance(rejection.reason, SelectorUnmet | AffinityUnmet)


def _iter_pod_non_fixes(
    query: PodQuery, prober: PodProber, diagnosis: Diagnosis, offered: Set[Subject]
) -> Iterator[NonFix]:
    """Yield the pod edits that fail.

    Nodes that the pod's selector excludes are skipped, unless it excludes all.
    """
    cycle, seen = query.cycle, set(offered)
    selected_groups = [
        group for group in diagnosis.groups if not any(map(_is_selector_mismatch, group.rejections))
    ]
    for group in (selected_groups or diagnosis.groups[:1])[: 2 * _MAX_NON_FIXES]:
        for rejection in group.rejections:
            reported_nodes = rejection.nodes & ~cycle.find_unreported_nodes(rejection)
            if not nodeset.contains(reported_nodes, group.closest_index):
                continue
            edit = _find_obvious_edit(rejection, Candidate(query, group.closest_index))
            if edit and edit.subject not in seen:
                seen.add(edit.subject)
                probe = prober.probe([edit])
                if probe and not probe.passes and probe.query.verdict == "pending":
                    name, why = _describe_nearest_node(probe, reported_nodes)
                    yield NonFix(
                        edit.summary, messages.STILL_PENDING.format(node=name, reasons=why)
                    )


def _iter_node_non_fixes(
    query: PodQuery, prober: PodProber, diagnosis: Diagnosis
) -> Iterator[NonFix]:
    nearest = (rejection.reason for group in diagnosis.groups[:1] for rejection in group.rejections)
    if not any(
        isinstance(reason, InsufficientResource) or reason.is_resolvable for reason in nearest
    ):
        return  # Adding a node is an obvious edit only if capacity is insufficient.
    if query.required_node:
        yield NonFix("Add a node", messages.POD_TIED_TO_NODE.format(node=query.required_node))
        return
    if query.scale_up or new_nodes.has_managed_nodes(diagnosis):
        return
    viable_offers = (
        offer
        for offer in new_nodes.iter_manual_node_options(diagnosis)
        if not offer.remaining_reasons
    )
    offers = list(islice(viable_offers, _MAX_NODE_KINDS + 1)) or list(
        islice(new_nodes.iter_manual_node_options(diagnosis), 1)
    )
    if not 0 < len(offers) <= _MAX_NODE_KINDS:
        return
    failed = []
    for offer in offers:
        probe = prober.probe(
            [new_nodes.build_add_nodes_edit([offer.pool], query.pod, query.cluster)]
        )
        if not probe or probe.passes:
            return
        failed.append(probe)
    added = failed[0].query.cluster.nodes.all & ~query.cluster.nodes.all
    node_description, why = (
        new_nodes.describe_new_node(offers[0].pool),
        _describe_nearest_node(failed[0], added)[1],
    )
    yield NonFix(
        "Add a node", messages.NO_NODE_TYPE_HELPS.format(node=node_description, reasons=why)
    )


def find_non_fixes(
    query: PodQuery, prober: PodProber, diagnosis: Diagnosis, offered: Set[Subject]
) -> list[NonFix]:
    """`offered` has the subjects of the edits that are part of some fix."""
    if query.verdict != "pending":
        return []
    pod_non_fixes = list(
        islice(_iter_pod_non_fixes(query, prober, diagnosis, offered), _MAX_NON_FIXES)
    )
    return pod_non_fixes + list(_iter_node_non_fixes(query, prober, diagnosis))
