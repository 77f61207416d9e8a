"""Checks whether a deleted pod would be rescheduled. Only uncertain cases are simulated."""

from collections.abc import Hashable

from podfit.analysis.drift.node_rules import remove_node_pin
from podfit.analysis.drift.unchecked import build_unknown_replacement
from podfit.kube.model.meta import HOSTNAME_LABEL, Ref
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import ResourceQuota
from podfit.kube.workloads import controllers
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.default_spread import list_hard_constraints
from podfit.simulation.controllers import get_controller_ref
from podfit.simulation.failure_reasons import (
    CapacityTaken,
    NotCreated,
    ReplacementFailure,
    Unschedulable,
)
from podfit.simulation.log import PodScheduled, ScaledUp
from podfit.simulation.replacements import find_replacements
from podfit.simulation.scheduling_attempt import SchedulingAttempt, build_attempt, run_admission
from podfit.simulation.simulation import Simulation
from podfit.simulation.tie_breaking import pick_last


class DeletionSimulator:
    """A simulator of the deletion of each pod in a group of identical replicas."""

    def __init__(self, sample: Pod, cluster: Cluster, simulation: Simulation) -> None:
        self._cluster, self._simulation = cluster, simulation
        self._controller_ref = get_controller_ref(sample, cluster.store)
        replacement_pod, example_pod, self._is_replaced = (
            controllers.recreate_pod(sample, sample.name),
            None,
            True,
        )
        if self._controller_ref:
            controller = simulation.get_controller(self._controller_ref)
            revision, replacement_pod = controller.build_replacement(sample, simulation.cluster)
            example_pod = revision.sample_pod
            self._is_replaced = simulation.would_replace(self._controller_ref, sample)
            simulation.run_until_stable()
        self.replacement_pod, self._example_pod = replacement_pod, example_pod
        admission = run_admission(remove_node_pin(replacement_pod), cluster, example_pod)
        self.replacement = SchedulingAttempt(admission, cluster, exists=True)
        """The replacement's scheduling attempt, in the cluster that still contains the pod."""
        self._has_quota = any(cluster.store.iter_objects(ResourceQuota, sample.namespace))
        self._reschedulable_keys: set[Hashable] = set()
        self.scaled_up: list[ScaledUp] = []
        """The scale-ups of the nodes on which replacements were scheduled."""
        self.quota_competitors: set[Ref] = set()
        """Controllers blocked by the quota.

        Their backoff is long, so they rarely get freed quota.
        """

    def build_sibling_replacement(self, sibling: Pod) -> Pod | None:
        """Return the replacement of `sibling`, or None if more than its node's filters may block
        it.
        """
        assert self._controller_ref, "a sibling pod must have a controller"
        simulation, node = (
            self._simulation,
            nodeset.from_position(self._cluster.get_node_position(sibling)),
        )
        if self.replacement.field_errors or self._cluster.store.count_objects(
            ResourceQuota, self._controller_ref.namespace
        ):
            return None
        controller = simulation.get_controller(self._controller_ref)
        revision, replacement_pod = controller.build_replacement(sibling, simulation.cluster)
        is_equivalent = (
            revision.sample_pod is self._example_pod
            and replacement_pod.is_stored == self.replacement_pod.is_stored
        )
        is_equivalent = is_equivalent and not simulation.has_pods_waiting_for(node)
        return (
            replacement_pod
            if is_equivalent and simulation.would_replace(self._controller_ref, sibling)
            else None
        )

    def find_replacement_failure(
        self, pod: Pod, *, node_rejects: bool
    ) -> ReplacementFailure | None:
        """Return why `pod` would not be replaced, or None.

        `node_rejects` is True if the pod's current node would reject the replacement.
        """
        cycle, node = (
            self.replacement.cycle,
            nodeset.from_position(self._cluster.get_node_position(pod)),
        )
        fits_other_node = not controllers.is_daemon_pod(pod) and bool(cycle.feasible & ~node)
        has_competing_pods = not fits_other_node and self._simulation.has_pods_waiting_for(node)
        is_created = self._is_replaced and not (self.replacement.field_errors or self._has_quota)
        if is_created and not (node_rejects or has_competing_pods):
            return None
        if (
            topology_key := self._build_topology_key(pod)
        ) in self._reschedulable_keys and not has_competing_pods:
            return None
        node_name, failure = self._simulate_deletion(pod, simulation := self._simulation.fork())
        competitors = [
            ref
            for ref in self._simulation.list_rejected_controllers(pod.namespace)
            if ref != self._controller_ref
        ]
        if not failure and (has_competing_pods or competitors) and simulation.ties.tie_count:
            node_name, failure = self._simulate_deletion(
                pod, simulation := self._simulation.fork(pick_last)
            )
            if competitors and isinstance(failure, NotCreated):
                self.quota_competitors.update(competitors)
                return None
        self._simulation.missing.update(simulation.missing)
        self.scaled_up += (
            e for e in simulation.log if isinstance(e, ScaledUp) and e.node == node_name
        )
        if isinstance(failure, Unschedulable):
            forecast = simulation.autoscaling.evaluate_scale_up(failure.attempt)
            self._simulation.missing.update(forecast.missing if forecast else ())
        if isinstance(failure, Unschedulable) and not node_rejects:
            scheduled = (entry.pod for entry in simulation.log if isinstance(entry, PodScheduled))
            failure = next(map(CapacityTaken, scheduled), failure)
        self._has_quota = self._has_quota and isinstance(failure, NotCreated)
        if node_name not in (None, pod.spec.node_name) and fits_other_node:
            self._reschedulable_keys.add(topology_key)
        return failure

    def _build_topology_key(self, pod: Pod) -> Hashable:
        """Return a key that is equal for replicas whose deletion affects other nodes equally."""
        spec = self.replacement.pod.spec
        terms = spec.affinity.pod_affinity.required + spec.affinity.pod_anti_affinity.required
        defaults = list_hard_constraints(self.replacement.pod, self.replacement.cluster)
        keys = [term.topology_key for term in terms]
        keys += (
            constraint.topology_key for constraint in spec.topology_spread_constraints or defaults
        )
        labels = self._cluster.nodes.objects[self._cluster.get_node_position(pod)].labels
        return tuple(labels.get(key) for key in keys if key != HOSTNAME_LABEL)

    def _simulate_deletion(
        self, pod: Pod, simulation: Simulation
    ) -> tuple[str | None, ReplacementFailure | None]:
        initial_count = (
            len(simulation.get_controller(self._controller_ref).list_running_pods())
            if self._controller_ref
            else 0
        )
        if self._controller_ref:  # Its own Pending pods are not known to be queued before others.
            pending_pods = simulation.get_controller(self._controller_ref).list_pending_pods()
            simulation.requeue(pending_pods)
        simulation.delete([pod.ref])
        simulation.run_until_stable()
        if not self._controller_ref:  # A pod without a controller must be recreated manually.
            attempt = build_attempt(controllers.recreate_pod(pod, pod.name), simulation.cluster)
            original_node = attempt.cluster.nodes.select_by_name(pod.spec.node_name)
            if simulation.scale_up_for(attempt):
                attempt = build_attempt(controllers.recreate_pod(pod, pod.name), simulation.cluster)
            elif attempt.verdict == "fits" and not attempt.confirmed_nodes & original_node:
                # Any other node suffices, so scoring is skipped.
                simulation.missing.update(attempt.missing)
                return attempt.cluster.nodes.names[
                    nodeset.get_first_position(attempt.confirmed_nodes)
                ], None
            if scheduled_pod := simulation.schedule(attempt):
                return scheduled_pod.spec.node_name, None
            return None, NotCreated(attempt) if attempt.is_rejected else Unschedulable(attempt)
        result = next(find_replacements([pod], simulation), None)
        controller = simulation.get_controller(self._controller_ref)
        running_count = len(controller.list_running_pods())
        if not result and running_count < min(initial_count, controller.desired_replicas):
            simulation.missing.add(build_unknown_replacement(pod))
        # If a Pending replica is scheduled instead, the running replica count is unchanged.
        if not result or running_count >= initial_count:
            return result.node if result else None, None
        return result.node, result.failure
