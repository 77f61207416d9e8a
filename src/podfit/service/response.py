"""The base class of responses: a result with its status, its JSON and its text."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from podfit.kube.store.coverage import Coverage, SkippedInput
from podfit.kube.store.missing_inputs import Unchecked
from podfit.kube.timestamps import format_timestamp
from podfit.report.coverage import format_pod_namespaces, write_footer, write_unchecked
from podfit.report.findings import write_refused
from podfit.report.json_output import append_non_empty
from podfit.report.writer import TextWriter
from podfit.results.lint import Finding
from podfit.results.snapshot import SnapshotAge

Status = Literal["ok", "fails", "undecided"]
ResultT = TypeVar("ResultT")
_MAX_SNAPSHOT_AGE_SECONDS = 24 * 60 * 60


def derive_status(*, fails: bool, is_decided: bool = True) -> Status:
    """Return the status of a result. A failure takes precedence over an undecided part."""
    if fails:
        return "fails"
    return "ok" if is_decided else "undecided"


@dataclass(frozen=True)
class Response(ABC, Generic[ResultT]):
    result: ResultT
    coverage: Coverage | None = None
    """None for a request that reads no cluster."""
    skipped_inputs: Sequence[SkippedInput] = ()
    """The files and line ranges that held nothing usable."""
    refused: Sequence[Finding] = field(default=(), kw_only=True)
    """Why the API server refuses manifests, unless `result` says so."""
    unrendered: Sequence[Unchecked] = field(default=(), kw_only=True)
    """The charts and kustomizations among the manifests, unless `result` lists them."""

    @property
    @abstractmethod
    def status(self) -> Status: ...

    @abstractmethod
    def _encode_result(self, coverage: Coverage) -> str: ...

    @abstractmethod
    def _write_result(self, writer: TextWriter) -> None: ...

    @property
    def snapshot_age(self) -> SnapshotAge | None:
        """None for a live read, a dump, or a snapshot without timestamps."""
        coverage = self.coverage
        if not (coverage and coverage.capture_time) or coverage.connection:
            return None
        seconds = coverage.capture_time.seconds
        is_stale = time.time() - seconds > _MAX_SNAPSHOT_AGE_SECONDS
        return SnapshotAge(format_timestamp(seconds), coverage.capture_time.is_estimated, is_stale)

    def to_json(self) -> str:
        document = self._encode_result(self.coverage or Coverage())
        passed_over = list(dict.fromkeys(self.skipped_inputs))
        return append_non_empty(
            document, refused=self.refused, passed_over=passed_over, snapshot=self.snapshot_age
        )

    def to_text(self, writer: TextWriter | None = None) -> str:
        """Return the report, in the format of `writer`: by default, plain text of 80 columns."""
        writer = writer or TextWriter()
        self._write_result(writer)
        write_refused(writer, self.refused)
        write_unchecked(writer, self.unrendered)
        if self.coverage and (note := format_pod_namespaces(self.coverage)):
            writer.insert_opening_note(note)
        write_footer(writer, self.coverage, self.snapshot_age)
        return str(writer)
