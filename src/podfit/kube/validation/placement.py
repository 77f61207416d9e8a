"""Validation of node selection, tolerations, scheduling gates and class names."""

from collections.abc import Iterator

from podfit.kube.model.affinity import PREFERRED, REQUIRED, NodeAffinity
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.node import TAINT_EFFECTS, NodeSelectorTerm
from podfit.kube.model.pod import PodSpec, Toleration
from podfit.kube.validation import syntax
from podfit.kube.validation.field_error import FieldError
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version

_NODE_OPERATORS = (*syntax.SET_OPERATORS, "Gt", "Lt")
_EFFECTS = ("", *TAINT_EFFECTS)


def validate_placement(spec: PodSpec, version: Version) -> Iterator[FieldError]:
    yield from syntax.validate_labels(spec.node_selector, ("spec", "nodeSelector"))
    yield from _validate_node_affinity(spec.affinity.node_affinity, version)
    for i, toleration in enumerate(spec.tolerations):
        yield from _validate_toleration(toleration, ("spec", "tolerations", i))
    yield from _validate_scheduling_gates(spec)
    for field, name in (
        ("nodeName", spec.node_name or None),
        ("priorityClassName", spec.priority_class_name or None),
        ("runtimeClassName", spec.runtime_class_name),
    ):
        if name is not None:
            yield from syntax.validate_name(name, ("spec", field))


def _validate_node_affinity(affinity: NodeAffinity, version: Version) -> Iterator[FieldError]:
    path: FieldPath = "spec", "affinity", "nodeAffinity"
    if affinity.required:
        terms, field_path = (
            affinity.required.node_selector_terms,
            (*path, REQUIRED, "nodeSelectorTerms"),
        )
        if not terms:
            yield FieldError(field_path, "needs at least one term")
        allow_any_value = not version.has_feature(Feature.AFFINITY_VALUES_VALIDATED)
        for i, term in enumerate(terms):
            yield from _validate_node_selector_term(
                term, (*field_path, i), allow_any_value=allow_any_value
            )
    for i, preferred in enumerate(affinity.preferred):
        field_path = (*path, PREFERRED, i)
        yield from syntax.validate_weight(preferred.weight, field_path)
        yield from _validate_node_selector_term(
            preferred.preference, (*field_path, "preference"), allow_any_value=True
        )


def _validate_node_selector_term(
    term: NodeSelectorTerm, path: FieldPath, *, allow_any_value: bool
) -> Iterator[FieldError]:
    for i, expression in enumerate(term.match_expressions):
        field_path = (*path, "matchExpressions", i)
        yield from syntax.validate_requirement(
            expression, field_path, _NODE_OPERATORS, allow_any_value=allow_any_value
        )
    for i, field in enumerate(term.match_fields):
        field_path = (*path, "matchFields", i)
        yield from syntax.validate_choice(field.key, ["metadata.name"], (*field_path, "key"))
        yield from syntax.validate_choice(
            field.operator, ["In", "NotIn"], (*field_path, "operator")
        )
        if len(field.values) == 1:
            yield from syntax.validate_name(field.values[0], (*field_path, "values", 0))
        else:
            yield FieldError(
                (*field_path, "values"), "takes exactly one value", "Write one term per node."
            )


def _validate_toleration(toleration: Toleration, path: FieldPath) -> Iterator[FieldError]:
    operator = toleration.operator
    yield from syntax.validate_choice(operator, ["", "Equal", "Exists"], (*path, "operator"))
    yield from syntax.validate_choice(toleration.effect, _EFFECTS, (*path, "effect"))
    if toleration.key:
        yield from syntax.validate_label_key(toleration.key, (*path, "key"))
    elif operator != "Exists":
        yield FieldError((*path, "operator"), "must be Exists when there is no key")
    if operator != "Exists":
        yield from syntax.validate_label_value(toleration.value, (*path, "value"))
    elif toleration.value:
        yield FieldError(
            (*path, "operator"), "Exists takes no value", "Write Equal, or drop the value."
        )
    if toleration.toleration_seconds is not None and toleration.effect != "NoExecute":
        yield FieldError((*path, "effect"), "must be NoExecute when tolerationSeconds is set")


def _validate_scheduling_gates(spec: PodSpec) -> Iterator[FieldError]:
    gates = [(("spec", "schedulingGates", i), g.name) for i, g in enumerate(spec.scheduling_gates)]
    yield from syntax.validate_unique(gates, "gate")
    for path, name in gates:
        yield from syntax.validate_label_key(name, path)
    if gates and spec.node_name:
        yield FieldError(("spec", "nodeName"), "cannot be set while the pod has scheduling gates")
