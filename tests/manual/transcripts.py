"""Regenerates the command output in the manual's `console` blocks.

A `...` line matches any number of omitted lines. After changing a report's text, run `python -m
tests.manual.transcripts` and review the diff.
"""

import os
import re
import shlex
from contextlib import chdir
from difflib import SequenceMatcher

from tests.manual.pages import PAGES, read_page
from tests.support import ROOT, run_cli

ELLIPSIS = "..."

_CONSOLE_BLOCK = re.compile(r"(?<=^```console\n).*?(?=^```$)", re.DOTALL | re.MULTILINE)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)


def update_console_blocks(text):
    """Return `text` with each console block's output replaced by the current output."""
    return _CONSOLE_BLOCK.sub(lambda block: _rerun_block(block[0]), text)


def _rerun_block(block):
    preamble, *parts = _COMMAND.split(block)
    assert not preamble, f"a console block must start with a command: {preamble}"
    lines, exit_code = [], None
    for command, documented in zip(parts[::2], parts[1::2], strict=True):
        if command == "echo $?":
            actual = str(exit_code)
        else:
            program, *arguments = shlex.split(command.replace("\\\n", " "))
            assert program == "podfit", f"a console block can only run podfit: {command}"
            with chdir(ROOT):
                result = run_cli(*arguments)
            actual, exit_code = result.output, result.exit_code
        lines += [f"$ {command}", *update_excerpt(documented.splitlines(), actual.splitlines())]
    return "".join(f"{line}\n" for line in lines)


def update_excerpt(documented, actual):
    """Return `documented` if it matches `actual`, otherwise `actual` with the same omissions."""
    pattern = "".join(
        r"(?:.*\n)*" if line == ELLIPSIS else re.escape(line) + "\n" for line in documented
    )
    if re.fullmatch(pattern, "".join(f"{line}\n" for line in actual)):
        return documented
    lines = []
    matcher = SequenceMatcher(lambda line: not line, documented, actual, autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        lines += _elide_lines(documented[start:end], actual[new_start:new_end])
    return lines


def _elide_lines(old_lines, new_lines):
    """Elide `new_lines`, keeping as many leading and trailing lines as `old_lines` does."""
    if ELLIPSIS not in old_lines:
        return new_lines
    head_count, tail_count = old_lines.index(ELLIPSIS), old_lines[::-1].index(ELLIPSIS)
    return (
        new_lines
        if len(new_lines) <= head_count + tail_count
        else [*new_lines[:head_count], ELLIPSIS, *new_lines[len(new_lines) - tail_count :]]
    )


if __name__ == "__main__":
    os.environ["KUBECONFIG"] = os.devnull  # Keeps commands without --from off any cluster.
    os.environ.pop("KUBERNETES_SERVICE_HOST", None)
    for page in PAGES:
        page.write_text(update_console_blocks(read_page(page)), encoding="utf-8")
