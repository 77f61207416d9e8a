"""The manual's Markdown pages, and functions that extract their code, links and anchors."""

import re

from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]

_FENCED_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
_INLINE_CODE = re.compile(r"`([^`]+)`")


def read_page(page):
    return page.read_text(encoding="utf-8")


def read_prose(page):
    return _FENCED_BLOCK.sub("", read_page(page))


def iter_code_snippets(page):
    """Yield each inline code span and shell command in `page`, joined into one line."""
    for span in _INLINE_CODE.findall(read_prose(page)):
        yield " ".join(span.replace(r"\|", "|").split())
    for language, block in _FENCED_BLOCK.findall(read_page(page)):
        lines = block.replace("\\\n", " ").splitlines()
        if language == "sh":
            yield from (line.partition("#")[0] for line in lines)
        elif language == "console":
            yield from (line.removeprefix("$ ") for line in lines if line.startswith("$ "))


def list_relative_links(page):
    """Return the link targets in `page` that are within the repository."""
    targets = re.findall(r"\]\(([^)\s]+)\)", read_prose(page))
    return [target for target in targets if "://" not in target]


def list_heading_anchors(page):
    """Return the anchors that GitHub generates for the headings in `page`."""
    headings = re.findall(r"^#+ (.+)$", read_prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
