"""Merges the parts from several sources into one cluster, independently of their order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from podfit.inputs.cluster_part import ClusterPart, DetailLevel, NodeAllocation, ObjectList
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.kube import requests
from podfit.kube.model import KINDS
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import Provenance, UnknownField
from podfit.kube.model.workload import Workload
from podfit.kube.store.coverage import ALL_NAMESPACES, CaptureTime, Coverage
from podfit.kube.store.input_time import compute_input_time
from podfit.kube.store.pod_coverage import is_system_namespace, iter_incomplete_namespaces
from podfit.kube.versions.version import ClusterVersion

_BUILT_IN_NAMESPACE_COUNT = 3


def merge_parts(
    parts: Sequence[ClusterPart], skipped: SkippedInputCollector, *, complete: bool
) -> tuple[list[KubeObject], Coverage]:
    parts = sorted(parts, key=attrgetter("detail"))
    objects = [obj for part in parts for obj in part.objects]
    if records := [record for part in parts for record in part.cloud_records]:
        from podfit.inputs.clouds.parser import build_cloud_objects

        objects = (
            build_cloud_objects(records, objects) + objects
        )  # Handwritten objects take precedence.
    coverage = Coverage(complete)
    for part in parts:
        coverage |= _get_declared_coverage(part)
    coverage_evidence = [obj for part in parts if not part.coverage for obj in part.objects]
    described_pods: list[Pod] = []
    if any(part.detail < DetailLevel.FULL for part in parts):
        objects = _select_most_detailed(objects, parts)
        described_pods = [
            obj
            for obj in objects
            if type(obj) is Pod and UnknownField.UID in obj.unknown_fields and obj.spec.node_name
        ]
        coverage_evidence = [
            obj
            for obj in coverage_evidence
            if type(obj) is Node or UnknownField.UID not in obj.unknown_fields
        ]
    is_partial_dump = _is_dump_of_two_namespaces(parts)
    dumped_pods = [] if coverage.has_all(Pod) else [o for o in coverage_evidence if type(o) is Pod]
    coverage |= _infer_coverage(
        coverage_evidence,
        described_pods,
        is_partial_dump=is_partial_dump or _has_per_namespace_pod_lists(parts),
        is_fresh_cluster=any(
            _is_fresh_cluster(entry)
            for part in parts
            if not part.coverage
            for entry in part.object_lists
        ),
    )
    for part in parts:
        coverage |= _infer_listed_coverage(part, trust_empty=not is_partial_dump)
    nodes = [obj for obj in objects if type(obj) is Node]
    coverage, basis = (
        coverage.with_version(ClusterVersion.from_kubelets(nodes)),
        _describe_basis(nodes),
    )
    snapshot_has_described = any(part.coverage and part.coverage.has_partial_pods for part in parts)
    coverage = _exclude_skipped_kinds(coverage, objects, skipped)
    return objects, replace(
        coverage,
        basis=basis,
        has_partial_pods=bool(described_pods) or snapshot_has_described,
        pod_namespaces=frozenset(pod.namespace for pod in dumped_pods if pod.metadata.uid),
    )


def _get_declared_coverage(part: ClusterPart) -> Coverage:
    """Return the coverage of a snapshot, with an estimate if it lacks a capture time."""
    coverage = part.coverage
    if coverage and not coverage.capture_time:
        newest = compute_input_time(part.objects, coverage)
        return replace(coverage, capture_time=CaptureTime(newest, True) if newest else None)
    return coverage or Coverage()


def _exclude_skipped_kinds(
    coverage: Coverage, objects: list[KubeObject], skipped: SkippedInputCollector
) -> Coverage:
    """Return `coverage` with each kind marked incomplete if `skipped` may have more objects of
    it.
    """
    missing_objects = skipped.mentioned_objects and skipped.mentioned_objects - {
        (type(obj), obj.name) for obj in objects
    }
    incomplete_kinds = frozenset(skipped.incomplete_kinds | {kind for kind, _ in missing_objects})
    complete_kinds = coverage.complete_kinds - incomplete_kinds
    complete_namespaces = {
        kind: names
        for kind, names in coverage.complete_namespaces.items()
        if kind not in incomplete_kinds
    }
    if skipped.gathered_namespaces and Pod in complete_kinds:
        complete_kinds, complete_namespaces = (
            complete_kinds - {Pod},
            complete_namespaces | {Pod: frozenset(skipped.gathered_namespaces)},
        )
    return replace(
        coverage,
        complete_kinds=complete_kinds,
        complete_namespaces=complete_namespaces,
        skipped_kinds=frozenset(
            kind
            for kind in incomplete_kinds
            if kind in coverage.complete_kinds or kind in coverage.complete_namespaces
        ),
        skipped_inputs=tuple(skipped.inputs),
    )


def _select_most_detailed(
    objects: list[KubeObject], parts: Sequence[ClusterPart]
) -> list[KubeObject]:
    allocations = {
        name: allocation for part in parts for name, allocation in part.allocations.items()
    }
    rows = [pod for allocation in allocations.values() for pod in allocation.pods]
    objects_by_ref = {obj.ref: obj for obj in (*rows, *objects)}
    for name, allocation in allocations.items():
        if unlisted := _compute_unlisted_requests(allocation, objects_by_ref):
            node = objects_by_ref[Ref("Node", "", name)]
            objects_by_ref[node.ref] = node.with_metadata(
                provenance=Provenance(node.unknown_fields, unlisted)
            )
    return list(objects_by_ref.values())


def _compute_unlisted_requests(
    allocation: NodeAllocation, objects_by_ref: Mapping[Ref, KubeObject]
) -> dict[str, int]:
    """Return the node's total requests minus the known requests of its pods, such as their GPUs."""
    if all(objects_by_ref[row.ref] is not row for row in allocation.pods):
        return {}
    remaining = Counter(allocation.totals)
    for row in allocation.pods:
        pod = objects_by_ref[row.ref]
        assert isinstance(pod, Pod)
        remaining.subtract(requests.compute_pod_requests(pod))
    return {resource: amount for resource, amount in remaining.items() if amount > 0}


def _is_dump_of_two_namespaces(parts: Iterable[ClusterPart]) -> bool:
    """Detect `cluster-info dump` without -A, which writes both lists for each of two namespaces."""
    list_counts = Counter(object_list.kind for part in parts for object_list in part.object_lists)
    return (
        0
        < list_counts["ReplicationControllerList"]
        == list_counts["PodList"]
        < _BUILT_IN_NAMESPACE_COUNT
    )


def _has_per_namespace_pod_lists(parts: Iterable[ClusterPart]) -> bool:
    """Detect `kubectl get pods -n NAME`, repeated for only some of the namespaces."""
    namespaces = set[str]()
    for object_list in (object_list for part in parts for object_list in part.object_lists):
        listed = {obj.namespace for obj in object_list.objects if type(obj) is Pod}
        # A tool that visits every namespace also writes empty lists.
        is_empty_pod_list = object_list.kind == "PodList" and not listed
        if len(listed) > 1 or is_empty_pod_list or (listed and not object_list.kind):
            return False
        namespaces |= listed
    has_system_pods = any(map(is_system_namespace, namespaces))
    return len(namespaces) > 1 and (
        len(namespaces) < _BUILT_IN_NAMESPACE_COUNT or not has_system_pods
    )


def _is_fresh_cluster(object_list: ObjectList) -> bool:
    """Detect one `kubectl get -A` of a cluster that runs pods only in kube-system.

    Without -A, the list could not also have the API server's Service, which is in `default`.
    """
    objects = [obj for obj in object_list.objects if obj.is_stored] if object_list.kind else []
    namespaces = {obj.namespace for obj in objects if isinstance(obj, Pod | Workload)}
    return (
        namespaces == {"kube-system"}
        and any(isinstance(obj, Pod) and obj.spec.node_name for obj in objects)
        and any(obj.ref == Ref("Service", "default", "kubernetes") for obj in objects)
    )


def _infer_listed_coverage(part: ClusterPart, *, trust_empty: bool) -> Coverage:
    """Infer which kinds `part` lists, unless it is a snapshot that declares them."""
    declared, inferred = part.coverage or Coverage(), Coverage()
    for object_list in () if declared.listed_namespaces else part.object_lists:
        listed = _infer_listed_namespaces(object_list) if object_list.objects or trust_empty else {}
        undeclared = listed.keys() - declared.complete_namespaces.keys() - {Pod}
        inferred |= Coverage(listed_namespaces={kind: listed[kind] for kind in undeclared})
    return inferred


def _infer_listed_namespaces(object_list: ObjectList) -> dict[type[KubeObject], frozenset[str]]:
    """Return the namespaces covered for each kind: the list's own, or all if it must come from
    -A.
    """
    all_namespaces = frozenset({ALL_NAMESPACES})
    if not object_list.objects:
        kind = KINDS.get(object_list.kind.removesuffix("List"))
        return {kind: all_namespaces} if kind and kind.namespaced else {}
    namespaces_by_kind = defaultdict(set)
    for obj in object_list.objects:
        if obj.namespaced:
            namespaces_by_kind[type(obj)].add(obj.namespace)
    pod_namespaces = namespaces_by_kind.get(Pod, set())
    # Standalone documents in several namespaces may come from a Helm chart.
    return {
        kind: all_namespaces
        if len(pod_namespaces | namespaces if object_list.kind else pod_namespaces) > 1
        else frozenset(namespaces)
        for kind, namespaces in namespaces_by_kind.items()
    }


def _infer_coverage(
    objects: list[KubeObject],
    described_pods: list[Pod],
    *,
    is_partial_dump: bool,
    is_fresh_cluster: bool,
) -> Coverage:
    pods = [obj for obj in objects if type(obj) is Pod]
    coverage = Coverage.from_objects([obj for obj in objects if type(obj) is Node], pods)
    if is_fresh_cluster:
        coverage = Coverage(complete_kinds=coverage.complete_kinds | {Pod})
    if not (coverage.has_all(Pod) or coverage.complete_namespaces):
        return coverage
    incomplete_namespaces = set(iter_incomplete_namespaces(objects, pods))
    # A running pod that is only described shows that its namespace's pod list is incomplete.
    incomplete_namespaces.update(pod.namespace for pod in described_pods)
    if not (incomplete_namespaces or is_partial_dump):
        return coverage
    namespaces = coverage.complete_namespaces.get(Pod) or {pod.namespace for pod in pods}
    complete_namespaces = namespaces - incomplete_namespaces
    return Coverage(
        complete_kinds=coverage.complete_kinds - {Pod},
        complete_namespaces={Pod: frozenset(complete_namespaces)},
    )


def _describe_basis(nodes: list[Node]) -> str:
    if not nodes or any(node.allocatable for node in nodes):
        return "the input"
    return (
        "labels"
        if all(UnknownField.TAINTS in node.unknown_fields for node in nodes)
        else "labels and taints"
    )
