"""Checks every use of a message template statically, as few tests reach the rarer messages."""

import ast
import importlib
import pkgutil
from functools import cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import pytest

from podfit import messages

SOURCE_DIRECTORY = Path(messages.__file__).parents[1]


class TemplateUse(NamedTuple):
    table: str
    name: str
    line: int
    keywords: set[str | None] | None
    """The keywords passed to `format`, or None without a call. None in it is any other argument."""
    is_indirect: bool
    """The template is formatted through a variable, which may also hold other templates."""


@cache
def load_templates():
    """Return every public string constant of `podfit.messages`, by table and name."""
    return {
        (module.name, name): value
        for module in pkgutil.iter_modules(messages.__path__)
        for name, value in vars(importlib.import_module(f"podfit.messages.{module.name}")).items()
        if isinstance(value, str) and not name.startswith("_")
    }


def list_placeholders(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field is not None}


def list_alternatives(expression):
    """Return the values of `expression`, which may be a conditional such as `A if x else B`."""
    if isinstance(expression, ast.IfExp):
        return list_alternatives(expression.body) + list_alternatives(expression.orelse)
    return [expression]


def find_format_calls(scope):
    """Yield the receiver and the keywords of each `format` call in `scope`."""
    for node in ast.walk(scope):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "format":
            keywords = {keyword.arg for keyword in node.keywords} | ({None} if node.args else set())
            yield from ((receiver, keywords) for receiver in list_alternatives(node.func.value))


def list_names(*expressions):
    return {node.id for root in expressions for node in ast.walk(root) if hasattr(node, "id")}


def find_indirect_keywords(tree):
    """Map each assigned expression to the keywords with which its variable is formatted."""
    keywords_by_node = {}
    # `walk` is breadth-first, so a function's entries overwrite those of the module.
    for scope in (n for n in ast.walk(tree) if isinstance(n, ast.Module | ast.FunctionDef)):
        calls = [
            (list_names(receiver), keywords) for receiver, keywords in find_format_calls(scope)
        ]
        for node in ast.walk(scope):
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                targets = list_names(*getattr(node, "targets", None) or [node.target])
                matches = [keywords for names, keywords in calls if names & targets]
                shared = set.intersection(*matches) if matches else None
                keywords_by_node |= dict.fromkeys(ast.walk(node.value), shared)
    return keywords_by_node


def find_uses(source):
    tree = ast.parse(source)
    tables = {
        alias.asname or alias.name: alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module == "podfit.messages"
        for alias in node.names
    }
    direct = dict(find_format_calls(tree))
    keywords = find_indirect_keywords(tree) | direct
    return [
        TemplateUse(
            tables[node.value.id], node.attr, node.lineno, keywords.get(node), node not in direct
        )
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in tables
    ]


def is_consistent(use, template):
    placeholders, keywords = list_placeholders(template), use.keywords or set()
    return placeholders <= keywords if use.is_indirect else placeholders == keywords


def find_mismatches(uses, templates):
    """Return the `uses` whose keywords do not match the placeholders of their template."""
    return [use for use in uses if not is_consistent(use, templates.get((use.table, use.name), ""))]


@cache
def find_uses_by_path():
    sources = {path: path.read_text("utf-8") for path in SOURCE_DIRECTORY.rglob("*.py")}
    return {path: find_uses(text) for path, text in sources.items() if "podfit.messages" in text}


def test_every_template_is_formatted_with_exactly_its_placeholders():
    mismatches = [
        f"{path.relative_to(SOURCE_DIRECTORY)}:{use.line}: {use.name}"
        for path, uses in find_uses_by_path().items()
        for use in find_mismatches(uses, load_templates())
    ]

    assert mismatches == []


def test_every_template_is_used():
    used = {(use.table, use.name) for uses in find_uses_by_path().values() for use in uses}

    assert ("explain", "POD_FINISHED") in load_templates()
    assert load_templates().keys() - used == set()


@pytest.mark.parametrize(
    ("expression", "expected_names"),
    [
        ("messages.PLAIN", []),
        ("messages.NAMED.format(pod=1)", []),
        ("messages.NAMED", ["NAMED"]),
        ("messages.NAMED.format()", ["NAMED"]),
        ("messages.NAMED.format(1, pod=1)", ["NAMED"]),
        ("messages.NAMED.format(pod=1, node=2)", ["NAMED"]),
        ("messages.NAMED.format(**values)", ["NAMED"]),
        ("(messages.NAMED if flag else messages.PLAIN).format(pod=1)", ["PLAIN"]),
        ("text = messages.NAMED if flag else messages.PLAIN; text.format(pod=1)", []),
        ("text = messages.NAMED; text.format(node=1)", ["NAMED"]),
        ("text = messages.NAMED; other.format(pod=1)", ["NAMED"]),
        ("table = {1: messages.NAMED}; table[key].format(pod=1)", []),
    ],
)
def test_scanner_reports_mismatched_uses(expression, expected_names):
    templates = {("table", "PLAIN"): "text", ("table", "NAMED"): "{pod:,} text"}
    uses = find_uses(f"from podfit.messages import table as messages\n{expression}")

    assert [use.name for use in find_mismatches(uses, templates)] == expected_names
