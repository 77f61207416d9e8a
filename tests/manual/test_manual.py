"""The manual's output is current, and the commands, flags and links in it exist."""

import re
import tomllib

import click
import pytest

from podfit import cli
from tests.manual.pages import (
    PAGES,
    iter_code_snippets,
    list_heading_anchors,
    list_relative_links,
    read_page,
)
from tests.manual.transcripts import update_console_blocks, update_excerpt
from tests.support import ROOT

# Flags of other programs that the manual names without their command.
THIRD_PARTY_FLAGS = {"--no-headers", "--format"}

parametrize_by_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def extract_flags(text):
    return set(re.findall(r"(?<![^\s\[])--?[a-zA-Z][\w-]*", text))


def get_command_flags(command):
    declared_flags = {
        flag for option in command.params for flag in (*option.opts, *option.secondary_opts)
    }
    return declared_flags | {"-h", "--help"}


@pytest.fixture(scope="module")
def flags_by_command():
    context = click.Context(cli.podfit)
    names = cli.podfit.list_commands(context)
    return {name: get_command_flags(cli.podfit.get_command(context, name)) for name in names}


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in read_page(page)], ids=lambda page: page.name
)
def test_documented_output_matches_actual_output(page):
    text = read_page(page)

    assert text == update_console_blocks(text), "To update: python -m tests.manual.transcripts"


def test_each_recipe_has_console_block():
    _, *recipes = read_page(ROOT / "docs" / "recipes.md").split("\n## ")

    assert recipes
    assert all("```console\n$ podfit " in recipe for recipe in recipes)


@pytest.mark.parametrize(
    ("documented", "expected"),
    [
        ("a ... d ...", "a ... d ..."),
        ("a b d e f", "a b c d e f"),
        ("a old ... f", "a b ... f"),
        ("... old e ...", "... d e ..."),
        ("a b", "a b c d e f"),
    ],
)
def test_excerpt_updates_stale_lines_and_preserves_ellipses(documented, expected):
    assert update_excerpt(documented.split(), list("abcdef")) == expected.split()


@parametrize_by_page
def test_documented_commands_and_their_flags_exist(page, flags_by_command):
    call_pattern = re.compile(r"(?:^|\| |kubectl )\s*podfit ([a-z]+)([^|>]*)")
    calls = [match for code in iter_code_snippets(page) for match in call_pattern.findall(code)]

    assert [name for name, _ in calls if name not in flags_by_command] == []
    assert [
        (name, flag)
        for name, arguments in calls
        for flag in extract_flags(arguments) - flags_by_command[name]
    ] == []


@parametrize_by_page
def test_flags_documented_without_program_name_exist(page, flags_by_command):
    known_flags = set().union(
        *flags_by_command.values(), get_command_flags(cli.podfit), THIRD_PARTY_FLAGS
    )
    unknown_flags = []
    for code in iter_code_snippets(page):
        first_word, _, _ = code.partition(" ")
        if first_word in flags_by_command:
            unknown_flags += extract_flags(code) - flags_by_command[first_word]
        elif first_word.startswith("-"):
            unknown_flags += extract_flags(code) - known_flags

    assert unknown_flags == []


@parametrize_by_page
def test_link_targets_and_anchors_exist(page):
    broken_links = []
    for link in list_relative_links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in list_heading_anchors(target)):
            broken_links.append(link)

    assert broken_links == []


def test_readme_links_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in list_relative_links(ROOT / "README.md")}

    assert set(PAGES) - linked == {ROOT / "README.md"}


def test_changelog_starts_with_current_version():
    project = tomllib.loads(read_page(ROOT / "pyproject.toml"))["project"]
    versions = re.findall(r"^## (\S+)", read_page(ROOT / "CHANGELOG.md"), re.MULTILINE)

    assert versions[0] == project["version"]
