"""A fast path for pods that differ only in their claims and in labels that no selector uses.

A StatefulSet's pods are an example. One is checked in full, and for the others only the claims are.
"""

from collections.abc import Set
from operator import attrgetter

from msgspec.structs import replace

from podfit.analysis.drift import node_rules
from podfit.analysis.drift.deletion import DeletionSimulator
from podfit.kube.model.pod import Pod
from podfit.scheduler.filtering import FilterRun
from podfit.scheduler.plugins import claims
from podfit.simulation.volumes import describe_missing_topology


class SiblingChecker:
    def __init__(
        self,
        sample: Pod,
        simulator: DeletionSimulator,
        own_filtering: FilterRun,
        label_keys: Set[str],
    ) -> None:
        """Store `sample`, the filtering of its own rules, and the keys of the relevant labels."""
        self._sample, self._simulator, self._own_filtering, self._label_keys = (
            sample,
            simulator,
            own_filtering,
            label_keys,
        )
        self._replacement_filtering = simulator.replacement.cycle.filtering

    def can_skip(self, pod: Pod) -> bool:
        """Return True only if a full check of `pod` would find no drift and no new missing
        input.
        """
        # These depend on each pod's Services.
        if self._replacement_filtering.profile.args.default_constraints:
            return False
        replacement = self._simulator.build_sibling_replacement(pod)
        if not (
            replacement
            and self._are_equivalent(replacement, self._simulator.replacement_pod)
            and self._are_equivalent(pod, self._sample)
        ):
            return False
        if any(
            map(
                node_rules.is_own_rule,
                own_rejections := node_rules.list_node_rejections(pod, self._own_filtering),
            )
        ):
            return False
        replacement_rejections = (
            own_rejections
            if self._own_filtering is self._replacement_filtering
            else node_rules.list_node_rejections(pod, self._replacement_filtering)
        )
        return all(
            rejection.plugin.reads_claims for rejection in replacement_rejections
        ) and self._are_claims_satisfied(pod, replacement)

    def _are_equivalent(self, first: Pod, second: Pod) -> bool:
        def build_key(pod: Pod) -> object:
            labels = {key: value for key, value in pod.labels.items() if key in self._label_keys}
            return labels, pod.provenance, replace(pod.spec, node_name="", volumes=())

        return build_key(first) == build_key(second)

    def _are_claims_satisfied(self, pod: Pod, replacement: Pod) -> bool:
        cluster = self._replacement_filtering.cluster
        admitted = replace(
            replacement,
            spec=replace(self._replacement_filtering.pod.spec, volumes=replacement.spec.volumes),
        )
        filtering = FilterRun(admitted, cluster, plugin_predicate=attrgetter("reads_claims"))
        reported_missing = self._simulator.replacement.cycle.missing_inputs
        return not (
            node_rules.list_node_rejections(pod, filtering)
            or any(entry.missing not in reported_missing for entry in filtering.unchecked)
            or any(map(describe_missing_topology, claims.iter_claim_volumes(admitted, cluster)))
        )
