"""The text that explains why a running pod is on its node."""

from collections.abc import Iterator

from podfit.formatting import capitalize_first, format_list, pluralize
from podfit.results.explain import Explanation, Placement, SpreadCounts

_NO_RESCHEDULING_NOTE = (
    "The scheduler chose from the cluster as it was then, and does not move a pod afterwards."
)
_SPREAD_SEMANTICS_NOTE = (
    "A topology spread evens out counts. It does not mean one pod to a node: "
    "only a required pod anti-affinity on kubernetes.io/hostname does that."
)
_MAX_DOMAINS = 6


def list_sections(result: Explanation) -> list[tuple[str, list[str]]]:
    """Return the non-empty sections as (heading, sentences) pairs."""
    if not (placement := result.placement):
        return []
    parts = (
        ("What pins it", _describe_constraints(placement, result.total_nodes)),
        ("If it were scheduled now", _describe_ranking(placement, result)),
        ("How its replicas are spread", _describe_spread(placement)),
    )
    return [(heading, lines) for heading, sentences in parts if (lines := list(sentences))]


def _describe_constraints(placement: Placement, node_count: int) -> Iterator[str]:
    for pin in placement.pins:
        subject = {"node-selector": "its nodeSelector ", "node-affinity": "its "}.get(pin.code, "")
        remaining_text = (
            ""
            if placement.ranking is None
            else f", which leaves {pin.nodes:,} of {node_count:,} nodes"
        )
        yield f"{capitalize_first(subject + pin.message)}{remaining_text}."
    if not placement.pins and not placement.sure:
        yield "The input shows nothing that pins it, but not everything could be checked."
    elif not placement.pins:
        yield "Nothing pins it: no nodeSelector, required affinity or volume rules out a node."


def _describe_ranking(placement: Placement, result: Explanation) -> Iterator[str]:
    if placement.ranking is None:
        return
    other_nodes = [fit.node for fit in placement.ranking if fit.node != result.node]
    if not other_nodes:
        yield "No other node would take it."
        return
    verb = "would" if placement.sure else "might"
    yield f"{pluralize(len(other_nodes), 'other node')} {verb} take it: {format_list(other_nodes)}."
    if placement.rank:
        score = placement.ranking[placement.rank - 1].score
        tied = sum(fit.score == score for fit in placement.ranking) - 1
        ties = f", tied with {pluralize(tied, 'other')}" if tied else ""
        best = placement.ranking[0]
        reason = f" {best.node} scores {best.score}, chiefly because it {placement.behind}."
        yield (
            f"Its own node ranks {placement.rank:,} of {len(placement.ranking):,}, "
            f"with a score of {score}{ties}.{reason if placement.behind else ''}"
        )
    if placement.rank != 1:
        yield _NO_RESCHEDULING_NOTE


def _describe_spread(placement: Placement) -> Iterator[str]:
    if placement.replicas_beside:
        yield (
            f"It shares its node with {format_list(placement.replicas_beside)}, "
            "of the same workload."
        )
    yield from map(_format_spread_constraint, placement.spreads)
    if placement.replicas_beside and not placement.spreads:
        yield "It has no topologySpreadConstraints, so the scheduler at most prefers to spread it."
    if placement.replicas_beside or placement.spreads:
        yield _SPREAD_SEMANTICS_NOTE


def _format_spread_constraint(spread: SpreadCounts) -> str:
    rule = "lets" if spread.required else "is only a preference (ScheduleAnyway), and tries to let"
    text = f"Its spread over {spread.key} {rule} the counts differ by at most {spread.max_skew}."
    if not (counts := spread.counts):
        return f"{text} No node that it may use has that label."
    low, high = min(counts.values()), max(counts.values())
    if spread.required and high - low > spread.max_skew:
        text += " That is checked only when a pod is placed, not when pods or nodes come and go."
    if len(counts) > _MAX_DOMAINS:
        return f"{text} The {len(counts):,} domains now have from {low:,} to {high:,} pods each."
    phrases = (f"{pods:,} in {domain}" for domain, pods in counts.items())
    return f"{text} The counts are now {format_list(phrases, limit=_MAX_DOMAINS)}."
