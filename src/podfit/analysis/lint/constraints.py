"""Iterators over a pod's scheduling constraints, with the field path of each."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from podfit.kube.model.affinity import PREFERRED, REQUIRED, PodAffinityTerm, SpreadConstraint
from podfit.kube.model.meta import FieldPath, Requirement
from podfit.kube.model.node import NodeSelectorTerm
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.selectors import build_equality_requirements
from podfit.scheduler.cache.pod_info import AffinityTerm

NODE_SELECTOR_PATH = ("spec", "nodeSelector")
REQUIRED_NODE_AFFINITY_PATH = ("spec", "affinity", "nodeAffinity", REQUIRED)
NODE_TERMS_PATH = (*REQUIRED_NODE_AFFINITY_PATH, "nodeSelectorTerms")


class NodeTerm(NamedTuple):
    path: FieldPath
    term: NodeSelectorTerm
    required: bool


class NodeRequirement(NamedTuple):
    """A requirement on node labels, from `nodeSelector` or node affinity."""

    path: FieldPath
    requirement: Requirement
    required: bool

    def get_field_path(self, *subpath: str | int) -> FieldPath:
        """Return the path of `subpath`, such as "key". A `nodeSelector` entry has no subfields."""
        return self.path if self.path[:2] == NODE_SELECTOR_PATH else (*self.path, *subpath)


class InterPodConstraint(Struct, frozen=True):
    """A pod affinity term, pod anti-affinity term or topology spread constraint."""

    path: FieldPath
    kind: Literal["affinity", "anti-affinity", "spread"]
    required: bool
    source: PodAffinityTerm | SpreadConstraint
    term: AffinityTerm


def get_required_terms(spec: PodSpec) -> tuple[NodeSelectorTerm, ...]:
    required = spec.affinity.node_affinity.required
    return required.node_selector_terms if required else ()


def iter_node_terms(spec: PodSpec) -> Iterator[NodeTerm]:
    for i, term in enumerate(get_required_terms(spec)):
        yield NodeTerm((*NODE_TERMS_PATH, i), term, required=True)
    for i, preferred in enumerate(spec.affinity.node_affinity.preferred):
        path = ("spec", "affinity", "nodeAffinity", PREFERRED, i, "preference")
        yield NodeTerm(path, preferred.preference, required=False)


def iter_node_requirements(spec: PodSpec) -> Iterator[NodeRequirement]:
    for requirement in build_equality_requirements(spec.node_selector):
        yield NodeRequirement((*NODE_SELECTOR_PATH, requirement.key), requirement, required=True)
    for path, term, required in iter_node_terms(spec):
        for i, requirement in enumerate(term.match_expressions):
            yield NodeRequirement((*path, "matchExpressions", i), requirement, required)


def is_exclusion(requirement: Requirement) -> bool:
    return requirement.operator in ("NotIn", "DoesNotExist")


def iter_spread_constraints(spec: PodSpec) -> Iterator[tuple[FieldPath, SpreadConstraint]]:
    for i, constraint in enumerate(spec.topology_spread_constraints):
        yield ("spec", "topologySpreadConstraints", i), constraint


def is_hard_constraint(constraint: SpreadConstraint) -> bool:
    return constraint.when_unsatisfiable == "DoNotSchedule"


def iter_pod_affinity_terms(pod: Pod) -> Iterator[InterPodConstraint]:
    affinity = pod.spec.affinity
    for field_name, rules in (
        ("podAffinity", affinity.pod_affinity),
        ("podAntiAffinity", affinity.pod_anti_affinity),
    ):
        terms_by_path: dict[FieldPath, PodAffinityTerm] = {
            (REQUIRED, i): term for i, term in enumerate(rules.required)
        }
        for i, preferred in enumerate(rules.preferred):
            terms_by_path[PREFERRED, i, "podAffinityTerm"] = preferred.pod_affinity_term
        for path, term in terms_by_path.items():
            yield InterPodConstraint(
                ("spec", "affinity", field_name, *path),
                "affinity" if field_name == "podAffinity" else "anti-affinity",
                path[0] == REQUIRED,
                term,
                AffinityTerm.from_spec(term, pod.namespace),
            )


def iter_inter_pod_constraints(pod: Pod) -> Iterator[InterPodConstraint]:
    yield from iter_pod_affinity_terms(pod)
    for path, constraint in iter_spread_constraints(pod.spec):
        equivalent_term = PodAffinityTerm(constraint.label_selector, constraint.topology_key)
        term = AffinityTerm.from_spec(equivalent_term, pod.namespace)
        yield InterPodConstraint(path, "spread", is_hard_constraint(constraint), constraint, term)
