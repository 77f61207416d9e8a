"""Rules on node selection that need no cluster."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from podfit.analysis.lint import constraints, labels
from podfit.analysis.lint.constraints import (
    NODE_SELECTOR_PATH,
    NODE_TERMS_PATH,
    REQUIRED_NODE_AFFINITY_PATH,
    NodeTerm,
)
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget, get_raw_field
from podfit.formatting import format_list, pluralize
from podfit.kube.model.meta import FieldPath, Requirement
from podfit.kube.model.node import NodeSelectorTerm
from podfit.kube.model.pod import PodSpec
from podfit.kube.selectors import (
    build_equality_requirements,
    format_requirement,
    matches_requirement,
    parse_int64,
)
from podfit.kube.well_known import CONTROL_PLANE_ROLE
from podfit.messages import lint as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.plugins.node_affinity import format_terms, match_term

_ANY_OTHER_VALUE = "\0"
_OPERATOR_IN_VALUE = re.compile(r"[<>!=,|*]|^(in|notin) *[(\[]", re.IGNORECASE)
_PLATFORM_CATEGORIES = {"os", "arch"}
_VALUE_CORRECTIONS = {
    labels.ARCH: {"x86_64": "amd64", "x86-64": "amd64", "x64": "amd64", "aarch64": "arm64"},
    labels.OS: {"Linux": "linux", "Windows": "windows"},
}


@rule("split-terms", "warning", "Conditions are split into terms, of which one is enough")
def split_terms(target: LintTarget) -> Iterator[Problem]:
    """A node must meet all the expressions within a term, but only one of the `nodeSelectorTerms`.
    A condition that is added as a term of its own widens the choice of nodes.

    Terms about the same thing, such as two vendors' labels for a pool, are taken as meant. It is
    a warning where a term only excludes nodes or only names a zone, an OS or an architecture,
    and otherwise a note.
    """
    terms = constraints.get_required_terms(target.declared_spec)
    category_sets = [
        {
            labels.classify_label(requirement.key) or f"key:{requirement.key}"
            for requirement in term.match_expressions
        }
        for term in terms
    ]
    if (
        len(terms) < 2
        or not all(category_sets)
        or any(a & b for a, b in combinations(category_sets, 2))
    ):
        return
    has_broad_term = any(
        all(map(constraints.is_exclusion, t.match_expressions)) for t in terms
    ) or any(
        categories <= {"failure domain", *_PLATFORM_CATEGORIES} for categories in category_sets
    )
    message = messages.ONE_TERM_SUFFICES.format(terms=format_terms(terms))
    if target.has_all_nodes:
        merged_term = NodeSelectorTerm(
            tuple(requirement for term in terms for requirement in term.match_expressions)
        )
        merged_matches = match_term(merged_term, target.nodes)
        if not merged_matches and not has_broad_term:
            return
        if extra_nodes := target.selected_nodes & ~merged_matches:
            names = format_list(target.nodes.list_names(extra_nodes))
            message += " " + messages.PARTIAL_MATCHES.format(
                nodes=pluralize(nodeset.count_nodes(extra_nodes), "node"), names=names
            )
    yield Problem(
        (*NODE_TERMS_PATH, 1),
        message,
        messages.MERGE_TERMS,
        None if has_broad_term else "note",
    )


def _list_sample_values(requirements: Iterable[Requirement]) -> list[str | None]:
    """Return one label value from each equivalence class of `requirements`. None means absent."""
    values = [value for requirement in requirements for value in requirement.values]
    numbers = [number for number in map(parse_int64, values) if number is not None]
    return [
        None,
        _ANY_OTHER_VALUE,
        *values,
        *(f"{n + offset:+}" for n in numbers for offset in (-1, 1)),
    ]


@rule("exclusions-cancel", "warning", "NotIn terms that together exclude nothing")
def exclusions_cancel(target: LintTarget) -> Iterator[Problem]:
    """With `NotIn [a]` in one term and `NotIn [b]` in another, a node with `a` passes by the second
    term and a node with `b` by the first.
    """
    by_key = defaultdict(list)
    for term in constraints.get_required_terms(target.declared_spec):
        match term:
            case NodeSelectorTerm((Requirement(key, "NotIn") as requirement,), ()):
                by_key[key].append(requirement)
    for key, requirements in by_key.items():
        if all(
            any(matches_requirement(requirement, value) for requirement in requirements)
            for value in _list_sample_values(requirements)
        ):
            values = ", ".join(
                dict.fromkeys(value for requirement in requirements for value in requirement.values)
            )
            yield Problem(
                NODE_TERMS_PATH,
                messages.NOTHING_EXCLUDED.format(
                    requirements=format_list(
                        map(format_requirement, requirements), conjunction="or"
                    )
                ),
                messages.MERGE_EXCLUSIONS.format(key=key, values=values),
            )


def _has_non_integer_bound(requirement: Requirement) -> bool:
    return requirement.operator in ("Gt", "Lt") and None in map(parse_int64, requirement.values)


def _find_conflict(requirements: Sequence[Requirement]) -> list[Requirement]:
    """Return the requirements on the first label key that no value satisfies, or an empty list."""
    for key in dict.fromkeys(requirement.key for requirement in requirements):
        same_key = [
            requirement
            for requirement in requirements
            if requirement.key == key and not _has_non_integer_bound(requirement)
        ]
        if not any(
            all(matches_requirement(requirement, value) for requirement in same_key)
            for value in _list_sample_values(same_key)
        ):
            return same_key
    return []


def _find_term_conflict(term: NodeSelectorTerm, spec: PodSpec) -> list[Requirement]:
    return _find_conflict(
        (
            *build_equality_requirements(spec.node_selector),
            *term.match_expressions,
            *term.match_fields,
        )
    )


def _is_empty_term(term: NodeSelectorTerm) -> bool:
    return not (term.match_expressions or term.match_fields)


def is_unsatisfiable(term: NodeSelectorTerm, spec: PodSpec) -> bool:
    """Return True if a rule in this module reports that `term` can match no node."""
    has_invalid_bound = any(map(_has_non_integer_bound, term.match_expressions))
    return has_invalid_bound or _is_empty_term(term) or bool(_find_term_conflict(term, spec))


def _build_unsatisfiable_problem(
    node_term: NodeTerm, target: LintTarget, cause: str, help_text: str
) -> Problem:
    spec = target.declared_spec
    if not node_term.required:
        return Problem(
            node_term.path,
            messages.PREFERENCE_NEVER_COUNTS.format(cause=cause),
            help_text,
            "warning",
        )
    if not all(is_unsatisfiable(term, spec) for term in constraints.get_required_terms(spec)):
        return Problem(
            node_term.path,
            messages.ONLY_OTHER_TERMS_COUNT.format(cause=cause),
            help_text,
            "warning",
        )
    return Problem(node_term.path, messages.NEVER_SCHEDULED.format(cause=cause), help_text)


@rule("contradiction", "error", "Conditions that no node can meet together")
def contradiction(target: LintTarget) -> Iterator[Problem]:
    """All the expressions of a term must hold, and the `nodeSelector` as well. A label has one
    value, so two different demands on it match no node in any cluster.

    It is a warning in a preference, or where another term can still match.
    """
    spec = target.declared_spec
    for node_term in constraints.iter_node_terms(spec):
        if conflict := _find_term_conflict(node_term.term, spec):
            cause = messages.CONTRADICTION.format(
                requirements=" and ".join(map(format_requirement, conflict))
            )
            help_text = messages.MERGE_VALUES
            if conflict[0].key in spec.node_selector:
                cause = messages.CONTRADICTS_SELECTOR.format(cause=cause)
                help_text = messages.KEEP_KEY_ONCE.format(key=conflict[0].key)
            yield _build_unsatisfiable_problem(node_term, target, cause, help_text)


@rule("empty-term", "error", "An empty node selector term")
def empty_term(target: LintTarget) -> Iterator[Problem]:
    """An empty term matches no node, not every node. Templates leave one behind when a value is
    unset.

    It is a warning in a preference, or where another term can still match.
    """
    for node_term in constraints.iter_node_terms(target.declared_spec):
        if _is_empty_term(node_term.term):
            help_text = messages.FILL_EMPTY_TERM
            yield _build_unsatisfiable_problem(node_term, target, messages.EMPTY_TERM, help_text)


@rule("non-integer-bound", "error", "Gt or Lt with a value that is not an integer")
def non_integer_bound(target: LintTarget) -> Iterator[Problem]:
    """`Gt` and `Lt` compare whole numbers only: not `16Gi`, `1.5` or `v2`. The API server does not
    check that. A required term then matches no node. A preference is worse: scheduling ends in an
    error whenever more than one node fits.
    """
    help_text = messages.USE_INTEGER_BOUND
    for node_term in constraints.iter_node_terms(target.declared_spec):
        for i, requirement in enumerate(node_term.term.match_expressions):
            if not _has_non_integer_bound(requirement):
                continue
            at_values = node_term._replace(path=(*node_term.path, "matchExpressions", i, "values"))
            cause = messages.NON_INTEGER_BOUND.format(requirement=format_requirement(requirement))
            if node_term.required:
                yield _build_unsatisfiable_problem(at_values, target, cause, help_text)
                continue
            is_schedulable = target.has_all_nodes and target.query.cycle.feasible
            message = messages.SCORING_FAILS.format(cause=cause)
            yield Problem(at_values.path, message, help_text, "warning" if is_schedulable else None)


@rule("expression-in-selector", "error", "An expression written into a nodeSelector", "values")
def expression_in_selector(target: LintTarget) -> Iterator[Problem]:
    """A `nodeSelector` is a plain map of labels to exact values. It has no operators, lists,
    wildcards, `matchLabels` or `matchExpressions`. Some of these the API server refuses; `key`
    and `operator` it takes for the names of two labels, which no node has.
    """
    raw_value = get_raw_field(target.manifest, target.query.prefix + NODE_SELECTOR_PATH)
    entries = raw_value if isinstance(raw_value, list) else [raw_value]
    help_text = messages.USE_NODE_AFFINITY
    for selector in (entry for entry in entries if isinstance(entry, Mapping)):
        if {"key", "operator"} <= selector.keys():
            message = messages.OPERATOR_IN_SELECTOR
            yield Problem(NODE_SELECTOR_PATH, message, help_text)
            return
        for key, value in selector.items():
            if isinstance(value, Mapping | list) or _OPERATOR_IN_VALUE.search(f"{value}"):
                message = messages.EXPRESSION_IN_SELECTOR.format(key=key)
                yield Problem((*NODE_SELECTOR_PATH, key), message, help_text)


def _list_label_references(target: LintTarget) -> list[tuple[FieldPath, str]]:
    references = [
        (entry.get_field_path("key"), entry.requirement.key)
        for entry in constraints.iter_node_requirements(target.declared_spec)
    ]
    inter_pod = constraints.iter_inter_pod_constraints(target.pod)
    return references + [
        ((*entry.path, "topologyKey"), entry.term.topology_key) for entry in inter_pod
    ]


@rule("deprecated-label", "warning", "A node label that Kubernetes has replaced")
def deprecated_label(target: LintTarget) -> Iterator[Problem]:
    """The `beta.kubernetes.io` and `failure-domain.beta.kubernetes.io` labels and the `master` role
    have successors, and newer nodes may lack them. A pod that names both the old label and the
    new one is left alone.

    It is a note while the cluster's nodes still have the label.
    """
    references = _list_label_references(target)
    for path, key in references:
        if (replacement := labels.LABEL_REPLACEMENTS.get(key)) and all(
            replacement != k for _, k in references
        ):
            in_use = bool(target.nodes.select_by_label_key(key))
            message = messages.DEPRECATED_LABEL.format(key=key)
            yield Problem(
                path,
                message,
                messages.WRITE_INSTEAD.format(correction=replacement),
                "note" if in_use else None,
                lint_only=in_use,
            )


@rule("misspelt-label", "warning", "A typo in a standard node label or its value")
def misspelt_label(target: LintTarget) -> Iterator[Problem]:
    """Names such as `topology.kubernetes.io/hostname` and `kubernetes.io/zone`, and values such as
    `x86_64`, look right and are on no node, unless someone has put them there.
    """
    keys_by_name = {key.partition("/")[2]: key for key in labels.WELL_KNOWN_LABELS}
    for path, key in _list_label_references(target):
        domain, _, name = key.rpartition("/")
        if (
            key in labels.WELL_KNOWN_LABELS
            or key in labels.LABEL_REPLACEMENTS
            or domain.startswith("node-role.")
        ):
            continue
        is_reserved_domain = re.fullmatch(r"((topology|node)\.)?(kubernetes|k8s)\.io", domain)
        correction = (is_reserved_domain and keys_by_name.get(name)) or labels.find_closest_match(
            key, labels.WELL_KNOWN_LABELS, 0.92
        )
        if correction and not target.nodes.select_by_label_key(key):
            yield Problem(
                path,
                messages.NONSTANDARD_LABEL.format(key=key),
                messages.WRITE_INSTEAD.format(correction=correction),
            )
    for entry in constraints.iter_node_requirements(target.declared_spec):
        requirement = entry.requirement
        for i, value in enumerate(requirement.values):
            correction = _VALUE_CORRECTIONS.get(requirement.key, {}).get(value)
            if correction and correction not in requirement.values:
                message = messages.NONSTANDARD_VALUE.format(key=requirement.key, value=value)
                yield Problem(
                    entry.get_field_path("values", i),
                    message,
                    messages.WRITE_INSTEAD.format(correction=correction),
                )


@rule("ignored-during-execution", "note", "Node affinity never moves a running pod")
def ignored_during_execution(target: LintTarget) -> Iterator[Problem]:
    """The scheduler looks at node affinity once. If the node's labels change later, it leaves the
    pod where it is. Labels that stay as they are, such as the zone and the architecture, get no
    note, nor do DaemonSets, whose controller does remove such pods.
    """
    spec = target.declared_spec
    keys = [
        requirement.key
        for term in constraints.get_required_terms(spec)
        for requirement in term.match_expressions
    ]
    immutable_keys = (*labels.WELL_KNOWN_LABELS, *labels.LABEL_REPLACEMENTS, CONTROL_PLANE_ROLE)
    mutable_keys = [key for key in dict.fromkeys(keys) if key not in immutable_keys]
    if mutable_keys and target.kind != "DaemonSet":
        bound_node = target.nodes.select_by_name(spec.node_name) if target.query.is_bound else 0
        yield Problem(
            REQUIRED_NODE_AFFINITY_PATH,
            messages.PODS_STAY_AFTER_RELABEL.format(
                keys=format_list(mutable_keys, conjunction="or")
            ),
            messages.RESTART_AFTER_RELABEL,
            lint_only=not bound_node & ~target.selected_nodes,
        )


RULES = (
    split_terms,
    exclusions_cancel,
    contradiction,
    empty_term,
    non_integer_bound,
    expression_in_selector,
    deprecated_label,
    misspelt_label,
    ignored_during_execution,
)
