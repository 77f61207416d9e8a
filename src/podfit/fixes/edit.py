"""`Edit`, one step of a fix, with its cost and the `Draft` that it modifies."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from msgspec import Struct

from podfit.diagnosis.pod_query import PodQuery, get_template_path
from podfit.kube.commands import Command
from podfit.kube.ecosystem import platforms
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.node import Node
from podfit.kube.model.workload import Deployment
from podfit.manifest import patches
from podfit.manifest.document import Manifest
from podfit.results.changes import Risk
from podfit.results.harms import Harm
from podfit.scheduler.cluster import Cluster
from podfit.simulation.changes import Change, Create, Delete, Patch

Data = dict[str, Any]


class Impact(IntEnum):
    """The impact of an edit on the workload and on other pods, from lowest to highest."""

    CORRECTION = 0
    """Corrects an evident typo or omission."""
    SAME_POOL = 1
    """The workload stays on its intended nodes."""
    OTHER_POOL = 2
    """The workload moves to nodes intended for other workloads."""
    EVICTION = 3
    """Other pods are evicted."""


_DEFAULT_IMPACT_BY_RISK = {"safe": Impact.CORRECTION, "disruptive": Impact.EVICTION}


class Cost(NamedTuple):
    """The sort key of a fix. Lower is preferred."""

    drastic: bool = False
    harmful: bool = False
    impact: Impact = Impact.CORRECTION
    edit_count: int = 0
    weight: float = 0

    def combine(self, other: "Cost") -> "Cost":
        return Cost(
            self.drastic or other.drastic,
            self.harmful or other.harmful,
            max(self.impact, other.impact),
            self.edit_count + other.edit_count,
            self.weight + other.weight,
        )


def combine_costs(costs: Iterable[Cost]) -> Cost:
    result = Cost()
    for cost in costs:
        result = result.combine(cost)
    return result


class Subject(NamedTuple):
    """Identifies the setting that an edit changes."""

    code: str
    key: Hashable = None
    """Distinguishes settings with one `code`, such as a resource name, a label key or a `Ref`."""


@dataclass(frozen=True)
class Edit:
    summary: str
    subject: Subject
    """The changed setting. Of fixes with the same subjects, only the best is shown."""
    risk: Risk
    apply: Callable[["Draft"], object] = field(compare=False, repr=False)
    tradeoff: str = field(default="", compare=False)
    commands: Sequence[Command] = field(default=(), compare=False)
    weight: float = field(default=1, compare=False)
    """Orders edits of equal impact."""
    impact: Impact | None = field(default=None, compare=False)
    """Overrides the default impact for `risk`."""
    drastic: bool = field(default=False, compare=False)
    """Whether it satisfies the scheduler but is probably unacceptable to the user."""
    copies_typo: bool = field(default=False, compare=False)
    """Whether it adapts the cluster to an evident typo. Such a fix ranks after all others."""
    harms: Sequence[Harm] = field(default=(), compare=False)
    """Its data loss or lower availability, in addition to what the simulation shows."""
    workaround: bool = field(default=False, compare=False)
    """Whether it drops a requirement of the pod. A hint of the root cause suppresses it."""
    repeatable: bool = field(default=False, compare=False)
    """Whether a later replica may need it again, as with `maxSkew`."""
    identity: Hashable = None
    """Distinguishes edits whose truncated summaries are equal."""
    list_reductions: Callable[[], Iterable["Edit"]] = field(
        default=tuple, compare=False, repr=False
    )
    """Returns each variant of the edit that omits one of its parts."""
    list_stronger_variants: Callable[[int], Iterable["Edit"]] = field(
        default=lambda _: (), compare=False, repr=False
    )
    """Returns variants that fit the given number of replicas, mildest first."""

    @property
    def cost(self) -> Cost:
        impact = (
            _DEFAULT_IMPACT_BY_RISK.get(self.risk, Impact.SAME_POOL)
            if self.impact is None
            else self.impact
        )
        return Cost(self.drastic or self.copies_typo, bool(self.harms), impact, 1, self.weight)


def list_harms(edits: Iterable[Edit], simulated: Iterable[Harm] = ()) -> list[Harm]:
    """Return the distinct harms that `edits` declare, followed by the `simulated` ones."""
    return list(dict.fromkeys([*(harm for edit in edits for harm in edit.harms), *simulated]))


class Candidate(Struct, frozen=True):
    """The node for which edits are proposed, in the state after the previous edits."""

    query: PodQuery
    position: int
    is_new: bool = False
    """Whether the fix adds the node."""

    @property
    def cluster(self) -> Cluster:
        return self.query.cluster

    @property
    def node(self) -> Node:
        return self.cluster.nodes.objects[self.position]

    @property
    def may_change_node(self) -> bool:
        """False for a serverless node, whose labels, taints and pods cannot be changed."""
        return not platforms.is_serverless(self.node)

    def get_manifest_value(self, *path: str | int) -> Any:
        """Return the manifest's value at `path`, which is relative to the pod."""
        return lookup_path(self.query.manifest.data, *self.query.prefix, *path)


class InapplicableError(Exception):
    """An edit needs something that the draft does not have."""


class Draft:
    """Copies of the input objects, which edits modify in place."""

    def __init__(self, manifest: Manifest, cluster: Cluster) -> None:
        self.root: Data = patches.copy_unaliased(manifest.data)
        self._cluster, self._prefix = cluster, get_template_path(manifest.obj)
        self._edited = {manifest.obj.ref: (manifest.data, self.root)}
        self._created: dict[Ref, Data] = {}
        self._deleted: list[Ref] = []

    @property
    def spec(self) -> Data:
        return ensure_mapping(self.root, *map(str, self._prefix), "spec")

    def get_mutable(self, ref: Ref) -> Data:
        if ref in self._created:
            return self._created[ref]
        if ref not in self._edited:
            if not (obj := self._cluster.store.find(ref)):
                raise InapplicableError
            before = Manifest.from_object(obj).data
            self._edited[ref] = before, patches.copy_unaliased(before)
        data: Data = self._edited[ref][1]
        return data

    def create(self, ref: Ref, data: Data) -> None:
        self._created[ref] = patches.copy_unaliased(data)

    def delete(self, refs: Iterable[Ref]) -> None:
        self._deleted += (ref for ref in refs if ref not in self._deleted)

    def resume_deployments(self, manifest_obj: KubeObject) -> None:
        """Resume each paused Deployment whose edit needs a rollout, which scaling does not."""
        for ref, (before, after) in self._edited.items():
            versions = (
                self._cluster.store.find(ref),
                manifest_obj if manifest_obj.ref == ref else None,
            )
            if any(isinstance(obj, Deployment) and obj.spec.paused for obj in versions) and any(
                operation["path"] != "/spec/replicas"
                for operation in patches.iter_patch_operations(before, after)
            ):
                ensure_mapping(after, "spec")["paused"] = False

    def iter_changes(self) -> Iterator[Change]:
        for ref, (before, after) in self._edited.items():
            if patch := list(patches.iter_patch_operations(before, after)):
                yield Patch(ref, patch)
        yield from map(Delete, self._deleted)
        yield from (Create(data, ref.namespace) for ref, data in self._created.items())


def build_changes(
    edits: Iterable[Edit], manifest: Manifest | None, cluster: Cluster
) -> list[Change]:
    """Return the changes that `edits` make. Raises InapplicableError.

    `manifest` is None if `edits` modify only objects of `cluster`.
    """
    manifest = manifest or Manifest.from_object(Node())
    draft = Draft(manifest, cluster)
    for edit in edits:
        edit.apply(draft)
    draft.resume_deployments(manifest.obj)
    return list(draft.iter_changes())


def lookup_path(data: Any, *path: str | int) -> Any:
    """Return the value at `path` in `data`, or None if there is none."""
    for step in path:
        if isinstance(step, int):
            data = data[step] if data and step < len(data) else None
        else:
            data = data.get(step) if data else None
    return data


def ensure_mapping(data: Data, *keys: str) -> Data:
    """Return the mapping at `keys` in `data`, creating it if it is absent or null."""
    for key in keys:
        if data.get(key) is None:
            data[key] = {}
        data = data[key]
    return data


def append_item(data: Data, key: str, item: object) -> None:
    data[key] = [*(data.get(key) or ()), item]


def remove_key(data: Data, *keys: str) -> None:
    """Remove a key, and the mappings that this leaves empty."""
    first, *rest = keys
    if rest and data.get(first):
        remove_key(data[first], *rest)
    if not rest or not data.get(first):
        data.pop(first, None)


def rename_key(data: Data, old: str, new: str) -> None:
    if old in data:
        data[new] = data.pop(old)
