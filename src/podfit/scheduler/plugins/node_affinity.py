"""NodeAffinity: nodeSelector and required terms exclude a node, and preferred terms rank it."""

from collections.abc import Iterable, Iterator, Sequence

from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.model.meta import FieldPath, Requirement
from podfit.kube.model.node import Node, NodeSelectorTerm
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import (
    Selector,
    build_equality_requirements,
    format_label,
    format_requirement,
    matches_requirement,
    parse_int64,
)
from podfit.kube.validation.syntax import is_label_value
from podfit.scheduler import messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.node_index import NodeIndex
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.scores import Scores, sum_by_node
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import Filter, FilterResult, ProfileReason, Reason
from podfit.scheduler.messages import Status
from podfit.scheduler.profile import Profile

_AFFINITY_PATH = ("spec", "affinity", "nodeAffinity")


class SelectorUnmet(Reason, frozen=True):
    key: str
    value: str

    code = "node-selector"
    status = Status(messages.NODE_AFFINITY)

    @property
    def path(self) -> FieldPath:
        return ("spec", "nodeSelector", self.key)

    @property
    def message(self) -> str:
        return f"wants {format_label(self.key, self.value)}"

    def format_detail(self, cluster: Cluster, node: int) -> str:
        value = cluster.nodes.get_label_column(self.key)[node]
        return "has no such label" if value is None else f"has {value or chr(34) * 2}"


class AffinityUnmet(Reason, frozen=True):
    terms: tuple[NodeSelectorTerm, ...]
    pre_filtered: bool = True

    code = "node-affinity"
    path = (*_AFFINITY_PATH, REQUIRED)

    @property
    def fails_pre_filter(self) -> bool:
        return self.pre_filtered and collect_node_names(self.terms) == set()

    @property
    def status(self) -> Status:
        return Status(messages.TERMS_CONFLICT if self.fails_pre_filter else messages.NODE_AFFINITY)

    @property
    def message(self) -> str:
        return f"node affinity wants {format_terms(self.terms)}"

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return format_mismatched_labels(self.terms, cluster.nodes.objects[node])


class AddedAffinityUnmet(ProfileReason, frozen=True):
    terms: tuple[NodeSelectorTerm, ...]

    code = "added-affinity"
    status = Status(messages.ENFORCED_AFFINITY)

    @property
    def message(self) -> str:
        required = format_terms(self.terms) or "nothing (it has no terms, so it matches no node)"
        return f"node affinity added by the scheduler's profile wants {required}"

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return format_mismatched_labels(self.terms, cluster.nodes.objects[node])


class InvalidPreferredTerm(Reason, frozen=True):
    """A preferred term that the API server accepts, but that fails every scoring attempt."""

    index: int
    expression: Requirement
    errors: tuple[str, ...]
    pre_scored: bool

    code = "unreadable-preference"
    aborts = True

    @property
    def path(self) -> FieldPath:
        return (*_AFFINITY_PATH, PREFERRED, self.index)

    @property
    def status(self) -> Status:
        errors = f"[{', '.join(self.errors)}]" if self.errors[1:] else self.errors[0]
        if not self.pre_scored:
            return Status(messages.SCORE_FAILED, ("NodeAffinity", errors))
        return Status(messages.STAGE_FAILED, ("PreScore", "NodeAffinity", errors))

    @property
    def message(self) -> str:
        return (
            f"the scheduler cannot read the preference {format_requirement(self.expression)}, "
            "and gives up"
        )


def format_term(term: NodeSelectorTerm) -> str:
    parts = [format_requirement(expr) for expr in term.match_expressions + term.match_fields]
    return " and ".join(parts) or "nothing (an empty term matches no node)"


def format_terms(terms: Sequence[NodeSelectorTerm]) -> str:
    return ", or ".join(map(format_term, terms))


def list_unmet_requirements(term: NodeSelectorTerm, node: Node) -> list[Requirement]:
    failed = [
        expr
        for expr in term.match_expressions
        if not matches_requirement(expr, node.labels.get(expr.key))
    ]
    return failed + [expr for expr in term.match_fields if not matches_requirement(expr, node.name)]


def format_mismatched_labels(terms: Sequence[NodeSelectorTerm], node: Node) -> str:
    """Describe the value on `node` of each label for which it fails one of `terms`."""
    keys = dict.fromkeys(
        expr.key
        for term in terms
        for expr in list_unmet_requirements(term, node)
        if expr in term.match_expressions
    )
    labels = (
        format_label(key, node.labels[key]) if key in node.labels else f"no {key}" for key in keys
    )
    return f"has {' and '.join(labels)}" if keys else ""


def _iter_parse_errors(term: NodeSelectorTerm) -> Iterator[tuple[Requirement, str]]:
    for i, expr in enumerate(term.match_expressions):
        for k, value in enumerate(expr.values):
            path = f"matchExpressions[{i}].values[{k}]"
            if expr.operator in ("Gt", "Lt") and parse_int64(value) is None:
                problem = "for 'Gt', 'Lt' operators, the value must be an integer"
                yield expr, f'{path}: Invalid value: "{value}": {problem}'
            if not is_label_value(value):
                yield expr, f'{path}[{expr.key}]: Invalid value: "{value}": {_LABEL_VALUE_RULE}'


_LABEL_VALUE_RULE = (
    "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', "
    "and must start and end with an alphanumeric character (e.g. 'MyValue',  or 'my_value',  or "
    "'12345', regex used for validation is '(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?')"
)


def is_valid_requirement(expr: Requirement) -> bool:
    return not any(_iter_parse_errors(NodeSelectorTerm((expr,))))


def match_term(term: NodeSelectorTerm, nodes: NodeIndex) -> NodeSet:
    if not (term.match_expressions or term.match_fields) or any(_iter_parse_errors(term)):
        return 0
    matched = nodes.select_by_selector(Selector(term.match_expressions))
    for expr in term.match_fields:
        named = nodeset.union(map(nodes.select_by_name, expr.values))
        matched &= named if expr.operator == "In" else ~named
    return matched


def match_any_term(terms: Iterable[NodeSelectorTerm], nodes: NodeIndex) -> NodeSet:
    return nodeset.union(match_term(term, nodes) for term in terms)


def collect_node_names(terms: Iterable[NodeSelectorTerm]) -> set[str] | None:
    """Return the node names in `terms` if every term lists some, else None.

    The scheduler then filters only those nodes.
    """
    names: set[str] = set()
    for term in terms:
        name_sets = [set(expr.values) for expr in term.match_fields if expr.operator == "In"]
        if not name_sets:
            return None
        names |= set.intersection(*name_sets)
    return names


def _iter_rejections(
    pod: Pod, nodes: NodeIndex, *, pre_filtered: bool = True
) -> Iterator[tuple[Reason, NodeSet]]:
    for label in sorted(
        build_equality_requirements(pod.spec.node_selector), key=lambda label: label.key
    ):
        yield (
            SelectorUnmet(label.key, label.values[0]),
            nodes.all & ~nodes.select_by_requirement(label),
        )
    if node_selector := pod.spec.affinity.node_affinity.required:
        terms = node_selector.node_selector_terms
        yield AffinityUnmet(terms, pre_filtered), nodes.all & ~match_any_term(terms, nodes)


def match_required_affinity(pod: Pod, nodes: NodeIndex) -> NodeSet:
    """Return the nodes that match both the nodeSelector and the required terms of `pod`."""
    return nodes.all & ~nodeset.union(rejected for _, rejected in _iter_rejections(pod, nodes))


class NodeAffinity(Filter):
    def check(self) -> Iterator[FilterResult]:
        if added := self.profile.args.added_affinity.required:
            terms = added.node_selector_terms
            yield AddedAffinityUnmet(terms), self.nodes.all & ~match_any_term(terms, self.nodes)
        yield from _iter_rejections(self.pod, self.nodes, pre_filtered=self._pre_filtered)

    @property
    def _pre_filtered(self) -> bool:
        return self.profile.is_enabled("NodeAffinity", "preFilter")

    def get_node_names(self) -> set[str] | None:
        required = self.pod.spec.affinity.node_affinity.required
        if not required or not self._pre_filtered:
            return None
        return collect_node_names(required.node_selector_terms)


def find_invalid_preference(pod: Pod, profile: Profile) -> InvalidPreferredTerm | None:
    errors = [
        (i, expr, f"[{i}].{text}")
        for i, preferred in enumerate(pod.spec.affinity.node_affinity.preferred)
        for expr, text in _iter_parse_errors(preferred.preference)
    ]
    if not errors:
        return None
    index, expr, _ = errors[0]
    texts = tuple(text for _, _, text in errors)
    return InvalidPreferredTerm(index, expr, texts, profile.is_enabled("NodeAffinity", "preScore"))


def score_nodes(pod: Pod, cluster: Cluster, feasible: NodeSet) -> Scores | None:
    added = cluster.scheduler.get_profile(pod).args.added_affinity.preferred
    if not (preferences := pod.spec.affinity.node_affinity.preferred + added):
        return None
    matches = ({term.weight: match_term(term.preference, cluster.nodes)} for term in preferences)
    weights = sum_by_node(feasible, matches)
    max_weight = max(weights) or 1
    return Scores.from_groups(weights, lambda weight: max(100 * weight // max_weight, 0))
