"""Builds the pod that the scheduler would receive for a pod or workload manifest."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import count, takewhile

from podfit import autoscalers, formatting
from podfit.autoscalers import ScaleUpEvaluation
from podfit.diagnosis import injection
from podfit.diagnosis.skipped_resources import list_operator_notes
from podfit.kube import revisions
from podfit.kube.admission.chain import AdmissionResult, admit_pod
from podfit.kube.model.meta import FieldPath, KubeObject, get_at_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import DaemonSet, StatefulSet, Workload
from podfit.kube.validation.field_error import FieldError
from podfit.kube.validation.workload import validate_workload
from podfit.kube.well_known import is_lifecycle_taint
from podfit.kube.workloads import controllers, owners
from podfit.kube.workloads.pod_names import format_placeholder_name
from podfit.manifest.document import Manifest
from podfit.messages import diagnosis as messages
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun, find_daemonset_nodes
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint
from podfit.simulation import volumes
from podfit.simulation.autoscaling import NodeLaunch, iter_node_launches
from podfit.simulation.controllers.job import get_desired_replicas
from podfit.simulation.scheduling_attempt import (
    SchedulingAttempt,
    build_replica_attempt,
    exclude_pod,
    exclude_pods,
)


@dataclass(frozen=True, kw_only=True)
class PodQuery(SchedulingAttempt):
    """A scheduling attempt, with the manifest that its pod comes from."""

    manifest: Manifest
    notes: list[str] = field(default_factory=list)

    @staticmethod
    def from_attempt(
        manifest: Manifest, attempt: SchedulingAttempt, notes: list[str] | None = None
    ) -> "PodQuery":
        values = {
            attribute.name: getattr(attempt, attribute.name)
            for attribute in fields(SchedulingAttempt)
        }
        return PodQuery(**values, manifest=manifest, notes=notes or [])

    @property
    def prefix(self) -> FieldPath:
        """The path of the pod or pod template within the manifest."""
        return get_template_path(self.manifest.obj)

    @cached_property
    def pending_replicas(self) -> int:
        """The number of unscheduled replicas of the workload, including this pod."""
        obj, store = self.manifest.obj, self.cluster.store
        if isinstance(obj, Workload):
            running = sum(
                bool(pod.spec.node_name) for pod in owners.list_owned_pods(obj.ref, store)
            )
            return max(get_desired_replicas(obj) - running, 1)
        owner = owners.get_direct_owner(obj)
        return max(
            sum(pod.needs_node for pod in owners.list_owned_pods(owner, store)) if owner else 1, 1
        )

    def is_sibling(self, other: Pod) -> bool:
        """Return True if `other` belongs to the same workload, in any revision."""
        store = self.cluster.store
        owner = other.namespace == self.pod.namespace and owners.get_owner(self.pod, store)
        return bool(owner) and owners.get_owner(other, store) == owner

    @cached_property
    def scale_up(self) -> ScaleUpEvaluation | None:
        if not (self.needs_node and autoscalers.has_autoscaler(self.cluster)):
            return None
        return autoscalers.evaluate_scale_up(self.pod, self.cluster, self.pending_replicas)

    @cached_property
    def rejected_launches(self) -> list[NodeLaunch]:
        """The new nodes that the scheduler would reject, up to the first that it would accept."""
        candidates = iter_node_launches(self.scale_up, self) if self.scale_up else ()
        return list(takewhile(lambda launch: not launch.cycle.feasible, candidates))

    @property
    def scale_up_pool(self) -> str | None:
        """The pool most likely to add a node on which the pod is schedulable."""
        rejected = {launch.pool.name for launch in self.rejected_launches}
        pools = self.scale_up.pools if self.scale_up else ()
        return next(
            (pool.name for pool in pools if pool.can_provision and pool.name not in rejected), None
        )

    @cached_property
    def field_errors(self) -> list[FieldError]:
        """The validation errors, with paths relative to the manifest."""
        obj = self.manifest.obj
        workload_errors = validate_workload(obj) if isinstance(obj, Workload) else ()
        pod_errors = (error.with_path_prefix(self.prefix) for error in self.admission.errors)
        return [*self.manifest.errors] or [*workload_errors, *pod_errors]


def get_template_path(obj: KubeObject) -> FieldPath:
    return obj.template_path if isinstance(obj, Workload) else ()


def build_pod_query(
    manifest: Manifest, cluster: Cluster, *, original_pod: Pod | None = None, copy_index: int = 0
) -> PodQuery:
    """Return the query for the pod in `manifest`, or for its workload's next pod.

    `original_pod` is a pod of the workload to recreate. Each `copy_index` gives a distinct name.
    """
    obj = manifest.obj
    if isinstance(obj, Workload):
        return _build_next_pod_query(manifest, obj, cluster, original_pod, copy_index)
    assert isinstance(obj, Pod), "manifest must be a Pod or a Workload"
    if copy_index:
        obj = obj.with_metadata(name=format_placeholder_name(obj.name, copy_index))
    is_bound = bool(obj.spec.node_name) and (obj.is_stored or cluster.store.find(obj.ref) is obj)
    cluster = exclude_pod(obj, cluster)
    if is_bound:
        return PodQuery(
            AdmissionResult(obj), cluster, exists=True, is_bound=True, manifest=manifest
        )
    if not obj.is_stored and not cluster.coverage.complete:
        cluster = volumes.create_claims(cluster, controllers.build_claims(obj, None))
    exists = obj.is_stored or bool(cluster.store.find(obj.ref))
    admission, notes = admit_pod(obj, cluster.store), _list_custom_resource_notes(manifest)
    return PodQuery(admission, cluster, exists, manifest=manifest, notes=notes)


def _list_custom_resource_notes(manifest: Manifest) -> list[str]:
    if not (resource := manifest.location.resource):
        return []
    metadata_name = get_at_path(resource, ("metadata", "name")) or ""
    resource_name = f"{resource['kind']} {manifest.obj.namespace}/{metadata_name}"
    return [
        messages.POD_OF_CUSTOM_RESOURCE.format(resource=resource_name),
        *list_operator_notes(manifest),
    ]


def _build_next_pod_query(
    manifest: Manifest, workload: Workload, cluster: Cluster, original_pod: Pod | None, index: int
) -> PodQuery:
    store = cluster.store
    revision = revisions.build_applied_revision(workload, store)
    notes = list(injection.iter_injection_notes(workload, revision, store))
    cluster = cluster.fork(filter(None, [revision.owner]))
    if isinstance(workload, StatefulSet):
        existing_pods = owners.list_owned_pods(workload.ref, store)
        pod = revision.build_pod(_find_next_ordinal(workload, existing_pods, original_pod))
        is_recreated = any(other.name == pod.name for other in existing_pods)
        attempt = build_replica_attempt(revision, pod, cluster, is_recreated=is_recreated)
        return PodQuery.from_attempt(manifest, attempt, [_describe_ordinal(workload, pod), *notes])
    pod = revision.build_pod(index)
    if (
        isinstance(workload, DaemonSet)
        and original_pod
        and (node := controllers.get_pinned_node(original_pod))
    ):
        pod = controllers.pin_to_node(pod, node)
    elif isinstance(workload, DaemonSet):
        taint_notes = _describe_skipped_tainted_nodes(pod, cluster)
        pod, cluster, note = _select_next_daemon_pod(
            pod, owners.list_owned_pods(workload.ref, store), cluster
        )
        notes += note, *taint_notes
    return PodQuery.from_attempt(manifest, build_replica_attempt(revision, pod, cluster), notes)


def _describe_ordinal(workload: StatefulSet, pod: Pod) -> str:
    replicas = get_desired_replicas(workload)
    if (controllers.parse_ordinal(pod) or 0) < workload.spec.ordinals.start + replicas:
        return messages.NEXT_POD.format(name=pod.name)
    return messages.NEXT_POD_AFTER_SCALE_UP


def _find_next_ordinal(
    workload: StatefulSet, existing_pods: list[Pod], original_pod: Pod | None
) -> int:
    if original_pod and (ordinal := controllers.parse_ordinal(original_pod)) is not None:
        return ordinal
    running = {controllers.parse_ordinal(pod) for pod in existing_pods if pod.spec.node_name}
    return next(n for n in count(workload.spec.ordinals.start) if n not in running)


def _describe_skipped_tainted_nodes(pod: Pod, cluster: Cluster) -> list[str]:
    """Return a note on tainted nodes that get no daemon pod. No Pending pod reveals them."""
    rejections = FilterRun(pod, cluster.with_default_profile()).rejections
    daemon_rejections = [r for r in rejections if r.plugin.checked_by_daemonset]
    nodes_by_taint, excluded = {}, 0
    for _, reason, nodes in daemon_rejections:
        if isinstance(reason, UntoleratedTaint) and not is_lifecycle_taint(reason.taint.key):
            nodes_by_taint[str(reason.taint)] = nodes
        else:
            excluded |= nodes
    if not (names := cluster.nodes.list_names(nodeset.union(nodes_by_taint.values()) & ~excluded)):
        return []
    taints = formatting.format_list(
        taint for taint, nodes in nodes_by_taint.items() if nodes & ~excluded
    )
    return [
        messages.DAEMON_SKIPS_TAINTED_NODES.format(
            nodes=formatting.format_list(names), taints=taints
        )
    ]


def _select_next_daemon_pod(
    pod: Pod, existing_pods: list[Pod], cluster: Cluster
) -> tuple[Pod, Cluster, str]:
    """Return `pod` pinned to a node, preferring one that rejects it, with a cluster and a note."""
    if not (eligible := find_daemonset_nodes(pod, cluster)):
        note = messages.DAEMON_MATCHES_NO_NODE
        return pod, cluster, note
    covered = nodeset.union(
        cluster.nodes.select_by_name(other.spec.node_name) for other in existing_pods
    )
    if not (uncovered := eligible & ~covered):  # An update replaces each pod in turn.
        uncovered, cluster = eligible, exclude_pods(existing_pods, cluster)
    infeasible = uncovered & ~FilterRun(admit_pod(pod, cluster.store).pod, cluster).feasible
    node = cluster.nodes.list_names(infeasible or uncovered)[0]
    note = messages.DAEMON_POD_NODE.format(
        node_count=formatting.pluralize(nodeset.count_nodes(eligible), "node"), node=node
    )
    if other_names := [name for name in cluster.nodes.list_names(infeasible) if name != node]:
        note += messages.DAEMON_OTHER_FULL_NODES.format(nodes=formatting.format_list(other_names))
    return controllers.pin_to_node(pod, node), cluster, note
