"""`LintTarget`: the pod or workload to check, with its context."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from podfit import autoscalers
from podfit.autoscalers.pool_results import PoolEvaluation
from podfit.diagnosis.pod_query import PodQuery
from podfit.kube.model.meta import FieldPath, Ref
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.model.workload import CronJob, Job, Workload
from podfit.kube.well_known import is_lifecycle_taint
from podfit.kube.workloads import owners
from podfit.manifest.document import Manifest
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.node_index import NodeIndex
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import node_affinity, taint_toleration


class LintTarget(Struct, frozen=True, dict=True):
    query: PodQuery
    peers: Sequence[Pod] = ()
    """A pod of each workload in the same files."""
    manifest_refs: Collection[Ref] = ()
    """The references of all objects in those files. Each is checked separately."""

    @property
    def manifest(self) -> Manifest:
        return self.query.manifest

    @property
    def cluster(self) -> Cluster:
        return self.query.cluster

    @property
    def nodes(self) -> NodeIndex:
        return self.cluster.nodes

    @property
    def has_all_nodes(self) -> bool:
        return bool(self.nodes.all) and self.cluster.coverage.has_all(Node)

    @property
    def declared_spec(self) -> PodSpec:
        """The pod spec from the manifest, before admission and controllers modify it."""
        obj = self.manifest.obj
        assert isinstance(obj, Pod | Workload)
        return obj.spec if isinstance(obj, Pod) else obj.workload_spec.template.spec

    @cached_property
    def pod(self) -> Pod:
        """The admitted pod. A DaemonSet's pod has no affinity to a single node here."""
        pod = self.query.pod
        declared_affinity = self.declared_spec.affinity.node_affinity
        return pod.with_spec(affinity=replace(pod.spec.affinity, node_affinity=declared_affinity))

    @cached_property
    def workload(self) -> Workload | None:
        """The workload itself, or the pod's top-level owner if the input contains it."""
        obj, store = self.manifest.obj, self.cluster.store
        if isinstance(obj, Workload):
            return obj
        owner_ref = owners.get_owner(obj, store)
        owner_object = owner_ref and store.find(owner_ref)
        return owner_object if isinstance(owner_object, Workload) else None

    @cached_property
    def kind(self) -> str:
        """The kind of the pod's top-level owner, even if the input lacks that object."""
        obj = self.workload or self.manifest.obj
        owner = None if self.workload else owners.get_owner(obj, self.cluster.store)
        return (owner or obj.ref).kind

    @property
    def replicas(self) -> int | None:
        if not self.workload or self.kind == "DaemonSet":
            return None
        body = self.workload.workload_spec
        return body.parallelism if isinstance(self.workload, Job | CronJob) else body.replicas

    @cached_property
    def matching_pools(self) -> list[str] | None:
        """The autoscaler pools whose nodes could match the pod's selection.

        None if no pool is known.
        """
        if not (scale_up := autoscalers.evaluate_scale_up(self.pod, self.cluster)):
            return None

        def can_match(pool: PoolEvaluation) -> bool:
            return not any(
                r.is_selection_mismatch and "tolerations" not in r.path for r in pool.reasons
            )

        return [pool.name for pool in scale_up.pools if can_match(pool)]

    @cached_property
    def selected_nodes(self) -> NodeSet:
        return node_affinity.match_required_affinity(self.pod, self.nodes)

    @cached_property
    def eligible_nodes(self) -> NodeSet:
        """The nodes that the pod selects and tolerates, even if full, cordoned or unhealthy."""
        untolerated_taints = taint_toleration.find_blocking_taints(self.pod, self.cluster).items()
        permanently_tainted = (
            nodes for taint, nodes in untolerated_taints if not is_lifecycle_taint(taint.key)
        )
        return self.selected_nodes & ~nodeset.union(permanently_tainted)


def get_raw_field(manifest: Manifest, path: FieldPath) -> object:
    """Return the unvalidated value at `path`, or None if `path` leaves the nested mappings."""
    value: object = manifest.data
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value
