"""Validation of pod affinity, anti-affinity and topology spread constraints."""

from collections import Counter
from collections.abc import Iterator

from podfit.kube.model.affinity import PREFERRED, REQUIRED, PodAffinityTerm, SpreadConstraint
from podfit.kube.model.meta import FieldPath, LabelSelector
from podfit.kube.model.pod import PodSpec
from podfit.kube.selectors import Selector
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version


def validate_pod_rules(spec: PodSpec, version: Version) -> Iterator[FieldError]:
    for name, rules in (
        ("podAffinity", spec.affinity.pod_affinity),
        ("podAntiAffinity", spec.affinity.pod_anti_affinity),
    ):
        for i, term in enumerate(rules.required):
            yield from _validate_affinity_term(term, ("spec", "affinity", name, REQUIRED, i))
        for i, preferred in enumerate(rules.preferred):
            path = ("spec", "affinity", name, PREFERRED, i)
            yield from syntax.validate_weight(preferred.weight, path)
            yield from _validate_affinity_term(
                preferred.pod_affinity_term, (*path, "podAffinityTerm")
            )
    spreads = {
        ("spec", "topologySpreadConstraints", i): constraint
        for i, constraint in enumerate(spec.topology_spread_constraints)
    }
    pairs = (
        (field_path, (c.topology_key, c.when_unsatisfiable)) for field_path, c in spreads.items()
    )
    yield from syntax.validate_unique(pairs, "constraint's topologyKey and whenUnsatisfiable")
    for field_path, constraint in spreads.items():
        yield from _validate_spread_constraint(constraint, field_path, version)


def _validate_affinity_term(term: PodAffinityTerm, path: FieldPath) -> Iterator[FieldError]:
    yield from syntax.validate_selector(term.label_selector, (*path, "labelSelector"))
    yield from syntax.validate_selector(term.namespace_selector, (*path, "namespaceSelector"))
    for i, namespace in enumerate(term.namespaces):
        yield from syntax.validate_name(namespace, (*path, "namespaces", i), allow_dots=False)
    if term.topology_key:
        yield from syntax.validate_label_key(term.topology_key, (*path, "topologyKey"))
    else:
        hint = "Name a node label, such as kubernetes.io/hostname."
        yield FieldError((*path, "topologyKey"), "is required", hint)
    selector, match_keys_path = term.label_selector, (*path, "matchLabelKeys")
    yield from _validate_label_keys(term.match_label_keys, selector, match_keys_path)
    yield from _validate_label_keys(
        term.mismatch_label_keys, selector, (*path, "mismatchLabelKeys")
    )
    yield from _validate_keys_not_in_selector(term.match_label_keys, selector, match_keys_path)
    for i, key in enumerate(term.match_label_keys):
        if key in term.mismatch_label_keys:
            yield FieldError((*match_keys_path, i), f'"{key}" is in mismatchLabelKeys too')


def _validate_label_keys(
    keys: tuple[str, ...], selector: LabelSelector | None, path: FieldPath
) -> Iterator[FieldError]:
    if keys and not selector:
        yield FieldError(path, "needs a labelSelector beside it")
    for i, key in enumerate(keys):
        yield from syntax.validate_label_key(key, (*path, i))


def _validate_keys_not_in_selector(
    keys: tuple[str, ...],
    selector: LabelSelector | None,
    path: FieldPath,
    *,
    are_keys_merged: bool = True,
) -> Iterator[FieldError]:
    key_counts = Counter(
        requirement.key for requirement in Selector.from_label_selector(selector).requirements
    )
    for i, key in enumerate(keys):
        if key_counts[key] > (1 if are_keys_merged else 0):
            yield FieldError((*path, i), f'"{key}" is in the labelSelector too')


def _validate_spread_constraint(
    constraint: SpreadConstraint, path: FieldPath, version: Version
) -> Iterator[FieldError]:
    action, selector = constraint.when_unsatisfiable, constraint.label_selector
    if constraint.max_skew <= 0:
        yield FieldError((*path, "maxSkew"), "must be 1 or more")
    if not constraint.topology_key:
        yield FieldError((*path, "topologyKey"), "is required")
    actions = ["DoNotSchedule", "ScheduleAnyway"]
    yield from syntax.validate_choice(action, actions, (*path, "whenUnsatisfiable"))
    if constraint.min_domains is not None:
        if constraint.min_domains <= 0:
            yield FieldError((*path, "minDomains"), "must be 1 or more")
        if action != "DoNotSchedule":
            yield FieldError((*path, "minDomains"), "needs whenUnsatisfiable: DoNotSchedule")
    for name, policy in (
        ("nodeAffinityPolicy", constraint.node_affinity_policy),
        ("nodeTaintsPolicy", constraint.node_taints_policy),
    ):
        if policy is not None:
            yield from syntax.validate_choice(policy, ["Honor", "Ignore"], (*path, name))
    yield from syntax.validate_selector(selector, (*path, "labelSelector"))
    yield from _validate_label_keys(
        constraint.match_label_keys, selector, (*path, "matchLabelKeys")
    )
    are_keys_merged = version.has_feature(Feature.SPREAD_LABEL_KEYS_MERGED)
    yield from _validate_keys_not_in_selector(
        constraint.match_label_keys,
        selector,
        (*path, "matchLabelKeys"),
        are_keys_merged=are_keys_merged,
    )
