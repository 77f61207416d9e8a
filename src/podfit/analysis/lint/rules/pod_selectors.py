"""Rules on which pods an affinity term or a spread constraint selects."""

from collections.abc import Iterator

from podfit.analysis.lint import constraints, labels
from podfit.analysis.lint.constraints import InterPodConstraint
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.formatting import format_list
from podfit.kube.model.affinity import PodAffinityTerm
from podfit.kube.model.meta import Requirement
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import Selector, build_equality_requirements, matches_requirement
from podfit.messages import lint as messages
from podfit.scheduler.plugins import inter_pod_terms


def _can_select_any_pod(constraint: InterPodConstraint, target: LintTarget) -> bool:
    term, cluster = constraint.term, target.cluster
    if isinstance(constraint.source, PodAffinityTerm) and constraint.source.mismatch_label_keys:
        return True  # The term targets other revisions or tenants, which may not exist yet.
    return (
        inter_pod_terms.needs_namespace_labels(term, cluster)
        or any(inter_pod_terms.matches_pod(term, p, cluster) for p in (target.pod, *target.peers))
        or any(inter_pod_terms.iter_matching_pods(term, cluster))
    )


def _iter_unmatched_terms(target: LintTarget) -> Iterator[InterPodConstraint]:
    """Yield the affinity terms that have a selector and match no pod in the input."""
    for constraint in constraints.iter_pod_affinity_terms(target.pod):
        if constraint.source.label_selector and not _can_select_any_pod(constraint, target):
            yield constraint


def _list_matching_namespaces(selector: Selector, target: LintTarget) -> list[str]:
    cluster_pods = target.cluster.pods
    namespaces = {
        name
        for name in cluster_pods.get_namespaces()
        if any(cluster_pods.iter_matching(selector, name))
    }
    manifest_pods = (target.pod, *target.peers)
    return sorted(
        namespaces | {pod.namespace for pod in manifest_pods if selector.matches(pod.labels)}
    )


def _is_label_typo(requirement: Requirement, pod: Pod) -> bool:
    """Return True if the unmet `requirement` looks like a misspelling of a label of `pod`."""
    if requirement.operator != "In":
        return False
    if requirement.key not in pod.labels:
        return not {*pod.labels.values()}.isdisjoint(requirement.values)
    actual_value = pod.labels[requirement.key]
    # shard-1 and shard-2, or zone-a and zone-b, are siblings and not misspellings.
    return any(
        value[:-1] != actual_value[:-1] and labels.find_closest_match(value, [actual_value], 0.8)
        for value in requirement.values
    )


def _is_mistyped_self_selector(constraint: InterPodConstraint, target: LintTarget) -> bool:
    pod = target.pod
    unmet = [
        p
        for p in constraint.term.selector.requirements
        if not matches_requirement(p, pod.labels.get(p.key))
    ]
    return (
        constraint.kind == "anti-affinity"
        and bool(unmet)
        and all(_is_label_typo(p, pod) for p in unmet)
    )


def _suggest_own_labels(target: LintTarget) -> str:
    workload = target.workload
    selector = Selector(build_equality_requirements(target.pod.labels))
    if workload and workload.workload_spec.selector:
        selector = Selector.from_label_selector(workload.workload_spec.selector)
    if not selector.requirements:
        return messages.ADD_POD_LABEL
    return messages.SELECT_OWN_LABELS.format(selector=selector)


def _describe_consequence(constraint: InterPodConstraint) -> str:
    if constraint.kind == "affinity" and constraint.required:
        return messages.PENDING_UNTIL_MATCH
    return messages.TERM_HAS_NO_EFFECT


@rule("missing-selector", "error", "A term or a spread without a labelSelector")
def missing_selector(target: LintTarget) -> Iterator[Problem]:
    """Without a `labelSelector`, a term or a constraint matches no pod: it does not default to the
    pod's own. A spread with an empty selector counts no pod either.

    It is an error for required affinity, which can then never be met, and otherwise a warning.
    """
    for constraint in constraints.iter_inter_pod_constraints(target.pod):
        selector = constraint.source.label_selector
        if constraint.kind == "spread" and not (selector and constraint.term.selector.requirements):
            message = messages.SPREAD_SELECTS_NOTHING
            yield Problem(constraint.path, message, _suggest_own_labels(target), "warning")
        elif not selector and constraint.kind == "affinity" and constraint.required:
            message = messages.AFFINITY_WITHOUT_SELECTOR
            yield Problem(constraint.path, message, messages.SELECT_PEER_LABELS)
        elif not selector:
            message = messages.TERM_WITHOUT_SELECTOR
            yield Problem(constraint.path, message, messages.ADD_LABEL_SELECTOR, "warning")


@rule("selector-misses-own-pods", "warning", "A selector that does not match the pod's own labels")
def selector_misses_own_pods(target: LintTarget) -> Iterator[Problem]:
    """A spread counts the pods that its selector matches. If the workload's own are not among them,
    they can all land in one place. The same goes for anti-affinity, which is reported where its
    selector matches no known pod and is a near miss of the pod's own labels.
    """
    pod = target.pod
    spreads = [
        constraint
        for constraint in constraints.iter_inter_pod_constraints(pod)
        if constraint.kind == "spread"
        and constraint.source.label_selector
        and not constraint.term.selector.matches(pod.labels)
    ]
    terms = [
        constraint
        for constraint in _iter_unmatched_terms(target)
        if _is_mistyped_self_selector(constraint, target)
        and not _list_matching_namespaces(constraint.term.selector, target)
    ]
    for constraint in (*spreads, *terms):
        yield Problem(
            (*constraint.path, "labelSelector"),
            messages.SELECTOR_MISSES_OWN_PODS.format(
                selector=constraint.term.selector, kind=constraint.kind
            ),
            _suggest_own_labels(target),
        )


@rule("wrong-namespace", "warning", "A term that looks in the wrong namespace")
def wrong_namespace(target: LintTarget) -> Iterator[Problem]:
    """An affinity term looks only in the pod's own namespace, unless it has `namespaces` or a
    `namespaceSelector`. This is reported where no pod matches there and some do elsewhere.
    """
    for constraint in _iter_unmatched_terms(target):
        term = constraint.term
        if other_namespaces := _list_matching_namespaces(term.selector, target):
            searched = sorted(term.namespaces)
            if term.namespace_selector:
                searched.append(
                    messages.SELECTED_NAMESPACES.format(selector=term.namespace_selector)
                )
            yield Problem(
                constraint.path,
                messages.WRONG_NAMESPACE.format(
                    selector=term.selector,
                    actual=format_list(other_namespaces),
                    searched=format_list(searched),
                    consequence=_describe_consequence(constraint),
                ),
                messages.ADD_NAMESPACES.format(namespaces=", ".join(other_namespaces[:5])),
            )


@rule("selector-matches-nothing", "warning", "A term that matches no pod")
def selector_matches_nothing(target: LintTarget) -> Iterator[Problem]:
    """No pod in the files or in the cluster has the labels that an affinity term selects.

    It is a warning for affinity when the cluster's pods are known. Otherwise it is a note: the
    pods may run where the input does not show, and there is no harm in avoiding pods that are
    not there.
    """
    for constraint in _iter_unmatched_terms(target):
        term = constraint.term
        if _is_mistyped_self_selector(constraint, target) or _list_matching_namespaces(
            term.selector, target
        ):
            continue
        namespaces = [None] if term.namespace_selector else term.namespaces
        has_all_pods = all(target.cluster.coverage.has_all(Pod, name) for name in namespaces)
        message = messages.NO_POD_MATCHES.format(
            selector=term.selector, consequence=_describe_consequence(constraint)
        )
        if not has_all_pods:
            message = messages.NO_KNOWN_POD_MATCHES.format(
                selector=term.selector, consequence=_describe_consequence(constraint)
            )
        is_minor = not has_all_pods or constraint.kind == "anti-affinity"
        help_text = messages.COMPARE_SELECTOR
        path = (*constraint.path, "labelSelector")
        yield Problem(path, message, help_text, "note" if is_minor else None, lint_only=is_minor)


RULES = (missing_selector, selector_misses_own_pods, wrong_namespace, selector_matches_nothing)
