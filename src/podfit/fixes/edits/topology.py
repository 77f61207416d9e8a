"""Edits for pod affinity, anti-affinity and topology spread."""

from collections.abc import Callable, Iterator
from functools import partial

from podfit.diagnosis import typos
from podfit.fixes.edit import (
    Candidate,
    Data,
    Draft,
    Edit,
    Subject,
    append_item,
    ensure_mapping,
    lookup_path,
    remove_key,
)
from podfit.fixes.edits import eviction, labels
from podfit.formatting import format_list
from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.selectors import Selector
from podfit.kube.workloads.owners import TEMPLATE_HASH_LABEL
from podfit.messages import edits as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.pod_info import AffinityTerm
from podfit.scheduler.plugins import inter_pod_terms, taint_toleration
from podfit.scheduler.plugins.inter_pod_affinity import (
    AffinityKeyMissing,
    IncomingAntiAffinity,
    PodAffinityUnmet,
)
from podfit.scheduler.plugins.topology_spread import MaxSkewExceeded, SpreadKeyMissing, SpreadState

_SPREAD_FIELD = "topologySpreadConstraints"


def _compute_fingerprint(term: Data) -> str:
    """Return a key that is equal for `term` in a template and in its pod, after label key
    merging.
    """
    merged_keys = [*(term.get("matchLabelKeys") or ()), *(term.get("mismatchLabelKeys") or ())]
    expressions = lookup_path(term, "labelSelector", "matchExpressions") or ()
    requirements = [
        sorted(requirement.items())
        for requirement in expressions
        if requirement.get("key") not in merged_keys
    ]
    match_labels = sorted((lookup_path(term, "labelSelector", "matchLabels") or {}).items())
    return repr(
        (term.get("topologyKey"), match_labels, requirements, term.get("namespaces") or None)
    )


def _build_term_mutator(
    candidate: Candidate, kind: str, index: int, change: Callable[[Data, Draft], object]
) -> tuple[Subject, Callable[[Draft], None]]:
    """Return the subject and the function that apply `change` to the required term at `index`.

    The term is found by fingerprint, since other edits may change its index.
    """
    fingerprint = _compute_fingerprint(
        candidate.get_manifest_value("spec", "affinity", kind, REQUIRED, index) or {}
    )

    def apply_edit(draft: Draft) -> None:
        for term in lookup_path(draft.spec, "affinity", kind, REQUIRED) or ():
            if _compute_fingerprint(term) == fingerprint:
                change(term, draft)

    return Subject("pod-affinity-term", (kind, fingerprint)), apply_edit


def _build_soften_term_edit(
    candidate: Candidate, kind: str, index: int, term: AffinityTerm
) -> Edit:
    def move_to_preferred(raw_term: Data, draft: Draft) -> None:
        affinity = ensure_mapping(draft.spec, "affinity", kind)
        append_item(affinity, PREFERRED, {"weight": 100, "podAffinityTerm": raw_term})
        affinity[REQUIRED] = [other for other in affinity[REQUIRED] if other is not raw_term]
        if not affinity[REQUIRED]:
            del affinity[REQUIRED]

    if kind == "podAffinity":
        summary, tradeoff = messages.SOFTEN_POD_AFFINITY, messages.MAY_RUN_APART
    else:
        summary, tradeoff = messages.SOFTEN_ANTI_AFFINITY, messages.MAY_RUN_TOGETHER
    subject, apply_edit = _build_term_mutator(candidate, kind, index, move_to_preferred)
    return Edit(summary.format(selector=term.selector), subject, "weakens", apply_edit, tradeoff)


def propose_for_anti_affinity(reason: IncomingAntiAffinity, candidate: Candidate) -> Iterator[Edit]:
    yield _build_soften_term_edit(candidate, "podAntiAffinity", reason.index, reason.term)
    yield from eviction.propose_for_blocking_pods(reason, candidate)


def _propose_term_corrections(
    term: AffinityTerm, index: int, candidate: Candidate
) -> Iterator[Edit]:
    """Yield namespace and label corrections for a `term` that selects no pod."""
    pods = candidate.cluster.pods

    def build_edit(summary: str, change: Callable[[Data, Draft], object]) -> Edit:
        subject, apply_edit = _build_term_mutator(candidate, "podAffinity", index, change)
        return Edit(summary, subject, "safe", apply_edit)

    def add_namespace(namespace: str, raw_term: Data, _: Draft) -> None:
        append_item(raw_term, "namespaces", namespace)

    def set_match_label(key: str, value: str, raw_term: Data, _: Draft) -> None:
        ensure_mapping(raw_term, "labelSelector", "matchLabels")[key] = value

    namespaces = sorted(
        name for name in pods.get_namespaces() if any(pods.iter_matching(term.selector, name))
    )
    for pod_namespace in namespaces[:2] if term.selector.requirements else ():
        summary = messages.ADD_TERM_NAMESPACE.format(
            namespace=pod_namespace, selector=term.selector
        )
        yield build_edit(summary, partial(add_namespace, pod_namespace))
    match_labels = candidate.get_manifest_value(
        "spec", "affinity", "podAffinity", REQUIRED, index, "labelSelector", "matchLabels"
    )
    for key, value in (match_labels or {}).items():
        namespace_pods = (
            pod for name in term.namespaces for pod in pods.iter_matching(Selector(), name)
        )
        for corrected in sorted({pod.labels.get(key, "") for pod in namespace_pods}):
            if typos.is_typo(value or "", corrected):
                yield build_edit(
                    messages.CORRECT_POD_SELECTOR.format(
                        key=key, corrected=corrected, original=value
                    ),
                    partial(set_match_label, key, corrected),
                )


def propose_for_pod_affinity(reason: PodAffinityUnmet, candidate: Candidate) -> Iterator[Edit]:
    for index, term in enumerate(reason.required_terms):
        if not any(inter_pod_terms.iter_matching_pods(term, candidate.cluster)):
            yield from _propose_term_corrections(term, index, candidate)
        yield _build_soften_term_edit(candidate, "podAffinity", index, term)


def propose_for_missing_affinity_key(
    reason: AffinityKeyMissing, candidate: Candidate
) -> Iterator[Edit]:
    def set_topology_key(corrected: str, draft: Draft) -> None:
        for term in lookup_path(draft.spec, "affinity", "podAffinity", REQUIRED) or ():
            if term.get("topologyKey") == reason.key:
                term["topologyKey"] = corrected

    pod = candidate.query.pod
    for index, declared_term in enumerate(pod.spec.affinity.pod_affinity.required):
        if declared_term.topology_key == reason.key:
            yield _build_soften_term_edit(
                candidate,
                "podAffinity",
                index,
                AffinityTerm.from_spec(declared_term, pod.namespace),
            )
    yield from labels.propose_for_missing_topology_key(reason.key, candidate, set_topology_key)


def _update_hard_constraint(key: str, fields: Data, draft: Draft) -> None:
    for constraint in draft.spec.get(_SPREAD_FIELD) or ():
        if (constraint.get("topologyKey"), constraint.get("whenUnsatisfiable")) == (
            key,
            "DoNotSchedule",
        ):
            constraint.update(fields)


def _build_schedule_anyway_edit(spread: SpreadState) -> Edit:
    def soften_constraint(draft: Draft) -> None:
        constraints = draft.spec.get(_SPREAD_FIELD) or []
        same_key = [c for c in constraints if c.get("topologyKey") == spread.key]
        for hard in [c for c in same_key if c.get("whenUnsatisfiable") == "DoNotSchedule"]:
            hard["whenUnsatisfiable"] = "ScheduleAnyway"
            remove_key(hard, "minDomains")
            if len(same_key) > 1:  # A key may have only one soft constraint, and it has one.
                constraints[:] = [c for c in constraints if c is not hard]

    summary = messages.SOFTEN_SPREAD.format(key=spread.key)
    tradeoff = messages.SPREAD_MAY_BE_UNEVEN
    subject, smaller = (
        Subject("spread", (spread.key, "whenUnsatisfiable")),
        partial(_propose_min_domains_removal, spread),
    )
    return Edit(
        summary,
        subject,
        "weakens",
        soften_constraint,
        tradeoff,
        weight=1.5,
        list_reductions=smaller,
    )


def _propose_min_domains_removal(spread: SpreadState) -> Iterator[Edit]:
    """Yield an edit that only removes minDomains, which softening removes too and may suffice."""

    def drop_min_domains(draft: Draft) -> None:
        for constraint in draft.spec.get(_SPREAD_FIELD) or ():
            if constraint.get("topologyKey") == spread.key:
                remove_key(constraint, "minDomains")

    if spread.constraint.min_domains:
        summary = messages.DROP_MIN_DOMAINS.format(key=spread.key)
        tradeoff = messages.FEWER_DOMAINS
        yield Edit(
            summary,
            Subject("spread", (spread.key, "minDomains")),
            "weakens",
            drop_min_domains,
            tradeoff,
        )


def propose_for_missing_spread_key(
    reason: SpreadKeyMissing, candidate: Candidate
) -> Iterator[Edit]:
    key = reason.spread.key
    if reason.spread.is_default:
        yield from labels.propose_for_missing_topology_key(key, candidate, None)
        return
    yield _build_schedule_anyway_edit(reason.spread)
    yield from labels.propose_for_missing_topology_key(
        key,
        candidate,
        lambda corrected, draft: _update_hard_constraint(key, {"topologyKey": corrected}, draft),
    )


def propose_for_skew(reason: MaxSkewExceeded, candidate: Candidate) -> Iterator[Edit]:
    spread = reason.spread
    yield from (
        [_build_default_spread_override(spread)]
        if spread.is_default
        else _propose_relaxed_spread(spread, candidate)
    )
    yield from _propose_excess_pod_deletion(spread, candidate)


def _build_default_spread_override(spread: SpreadState) -> Edit:
    """Return an edit that adds a soft constraint, which disables the profile's default ones."""
    labels = {
        requirement.key: requirement.values[0]
        for requirement in spread.selector.requirements
        if requirement.operator == "In"
        and not requirement.values[1:]
        and requirement.key != TEMPLATE_HASH_LABEL
    }
    constraint = {
        "maxSkew": spread.constraint.max_skew,
        "topologyKey": spread.key,
        "whenUnsatisfiable": "ScheduleAnyway",
        "labelSelector": {"matchLabels": labels},
    }
    return Edit(
        messages.OVERRIDE_DEFAULT_SPREAD.format(key=spread.key),
        Subject("default-spread"),
        "weakens",
        lambda draft: draft.spec.update({_SPREAD_FIELD: [constraint]}),
        messages.DEFAULT_SPREADS_DISABLED,
        weight=2,
    )


def _propose_relaxed_spread(spread: SpreadState, candidate: Candidate) -> Iterator[Edit]:
    cluster, pod = candidate.cluster, candidate.query.pod
    key, constraint = spread.key, spread.constraint

    def build_field_edit(
        name: str, value: object, summary: str, tradeoff: str = "", weight: float = 1
    ) -> Edit:
        apply_edit = partial(_update_hard_constraint, key, {name: value})
        return Edit(
            summary,
            Subject("spread", (key, name)),
            "weakens" if tradeoff else "safe",
            apply_edit,
            tradeoff,
            weight=weight,
            repeatable=name == "maxSkew",
        )

    if tainted := spread.eligible_nodes & nodeset.union(
        taint_toleration.find_blocking_taints(pod, cluster).values()
    ):
        names = format_list(cluster.nodes.list_names(tainted))
        yield build_field_edit(
            "nodeTaintsPolicy",
            "Honor",
            messages.HONOR_TAINTS.format(key=key, nodes=names),
        )
    if constraint.node_affinity_policy == "Ignore":
        summary = messages.HONOR_NODE_AFFINITY.format(key=key)
        yield build_field_edit(
            "nodeAffinityPolicy",
            "Honor",
            summary,
            messages.ONLY_SELECTED_NODES_COUNT,
            0.5,
        )
    revision = pod.labels.get(TEMPLATE_HASH_LABEL)
    if (
        revision
        and not pod.is_stored
        and any(p.labels.get(TEMPLATE_HASH_LABEL) != revision for p in spread.pods)
    ):
        keys = [*constraint.match_label_keys, TEMPLATE_HASH_LABEL]
        summary = messages.SPREAD_PER_REVISION.format(label=TEMPLATE_HASH_LABEL, key=key)
        yield build_field_edit(
            "matchLabelKeys", keys, summary, messages.REVISIONS_SPREAD_SEPARATELY, 0.5
        )
    if spread.too_few_domains and spread.domains:
        summary = messages.LOWER_MIN_DOMAINS.format(key=key, domain_count=len(spread.domains))
        yield build_field_edit(
            "minDomains", len(spread.domains), summary, messages.NO_WAIT_FOR_DOMAINS
        )
    domain = candidate.node.labels[key]
    skew = spread.compute_skew(domain)
    summary = messages.RAISE_MAX_SKEW.format(key=key, skew=skew)
    tradeoff = messages.SKEW_ALLOWED.format(skew=skew)
    yield build_field_edit("maxSkew", skew, summary, tradeoff, 1 + (skew - constraint.max_skew) / 4)
    yield _build_schedule_anyway_edit(spread)


def _propose_excess_pod_deletion(spread: SpreadState, candidate: Candidate) -> Iterator[Edit]:
    cluster, key = candidate.cluster, spread.key
    domain = candidate.node.labels[key]
    excess = spread.compute_skew(domain) - spread.constraint.max_skew
    domain_pods = [
        other
        for other in spread.pods
        if cluster.nodes.get_label_column(key)[node_index := cluster.get_node_position(other)]
        == domain
        and nodeset.contains(spread.eligible_nodes, node_index)
        and eviction.can_evict(other, candidate)
    ]
    if victims := eviction.sort_by_eviction_order(domain_pods, cluster)[:excess]:
        yield eviction.build_deletion_edit(victims, candidate)
