"""Detects the input format of a text. Each format has one parser."""

import re
from enum import Enum, auto
from itertools import islice

_LINE = re.compile(r"[^\r\n]+")
_HEADER = re.compile(r"(NAMESPACE\s+)?NAME\s+[A-Z]")
_NODE_ROW = re.compile(r"\S+\s+(Ready|NotReady|Unknown)(,SchedulingDisabled)?\s")
DESCRIPTION_START = re.compile(r"Name:\s")
_TYPED_NODE = re.compile(
    r"""([-*]\s+)?[\w.-]+\s*:[\s"';]*([\w./-]+\s*=|(cordoned|taints?|allocatable|pod)\b)"""
)
_BARE_NAME = re.compile(r"([-*] )?[a-z0-9.-]+:")
_YAML_KEY = re.compile(
    r"(- )?(apiVersion|kind|items|metadata|spec|template|affinity|nodeSelector|tolerations"
    r"|resources|containers|volumes|labels|requests|limits|config|addonsConfig"
    r"|nodegroup|AutoScalingGroups|agentPoolProfiles|vmSize):"
)
_EVENT_MESSAGE = re.compile(
    r"FailedScheduling|nodes\s+are\s+available|trigger scale-up|(?:not|to) schedule pod"
)
_OBJECT = re.compile(
    r'kind"?:|"spec":|^[^\S\n]*+Name:\s'
    r'|^ *+"?(?:spec|containers|affinity|nodeSelector|tolerations)"?:',
    re.MULTILINE,
)
_COMMENT = re.compile(r"(?<!\S)#.*")
_MAX_SAMPLED_LINES = 200
INVALID_TYPED_NODE_MESSAGE = (
    "this is not a node; write one to a line, as in node-1: key=value,key=value"
)


class InputFormat(Enum):
    DOCUMENTS = auto()
    """JSON or YAML. This is also the fallback, so that its parser reports the error."""
    TYPED_NODES = auto()
    TABLE = auto()
    DESCRIPTION = auto()
    EVENT = auto()
    """A scheduler or autoscaler message, without the object that it refers to."""


def detect_format(text: str) -> InputFormat:
    lines = (match[0].strip() for match in _LINE.finditer(text))
    head = list(islice((line for line in lines if line and line[0] != "#"), _MAX_SAMPLED_LINES))
    if _is_event(text):
        return InputFormat.EVENT
    if not head or head[0][0] in "{[":
        return InputFormat.DOCUMENTS
    if DESCRIPTION_START.match(head[0]):
        return InputFormat.DESCRIPTION
    if is_table_start(head[0]):
        return InputFormat.TABLE
    # Typed nodes are also valid YAML, so they are identified by having no manifest keys.
    if not any(map(_YAML_KEY.match, head)) and (
        any(map(_TYPED_NODE.match, head)) or all(map(_BARE_NAME.fullmatch, head))
    ):
        return InputFormat.TYPED_NODES
    return InputFormat.DOCUMENTS


def is_table_start(line: str) -> bool:
    return bool(_HEADER.match(line) or _NODE_ROW.match(line))


def is_typed_node(line: str) -> bool:
    return bool(_TYPED_NODE.match(line)) and not line.lower().startswith(("warning:", "error:"))


def _is_event(text: str) -> bool:
    if _OBJECT.search(text) or not _EVENT_MESSAGE.search(text):
        return False
    # Ignore a message in a comment, unless the text has only comments.
    uncommented = _COMMENT.sub("", text)
    return bool(_EVENT_MESSAGE.search(uncommented)) or not uncommented.strip()
