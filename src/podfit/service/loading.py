"""Loading the manifests and the cluster of a request, from files, objects or a live server."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from podfit.analysis.lint.runner import list_refusals
from podfit.analysis.manifest_admission import admit_manifests
from podfit.analysis.selection import (
    Scope,
    apply_supporting_objects,
    build_cluster,
    find_manifest,
    parse_selector,
)
from podfit.diagnosis.skipped_resources import iter_skipped_resources, iter_unrendered_inputs
from podfit.errors import InputError
from podfit.inputs import manifest_loader
from podfit.inputs.discovery.files import format_title
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.inputs.parsers import python_objects
from podfit.inputs.parsers.objects import iter_modelled_objects
from podfit.inputs.sources import add_scheduler_config, read_cluster, read_manifests
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.provenance import UnknownField
from podfit.kube.model.workload import CustomResource
from podfit.kube.store.coverage import Coverage, SkippedInput
from podfit.kube.store.missing_inputs import Unchecked, list_unchecked
from podfit.kube.versions.version import ClusterVersion
from podfit.manifest.document import UNKNOWN_LOCATION, Manifest, has_pods
from podfit.messages import service as messages
from podfit.results.lint import Finding
from podfit.scheduler.cluster import Cluster
from podfit.service.request import (
    DEFAULT_OBSERVER,
    STDIN_PATH,
    ClusterSource,
    Inputs,
    Observer,
    UsageError,
)

if TYPE_CHECKING:  # It is imported only for a live cluster, for start-up time and the browser.
    from podfit.service.live import LiveFetcher

Fetch = Callable[["LiveFetcher"], None]
"""A callback that fetches the kinds that a request needs."""


def read_objects(
    source: ClusterSource,
    observer: Observer,
    fetch: Fetch = lambda fetcher: fetcher.fetch_everything(),
) -> tuple[Iterable[KubeObject], Coverage]:
    """Return the objects of `source`, and their coverage. `fetch` applies to a live source."""
    version = ClusterVersion.from_option(source.kubernetes_version)
    source.validate()
    if source.is_live:
        from podfit.service.live import read_live

        objects, coverage = read_live(source, observer, fetch)
    else:
        paths, parsed = python_objects.partition_sources(source.sources)
        if not (paths or parsed or source.complete):
            raise UsageError(messages.NO_SOURCE)
        with observer.track_progress(messages.READING_CLUSTER, reads_stdin=STDIN_PATH in paths):
            objects, coverage = read_cluster(paths, complete=source.complete, parsed=parsed)
    return add_scheduler_config(objects, source.scheduler_config), coverage.with_version(version)


def load_cluster(
    source: ClusterSource | Cluster,
    observer: Observer = DEFAULT_OBSERVER,
    fetch: Fetch = lambda fetcher: fetcher.fetch_everything(),
) -> Cluster:
    """Return the indexed cluster of `source`, or `source` itself if it is already loaded."""
    if isinstance(source, Cluster):
        return source
    objects, coverage = read_objects(source, observer, fetch)
    with observer.track_progress(messages.INDEXING_CLUSTER):
        return build_cluster(objects, coverage)


def parse_manifests(objects: Iterable[object]) -> list[Manifest]:
    """Return the manifests of parsed objects, client objects, and collections of either."""
    entries = manifest_loader.iter_object_manifests(
        python_objects.to_plain_data(objects), UNKNOWN_LOCATION
    )
    return [Manifest.parse(*entry) for entry in entries]


def resolve_target(pod: object, cluster: Cluster, namespace: str | None = None) -> Manifest:
    """Return the manifest of `pod`: a name in `cluster`, a parsed object or a client object."""
    if isinstance(pod, str):
        return find_manifest(pod, cluster, namespace)
    data = python_objects.to_plain_data(pod)
    # A client omits the kind of the pods that it lists.
    manifests = [
        Manifest.parse(*entry) for entry in iter_modelled_objects(data, UNKNOWN_LOCATION, "Pod")
    ]
    if len(manifests) != 1 or not has_pods(manifest := manifests[0]):
        raise InputError(messages.NOT_ONE_TARGET)
    if "api_version" in data:  # A patch needs the API's field names, not the client's.
        manifest = replace(manifest, data=Manifest.from_object(manifest.obj).data)
    return Scope(namespace).apply_namespace([manifest])[0]


def set_default_namespace(manifests: Iterable[Manifest], namespace: str | None) -> list[Manifest]:
    """Put the manifests that have no namespace into `namespace`. The others keep their own."""
    scope = Scope(namespace)
    return [m if m.obj.metadata.namespace else scope.apply_namespace([m])[0] for m in manifests]


@dataclass
class Loader:
    """Loads `inputs` in two steps, so that manifest errors precede any read of the cluster."""

    inputs: Inputs
    observer: Observer
    scope: Scope
    """After a live read without a namespace, it has the context's namespace."""
    manifests: list[Manifest]
    skipped_inputs: list[SkippedInput]
    refused: list[Finding] = field(default_factory=list)
    """After `load_cluster`, why the API server refuses manifests, besides workloads' own errors."""
    unrendered: list[Unchecked] = field(default_factory=list)
    """After `load_cluster`, the charts and kustomizations among the manifests' directories."""

    @classmethod
    def read_manifests(cls, inputs: Inputs, observer: Observer) -> "Loader":
        scope = Scope(inputs.namespace, inputs.all_namespaces, parse_selector(inputs.selector))
        inputs.validate()
        skipped = SkippedInputCollector()
        manifests = [*read_manifests(inputs.files, skipped), *(inputs.manifests or ())]
        return cls(inputs, observer, scope, scope.apply_namespace(manifests), list(skipped.inputs))

    def require_targets(self, targets: Sequence[Manifest]) -> None:
        """Raise InputError if the request has manifests, and `targets` selects none of them."""
        if targets or not (self.inputs.files or self.manifests):
            return
        has_selector = bool(self.scope.selector.requirements)
        causes = [messages.NO_SELECTED_TARGET if has_selector else messages.NO_TARGET]
        causes += [skipped.what for skipped in iter_skipped_resources(self.manifests)][:1]
        files = ", ".join(map(format_title, self.inputs.files)) or self.manifests[0].location.file
        raise InputError("; ".join(causes), file=files)

    def load_cluster(self, fetch: Fetch, names: Sequence[str] = ()) -> Cluster:
        """Return the cluster, with no manifest applied.

        A live read fetches the kinds that the manifests in `names` refer to, then calls `fetch`.
        """

        def fetch_in_scope(fetcher: "LiveFetcher") -> None:
            namespace = self.scope.namespace or fetcher.context_namespace
            self.scope = replace(self.scope, namespace=namespace)
            self.manifests = set_default_namespace(self.manifests, namespace)
            fetcher.namespaces = [namespace]
            if self.inputs.has_manifests:
                fetcher.fetch_for_manifests([m.obj for m in self._select_manifests(names)])
            fetch(fetcher)

        cluster = load_cluster(self.inputs.cluster, self.observer, fetch_in_scope)
        self.unrendered = list_unchecked(
            iter_unrendered_inputs(self.skipped_inputs), cluster.coverage
        )
        self.skipped_inputs += cluster.coverage.skipped_inputs
        if self.manifests:
            self._admit_manifests(cluster)
        return cluster

    def _admit_manifests(self, cluster: Cluster) -> None:
        """Add its errors to each workload, and move each other refused manifest to `refused`."""
        for manifest in self.manifests:
            if not has_pods(manifest):
                manifest.get_valid_object()
        admitted = admit_manifests(self.manifests, cluster.store)
        self.refused = list_refusals(
            m for m in admitted if not has_pods(m) or self.scope.select_for_explain([m])
        )
        self.manifests = [
            m for m in admitted if has_pods(m) or not m.errors or isinstance(m.obj, CustomResource)
        ]

    def load_targets(
        self, names: Sequence[str], *, all_kinds: bool = False
    ) -> tuple[list[Manifest], Cluster]:
        """Return the pods and workloads to evaluate, and the cluster with the other manifests.

        They come from the manifests if there are any, or else from the cluster. A live read
        fetches only the kinds that they refer to, unless `all_kinds` is set.
        """
        if names and self.scope.selector.requirements:
            raise UsageError(messages.NAMES_AND_SELECTOR, messages.NAMES_AND_SELECTOR_USAGE)
        self.require_targets(self.scope.select_for_explain(self.manifests))

        def fetch(fetcher: "LiveFetcher") -> None:
            if not self.inputs.has_manifests:
                fetcher.fetch_for_names(names, self.scope)
            if all_kinds:
                fetcher.fetch_everything()

        cluster = apply_supporting_objects(self.load_cluster(fetch, names), self.manifests)
        if not self.inputs.has_manifests:
            return self.scope.select_from_cluster(names, cluster), cluster
        return [_prefer_stored_copy(m, cluster) for m in self._select_manifests(names)], cluster

    def _select_manifests(self, names: Sequence[str]) -> list[Manifest]:
        return self.scope.filter_by_names(names, self.scope.select_for_explain(self.manifests))


def _prefer_stored_copy(manifest: Manifest, cluster: Cluster) -> Manifest:
    """Replace a pod from `kubectl describe` with the cluster's copy, which has all its fields."""
    if UnknownField.UID not in manifest.obj.unknown_fields:
        return manifest
    stored = cluster.store.find(manifest.obj.ref)
    return Manifest.from_object(stored) if stored and stored.metadata.uid else manifest
