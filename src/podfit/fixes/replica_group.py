"""The workload that a Pending pod belongs to, as far as the input shows it."""

import math
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from podfit.diagnosis.pod_query import PodQuery, build_pod_query
from podfit.kube.admission.injection import unmerge_spec_label_keys
from podfit.kube.ecosystem import generated_workloads
from podfit.kube.model.meta import EMPTY, LabelSelector, Metadata, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import (
    CronJob,
    DaemonSet,
    Deployment,
    Job,
    ManagedMetadata,
    PodTemplate,
    Workload,
    WorkloadSpec,
)
from podfit.kube.workloads import controllers, owners
from podfit.manifest.document import Manifest
from podfit.scheduler.cluster import Cluster
from podfit.simulation.controllers import get_controller_ref
from podfit.simulation.controllers.job import get_desired_replicas


def find_owner_manifest(manifest: Manifest, cluster: Cluster) -> Manifest | None:
    """Return the top owner of a live pod's `manifest`, if the input has it."""
    pod = manifest.obj
    if not isinstance(pod, Pod) or cluster.store.find(pod.ref) != pod:
        return None
    owner = (ref := owners.get_owner(pod, cluster.store)) and cluster.store.find(ref)
    return Manifest.from_object(owner) if isinstance(owner, Workload) else None


class ReplicaGroup:
    """The replicas of the pod in `query`, which was built from `cluster`."""

    def __init__(self, query: PodQuery, cluster: Cluster) -> None:
        self.query, self.manifest, self.cluster = query, query.manifest, cluster
        obj, store = self.manifest.obj, cluster.store
        self.live_pod = obj if isinstance(obj, Pod) and store.find(obj.ref) == obj else None
        self.controller: Ref | None = obj.ref if isinstance(obj, Workload) else None
        if self.live_pod:
            self.controller = get_controller_ref(self.live_pod, store)
        pods = owners.list_owned_pods(self.controller, store) if self.controller else []
        pods = pods or list(filter(None, [self.live_pod]))
        self.pending = [pod for pod in pods if pod.needs_node]
        self.running = [pod for pod in pods if pod.spec.node_name and not pod.is_terminating]

    @cached_property
    def template(self) -> Manifest | None:
        """The workload whose template a fix changes, if the input has it."""
        is_workload = isinstance(self.manifest.obj, Workload)
        return self.manifest if is_workload else find_owner_manifest(self.manifest, self.cluster)

    @cached_property
    def simulated_workload(self) -> Manifest | None:
        """The workload whose rollout is simulated: `template`, or an inferred Deployment."""
        if self.template:
            is_immutable = self.live_pod and isinstance(self.template.obj, Job | CronJob)
            return None if is_immutable else self.template
        if not (self.live_pod and self.controller and self.controller.kind == "Deployment"):
            return None
        pods = [*self.running, *self.pending]
        inferred = Manifest.from_object(_infer_deployment(self.controller, self.live_pod, pods))
        return (
            None
            if build_pod_query(inferred, self.cluster, original_pod=self.live_pod).field_errors
            else inferred
        )

    @cached_property
    def waiting_count(self) -> int:
        """The number of Pending replicas, including those that the controller has not created
        yet.
        """
        workload = self.simulated_workload.obj if self.simulated_workload else None
        if not isinstance(workload, Workload) or isinstance(workload, DaemonSet):
            return max(len(self.pending), 1)
        missing_count = get_desired_replicas(workload) - len(self.running)
        return max(len(self.pending) if self.live_pod else 0, missing_count, 1)

    @cached_property
    def outdated(self) -> list[Pod]:
        """The Pending pods of an earlier revision than the template in the input."""
        if not (self.live_pod and self.template and isinstance(self.template.obj, Workload)):
            return []
        current = controllers.compute_revision_hash(self.template.obj, self.cluster.store)
        return [pod for pod in self.pending if owners.get_revision_hash(pod) not in ("", current)]

    @property
    def is_mid_rollout(self) -> bool:
        revisions = set(map(owners.get_revision_hash, (*self.pending, *self.running)))
        return len(revisions) > 1 or (bool(self.running) and not self.live_pod)

    @cached_property
    def generator(self) -> generated_workloads.WorkloadGenerator | None:
        """The controller that generates the workload, and would revert a change to it."""
        if not self.live_pod:
            return None
        return generated_workloads.find_generator(
            self.live_pod, self.template.obj if self.template else None
        )


def _infer_deployment(ref: Ref, pod: Pod, pods: list[Pod]) -> Deployment:
    """Return a Deployment with the default 25% surge that would have `pods`."""
    replicas = len(pods)
    if len(set(map(owners.get_revision_hash, pods))) > 1:
        replicas = next(n for n in count(1) if n + math.ceil(n / 4) >= len(pods))
    labels = {key: value for key, value in pod.labels.items() if key != owners.TEMPLATE_HASH_LABEL}
    spec = replace(
        unmerge_spec_label_keys(pod.spec), priority=None, preemption_policy=None, overhead=EMPTY
    )
    template = PodTemplate(Metadata(labels=labels), spec)
    return Deployment(
        metadata=ManagedMetadata(
            ref.name, namespace=ref.namespace, uid=controllers.PLACEHOLDER_UID
        ),
        spec=WorkloadSpec(template, LabelSelector(labels), replicas),
    )
