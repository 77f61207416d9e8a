"""`Cluster`, an indexed snapshot with copy-on-write forks."""

import copy
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter, sub
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from podfit.kube.admission.chain import apply_server_defaults
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.node import Node
from podfit.kube.model.pod import DEFAULT_SCHEDULER, Pod
from podfit.kube.model.scheduler_config import KubeSchedulerConfiguration
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.versions.version import DEFAULT_VERSION, Version
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.bit_sliced_index import BitSlicedIndex
from podfit.scheduler.cache.node_index import NodeIndex
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cache.pod_index import PodBatches, PodGroups, PodIndex, update_groups
from podfit.scheduler.profile import DEFAULT_PROFILE, Profile

T = TypeVar("T")
# With more changed nodes than this, rebuilding a resource index is faster than updating it.
_MAX_INCREMENTAL_NODES = 100
_MAX_CACHE_ENTRIES = 256
_NODE_NAME = attrgetter("spec.node_name")


class Scheduler(Struct, frozen=True):
    """The version and the profiles of the scheduler that a cluster runs."""

    version: Version = DEFAULT_VERSION
    profiles: tuple[Profile, ...] = (DEFAULT_PROFILE,)

    def has_profile_for(self, pod: Pod) -> bool:
        return self.find_profile(pod.spec.scheduler_name) is not None

    def get_profile(self, pod: Pod) -> Profile:
        """Return the profile for `pod`, or the default profile if its scheduler is unknown.

        A pod with `nodeName` also gets the default: only the kubelet checks it, without profiles.
        """
        return (
            not pod.spec.node_name and self.find_profile(pod.spec.scheduler_name)
        ) or DEFAULT_PROFILE

    def find_profile(self, name: str) -> Profile | None:
        """Return the configured profile `name`, or else a cloud provider's documented one."""
        name = name or DEFAULT_SCHEDULER
        for profile in self.profiles:
            if profile.scheduler_name == name:
                return profile
        from podfit.scheduler.configuration import find_managed_profile

        return find_managed_profile(name)


DEFAULT_SCHEDULER_SETTINGS = Scheduler()


class Cluster:
    """An immutable cluster state. Each change returns a fork that shares all unchanged data.

    A loaded cluster is a fork of the empty one, so only `fork` builds indexes.
    """

    def __init__(
        self, coverage: Coverage, scheduler: Scheduler = DEFAULT_SCHEDULER_SETTINGS
    ) -> None:
        """Create an empty cluster. The version from `coverage` overrides that of `scheduler`."""
        self.store = ObjectStore(coverage)
        self.scheduler = replace(scheduler, version=self.store.version)
        self.nodes = NodeIndex()
        self.pods = PodIndex(self.version)
        self.nominated: PodGroups[str] = {}
        self._bound: PodGroups[str] = {}
        self._cache: dict[Hashable, Any] = {}
        self._resource_indexes: dict[tuple[str, bool], BitSlicedIndex] = {}

    @property
    def coverage(self) -> Coverage:
        return self.store.coverage

    @property
    def version(self) -> Version:
        return self.scheduler.version

    def get_pods_on_node(self, node: int) -> tuple[Pod, ...]:
        return self._bound.get(self.nodes.names[node], ())

    def get_node_position(self, pod: Pod) -> int:
        return self.nodes.position[pod.spec.node_name]

    def get_host_nodes(self, pods: Iterable[Pod]) -> NodeSet:
        return nodeset.from_positions(
            set(map(self.nodes.position.__getitem__, map(_NODE_NAME, pods)))
        )

    def filter_pods_on_nodes(self, nodes: NodeSet, pods: Iterable[Pod]) -> Iterable[Pod]:
        if nodes == self.nodes.all:
            return pods
        names = set(nodeset.select_values(nodes, self.nodes.names))
        return [pod for pod in pods if pod.spec.node_name in names]

    def count_pods_by_domain(
        self, pods: Iterable[Pod], key: str | None, default: str | None = None
    ) -> Counter[str]:
        """Count `pods` by their node's value of the label `key`, or by node name if it is None.

        Pods on nodes without the label count under `default`, or are omitted if that is None.
        """
        domains: Iterable[Any] = map(_NODE_NAME, pods)
        if key is not None:
            domains = map(
                self.nodes.get_label_column(key).__getitem__,
                map(self.nodes.position.__getitem__, domains),
            )
        counts = Counter(domains)
        if (unlabelled := counts.pop(None, 0)) and default is not None:
            counts[default] += unlabelled
        return counts

    def get_free_amounts(self, resource: str) -> Sequence[int]:
        """Return allocatable minus requested `resource` for each node position."""
        return self.get_free_index(resource).amounts

    def get_free_index(self, resource: str, *, if_empty: bool = False) -> BitSlicedIndex:
        """Return the index of free `resource` per node, or of allocatable if `if_empty` is set."""
        if (resource, if_empty) not in self._resource_indexes:
            amounts = self.nodes.get_allocatable(resource)
            if not if_empty:
                amounts = list(
                    map(sub, self.nodes.get_unreserved(resource), self.pods.get_requested(resource))
                )
            self._resource_indexes[resource, if_empty] = BitSlicedIndex(amounts)
        return self._resource_indexes[resource, if_empty]

    def get_cached(self, compute: Callable[..., T], *args: Hashable) -> T:
        """Return the cached result of `compute(self, *args)`.

        A fork that changes nodes or bound pods starts with an empty cache.
        """
        key = compute, args
        if key not in self._cache:
            if len(self._cache) == _MAX_CACHE_ENTRIES:
                self._cache.clear()
            self._cache[key] = compute(self, *args)
        result: T = self._cache[key]
        return result

    def with_simulated_time(self, seconds: float) -> "Cluster":
        fork = copy.copy(self)
        fork.store = self.store.copy_with_changes(ObjectStore.from_objects(()))
        fork.store.simulated_time = seconds
        return fork

    def with_default_profile(self) -> "Cluster":
        """Return a fork without custom profiles, for controllers that reuse scheduler filters."""
        fork = copy.copy(self)
        fork.scheduler = replace(self.scheduler, profiles=DEFAULT_SCHEDULER_SETTINGS.profiles)
        return fork

    def fork(self, put: Iterable[KubeObject] = (), remove: Iterable[Ref] = ()) -> "Cluster":
        """Return a copy without the objects in `remove`, and with `put` added or replaced."""
        old_store = self.store
        added = ObjectStore.from_objects(put)
        removed = ObjectStore.from_objects(filter(None, map(old_store.find, remove)))
        if not added and not removed:
            return self
        fork = copy.copy(self)
        fork.store = old_store.copy_with_changes(added, removed)
        for config in added.iter_objects(KubeSchedulerConfiguration):
            from podfit.scheduler.configuration import merge_profiles

            profiles = merge_profiles(fork.scheduler.profiles, config)
            fork.scheduler, fork._cache = replace(fork.scheduler, profiles=profiles), {}
        if unpersisted := [obj for obj in added if not obj.metadata.uid]:
            persisted = ObjectStore.from_objects(
                apply_server_defaults(obj, fork.store) for obj in unpersisted
            )
            added, fork.store = (
                added.copy_with_changes(persisted),
                fork.store.copy_with_changes(persisted),
            )
        nodes = list(added.iter_objects(Node))
        fork.nodes = self.nodes.copy_with_changes(
            nodes, [node.name for node in removed.iter_objects(Node)]
        )
        removed_pods = {
            id(pod): pod
            for pod in (*removed.iter_objects(Pod), *old_store.iter_replaced_objects(added, Pod))
        }
        changed_nodes = fork._index_pods(self, added.iter_objects(Pod), removed_pods.values())
        if fork.nodes is not self.nodes or fork.pods is not self.pods:
            fork._update_resource_indexes({*changed_nodes, *(node.name for node in nodes)})
            fork._cache = {}
        return fork

    def _index_pods(
        self, parent: "Cluster", added: Iterable[Pod], removed: Iterable[Pod]
    ) -> set[str]:
        """Update the pod indexes, and return the names of the nodes whose pods changed."""
        old, new = parent.nodes.position, self.nodes.position
        new_pods, old_pods = PodBatches(added, new), PodBatches(removed, old)
        self.nominated = update_groups(
            parent.nominated, new_pods.by_nominated_node, old_pods.by_nominated_node
        )
        remaining = update_groups(parent._bound, {}, old_pods.by_node)
        self._bound = update_groups(remaining, new_pods.by_node, {})
        additions, removals = [new_pods], [old_pods]
        if new is not old:  # Adding or removing a node adds or removes its bound pods.
            for batches, positions, excluded in ((additions, new, old), (removals, old, new)):
                batches.append(
                    PodBatches(
                        (
                            pod
                            for name in positions.keys() - excluded
                            for pod in remaining.get(name, ())
                        ),
                        positions,
                    )
                )
        self.pods = parent.pods.copy_with_changes(additions, removals, len(self.nodes.names))
        return {*new_pods.by_node, *old_pods.by_node}

    def _update_resource_indexes(self, names: set[str]) -> None:
        nodes = [self.nodes.position[name] for name in names if name in self.nodes.position]
        inherited, self._resource_indexes = self._resource_indexes, {}
        for (resource, if_empty), index in (
            inherited.items() if len(nodes) <= _MAX_INCREMENTAL_NODES else ()
        ):
            capacity = (self.nodes.get_allocatable if if_empty else self.nodes.get_unreserved)(
                resource
            )
            used = self.pods.get_requested(resource)
            amounts = {node: capacity[node] - (0 if if_empty else used[node]) for node in nodes}
            self._resource_indexes[resource, if_empty] = (
                index.copy_with_changes(amounts) if amounts else index
            )
