"""The workloads that a drain does not exercise, and the nodes on which their pods could run."""

from collections.abc import Iterator

import msgspec

from podfit.kube.model.meta import Ref
from podfit.kube.model.node import Taint
from podfit.kube.model.pod import PodSpec
from podfit.kube.model.workload import WORKLOAD_KINDS, CronJob, DaemonSet, Job, ReplicaSet, Workload
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.well_known import is_lifecycle_taint
from podfit.kube.workloads import controllers, owners
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.framework import Reason
from podfit.simulation.scheduling_attempt import build_attempt

# Their results depend on where other pods run when this one is created.
_POD_RELATIVE_PLUGINS = ("InterPodAffinity", "PodTopologySpread")


class IdleWorkload(msgspec.Struct, frozen=True):
    ref: Ref
    spec: PodSpec
    nodes: NodeSet
    """The nodes that would accept its pod if they had free capacity."""


def list_idle_workloads(cluster: Cluster) -> Iterator[IdleWorkload]:
    nodes_by_template: dict[bytes, NodeSet] = {}
    for kind in WORKLOAD_KINDS:
        for workload in cluster.store.iter_objects(kind):
            if not (ref := _get_idle_ref(workload, cluster.store)):
                continue
            spec = workload.workload_spec.template.spec
            claim_suffix = workload.name if workload.workload_spec.volume_claim_templates else ""
            key = msgspec.msgpack.encode((workload.namespace, claim_suffix, spec), enc_hook=dict)
            if key not in nodes_by_template:
                nodes_by_template[key] = _find_eligible_nodes(workload, cluster)
            yield IdleWorkload(ref, spec, nodes_by_template[key])


def _get_idle_ref(workload: Workload, inventory: ObjectStore) -> Ref | None:
    """Return the object that will create pods from this template and has none on a node."""
    owner = owners.get_direct_owner(workload)
    if isinstance(workload, CronJob):
        return workload.display_ref
    if isinstance(workload, DaemonSet) or (isinstance(workload, ReplicaSet) and owner):
        return None
    if isinstance(workload, Job) and owner and owner.kind == "CronJob":
        # A Job has the template of a CronJob that the input omits.
        is_omitted = not inventory.find(owner) and not inventory.is_kind_complete(
            CronJob, owner.namespace
        )
        return owner if is_omitted else None
    pods = owners.list_owned_pods(workload.ref, inventory)
    if isinstance(workload, Job) and not (pods or workload.spec.suspend):
        return None if workload.spec.parallelism else workload.display_ref
    return None if any(pod.spec.node_name for pod in pods) else workload.display_ref


def _find_eligible_nodes(workload: Workload, cluster: Cluster) -> NodeSet:
    """Return the eligible nodes. Cordoned and unready nodes count only if no other does."""
    owner = controllers.build_direct_owner(workload, "idle")
    pod = controllers.build_pod(owner, "idle", owner.workload_spec.ordinals.start)
    attempt = build_attempt(pod, cluster, owner=owner)
    filtering = FilterRun(
        attempt.pod, attempt.cluster, lambda plugin: plugin.name not in _POD_RELATIVE_PLUGINS
    )
    rejections = [r for r in filtering.rejections if not r.reason.is_caused_by_pods]
    rejected = nodeset.union(r.nodes for r in rejections if not _is_temporary(r.reason))
    eligible = cluster.nodes.all & ~rejected
    return eligible & ~nodeset.union(r.nodes for r in rejections) or eligible


def _is_temporary(reason: Reason) -> bool:
    return isinstance(reason.cause_key, Taint) and is_lifecycle_taint(reason.cause_key.key)
