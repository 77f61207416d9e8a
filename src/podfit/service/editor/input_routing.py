"""Classification of a text by content, to determine which input it belongs in."""

import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from podfit.analysis.events.reader import read_events
from podfit.analysis.selection import Scope
from podfit.errors import InputError
from podfit.inputs.discovery import files
from podfit.inputs.sources import parse_cluster, parse_manifests
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.service.editor.session import (
    CLUSTER,
    OPTIONS,
    POD,
    EditorInputs,
    EditorReader,
    InputBox,
)

MAX_EDITABLE_BYTES = 256 * 1024
"""A larger text makes a text area slow. Such a file is classified by patterns, unparsed."""
_NODES_PATTERN = re.compile(
    rb'kind"?: *"?Node(List)?\b|^Allocatable:|^NAME +STATUS +ROLES', re.MULTILINE
)
_PODS_PATTERN = re.compile(
    rb'containers"?:|nodeSelector|ffinity"?:|tolerations"?:|^Containers:', re.MULTILINE
)
_OPTIONS_PATTERN = re.compile(rb'^[ \t]*"?(?:options|changes)"?:', re.MULTILINE)


class ContentType(Enum):
    NODES = auto()
    """A cluster."""
    NODES_AND_MANIFESTS = auto()
    OBJECTS = auto()
    """Cluster objects other than nodes, such as pods, claims or pools."""
    MANIFESTS = auto()
    EVENTS = auto()
    OPTIONS = auto()
    UNKNOWN = auto()

    @property
    def input_name(self) -> str:
        input_names = {
            ContentType.MANIFESTS: POD,
            ContentType.EVENTS: POD,
            ContentType.OPTIONS: OPTIONS,
        }
        return input_names.get(self, CLUSTER)


class MisplacedInputError(InputError):
    """An input has content that belongs in another input."""

    def __init__(self, file: str, belongs_in: str, *, swap: bool) -> None:
        descriptions = {
            CLUSTER: "lists nodes",
            POD: "is a pod or a workload",
            OPTIONS: "lists options",
        }
        super().__init__(
            f"this {descriptions[belongs_in]}, and so belongs in {belongs_in}", file=file
        )
        self.belongs_in, self.swap = belongs_in, swap
        """Whether swapping Cluster and Pod corrects both."""


def classify_content(name: str, data: bytes) -> ContentType:
    """Return the content type of `data`, which must be UTF-8."""
    if len(data) > MAX_EDITABLE_BYTES:
        if _NODES_PATTERN.search(data):
            return ContentType.NODES
        return ContentType.OBJECTS if b"uid" in data else ContentType.MANIFESTS
    objects: list[KubeObject] = []
    with suppress(InputError):
        objects = parse_cluster([(name, data)], complete=False)[0]
    if any(isinstance(obj, Node) for obj in objects):
        return (
            ContentType.NODES_AND_MANIFESTS
            if any(map(_is_manifest, objects))
            else ContentType.NODES
        )
    with suppress(InputError):
        if workloads := Scope().select_for_plan(parse_manifests(name, data)):
            is_dump = len(workloads) > 1 and all(manifest.obj.is_stored for manifest in workloads)
            return ContentType.OBJECTS if is_dump else ContentType.MANIFESTS
    with suppress(InputError):
        if read_events(files.decode_text(data)):
            return ContentType.EVENTS
    return ContentType.OBJECTS if objects else _classify_by_pattern(data)


def _is_manifest(obj: KubeObject) -> bool:
    is_new = isinstance(obj, Workload) or (isinstance(obj, Pod) and obj.needs_node)
    return is_new and not obj.is_stored


def _classify_by_pattern(data: bytes) -> ContentType:
    """Return the content type of `data` that cannot be parsed as objects."""
    if _OPTIONS_PATTERN.search(data):
        return ContentType.OPTIONS
    if _NODES_PATTERN.search(data):
        return ContentType.NODES
    return ContentType.MANIFESTS if _PODS_PATTERN.search(data) else ContentType.UNKNOWN


def may_list_nodes(box: InputBox, reader: EditorReader) -> bool:
    """Return whether `box` matches `_NODES_PATTERN`, which is cheaper than parsing it again."""
    return any(_NODES_PATTERN.search(data) for _, data in reader.iter_sources(POD, box))


def validate_routing(inputs: EditorInputs, reader: EditorReader, *, failed: bool) -> None:
    """Raise MisplacedInputError for misplaced content. Ambiguous content passes unless `failed`."""

    def classify_input(title: str, box: InputBox) -> set[ContentType]:
        return {
            classify_content(name, files.convert_to_utf8(data))
            for name, data in reader.iter_sources(title, box)
        }

    cluster, pod = classify_input(CLUSTER, inputs.cluster), classify_input(POD, inputs.pod)
    can_swap = cluster <= {ContentType.MANIFESTS, ContentType.EVENTS}
    if ContentType.NODES in pod or (ContentType.NODES_AND_MANIFESTS in pod and can_swap):
        raise MisplacedInputError(POD, CLUSTER, swap=can_swap)
    if cluster == {ContentType.MANIFESTS} and (failed or not pod):
        raise MisplacedInputError(CLUSTER, POD, swap=not pod)
    for title, content_types in ((POD, pod), (CLUSTER, cluster)):
        if content_types == {ContentType.OPTIONS}:
            raise MisplacedInputError(title, OPTIONS, swap=False)


@dataclass(frozen=True)
class OpenedFile:
    text: str | None
    """None if the file exceeds `MAX_EDITABLE_BYTES`."""
    box: str | None
    """The name of the input that it belongs in, if the content determines one."""
    only_there: bool
    """Whether it is usable only in `box`, wherever it was dropped."""
    adds: bool
    """Whether it has no nodes, and so extends the cluster instead of replacing it."""


def open_file(name: str, data: bytes) -> OpenedFile:
    """Classify a file. Raises InputError for empty or binary `data`, so that no input is lost."""
    try:
        data = files.convert_to_utf8(data)
        if not data or data.isspace():
            raise InputError("is empty")
        if b"\0" in data[:MAX_EDITABLE_BYTES]:
            raise InputError("is not text; podfit cannot read a picture or a document")
        text = files.decode_text(data) if len(data) <= MAX_EDITABLE_BYTES else None
    except InputError as error:
        raise error.with_default_file(name) from error
    content = classify_content(name, data)
    box = None if content is ContentType.UNKNOWN else content.input_name
    # An object from a cluster may be either a target or a part of that cluster.
    is_new_manifest = content is ContentType.MANIFESTS and b"uid" not in data
    only_there = is_new_manifest or content in (ContentType.NODES, ContentType.OPTIONS)
    return OpenedFile(text, box, only_there, adds=content is ContentType.OBJECTS)
