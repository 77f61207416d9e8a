"""Classifies the lines, documents and files that podfit cannot parse.

Input that resembles a supported format is malformed, which is an error. Other input is skipped and
reported, and the kinds that it could contain no longer count as complete.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from podfit.errors import InputError
from podfit.inputs.cluster_part import UnreadTypes
from podfit.inputs.discovery.format_detection import InputFormat
from podfit.kube.model import KINDS
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.store.coverage import SkippedInput, SkippedKind
from podfit.kube.versions.api_versions import find_built_in_kind
from podfit.manifest.document import SourceLocation
from podfit.manifest.source_file import SourceFile

_SCALAR_KEYS = "apiVersion|kind|nodeName|machineType|vmSize"
_COLLECTION_KEYS = (
    "metadata|spec|items|containers|affinity|nodeAffinity|podAffinity|podAntiAffinity|nodeSelector"
    "|nodeSelectorTerms|matchExpressions|tolerations|requests|limits|topologySpreadConstraints"
    "|allocatable|taints|labels|options|changes"
    "|nodegroup|AutoScalingGroups|InstanceTypes|InstanceTypeOfferings"
)
# These patterns are not precompiled, because most runs skip nothing.
_MANIFEST_KEY = (
    rf"""(?m)(?<![\w./-])(?:(?:{_SCALAR_KEYS})["']?\s*:"""
    rf"""|(?:{_COLLECTION_KEYS})["']?\s*:\s*?(?:$|[\[{{#&*]|None|\S+[=:]))"""
)
_LABELED_NODE_TABLE = (
    r"(?m)^[ \t]*+(?:NAME\s+STATUS\s+ROLES\s.*LABELS|\S+\s+(?:Ready|NotReady|Unknown)\b.*=)"
)
_FAILURE = r"(?i)\b(?:error|forbidden|unable to)\b"
_NODE_ROW = r"(?m)^[ \t]*+(?:node/)?(\S+)[ \t]+(?:Ready|NotReady|Unknown)\b.*[ \t]v\d"
_POD_ROW = (
    r"(?m)^[ \t]*+(?:\S+\s+)?(?:pod/)?(\S+)\s+\d+/\d+\s+(?!Pending|Completed|Error|Evicted)[A-Z]"
)
_MAX_REPORTED_DOCUMENTS = 20
KINDS_BY_RESOURCE_NAME: dict[str, type[KubeObject]] = {"nodes": Node, "pods": Pod}
_IRRELEVANT_GROUP_SUFFIXES = (
    *(".cert-manager.io", ".external-secrets.io", ".gateway.networking.k8s.io"),
    *(".networking.istio.io", ".route.openshift.io", ".security.istio.io", ".traefik.io"),
)


class WrongInputTypeError(InputError):
    """Valid input that belongs to another option or command."""


class SkippedInputCollector(Struct):
    """The skipped input, and what it implies about objects that were not loaded."""

    inputs: list[SkippedInput] = field(default_factory=list)
    incomplete_kinds: set[type[KubeObject]] = field(default_factory=set)
    mentioned_objects: set[tuple[type[KubeObject], str]] = field(default_factory=set)
    """The nodes and running pods that skipped tables list."""
    gathered_namespaces: set[str] = field(default_factory=set)
    """The namespaces of a bundle that does not cover all of them."""

    def add_lines(self, file: str, first_line: int, content: str) -> None:
        last_line = first_line + content.rstrip().count("\n")
        previous = self.inputs[-1] if self.inputs else None
        if (
            previous
            and previous.file == file
            and previous.lines
            and 0 < first_line - previous.lines[1] <= 2
        ):
            self.inputs[-1] = replace(previous, lines=(previous.lines[0], last_line))
        else:
            self.inputs.append(SkippedInput(file, (first_line, last_line)))
        self.scan_content(content)

    def add_unread_types(self, file: str, unread_types: UnreadTypes) -> None:
        """Record each of `unread_types`, unless it is known not to affect scheduling."""
        for kind, api_version in sorted(unread_types):
            if not (
                find_built_in_kind(kind, api_version) or _is_irrelevant_kind(kind, api_version)
            ):
                self.inputs.append(SkippedKind(file, kind=kind, api_version=api_version))

    def scan_content(self, content: str) -> None:
        self.mentioned_objects |= {(Node, name) for name in re.findall(_NODE_ROW, content)}
        self.mentioned_objects |= {(Pod, name) for name in re.findall(_POD_ROW, content)}
        if re.match(_FAILURE, content.lstrip()):  # kubectl could not list them.
            words = re.findall(r"(?<!\d )\b(?:nodes|pods)\b(?! \")", content.partition("\n")[0])
            self.incomplete_kinds |= {KINDS_BY_RESOURCE_NAME[word] for word in words}

    def skip_unrecognized_documents(
        self, text: SourceFile, values: list[Any], is_known: Callable[[Any], bool] = lambda _: False
    ) -> list[Any]:
        """Return `values` with None for each unrecognized document, unless all are unrecognized."""
        if len(values) < 2:
            return values
        skipped_indexes = {
            i for i, value in enumerate(values) if _is_unrecognized(value) and not is_known(value)
        }
        if all(value is None or i in skipped_indexes for i, value in enumerate(values)):
            return values
        for line in dict.fromkeys(
            SourceLocation(text, i).get_line()
            for i in sorted(skipped_indexes)[:_MAX_REPORTED_DOCUMENTS]
        ):
            self.inputs.append(SkippedInput(text.file, (line, line) if line else None))
        return [None if i in skipped_indexes else value for i, value in enumerate(values)]


def _is_irrelevant_kind(kind: str, api_version: str) -> bool:
    """Return True for a common custom kind that neither creates nor constrains pods."""
    group = api_version.rpartition("/")[0]
    is_monitoring_config = group == "monitoring.coreos.com" and kind.endswith(("Monitor", "Rule"))
    return is_monitoring_config or f".{group}".endswith(_IRRELEVANT_GROUP_SUFFIXES)


def _is_unrecognized(value: object) -> bool:
    if not value or is_object(value) or (isinstance(value, Mapping) and "kind" in value):
        return False
    return not re.search(_MANIFEST_KEY, repr(value))


def is_comment(text: str) -> bool:
    return not re.search(r"(?m)^[^\S\n]*+(?!#|---\s*$)\S", text)


def is_malformed(input_format: InputFormat, text: str, error: InputError) -> bool:
    """Return True if a section that failed with `error` is malformed, and must not be skipped."""
    if isinstance(error, WrongInputTypeError):
        return False
    match input_format:
        case InputFormat.DOCUMENTS:
            return bool(re.search(_MANIFEST_KEY, text))
        case InputFormat.TABLE:
            return bool(re.search(_LABELED_NODE_TABLE, text))
    return input_format is not InputFormat.EVENT


def is_object(value: object) -> bool:
    """Return True if `value` is a Kubernetes object or a list of them, even a malformed one."""
    if isinstance(value, list):
        return any(map(is_object, value))
    if not isinstance(value, Mapping):
        return False
    if str(value.get("kind")).strip() in KINDS:
        return True
    object_keys = value.keys() & {"apiVersion", "kind", "metadata", "spec", "items"}
    return len(object_keys) > 1 and not object_keys.isdisjoint(("apiVersion", "kind"))


def has_object_markers(text: str) -> bool:
    """Return True if unparsable `text` seems to contain objects.

    A key such as `spec` is not enough.
    """
    kinds = "|".join(KINDS)
    patterns = (
        rf'(?m)(?:^[ \t-]*+|")kind"?\s*:\s*"?(?:{kinds}|(?:{kinds})?List)\b',
        r'(?m)(?:^|")apiVersion"?\s*:.*\s*"?items"?:',
        r"(?m)^(?:Allocatable|Non-terminated Pods|QoS Class|Roles|Node-Selectors):",
        r"(?m)^kind: *\w+\s*^metadata:",
        _LABELED_NODE_TABLE,
    )
    return any(re.search(pattern, text) for pattern in patterns)
