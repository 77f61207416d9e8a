"""Controller lookup for a pod, and controller construction for a workload."""

from podfit.kube import revisions
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import StatefulSet, WorkloadSpec
from podfit.kube.revisions import Revision
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.workloads import owners
from podfit.simulation.controllers.base import Controller
from podfit.simulation.controllers.daemon_set import DaemonSetController
from podfit.simulation.controllers.deployment import DeploymentController
from podfit.simulation.controllers.job import JobController
from podfit.simulation.controllers.replica_set import (
    PodSetController,
    ReplicaSetController,
    has_fixed_name,
)
from podfit.simulation.controllers.stateful_set import StatefulSetController
from podfit.simulation.termination import list_retained_pods


def get_controller_ref(pod: Pod, store: ObjectStore) -> Ref | None:
    """Return the controller of `pod`: the top-level owner, or the Job for a CronJob's pod."""
    direct_owner = owners.get_direct_owner(pod)
    # The kubelet manages each static pod separately.
    if direct_owner and direct_owner.kind == "Node":
        return pod.ref
    return (
        direct_owner
        if direct_owner and direct_owner.kind == "Job"
        else owners.get_owner(pod, store)
    )


def create_controller(ref: Ref, store: ObjectStore) -> Controller:
    """Return controller `ref` with its input pods. An unknown kind keeps its pod count."""
    obj = store.find(ref)
    pods = [obj] if isinstance(obj, Pod) else owners.list_owned_pods(ref, store)
    if isinstance(obj, StatefulSet):
        # A finished pod that a finalizer keeps still occupies its name.
        retained_pods = store.get_index(list_retained_pods, Pod)
        pods += [p for p in retained_pods if p.is_terminating and owners.get_direct_owner(p) == ref]
        return StatefulSetController(
            ref, pods, revisions.build_applied_revision(obj, store), obj.workload_spec
        )
    revision = revisions.infer_running_revision(pods, store) if pods else Revision("")
    direct_owner = owners.get_direct_owner(pods[0]) if pods else ref
    if ref.kind == "StatefulSet":
        return StatefulSetController(ref, pods, revision, WorkloadSpec())
    if ref.kind == "DaemonSet":
        return DaemonSetController(pods, revision)
    if ref.kind in ("Job", "CronJob"):
        return JobController(ref, pods, revision)
    if ref.kind == "Deployment" or (
        direct_owner and direct_owner != ref and direct_owner.kind == "ReplicaSet"
    ):
        return DeploymentController(pods, revision, store)
    if pods and has_fixed_name(pods[0]):
        return PodSetController(pods, revision)
    return ReplicaSetController(pods, revision)
