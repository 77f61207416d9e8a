"""A cluster's objects by kind, namespace and name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import is_
from typing import Any, TypeVar

from podfit.kube.model import KINDS
from podfit.kube.model.meta import KubeObject, Labels, Ref
from podfit.kube.model.policy import Namespace, ResourceQuota
from podfit.kube.store.coverage import Coverage
from podfit.kube.versions.version import Version

NAMESPACE_NAME_LABEL = "kubernetes.io/metadata.name"

T = TypeVar("T", bound=KubeObject)
R = TypeVar("R")
_ObjectsByKind = dict[type[KubeObject], dict[str, dict[str, Any]]]
_NO_COVERAGE = Coverage()


class ObjectStore:
    """An immutable set of objects. A modified copy shares every unchanged namespace."""

    def __init__(self, coverage: Coverage, objects_by_kind: _ObjectsByKind | None = None) -> None:
        self.coverage = coverage
        self.simulated_time: float | None = None
        """Seconds since the epoch, once a simulation has advanced its clock."""
        self._objects_by_kind = objects_by_kind or {}
        self.quota_baseline: ObjectStore | None = None
        """The store whose objects the quotas' statuses describe."""
        self._indexes: dict[Callable[..., Any], tuple[tuple[type[KubeObject], ...], Any]] = {}
        self._recent_indexes: dict[Callable[..., Any], list[tuple[list[object], Any]]] = {}
        """The two most recently used versions of each index, with their inputs.

        Shared by copies.
        """

    @staticmethod
    def from_objects(objects: Iterable[KubeObject]) -> "ObjectStore":
        """Build a store. Of objects with the same identity, the last is kept."""
        objects_by_kind: _ObjectsByKind = defaultdict(lambda: defaultdict(dict))
        for obj in objects:
            objects_by_kind[type(obj)][obj.namespace][obj.name] = obj
        return ObjectStore(
            _NO_COVERAGE,
            {kind: dict(by_namespace) for kind, by_namespace in objects_by_kind.items()},
        )

    @property
    def version(self) -> Version:
        return self.coverage.kubernetes.effective

    def __iter__(self) -> Iterator[KubeObject]:
        return chain.from_iterable(map(self.iter_objects, self._objects_by_kind))

    def __bool__(self) -> bool:
        return bool(self._objects_by_kind)

    def get(self, kind: type[T], name: str, namespace: str = "") -> T | None:
        return self._objects_by_kind.get(kind, {}).get(namespace, {}).get(name)

    def find(self, ref: Ref) -> KubeObject | None:
        kind = KINDS.get(ref.kind)
        return self.get(kind, ref.name, ref.namespace) if kind else None

    def iter_objects(self, kind: type[T], namespace: str | None = None) -> Iterator[T]:
        by_namespace = self._objects_by_kind.get(kind, {})
        if namespace is None:
            return chain.from_iterable(map(dict.values, by_namespace.values()))
        return iter(by_namespace.get(namespace, {}).values())

    def count_objects(self, kind: type[KubeObject], namespace: str) -> int:
        return len(self._objects_by_kind.get(kind, {}).get(namespace, ()))

    def has_objects_in(self, namespace: str) -> bool:
        return any(by_namespace.get(namespace) for by_namespace in self._objects_by_kind.values())

    def is_kind_complete(self, kind: type[KubeObject], namespace: str | None = None) -> bool:
        """Return True if the input determines which objects of `kind` exist in `namespace`.

        If `namespace` is None, the check applies to the whole cluster.
        """
        if self.coverage.is_listed(kind, namespace):
            return True
        return not kind.namespaced and bool(self._objects_by_kind.get(kind))

    def get_namespace_labels(self, name: str) -> Labels:
        namespace = self.get(Namespace, name)
        return {**(namespace.labels if namespace else {}), NAMESPACE_NAME_LABEL: name}

    def get_index(self, build: Callable[["ObjectStore"], R], *kinds: type[KubeObject]) -> R:
        """Return the cached `build(self)`, shared by all copies in which `kinds` are unchanged.

        Without `kinds`, the index is shared only with later copies of this store.
        """
        if build not in self._indexes:
            inputs: list[object] = [self._objects_by_kind.get(kind) for kind in kinds]
            recent = self._recent_indexes.get(build, []) if kinds else []
            matches = (entry for entry in recent if all(map(is_, entry[0], inputs)))
            current = next(matches, None) or (inputs, build(self))
            self._recent_indexes[build] = [
                current,
                *(entry for entry in recent if entry is not current),
            ][:2]
            self._indexes[build] = kinds, current[1]
        index: R = self._indexes[build][1]
        return index

    def iter_replaced_objects(self, other: "ObjectStore", kind: type[T]) -> Iterator[T]:
        """Yield this store's objects of `kind` whose namespace and name are also in `other`."""
        for namespace, names in other._objects_by_kind.get(kind, {}).items():
            existing = self._objects_by_kind.get(kind, {}).get(namespace, {})
            yield from (existing[name] for name in existing.keys() & names.keys())

    def copy_with_changes(
        self, added: "ObjectStore", removed: "ObjectStore | None" = None
    ) -> "ObjectStore":
        objects_by_kind, removed_by_kind = (
            dict(self._objects_by_kind),
            removed._objects_by_kind if removed else {},
        )
        changed_kinds = added._objects_by_kind.keys() | removed_by_kind.keys()
        for kind in changed_kinds:
            by_namespace = objects_by_kind[kind] = dict(objects_by_kind.get(kind, {}))
            for namespace, names in removed_by_kind.get(kind, {}).items():
                by_namespace[namespace] = by_namespace[namespace].copy()
                for name in names:
                    del by_namespace[namespace][name]
            for namespace, names in added._objects_by_kind.get(kind, {}).items():
                by_namespace[namespace] = by_namespace.get(namespace, {}) | names
        copy = ObjectStore(self.coverage, objects_by_kind)
        copy.quota_baseline = copy if ResourceQuota in changed_kinds else self.quota_baseline
        copy._recent_indexes, copy.simulated_time = self._recent_indexes, self.simulated_time
        indexes = self._indexes.items()
        copy._indexes = {
            build: entry for build, entry in indexes if changed_kinds.isdisjoint(entry[0])
        }
        return copy
