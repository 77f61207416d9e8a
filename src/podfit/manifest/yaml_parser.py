"""Parses YAML as kubectl does, and keeps the line number of every field."""

import re
from typing import Any

import yaml

from podfit.errors import InputError
from podfit.kube.model.meta import FieldPath
from podfit.manifest import limits
from podfit.manifest.limits import TOO_DEEP_MESSAGE

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_CONSTANTS = {
    spelling: value
    for value, words in ((True, "y yes true on"), (False, "n no false off"), (None, "~ null"))
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
} | {"": None}
_INTEGER = re.compile(r"[-+]?(0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|0[0-7]*|[1-9][0-9]*)")
_FLOAT = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]{1,2})?")
_PLAIN_TAG = "plain"
TEMPLATE_MESSAGE = "this looks like a template; render it first, as with helm template"
TEMPLATE_ACTION = re.compile(
    r"\{\{-? {0,8}(\$?\.(Values|Release|Chart)\b|(include|template|tpl|toYaml) [\"(.$])"
)
# Unlike libyaml, the pure-Python parser quotes input in errors, such as a password after * or !.
_QUOTED_INPUT = re.compile(r"""(?:(?<=alias)|(?<=anchor)|(?<=handle)) (['"]).*\1""")
_ANCHOR = re.compile(r"&[\w-]+")
_INDENTED = re.compile(r"^[ \t]+[^\s#]", re.MULTILINE)
_COMMON_MISTAKES = (
    (re.compile(r"^ *\t\s*[^\s#]"), "indent with spaces, not tabs"),
    (re.compile(r"(^ *|:)\xa0"), "a no-break space stands where a plain space belongs"),
    (re.compile(r"(^|[:-] )\s*\{\{"), TEMPLATE_MESSAGE),
)


class _Composer(_Parser):  # type: ignore[misc,valid-type]
    def resolve(self, kind: type, value: object, implicit: Any) -> str:
        return _PLAIN_TAG if kind is yaml.ScalarNode and implicit[0] else ""


class _DuplicateAnchorComposer(_Composer, yaml.composer.Composer):
    """A composer that allows duplicate anchors, as kubectl does and libyaml's faster one does
    not.
    """

    check_node = yaml.composer.Composer.check_node
    get_node = yaml.composer.Composer.get_node

    def __init__(self, text: str) -> None:
        super().__init__(text)  # type: ignore[call-arg]
        self.anchors = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        if not isinstance(event := self.peek_event(), yaml.AliasEvent):
            self.anchors.pop(event.anchor, None)
        return super().compose_node(parent, index)


def parse_plain_scalar(text: str) -> object:
    """Parse an unquoted scalar.

    Unlike in PyYAML, `y` is True, `1e3` is a number, and `1:30` and dates are strings.
    """
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if text[0] not in "+-.0123456789" or len(text) > 64:
        return text
    digits = text.replace("_", "")
    if _INTEGER.fullmatch(digits):
        return int(digits, 8 if re.fullmatch(r"[-+]?0[0-7]+", digits) else 0)
    if _FLOAT.fullmatch(digits):
        number = float(digits)
        return int(number) if number.is_integer() and abs(number) < 2**63 else number
    return text


def compose_documents(
    text: str, max_aliased_values: int = limits.MAX_ALIASED_VALUES
) -> list[yaml.Node]:
    """Return the node tree of each document in `text`."""
    try:
        _check_size(text, max_aliased_values)
        anchors = _ANCHOR.findall(text)
        composer = _Composer if len(anchors) == len(set(anchors)) else _DuplicateAnchorComposer
        return list(yaml.compose_all(text, composer))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = _QUOTED_INPUT.sub("", ", ".join(filter(None, [error.problem, error.context])))
        if "nesting depth" in cause:  # The scanner looks ahead, and has a limit of its own.
            raise InputError(TOO_DEEP_MESSAGE, line=line) from error
        raise InputError(
            f"not valid YAML: {_diagnose_syntax_error(text, line) or cause}", line=line
        ) from error
    except yaml.YAMLError as error:
        raise InputError("is not text: it has control characters") from error


def _diagnose_syntax_error(text: str, line: int | None) -> str | None:
    """Return a clearer cause for a syntax error at `line`, or None if it is no common mistake."""
    # The parser can report the error one line late.
    nearby_lines = text.split("\n")[max(line - 2, 0) : line] if line else []
    if mistake := next(
        (cause for pattern, cause in _COMMON_MISTAKES if any(map(pattern.search, nearby_lines))),
        None,
    ):
        return mistake
    if TEMPLATE_ACTION.search(text):
        return TEMPLATE_MESSAGE
    if ":\n" in text.replace("\r", "") and not _INDENTED.search(text):
        return "it has lost its indentation; copy it again from the page's source"
    return None


def _check_size(text: str, max_aliased_values: int) -> None:
    """Raise InputError if `text` exceeds the limit on nesting, values or alias expansion."""
    anchor_sizes: dict[str | None, tuple[int, int]] = {}
    open_collections: list[list[Any]] = []  # Each is [anchor, initial value_count, max depth].
    value_count = aliased_count = 0
    for event in yaml.parse(text, _Parser):
        size, height = 1, 0
        if isinstance(event, yaml.CollectionStartEvent):
            anchor_sizes.pop(event.anchor, None)
            open_collections.append([event.anchor, value_count, 0])
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start, max_depth = open_collections.pop()
            size, height = 0, max_depth - len(open_collections)
            anchor_sizes[anchor] = value_count - start, height
        elif isinstance(event, yaml.AliasEvent):
            # An alias inside its own anchor expands infinitely.
            is_recursive = any(entry[0] == event.anchor for entry in open_collections)
            size, height = (
                (1, limits.MAX_NESTING) if is_recursive else anchor_sizes.get(event.anchor, (1, 0))
            )
            aliased_count += size
        value_count += size
        depth, line = (
            len(open_collections) + height,
            event.start_mark.line + 1 if event.start_mark else None,
        )
        if open_collections:
            open_collections[-1][2] = max(open_collections[-1][2], depth)
        if depth > limits.MAX_NESTING:
            raise InputError(TOO_DEEP_MESSAGE, line=line)
        if aliased_count > max_aliased_values:
            cause = f"its aliases expand to more than the limit of {max_aliased_values:,} values"
            raise InputError(cause, line=line)
        if value_count - aliased_count > limits.MAX_YAML_VALUES:
            cause = f"has more than the limit of {limits.MAX_YAML_VALUES:,} values in YAML"
            raise InputError(f"{cause}; save it with kubectl get -o json", line=line)


def parse_key(node: yaml.Node) -> str:
    if isinstance(node, yaml.MappingNode) and node.flow_style:  # Such as {{ .Values.name }}.
        raise InputError(TEMPLATE_MESSAGE, line=find_line(node))
    if not isinstance(node, yaml.ScalarNode):
        raise InputError("a key must be text, not a list or a mapping", line=find_line(node))
    value = construct_value(node)
    return (
        str(value).lower()
        if isinstance(value, bool)
        else str(node.value if value is None else value)
    )


def resolve_mapping(node: yaml.MappingNode) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    """Return the key node and value node by key, with `<<` merged. The last duplicate key wins."""
    nodes_by_key: dict[str, tuple[yaml.Node, yaml.Node]] = {}
    for key, value in node.value:
        if (key.tag, key.value) != (_PLAIN_TAG, "<<"):
            nodes_by_key[parse_key(key)] = key, value
            continue
        for merged in reversed(value.value) if isinstance(value, yaml.SequenceNode) else [value]:
            if not isinstance(merged, yaml.MappingNode):
                raise InputError("<< can merge only mappings", line=find_line(key))
            nodes_by_key |= resolve_mapping(merged)
    return nodes_by_key


def construct_value(node: yaml.Node) -> Any:
    if isinstance(node, yaml.MappingNode):
        return {key: construct_value(value) for key, (_, value) in resolve_mapping(node).items()}
    if isinstance(node, yaml.SequenceNode):
        return list(map(construct_value, node.value))
    is_typed = node.tag == _PLAIN_TAG or node.tag.endswith((":int", ":float", ":bool", ":null"))
    return parse_plain_scalar(node.value) if is_typed else node.value


def find_line(node: yaml.Node, path: FieldPath = ()) -> int:
    """Return the line of the field at `path` under `node`, or of its nearest existing ancestor."""
    line: int = node.start_mark.line
    for step in path:
        if isinstance(node, yaml.MappingNode) and (entry := resolve_mapping(node).get(str(step))):
            line, node = entry[0].start_mark.line, entry[1]
        elif (
            isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value)
        ):
            node = node.value[step]
            line = node.start_mark.line
        else:
            break
    return line + 1
