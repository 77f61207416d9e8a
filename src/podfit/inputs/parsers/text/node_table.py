"""Parses `kubectl get nodes --show-labels`, with or without `-o wide` and the header."""

import re

from podfit.errors import InputError
from podfit.inputs.cluster_part import ClusterPart, DetailLevel
from podfit.inputs.parsers.text import notation
from podfit.kube.model.meta import Metadata
from podfit.kube.model.node import CORDON_TAINT, Node, NodeSpec, NodeStatus, SystemInfo, Taint
from podfit.kube.model.provenance import Provenance, UnknownField
from podfit.kube.store.missing_inputs import GET_CLUSTER

_STATUS = re.compile(r"(Ready|NotReady|Unknown)(,SchedulingDisabled)?")
_VERSION = re.compile(r"v[0-9]+\.[0-9]+\.")
_NOT_READY = Taint("node.kubernetes.io/not-ready", "", "NoSchedule")
_PROVENANCE = Provenance.from_unknown_fields(UnknownField.RESOURCES, UnknownField.TAINTS)
_DEFAULT_COLUMNS = {"NAME", "STATUS", "ROLES", "AGE", "VERSION"}
_WIDE_COLUMNS = {"INTERNAL-IP", "EXTERNAL-IP", "OS-IMAGE", "KERNEL-VERSION", "CONTAINER-RUNTIME"}
_SHOW_LABELS_HINT = f"use kubectl get nodes --show-labels, or better {GET_CLUSTER.render(None)}"


def parse_table(text: str) -> ClusterPart:
    nodes: list[Node] = []
    has_header, line_number = False, 0
    for line_number, line in notation.iter_numbered_lines(text):
        # Cells in the middle can hold spaces, but the first two and the last cannot.
        cells = line.split()
        if cells[0] in ("NAME", "NAMESPACE"):
            _check_header(cells, line_number)
            has_header = True
        else:
            nodes.append(_parse_row(cells, line_number, has_header=has_header))
    if not nodes:
        raise InputError("the table has no rows; copy it again, whole", line=line_number)
    if not text.endswith(("\n", "\r")) and _is_last_row_truncated(nodes):
        raise InputError("the table is cut off; copy it again, whole", line=line_number)
    return ClusterPart(list(nodes), DetailLevel.TABLE_ROW)


def _check_header(columns: list[str], line: int) -> None:
    if {"CPUS", "MACHINE_TYPE"} & set(columns):
        hint = "run gcloud again with --format=json"
        raise InputError(f"this table lacks the fields that scheduling uses; {hint}", line=line)
    if columns[:2] != ["NAME", "STATUS"] or "VERSION" not in columns:
        hint = f"get the objects with -o json, as in {GET_CLUSTER.render(None)}"
        raise InputError(f"this table lacks the fields that scheduling uses; {hint}", line=line)
    if columns[-1] == "LABELS":
        return
    cause = "this table has no labels"
    if set(columns) - _DEFAULT_COLUMNS - _WIDE_COLUMNS:
        cause = (
            "the columns of -L are ambiguous: they drop each key's prefix and case, "
            "and a label with no value looks absent"
        )
    raise InputError(f"{cause}; {_SHOW_LABELS_HINT}", line=line)


def _parse_row(cells: list[str], line: int, *, has_header: bool) -> Node:
    if len(cells) < 2 or not (status := _STATUS.fullmatch(cells[1])):
        hint = "if the terminal wrapped the rows, save the table with > nodes.txt"
        raise InputError(f"this is not a row of kubectl get nodes; {hint}", line=line)
    if "=" not in cells[-1] and not (has_header and cells[-1] == notation.NONE):
        raise InputError(f"this row has no labels, or is cut off; {_SHOW_LABELS_HINT}", line=line)
    try:
        labels = (
            {} if cells[-1] == notation.NONE else notation.parse_labels(cells[-1].split(","), line)
        )
    except InputError as error:
        cause = "this row is cut off or wrapped; save the table with > nodes.txt"
        raise InputError(cause, line=line) from error
    # The taints that the cluster's own controller gives to nodes in these states.
    taints = (CORDON_TAINT,) * bool(status[2]) + (_NOT_READY,) * (status[1] == "NotReady")
    return Node(
        metadata=Metadata(
            cells[0].removeprefix("node/"),
            labels=labels,
            provenance=_PROVENANCE,
        ),
        spec=NodeSpec(taints, unschedulable=bool(status[2])),
        status=NodeStatus(node_info=SystemInfo(next(filter(_VERSION.match, cells[2:-1]), ""))),
    )


def _is_last_row_truncated(nodes: list[Node]) -> bool:
    """Return True if the last row lacks the final keys that all other rows have.

    Labels are sorted.
    """
    *other_labels, last_labels = (node.labels for node in nodes)
    common_keys = (
        set(other_labels[0]).intersection(*other_labels) if len(other_labels) > 1 else set()
    )
    return max(common_keys, default="") > max(last_labels, default="")
