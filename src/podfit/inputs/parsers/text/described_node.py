"""Parses `kubectl describe node`, which gives the full node and the requests of its pods."""

import re

from podfit.errors import InputError
from podfit.inputs.cluster_part import NodeAllocation
from podfit.inputs.parsers.text import describe_layout, notation
from podfit.inputs.parsers.text.describe_layout import Entry, Fields
from podfit.kube.model.meta import Metadata
from podfit.kube.model.node import Node, NodeSpec, NodeStatus, SystemInfo
from podfit.kube.model.pod import Container, Pod, PodSpec, PodStatus, Resources
from podfit.kube.model.provenance import Provenance, UnknownField
from podfit.kube.quantity import parse_milli_units, to_scheduler_units

_TOTAL = re.compile(r"\(([0-9]{1,9}) in total\)")
_POD_ROW_PROVENANCE = Provenance.from_unknown_fields(
    UnknownField.UID, UnknownField.AFFINITY, UnknownField.LABELS
)


def parse_node(fields: Fields) -> tuple[Node, NodeAllocation]:
    # A user who may not list pods gets "Pods: not authorized" in place of the last sections.
    if "Allocated resources" not in fields and "Pods" not in fields:
        raise describe_layout.build_truncation_error(fields)
    if "cpu" in fields or "memory" in fields:
        raise describe_layout.build_indentation_error(fields["Name"])
    if "Labels" not in fields or "Taints" not in fields:
        raise describe_layout.build_truncation_error(fields)
    labels, taints = fields["Labels"], fields["Taints"]
    node = Node(
        metadata=Metadata(
            fields["Name"].value,
            labels=notation.parse_labels(labels.list_values(), labels.line),
            provenance=Provenance.from_unknown_fields(UnknownField.UID),
        ),
        spec=NodeSpec(
            tuple(notation.parse_taint(text, taints.line) for text in taints.list_values()),
            fields["Unschedulable"].value.lower() == "true",
        ),
        status=NodeStatus(
            fields["Allocatable"].parse_quantities(),
            fields["Capacity"].parse_quantities(),
            node_info=_parse_system_info(fields["System Info"]),
        ),
    )
    totals = {
        cells[0]: to_scheduler_units(
            cells[0], parse_milli_units(notation.parse_quantity(cells[1], line))
        )
        for line, cells in _parse_rows(fields["Allocated resources"], 3)
    }
    unlisted = node.allocatable.keys() - totals.keys() - {"pods"}
    if unlisted and "Events" not in fields and "Pods" not in fields:
        raise describe_layout.build_truncation_error(fields)
    return node, NodeAllocation(_parse_pods(fields["Non-terminated Pods"], node.name), totals)


def _parse_system_info(section: Entry) -> SystemInfo:
    lines = (text.partition(":") for _, text in section.nested_lines)
    versions = (value.strip() for key, _, value in lines if key.strip() == "Kubelet Version")
    return SystemInfo(next(versions, ""))


def _parse_rows(table: Entry, min_cells: int) -> list[tuple[int, list[str]]]:
    """Return the line number and cells of each row below the header, without percentages."""
    rows: list[tuple[int, list[str]]] = []
    in_body = False
    for line, text in table.nested_lines:
        cells = [cell for cell in text.split() if not cell.startswith("(")]
        if in_body and len(cells) < min_cells:
            cause = "this row is cut off or wrapped; save the description with > FILE"
            raise InputError(cause, line=line)
        rows += [(line, cells)] * in_body
        in_body = in_body or text.lstrip().startswith("--")
    return rows


def _parse_pods(table: Entry, node_name: str) -> list[Pod]:
    rows = _parse_rows(table, 6)
    if (total := _TOTAL.match(table.value)) and int(total[1]) != len(rows):
        cause = f"this lists {len(rows)} of the node's {total[1]} pods; copy it again, whole"
        raise InputError(cause, line=table.line)
    pods = []
    for line, (namespace, name, cpu, _, memory, *_) in rows:
        amounts = {
            "cpu": notation.parse_quantity(cpu, line),
            "memory": notation.parse_quantity(memory, line),
        }
        requested = Resources(
            {resource: amount for resource, amount in amounts.items() if amount != "0"}
        )
        pods.append(
            Pod(
                metadata=Metadata(name, namespace=namespace, provenance=_POD_ROW_PROVENANCE),
                spec=PodSpec((Container(resources=requested),), node_name=node_name, priority=0),
                status=PodStatus("Running"),
            )
        )
    return pods
