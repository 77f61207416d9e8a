"""Splits pasted text into passages that may contain an event message, without markup or escapes.

A paste can be a whole log, so every pattern here must have bounded backtracking.
"""

import json
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from podfit.formatting import strip_ansi_escapes
from podfit.manifest import limits


class Passage(Struct, frozen=True):
    """A row of a table, a line of a log or a field of an object."""

    text: str
    """The text with its line breaks, each of which may replace a space or split a word."""
    pod: str = ""
    """`namespace/name` or `name`, with only the characters that Kubernetes allows in a name."""


_ESCAPE = re.compile(
    r"\\{1,8}(?:u(?P<hex>[0-9a-fA-F]{4})|(?P<char>[\"'/nrt_*\[\](){}]))"
    r"|&(?:amp;){0,3}(?:#(?P<decimal>[0-9]{1,5})|#[xX](?P<entity>[0-9a-fA-F]{1,4})"
    r"|(?P<name>quot|apos|gt|lt|nbsp|[lr][sd]quo));"
)
_WRAPPED_ESCAPE = re.compile(r"(\\u[0-9a-fA-F]{0,3}|&#[0-9x]{0,4}|&(?=\r?\n#)|\\(?=\r?\nu00))\r?\n")
_NAMED_ESCAPES = {"n": "\n", "r": "", "t": "\t", "gt": ">", "lt": "<", "nbsp": " "}
_NAMED_ESCAPES |= dict.fromkeys(["apos", "lsquo", "rsquo"], "'")
_NAMED_ESCAPES |= dict.fromkeys(["quot", "ldquo", "rdquo"], '"')
_ASCII_TRANSLATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
    | {"\u00a0": " ", "\u2011": "-", "\u2026": "...", "\u2502": "|"}
)
_QUOTE_PREFIX = re.compile(r"(?: {0,8}(?:[>|]|#(?= )|//(?= )) ?){1,8}")

_KEY = re.compile(r'(?:- )?"?([A-Za-z][\w-]{0,40})"?:(?:\s|$)')
_SENSITIVE_KEYS = {"env", "environment", "command", "args", "annotations", "data", "stringdata"}
_MESSAGE_KEYS = {"message", "note", "error", "err", "msg"}
_POD_KEYS = {"involvedobject", "regarding", "pod"}
_PROMPT = re.compile(r"(?:\S{0,80}[$%>] )?(?:kubectl|oc|k) ")
_ROW_START = re.compile(
    r"^(?:[IWEF][0-9]{4} |\[?[0-9]{4}-[0-9]{2}-[0-9]{2}|```|\$ )|\b(?:Warning|Normal)[\s|]+[A-Z]"
)

_NAME = r"[a-z0-9][a-z0-9.-]{0,252}+"
_NAME_PATTERN = re.compile(_NAME)
_EVENT_SUFFIX = re.compile(r"\.[0-9a-f]{16}$")
_POD_REFERENCE_PATTERNS = (
    rf"^(?:({_NAME}) ++\S[^\n]{{0,40}}? ++(?:Warning|Normal) ++\w++ ++|[^\n]{{0,200}}? )"
    rf"[Pp]od/({_NAME})\s",
    rf'\b(?:[Pp]od|object)"?[=:] ?"({_NAME})/({_NAME})"',
    rf'Kind:"Pod", Namespace:"({_NAME})", Name:"({_NAME})"',
    rf"(?:Error scheduling|Successfully assigned) ({_NAME})/({_NAME})[:\s]",
    rf"\bPod (?:({_NAME})/)?({_NAME}) can't be scheduled",
)


def iter_passages(text: str) -> Iterator[Passage]:
    """Yield the passages of `text`, without a pod's env values, commands and annotations."""
    tracker = _PodTracker()
    pending_lines: list[str] = []
    pod, field_indent = "", -1
    for indent, key, line in _redact_sensitive_lines(_iter_normalized_lines(text)):
        if line:
            tracker.process_line(indent, key, line)
        if (
            not pending_lines
            or not line
            or tracker.pod != pod
            or (key in _MESSAGE_KEYS and field_indent >= 0)
            or (key and indent <= field_indent)
            or _ROW_START.search(line)
        ):
            yield from _flush_passage(pending_lines, pod)
            pending_lines, pod, field_indent = [], tracker.pod, indent if key else -1
        if line:
            pending_lines.append(line)
    yield from _flush_passage(pending_lines, pod)


def _flush_passage(lines: list[str], pod: str) -> Iterator[Passage]:
    if lines:
        yield Passage("\n".join(lines), pod)


def find_mentioned_pod(passage: Passage) -> str:
    """Return the pod that `passage` names, or else the pod of its surrounding text."""
    for pattern in _POD_REFERENCE_PATTERNS:
        if match := re.search(pattern, passage.text):
            pod_name = "/".join(filter(None, match.groups()))
            return passage.pod if passage.pod.endswith(f"/{pod_name}") else pod_name
    return passage.pod


def _iter_normalized_lines(text: str) -> Iterator[str]:
    text = _WRAPPED_ESCAPE.sub(r"\1", strip_ansi_escapes(text)).removeprefix("\ufeff")
    for raw in re.split(r"\r{0,2}\n|\r", text):
        for part in [_get_indentation(raw) + line for line in _expand_json_line(raw)] or [raw]:
            unescaped = (
                _ESCAPE.sub(_decode_escape, part).translate(_ASCII_TRANSLATION).replace("''", "'")
            )
            # JSON can encode a lone surrogate, which cannot be written as UTF-8.
            first_line, *continuation_lines = map(
                _strip_line_markers, unescaped.encode(errors="replace").decode().split("\n")
            )
            yield first_line
            # Indent continuation lines under their key, which may be sensitive.
            continuation_indent = _get_indentation(first_line) + "   "
            yield from (continuation_indent + line for line in continuation_lines)


def _get_indentation(line: str) -> str:
    return " " * min(len(line) - len(line.lstrip()), limits.MAX_NESTING)


def _strip_line_markers(line: str) -> str:
    prefix = _QUOTE_PREFIX.match(line)
    # A backslash ends a folded line of double-quoted YAML, and may begin the next.
    return line[prefix.end() if prefix else 0 :].rstrip(" \t|\\").replace("\\ ", " ")


def _decode_escape(match: re.Match[str]) -> str:
    if name := match["char"] or match["name"]:
        return _NAMED_ESCAPES.get(name, name)
    if match["decimal"]:
        return chr(int(match["decimal"]))
    return chr(int(match["hex"] or match["entity"], 16))


def _expand_json_line(line: str) -> list[str]:
    """Convert one line of JSON to YAML-style lines, so that both formats are parsed alike."""
    if not line.lstrip().startswith(("{", "[{")):
        return []
    try:
        # The `kind` lines separate this value's pod from the pods of adjacent lines.
        return ["kind: JSON", *_iter_yaml_lines(json.loads(line), 0), "kind: JSON"]
    except (ValueError, RecursionError):
        return []


def _iter_yaml_lines(value: object, depth: int) -> Iterator[str]:
    if depth > limits.MAX_NESTING:
        return
    if isinstance(value, dict):
        # The keys that identify the pod must precede the message.
        for key in sorted(
            value, key=lambda key: (key != "kind", key.lower() not in _POD_KEYS, key)
        ):
            if key.lower() in _SENSITIVE_KEYS - {"data"}:
                continue
            # API responses often have their events under `data`, which would be redacted.
            label = f"{' ' * depth}{'content' if key == 'data' else key}:"
            if isinstance(value[key], str):
                yield f"{label} {value[key]}"
            else:
                yield label
                yield from _iter_yaml_lines(value[key], depth + 1)
    elif isinstance(value, list):
        for item in value:
            yield from _iter_yaml_lines(item, depth + 1)
    elif isinstance(value, str):
        yield from ("", value)


def _redact_sensitive_lines(lines: Iterable[str]) -> Iterator[tuple[int, str, str]]:
    """Yield each line's indentation, key and text. Sensitive lines are yielded as blank."""
    sensitive_indent: int | None = None
    for raw in lines:
        line = raw.lstrip()
        is_list_item = line.startswith("- ")
        indent = len(raw) - len(line) + 2 * is_list_item
        match = _KEY.match(line)
        key = match[1].lower() if match else ""
        if sensitive_indent is not None and line and indent <= sensitive_indent:
            sensitive_indent = None
        # `data` is treated as a ConfigMap's or Secret's only in YAML.
        if sensitive_indent is None and key in _SENSITIVE_KEYS and not line.startswith('"data"'):
            sensitive_indent = indent
        yield (indent, key, line) if sensitive_indent is None else (0, "", "")


class _PodTracker:
    """Tracks the pod that the current line of `kubectl describe`, YAML or JSON refers to."""

    def __init__(self) -> None:
        self._name = self._namespace = self._described_name = ""
        self._kinds_by_indent: dict[int, str] = {}
        self._block_indent: int | None = None
        self._field_indent: int | None = None
        self._pod_indent = 0

    @property
    def pod(self) -> str:
        return f"{self._namespace}/{self._name}".lstrip("/") if self._name else ""

    def process_line(self, indent: int, key: str, line: str) -> None:
        value = line.partition(":")[2].strip(" \t\"',") if key else ""
        # A selector may have a label called "pod", whose value cannot hold a slash.
        names_pod = key in _POD_KEYS and (value in ("", "{") or "/" in value)
        if self._block_indent is not None and indent <= self._block_indent:
            self._block_indent = None
        if self._block_indent is not None:
            self._process_field(indent, key, value)
        elif key == "kind":
            self._kinds_by_indent[indent] = value
            # An event names its pod before its own kind, and a pod's claims have kinds too.
            if value != "Event" and indent <= self._pod_indent:
                self._name = self._namespace = ""
        elif names_pod or (
            key == "metadata" and self._kinds_by_indent.get(indent) in ("Pod", "Event")
        ):
            namespace, _, name = value.rpartition("/")
            self._name, self._namespace = _parse_name(name), _parse_name(namespace)
            self._block_indent, self._field_indent, self._pod_indent = indent, None, indent
        elif line.startswith("Namespace:") and self._described_name:
            self._name, self._namespace = _parse_name(self._described_name), _parse_name(value)
        elif _PROMPT.match(line):
            self._name = self._namespace = ""
        self._described_name = value if line.startswith("Name:") else ""

    def _process_field(self, indent: int, key: str, value: str) -> None:
        if self._field_indent is None:
            self._field_indent = indent
        if indent == self._field_indent and key == "name":
            self._name = _parse_name(value)
        elif indent == self._field_indent and key == "namespace":
            self._namespace = _parse_name(value)


def _parse_name(text: str) -> str:
    return _EVENT_SUFFIX.sub("", text) if _NAME_PATTERN.fullmatch(text) else ""
