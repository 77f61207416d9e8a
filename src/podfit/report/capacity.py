"""The text and JSON reports of `podfit capacity`."""

from collections.abc import Sequence

from podfit.formatting import pluralize
from podfit.kube.store.coverage import Coverage
from podfit.report import capacity_text, json_output
from podfit.report.coverage import write_unchecked
from podfit.report.writer import TextWriter, escape_control_characters
from podfit.results.capacity import Capacity, Group

_MAX_GROUPS, _BAR_WIDTH = 40, 20
# The bar's characters for DaemonSet requests, other requests, and free capacity.
_UNICODE_GLYPHS, _ASCII_GLYPHS = "▒█·", "=#."


def write_capacity(writer: TextWriter, result: Capacity, *, supports_unicode: bool = True) -> None:
    text, style = capacity_text.format_headline(result)
    writer.write_text(text, style="bold" if style == "plain" else style)
    if result.pod:
        text, style = capacity_text.format_headroom(result.pod)
        writer.write_text(text, style=style)
        for sentence in capacity_text.iter_headroom_notes(result.pod):
            writer.write_text(sentence)
    _write_free_capacity(writer, result)
    _write_groups(writer, result, _UNICODE_GLYPHS if supports_unicode else _ASCII_GLYPHS)
    if rows := capacity_text.build_requester_rows(result.total):
        writer.write_heading("Who requests most")
        _write_table(writer, rows)
    if result.pools:
        writer.write_heading("Room to grow")
        indent = min(max(len(pool.name) for pool in result.pools), 24) + 4
        for pool in result.pools:
            writer.write_text(
                capacity_text.format_pool_headroom(pool), indent, label=f"  {pool.name}"
            )
    write_unchecked(writer, result.unchecked)


def encode_json(result: Capacity, coverage: Coverage) -> str:
    return json_output.encode_cluster_document(coverage, **json_output.serialize_fields(result))


def _write_free_capacity(writer: TextWriter, result: Capacity) -> None:
    if not ((rows := capacity_text.build_free_capacity_rows(result.total)) and result.yardstick):
        return
    writer.write_heading("Free room")
    writer.write_text(capacity_text.format_reference_pod(result.yardstick), 2)
    writer.write_blank_line()
    _write_table(writer, rows)
    writer.write_blank_line()
    writer.write_text(capacity_text.format_largest_pod(result.total), 15, label="  Largest pod")


def _write_groups(writer: TextWriter, result: Capacity, glyphs: str) -> None:
    visible_groups = result.groups[:_MAX_GROUPS]
    indent = max(
        len(escape_control_characters(capacity_text.format_resource_name(resource)))
        for resource in result.total.allocatable
    )
    indent = max(indent, len("largest pod")) + 4
    for group in visible_groups:
        writer.write_heading(
            f"{capacity_text.format_group_name(group, result)}: "
            f"{capacity_text.format_group_size(group)}"
        )
        for resource in group.allocatable:
            name = f"  {capacity_text.format_resource_name(resource)}".ljust(indent)
            writer.write_verbatim([name + _format_usage_bar(group, resource, glyphs)])
        writer.write_text(capacity_text.format_largest_pod(group), indent, label="  largest pod")
        if result.pod:
            writer.write_text(
                capacity_text.format_group_headroom(group, result.pod), indent, label="  more pods"
            )
    writer.write_blank_line()
    if omitted_count := len(result.groups) - len(visible_groups):
        writer.write_text(
            f"And {pluralize(omitted_count, 'more group')}: -o json has them all.", style="dim"
        )
    if any(group.daemon_sets for group in visible_groups):
        legend = (
            f"{glyphs[0]} DaemonSets and static pods   {glyphs[1]} other pods   {glyphs[2]} free"
        )
        writer.write_verbatim([legend], style="dim")


def _format_usage_bar(group: Group, resource: str, glyphs: str) -> str:
    allocatable, requested = group.allocatable[resource], group.requested[resource]
    usage_text = capacity_text.format_usage(resource, requested, allocatable)
    if not allocatable or requested is None:
        return usage_text
    daemon_set_amount = group.daemon_sets[resource] if group.daemon_sets else 0
    filled_width, daemon_set_width = (
        min(round(_BAR_WIDTH * amount / allocatable), _BAR_WIDTH)
        for amount in (requested, daemon_set_amount)
    )
    bar = (glyphs[0] * daemon_set_width + glyphs[1] * (filled_width - daemon_set_width)).ljust(
        _BAR_WIDTH, glyphs[2]
    )
    share = (
        f", DaemonSets {capacity_text.format_percent(daemon_set_amount, allocatable)}"
        if daemon_set_amount
        else ""
    )
    return f"{bar} {capacity_text.format_percent(requested, allocatable):>4}  {usage_text}{share}"


def _write_table(writer: TextWriter, rows: Sequence[Sequence[str]]) -> None:
    """Write `rows`, headings first. Columns beyond `writer.width` continue in a table below."""
    widths = [
        max(len(escape_control_characters(cell)) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    remaining_columns = list(range(1, len(widths)))
    while remaining_columns:
        columns = [0, remaining_columns.pop(0)]
        while (
            remaining_columns
            and sum(widths[i] + 2 for i in (*columns, remaining_columns[0])) <= writer.width
        ):
            columns.append(remaining_columns.pop(0))
        lines = [
            "  ".join(escape_control_characters(row[i]).ljust(widths[i]) for i in columns).rstrip()
            for row in rows
        ]
        writer.write_verbatim(lines[:1], 2, style="dim")
        writer.write_verbatim(lines[1:], 2)
