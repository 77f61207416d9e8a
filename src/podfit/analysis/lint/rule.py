"""The `Rule` and `Problem` types, and the `rule` decorator."""

from collections.abc import Callable, Iterable
from dataclasses import field
from inspect import cleandoc
from typing import Literal

from msgspec import Struct

from podfit.kube.model.meta import FieldPath
from podfit.results.lint import Severity

Basis = Literal["manifest", "values", "pod", "nodes", "budget", "pool"]


class Problem(Struct, frozen=True):
    """A finding without the fields that come from its rule and its manifest."""

    path: FieldPath
    """The path relative to the pod, unless the rule's `basis` is "manifest"."""
    message: str
    help: str
    severity: Severity | None = None
    """An override, for a problem that is less severe than its rule."""
    lint_only: bool = False
    """True if `lint` reports the problem and `explain` omits it."""
    line: int | None = None
    """The line number, for a problem that `path` cannot locate."""


CheckFunction = Callable[..., Iterable[Problem]]
"""A function of a `LintTarget`, a `BudgetTarget`, or a NodePool and a cluster; see `Rule.basis`."""


class Rule(Struct, frozen=True):
    name: str
    severity: Severity
    """The highest severity of the rule's findings."""
    title: str
    explanation: str
    """Paragraphs of Markdown, with no markup but `code`."""
    basis: Basis
    """The rule's input: the raw manifest or raw values, which may be invalid; the admitted pod;
    that pod and the cluster's nodes; a PodDisruptionBudget; or a NodePool.
    """
    check: CheckFunction = field(repr=False)


def rule(
    name: str, severity: Severity, title: str, basis: Basis = "pod"
) -> Callable[[CheckFunction], Rule]:
    """Return a decorator that builds a `Rule`, with the function's docstring as `explanation`."""

    def build_rule(check: CheckFunction) -> Rule:
        paragraphs = cleandoc(check.__doc__ or "").split("\n\n")
        explanation = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
        return Rule(name, severity, title, explanation, basis, check)

    return build_rule
