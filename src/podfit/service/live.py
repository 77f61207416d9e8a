"""Reading a live cluster: which kinds each request fetches."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from podfit.analysis.selection import Scope, parse_name
from podfit.inputs.live import required_kinds
from podfit.inputs.live.connection import connect
from podfit.inputs.live.reader import Reader
from podfit.inputs.live.required_kinds import list_required_kinds
from podfit.kube.ecosystem.queues import KUEUE
from podfit.kube.model.event import Event
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Job
from podfit.kube.store.coverage import Coverage
from podfit.messages import service as messages
from podfit.service.request import ClusterSource, Observer


def read_live(
    source: ClusterSource, observer: Observer, fetch: Callable[["LiveFetcher"], None]
) -> tuple[list[KubeObject], Coverage]:
    """Connect to `source`, call `fetch`, and warn `observer` of the kinds that were forbidden."""
    # No progress is tracked while connecting, since an exec plugin may prompt on the terminal.
    with connect(source.connection, source.timeout or None) as reader:
        fetch(LiveFetcher(reader, observer))
        for warning in reader.list_warnings():
            observer.report_warning(warning)
        return reader.objects, replace(reader.coverage, complete=source.complete)


class LiveFetcher:
    def __init__(self, reader: Reader, observer: Observer) -> None:
        self._reader, self._observer = reader, observer
        self.context_namespace = reader.context.namespace
        self.namespaces: Sequence[str] = ()
        """The namespaces to list if RBAC forbids a cluster-wide list."""

    def fetch_everything(self) -> None:
        with self._track_progress():
            self._reader.fetch_everything(self.namespaces)

    def fetch_for_manifests(self, targets: Sequence[KubeObject]) -> None:
        with self._track_progress():
            kinds: tuple[type[KubeObject], ...] = (Node, Pod)
            self._reader.fetch_kinds(kinds, {obj.namespace for obj in targets}, everywhere=kinds)
            self._fetch_required_kinds(targets)

    def fetch_for_capacity(self) -> None:
        """Fetch nodes, pods and pools, and the Jobs that link a pod to its CronJob."""
        kinds: tuple[type[KubeObject], ...] = (Node, Pod, Job, *required_kinds.AUTOSCALER_KINDS)
        with self._track_progress():
            self._reader.fetch_kinds(kinds, self.namespaces, everywhere=kinds)

    def fetch_for_names(self, names: Sequence[str], scope: Scope) -> None:
        """Fetch for the objects in `names`, or else for the Pending pods and queued Jobs."""
        assert scope.namespace
        references = set(map(parse_name, names))
        with self._track_progress():
            # A queued Job has no pods yet.
            kinds: list[type[KubeObject]] = [
                Node,
                Pod,
                *({kind for kind, _ in references} or {Job}),
            ]
            everywhere = kinds if scope.all_namespaces else kinds[:2]
            self._reader.fetch_kinds(kinds, [scope.namespace], everywhere=everywhere)
            for kind in {kind for kind, _ in references} or {Pod}:
                self._reader.require_kind(kind, None if scope.all_namespaces else scope.namespace)
            matching = [
                obj
                for obj in self._reader.objects
                if (
                    (type(obj), obj.name) in references
                    if references
                    else _is_pending_or_queued(obj)
                )
                and scope.selector.matches(obj.labels)
            ]
            targets = [
                obj for obj in matching if scope.all_namespaces or obj.namespace == scope.namespace
            ]
            self._fetch_required_kinds(targets)
            for kind, _ in references - {(type(obj), obj.name) for obj in targets}:
                self._reader.fetch_kind(kind, (), everywhere=True)  # For the error message.

    def _fetch_required_kinds(self, targets: Sequence[KubeObject]) -> None:
        if not targets:
            return
        namespaces = {obj.namespace for obj in targets}
        self._reader.fetch_kinds(
            required_kinds.AUTOSCALER_KINDS, namespaces, everywhere=required_kinds.AUTOSCALER_KINDS
        )
        cluster_objects = self._reader.objects
        kinds = list_required_kinds(targets, cluster_objects)
        self._reader.fetch_kinds(kinds, namespaces, everywhere=set(kinds) - {Event})
        for namespace in sorted(required_kinds.list_event_namespaces(cluster_objects)):
            self._reader.fetch_kind(Event, [namespace], everywhere=False)

    @contextmanager
    def _track_progress(self) -> Iterator[None]:
        label = messages.CONNECTING.format(address=self._reader.context.address)
        with self._observer.track_progress(label) as update_progress:
            self._reader.prefetcher.on_progress = lambda kind, *counts: update_progress(
                messages.READING_KIND.format(kind=kind), *counts
            )
            yield


def _is_pending_or_queued(obj: KubeObject) -> bool:
    if isinstance(obj, Job):
        return bool(obj.workload_spec.suspend and KUEUE.find_queue_name(obj.labels))
    return isinstance(obj, Pod) and obj.needs_node
