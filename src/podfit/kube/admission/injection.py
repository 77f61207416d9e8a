"""Fields that webhooks and platforms inject into pods, inferred from a running pod."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from podfit.kube.admission import defaults, security_injection
from podfit.kube.model.affinity import (
    NO_AFFINITY,
    Affinity,
    NodeAffinity,
    PodAffinity,
    PodAffinityTerm,
    SpreadConstraint,
)
from podfit.kube.model.meta import EMPTY, FieldPath, Labels
from podfit.kube.model.node import NodeSelector, NodeSelectorTerm
from podfit.kube.model.pod import Container, Pod, PodSpec, Resources
from podfit.kube.workloads.controllers import is_daemon_pod

T = TypeVar("T")
_Rule = TypeVar("_Rule", PodAffinityTerm, SpreadConstraint)
_EMPTY_SPEC = PodSpec()
_NAME_FIELDS = ("scheduler_name", "priority_class_name", "runtime_class_name")


class Injection(Struct, frozen=True):
    """The fields that a running pod has and its template lacks."""

    spec: PodSpec = _EMPTY_SPEC
    labels: Labels = EMPTY
    resources: Mapping[str, Resources] = EMPTY
    """Resources injected into the template's own containers, by container name."""
    security_contexts: security_injection.InjectedContexts = field(default_factory=dict)

    def with_sidecars(self, sidecars: Iterable[Container]) -> "Injection":
        spec = self.spec
        for sidecar in sidecars:
            name = "init_containers" if sidecar.is_sidecar else "containers"
            spec = replace(spec, **{name: (*getattr(spec, name), sidecar)})
        return replace(self, spec=spec)

    def apply_to(self, pod: Pod) -> Pod:
        """Return `pod` with the injected fields appended, so that template paths remain valid."""
        if self == NO_INJECTION:
            return pod
        spec, added = pod.spec, self.spec
        container_names = {container.name for _, container in spec.iter_containers()}
        spread_keys = {
            (c.topology_key, c.when_unsatisfiable) for c in spec.topology_spread_constraints
        }
        spreads = (
            constraint
            for constraint in added.topology_spread_constraints
            if (constraint.topology_key, constraint.when_unsatisfiable) not in spread_keys
        )
        unset_fields = (
            name for name in _NAME_FIELDS if getattr(spec, name) == getattr(_EMPTY_SPEC, name)
        )
        pod = defaults.map_containers(pod, self._inject_resources)
        pod = security_injection.apply_contexts(pod, self.security_contexts)
        return pod.with_metadata(labels={**self.labels, **pod.labels}).with_spec(
            containers=pod.spec.containers + _exclude_containers(added.containers, container_names),
            init_containers=pod.spec.init_containers
            + _exclude_containers(added.init_containers, container_names),
            node_selector={**added.node_selector, **spec.node_selector},
            tolerations=spec.tolerations + _exclude_items(added.tolerations, spec.tolerations),
            affinity=_merge_affinity(spec.affinity, added.affinity),
            topology_spread_constraints=(*spec.topology_spread_constraints, *spreads),
            **{name: getattr(added, name) for name in unset_fields},
        )

    def _inject_resources(self, _: FieldPath, container: Container) -> Container:
        if not (added := self.resources.get(container.name)):
            return container
        declared = container.resources
        declared_names = declared.requests.keys() | declared.limits.keys()
        requests = {
            name: amount for name, amount in added.requests.items() if name not in declared_names
        }
        limits = {
            name: amount for name, amount in added.limits.items() if name not in declared_names
        }
        resources = replace(
            declared,
            requests={**requests, **declared.requests},
            limits={**limits, **declared.limits},
        )
        return replace(container, resources=resources)


NO_INJECTION = Injection()


def infer_injected_containers(running_pod: Pod, template: PodSpec) -> Injection:
    """Return only the containers that `running_pod` adds to `template`.

    This is for a pod of an earlier template, from which any other difference could come.
    """
    names = {container.name for _, container in template.iter_containers()}
    if all(container.name not in names for container in running_pod.spec.containers):
        return NO_INJECTION  # No container is shared, so they were renamed.
    return Injection(
        PodSpec(
            containers=_exclude_containers(running_pod.spec.containers, names),
            init_containers=_exclude_containers(running_pod.spec.init_containers, names),
        )
    )


def infer_injection(running_pod: Pod, expected_pod: Pod) -> Injection:
    """Return what `running_pod` adds to `expected_pod`, which is its template after admission."""
    actual_spec, expected_spec = running_pod.spec, expected_pod.spec
    spreads = actual_spec.topology_spread_constraints[
        len(expected_spec.topology_spread_constraints) :
    ]
    unset_fields = (
        name for name in _NAME_FIELDS if getattr(expected_spec, name) == getattr(_EMPTY_SPEC, name)
    )
    spec = replace(
        infer_injected_containers(running_pod, expected_spec).spec,
        node_selector=_exclude_keys(actual_spec.node_selector, expected_spec.node_selector),
        tolerations=_exclude_items(actual_spec.tolerations, expected_spec.tolerations),
        affinity=_find_injected_affinity(running_pod, expected_spec.affinity),
        topology_spread_constraints=tuple(map(_unmerge_label_keys, spreads)),
        **{name: getattr(actual_spec, name) for name in unset_fields},
    )
    return Injection(
        spec,
        _exclude_keys(running_pod.labels, expected_pod.labels),
        _find_injected_resources(actual_spec, expected_spec),
        security_injection.infer_contexts(actual_spec, expected_spec),
    )


def _find_injected_resources(actual_spec: PodSpec, expected_spec: PodSpec) -> dict[str, Resources]:
    requests_by_container = {
        container.name: container.resources.requests
        for _, container in expected_spec.iter_containers()
    }
    return {
        container.name: Resources(requests, _exclude_keys(container.resources.limits, declared))
        for _, container in actual_spec.iter_containers()
        if (declared := requests_by_container.get(container.name)) is not None
        and (requests := _exclude_keys(container.resources.requests, declared))
    }


def _find_injected_affinity(running_pod: Pod, expected: Affinity) -> Affinity:
    """Compare pod affinity by index: webhooks append terms, and merging label keys alters them."""

    def get_appended_terms(actual_terms: PodAffinity, declared_terms: PodAffinity) -> PodAffinity:
        return PodAffinity(
            actual_terms.required[len(declared_terms.required) :],
            actual_terms.preferred[len(declared_terms.preferred) :],
        )

    actual = unmerge_affinity_label_keys(running_pod.spec.affinity)
    required = None if is_daemon_pod(running_pod) else actual.node_affinity.required
    if required and (declared := expected.node_affinity.required):
        declared_expressions = [
            expression
            for term in declared.node_selector_terms
            for expression in term.match_expressions
        ]
        injected_expressions = (
            _exclude_items(term.match_expressions, declared_expressions)
            for term in required.node_selector_terms
        )
        terms = tuple(
            NodeSelectorTerm(expressions) for expressions in dict.fromkeys(injected_expressions)
        )
        required = NodeSelector(terms) if any(term.match_expressions for term in terms) else None
    return Affinity(
        NodeAffinity(
            required,
            _exclude_items(actual.node_affinity.preferred, expected.node_affinity.preferred),
        ),
        get_appended_terms(actual.pod_affinity, expected.pod_affinity),
        get_appended_terms(actual.pod_anti_affinity, expected.pod_anti_affinity),
    )


def _merge_affinity(declared: Affinity, added: Affinity) -> Affinity:
    def concatenate_terms(first: PodAffinity, second: PodAffinity) -> PodAffinity:
        return PodAffinity(first.required + second.required, first.preferred + second.preferred)

    if added == NO_AFFINITY:
        return declared
    declared_selector, added_selector = (
        declared.node_affinity.required,
        added.node_affinity.required,
    )
    required = declared_selector or added_selector
    # Terms are ORed, and one term of each selector must match.
    if declared_selector and added_selector:
        required = NodeSelector(
            tuple(
                replace(
                    term, match_expressions=term.match_expressions + added_term.match_expressions
                )
                for added_term in added_selector.node_selector_terms
                for term in declared_selector.node_selector_terms
            )
        )
    return Affinity(
        NodeAffinity(required, declared.node_affinity.preferred + added.node_affinity.preferred),
        concatenate_terms(declared.pod_affinity, added.pod_affinity),
        concatenate_terms(declared.pod_anti_affinity, added.pod_anti_affinity),
    )


def unmerge_spec_label_keys(spec: PodSpec) -> PodSpec:
    """Return a running pod's `spec` without the expressions merged from its label keys."""
    spreads = tuple(map(_unmerge_label_keys, spec.topology_spread_constraints))
    affinity = unmerge_affinity_label_keys(spec.affinity)
    return replace(spec, affinity=affinity, topology_spread_constraints=spreads)


def unmerge_affinity_label_keys(affinity: Affinity) -> Affinity:
    """Return a running pod's `affinity` without the expressions merged from its label keys."""

    def unmerge_terms(rules: PodAffinity) -> PodAffinity:
        return PodAffinity(
            tuple(map(_unmerge_label_keys, rules.required)),
            tuple(
                replace(p, pod_affinity_term=_unmerge_label_keys(p.pod_affinity_term))
                for p in rules.preferred
            ),
        )

    return Affinity(
        affinity.node_affinity,
        unmerge_terms(affinity.pod_affinity),
        unmerge_terms(affinity.pod_anti_affinity),
    )


def _unmerge_label_keys(rule: _Rule) -> _Rule:
    """Remove the expressions for `rule`'s label keys, which the API server will merge again."""
    keys = set(rule.match_label_keys)
    if isinstance(rule, PodAffinityTerm):
        keys.update(rule.mismatch_label_keys)
    if not keys or not (selector := rule.label_selector):
        return rule
    expressions = tuple(
        expression for expression in selector.match_expressions if expression.key not in keys
    )
    return replace(rule, label_selector=replace(selector, match_expressions=expressions))


def _exclude_containers(containers: Sequence[Container], names: set[str]) -> tuple[Container, ...]:
    return tuple(container for container in containers if container.name not in names)


def _exclude_items(items: Sequence[T], excluded: Sequence[T]) -> tuple[T, ...]:
    return tuple(item for item in items if item not in excluded)


def _exclude_keys(mapping: Mapping[str, T], excluded: Mapping[str, object]) -> dict[str, T]:
    return {key: value for key, value in mapping.items() if key not in excluded}
