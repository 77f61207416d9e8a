"""Parsing of the Cluster and Pod inputs, as the command parses `--from` and `-f`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec import Struct, structs

from podfit.analysis.events.reader import read_events
from podfit.analysis.lint.loader import LenientManifestLoader
from podfit.analysis.selection import Scope, apply_supporting_objects, build_cluster
from podfit.errors import InputError
from podfit.inputs.discovery import files
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.inputs.parsers import options
from podfit.inputs.parsers.options import Options
from podfit.inputs.sources import parse_cluster, parse_manifests
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.store.coverage import Coverage, SkippedInput
from podfit.kube.versions.version import ClusterVersion
from podfit.manifest.document import Manifest
from podfit.manifest.source_file import SourceFile
from podfit.results.events import Event
from podfit.scheduler.cluster import Cluster
from podfit.service.lint import LintRequest
from podfit.service.request import Inputs
from podfit.service.try_options import validate_goal

CLUSTER, POD, OPTIONS = "Cluster", "Pod", "Options"

# Searching a larger dump for event messages would take longer than parsing it.
_MAX_EVENT_SCAN_BYTES = 4 * 1024**2
_MANIFEST_PATTERN = re.compile(rb'spec"?:')


class AttachedFile(Struct, frozen=True):
    """A file that is too large to edit. Its bytes are transferred separately, under `id`."""

    id: int
    name: str


class InputBox(Struct, frozen=True):
    """The text and the attached files of one input."""

    text: str = ""
    files: tuple[AttachedFile, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.files or self.text.strip())


class EditorInputs(Struct, frozen=True):
    cluster: InputBox = InputBox()
    pod: InputBox = InputBox()
    complete: bool = False
    version: str = ""
    """The Kubernetes version that the user selected, if any."""
    options: InputBox = InputBox()


@dataclass(frozen=True)
class ClusterInput:
    """The parsed content of the Cluster input."""

    objects: list[KubeObject]
    cluster: Cluster
    events: list[Event] = field(default_factory=list)

    @property
    def is_cluster(self) -> bool:
        return self.has_nodes or any(self.cluster.store.iter_objects(Pod))

    @property
    def has_nodes(self) -> bool:
        return any(self.cluster.store.iter_objects(Node))


@dataclass(frozen=True)
class ParsedInputs:
    cluster_input: ClusterInput
    manifests: list[Manifest]
    """All manifests of the Pod input, including claims and classes."""
    events: list[Event]
    cluster: Cluster
    """The cluster with those claims and classes applied."""
    scope: Scope = field(default_factory=Scope)
    """A filter for the cluster's pods. It does not apply to the Pod input."""

    @property
    def targets(self) -> list[Manifest]:
        return Scope().select_for_explain(self.manifests) or self.scope.select_from_cluster(
            (), self.cluster
        )

    @property
    def targets_by_name(self) -> dict[str, Manifest]:
        """`targets`, keyed by kind, namespace and name."""
        return {"/".join(manifest.obj.display_ref): manifest for manifest in self.targets}

    @property
    def has_workloads(self) -> bool:
        return bool(Scope().select_for_plan(self.manifests))

    def build_inputs(self) -> Inputs:
        """Return inputs with the Pod box's workloads, or else with the namespace filter."""
        if self.has_workloads:
            return Inputs(self.cluster_input.cluster, manifests=self.manifests)
        return Inputs(self.cluster, namespace=self.scope.namespace)


class EditorReader:
    """A parser that caches the last cluster: it changes rarely, and parsing a dump is slow."""

    def __init__(self, attached: Mapping[int, bytes]) -> None:
        self._attached = attached
        self._cached: tuple[EditorInputs, ClusterInput] | None = None

    def iter_sources(self, title: str, box: InputBox) -> Iterator[tuple[str, bytes]]:
        yield from ((file.name, self._attached[file.id]) for file in box.files)
        if box.text.strip():
            yield title, box.text.encode()

    def list_events(self, title: str, box: InputBox) -> list[Event]:
        events = []
        for _, data in self.iter_sources(title, box):
            with suppress(InputError):
                if len(data := files.convert_to_utf8(data)) <= _MAX_EVENT_SCAN_BYTES:
                    events += read_events(files.decode_text(data))
        return events

    def get_cluster_input(self, inputs: EditorInputs) -> ClusterInput:
        inputs = structs.replace(inputs, pod=InputBox())
        if not self._cached or self._cached[0] != inputs:
            self._cached = None  # Two large clusters may exceed a tab's memory.
            self._cached = inputs, self._parse_cluster_input(inputs)
        return self._cached[1]

    def _parse_cluster_input(self, inputs: EditorInputs) -> ClusterInput:
        version = ClusterVersion.from_option(inputs.version or None)
        try:
            sources = self.iter_sources(CLUSTER, inputs.cluster)
            objects, coverage = parse_cluster(sources, complete=inputs.complete)
        except InputError:
            if not (events := self._list_fallback_events(CLUSTER, inputs.cluster)):
                raise
            return ClusterInput([], Cluster(Coverage(inputs.complete, kubernetes=version)), events)
        cluster_input = ClusterInput(
            objects, build_cluster(objects, coverage.with_version(version))
        )
        if cluster_input.is_cluster:
            return cluster_input
        return ClusterInput(
            objects, cluster_input.cluster, self.list_events(CLUSTER, inputs.cluster)
        )

    def _list_fallback_events(self, title: str, box: InputBox) -> list[Event]:
        """Return the events in `box`, or none if it is a manifest or dump that quotes a message."""
        if any(_MANIFEST_PATTERN.search(data) for _, data in self.iter_sources(title, box)):
            return []
        return self.list_events(title, box)

    def list_skipped_inputs(self, inputs: EditorInputs) -> list[SkippedInput]:
        collector = SkippedInputCollector()
        with suppress(InputError):  # The input holds an event, or is unused.
            for title, data in self.iter_sources(POD, inputs.pod):
                parse_manifests(title, data, collector)
        return [*collector.inputs, *self.get_cluster_input(inputs).cluster.coverage.skipped_inputs]

    def list_pasted_events(self, inputs: EditorInputs) -> list[Event]:
        """Return the events in `inputs` that are not part of a dump or a manifest."""
        pod_events = self._list_fallback_events(POD, inputs.pod)
        is_standalone = pod_events and not self.parse_inputs(inputs).manifests
        return [*(pod_events if is_standalone else ()), *self.get_cluster_input(inputs).events]

    def read_text(self, file: AttachedFile) -> str:
        return files.decode_text(files.convert_to_utf8(self._attached[file.id]))

    def read_options(self, box: InputBox) -> Options:
        (title, data), *others = self.iter_sources(OPTIONS, box)
        try:
            if others:
                raise InputError("holds several files, and the options must be in one")
            parsed = options.parse_options_text(
                title, files.decode_text(files.convert_to_utf8(data))
            )
        except InputError as error:
            raise error.with_default_file(OPTIONS) from error
        return validate_goal(parsed, OPTIONS)

    def build_lint_request(self, inputs: EditorInputs) -> LintRequest:
        cluster, loader = self.get_cluster_input(inputs).cluster, LenientManifestLoader()
        try:
            for title, data in self.iter_sources(POD, inputs.pod):
                loader.add_source(SourceFile(title, files.decode_text(files.convert_to_utf8(data))))
        except InputError:
            loader = LenientManifestLoader()
        if not Scope().select_for_explain(loader.manifests):
            # What lint's loader skips may be a fragment, an event or an error.
            loader = LenientManifestLoader(self.parse_inputs(inputs).manifests)
        missing_inputs = list(loader.iter_skipped_inputs())
        return LintRequest(
            Inputs(cluster, manifests=loader.manifests), missing_inputs=missing_inputs
        )

    def parse_inputs(self, inputs: EditorInputs, namespace: str = "") -> ParsedInputs:
        cluster_input, scope = self.get_cluster_input(inputs), Scope(namespace or None)
        try:
            manifests = [m for s in self.iter_sources(POD, inputs.pod) for m in parse_manifests(*s)]
        except InputError:
            if not (events := self._list_fallback_events(POD, inputs.pod)):
                raise
            return ParsedInputs(
                cluster_input, [], [*events, *cluster_input.events], cluster_input.cluster, scope
            )
        has_pods = bool(Scope().select_for_plan(manifests))
        events = [] if has_pods and cluster_input.is_cluster else self.list_events(POD, inputs.pod)
        if inputs.pod and not has_pods and not events:
            cause = "has no pod or workload to ask about. Nodes and the like go into Cluster"
            raise InputError(cause, file=POD)
        cluster = apply_supporting_objects(cluster_input.cluster, manifests)
        return ParsedInputs(
            cluster_input, manifests, [*events, *cluster_input.events], cluster, scope
        )
