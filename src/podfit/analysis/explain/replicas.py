"""Explains many pods. Replicas that differ only in name are explained once."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import msgspec

from podfit.analysis.events.cross_check import find_observed_message
from podfit.analysis.explain import holds
from podfit.analysis.explain.competition import JointSchedule
from podfit.analysis.explain.explainer import add_fixes, build_explanation
from podfit.diagnosis.pod_query import build_pod_query
from podfit.fixes.formatting import FormattedFix
from podfit.kube.model.meta import Ref
from podfit.kube.model.pod import Pod
from podfit.kube.validation.syntax import is_dns_subdomain
from podfit.kube.workloads.controllers import compute_replica_key
from podfit.manifest.document import Manifest
from podfit.results.explain import Competition, Explanation
from podfit.scheduler.cluster import Cluster

MAX_FULL_SEARCHES = 25
"""The number of full fix searches in one run. Later searches stop at the first fix."""
_SCHEDULABLE_VERDICTS = ("fits", "preempts", "may-fit")


def _get_result_key(manifest: Manifest, cluster: Cluster) -> Hashable:
    """Return a key that is equal for replicas with identical reports."""
    pod = manifest.obj
    # Findings refer to line numbers in a file, or to the pod's own invalid name.
    if not isinstance(pod, Pod) or manifest.location.source_file or not is_dns_subdomain(pod.name):
        return id(manifest)
    if pod.status.nominated_node_name or pod.is_terminating:
        return id(manifest)
    status = pod.status.phase, pod.status.container_statuses, pod.status.init_container_statuses
    reported_fields = pod.is_stored, pod.spec.node_name, pod.metadata.annotations, status
    observed_state = (
        find_observed_message(pod, cluster.store),
        holds.get_hold_key(pod, cluster.store),
    )
    return compute_replica_key(pod), msgspec.msgpack.encode(reported_fields), observed_state


def explain_each(
    manifests: Sequence[Manifest], cluster: Cluster, *, fixes: bool = True
) -> Iterator[Explanation]:
    """Yield the explanation of each of `manifests`. The cluster's Pending pods compete."""
    explainer = _CachingExplainer(fixes=fixes)
    get_schedule = cache(lambda: JointSchedule(cluster, [m.obj.ref for m in manifests]))
    alone_by_key: dict[Hashable, Explanation] = {}
    competitions: dict[Hashable, Competition] = {}
    for manifest in manifests:
        obj, key = manifest.obj, _get_result_key(manifest, cluster)
        if key not in alone_by_key:
            alone_by_key[key] = build_explanation(build_pod_query(manifest, cluster))
        alone = alone_by_key[key]
        competes = alone.verdict in _SCHEDULABLE_VERDICTS and not alone.node
        is_in_cluster = competes and cluster.store.find(obj.ref) == obj
        if not (contested := get_schedule().find_cluster(obj.ref) if is_in_cluster else None):
            yield explainer.explain(manifest, cluster, key, alone)
            continue
        result = explainer.explain(manifest, contested, key)
        if result.verdict != alone.verdict:
            if key not in competitions:
                node_names = [fit.node for fit in alone.fits]
                node_names += [alone.preemption.node] if alone.preemption else []
                competitions[key] = get_schedule().build_competition(obj.ref, node_names)
            # The simulated bindings are no evidence that a scheduler is running.
            result = replace(result, competition=competitions[key], hold=alone.hold)
        yield result


class _CachingExplainer:
    def __init__(self, *, fixes: bool) -> None:
        self._searches_fixes, self._search_count = fixes, 0
        self._results: dict[Hashable, tuple[Ref, Explanation, list[FormattedFix]]] = {}

    def explain(
        self,
        manifest: Manifest,
        cluster: Cluster,
        key: Hashable,
        without_fixes: Explanation | None = None,
    ) -> Explanation:
        """Explain `manifest`, unless a replica with `key` was explained in `cluster`."""
        if not (entry := self._results.get(cache_key := (key, id(cluster)))):
            explanation, formatted_fixes = self._build_result(manifest, cluster, without_fixes)
            self._results[cache_key] = manifest.obj.ref, explanation, formatted_fixes
            return explanation
        ref, explanation, formatted_fixes = entry
        fixes = [
            formatted.retarget(manifest) if formatted.target == ref else formatted.fix
            for formatted in formatted_fixes
        ]
        return replace(
            explanation, name=manifest.obj.full_name, fixes=fixes, same_as=explanation.name
        )

    def _build_result(
        self, manifest: Manifest, cluster: Cluster, without_fixes: Explanation | None
    ) -> tuple[Explanation, list[FormattedFix]]:
        explanation = without_fixes or build_explanation(build_pod_query(manifest, cluster))
        if not (self._searches_fixes and explanation.verdict in ("pending", "gated")):
            return explanation, []
        self._search_count += 1
        first_fix_only = self._search_count > MAX_FULL_SEARCHES
        return add_fixes(explanation, manifest, cluster, first_fix_only=first_fix_only)
