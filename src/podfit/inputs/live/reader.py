"""Lists kinds from a live cluster, and records which lists were unavailable."""

import time
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from podfit.errors import InputError
from podfit.formatting import format_list
from podfit.inputs.live import required_kinds
from podfit.inputs.live.pagination import (
    ListRequest,
    ListUnavailableError,
    ProgressCallback,
    get_resource_name,
    list_objects,
)
from podfit.inputs.live.prefetch import Prefetcher
from podfit.inputs.live.server import ApiServer
from podfit.kube.model import LIVE_KINDS, find_model_class
from podfit.kube.model.cluster_autoscaler import STATUS_NAME, STATUS_NAMESPACE, ConfigMap
from podfit.kube.model.devices import DEVICE_KINDS
from podfit.kube.model.event import Event
from podfit.kube.model.karpenter import NodePool
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import Namespace
from podfit.kube.model.scaling import ScaledObject
from podfit.kube.store.coverage import CaptureTime, Coverage
from podfit.kube.versions.version import ClusterVersion

_OPTIONAL_KINDS = (*required_kinds.AUTOSCALER_CUSTOM_KINDS, ScaledObject, *DEVICE_KINDS)
"""Kinds whose API group a cluster may lack."""
_ADD_ON_KINDS = (*required_kinds.AUTOSCALER_KINDS, ScaledObject)


class Reader:
    def __init__(self, server: ApiServer) -> None:
        self.context = server.context
        self._server = server
        self.prefetcher = Prefetcher[tuple[type[KubeObject], str | None], list[KubeObject]]()
        # By kind, then by namespace, where None is the whole cluster.
        self._objects: dict[type[KubeObject], dict[str | None, list[KubeObject]]] = {}
        # The same keys. True where RBAC forbids it, False where the server has no such API.
        self._unavailable: dict[tuple[type[KubeObject], str | None], bool] = {}
        self._failures: dict[type[KubeObject], InputError] = {}

    def fetch_everything(self, namespaces: Collection[str] = ()) -> None:
        # Pods first: the other kinds are tried in the namespaces where pods can be listed.
        kinds = sorted(LIVE_KINDS, key=lambda kind: kind is not Pod)
        self.fetch_kinds(kinds, namespaces, everywhere=kinds)
        if not self.objects:
            raise self.context.build_error("you may not list anything that bears on scheduling")

    def fetch_kinds(
        self,
        kinds: Iterable[type[KubeObject]],
        namespaces: Collection[str],
        *,
        everywhere: Collection[type[KubeObject]],
    ) -> None:
        """Call `fetch_kind` for each of `kinds`, with their first requests sent concurrently."""
        _ = self._server.version  # First, so that a bad address or login fails once.
        # Events last: their field selectors depend on the autoscalers.
        kinds = sorted(kinds, key=lambda kind: kind is Event)
        for kind in kinds:
            is_cluster_wide = _is_cluster_wide(kind, namespaces, everywhere=kind in everywhere)
            by_namespace = self._objects.get(kind, {})
            if (
                kind in self._failures
                or None in by_namespace
                or (kind is Event and NodePool not in self._objects)
            ):
                continue
            for namespace in [None] if is_cluster_wide else namespaces:
                if namespace not in by_namespace and (kind, namespace) not in self._unavailable:
                    self.prefetcher.start_task(
                        (kind, namespace), partial(self._request_list, kind, namespace)
                    )
        for kind in kinds:
            self.fetch_kind(kind, namespaces, everywhere=kind in everywhere)

    def fetch_kind(
        self, kind: type[KubeObject], namespaces: Collection[str], *, everywhere: bool
    ) -> None:
        """List `kind` in `namespaces`, or in all with `everywhere`, as far as RBAC allows."""
        if kind not in _ADD_ON_KINDS:
            self._fetch_namespaces(kind, namespaces, everywhere=everywhere)
        elif kind not in self._failures:
            try:
                self._fetch_namespaces(kind, namespaces, everywhere=True)
            except InputError as error:  # A broken autoscaler is a reason to run podfit.
                self._failures[kind] = error

    def _fetch_namespaces(
        self, kind: type[KubeObject], namespaces: Collection[str], *, everywhere: bool
    ) -> None:
        is_cluster_wide = _is_cluster_wide(kind, namespaces, everywhere=everywhere)
        if (is_cluster_wide and self._try_list(kind, None)) or not kind.namespaced:
            return
        if is_cluster_wide and not self._unavailable[kind, None]:
            return
        if kind is ConfigMap:
            namespaces, everywhere = [STATUS_NAMESPACE], False
        fallbacks = self._list_fallback_namespaces(kind) if everywhere else ()
        for namespace in sorted({*namespaces, *fallbacks}):
            self._try_list(kind, namespace)

    def require_kind(self, kind: type[KubeObject], namespace: str | None) -> None:
        """Raise InputError if `kind` could not be listed in `namespace`."""
        by_namespace = self._objects[kind]
        if None in by_namespace or namespace in by_namespace or (by_namespace and not namespace):
            return
        resource = get_resource_name(kind)
        if not self._unavailable.get((kind, namespace), self._unavailable.get((kind, None))):
            cause = f"{self.context.address} serves no {resource}: is it an API server?"
            raise self.context.build_error(cause)
        scope = f"namespace {namespace}" if namespace else "any namespace"
        allowed = sorted(filter(None, by_namespace))
        hint = f"; you may in {format_list(allowed)}: add -n" if allowed else ""
        raise self.context.build_error(f"you may not list {resource} in {scope}{hint}")

    def _list_fallback_namespaces(self, kind: type[KubeObject]) -> Iterator[str]:
        """Yield the namespaces to try. Each costs a request, so only pods are tried in all."""
        yield self.context.namespace
        if kind is not Pod and None not in self._objects.get(Pod, {}):
            yield from filter(None, self._objects.get(Pod, {}))
        elif self._try_list(Namespace, None):
            yield from (namespace.name for namespace in self._objects[Namespace][None])

    def _try_list(self, kind: type[KubeObject], namespace: str | None) -> bool:
        by_namespace = self._objects.setdefault(kind, {})
        if None in by_namespace or namespace in by_namespace:
            return True
        if (kind, namespace) in self._unavailable:
            return False
        try:
            objects = self.prefetcher.get_result(
                (kind, namespace), partial(self._request_list, kind, namespace)
            )
        except ListUnavailableError as error:
            self._unavailable[kind, namespace] = error.is_forbidden
            return False
        if namespace is None:
            by_namespace.clear()
        by_namespace[namespace] = objects
        return True

    def _request_list(
        self, kind: type[KubeObject], namespace: str | None, on_progress: ProgressCallback
    ) -> list[KubeObject]:
        if kind not in _OPTIONAL_KINDS:
            return self._list_by_selectors(
                ListRequest(kind, kind.group_version, namespace), on_progress
            )
        try:
            version = required_kinds.fetch_served_version(self._server, kind)
            if not (version and find_model_class(kind.__name__, version)):
                return []
            return self._list_by_selectors(ListRequest(kind, version, namespace), on_progress)
        except ListUnavailableError as error:
            if error.is_forbidden:
                raise
            return []  # Without its API, a kind has no objects.

    def _list_by_selectors(
        self, request: ListRequest, on_progress: ProgressCallback
    ) -> list[KubeObject]:
        with_karpenter = request.kind is Event and any(self._objects.get(NodePool, {}).values())
        selectors = required_kinds.build_field_selectors(
            request.kind, with_karpenter=with_karpenter
        )
        requests = (request._replace(field_selector=selector) for selector in selectors)
        return [
            obj
            for selected_request in requests
            for obj in list_objects(self._server, selected_request, on_progress)
            if type(obj) is not Event or obj.is_scheduling_event
        ]

    @property
    def objects(self) -> list[KubeObject]:
        return [
            obj
            for by_namespace in self._objects.values()
            for objects in by_namespace.values()
            for obj in objects
        ]

    @property
    def coverage(self) -> Coverage:
        all_namespaces = {obj.name for obj in self._objects.get(Namespace, {}).get(None, ())}
        whole = frozenset(
            kind
            for kind, by_namespace in self._objects.items()
            if None in by_namespace or (all_namespaces and all_namespaces <= by_namespace.keys())
        )
        whole_in = {
            kind: frozenset(filter(None, by_namespace))
            for kind, by_namespace in self._objects.items()
            if by_namespace and kind not in whole
        }
        forbidden = frozenset(kind for (kind, _), by_rbac in self._unavailable.items() if by_rbac)
        nodes = (obj for obj in self._objects.get(Node, {}).get(None, ()) if isinstance(obj, Node))
        server_version = ClusterVersion.from_source("server", self._server.version)
        return Coverage(
            complete_kinds=whole,
            complete_namespaces=whole_in,
            forbidden_kinds=forbidden - whole,
            kubernetes=server_version | ClusterVersion.from_kubelets(nodes),
            connection=self.context.connection,
            capture_time=CaptureTime(time.time() // 1),
        )

    def list_warnings(self) -> Iterator[str]:
        """Yield a warning for each group of kinds that could not be listed."""
        coverage = self.coverage
        missing_kinds = {
            kind: forbidden
            for (kind, namespace), forbidden in self._unavailable.items()
            if not coverage.has_all(kind, STATUS_NAMESPACE if kind is ConfigMap else namespace)
        }
        kinds_by_scope: dict[str, list[str]] = {}
        for kind in (kind for kind, forbidden in missing_kinds.items() if forbidden):
            allowed = format_list(sorted(coverage.complete_namespaces.get(kind, ())))
            kinds_by_scope.setdefault(allowed and f" outside {allowed}", []).append(
                _format_kind(kind)
            )
        if parts := [f"{', '.join(kinds)}{scope}" for scope, kinds in kinds_by_scope.items()]:
            yield f"unchecked, as you may not list them: {'; '.join(parts)}"
        if unserved := [
            get_resource_name(kind) for kind, forbidden in missing_kinds.items() if not forbidden
        ]:
            yield f"unchecked, as the server has no such API: {', '.join(unserved)}"
        for kind, error in self._failures.items():
            yield f"unchecked, as reading them failed: {_format_kind(kind)} ({error})"


def _is_cluster_wide(
    kind: type[KubeObject], namespaces: Collection[str], *, everywhere: bool
) -> bool:
    """Return True if one cluster-wide list is tried first."""
    return (
        everywhere
        or kind in required_kinds.AUTOSCALER_KINDS
        or not kind.namespaced
        or len(namespaces) > 1
    )


def _format_kind(kind: type[KubeObject]) -> str:
    return f"configmap/{STATUS_NAME}" if kind is ConfigMap else get_resource_name(kind)
