"""The report sections that list the feasible nodes and the rejected nodes."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from msgspec import Struct

from podfit.formatting import capitalize_first, pluralize
from podfit.report import node_groups
from podfit.report.writer import TextWriter, make_nonbreaking
from podfit.results.explain import Explanation
from podfit.results.nodes import NodeRejections, ReasonLine, RejectedGroup
from podfit.results.scheduling import Fit
from podfit.scheduler import registry

_MAX_FITS, _MAX_ROWS, _MAX_BRIEF_GROUPS = 5, 8, 3
_MORE_DETAIL_HINT = "To see single nodes, add --node NAME or --all-nodes."
_MAX_LABEL_WIDTH = 26
_HIDDEN_MARKER = make_nonbreaking("(not in the event)")


class NodeDetail(Struct, frozen=True):
    """The nodes to report individually."""

    all_nodes: bool = False
    only: Collection[str] = ()


def get_rule_heading(name: str) -> str:
    """Return the topic of the plugin `name`. Several plugins may share a topic."""
    return capitalize_first(plugin.topic) if (plugin := registry.find_plugin(name)) else name


class _TitledGroup(NamedTuple):
    heading: str
    nodes: RejectedGroup


def iter_node_names(result: Explanation) -> Iterator[str]:
    yield from (name for reason in result.blocked for name in reason.nodes)
    yield from (fit.node for fit in result.fits)


def find_result_domain(result: Explanation) -> str:
    return find_shared_domain(iter_node_names(result))


def find_shared_domain(names: Iterable[str]) -> str:
    """Return the DNS suffix that all `names` share, or "" if there is none."""
    domains = {name.partition(".")[2] for name in names}
    domain = domains.pop() if len(domains) == 1 else ""
    return f".{domain}" if domain[-1:].isalpha() else ""


def _compute_indent(labels: Iterable[str]) -> int:
    return min(max(map(len, labels), default=0), _MAX_LABEL_WIDTH) + 4


def _format_score_gap(fit: Fit, best: Fit) -> str:
    gaps = {plugin: score - fit.scores.get(plugin, 0) for plugin, score in best.scores.items()}
    parts = [
        f"{-gap:+} {plugin}"
        for plugin, gap in sorted(gaps.items(), key=lambda entry: -entry[1])
        if gap
    ]
    return ", ".join(map(make_nonbreaking, parts)) or "a tie"


def write_fits(writer: TextWriter, result: Explanation, detail: NodeDetail) -> None:
    ranking = (result.placement.ranking or []) if result.placement else result.fits
    fits = [fit for fit in ranking if fit.node in detail.only] if detail.only else ranking
    if not fits or len(ranking) < 2:
        return
    visible = fits if detail.all_nodes or detail.only else fits[:_MAX_FITS]
    if result.node:
        visible = [*visible, *(fit for fit in fits[len(visible) :] if fit.node == result.node)]
    best, domain = ranking[0], writer.omitted_domain
    labels = [fit.node.removesuffix(domain) for fit in visible]
    heading = "Where it can land" if result.verdict == "fits" else "Where it might land"
    writer.write_heading("How the nodes rank now" if result.node else heading)
    for label, fit in zip(labels, visible, strict=True):
        comment = "best" if fit == best else _format_score_gap(fit, best)
        if detail.only:
            comment = ", ".join(
                make_nonbreaking(f"{plugin} {score}") for plugin, score in fit.scores.items()
            )
        if fit.node == result.node:
            comment += f" {make_nonbreaking('(its node)')}"
        writer.write_text(
            f"score {fit.score}  {comment}",
            _compute_indent(labels),
            label=f"  {label}",
            hanging_indent=11,
        )
    if omitted_count := len(fits) - len(visible):
        writer.write_text(f"and {omitted_count:,} more (--all-nodes lists them)", 2, style="dim")


def _write_reasons(
    writer: TextWriter, labels: list[str], reasons: list[ReasonLine], indent: int
) -> None:
    pending_labels = [f"  {label}" for label in labels]
    for reason in reasons:
        text = f"{reason.text} {_HIDDEN_MARKER}" if reason.hidden else reason.text
        writer.write_text(
            text, indent, label=pending_labels.pop(0) if pending_labels else "", hanging_indent=2
        )
        if reason.background:
            # Names are not wrapped, so a long one reduces its paragraph's indent.
            max_indent = writer.width - max(
                map(len, reason.background.replace(writer.omitted_domain, "").split())
            )
            label = pending_labels.pop(0) if pending_labels else ""
            writer.write_text(
                reason.background, max(min(indent + 2, max_indent), 4), label=label, style="dim"
            )
    for label in pending_labels:
        writer.write_text("the same", indent, label=label, style="dim")


def _format_group_title(group: RejectedGroup) -> str:
    title = node_groups.format_group(group.summarize_nodes())
    return f"{title} (closest: {group.nodes[0]}):" if group.nodes[1:] else f"{title}:"


def _iter_titled_groups(result: Explanation, rejections: NodeRejections) -> Iterator[_TitledGroup]:
    """Yield the groups of target nodes with their headings, in report order."""
    for group in rejections.target_groups:
        heading = "More than one thing in the way" if group.codes[1:] else "One thing in the way"
        yield _TitledGroup("Why not elsewhere" if result.fits else heading, group)
    for group in rejections.volume_conflict_groups:
        yield _TitledGroup("Nodes that cannot reach its volume", group)


def _write_each_node(
    writer: TextWriter, groups: list[_TitledGroup], rejections: NodeRejections, detail: NodeDetail
) -> None:
    rows = [
        (titled.heading, [name.removesuffix(writer.omitted_domain) for name in names], reasons)
        for titled in groups
        for reasons, names in groupby(
            (name for name in titled.nodes.nodes if name in detail.only or not detail.only),
            rejections.list_reasons,
        )
    ]
    indent = _compute_indent(label for _, labels, _ in rows for label in labels)
    for heading, section in groupby(rows, itemgetter(0)):
        writer.write_heading(heading)
        for _, labels, reasons in section:
            _write_reasons(writer, labels, reasons, indent)


def _select_visible_groups(groups: list[_TitledGroup], limit: int) -> list[_TitledGroup]:
    """Return the first `limit` groups, and each later group that has a new reason code."""
    visible, seen_codes = [], set[str]()
    for i, titled in enumerate(groups):
        group_codes = set(titled.nodes.codes)
        if i < limit or group_codes - seen_codes:
            visible.append(titled)
        seen_codes |= group_codes
    return visible


def _write_omitted_count(
    writer: TextWriter, groups: list[_TitledGroup], visible: list[_TitledGroup]
) -> None:
    if omitted := sum(len(g.nodes.nodes) for g in groups) - sum(
        len(g.nodes.nodes) for g in visible
    ):
        writer.write_text(
            f"{pluralize(omitted, 'more node has', 'more nodes have')} reasons of the same kinds.",
            2,
        )


def write_rejections(writer: TextWriter, result: Explanation, detail: NodeDetail) -> None:
    if not (rejections := result.rejections) or not rejections.node_count:
        return
    groups = list(_iter_titled_groups(result, rejections))
    other_heading = (
        "Nodes that it is not meant for" if groups or not result.fits else "Why not elsewhere"
    )
    if rejections.node_count <= _MAX_ROWS or detail.all_nodes or detail.only:
        targets, other_nodes = rejections.summarize_targets(), rejections.other_nodes
        if other_nodes and other_nodes.unselected and targets.pools and not result.fits:
            writer.write_text(f"It is meant for {node_groups.format_group(targets)}.")
        groups += (_TitledGroup(other_heading, group) for group in rejections.other_groups)
        _write_each_node(writer, groups, rejections, detail)
        return
    visible = _select_visible_groups(groups, _MAX_ROWS)
    for heading, section in groupby(visible, attrgetter("heading")):
        writer.write_heading(heading)
        for _, group in section:
            writer.write_text(_format_group_title(group), 2)
            _write_reasons(writer, [], group.list_reasons(), 4)
    _write_omitted_count(writer, groups, visible)
    if rejections.other_nodes:
        writer.write_heading(other_heading)
        writer.write_text(node_groups.format_other_nodes(rejections.other_nodes), 2)
    writer.write_text(_MORE_DETAIL_HINT, 2, style="dim")


def write_brief_rejections(
    writer: TextWriter, result: Explanation, rejections: NodeRejections
) -> None:
    """Write each group with the reasons of its closest node, without headings or background."""
    groups = list(_iter_titled_groups(result, rejections))
    visible = _select_visible_groups(groups, _MAX_BRIEF_GROUPS)
    for _, group in visible:
        writer.write_text(_format_group_title(group), 2, hanging_indent=2)
        for reason in group.list_reasons():
            writer.write_text(reason.text, 4, hanging_indent=2)
    _write_omitted_count(writer, groups, visible)
    if groups and rejections.other_nodes:
        writer.write_text(
            node_groups.format_other_nodes(rejections.other_nodes), 2, hanging_indent=2, style="dim"
        )
