"""The result of `podfit lint`. The JSON report has the same fields."""

from dataclasses import dataclass
from typing import Literal

from podfit.kube.store.missing_inputs import Unchecked

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    message: str
    file: str | None = None
    line: int | None = None
    help: str = ""


@dataclass(frozen=True)
class LintReport:
    findings: list[Finding]
    """In the order of the files, and within an object by line."""
    unchecked: list[Unchecked]
    workloads: list[str]
    """Each pod and workload that was reviewed, as Kind/namespace/name."""
    rules: list[str]
    """The names of the rules that were run."""
    nodes: int
    """The number of nodes that the workloads were checked against."""
    ignored: int
    """The number of findings that a flag or an annotation suppressed."""
