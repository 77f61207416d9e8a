"""The completeness of the input: which kinds and namespaces it covers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from msgspec import Struct

from podfit.kube.commands import Connection
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import UnknownField
from podfit.kube.model.revision import CURRENT_REVISION, ModelRevision
from podfit.kube.versions.version import DEFAULT_CLUSTER_VERSION, ClusterVersion

ALL_NAMESPACES = "*"
NamespacesByKind = Mapping[type[KubeObject], frozenset[str]]


class SkippedInput(Struct, frozen=True):
    """An input file, directory or range of lines that podfit did not use."""

    file: str
    lines: tuple[int, int] | None = None
    """The first and last line numbers."""
    render: str | None = None
    """The command that renders it into objects, if it is a chart or a kustomization."""


class SkippedKind(SkippedInput, frozen=True):
    """The objects of one custom kind in a file, which podfit does not read."""

    kind: str = ""
    api_version: str = ""


class CaptureTime(Struct, frozen=True, order=True):
    """The time of a live read, or of the read that a snapshot was made from."""

    seconds: float
    is_estimated: bool = False
    """True for a snapshot that does not record it. `seconds` is then its newest timestamp."""


@dataclass(frozen=True)
class Coverage:
    complete: bool = False
    """True if the user declares that objects missing from the input do not exist."""
    complete_kinds: frozenset[type[KubeObject]] = frozenset()
    """Kinds of which the input has every object."""
    complete_namespaces: NamespacesByKind = field(default_factory=dict)
    """For other kinds, the namespaces in which the input has every object."""
    basis: str = "the input"
    """What a result is based on: "labels" or "labels and taints", if nodes have no other data."""
    has_partial_pods: bool = False
    """True if some running pods are known only from `kubectl describe`, mainly by their
    requests.
    """
    listed_namespaces: NamespacesByKind = field(default_factory=dict)
    """The namespaces, or `ALL_NAMESPACES`, in which the files show that a kind was listed.

    That rules out hypothetical objects, but not an object that a pod references.
    """
    forbidden_kinds: frozenset[type[KubeObject]] = frozenset()
    """Kinds that RBAC forbade listing, in at least one namespace."""
    kubernetes: ClusterVersion = DEFAULT_CLUSTER_VERSION
    skipped_kinds: frozenset[type[KubeObject]] = frozenset()
    """Kinds of which a skipped input may contain more objects."""
    skipped_inputs: tuple[SkippedInput, ...] = field(default=(), compare=False)
    model_revision: ModelRevision = CURRENT_REVISION
    """The oldest of any snapshot in the input. Fields of later revisions may be missing."""
    pod_namespaces: frozenset[str] = field(default=frozenset(), compare=False)
    """The namespaces of a dump's pods. Empty if a source declares that it has all pods."""
    connection: Connection | None = None
    """How a live cluster was read. None for files."""
    capture_time: CaptureTime | None = field(default=None, compare=False)
    """The oldest of any snapshot in the input. None for dumps."""

    def has_all(self, kind: type[KubeObject], namespace: str | None = None) -> bool:
        return (
            self.complete
            or kind in self.complete_kinds
            or namespace in self.complete_namespaces.get(kind, ())
        )

    def is_listed(self, kind: type[KubeObject], namespace: str | None = None) -> bool:
        namespaces = self.listed_namespaces.get(kind, ())
        return (
            self.has_all(kind, namespace) or ALL_NAMESPACES in namespaces or namespace in namespaces
        )

    def is_withheld(self, kind: type[KubeObject], namespace: str | None = None) -> bool:
        """Return True if RBAC or a skipped input hides objects of `kind` in `namespace`."""
        is_hidden = kind in self.forbidden_kinds or kind in self.skipped_kinds
        return is_hidden and not self.has_all(kind, namespace)

    def is_partial_pod(self, pod: Pod) -> bool:
        """Return True if the input lacks both the controller and the rules of the running `pod`."""
        is_inline = UnknownField.CONTROLLER in pod.unknown_fields
        return UnknownField.LABELS in pod.unknown_fields or (is_inline and not self.complete)

    def __or__(self, other: "Coverage") -> "Coverage":
        """Return the combined coverage of two sources."""
        kinds = self.complete_kinds | other.complete_kinds
        return Coverage(
            self.complete or other.complete,
            kinds,
            _merge_namespaces(self.complete_namespaces, other.complete_namespaces, kinds),
            listed_namespaces=_merge_namespaces(
                self.listed_namespaces, other.listed_namespaces, kinds
            ),
            forbidden_kinds=(self.forbidden_kinds | other.forbidden_kinds) - kinds,
            kubernetes=self.kubernetes | other.kubernetes,
            skipped_kinds=(self.skipped_kinds | other.skipped_kinds) - kinds,
            skipped_inputs=self.skipped_inputs + other.skipped_inputs,
            model_revision=min(self.model_revision, other.model_revision),
            connection=self.connection or other.connection,
            capture_time=min(filter(None, (self.capture_time, other.capture_time)), default=None),
        )

    def with_version(self, version: ClusterVersion) -> "Coverage":
        """Return a copy with `version`, unless a more trusted source has set one."""
        return replace(self, kubernetes=self.kubernetes | version)

    @staticmethod
    def from_objects(nodes: Collection[Node], pods: Collection[Pod]) -> "Coverage":
        """Infer from `nodes` and `pods` which kinds the input files contain completely."""
        kinds: set[type[KubeObject]] = {Node} if nodes else set()
        if not any(pod.spec.node_name for pod in pods):  # Only the Pending ones were saved.
            return Coverage(complete_kinds=frozenset(kinds))
        namespaces = frozenset(pod.metadata.namespace for pod in pods if pod.metadata.uid)
        # No real cluster has all its pods in one namespace: -A is missing.
        if len(namespaces) == 1:
            return Coverage(complete_kinds=frozenset(kinds), complete_namespaces={Pod: namespaces})
        return Coverage(complete_kinds=frozenset({*kinds, Pod}))


def _merge_namespaces(
    first: NamespacesByKind, second: NamespacesByKind, excluded_kinds: Collection[type[KubeObject]]
) -> NamespacesByKind:
    return {
        kind: first.get(kind, frozenset()) | second.get(kind, frozenset())
        for kind in first.keys() | second.keys()
        if kind not in excluded_kinds
    }
