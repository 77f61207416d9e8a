"""Groups explanations into one entry per workload, and finds the causes that they share."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from podfit.diagnosis.node_groups import summarize_node_set
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.timestamps import parse_datetime
from podfit.kube.workloads import owners
from podfit.manifest.document import Manifest
from podfit.results.explain import Explanation
from podfit.results.nodes import Cause
from podfit.results.overview import Entry, Overview, SharedCause
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster


class _DistinctResult(Struct, frozen=True):
    """One result, with values that are computed once for all replicas that share it."""

    index: int
    result: Explanation
    target_nodes: NodeSet
    causes: list[Cause]


def build_overview(
    manifests: Sequence[Manifest], results: Sequence[Explanation], cluster: Cluster
) -> Overview:
    results_by_name: dict[str, _DistinctResult] = {}
    pods_by_key: dict[Hashable, list[tuple[KubeObject, _DistinctResult]]] = defaultdict(list)
    for index, (manifest, result) in enumerate(zip(manifests, results, strict=True)):
        distinct_result = (
            results_by_name[result.same_as]
            if result.same_as
            else _build_distinct_result(index, result)
        )
        results_by_name[result.name] = distinct_result
        key: Hashable = distinct_result.index
        if _is_pending_pod(manifest.obj):
            cause_keys = tuple((cause.kind, cause.subject) for cause in distinct_result.causes)
            hold_identity = result.hold.identity if result.hold else None
            key = (
                _get_workload_ref(manifest.obj, cluster),
                result.verdict,
                cause_keys,
                hold_identity,
            )
        pods_by_key[key].append((manifest.obj, distinct_result))
    entries = sorted(
        (_build_entry(pods, cluster) for pods in pods_by_key.values()), key=_get_sort_key
    )
    return Overview(entries, list(_iter_shared_causes(entries, cluster)))


def _is_pending_pod(obj: KubeObject) -> bool:
    return isinstance(obj, Pod) and obj.needs_node


def _get_workload_ref(obj: KubeObject, cluster: Cluster) -> Ref:
    owner = owners.get_display_owner(obj, cluster.store) if isinstance(obj, Pod) else None
    return owner if owner and _is_pending_pod(obj) else obj.display_ref


def _build_distinct_result(index: int, result: Explanation) -> _DistinctResult:
    if not (rejections := result.rejections) or result.fits:
        return _DistinctResult(index, result, 0, [])
    is_rejected = result.verdict == "pending" and not result.hold
    causes = rejections.find_deciding_causes() if is_rejected else []
    return _DistinctResult(index, result, rejections.target_mask, causes)


def _build_entry(pods: list[tuple[KubeObject, _DistinctResult]], cluster: Cluster) -> Entry:
    store, (first_pod, first_result) = cluster.store, pods[0]
    results = list({result.index: result for _, result in pods}.values())
    pending_pods = [obj for obj, _ in pods if _is_pending_pod(obj) and store.find(obj.ref)]
    owner = owners.get_owner(first_pod, store)
    # Each pod of a DaemonSet has a different target node.
    nodes = nodeset.union(result.target_nodes for result in results)
    causes = [
        replace(cause, nodes=nodeset.union(result.causes[i].nodes for result in results))
        for i, cause in enumerate(first_result.causes)
    ]
    return Entry(
        _get_workload_ref(first_pod, cluster),
        [result.index for result in results],
        first_result.result,
        len(pending_pods),
        max(len(owners.list_owned_pods(owner, store)) if owner else 0, len(pending_pods)),
        min(filter(None, map(_parse_creation_time, pending_pods)), default=None),
        causes,
        summarize_node_set(nodes, cluster),
    )


def _parse_creation_time(obj: KubeObject) -> datetime | None:
    return parse_datetime(obj.metadata.creation_timestamp)


def _get_sort_key(entry: Entry) -> tuple[bool, int]:
    result = entry.result
    if result.verdict in ("fits", "may-fit", "preempts") and not result.hold:
        return True, 0
    return False, -(result.rejections.pod_priority if result.rejections else 0)


def _iter_shared_causes(entries: list[Entry], cluster: Cluster) -> Iterator[SharedCause]:
    """Yield each cause that workloads share on overlapping nodes. Two full pools are two causes."""
    by_cause: dict[Hashable, list[tuple[Cause, Entry]]] = defaultdict(list)
    for entry in entries:
        for cause in entry.causes:
            if cause.kind not in ("own-replicas", "other"):
                by_cause[cause.kind, cause.subject].append((cause, entry))
    for remaining in by_cause.values():
        while remaining:
            largest_cause = max((cause for cause, _ in remaining), key=lambda cause: cause.size)
            overlapping = [
                (cause, entry) for cause, entry in remaining if cause.nodes & largest_cause.nodes
            ]
            remaining = [
                (cause, entry)
                for cause, entry in remaining
                if not cause.nodes & largest_cause.nodes
            ]
            if len({entry.workload for _, entry in overlapping}) > 1:
                nodes = nodeset.union(cause.nodes for cause, _ in overlapping)
                yield SharedCause(
                    largest_cause,
                    summarize_node_set(nodes, cluster),
                    [entry for _, entry in overlapping],
                )
