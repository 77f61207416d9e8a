"""Schedules the Pending pods together, so that no two of them count on the same free capacity."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable

from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.workloads import owners
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.results.explain import Competition
from podfit.scheduler.cluster import Cluster
from podfit.simulation.simulation import Simulation, list_pending_pods


class JointSchedule:
    """The outcome of scheduling the Pending pods of `cluster` by priority, and then by age.

    No controller reacts, so the result has no pod that the input lacks. A pod whose placement
    depends on missing inputs takes capacity only if its workload has one of `target_refs`.
    """

    def __init__(self, cluster: Cluster, target_refs: Collection[Ref]) -> None:
        self._cluster, self._simulation = cluster, Simulation(cluster, scale_up=False)
        pods = [
            pod
            for pod in cluster.store.get_index(list_pending_pods, Pod)
            if not pod.is_terminating and cluster.scheduler.has_profile_for(pod)
        ]
        self._workloads = {pod.ref: owners.get_owner(pod, cluster.store) or pod.ref for pod in pods}
        self._pending_counts = Counter(self._workloads.values())
        self._target_workloads = {self._workloads.get(ref, ref) for ref in target_refs}
        self._scheduled_counts = Counter[Ref]()
        self._workloads_by_node = defaultdict[str, set[Ref]](set)
        self._preemption_clusters: dict[Hashable, Cluster] = {}
        self._clusters: dict[Ref, Cluster] = {}
        remaining = sorted(pods, key=lambda pod: -pod.priority) if len(pods) > 1 else []
        # A scheduled pod can satisfy the affinity or the spread constraint of an earlier one.
        while len(unscheduled := self._schedule_pods(remaining)) < len(remaining):
            remaining = unscheduled
        for pod in remaining if self._scheduled_counts else ():
            self._clusters[pod.ref] = self._clusters[self._workloads[pod.ref]] = (
                self._simulation.cluster
            )

    def _schedule_pods(self, pods: list[Pod]) -> list[Pod]:
        """Schedule `pods` in order, and return those that stay Pending."""
        unscheduled, failed_keys = [], set()
        for pod in pods:
            if (key := compute_replica_key(pod)) in failed_keys or not self._schedule_pod(pod, key):
                failed_keys.add(key)
                unscheduled.append(pod)
        return unscheduled

    def _schedule_pod(self, pod: Pod, replica_key: bytes) -> bool:
        attempt, workload = self._simulation.build_attempt(pod), self._workloads[pod.ref]
        if attempt.verdict == "may-fit" and workload not in self._target_workloads:
            return False
        if not (scheduled := self._simulation.schedule(attempt)):
            return False
        if attempt.verdict == "preempts":
            cluster = self._preemption_clusters.setdefault(replica_key, attempt.cluster)
            self._clusters[pod.ref] = cluster
        self._scheduled_counts[workload] += 1
        self._workloads_by_node[scheduled.spec.node_name].add(workload)
        return True

    def find_cluster(self, ref: Ref) -> Cluster | None:
        """Return the cluster in which the pod or workload `ref` finds no free node, if any."""
        return self._clusters.get(ref)

    def build_competition(self, ref: Ref, node_names: Iterable[str]) -> Competition:
        """Return the counts for the workload of `ref`, whose pod fits `node_names` on its own."""
        workload = self._workloads.get(ref, ref)
        others = {other for name in node_names for other in self._workloads_by_node.get(name, ())}
        return Competition(
            self._scheduled_counts[workload],
            self._pending_counts[workload],
            sorted(other.qualified_name for other in others - {workload}),
        )
