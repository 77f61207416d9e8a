"""The parts that all requests share: the cluster, the manifests, and progress callbacks."""

import os
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext

from msgspec import Struct

from podfit.errors import InputError
from podfit.inputs.discovery.files import StrPath as StrPath
from podfit.kube.commands import Connection
from podfit.manifest.document import Manifest
from podfit.messages import service as messages
from podfit.scheduler.cluster import Cluster as Cluster

STDIN_PATH = "-"
DEFAULT_TIMEOUT = 60

ProgressCallback = Callable[[str, int, int | None], None]
"""Takes a label, the count of completed items, and the total count if it is known."""


class UsageError(InputError):
    """An invalid combination of request fields. `flag_message` names the command's flags."""

    def __init__(self, cause: str, flag_message: str = "") -> None:
        super().__init__(cause)
        self.flag_message = flag_message or cause


class Observer:
    """Receives progress and warnings. This base class ignores progress and logs warnings."""

    def track_progress(
        self, label: str, *, reads_stdin: bool = False
    ) -> AbstractContextManager[ProgressCallback]:
        """Return a context manager that spans the step named `label`."""
        return nullcontext(lambda _label, _completed, _total: None)

    def report_warning(self, message: str) -> None:
        import logging

        logging.getLogger("podfit").warning(message)


DEFAULT_OBSERVER = Observer()


class ClusterSource(Struct, frozen=True, kw_only=True):
    """Where to load a cluster from: `sources`, or else a live API server."""

    sources: Sequence[object] = ()
    """Paths, parsed objects, and collections of either."""
    live: bool = False
    """Read the current context. `context` and `kubeconfig` imply it."""
    context: str | None = None
    kubeconfig: StrPath | None = None
    timeout: float | None = DEFAULT_TIMEOUT
    as_user: str | None = None
    as_uid: str | None = None
    as_groups: Sequence[str] = ()
    complete: bool = False
    scheduler_config: StrPath | None = None
    kubernetes_version: str | None = None

    @property
    def is_live(self) -> bool:
        return bool(self.live or self.context or self.kubeconfig)

    @property
    def connection(self) -> Connection:
        return Connection(
            context=self.context or "",
            kubeconfig=os.fspath(self.kubeconfig or ""),
            as_user=self.as_user or "",
            as_uid=self.as_uid or "",
            as_groups=tuple(self.as_groups),
        )

    def validate(self) -> None:
        if self.sources and self.is_live:
            raise UsageError(messages.SOURCES_AND_LIVE, messages.SOURCES_AND_LIVE_USAGE)
        if self.sources and (self.as_user or self.as_uid or self.as_groups):
            raise UsageError(
                messages.IMPERSONATION_WITHOUT_LIVE, messages.IMPERSONATION_WITHOUT_LIVE_USAGE
            )


class Inputs(Struct, frozen=True):
    """The cluster and the manifests of a request, each either loaded or still to be read."""

    cluster: ClusterSource | Cluster
    files: Sequence[str] = ()
    manifests: Sequence[Manifest] | None = None
    """Manifests that are already parsed, in place of `files`."""
    namespace: str | None = None
    all_namespaces: bool = False
    selector: str = ""

    @property
    def has_manifests(self) -> bool:
        return bool(self.files) or self.manifests is not None

    def validate(self) -> None:
        paths: list[object] = [*self.files]
        if isinstance(self.cluster, ClusterSource):
            self.cluster.validate()
            paths += self.cluster.sources
        if paths.count(STDIN_PATH) > 1:
            raise UsageError(messages.REPEATED_STDIN, messages.REPEATED_STDIN_USAGE)
