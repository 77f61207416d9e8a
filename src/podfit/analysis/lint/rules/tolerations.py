"""Rules on tolerations."""

from collections.abc import Iterator

from podfit.analysis.lint import constraints, labels
from podfit.analysis.lint.rule import Problem, rule
from podfit.analysis.lint.target import LintTarget
from podfit.formatting import pluralize
from podfit.kube import requests
from podfit.kube.model.meta import FieldPath
from podfit.kube.model.node import Taint
from podfit.kube.model.pod import Toleration
from podfit.kube.selectors import is_taint_tolerated, tolerates_taint
from podfit.kube.well_known import is_lifecycle_taint
from podfit.messages import lint as messages
from podfit.scheduler.cache import nodeset

# Taint categories that pods tolerate to permit those nodes, not to target them.
_PERMISSIVE_CATEGORIES = ("role", "capacity", "arch", "os")


def _iter_custom_tolerations(target: LintTarget) -> Iterator[tuple[FieldPath, Toleration]]:
    """Yield each toleration that has a key other than a lifecycle taint's, with its path."""
    for i, toleration in enumerate(target.declared_spec.tolerations):
        if toleration.key and not is_lifecycle_taint(toleration.key):
            yield ("spec", "tolerations", i), toleration


def _is_permissive_key(key: str) -> bool:
    return key == "CriticalAddonsOnly" or labels.classify_label(key) in _PERMISSIVE_CATEGORIES


def _targets_specific_nodes(target: LintTarget) -> bool:
    """Return True if any field of the pod directs it to particular nodes."""
    spec = target.pod.spec
    return (
        bool(spec.node_name or spec.resource_claims or spec.affinity.pod_affinity.required)
        or (bool(spec.runtime_class_name) and not target.has_all_nodes)
        or any(map(requests.is_extended_resource, requests.compute_pod_requests(target.pod)))
        or any(node_term.term.match_fields for node_term in constraints.iter_node_terms(spec))
        or any(
            labels.classify_label(c.requirement.key) not in ("os", "arch")
            for c in constraints.iter_node_requirements(spec)
        )
    )


@rule(
    "toleration-attracts-nothing",
    "warning",
    "A toleration without a selector for the tainted nodes",
)
def toleration_attracts_nothing(target: LintTarget) -> Iterator[Problem]:
    """A toleration allows a pod onto tainted nodes. It does not send it there: without a selector,
    an affinity or a request for a device, the pod lands on any other node as readily.

    It is a warning for a GPU or a `dedicated` taint, and otherwise a note. Tolerating the control
    plane, spot nodes, an architecture or a node's health is taken as meant, and so is anything
    that a DaemonSet tolerates.
    """
    if target.kind == "DaemonSet" or _targets_specific_nodes(target):
        return
    for path, toleration in _iter_custom_tolerations(target):
        category = labels.classify_label(toleration.key)
        if (
            _is_permissive_key(toleration.key)
            or labels.classify_label(toleration.value) == "capacity"
        ):
            continue
        other_nodes_text = messages.ANY_OTHER_NODE
        if target.has_all_nodes:
            taints = target.nodes.group_by_taint().items()
            tainted = nodeset.union(
                nodes for taint, nodes in taints if tolerates_taint(toleration, taint)
            )
            if not (untainted_nodes := target.eligible_nodes & ~tainted):
                continue
            other_nodes_text = messages.UNTAINTED_NODES.format(
                nodes=pluralize(nodeset.count_nodes(untainted_nodes), "node")
            )
        help_text = messages.SELECT_TAINTED_NODES
        if category == "gpu":
            help_text = messages.REQUEST_A_GPU
        is_minor = category != "gpu" and "dedicated" not in toleration.key
        yield Problem(
            path,
            messages.TOLERATION_DOES_NOT_ATTRACT.format(key=toleration.key, nodes=other_nodes_text),
            help_text,
            "note" if is_minor else None,
            lint_only=is_minor,
        )


def _has_similar_key(toleration: Toleration, taint: Taint) -> bool:
    equivalent_keys = (toleration.key, labels.LABEL_REPLACEMENTS.get(toleration.key))
    return taint.key in equivalent_keys or bool(
        labels.find_closest_match(toleration.key, [taint.key], 0.88)
    )


def _find_mismatched_field(toleration: Toleration, taint: Taint) -> str:
    if toleration.key != taint.key:
        return "key"
    return "effect" if toleration.effect not in ("", taint.effect) else "value"


@rule("toleration-matches-no-taint", "warning", "A toleration that matches no taint", "nodes")
def toleration_matches_no_taint(target: LintTarget) -> Iterator[Problem]:
    """The key, the value and the effect must all match, and without `operator: Exists` no value
    means the empty one.

    It is a warning where a node has a taint that is nearly the one tolerated, such as
    `control-plane` for `master`, and otherwise a note.
    """
    taints, tolerations = target.nodes.group_by_taint(), target.pod.spec.tolerations
    for path, toleration in _iter_custom_tolerations(target):
        if any(tolerates_taint(toleration, taint) for taint in taints):
            continue
        toleration_text = str(Taint(toleration.key, toleration.value, toleration.effect)).rstrip(
            ":"
        )
        similar_taints = [taint for taint in sorted(taints) if _has_similar_key(toleration, taint)]
        # dedicated=db beside a tolerated dedicated=web is another pool, not a typo.
        tolerated_keys = {
            taint.key for taint in similar_taints if is_taint_tolerated(taint, tolerations)
        }
        near_matches = [
            t
            for t in similar_taints
            if t.key not in tolerated_keys and taints[t] & target.selected_nodes
        ]
        if near_matches:
            taint = near_matches[0]
            value = f"value: {taint.value}" if taint.value else "operator: Exists"
            yield Problem(
                (*path, _find_mismatched_field(toleration, taint)),
                messages.TOLERATION_NEAR_MISS.format(
                    toleration=toleration_text,
                    taint=taint,
                    nodes=pluralize(nodeset.count_nodes(taints[taint]), "node"),
                ),
                messages.CORRECT_TOLERATION.format(key=taint.key, match=value, effect=taint.effect),
            )
        elif not similar_taints and not _is_permissive_key(toleration.key):
            message = messages.TOLERATION_UNUSED.format(toleration=toleration_text)
            help_text = messages.TAINT_RESERVED_NODES
            yield Problem(path, message, help_text, "note", lint_only=True)


RULES = (toleration_attracts_nothing, toleration_matches_no_taint)
