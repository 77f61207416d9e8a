"""Edits for node selectors, node affinity and node labels."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from podfit.diagnosis import typos
from podfit.diagnosis.field_origins import is_injected
from podfit.fixes.edit import (
    Candidate,
    Data,
    Draft,
    Edit,
    Impact,
    Subject,
    append_item,
    ensure_mapping,
    lookup_path,
    remove_key,
    rename_key,
)
from podfit.formatting import format_list
from podfit.kube.commands import build_kubectl
from podfit.kube.ecosystem import platforms
from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.model.meta import HOSTNAME_LABEL, Requirement
from podfit.kube.model.node import NodeSelectorTerm
from podfit.kube.selectors import format_label, format_requirement, matches_requirement
from podfit.kube.validation.syntax import is_label_value
from podfit.messages import edits as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.node_index import NodeIndex
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins import node_affinity
from podfit.scheduler.plugins.node_affinity import (
    AddedAffinityUnmet,
    AffinityUnmet,
    InvalidPreferredTerm,
    SelectorUnmet,
)

_NODE_AFFINITY_PATH = ("affinity", "nodeAffinity")
_PLATFORM_KEYS = ("kubernetes.io/os", "kubernetes.io/arch")
_TOPOLOGY_KEY_SUFFIXES = (HOSTNAME_LABEL, "/zone", "/region")


def _is_protected_label(key: str, candidate: Candidate) -> bool:
    """Return True if the label `key` describes the machine or is managed by a provider."""
    if key.endswith(_TOPOLOGY_KEY_SUFFIXES):  # Without a cloud provider, the operator sets these.
        return key in candidate.node.labels and (key == HOSTNAME_LABEL or not candidate.is_new)
    is_hardware = key.endswith((*_PLATFORM_KEYS, "/instance-type")) or "node-role." in key
    return is_hardware or platforms.is_managed_label(key)


def propose_node_labels(
    candidate: Candidate, labels: Mapping[str, str], *, copies_typo: bool = False
) -> Iterator[Edit]:
    node = candidate.node
    if not candidate.may_change_node or any(_is_protected_label(key, candidate) for key in labels):
        return
    replaced_keys = [key for key in labels if key in node.labels]
    pairs = [f"{key}={value}" for key, value in labels.items()]
    old_labels = format_list(format_label(key, node.labels[key]) for key in replaced_keys)
    yield Edit(
        messages.LABEL_NEW_NODE.format(labels=format_list(pairs))
        if candidate.is_new
        else messages.LABEL_NODE.format(node=node.name, labels=format_list(pairs)),
        Subject("node-labels", frozenset(labels)),
        "cluster",
        lambda draft: ensure_mapping(draft.get_mutable(node.ref), "metadata", "labels").update(
            labels
        ),
        ""
        if candidate.is_new
        else messages.LABEL_OVERWRITTEN.format(labels=old_labels)
        if old_labels
        else messages.LABEL_NOT_PERSISTENT,
        []
        if candidate.is_new
        else [build_kubectl("label node" + " --overwrite" * bool(old_labels), node.name, *pairs)],
        weight=0.5 if candidate.is_new else 4 if replaced_keys else 2,
        impact=Impact.SAME_POOL
        if all(key.endswith(_TOPOLOGY_KEY_SUFFIXES) for key in labels)
        else Impact.OTHER_POOL,
        copies_typo=copies_typo,
    )


def propose_labels_for_requirements(
    candidate: Candidate, unmet: Sequence[Requirement]
) -> Iterator[Edit]:
    labels = {
        requirement.key: requirement.values[0] if requirement.values else "true"
        for requirement in unmet
        if requirement.operator in ("In", "Exists") and requirement.key != "metadata.name"
    }
    if unmet and len(labels) == len(unmet):
        copies_typo = bool(_find_intended_nodes(unmet, candidate.cluster.nodes))
        yield from propose_node_labels(candidate, labels, copies_typo=copies_typo)


def _iter_corrections(requirement: Requirement, candidate: Candidate) -> Iterator[Requirement]:
    """Yield the typo corrections of an unmet `requirement` that the candidate node satisfies."""
    nodes, labels = candidate.cluster.nodes, candidate.node.labels
    if requirement.operator not in ("In", "Exists") or nodes.select_by_requirement(requirement):
        return
    for key in (
        [requirement.key]
        if requirement.key in labels
        else typos.find_intended_keys(requirement.key, labels)
    ):
        values = tuple(
            labels[key] if typos.is_value_typo(v, labels[key]) else v for v in requirement.values
        )
        if matches_requirement(
            corrected := Requirement(key, requirement.operator, values), labels[key]
        ):
            yield corrected


def find_nodes_matching_corrected_typo(reason: Reason, nodes: NodeIndex) -> NodeSet:
    """Return the nodes that would meet an unmet requirement of `reason` but for a typo."""
    requirements: list[Requirement] = []
    if isinstance(reason, SelectorUnmet):
        requirements = [Requirement(reason.key, "In", (reason.value,))]
    elif isinstance(reason, AffinityUnmet):
        requirements = [
            requirement for term in reason.terms for requirement in term.match_expressions
        ]
    return _find_intended_nodes(requirements, nodes)


def _find_intended_nodes(requirements: Iterable[Requirement], nodes: NodeIndex) -> NodeSet:
    """Return the nodes that match a typo correction of a requirement that no node matches."""
    return nodeset.union(
        labelled_nodes
        for requirement in requirements
        if requirement.operator in ("In", "Exists") and not nodes.select_by_requirement(requirement)
        for key in (
            [requirement.key]
            if nodes.select_by_label_key(requirement.key)
            else typos.find_intended_keys(requirement.key, nodes.collect_label_keys())
        )
        for value, labelled_nodes in nodes.group_by_label(key).items()
        if matches_requirement(requirement, value)
        or any(typos.is_value_typo(v, value) for v in requirement.values)
    )


def _build_correction_edit(
    original: Requirement, corrected: Requirement, apply_edit: Callable[[Draft], object]
) -> Edit:
    summary = messages.CORRECT_SELECTOR.format(
        corrected=format_requirement(corrected), original=format_requirement(original)
    )
    return Edit(summary, Subject("node-selector", original.key), "safe", apply_edit)


def _append_image_warning(tradeoff: str, keys: Iterable[str]) -> str:
    is_platform = any(key.endswith(_PLATFORM_KEYS) for key in keys)
    return " ".join([tradeoff, messages.IMAGES_MUST_MATCH]) if is_platform else tradeoff


def propose_for_selector(reason: SelectorUnmet, candidate: Candidate) -> Iterator[Edit]:
    if is_injected(candidate.query, reason.path):
        return  # The injector intends to keep the pod off this node.
    key, requirement = reason.key, Requirement(reason.key, "In", (reason.value,))

    def correct_selector(corrected: Requirement, draft: Draft) -> None:
        selector = ensure_mapping(draft.spec, "nodeSelector")
        rename_key(selector, key, corrected.key)
        selector[corrected.key] = corrected.values[0]

    if key in (candidate.get_manifest_value("spec", "nodeSelector") or ()):
        for corrected in _iter_corrections(requirement, candidate):
            yield _build_correction_edit(
                requirement, corrected, partial(correct_selector, corrected)
            )
        yield Edit(
            messages.DROP_SELECTOR.format(label=format_label(key, reason.value)),
            Subject("node-selector", key),
            "weakens",
            lambda draft: remove_key(draft.spec, "nodeSelector", key),
            _append_image_warning(messages.ANY_LABEL_VALUE.format(key=key), [key]),
            weight=1.5,
            impact=Impact.OTHER_POOL,
            drastic=key.endswith(_PLATFORM_KEYS),
        )
    yield from propose_labels_for_requirements(candidate, [requirement])


def _serialize_requirement(requirement: Requirement) -> Data:
    return {"key": requirement.key, "operator": requirement.operator} | (
        {"values": [*requirement.values]} if requirement.values else {}
    )


def _matches_requirement(raw_requirement: Data, requirement: Requirement) -> bool:
    return (
        Requirement(
            raw_requirement.get("key", ""),
            raw_requirement.get("operator", ""),
            tuple(raw_requirement.get("values") or ()),
        )
        == requirement
    )


def _get_required_terms(draft: Draft) -> list[Data]:
    return lookup_path(draft.spec, *_NODE_AFFINITY_PATH, REQUIRED, "nodeSelectorTerms") or []


def _replace_requirement(original: Requirement, corrected: Requirement, draft: Draft) -> None:
    for term in _get_required_terms(draft):
        for raw_requirement in lookup_path(term, "matchExpressions") or ():
            if _matches_requirement(raw_requirement, original):
                raw_requirement.update(_serialize_requirement(corrected))


def _move_to_preferred(
    index: int, term: NodeSelectorTerm, unmet: list[Requirement], draft: Draft
) -> None:
    """Move the `unmet` requirements of term `index` to a preferred term. The rest stay required."""
    if not (raw_term := lookup_path(_get_required_terms(draft), index)):
        raw_term = {}
    preference = {}
    for name, requirements in (
        ("matchExpressions", term.match_expressions),
        ("matchFields", term.match_fields),
    ):
        raw_term[name] = [
            raw
            for raw in raw_term.get(name) or ()
            if not any(_matches_requirement(raw, requirement) for requirement in unmet)
        ]
        if not raw_term[name]:
            del raw_term[name]
        if moved := [
            _serialize_requirement(requirement)
            for requirement in requirements
            if requirement in unmet and node_affinity.is_valid_requirement(requirement)
        ]:
            preference[name] = moved
    if preference:
        append_item(
            ensure_mapping(draft.spec, *_NODE_AFFINITY_PATH),
            PREFERRED,
            {"weight": 100, "preference": preference},
        )
    if not raw_term:
        remove_key(draft.spec, *_NODE_AFFINITY_PATH, REQUIRED)


def propose_for_affinity(reason: AffinityUnmet, candidate: Candidate) -> Iterator[Edit]:
    if is_injected(candidate.query, reason.path):
        return
    unmet_by_term = [
        node_affinity.list_unmet_requirements(term, candidate.node) for term in reason.terms
    ]
    # An empty term has nothing unmet, and still matches no node.
    index = min(
        range(len(unmet_by_term)), key=lambda i: (not unmet_by_term[i], len(unmet_by_term[i]))
    )
    unmet = unmet_by_term[index]
    for original in unmet:
        for corrected in _iter_corrections(original, candidate):
            yield _build_correction_edit(
                original, corrected, partial(_replace_requirement, original, corrected)
            )
    unmet_text = format_list(map(format_requirement, unmet))
    yield Edit(
        messages.SOFTEN_NODE_AFFINITY.format(requirements=unmet_text)
        if unmet
        else messages.DROP_EMPTY_TERM,
        Subject("node-affinity"),
        "weakens",
        partial(_move_to_preferred, index, reason.terms[index], unmet),
        _append_image_warning(messages.UNMATCHED_NODES_ALLOWED, (p.key for p in unmet)),
        weight=0.5 + len(unmet),
        impact=Impact.OTHER_POOL,
        drastic=any(requirement.key.endswith(_PLATFORM_KEYS) for requirement in unmet),
    )
    yield from propose_labels_for_requirements(candidate, unmet)


def propose_for_added_affinity(reason: AddedAffinityUnmet, candidate: Candidate) -> Iterator[Edit]:
    """Yield node label edits only, since the affinity comes from the scheduler's profile."""
    for term in reason.terms:
        yield from propose_labels_for_requirements(
            candidate, node_affinity.list_unmet_requirements(term, candidate.node)
        )


def propose_for_invalid_preference(reason: InvalidPreferredTerm, _: Candidate) -> Iterator[Edit]:
    def drop_preference(draft: Draft) -> None:
        affinity = ensure_mapping(draft.spec, *_NODE_AFFINITY_PATH)
        affinity[PREFERRED] = [
            preferred
            for preferred in affinity.get(PREFERRED) or ()
            if not any(
                _matches_requirement(raw, reason.expression)
                for raw in lookup_path(preferred, "preference", "matchExpressions") or ()
            )
        ]
        if not affinity[PREFERRED]:
            remove_key(draft.spec, *_NODE_AFFINITY_PATH, PREFERRED)

    text = format_requirement(reason.expression)
    yield Edit(
        messages.DROP_PREFERENCE.format(requirement=text),
        Subject("node-preference", reason.expression),
        "safe",
        drop_preference,
    )


def propose_for_missing_topology_key(
    key: str, candidate: Candidate, set_key: Callable[[str, Draft], object] | None
) -> Iterator[Edit]:
    """Yield edits for a topology `key` that the node lacks.

    `set_key` replaces the key in the pod, and is None if the pod does not declare it.
    """
    if set_key and not candidate.cluster.nodes.select_by_label_key(key):
        for corrected in typos.find_intended_keys(key, candidate.node.labels)[:1]:
            summary = messages.CORRECT_TOPOLOGY_KEY.format(corrected=corrected, original=key)
            yield Edit(summary, Subject("topology-key", key), "safe", partial(set_key, corrected))
    hostname = (
        candidate.node.name
        if key == HOSTNAME_LABEL and is_label_value(candidate.node.name)
        else None
    )
    default_value = min(
        candidate.cluster.nodes.group_by_label(key), default=f"{key.rpartition('/')[2][:60]}-1"
    )
    copies_typo = bool(
        _find_intended_nodes([Requirement(key, "Exists", ())], candidate.cluster.nodes)
    )
    yield from propose_node_labels(
        candidate, {key: hostname or default_value}, copies_typo=copies_typo
    )
