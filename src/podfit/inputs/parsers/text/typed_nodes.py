"""Parses typed nodes, one on each line: `name: key=value; taints ...; allocatable ...`."""

import re
from dataclasses import dataclass, field

from podfit.errors import InputError
from podfit.inputs.cluster_part import ClusterPart, DetailLevel
from podfit.inputs.discovery.format_detection import INVALID_TYPED_NODE_MESSAGE
from podfit.inputs.parsers.text import notation
from podfit.kube.model.meta import HOSTNAME_LABEL, KubeObject, Metadata, Ref
from podfit.kube.model.node import CORDON_TAINT, Node, NodeSpec, NodeStatus, Taint
from podfit.kube.model.pod import Container, Pod, PodSpec, Resources
from podfit.kube.model.provenance import Provenance, UnknownField
from podfit.kube.validation import syntax

_NODE = re.compile(r"(?:[-*]\s+)?([A-Za-z0-9][\w.-]{0,252})\s*:(.*)", re.ASCII)
_CLAUSE = re.compile(r"(taints?|allocatable|pod|cordoned)(?::|(?=\s+[^\s=])|$)(.*)")
_POD = re.compile(r"(?:([a-z0-9-]{1,63})/)?([a-z0-9][a-z0-9.-]{0,252})(?:\s|$)(.*)")
_REQUESTS = re.compile(r"(?<!\S)requests:?\s")
_COMMENT = re.compile(r"\s#")
_STANDARD_RESOURCES = ("cpu", "memory", "ephemeral-storage", "pods")
_KUBELET_DEFAULTS = {"pods": "110"}
_LABELS_ONLY_PROVENANCE = Provenance.from_unknown_fields(
    UnknownField.RESOURCES, UnknownField.TAINTS
)
_WITH_TAINTS_PROVENANCE = Provenance.from_unknown_fields(UnknownField.RESOURCES)
_POD_PROVENANCE = Provenance.from_unknown_fields(UnknownField.CONTROLLER)


@dataclass
class _NodeLine:
    number: int
    name: str
    labels: list[str] = field(default_factory=list)
    taints: list[Taint] | None = None
    allocatable: dict[str, str] = field(default_factory=dict)
    cordoned: bool = False
    pods: list[Pod] = field(default_factory=list)

    def add_clause(self, clause: str) -> None:
        match = _CLAUSE.match(clause)
        keyword, rest = (match[1], match[2].strip()) if match else ("", clause)
        if keyword == "pod":
            self.pods.append(_parse_pod(rest, self.name, self.number))
        elif keyword == "allocatable":
            self.allocatable |= _parse_quantities(rest, self.number)
        elif keyword.startswith("taint"):
            items = [] if rest in ("none", notation.NONE) else _split_items(rest)
            self.taints = [
                *(self.taints or ()),
                *(notation.parse_taint(i, self.number) for i in items),
            ]
        elif keyword and not rest:
            self.cordoned = True
        else:
            for item in _split_items(clause):
                if item == "cordoned" or ":No" in item or ":Prefer" in item:
                    self.add_clause(item if item == "cordoned" else f"taints:{item}")
                else:
                    self.labels.append(item)

    def build_node(self, *, taints_known: bool) -> Node:
        labels = {HOSTNAME_LABEL: self.name} | notation.parse_labels(self.labels, self.number)
        taints = dict.fromkeys([*(self.taints or ()), *[CORDON_TAINT] * self.cordoned])
        provenance = _WITH_TAINTS_PROVENANCE if taints_known else _LABELS_ONLY_PROVENANCE
        return Node(
            metadata=Metadata(self.name, labels=labels, provenance=provenance),
            spec=NodeSpec(tuple(taints), self.cordoned),
            status=NodeStatus(_KUBELET_DEFAULTS | self.allocatable if self.allocatable else {}),
        )


def parse_nodes(text: str) -> ClusterPart:
    lines = [_parse_line(*line) for line in notation.iter_numbered_lines(text) if line[1] != "---"]
    # If any line has more than labels, assume that the user also listed all taints.
    has_details = any(line.taints is not None or line.allocatable or line.pods for line in lines)
    objects: dict[Ref, KubeObject] = {}
    for line in lines:
        for obj in (line.build_node(taints_known=has_details), *line.pods):
            if objects.setdefault(obj.ref, obj) is not obj:
                cause = f"{obj.ref} is typed twice; give each a name of its own"
                raise InputError(cause, line=line.number)
    return ClusterPart(
        list(objects.values()), DetailLevel.TYPED if has_details else DetailLevel.TYPED_LABELS
    )


def _parse_line(number: int, text: str) -> _NodeLine:
    if not (match := _NODE.fullmatch(_COMMENT.split(text, 1)[0].strip())):
        raise InputError(INVALID_TYPED_NODE_MESSAGE, line=number)
    line = _NodeLine(number, match[1])
    for clause in match[2].strip().strip("\"'").split(";"):
        line.add_clause(clause.strip())
    return line


def _split_items(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.split(","))))


def _parse_quantities(text: str, line: int) -> dict[str, str]:
    amounts = {}
    for item in _split_items(text) or [""]:
        resource, _, amount = map(str.strip, item.partition("="))
        is_resource_name = (
            resource in _STANDARD_RESOURCES or "/" in resource or resource.startswith("hugepages-")
        )
        if not (is_resource_name and syntax.is_label_key(resource)):
            hint = "write them as in cpu=4,memory=16Gi,nvidia.com/gpu=1"
            raise InputError(
                f"{notation.quote_for_message(resource)} is not a resource; {hint}", line=line
            )
        amounts[resource] = notation.parse_quantity(amount, line)
    return amounts


def _parse_pod(text: str, node_name: str, line: int) -> Pod:
    if not (match := _POD.fullmatch(text)):
        hint = "write it as in pod shop/web-1 app=web requests cpu=500m"
        raise InputError(f"a pod needs a name; {hint}", line=line)
    labels, *requests = _REQUESTS.split(match[3], 1)
    amounts = _parse_quantities(requests[0], line) if requests else {}
    return Pod(
        metadata=Metadata(
            match[2],
            namespace=match[1] or "",
            labels=notation.parse_labels(_split_items(labels), line),
            provenance=_POD_PROVENANCE,
        ),
        spec=PodSpec((Container("app", resources=Resources(amounts)),), node_name=node_name),
    )
