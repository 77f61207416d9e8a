"""Removes multiline values, whose continuation lines are unindented, from `kubectl describe pod`.

Such a line can resemble a field, another pod's name, a shell prompt or a code fence.
"""

import re

# The pattern that starts each such value, and the one that kubectl always writes after it.
_DELIMITERS = [
    (re.compile(start, re.MULTILINE), re.compile(end, re.MULTILINE))
    for start, end in (
        (  # A container's termination message.
            r"^[^\S\n]++(?:Last )?State:\s++Terminated\s++(?:Reason:.*+\n\s*+)?Message:",
            r"\n[^\S\n]++Exit Code:[^\S\n]++-?[0-9]++\s++(?:Signal|Started):",
        ),
        (  # A probe's command.
            r"^[^\S\n]++(?:Liveness|Readiness|Startup):[^\S\n]++exec \[",
            r"\] delay=[0-9]++s timeout=",
        ),
        (  # The pod's own message.
            r"^(?:Status|Reason):.*+\nMessage:",
            r"\n(?:IP|SeccompProfile):",
        ),
    )
]


def strip_values(text: str) -> str:
    """Return `text` without multiline values. Line numbers are preserved."""
    for start, end in _DELIMITERS:
        chunks: list[str] = []
        offset = 0
        while (opening := start.search(text, offset)) and (
            closing := end.search(text, opening.end())
        ):
            line_end = text.find("\n", closing.start())
            stop = len(text) if line_end < 0 else line_end
            chunks += text[offset : opening.end()], "\n" * text.count("\n", opening.end(), stop)
            offset = stop
        text = "".join([*chunks, text[offset:]])
    return text
