"""Comparison of podfit's public API results with recorded scheduler answers."""

import json
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import podfit
from conformance.corpus import Answer, Case, Preemption
from conformance.objects import Object, as_list, get_qualified_name

_DECODE_ERROR_TEXT = "cannot be handled as a Pod"


@dataclass(frozen=True)
class Check:
    """The expected and actual values of one aspect of one pod's result."""

    case: str
    pod: str
    aspect: str
    expected: object
    actual: object

    @property
    def is_match(self) -> bool:
        return self.expected == self.actual

    def __str__(self) -> str:
        return (
            f"{self.case}, pod {self.pod}: {self.aspect}\n"
            f"  scheduler: {self.expected}\n"
            f"  podfit:    {self.actual}"
        )


def check_case(case: Case) -> Iterator[Check]:
    cluster = load_cluster(case.cluster, case.version)
    for query in case.queries:
        pod, answer = query["pod"], query["answer"]
        try:
            actual = _compute_actual_aspects(pod, cluster)
        except podfit.InputError as error:
            # An InputError is correct only if the API server could not decode the pod either.
            is_undecodable = _DECODE_ERROR_TEXT in answer.get("invalid", "")
            actual = {"verdict": "invalid" if is_undecodable else repr(error)}
        for aspect, expected in _get_expected_aspects(answer).items():
            yield Check(case.name, get_qualified_name(pod), aspect, expected, actual.get(aspect))


def load_cluster(objects: list[Object], version: str | None = None) -> podfit.Cluster:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "cluster.json")
        path.write_text(json.dumps(as_list(objects)))
        return podfit.load(path, complete=True, kubernetes_version=version)


def _get_expected_aspects(answer: Answer) -> dict[str, object]:
    """Return only what the scheduler reported; it does not score a single feasible node."""
    if "invalid" in answer:
        return {"verdict": "invalid"}
    if "gated" in answer:
        return {"verdict": "gated"}
    verdict = "fits" if answer["feasible"] else "preempts" if answer["preemption"] else "pending"
    required = {"verdict": verdict, "nodes": answer["feasible"], "reasons": answer["failed"]}
    optional = {
        "event": answer["event"],
        "scores": {node: _drop_zero_scores(scores) for node, scores in answer["scores"].items()},
        "victims": answer["preemption"],
    }
    return {**required, **{aspect: value for aspect, value in optional.items() if value}}


def _compute_actual_aspects(pod: Object, cluster: podfit.Cluster) -> dict[str, object]:
    result = podfit.explain(pod, cluster, fixes=False)
    rejected_nodes: dict[str, set[str]] = {}
    for reason in result.blocked:
        rejected_nodes.setdefault(reason.plugin, set()).update(reason.nodes)
    preemption = result.preemption
    return {
        "verdict": result.verdict,
        "nodes": sorted(fit.node for fit in result.fits),
        "reasons": {plugin: sorted(nodes) for plugin, nodes in rejected_nodes.items()},
        "event": result.event,
        "scores": dict(sorted((fit.node, _drop_zero_scores(fit.scores)) for fit in result.fits)),
        "victims": Preemption(node=preemption.node, victims=sorted(preemption.victims))
        if preemption
        else None,
    }


def _drop_zero_scores(scores: Mapping[str, int]) -> dict[str, int]:
    """Drop zeros, because a skipped plugin and a zero score rank nodes identically."""
    return {plugin: score for plugin, score in sorted(scores.items()) if score}
