"""A pod's requirements for a new node, and the order in which Karpenter relaxes preferences."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from podfit.autoscalers.karpenter import labels, reasons
from podfit.autoscalers.karpenter.requirements import NONE, build_requirements
from podfit.autoscalers.pool_results import PoolReason
from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.model.karpenter import NODE_POOL_LABEL
from podfit.kube.model.meta import FieldPath, Requirement
from podfit.kube.model.node import NodeSelector, NodeSelectorTerm
from podfit.kube.model.pod import Pod, Toleration
from podfit.kube.selectors import build_equality_requirements

_NODE_AFFINITY_PATH = ("spec", "affinity", "nodeAffinity")
_TERMS_PATH = (*_NODE_AFFINITY_PATH, REQUIRED, "nodeSelectorTerms")
_SOFT_TAINT_TOLERATION = Toleration(operator="Exists", effect="PreferNoSchedule")
_WEIGHT_KEY = attrgetter("weight")


class PodRequirements:
    """One relaxation of a pod. Its first term and highest-weight node preference are required."""

    def __init__(self, pod: Pod, term_index: int = 0) -> None:
        """`term_index` is the number of required node affinity terms that have been removed."""
        self.pod, self.term_index = pod, term_index
        affinity = pod.spec.affinity.node_affinity
        strict = [
            *_iter_selector_requirements(pod),
            *_list_term_requirements(pod, 0, (*_TERMS_PATH, term_index)),
        ]
        top_preference = max(affinity.preferred, key=_WEIGHT_KEY, default=None)
        preferences = top_preference.preference.match_expressions if top_preference else ()
        expressions = [
            *strict,
            *((preference, (*_NODE_AFFINITY_PATH, PREFERRED)) for preference in preferences),
        ]
        self.strict = build_requirements(expression for expression, _ in strict)
        self.requirements = build_requirements(expression for expression, _ in expressions)
        self.paths = {
            labels.normalize_key(expression.key): path for expression, path in reversed(expressions)
        }


class Relaxations(Struct, frozen=True):
    steps: list[PodRequirements]
    """Relaxations in Karpenter's order: all terms but the last go before any preference."""
    other_terms: list[PodRequirements]
    """Each earlier term without preferences. Karpenter never tries these."""


def build_relaxations(pod: Pod, *, has_soft_taints: bool) -> Relaxations:
    """Return the relaxations of `pod`. `has_soft_taints`: a pool has a PreferNoSchedule taint."""
    indexes = range(max(len(_get_required_terms(pod)), 1))
    steps = [PodRequirements(_remove_leading_terms(pod, index), index) for index in indexes]
    while relaxed := _relax_preference(steps[-1].pod, has_soft_taints=has_soft_taints):
        steps.append(PodRequirements(relaxed, indexes[-1]))
    relaxed_pod, required = steps[-1].pod, pod.spec.affinity.node_affinity.required
    base_pod = (
        _replace_node_affinity(relaxed_pod, required=required) if indexes[1:] else relaxed_pod
    )
    return Relaxations(
        steps,
        [PodRequirements(_remove_leading_terms(base_pod, index), index) for index in indexes[:-1]],
    )


def iter_ignore_reasons(pod: Pod) -> Iterator[PoolReason]:
    """Yield the reasons why Karpenter ignores `pod`."""
    expressions = list(_iter_selector_requirements(pod))
    for i, term in enumerate(_get_required_terms(pod)):
        expressions += _list_term_requirements(pod, i, (*_TERMS_PATH, i))
        if term.match_fields:
            yield reasons.PodIgnored(
                "selects nodes with matchFields", (*_TERMS_PATH, i, "matchFields")
            )
    for requirement, path in expressions:
        if labels.is_restricted(requirement.key):
            yield reasons.PodIgnored(f"selects on the label {requirement.key}", path)
    if (unrelaxed := PodRequirements(pod)).requirements.get(NODE_POOL_LABEL) == NONE:
        yield reasons.PodIgnored(
            f"allows no value of {NODE_POOL_LABEL}", unrelaxed.paths[NODE_POOL_LABEL]
        )
    if pod.spec.resource_claims:
        yield reasons.PodIgnored("has resource claims", ("spec", "resourceClaims"))


def _get_required_terms(pod: Pod) -> tuple[NodeSelectorTerm, ...]:
    required = pod.spec.affinity.node_affinity.required
    return required.node_selector_terms if required else ()


def _iter_selector_requirements(pod: Pod) -> Iterator[tuple[Requirement, FieldPath]]:
    return (
        (requirement, ("spec", "nodeSelector", requirement.key))
        for requirement in build_equality_requirements(pod.spec.node_selector)
    )


def _list_term_requirements(
    pod: Pod, term_index: int, path: FieldPath
) -> list[tuple[Requirement, FieldPath]]:
    expressions = (
        _get_required_terms(pod)[term_index].match_expressions if _get_required_terms(pod) else ()
    )
    return [
        (expression, (*path, "matchExpressions", i)) for i, expression in enumerate(expressions)
    ]


def _remove_leading_terms(pod: Pod, term_count: int) -> Pod:
    return (
        _replace_node_affinity(pod, required=NodeSelector(_get_required_terms(pod)[term_count:]))
        if term_count
        else pod
    )


def _replace_node_affinity(pod: Pod, **changes: object) -> Pod:
    affinity = pod.spec.affinity
    changed = replace(affinity.node_affinity, **changes)
    return pod.with_spec(affinity=replace(affinity, node_affinity=changed))


def _relax_preference(pod: Pod, *, has_soft_taints: bool) -> Pod | None:
    """Return `pod` without its next preference (highest weight first), or None if it has none."""
    spec = pod.spec
    for name in ("pod_affinity", "pod_anti_affinity", "node_affinity"):
        if (rules := getattr(spec.affinity, name)).preferred:
            remaining = tuple(sorted(rules.preferred, key=_WEIGHT_KEY, reverse=True)[1:])
            changed = {name: replace(rules, preferred=remaining)}
            return pod.with_spec(affinity=replace(spec.affinity, **changed))
    spreads = list(spec.topology_spread_constraints)
    for i, spread in enumerate(spreads):
        if spread.when_unsatisfiable == "ScheduleAnyway":
            spreads[i] = spreads[-1]  # Swap-remove, to keep Karpenter's removal order.
            return pod.with_spec(topology_spread_constraints=tuple(spreads[:-1]))
    if has_soft_taints and _SOFT_TAINT_TOLERATION not in spec.tolerations:
        return pod.with_spec(tolerations=(*spec.tolerations, _SOFT_TAINT_TOLERATION))
    return None
