"""Rules that compare a pod's node selection with the cluster's nodes."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest

from podfit.analysis.lint import constraints, labels
from podfit.analysis.lint.constraints import NODE_SELECTOR_PATH, REQUIRED_NODE_AFFINITY_PATH
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.rules.node_terms import is_unsatisfiable
from podfit.analysis.lint.target import LintTarget
from podfit.diagnosis.field_origins import is_injected
from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import FieldPath, Requirement
from podfit.kube.selectors import (
    Selector,
    build_equality_requirements,
    format_label,
    format_requirement,
    parse_int64,
)
from podfit.messages import lint as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.node_index import NodeIndex
from podfit.scheduler.plugins.node_affinity import format_term, format_terms, match_term

# A label with more values than this identifies nodes, so its values are not listed.
_MAX_LABEL_VALUES = 50


def _describe_actual_labels(requirement: Requirement, nodes: NodeIndex) -> str:
    """Describe the labels that `nodes` have instead of those in the unmet `requirement`."""
    values = nodes.group_by_label(requirement.key)
    if not values:
        correction = labels.find_closest_match(
            requirement.key, labels.collect_label_keys(nodes), 0.8
        )
        if correction:
            return messages.LABEL_MISSPELT.format(key=requirement.key, correction=correction)
        return messages.LABEL_ABSENT.format(key=requirement.key)
    if len(values) > _MAX_LABEL_VALUES:
        return messages.NO_VALUE_MATCHES.format(value_count=len(values), key=requirement.key)
    return messages.EXISTING_LABELS.format(
        labels=format_list((format_label(requirement.key, v) for v in sorted(values)), limit=5)
    )


def _build_help(requirements: Iterable[Requirement], nodes: NodeIndex, advice: str) -> str:
    """Return `advice`, prefixed with the actual labels for the first unmet requirement."""
    unmet = next(
        (
            requirement
            for requirement in requirements
            if not nodes.select_by_requirement(requirement)
        ),
        None,
    )
    return f"{_describe_actual_labels(unmet, nodes)} {advice}" if unmet else advice


def _find_unmet_field(
    entries: Iterable[constraints.NodeRequirement], nodes: NodeIndex
) -> FieldPath | None:
    """Return the path of the first unmet requirement: `key` if no node has it, else `values`."""
    for entry in entries:
        if not nodes.select_by_requirement(entry.requirement):
            has_key = entry.requirement.values and nodes.select_by_label_key(entry.requirement.key)
            return entry.get_field_path("values" if has_key else "key")
    return None


@rule("no-matching-node", "error", "A required rule that no node matches", "nodes")
def no_matching_node(target: LintTarget) -> Iterator[Problem]:
    """The pod stays Pending for ever: no eviction and no free room can help.

    It is a warning where the nodes' labels or taints suggest an autoscaler, as the pool may be
    scaled to zero. It is a note where a known pool could match, and for a DaemonSet, which just
    makes no pods.
    """
    spec, nodes = target.declared_spec, target.nodes
    terms = constraints.get_required_terms(spec)
    if target.selected_nodes or (terms and all(is_unsatisfiable(term, spec) for term in terms)):
        return
    if target.query.is_bound:
        return  # The pod is bound, and the node's labels changed later.
    paths = ((*NODE_SELECTOR_PATH, key) for key in target.pod.spec.node_selector)
    if target.query.exists and any(is_injected(target.query, path) for path in paths):
        return  # The selector was injected, which `explain` reports.
    selector = Selector(build_equality_requirements(target.pod.spec.node_selector))
    descriptions = [str(selector)] if selector.requirements else []
    if terms and nodes.select_by_selector(selector):
        descriptions.append(
            f"({format_terms(terms)})" if descriptions and terms[1:] else format_terms(terms)
        )
    required_entries = [
        entry for entry in constraints.iter_node_requirements(spec) if entry.required
    ]
    path: FieldPath = (
        REQUIRED_NODE_AFFINITY_PATH if nodes.select_by_selector(selector) else NODE_SELECTOR_PATH
    )
    path = _find_unmet_field(required_entries, nodes) or path
    if len(descriptions) == 2:
        cause = messages.NO_NODE_HAS_BOTH.format(selector=descriptions[0], terms=descriptions[1])
    else:
        cause = messages.NO_NODE_HAS.format(requirements="".join(descriptions))
    requirements = [entry.requirement for entry in required_entries]
    help_text = _build_help(requirements, nodes, messages.SELECT_NODE_LABELS)
    if target.kind == "DaemonSet":
        yield Problem(path, messages.DAEMON_SET_EMPTY.format(cause=cause), help_text, "note")
    elif target.matching_pools:
        message = messages.POOL_COULD_MATCH.format(
            cause=cause, pools=format_list(target.matching_pools, conjunction="or")
        )
        yield Problem(path, message, messages.RUN_EXPLAIN, "note", lint_only=True)
    elif target.matching_pools is not None:
        message = messages.NO_POOL_MATCHES.format(cause=cause)
        help_text = _build_help(requirements, nodes, messages.SELECT_POOL_LABELS)
        yield Problem(
            path, message, help_text, None if target.cluster.coverage.complete else "warning"
        )
    elif autoscaler := labels.detect_autoscaler(nodes):
        message = messages.POOL_MAY_BE_EMPTY.format(cause=cause, autoscaler=autoscaler)
        yield Problem(path, message, help_text, "warning")
    else:
        yield Problem(path, messages.PENDING_FOR_EVER.format(cause=cause), help_text)


def _iter_satisfiable_preferences(target: LintTarget) -> Iterator[constraints.NodeTerm]:
    for node_term in constraints.iter_node_terms(target.declared_spec):
        if not node_term.required and not is_unsatisfiable(node_term.term, target.declared_spec):
            yield node_term


@rule("preference-matches-none", "warning", "A preference that no node matches", "nodes")
def preference_matches_none(target: LintTarget) -> Iterator[Problem]:
    """A preference only adds to a node's score. If no node that the pod can use matches it, the pod
    lands as if it were not there, and nothing says so.

    It is a note where the nodes suggest an autoscaler, or another preference does match.
    """
    nodes, eligible_nodes = target.nodes, target.eligible_nodes
    matches = [
        (node_term, match_term(node_term.term, nodes))
        for node_term in _iter_satisfiable_preferences(target)
    ]
    has_matching_preference = any(matched & eligible_nodes for _, matched in matches)
    for (path, term, _), matched in matches:
        if not eligible_nodes or matched & eligible_nodes:
            continue
        message = messages.PREFERENCE_UNMATCHED.format(term=format_term(term))
        help_text = _build_help(term.match_expressions, nodes, messages.PREFER_NODE_LABELS)
        autoscaler = None if matched else labels.detect_autoscaler(nodes)
        if autoscaler:
            message += " " + messages.AUTOSCALER_SUSPECTED.format(autoscaler=autoscaler)
        if matched:
            message = messages.PREFERENCE_UNREACHABLE.format(term=format_term(term))
            help_text = messages.ALLOW_PREFERRED_NODES
        term_entries = (
            entry
            for entry in constraints.iter_node_requirements(target.declared_spec)
            if entry.path[:-2] == path
        )
        yield Problem(
            _find_unmet_field(term_entries, nodes) or path,
            message,
            help_text,
            "note" if autoscaler or has_matching_preference else None,
        )


@rule("preference-matches-all", "note", "A preference that every node matches", "nodes")
def preference_matches_all(target: LintTarget) -> Iterator[Problem]:
    """A preference that raises the score of every node alike favours none."""
    eligible_nodes = target.eligible_nodes
    for path, term, _ in _iter_satisfiable_preferences(target):
        if nodeset.count_nodes(eligible_nodes) > 1 and not eligible_nodes & ~match_term(
            term, target.nodes
        ):
            yield Problem(
                path,
                messages.PREFERENCE_MATCHES_ALL.format(
                    nodes=pluralize(nodeset.count_nodes(eligible_nodes), "node"),
                    term=format_term(term),
                ),
                messages.PREFER_DISTINCT_LABEL,
            )


@rule("non-integer-label", "warning", "Gt or Lt on a label that is not an integer", "nodes")
def non_integer_label(target: LintTarget) -> Iterator[Problem]:
    """A node whose label is not a whole number fails both `Gt` and `Lt`, however large it looks."""
    for path, requirement, _ in constraints.iter_node_requirements(target.declared_spec):
        if requirement.operator not in ("Gt", "Lt"):
            continue
        domains = target.nodes.group_by_label(requirement.key)
        if non_integers := [value for value in domains if parse_int64(value) is None]:
            node_count = nodeset.count_nodes(
                nodeset.union(domains[value] for value in non_integers)
            )
            values = format_list(
                format_label(requirement.key, value) for value in nsmallest(3, non_integers)
            )
            yield Problem(
                path,
                messages.NON_INTEGER_LABEL.format(
                    requirement=format_requirement(requirement),
                    labels=values,
                    nodes=pluralize(node_count, "node"),
                ),
                messages.USE_INTEGER_LABELS,
            )


@rule("notin-matches-unlabelled", "note", "NotIn lets in nodes without the label", "nodes")
def notin_matches_unlabelled(target: LintTarget) -> Iterator[Problem]:
    """`NotIn` matches a node that lacks the label altogether. This is noted where the pod can use
    both such nodes and nodes with another value, so that the missing label looks like an omission.
    """
    for path, requirement, required in constraints.iter_node_requirements(target.declared_spec):
        if not required or requirement.operator != "NotIn":
            continue
        labelled = target.nodes.select_by_label_key(requirement.key)
        if target.eligible_nodes & labelled and (unlabelled := target.eligible_nodes & ~labelled):
            yield Problem(
                path,
                messages.NOT_IN_MATCHES_UNLABELLED.format(
                    requirement=format_requirement(requirement),
                    nodes=pluralize(nodeset.count_nodes(unlabelled), "node"),
                    key=requirement.key,
                    names=format_list(target.nodes.list_names(unlabelled)),
                ),
                messages.ADD_EXISTS.format(key=requirement.key),
            )


RULES = (
    no_matching_node,
    preference_matches_none,
    preference_matches_all,
    non_integer_label,
    notin_matches_unlabelled,
)
