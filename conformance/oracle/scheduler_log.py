"""A parser for scheduling attempts in kube-scheduler's log, the only source of scores."""

import json
from dataclasses import dataclass, field
from typing import IO

from conformance.objects import Object, get_qualified_name
from conformance.oracle.programs import wait_until

FLAGS = ("--logging-format=json", "-v=10")
_SCORE_MESSAGE = "Plugin scored node for pod"
_FAILURE_MESSAGES = ("Unable to schedule pod", "Error scheduling pod")


@dataclass
class Attempt:
    """One scheduling attempt. It always ends in an error, because the extender rejects binding."""

    scores: dict[str, dict[str, int]] = field(default_factory=dict)
    error: str = ""


class SchedulerLog:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._partial_line = b""
        self._attempts: dict[str, Attempt] = {}

    def wait_for_attempt(self, pod: Object) -> Attempt:
        """Wait for the first scheduling attempt of `pod` to end, and return it."""
        name = get_qualified_name(pod)
        attempt = self._attempts.setdefault(name, Attempt())

        def has_ended() -> bool:
            self._read_new_lines()
            return bool(attempt.error)

        wait_until(f"kube-scheduler to try {name}", has_ended, interval=0.005)
        return attempt

    def _read_new_lines(self) -> None:
        *lines, self._partial_line = (self._partial_line + self._file.read()).split(b"\n")
        for line in lines:
            if b'"pod":{' in line and line.endswith(b"}"):
                self._record_entry(json.loads(line))

    def _record_entry(self, entry: Object) -> None:
        if not entry["msg"].startswith((_SCORE_MESSAGE, *_FAILURE_MESSAGES)):
            return
        attempt = self._attempts.setdefault("{namespace}/{name}".format(**entry["pod"]), Attempt())
        if attempt.error:
            return
        if entry["msg"] == _SCORE_MESSAGE:
            attempt.scores.setdefault(entry["node"], {})[entry["plugin"]] = entry["score"]
        else:
            attempt.error = entry.get("err") or entry["msg"]
