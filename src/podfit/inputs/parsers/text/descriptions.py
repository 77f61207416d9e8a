"""Parses `kubectl describe` output for any number of nodes and pods."""

from collections.abc import Iterator

from podfit.inputs.cluster_part import ClusterPart, DetailLevel
from podfit.inputs.discovery.unrecognized import SkippedInputCollector, WrongInputTypeError
from podfit.inputs.parsers.text import describe_layout, described_node, described_pod, notation
from podfit.kube.store.coverage import SkippedInput
from podfit.manifest.source_file import SourceFile

# The sections whose values can have several lines, and the headings that can come after them.
_MULTILINE_SECTIONS = ("Init Containers", "Containers", "Ephemeral Containers", "Volumes", "Events")
_HEADINGS = (
    *_MULTILINE_SECTIONS,
    *("Name", "Readiness Gates", "Conditions", "QoS Class", "Node-Selectors", "Tolerations"),
)


def _skip_continuation_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield numbered lines, except unindented continuation lines, which would end their section."""
    section_indent, section, has_nested_lines = None, "", False
    for line_number, line in notation.iter_numbered_lines(text):
        indent = len(line) - len(line.lstrip())
        section_indent = indent if section_indent is None else section_indent
        key = line.lstrip().partition(":")[0]
        if indent > section_indent:
            has_nested_lines = True
        elif section in _MULTILINE_SECTIONS and has_nested_lines and key not in _HEADINGS:
            continue
        else:
            section_indent, section, has_nested_lines = indent, key, False
        yield line_number, line


def parse_descriptions(text: SourceFile, skipped: SkippedInputCollector) -> ClusterPart:
    blocks: list[list[describe_layout.Entry]] = []
    for entry in describe_layout.iter_entries(_skip_continuation_lines(text.content)):
        if entry.key == "Name" or not blocks:
            blocks.append([])
        blocks[-1].append(entry)
    part = ClusterPart([], DetailLevel.DESCRIBED)
    skipped_ranges: list[tuple[int, int]] = []
    for fields in map(describe_layout.Fields, blocks):
        if not fields["Name"].value or len(fields) < 3:
            raise describe_layout.build_truncation_error(fields)
        if "Roles" in fields or "Unschedulable" in fields:
            node, allocation = described_node.parse_node(fields)
            part.objects.append(node)
            part.allocations[node.name] = allocation
        elif "Node" in fields or "Priority" in fields:
            part.objects.append(described_pod.parse_pod(fields))
        else:
            skipped_ranges.append((fields["Name"].line, fields.last_line))
    if not part.objects:
        cause = "podfit reads only descriptions of nodes and pods; get this with -o yaml"
        raise WrongInputTypeError(cause, line=skipped_ranges[0][0] if skipped_ranges else None)
    skipped.inputs += (SkippedInput(text.file, lines) for lines in skipped_ranges)
    return part
